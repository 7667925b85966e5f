//! What a study of a given size can detect.

use std::f64::consts::PI;

use statrs::function::factorial::ln_binomial;

use super::ALPHA;
use super::quantile::student_above;

/// The chance of detection that makes an effect "detectable".
pub const POWER: f64 = 0.8;

/// The difference of means, in standard deviations between agents, that the Mann-Whitney test
/// detects four times in five when the scores are normal and Holm's adjustment spans `goals`.
///
/// `None` where the arms are so small that no outcome at all would be significant.
pub fn smallest_detectable_effect(agents_a: usize, agents_b: usize, goals: usize) -> Option<f64> {
    let level = ALPHA / goals.max(1) as f64;
    let all = agents_a.saturating_add(agents_b);
    let smallest_p = 2.0 / ln_binomial(all as u64, agents_a as u64).exp();
    if smallest_p > level {
        return None;
    }
    // On normal data an agent is worth 3/π as much to the rank test as to the t test.
    let (a, b) = (agents_a as f64 * 3.0 / PI, agents_b as f64 * 3.0 / PI);
    let degrees = a + b - 2.0;
    let distance = student_above(level / 2.0, degrees) + student_above(1.0 - POWER, degrees);
    Some(distance * (1.0 / a + 1.0 / b).sqrt())
}

/// As [`smallest_detectable_effect`], for the signed-rank test on `pairs` differences, and in their
/// standard deviations.
pub fn smallest_detectable_paired_effect(pairs: usize, goals: usize) -> Option<f64> {
    let level = ALPHA / goals.max(1) as f64;
    if 2.0 * 0.5_f64.powf(pairs as f64) > level {
        return None;
    }
    let pairs = pairs as f64 * 3.0 / PI;
    let above = |tail: f64| student_above(tail, pairs - 1.0);
    Some((above(level / 2.0) + above(1.0 - POWER)) / pairs.sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_against_three_can_show_nothing() {
        assert_eq!(smallest_detectable_effect(3, 3, 1), None);
        assert_eq!(smallest_detectable_effect(0, 13, 1), None);
        assert_eq!(smallest_detectable_effect(4, 4, 4), None);
        assert!(smallest_detectable_effect(4, 4, 1) > smallest_detectable_effect(13, 13, 1));
    }
}
