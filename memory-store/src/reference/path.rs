//! Tells a path from the other things that notes put in backticks.

/// Endings that make a bare name a file.
const EXTENSIONS: &str = "c cc cfg cjs cmake conf cpp cs css csv dart ex exs go gradle h hpp html \
    ini ipynb java js json jsonc jsonl jsx kt kts lock lua md mdc mdx mjs mk php proto ps1 py pyi rb \
    rs rst scala scss sh sql svelte swift tf toml ts tsx txt vue xml yaml yml zig";
const NAMES: [&str; 5] = ["Makefile", "Dockerfile", "justfile", "Gemfile", "go.mod"];

/// The path that a span of code is, if it is one.
pub(super) fn of_code(code: &str) -> Option<String> {
    // As in `src/app.py:12`, `tests/a.py::test_b` and `README.md#usage`.
    let path = code.split([':', '#']).next().filter(|_| !code.contains("://"))?;
    let is_plain = |c: char| c.is_alphanumeric() || "._-/*~@+[]{}<>".contains(c);
    let has_letters = path.contains(char::is_alphabetic);
    let is_path = (path.contains('/') && !path.starts_with(['@', '<'])) || is_file_name(path);
    (has_letters && is_path && path.chars().all(is_plain)).then(|| path.into())
}

/// In prose only a file in a folder counts, since "and/or" and "Node.js" are no paths.
pub(super) fn of_word(word: &str) -> Option<String> {
    let word = word.trim_start_matches(['(', '"', '\'']);
    let path = of_code(word.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '"', '\'']))?;
    path.rsplit_once('/').is_some_and(|(_, name)| is_file_name(name)).then_some(path)
}

pub(super) fn of_link(target: &str) -> Option<String> {
    let path = target.split(['#', '?']).next()?;
    let is_local = !path.is_empty() && !path.contains(':') && !path.starts_with("//");
    is_local.then(|| path.replace("%20", " "))
}

fn is_file_name(name: &str) -> bool {
    let is_known = |(stem, end): (&str, &str)| {
        !stem.is_empty() && EXTENSIONS.split_whitespace().any(|known| known == end)
    };
    NAMES.contains(&name) || name.rsplit_once('.').is_some_and(is_known)
}

pub(super) fn is_used_in(path: &str, action: &str) -> bool {
    // Of a pattern, the folder before it counts.
    let fixed = match path.find(['*', '{', '<']) {
        Some(at) => &path[..path[..at].rfind('/').unwrap_or(0)],
        None => path,
    };
    let fixed = fixed.trim_start_matches("../").trim_start_matches("./").trim_matches('/');
    let is_in_name = |c: char| c.is_alphanumeric() || "._-".contains(c);
    !fixed.is_empty()
        && action.match_indices(fixed).any(|(at, _)| {
            !action[..at].ends_with(is_in_name)
                && !action[at + fixed.len()..].starts_with(is_in_name)
        })
}
