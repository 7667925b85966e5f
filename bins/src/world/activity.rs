//! `playlab world activity`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use playlab_island::activity::{Activity, Episode};
use playlab_memory_store::excerpt;
use playlab_world_core::Tick;

use crate::exit::bad_input;
use crate::output;

/// Lists what the players did, from a recording alone.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab world activity today.rec --pictures built")]
pub struct Args {
    /// The recording
    file: PathBuf,
    /// Write an SVG of each tower and pattern into this folder
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    /// Print JSON: the episodes and the records
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let activity = Activity::of(&super::open(&self.file)?);
        if let Some(folder) = &self.pictures {
            let unwritten = |cause| anyhow!("cannot write into {}: {cause}", folder.display());
            write_pictures(&activity, folder).map_err(unwritten).map_err(bad_input)?;
        }
        if self.json {
            return Ok(output::json(&activity)?);
        }
        let row = |episode: &Episode| {
            vec![
                clock(episode.from_tick),
                clock(episode.to_tick),
                episode.kind.name().into(),
                excerpt(&episode.detail, 60),
            ]
        };
        let rows: Vec<_> = activity.episodes.iter().map(row).collect();
        output::table(&["from", "to", "kind", "detail"], &rows)?;
        let records = activity.records;
        let mut firsts: Vec<_> = records.firsts.into_iter().collect();
        firsts.sort_by_key(|(_, tick)| *tick);
        let firsts = firsts.into_iter().map(|(name, tick)| format!("{name} {}", clock(tick)));
        output::line(format!("\nHeight reached: {}", records.height))?;
        output::line(format!("Mesas visited: {}", list(records.mesas)))?;
        Ok(output::line(format!("First used: {}", list(firsts)))?)
    }
}

fn write_pictures(activity: &Activity, folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    let pictured = activity.episodes.iter().filter_map(|it| Some((it.kind, it.picture.as_ref()?)));
    (1..).zip(pictured).try_for_each(|(number, (kind, svg))| {
        fs::write(folder.join(format!("{number:03}-{}.svg", kind.name())), svg)
    })
}

fn clock(tick: Tick) -> String {
    let seconds = tick.0 / Tick::PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| excerpt(&item, 60)).collect();
    if items.is_empty() { "none".into() } else { items.join(", ") }
}
