//! A player's memory: how notes are written, and which are recalled.

use playlab_memory_store::{Entry, Snapshot, excerpt};
use serde::{Deserialize, Serialize};
use shakmaty::fen::Epd;
use shakmaty::{Chess, EnPassantMode, Position};

use super::Hit;
use crate::pattern::pattern;
use crate::position::position_of;

pub(super) const PLAYBOOK: &str = "playbook.md";
const LONGEST_NOTE: usize = 400;
const MOST_SIMILAR: usize = 3;
const MOST_GENERAL: usize = 8;
const MOST_ON_OPPONENT: usize = 3;
/// The share of their pieces that two positions have on the same squares, to count as similar.
const MIN_SIMILARITY: f64 = 0.8;

/// One new entry of a memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// Its file.
    pub file: String,
    /// Its words, on one line.
    pub text: String,
}

impl Note {
    fn new(file: &str, start: &str, text: &str) -> Self {
        Self { file: file.into(), text: format!("{start}{}", excerpt(text.trim(), LONGEST_NOTE)) }
    }

    pub(super) fn on_position(position: &Chess, text: &str) -> Self {
        Self::new("positions.md", &position_start(position), text)
    }

    pub(super) fn on_opponent(name: &str, text: &str) -> Self {
        Self::new("opponents.md", &format!("Against {name}: "), text)
    }

    pub(super) fn general(text: &str) -> Self {
        Self::new("lessons.md", "", text)
    }
}

pub(super) fn position_start(position: &Chess) -> String {
    format!("Position `{}`: ", Epd::from_position(position, EnPassantMode::Legal))
}

/// A memory's entries by how they start, whatever their file, so that one added by hand counts too.
#[derive(Default)]
pub(super) struct Notes {
    positions: Vec<(Chess, Hit)>,
    opponents: Vec<Hit>,
    general: Vec<Hit>,
    playbook: Option<String>,
}

impl Notes {
    pub fn of(memory: &Snapshot) -> Self {
        let playbook = memory.text(PLAYBOOK).filter(|text| !text.trim().is_empty());
        let mut notes = Self { playbook, ..Self::default() };
        for Entry { id, file, text, .. } in
            memory.entries().into_iter().filter(|it| it.file != PLAYBOOK)
        {
            let position = pattern!("^Position `([^`]+)`")
                .captures(&text)
                .and_then(|it| position_of(&it[1]).ok());
            let hit = Hit { id, file, text };
            match position {
                Some(position) => notes.positions.push((position, hit)),
                None if pattern!(r"^Against [\w.-]+: ").is_match(&hit.text) => {
                    notes.opponents.push(hit)
                }
                None => notes.general.push(hit),
            }
        }
        notes
    }

    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
            && self.opponents.is_empty()
            && self.general.is_empty()
            && self.playbook.is_none()
    }

    pub fn playbook(&self) -> Option<&str> {
        self.playbook.as_deref()
    }

    /// The latest general lessons, which hold from before the first move, and the most similar positions.
    pub fn on_position(&self, position: &Chess) -> Vec<Hit> {
        let rated =
            self.positions.iter().rev().map(|(known, hit)| (similarity(known, position), hit));
        let mut similar: Vec<_> =
            rated.filter(|(similarity, _)| *similarity >= MIN_SIMILARITY).collect();
        similar.sort_by(|a, b| b.0.total_cmp(&a.0));
        let similar = similar.into_iter().take(MOST_SIMILAR).map(|(_, hit)| hit);
        similar.chain(self.general.iter().rev().take(MOST_GENERAL)).cloned().collect()
    }

    pub fn on_opponent(&self, name: &str) -> Vec<Hit> {
        let start = format!("Against {name}: ");
        let known = self.opponents.iter().rev().filter(|hit| hit.text.starts_with(&start));
        known.take(MOST_ON_OPPONENT).cloned().collect()
    }
}

fn similarity(a: &Chess, b: &Chess) -> f64 {
    if a.turn() != b.turn() {
        return 0.0;
    }
    let (a, b) = (a.board(), b.board());
    let same_role = shakmaty::Role::ALL.into_iter().map(|role| a.by_role(role) & b.by_role(role));
    let same_side = (a.white() & b.white()) | (a.black() & b.black());
    let shared: usize = same_role.map(|squares| (squares & same_side).count()).sum();
    shared as f64 / a.occupied().count().max(b.occupied().count()) as f64
}
