//! `playlab demo`.

use std::path::{Path, PathBuf};

use playlab_eval_suite::Study;

use crate::stages::STAGES;
use crate::study::run::{RunFlags, run_study};

/// Runs a whole island study with the scripted explorer. It needs no key and no other program.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab demo --out second-demo --seed 2")]
pub struct Args {
    /// The study's folder: new, empty, or holding this demo
    #[arg(long, value_name = "DIR", default_value = "playlab-demo")]
    out: PathBuf,
    /// The study's seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: u64,
    #[command(flatten)]
    flags: RunFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let text = playlab_island::demo(self.seed);
        let study = Study::parse(&text, Path::new("demo.toml"), STAGES)?;
        run_study(&study, &self.out, &self.flags)
    }
}
