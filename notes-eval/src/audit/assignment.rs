//! What one trial of an audit runs, and why.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Measure;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub task: usize,
    pub seed: u32,
    /// For each entry under test, whether the trial has it.
    #[serde(serialize_with = "write_digits", deserialize_with = "read_digits")]
    pub kept: Vec<bool>,
    pub purpose: Purpose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Purpose {
    /// All the notes, which shows at once whether trials work and the notes arrive.
    Whole,
    /// Each group of notes by a fair coin.
    Search {
        /// Groups that had no coin, since trials fail on one side of it.
        fixed: Vec<usize>,
    },
    /// The whole notes with some entries, and in the next trial without them.
    Check { entries: Vec<usize>, measure: Measure, present: bool },
}

fn write_digits<S: Serializer>(kept: &[bool], serializer: S) -> Result<S::Ok, S::Error> {
    kept.iter().map(|&kept| if kept { '1' } else { '0' }).collect::<String>().serialize(serializer)
}

fn read_digits<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<bool>, D::Error> {
    Ok(String::deserialize(deserializer)?.chars().map(|digit| digit == '1').collect())
}
