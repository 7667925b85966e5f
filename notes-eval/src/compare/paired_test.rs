//! The verdict on pairs of scores, which holds at every look.

use playlab_stats::{Bets, Interval, mean, sequential_interval};

use super::Verdict;
use crate::display::Unit;

/// From this evidence that the new notes fail more often to give a score, no good verdict is given.
const FAILURE_EVIDENCE: f64 = 3.0;
/// Fewer gains of no known bound can all agree by luck.
const MIN_PAIRS: usize = 8;
/// The most pairs that a forecast looks ahead.
const HORIZON: usize = 20_000;

/// Works on gains: the new notes' score less the old ones', or the reverse where lower is better.
#[derive(Clone, Debug)]
pub(super) struct PairedTest {
    margin: f64,
    gains: Vec<f64>,
    bets: Bets,
    /// The lowest score and the highest.
    range: Option<[f64; 2]>,
    /// On the pairs in which only one side gave a score.
    completion: Bets,
}

impl PairedTest {
    /// `margin` is in units of the score.
    pub fn new(margin: f64) -> Self {
        let (bets, completion) = Default::default();
        Self { margin, gains: Vec::new(), bets, range: None, completion }
    }

    /// Takes the old score and the new one, and the sign that makes a gain of their difference.
    pub fn observe(&mut self, scores: [Option<f64>; 2], sign: f64) {
        for score in scores.into_iter().flatten() {
            let [low, high] = self.range.unwrap_or([score; 2]);
            self.range = Some([low.min(score), high.max(score)]);
        }
        match scores {
            [Some(old), Some(new)] => self.push(sign * (new - old)),
            [Some(_), None] => self.completion.push(-1.0),
            [None, Some(_)] => self.completion.push(1.0),
            [None, None] => {}
        }
    }

    fn push(&mut self, gain: f64) {
        self.gains.push(gain);
        self.bets.push(gain);
    }

    pub fn unit(&self) -> Unit {
        Unit::of(self.range.into_iter().flatten())
    }

    pub fn gain(&self) -> Option<f64> {
        mean(&self.gains)
    }

    pub fn interval(&self) -> Option<Interval> {
        let [low, high] = self.range?;
        if self.unit() == Unit::Points {
            return Some(self.bets.interval_with_margin(self.margin));
        }
        if self.gains.len() < MIN_PAIRS {
            return None;
        }
        // A few equal gains do not show that there is no noise, so two unequal ones are added.
        let (gain, step) = (self.gain()?, if high > low { (high - low) / 2.0 } else { 1.0 });
        sequential_interval(&[&self.gains[..], &[gain - step, gain + step]].concat())
    }

    /// Whether the new notes are shown to give no score more often than the old ones.
    pub fn fails_more(&self) -> bool {
        self.completion.is_below(0.0, 0.0)
    }

    pub fn verdict(&self) -> Verdict {
        let (bets, margin) = (&self.bets, self.margin);
        let [worse, better, no_worse] = match self.unit() {
            Unit::Points => [
                bets.is_below(0.0, margin),
                bets.is_above(0.0, margin),
                bets.is_above(-margin, margin),
            ],
            _ => self.interval().map_or([false; 3], |interval| {
                [interval.high < 0.0, interval.low > 0.0, interval.low > -margin]
            }),
        };
        match () {
            () if worse || self.fails_more() => Verdict::Worse,
            () if self.completion.evidence_below(0.0) >= FAILURE_EVIDENCE => Verdict::Undecided,
            () if better => Verdict::Better,
            () if no_worse => Verdict::NoWorse,
            () => Verdict::Undecided,
        }
    }

    /// Notes that are much better are shown to be no worse first, and that is not yet the answer.
    pub fn is_decided(&self) -> bool {
        match self.verdict() {
            Verdict::Undecided => false,
            Verdict::NoWorse => self.gain().is_none_or(|gain| gain <= self.margin),
            Verdict::Better | Verdict::Worse => true,
        }
    }

    /// How many more pairs would give a verdict, if they went as those so far.
    pub fn pairs_to_verdict(&self) -> Option<usize> {
        let (mut future, mut next_look) = (self.clone(), 1);
        future.completion = Bets::default();
        for (more, &gain) in (1..=HORIZON).zip(self.gains.iter().cycle()) {
            future.push(gain);
            if more == next_look {
                next_look += 1 + more / 20;
                if future.verdict() != Verdict::Undecided {
                    return Some(more);
                }
            }
        }
        None
    }
}
