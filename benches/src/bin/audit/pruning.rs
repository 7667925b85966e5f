//! How often pruning gives a much shorter file that is no worse.

use playlab_notes_eval::prune::Pruning;

use crate::figures::{Failure, Figures};
use crate::pass_fail::{audit_of, bounded};
use crate::suite::{Kind, Suite, TASKS};

const MARGIN: f64 = 10.0;
const TRIALS: usize = 1000;

pub fn measure(kind: Kind, seed: u64, figures: &mut Figures) -> Result<(), Failure> {
    let mut suite = Suite::new(kind, 60, TASKS, seed);
    // A note that forbids stays whatever the trials say, and a fifth of the made-up ones do.
    for note in &mut suite.notes {
        *note = note.replace("Never use", "Use").replace("Do not use", "Try");
    }
    let report =
        Pruning::new(audit_of(&suite, seed)?, MARGIN)?.run(&suite, &bounded(TRIALS), |_| {})?;
    let stays = |note: usize| report.proposal.kept.iter().any(|kept| kept.entry.line == note + 1);
    let removed = 1.0 - report.tokens_after as f64 / report.tokens_before as f64;
    let keeps_all = suite.planted.iter().filter(|it| it.helps()).all(|it| stays(it.note));
    let (has_patch, loss) =
        (!report.patch.is_empty(), suite.points(&|_| true) - suite.points(&stays));
    figures.add("good_patch", has_patch && keeps_all && removed >= 0.7);
    figures.add("patch_worse_than_margin", has_patch && loss > MARGIN);
    figures.add("any_patch", has_patch);
    figures.add("keeps_every_helpful_note", keeps_all);
    figures.add("tokens_removed", removed);
    figures.add("median_trials", report.run.trials as f64);
    Ok(())
}
