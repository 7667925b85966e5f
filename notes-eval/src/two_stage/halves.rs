//! Decides which trials keep which notes.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::failures::Breaker;
use super::trial::Unit;

/// How many deals are tried for a suspect, to find one unlike the other suspects'.
const DEALS: usize = 24;
/// Fewer failures could not prove that a note causes them.
const FEWEST_BROKEN: usize = 6;

/// For each trial, whether it keeps each entry.
pub(super) type Masks = Vec<Vec<bool>>;

/// Each group is in a random half of the trials, except that no trial meets a known breaker.
pub(super) fn search(
    random: &mut ChaCha8Rng,
    trials: usize,
    groups: &[Unit],
    breakers: &[Breaker],
) -> Masks {
    let mut masks = vec![vec![true; groups.iter().map(Vec::len).sum()]; trials];
    for group in groups {
        apply(&mut masks, group, &deal(random, trials, trials / 2));
    }
    for breaker in breakers {
        apply(&mut masks, &breaker.unit, &vec![!breaker.when_kept; trials]);
    }
    masks
}

/// Each suspect is in half of the trials, and all other notes are in every one. A breaker gets
/// to break only a few, since a failed trial says nothing about the other suspects.
pub(super) fn confirmation(
    random: &mut ChaCha8Rng,
    trials: usize,
    entries: usize,
    suspects: &[Unit],
    breakers: &[Breaker],
) -> Masks {
    let mut masks = vec![vec![true; entries]; trials];
    let mut dealt: Vec<Vec<bool>> = Vec::new();
    let broken = trials.div_ceil(2 + 2 * breakers.len()).max(FEWEST_BROKEN).min(trials / 2);
    for unit in suspects {
        let kept = match breakers.iter().find(|breaker| breaker.unit == *unit) {
            Some(breaker) if breaker.when_kept => broken,
            Some(_) => trials - broken,
            None => trials / 2,
        };
        let deals = (0..DEALS).map(|_| deal(random, trials, kept));
        let likeness = |deal: &Vec<bool>| dealt.iter().map(|it| likeness(deal, it)).sum::<u64>();
        let best = deals.min_by_key(likeness).unwrap_or_default();
        apply(&mut masks, unit, &best);
        dealt.push(best);
    }
    masks
}

fn apply(masks: &mut Masks, unit: &Unit, deal: &[bool]) {
    for (mask, &kept) in masks.iter_mut().zip(deal) {
        unit.iter().for_each(|&entry| mask[entry] = kept);
    }
}

/// `kept` of the trials, at random.
fn deal(random: &mut ChaCha8Rng, trials: usize, kept: usize) -> Vec<bool> {
    let mut deal: Vec<bool> = (0..trials).map(|at| at < kept).collect();
    deal.shuffle(random);
    deal
}

fn likeness(a: &[bool], b: &[bool]) -> u64 {
    let agreeing = a.iter().zip(b).filter(|(a, b)| a == b).count();
    ((2 * agreeing).abs_diff(a.len()) as u64).pow(2)
}
