use playlab_memory_store::{Reference, ReferenceKind};

use crate::memory;

fn references(text: &str) -> Vec<Reference> {
    memory("N.md", text).entries().iter().flat_map(|entry| entry.references()).collect()
}

#[test]
fn commands_and_paths_are_found_with_their_lines() {
    let text = "- Run `CI=1 npm test && make lint`, then read `src/app.py:12`\n  and docs/api.md.\n\
                - Call `load()` and/or `a.b` in Node.js; see [`x.md`](../x.md#top) or [y](https://y.example/y.md).\n\n\
                ```sh\n# Build\ncd web\n$ ./build.sh \\\n  --fast | tee log # slow\ncat <<EOF\nmake believe\nEOF\n```\n\n\
                ```python\nmake = 1\n```\n";
    let found = references(text);
    let seen: Vec<_> =
        found.iter().map(|named| (named.line, named.kind, named.text.as_str())).collect();
    use ReferenceKind::{Command, Link, Path};
    let expected = [
        (1, Command, "npm test"),
        (1, Command, "make lint"),
        (1, Path, "src/app.py"),
        (2, Path, "docs/api.md"),
        (3, Link, "../x.md"),
        (8, Command, "./build.sh --fast"),
        (8, Command, "tee log"),
        (10, Command, "cat <<EOF"),
    ];
    assert_eq!(seen, expected);
    assert_eq!(found[5].folder.as_deref(), Some("web"));
}

#[test]
fn a_command_is_used_with_its_subcommands_and_flags_whatever_its_arguments() {
    for (note, used, unused) in [
        ("`uv run pytest tests/test_a.py`", "cd x && uv run pytest -q", "uv run ruff"),
        ("`git push --force`", "git push origin --force", "git push --force-with-lease"),
        ("`python -m pytest`", "/usr/bin/python -m pytest a.py", "python -m pip"),
        ("`python tools/gen.py <name>`", "python ./tools/gen.py user", "python other.py"),
        ("`pip`", "bash -lc 'pip install x'", "pipx run x"),
        ("`docs/api.md`", "Read /workspace/docs/api.md", "cat mydocs/api.md"),
        ("`tests/**/*.py`", "ls tests/unit", "ls tests_old"),
    ] {
        let named = &references(note)[0];
        assert!(named.is_used_in(used) && !named.is_used_in(unused), "{note}");
    }
}
