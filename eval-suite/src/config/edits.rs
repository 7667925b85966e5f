//! The keys that take a memory from somewhere: `[[ablation]]`, `[[curve]]` and `notes_from`.

use playlab_memory_store::Snapshot;
use playlab_notes_eval::ablation::{Addition, Edit};
use playlab_runner::settings::{FileError, Keys};
use regex::Regex;

use crate::config::keys::{MOST_REPEATS, goals, new_name};
use crate::model::{Ablation, Arm, Curve, Design, Selector};

pub(super) fn ablation(keys: &Keys<'_>, design: &Design) -> Result<Ablation, FileError> {
    keys.only(&[
        "name",
        "from",
        "erase",
        "replace_with",
        "files",
        "add",
        "add_to",
        "goals",
        "repeats",
    ])?;
    let name = new_name(keys, "ablation", design.ablations.iter().map(|other| &other.name))?;
    let edit = edit(keys)?;
    if !keys.has("from") {
        return Err(keys.missing("from", r#"from = { arm = "played", agent = 1 }"#));
    }
    let mut from = selector(&keys.table("from")?, design)?;
    // An agent without such notes has nothing to lose.
    if from.agent.is_none() && from.matching.is_none() {
        from.matching.clone_from(&edit.erase);
    }
    if !from.names_one() {
        from.agent = Some(1);
    }
    let repeats = keys.count("repeats", MOST_REPEATS)?.unwrap_or(10);
    Ok(Ablation { name, from, edit, goals: goal_names(keys, design)?, repeats })
}

fn edit(keys: &Keys<'_>) -> Result<Edit, FileError> {
    let erase = pattern(keys, "erase")?;
    for (key, needs) in [("replace_with", "erase"), ("files", "erase"), ("add_to", "add")] {
        if keys.has(key) && !keys.has(needs) {
            return Err(keys.error(key, format_args!("{key} needs {needs} = \"…\" beside it")));
        }
    }
    let file = keys.get("add_to")?.unwrap_or_else(|| "SEMANTIC_MEMORY.md".to_owned());
    Snapshot::default().insert(&file, "").map_err(|error| keys.error("add_to", error))?;
    let add = keys.text("add")?.map(|text| Addition { file, text });
    if erase.is_none() && add.is_none() {
        return Err(keys.missing("erase", r#"erase = "(?i)rock", or add = "A new note.""#));
    }
    let files = keys.get("files")?.unwrap_or_default();
    Ok(Edit { erase, replace_with: keys.text("replace_with")?, files, add })
}

pub(super) fn curve(keys: &Keys<'_>, design: &Design) -> Result<Curve, FileError> {
    keys.only(&["arm", "agent", "after", "goals", "repeats"])?;
    let arm = arm(keys, design)?;
    let mut after: Vec<u32> = keys.require("after", "[0, 1, 5]")?;
    after.sort_unstable();
    after.dedup();
    let last = after.last().ok_or_else(|| keys.error("after", "after is empty; list sessions"))?;
    check_session(keys, "after", *last, design, arm)?;
    Ok(Curve {
        arm: arm.name.clone(),
        agent: keys.count("agent", arm.agents)?,
        after,
        goals: goal_names(keys, design)?,
        repeats: keys.count("repeats", MOST_REPEATS)?.unwrap_or(1),
    })
}

/// The `notes_from` of an arm of `receivers` agents. It can name only the arms above it.
pub(super) fn notes_from(
    keys: &Keys<'_>,
    design: &Design,
    receivers: u32,
) -> Result<Option<Selector>, FileError> {
    if !keys.has("notes_from") {
        return Ok(None);
    }
    if design.arms.is_empty() || keys.has("template") {
        let message = "notes_from must name an arm above this one, and takes the place of template";
        return Err(keys.error("notes_from", message));
    }
    let selector = selector(&keys.table("notes_from")?, design)?;
    let givers = design.arm(&selector.arm).map_or(0, |arm| arm.agents);
    if !selector.names_one() && receivers > givers {
        let message = format!(
            "each agent gets the notes of its twin in {:?}, which has only {givers}; \
             lower agents, or choose one giver with agent, best or matching",
            selector.arm
        );
        return Err(keys.error("notes_from", message));
    }
    Ok(Some(selector))
}

fn selector(keys: &Keys<'_>, design: &Design) -> Result<Selector, FileError> {
    keys.only(&["arm", "agent", "best", "matching", "session"])?;
    let arm = arm(keys, design)?;
    let selector = Selector {
        arm: arm.name.clone(),
        agent: keys.count("agent", arm.agents)?,
        best: keys.get("best")?,
        matching: pattern(keys, "matching")?,
        session: keys.get("session")?,
    };
    if selector.agent.is_some() && (selector.best.is_some() || selector.matching.is_some()) {
        return Err(keys.error("agent", "agent already names one; remove best and matching"));
    }
    if let Some(goal) = &selector.best {
        keys.choose("best", "goal", goal, &design.goal_names())?;
    }
    check_session(keys, "session", selector.session.unwrap_or(0), design, arm)?;
    Ok(selector)
}

fn arm<'a>(keys: &Keys<'_>, design: &'a Design) -> Result<&'a Arm, FileError> {
    let known: Vec<&str> = design.arms.iter().map(|arm| arm.name.as_str()).collect();
    let name: String = keys.require("arm", &format!("{:?}", known.first().unwrap_or(&"")))?;
    Ok(&design.arms[keys.choose("arm", "arm", &name, &known)?])
}

fn check_session(
    keys: &Keys<'_>,
    key: &str,
    session: u32,
    design: &Design,
    arm: &Arm,
) -> Result<(), FileError> {
    let (last, name) = (design.sessions_of(arm), &arm.name);
    if session > last {
        let message =
            format!("arm {name:?} has no session {session}; use a number from 0 to {last}");
        return Err(keys.error(key, message));
    }
    Ok(())
}

fn goal_names(keys: &Keys<'_>, design: &Design) -> Result<Vec<String>, FileError> {
    if design.goals.is_empty() {
        return Err(keys.error("goals", "there is no goal to try; add an [evaluate] table"));
    }
    Ok(goals(keys, &design.goals)?.into_iter().map(|goal| goal.name).collect())
}

fn pattern(keys: &Keys<'_>, key: &str) -> Result<Option<String>, FileError> {
    let pattern = keys.text(key)?;
    if let Some(Err(error)) = pattern.as_deref().map(Regex::new) {
        return Err(keys.error(key, format_args!("{key} is not a regular expression: {error}")));
    }
    Ok(pattern)
}
