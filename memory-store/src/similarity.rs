//! How alike notes are, by their words.

use std::collections::HashMap;

use crate::Entry;
use crate::vocabulary::{Vocabulary, WordSet};
use crate::word_index::WordIndex;

/// The weighted share of words from which two notes say the same.
const NEAR_DUPLICATE: f64 = 0.6;
/// Below this share, the common words must also be too rare to meet by chance.
const PLAIN_COPY: f64 = 0.8;
/// How many notes of a memory may be expected to hold those words by chance.
const BY_CHANCE: f64 = 0.1;
/// In a smaller memory, how often a word occurs says little about how common it is.
const SAMPLE: f64 = 100.0;

/// The share of words that two texts have in common, from 0 to 1. Order, letter case, word
/// endings and words such as "the" do not count.
pub fn similarity(a: &str, b: &str) -> f64 {
    let mut vocabulary = Vocabulary::default();
    let (a, b) = (vocabulary.word_set(a), vocabulary.word_set(b));
    a.shared_with(&b, |_| 1.0)
}

/// Groups the entries that say nearly the same, as indices in order. Every entry is in one group.
///
/// Rare words count most, so notes that only share a template stay apart. So do a note and its
/// negation, and notes that give different numbers.
pub fn near_duplicates(entries: &[Entry]) -> Vec<Vec<usize>> {
    let mut vocabulary = Vocabulary::default();
    let notes: Vec<WordSet> = entries.iter().map(|entry| vocabulary.of_entry(entry)).collect();
    let mut distinct = HashMap::with_capacity(notes.len());
    let first_copy = |(at, note)| *distinct.entry(note).or_insert(at);
    let first_copies: Vec<usize> = notes.iter().enumerate().map(first_copy).collect();
    let originals = notes.iter().enumerate().filter(|&(at, _)| first_copies[at] == at);
    let mut index = WordIndex::weighted_by(originals.map(|(_, note)| note));
    let all = distinct.len() as f64;

    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut group_of: Vec<usize> = Vec::with_capacity(notes.len());
    for (at, note) in notes.iter().enumerate() {
        let first_copy = first_copies[at];
        let duplicate = if first_copy < at && !note.words.is_empty() {
            Some(first_copy)
        } else {
            let frequency = |word: usize| index.note_count(word) as f64 / all.max(SAMPLE);
            let alike = |other: usize| note.shared_with(&notes[other], |word| index.weight(word));
            let leader = |other: usize| groups[group_of[other]][0];
            let is_distinctive = |other: usize| {
                let by_chance = all * note.common(&notes[other]).map(frequency).product::<f64>();
                by_chance <= BY_CHANCE || alike(other) >= PLAIN_COPY
            };
            // Likeness to the group's first note too, or a chain of small steps could join anything.
            let fits = |&other: &usize| {
                alike(other) >= NEAR_DUPLICATE
                    && note.agrees_with(&notes[other])
                    && is_distinctive(other)
                    && alike(leader(other)) >= NEAR_DUPLICATE * 0.75
            };
            let fitting = index.candidates(note, NEAR_DUPLICATE).filter(fits);
            let duplicate = fitting.max_by(|&a, &b| alike(a).total_cmp(&alike(b)).then(b.cmp(&a)));
            index.add(at, note);
            duplicate
        };
        let group = duplicate.map_or(groups.len(), |duplicate| group_of[duplicate]);
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(at);
        group_of.push(group);
    }
    groups
}
