//! Endgames from Syzygy tables.

use std::path::Path;

use playlab_agent_harness::{Halt, Status};
use shakmaty::{Chess, Position};
use shakmaty_syzygy::{AmbiguousWdl, SyzygyError, Tablebase};

use super::Advice;
use crate::position::san;

/// For the side to move. The tables cannot always tell whether fifty moves will pass first.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Win,
    MaybeWin,
    Draw,
    MaybeLoss,
    Loss,
}

pub(super) fn open(folder: &Path) -> Result<Tablebase<Chess>, String> {
    let mut tables = Tablebase::new();
    match tables.add_directory(folder).map_err(|cause| cause.to_string())? {
        0 => Err("it holds no Syzygy table".into()),
        _ => Ok(tables),
    }
}

pub(super) fn advice(tables: &Tablebase<Chess>, position: &Chess) -> Result<Option<Advice>, Halt> {
    if position.board().occupied().count() > tables.max_pieces() {
        return Ok(None);
    }
    let probe = || {
        Ok((tables.probe_wdl(position)?, tables.probe_dtz(position)?, tables.best_move(position)?))
    };
    match probe() {
        Ok((value, distance, best)) => {
            let verdict = match value {
                AmbiguousWdl::Win => Verdict::Win,
                AmbiguousWdl::MaybeWin => Verdict::MaybeWin,
                AmbiguousWdl::MaybeLoss => Verdict::MaybeLoss,
                AmbiguousWdl::Loss => Verdict::Loss,
                _ => Verdict::Draw,
            };
            let distance = distance.ignore_rounding().0.into();
            Ok(Some(endgame(position, verdict, Some(distance), best.map(|(best, _)| best))))
        }
        Err(cause @ SyzygyError::ProbeFailed { .. }) => Err(Halt::new(Status::HostFault, cause)),
        Err(_) => Ok(None),
    }
}

/// The same words for local tables and for Lichess.
pub(super) fn endgame(
    position: &Chess,
    verdict: Verdict,
    dtz: Option<i64>,
    best: Option<shakmaty::Move>,
) -> Advice {
    let verdict = match verdict {
        Verdict::Win => "a win for you",
        Verdict::MaybeWin => "a win for you, unless the fifty-move rule comes first",
        Verdict::Draw => "a draw for you",
        Verdict::MaybeLoss => "a loss for you, unless the fifty-move rule comes first",
        Verdict::Loss => "a loss for you",
    };
    let distance = dtz.map(|dtz| format!(" (DTZ {dtz})")).unwrap_or_default();
    let hint =
        best.map(|best| format!("; the best move is {}", san(position, best))).unwrap_or_default();
    Advice { text: format!("Endgame tables: {verdict}{distance}{hint}."), best }
}

#[test]
fn the_tables_give_known_distances() {
    let Some(data) = crate::test_data::folder() else { return };
    let tables = open(&data.join("syzygy")).unwrap();
    let told =
        |fen| advice(&tables, &crate::position::position_of(fen).unwrap()).unwrap().unwrap().text;
    assert!(told("8/2K5/4B3/3N4/8/8/4k3/8 b - - 0 1").contains("a loss for you (DTZ -53)"));
    assert!(told("8/4P1k1/8/8/8/8/6K1/8 w - - 0 60").contains("a win for you (DTZ 1)"));
}
