//! Commands as notes write them: with placeholders, and often not valid in a shell.

use super::{Reference, ReferenceKind};

const PROGRAMS: &str = "bash bazel biome black brew bun bundle bunx cargo cmake composer ctest curl \
    dart deno docker docker-compose dotnet eslint flake8 flutter gh git go gofmt golangci-lint \
    gradle grep hatch helm isort jest just kubectl make mise mix mvn mypy ninja node nox npm npx nx \
    pdm php pip pip3 pipx pnpm poetry pre-commit prettier pylint pyright pytest python python3 \
    rails rake rg rspec ruby ruff rustfmt rustup sbt sed sh swift task terraform tox tsc tsx turbo \
    uv uvx vitest xcodebuild yarn zig";
/// Words of the shell itself, which name no tool.
const KEYWORDS: &str =
    "case do done echo elif else esac exit export fi for function if set then while";

/// The commands in `code`, which starts on `line`. Unless it `is_shell`, a line counts only if it
/// looks like a command.
pub(super) fn all_in(code: &str, line: usize, is_shell: bool) -> Vec<Reference> {
    let (mut found, mut folder, mut document_end) = (Vec::new(), None::<String>, None);
    let mut lines = code.lines().zip(line..);
    while let Some((first, line)) = lines.next() {
        if let Some(end) = &document_end {
            document_end = document_end.clone().filter(|_| first.trim() != end);
            continue;
        }
        let mut text = first.trim().trim_start_matches("$ ").to_owned();
        while text.ends_with('\\')
            && let Some((more, _)) = lines.next()
        {
            text.pop();
            text.push_str(more.trim());
        }
        let tag = text.split_once("<<").and_then(|(_, rest)| rest.split_whitespace().next());
        let tag = tag.filter(|tag| !tag.starts_with('<'));
        document_end = tag.map(|tag| tag.trim_matches(['-', '\'', '"']).to_owned());
        for part in split(&text) {
            let words: Vec<&str> =
                part.split_whitespace().skip_while(|word| is_assignment(word)).collect();
            match words[..] {
                ["cd", place, ..] => {
                    folder = Some(folder.map_or(place.into(), |above| format!("{above}/{place}")));
                }
                [program, ..] if is_command(program, &words, is_shell) => found.push(Reference {
                    kind: ReferenceKind::Command,
                    text: words.join(" "),
                    line,
                    folder: folder.clone(),
                }),
                _ => {}
            }
        }
    }
    found
}

/// The simple commands of a line, without its comment.
fn split(line: &str) -> Vec<&str> {
    let (mut parts, mut start, mut quote, mut before) = (Vec::new(), 0, None, ' ');
    for (at, c) in line.char_indices() {
        match (quote, c) {
            (Some(open), _) => quote = quote.filter(|_| c != open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '#') if before.is_whitespace() => {
                parts.push(&line[start..at]);
                return parts;
            }
            (None, '&' | '|' | ';') if before != '>' => {
                parts.push(&line[start..at]);
                start = at + 1;
            }
            _ => {}
        }
        before = c;
    }
    parts.push(&line[start..]);
    parts
}

fn is_assignment(word: &str) -> bool {
    let is_name =
        |name: &str| name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
    word.split_once('=').is_some_and(|(name, _)| is_name(name))
}

fn is_command(program: &str, words: &[&str], is_shell: bool) -> bool {
    let is_among = |list: &str| list.split_whitespace().any(|known| known == program);
    let is_name = program.starts_with(|c: char| c.is_ascii_lowercase() || c == '.')
        && program.chars().all(|c| c.is_ascii_alphanumeric() || "._-/".contains(c));
    let has_flag = words.iter().any(|word| is_flag(word));
    is_name
        && !is_among(KEYWORDS)
        && (is_shell || has_flag || is_among(PROGRAMS) || program.starts_with("./"))
}

fn is_flag(word: &str) -> bool {
    word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic)
}

pub(super) fn is_used_in(command: &str, action: &str) -> bool {
    let (wanted, used) = (words(command), words(action));
    let Some((program, rest)) = wanted.split_first() else { return false };
    let is_script = |word: &str| {
        [".py", ".sh", ".js", ".mjs", ".ts", ".rb"].iter().any(|end| word.ends_with(end))
    };
    let runs_scripts = ["python", "python3", "node", "sh", "bash", "ruby", "tsx"].contains(program);
    let is_subcommand = |word: &&&str| {
        word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || ":-".contains(c))
            && (!word.starts_with('-') || **word == "-m")
            || (runs_scripts && is_script(word))
    };
    let subcommands: Vec<&str> = rest.iter().take_while(is_subcommand).take(2).copied().collect();
    let mut starts = (0..used.len()).filter(|&at| {
        used[at].strip_suffix(program).is_some_and(|above| above.is_empty() || above.ends_with('/'))
    });
    starts.any(|at| {
        let after = &used[at + 1..];
        after.starts_with(&subcommands)
            && rest.iter().filter(|word| is_flag(word)).all(|flag| after.contains(flag))
    })
}

fn words(command: &str) -> Vec<&str> {
    let words = command.split(|c: char| c.is_whitespace() || "\"'&|;()=".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| word.trim_start_matches("./")).collect()
}
