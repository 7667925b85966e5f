//! `playlab chess game`.

use std::path::PathBuf;

use playlab_chess_arena::{Lab, TurnRecord};
use playlab_memory_store::excerpt;
use serde_json::json;

use super::show;
use crate::output;

/// Shows one game move by move, with what each move lost, recalled and cost.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab chess game lab 12 --json")]
pub struct Args {
    /// The lab's folder
    dir: PathBuf,
    /// The game's number
    id: i64,
    /// Print it as JSON, with all nine stations of every move
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let lab = Lab::open_read_only(&self.dir)?;
        let (game, turns, lessons) =
            (lab.game(self.id)?, lab.turns(self.id, 0)?, lab.lessons(self.id)?);
        if self.json {
            let lessons: std::collections::BTreeMap<_, _> = lessons.into_iter().collect();
            return Ok(output::json(&json!({"game": game, "turns": turns, "lessons": lessons}))?);
        }
        output::line(format!("{}\n", show::game(&game)))?;
        if game.week.is_none() {
            return Ok(output::line(lab.pgn(self.id)?.trim_end())?);
        }
        show::rows(
            &turns,
            false,
            &["move", "loss", "notes", "failed", "estimated cost", "reason"],
            cells,
        )?;
        for (player, lessons) in lessons {
            lessons
                .notes
                .iter()
                .try_for_each(|note| output::line(format!("{player} noted: {}", note.text)))?;
        }
        Ok(())
    }
}

fn cells(TurnRecord { ply, turn, loss, .. }: &TurnRecord) -> Vec<String> {
    vec![
        format!("{}{} {}", ply / 2 + 1, if ply % 2 == 0 { "." } else { "..." }, turn.action),
        loss.map_or("-".into(), |loss| loss.to_string()),
        turn.hits.len().to_string(),
        turn.failures.len().to_string(),
        if turn.spent().calls == 0 { "-".into() } else { turn.spent().to_string() },
        excerpt(&turn.reason, 80),
    ]
}
