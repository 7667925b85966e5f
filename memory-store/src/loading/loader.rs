//! The bookkeeping that all assistants share: links are followed, and each file counts once.

use std::collections::{BTreeSet, HashMap};

use super::file::{LoadedFile, Skill, When, estimate_tokens};
use crate::assistant::{is_meant_as_note, is_note_folder, name_of, other_tool, split_around};
use crate::text::Text;
use crate::{Assistant, MAX_FILES, Snapshot};

pub(super) struct Loader<'a> {
    pub snapshot: &'a Snapshot,
    assistant: Assistant,
    /// Every path at which a file can be opened, also through links.
    paths: BTreeSet<String>,
    files: Vec<LoadedFile>,
    /// The place in `files` of each real path.
    places: HashMap<String, usize>,
}

impl<'a> Loader<'a> {
    pub fn new(snapshot: &'a Snapshot, assistant: Assistant) -> Self {
        let mut paths: BTreeSet<String> = snapshot.paths().map(Into::into).collect();
        let links = snapshot.links().map(|(path, _)| path.to_owned());
        let mut waiting: Vec<String> = links.collect();
        // Links between folders can form a circle.
        for _ in 0..2 * MAX_FILES {
            let Some(path) = waiting.pop() else { break };
            let real = snapshot.resolve(&path);
            if snapshot.bytes(&real).is_some() {
                paths.insert(path);
            } else if (is_note_folder(&path) || path == "memory") && path.matches('/').count() < 8 {
                let inside = snapshot.names_in(&real).map(|name| format!("{path}/{name}"));
                waiting.extend(inside.take(MAX_FILES.saturating_sub(waiting.len())));
            }
        }
        Self { snapshot, assistant, paths, files: Vec::new(), places: HashMap::new() }
    }

    pub fn exists(&self, path: &str) -> bool {
        self.snapshot.bytes(&self.snapshot.resolve(path)).is_some()
    }

    pub fn bytes(&self, path: &str) -> &'a [u8] {
        self.snapshot.bytes(&self.snapshot.resolve(path)).unwrap_or_default()
    }

    pub fn text(&self, path: &str) -> Option<Text<'a>> {
        Text::decode(self.snapshot.bytes(&self.snapshot.resolve(path))?)
    }

    /// The paths that `keep` accepts, sorted.
    pub fn paths(&self, keep: impl Fn(&str) -> bool) -> Vec<String> {
        self.paths.iter().filter(|path| keep(path)).cloned().collect()
    }

    /// The paths in `folder` at the root, each with its part below that folder.
    pub fn paths_in(&self, folder: &str) -> Vec<(String, String)> {
        let below = |path: &String| Some(path.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        self.paths.iter().filter_map(|path| Some((path.clone(), below(path)?))).collect()
    }

    /// Records that the file at `path` loads whole. Gives it back to be refined, unless it is
    /// missing, unreadable to the assistant, or known to load at least as soon.
    pub fn add(&mut self, path: &str, when: When, reason: &str) -> Option<&mut LoadedFile> {
        let real = self.snapshot.resolve(path);
        let bytes = self.snapshot.bytes(&real)?;
        let (when, reason) = match bytes.contains(&0) {
            true => (When::Never, "it is not UTF-8 text; save it as UTF-8"),
            false => (when, reason),
        };
        let known = self.places.get(&real).copied();
        if known.is_some_and(|place| self.files[place].when <= when) {
            return None;
        }
        let lines = Text::decode(bytes).map(|text| text.lines).unwrap_or_default();
        let file = LoadedFile {
            via: (real != path).then(|| path.into()),
            file: real.clone(),
            when,
            tokens: 0,
            always_tokens: 0,
            reason: reason.into(),
            cut_at_line: None,
            is_exempt: false,
            imports: Vec::new(),
            sent: lines.into_iter().map(|line| line.text.into_owned()).collect(),
            bytes_cut: 0,
            has_fallback: false,
            is_imported: false,
            skill: None,
        };
        match known {
            Some(place) => self.files[place] = file,
            None => self.files.push(file),
        }
        let place = *self.places.entry(real).or_insert(self.files.len() - 1);
        Some(&mut self.files[place]).filter(|file| file.when != When::Never)
    }

    pub fn never(&mut self, path: &str, reason: &str) {
        self.add(path, When::Never, reason);
    }

    /// Records a skill that its `key` keeps from the model.
    pub fn add_manual_skill(&mut self, path: &str, key: &str) {
        self.never(path, &format!("only a person can start it ({key})"));
        self.get(path).into_iter().for_each(|file| file.is_exempt = true);
    }

    pub fn get(&mut self, path: &str) -> Option<&mut LoadedFile> {
        Some(&mut self.files[*self.places.get(&self.snapshot.resolve(path))?])
    }

    pub fn add_skill(
        &mut self,
        path: &str,
        kind: &str,
        name: &str,
        description: &str,
        listing: String,
    ) {
        let reason = match listing.is_empty() {
            true => format!("a {kind} that is listed once the agent opens a matching file"),
            false => format!("a {kind}: it is always listed, and loads when it is used"),
        };
        if let Some(file) = self.add(path, When::OnDemand, &reason) {
            let (name, description) = (name.into(), description.into());
            file.skill = Some(Skill { name, description, listing, hides: Vec::new() });
        }
    }

    /// Records that the skill at `path` does not load because the one at `winner` does.
    pub fn hide_skill(&mut self, path: &str, winner: &str) {
        let real = self.snapshot.resolve(path);
        if let Some(LoadedFile { file, skill: Some(skill), .. }) = self.get(winner)
            && *file != real
        {
            skill.hides.push(real);
        }
        self.never(path, &format!("{winner} loads in its place"));
    }

    /// Adds the notes that the assistant did not look at, and counts tokens.
    pub fn finish(mut self) -> Vec<LoadedFile> {
        let title = self.assistant.title();
        for path in self.paths(|path| is_meant_as_note(path) && !self.supports_a_skill(path)) {
            let reason = match other_tool(&path) {
                Some(tool) => format!("it is written for {tool}"),
                None => format!("{title} does not look for this path"),
            };
            self.never(&path, &reason);
            self.get(&path)
                .into_iter()
                .for_each(|file| file.is_exempt |= other_tool(&path).is_some());
        }
        for file in &mut self.files {
            file.tokens = estimate_tokens(&file.text());
            file.always_tokens = match (&file.skill, file.when) {
                (Some(skill), _) => estimate_tokens(&skill.listing),
                (None, When::Always) => file.tokens,
                (None, _) => 0,
            };
        }
        self.files.sort_by_key(|file| file.when);
        self.files
    }

    /// A skill's scripts and references are no notes of their own.
    fn supports_a_skill(&self, path: &str) -> bool {
        let Some((_, below)) = split_around("skills", path) else { return false };
        let folders = path.match_indices('/').filter(|(at, _)| *at >= path.len() - below.len());
        let mut skills = folders.map(|(at, _)| format!("{}/SKILL.md", &path[..at]));
        name_of(path) != "SKILL.md"
            && (!path.ends_with(".md") || skills.any(|skill| self.paths.contains(&skill)))
    }
}
