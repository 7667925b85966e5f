//! An edit of some notes, beside a placebo that changes as much and should do nothing.
//!
//! Each variant is a set of notes for any [`Evaluator`](crate::Evaluator):
//!
//! ```
//! use playlab_memory_store::{NoteSet, Snapshot};
//! use playlab_notes_eval::ablation::{Edit, Variants};
//! use playlab_notes_eval::compare::{Comparison, Settings, Verdict};
//! use playlab_notes_eval::{RunOptions, Trial};
//!
//! let mut notes = Snapshot::default();
//! notes.insert("NOTES.md", "- Rocks make cubes.\n- The sea is salty.\n")?;
//! let edit = Edit { erase: Some("Rocks".into()), ..Edit::default() };
//! let Variants { edited, placebo, .. } = Variants::new(&notes, &edit, &[], 1)?;
//! assert_eq!(placebo.removed[0].text, "The sea is salty.");
//!
//! let agent = |trial: &Trial| trial.text().contains("cubes");
//! let [old, new] = [placebo.memory, edited.memory].map(NoteSet::new);
//! let comparison = Comparison::new(old, new, ["build"], &Settings::default())?;
//! assert_eq!(comparison.run(&agent, &RunOptions::default(), |_| {})?.verdict, Verdict::Worse);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::{BTreeMap, BTreeSet};

use playlab_memory_store::{Entry, EntryId, Snapshot, near_duplicates, similarity};
use playlab_runner::seed;
use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

use crate::Error;

/// A note that has this share of words in common with an erased one is no placebo.
const RELATED: f64 = 0.45;
/// A bound on the pairs of texts that are compared, which keeps huge memories quick.
const MOST_PAIRS: usize = 200_000;
/// What a placebo gains in place of a planted note: words that give no advice.
const NEUTRAL: &str = "These notes are kept as plain text. They were written at different times, \
                       and some are longer than others. Their order has no special meaning. ";

/// What an ablation changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    /// A regular expression for the entries that go.
    pub erase: Option<String>,
    /// The text that takes the place of each.
    pub replace_with: Option<String>,
    /// The only files in which entries go; all if empty.
    pub files: Vec<String>,
    /// A note to plant.
    pub add: Option<Addition>,
}

/// A note that is added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Addition {
    /// The file that gets it.
    pub file: String,
    /// The note.
    pub text: String,
}

/// Some notes with an [`Edit`], and with a change of the same size to unrelated notes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Variants {
    /// With the edit.
    pub edited: Variant,
    /// With the unrelated change.
    pub placebo: Variant,
    /// Entries of the edited notes that seem to hold what was erased.
    pub survivors: Vec<Entry>,
}

/// One changed version of the notes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Variant {
    /// The notes.
    pub memory: Snapshot,
    /// Their hash.
    pub hash: String,
    /// The entries that they lost.
    pub removed: Vec<Entry>,
    /// The notes that they gained.
    pub added: Vec<Addition>,
}

impl Variant {
    fn new(memory: Snapshot, removed: Vec<Entry>, added: Vec<Addition>) -> Self {
        Self { hash: memory.hash(), memory, removed, added }
    }

    /// The characters that it lost.
    pub fn loss(&self) -> usize {
        self.removed.iter().map(size).sum()
    }
}

impl Variants {
    /// The names of the three versions that an ablation tries.
    pub const NAMES: [&str; 3] = ["untouched", "edited", "placebo"];

    /// Edits `memory`, and draws the placebo from `seed`. Neither touches the `protected` files.
    ///
    /// # Errors
    ///
    /// If the edit's pattern is invalid or matches no note, or its note cannot be added.
    pub fn new(
        memory: &Snapshot,
        edit: &Edit,
        protected: &[&str],
        seed: u64,
    ) -> Result<Self, Error> {
        let is_note = |entry: &Entry| !protected.contains(&entry.file.as_str());
        let edited = apply(memory, edit, is_note)?;
        let erased: BTreeSet<EntryId> = edited.removed.iter().map(|entry| entry.id).collect();
        let mut others = memory.entries();
        others.retain(|entry| is_note(entry) && !erased.contains(&entry.id));

        let loose = edit
            .erase
            .as_ref()
            .map(|erase| RegexBuilder::new(erase).case_insensitive(true).build());
        let loose = loose.transpose().map_err(bad_edit)?;
        let lines: usize = others.iter().map(|entry| entry.text.lines().count()).sum();
        let compared = &edited.removed[..edited.removed.len().min(MOST_PAIRS / lines.max(1))];
        let copies = copies_of(&edited.removed, &others);
        let survives = |entry: &Entry| {
            copies.contains(&entry.id) || loose.as_ref().is_some_and(|loose| mentions(entry, loose))
        };
        let (survivors, mut unrelated): (Vec<_>, Vec<_>) = others.into_iter().partition(survives);
        unrelated.retain(|entry| !is_related(entry, compared));

        let lost = as_much_as(&edited.removed, unrelated, seed);
        let erased = memory.erase(|entry| lost.contains(&entry.id));
        let added: Vec<Addition> = edited.added.iter().map(neutral).collect();
        let placebo = added.iter().try_fold(erased.snapshot, |memory, note| add(&memory, note))?;
        Ok(Self { edited, placebo: Variant::new(placebo, erased.entries, added), survivors })
    }
}

fn bad_edit(cause: impl ToString) -> Error {
    Error::BadSetting(cause.to_string())
}

fn apply(
    memory: &Snapshot,
    edit: &Edit,
    is_note: impl Fn(&Entry) -> bool,
) -> Result<Variant, Error> {
    let (mut memory, mut removed, mut added) = (memory.clone(), Vec::new(), Vec::new());
    if let Some(pattern) = &edit.erase {
        let regex = Regex::new(pattern).map_err(bad_edit)?;
        let in_reach = |entry: &Entry| edit.files.is_empty() || edit.files.contains(&entry.file);
        let chosen =
            |entry: &Entry| is_note(entry) && in_reach(entry) && regex.is_match(&entry.text);
        let edited = match &edit.replace_with {
            Some(text) => memory.replace(chosen, text),
            None => memory.erase(chosen),
        };
        if edited.entries.is_empty() {
            return Err(bad_edit(format!("no note matches /{pattern}/")));
        }
        (memory, removed) = (edited.snapshot, edited.entries);
    }
    if let Some(text) = &edit.replace_with {
        let replacement = |entry: &Entry| Addition { file: entry.file.clone(), text: text.clone() };
        added.extend(removed.iter().map(replacement));
    }
    if let Some(note) = &edit.add {
        memory = add(&memory, note)?;
        added.push(note.clone());
    }
    Ok(Variant::new(memory, removed, added))
}

fn add(memory: &Snapshot, note: &Addition) -> Result<Snapshot, Error> {
    memory.add_note(&note.file, &note.text).map_err(bad_edit)
}

fn mentions(entry: &Entry, pattern: &Regex) -> bool {
    [&entry.text, &entry.file].into_iter().chain(&entry.headings).any(|text| pattern.is_match(text))
}

/// Those of `others` that say nearly what an erased note content, as a whole or in one line.
fn copies_of(erased: &[Entry], others: &[Entry]) -> BTreeSet<EntryId> {
    let mut pieces = [erased, others].concat();
    for entry in others.iter().filter(|entry| entry.line < entry.last_line) {
        let mut piece = entry.clone();
        for line in entry.text.lines() {
            piece.text = line.into();
            pieces.push(piece.clone());
        }
    }
    let groups = near_duplicates(&pieces).into_iter().filter(|group| group[0] < erased.len());
    groups.flatten().map(|at| pieces[at].id).collect()
}

fn is_related(entry: &Entry, erased: &[Entry]) -> bool {
    let alike = |line: &str| {
        erased.iter().any(|gone| similarity(&content(&gone.text), &content(line)) >= RELATED)
    };
    entry.text.lines().any(alike)
}

/// Episodes all have the same keys and much the same time stamp, which say nothing.
fn content(text: &str) -> String {
    let Ok(fields) = serde_json::from_str::<serde_json::Map<_, _>>(text) else {
        return text.into();
    };
    let values = fields.iter().filter(|(key, _)| *key != "timestamp");
    values.filter_map(|(_, value)| value.as_str()).collect::<Vec<_>>().join(" ")
}

/// Random entries with as much text as `removed`, from the same files as far as those have any.
fn as_much_as(removed: &[Entry], mut pool: Vec<Entry>, seed: u64) -> BTreeSet<EntryId> {
    pool.sort_by_cached_key(|entry| seed::split(seed, entry.id));
    let mut owed_by_file = BTreeMap::<&str, isize>::new();
    for entry in removed {
        *owed_by_file.entry(&entry.file).or_default() += size(entry) as isize;
    }
    let mut taken = BTreeSet::new();
    let mut take = |entry: &Entry, owed: &mut isize| {
        let size = size(entry) as isize;
        if (*owed - size).abs() < owed.abs() && taken.insert(entry.id) {
            *owed -= size;
        }
    };
    for entry in &pool {
        if let Some(owed) = owed_by_file.get_mut(entry.file.as_str()) {
            take(entry, owed);
        }
    }
    let mut owed = owed_by_file.values().sum();
    pool.iter().for_each(|entry| take(entry, &mut owed));
    taken
}

/// A note as long as `planted`, to the end of a word, and a bullet if that is one.
fn neutral(planted: &Addition) -> Addition {
    let sign = ["- ", "* "].into_iter().find(|sign| planted.text.starts_with(sign));
    let (mut text, mut words) =
        (sign.unwrap_or_default().to_owned(), NEUTRAL.split_inclusive(' ').cycle());
    while text.len() < planted.text.chars().count() {
        text.extend(words.next());
    }
    Addition { file: planted.file.clone(), text: text.trim_end().into() }
}

fn size(entry: &Entry) -> usize {
    entry.text.chars().count()
}
