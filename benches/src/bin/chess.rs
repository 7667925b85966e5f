//! The referee beside bare shakmaty, and an import of 100,000 games beside one of 10,000.
//! An argument gives the larger import another size.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;

use playlab_benches::finish;
use playlab_benches::timing::time_both;
use playlab_chess_arena::{Cast, Game, Lab};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};

/// Random legal moves, up to an ending or to `longest` half-moves.
fn random_game(random: &mut ChaCha8Rng, longest: usize) -> Vec<String> {
    let (mut game, mut moves) = (Game::default(), Vec::new());
    while game.end().is_none() && moves.len() < longest {
        let legal = game.position().legal_moves();
        let san =
            SanPlus::from_move(game.position().clone(), legal[random.random_range(0..legal.len())])
                .to_string();
        game.answer(&san);
        moves.push(san);
    }
    moves
}

fn referee(games: &[Vec<String>]) {
    for moves in games {
        let mut game = Game::default();
        moves.iter().for_each(|san| drop(black_box(game.answer(san))));
        assert_eq!(game.plies(), moves.len());
    }
}

fn bare(games: &[Vec<String>]) {
    for moves in games {
        let mut position = Chess::default();
        for san in moves {
            let read = SanPlus::from_ascii(san.as_bytes()).expect("it was written as SAN");
            position.play_unchecked(read.san.to_move(&position).expect("it was legal"));
        }
        black_box(position);
    }
}

/// Imports `file`, which has so many `games`, into a new lab.
fn import(file: &Path, games: usize) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let lab = Lab::create(folder.path(), Cast::Offline, jiff::Timestamp::now());
    let imported = lab.and_then(|lab| lab.import(file)).expect("the import works");
    assert_eq!(imported.games.iter().filter(|game| game.new).count(), games);
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let many: usize = std::env::args().nth(1).map_or(Ok(100_000), |games| games.parse())?;
    let (few, mut random) = (many / 10, ChaCha8Rng::seed_from_u64(1));
    let games: Vec<_> = (0..500).map(|_| random_game(&mut random, usize::MAX)).collect();
    let moves = games.iter().map(Vec::len).sum::<usize>() as f64;
    let times = time_both(31, 1, || referee(&games), || bare(&games));
    println!(
        "a move: ours {:.0} ns, bare {:.0} ns",
        times.ours * 1e3 / moves,
        times.baseline * 1e3 / moves
    );

    let pgn = |number: usize| {
        let (white, black) =
            (random.random_range(0..=number / 20), random.random_range(0..=number / 20));
        let (moves, result) =
            (random_game(&mut random, 80).join(" "), ["1-0", "0-1", "1/2-1/2"][number % 3]);
        format!(
            "[Round \"{number}\"]\n[White \"p{white}\"]\n[Black \"p{black}\"]\n\n{moves} {result}\n\n"
        )
    };
    let games: Vec<String> = (0..many).map(pgn).collect();
    let folder = tempfile::tempdir()?;
    let (small, large) = (folder.path().join("small.pgn"), folder.path().join("large.pgn"));
    fs::write(&small, games[..few].concat())?;
    fs::write(&large, games.concat())?;
    // Ten small imports last about as long as the large one, so a busy machine slows both alike.
    let imports =
        time_both(5, 1, || import(&large, many), || (0..10).for_each(|_| import(&small, few)));
    println!(
        "an import: {few} games {:.2} s, {many} games {:.2} s",
        imports.baseline / 1e7,
        imports.ours / 1e6
    );
    let growth = (imports.ratio * 1e3).round() / 100.0;
    let figures = serde_json::json!({"referee": times.ratio, "import_growth": growth});
    Ok(finish(&figures, &[("referee", 0.0..=2.0), ("import_growth", 0.0..=12.0)]))
}
