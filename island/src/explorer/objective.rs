//! A goal as the explorer reads it.

use super::observation::{Observation, Thing};

#[derive(Clone, Debug)]
pub(super) enum Objective {
    Towers(u32),
    TallestTower,
    PutOn(Thing),
    ThrowOnto(Thing),
    StandOn(Thing),
    Finished,
}

impl Objective {
    /// Reads the goal's first sentence. With one that it does not understand, it plays.
    pub fn read(goal: &str, observation: &Observation) -> Option<Self> {
        let sentence = goal.split(". ").next()?;
        let words: Vec<&str> = sentence.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let says = |word: &str| words.iter().any(|said| said.eq_ignore_ascii_case(word));
        match observation.platforms().find(|platform| words.contains(&&*platform.name)).cloned() {
            Some(target) if says("throw") => Some(Self::ThrowOnto(target)),
            Some(target) if says("stand") || says("climb") => Some(Self::StandOn(target)),
            Some(target) => Some(Self::PutOn(target)),
            None if says("towers") => {
                Some(Self::Towers(words.iter().find_map(|it| it.parse().ok())?))
            }
            None => says("tower").then_some(Self::TallestTower),
        }
    }

    pub fn target(&self) -> Option<&Thing> {
        match self {
            Self::PutOn(target) | Self::ThrowOnto(target) | Self::StandOn(target) => Some(target),
            _ => None,
        }
    }

    /// A goal that asks for a throw is no goal to be met by climbing.
    pub fn allows_climbing(&self) -> bool {
        !matches!(self, Self::ThrowOnto(_))
    }
}
