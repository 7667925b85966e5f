//! One trial of an agent: its session in a checkout, and then the check.

use std::time::Duration;

use playlab_agent_harness::{
    Launcher, Ledger, Meter, Schedule, SessionPlan, Status, Until, Usd, WallClock, read_transcript,
    run_session,
};
use playlab_memory_store::{NoteSet, excerpt};
use playlab_notes_eval::{Abort, Outcome, Trial};

use crate::error::cannot;
use crate::{Checkout, Checkouts, Event, Options, Suite, SuiteError, transcript};

/// The trials in which delivery is proved. Each note is in half of them, so hardly one is missed.
const FIRST_TRIALS: usize = 16;
const MOST_NAMED: usize = 10;
/// After this long without the model server, the run stops and can be resumed.
const LONGEST_OUTAGE: Duration = Duration::from_hours(1);

/// All that an agent's trials share.
pub(crate) struct AgentTrials {
    pub checkouts: Checkouts,
    pub launcher: Launcher,
    notes: NoteSet,
    ledger: Ledger,
}

impl AgentTrials {
    /// `open_ledger` is called last, so that a suite which cannot run leaves nothing behind.
    pub(crate) fn new(
        suite: &Suite,
        notes: &NoteSet,
        options: &Options,
        open_ledger: impl FnOnce() -> Result<Ledger, SuiteError>,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Self, SuiteError> {
        let agent = suite.require_agent("run a trial")?;
        let launcher = match &options.key {
            Some(key) => Launcher::with_key(agent, key)?,
            None => Launcher::new(agent)?,
        };
        launcher.warnings().iter().for_each(|text| on_event(Event::Warning(text.clone())));
        let checkouts = suite.checkouts(notes, options, on_event)?;
        Ok(Self { checkouts, launcher, notes: notes.clone(), ledger: open_ledger()? })
    }

    pub(crate) fn run(&self, trial: &Trial<'_>) -> Result<Outcome, Abort> {
        let suite = &self.checkouts.suite;
        let checkout = self.checkouts.open(trial.task, trial.notes)?;
        let plan = self.plan(trial, &checkout);
        let job = trial.name();
        let mut agent =
            self.launcher.agent(Meter::new(&self.ledger, suite.prices(), "agent", &job));
        let session = run_session(agent.as_mut(), &mut WallClock::default(), &plan);
        match session.status {
            Status::Ok | Status::Crashed | Status::OverLimit => {}
            Status::Interrupted => return Err(Abort::Interrupted),
            Status::StudyCap | Status::AgentCap => return Err(Abort::Budget),
            _ => return Err(Abort::Error(session.detail.into())),
        }
        if let Some(prompt) = session.first_prompt.filter(|_| trial.number <= FIRST_TRIALS) {
            self.prove_delivery(trial, &prompt)?;
        }

        let entries = read_transcript(&plan.transcript).map_err(cannot("read the transcript"))?;
        let actions = transcript::actions(&entries);
        let (outcome, ending) = match session.status {
            // An agent that has done nothing yet cannot have caused its crash.
            Status::Crashed if actions.is_empty() => {
                let reason = format!("the agent crashed before it began: {}", session.detail);
                (Outcome::failed(&reason, ""), format!("No score: {reason}"))
            }
            Status::Ok if session.elapsed >= suite.timeout() => {
                (false.into(), "Failed: the agent ran out of time".into())
            }
            Status::Ok => {
                let check = checkout.check(transcript::answer(&entries), trial.seed)?;
                let verdict = if check.passed() { "Passed" } else { "Failed" };
                (
                    check.passed().into(),
                    format!("{verdict}: the check {}{}", check.how, check.quoted()),
                )
            }
            _ => (false.into(), format!("Failed: {}", session.detail)),
        };
        let usd = session.spent.usd.filter(|_| session.spent.calls > 0).map(Usd::dollars);
        let text = transcript::plain(&entries) + &ending;
        Ok(outcome.with_usd(usd).with_actions(actions).with_transcript(text))
    }

    fn plan(&self, trial: &Trial<'_>, checkout: &Checkout<'_>) -> SessionPlan {
        let (suite, work_dir) = (&self.checkouts.suite, checkout.work_dir());
        let schedule = Schedule::new(suite.timeout(), Duration::ZERO);
        let transcript = work_dir.root().join("transcript.jsonl");
        let mut plan = SessionPlan::new("Agent", checkout.folder(), transcript, schedule);
        plan.work_dir = Some(work_dir.clone());
        plan.goal = Some(checkout.task.task.prompt.clone());
        (plan.briefing.begin, plan.briefing.proceed) = ("{goal}".into(), "Continue.".into());
        plan.briefing.prompt = String::new();
        if suite.agent().is_some_and(|agent| !agent.load_notes) {
            plan.briefing.prompt = "You work on the git repository in {workspace}.".into();
            let notes = trial.notes.paths().map(|path| format!("\n\n{{file:{path}}}"));
            plan.briefing.prompt.extend(notes);
        }
        (plan.seed, plan.until) = (trial.seed.into(), Until::FirstTurnEnds);
        (plan.limits, plan.stop) = (suite.limits, self.checkouts.options.stop.clone());
        (plan.patience.outage, plan.patience.restarts) = (LONGEST_OUTAGE, 1);
        plan
    }

    /// Stops the run if the first `prompt` lacks notes that should always load.
    fn prove_delivery(&self, trial: &Trial<'_>, prompt: &str) -> Result<(), Abort> {
        let Some(assistant) = self.notes.assistant() else { return Ok(()) };
        let mut missing = self.notes.undelivered(trial.notes, prompt);
        if missing.is_empty() {
            // The trial may have another version of the notes.
            let own = NoteSet::for_assistant(trial.notes.clone(), assistant);
            missing = own.undelivered(trial.notes, prompt);
        }
        if missing.is_empty() {
            return Ok(());
        }
        let mut message = format!(
            "{} did not send these notes to the model in trial {}, so their effect cannot be \
             measured:",
            assistant.title(),
            trial.number
        );
        for entry in missing.iter().take(MOST_NAMED) {
            message += &format!("\n  {}: {}", entry.place(), excerpt(&entry.text, 70));
        }
        if missing.len() > MOST_NAMED {
            message += &format!("\n  and {} more", missing.len() - MOST_NAMED);
        }
        message += "\nCheck the agent's args and env, and the version of its program.";
        Err(Abort::Error(message.into()))
    }
}
