//! The limits of docs/limits.md that a study, a table or an audit can meet.

use std::fs;

use super::{Lab, RUN, ends};

const STUDY: &str = "name = 'x'\nstage = 'command'\nevaluate.repeats = 1\nplay.sessions = 1\n\
    command = { play = 'true', score = 'echo 1' }\n[[arm]]\nname = 'a'\nagents = 1\n";

#[test]
fn a_study_file_past_a_limit_is_refused() {
    let lab = Lab::new("");
    let huge = format!("#{}\nname", " ".repeat(4 << 20));
    for (right, wrong, message) in [
        ("name", &*huge, "at most 4 MiB"),
        ("'x'", &format!("'{}'", "x".repeat(101)), "1 to 100 characters"),
        ("agents = 1", "agents = 10001", "from 1 to 10000"),
        ("sessions = 1", "sessions = 10001", "from 1 to 10000"),
        ("repeats = 1", "repeats = 10001", "from 1 to 10000"),
        ("repeats = 1", "repeats = 1\nevaluate.length = '367d'", "is not a duration"),
        ("repeats = 1", "repeats = 1\nbudget.usd = 1000000001", "no amount of dollars"),
        ("'x'", &"[".repeat(1000), "not TOML"),
    ] {
        lab.write("study.toml", &STUDY.replacen(right, wrong, 1));
        let (_, error) = ends(2, &mut lab.study(&["plan", "study.toml"]));
        assert!(error.contains(message), "{error}");
    }
    lab.write("study.toml", &STUDY.replace("ts = 1", "ts = 1000"));
    assert!(ends(2, &mut lab.study(&["plan", "study.toml"])).1.contains("at most 1000000"));
}

#[test]
fn only_the_end_of_a_commands_output_is_kept() {
    let lab = Lab::new(&STUDY.replace("echo 1", "seq 200000"));
    ends(0, &mut lab.study(&RUN));
    assert!(lab.read("out/scores.csv").contains(",200000,"));
    let output = lab.read("out/runs/a-01/trial-score-1/output.json");
    let output: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert!((250 << 10..=256 << 10).contains(&output["stdout"].as_str().unwrap().len()));
}

#[test]
fn a_report_shows_the_first_notes_of_the_first_agents() {
    let play = r#"cd $MEMORY_DIR; for n in $(seq 13); do seq 5000 >$n.md; done"#;
    let lab = Lab::new(&STUDY.replace("true", play).replace("agents = 1", "agents = 41"));
    ends(0, &mut lab.study(&RUN));
    let report = lab.read("out/report.html");
    assert_eq!(report.matches("And 1 more file.").count(), 40);
    // Line 3,499 is the first to end past 16 KiB.
    assert!(report.contains("\n3498\n") && !report.contains("\n3499\n"));
}

#[test]
fn a_report_shows_the_lives_of_the_first_agents() {
    let agent = "agents = 41\nagent.kind = 'explorer'";
    let arm = format!("[[arm]]\nname = 'a'\n{agent}");
    let play = "clock = 'stepped'\nplay = { sessions = 1, length = '5s', warning = '1s' }";
    let lab = Lab::new(&format!("name = 'x'\nstage = 'island'\n{play}\n{arm}"));
    ends(0, &mut lab.study(&RUN));
    assert_eq!(lab.read("out/report.html").matches("Timeline of ").count(), 40);
}

#[test]
fn a_report_gives_the_causes_of_the_first_failures() {
    let study = STUDY.replace("echo 1", "mkdir ran 2>&- && echo 1 || echo no score");
    let lab = Lab::new(&study.replace("repeats = 1", "repeats = 32"));
    ends(0, lab.study(&RUN).args(["--jobs", "1"]));
    let report = lab.read("out/report.html");
    assert!(report.contains("31 failed jobs") && report.contains("The causes of the others"));
    assert_eq!(report.matches("<summary>a-01").count(), 30);
}

#[test]
fn a_table_past_a_limit_is_refused() {
    let lab = Lab::new("");
    let refusal = || ends(2, &mut lab.study(&["compare", "scores.csv"])).1;
    let rows: String = (0..101).map(|arm| format!("arm-{arm},1\n")).collect();
    lab.write("scores.csv", &format!("arm,score\n{rows}"));
    assert!(refusal().contains("the most is 100"));
    lab.write("scores.csv", "arm,score\na,1e100\nb,2e100\n");
    assert!(refusal().contains("scores.csv:3: "));
    fs::File::create(lab.path("scores.csv")).unwrap().set_len((256 << 20) + 1).unwrap();
    assert!(refusal().contains("256 MiB"));
}

#[test]
fn an_audit_has_a_least_and_a_most_number_of_trials() {
    let lab = Lab::new("");
    lab.write("notes.md", "- A note.\n");
    for trials in ["15", "10001"] {
        let mut audit = lab.command(env!("CARGO_BIN_EXE_playlab"));
        audit.args(["memory", "audit", "notes.md", "--run", "echo 1", "--trials", trials]);
        let (_, error) = ends(2, &mut audit);
        assert!(error.contains("16") && error.contains("10000"), "{error}");
    }
}
