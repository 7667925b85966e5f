//! Codex: the start of one `AGENTS.md`, and the names of skills.

use super::When;
use super::front_matter::FrontMatter;
use super::loader::Loader;
use crate::assistant::{folder_of, name_of};

const OVERRIDE: &str = "AGENTS.override.md";
const MAX_BYTES: usize = 32 << 10;

pub(super) fn load(loader: &mut Loader) {
    // An empty override wins too.
    add_instructions(loader, if loader.exists(OVERRIDE) { OVERRIDE } else { "AGENTS.md" });
    loader.never("AGENTS.md", &format!("Codex reads {OVERRIDE} in its place"));
    for folder in [".codex/skills", ".agents/skills"] {
        for (path, below) in loader.paths_in(folder) {
            if name_of(&path) == "SKILL.md" {
                add_skill(loader, &path, &below);
            }
        }
    }
    for path in loader.paths(|path| matches!(name_of(path), "AGENTS.md" | OVERRIDE)) {
        loader.never(&path, "Codex loads no file below the folder that it starts in");
    }
}

fn add_instructions(loader: &mut Loader, path: &str) {
    let (bytes, text) = (loader.bytes(path), loader.text(path));
    let Some((file, text)) = loader.add(path, When::Always, "").zip(text) else { return };
    let Some(cut) = text.lines.iter().position(|line| line.break_at > MAX_BYTES) else { return };
    let start = text.lines[cut].span.start.min(MAX_BYTES);
    file.sent[cut..].fill(String::new());
    file.sent[cut] = String::from_utf8_lossy(&bytes[start..MAX_BYTES]).into();
    (file.cut_at_line, file.bytes_cut) = (Some(cut + 1), bytes.len() - MAX_BYTES);
}

fn add_skill(loader: &mut Loader, path: &str, below: &str) {
    let Some(text) = loader.text(path) else { return };
    let (front, folder) = (FrontMatter::of(&text), folder_of(path));
    let real_folder = loader.snapshot.resolve(folder.trim_end_matches('/'));
    let policy = String::from_utf8_lossy(loader.bytes(&format!("{folder}agents/openai.yaml")));
    let problem = if loader.snapshot.links.contains_key(&format!("{real_folder}/SKILL.md")) {
        "Codex follows a link to a skill's folder, but none to its SKILL.md"
    } else if below.split('/').any(|part| part.starts_with('.')) {
        "Codex passes over a folder whose name starts with a dot"
    } else if loader.bytes(path).starts_with("\u{feff}".as_bytes()) {
        "Codex refuses a skill that starts with a byte-order mark"
    } else if policy.lines().any(|line| line.trim() == "allow_implicit_invocation: false") {
        return loader.add_manual_skill(path, "allow_implicit_invocation");
    } else if let Some(description) = front.text("description") {
        let name = front.text("name").unwrap_or(name_of(&real_folder));
        return loader.add_skill(
            path,
            "skill",
            name,
            description,
            format!("{name}: (file: {below})"),
        );
    } else {
        "its front matter has no description"
    };
    loader.never(path, problem);
}
