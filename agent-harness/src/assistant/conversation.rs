//! One run of a program: its turns, its rests, and the clock that stands while it is held up.

use std::mem;
use std::time::{Duration, Instant};

use tracing::debug;

use super::protocol::{Protocol, Step, Steps};
use crate::gateway::{Gateway, GatewayUpdate};
use crate::sandbox::{Output, Process};
use crate::{Clock, Cue, Event, Halt, Session};

/// How long a program may take to start, or to try again after a failed turn.
const MAX_SILENCE: Duration = Duration::from_mins(2);
/// Failed turns in a row that count as a crash. A failure can return at once, so each is waited on.
const MAX_FAILURES: u32 = 3;
const AFTER_FAILURE: Duration = Duration::from_millis(500);
/// A stepped clock can leap from the warning to the end before the warning is read. The turn then
/// has this long, and so many model calls, to write its notes.
const OVERTIME: Duration = Duration::from_mins(2);
const OVERTIME_CALLS: u64 = 10;
/// How much of a program's standard error is kept to explain a crash.
const STDERR_TAIL: usize = 1000;

/// Why a conversation is over.
pub(super) enum Ending {
    TimeIsUp,
    /// The program has finished of its own accord.
    Exited,
    Crash(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    InTurn,
    /// Times on the session's clock.
    Resting {
        from: Duration,
        until: Duration,
    },
    Recovering {
        until: Instant,
    },
}

pub(super) struct Conversation<'a, 's> {
    session: &'a mut Session<'s>,
    gateway: Option<&'a Gateway>,
    protocol: &'a mut dyn Protocol,
    process: Process<'a>,
    steps: Steps,
    phase: Phase,
    update: GatewayUpdate,
    ending: Option<Ending>,
    line: Vec<u8>,
    stderr_tail: Vec<u8>,
    failures: u32,
    /// The session's model calls when the turn began.
    calls_before: u64,
    /// From the start or a failed turn until things work, the clock stands.
    unconfirmed_since: Option<Instant>,
    /// Where a stepped clock stands, and since when.
    last_movement: (Duration, Instant),
    is_warned_in_turn: bool,
    /// When overtime ends, and at how many calls.
    overtime: Option<(Instant, u64)>,
}

impl<'a, 's> Conversation<'a, 's> {
    pub(super) fn new(
        session: &'a mut Session<'s>,
        gateway: Option<&'a Gateway>,
        protocol: &'a mut dyn Protocol,
        process: Process<'a>,
    ) -> Self {
        Self {
            session,
            gateway,
            protocol,
            process,
            steps: Steps::default(),
            phase: Phase::Starting,
            update: GatewayUpdate::default(),
            ending: None,
            line: Vec::new(),
            stderr_tail: Vec::new(),
            failures: 0,
            calls_before: 0,
            unconfirmed_since: Some(Instant::now()),
            last_movement: (Duration::ZERO, Instant::now()),
            is_warned_in_turn: false,
            overtime: None,
        }
    }

    /// Exchanges messages until the conversation is over, and then ends the program.
    pub(super) fn run(mut self) -> Result<Ending, Halt> {
        self.protocol.open(&mut self.steps);
        loop {
            self.apply_steps()?;
            self.update_clock()?;
            self.apply_steps()?;
            self.session.flush()?;
            if let Some(ending) = self.ending.take() {
                self.protocol.close(&mut self.steps);
                return self.apply_steps().map(|()| ending);
            }
            self.read_output()?;
            // After reading the output, so that a call is logged before the words that it brought.
            self.poll_gateway()?;
        }
    }

    fn read_output(&mut self) -> Result<(), Halt> {
        match self.process.poll()? {
            Some(Output::Out(bytes)) => {
                for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
                    self.line.extend(piece);
                    if piece.ends_with(b"\n") {
                        self.finish_line();
                    }
                }
            }
            Some(Output::Err(bytes)) => {
                self.stderr_tail.extend(bytes);
                self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(STDERR_TAIL));
            }
            None => {}
        }
        self.protocol.tick(&mut self.steps);
        if let Some(code) = self.process.exit_code() {
            self.finish_line();
            match code {
                0 if self.protocol.is_user_program() => self.ending = Some(Ending::Exited),
                _ => self.crash(&format!("the program exited with code {code}")),
            }
        }
        Ok(())
    }

    fn finish_line(&mut self) {
        let line = mem::take(&mut self.line);
        if !line.is_empty() {
            self.protocol.read_line(
                String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']),
                &mut self.steps,
            );
        }
    }

    fn poll_gateway(&mut self) -> Result<(), Halt> {
        self.update = self.gateway.map(Gateway::poll).unwrap_or_default();
        if let Some(prompt) = self.update.first_prompt.take() {
            self.session.outcome.first_prompt = Some(prompt);
        }
        if self.update.is_busy && self.phase == Phase::InTurn && self.failures == 0 {
            self.unconfirmed_since = None;
        }
        for event in mem::take(&mut self.update.events) {
            if matches!(event, Event::ModelCall { .. }) && self.phase == Phase::InTurn {
                self.unconfirmed_since = None;
            }
            self.session.log(event)?;
        }
        self.update.halt.take().map_or(Ok(()), Err)
    }

    fn apply_steps(&mut self) -> Result<(), Halt> {
        for step in mem::take(&mut self.steps.0) {
            match (step, self.phase) {
                (Step::Send(line), _) => self.process.send(line + "\n"),
                (Step::Log(event), _) => {
                    if matches!(event, Event::ToolCall { .. }) {
                        self.failures = 0;
                    }
                    self.session.log(event)?;
                }
                (Step::Ready, Phase::Starting) => {
                    // An assistant has shown that it works only once it calls its model.
                    self.unconfirmed_since.take_if(|_| self.protocol.is_user_program());
                    self.start_turn(Cue::Begin)?;
                }
                (Step::TurnStarted, Phase::Resting { from, .. }) => {
                    self.session.log_rest(from)?;
                    self.phase = Phase::InTurn;
                }
                (Step::TurnEnded(failure), Phase::InTurn) => self.end_turn(failure)?,
                (Step::Broken(reason), _) => self.crash(&reason),
                _ => {}
            }
        }
        Ok(())
    }

    fn start_turn(&mut self, cue: Cue) -> Result<(), Halt> {
        self.session.start_turn(cue)?;
        self.calls_before = self.session.outcome.spent.calls;
        self.send_message(cue);
        Ok(())
    }

    fn send_message(&mut self, cue: Cue) {
        if cue == Cue::End {
            self.ending.get_or_insert(Ending::TimeIsUp);
            return;
        }
        self.protocol.send_message(cue, &self.session.text(cue), &mut self.steps);
        self.phase = Phase::InTurn;
        self.is_warned_in_turn |= cue == Cue::Warning;
    }

    fn end_turn(&mut self, failure: Option<String>) -> Result<(), Halt> {
        // Failure can look like success, but the gateway knows how the last call went.
        let GatewayUpdate { rejection, in_outage, .. } = &self.update;
        let seen = rejection.clone().or(in_outage.then(|| "the model server is away".into()));
        let made_no_call = self.session.outcome.spent.calls == self.calls_before;
        let seen =
            seen.or(failure.clone()).or(made_no_call.then(|| "it never called the model".into()));
        let Some(failure) = (if self.protocol.is_user_program() { failure } else { seen }) else {
            (self.failures, self.unconfirmed_since, self.is_warned_in_turn) = (0, None, false);
            let (rest, from) = (self.session.next_rest()?, self.session.now()?.elapsed);
            self.phase =
                Phase::Resting { from, until: from.saturating_add(rest.unwrap_or_default()) };
            return Ok(());
        };
        self.failures += u32::from(!in_outage);
        debug!(agent = ?self.session.plan.name, failures = self.failures, "a turn failed");
        if self.failures == MAX_FAILURES {
            self.crash(&format!("{MAX_FAILURES} turns in a row failed: {failure}"));
        }
        self.unconfirmed_since = Some(Instant::now());
        self.phase = Phase::Recovering { until: Instant::now() + AFTER_FAILURE };
        Ok(())
    }

    /// Stops and starts the clock, and gives the cues that have come due.
    fn update_clock(&mut self) -> Result<(), Halt> {
        self.session.check_stop()?;
        if self.update.is_busy {
            self.unconfirmed_since = self.unconfirmed_since.map(|_| Instant::now());
        }
        if self.unconfirmed_since.is_some_and(|since| since.elapsed() > MAX_SILENCE) {
            self.crash("the program does not answer");
        }
        let is_paused = self.update.is_holding || self.unconfirmed_since.is_some();
        self.session.set_paused(is_paused);
        match self.phase {
            _ if self.ending.is_some() => {}
            Phase::Starting => {}
            Phase::Recovering { until } if Instant::now() < until => {}
            Phase::Recovering { .. } => self.start_turn(Cue::Continue)?,
            Phase::Resting { from, until } => {
                if let Some(cue) = self.session.rest_towards(until)? {
                    self.session.log_rest(from)?;
                    self.start_turn(cue)?;
                }
            }
            Phase::InTurn => match self.session.pending_cue()? {
                Some(Cue::End) if self.is_in_overtime(is_paused) => {}
                Some(cue) => self.send_message(cue),
                None => self.move_stalled_clock(is_paused)?,
            },
        }
        Ok(())
    }

    fn is_in_overtime(&mut self, is_paused: bool) -> bool {
        let calls = self.session.outcome.spent.calls;
        let deadline = Instant::now() + OVERTIME.min(self.session.plan.patience.stall);
        let (until, max_calls) = self.overtime.get_or_insert((deadline, calls + OVERTIME_CALLS));
        if is_paused {
            *until = deadline;
        }
        let is_due = self.session.clock() == Clock::Stepped && self.is_warned_in_turn;
        is_due && Instant::now() < *until && calls <= *max_calls
    }

    fn move_stalled_clock(&mut self, is_paused: bool) -> Result<(), Halt> {
        if self.session.clock() != Clock::Stepped {
            return Ok(());
        }
        let (elapsed, stall) = (self.session.now()?.elapsed, self.session.plan.patience.stall);
        if is_paused || elapsed != self.last_movement.0 {
            self.last_movement = (elapsed, Instant::now());
        } else if self.last_movement.1.elapsed() > stall {
            self.session.skip_towards(elapsed.saturating_add(stall))?;
        }
        Ok(())
    }

    fn crash(&mut self, reason: &str) {
        let said = String::from_utf8_lossy(&self.stderr_tail);
        let said = if said.trim().is_empty() {
            String::new()
        } else {
            format!("; it said: {}", said.trim())
        };
        self.ending.get_or_insert(Ending::Crash(format!("{reason}{said}")));
    }
}
