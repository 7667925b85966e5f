//! The scripts, make targets and recipes that a repository defines.

use std::collections::BTreeSet;

use serde_json::Value;

use super::tree::{Tree, folder_of, name_of};

/// The names that one tool takes, from all its files: a note seldom says where a command runs.
#[derive(Default)]
pub(super) struct Names {
    known: BTreeSet<String>,
    /// The two ends of each name that is computed, such as `test-%`.
    patterns: Vec<(String, String)>,
}

#[derive(Default)]
pub(super) struct Targets {
    pub scripts: Names,
    /// Packages, whose programs most package managers run like scripts.
    pub packages: BTreeSet<String>,
    pub make: Names,
    pub just: Names,
    /// The `package.json` files that are not JSON.
    pub unreadable: Vec<String>,
}

impl Names {
    pub fn lacks(&self, name: &str) -> bool {
        let fits = |(start, end): &(String, String)| name.starts_with(start) && name.ends_with(end);
        !self.known.contains(name) && !self.patterns.iter().any(fits)
    }

    pub fn nearest(&self, name: &str) -> Option<&str> {
        let scored = self
            .known
            .iter()
            .map(|known| (strsim::normalized_damerau_levenshtein(known, name), known));
        let (score, best) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (score >= 0.75).then_some(best)
    }

    /// Notes that names come from somewhere that cannot be read.
    fn allow_any(&mut self) {
        self.patterns.push(Default::default());
    }
}

impl Targets {
    pub fn of(tree: &Tree) -> Self {
        let mut targets = Self::default();
        for path in tree.paths() {
            let name = name_of(path).to_ascii_lowercase();
            let text = || tree.text(path).unwrap_or_default();
            if name == "package.json" {
                targets.add_package(path, &text());
            } else if name.contains("makefile") || name.ends_with(".mk") {
                targets.add_makefile(&text(), tree);
            } else if name.ends_with("justfile") || name.ends_with(".just") {
                targets.add_justfile(&text());
            } else if matches!(&*name, "cmakelists.txt" | "configure" | "configure.ac") {
                // Its Makefile is generated.
                targets.make.allow_any();
            }
        }
        // Elsewhere a broken one is a test's input, or a template.
        targets
            .unreadable
            .retain(|path| folder_of(path).is_empty() || folder_of(path) == tree.start);
        if !targets.unreadable.is_empty() {
            targets.scripts.allow_any();
        }
        targets
    }

    fn add_package(&mut self, path: &str, text: &str) {
        let Ok(package) = serde_json::from_str::<Value>(text) else {
            return self.unreadable.push(path.into());
        };
        let keys =
            |key: &str| package[key].as_object().into_iter().flat_map(|map| map.keys().cloned());
        self.scripts.known.extend(keys("scripts"));
        self.packages.extend(["dependencies", "devDependencies", "bin"].into_iter().flat_map(keys));
    }

    fn add_makefile(&mut self, text: &str, tree: &Tree) {
        for line in text.replace("\\\n", " ").lines().filter(|line| !line.starts_with(['\t', '#']))
        {
            if let Some(included) =
                line.trim_start_matches(['-', 's', ' ']).strip_prefix("include ")
            {
                let is_read = |file: &str| {
                    file.contains(".env") || tree.with_same_stem(file).next().is_some()
                };
                if !included.split_whitespace().all(is_read) {
                    self.make.allow_any();
                }
            }
            let rule = line
                .split_once(':')
                .filter(|(names, rest)| !names.contains('=') && !rest.starts_with('='));
            for name in rule.into_iter().flat_map(|(names, _)| names.split_whitespace()) {
                match name.split_once(['%', '$']) {
                    Some((start, rest)) => {
                        let end = rest.rsplit([')', '}']).next().unwrap_or_default();
                        self.make.patterns.push((start.into(), end.into()));
                    }
                    None if name == ".DEFAULT" => self.make.allow_any(),
                    None => drop(self.make.known.insert(name.into())),
                }
            }
        }
    }

    fn add_justfile(&mut self, text: &str) {
        for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#', '['])) {
            let words = line.trim_start_matches('@').split([' ', ':']);
            let mut words = words.filter(|word| !matches!(*word, "" | "alias" | "mod" | "mod?"));
            self.just.known.extend(words.next().map(String::from));
        }
    }
}
