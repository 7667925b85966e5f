//! A player: a model or a script, a memory and the tools that its switches allow.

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
pub(crate) use settings::SCRIPTED;
pub use settings::{PlayerSettings, Tier};
pub use turn::{Action, Failure, FailureKind, Hit, Station, Step, Turn};

/// One player, for one game.
pub(crate) struct Player {
    settings: PlayerSettings,
    backend: Backend,
    notes: Notes,
    tools: Toolbox,
    /// The failures in one turn that forfeit the game.
    tries: u32,
    stop: Arc<AtomicBool>,
}

enum Backend {
    Scripted,
    Model(Box<ModelClient>),
}

/// What the players of one game share.
pub(crate) struct GameContext<'a> {
    pub tools: &'a ToolSettings,
    pub tries: u32,
    pub max_outage: Duration,
    pub stop: &'a Arc<AtomicBool>,
}

/// The connection to a model.
struct ModelClient {
    model: Model,
    /// The same model with its provider's search, which only the research station may use.
    searcher: Option<Model>,
    meter: Meter,
    max_outage: Duration,
    stop: Arc<AtomicBool>,
}

impl Player {
    /// `memory` is all that this player can ever recall. A model needs a `meter`.
    pub fn new(
        settings: &PlayerSettings,
        memory: &Snapshot,
        meter: Option<Meter>,
        context: &GameContext<'_>,
    ) -> Result<Self, Halt> {
        let connect = |web_tools: bool| {
            let mut spec = settings.agent.clone();
            spec.web_tools = Some(web_tools);
            Model::new(&spec)
                .map_err(|cause| Halt::new(Status::Refused, format!("{}: {cause}", settings.name)))
        };
        let backend = match meter {
            _ if settings.is_scripted() => Backend::Scripted,
            None => {
                return Err(Halt::new(Status::HostFault, "a model cannot play without a ledger"));
            }
            Some(meter) => Backend::Model(Box::new(ModelClient {
                model: connect(false)?,
                searcher: settings.switches.web_search.then(|| connect(true)).transpose()?,
                meter,
                max_outage: context.max_outage,
                stop: Arc::clone(context.stop),
            })),
        };
        let (notes, tools) = (Notes::of(memory), Toolbox::open(context.tools, &settings.switches)?);
        let (tries, stop) = (context.tries, Arc::clone(context.stop));
        Ok(Self { settings: settings.clone(), backend, notes, tools, tries, stop })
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

impl ModelClient {
    /// An error of the server's is not the player's fault, so it pauses the game.
    fn ask(&self, model: &Model, mut question: Question) -> Result<Answer, Halt> {
        (question.patience, question.stop) = (self.max_outage, Arc::clone(&self.stop));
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
