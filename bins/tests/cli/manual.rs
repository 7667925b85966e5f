//! The README and docs/: their links lead somewhere, and their commands work.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::study::ends;

const PLAYLAB: &str = env!("CARGO_BIN_EXE_playlab");

/// The lines that are run, by how they start. Any other needs a key, a fixed port or minutes.
const CHEAP: [&str; 12] = [
    "chess init",
    "chess ratings",
    "chess week",
    "memory ",
    "study compare",
    "study plan examples",
    "study run examples/flashcards",
    "study verify results",
    "suite plan",
    "view results --export",
    "world check",
    "world new",
];

/// What the pages take their reader to have.
const SET_UP: &str = r#"set -e
    mkdir notes; echo '- The rock makes cubes.' >notes/NOTES.md; playlab memory snapshot notes
    echo '- Rings roll.' >>notes/NOTES.md; cp -r notes my-notes
    printf '#!/bin/sh\ngrep -rh rock "$MEMORY_DIR" | wc -l\n' >score.sh; chmod +x score.sh
    cat >small.toml <<END
name = "small"
stage = "island"
clock = "stepped"
play = { length = "20s" }
evaluate = { length = "1s", goals = ["many-5-towers", "tallest-tower"] }
arm = [
    { name = "played", agents = 3, agent = { kind = "explorer" } },
    { name = "fresh", agents = 3, play = false, agent = { kind = "explorer" } },
]
END
    playlab study run small.toml --out results
    cp notes/NOTES.md AGENTS.md
    cat >playlab.toml <<'END'
run = 'grep -qs rock "$MEMORY_DIR/AGENTS.md"; echo "{\"score\": $((1 - $?)), \"usd\": 1}"'
notes = ["AGENTS.md"]
task = [{ name = "cubes" }]
END
    git init -q -b main; echo '/*/' >.gitignore; git add -A
    git -c user.name=a -c user.email=a@b commit -qm Begin"#;

#[derive(Default)]
struct Page {
    path: PathBuf,
    anchors: Vec<String>,
    links: Vec<String>,
    /// The code within sentences and tables.
    spans: Vec<String>,
    /// The lines of its `sh` blocks.
    lines: Vec<String>,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap();
        let (mut page, mut words, mut is_shell) =
            (Self { path, ..Self::default() }, String::new(), false);
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    is_shell = kind == CodeBlockKind::Fenced("sh".into());
                    words.clear();
                }
                Event::Text(text) => words += &text,
                Event::Code(code) => {
                    words += &code;
                    page.spans.push(code.into_string());
                }
                Event::End(TagEnd::Heading(_)) => {
                    words.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                    page.anchors.push(words.to_lowercase().replace(' ', "-"));
                }
                Event::End(TagEnd::CodeBlock) if is_shell => {
                    page.lines.extend(words.replace("\\\n", "").lines().map(Into::into));
                }
                _ => {}
            }
        }
        page
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The README, and then the others.
fn pages() -> Vec<Page> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|item| item.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    [root().join("README.md")].into_iter().chain(docs).map(Page::read).collect()
}

#[test]
fn every_link_leads_somewhere_and_the_readme_to_every_page() {
    let pages = pages();
    for page in &pages {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let is_there = target.exists()
                && (anchor.is_empty() || Page::read(target).anchors.contains(&anchor.into()));
            assert!(is_there, "{link} in {}", page.path.display());
        }
    }
    for Page { path, .. } in &pages[1..] {
        assert!(pages[0].links.iter().any(|link| root().join(link) == *path), "{path:?}");
    }
}

#[test]
fn every_test_that_the_limits_name_exists() {
    let mut grep = Command::new("grep");
    grep.args(["-rhA1", "--include=*.rs", "--exclude-dir=target", "--exclude-dir=.tools"]);
    let (tests, _) = ends(0, grep.args(["--exclude-dir=node_modules", r"#\[test\]"]).arg(root()));
    let spans = Page::read(root().join("docs/limits.md")).spans;
    let names: Vec<_> = spans.iter().filter(|span| span.matches('_').count() > 2).collect();
    assert!(names.len() > 30);
    for name in names {
        assert!(tests.contains(&format!("fn {name}(")), "{name}");
    }
}

/// With `--help` at its end, the parser reads a whole call and runs nothing.
#[test]
fn every_command_is_one_that_playlab_takes() {
    let help = |words: &[&str]| ends(0, Command::new(PLAYLAB).args(words).arg("--help")).0;
    let mut checked = 0;
    for page in pages() {
        for call in page.lines.iter().filter_map(|line| line.strip_prefix("playlab ")) {
            let words = shlex::split(call).unwrap();
            let is_ours = |word: &&str| *word != "--" && !word.starts_with(['&', '|', '<', '>']);
            help(&words.iter().map(String::as_str).take_while(is_ours).collect::<Vec<_>>());
            checked += 1;
        }
        // A synopsis has placeholders, so only its names are looked up.
        for span in &page.spans {
            let call = span.strip_prefix("playlab ");
            let words: Vec<_> = call.unwrap_or(span).split([' ', '[', ']']).collect();
            let has_verb = words.len() > 1
                && ["study", "suite", "world", "memory", "chess"].contains(&words[0]);
            if words.contains(&"=") || !(has_verb || call.is_some()) {
                continue;
            }
            let help = help(&words[..1 + usize::from(has_verb)]);
            for flag in words.iter().filter(|word| word.starts_with("--")) {
                assert!(help.contains(flag), "{span} in {}", page.path.display());
            }
            checked += 1;
        }
    }
    assert!(checked > 60);
}

#[test]
fn the_cheap_commands_of_each_page_run_in_their_order() {
    let (folder, bin) = (tempfile::tempdir().unwrap(), Path::new(PLAYLAB).parent().unwrap());
    let shell = |place: &str, line: &str| {
        let (mut shell, place) = (Command::new("sh"), folder.path().join(place));
        fs::create_dir_all(&place).unwrap();
        shell.env_clear().env("PATH", format!("{}:/usr/bin:/bin", bin.display()));
        shell.env("HOME", folder.path());
        let output = shell.current_dir(place).args(["-c", line]).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    };
    shell("start", SET_UP);
    symlink(root().join("examples"), folder.path().join("start/examples")).unwrap();
    let mut ran = 0;
    for (number, page) in pages().iter().enumerate() {
        let place = number.to_string();
        shell(&place, "cp -RP ../start/. .");
        for line in &page.lines {
            let call = line.strip_prefix("playlab ").unwrap_or_default();
            if call.starts_with("chess season lab --weeks 20") {
                shell(&place, &line.replacen("20", "1", 1));
            } else if CHEAP.iter().any(|start| call.starts_with(start)) || call.contains("--plan") {
                shell(&place, line);
                ran += 1;
            }
        }
    }
    assert!(ran > 20);
}
