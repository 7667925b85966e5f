//! `playlab doctor`.

use playlab_agent_harness::{Check, Health, check_host};

use crate::output;

/// Shows what is installed and what is missing, and tests the sandbox.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab doctor")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut checks = check_host();
        checks.push(playlab_chess_arena::check_stockfish());
        if self.json {
            output::json(&serde_json::json!({"checks": checks}))?;
        } else {
            let row = |check: &Check| {
                vec![check.name.clone(), check.status.as_str().into(), check.detail.clone()]
            };
            output::table(
                &["check", "status", "detail"],
                &checks.iter().map(row).collect::<Vec<_>>(),
            )?;
        }
        let has_failed = checks.iter().any(|check| check.status == Health::Failed);
        anyhow::ensure!(
            !has_failed,
            "the sandbox fails its self-test; run no agent on this machine"
        );
        Ok(())
    }
}
