//! The opening explorer and the tablebase of Lichess.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use playlab_agent_harness::{Halt, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use shakmaty::{Chess, Position};

use super::{Advice, tables};
use crate::game::{fen, from_uci, san};

const LAST_OPENING_MOVE: u32 = 20;
const MOST_PIECES: usize = 7;
const TRIES: u32 = 3;

/// Lichess asks for one request at a time.
static TURN: Mutex<()> = Mutex::new(());

/// `[tools.lichess]`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Lichess {
    explorer_url: String,
    tablebase_url: String,
    /// The variable with the token that the explorer wants.
    token_env: String,
    /// The wait after a 429 or a failure.
    pause_seconds: u32,
}

impl Default for Lichess {
    fn default() -> Self {
        Self {
            explorer_url: "https://explorer.lichess.org".into(),
            tablebase_url: "https://tablebase.lichess.org".into(),
            token_env: "LICHESS_TOKEN".into(),
            pause_seconds: 60,
        }
    }
}

impl Lichess {
    pub fn opening(&self, position: &Chess) -> Result<Option<Advice>, Halt> {
        if position.fullmoves().get() > LAST_OPENING_MOVE {
            return Ok(None);
        }
        let body = self.get(
            &self.explorer_url,
            "masters?moves=5&topGames=0",
            position,
            env::var(&self.token_env).ok(),
        )?;
        let legal = |it: &Value| from_uci(position, it["uci"].as_str()?);
        let moves = || body["moves"].as_array().into_iter().flatten();
        let shown = moves().filter_map(|it| {
            let [white, draws, black] =
                ["white", "draws", "black"].map(|side| it[side].as_u64().unwrap_or(0));
            Some(format!(
                "{} (White won {white}, drawn {draws}, Black won {black})",
                san(position, legal(it)?)
            ))
        });
        let name = body["opening"]["name"].as_str().map(|name| format!("this is the {name}"));
        let parts: Vec<String> = name.into_iter().chain(shown).collect();
        let text = format!("Opening book: {}.", parts.join("; "));
        Ok((!parts.is_empty()).then(|| Advice { text, best: moves().find_map(legal) }))
    }

    pub fn endgame(&self, position: &Chess) -> Result<Option<Advice>, Halt> {
        if position.board().occupied().count() > MOST_PIECES {
            return Ok(None);
        }
        let body = self.get(&self.tablebase_url, "standard", position, None)?;
        let verdict = match body["category"].as_str() {
            Some("win" | "syzygy-win" | "maybe-win") => "win",
            Some("loss" | "syzygy-loss" | "maybe-loss") => "loss",
            Some("draw" | "cursed-win" | "blessed-loss") => "draw",
            _ => return Ok(None),
        };
        // The moves come best first.
        let best = body["moves"][0]["uci"].as_str().and_then(|text| from_uci(position, text));
        Ok(Some(tables::endgame(position, verdict, body["dtz"].as_i64(), best)))
    }

    fn get(
        &self,
        server: &str,
        route: &str,
        position: &Chess,
        token: Option<String>,
    ) -> Result<Value, Halt> {
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let url = format!("{}/{route}", server.trim_end_matches('/'));
        let fetch = || {
            let mut request = ureq::get(&url).query("fen", fen(position));
            if let Some(token) = &token {
                request = request.header("authorization", format!("Bearer {}", token.trim()));
            }
            let request = request.config().timeout_global(Some(Duration::from_secs(30))).build();
            request.call()?.body_mut().read_to_string()
        };
        let mut cause = String::new();
        for earlier in 0..TRIES {
            if earlier > 0 {
                thread::sleep(Duration::from_secs(self.pause_seconds.into()));
            }
            cause = match fetch().map(|text| serde_json::from_str(&text)) {
                Ok(Ok(body)) => return Ok(body),
                Ok(Err(_)) => "its answer is no JSON".into(),
                Err(ureq::Error::StatusCode(401 | 403)) => {
                    let message =
                        format!("{server} wants a Lichess token; put one in {}", self.token_env);
                    return Err(Halt::new(Status::Refused, message));
                }
                Err(cause) => cause.to_string(),
            };
        }
        Err(Halt::new(Status::Outage, format!("{server} failed {TRIES} times: {cause}")))
    }
}
