use proptest::prelude::*;

use crate::{memory, savings, texts};

/// A note's lines, and what follows them.
fn note(number: usize, shape: u8) -> (String, &'static str) {
    match shape {
        0 => (format!("Note {number} é\nruns on.\n"), "\n"),
        1 => (format!("* Note {number}\n  - child\n"), "\n\n"),
        2 => (format!("```\nNote {number}\n\n# code\n```\n"), ""),
        _ => (format!("• Note {number}\n"), "## Heading\n"),
    }
}

proptest! {
    #[test]
    fn erasing_leaves_every_other_byte(shapes in prop::collection::vec((0..4_u8, any::<bool>()), 0..12)) {
        let (mut before, mut after) = (String::from("# Top\n"), String::from("# Top\n"));
        for (number, &(shape, erased)) in shapes.iter().enumerate() {
            let (lines, gap) = note(number, shape);
            before.extend([&lines, gap]);
            after.extend([if erased { "" } else { &lines }, gap]);
        }
        for (before, after) in savings(&(before + "# End")).iter().zip(savings(&(after + "# End"))) {
            let mut chosen = shapes.iter().map(|(_, erased)| *erased);
            let erased = memory("N.md", before).erase(|_| chosen.next().unwrap());
            prop_assert_eq!(erased.snapshot.bytes("N.md").unwrap(), after);
        }
    }

    #[test]
    fn any_bytes_split_and_only_lose_the_erased_lines(
        text in "([-*•#>|`\\[\\]:=<1. \t]|\n|\n|\r|a|é|---|```|\\|-\\|){0,60}",
        name in prop::sample::select(vec!["N.md", "N.txt", "N.jsonl"]),
    ) {
        let notes = memory(name, &text);
        let entries = notes.entries();
        prop_assert!(entries.windows(2).all(|pair| pair[0].last_line < pair[1].line));
        let erased = notes.erase(|entry| entry.line % 2 == 0);
        let gone = |at: usize| erased.entries.iter().any(|e| (e.line..=e.last_line).contains(&at));
        let (before, after) = (notes.text(name).unwrap(), erased.snapshot.text(name).unwrap());
        let kept = before.lines().zip(1..).filter(|(line, at)| !line.is_empty() && !gone(*at));
        prop_assert!(kept.map(|(line, _)| line).eq(after.lines().filter(|line| !line.is_empty())));
    }
}

#[test]
fn erasing_does_not_join_the_neighbours() {
    let notes = memory("N.md", "Above:\n```\nx\n```\nBelow:\n1. x\n2. last\n");
    let erased = notes.erase(|entry| entry.text.contains('x'));
    assert_eq!(texts(&erased.snapshot), ["Above:", "Below:", "last"]);
}

#[test]
fn an_erased_script_is_removed() {
    assert_eq!(memory("walk.py", "print(1)\n").erase(|_| true).snapshot.paths().count(), 0);
}

#[test]
fn added_and_replaced_notes_take_the_form_of_their_file() {
    let expected = savings("* new\n* b\n\nAdded.\n");
    for (at, (before, after)) in savings("* a\n* b\n").iter().zip(&expected).enumerate() {
        let replaced = memory("N.md", before).replace(|entry| entry.text == "a", "new");
        let added = replaced.snapshot.add_note("N.md", "Added.").unwrap();
        // The form that lacks a last line break gains one.
        assert_eq!(added.bytes("N.md").unwrap(), if at == 1 { &expected[0] } else { after });
    }
}
