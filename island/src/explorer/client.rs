//! The explorer's only way to the world.

use playlab_agent_harness::{Access, Event, Fault, Halt};
use serde_json::{Value, json};

use super::{Done, Life, Sight, Stop};

pub(super) struct Client {
    agent: ureq::Agent,
    base: String,
    token: String,
}

impl Client {
    pub fn new(access: Option<&Access>) -> Result<Self, Halt> {
        let access = access.ok_or_else(|| Fault::new("the explorer needs a world"))?;
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build();
        let base = format!("http://{}", access.address);
        Ok(Self { agent: agent.into(), base, token: access.token.clone() })
    }

    fn post(&self, route: &str, body: &Value) -> Done<Sight> {
        let broken = |cause: &dyn ToString| Stop::Halt(Fault::new(cause.to_string()).into());
        let request = self.agent.post(format!("{}{route}?view=compact", self.base));
        let reply = request.header("X-Session", &self.token).send(body.to_string());
        let mut reply = reply.map_err(|cause| broken(&cause))?;
        let text = reply.body_mut().read_to_string().map_err(|cause| broken(&cause))?;
        match reply.status().as_u16() {
            200 => Sight::read(&text).map_err(|cause| broken(&cause)),
            409 => Err(Stop::TimeIsUp),
            _ => Err(broken(&text)),
        }
    }
}

impl Life<'_, '_> {
    /// Says whether the world reported success.
    pub(super) fn act(&mut self, kind: &str, data: Value) -> Done<bool> {
        self.actions += 1;
        let (id, input) = (self.actions.to_string(), json!({ "type": kind, "data": data }));
        self.sight = self.client.post("/input", &input)?;
        self.session.log(Event::ToolCall { id: id.clone(), tool: "input".into(), input })?;
        let output = self.sight.result.clone();
        self.session.log(Event::ToolResult { id, output, is_error: false })?;
        Ok(self.sight.result.strip_prefix(kind) == Some("Success"))
    }

    pub(super) fn wait(&mut self, ticks: u64) -> Done {
        self.wait_until(self.sight.tick + ticks)
    }

    pub(super) fn wait_until(&mut self, tick: u64) -> Done {
        // A wait may end early, at the warning.
        while self.sight.tick < tick {
            self.sight = self.client.post("/wait", &json!({ "ticks": tick - self.sight.tick }))?;
        }
        Ok(())
    }
}
