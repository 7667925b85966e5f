//! `stage = "chess"`.

use std::path::Path;

use playlab_chess_arena::ChessStage;
use playlab_eval_suite::{Findings, RunOptions, Study};

fn run(text: &str, out: &Path) -> Findings {
    let text = format!("name = 'c'\nstage = 'chess'\nchess.yardstick.kind = 'built-in'\n{text}");
    let study = Study::parse(&text, Path::new("c.toml"), &[&ChessStage]).unwrap();
    let run = study.start(out, RunOptions::default()).unwrap();
    run.complete(|_| {}).unwrap();
    run.report().unwrap()
}

fn arm(name: &str, agents: u32, more: &str) -> String {
    format!(
        "[[arm]]\nname = '{name}'\nagents = {agents}\ntier = 'small'\nagent.kind = 'scripted'\n{more}\n"
    )
}

#[test]
fn scripted_learners_beat_their_twins_and_the_report_says_what_it_cannot_know() {
    let out = tempfile::tempdir().unwrap();
    let arms = arm("learner", 5, "") + &arm("twin", 5, "switches.lessons = false");
    let findings =
        run(&format!("chess.pairs = 8\nplay.sessions = 8\nevaluate = {{}}\n{arms}"), out.path());
    let answers: Vec<_> =
        findings.answers.iter().map(|it| (it.question.as_str(), it.answer)).collect();
    let expected = [
        ("Does memory help learner?", "yes"),
        ("Does it help the small model more?", "not yet known"),
        ("Does learner overtake its twin?", "yes"),
    ];
    assert_eq!(answers, expected, "{:?}", findings.answers);
    let report = std::fs::read_to_string(findings.report).unwrap();
    assert!(report.contains("head to head (95%: +") && !report.contains("cannot be read"));
}

#[test]
fn the_sequential_test_ends_a_clear_match_early() {
    let (out, arm) = (tempfile::tempdir().unwrap(), arm("a", 1, ""));
    run(
        &format!(
            "chess.pairs = 100\nchess.sprt = {{}}\nplay.sessions = 8\nevaluate.goals = ['twin']\n{arm}"
        ),
        out.path(),
    );
    let read = |file: &str| {
        std::fs::read_to_string(out.path().join("runs/a-01/trial-twin-1").join(file)).unwrap()
    };
    assert!(read("match.json").contains(r#""decision":"stronger""#));
    assert!(read("games.pgn").matches("[Event ").count() < 100);
}

#[test]
fn an_ablation_erases_a_chess_lesson() {
    let out = tempfile::tempdir().unwrap();
    let ablation = "[[ablation]]\nname = 'blind'\nfrom = { arm = 'a', agent = 1 }\nerase = 'Before each move'\nrepeats = 6";
    let findings = run(
        &format!(
            "chess.pairs = 4\nplay.sessions = 10\nevaluate.goals = ['twin']\n{}{ablation}",
            arm("a", 1, "")
        ),
        out.path(),
    );
    let found = serde_json::to_value(&findings.ablations[0]).unwrap();
    let edit = found["comparisons"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["a"] == "edited" && it["b"] == "placebo");
    assert!(edit.is_some_and(|it| it["mean_a"].as_f64() < it["mean_b"].as_f64()), "{found}");
}

#[test]
fn a_match_has_10000_pairs_and_a_turn_100_tries_at_most() {
    let parse = |setting: &str| {
        let head = "name = 'c'\nstage = 'chess'\nevaluate = {}\nchess.yardstick.kind = 'built-in'";
        let text = format!("{head}\nchess.{setting}\n{}", arm("a", 1, "play = false"));
        Study::parse(&text, Path::new("c.toml"), &[&ChessStage]).map(drop)
    };
    for (key, most) in [("pairs", 10_000), ("tries", 100)] {
        parse(&format!("{key} = {most}")).unwrap();
        assert!(parse(&format!("{key} = {}", most + 1)).unwrap_err().to_string().contains(key));
    }
}
