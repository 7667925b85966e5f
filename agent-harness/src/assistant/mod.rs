//! Agents that are programs in the sandbox, each driven through its own protocol.

mod api;
mod claude;
mod codex;
mod command;
mod conversation;
mod kimi;
mod protocol;
mod rpc;

use std::net::SocketAddr;
use std::sync::Arc;

pub(crate) use api::fetch;
use conversation::{Conversation, Ending};
pub(crate) use protocol::{AgentSetup, text_of};
use protocol::{Protocol, SessionInfo};
use tracing::debug;

use crate::gateway::Gateway;
use crate::sandbox::Container;
use crate::session::WORLD_PORT;
use crate::spec::Kind;
use crate::{Agent, Event, Halt, Incident, Meter, Session, Status};

const GATEWAY_PORT: u16 = 8079;

pub(crate) struct Assistant {
    pub setup: Arc<AgentSetup>,
    pub meter: Meter,
}

impl Agent for Assistant {
    fn run(&mut self, session: &mut Session<'_>) -> Result<(), Halt> {
        // Starting and stopping a program is not the agent's time.
        session.set_paused(true);
        session.outcome.unsandboxed = !self.setup.sandbox.is_on();
        let start = |upstream| Gateway::start(upstream, &self.meter, session.plan.patience.outage);
        let gateway = self.setup.upstream.as_ref().map(start).transpose()?;
        let result = self.run_with_restarts(session, gateway.as_ref());
        let last_events = gateway.map(|gateway| gateway.close(&session.plan.stop));
        result.and(last_events.into_iter().flatten().try_for_each(|event| session.log(event)))
    }
}

impl Assistant {
    fn run_with_restarts(
        &self,
        session: &mut Session<'_>,
        gateway: Option<&Gateway>,
    ) -> Result<(), Halt> {
        let mut restarts = 0;
        loop {
            let detail = match self.run_once(session, gateway)? {
                Ending::TimeIsUp => return Ok(()),
                Ending::Exited => {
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
            debug!(agent = ?session.plan.name, restarts, "restarting a crashed program");
            session.reset_cues();
        }
    }

    /// Runs the program once, with an empty home, and keeps what it did to the workspace.
    fn run_once(
        &self,
        session: &mut Session<'_>,
        gateway: Option<&Gateway>,
    ) -> Result<Ending, Halt> {
        let AgentSetup { sandbox, opt_dir, program, spec, .. } = &*self.setup;
        let container = match &session.plan.work_dir {
            Some(work_dir) => Container::in_place(sandbox, opt_dir, session.plan.limits, work_dir)?,
            None => Container::new(sandbox, opt_dir, session.plan.limits, session.workspace())?,
        };
        let mut launch = program.launch(&container);
        let mut reach = |port: u16, server: SocketAddr| {
            if !sandbox.is_on() {
                return server.to_string();
            }
            launch.forward.push((port, server));
            format!("127.0.0.1:{port}")
        };
        let world = session.access().map(|access| reach(WORLD_PORT, access.address));
        let gateway_address = gateway.map(|gateway| reach(GATEWAY_PORT, gateway.address));
        let info = SessionInfo {
            setup: &self.setup,
            container: &container,
            plan: session.plan,
            access: session.access(),
            prompt: session.prompt_for(
                session.workspace(),
                &container.workspace(),
                world.as_deref().unwrap_or_default(),
            ),
            world,
            gateway,
            gateway_url: format!("http://{}", gateway_address.unwrap_or_default()),
        };
        let mut protocol: Box<dyn Protocol> = match self.setup.kind {
            Kind::ClaudeCode => Box::new(claude::Claude::new(&info, &mut launch)),
            Kind::Codex => Box::new(codex::Codex::new(&info, &mut launch)),
            Kind::KimiCode => Box::new(kimi::Kimi::new(&info, &mut launch)),
            Kind::Api => Box::new(api::ToolLoop::new(&info)?),
            Kind::Command => Box::new(command::Command::new(&info, &mut launch)),
        };
        launch.command.extend(spec.args.clone());
        launch.env.extend(spec.env.clone());

        let ending = container.start(&launch).and_then(|process| {
            Conversation::new(session, gateway, protocol.as_mut(), process).run()
        });
        session.set_paused(true);
        let closed = container.close();
        ending.and_then(|ending| closed.map(|()| ending))
    }
}
