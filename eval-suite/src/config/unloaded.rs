//! Warns of notes that are written for an assistant and will not reach the model.

use playlab_memory_store::{Assistant, Loading, Snapshot, When};

use crate::config::study::Study;

/// The files that their writers expect in every prompt.
const EXPECTED: [&str; 4] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"];

impl Study {
    /// What its user should know before spending anything, whichever machine runs the jobs.
    pub fn warnings(&self) -> Vec<String> {
        self.local_arms
            .iter()
            .flat_map(|(arm, local)| self.unloaded_notes(arm, &local.template))
            .collect()
    }

    /// A warning for each `CLAUDE.md` or `AGENTS.md` of `notes` that would not be in the prompt of
    /// the agents of `arm`.
    pub fn unloaded_notes(&self, arm: &str, notes: &Snapshot) -> Vec<String> {
        let Some(found) = self.design.arm(arm) else { return Vec::new() };
        // Any other kind of agent reads its notes in its own way.
        let spec =
            found.agent.as_ref().filter(|spec| spec.kind == "api" || spec.assistant().is_some());
        let Some(spec) = spec else { return Vec::new() };
        let loading = spec.assistant().map(|assistant| Loading::of(notes, assistant));
        let loads_notes = spec.load_notes || spec.assistant() == Some(Assistant::KimiCode);

        let mut paths = EXPECTED.map(|path| notes.resolve(path)).to_vec();
        paths.sort();
        paths.dedup();
        let warning = |path: &String| {
            notes.text(path).filter(|text| !matches!(text.trim(), "" | "@AGENTS.md"))?;
            let placeholder = format!("{{file:{path}}}");
            let mut files = loading.iter().flat_map(|loading| &loading.files);
            let file = files.find(|file| file.file == *path);
            let can_load = file.is_some_and(|file| file.when != When::Never);
            let mut names = EXPECTED.into_iter().filter(|name| notes.resolve(name) == *path);
            let is_pasted =
                |name: &str| found.briefing.prompt.contains(&format!("{{file:{name}}}"));
            if is_pasted(path) || names.any(is_pasted) || (can_load && loads_notes) {
                return None;
            }
            let (cause, switch) = match file {
                _ if can_load => (String::new(), "add load_notes = true to the agent, or "),
                Some(file) => (format!(" ({})", file.reason), ""),
                None => (String::new(), ""),
            };
            Some(format!(
                "arm {arm:?}: {path} will not be in the model's prompt{cause}; {switch}put \
                 {placeholder} in the prompt of [briefing]"
            ))
        };
        paths.iter().filter_map(warning).collect()
    }
}
