//! What a newcomer meets first.

use std::process::Command;

use crate::study::ends;

fn playlab(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_playlab"));
    command.args(args);
    command
}

/// Checks a command's help and that of all below it, and gives their number.
fn check_help(path: &[&str]) -> usize {
    let (help, _) = ends(0, playlab(path).arg("--help").env("NO_COLOR", "1"));
    assert!(help.contains("\nExample") && !help.contains('\x1b'), "{path:?}:\n{help}");
    let listed = help.split_once("Commands:\n").map_or("", |(_, rest)| rest).lines();
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|it| *it != "help");
    1 + names.map(|name| check_help(&[path, &[name]].concat())).sum::<usize>()
}

#[test]
fn every_help_has_an_example() {
    assert!(check_help(&[]) > 25);
}

#[test]
fn completions_know_the_commands_and_survive_a_closed_pipe() {
    assert!(ends(0, &mut playlab(&["completions", "bash"])).0.contains("--retry-failed"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(ends(0, playlab(&["completions", "zsh"]).stdout(writer)).1, "");
}
