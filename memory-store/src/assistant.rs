//! The coding assistants that load notes by themselves, and where they look.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// The index of Claude Code's auto memory, where playlab tells it to look.
pub(crate) const AUTO_MEMORY: &str = "memory/MEMORY.md";

/// A coding assistant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Assistant {
    /// Anthropic's Claude Code.
    ClaudeCode,
    /// OpenAI's Codex.
    Codex,
    /// Moonshot's Kimi Code.
    KimiCode,
}

impl Assistant {
    /// Every assistant.
    pub const ALL: &[Self] = &[Self::ClaudeCode, Self::Codex, Self::KimiCode];

    /// The name in files and on the command line, such as `claude-code`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::Codex => "codex",
            Self::KimiCode => "kimi-code",
        }
    }

    /// The name in a sentence, such as `Claude Code`.
    pub fn title(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::Codex => "Codex",
            Self::KimiCode => "Kimi Code",
        }
    }

    /// Whether this assistant may load `path`, which starts at a repository's root and uses `/`.
    ///
    /// A skill's other files count, and so does a folder of rules or skills, which may be a link.
    /// A file that is only imported does not: its path alone cannot tell.
    pub fn is_note_path(self, path: &str) -> bool {
        self.note_names().contains(&name_of(path))
            || self.note_folders().iter().any(|folder| holds(folder, path))
            || (self == Self::ClaudeCode && path == AUTO_MEMORY)
    }

    fn note_names(self) -> &'static [&'static str] {
        match self {
            Self::ClaudeCode => &["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"],
            Self::Codex => &["AGENTS.md", "AGENTS.override.md"],
            Self::KimiCode => &["AGENTS.md", "agents.md"],
        }
    }

    fn note_folders(self) -> &'static [&'static str] {
        match self {
            Self::ClaudeCode => {
                &[".claude/rules", ".claude/skills", ".claude/commands", ".claude/agents"]
            }
            Self::Codex => &[".agents/skills", ".codex/skills"],
            Self::KimiCode => &[".kimi-code/skills", ".agents/skills"],
        }
    }
}

impl fmt::Display for Assistant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Assistant {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|assistant| assistant.as_str() == name);
        found.copied().ok_or_else(|| Error::UnknownAssistant { name: name.into() })
    }
}

/// The folders in which assistants keep their files.
const TOOL_FOLDERS: [&str; 6] =
    [".claude", ".agents", ".codex", ".kimi-code", ".cursor", ".github"];
const OTHER_TOOLS_FOLDERS: [&str; 2] = [".cursor/rules", ".github/instructions"];

/// The program that `path` is written for, if that is none of the assistants.
pub(crate) fn other_tool(path: &str) -> Option<&'static str> {
    match name_of(path) {
        "GEMINI.md" => Some("Gemini CLI"),
        ".windsurfrules" => Some("Windsurf"),
        ".clinerules" => Some("Cline"),
        name if name == ".cursorrules" || holds(".cursor/rules", path) => Some("Cursor"),
        _ if path == ".github/copilot-instructions.md" || holds(".github/instructions", path) => {
            Some("Copilot")
        }
        _ => None,
    }
}

/// Whether `path` looks meant for an assistant, whether or not one loads it.
pub(crate) fn is_meant_as_note(path: &str) -> bool {
    let is_misspelt = ["CLAUDE.md", "AGENTS.md", "AGENT.md", "MEMORY.md"]
        .iter()
        .any(|name| path.eq_ignore_ascii_case(name));
    is_misspelt
        || other_tool(path).is_some()
        || Assistant::ALL.iter().any(|assistant| assistant.is_note_path(path))
}

/// Whether the folder `path` is an assistant's own, or lies among rules or skills.
pub(crate) fn is_note_folder(path: &str) -> bool {
    let folders = Assistant::ALL.iter().flat_map(|assistant| assistant.note_folders());
    TOOL_FOLDERS.contains(&name_of(path))
        || folders.chain(&OTHER_TOOLS_FOLDERS).any(|folder| holds(folder, path))
}

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The path up to and with its last `/`.
pub(crate) fn folder_of(path: &str) -> &str {
    &path[..path.len() - name_of(path).len()]
}

/// What lies above and below `folder`, such as `.claude/rules`, where `path` passes through it.
pub(crate) fn split_around<'a>(folder: &str, path: &'a str) -> Option<(&'a str, &'a str)> {
    path.match_indices(folder).find_map(|(at, _)| {
        let (above, below) = (&path[..at], &path[at + folder.len()..]);
        let below = if below.is_empty() { below } else { below.strip_prefix('/')? };
        (above.is_empty() || above.ends_with('/')).then_some((above, below))
    })
}

fn holds(folder: &str, path: &str) -> bool {
    split_around(folder, path).is_some()
}
