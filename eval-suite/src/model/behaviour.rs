//! What a stage saw an agent do in one session. Times are seconds on the session's clock.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// What a stage's own record of a session shows, whatever the agent says of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Behaviour {
    /// Every kind of episode that the stage knows, in the order for tables.
    pub kinds: Vec<&'static str>,
    /// The kinds that count towards a repertoire, as resting and mishaps do not.
    pub pastimes: Vec<&'static str>,
    /// In the order of their beginnings.
    pub episodes: Vec<Episode>,
    /// When the agent acted or moved.
    pub active: Vec<Range<f64>>,
    /// When it kept still for long.
    pub still: Vec<Range<f64>>,
    /// The squares of ground that it entered, and when it first did.
    pub places: BTreeMap<(i32, i32), f64>,
    /// How many squares there are.
    pub all_places: usize,
    /// Records by name, of which a life keeps the highest.
    pub bests: BTreeMap<&'static str, f64>,
    /// Sets by name, of which a life keeps the union.
    pub collections: BTreeMap<&'static str, BTreeSet<String>>,
    /// The first use of each mechanic.
    pub discoveries: Vec<Discovery>,
}

/// A stretch of one activity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Episode {
    /// One of [`Behaviour::kinds`].
    pub kind: &'static str,
    /// When it took place.
    pub span: Range<f64>,
    /// A few words on it.
    pub detail: String,
    /// A square `<svg>`, under the rules of [`Stage::figure`](crate::Stage::figure).
    pub picture: Option<String>,
}

impl Episode {
    /// An episode without a picture.
    pub fn new(kind: &'static str, span: Range<f64>, detail: impl Into<String>) -> Self {
        Self { kind, span, detail: detail.into(), picture: None }
    }
}

/// The first use of a mechanic in a session.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Discovery {
    /// The mechanic.
    pub name: &'static str,
    /// When it was used.
    pub seconds: f64,
    /// A regular expression that matches a note on it, in any letter case.
    pub words: &'static str,
}

impl Discovery {
    /// A discovery, with the pattern that finds a note on it.
    pub fn new(name: &'static str, seconds: f64, words: &'static str) -> Self {
        Self { name, seconds, words }
    }
}
