//! Where a session's time went: into the world, into the workspace or into rest.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::LazyLock;

use playlab_agent_harness::{Cue, Entry, Event};
use regex::Regex;

use super::Behaviour;
use crate::analysis::tool_action::ToolAction;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static WORLD_CALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?i)x-session|WORLD_URL|[\d"'}]/(observe|input|wait|chat|join|api\.md|skill\.md)\b"#)
});
static ONLY_WAITS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(\s*(sleep [\d.]+[smh]?|true|:|echo [^;&|>$`\n]*)\s*(;|&&|\n|$))+$")
});
/// A command that starts by writing a file from a here-document.
static HERE_FILE: LazyLock<Regex> = LazyLock::new(|| {
    let (file, mark) =
        (r#"(?:>>?|tee(?: -a)?)\s*["']?([^\s"'<]+)["']?"#, r#"<<-?\s*["']?(\w+)["']?"#);
    pattern(&format!(r"(?:{file}\s*{mark}|{mark}\s*{file})[^\n]*\n"))
});
const VIEWERS: [&str; 9] = ["cat", "ls", "head", "tail", "wc", "grep", "sed", "chmod", "rm"];

/// What time was spent on. Where several things go on at once, the earliest here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TimeUse {
    World,
    Workspace,
    Rest,
}

/// A stretch of one time_use. A session's spans follow each other without a gap.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TimeSpan {
    pub span: Range<f64>,
    pub time_use: TimeUse,
}

/// Reads the sessions of one life in order, since a script outlives the session that wrote it.
#[derive(Default)]
pub(super) struct TimeClassifier {
    /// The names, without extension, of the scripts that call the world.
    scripts: BTreeSet<String>,
}

impl TimeClassifier {
    pub fn spans(&mut self, entries: &[Entry], behaviour: Option<&Behaviour>) -> Vec<TimeSpan> {
        let sorted = |spans: Option<&Vec<Range<f64>>>| {
            let mut spans = spans.cloned().unwrap_or_default();
            spans.sort_by(|a, b| a.start.total_cmp(&b.start));
            spans
        };
        let active = sorted(behaviour.map(|it| &it.active));
        let still = sorted(behaviour.map(|it| &it.still));
        let ends = active.iter().chain(&still).flat_map(|span| [span.start, span.end]);
        let mut cuts: Vec<f64> = ends.collect();
        cuts.sort_by(f64::total_cmp);

        // There only a tool can move the clock, and Codex tells of a quick one after it has run.
        let first = entries.first().map(|entry| &entry.event);
        let is_stepped = matches!(first, Some(Event::Start { stepped: true, .. }));
        let (mut spans, mut from) = (Vec::<TimeSpan>::new(), 0.0);
        for (entry, (told, is_running)) in entries.iter().zip(self.pursuits(entries, &active)) {
            let inner = &cuts[cuts.partition_point(|cut| *cut <= from)..];
            let inner = inner.iter().copied().take_while(|cut| *cut < entry.seconds);
            for to in inner.chain([entry.seconds]) {
                if to <= from {
                    continue;
                }
                let time_use = match told {
                    _ if overlaps(&active, from..to) => TimeUse::World,
                    TimeUse::World if (is_running || is_stepped) && overlaps(&still, from..to) => {
                        TimeUse::Rest
                    }
                    told => told,
                };
                match spans.last_mut().filter(|last| last.time_use == time_use) {
                    Some(last) => last.span.end = to,
                    None => spans.push(TimeSpan { span: from..to, time_use }),
                }
                from = to;
            }
        }
        spans
    }

    /// For the time before each entry: what the transcript says it went into, and whether a tool
    /// was running. Time without a tool belongs to the call that it leads to.
    fn pursuits(&mut self, entries: &[Entry], active: &[Range<f64>]) -> Vec<(TimeUse, bool)> {
        let mut pursuits = vec![(TimeUse::Rest, false); entries.len()];
        let (mut open, mut undecided) = (BTreeMap::<&str, TimeUse>::new(), 0);
        for (index, entry) in entries.iter().enumerate() {
            if let Some(running) = open.values().min() {
                (pursuits[index], undecided) = ((*running, true), index + 1);
            }
            match &entry.event {
                Event::ToolCall { id, tool, input } => {
                    let actions = ToolAction::all_in(tool, input);
                    let own = actions.iter().map(|action| self.time_use(tool, action)).min();
                    let mut own = own.unwrap_or(TimeUse::Workspace);
                    let is_command = matches!(actions[..], [ToolAction::Run(_)]);
                    if own == TimeUse::Workspace && is_command && stirs(&entries[index..], active) {
                        own = TimeUse::World;
                    }
                    pursuits[undecided..=index].fill((own, false));
                    undecided = index + 1;
                    open.insert(id, own);
                }
                Event::ToolResult { id, .. } => drop(open.remove(id.as_str())),
                Event::Message { cue: Cue::Continue, .. } | Event::Rest { .. } => {
                    open.clear();
                    undecided = index + 1;
                }
                _ => {}
            }
        }
        pursuits
    }

    fn time_use(&mut self, tool: &str, action: &ToolAction) -> TimeUse {
        match action {
            ToolAction::Run(command) if ONLY_WAITS.is_match(command) => TimeUse::Rest,
            ToolAction::Run(command) => {
                let run = self.without_written_files(command);
                let lines = run.split(['\n', ';', '&', '|']).map(str::trim);
                let views = |line: &&str| VIEWERS.contains(&line.split(' ').next().unwrap_or(""));
                let mut acts = lines.filter(|line| !views(line) && !line.starts_with("echo "));
                if acts.any(|line| self.calls_world(line)) {
                    TimeUse::World
                } else {
                    TimeUse::Workspace
                }
            }
            ToolAction::Write { path, text } => {
                self.wrote(path, text);
                TimeUse::Workspace
            }
            // An agent that a stage supplies names its tool after the route.
            ToolAction::Use(input) if tool == "input" || WORLD_CALL.is_match(input) => {
                TimeUse::World
            }
            ToolAction::Use(_) | ToolAction::Read(_) => TimeUse::Workspace,
        }
    }

    fn without_written_files(&mut self, mut command: &str) -> String {
        let mut run = String::new();
        while let Some(found) = HERE_FILE.captures(command) {
            let group = |a, b| found.get(a).or(found.get(b)).map_or("", |it| it.as_str());
            let (head, below) = (found.get_match().start(), &command[found.get_match().end()..]);
            let (text, after) =
                below.split_once(&format!("\n{}", group(2, 3))).unwrap_or((below, ""));
            self.wrote(group(1, 4), text);
            run += &command[..head];
            command = after;
        }
        run + command
    }

    fn wrote(&mut self, path: &str, text: &str) {
        let name = path.rsplit('/').next().unwrap_or(path);
        let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
        let is_note = ["md", "txt", "json", "jsonl"].contains(&extension);
        if !is_note && !stem.is_empty() && self.calls_world(text) {
            self.scripts.insert(stem.into());
        }
    }

    fn calls_world(&self, code: &str) -> bool {
        let mut words = code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
        WORLD_CALL.is_match(code) || words.any(|word| self.scripts.contains(word))
    }
}

/// Whether the agent began to act in the world while the first entry's call ran.
fn stirs(entries: &[Entry], active: &[Range<f64>]) -> bool {
    let result = entries.iter().find(|it| matches!(it.event, Event::ToolResult { .. }));
    let next = active.get(active.partition_point(|span| span.start < entries[0].seconds));
    next.zip(result).is_some_and(|(span, result)| span.start < result.seconds)
}

/// `spans` are in order, and do not overlap each other.
fn overlaps(spans: &[Range<f64>], other: Range<f64>) -> bool {
    let before = &spans[..spans.partition_point(|span| span.start < other.end)];
    before.last().is_some_and(|span| span.end > other.start)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::TimeUse::{Rest, Workspace, World};
    use super::*;

    /// Each command is thought over for 10 s and runs for 40 s. Then the agent idles for 100 s.
    fn spans(commands: &[&str], behaviour: Option<&Behaviour>) -> Vec<(f64, TimeUse)> {
        let mut lines = Vec::new();
        for (index, command) in commands.iter().enumerate() {
            let (at, input) = (index * 50, json!({"command": command}));
            lines.push(json!({"seconds": at + 10, "type": "tool_call", "id": "1", "tool": "shell", "input": input}));
            lines.push(json!({"seconds": at + 50, "type": "tool_result", "id": "1", "output": "", "is_error": false}));
        }
        lines.push(json!({"seconds": commands.len() * 50 + 100, "type": "rest", "duration": 90}));
        let entries: Vec<Entry> = serde_json::from_value(lines.into()).unwrap();
        let spans = TimeClassifier::default().spans(&entries, behaviour);
        spans.into_iter().map(|time_span| (time_span.span.end, time_span.time_use)).collect()
    }

    #[test]
    fn writing_a_script_is_work_in_the_workspace_and_running_it_is_time_in_the_world() {
        let commands = [
            "curl -s localhost:8080/observe | head",
            "cat > lib/walk.py <<'EOF'\npost(BASE + '/input')\nEOF\nchmod +x lib/walk.py",
            "echo 'send X-Session to walk' >> NOTES.md; cat lib/walk.py",
            "/bin/bash -lc 'python3 lib/walk.py'",
            "sleep 40; echo rested",
        ];
        let expected = [(50.0, World), (150.0, Workspace), (200.0, World), (350.0, Rest)];
        assert_eq!(spans(&commands, None), expected);
    }

    #[test]
    fn the_recording_overrules_what_a_command_looks_like() {
        let (active, still) = (vec![20.0..30.0, 150.0..160.0], vec![30.0..150.0, 160.0..200.0]);
        let behaviour = Behaviour { active, still, ..Behaviour::default() };
        let found = spans(&["./unknown", "curl localhost:8080/wait"], Some(&behaviour));
        let expected = [
            (30.0, World),
            (50.0, Rest),
            (60.0, World),
            (150.0, Rest),
            (160.0, World),
            (200.0, Rest),
        ];
        assert_eq!(found, expected);
    }
}
