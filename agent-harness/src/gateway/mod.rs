//! The one gate for every token: it holds the key, meters each call and waits out outages.
//!
//! A reply is handed on only once it is whole. An assistant therefore never sees a rate limit or a
//! cut stream, only a slow answer, and all kinds of agent fare alike.

mod admission;
mod prompt;
mod relay;
mod reply;
mod trouble;
mod upstream;

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio::time::timeout;

pub(crate) use upstream::{Upstream, client, key_variables};

use crate::background::Background;
use crate::sandbox::random_hex;
use crate::session::POLL;
use crate::{Api, Event, Halt, Meter};

const LARGEST_REQUEST: usize = 64 << 20;
/// A client hears from us this often while its stream is held, so that it does not hang up.
const KEEP_ALIVE: Duration = Duration::from_secs(15);
/// How long calls under way may take to end with the session. The rest cost their worst case.
const GRACE: Duration = Duration::from_secs(30);

/// The gateway of one session, on the host's loopback.
pub(crate) struct Gateway {
    gate: Arc<Gate>,
    pub address: SocketAddr,
    _server: Background,
}

struct Gate {
    upstream: Upstream,
    meter: Meter,
    client: reqwest::Client,
    /// The stand-in for the key. It keeps other users of the host out, and opens nothing else.
    pass: String,
    patience: Duration,
    state: Mutex<Traffic>,
}

/// What is going on at the gate.
#[derive(Default)]
struct Traffic {
    /// What the session has yet to log.
    events: Vec<Event>,
    halt: Option<Halt>,
    /// Calls that have no answer yet.
    open: usize,
    /// Those of them that are held up through no fault of the agent's.
    held: usize,
    outage: Option<trouble::Outage>,
    /// Why the latest call was turned down, if it was.
    rejection: Option<String>,
    closing: bool,
    first_prompt: prompt::FirstPrompt,
}

/// What a session needs to know of its gateway at one moment.
#[derive(Default)]
pub(crate) struct News {
    pub events: Vec<Event>,
    pub halt: Option<Halt>,
    pub is_busy: bool,
    pub is_holding: bool,
    pub in_outage: bool,
    pub rejection: Option<String>,
    pub first_prompt: Option<String>,
}

/// A whole response.
#[derive(Debug)]
struct Answer {
    status: StatusCode,
    is_stream: bool,
    body: Bytes,
}

impl Gateway {
    /// Outages that last longer than `patience` end the session.
    pub(crate) fn start(
        upstream: &Upstream,
        meter: &Meter,
        patience: Duration,
    ) -> Result<Self, Halt> {
        let start = || {
            let gate = Arc::new(Gate {
                upstream: upstream.clone(),
                meter: meter.clone(),
                client: client(upstream.is_local())?,
                pass: format!("sk-{}", random_hex()?),
                patience,
                state: Mutex::default(),
            });
            let routes = axum::Router::new().fallback(serve).with_state(gate.clone());
            let (_server, address) = Background::serve(routes)?;
            std::io::Result::Ok(Self { gate, address, _server })
        };
        start().map_err(|cause| Halt::host("start the gateway", cause))
    }

    /// What an agent sends in place of the key.
    pub(crate) fn pass(&self) -> &str {
        &self.gate.pass
    }

    /// Each event is given once.
    pub(crate) fn news(&self) -> News {
        let mut traffic = self.gate.traffic();
        News {
            events: mem::take(&mut traffic.events),
            halt: traffic.halt.clone(),
            is_busy: traffic.open > 0,
            is_holding: traffic.held > 0,
            in_outage: traffic.outage.is_some(),
            rejection: traffic.rejection.clone(),
            first_prompt: traffic.first_prompt.text.take(),
        }
    }

    /// Lets calls under way end, so that they are charged what they cost, and gives the last events.
    pub(crate) fn close(self, stop: &AtomicBool) -> Vec<Event> {
        self.gate.traffic().closing = true;
        let began = Instant::now();
        while self.gate.traffic().open > 0
            && began.elapsed() < GRACE
            && !stop.load(Ordering::Relaxed)
        {
            thread::sleep(POLL);
        }
        self.news().events
    }
}

impl Gate {
    fn traffic(&self) -> MutexGuard<'_, Traffic> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn knows(&self, headers: &HeaderMap) -> bool {
        let given = ["x-api-key", "authorization"].into_iter().filter_map(|name| headers.get(name));
        given.filter_map(|value| value.to_str().ok()).any(|value| value.ends_with(&self.pass))
    }

    fn turn_down(&self, status: StatusCode, reason: &str) -> Response {
        self.traffic().rejection = Some(reason.into());
        Answer::error(status, reason).into_response()
    }
}

async fn serve(State(gate): State<Arc<Gate>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let route = format!("/v1/{}", gate.upstream.route());
    if head.method != Method::POST || head.uri.path() != route {
        let reason = format!("the only route is POST {route}");
        return Answer::error(StatusCode::NOT_FOUND, &reason).into_response();
    }
    if !gate.knows(&head.headers) {
        return gate.turn_down(StatusCode::UNAUTHORIZED, "the key is wrong");
    }
    let Ok(body) = axum::body::to_bytes(body, LARGEST_REQUEST).await else {
        return gate.turn_down(StatusCode::PAYLOAD_TOO_LARGE, "the request is too large");
    };
    let call = match admission::admit(&gate.upstream, gate.meter.is_capped(), head, &body) {
        Ok(call) => call,
        Err(reason) => return gate.turn_down(StatusCode::BAD_REQUEST, &reason),
    };
    gate.traffic().first_prompt.offer(&body);
    let (api, wants_stream) = (gate.upstream.api, call.wants_stream);
    let (caller, mut answer) = oneshot::channel();
    // A task of its own, so that a call is still metered when its client hangs up.
    tokio::spawn(relay::relay(gate, call, caller));
    let answered = match timeout(KEEP_ALIVE, &mut answer).await {
        Ok(answered) => answered,
        Err(_) if wants_stream => return held_stream(api, answer),
        Err(_) => answer.await,
    };
    answered.unwrap_or_else(|_| Answer::closed()).into_response()
}

/// Opens the stream at once, and keeps it alive until the answer is there.
fn held_stream(api: Api, answer: oneshot::Receiver<Answer>) -> Response {
    let ping = match api {
        Api::Anthropic => "event: ping\ndata: {\"type\":\"ping\"}\n\n",
        Api::Openai | Api::OpenaiResponses => ": ping\n\n",
    };
    let pieces = stream::unfold(Some(answer), move |answer| async move {
        let mut answer = answer?;
        let (piece, rest) = match timeout(KEEP_ALIVE, &mut answer).await {
            Err(_) => (ping.into(), Some(answer)),
            Ok(answered) => (answered.unwrap_or_else(|_| Answer::closed()).into_events(), None),
        };
        Some((Ok::<Bytes, Infallible>(piece), rest))
    });
    ([(header::CONTENT_TYPE, "text/event-stream")], Body::from_stream(pieces)).into_response()
}

impl Answer {
    /// An error that the clients of all three formats can read.
    fn error(status: StatusCode, message: &str) -> Self {
        let error = json!({"type": "invalid_request_error", "message": message});
        let body = json!({"type": "error", "error": error}).to_string().into();
        Self { status, is_stream: false, body }
    }

    /// Says nothing of caps or keys, which are none of the agent's business.
    fn closed() -> Self {
        Self::error(StatusCode::SERVICE_UNAVAILABLE, "the service is closed")
    }

    fn into_events(self) -> Bytes {
        if self.is_stream {
            return self.body;
        }
        let error: Value = serde_json::from_slice(&self.body).unwrap_or_default();
        format!("event: error\ndata: {}\n\n", json!({"type": "error", "error": error["error"]}))
            .into()
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let kind = if self.is_stream { "text/event-stream" } else { "application/json" };
        (self.status, [(header::CONTENT_TYPE, kind)], self.body).into_response()
    }
}
