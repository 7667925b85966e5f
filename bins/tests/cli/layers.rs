//! The workspace's shape: which crate may know which, and under what licence.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use serde_json::Value;

/// Each library, with the libraries directly below it. It may use those, and all below them.
const LAYERS: &[(&str, &[&str])] = &[
    ("world-core", &[]),
    ("world-lua", &["world-core"]),
    ("world-server", &["world-lua"]),
    ("memory-store", &[]),
    ("elo", &[]),
    ("stats", &[]),
    ("runner", &[]),
    ("notes-eval", &["stats", "runner", "memory-store"]),
    ("agent-harness", &["memory-store"]),
    ("eval-suite", &["agent-harness", "notes-eval"]),
    ("repo-suite", &["agent-harness", "notes-eval"]),
    ("chess-arena", &["eval-suite", "elo"]),
    ("island", &["world-server", "eval-suite"]),
    ("scheduler", &["eval-suite"]),
    ("viewer", &["island", "chess-arena"]),
];
/// These may use any library, and nothing may use them.
const TOP: &[&str] = &["playlab", "playlab-benches", "playlab-examples", "playlab-fuzz"];

fn cargo(args: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    let output =
        cargo.args(args.split(' ')).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn members() -> BTreeMap<String, Value> {
    let metadata: Value =
        serde_json::from_str(&cargo("metadata --format-version 1 --no-deps --offline")).unwrap();
    let packages = metadata["packages"].as_array().unwrap().iter();
    packages.map(|package| (package["name"].as_str().unwrap().into(), package.clone())).collect()
}

fn below(library: &str) -> BTreeSet<&'static str> {
    let (_, next) =
        LAYERS.iter().find(|(name, _)| *name == library).expect("every library has a layer");
    next.iter().flat_map(|name| below(name).into_iter().chain([*name])).collect()
}

#[test]
fn no_arrow_points_up() {
    for (name, package) in members().iter().filter(|(name, _)| !TOP.contains(&name.as_str())) {
        let allowed = below(&name["playlab-".len()..]);
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        for used in
            dependencies.filter(|it| it["path"].is_string()).map(|it| it["name"].as_str().unwrap())
        {
            let is_below = used.strip_prefix("playlab-").is_some_and(|it| allowed.contains(it));
            assert!(is_below || used == name, "{name} may not depend on {used}");
        }
    }
}

fn tree(name: &str) -> String {
    cargo(&format!("tree --offline --edges normal --prefix none --format {{p}}:{{l}} -p {name}"))
}

#[test]
fn a_library_pulls_in_no_heavy_crate_that_it_can_do_without() {
    for (library, heavy) in [
        ("elo", "tokio rapier3d"),
        ("memory-store", "tokio rapier3d"),
        ("stats", "tokio rusqlite"),
        ("runner", "tokio"),
        ("notes-eval", "tokio rapier3d"),
        ("repo-suite", "rapier3d mlua shakmaty"),
        ("world-core", "tokio mlua"),
        ("world-lua", "tokio"),
        ("chess-arena", "rapier3d mlua"),
        ("eval-suite", "rapier3d mlua shakmaty"),
    ] {
        let tree = tree(&format!("playlab-{library}"));
        let is_used = |name: &&str| tree.lines().any(|line| line.starts_with(&format!("{name} ")));
        assert_eq!(heavy.split(' ').find(is_used), None, "{library}");
    }
}

#[test]
fn a_permissive_crate_pulls_in_nothing_under_the_gpl() {
    for (name, package) in members() {
        if TOP.contains(&name.as_str()) || name == "playlab-chess-arena" {
            assert_eq!(package["license"], "GPL-3.0-or-later");
            continue;
        }
        assert_eq!(package["license"], "MIT OR Apache-2.0");
        let tree = tree(&name);
        let is_copyleft = |line: &&str| line.starts_with("shakmaty") || line.contains(":GPL");
        assert_eq!(tree.lines().find(is_copyleft), None, "{name}");
    }
}
