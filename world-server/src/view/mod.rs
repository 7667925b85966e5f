//! What a player sees.

mod cache;
mod compact;
mod full;
mod json;

use playlab_world_core::PlayerId;
use playlab_world_lua::World;
use serde::{Deserialize, Serialize};

use cache::Cache;
pub(crate) use json::agent_id;

/// The form of an observation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// Every part with its bounding boxes.
    #[default]
    Full,
    /// Parts as short rows, in groups.
    Compact,
}

/// Writes observations. Most parts never change, so each one's text is kept until it does.
#[derive(Default)]
pub(crate) struct Observer {
    entities: Cache<Vec<u8>>,
    rows: compact::Rows,
}

impl Observer {
    pub fn observe(&mut self, world: &World, player: PlayerId, view: View) -> Option<Vec<u8>> {
        let (scene, me) = (world.scene(), world.players().iter().find(|it| it.id == player)?);
        match view {
            View::Full => full::observe(world, &scene, me, &mut self.entities),
            View::Compact => compact::observe(world, &scene, me, &mut self.rows),
        }
    }
}
