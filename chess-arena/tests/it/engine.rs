//! The real Stockfish as yardstick and analyst.

use std::os::unix::fs::PermissionsExt;

use playlab_chess_arena::*;

use crate::desk::*;

fn moves(desk: &Desk) -> Vec<Action> {
    desk.lab().turns(1, 0).unwrap().into_iter().map(|it| it.turn.action).collect()
}

/// Stockfish behind a script that does `trouble` at the fifth search while the file `ill` exists.
fn sickly(trouble: &str) -> Desk {
    let desk = Desk::new(&format!(
        "[yardstick]\nprogram = './engine'\ntimeout_seconds = 3\n{}",
        scripted("ada", "")
    ));
    let script = format!(
        "#!/bin/sh\ncd \"$(dirname \"$0\")\"; PATH=$PATH:/usr/games; echo >> starts\n\
         while read -r line; do case $line in go*) echo >> searches;; esac\n\
         if [ -e ill ] && [ $(wc -l < searches) -ge 5 ]; then {trouble}; fi; echo \"$line\"; done | stockfish\n"
    );
    std::fs::set_permissions(desk.write("engine", script), PermissionsExt::from_mode(0o755))
        .unwrap();
    desk.write("ill", "");
    desk.write("searches", "");
    desk
}

#[test]
fn an_engine_that_dies_or_hangs_changes_no_move() {
    let calm = Desk::new(&format!("[yardstick]\n{}", scripted("ada", "")));
    calm.play().unwrap();
    for trouble in ["rm ill; exit", "rm ill; continue"] {
        let desk = sickly(trouble);
        desk.play().unwrap();
        assert!(!desk.0.path().join("ill").exists());
        assert_eq!(moves(&desk), moves(&calm));
    }
    let desk = sickly("exit");
    assert!(matches!(desk.play(), Err(LabError::Paused(_))));
    assert_eq!(desk.lab().game(1).unwrap().outcome, None);
    assert_eq!(std::fs::read(desk.0.path().join("starts")).unwrap().len(), 3);
    std::fs::remove_file(desk.0.path().join("ill")).unwrap();
    desk.play().unwrap();
    assert_eq!(moves(&desk), moves(&calm));
}

#[test]
fn a_changed_yardstick_needs_a_new_name() {
    let desk = Desk::new(&format!("{BUILT_IN}{}", scripted("ada", "")));
    desk.play().unwrap();
    desk.set(&format!("[yardstick]\n{}", scripted("ada", "")));
    let refusal = desk.play().unwrap_err().to_string();
    assert!(
        refusal.contains("was built-in 1") && refusal.contains("now be Stockfish"),
        "{refusal}"
    );
    desk.set(&format!("[yardstick]\nname = 'fish'\n{}", scripted("ada", "")));
    assert_eq!(desk.play().unwrap().white.name, "fish");
}

#[test]
fn the_analyst_finds_more_fault_with_a_scripted_player_than_with_an_engines_advice() {
    let player = scripted("ada", "switches.engine = true");
    let desk = Desk::new(&format!(
        "{BUILT_IN}[analyst]\nnodes = 3000\n[tools]\nengine_nodes = 3000\n{player}"
    ));
    assert!(desk.play().unwrap().analyst.unwrap().starts_with("Stockfish"));
    assert!(
        desk.texts(Station::Research)[0].as_ref().unwrap().starts_with("Engine: it would play")
    );
    let trends = desk.lab().trends().unwrap();
    assert_eq!((trends[0].player.as_str(), trends[0].centipawn_loss), ("ada", Some(0.0)));
    assert!(trends[1].centipawn_loss.unwrap() > 30.0, "{trends:?}");
}

#[test]
fn a_ladder_puts_random_play_below_its_anchor() {
    let mut ladder = Ladder::default();
    (ladder.rungs, ladder.pairs) = (vec![1.0], 2);
    let found = ladder.climb(|_, _| {}).unwrap();
    assert_eq!(found.games, 4);
    assert!(found.rungs[0].rating.elo < 1350.0);
}

#[test]
fn the_check_up_names_the_installed_version() {
    assert!(check_stockfish().detail.starts_with("Stockfish "));
}
