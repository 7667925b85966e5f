//! The rule `missing-command`.

use super::mention::Mention;
use super::paths;
use super::problem::{Problem, Rule};
use super::targets::{Names, Targets};
use super::tree::Tree;
use super::wording::is_placeholder;

const INTERPRETERS: [&str; 8] =
    ["bash", "sh", "python", "python3", "node", "tsx", "ruby", "source"];
/// Without `run`, any other plain word may be one of the package manager's own commands.
const COMMON_SCRIPTS: [&str; 4] = ["lint", "dev", "format", "typecheck"];

pub(super) fn missing(mention: &Mention, tree: &Tree, targets: &Targets) -> Option<Problem> {
    let leaves = |folder: &String| {
        folder.starts_with(['/', '~', '$', '"'])
            || tree.with_same_stem(folder.trim_end_matches('/')).next().is_none()
    };
    if mention.wording.command_may_be_absent()
        || mention.is_generic
        || mention.reference.folder.as_ref().is_some_and(leaves)
    {
        return None;
    }
    let mut words: Vec<&str> = mention.reference.text.split(' ').collect();
    match words[..] {
        ["uv" | "poetry" | "pdm", "run", ..] => drop(words.drain(..2)),
        ["npx" | "sudo", ..] => drop(words.remove(0)),
        ["pnpm", "--filter" | "-F", _, ..] | ["yarn", "workspace", _, ..] => {
            drop(words.drain(1..3))
        }
        _ => {}
    }
    let script = |name| missing_name(name, &targets.scripts, "no package.json has the script");
    let message = match words[..] {
        _ if words.contains(&"--if-present") => None,
        ["npm", "run" | "run-script", name, ..]
        | ["npm" | "pnpm" | "yarn", name @ "test", ..]
        | ["pnpm" | "yarn", name @ "build", ..] => script(name),
        ["pnpm" | "yarn" | "bun", "run", name, ..] if !is_program(name, targets) => script(name),
        ["pnpm" | "yarn" | "bun", name, ..]
            if name.contains(':') || COMMON_SCRIPTS.contains(&name) =>
        {
            script(name)
        }
        ["make", ref names @ ..] if !names.iter().any(|word| matches!(*word, "-C" | "-f")) => {
            let name = names.iter().find(|word| !word.starts_with('-') && !word.contains('='))?;
            missing_name(name, &targets.make, "no Makefile has the target")
        }
        ["just", name, ..] => {
            missing_name(name.split(':').next()?, &targets.just, "no justfile has the recipe")
        }
        [program, path, ..] if INTERPRETERS.contains(&program) => {
            missing_script(path, mention, tree)
        }
        [path, ..] if path.contains('/') => missing_script(path, mention, tree),
        _ => None,
    };
    Some(mention.problem(Rule::MissingCommand, message?))
}

fn missing_name(name: &str, names: &Names, words: &str) -> Option<String> {
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_ascii_alphanumeric() || ":_-".contains(c))
        && !name.ends_with([':', '-']);
    (is_name && !is_placeholder(name) && names.lacks(name)).then(|| {
        let hint = names.nearest(name).map(|near| format!("; did you mean {near}?"));
        format!("{words} {name}{}", hint.unwrap_or_default())
    })
}

fn is_program(name: &str, targets: &Targets) -> bool {
    name == "tsc" || targets.packages.iter().any(|package| package.contains(name))
}

fn missing_script(path: &str, mention: &Mention, tree: &Tree) -> Option<String> {
    let is_script = [".sh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".ps1"]
        .iter()
        .any(|end| path.ends_with(end));
    let name = path.trim_start_matches("./");
    let is_missing = match name.contains('/') {
        true => mention.reference.folder.is_none() && paths::is_missing(path, mention, tree),
        false => is_script && paths::is_nowhere(name, tree),
    };
    is_missing.then(|| format!("the script {path} does not exist{}", paths::hint(path, tree)))
}
