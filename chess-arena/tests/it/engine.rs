//! The real Stockfish as yardstick and analyst.

use std::os::unix::fs::PermissionsExt;

use playlab_chess_arena::*;

use crate::test_lab::*;

fn moves(test_lab: &TestLab) -> Vec<Action> {
    test_lab.lab().turns(1, 0).unwrap().into_iter().map(|it| it.turn.action).collect()
}

/// Stockfish behind a script that does `fault` at the fifth search while the file `ill` exists.
fn with_faulty_engine(fault: &str) -> TestLab {
    let test_lab = TestLab::new(&format!(
        "[yardstick]\nprogram = './engine'\ntimeout_seconds = 3\n{}",
        scripted("ada", "")
    ));
    let script = format!(
        "#!/bin/sh\ncd \"$(dirname \"$0\")\"; PATH=$PATH:/usr/games; echo >> starts\n\
         while read -r line; do case $line in go*) echo >> searches;; esac\n\
         if [ -e ill ] && [ $(wc -l < searches) -ge 5 ]; then {fault}; fi; echo \"$line\"; done | stockfish\n"
    );
    std::fs::set_permissions(test_lab.write("engine", script), PermissionsExt::from_mode(0o755))
        .unwrap();
    test_lab.write("ill", "");
    test_lab.write("searches", "");
    test_lab
}

#[test]
fn an_engine_that_dies_or_hangs_changes_no_move() {
    let healthy = TestLab::new(&format!("[yardstick]\n{}", scripted("ada", "")));
    healthy.play().unwrap();
    for fault in ["rm ill; exit", "rm ill; continue"] {
        let test_lab = with_faulty_engine(fault);
        test_lab.play().unwrap();
        assert!(!test_lab.0.path().join("ill").exists());
        assert_eq!(moves(&test_lab), moves(&healthy));
    }
    let test_lab = with_faulty_engine("exit");
    assert!(matches!(test_lab.play(), Err(LabError::Paused(_))));
    assert_eq!(test_lab.lab().game(1).unwrap().outcome, None);
    assert_eq!(std::fs::read(test_lab.0.path().join("starts")).unwrap().len(), 3);
    std::fs::remove_file(test_lab.0.path().join("ill")).unwrap();
    test_lab.play().unwrap();
    assert_eq!(moves(&test_lab), moves(&healthy));
}

#[test]
fn a_changed_yardstick_needs_a_new_name() {
    let test_lab = TestLab::new(&format!("{BUILT_IN}{}", scripted("ada", "")));
    test_lab.play().unwrap();
    test_lab.set(&format!("[yardstick]\n{}", scripted("ada", "")));
    let refusal = test_lab.play().unwrap_err().to_string();
    assert!(
        refusal.contains("was built-in 1") && refusal.contains("now be Stockfish"),
        "{refusal}"
    );
    test_lab.set(&format!("[yardstick]\nname = 'fish'\n{}", scripted("ada", "")));
    assert_eq!(test_lab.play().unwrap().white.name, "fish");
}

#[test]
fn the_analyst_finds_more_fault_with_a_scripted_player_than_with_an_engines_advice() {
    let player = scripted("ada", "switches.engine = true");
    let test_lab = TestLab::new(&format!(
        "{BUILT_IN}[analyst]\nnodes = 3000\n[tools]\nengine_nodes = 3000\n{player}"
    ));
    assert!(test_lab.play().unwrap().analyst.unwrap().starts_with("Stockfish"));
    assert!(
        test_lab.texts(Station::Research)[0].as_ref().unwrap().starts_with("Engine: it would play")
    );
    let trends = test_lab.lab().trends().unwrap();
    assert_eq!((trends[0].player.as_str(), trends[0].centipawn_loss), ("ada", Some(0.0)));
    assert!(trends[1].centipawn_loss.unwrap() > 30.0, "{trends:?}");
}

#[test]
fn calibration_puts_random_play_below_its_anchor() {
    let mut calibrator = Calibrator::default();
    (calibrator.rungs, calibrator.pairs) = (vec![1.0], 2);
    let found = calibrator.run(|_, _| {}).unwrap();
    assert_eq!(found.games, 4);
    assert!(found.rungs[0].rating.elo < 1350.0);
}

#[test]
fn the_check_up_names_the_installed_version() {
    assert!(check_stockfish().detail.starts_with("Stockfish "));
}
