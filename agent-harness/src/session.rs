//! The loop of one session: begin, continue, warn, end.

use std::sync::atomic::Ordering;
use std::time::Duration;
use std::{path::Path, thread};

use serde::{Deserialize, Serialize};

use crate::briefing::{self, Facts};
use crate::transcript::{self, TranscriptWriter};
use crate::{
    Access, Briefing, Clock, Event, Halt, Moment, Outcome, Patience, Schedule, SessionPlan, Spent,
    Status, Surroundings, Until,
};

/// Where a sandboxed agent finds its workspace and its world. Transcripts use the same.
pub(crate) const WORKSPACE: &str = "/workspace";
pub(crate) const WORLD_PORT: u16 = 8080;
const WORLD_ADDRESS: &str = "127.0.0.1:8080";
/// How often anything that waits looks at the clock.
pub(crate) const POLL: Duration = Duration::from_millis(20);

/// Something that lives through a session.
pub trait Agent {
    /// Takes turns until [`Session::next_cue`] or [`Session::pending_cue`] gives [`Cue::End`].
    fn run(&mut self, session: &mut Session<'_>) -> Result<(), Halt>;
}

/// What the orchestrator tells an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    /// The session has started.
    Begin,
    /// The agent ended its turn, and time is left.
    Continue,
    /// The end is near.
    Warning,
    /// The session is over. An agent is not told so in words.
    End,
}

/// Runs one session from start to finish and writes its transcript.
///
/// Every failure is a [`Status`] in the outcome, beside what the session had spent by then.
pub fn run_session(
    agent: &mut dyn Agent,
    surroundings: &mut dyn Surroundings,
    plan: &SessionPlan,
) -> Outcome {
    let mut session = match Session::open(surroundings, plan) {
        Ok(session) => session,
        Err(Halt { status, detail }) => return Outcome { status, detail, ..Outcome::default() },
    };
    let lived = session.log_start().and_then(|()| agent.run(&mut session));
    session.close(lived)
}

/// A running session, as its agent sees it. All times come from the surroundings' clock.
pub struct Session<'a> {
    pub(crate) plan: &'a SessionPlan,
    pub(crate) outcome: Outcome,
    surroundings: &'a mut dyn Surroundings,
    access: Option<Access>,
    transcript: TranscriptWriter,
    latest: Moment,
    /// When the turn under way began; `None` before the first.
    turn_began: Option<Duration>,
    used_a_tool: bool,
    idle_turns: u32,
    warned: bool,
    paused: bool,
}

impl<'a> Session<'a> {
    fn open(surroundings: &'a mut dyn Surroundings, plan: &'a SessionPlan) -> Result<Self, Halt> {
        let mut transcript = TranscriptWriter::create(&plan.transcript).map_err(unwritten(plan))?;
        let access = surroundings.start(plan.schedule)?;
        if let Some(access) = &access {
            transcript.replace(access.token.clone(), "<token>");
            transcript.replace(access.address.to_string(), WORLD_ADDRESS);
        }
        Ok(Self {
            plan,
            outcome: Outcome::default(),
            surroundings,
            access,
            transcript,
            latest: Moment::default(),
            turn_began: None,
            used_a_tool: false,
            idle_turns: 0,
            warned: false,
            paused: false,
        })
    }

    /// The agent's folder.
    pub fn workspace(&self) -> &Path {
        &self.plan.workspace
    }

    /// The world's address and token, if there is a world.
    pub fn access(&self) -> Option<&Access> {
        self.access.as_ref()
    }

    /// The seed for the agent's own choices.
    pub fn seed(&self) -> u64 {
        self.plan.seed
    }

    /// The goal of an evaluation; `None` in play.
    pub fn goal(&self) -> Option<&str> {
        self.plan.goal.as_deref()
    }

    /// The system prompt, with the workspace's files as they are now.
    pub fn system_prompt(&self) -> String {
        let address = self.access().map(|access| access.address.to_string()).unwrap_or_default();
        self.prompt_for(self.workspace(), &self.workspace().to_string_lossy(), &address)
    }

    /// The session's time.
    pub fn now(&mut self) -> Result<Moment, Halt> {
        self.latest = self.surroundings.now()?;
        Ok(self.latest)
    }

    /// Ends the turn under way, if any, and gives the cue for the next.
    ///
    /// A turn that logged no [`Event::ToolCall`] and did not move a stepped clock is idle, and is
    /// followed by a rest. So is any turn that leaves a stepped clock where it was.
    pub fn next_cue(&mut self) -> Result<Cue, Halt> {
        if let Some(cue) = self.due_cue()?.filter(|_| self.turn_began.is_some()) {
            return self.start_turn(cue);
        }
        match self.rest_owed()? {
            None => self.start_turn(Cue::Begin),
            Some(rest) => {
                let cue = self.rest(rest)?;
                self.start_turn(cue)
            }
        }
    }

    /// The warning or the end, if one has come due in the middle of a turn. The warning comes once.
    pub fn pending_cue(&mut self) -> Result<Option<Cue>, Halt> {
        let cue = self.timed_cue()?;
        if cue == Some(Cue::Warning) {
            self.deliver(Cue::Warning)?;
        }
        Ok(cue)
    }

    /// The words of a cue.
    pub fn text(&self, cue: Cue) -> String {
        let Briefing { begin, proceed, warning, .. } = &self.plan.briefing;
        let Schedule { length, warning: notice } = self.plan.schedule;
        let (text, remaining) = match cue {
            Cue::Begin => (begin, length),
            Cue::Continue => (proceed, length.saturating_sub(self.latest.elapsed)),
            Cue::Warning => (warning, notice.min(length)),
            Cue::End => return String::new(),
        };
        briefing::message(text, self.goal(), remaining)
    }

    /// Adds `event` to the transcript at the present moment.
    pub fn log(&mut self, event: Event) -> Result<(), Halt> {
        match &event {
            Event::ToolCall { .. } => self.used_a_tool = true,
            Event::ModelCall { tokens, usd, .. } => {
                self.outcome.spent = self.outcome.spent + Spent::call(*tokens, *usd);
            }
            Event::Incident { kind, .. } => *self.outcome.incidents.entry(*kind).or_default() += 1,
            _ => {}
        }
        // A fault is reported by the next cue; what was said up to then still belongs on file.
        let at = self.now().unwrap_or(self.latest);
        self.transcript.append(at, event).map_err(unwritten(self.plan))
    }

    pub(crate) fn prompt_for(&self, files: &Path, workspace: &str, address: &str) -> String {
        self.plan.briefing.system_prompt(&Facts {
            name: &self.plan.name,
            files,
            workspace,
            address: &format!("http://{address}"),
            token: self.access().map_or("", |access| &access.token),
            goal: self.goal(),
        })
    }

    pub(crate) fn clock(&self) -> Clock {
        self.surroundings.clock()
    }

    pub(crate) fn set_paused(&mut self, paused: bool) {
        match (std::mem::replace(&mut self.paused, paused), paused) {
            (false, true) => self.surroundings.pause(),
            (true, false) => self.surroundings.resume(),
            _ => {}
        }
    }

    pub(crate) fn flush(&mut self) -> Result<(), Halt> {
        self.transcript.flush().map_err(unwritten(self.plan))
    }

    /// The cue that cuts short a rest.
    pub(crate) fn due_cue(&mut self) -> Result<Option<Cue>, Halt> {
        let finished = self.plan.until == Until::FirstTurnEnds && self.turn_began.is_some();
        let timed = self.timed_cue()?;
        Ok(if finished { Some(Cue::End) } else { timed })
    }

    pub(crate) fn check_stop(&self) -> Result<(), Halt> {
        if self.plan.stop.load(Ordering::Relaxed) {
            return Err(Halt::new(Status::Interrupted, "the session was interrupted"));
        }
        Ok(())
    }

    fn timed_cue(&mut self) -> Result<Option<Cue>, Halt> {
        self.check_stop()?;
        let (elapsed, schedule) = (self.now()?.elapsed, self.plan.schedule);
        Ok(if !self.warned && schedule.warning_at().is_some_and(|at| elapsed >= at) {
            Some(Cue::Warning)
        } else {
            (elapsed >= schedule.length).then_some(Cue::End)
        })
    }

    /// The rest that the turn just ended has earned; `None` before the first turn.
    pub(crate) fn rest_owed(&mut self) -> Result<Option<Duration>, Halt> {
        let Some(began) = self.turn_began else { return Ok(None) };
        let active = match self.clock() {
            Clock::Stepped => self.now()?.elapsed > began,
            Clock::Realtime => self.used_a_tool,
        };
        if active {
            self.idle_turns = 0;
            return Ok(Some(Duration::ZERO));
        }
        let Patience { first_rest, longest_rest, .. } = self.plan.patience;
        let rest =
            first_rest.saturating_mul(2_u32.saturating_pow(self.idle_turns)).min(longest_rest);
        self.idle_turns = self.idle_turns.saturating_add(1);
        // A stepped clock that nobody moves would never end.
        let least = if self.clock() == Clock::Stepped { Duration::from_secs(1) } else { POLL };
        Ok(Some(rest.max(least)))
    }

    fn rest(&mut self, span: Duration) -> Result<Cue, Halt> {
        let from = self.now()?.elapsed;
        let cue = loop {
            if let Some(cue) = self.rest_towards(from.saturating_add(span))? {
                break cue;
            }
            if self.clock() == Clock::Realtime {
                thread::sleep(POLL);
            }
        };
        self.log_rest(from).map(|()| cue)
    }

    /// Lets the time run out for an agent that has nothing more to do.
    pub(crate) fn rest_to_end(&mut self) -> Result<(), Halt> {
        self.warned = true;
        self.rest(Duration::MAX).map(drop)
    }

    /// One step of a rest that lasts until `goal`; gives the cue that ends the rest, once it does.
    pub(crate) fn rest_towards(&mut self, goal: Duration) -> Result<Option<Cue>, Halt> {
        if let Some(cue) = self.due_cue()? {
            return Ok(Some(cue));
        }
        if self.latest.elapsed >= goal {
            return Ok(Some(Cue::Continue));
        }
        if self.clock() == Clock::Stepped && !self.paused {
            self.skip_towards(goal)?;
        }
        Ok(None)
    }

    /// Moves a stepped clock to `goal`, or to the warning or the end if that comes first.
    pub(crate) fn skip_towards(&mut self, goal: Duration) -> Result<(), Halt> {
        let (before, schedule) = (self.now()?.elapsed, self.plan.schedule);
        let next_cue = schedule.warning_at().filter(|_| !self.warned).unwrap_or(schedule.length);
        let span = goal.min(next_cue).saturating_sub(before);
        if !span.is_zero() {
            self.surroundings.skip(span)?;
            if self.now()?.elapsed == before {
                return Err(Halt::new(Status::WorldFault, "the world's clock does not move"));
            }
        }
        Ok(())
    }

    pub(crate) fn log_rest(&mut self, from: Duration) -> Result<(), Halt> {
        let rested = self.latest.elapsed.min(self.plan.schedule.length).saturating_sub(from);
        if rested < POLL {
            return Ok(());
        }
        self.outcome.rest += rested;
        self.log(Event::Rest { duration: rested.as_millis() as f64 / 1e3 })
    }

    pub(crate) fn start_turn(&mut self, cue: Cue) -> Result<Cue, Halt> {
        if cue != Cue::End {
            self.deliver(cue)?;
            (self.turn_began, self.used_a_tool) = (Some(self.latest.elapsed), false);
        }
        Ok(cue)
    }

    /// Makes ready for a program that starts anew, and so has heard nothing yet.
    pub(crate) fn forget_cues(&mut self) {
        (self.turn_began, self.warned) = (None, false);
    }

    fn deliver(&mut self, cue: Cue) -> Result<(), Halt> {
        self.warned |= cue == Cue::Warning;
        self.log(Event::Message { cue, text: self.text(cue) })
    }

    fn log_start(&mut self) -> Result<(), Halt> {
        let prompt = self.prompt_for(self.workspace(), WORKSPACE, WORLD_ADDRESS);
        self.log(Event::Start {
            version: transcript::VERSION,
            agent: self.plan.name.clone(),
            stepped: self.clock() == Clock::Stepped,
            prompt,
        })
    }

    fn close(mut self, lived: Result<(), Halt>) -> Outcome {
        let timed = self.now().map(drop);
        let finished = self.surroundings.finish().map_err(Halt::from);
        let ended = lived.and(timed).and(finished);
        let Halt { status, detail } = ended.clone().err().unwrap_or(Halt::new(Status::Ok, ""));
        let logged = self.transcript.append(self.latest, Event::End { status, detail });
        let logged = logged.map_err(unwritten(self.plan)).and_then(|()| self.flush());
        if let Err(Halt { status, detail }) = ended.and(logged) {
            (self.outcome.status, self.outcome.detail) = (status, detail);
        }
        self.outcome.elapsed = self.latest.elapsed.min(self.plan.schedule.length);
        self.outcome
    }
}

fn unwritten(plan: &SessionPlan) -> impl FnOnce(std::io::Error) -> Halt {
    move |cause| Halt::host(&format!("write {}", plan.transcript.display()), cause)
}
