//! Coding assistants in a sandbox, a metering gateway and the session loop.
//!
//! An [`Agent`] lives through a session in some [`Surroundings`], and asks for its cues:
//!
//! ```
//! use std::time::Duration;
//! use playlab_agent_harness::*;
//!
//! struct Greeter;
//!
//! impl Agent for Greeter {
//!     fn run(&mut self, session: &mut Session<'_>) -> Result<(), Halt> {
//!         while session.next_cue()? != Cue::End {
//!             session.log(Event::Say { text: "Hello.".into() })?;
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let folder = tempfile::tempdir()?;
//! let (workspace, transcript) = (folder.path().join("ada"), folder.path().join("ada.jsonl"));
//! Template::standard().install(&workspace)?;
//! let schedule = Schedule::new(Duration::from_millis(100), Duration::ZERO);
//! let plan = SessionPlan::new("Ada", &workspace, &transcript, schedule);
//!
//! let outcome = run_session(&mut Greeter, &mut WallClock::default(), &plan);
//! assert_eq!(outcome.status, Status::Ok);
//! assert_eq!(read_transcript(&transcript)?[2].event, Event::Say { text: "Hello.".into() });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Launcher`] makes such an agent of a real assistant, which runs in the [`Sandbox`] and calls
//! its model through a [`Meter`]:
//!
//! ```no_run
//! # use playlab_agent_harness::*;
//! # fn live(plan: SessionPlan) -> Result<(), Box<dyn std::error::Error>> {
//! let mut spec = AgentSpec::new("claude-code");
//! spec.model = Some("claude-haiku-4-5".into());
//! let ledger = Ledger::open("ledger.sqlite".as_ref(), Caps::new(Usd::new(5.0), None))?;
//! let meter = Meter::new(&ledger, &Prices::default(), "Ada", "first session");
//!
//! let mut agent = Launcher::new(&spec)?.agent(meter);
//! let outcome = run_session(agent.as_mut(), &mut WallClock::default(), &plan);
//! println!("{} for {}", outcome.status.as_str(), outcome.spent);
//! # Ok(())
//! # }
//! ```
//!
//! The feature `testing` adds `testing::ScriptedModel`, a model server for tests.

mod assistant;
mod background;
mod briefing;
mod checkup;
mod foreign;
mod gateway;
mod launcher;
mod money;
mod outcome;
mod plan;
mod program;
mod question;
mod sandbox;
mod session;
mod spec;
mod surroundings;
mod template;
#[cfg(feature = "testing")]
pub mod testing;
mod transcript;

pub use briefing::Briefing;
pub use checkup::{Check, Health, check_up};
pub use foreign::ForeignLog;
pub use launcher::{Launcher, NotReady};
pub use money::{
    Account, Caps, Ledger, LedgerError, LongPrompt, Meter, Price, Prices, Spent, Tokens, Usd,
};
pub use outcome::{Halt, Incident, Outcome, Status};
pub use plan::{Patience, SessionPlan, Until};
pub use question::{Answer, Finish, Model, Question};
pub use sandbox::{Errand, Finished, Limits, Mounts, Sandbox, WorkDir};
pub use session::{Agent, Cue, Session, run_session};
pub use spec::{AgentSpec, Api, SpecError};
pub use surroundings::{Access, Clock, Fault, Moment, Schedule, Surroundings, WallClock};
pub use template::Template;
pub use transcript::{Entry, Event, TranscriptError, read_transcript};
