//! Times that ran out before the event.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// A value, or a bound that the true value is known to exceed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    /// The value or the bound.
    pub value: f64,
    /// Whether it is a bound.
    pub censored: bool,
}

impl Observation {
    /// By value, with a bound after an equal value. Zero and negative zero are equal.
    pub fn order(&self, other: &Self) -> Ordering {
        (self.value + 0.0).total_cmp(&(other.value + 0.0)).then(self.censored.cmp(&other.censored))
    }
}

impl From<f64> for Observation {
    fn from(value: f64) -> Self {
        Self { value, censored: false }
    }
}

/// The median of the Kaplan-Meier curve, which is the ordinary median where nothing is censored.
/// `None` where the curve never falls below one half.
pub fn kaplan_meier_median(sample: &[Observation]) -> Option<f64> {
    let mut sorted = sample.to_vec();
    sorted.sort_by(Observation::order);
    let (mut survival, mut reached_half) = (1.0, None);
    for (place, event) in sorted.iter().enumerate().filter(|(_, event)| !event.censored) {
        survival *= 1.0 - 1.0 / (sorted.len() - place) as f64;
        if survival < 0.5 - 1e-9 {
            return Some(event.value.midpoint(reached_half.unwrap_or(event.value)));
        } else if survival < 0.5 + 1e-9 {
            reached_half = Some(event.value);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Negative values stand for censored ones.
    fn median(times: &[f64]) -> Option<f64> {
        let read = |time: &f64| Observation { value: time.abs(), censored: *time < 0.0 };
        kaplan_meier_median(&times.iter().map(read).collect::<Vec<_>>())
    }

    #[test]
    fn a_censored_time_is_not_an_event() {
        // scipy.stats.ecdf gives 0.83, 0.625, 0.42 at the times 1, 3 and 4.
        assert_eq!(median(&[1.0, -2.0, 3.0, 4.0, -5.0, 6.0]), Some(4.0));
        assert_eq!(median(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), Some(3.5));
        assert_eq!(median(&[10.0, -60.0, -60.0]), None);
    }
}
