use playlab_eval_suite::{Findings, Study};

use crate::toy::*;

fn ablate(lab: &Lab, keys: &str) -> Findings {
    lab.run(&format!("{STUDY}[[ablation]]\nname = 'edit'\n{keys}")).unwrap()
}

fn verdicts(lab: &Lab, findings: &Findings) -> Vec<String> {
    let table = findings.ablations_table(lab.folder().design());
    table.rows.iter().map(|row| row[7].clone()).collect()
}

/// The notes that the first trial of a variant was given.
fn notes(lab: &Lab, variant: &str) -> String {
    let table = lab.read("ablations.csv");
    let row = table.lines().find(|row| row.starts_with(&format!("edit,{variant},"))).unwrap();
    let seen = lab.read(&format!("{}/seen.txt", row.rsplit(',').next().unwrap()));
    seen.splitn(3, '\n').nth(2).unwrap().to_owned()
}

#[test]
fn erased_notes_cost_their_gain_and_the_placebo_loses_as_much_for_nothing() {
    let lab = Lab::new();
    let findings = ablate(&lab, "from = { arm = 'played', best = 'plants' }\nerase = 'Found'");
    let agents = &findings.arms.sample("plants", "played").unwrap().agents;
    let best = agents.iter().rev().max_by(|a, b| a.score.total_cmp(&b.score)).unwrap();
    assert_eq!(Some(&findings.ablations[0].agent), best.agent.as_ref());
    assert_eq!(verdicts(&lab, &findings)[0], "worse");
    assert_eq!(lab.read("ablations.csv").lines().count(), 1 + 3 * 2 * 10);

    let counts = |text: String| (text.matches("Found").count(), text.matches("Sky").count());
    let variants = ["untouched", "edited", "placebo"].map(|variant| counts(notes(&lab, variant)));
    assert_eq!(variants, [(4, 4), (0, 4), (4, 0)]);
    assert_eq!(findings.warnings, [""; 0]);
    let erased = notes(&lab, "untouched").lines().find(|line| line.contains("Found")).unwrap()[2..]
        .to_owned();
    assert!(lab.read("report.html").contains(&format!("{erased}</del>")));
    assert_eq!(lab.read("scores.csv"), calm_scores(STUDY));
}

#[test]
fn a_planted_note_is_tried_beside_a_neutral_one() {
    let lab = Lab::new();
    let findings =
        ablate(&lab, "from.arm = 'played'\nadd = '- Never dig, since it is bad for the roots.'");
    assert_eq!(verdicts(&lab, &findings), ["worse", "not clearly different"]);
    let [untouched, edited, placebo] =
        ["untouched", "edited", "placebo"].map(|it| notes(&lab, it).len());
    assert!(edited == untouched + 44 && placebo.abs_diff(edited) < 8);
}

#[test]
fn the_first_agent_with_such_notes_is_chosen_and_what_survives_is_shown() {
    let lab = Lab::new();
    let findings =
        ablate(&lab, "from.arm = 'played'\nerase = 'rose'\nreplace_with = 'Gone.'\nrepeats = 1");
    let sprints = &findings.arms.sample("sprint", "played").unwrap().agents;
    assert_eq!(
        sprints.iter().find(|it| !it.censored).unwrap().agent.as_ref(),
        Some(&findings.ablations[0].agent)
    );
    assert!(notes(&lab, "edited").contains("- Gone.\n"));

    let template = lab.0.path().join("start");
    std::fs::create_dir(&template).unwrap();
    for (name, text) in [
        (
            "SEMANTIC_MEMORY.md",
            "- Tulips grow behind the old shed.\n- No onions grow in the shed.\n",
        ),
        ("walk.py", "go(3, 4)\n# they grow behind the old shed\n"),
        (
            "log.jsonl",
            "{\"summary\": \"saw TULIPS\"}\n{\"summary\": \"slept for most of the day\"}\n",
        ),
    ] {
        std::fs::write(template.join(name), text).unwrap();
    }
    let text = format!(
        "template = {template:?}\n{STUDY}[[ablation]]\nname = 'a'\nfrom.arm = 'fresh'\nerase = 'Tulips'"
    );
    let warnings = Lab::new().run(&text).unwrap().warnings;
    assert_eq!(
        warnings,
        ["Ablation a: The erased knowledge seems to survive in 2 notes of log.jsonl, walk.py."]
    );
}

#[test]
fn an_ablation_with_nothing_to_erase_is_not_run_and_says_why() {
    for (from, reason) in [
        ("", "nobody is the first agent of played with"),
        (", agent = 2", "of played-02, no note matches /orchid/"),
    ] {
        let findings =
            ablate(&Lab::new(), &format!("from = {{ arm = 'played'{from} }}\nerase = 'orchid'"));
        assert_eq!((findings.status.done, findings.status.total), (48, 48));
        assert!(findings.warnings[0].contains(reason), "{:?}", findings.warnings);
    }
}

#[test]
fn failures_that_go_with_a_note_are_a_finding_and_never_a_zero() {
    let lab = Lab::new();
    let findings = ablate(&lab, "from.arm = 'played'\nadd = 'Eat poison.'\ngoals = ['plants']");
    assert_eq!(findings.ablations[0].variants.sample("plants", "edited").unwrap().mean, None);
    let page = lab.read("report.html");
    assert!(page.contains("10 of 10 trials failed with the edit, 0 of 10 without"));
    assert!(page.contains("the gardener &lt;fell&gt; ill"));
}

#[test]
fn a_curve_tries_the_memory_after_each_listed_session() {
    let lab = Lab::new();
    lab.run(&format!("{STUDY}[[curve]]\narm = 'played'\nafter = [0, 2, 4]\ngoals = ['plants']"))
        .unwrap();
    let table = lab.read("curves.csv");
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert_eq!(rows.len(), 18);
    assert!(rows.iter().all(|row| row[5].starts_with(row[1])), "{table}");
    assert!(lab.read("report.html").contains("<polyline"));
}

#[test]
fn an_arm_can_start_with_the_notes_of_another() {
    let lab = Lab::new();
    let arm = |name: &str, from: &str| {
        format!(
            "[[arm]]\nname = '{name}'\nagents = 2\nplay = false\nagent.kind = 'gardener'\nnotes_from = {from}\n"
        )
    };
    let heirs = arm("twins", "{ arm = 'played' }")
        + &arm("pupils", "{ arm = 'played', agent = 5, session = 1 }");
    lab.run(&format!("{STUDY}{heirs}")).unwrap();
    let folder = lab.folder();
    let memories = |name| folder.memories(&folder.design().agent(name).unwrap()).unwrap();
    assert_eq!(memories("twins-02")[0], memories("played-02")[4]);
    assert_eq!(memories("pupils-02")[0], memories("played-05")[1]);
    assert!(lab.read("scores.csv").contains("pupils-01,plants,1,1"));
}

#[test]
fn a_finished_study_runs_trials_with_any_memory() {
    let lab = Lab::new();
    lab.run(STUDY).unwrap();
    let (folder, scores) = (lab.folder(), lab.read("scores.csv"));
    let agent = folder.design().agent("played-01").unwrap();
    let memory = folder.memories(&agent).unwrap().pop().unwrap();
    let study = Study::reopen(&folder, STAGES).unwrap();
    let run = study.start(folder.path(), jobs(1)).unwrap();

    let whole = run.trial(&agent, "plants", &memory, 5).unwrap();
    let erased =
        run.trial(&agent, "plants", &memory.erase(|it| it.text.contains("Found")).snapshot, 5);
    assert_eq!(whole.score.unwrap().value - erased.unwrap().score.unwrap().value, 4.0);
    assert_eq!(run.trial(&agent, "plants", &memory, 5).unwrap(), whole);
    assert!(
        run.trial(&agent, "plant", &memory, 5).unwrap_err().to_string().contains("did you mean")
    );
    run.report().unwrap();
    assert_eq!(lab.read("scores.csv"), scores);
}
