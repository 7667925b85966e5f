//! How alike notes are, by their words.

use std::collections::HashMap;

use serde_json::Value;

use crate::word_index::WordIndex;
use crate::{Entry, EntryKind};

/// The weighted share of words from which two notes say the same.
const NEAR_DUPLICATE: f64 = 0.6;
/// Below this share, the common words must also be too rare to meet by chance.
const PLAIN_COPY: f64 = 0.8;
/// How many notes of a memory may be expected to hold those words by chance.
const BY_CHANCE: f64 = 0.1;
/// In a smaller memory, how often a word occurs says little about how common it is.
const SAMPLE: f64 = 100.0;

const FILLER: [&str; 24] = [
    "a", "an", "and", "are", "as", "at", "be", "by", "for", "i", "in", "is", "it", "of", "on",
    "or", "s", "so", "that", "the", "this", "to", "with", "you",
];
/// `t` is what remains of `n't`.
const NEGATIONS: [&str; 7] = ["avoid", "cannot", "dont", "never", "no", "not", "t"];

/// The share of words that two texts have in common, from 0 to 1. Order, letter case, word
/// endings and words such as "the" do not count.
pub fn similarity(a: &str, b: &str) -> f64 {
    let mut vocabulary = Vocabulary::default();
    let (a, b) = (vocabulary.wording(a), vocabulary.wording(b));
    a.shared_with(&b, |_| 1.0)
}

/// Groups the entries that say nearly the same, as indices in order. Every entry is in one group.
///
/// Rare words count most, so notes that only share a template stay apart. So do a note and its
/// negation, and notes that give different numbers.
pub fn near_duplicates(entries: &[Entry]) -> Vec<Vec<usize>> {
    let mut vocabulary = Vocabulary::default();
    let notes: Vec<Wording> = entries.iter().map(|entry| vocabulary.of_entry(entry)).collect();
    let mut distinct = HashMap::with_capacity(notes.len());
    let first_copy = |(at, note)| *distinct.entry(note).or_insert(at);
    let first_copies: Vec<usize> = notes.iter().enumerate().map(first_copy).collect();
    let originals = notes.iter().enumerate().filter(|&(at, _)| first_copies[at] == at);
    let mut index = WordIndex::weighing(originals.map(|(_, note)| note));
    let all = distinct.len() as f64;

    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut group_of: Vec<usize> = Vec::with_capacity(notes.len());
    for (at, note) in notes.iter().enumerate() {
        let first_copy = first_copies[at];
        let twin = if first_copy < at && !note.words.is_empty() {
            Some(first_copy)
        } else {
            let frequency = |word: usize| index.holders(word) as f64 / all.max(SAMPLE);
            let alike = |other: usize| note.shared_with(&notes[other], |word| index.weight(word));
            let leader = |other: usize| groups[group_of[other]][0];
            let telling = |other: usize| {
                let by_chance = all * note.common(&notes[other]).map(frequency).product::<f64>();
                by_chance <= BY_CHANCE || alike(other) >= PLAIN_COPY
            };
            // Likeness to the group's first note too, or a chain of small steps could join anything.
            let fits = |&other: &usize| {
                alike(other) >= NEAR_DUPLICATE
                    && note.agrees_with(&notes[other])
                    && telling(other)
                    && alike(leader(other)) >= NEAR_DUPLICATE * 0.75
            };
            let fitting = index.candidates(note, NEAR_DUPLICATE).filter(fits);
            let twin = fitting.max_by(|&a, &b| alike(a).total_cmp(&alike(b)).then(b.cmp(&a)));
            index.add(at, note);
            twin
        };
        let group = twin.map_or(groups.len(), |twin| group_of[twin]);
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(at);
        group_of.push(group);
    }
    groups
}

/// A text as a set of numbered words.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Wording {
    pub words: Vec<usize>,
    numbers: Vec<usize>,
    negated: bool,
}

impl Wording {
    /// Dice's coefficient, with a weight for each word.
    pub fn shared_with(&self, other: &Self, weight: impl Fn(usize) -> f64) -> f64 {
        let shared: f64 = self.common(other).map(&weight).sum();
        let all: f64 = self.words.iter().chain(&other.words).map(|&word| weight(word)).sum();
        if all > 0.0 { 2.0 * shared / all } else { 0.0 }
    }

    fn common(&self, other: &Self) -> impl Iterator<Item = usize> {
        self.words.iter().copied().filter(|word| other.words.binary_search(word).is_ok())
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let within = |a: &[usize], b: &[usize]| a.iter().all(|n| b.binary_search(n).is_ok());
        self.negated == other.negated
            && (within(&self.numbers, &other.numbers) || within(&other.numbers, &self.numbers))
    }
}

#[derive(Default)]
pub(crate) struct Vocabulary(HashMap<String, usize>);

impl Vocabulary {
    /// Of a JSON line only the values count, and no time stamp.
    pub fn of_entry(&mut self, entry: &Entry) -> Wording {
        if entry.kind == EntryKind::JsonLine
            && let Ok(Value::Object(fields)) = serde_json::from_str(&entry.text)
        {
            let stamps = ["timestamp", "time", "ts", "date", "created_at", "id", "session"];
            let said = fields.iter().filter(|(key, _)| !stamps.contains(&key.as_str()));
            let value =
                |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
            return self.wording(&said.map(|(_, said)| value(said) + " ").collect::<String>());
        }
        self.wording(&entry.text)
    }

    fn wording(&mut self, text: &str) -> Wording {
        let mut wording = Wording::default();
        for word in words(&text.to_lowercase()).filter(|word| !FILLER.contains(word)) {
            if NEGATIONS.contains(&word) {
                wording.negated = true;
                continue;
            }
            let number = self.number(stem(word));
            wording.words.push(number);
            if word.contains(|c: char| c.is_ascii_digit()) {
                wording.numbers.push(number);
            }
        }
        for set in [&mut wording.words, &mut wording.numbers] {
            set.sort_unstable();
            set.dedup();
        }
        wording
    }

    fn number(&mut self, word: &str) -> usize {
        let next = self.0.len();
        self.0.get(word).copied().unwrap_or_else(|| *self.0.entry(word.into()).or_insert(next))
    }
}

/// Runs of letters and digits. In scripts written without spaces, each character is a word.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_alphanumeric());
    runs.flat_map(|run| run.split_inclusive(is_unspaced))
}

/// Japanese kana and Chinese characters.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}')
}

fn stem(word: &str) -> &str {
    let endings = ["ing", "ed", "es", "s", "e"].iter();
    let mut stems = endings.filter_map(|ending| word.strip_suffix(ending));
    stems.find(|stem| stem.len() >= 3 && !stem.ends_with('s')).unwrap_or(word)
}
