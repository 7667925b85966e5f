//! Asks a judge one question, on this machine or on a worker.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use playlab_agent_harness::{Answer, Halt, Ledger, Meter, Model, Question, Status};

use super::panel::Judge;
use super::{JudgeOptions, Panel};
use crate::model::StudyError;
use crate::run::remote::{Bundle, Dispatch, JudgeQuestion, Work, batch_name};

/// By judge.
type Models<'a> = BTreeMap<&'a str, Model>;

/// All that asking takes. The first error stops every thread.
pub(super) struct JudgeClient<'a> {
    panel: &'a Panel,
    models: Models<'a>,
    dispatch: Option<Dispatch>,
    ledger: Ledger,
    pub options: &'a JudgeOptions,
    pub error: OnceLock<StudyError>,
}

impl<'a> JudgeClient<'a> {
    /// The models that this machine must be able to ask.
    pub fn models(panel: &'a Panel, options: &JudgeOptions) -> Result<Models<'a>, StudyError> {
        let model = |judge: &'a Judge| match Model::new(&judge.spec) {
            Ok(model) => Ok((judge.name.as_str(), model)),
            Err(cause) => Err(stopped(format!("judge {:?}: {cause}", judge.name))),
        };
        panel.judges.iter().filter(|_| options.executor.is_none()).map(model).collect()
    }

    pub fn open(
        panel: &'a Panel,
        options: &'a JudgeOptions,
        models: Models<'a>,
        folder: &Path,
        ledger: &Path,
    ) -> Result<Self, StudyError> {
        let ledger = Ledger::open(ledger, panel.caps)?;
        let dispatch = options.executor.as_deref().map(|executor| {
            Dispatch::open(executor, &batch_name(folder)?, Bundle::empty()?, Some(&ledger))
        });
        let (dispatch, error) = (dispatch.transpose()?, OnceLock::new());
        Ok(Self { panel, models, dispatch, ledger, options, error })
    }

    /// Asks once, and charges the account `job`.
    pub fn ask(&self, judge: &Judge, job: &str, system: &str, text: &str) -> Result<Answer, Halt> {
        let (prices, stop) = (&self.panel.prices, &self.options.stop);
        let Some(dispatch) = &self.dispatch else {
            let mut question = Question::new(system, text);
            question.stop = Arc::clone(stop);
            let meter = Meter::new(&self.ledger, prices, &judge.name, job);
            return self.models[judge.name.as_str()].ask(&question, &meter);
        };
        let asked = JudgeQuestion {
            judge: judge.name.clone(),
            spec: judge.spec.clone(),
            prices: prices.clone(),
            job: job.into(),
            system: system.into(),
            text: text.into(),
        };
        let answer: Result<_, (Status, String)> =
            dispatch.ask(&Work::Question(asked.into()), stop)?;
        answer.map_err(|(status, detail)| Halt::new(status, detail))
    }
}

pub(super) fn stopped(cause: impl Into<String>) -> StudyError {
    StudyError::JudgingStopped(cause.into())
}
