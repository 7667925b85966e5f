//! The optional `world.toml`.

use playlab_world_core::{Gait, Scene};
use serde::Deserialize;

use crate::Fault;

pub(crate) const FILE: &str = "world.toml";

/// The settings that apply before a world's scripts run.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// How many players it seats, unless whoever starts it says otherwise.
    pub players: u32,
    /// The gravity on loose parts.
    pub gravity: f32,
    /// Below this height a part is lost and a body respawns.
    pub void: f32,
    /// The centre of the first player's body at the start. Others start beside it.
    pub spawn: [f32; 3],
    /// The players' bodies.
    pub body: Gait,
    /// The attributes of parts that the compact view shows; all of them if left out.
    pub compact_attributes: Option<Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            players: 1,
            gravity: 10.0,
            void: -200.0,
            spawn: [0.0, 5.0, 0.0],
            body: Gait::default(),
            compact_attributes: None,
        }
    }
}

impl Settings {
    /// The most players that any world seats.
    pub const MAX_PLAYERS: u32 = 64;

    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        let settings: Self = toml::from_str(text).map_err(|error| {
            let index = error.span().map(|at| text[..at.start].matches('\n').count());
            let message = match index.and_then(|index| text.lines().nth(index)) {
                Some(line) if line.contains('\u{a0}') => "replace the no-break space".into(),
                _ => error.message().replace("f32", "a number").replace("u32", "a whole number"),
            };
            Fault::new(FILE, index.map(|index| index + 1), message)
        })?;
        settings.check().map_err(|message| {
            let names_it = |line: &str| {
                line.split_once('=').is_some_and(|(key, _)| message.contains(key.trim()))
            };
            Fault::new(FILE, text.lines().position(names_it).map(|at| at + 1), &message)
        })?;
        Ok(settings)
    }

    pub(crate) fn scene(&self) -> Result<Scene, Fault> {
        Scene::new(self.gravity, self.void).map_err(|error| Fault::new(FILE, None, error))
    }

    fn check(&self) -> Result<(), String> {
        self.scene().map_err(|fault| fault.message)?;
        self.body.check().map_err(|error| error.to_string())?;
        if !(1..=Self::MAX_PLAYERS).contains(&self.players) {
            return Err(format!("players must be from 1 to {}", Self::MAX_PLAYERS));
        }
        if !self.spawn.iter().all(|at| at.abs() <= 10_000.0) || self.spawn[1] < self.void {
            return Err("spawn must be within 10000 of the origin, and not below the world".into());
        }
        Ok(())
    }
}
