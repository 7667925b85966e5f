//! The chess lab, with the real Stockfish and scripted servers.

mod engine;
mod league;
mod lichess;
mod limits;
mod pgn;
mod replies;
mod rules;
mod study;
mod test_data;
mod test_lab;
mod tools;
