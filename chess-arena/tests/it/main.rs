//! The chess lab, with the real Stockfish and scripted servers.

mod desk;
mod engine;
mod league;
mod lichess;
mod limits;
mod pgn;
mod replies;
mod rules;
mod study;
mod tools;
