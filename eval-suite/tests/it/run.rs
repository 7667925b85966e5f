use std::fs;
use std::num::NonZeroUsize;

use crate::toy::*;

#[test]
fn played_agents_beat_their_twins_and_every_trial_has_a_sorted_row() {
    let lab = Lab::new();
    let plants = &lab.run(STUDY).unwrap().arms.comparisons[0];
    assert_eq!((plants.goal.as_str(), plants.a.as_str(), plants.n_a), ("plants", "played", 6));
    assert!(plants.is_significant() && plants.difference > 3.0);

    let scores = lab.read("scores.csv");
    let lines: Vec<&str> = scores.lines().collect();
    assert_eq!((lines[0], lines.len()), ("arm,agent,goal,repeat,score,censored,status", 25));
    assert_eq!(lines[2], "fresh,fresh-01,sprint,1,120,true,ok");
    assert!(lines[1..].is_sorted());
}

#[test]
fn scores_depend_on_the_seed_and_not_on_the_number_of_jobs() {
    let lab = Lab::new();
    lab.run_with(STUDY, jobs(7)).unwrap();
    assert_eq!(lab.read("scores.csv"), calm_scores(STUDY));
    assert_ne!(lab.read("scores.csv"), calm_scores(&STUDY.replace("seed = 7", "seed = 8")));
}

#[test]
fn each_session_leaves_a_version_and_no_trial_does() {
    let lab = Lab::new();
    lab.run(&STUDY.replace("[evaluate]", "[evaluate]\nrepeats = 2")).unwrap();
    let folder = lab.folder();
    let memories = folder.memories(&folder.design().agent("played-3").unwrap()).unwrap();
    let found = |text: String| text.matches("Found").count();
    let notes = memories.iter().map(|memory| found(memory.text("SEMANTIC_MEMORY.md").unwrap()));
    assert_eq!(notes.collect::<Vec<_>>(), [0, 1, 2, 3, 4]);
    assert_eq!(found(lab.read("runs/played-03/trial-plants-2/seen.txt")), 4);
    assert_eq!(memories[4].bytes("SOUL.md"), memories[0].bytes("SOUL.md"));
}

#[test]
fn neither_name_nor_workspace_gives_the_arm_away() {
    let lab = Lab::new();
    lab.run(STUDY).unwrap();
    let told = |agent: &str| {
        let transcript = lab.read(&format!("runs/{agent}/trial-plants-1/transcript.jsonl"));
        let start: serde_json::Value =
            serde_json::from_str(transcript.lines().next().unwrap()).unwrap();
        start["agent"].clone()
    };
    assert_eq!(told("played-02"), told("fresh-02"));
    let seen = lab.read("runs/fresh-02/trial-plants-1/seen.txt");
    let workspace = std::path::Path::new(seen.lines().nth(1).unwrap());
    assert!(!workspace.starts_with(lab.0.path()) && !seen.contains("fresh") && !workspace.exists());
}

#[test]
fn a_report_scores_again_from_the_artifacts_and_keeps_what_it_cannot() {
    let lab = Lab::new();
    lab.run(STUDY).unwrap();
    let (scores, page) = (lab.read("scores.csv"), lab.read("report.html"));
    let report = || lab.folder().report(STAGES, NonZeroUsize::MIN).unwrap().warnings.join("\n");
    assert_eq!(
        (report(), lab.read("scores.csv"), lab.read("report.html")),
        (String::new(), scores, page)
    );

    fs::write(lab.out().join("runs/fresh-01/trial-plants-1/seen.txt"), "99").unwrap();
    fs::remove_file(lab.out().join("runs/fresh-01/trial-sprint-1/seen.txt")).unwrap();
    let warnings = report();
    assert!(
        warnings.contains("1 trial cannot be scored again")
            && warnings.contains("scored otherwise")
    );
    assert!(
        lab.read("scores.csv")
            .contains("fresh-01,plants,1,99,false,ok\nfresh,fresh-01,sprint,1,120,")
    );
}

#[test]
fn the_report_shows_dots_notes_and_figures_and_names_stay_text() {
    let lab = Lab::new();
    lab.run(&STUDY.replace("\"fresh\"", "\"=<b>/..\"")).unwrap();
    let page = lab.read("report.html");
    for expected in
        ["The gardener is scripted.", "played did better than =&lt;b&gt;/..", "- Found a "]
    {
        assert!(page.contains(expected), "{expected}");
    }
    assert_eq!((page.matches("<figure>").count(), page.matches("</circle>").count()), (36, 24));
    assert!(!page.contains("<b>") && !page.contains(lab.0.path().to_str().unwrap()));
    assert!(lab.read("scores.csv").contains("\n'=<b>/..,'=<b>/..-01,plants"));
    assert_eq!(fs::read_dir(lab.out().join("runs")).unwrap().count(), 12);
}

#[test]
fn play_or_evaluation_may_be_left_out() {
    let without = |table: &str| {
        let from = STUDY.find(table).unwrap();
        let to = from + STUDY[from..].find("\n\n").unwrap();
        Lab::new().run(&[&STUDY[..from], &STUDY[to..]].concat()).unwrap().status.done
    };
    assert_eq!((without("[play]"), without("[evaluate]")), (24, 24));
}

#[test]
fn a_forecast_counts_jobs_and_is_bound_by_the_longest_life() {
    let lab = Lab::new();
    let forecast = |text: &str, jobs| {
        lab.study(text).forecast(NonZeroUsize::new(jobs).unwrap(), None).unwrap()
    };
    let alone = forecast(STUDY, 1);
    assert_eq!((alone.jobs, alone.hours * 60.0, alone.usd), (48, 72.0, Some([0.0; 2])));
    assert_eq!(forecast(STUDY, 99).hours * 60.0, 6.0);
    assert!(alone.detectable[0].effect.unwrap() > 1.5);

    let paid = STUDY.replace("\"gardener\"", "\"api\", model = \"m\"");
    assert_eq!(forecast(&paid, 1).usd, None);
    // A dollar for every 300 tokens of output: 72 calm calls of 300, or 432 busy ones of 600.
    let [low, high] =
        forecast(&format!("{paid}[prices.m]\ninput = 0\noutput = 3333.3333"), 1).usd.unwrap();
    assert_eq!((low.round(), high.round()), (72.0, 864.0));

    lab.run(STUDY).unwrap();
    let measured = lab.study(STUDY).forecast(NonZeroUsize::MIN, Some(&lab.folder())).unwrap();
    assert!(
        measured.assumptions[0].contains("24 jobs of the pilot") && measured.hours != alone.hours
    );
}
