//! A transcript as a judge sees it: one form for every assistant, and no names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use playlab_agent_harness::{Entry, Event};
use regex::Regex;

use crate::analysis::corpus::AgentSessions;
use crate::analysis::tool_action::ToolAction;

const STAND_IN: &str = "[name]";
/// Each assistant says this in words of its own.
const UNREADABLE: &str = "[the file cannot be read]";
/// Makers, models, assistants and their tools. `haiku` and the like are also plain words.
const KNOWN_NAMES: &str = r"(?xi)
    (?-u:\b)(?:claude|anthropic|codex|openai|chatgpt|gpt|kimi|moonshot|gemini|gemma|qwen|deepseek|mistral|grok)
        (?:[-_.]?[a-z]*\d[a-z\d]* | [-_][a-z]+ | \ (?:code|cli|ai|opus|sonnet|haiku|fable|k?\d[\d.]*)(?-u:\b))*(?-u:\b)
    | (?-u:\b)(?:opus|sonnet|haiku|fable|llama)[-\ ]?\d(?:[-.]?\d)*
    | (?-u:\b)(?-i:Opus|Sonnet|AGENTS\.md)(?-u:\b)
    | (?-u:\b)(?:exec_command|apply_patch|write_stdin|update_plan|TodoWrite|WebSearch|WebFetch)(?-u:\b)
    | (?-u:\b)`?(?:bash|shell|exec|read|write|edit|grep|glob)`?\ tool(?-u:\b)";

/// What the assistants add to a command's own output.
static WRAPPING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        \AExit\ code\ \d+\n?
        | \n?Command\ (?:failed\ with\ exit\ code:?\ \d+|executed\ successfully)\.?\s*\z
        | \n?Process\ exited\ with\ code\ \d+\.?\s*\z
        | \n?\[exit\ code\ \d+\]\s*\z
        | \A\(\w+\ completed\ with\ no\ output\)\z | \A\[no\ output\]\z | \ATool\ output\ is\ empty\.\z
        | (?s:<system-reminder>.*?</system-reminder>) | (?s:<system>.*?</system>)";
    Regex::new(pattern).expect("the pattern is valid")
});
static LINE_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^ *\d+[\t→]").expect("the pattern is valid"));

/// Renders the transcripts of one corpus.
pub(super) struct Redaction {
    /// The corpus's own names, and then the known ones.
    names: Vec<Regex>,
    shows_results: bool,
}

impl Redaction {
    /// Every name goes from every transcript, so that a gap tells nothing either.
    pub fn new(lives: &[AgentSessions], shows_results: bool) -> Self {
        let own = lives.iter().flat_map(|life| life.model.iter().chain([&life.arm]));
        let mut own = Vec::from_iter(BTreeSet::from_iter(own.filter(|name| name.len() > 2)));
        own.sort_by_key(|name| std::cmp::Reverse(name.len()));
        // The ending takes the number off an agent's name.
        let word = |names: &[&String]| {
            let names: Vec<String> = names.iter().map(|name| regex::escape(name)).collect();
            format!(
                r"(?i)(?-u:\b{{start-half}})(?:{})(?:-\d+)?(?-u:\b{{end-half}})",
                names.join("|")
            )
        };
        let patterns = own.chunks(100).map(word).chain([KNOWN_NAMES.into()]);
        let names = patterns.filter_map(|pattern| Regex::new(&pattern).ok()).collect();
        Self { names, shows_results }
    }

    /// The system prompt, times, costs and the line between thought and speech are left out: each
    /// tells the arm or the assistant.
    pub fn render(&self, entries: &[Entry]) -> String {
        let (mut text, mut calls) = (String::new(), BTreeMap::new());
        for entry in entries {
            match &entry.event {
                Event::Message { text: told, .. } => step(&mut text, "told", &unwrapped(told)),
                Event::Say { text: said } | Event::Think { text: said } => {
                    step(&mut text, "agent", said);
                }
                Event::ToolCall { id, tool, input } => {
                    for action in ToolAction::all_in(tool, input) {
                        deed_step(&mut text, &action);
                        calls.insert(id, action);
                    }
                }
                Event::ToolResult { id, output, is_error } if self.shows_results => {
                    let output = unwrapped(output);
                    match calls.remove(id) {
                        // The answer to a write is the assistant's own boilerplate.
                        Some(ToolAction::Write { .. }) => {}
                        Some(ToolAction::Read(_)) if *is_error => {
                            step(&mut text, "sees", UNREADABLE)
                        }
                        Some(ToolAction::Read(_)) => {
                            step(&mut text, "sees", &LINE_NUMBER.replace_all(&output, ""));
                        }
                        _ => step(&mut text, "sees", &output),
                    }
                }
                _ => {}
            }
        }
        self.without_names(text)
    }

    pub fn without_names(&self, text: String) -> String {
        self.names.iter().fold(text, |text, names| names.replace_all(&text, STAND_IN).into_owned())
    }
}

fn unwrapped(text: &str) -> String {
    WRAPPING.replace_all(text, "").into_owned()
}

fn deed_step(text: &mut String, action: &ToolAction) {
    // Some assistants give whole paths, and others do not.
    let name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
    match action {
        ToolAction::Run(command) => step(text, "runs", command),
        ToolAction::Read(path) => step(text, "reads", &name(path)),
        ToolAction::Write { path, text: new } => {
            step(text, "writes", &format!("{}\n{new}", name(path)))
        }
        ToolAction::Use(input) => step(text, "uses", input),
    }
}

/// Further lines are indented, so that none can pass for a step.
fn step(text: &mut String, label: &str, body: &str) {
    for (index, line) in body.trim().lines().enumerate() {
        text.extend(if index == 0 { [label, ": ", line, "\n"] } else { ["", "  ", line, "\n"] });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_go_and_plain_words_stay() {
        let (arm, model) = ("no-soul".into(), Some("Acme/Wren-7b".into()));
        let life = AgentSessions { arm, agent: String::new(), model, sessions: Vec::new() };
        let redaction = Redaction::new(&[life], true);
        for name in [
            "Claude Opus 4.7",
            "claude-haiku-4-5",
            "Claude Code",
            "GPT-6.1-sol",
            "Kimi K3",
            "OpenAI",
            "Sonnet 5",
            "ANTHROPIC_API_KEY",
            "Bash tool",
            "apply_patch",
            "acme/wren-7b",
            "no-soul-03",
        ] {
            assert_eq!(redaction.without_names(format!("I am {name}. So")), "I am [name]. So");
        }
        let plain = "I write a haiku in bash, and read it to a llama.";
        assert_eq!(redaction.without_names(plain.into()), plain);
    }
}
