//! The referee beside bare shakmaty, and an import of 100,000 games beside one of 10,000.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::time::Instant;

use playlab_benches::race::race;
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

/// The seconds that a new lab takes to import `games`, at best of three.
fn import(games: &[String]) -> Result<f64, Box<dyn Error>> {
    let (folder, mut best) = (tempfile::tempdir()?, f64::INFINITY);
    let file = folder.path().join("games.pgn");
    fs::write(&file, games.concat())?;
    for round in 0..3 {
        let lab = Lab::create(
            &folder.path().join(round.to_string()),
            Cast::Offline,
            jiff::Timestamp::now(),
        )?;
        let began = Instant::now();
        let imported = lab.import(&file)?;
        best = best.min(began.elapsed().as_secs_f64());
        assert_eq!(imported.games.iter().filter(|game| game.new).count(), games.len());
    }
    Ok(best)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let games: Vec<_> = (0..500).map(|_| random_game(&mut random, usize::MAX)).collect();
    let moves = games.iter().map(Vec::len).sum::<usize>() as f64;
    let times = race(31, 1, || referee(&games), || bare(&games));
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
    let games: Vec<String> = (0..100_000).map(pgn).collect();
    let (small, large) = (import(&games[..10_000])?, import(&games)?);
    println!("an import: 10,000 games {small:.2} s, 100,000 games {large:.2} s");
    println!(
        "{}",
        serde_json::json!({"referee": times.ratio, "import_growth": (large / small * 100.0).round() / 100.0})
    );
    Ok(())
}
