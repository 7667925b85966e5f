//! What must hold for any input to playlab's parsers.
//!
//! `scripts/fuzz/run` lets libFuzzer look for an input that breaks a [`Target`], and this crate's
//! tests try seeded mutations of its seeds.

mod targets;

pub use targets::TARGETS;

/// One parser.
pub struct Target {
    /// Its name for `scripts/fuzz/run`.
    pub name: &'static str,
    /// Inputs that it accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Says whether it accepts an input, and panics if a property does not hold.
    pub check: fn(&[u8]) -> bool,
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    use super::*;

    /// Replaces a few short stretches, by noise or by a piece from elsewhere in the seed.
    fn mutations(seeds: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
        let noise = prop::collection::vec(any::<u8>(), 0..3);
        let edit = (any::<[Index; 2]>(), 0..4_usize, 0..12_usize, prop::option::of(noise));
        (select(seeds), prop::collection::vec(edit, 1..4)).prop_map(|(mut input, edits)| {
            for (places, lost, copied, noise) in edits {
                let [at, from] = places.map(|place| place.index(input.len() + 1));
                let piece = input[from..].iter().take(copied).copied().collect();
                input.splice(at..input.len().min(at + lost), noise.unwrap_or(piece));
            }
            input
        })
    }

    #[test]
    fn every_target_accepts_its_seeds_and_keeps_its_properties_on_their_mutations() {
        for target in TARGETS {
            let seeds = (target.seeds)();
            for (number, seed) in seeds.iter().enumerate() {
                assert!((target.check)(seed), "{} refuses its seed {number}", target.name);
            }
            let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
            let config = Config { cases: 100, rng_seed, failure_persistence, ..Config::default() };
            let outcome = TestRunner::new(config).run(&mutations(seeds), |input| {
                (target.check)(&input);
                Ok(())
            });
            outcome.unwrap_or_else(|error| panic!("{}: {error}", target.name));
        }
    }
}
