//! Samples by name, and their means.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use playlab_runner::parallel::in_parallel;
use playlab_stats::mean;
use serde_json::{Map, Value, json};

pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Named series of samples, in the order of their first samples.
#[derive(Default)]
pub struct Figures(Vec<(String, Vec<f64>)>);

impl Figures {
    /// The samples that `measure` takes with each of so many seeds.
    pub fn over_seeds(
        seeds: u64,
        measure: impl Fn(u64, &mut Self) -> Result<(), Failure> + Sync,
    ) -> Result<Self, Failure> {
        let one = |&seed: &u64| {
            let mut figures = Self::default();
            measure(seed, &mut figures).map(|()| figures)
        };
        let (threads, mut all) =
            (available_parallelism().unwrap_or(NonZeroUsize::MIN), Self::default());
        for figures in in_parallel(&Vec::from_iter(0..seeds), threads, one) {
            for (name, samples) in figures?.0 {
                samples.into_iter().for_each(|sample| all.add(&name, sample));
            }
        }
        Ok(all)
    }

    pub fn add(&mut self, name: &str, sample: impl Into<f64>) {
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, samples)) => samples.push(sample.into()),
            None => self.0.push((name.into(), vec![sample.into()])),
        }
    }

    pub fn mean(&self, name: &str) -> f64 {
        let series = self.0.iter().find(|(known, _)| known == name);
        series.and_then(|(_, samples)| mean(samples)).unwrap_or_default()
    }

    /// Prints the mean of each series, or its median if its name says so, and adds it to `all`.
    pub fn report(
        mut self,
        title: &str,
        key: impl Fn(&str) -> String,
        all: &mut Map<String, Value>,
    ) {
        println!("{title}");
        for (name, samples) in &mut self.0 {
            samples.sort_by(f64::total_cmp);
            let median = name.contains("median").then(|| samples[samples.len() / 2]);
            let value = (median.or(mean(samples)).unwrap_or_default() * 1000.0).round() / 1000.0;
            println!("  {name:36} {value}");
            all.insert(key(name), json!(value));
        }
    }
}
