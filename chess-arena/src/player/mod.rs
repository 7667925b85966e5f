//! A player: a mind, a memory and the tools that its switches allow.

mod lessons;
mod notes;
mod prompts;
mod scripted;
mod settings;
mod stations;
mod turn;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use playlab_agent_harness::{Answer, Finish, Halt, Meter, Model, Question, Status};
use playlab_memory_store::Snapshot;

use crate::tools::{ToolSettings, Toolbox};
pub use lessons::Lessons;
pub use notes::Note;
use notes::Notes;
pub(crate) use scripted::Sight;
pub(crate) use settings::SCRIPTED;
pub use settings::{PlayerSettings, Switches, Tier};
pub use turn::{Action, Failure, FailureKind, Hit, Station, Step, Turn};

/// One player, for one game.
pub(crate) struct Player {
    settings: PlayerSettings,
    mind: Mind,
    notes: Notes,
    tools: Toolbox,
    /// The failures in one turn that forfeit the game.
    tries: u32,
    stop: Arc<AtomicBool>,
}

enum Mind {
    Scripted,
    Model(Box<Line>),
}

/// What the players of one game share.
pub(crate) struct Conditions<'a> {
    pub tools: &'a ToolSettings,
    pub tries: u32,
    pub patience: Duration,
    pub stop: &'a Arc<AtomicBool>,
}

/// The line to a model.
struct Line {
    model: Model,
    /// The same model with its provider's search, which only the research station may use.
    searcher: Option<Model>,
    meter: Meter,
    patience: Duration,
    stop: Arc<AtomicBool>,
}

impl Player {
    /// `memory` is all that this player can ever recall. A model needs a `meter`.
    pub fn seat(
        settings: &PlayerSettings,
        memory: &Snapshot,
        meter: Option<Meter>,
        conditions: &Conditions<'_>,
    ) -> Result<Self, Halt> {
        let reach = |web_tools: bool| {
            let mut spec = settings.agent.clone();
            spec.web_tools = Some(web_tools);
            Model::new(&spec)
                .map_err(|cause| Halt::new(Status::Refused, format!("{}: {cause}", settings.name)))
        };
        let mind = match meter {
            _ if settings.is_scripted() => Mind::Scripted,
            None => {
                return Err(Halt::new(Status::HostFault, "a model cannot play without a ledger"));
            }
            Some(meter) => Mind::Model(Box::new(Line {
                model: reach(false)?,
                searcher: settings.switches.web_search.then(|| reach(true)).transpose()?,
                meter,
                patience: conditions.patience,
                stop: Arc::clone(conditions.stop),
            })),
        };
        let (notes, tools) =
            (Notes::of(memory), Toolbox::open(conditions.tools, &settings.switches)?);
        let (tries, stop) = (conditions.tries, Arc::clone(conditions.stop));
        Ok(Self { settings: settings.clone(), mind, notes, tools, tries, stop })
    }

    pub fn is_scripted(&self) -> bool {
        self.settings.is_scripted()
    }

    pub fn has_notes(&self) -> bool {
        !self.notes.is_empty()
    }

    fn playbook(&self) -> Option<&str> {
        self.notes.playbook().filter(|_| self.settings.evolving)
    }
}

impl Line {
    /// An error of the server's is not the player's fault, so it pauses the game.
    fn ask(&self, model: &Model, mut question: Question) -> Result<Answer, Halt> {
        (question.patience, question.stop) = (self.patience, Arc::clone(&self.stop));
        let answer = model.ask(&question, &self.meter)?;
        match &answer.finish {
            Finish::Rejected(reason) => Err(Halt::new(
                Status::Refused,
                format!("the model server turned a question down: {reason}"),
            )),
            _ => Ok(answer),
        }
    }
}
