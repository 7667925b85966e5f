//! What players did, read from a recording alone.
//!
//! ```
//! use playlab_island::activity::Activity;
//! use playlab_world_lua::World;
//!
//! let mut world = World::new(playlab_island::island(), 1)?;
//! for _ in 0..600 {
//!     world.tick()?;
//! }
//! // The starting pile is no pattern and no tower.
//! assert!(Activity::of(&world.recording()).episodes.is_empty());
//! # Ok::<(), playlab_world_lua::Fault>(())
//! ```

mod behaviour;
mod building;
mod episode;
mod moving;
mod picture;
mod throwing;
mod timeline;

use std::collections::{BTreeMap, BTreeSet};

use playlab_world_core::{PartId, Recording, Tick};
use serde::Serialize;

pub(crate) use behaviour::behaviour;
pub use episode::{Episode, Kind};
use timeline::Timeline;

/// The episodes and the records of one recording.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Activity {
    /// In the order of their beginnings. They may overlap.
    pub episodes: Vec<Episode>,
    /// The most that was reached.
    pub records: Records,
}

/// The most that the players of a recording reached.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Records {
    /// The height of the highest surface that a body stood on.
    pub height: f64,
    /// The names of the mesas that a body stood on.
    pub mesas: BTreeSet<String>,
    /// The tick at which each mechanic was first used.
    pub firsts: BTreeMap<&'static str, Tick>,
}

impl Activity {
    /// Reads a recording of any world that tags its parts as the island does.
    pub fn of(recording: &Recording) -> Self {
        Self::from_timeline(&Timeline::of(recording))
    }

    fn from_timeline(timeline: &Timeline) -> Self {
        let mut episodes = moving::episodes(timeline);
        episodes.extend(building::episodes(timeline));
        episodes.extend(throwing::episodes(timeline));
        episodes.sort_by_key(|episode| (episode.from_tick, episode.kind));
        Self { records: Records::of(timeline, &episodes), episodes }
    }
}

impl Records {
    fn of(timeline: &Timeline, episodes: &[Episode]) -> Self {
        let floors =
            timeline.bodies.values().flat_map(|body| &body.steps).filter_map(|it| it.floor);
        let height = floors.clone().map(|floor| floor.top).fold(0.0, f32::max);
        let mesas: BTreeSet<PartId> =
            floors.map(|floor| floor.id).filter(|id| timeline.is(*id, "Mesa")).collect();
        let caught = timeline.flights.iter().filter(|flight| throwing::is_caught(flight));
        let handling = [
            ("pickup", timeline.first_pickup),
            ("place", timeline.first_place),
            ("catch", caught.map(|flight| flight.end).min()),
        ];
        let began = |kind: Kind| {
            let first = episodes.iter().find(|episode| episode.kind == kind);
            (kind.name(), first.map(|episode| episode.from_tick))
        };
        let firsts = handling.into_iter().chain(Kind::MECHANICS.map(began));
        Self {
            height: (f64::from(height) * 100.0).round() / 100.0,
            mesas: mesas.into_iter().map(|id| timeline.name(id).to_owned()).collect(),
            firsts: firsts.filter_map(|(name, tick)| Some((name, tick?))).collect(),
        }
    }
}
