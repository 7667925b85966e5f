//! Openings from a Polyglot book, or from tables of named lines.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position, Role, Square};

use super::Advice;
use crate::position::{from_san, san};

pub(super) const MOST_SHOWN: usize = 5;

/// By the Polyglot key of a position.
#[derive(Default)]
pub(super) struct Book {
    /// Each move with its weight: in a table, the number of lines that have it.
    moves: BTreeMap<u64, Vec<(UciMove, u32)>>,
    names: BTreeMap<u64, String>,
}

fn key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

impl Book {
    /// Reads a `.bin` book, a `.tsv` table, or all of both in a folder.
    pub fn read(path: &Path) -> Result<Self, String> {
        let listed = fs::read_dir(path).map(|it| it.flatten().map(|entry| entry.path()).collect());
        let (mut files, mut book): (Vec<_>, _) =
            (listed.unwrap_or(vec![path.to_owned()]), Self::default());
        files.sort();
        for file in files {
            let bytes = || fs::read(&file).map_err(|cause| cause.to_string());
            match file.extension().and_then(|it| it.to_str()) {
                Some("bin") => book.add_polyglot(&bytes()?)?,
                Some("tsv") => {
                    book.add_table(&playlab_memory_store::decode(&bytes()?).unwrap_or_default())?
                }
                _ => {}
            }
        }
        let hint = "it holds no opening; name a Polyglot .bin, a .tsv of named lines, or a folder of those";
        if book.moves.is_empty() { Err(hint.into()) } else { Ok(book) }
    }

    fn add(&mut self, key: u64, played: UciMove, weight: u32) {
        let moves = self.moves.entry(key).or_default();
        match moves.iter_mut().find(|(known, _)| *known == played) {
            Some((_, total)) => *total = total.saturating_add(weight),
            None => moves.push((played, weight)),
        }
    }

    fn add_polyglot(&mut self, bytes: &[u8]) -> Result<(), String> {
        let (entries, []) = bytes.as_chunks::<16>() else {
            return Err("this is no Polyglot book, whose entries have 16 bytes each".into());
        };
        for entry in entries.iter().map(|&entry| u128::from_be_bytes(entry)) {
            let (played, weight) =
                (u32::from((entry >> 48) as u16), u32::from((entry >> 32) as u16));
            let (from, to) = (Square::new(played >> 6 & 63), Square::new(played & 63));
            let promotion =
                Role::ALL.get((played >> 12) as usize).copied().filter(|&it| it != Role::Pawn);
            self.add((entry >> 64) as u64, UciMove::Normal { from, to, promotion }, weight);
        }
        Ok(())
    }

    fn add_table(&mut self, text: &str) -> Result<(), String> {
        let mut table = csv::ReaderBuilder::new()
            .delimiter(b'\t')
            .quoting(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        let header = table.headers().map_err(|cause| cause.to_string())?;
        let column = |name| {
            let found = header.iter().position(|title| title == name);
            found.ok_or(format!("a table needs the column {name}"))
        };
        let (name, line, mut row) = (column("name")?, column("pgn")?, csv::StringRecord::new());
        while table.read_record(&mut row).map_err(|cause| cause.to_string())? {
            let (Some(name), Some(line)) = (row.get(name), row.get(line)) else { continue };
            // A row's own position would not count the blank lines just before it.
            let number = table.position().line() - 1;
            let mut position = Chess::default();
            let words = line.split([' ', '.']).filter(|word| word.starts_with(char::is_alphabetic));
            for word in words {
                let played = from_san(&position, word)
                    .ok_or_else(|| format!("line {number} has the illegal move {word}"))?;
                self.add(key(&position), UciMove::from_standard(played), 1);
                position.play_unchecked(played);
            }
            self.names.insert(key(&position), name.into());
        }
        Ok(())
    }

    pub fn advice(&self, position: &Chess) -> Option<Advice> {
        let known = self.moves.get(&key(position)).into_iter().flatten();
        let legal =
            |(played, weight): &(UciMove, u32)| Some((played.to_move(position).ok()?, *weight));
        let mut moves: Vec<(Move, u32)> = known.filter_map(legal).filter(|it| it.1 > 0).collect();
        moves.sort_by_key(|(_, weight)| std::cmp::Reverse(*weight));
        let shown = |(it, weight)| (it, format!("{} (weight {weight})", san(position, it)));
        opening(self.names.get(&key(position)).map(String::as_str), moves.into_iter().map(shown))
    }
}

/// The same words for a local book and for Lichess. `moves` come best first, each with its text.
pub(super) fn opening(
    name: Option<&str>,
    moves: impl Iterator<Item = (Move, String)>,
) -> Option<Advice> {
    let (moves, shown): (Vec<Move>, Vec<String>) = moves.take(MOST_SHOWN).unzip();
    let name = name.map(|name| format!("this is the {name}"));
    let parts: Vec<String> = name.into_iter().chain(shown).collect();
    let text = format!("Opening book: {}.", parts.join("; "));
    (!parts.is_empty()).then(|| Advice { text, best: moves.first().copied() })
}

#[test]
fn a_book_from_another_program_leads_into_the_lasker_trap() {
    let Some(data) = crate::test_data::folder() else { return };
    let (book, mut game) =
        (Book::read(&data.join("lasker-trap.bin")).unwrap(), crate::Game::default());
    for white in ["d4", "c4", "dxe5", "e3", "Bd2", "Bxb4", "Ke2"] {
        game.answer(white);
        game.play(book.advice(game.position()).unwrap().best.unwrap());
    }
    assert!(game.movetext().ends_with("7. Ke2 fxg1=N+"));
}
