//! Chance that is the same in every run.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The seed of one `part` of whatever `seed` belongs to.
pub(crate) fn split(seed: u64, part: u64) -> u64 {
    let hash = blake3::hash(&[seed.to_le_bytes(), part.to_le_bytes()].concat());
    hash.as_bytes()[..8].iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}

/// The generator for one move. It needs no earlier draw, so a game may resume anywhere.
pub(crate) fn for_move(game_seed: u64, ply: usize) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(split(game_seed, ply as u64))
}
