//! A chess lab for models with a memory: rules, players, a yardstick and the week.
//!
//! A [`Game`] reads a model's reply and referees it:
//!
//! ```
//! use playlab_chess_arena::{Ending, Game};
//!
//! let mut game = Game::default();
//! for reply in ["f3", "I'll play e5.", r#"{"move": "g2g4"}"#, "Final answer: **Qh4#**"] {
//!     game.answer(reply);
//! }
//! assert_eq!(game.end().map(|end| end.ending), Some(Ending::Checkmate));
//! ```
//!
//! A [`Lab`] is a folder in which a [`League`] plays week after week:
//!
//! ```
//! use playlab_chess_arena::{Cast, Lab};
//!
//! let folder = tempfile::tempdir()?;
//! let lab = Lab::create(folder.path(), Cast::Offline, jiff::Timestamp::now())?;
//! lab.league(Default::default())?.season(1, |_| {})?;
//! assert_eq!(lab.summary(1)?.games.len(), 9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engine;
mod game;
mod lab;
mod openings;
mod pgn;
mod player;
mod reply;
mod seat;
mod seed;
mod stage;
mod tools;

pub use engine::{Calibration, Ladder, Rung, check_stockfish};
pub use game::{End, Ending, FenError, Game, result_text};
pub use lab::{
    Cast, Champions, Course, Fixture, GameFilter, GameRecord, HalfMove, Import, ImportedGame, Lab,
    LabError, League, PlayerRating, Progress, Ratings, Round, Side, SkippedGame, Trend, TurnRecord,
    WeekSummary,
};
pub use player::{
    Action, Failure, FailureKind, Hit, Lessons, Note, PlayerSettings, Station, Step, Switches,
    Tier, Turn,
};
pub use reply::Reading;
/// The rules of chess, whose positions and moves a [`Game`] gives out.
pub use shakmaty;
pub use stage::{ChessStage, MatchGame};

/// The failed answers in one turn that forfeit a game, unless a setting says otherwise.
const TRIES: u32 = 4;
