//! `playlab world fork`.

use std::path::PathBuf;

use playlab_world_core::Tick;
use playlab_world_lua::World;

use crate::output;

/// Copies a recording up to a tick, so that the world can go on differently from there.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab world fork today.rec --at 3600 --out other.rec\n  \
                        playlab world serve --resume other.rec")]
pub struct Args {
    /// The recording, which is left as it is
    file: PathBuf,
    /// The last tick to keep; 60 ticks are a second
    #[arg(long, value_name = "TICK")]
    at: u64,
    /// The new recording
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        super::check_unused(&self.out)?;
        let forked = World::fork(&super::open(&self.file)?, Tick(self.at));
        let world = forked.map_err(|error| super::not_replayed(&self.file, error))?;
        world.recording().save(&self.out)?;
        let (out, hash) = (self.out.display(), world.hash());
        Ok(output::line(format!("wrote {out}: {} ticks, hash {hash:016x}", self.at))?)
    }
}
