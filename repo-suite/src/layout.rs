//! What a file is for, by the conventions of the usual languages.

use std::path::Path;

use playlab_memory_store::Assistant;

const MANIFESTS: &str = "pyproject.toml setup.py setup.cfg Pipfile .python-version package.json \
    package-lock.json npm-shrinkwrap.json pnpm-lock.yaml pnpm-workspace.yaml bun.lockb .nvmrc \
    Cargo.toml rust-toolchain rust-toolchain.toml go.mod go.sum Gemfile composer.json pom.xml \
    build.gradle build.gradle.kts mix.exs environment.yml .gitmodules";
const CODE_EXTENSIONS: &str = "c cc cjs clj cpp cs cts cxx dart erl ex exs go h hpp hs java jl js jsx \
    kt lua mjs ml mts php pl py pyi pyx r rb rs scala sh sql svelte swift ts tsx vue zig";
const TEST_FOLDERS: &str =
    "test tests testing spec specs __tests__ __snapshots__ __mocks__ testdata test-d e2e";
/// Marks a test of TypeScript's types, which a test runner does not take.
const TYPE_TEST: &str = ".test-d";
const SAMPLE_FOLDERS: &str = "doc docs examples benches benchmarks .github";
/// Assistants' settings, which the sandbox hides. Left in git, they would show as deleted.
const SETTINGS: &str = ".claude/settings.json .claude/settings.local.json .codex/config.toml \
    .codex/hooks.json .codex/rules .kimi-code/agents .kimi-code/local.toml .kimi-code/mcp.json \
    .agents/agents .mcp.json";

fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn lies_in(folders: &str, path: &str) -> bool {
    path.split('/').rev().skip(1).any(|folder| lists(folders, &folder.to_lowercase()))
}

/// Whether `path` is `folder` or lies in it.
pub(crate) fn is_within(path: &str, folder: &str) -> bool {
    Path::new(path).starts_with(folder)
}

pub(crate) fn is_note(path: &str) -> bool {
    Assistant::ALL.iter().any(|assistant| assistant.is_note_path(path))
}

pub(crate) fn is_assistant_setting(path: &str) -> bool {
    path.starts_with('.') && SETTINGS.split_ascii_whitespace().any(|it| is_within(path, it))
}

/// Whether `path` may decide what `setup` installs.
pub(crate) fn is_lock_file(path: &str) -> bool {
    let name = name_of(path);
    let is_for_pip = path.contains("requirements") || name.starts_with("constraints");
    lists(MANIFESTS, name) || name.ends_with(".lock") || (is_for_pip && name.ends_with(".txt"))
}

fn has_code_extension(path: &str) -> bool {
    name_of(path)
        .rsplit_once('.')
        .is_some_and(|(_, end)| lists(CODE_EXTENSIONS, &end.to_lowercase()))
}

/// Whether `path` is named as a test is, so that a test runner can be given it.
pub(crate) fn is_runnable_test(path: &str) -> bool {
    let (stem, ending) = name_of(path).rsplit_once('.').unwrap_or_default();
    let endings = ["_test", "_tests", "_spec", ".test", ".spec", "Test", "Tests"];
    // Node's runners take any file in the folder of tests.
    let is_for_node = lists("js mjs cjs jsx ts tsx", ending)
        && path.rsplit('/').nth(1).is_some_and(|folder| lists("test tests __tests__", folder))
        && !stem.starts_with('_')
        && !stem.ends_with(TYPE_TEST);
    has_code_extension(path)
        && (stem.starts_with("test_")
            || lists("test tests", stem)
            || endings.iter().any(|ending| stem.ends_with(ending))
            || is_for_node)
}

/// Whether `path` is a test, or the data or a helper of one.
pub(crate) fn is_test(path: &str) -> bool {
    let name = name_of(path);
    is_runnable_test(path)
        || lies_in(TEST_FOLDERS, path)
        || name == "conftest.py"
        || name.contains(TYPE_TEST)
}

/// Whether `path` is code of the product itself.
pub(crate) fn is_source(path: &str) -> bool {
    has_code_extension(path) && !is_test(path) && !lies_in(SAMPLE_FOLDERS, path) && !is_note(path)
}

/// The words of a shell command, which may be programs or paths.
pub(crate) fn words(command: &str) -> impl Iterator<Item = &str> {
    let ends_word = |c: char| c.is_whitespace() || ";&|()<>=\"'`".contains(c);
    command.split(ends_word).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runner_is_given_tests_and_neither_their_helpers_nor_their_data() {
        for path in ["tests/test_a.py", "src/a.spec.ts", "test/parse.js", "a_test.go"] {
            assert!(is_runnable_test(path), "{path}");
        }
        for path in ["tests/util.py", "test/_util.js", "test/data/a.js", "index.test-d.ts"] {
            assert!(is_test(path) && !is_runnable_test(path) && !is_source(path), "{path}");
        }
    }
}
