//! Seeded simulations that hold error rates, coverage and power to what they claim.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::quantile::normal_above;
use super::*;

const STUDIES: usize = 2000;

type Draw = fn(&mut ChaCha8Rng) -> f64;

const NORMAL: Draw = |random| normal_above(random.random());
const SKEWED: Draw = |random| -random.random::<f64>().ln();
const COUNTS: Draw = |random| SKEWED(random).floor();
const SHAPES: [(&str, Draw); 3] = [("normal", NORMAL), ("skewed", SKEWED), ("counts", COUNTS)];

fn sample(random: &mut ChaCha8Rng, draw: Draw, size: usize, shift: f64) -> Vec<f64> {
    (0..size).map(|_| draw(random) + shift).collect()
}

/// The share of simulated studies in which something happens. `--nocapture` shows it.
fn rate(name: &str, mut happens: impl FnMut(&mut ChaCha8Rng) -> bool) -> f64 {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let rate = (0..STUDIES).filter(|_| happens(&mut random)).count() as f64 / STUDIES as f64;
    println!("{name}: {rate}");
    rate
}

/// Three standard errors of a simulated rate.
fn slack(rate: f64) -> f64 {
    3.0 * (rate * (1.0 - rate) / STUDIES as f64).sqrt()
}

fn p(random: &mut ChaCha8Rng, draw: Draw, shift: f64) -> f64 {
    mann_whitney(&sample(random, draw, 13, shift), &sample(random, draw, 13, 0.0)).unwrap().p
}

#[test]
fn without_an_effect_one_test_in_twenty_errs_at_most() {
    for (name, draw) in SHAPES {
        let errors = rate(&format!("errors, {name}"), |random| p(random, draw, 0.0) <= ALPHA);
        assert!((0.02..=ALPHA + slack(ALPHA)).contains(&errors));
    }
}

#[test]
fn holm_holds_the_error_rate_across_four_goals() {
    let errors = rate("errors, four goals", |random| {
        holm(&[(); 4].map(|()| p(random, NORMAL, 0.0))).iter().any(|&p| p <= ALPHA)
    });
    assert!((0.02..=ALPHA + slack(ALPHA)).contains(&errors));
}

#[test]
fn censoring_and_fishers_test_hold_the_error_rate() {
    let censored = rate("errors, censored", |random| {
        let mut time = |_| {
            let (time, limit) = (SKEWED(random), 2.0 * SKEWED(random));
            Observation { value: time.min(limit), censored: time > limit }
        };
        gehan(&[(); 13].map(&mut time), &[(); 13].map(&mut time)).unwrap().p <= ALPHA
    });
    let fisher = rate("errors, Fisher", |random| {
        let [a, b] = [(); 2].map(|()| (0..13).filter(|_| random.random_bool(0.4)).count());
        fisher_exact([a, 13 - a], [b, 13 - b]) <= ALPHA
    });
    assert!((0.02..=ALPHA + slack(ALPHA)).contains(&censored));
    assert!((0.005..=ALPHA).contains(&fisher));
}

#[test]
fn intervals_cover_the_true_difference_nineteen_times_in_twenty() {
    for (name, draw) in SHAPES {
        for size in [5, 13] {
            let coverage = rate(&format!("coverage, {name}, {size} an arm"), |random| {
                let (a, b) = (sample(random, draw, size, 1.0), sample(random, draw, size, 0.0));
                bootstrap::interval(&[(1.0, &a), (-1.0, &b)], 200).unwrap().contains(1.0)
            });
            assert!(coverage >= 1.0 - ALPHA - slack(ALPHA));
            // On a few whole numbers no interval can hit its level, and this one errs wide.
            assert!(name == "counts" || coverage <= 1.0 - ALPHA + slack(ALPHA));
        }
    }
}

#[test]
fn the_smallest_detectable_effect_is_detected_four_times_in_five() {
    for goals in [1, 4] {
        let effect = smallest_detectable_effect(13, 13, goals).unwrap();
        let power = rate(&format!("power at {effect:.2}, {goals} goals"), |random| {
            p(random, NORMAL, effect) * goals as f64 <= ALPHA
        });
        assert!((power - POWER).abs() <= slack(POWER));
    }
}

#[test]
fn paired_tests_hold_their_error_rate_and_their_power() {
    let errors = rate("errors, signed rank", |random| {
        let (a, b) = (sample(random, COUNTS, 30, 0.0), sample(random, COUNTS, 30, 0.0));
        let differences: Vec<f64> = a.iter().zip(b).map(|(a, b)| a - b).collect();
        signed_rank(&differences).unwrap().p <= ALPHA
    });
    let within = rate("errors, within tasks", |random| {
        let task = |_| {
            let chance = random.random();
            let mut arm = || (0..3).map(|_| f64::from(random.random_bool(chance)).into()).collect();
            (arm(), arm())
        };
        stratified_rank(&[(); 30].map(task)) <= ALPHA
    });
    let effect = smallest_detectable_paired_effect(30, 1).unwrap();
    let power = rate(&format!("paired power at {effect:.2}"), |random| {
        signed_rank(&sample(random, NORMAL, 30, effect)).unwrap().p <= ALPHA
    });
    assert!([errors, within].iter().all(|rate| (0.02..=ALPHA + slack(ALPHA)).contains(rate)));
    assert!((power - POWER).abs() <= slack(POWER));
}
