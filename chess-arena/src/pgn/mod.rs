//! Games as PGN.

mod read;
mod write;

use playlab_elo::Outcome;
use shakmaty::{Chess, Move, Position};

use crate::Game;
use crate::game::result_text;
use crate::position::{fen, uci};
pub(crate) use read::Reader;

/// The seven tags that every exported game starts with, but for the result, and their unknown values.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// One game's main line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pgn {
    /// Without `Result`, `SetUp` and `FEN`, which follow from the other fields.
    pub tags: Vec<(String, String)>,
    pub start: Chess,
    pub moves: Vec<Move>,
    /// By half-move. One more than there are moves closes the game.
    pub comments: Vec<String>,
    pub outcome: Option<Outcome>,
}

impl Pgn {
    /// A tag's value, unless it is missing or says that it is unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.known_tags().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    fn known_tags(&self) -> impl Iterator<Item = &(String, String)> {
        self.tags.iter().filter(|(_, value)| !matches!(value.trim(), "" | "?" | "????.??.??"))
    }

    /// `None` for the usual start.
    pub fn start_fen(&self) -> Option<String> {
        Some(fen(&self.start))
            .filter(|fen| fen != "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
    }

    /// A game that was played here, with the `reasons` of its turns as comments.
    pub fn of(game: &Game, tags: &[(&str, &str)], reasons: Vec<String>) -> Self {
        let ending = game.end().map(|end| end.ending.to_string());
        let tags = tags.iter().copied().chain(ending.as_deref().map(|it| ("Termination", it)));
        Self {
            tags: tags.map(|(name, value)| (name.into(), value.into())).collect(),
            start: game.start().clone(),
            moves: game.moves().collect(),
            comments: reasons,
            outcome: game.end().map(|end| end.outcome),
        }
    }

    pub fn final_fen(&self) -> String {
        let mut position = self.start.clone();
        self.moves.iter().for_each(|&played| position.play_unchecked(played));
        fen(&position)
    }

    pub fn uci_moves(&self) -> String {
        self.moves.iter().map(|&played| uci(played)).collect::<Vec<_>>().join(" ")
    }

    /// The same for two games with the same tags, moves and result, however they are laid out.
    pub fn digest(&self) -> [u8; 16] {
        let mut tags: Vec<_> = self.known_tags().collect();
        tags.sort();
        let all = serde_json::json!([
            tags,
            fen(&self.start),
            self.uci_moves(),
            result_text(self.outcome)
        ]);
        let hash = blake3::hash(all.to_string().as_bytes());
        std::array::from_fn(|at| hash.as_bytes()[at])
    }
}
