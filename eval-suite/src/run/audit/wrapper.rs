//! The two-stage audit with this crate's errors.

use std::collections::BTreeMap;

use playlab_memory_store::{Entry, Snapshot};
use playlab_notes_eval::two_stage::{self, Outcome, Report, Settings, Step, Trial};

use super::AuditError;

/// A [`two_stage::Audit`] whose errors are [`AuditError`]s.
#[derive(Clone, Debug)]
pub struct Audit(pub(crate) two_stage::Audit);

#[allow(
    missing_docs,
    clippy::missing_errors_doc,
    reason = "each is the method of the same name on the audit within"
)]
impl Audit {
    pub fn new(memory: Snapshot, settings: &Settings) -> Result<Self, AuditError> {
        Ok(Self(two_stage::Audit::new(memory, settings)?))
    }

    pub fn entries(&self) -> &[Entry] {
        self.0.entries()
    }

    pub fn trials(&self) -> usize {
        self.0.trials()
    }

    pub fn kept(&self, trial: &Trial) -> impl Iterator<Item = bool> {
        self.0.kept(trial)
    }

    pub fn memory(&self, trial: &Trial) -> Snapshot {
        self.0.memory(trial)
    }

    pub fn patch(&self, report: &Report) -> Vec<u8> {
        self.0.patch(report)
    }

    pub fn next(&self, outcomes: &BTreeMap<usize, Outcome>) -> Result<Step, AuditError> {
        Ok(self.0.next(outcomes)?)
    }

    pub fn run<E: From<AuditError>>(
        &self,
        mut run_wave: impl FnMut(&[Trial]) -> Result<Vec<Outcome>, E>,
    ) -> Result<Report, E> {
        struct Caller<E>(E);
        impl<E: From<AuditError>> From<two_stage::Error> for Caller<E> {
            fn from(error: two_stage::Error) -> Self {
                Self(AuditError::from(error).into())
            }
        }
        self.0.run(|wave| run_wave(wave).map_err(Caller)).map_err(|Caller(error)| error)
    }
}
