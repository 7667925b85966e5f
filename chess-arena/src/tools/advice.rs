//! What a tool says about a position.

use shakmaty::Move;

pub(crate) struct Advice {
    pub text: String,
    /// The move that it favours.
    pub best: Option<Move>,
}
