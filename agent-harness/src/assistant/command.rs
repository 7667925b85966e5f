//! Any program: its facts in the environment, messages on its input, events on its output.

use serde_json::{Value, json};

use super::dialect::{Dialect, Setting, Step, Steps};
use crate::sandbox::Launch;
use crate::{Api, Cue, Event};

const PROMPT_FILE: &str = "prompt.md";

pub(super) struct Command;

impl Command {
    pub(super) fn new(setting: &Setting<'_>, launch: &mut Launch) -> Self {
        let plan = setting.plan;
        launch.set("AGENT_NAME", &plan.name);
        launch.set("AGENT_SEED", plan.seed);
        launch.set("AGENT_FILES", format!("{}/files", setting.cell.opt()));
        launch.set("AGENT_PROMPT_FILE", format!("{}/{PROMPT_FILE}", setting.cell.home()));
        launch.home_files.push((PROMPT_FILE, setting.prompt.clone()));
        // Python would hold back what it prints to a pipe.
        launch.set("PYTHONUNBUFFERED", 1);
        if let Some(goal) = &plan.goal {
            launch.set("AGENT_GOAL", goal);
        }
        if let (Some(world), Some(access)) = (&setting.world, setting.access) {
            launch.set("WORLD_URL", format!("http://{world}"));
            launch.set("WORLD_TOKEN", &access.token);
        }
        if let Some(upstream) = &setting.outfit.upstream {
            // As the makers' own libraries read them.
            let (maker, path) =
                if upstream.api == Api::Anthropic { ("ANTHROPIC", "") } else { ("OPENAI", "/v1") };
            launch.set("AGENT_MODEL", &upstream.model);
            launch.set(&format!("{maker}_BASE_URL"), format!("{}{path}", setting.gateway_url));
            launch.set(&format!("{maker}_API_KEY"), setting.pass());
        }
        Self
    }
}

impl Dialect for Command {
    fn open(&mut self, steps: &mut Steps) {
        steps.push(Step::Ready);
    }

    fn tell(&mut self, cue: Cue, text: &str, steps: &mut Steps) {
        steps.send(&json!({"cue": cue, "text": text}));
    }

    fn hear(&mut self, line: &str, steps: &mut Steps) {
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

    fn is_independent(&self) -> bool {
        true
    }
}
