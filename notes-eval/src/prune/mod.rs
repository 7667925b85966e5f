//! Proposes shorter notes from an audit's evidence, and tests them against the original.

mod page;
mod proposal;
mod report;
mod state;

use playlab_runner::{StoreError, seed};

pub use proposal::{Kept, Proposal, Reason};
pub use report::Report;
use state::State;

use crate::audit::{self, Audit, AuditDesign};
use crate::compare::{self, Comparison, ComparisonDesign, Verdict};
use crate::run::{self, Part, Run};
use crate::{Error, Evaluator, Folder, Progress, RunOptions, RunSummary, Stop};

/// The bound on all trials where no bound is given.
pub const DEFAULT_TRIALS: usize = 1000;
/// The most of each bound that goes to the audit.
pub(crate) const AUDIT_SHARE: f64 = 0.45;

/// An audit, a proposal, and a comparison on fresh trials.
#[derive(Clone, Debug)]
pub struct Pruning {
    audit: Audit,
    margin: f64,
    stored: Option<Folder>,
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
    state: State,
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
        let mut state = State::open(options.folder.as_ref(), self.stored.is_some())?;
        let mut audit = self.audit.clone();
        if let Some(folder) = folder.filter(|_| state.is_reused) {
            let manifest = folder.manifest()?.ok_or(Error::NoAudit(folder.path().into()))?;
            audit.settings.seed = manifest.seed;
        }
        let (own, usual_trials) = state.audit_options(options);
        let own = RunOptions { folder: folder.cloned(), ..own };
        let write = |run: &Run<AuditDesign>, folder: &Folder| match usual_trials {
            0 => Ok(()),
            _ => audit.write(run, folder),
        };
        let part = Part { usual_trials, earlier_usd: state.discarded.usd, write: &write };
        let run = run::run(&audit, evaluator, &own, &part, &mut on_progress)?;
        if run.summary.stop == Stop::Interrupted || run.trials.is_empty() {
            return Ok(self.propose(&audit, &run, folder, state)?.report(None));
        }
        state.propose(&run.summary, options.folder.as_ref())?;
        // All that was spent in the pruning's own folder counts against its budget.
        let audit_usd = run.summary.usd.filter(|_| self.stored.is_none()).unwrap_or_default();
        let proposed = self.propose(&audit, &run, folder, state)?;
        proposed.test(evaluator, options, audit_usd + state.discarded.usd, &mut on_progress)
    }

    fn propose<'a>(
        &self,
        audit: &'a Audit,
        run: &'a Run<AuditDesign>,
        folder: Option<&'a Folder>,
        state: State,
    ) -> Result<Proposed<'a>, Error> {
        let report = audit::Report::new(audit, run);
        let proposal = Proposal::new(audit, &run.sequence.design, &report);
        let shorter = audit.notes.pruned(&proposal.removed.iter().map(|entry| entry.id).collect());
        let settings = compare::Settings {
            seed: seed::split(self.audit.settings.seed, state.comparison()),
            margin: self.margin,
            lower_is_better: audit.settings.lower_is_better,
        };
        let comparison = Comparison::new(audit.notes.clone(), shorter, &audit.tasks, &settings)?;
        Ok(Proposed { audit, run, folder, comparison, report, proposal, state })
    }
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
        let audited = if self.state.is_reused { 0 } else { self.run.trials.len() };
        let used = audited + self.state.discarded.trials;
        let options = RunOptions {
            trials: options.trials.map(|trials| trials.saturating_sub(used)),
            usd: options.usd.map(|usd| usd - earlier_usd),
            folder: out.map(|out| out.inner(&self.state.comparison())).transpose()?,
            ..options.clone()
        };
        let usual_trials = DEFAULT_TRIALS.saturating_sub(used) / 2 * 2;
        let part = Part { usual_trials, earlier_usd, write: &write };
        let run = self.comparison.run_part(evaluator, &options, &part, on_progress)?;
        Ok(self.report(Some(self.comparison.report(&run))))
    }

    fn report(&self, comparison: Option<compare::Report>) -> Report {
        let mut run = match self.state.is_reused {
            true => RunSummary::default(),
            false => self.report.run.clone(),
        };
        run.warnings.clone_from(&self.report.run.warnings);
        comparison.iter().for_each(|comparison| run.append(&comparison.run));
        run.billed_usd = run.billed_usd.map(|usd| usd + self.state.discarded.usd);
        let verdict = comparison.as_ref().map_or(Verdict::Undecided, |it| it.verdict);
        let (old, new) = (&self.comparison.old, &self.comparison.new);
        Report {
            run,
            verdict,
            tokens_before: old.always_tokens(),
            tokens_after: if comparison.is_some() { new } else { old }.always_tokens(),
            proposal: comparison.as_ref().map(|_| self.proposal.clone()).unwrap_or_default(),
            reused_audit: self.state.is_reused,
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
        out.write(Folder::PAGE, page::page(self, report, comparison).as_bytes())
    }
}
