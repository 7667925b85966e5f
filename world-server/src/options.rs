//! How a world is served.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use playlab_world_core::Tick;
use serde::{Deserialize, Serialize};

use crate::View;

/// How time passes in a served world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    /// By itself, at sixty ticks a second.
    #[default]
    Realtime,
    /// Only in `/input` and `/wait`.
    Stepped,
}

/// How a world is served.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Where to listen. Port 0 takes a free one.
    pub address: SocketAddr,
    /// How time passes.
    pub clock: Clock,
    /// The form of an observation whose request names none.
    pub view: View,
    /// The file to record into. Any other file of that name is replaced.
    pub record: Option<PathBuf>,
    /// A tick at which `/wait` returns early, so that a player gets a warning.
    pub warning: Option<Tick>,
    /// The tick at which time stops.
    pub end: Option<Tick>,
}

impl Options {
    /// On a free port of 127.0.0.1, with no recording and no end.
    pub fn new(clock: Clock) -> Self {
        let address = (Ipv4Addr::LOCALHOST, 0).into();
        Self { address, clock, view: View::Full, record: None, warning: None, end: None }
    }
}
