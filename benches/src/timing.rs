//! Times two things by turns, so that a busy machine slows both alike.

use std::time::Instant;

/// The medians of a race.
#[derive(Clone, Copy, Debug)]
pub struct Race {
    /// Microseconds for one call of ours.
    pub ours: f64,
    /// Microseconds for one call of the baseline.
    pub baseline: f64,
    /// Ours divided by the baseline, round by round.
    pub ratio: f64,
}

/// Runs `rounds` of so many `calls` each, with the two going first by turns.
pub fn race(rounds: usize, calls: u32, mut ours: impl FnMut(), mut baseline: impl FnMut()) -> Race {
    let time = |call: &mut dyn FnMut()| {
        let began = Instant::now();
        (0..calls).for_each(|_| call());
        began.elapsed().as_secs_f64() * 1e6 / f64::from(calls)
    };
    let round = |number: usize| {
        if number.is_multiple_of(2) {
            return (time(&mut ours), time(&mut baseline));
        }
        let baseline = time(&mut baseline);
        (time(&mut ours), baseline)
    };
    let times: Vec<(f64, f64)> = (0..rounds).map(round).collect();
    let median = |of: fn(&(f64, f64)) -> f64| {
        let mut values: Vec<f64> = times.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        (values[values.len() / 2] * 1e3).round() / 1e3
    };
    Race { ours: median(|it| it.0), baseline: median(|it| it.1), ratio: median(|it| it.0 / it.1) }
}
