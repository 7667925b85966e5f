use std::fs;
use std::sync::atomic::Ordering;

use playlab_eval_suite::{JobKind, StudyError};

use crate::toy::*;

#[test]
fn a_finished_study_runs_nothing_and_a_larger_one_only_what_is_new() {
    let lab = Lab::new();
    let small = STUDY.replace("agents = 6", "agents = 5").replace(", \"sprint\"", "");
    let ran = |text: &str| lab.run_with(text, jobs(2)).unwrap().1.len();
    assert_eq!([ran(&small), ran(&small), ran(STUDY)], [30, 0, 18]);
    assert_eq!(ran(&format!("{STUDY}[budget]\nusd = 9")), 0);
    assert_eq!(lab.read("scores.csv"), calm_scores(STUDY));
}

#[test]
fn a_change_that_would_mix_results_is_refused_with_the_difference() {
    let lab = Lab::new();
    lab.run(STUDY).unwrap();
    let manifest = lab.read("study.json");
    for (old, new, expected) in [
        ("seed = 7", "seed = 8", "seed was 7, and is now 8"),
        ("seed = 7", "seed = 7\nsoil = 'clay'", r#"soil was "loam", and is now "clay""#),
        ("\"2m\"", "\"3m\"", r#"evaluate.length was "2m", and is now "3m""#),
        ("sessions = 4", "sessions = 5", "play.sessions was 4, and is now 5"),
        ("agents = 6", "agents = 5", r#"arm "played".agents was 6, and is now 5"#),
        ("play = false", "", r#"arm "fresh".play was false, and is now true"#),
        ("play = false", "play = false\npersona = false", r#"arm "fresh".template was"#),
        (", \"sprint\"", "", r#"goal "sprint" is gone"#),
        ("name = \"garden\"", "name = \"yard\"", r#"holds another study, "garden""#),
    ] {
        let error = lab.run(&STUDY.replacen(old, new, 1)).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(expected), "{error}");
    }
    assert_eq!(lab.read("study.json"), manifest);
}

#[test]
fn a_folder_of_other_files_or_of_a_newer_format_is_left_untouched() {
    let lab = Lab::new();
    fs::create_dir(lab.out()).unwrap();
    fs::write(lab.out().join("thesis.tex"), "").unwrap();
    assert!(matches!(lab.run(STUDY), Err(StudyError::Occupied(_))));
    fs::write(lab.out().join("study.json"), r#"{"format": 99}"#).unwrap();
    assert!(matches!(lab.run(STUDY), Err(StudyError::Newer { found: 99, .. })));
    assert_eq!(fs::read_dir(lab.out()).unwrap().count(), 2);
}

#[test]
fn a_folder_in_use_is_refused() {
    let lab = Lab::new();
    let study = lab.study(STUDY);
    let first = study.start(&lab.out(), jobs(1)).unwrap();
    assert!(
        matches!(lab.run(STUDY), Err(StudyError::InUse(_)))
            && lab.folder().status().unwrap().active
    );
    drop(first);
    lab.run(STUDY).unwrap();
}

#[test]
fn a_cap_or_an_outage_is_a_status_and_the_next_run_goes_on() {
    for (status, fix) in
        [("study-cap", "usd under [budget]"), ("outage", "wait"), ("refused", "fix")]
    {
        let lab = Lab::new();
        lab.weather(&format!("Birch 3 {status}"));
        let error = lab.run_with(STUDY, jobs(1)).unwrap_err().to_string();
        assert!(
            error.starts_with("played-02 session 3: bad weather") && error.contains(fix),
            "{error}"
        );
        assert!(lab.read("scores.csv").contains(&format!("played-02,plants,1,,false,{status}\n")));
        assert!(lab.read("report.html").contains("The study is not finished"));

        lab.weather("");
        let findings = lab.run(STUDY).unwrap();
        assert_eq!(lab.read("scores.csv"), calm_scores(STUDY));
        assert_eq!(findings.status.arms[0].troubles(), format!("rate limit 2, {status} 1"));
        assert!(lab.read("report.html").contains("1 job ran without the sandbox"));
        let aside = fs::read_dir(lab.out().join("aside")).unwrap().next().unwrap().unwrap().path();
        let notes = fs::read_to_string(aside.join("workspace/SEMANTIC_MEMORY.md")).unwrap();
        assert_eq!(notes.matches("Found").count(), 3);
    }
}

#[test]
fn an_agent_at_its_cap_stops_alone() {
    let lab = Lab::new();
    lab.weather("Birch 2 agent-cap");
    assert!(lab.run(STUDY).unwrap_err().to_string().contains("agent_usd"));
    assert_eq!(lab.read("scores.csv").matches(",ok\n").count(), 22);
}

#[test]
fn an_interrupted_run_keeps_what_is_done() {
    let (lab, options) = (Lab::new(), jobs(1));
    let (study, stop) = (lab.study(STUDY), options.stop.clone());
    let run = study.start(&lab.out(), options).unwrap();
    let error = run.complete(|progress| stop.store(progress.done == 10, Ordering::Relaxed));
    assert!(error.unwrap_err().to_string().starts_with("interrupted"));
    drop(run);
    assert_eq!(lab.run_with(STUDY, jobs(2)).unwrap().1.len(), 38);
}

#[test]
fn a_crashed_session_is_lost_until_it_is_retried() {
    let lab = Lab::new();
    lab.weather("Cedar 2 crashed");
    assert_eq!(lab.run(STUDY).unwrap().status.arms[0].lost_sessions, 1);
    assert_eq!(lab.read("runs/played-03/trial-plants-1/seen.txt").matches("Found").count(), 3);

    lab.weather("");
    assert!(lab.run_with(STUDY, jobs(2)).unwrap().1.is_empty());
    let mut options = jobs(2);
    options.retry_failed = true;
    assert_eq!(lab.run_with(STUDY, options).unwrap().1.len(), 5);
    assert_eq!(lab.read("scores.csv"), calm_scores(STUDY));
}

#[test]
fn a_study_whose_first_jobs_all_fail_stops_and_may_be_mended() {
    let lab = Lab::new();
    lab.weather("* * crashed");
    let error = lab.run_with(STUDY, jobs(1)).unwrap_err().to_string();
    assert!(error.starts_with("the first 5 attempts all failed"), "{error}");
    lab.weather("");
    let corrected = STUDY.replace("seed = 7", "seed = 7\nsoil = 'clay'");
    lab.run(&corrected).unwrap();
    assert_eq!(lab.read("scores.csv"), calm_scores(&corrected));
}

#[test]
fn a_damaged_result_is_made_again() {
    let lab = Lab::new();
    lab.run(STUDY).unwrap();
    fs::write(lab.out().join("runs/played-01/session-002/result.json"), "").unwrap();
    let ran = lab.run_with(STUDY, jobs(2)).unwrap().1;
    assert_eq!(
        ran.iter().map(|job| &job.task).collect::<Vec<_>>(),
        [&JobKind::Session { number: 2 }]
    );
}

#[test]
fn a_missing_program_is_named_before_the_folder_is_made() {
    let lab = Lab::new();
    let agent = r#""command", program = "./no-such-agent", sandbox = false"#;
    let error = lab.run(&STUDY.replace("\"gardener\"", agent)).unwrap_err().to_string();
    assert!(error.contains("no-such-agent") && !lab.out().exists(), "{error}");
}
