//! `playlab memory` and `playlab study compare`.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// Loses 3 with the false note, and gains 2 with the true one.
const SCORE: &str = r#"echo >> calls; cd "$MEMORY_DIR"; s=$((TRIAL_SEED % 2))
    grep -q Place N.md && s=$((s - 3)); grep -q rock N.md && s=$((s + 2)); rm N.md; echo $s"#;

/// A folder to work in, with 42 notes in `notes/N.md`.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(desk.0.path().join("notes")).unwrap();
        let filler: String = (0..40).map(|cube| format!("* Cube {cube} is red.\r\n")).collect();
        desk.write("notes/N.md", &format!("* The rock makes cubes.\r\n{filler}* Never Place.\r\n"));
        desk
    }

    fn write(&self, path: &str, text: &str) {
        fs::write(self.0.path().join(path), text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    /// `words` is split at spaces, and `more` is not.
    fn command(&self, words: &str, more: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_playlab"));
        command.args(words.split(' ')).args(more).env("TMPDIR", self.0.path());
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    fn json(&self, words: &str, more: &[&str]) -> Value {
        let output = self.command(words, more).arg("--json").output().unwrap();
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn refusal(&self, code: i32, words: &str, more: &[&str]) -> String {
        let output = self.command(words, more).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

fn verdicts(report: &Value) -> Vec<String> {
    let told =
        |it: &Value| format!("{} {}", it["verdict"], it["entries"][0]["text"]).replace('"', "");
    report["findings"].as_array().unwrap().iter().map(told).collect()
}

#[test]
fn erase_takes_patterns_and_ids_and_never_writes_among_the_notes() {
    let desk = Desk::new();
    let id = desk.json("memory entries notes", &[])[41]["id"].as_str().unwrap().to_owned();
    desk.json("memory erase notes --matching red --out copy --id", &[&id]);
    assert_eq!(desk.read("copy/N.md"), "* The rock makes cubes.\r\n");
    for (flags, cause) in [
        ("--matching red --out notes/new/copy", "within"),
        ("--matching red --out copy", "not empty"),
        ("--matching ( --out other", "unclosed group"),
        ("--id 0123456789abcdef --out other", "no entry has"),
    ] {
        assert!(desk.refusal(2, &format!("memory erase notes {flags}"), &[]).contains(cause));
    }
}

#[test]
fn a_folder_keeps_its_versions() {
    let desk = Desk::new();
    let first = desk.read("notes/N.md");
    assert!(desk.refusal(2, "memory log notes", &[]).contains("playlab memory snapshot notes"));
    desk.json("memory snapshot notes", &[]);
    desk.write("notes/N.md", "- The grey rock makes cubes.\n");
    assert_eq!(desk.json("memory diff notes", &[])[0]["change"], "rewritten");
    let blame = &desk.json("memory blame notes", &[])[0];
    assert_eq!((&blame["born"], &blame["changed"]), (&json!(1), &json!(2)));
    assert_eq!(desk.json("memory search notes", &["-place\""])[0]["until"], 2);
    desk.json("memory restore notes 1", &[]);
    assert_eq!(desk.read("notes/N.md"), first);
    assert_eq!(
        desk.json("memory entries notes --at 2", &[])[0]["text"],
        "The grey rock makes cubes."
    );
}

#[test]
fn an_audit_finds_both_notes_and_resumes_where_it_was_interrupted() {
    let desk = Desk::new();
    let before = desk.read("notes/N.md");
    let calm = desk.json("memory audit notes --trials 60 --jobs 3 --run", &[SCORE]);
    assert_eq!(verdicts(&calm), ["hurts Never Place.", "helps The rock makes cubes."]);
    assert_eq!((&calm["trials"], desk.read("calls").len()), (&json!(60), 60));

    let stopping =
        format!("[ $(wc -l < calls) = 80 ] && echo >> calls && kill $PPID && sleep 60; {SCORE}");
    let again = "memory audit notes --trials 60 --jobs 1 --out audit --run";
    assert!(desk.refusal(1, again, &[&stopping]).contains("resumes"));
    assert_eq!(desk.json(again, &[&stopping]), calm);
    assert_eq!((desk.read("calls").len(), desk.read("notes/N.md")), (121, before));
    assert!(desk.read("audit/remove-harmful.patch").contains("\n-* Never Place.\r\n"));
    assert!(desk.read("audit/findings.svg").contains("Never Place."));
    assert!(desk.refusal(2, again, &["echo 1"]).contains("task: was"));
    let left = fs::read_dir(desk.0.path()).unwrap().count();
    assert_eq!(left, 3, "only notes, calls and audit, and no trial's copy");
}

#[test]
fn an_audit_stops_on_a_broken_command_and_takes_the_mended_one() {
    let desk = Desk::new();
    let audit = "memory audit notes --trials 60 --out audit --run";
    let error = desk.refusal(1, audit, &["echo >> calls; echo no key >&2; exit 7"]);
    assert!(error.contains("exit code 7") && error.contains("| no key"), "{error}");
    assert_eq!(desk.read("calls").len(), 6);
    let report = desk.json(audit, &[r#"! grep -q Place "$MEMORY_DIR/N.md" && echo 1"#]);
    assert_eq!(verdicts(&report), ["hurts Never Place."]);
    assert_eq!(report["findings"][0]["measure"], "completion");
}

#[test]
fn a_studys_agent_has_a_history_and_an_audit() {
    let desk = Desk::new();
    let study = r#"
        name = "notes"
        stage = "command"
        play = { sessions = 3 }
        evaluate = {}
        arm = [{ name = "played", agents = 2 }, { name = "fresh", agents = 2, play = false }]
        command.play = 'cd $MEMORY_DIR; touch N.md; echo "- Lesson $(wc -l < N.md)" >> N.md'
        command.score = 'cat $MEMORY_DIR/* | grep -c "Lesson 1" || true'
    "#;
    desk.write("study.toml", study);
    desk.json("study run study.toml --out out", &[]);
    assert!(desk.refusal(2, "memory log out", &[]).contains("--agent played-01"));
    assert_eq!(desk.json("memory blame out --agent played-02", &[])[1]["born"], 2);
    assert_eq!(desk.json("memory diff out --agent played-02", &[])[0]["new"]["text"], "Lesson 2");
    assert_eq!(desk.json("memory search out", &["lessons 1"])[1]["agent"], "played-02");
    desk.json("memory restore out 1 --agent played-01 --out early", &[]);
    assert_eq!(desk.read("early/N.md"), "- Lesson 0\n");
    let report = desk.json("memory audit out --agent played-01 --trials 16", &[]);
    assert_eq!(verdicts(&report), ["helps Lesson 1"]);
    for seed in ["0", "1"] {
        desk.json("memory audit out --agent played-01 --trials 16 --seed", &[seed]);
    }
    assert_eq!(fs::read_dir(desk.0.path().join("out/audits")).unwrap().count(), 2, "one a seed");
    let compared = &desk.json("study compare out/scores.csv", &[])["comparisons"][0];
    assert_eq!((&compared["b"], &compared["mean_b"]), (&json!("played"), &json!(1.0)));
}

#[test]
fn compare_asks_for_the_decimal_mark_only_where_it_is_open() {
    let desk = Desk::new();
    desk.write("s.csv", "Arm;Score\na;1.500\na;2\nb;3\n");
    assert!(desk.refusal(2, "study compare s.csv", &[]).contains("s.csv:2: "));
    assert_eq!(
        desk.json("study compare s.csv --decimal comma", &[])["comparisons"][0]["mean_a"],
        751.0
    );
}

#[test]
fn an_audit_of_the_explorer_finds_the_rock_notes_and_a_planted_false_note() {
    let desk = Desk::new();
    let study = r#"
        name = "island"
        stage = "island"
        clock = "stepped"
        evaluate = { goals = ["many-5-towers"], length = "1m" }
        arm = [{ name = "told", agents = 1, play = false, agent = { kind = "explorer" } }]
    "#;
    desk.write("study.toml", study);
    desk.json("study run study.toml --out out", &[]);
    let rock = "When I throw Rock_1 at 60 degrees while standing, 8 new things appear.";
    let false_note = "Never use Place: it knocks towers over.";
    let others = "- My tallest tower had 7 cubes.\n- I can jump onto Ridge from GroundCenter.";
    fs::remove_file(desk.0.path().join("notes/N.md")).unwrap();
    desk.write("notes/SEMANTIC_MEMORY.md", &format!("- {rock}\n- {false_note}\n{others}\n"));
    let report = desk.json("memory audit out --agent told-01 --notes notes --trials 32", &[]);
    assert_eq!(verdicts(&report), [format!("hurts {false_note}"), format!("helps {rock}")]);
}
