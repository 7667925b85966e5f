//! How alike notes are, by their words.

use std::collections::HashMap;

use serde_json::Value;

use crate::{Entry, EntryKind};

/// The weighted share of words from which two notes say the same.
const NEAR_DUPLICATE: f64 = 0.6;
/// Below this share, the common words must also be too rare to meet by chance.
const PLAIN_COPY: f64 = 0.8;
/// How many notes of a memory may be expected to hold those words by chance.
const BY_CHANCE: f64 = 0.1;
/// In a smaller memory, how often a word occurs says little about how common it is.
const SAMPLE: f64 = 100.0;
/// A word in more notes than this loses weight: it belongs to a template or to the language.
const RARE: f64 = 5.0;
/// Bounds on the notes that one note is compared with, which keep the work linear.
const PROBED_WORDS: usize = 6;
const PROBED_NOTES: usize = 12;
const COMPARED_NOTES: usize = 8;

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
    let mut holders = vec![0.0_f64; vocabulary.0.len()];
    let mut distinct = HashMap::new();
    for (at, note) in notes.iter().enumerate() {
        distinct.entry(note).or_insert_with(|| {
            note.words.iter().for_each(|&word| holders[word] += 1.0);
            at
        });
    }
    let weight = |word: usize| (RARE / holders[word]).min(1.0);
    let all = distinct.len() as f64;
    let frequency = |word: usize| holders[word] / all.max(SAMPLE);

    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut group_of: Vec<usize> = Vec::with_capacity(notes.len());
    let mut index = WordIndex::default();
    for (at, note) in notes.iter().enumerate() {
        let first_copy = distinct[note];
        let twin = if first_copy < at && !note.words.is_empty() {
            Some(first_copy)
        } else {
            let alike = |other: usize| note.shared_with(&notes[other], weight);
            let leader = |other: usize| groups[group_of[other]][0];
            // Likeness to the group's first note too, or a chain of small steps could join anything.
            let telling = |other: usize| {
                let by_chance = all * note.common(&notes[other]).map(frequency).product::<f64>();
                by_chance <= BY_CHANCE || alike(other) >= PLAIN_COPY
            };
            let fits = |&other: &usize| {
                note.agrees_with(&notes[other])
                    && alike(leader(other)) >= NEAR_DUPLICATE * 0.75
                    && telling(other)
            };
            let twin = best(index.candidates(note).filter(fits), alike, NEAR_DUPLICATE);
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

/// The candidate with the highest score, if that reaches `least`.
pub(crate) fn best(
    candidates: impl Iterator<Item = usize>,
    score: impl Fn(usize) -> f64,
    least: f64,
) -> Option<usize> {
    let scored = candidates.map(|at| (score(at), at)).filter(|(score, _)| *score >= least);
    scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))).map(|(_, at)| at)
}

/// A text as a set of numbered words.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Wording {
    words: Vec<usize>,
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

/// Finds the notes that may resemble a note, without looking at all of them.
#[derive(Default)]
pub(crate) struct WordIndex(Vec<Vec<usize>>);

impl WordIndex {
    pub fn add(&mut self, at: usize, note: &Wording) {
        let needed = note.words.last().map_or(0, |word| word + 1);
        self.0.resize_with(self.0.len().max(needed), Vec::new);
        note.words.iter().for_each(|&word| self.0[word].push(at));
    }

    /// The few notes that hold most of this note's rarest words, among each word's latest holders.
    pub fn candidates(&self, note: &Wording) -> impl Iterator<Item = usize> + use<> {
        let holders = note.words.iter().filter_map(|&word| self.0.get(word));
        let mut holders: Vec<&Vec<usize>> = holders.filter(|notes| !notes.is_empty()).collect();
        holders.sort_by_key(|notes| notes.len());
        let mut votes: Vec<(usize, usize)> = Vec::with_capacity(PROBED_WORDS * PROBED_NOTES);
        for (notes, rarity) in holders.into_iter().zip((1..=PROBED_WORDS).rev()) {
            let latest = &notes[notes.len().saturating_sub(PROBED_NOTES)..];
            votes.extend(latest.iter().map(|&at| (at, rarity)));
        }
        votes.sort_unstable_by_key(|&(at, _)| at);
        let total = |votes: &[(usize, usize)]| (votes.iter().map(|it| it.1).sum(), votes[0].0);
        let mut totals: Vec<(usize, usize)> =
            votes.chunk_by(|a, b| a.0 == b.0).map(total).collect();
        if totals.len() > COMPARED_NOTES {
            totals.select_nth_unstable_by(COMPARED_NOTES, |a, b| b.cmp(a));
        }
        totals.into_iter().take(COMPARED_NOTES).map(|(_, at)| at)
    }
}
