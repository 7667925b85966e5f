//! What the libraries say of their work, on stderr.

use std::{env, io};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::output;

#[derive(clap::Args)]
pub struct Diagnostics {
    /// Log each job, model call and command on stderr. RUST_LOG chooses more finely
    #[arg(long, short, global = true)]
    verbose: bool,
}

impl Diagnostics {
    pub fn start(&self) {
        let mut targets = Targets::new();
        match env::var("RUST_LOG")
            .ok()
            .filter(|filter| !filter.is_empty())
            .map(|filter| filter.parse())
        {
            Some(Ok(chosen)) => targets = chosen,
            // It may be meant for another program, and must not stop this one.
            Some(Err(cause)) => output::warn([format!("RUST_LOG is ignored: {cause}")]),
            None => {}
        }
        if self.verbose {
            targets = targets.with_target("playlab", Level::DEBUG);
        }
        let lines = tracing_subscriber::fmt::layer().with_ansi(false).with_writer(io::stderr);
        // A program that calls this library may have a subscriber of its own.
        let _ = tracing_subscriber::registry().with(lines).with(targets).try_init();
    }
}
