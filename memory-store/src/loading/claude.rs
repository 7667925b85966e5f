//! Claude Code: `CLAUDE.md` with its imports, rules, auto memory, skills, commands and subagents.

use std::collections::HashMap;

use super::front_matter::FrontMatter;
use super::loader::Loader;
use super::{Import, LoadedFile, When, markup};
use crate::assistant::{AUTO_MEMORY, folder_of, name_of, split_around};

const OWN_FILES: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const FALLBACKS: [&str; 2] = ["AGENTS.md", ".claude/AGENTS.md"];
const MAX_FILE: usize = 4 << 20;
const MAX_HOPS: usize = 4;
const MEMORY_LINES: usize = 200;
/// Counted as JavaScript does, in units of UTF-16.
const MEMORY_CHARACTERS: usize = 25_000;
const MAX_DESCRIPTION: usize = 1536;
/// The extensions that it was seen to import. `mdc`, `mdx` and `markdown` are among those refused.
const IMPORTED: &str = "md txt text rst org adoc tex log json yaml yml toml xml csv html css scss js \
    jsx mjs cjs ts tsx py rb go rs java kt scala c h cc cpp hpp cs swift sh bash zsh fish ps1 ini \
    cfg conf sql graphql proto vue svelte php lua ex exs dart gradle lock cmake";

pub(super) fn load(loader: &mut Loader) {
    let own = own_file(loader, "");
    for path in OWN_FILES.iter().chain(FALLBACKS.iter().filter(|_| own.is_none())) {
        add(loader, path, When::Always, "", 0);
    }
    for path in loader.paths(|path| split_around(".claude/rules", path).is_some()) {
        add_rule(loader, &path);
    }
    add_memory(loader);
    add_skills(loader);

    for path in loader.paths(|path| matches!(name_of(path), "CLAUDE.md" | "CLAUDE.local.md")) {
        let reason = format!("when the agent reads a file in {}", scope_of(&path));
        add(loader, &path, When::OnDemand, &reason, 0);
    }
    for path in loader.paths(|path| name_of(path) == "AGENTS.md") {
        let scope = scope_of(&path);
        match own.clone().or_else(|| own_file(loader, scope)) {
            Some(winner) => {
                loader.never(&path, &format!("Claude Code reads {winner} in its place"));
                loader.get(&winner).into_iter().for_each(|file| file.has_fallback = true);
            }
            None => {
                let reason = format!("when the agent reads a file in {scope}");
                add(loader, &path, When::OnDemand, &reason, 0);
            }
        }
    }
}

/// The folder that a nested file is about.
fn scope_of(path: &str) -> &str {
    folder_of(path).strip_suffix(".claude/").unwrap_or(folder_of(path))
}

/// The first `CLAUDE.md` of `folder` that says anything, and so keeps `AGENTS.md` from loading.
fn own_file(loader: &Loader, folder: &str) -> Option<String> {
    let paths = OWN_FILES.map(|name| format!("{folder}{name}"));
    paths
        .into_iter()
        .find(|path| sent_lines(loader, path).iter().any(|line| !line.trim().is_empty()))
}

/// The file's lines, emptied of front matter and comments.
fn sent_lines(loader: &Loader, path: &str) -> Vec<String> {
    let Some(text) = loader.text(path) else { return Vec::new() };
    let mut lines: Vec<String> = text.lines.iter().map(|line| line.text.to_string()).collect();
    lines[..FrontMatter::of(&text).length].fill(String::new());
    markup::strip_comments(&mut lines);
    lines
}

fn add(loader: &mut Loader, path: &str, when: When, reason: &str, hops: usize) {
    add_with_imports(loader, path, [when; 2], reason, hops);
}

/// `when` is for the file, and for what it imports.
fn add_with_imports(loader: &mut Loader, path: &str, when: [When; 2], reason: &str, hops: usize) {
    if loader.bytes(path).len() > MAX_FILE {
        return loader.never(path, "it is larger than 4 MiB");
    }
    let Some(real) = loader.add(path, when[0], reason).map(|file| file.file.clone()) else {
        if let Some(file) = loader.get(path).filter(|file| hops == 0 && file.when == when[0]) {
            file.is_imported = false;
        }
        return;
    };
    let sent = sent_lines(loader, path);
    let import = |(line, written)| import(loader, &real, line, written, when[1], hops + 1);
    let imports = markup::mentions(&sent).into_iter().map(import).collect();
    if let Some(file) = loader.get(path) {
        (file.sent, file.imports, file.is_imported) = (sent, imports, hops > 0);
    }
}

fn import(
    loader: &mut Loader,
    from: &str,
    line: usize,
    written: String,
    when: When,
    hops: usize,
) -> Import {
    let path = joined(folder_of(from), &written);
    let mut target = None;
    if let Some(path) = path.as_deref().filter(|path| loader.exists(path)) {
        let extension = name_of(path).trim_start_matches('.').rsplit_once('.').map(|(_, end)| end);
        let is_known = |end: &str| IMPORTED.split(' ').any(|known| known.eq_ignore_ascii_case(end));
        if let Some(end) = extension.filter(|end| !is_known(end)) {
            loader.never(path, &format!("{from} names it, but Claude Code imports no .{end} file"));
        } else if hops > MAX_HOPS {
            loader.never(path, &format!("it is more than {MAX_HOPS} imports deep"));
        } else {
            add(loader, path, when, &format!("imported by {from}"), hops);
            target = loader
                .get(path)
                .filter(|file| file.when != When::Never)
                .map(|file| file.file.clone());
        }
    }
    Import { line, written, path, target }
}

/// `path` as seen from `folder`, unless it leads out of the root.
fn joined(folder: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = folder.split_terminator('/').collect();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    (!path.starts_with(['/', '~']) && !parts.is_empty()).then(|| parts.join("/"))
}

fn add_rule(loader: &mut Loader, path: &str) {
    if !path.ends_with(".md") {
        return loader.never(path, "a rule's name must end in .md");
    }
    let above = split_around(".claude/rules", path).map_or("", |(above, _)| above);
    let patterns = loader.text(path).and_then(|text| FrontMatter::of(&text).paths());
    match (above, patterns) {
        ("", None) => add(loader, path, When::Always, "", 0),
        ("", Some(patterns)) => {
            // Its imports have no `paths` of their own, so they load at the start.
            let reason = format!("when the agent reads {patterns}");
            add_with_imports(loader, path, [When::OnDemand, When::Always], &reason, 0);
        }
        _ => {
            add(loader, path, When::OnDemand, &format!("when the agent reads a file in {above}"), 0)
        }
    }
}

fn add_memory(loader: &mut Loader) {
    if !loader.exists(AUTO_MEMORY) {
        return loader.never("MEMORY.md", &format!("auto memory is read from {AUTO_MEMORY}"));
    }
    let (sent, text, size) = (
        sent_lines(loader, AUTO_MEMORY),
        loader.text(AUTO_MEMORY),
        loader.bytes(AUTO_MEMORY).len(),
    );
    if let Some((file, text)) = loader.add(AUTO_MEMORY, When::Always, "auto memory").zip(text) {
        file.sent = sent;
        if let Some(cut) = first_line_cut(file) {
            file.sent[cut..].fill(String::new());
            (file.cut_at_line, file.bytes_cut) = (Some(cut + 1), size - text.lines[cut].span.start);
        }
    }
    for (path, name) in loader.paths_in("memory") {
        if name.ends_with(".md") && !name.contains('/') {
            loader.add(&path, When::OnDemand, "a topic of auto memory, which the agent may open");
        }
    }
}

/// The first line of auto memory's index that is past a limit, counted from 0.
fn first_line_cut(index: &LoadedFile) -> Option<usize> {
    let is_filled = |line: &String| !line.trim().is_empty();
    let (first, last) =
        (index.sent.iter().position(is_filled)?, index.sent.iter().rposition(is_filled)?);
    let (mut lines, mut characters) = (0, 0);
    (first..=last).find(|&at| {
        lines += 1;
        characters += index.sent[at].encode_utf16().count() + 1;
        lines > MEMORY_LINES || characters > MEMORY_CHARACTERS + 1
    })
}

fn add_skills(loader: &mut Loader) {
    let mut taken = HashMap::new();
    for path in loader.paths(|path| name_of(path) == "SKILL.md") {
        let Some((above, below)) = split_around(".claude/skills", &path) else { continue };
        match below.strip_suffix("/SKILL.md").filter(|name| !name.contains('/')) {
            Some(name) => {
                add_skill(loader, &path, "skill", name, above.is_empty());
                taken.insert(format!("{above}{name}"), path.clone());
            }
            None => loader.never(&path, "a skill must be at .claude/skills/NAME/SKILL.md"),
        }
    }
    for (path, below) in loader.paths_in(".claude/commands") {
        let Some(name) = below.strip_suffix(".md").map(|name| name.replace('/', ":")) else {
            continue;
        };
        match taken.get(&name) {
            Some(skill) => loader.hide_skill(&path, skill),
            None => add_skill(loader, &path, "command", &name, true),
        }
    }
    for (path, _) in loader.paths_in(".claude/agents") {
        let Some(text) = loader.text(&path).filter(|_| path.ends_with(".md")) else { continue };
        let front = FrontMatter::of(&text);
        match front.text("name").zip(front.text("description")) {
            Some((name, description)) => {
                loader.add_skill(
                    &path,
                    "subagent",
                    name,
                    description,
                    format!("{name}: {description}"),
                );
            }
            None => loader.never(&path, "a subagent needs a name and a description"),
        }
    }
}

fn add_skill(loader: &mut Loader, path: &str, kind: &str, name: &str, is_at_root: bool) {
    let Some(text) = loader.text(path) else { return };
    let front = FrontMatter::of(&text);
    if front.is_true("disable-model-invocation") {
        return loader.add_manual_skill(path, "disable-model-invocation");
    }
    let (description, occasion) = (front.summary(&text), front.text("when_to_use"));
    let listing = format!("{name}: {description} {}", occasion.unwrap_or_default());
    let is_listed = is_at_root && front.paths().is_none();
    let listing = listing.trim_end().chars().take(if is_listed { MAX_DESCRIPTION } else { 0 });
    loader.add_skill(path, kind, name, description, listing.collect());
}
