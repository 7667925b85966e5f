//! Audits, comparisons, prunings and forecasts on simulated tasks, each beside its baselines.
//!
//! Arguments set the number of seeds, and name the parts to run.

mod bounds;
mod comparison;
mod figures;
mod forecast;
mod numeric;
mod pass_fail;
mod pruning;
mod size;
mod suite;

use std::process::ExitCode;

use figures::{Failure, Figures};
use playlab_benches::finish;
use serde_json::{Map, json};
use suite::Kind;

const SEEDS: u64 = 400;
const PARTS: [&str; 6] = ["size", "suites", "compare", "prune", "forecast", "numeric"];

fn main() -> Result<ExitCode, Failure> {
    let (parts, numbers): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| PARTS.contains(&word.as_str()));
    let usage = |_| format!("give a number of seeds, and any of {}", PARTS.join(", "));
    let seeds = numbers.first().map_or(Ok(SEEDS), |seeds| seeds.parse()).map_err(usage)?;
    let runs = |part: &str| parts.is_empty() || parts.iter().any(|name| name == part);
    let mut all = Map::from_iter([("seeds".into(), json!(seeds))]);
    let mut report = |title: &str, figures: Figures| {
        figures.report(title, |name| format!("{title}_{name}"), &mut all);
    };
    // This comes first, so that the peak of memory is its own.
    if runs("size") {
        report("size", size::measure()?);
    }
    for (name, kind, notes, looks) in pass_fail::SUITES.into_iter().filter(|_| runs("suites")) {
        report(
            name,
            Figures::over_seeds(seeds, |seed, figures| {
                pass_fail::measure(kind, notes, looks, seed, figures)
            })?,
        );
    }
    for (name, gain, margin) in comparison::CASES.into_iter().filter(|_| runs("compare")) {
        report(&format!("compare_{name}"), comparison::measure(gain, margin, seeds)?);
    }
    for (name, kind) in [("prune_broad", Kind::Broad), ("prune_local", Kind::Local)] {
        if runs("prune") {
            report(name, Figures::over_seeds(seeds, |seed, it| pruning::measure(kind, seed, it))?);
        }
    }
    if runs("forecast") {
        report(
            "within_forecast",
            Figures::over_seeds(seeds.div_ceil(forecast::RUNS), forecast::measure)?,
        );
    }
    for (entries, trials) in numeric::SIZES.into_iter().filter(|_| runs("numeric")) {
        let figures =
            Figures::over_seeds(seeds, |seed, it| numeric::measure(seed, entries, trials, it))?;
        let title = format!("{entries} entries, {trials} trials");
        figures.report(&title, |name| format!("{name}_{entries}_in_{trials}"), &mut all);
    }
    let mut bounds = Vec::new();
    if seeds >= bounds::MIN_SEEDS {
        bounds.extend(PARTS.into_iter().filter(|part| runs(part)).flat_map(bounds::of));
    } else {
        eprintln!("no bound is checked with fewer than {} seeds", bounds::MIN_SEEDS);
    }
    Ok(finish(&json!(all), &bounds))
}
