//! Runs one trial and stores it, unless the evaluator has changed meanwhile.

use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::folder::Manifest;
use super::{AssignmentOf, Experiment, Finished, RunOptions, Stop};
use crate::{Abort, Error, Evaluator, Failure, Outcome, Trial};

/// Why a trial has no result.
pub(super) enum Halt {
    Stop(Stop),
    Error(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

pub(super) struct Worker<'a, X> {
    pub experiment: &'a X,
    pub evaluator: &'a dyn Evaluator,
    pub options: &'a RunOptions,
    manifest: Mutex<Manifest>,
}

impl<'a, X: Experiment> Worker<'a, X> {
    /// Fails if the folder holds trials that meant something else.
    pub fn new(
        experiment: &'a X,
        evaluator: &'a dyn Evaluator,
        options: &'a RunOptions,
    ) -> Result<Self, Error> {
        let (seed, mut settings) = (experiment.seed(), experiment.settings());
        settings.insert("the kind of experiment".into(), X::NAME.into());
        let fingerprint = evaluator.fingerprint();
        let mut manifest = Manifest { seed, settings, fingerprint, ..Manifest::default() };
        if let Some(folder) = &options.folder {
            if let Some(stored) = folder.manifest()? {
                let parts = stored.changes(&manifest);
                if !parts.is_empty() {
                    return Err(Error::Changed { folder: folder.path().into(), parts });
                }
                manifest = stored;
            }
            folder.write_manifest(&manifest)?;
        }
        Ok(Self { experiment, evaluator, options, manifest: manifest.into() })
    }

    pub fn run(
        &self,
        number: usize,
        assignment: &AssignmentOf<X>,
    ) -> Result<Finished<AssignmentOf<X>>, Halt> {
        if self.options.stop.load(Ordering::Relaxed) {
            return Err(Halt::Stop(Stop::Interrupted));
        }
        let (task, seed) = self.experiment.task_and_seed(assignment);
        let (notes, start) = (self.experiment.notes(assignment), Instant::now());
        let mut outcome = match self.evaluator.evaluate(&Trial::new(number, &notes, task, seed)) {
            Ok(outcome) => outcome,
            Err(Abort::Interrupted) => return Err(Halt::Stop(Stop::Interrupted)),
            Err(Abort::Budget) => return Err(Halt::Stop(Stop::Budget)),
            Err(Abort::Error(cause)) => return Err(Error::Evaluator(cause).into()),
        };
        let (seconds, usd) = (start.elapsed().as_secs_f64(), outcome.usd);
        self.check_unchanged(number)?;
        let transcript = outcome.transcript.take();
        let outcome = Outcome { score: outcome.score.and_then(Failure::check), ..outcome };
        let (task, assignment) = (task.into(), assignment.clone());
        let (outcome, note_bytes) = (outcome.with_usd(usd), notes.size());
        let finished = Finished { task, outcome, seconds, note_bytes, assignment };
        if let Some(folder) = &self.options.folder {
            folder.store(number, &finished, transcript)?;
        }
        Ok(finished)
    }

    /// What the first trial changes, or any trial creates, is the trials' own output.
    fn check_unchanged(&self, number: usize) -> Result<(), Error> {
        let (now, mut manifest) = (self.evaluator.fingerprint(), self.manifest());
        let old = &manifest.fingerprint;
        let names = old.keys().chain(now.keys().filter(|name| !old.contains_key(*name)));
        let changed = names.filter(|name| old.get(*name) != now.get(*name)).cloned();
        let (outputs, changed): (Vec<String>, Vec<String>) = changed
            .filter(|name| !manifest.outputs.contains(name))
            .partition(|name| number == 1 || !old.contains_key(name));
        if !changed.is_empty() {
            return Err(Error::ChangedMeanwhile(changed));
        }
        if !outputs.is_empty() {
            manifest.outputs.extend(outputs);
            self.options.folder.iter().try_for_each(|folder| folder.write_manifest(&manifest))?;
        }
        Ok(())
    }

    pub fn manifest(&self) -> MutexGuard<'_, Manifest> {
        self.manifest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
