//! Agents that are programs in the sandbox, each spoken to in its own dialect.

mod api;
mod claude;
mod codex;
mod command;
mod conversation;
mod dialect;
mod kimi;
mod rpc;

use std::net::SocketAddr;
use std::sync::Arc;

pub(crate) use api::fetch;
use conversation::{Conversation, Ending};
pub(crate) use dialect::text_of;
use dialect::{Dialect, Setting};

use crate::gateway::{Gateway, Upstream};
use crate::program::Program;
use crate::sandbox::{Cell, Kit};
use crate::session::WORLD_PORT;
use crate::spec::Kind;
use crate::{Agent, AgentSpec, Event, Halt, Incident, Meter, Sandbox, Session, Status};

const GATEWAY_PORT: u16 = 8079;

/// All that a launcher found for its agents.
#[derive(Debug)]
pub(crate) struct Outfit {
    pub spec: AgentSpec,
    pub kind: Kind,
    pub sandbox: Sandbox,
    pub kit: Kit,
    pub program: Program,
    pub upstream: Option<Upstream>,
}

pub(crate) struct Assistant {
    pub outfit: Arc<Outfit>,
    pub meter: Meter,
}

impl Agent for Assistant {
    fn run(&mut self, session: &mut Session<'_>) -> Result<(), Halt> {
        // Starting and stopping a program is not the agent's time.
        session.set_paused(true);
        session.outcome.unsandboxed = !self.outfit.sandbox.is_on();
        let start = |upstream| Gateway::start(upstream, &self.meter, session.plan.patience.outage);
        let gateway = self.outfit.upstream.as_ref().map(start).transpose()?;
        let lived = self.live_through_crashes(session, gateway.as_ref());
        let last_events = gateway.map(|gateway| gateway.close(&session.plan.stop));
        lived.and(last_events.into_iter().flatten().try_for_each(|event| session.log(event)))
    }
}

impl Assistant {
    fn live_through_crashes(
        &self,
        session: &mut Session<'_>,
        gateway: Option<&Gateway>,
    ) -> Result<(), Halt> {
        let mut restarts = 0;
        loop {
            let detail = match self.live(session, gateway)? {
                Ending::TimeIsUp => return Ok(()),
                Ending::Left => {
                    session.set_paused(false);
                    return session.rest_to_end();
                }
                Ending::Crash(detail) => detail,
            };
            session.log(Event::Incident { kind: Incident::Crash, detail: detail.clone() })?;
            if restarts == session.plan.patience.restarts {
                return Err(Halt::new(Status::Crashed, detail));
            }
            restarts += 1;
            session.forget_cues();
        }
    }

    /// Runs the program once, with an empty home, and keeps what it did to the workspace.
    fn live(&self, session: &mut Session<'_>, gateway: Option<&Gateway>) -> Result<Ending, Halt> {
        let Outfit { sandbox, kit, program, spec, .. } = &*self.outfit;
        let cell = match &session.plan.work_dir {
            Some(work_dir) => Cell::in_place(sandbox, kit, session.plan.limits, work_dir)?,
            None => Cell::new(sandbox, kit, session.plan.limits, session.workspace())?,
        };
        let mut launch = program.launch(&cell);
        let mut reach = |port: u16, server: SocketAddr| {
            if !sandbox.is_on() {
                return server.to_string();
            }
            launch.forward.push((port, server));
            format!("127.0.0.1:{port}")
        };
        let world = session.access().map(|access| reach(WORLD_PORT, access.address));
        let gateway_address = gateway.map(|gateway| reach(GATEWAY_PORT, gateway.address));
        let setting = Setting {
            outfit: &self.outfit,
            cell: &cell,
            plan: session.plan,
            access: session.access(),
            prompt: session.prompt_for(
                session.workspace(),
                &cell.workspace(),
                world.as_deref().unwrap_or_default(),
            ),
            world,
            gateway,
            gateway_url: format!("http://{}", gateway_address.unwrap_or_default()),
        };
        let mut dialect: Box<dyn Dialect> = match self.outfit.kind {
            Kind::ClaudeCode => Box::new(claude::Claude::new(&setting, &mut launch)),
            Kind::Codex => Box::new(codex::Codex::new(&setting, &mut launch)),
            Kind::KimiCode => Box::new(kimi::Kimi::new(&setting, &mut launch)),
            Kind::Api => Box::new(api::Loop::new(&setting)?),
            Kind::Command => Box::new(command::Command::new(&setting, &mut launch)),
        };
        launch.command.extend(spec.args.clone());
        launch.env.extend(spec.env.clone());

        let ending = cell.start(&launch).and_then(|process| {
            Conversation::new(session, gateway, dialect.as_mut(), process).hold()
        });
        session.set_paused(true);
        let closed = cell.close();
        ending.and_then(|ending| closed.map(|()| ending))
    }
}
