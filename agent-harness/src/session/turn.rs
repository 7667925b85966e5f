//! When an agent is told what, and how long it rests between its turns.

use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use super::Session;
use crate::background::POLL_INTERVAL;
use crate::{Clock, Cue, Event, Halt, Prompts, RetryPolicy, Schedule, Status, Until, prompts};

impl Session<'_> {
    /// Ends the turn under way, if any, and gives the cue for the next.
    ///
    /// A turn that logged no [`Event::ToolCall`] and did not move a stepped clock is idle, and is
    /// followed by a rest. So is any turn that leaves a stepped clock where it was.
    ///
    /// # Errors
    ///
    /// If the session is interrupted, its environment fails or the transcript cannot be written.
    pub fn next_cue(&mut self) -> Result<Cue, Halt> {
        if let Some(cue) = self.due_cue()?.filter(|_| self.turn_began.is_some()) {
            return self.start_turn(cue);
        }
        match self.next_rest()? {
            None => self.start_turn(Cue::Begin),
            Some(rest) => {
                let cue = self.rest(rest)?;
                self.start_turn(cue)
            }
        }
    }

    /// The warning or the end, if one has come due in the middle of a turn. The warning comes once.
    ///
    /// # Errors
    ///
    /// As [`next_cue`](Self::next_cue).
    pub fn pending_cue(&mut self) -> Result<Option<Cue>, Halt> {
        let cue = self.timed_cue()?;
        if cue == Some(Cue::Warning) {
            self.deliver(Cue::Warning)?;
        }
        Ok(cue)
    }

    /// The words of a cue.
    pub fn text(&self, cue: Cue) -> String {
        let Prompts { begin, proceed, warning, .. } = &self.plan.briefing;
        let Schedule { length, warning: notice } = self.plan.schedule;
        let (text, remaining) = match cue {
            Cue::Begin => (begin, length),
            Cue::Continue => (proceed, length.saturating_sub(self.latest.elapsed)),
            Cue::Warning => (warning, notice.min(length)),
            Cue::End => return String::new(),
        };
        prompts::message(text, self.goal(), remaining)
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

    /// The rest that follows the turn just ended; `None` before the first turn.
    pub(crate) fn next_rest(&mut self) -> Result<Option<Duration>, Halt> {
        let Some(began) = self.turn_began else { return Ok(None) };
        let active = match self.clock() {
            Clock::Stepped => self.now()?.elapsed > began,
            Clock::Realtime => self.used_a_tool,
        };
        if active {
            self.idle_turns = 0;
            return Ok(Some(Duration::ZERO));
        }
        let RetryPolicy { first_rest, longest_rest, .. } = self.plan.patience;
        let rest =
            first_rest.saturating_mul(2_u32.saturating_pow(self.idle_turns)).min(longest_rest);
        self.idle_turns = self.idle_turns.saturating_add(1);
        // A stepped clock that nobody moves would never end.
        let min =
            if self.clock() == Clock::Stepped { Duration::from_secs(1) } else { POLL_INTERVAL };
        Ok(Some(rest.max(min)))
    }

    fn rest(&mut self, span: Duration) -> Result<Cue, Halt> {
        let from = self.now()?.elapsed;
        let cue = loop {
            if let Some(cue) = self.rest_towards(from.saturating_add(span))? {
                break cue;
            }
            if self.clock() == Clock::Realtime {
                thread::sleep(POLL_INTERVAL);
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
            self.session_env.skip(span)?;
            if self.now()?.elapsed == before {
                return Err(Halt::new(Status::WorldFault, "the world's clock does not move"));
            }
        }
        Ok(())
    }

    pub(crate) fn log_rest(&mut self, from: Duration) -> Result<(), Halt> {
        let rested = self.latest.elapsed.min(self.plan.schedule.length).saturating_sub(from);
        if rested < POLL_INTERVAL {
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

    /// Makes ready for a program that starts anew, and so has had no message yet.
    pub(crate) fn reset_cues(&mut self) {
        (self.turn_began, self.warned) = (None, false);
    }

    fn deliver(&mut self, cue: Cue) -> Result<(), Halt> {
        self.warned |= cue == Cue::Warning;
        self.log(Event::Message { cue, text: self.text(cue) })
    }
}
