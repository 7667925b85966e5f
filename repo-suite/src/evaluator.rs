//! A suite as an [`Evaluator`].

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use playlab_memory_store::NoteSet;
use playlab_notes_eval::{Abort, Evaluator, Outcome, ShellEvaluator, Trial};
use playlab_runner::seed::digest;

use crate::checkout::hidden_file_hashes;
use crate::suite::Runner;
use crate::trial::AgentTrials;
use crate::{Event, Options, Suite, SuiteError};

/// Runs the trials of a [`Suite`]. With an agent, a trial scores 1 if its check passes, and 0 if
/// that fails or the agent runs out of time.
pub struct SuiteEvaluator {
    suite: Suite,
    trials: Trials,
}

enum Trials {
    Agent(Box<AgentTrials>),
    Command(ShellEvaluator),
}

impl Suite {
    /// Makes ready for trials with parts or other versions of `notes`. An agent's costs are
    /// recorded in `folder`, and count against the budget in every later run there.
    ///
    /// # Errors
    ///
    /// If anything that the trials need is missing, or `setup` fails. No model has been called then.
    pub fn evaluator(
        &self,
        notes: &NoteSet,
        folder: &Path,
        options: &Options,
        mut on_event: impl FnMut(Event),
    ) -> Result<SuiteEvaluator, SuiteError> {
        self.require_tasks()?;
        let trials = match &self.runner {
            Runner::Agent(agent) => {
                let trials = AgentTrials::new(self, agent, notes, folder, options, &mut on_event)?;
                Trials::Agent(trials.into())
            }
            Runner::Command(command) => {
                let (folder, timeout) = (self.folder(), self.timeout());
                Trials::Command(ShellEvaluator::new(command, folder, timeout, &options.stop))
            }
        };
        Ok(SuiteEvaluator { suite: self.clone(), trials })
    }

    /// Refuses a suite in which no task would run.
    ///
    /// # Errors
    ///
    /// If it has no task, or skips all.
    pub fn require_tasks(&self) -> Result<(), SuiteError> {
        self.active_tasks().next().map(drop).ok_or_else(|| self.no_tasks())
    }

    fn file_name(&self) -> String {
        self.file.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The settings that decide an outcome, by the names that its user knows.
    fn settings(&self) -> BTreeMap<String, String> {
        let mut parts = BTreeMap::from([("timeout".to_owned(), digest(&self.timeout()))]);
        let mut add = |name: &str, hash: String| drop(parts.insert(name.into(), hash));
        match &self.runner {
            Runner::Command(command) => add("run", digest(command)),
            Runner::Agent(agent) => {
                // How the model is reached may change, and so may the folder that we are run from.
                let mut agent = (**agent).clone();
                (agent.base_url, agent.key_env) = (None, None);
                let paths = agent.program.iter_mut().chain(&mut agent.files);
                paths.for_each(|path| *path = path.file_name().unwrap_or_default().into());
                let price = agent.model.as_ref().map(|model| self.prices().get(model));
                add("agent", digest(&agent));
                add("prices", digest(&price));
                add("the set-up", digest(&self.environment));
                add("limits", digest(&self.limits));
                add("hidden", digest(&self.hidden));
            }
        }
        for task in self.active_tasks() {
            add(&format!("the check of {:?}", task.name), digest(&task.check));
            let rest = (&task.prompt, &task.commit, &task.solution, &task.tests);
            add(&format!("the task {:?}", task.name), digest(&rest));
        }
        let file = self.file_name();
        parts.into_iter().map(|(name, hash)| (format!("{name} in {file}"), hash)).collect()
    }
}

impl Evaluator for SuiteEvaluator {
    fn evaluate(&self, trial: &Trial<'_>) -> Result<Outcome, Abort> {
        match &self.trials {
            Trials::Agent(trials) => trials.run(trial),
            Trials::Command(shell) => shell.evaluate(trial),
        }
    }

    fn fingerprint(&self) -> BTreeMap<String, String> {
        let mut parts = match Suite::read(&self.suite.file) {
            Ok(now) => now.settings(),
            Err(_) => [(self.suite.file_name(), "unreadable".into())].into(),
        };
        match &self.trials {
            Trials::Command(shell) => parts.extend(shell.fingerprint()),
            Trials::Agent(trials) => parts.extend(trials.fingerprint()),
        }
        parts
    }

    fn spent(&self) -> Option<f64> {
        match &self.trials {
            Trials::Agent(trials) => trials.spent(),
            Trials::Command(_) => None,
        }
    }
}

impl AgentTrials {
    /// What decides an outcome and is not in the suite file.
    fn fingerprint(&self) -> BTreeMap<String, String> {
        let (suite, tasks) = (&self.checkouts.suite, &self.checkouts.tasks);
        let mut paths: BTreeSet<PathBuf> =
            tasks.iter().flat_map(|it| it.borrowed.clone()).collect();
        if let Some(agent) = suite.agent() {
            let script = agent.program.iter().filter(|_| agent.kind == "command");
            let own = script.chain(&agent.files).map(|path| path.strip_prefix(suite.folder()));
            paths.extend(own.flatten().map(Path::to_owned));
        }
        let mut parts = hidden_file_hashes(suite.folder(), paths.iter());
        for task in tasks {
            let files = (&self.checkouts.history.start(&task.commit).tree, &task.solution);
            parts.insert(format!("the code of the task {:?}", task.name()), digest(&files));
        }
        let version = self.launcher.version().map(String::from);
        parts.extend(version.map(|version| ("the assistant's version".into(), version)));
        parts
    }
}
