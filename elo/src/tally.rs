//! The statistics of a match between two.

use serde::{Deserialize, Serialize};
use statrs::function::erf::erfc;

use crate::rating::{SCALE, Z};
use crate::{Estimate, Outcome};

/// The games of a match, counted for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Games won.
    pub wins: u32,
    /// Games lost.
    pub losses: u32,
    /// Games drawn.
    pub draws: u32,
}

/// Pairs of games on one opening with the colours swapped, counted by the half points, 0 to 4,
/// that one side took. Counting pairs keeps the openings' bias out of the error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairs(pub [u32; 5]);

impl Tally {
    /// Counts one more game.
    pub fn add(&mut self, outcome: Outcome) {
        let count = match outcome {
            Outcome::Win => &mut self.wins,
            Outcome::Draw => &mut self.draws,
            Outcome::Loss => &mut self.losses,
        };
        *count = count.saturating_add(1);
    }

    /// The lead in Elo; `None` without games. A perfect score gives a finite one.
    pub fn difference(&self) -> Option<Estimate> {
        Sample::of(&[self.losses, self.draws, self.wins]).map(|sample| sample.difference())
    }

    /// The chance, from 0 to 1, that this side is the stronger.
    pub fn likelihood_of_superiority(&self) -> f64 {
        Sample::of(&[self.losses, self.draws, self.wins]).map_or(0.5, |it| it.superiority())
    }
}

impl Pairs {
    /// Counts one more pair.
    pub fn add(&mut self, games: [Outcome; 2]) {
        let count = &mut self.0[games[0].half_points() + games[1].half_points()];
        *count = count.saturating_add(1);
    }

    /// The share of the points that this side took; `None` without pairs.
    pub fn score(&self) -> Option<f64> {
        let (count, mean, _) = moments(&self.0.map(f64::from));
        (count > 0.0).then_some(mean)
    }

    /// The lead in Elo; `None` without pairs. A perfect score gives a finite one.
    pub fn difference(&self) -> Option<Estimate> {
        Sample::of(&self.0).map(|sample| sample.difference())
    }

    /// The chance, from 0 to 1, that this side is the stronger.
    pub fn likelihood_of_superiority(&self) -> f64 {
        Sample::of(&self.0).map_or(0.5, |sample| sample.superiority())
    }
}

/// A mean score and its standard error.
struct Sample {
    mean: f64,
    error: f64,
}

/// The number, mean and variance of scores that are evenly spaced from 0 to 1.
fn moments(counts: &[f64]) -> (f64, f64, f64) {
    let (total, last) = (counts.iter().sum::<f64>(), counts.len() as f64 - 1.0);
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        let terms = counts.iter().enumerate().map(|(at, count)| count * value(at as f64 / last));
        terms.sum::<f64>() / total
    };
    let mean = mean_of(&|score| score);
    (total, mean, mean_of(&|score| (score - mean).powi(2)))
}

impl Sample {
    fn of<const N: usize>(counts: &[u32; N]) -> Option<Self> {
        let mut weights = counts.map(f64::from);
        match counts.iter().filter(|&&count| count > 0).count() {
            0 => return None,
            // Results that are all alike show no spread, which would pass for certainty.
            1 => (weights[0], weights[N - 1]) = (weights[0] + 0.5, weights[N - 1] + 0.5),
            _ => {}
        }
        let (total, mean, variance) = moments(&weights);
        Some(Self { mean, error: (variance / total).sqrt() })
    }

    fn difference(&self) -> Estimate {
        let elo = |score: f64| SCALE * (score / (1.0 - score)).ln();
        let (mean, half_width) = (self.mean, Z * self.error);
        if half_width < mean.min(1.0 - mean) {
            return Estimate {
                elo: elo(mean),
                low: elo(mean - half_width),
                high: elo(mean + half_width),
            };
        }
        // The interval of the score passes 0 or 1, so it is taken on the Elo scale itself.
        let margin = SCALE * half_width / (mean * (1.0 - mean));
        Estimate { elo: elo(mean), low: elo(mean) - margin, high: elo(mean) + margin }
    }

    fn superiority(&self) -> f64 {
        erfc((0.5 - self.mean) / self.error / std::f64::consts::SQRT_2) / 2.0
    }
}
