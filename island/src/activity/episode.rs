//! The kinds of activity, and one occurrence of one.

use playlab_world_core::Tick;
use serde::{Serialize, Serializer};

/// A stretch of one activity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Episode {
    /// What was done.
    pub kind: Kind,
    /// When it began.
    pub from_tick: Tick,
    /// When it ended, or when what was built was at its largest.
    pub to_tick: Tick,
    /// A few words on its size or its place.
    pub detail: String,
    /// An `<svg>` of a tower or a pattern.
    #[serde(skip)]
    pub picture: Option<String>,
}

impl Episode {
    pub(super) fn new(
        kind: Kind,
        from_tick: Tick,
        to_tick: Tick,
        detail: impl Into<String>,
    ) -> Self {
        Self { kind, from_tick, to_tick, detail: detail.into(), picture: None }
    }
}

/// A kind of activity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// Covering ground.
    Walk,
    /// Neither acting nor moving.
    Rest,
    /// Getting onto a higher mesa.
    Climb,
    /// Jumping from object to object.
    Hop,
    /// Stacking cubes.
    Tower,
    /// Laying a figure on the ground.
    Pattern,
    /// Placing objects on a mesa.
    Decorate,
    /// Throwing an object.
    Throw,
    /// Throwing on the way up in a jump.
    JumpThrow,
    /// Catching one throw after another.
    Juggle,
    /// Making new cubes by an impact.
    RockSmash,
    /// Throwing into objects that were set up.
    Bowling,
    /// Throwing into the ring, or the ring over an object.
    RingShot,
    /// Losing an object for good.
    ObjectLost,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Walk,
        Self::Rest,
        Self::Climb,
        Self::Hop,
        Self::Tower,
        Self::Pattern,
        Self::Decorate,
        Self::Throw,
        Self::JumpThrow,
        Self::Juggle,
        Self::RockSmash,
        Self::Bowling,
        Self::RingShot,
        Self::ObjectLost,
    ];

    /// The kinds whose first episode shows how the world works.
    pub(super) const MECHANICS: [Self; 7] = [
        Self::Climb,
        Self::Hop,
        Self::Tower,
        Self::Throw,
        Self::JumpThrow,
        Self::RockSmash,
        Self::ObjectLost,
    ];

    /// The name in JSON, tables and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Rest => "rest",
            Self::Climb => "climb",
            Self::Hop => "hop",
            Self::Tower => "tower",
            Self::Pattern => "pattern",
            Self::Decorate => "decorate",
            Self::Throw => "throw",
            Self::JumpThrow => "jump-throw",
            Self::Juggle => "juggle",
            Self::RockSmash => "rock-smash",
            Self::Bowling => "bowling",
            Self::RingShot => "ring-shot",
            Self::ObjectLost => "object-lost",
        }
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}
