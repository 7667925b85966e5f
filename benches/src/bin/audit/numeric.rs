//! One task with a numeric score: the two-stage audit, beside the sequential one and leaving one
//! note out at a time.
//!
//! Three facts each move the score by two standard deviations of its noise, up or down, and one
//! of them is written three times.

use std::sync::Mutex;

use playlab_benches::notes::{Fact, list};
use playlab_memory_store::{Entry, NoteSet, Snapshot};
use playlab_notes_eval::two_stage::{self, Audit, Outcome, Report, Settings, Verdict};
use playlab_notes_eval::{Trial, audit};
use playlab_stats::{ALPHA, mean, variance};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statrs::distribution::{ContinuousCDF, Normal};

use crate::figures::{Failure, Figures};
use crate::pass_fail::bounded;

const EFFECT: f64 = 2.0;
const REPEATS: usize = 5;
/// Entries and trials: the two targets, then each on two thirds and on half of its budget.
pub const SIZES: [(usize, usize); 6] =
    [(200, 120), (2000, 200), (200, 80), (2000, 133), (200, 60), (2000, 100)];

/// A fact that matters: the score moves if any of its entries is there.
struct Planted {
    entries: Vec<usize>,
    effect: f64,
}

struct Task {
    notes: Vec<String>,
    planted: Vec<Planted>,
    random: ChaCha8Rng,
}

/// Entries that a method names, and whether it says that they help.
type Claim = (Vec<usize>, bool);

impl Task {
    /// `copies` says how often each fact that matters is written.
    fn new(seed: u64, entries: usize, copies: &[usize], effect: f64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(entries as u64);
        let mut notes: Vec<_> =
            (0..entries).map(|at| Fact::random(&mut random).worded(at)).collect();
        let mut places: Vec<usize> = (0..entries).collect();
        places.shuffle(&mut random);
        let mut plant = |&copies: &usize| {
            let (fact, mut entries) =
                (Fact::random(&mut random), places.split_off(places.len() - copies));
            entries.iter().enumerate().for_each(|(wording, &at)| notes[at] = fact.worded(wording));
            entries.sort_unstable();
            Planted { entries, effect: if random.random() { effect } else { -effect } }
        };
        let planted = copies.iter().map(&mut plant).collect();
        Self { notes, planted, random }
    }

    /// Leaves the first copy of the first fact its effect, and makes the others mere look-alikes.
    fn with_look_alikes(mut self) -> Self {
        self.planted[0].entries.truncate(1);
        self
    }

    fn score(&mut self, has: impl Fn(usize) -> bool) -> f64 {
        let present = self.planted.iter().filter(|fact| fact.entries.iter().any(|&at| has(at)));
        let noise = Normal::standard().inverse_cdf(self.random.random());
        present.map(|fact| fact.effect).sum::<f64>() + noise
    }

    fn memory(&self) -> Snapshot {
        let mut memory = Snapshot::default();
        memory.insert("NOTES.md", list(&self.notes)).expect("the path is plain");
        memory
    }

    fn sequential_audit(&mut self, trials: usize) -> Result<Vec<Claim>, Failure> {
        let mut settings = audit::Settings::default();
        settings.seed = self.random.random();
        let audit = audit::Audit::new(NoteSet::new(self.memory()), ["task"], &settings)?;
        let (notes, task) = (self.notes.clone(), Mutex::new(self));
        let evaluator = |trial: &Trial| {
            let text = trial.text();
            task.lock().expect("no trial panics").score(|at| text.contains(&notes[at]))
        };
        let report = audit.run(&evaluator, &bounded(trials), |_| {})?;
        Ok(report.findings.iter().map(|it| claim(&it.entries, it.verdict)).collect())
    }

    fn audit(&mut self, trials: usize) -> Result<Report, Failure> {
        let seed = self.random.random();
        let mut settings = Settings::default();
        (settings.trials, settings.seed) = (Some(trials), seed);
        let audit = Audit::new(self.memory(), &settings)?;
        Ok(audit.run(|wave| {
            let masks = wave.iter().map(|trial| audit.kept(trial).collect::<Vec<bool>>());
            Ok::<_, two_stage::Error>(
                masks.map(|kept| Outcome::Score(self.score(|at| kept[at]))).collect(),
            )
        })?)
    }

    /// Each group's mean against the median of all, with the pooled noise and Bonferroni's level.
    /// That is more generous than a control of five more trials. The groups are those of the audit.
    fn leave_one_out(&mut self) -> Result<Vec<Claim>, Failure> {
        let audit = Audit::new(self.memory(), &Settings::default())?;
        let (groups, count) = (audit.groups(), audit.groups().len());
        let without =
            |out: &Vec<usize>| [(); REPEATS].map(|()| self.score(|at| !out.contains(&at)));
        let scores: Vec<[f64; REPEATS]> = groups.iter().map(without).collect();
        let noise = scores.iter().filter_map(|it| variance(it)).sum::<f64>() / count as f64;
        let means: Vec<f64> = scores.iter().filter_map(|it| mean(it)).collect();
        let mut sorted = means.clone();
        sorted.sort_by(f64::total_cmp);
        let z = Normal::standard().inverse_cdf(1.0 - ALPHA / 2.0 / count as f64);
        let losses = groups.iter().zip(means.iter().map(|mean| sorted[count / 2] - mean));
        let clear = losses.filter(|(_, loss)| loss.abs() > z * (noise / REPEATS as f64).sqrt());
        Ok(clear.map(|(group, loss)| (group.clone(), loss > 0.0)).collect())
    }

    /// Every copy of every fact is named, with the right sign.
    fn all_found(&self, claims: &[Claim]) -> bool {
        let named = |fact: &Planted| claims.contains(&(fact.entries.clone(), fact.effect > 0.0));
        self.planted.iter().all(named)
    }

    /// The fact that a claim is about, unless it has the wrong sign or any entry without an effect.
    fn truth_of(&self, (entries, helps): &Claim) -> Option<&Planted> {
        let fact = self.planted.iter().find(|it| entries.iter().all(|at| it.entries.contains(at)));
        fact.filter(|fact| (fact.effect > 0.0) == *helps)
    }

    fn any_false(&self, claims: &[Claim]) -> bool {
        claims.iter().any(|claim| self.truth_of(claim).is_none())
    }
}

fn claim(entries: &[Entry], verdict: Verdict) -> Claim {
    (entries.iter().map(|entry| entry.line - 1).collect(), verdict == Verdict::Helps)
}

fn claims(report: &Report) -> Vec<Claim> {
    report.findings.iter().map(|finding| claim(&finding.entries, finding.verdict)).collect()
}

pub fn measure(
    seed: u64,
    entries: usize,
    trials: usize,
    means: &mut Figures,
) -> Result<(), Failure> {
    let mut task = Task::new(seed, entries, &[3, 1, 1], EFFECT);
    let report = task.audit(trials)?;
    let (audited, left_out) = (claims(&report), task.leave_one_out()?);
    let sequential = task.sequential_audit(trials)?;
    let mut no_effects = Task::new(seed, entries, &[], 0.0);
    let of_nothing = no_effects.audit(trials)?;
    means.add("found", task.all_found(&audited));
    means.add("false", task.any_false(&audited));
    means.add("false_without_effects", !of_nothing.findings.is_empty());
    means.add("sequential_found", task.all_found(&sequential));
    means.add("sequential_false", task.any_false(&sequential));
    means.add("baseline_found", task.all_found(&left_out));
    means.add(
        "baseline_found_share",
        left_out.iter().filter_map(|it| task.truth_of(it)).count() as f64 / 3.0,
    );
    means.add("baseline_false", task.any_false(&left_out));
    means.add("trials_to_baseline", report.trials as f64 / (entries * REPEATS) as f64);
    for (finding, claim) in report.findings.iter().zip(&audited) {
        if let Some(fact) = task.truth_of(claim) {
            means.add("coverage", finding.interval.contains(fact.effect));
            means.add("effect_to_truth", finding.effect / fact.effect);
        }
    }
    let mut alike = Task::new(seed, entries, &[3, 1, 1], EFFECT).with_look_alikes();
    let told_apart = claims(&alike.audit(trials)?);
    means.add("found_among_look_alikes", alike.all_found(&told_apart));
    // An audit that found nothing says what it could have missed. Plant exactly that.
    if let Some(effect) = of_nothing.detectable {
        let mut weak = Task::new(seed, entries, &[1], effect);
        let found = claims(&weak.audit(trials)?);
        means.add("detectable", effect);
        means.add("found_at_detectable", weak.all_found(&found));
    }
    Ok(())
}
