//! An agent with no model, whose learning can be read and checked.
//!
//! It has the HTTP protocol and its workspace, like any other agent. Its code holds skills that
//! would serve in any world with these actions, and nothing about a particular one.

mod building;
mod client;
mod curiosity;
mod errand;
mod fact;
mod handling;
mod lobbing;
mod notebook;
mod route;
mod sight;
mod walking;

use playlab_agent_harness::{Agent, Cue, Event, Halt, Session};
use playlab_world_core::Vector;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use client::Client;
use errand::Errand;
use fact::Fact;
use notebook::Notebook;
use sight::{Sight, Thing};

/// The built-in agent. In play it follows seeded curiosity and writes down what it finds. At a
/// goal it uses what its notes say, and experiments where they say nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Explorer;

impl Agent for Explorer {
    fn run(&mut self, session: &mut Session<'_>) -> Result<(), Halt> {
        if session.next_cue()? == Cue::End {
            return Ok(());
        }
        let mut life = Life::begin(session)?;
        loop {
            match life.take_turn() {
                Ok(()) | Err(Stop::TimeIsUp) => {}
                Err(Stop::Halt(halt)) => return Err(halt),
            }
            match life.session.next_cue()? {
                Cue::End => return life.notebook.save(),
                Cue::Warning => life.notebook.save()?,
                _ => {}
            }
        }
    }
}

/// Why a turn breaks off.
enum Stop {
    TimeIsUp,
    Halt(Halt),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

type Done<T = ()> = Result<T, Stop>;

/// The explorer during one session. The files of this folder each add one skill to it.
struct Life<'s, 'a> {
    session: &'s mut Session<'a>,
    client: Client,
    sight: Sight,
    notebook: Notebook,
    random: ChaCha8Rng,
    errand: Option<Errand>,
    /// The ground that it woke on, and keeps to.
    home: Option<Thing>,
    held: Option<Thing>,
    /// The feet of the towers that it wants to keep.
    sites: Vec<Vector>,
    /// Things that it could not get.
    given_up: Vec<u32>,
    /// Its last throw in the open, and how far that went.
    last_throw: Option<(fact::Throw, f32)>,
    lob: Option<lobbing::Lob>,
    actions: u32,
    pastimes: u32,
}

impl<'s, 'a> Life<'s, 'a> {
    fn begin(session: &'s mut Session<'a>) -> Result<Self, Halt> {
        Ok(Self {
            client: Client::new(session.access())?,
            sight: Sight::default(),
            notebook: Notebook::open(session.workspace()),
            random: ChaCha8Rng::seed_from_u64(session.seed()),
            errand: None,
            home: None,
            held: None,
            sites: Vec::new(),
            given_up: Vec::new(),
            last_throw: None,
            lob: None,
            actions: 0,
            pastimes: 0,
            session,
        })
    }

    fn take_turn(&mut self) -> Done {
        if self.home.is_none() {
            self.wait(150)?;
            self.home = self.sight.floor().cloned();
            self.errand = self.session.goal().and_then(|goal| Errand::read(goal, &self.sight));
            return Ok(());
        }
        let began = self.sight.tick;
        let is_busy = match self.errand.clone() {
            Some(Errand::Finished) => return Ok(()),
            Some(errand) => self.pursue(&errand)?,
            None => false,
        };
        if !is_busy {
            self.follow_curiosity()?;
        }
        // An attempt that came to nothing must still take time, or it could be made for ever.
        self.wait_until(began + 20)
    }

    fn say(&mut self, text: impl Into<String>) -> Done {
        Ok(self.session.log(Event::Say { text: text.into() })?)
    }

    /// Writes down a fact, unless the notes hold it or a better one already.
    fn learn(&mut self, fact: Fact) -> Done {
        let sentence = fact.to_string();
        if self.notebook.learn(fact, self.sight.tick) { self.say(sentence) } else { Ok(()) }
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| choices[self.random.random_range(0..choices.len())].clone())
    }
}
