use std::fs;

use playlab_memory_store::Assistant::{self, ClaudeCode};
use tempfile::TempDir;

use super::{Report, check};

const PROJECT: [(&str, &str); 9] = [
    (".git/HEAD", ""),
    (".gitignore", "dist/\n*.local.md\n"),
    ("package.json", r#"{"scripts": {"test:unit": ""}, "devDependencies": {"eslint": ""}}"#),
    ("web/package.json", r#"{"scripts": {"dev": ""}}"#),
    ("Makefile", "A := b\ncheck tidy: build\n\tcc x:y\nimage-%:\ninclude tools/more.mk\n"),
    ("tools/more.mk", "release:\n"),
    ("justfile", "alias t := serve\n@serve port:\n  run\n"),
    ("src/parser/lexer.ts", ""),
    ("web/src/App.tsx", ""),
];

fn folder(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let place = root.path().join(path);
        fs::create_dir_all(place.parent().unwrap()).unwrap();
        fs::write(place, text).unwrap();
    }
    root
}

fn places(report: &Report) -> Vec<String> {
    report
        .problems
        .iter()
        .map(|problem| format!("{}:{} {}", problem.file, problem.line, problem.rule))
        .collect()
}

fn in_project(files: &[(&str, &str)]) -> Report {
    check(folder(&[&PROJECT, files].concat()), Assistant::ALL).unwrap()
}

fn messages(note: &str) -> Vec<String> {
    in_project(&[("CLAUDE.md", note)]).problems.into_iter().map(|it| it.message).collect()
}

#[test]
fn a_stale_name_is_reported_with_what_may_have_been_meant() {
    for (note, message) in [
        ("Never edit `src/lexer.ts:12`.", "did it move to src/parser/lexer.ts?"),
        ("It starts in web/src/app.tsx.", "did you mean web/src/App.tsx?"),
        ("Do not touch `src/store/`.", "src/store does not exist"),
        ("The design is in `docs/design.md`.", "docs/design.md does not exist"),
        ("See `SETUP.md` first.", "SETUP.md does not exist"),
        ("For example, [this](guide.md#top).", "the link to guide.md leads nowhere"),
        ("If you add code, run `npm run test:units`.", "did you mean test:unit?"),
        ("Never commit without `pnpm lint`.", "no package.json has the script lint"),
        ("Run `npm test`.", "no package.json has the script test"),
        ("```sh\ncd web && CI=1 yarn build\n```", "no package.json has the script build"),
        ("Run `make -j4 V=1 deploy`.", "no Makefile has the target deploy"),
        ("Run `just ship`.", "no justfile has the recipe ship"),
        ("Run `./scripts/seed.sh --all`.", "the script ./scripts/seed.sh does not exist"),
        ("Run `uv run python seed.py`.", "the script seed.py does not exist"),
        ("@docs/style.md", "@docs/style.md imports nothing"),
    ] {
        let found = messages(note);
        assert!(found.len() == 1 && found[0].contains(message), "{note}: {found:?}");
    }
}

#[test]
fn a_guide_that_a_tool_installed_may_name_files_that_the_project_lacks() {
    let note = "The plan is `docs/plan.md`.";
    let report = in_project(&[(".planner/CLAUDE.md", note), (".claude/CLAUDE.md", note)]);
    assert_eq!(places(&report), [".claude/CLAUDE.md:1 missing-path"]);
}

#[test]
fn a_name_that_exists_or_need_not_is_no_problem() {
    for note in [
        "See `src/parser/lexer`, `src/parser/lexer.js`, `src/App.tsx` and `lexer.ts`.",
        "Run `make tidy`, `make image-web`, `make release`, `just t`, `just serve 80`.",
        "Run `npm run dev`, `pnpm --filter web dev`, `yarn run eslint`, `pnpm install`.",
        "The bundle is `dist/app.js`, and [mine](me.local.md) is private.",
        "Name it after its subject, e.g. `src/cart.ts`.",
        "Create `src/cart.ts` first.",
        "Users import `web/client`.",
        "`src/parser/TokenStream` follows `src/compiler/scanner` of TypeScript.",
        "The build writes `src/schema.ts`.",
        "`src/cart.ts` was removed.",
        "Read `src/cart.ts` if it exists.",
        "Use `make check`, not `make test`.",
        "Run `make sync` in the operator repo.",
        "Run `scripts/grant.sh` in `contracts/`.",
        "Tests go in `src/<name>.test.ts`, `src/**/x.ts` or `src/MyThing.ts`.",
        "## Examples\n\n- `src/cart.ts`",
        "```sh\nnpm run format # if available\ncd ../other && make it\n```",
        "Send `application/json` to `/api/users`, and keep `~/.config/app.toml`.",
        "Ask @ada about @types/node, and make sure to just try.",
        "```python\nopen('src/cart.ts')\n```",
    ] {
        assert_eq!(messages(note), [""; 0], "{note}");
    }
}

#[test]
fn targets_that_cannot_be_listed_are_not_judged() {
    let note = ("CLAUDE.md", "Run `make docs` and `npm run docs`.");
    let report = in_project(&[note, ("CMakeLists.txt", ""), ("package.json", "{,")]);
    assert_eq!(report.problems, []);
    assert_eq!(report.skipped, ["scripts are not checked: package.json is not valid JSON"]);
}

#[test]
fn a_nested_note_may_start_its_paths_at_its_folder_or_above() {
    let note = "`src/App.tsx` calls `src/parser/lexer.ts`.\n\n`src/Cart.tsx` sells.";
    let generic = [("templates/AGENTS.md", note), (".claude/skills/shop/SKILL.md", note)];
    let report = in_project(&[("web/CLAUDE.md", note), generic[0], generic[1]]);
    assert_eq!(places(&report), ["web/CLAUDE.md:3 missing-path"]);
}

#[test]
fn an_import_starts_at_its_own_file_and_takes_only_some_endings() {
    let notes = [(".claude/CLAUDE.md", "@a.md\n\n@b.mdx"), ("a.md", "A"), (".claude/b.mdx", "B")];
    let found = in_project(&notes).problems;
    assert!(found[0].message.contains("starts at the folder of the file"), "{found:?}");
    assert!(found[1].line == 3 && found[1].message.contains("no .mdx file"), "{found:?}");
}

#[test]
fn a_note_is_a_duplicate_only_of_one_in_the_same_prompt() {
    let rule = "- Always run the formatter before you commit a change.\n";
    let reworded = "# Git\n\n- Before committing a change, always run the formatter.\n";
    let notes = [("CLAUDE.md", rule), ("AGENTS.md", rule), (".claude/rules/git.md", reworded)];
    assert_eq!(places(&in_project(&notes)), ["CLAUDE.md:1 duplicate"]);
    assert_eq!(messages("- Indent all code with tabs.\n- Indent all code with tabs.").len(), 1);
    assert_eq!(messages("- 提交之前必须运行全部测试\n- 提交之前必须运行全部测试").len(), 1);
    let both = format!("{rule}- Sort the properties of a rule by name.\n");
    for apart in [
        &format!("## CSS\n{both}## SCSS\n{both}"),
        "- Agents commit directly to the branch.\n- Agents commit directly to the worktree.",
        "- Do commit the lock file with each change.\n- Do not commit the lock file with each change.",
        "- The server listens on port 80 in production.\n- The server listens on port 81 in production.",
        "# A\n1. Wait until all of the checks have passed.\n# B\n1. Wait until all of the checks have passed.",
    ] {
        assert_eq!(messages(apart), [""; 0], "{apart}");
    }
}

fn facts(count: usize) -> String {
    (1..=count).map(|line| format!("- Fact {line:055}.\n")).collect()
}

#[test]
fn text_past_a_limit_is_reported_at_its_first_line() {
    let long = facts(600);
    let notes = [("AGENTS.md", &*long), ("memory/MEMORY.md", &facts(201))];
    let found = places(&in_project(&notes));
    assert_eq!(found, ["AGENTS.md:513 over-limit", "memory/MEMORY.md:201 over-limit"]);
    assert_eq!(check(folder(&notes[..1]), &[ClaudeCode]).unwrap().problems, []);
    let raised = (".codex/config.toml", "project_doc_max_bytes = 65536");
    assert_eq!(in_project(&[notes[0], raised]).problems, []);
}

#[test]
fn a_plain_folder_is_checked_for_links_repeats_and_the_limit_of_auto_memory() {
    let index = format!("- [Tea](tea.md)\n- Run `make tea` in `src/kitchen.py`.\n{}", facts(199));
    let report = check(folder(&[("MEMORY.md", &index)]), Assistant::ALL).unwrap();
    assert_eq!(places(&report), ["MEMORY.md:1 missing-path", "MEMORY.md:201 over-limit"]);
}

#[test]
fn a_file_that_no_assistant_loads_is_reported_unless_that_is_on_purpose() {
    let report = in_project(&[
        ("AGENTS.md", "Read .claude/rules/named.txt."),
        (".claude/rules/named.txt", "A"),
        (".claude/rules/style.mdc", "B"),
        (".agents/skills/ship/SKILL.md", "No front matter."),
        (".claude/skills/pay/SKILL.md", "---\ndisable-model-invocation: true\n---\nC"),
        (".cursorrules", "D"),
        ("web/.agents/skills/draw/SKILL.md", "---\nname: draw\ndescription: E\n---\n"),
    ]);
    let expected = [".agents/skills/ship/SKILL.md", ".claude/rules/style.mdc"];
    assert_eq!(places(&report), expected.map(|file| format!("{file}:1 never-loaded")));
}

#[test]
fn a_marker_silences_its_line_the_next_note_or_a_section() {
    let note = "`src/a.ts` <!-- playlab: ignore -->\n`src/b.ts`\n\n<!-- playlab: ignore -->\n\
        - `src/c.ts`\n- `src/d.ts`\n\n```sh\nmake one # playlab: ignore\nmake two\n```\n\n\
        ## Shop <!-- playlab: ignore -->\n\n`src/e.ts`\n\n## Cart\n\n`src/f.ts`";
    let unloaded = (".claude/rules/a.mdc", "---\nglobs: a\n---\n<!-- playlab: ignore -->");
    let report = in_project(&[("CLAUDE.md", note), unloaded]);
    assert_eq!(report.problems.iter().map(|it| it.line).collect::<Vec<_>>(), [2, 6, 10, 19]);
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let note = "# Café\n\n- Run `make test`\n  on `src/é.ts`.\n\n@gone.md\n";
    let clean = in_project(&[("CLAUDE.md", note)]).problems;
    assert_eq!(clean.iter().map(|it| it.line).collect::<Vec<_>>(), [3, 4, 6]);
    for ending in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{}", note.replace('\n', ending));
        assert_eq!(in_project(&[("CLAUDE.md", &saved)]).problems, clean);
    }
}
