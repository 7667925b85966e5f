use playlab_notes_eval::forecast::{Assumptions, Forecast, Forecaster, Pilot};
use playlab_notes_eval::{Outcome, Trial};

use crate::{NOTES, audit_of, luck, stored};

fn forecast(text: &str, change: impl FnOnce(&mut Assumptions)) -> Forecast {
    let mut assumptions = Assumptions::default();
    (assumptions.trial_usd, assumptions.token_usd) = (Some(0.5), 0.001);
    change(&mut assumptions);
    Forecaster::new(&audit_of(text), &assumptions).unwrap().forecast()
}

#[test]
fn a_smaller_effect_takes_more_trials_and_longer_notes_more_dollars() {
    let usual = forecast(NOTES, |_| {});
    let finer =
        forecast(&NOTES.replace("a day", &"a long day ".repeat(100)), |it| it.detect = 10.0);
    assert!(finer.audit.trials.median > usual.audit.trials.median);
    assert_eq!(finer.comparison_of_equals.trials, usual.comparison_of_equals.trials);
    assert!(finer.trial_usd.unwrap() > usual.trial_usd.unwrap() + 0.2);
}

#[test]
fn a_pilot_gives_the_cost_and_a_small_budget_is_called_useless() {
    let folder = tempfile::tempdir().unwrap();
    let agent = |trial: &Trial| Outcome::from(luck(trial) < 0.5).with_usd(2.0);
    audit_of(NOTES).run(&agent, &stored(40, folder.path()), |_| {}).unwrap();
    let with_budget = |usd: f64| {
        forecast(NOTES, |assumptions| {
            (assumptions.pilot, assumptions.usd, assumptions.token_usd) =
                (Pilot::read(folder.path()).ok(), Some(usd), 0.0);
        })
    };
    let (poor, rich) = (with_budget(20.0), with_budget(2000.0));
    assert_eq!(
        (poor.trial_usd, poor.budget.unwrap().trials, poor.warnings().len()),
        (Some(2.0), 10, 2)
    );
    assert!(rich.warnings().is_empty() && rich.budget.unwrap().audit.unwrap() <= 20.0);
}
