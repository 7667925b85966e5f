//! Times two things by turns, so that a busy machine slows both alike.

use std::time::Instant;

/// The medians of all rounds.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The time of ours.
    pub ours: f64,
    /// The time of the baseline.
    pub baseline: f64,
    /// Ours divided by the baseline, round by round.
    pub ratio: f64,
}

/// The mean microseconds of so many `calls`.
pub fn time(calls: u32, mut call: impl FnMut()) -> f64 {
    let began = Instant::now();
    (0..calls).for_each(|_| call());
    began.elapsed().as_secs_f64() * 1e6 / f64::from(calls)
}

/// Runs `rounds` of so many `calls` each, and gives the microseconds of one call.
pub fn time_both(
    rounds: usize,
    calls: u32,
    mut ours: impl FnMut(),
    mut baseline: impl FnMut(),
) -> Timing {
    alternate(rounds, || time(calls, &mut ours), || time(calls, &mut baseline))
}

/// Takes two measurements in each round, in alternating order. Ours is the first of all.
pub fn alternate(
    rounds: usize,
    mut ours: impl FnMut() -> f64,
    mut baseline: impl FnMut() -> f64,
) -> Timing {
    let round = |number: usize| {
        if number.is_multiple_of(2) {
            return (ours(), baseline());
        }
        let baseline = baseline();
        (ours(), baseline)
    };
    let times: Vec<(f64, f64)> = (0..rounds).map(round).collect();
    let median =
        |of: fn(&(f64, f64)) -> f64| (median(times.iter().map(of).collect()) * 1e3).round() / 1e3;
    Timing { ours: median(|it| it.0), baseline: median(|it| it.1), ratio: median(|it| it.0 / it.1) }
}

/// The middle value, or the higher of the middle two.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
