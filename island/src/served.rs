//! A served world as the environment of a session.

use std::time::Duration;

use playlab_agent_harness::{Access, Clock, Fault, Moment, Schedule, SessionEnv};
use playlab_world_core::Tick;
use playlab_world_lua::{Folder, World};
use playlab_world_server::{self as server, Options, Server};

/// A fresh world with one seated player, served for the length of one session.
pub struct ServedWorld {
    folder: Folder,
    seed: u64,
    player: String,
    options: Options,
    server: Option<Server>,
}

impl ServedWorld {
    /// The session sets the options' warning and end.
    pub fn new(folder: Folder, seed: u64, player: &str, options: Options) -> Self {
        Self { folder, seed, player: player.into(), options, server: None }
    }

    fn server(&self) -> Result<&Server, Fault> {
        self.server.as_ref().ok_or_else(|| Fault::new("the world is not running"))
    }
}

fn ticks(span: Duration) -> Tick {
    Tick::covering(span.as_secs_f64())
}

impl SessionEnv for ServedWorld {
    fn start(&mut self, schedule: Schedule) -> Result<Option<Access>, Fault> {
        let mut options = self.options.clone();
        (options.warning, options.end) =
            (schedule.warning_at().map(ticks), Some(ticks(schedule.length)));
        // One seat, or an agent could join again and have two bodies.
        let world = World::with_seats(self.folder.clone(), self.seed, 1).map_err(Fault::new)?;
        let server = self.server.insert(Server::start(world, options).map_err(Fault::new)?);
        Ok(Some(Access::new(server.address(), server.join(&self.player).map_err(Fault::new)?)))
    }

    fn clock(&self) -> Clock {
        match self.options.clock {
            server::Clock::Realtime => Clock::Realtime,
            server::Clock::Stepped => Clock::Stepped,
        }
    }

    fn now(&mut self) -> Result<Moment, Fault> {
        let now = self.server()?.now().map_err(Fault::new)?;
        Ok(Moment::new(now.duration(), Some(now.0)))
    }

    fn pause(&mut self) {
        self.server.iter().for_each(|server| server.set_paused(true));
    }

    fn resume(&mut self) {
        self.server.iter().for_each(|server| server.set_paused(false));
    }

    fn skip(&mut self, span: Duration) -> Result<(), Fault> {
        self.server()?.advance(ticks(span).max(Tick(1))).map_err(Fault::new)
    }

    fn finish(&mut self) -> Result<(), Fault> {
        self.server.take().map(Server::finish).transpose().map(drop).map_err(Fault::new)
    }
}
