//! What is said before anything is spent.

use serde_json::Value;

use super::{Lab, RUN, ends};

fn hours(lab: &Lab, study: &str) -> (f64, String) {
    lab.write("large.toml", study);
    let (json, _) = ends(0, &mut lab.study(&["plan", "large.toml", "--pilot", "out", "--json"]));
    let forecast: Value = serde_json::from_str(&json).unwrap();
    (forecast["hours"].as_f64().unwrap(), forecast["assumptions"].to_string())
}

#[test]
fn a_pilot_of_jobs_that_end_by_themselves_ignores_the_limit_and_an_audits_trials() {
    let study = r#"name = "x"
        stage = "command"
        template = "notes"
        evaluate.length = "10m"
        command.score = 'grep -c rock "$MEMORY_DIR/N.md" || true'
        arm = [{ name = "a", agents = 2 }]"#;
    let lab = Lab::new(study);
    ends(0, lab.command("mkdir").arg("notes"));
    lab.write("notes/N.md", "- The rock makes cubes.\n- Rings roll.\n- Be kind.\n");
    ends(0, &mut lab.study(&RUN));
    let before = hours(&lab, study);
    assert!(before.0 > 0.0 && before.1.contains("2 jobs of the pilot"), "{before:?}");
    assert_eq!(hours(&lab, &study.replace("10m", "1h")), before);

    let audit = ["memory", "audit", "out", "--agent", "a-01", "--trials", "16"];
    ends(0, lab.command(env!("CARGO_BIN_EXE_playlab")).args(audit));
    assert_eq!(hours(&lab, study), before);
}

#[test]
fn a_pilot_of_jobs_that_fill_their_time_is_scaled_by_length() {
    let study = r#"name = "x"
        stage = "island"
        clock = "stepped"
        play.length = "10s"
        arm = [{ name = "a", agents = 1, agent = { kind = "explorer" } }]"#;
    let lab = Lab::new(study);
    ends(0, &mut lab.study(&RUN));
    let ratio = hours(&lab, &study.replace("10s", "1m")).0 / hours(&lab, study).0;
    assert!((ratio - 6.0).abs() < 1e-9, "{ratio}");
}

#[test]
fn a_study_that_can_detect_nothing_says_so_in_its_plan_and_before_it_runs() {
    let study = |agents: u32| {
        format!(
            "name = 'x'\nstage = 'command'\nevaluate.length = '1m'\ncommand.score = 'echo 1'
            arm = [{{ name = 'a', agents = {agents} }}, {{ name = 'b', agents = {agents} }}]"
        )
    };
    let warning = "warning: no effect of any size can be shown between the arms \"a\" and \"b\"; \
                   give each arm at least 4 agents\n";
    for command in [&["plan", "study.toml"][..], &RUN] {
        assert!(ends(0, &mut Lab::new(&study(1)).study(command)).1.starts_with(warning));
        assert!(!ends(0, &mut Lab::new(&study(4)).study(command)).1.contains("no effect"));
    }
    let ablation = "\nablation = [{ name = 'cut', from.arm = 'a', erase = 'x', repeats = 3 }]";
    let (_, warning) =
        ends(0, &mut Lab::new(&(study(4) + ablation)).study(&["plan", "study.toml"]));
    assert!(warning.contains("ablation \"cut\"; give it at least 4 repeats"), "{warning}");
}
