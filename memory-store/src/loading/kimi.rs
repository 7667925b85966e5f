//! Kimi Code: `AGENTS.md`, and the descriptions of skills.

use std::collections::HashMap;

use super::When;
use super::front_matter::FrontMatter;
use super::loader::Loader;
use crate::assistant::{folder_of, name_of};

const MAX_DESCRIPTION: usize = 250;

pub(super) fn load(loader: &mut Loader) {
    loader.add(".kimi-code/AGENTS.md", When::Always, "");
    if loader.bytes("AGENTS.md").trim_ascii().is_empty() {
        loader.add("agents.md", When::Always, "");
    }
    let has_fallback = loader.exists("agents.md");
    if let Some(file) = loader.add("AGENTS.md", When::Always, "") {
        file.has_fallback = has_fallback;
    }
    loader.never("agents.md", "Kimi Code reads AGENTS.md in its place");

    let mut taken = HashMap::new();
    for folder in [".kimi-code/skills", ".agents/skills"] {
        let mut paths = loader.paths_in(folder);
        paths.sort_by_key(|(path, _)| path.matches('/').count());
        for (path, below) in paths {
            add_skill(loader, &path, &below, &mut taken);
        }
    }
    for path in loader.paths(|path| matches!(name_of(path), "AGENTS.md" | "agents.md")) {
        let reason = format!("named to the agent when it reads a file in {}", folder_of(&path));
        if path.contains('/') {
            loader.add(&path, When::OnDemand, &reason);
        }
    }
}

/// `taken` has the path of each skill so far, by its name.
fn add_skill(loader: &mut Loader, path: &str, below: &str, taken: &mut HashMap<String, String>) {
    let flat_name = below.strip_suffix(".md").filter(|name| !name.contains('/'));
    let is_skill = flat_name.is_some() || name_of(path) == "SKILL.md";
    let Some(text) = is_skill.then(|| loader.text(path)).flatten() else { return };
    let front = FrontMatter::of(&text);
    let description = front.text("description").or(flat_name.map(|_| front.summary(&text)));
    let Some((name, description)) = front.text("name").or(flat_name).zip(description) else {
        return loader.never(path, "its front matter needs a name and a description");
    };
    let encloses = |other: &&String| {
        other.strip_suffix("SKILL.md").is_some_and(|folder| path.starts_with(folder))
    };
    if front.lacks_quotes("description") {
        loader.never(path, "its description is not valid YAML; put it in quotes");
    } else if let Some(winner) = taken.get(name).or_else(|| taken.values().filter(encloses).min()) {
        loader.hide_skill(path, winner);
    } else if front.is_true("disable-model-invocation") {
        loader.add_manual_skill(path, "disable-model-invocation");
    } else {
        let shown: String = description.chars().take(MAX_DESCRIPTION).collect();
        loader.add_skill(path, "skill", name, description, format!("{name}: {shown} Path: {path}"));
        taken.insert(name.into(), path.into());
    }
}
