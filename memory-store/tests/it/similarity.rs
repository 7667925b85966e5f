use playlab_memory_store::{near_duplicates, similarity};

use crate::memory;

fn groups(notes: &[&str]) -> Vec<Vec<usize>> {
    near_duplicates(&memory("N.md", notes.join("\n\n")).entries())
}

#[test]
fn rewordings_are_grouped_but_not_with_their_negation() {
    let notes = [
        "Always run the tests before you commit.",
        "The sea is cold.",
        "Before committing, always run the tests!",
        "Never run the tests before you commit.",
        "Remember to run the tests before each commit.",
    ];
    assert_eq!(groups(&notes), [vec![0, 2, 4], vec![1], vec![3]]);
}

#[test]
fn notes_that_share_only_a_template_stay_apart() {
    assert_eq!(groups(&["Cube 1 lies near the tree.", "Cube 2 lies near the tree."]).len(), 2);
    let notes: Vec<String> =
        ('a'..='z').map(|c| format!("I walked past the {c}{c}x today.")).collect();
    assert_eq!(groups(&notes.iter().map(String::as_str).collect::<Vec<_>>()).len(), 26);
}

#[test]
fn common_words_that_meet_by_chance_make_no_group() {
    let words = ["cache", "build", "server", "test", "config", "parser", "queue", "index"];
    let note = |at: usize| {
        format!(
            "Check the {} {} after the {}x.",
            words[at % 8],
            words[at / 8],
            words[(at + at / 8) % 8]
        )
    };
    let notes: Vec<String> = (0..64).filter(|at| at % 8 < at / 8).map(note).collect();
    assert_eq!(groups(&notes.iter().map(String::as_str).collect::<Vec<_>>()).len(), notes.len());
}

#[test]
fn an_episode_repeats_a_note_whatever_its_time_stamp() {
    let mut notes = memory("N.md", "The rock makes cubes.");
    let episode =
        |day| format!("{{\"timestamp\":\"2026-01-0{day}\",\"summary\":\"Rock makes a cube\"}}\n");
    notes.insert("E.jsonl", episode(1) + &episode(2)).unwrap();
    assert_eq!(near_duplicates(&notes.entries()), [[0, 1, 2]]);
}

#[test]
fn similarity_runs_from_nothing_shared_to_all() {
    assert_eq!(similarity("The rock makes cubes", "rocks making a CUBE"), 1.0);
    assert_eq!(similarity("rock cube", "rock sea"), 0.5);
    assert_eq!(similarity("", ""), 0.0);
}
