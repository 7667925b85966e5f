//! Tells a heading that states a rule, such as "Never edit generated files", from a mere title.

use std::collections::HashSet;

use crate::entry::{self, Heading};
use crate::text::Text;
use crate::{Entry, EntryId, EntryKind};

/// Words that make a rule wherever they stand.
const MODALS: &str = "never always must mustn't don't dont shall should shouldn't avoid prefer";
/// Words that make a rule when they open it. Verbs that are as often nouns, such as "build" and
/// "test", are missing, since "Build and test commands" is a title.
const OPENERS: &str = "no do only use keep write add ask put follow ensure make stop remove delete \
    treat verify read stay be let leave include";

/// The entries for those headings of a file that state a rule. `entries` are its others.
pub(super) fn rules(path: &str, text: &Text, entries: &[Entry]) -> Vec<Entry> {
    let headings = entry::headings(&text.lines);
    let mut ids: HashSet<_> = entries.iter().map(|entry| entry.id).collect();
    let mut rules = Vec::new();
    for (at, Heading { lines, level, path: titles }) in headings.iter().enumerate() {
        let Some((title, above)) = titles.split_last() else { continue };
        let next = headings.get(at + 1);
        let end = next.map_or(text.lines.len(), |next| next.lines.start).max(lines.end);
        let stands_alone = next.is_none_or(|next| next.level <= *level)
            && text.lines[lines.end..end].iter().all(|line| line.is_blank());
        if states_a_rule(title, stands_alone) {
            let own = text.lines[lines.clone()].iter().map(|line| line.text.trim());
            let own = own.filter(|line| !line.chars().all(|c| "=-".contains(c)));
            let written = own.collect::<Vec<_>>().join("\n");
            rules.push(Entry {
                id: EntryId::unused(path, &written, &mut ids),
                file: path.into(),
                text: written.trim_matches('#').trim().into(),
                kind: EntryKind::Heading,
                headings: above.to_vec(),
                line: lines.start + 1,
                last_line: lines.end,
            });
        }
    }
    rules
}

fn states_a_rule(title: &str, stands_alone: bool) -> bool {
    let lower = title.to_lowercase().replace('’', "'");
    let is_among = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let (all, after_label) = (words(&lower), words(lower.rsplit(':').next().unwrap_or_default()));
    let is_order = |words: &[&str]| match words {
        ["no", _, ..] | ["use", _] => words[1] != "cases" && words[1] != "case",
        [first, _, _, ..] => is_among(OPENERS, first),
        _ => false,
    };
    let is_question = matches!(all.first(), Some(&("what" | "when" | "how" | "why" | "things")));
    let has_modal =
        all.len() >= 2 && all[..all.len() - 1].iter().any(|word| is_among(MODALS, word));
    let is_sentence = title.trim_end().ends_with(['.', '!', '。', '！']);
    (!is_question && (has_modal || is_order(&all) || is_order(&after_label)))
        || (all.len() >= 3 && (is_sentence || stands_alone))
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphabetic()));
    words.filter(|word| !word.is_empty()).collect()
}
