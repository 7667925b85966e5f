//! One run of a program: its turns, its rests, and the clock that stands while it is held up.

use std::mem;
use std::time::{Duration, Instant};

use super::dialect::{Dialect, Step, Steps};
use crate::gateway::{Gateway, News};
use crate::sandbox::{Output, Process};
use crate::{Clock, Cue, Event, Halt, Session};

/// How long a program may take to start, or to try again after a failed turn.
const LONGEST_SILENCE: Duration = Duration::from_mins(2);
/// Failed turns in a row that count as a crash. A failure can return at once, so each is waited on.
const MOST_FAILURES: u32 = 3;
const AFTER_FAILURE: Duration = Duration::from_millis(500);
/// A stepped clock can leap from the warning to the end before the warning is heard. The turn then
/// has this long, and so many model calls, to write its notes.
const OVERTIME: Duration = Duration::from_mins(2);
const OVERTIME_CALLS: u64 = 10;
/// How much of a program's standard error is kept to explain a crash.
const LAST_WORDS: usize = 1000;

/// Why a conversation is over.
pub(super) enum Ending {
    TimeIsUp,
    /// The program has finished of its own accord.
    Left,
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
    dialect: &'a mut dyn Dialect,
    process: Process<'a>,
    steps: Steps,
    phase: Phase,
    news: News,
    ending: Option<Ending>,
    line: Vec<u8>,
    last_words: Vec<u8>,
    failures: u32,
    /// The session's model calls when the turn began.
    calls_before: u64,
    /// From the start or a failed turn until things work, the clock stands.
    in_doubt_since: Option<Instant>,
    /// Where a stepped clock stands, and since when.
    still: (Duration, Instant),
    is_warned_in_turn: bool,
    /// When overtime ends, and at how many calls.
    overtime: Option<(Instant, u64)>,
}

impl<'a, 's> Conversation<'a, 's> {
    pub(super) fn new(
        session: &'a mut Session<'s>,
        gateway: Option<&'a Gateway>,
        dialect: &'a mut dyn Dialect,
        process: Process<'a>,
    ) -> Self {
        Self {
            session,
            gateway,
            dialect,
            process,
            steps: Steps::default(),
            phase: Phase::Starting,
            news: News::default(),
            ending: None,
            line: Vec::new(),
            last_words: Vec::new(),
            failures: 0,
            calls_before: 0,
            in_doubt_since: Some(Instant::now()),
            still: (Duration::ZERO, Instant::now()),
            is_warned_in_turn: false,
            overtime: None,
        }
    }

    /// Talks until it is over, and then ends the program.
    pub(super) fn hold(mut self) -> Result<Ending, Halt> {
        self.dialect.open(&mut self.steps);
        loop {
            self.take_steps()?;
            self.keep_time()?;
            self.take_steps()?;
            self.session.flush()?;
            if let Some(ending) = self.ending.take() {
                self.dialect.close(&mut self.steps);
                return self.take_steps().map(|()| ending);
            }
            self.listen()?;
            // After listening, so that a call is logged before the words that it brought.
            self.read_news()?;
        }
    }

    fn listen(&mut self) -> Result<(), Halt> {
        match self.process.poll()? {
            Some(Output::Out(bytes)) => {
                for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
                    self.line.extend(piece);
                    if piece.ends_with(b"\n") {
                        self.hear_line();
                    }
                }
            }
            Some(Output::Err(bytes)) => {
                self.last_words.extend(bytes);
                self.last_words.drain(..self.last_words.len().saturating_sub(LAST_WORDS));
            }
            None => {}
        }
        self.dialect.tick(&mut self.steps);
        if let Some(code) = self.process.exit_code() {
            self.hear_line();
            match code {
                0 if self.dialect.is_independent() => self.ending = Some(Ending::Left),
                _ => self.crash(&format!("the program exited with code {code}")),
            }
        }
        Ok(())
    }

    fn hear_line(&mut self) {
        let line = mem::take(&mut self.line);
        if !line.is_empty() {
            self.dialect.hear(
                String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']),
                &mut self.steps,
            );
        }
    }

    fn read_news(&mut self) -> Result<(), Halt> {
        self.news = self.gateway.map(Gateway::news).unwrap_or_default();
        if let Some(prompt) = self.news.first_prompt.take() {
            self.session.outcome.first_prompt = Some(prompt);
        }
        if self.news.is_busy && self.phase == Phase::InTurn && self.failures == 0 {
            self.in_doubt_since = None;
        }
        for event in mem::take(&mut self.news.events) {
            if matches!(event, Event::ModelCall { .. }) && self.phase == Phase::InTurn {
                self.in_doubt_since = None;
            }
            self.session.log(event)?;
        }
        self.news.halt.take().map_or(Ok(()), Err)
    }

    fn take_steps(&mut self) -> Result<(), Halt> {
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
                    self.in_doubt_since.take_if(|_| self.dialect.is_independent());
                    self.start_turn(Cue::Begin)?;
                }
                (Step::Woke, Phase::Resting { from, .. }) => {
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
        self.tell(cue);
        Ok(())
    }

    fn tell(&mut self, cue: Cue) {
        if cue == Cue::End {
            self.ending.get_or_insert(Ending::TimeIsUp);
            return;
        }
        self.dialect.tell(cue, &self.session.text(cue), &mut self.steps);
        self.phase = Phase::InTurn;
        self.is_warned_in_turn |= cue == Cue::Warning;
    }

    fn end_turn(&mut self, failure: Option<String>) -> Result<(), Halt> {
        // Failure can look like success, but the gateway knows how the last call went.
        let News { rejection, in_outage, .. } = &self.news;
        let seen = rejection.clone().or(in_outage.then(|| "the model server is away".into()));
        let is_mute = self.session.outcome.spent.calls == self.calls_before;
        let seen = seen.or(failure.clone()).or(is_mute.then(|| "it never called the model".into()));
        let Some(failure) = (if self.dialect.is_independent() { failure } else { seen }) else {
            (self.failures, self.in_doubt_since, self.is_warned_in_turn) = (0, None, false);
            let (rest, from) = (self.session.rest_owed()?, self.session.now()?.elapsed);
            self.phase =
                Phase::Resting { from, until: from.saturating_add(rest.unwrap_or_default()) };
            return Ok(());
        };
        self.failures += u32::from(!in_outage);
        if self.failures == MOST_FAILURES {
            self.crash(&format!("{MOST_FAILURES} turns in a row failed: {failure}"));
        }
        self.in_doubt_since = Some(Instant::now());
        self.phase = Phase::Recovering { until: Instant::now() + AFTER_FAILURE };
        Ok(())
    }

    /// Stops and starts the clock, and gives the cues that have come due.
    fn keep_time(&mut self) -> Result<(), Halt> {
        self.session.check_stop()?;
        if self.news.is_busy {
            self.in_doubt_since = self.in_doubt_since.map(|_| Instant::now());
        }
        if self.in_doubt_since.is_some_and(|since| since.elapsed() > LONGEST_SILENCE) {
            self.crash("the program does not answer");
        }
        let is_paused = self.news.is_holding || self.in_doubt_since.is_some();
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
                Some(cue) => self.tell(cue),
                None => self.move_stalled_clock(is_paused)?,
            },
        }
        Ok(())
    }

    fn is_in_overtime(&mut self, is_paused: bool) -> bool {
        let calls = self.session.outcome.spent.calls;
        let deadline = Instant::now() + OVERTIME.min(self.session.plan.patience.stall);
        let (until, most_calls) = self.overtime.get_or_insert((deadline, calls + OVERTIME_CALLS));
        if is_paused {
            *until = deadline;
        }
        let is_owed = self.session.clock() == Clock::Stepped && self.is_warned_in_turn;
        is_owed && Instant::now() < *until && calls <= *most_calls
    }

    fn move_stalled_clock(&mut self, is_paused: bool) -> Result<(), Halt> {
        if self.session.clock() != Clock::Stepped {
            return Ok(());
        }
        let (elapsed, stall) = (self.session.now()?.elapsed, self.session.plan.patience.stall);
        if is_paused || elapsed != self.still.0 {
            self.still = (elapsed, Instant::now());
        } else if self.still.1.elapsed() > stall {
            self.session.skip_towards(elapsed.saturating_add(stall))?;
        }
        Ok(())
    }

    fn crash(&mut self, reason: &str) {
        let said = String::from_utf8_lossy(&self.last_words);
        let said = if said.trim().is_empty() {
            String::new()
        } else {
            format!("; it said: {}", said.trim())
        };
        self.ending.get_or_insert(Ending::Crash(format!("{reason}{said}")));
    }
}
