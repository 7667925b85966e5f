//! Proposes shorter notes from an audit's evidence, and tests them against the original.
//!
//! ```
//! use playlab_memory_store::{NoteSet, Snapshot};
//! use playlab_notes_eval::audit::{Audit, Settings};
//! use playlab_notes_eval::prune::Pruning;
//! use playlab_notes_eval::{RunOptions, Trial};
//!
//! let mut notes = Snapshot::default();
//! notes.insert("AGENTS.md", "- Be brief.\n- Run `make check`.\n- Never force-push.\n")?;
//! let agent = |trial: &Trial| trial.text().contains("make check");
//!
//! let audit = Audit::new(NoteSet::new(notes), ["fix"], &Settings::default())?;
//! let report = Pruning::new(audit, 10.0)?.run(&agent, &RunOptions::default(), |_| {})?;
//! assert!(report.verdict.is_safe());
//! assert_eq!(report.proposal.removed.iter().map(|it| it.line).collect::<Vec<_>>(), [1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod proposal;
mod report;

use playlab_runner::{StoreError, read_versioned, seed};
use serde::{Deserialize, Serialize};

pub use proposal::{Kept, Proposal, Reason};
pub use report::Report;

use crate::audit::{self, Audit, AuditDesign};
use crate::compare::{self, Comparison, ComparisonDesign, Verdict};
use crate::run::{self, Part, Run};
use crate::{Error, Evaluator, Folder, Progress, RunOptions, RunSummary, Stop, page};

/// The bound on all trials where no bound is given.
pub const USUAL_TRIALS: usize = 1000;
/// The most of each bound that goes to the audit.
pub(crate) const AUDIT_SHARE: f64 = 0.45;
const STATE: &str = "prune-state.json";
const COMPARISON: &str = "comparison";

/// An audit, a proposal, and a comparison on fresh trials.
#[derive(Clone, Debug)]
pub struct Pruning {
    audit: Audit,
    margin: f64,
    stored: Option<Folder>,
}

/// Once the comparison has begun, the audit must not go on: every new proposal would be another
/// chance to pass by luck.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct State {
    is_reused: bool,
    audit_trials: Option<usize>,
}

/// The finished audit, and what it proposes.
pub(crate) struct Proposed<'a> {
    pub audit: &'a Audit,
    pub run: &'a Run<AuditDesign>,
    /// The audit's.
    pub folder: Option<&'a Folder>,
    pub comparison: Comparison,
    report: audit::Report,
    proposal: Proposal,
    is_reused: bool,
}

impl Pruning {
    /// The name of the patch in its folder, which is there only if the verdict is safe.
    pub const PATCH: &str = "prune.patch";

    /// A pruning that may lose up to `margin` hundredths of the score.
    ///
    /// # Errors
    ///
    /// If the margin is negative.
    pub fn new(audit: Audit, margin: f64) -> Result<Self, Error> {
        compare::check_margin(margin)?;
        Ok(Self { audit, margin, stored: None })
    }

    /// Takes the audit in `folder` as it is, whatever its seed, and runs no trial for it. An audit
    /// in the pruning's own folder is reused without this.
    pub fn reusing(self, folder: Folder) -> Self {
        Self { stored: Some(folder), ..self }
    }

    /// Runs the audit and then the comparison. The bounds are for both together.
    ///
    /// # Errors
    ///
    /// If a folder holds trials of other notes or settings, or trials keep failing.
    pub fn run(
        &self,
        evaluator: &dyn Evaluator,
        options: &RunOptions,
        mut on_progress: impl FnMut(Progress<'_>),
    ) -> Result<Report, Error> {
        options.check()?;
        let folder = self.stored.as_ref().or(options.folder.as_ref());
        let (mut audit, mut state) = (self.audit.clone(), self.state(options)?);
        if let Some(folder) = folder.filter(|_| state.is_reused) {
            let manifest = folder.manifest()?.ok_or(Error::NoAudit(folder.path().into()))?;
            audit.settings.seed = manifest.seed;
        }
        let save =
            |state: State| options.folder.iter().try_for_each(|it| it.write_json(STATE, &state));
        let is_first = options.folder.as_ref().is_none_or(|it| matches!(it.manifest(), Ok(None)));
        if is_first && !state.is_reused {
            save(state)?;
        }
        let run = run_audit(&audit, folder, state, evaluator, options, &mut on_progress)?;
        let proposed = self.propose(&audit, &run, folder, state.is_reused)?;
        if run.summary.stop == Stop::Interrupted {
            return Ok(proposed.report(None));
        }
        state.audit_trials = Some(run.trials.len());
        save(state)?;
        // What the evaluator spent on an audit in the same folder counts against its budget.
        let earlier_usd = run.summary.usd.filter(|_| self.stored.is_none()).unwrap_or_default();
        proposed.test(evaluator, options, earlier_usd, &mut on_progress)
    }

    fn state(&self, options: &RunOptions) -> Result<State, Error> {
        let (folder, is_reused) = (options.folder.as_ref(), self.stored.is_some());
        match folder.map(|folder| folder.path().join(STATE)).filter(|path| path.exists()) {
            Some(path) => {
                let state: State = read_versioned(&path)?;
                Ok(State { is_reused: state.is_reused || is_reused, ..state })
            }
            None => {
                let has_trials = folder.map(Folder::manifest).transpose()?.flatten().is_some();
                Ok(State { is_reused: is_reused || has_trials, audit_trials: None })
            }
        }
    }

    fn propose<'a>(
        &self,
        audit: &'a Audit,
        run: &'a Run<AuditDesign>,
        folder: Option<&'a Folder>,
        is_reused: bool,
    ) -> Result<Proposed<'a>, Error> {
        let report = audit::Report::new(audit, run);
        let proposal = Proposal::new(audit, &run.sequence.design, &report);
        let shorter = audit.notes.pruned(&proposal.removed.iter().map(|entry| entry.id).collect());
        let settings = compare::Settings {
            seed: seed::split(self.audit.settings.seed, COMPARISON),
            margin: self.margin,
            lower_is_better: audit.settings.lower_is_better,
        };
        let comparison = Comparison::new(audit.notes.clone(), shorter, &audit.tasks, &settings)?;
        Ok(Proposed { audit, run, folder, comparison, report, proposal, is_reused })
    }
}

fn run_audit(
    audit: &Audit,
    folder: Option<&Folder>,
    state: State,
    evaluator: &dyn Evaluator,
    options: &RunOptions,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Run<AuditDesign>, Error> {
    let share = |trials: usize| (AUDIT_SHARE * trials as f64).ceil() as usize;
    let is_over = state.is_reused || state.audit_trials.is_some();
    let (trials, usd, usual_trials) = match is_over {
        true => (state.audit_trials, None, 0),
        false => {
            (options.trials.map(share), options.usd.map(|it| AUDIT_SHARE * it), share(USUAL_TRIALS))
        }
    };
    let write = |run: &Run<AuditDesign>, folder: &Folder| match is_over {
        true => Ok(()),
        false => audit.write(run, folder),
    };
    let options = RunOptions { trials, usd, folder: folder.cloned(), ..options.clone() };
    run::run(
        audit,
        evaluator,
        &options,
        &Part { usual_trials, earlier_usd: 0.0, write: &write },
        on_progress,
    )
}

impl Proposed<'_> {
    fn test(
        &self,
        evaluator: &dyn Evaluator,
        options: &RunOptions,
        earlier_usd: f64,
        on_progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Report, Error> {
        let out = options.folder.as_ref();
        if let Some(comparison) = self.comparison.without_trials() {
            let report = self.report(Some(comparison));
            out.iter().try_for_each(|out| self.write(&report, None, out))?;
            return Ok(report);
        }
        let write = |run: &Run<ComparisonDesign>, inner: &Folder| {
            let report = self.report(Some(self.comparison.report(run)));
            out.iter().try_for_each(|out| self.write(&report, Some((run, inner)), out))
        };
        let used = if self.is_reused { 0 } else { self.run.trials.len() };
        let options = RunOptions {
            trials: options.trials.map(|trials| trials.saturating_sub(used)),
            usd: options.usd.map(|usd| usd - earlier_usd),
            folder: out.map(|out| out.inner(COMPARISON)).transpose()?,
            ..options.clone()
        };
        let usual_trials = USUAL_TRIALS.saturating_sub(used) / 2 * 2;
        let part = Part { usual_trials, earlier_usd, write: &write };
        let run = self.comparison.run_part(evaluator, &options, &part, on_progress)?;
        Ok(self.report(Some(self.comparison.report(&run))))
    }

    fn report(&self, comparison: Option<compare::Report>) -> Report {
        let mut run = match self.is_reused {
            true => RunSummary::default(),
            false => self.report.run.clone(),
        };
        run.warnings.clone_from(&self.report.run.warnings);
        comparison.iter().for_each(|comparison| run.append(&comparison.run));
        let verdict = comparison.as_ref().map_or(Verdict::Undecided, |it| it.verdict);
        let (old, new) = (&self.comparison.old, &self.comparison.new);
        Report {
            run,
            verdict,
            tokens_before: old.always_tokens(),
            tokens_after: if comparison.is_some() { new } else { old }.always_tokens(),
            proposal: comparison.as_ref().map(|_| self.proposal.clone()).unwrap_or_default(),
            reused_audit: self.is_reused,
            audit: self.report.clone(),
            comparison,
            patch: match verdict.is_safe() {
                true => old.snapshot().patch_to(new.snapshot()),
                false => Vec::new(),
            },
        }
    }

    fn write(
        &self,
        report: &Report,
        comparison: Option<(&Run<ComparisonDesign>, &Folder)>,
        out: &Folder,
    ) -> Result<(), StoreError> {
        out.write_json("prune.json", report)?;
        out.write_patch(Pruning::PATCH, &report.patch)?;
        out.write(Folder::PAGE, page::pruning(self, report, comparison).as_bytes())
    }
}
