//! The study file.

mod arm;
mod edits;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use playlab_agent_harness::{Patience, Prices};

use playlab_memory_store::{SkipReason, Snapshot};
pub(crate) use playlab_runner::settings::mend;
pub use playlab_runner::settings::{FileError, Keys};

use crate::{Design, Goal, Stages, Study, Timing, duration};

const MOST_REPEATS: u32 = 10_000;
const MOST_SESSIONS: u32 = 10_000;
const MOST_JOBS: u64 = 1_000_000;
const MOST_BYTES: u64 = 4 << 20;

/// The text of a TOML file, however an editor encoded it. `what` names the file in errors.
pub(crate) fn read_text(file: &Path, what: &str) -> Result<String, FileError> {
    let fault = |message: String| FileError::new(file, message);
    let mut bytes = Vec::new();
    fs::File::open(file)
        .and_then(|opened| opened.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| fault(format!("cannot read the {what}: {cause}")))?;
    let text = playlab_memory_store::decode(&bytes).filter(|_| bytes.len() as u64 <= MOST_BYTES);
    text.ok_or_else(|| fault(format!("this is not a {what}, which is TOML text of at most 4 MiB")))
}

/// The path that `key` names, and the files there. None may be left out without a word.
pub(crate) fn read_files(
    keys: &Keys<'_>,
    key: &str,
) -> Result<Option<(PathBuf, Snapshot)>, FileError> {
    let Some(path) = keys.path(key)? else { return Ok(None) };
    let reading = Snapshot::read(&path).map_err(|error| keys.error(key, error))?;
    match reading.skipped.iter().find(|skipped| skipped.reason != SkipReason::Repository) {
        Some(skipped) => {
            Err(keys.error(key, format!("{key}: {skipped}; remove it, or put a plain file there")))
        }
        None => Ok(Some((path, reading.snapshot))),
    }
}

pub(crate) fn parse(text: &str, file: &Path, stages: Stages) -> Result<Study, FileError> {
    let keys = Keys::parse(text, file)?;
    let names: Vec<&str> = stages.iter().map(|stage| stage.name()).collect();
    let example = format!("{:?}", names.first().unwrap_or(&""));
    let stage: String = keys.require("stage", &example)?;
    let stage = stages[keys.choose("stage", "stage", &stage, &names)?];
    let venue = stage.open(&keys)?;

    let (play, evaluate) = (keys.table("play")?, keys.table("evaluate")?);
    let budget = keys.table("budget")?;
    play.only(&["sessions", "length", "warning"])?;
    evaluate.only(&["goals", "length", "warning", "repeats"])?;
    budget.only(&["usd", "agent_usd"])?;
    let mut design = Design {
        name: name(&keys, "\"my-study\"")?,
        stage: stage.name().into(),
        seed: keys.get("seed")?.unwrap_or(1),
        fingerprint: venue.fingerprint(),
        sessions: play.count("sessions", MOST_SESSIONS)?.unwrap_or(keys.has("play").into()),
        play: timing(&play, |length| Duration::from_secs((length.as_secs() / 12).min(300)))?,
        evaluate: timing(&evaluate, |_| Duration::ZERO)?,
        goals: if keys.has("evaluate") { goals(&evaluate, &venue.goals())? } else { Vec::new() },
        repeats: evaluate.count("repeats", MOST_REPEATS)?.unwrap_or(1),
        arms: Vec::new(),
        cap: budget.get("usd")?,
        agent_cap: budget.get("agent_usd")?,
        ablations: Vec::new(),
        curves: Vec::new(),
        patience: patience(&keys.table("patience")?)?,
        limits: keys.get("limits")?.unwrap_or_default(),
    };
    let prices: Prices = keys.get("prices")?.unwrap_or_default();

    let mut casts = BTreeMap::new();
    let shared = arm::Upbringing::read(&keys, &arm::Upbringing::of(venue.as_ref()))?;
    for table in keys.tables("arm")? {
        let (arm, cast) = arm::read(&table, &design, venue.as_ref(), &shared, &prices)?;
        casts.insert(arm.name.clone(), cast);
        design.arms.push(arm);
    }
    if design.arms.is_empty() {
        return Err(keys.missing("arm", "[[arm]], with a name, agents and an agent below it"));
    }
    for table in keys.tables("ablation")? {
        design.ablations.push(edits::ablation(&table, &design)?);
    }
    for table in keys.tables("curve")? {
        design.curves.push(edits::curve(&table, &design)?);
    }
    keys.refuse_unknown()?;
    let jobs: u64 = design.arms.iter().map(|arm| design.workload(arm).jobs()).sum();
    if jobs > MOST_JOBS {
        let mend = format!("use fewer agents, sessions or repeats, for at most {MOST_JOBS}");
        return Err(keys.error("arm", format_args!("this study has {jobs} jobs; {mend}")));
    }
    let (text, file, brought) = (text.into(), file.into(), keys.brought());
    Ok(Study { design, stage, venue, casts, prices, text, file, brought })
}

/// The table's `name`: one line that is not empty.
pub(crate) fn name(keys: &Keys<'_>, example: &str) -> Result<String, FileError> {
    let name: String = keys.require("name", example)?;
    let name = name.trim();
    if name.is_empty() || name.chars().count() > 100 || name.contains(char::is_control) {
        return Err(keys.error("name", "name must be one line of 1 to 100 characters"));
    }
    Ok(name.into())
}

/// As [`name`], for one of several. Letter case does not tell names apart on every file system.
pub(crate) fn new_name<'a>(
    keys: &Keys<'_>,
    what: &str,
    mut taken: impl Iterator<Item = &'a String>,
) -> Result<String, FileError> {
    let name = name(keys, &format!("\"my-{what}\""))?;
    match taken.find(|taken| taken.to_lowercase() == name.to_lowercase()) {
        Some(taken) => {
            Err(keys.error("name", format_args!("two {what}s are named {taken:?}; rename one")))
        }
        None => Ok(name),
    }
}

fn timing(keys: &Keys<'_>, usual_warning: fn(Duration) -> Duration) -> Result<Timing, FileError> {
    let length = keys.duration("length")?.unwrap_or(Duration::from_hours(1));
    if length.is_zero() {
        return Err(keys.error("length", r#"length must be more than zero, such as "10m""#));
    }
    let warning = keys.duration("warning")?.unwrap_or(usual_warning(length));
    if warning >= length {
        let length = duration::show(length);
        let message = format!(r#"warning must be shorter than the length of {length}, or "0s""#);
        return Err(keys.error("warning", message));
    }
    Ok(Timing { length, warning })
}

/// The table's `goals`, or all that are offered.
fn goals(keys: &Keys<'_>, offered: &[Goal]) -> Result<Vec<Goal>, FileError> {
    let known: Vec<&str> = offered.iter().map(|goal| goal.name.as_str()).collect();
    let Some(names) = keys.get::<Vec<String>>("goals")? else { return Ok(offered.to_vec()) };
    let mut goals = Vec::new();
    for name in names {
        let goal = &offered[keys.choose("goals", "goal", &name, &known)?];
        if goals.contains(goal) {
            return Err(keys.error("goals", format_args!("goals lists {name:?} twice; remove one")));
        }
        goals.push(goal.clone());
    }
    if goals.is_empty() {
        return Err(keys.error("goals", "goals is empty; name some, or leave the key out for all"));
    }
    Ok(goals)
}

fn patience(keys: &Keys<'_>) -> Result<Patience, FileError> {
    let mut patience = Patience::default();
    for (key, setting) in [
        ("first_rest", &mut patience.first_rest),
        ("longest_rest", &mut patience.longest_rest),
        ("outage", &mut patience.outage),
        ("stall", &mut patience.stall),
    ] {
        *setting = keys.duration(key)?.unwrap_or(*setting);
    }
    patience.restarts = keys.get("restarts")?.unwrap_or(patience.restarts);
    Ok(patience)
}
