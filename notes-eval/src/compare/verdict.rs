//! What a comparison concludes.

use serde::Serialize;

/// The verdict on the new notes' score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It is shown to be better.
    Better,
    /// It is shown to be worse, or the new notes keep trials from giving a score.
    Worse,
    /// It is shown not to be worse by as much as the margin.
    NoWorse,
    /// The trials show none of these.
    Undecided,
}

impl Verdict {
    /// The verdict as it is named in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::Worse => "worse",
            Self::NoWorse => "no-worse",
            Self::Undecided => "undecided",
        }
    }

    /// Whether the new notes are shown to be safe to adopt.
    pub fn is_safe(self) -> bool {
        matches!(self, Self::Better | Self::NoWorse)
    }
}
