//! Any program: its facts in the environment, messages on its input, events on its output.

use serde_json::{Value, json};

use super::protocol::{Protocol, SessionInfo, Step, Steps};
use crate::sandbox::Launch;
use crate::{Api, Cue, Event};

const PROMPT_FILE: &str = "prompt.md";

pub(super) struct Command;

impl Command {
    pub(super) fn new(info: &SessionInfo<'_>, launch: &mut Launch) -> Self {
        let plan = info.plan;
        launch.set("AGENT_NAME", &plan.name);
        launch.set("AGENT_SEED", plan.seed);
        launch.set("AGENT_FILES", format!("{}/files", info.container.opt()));
        launch.set("AGENT_PROMPT_FILE", format!("{}/{PROMPT_FILE}", info.container.home()));
        launch.home_files.push((PROMPT_FILE, info.prompt.clone()));
        // Python would hold back what it prints to a pipe.
        launch.set("PYTHONUNBUFFERED", 1);
        if let Some(goal) = &plan.goal {
            launch.set("AGENT_GOAL", goal);
        }
        if let (Some(world), Some(access)) = (&info.world, info.access) {
            launch.set("WORLD_URL", format!("http://{world}"));
            launch.set("WORLD_TOKEN", &access.token);
        }
        if let Some(upstream) = &info.setup.upstream {
            // As the providers' own libraries read them.
            let (provider, path) =
                if upstream.api == Api::Anthropic { ("ANTHROPIC", "") } else { ("OPENAI", "/v1") };
            launch.set("AGENT_MODEL", &upstream.model);
            launch.set(&format!("{provider}_BASE_URL"), format!("{}{path}", info.gateway_url));
            launch.set(&format!("{provider}_API_KEY"), info.placeholder_key());
        }
        Self
    }
}

impl Protocol for Command {
    fn open(&mut self, steps: &mut Steps) {
        steps.push(Step::Ready);
    }

    fn send_message(&mut self, cue: Cue, text: &str, steps: &mut Steps) {
        steps.send(&json!({"cue": cue, "text": text}));
    }

    fn read_line(&mut self, line: &str, steps: &mut Steps) {
        let json: Value = serde_json::from_str(line).unwrap_or_default();
        if json["type"] == "end_turn" {
            return steps.push(Step::TurnEnded(None));
        }
        // Costs, rests and incidents are the harness's to record.
        match serde_json::from_value(json) {
            Ok(
                event @ (Event::Say { .. }
                | Event::Think { .. }
                | Event::ToolCall { .. }
                | Event::ToolResult { .. }
                | Event::Compaction),
            ) => steps.log(event),
            _ => steps.say(line.into()),
        }
    }

    fn is_user_program(&self) -> bool {
        true
    }
}
