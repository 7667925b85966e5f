//! Takes one call to the model server: reserve, send, settle, and again while there is trouble.

use std::error::Error;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, StatusCode, header};
use serde_json::json;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::admission::Call;
use super::trouble::{self, Outage, Verdict};
use super::{Answer, Gate, reply};
use crate::money::{Denial, Reservation};
use crate::session::POLL;
use crate::{Event, Halt, Incident, LedgerError, Status, Tokens};

/// A server that says nothing for so long stops the clock, and then has lost the call.
const LONG_SILENCE: Duration = Duration::from_mins(2);
const LONGEST_SILENCE: Duration = Duration::from_mins(15);
/// A ledger on another machine that takes so long stops the clock too.
const SLOW_LEDGER: Duration = Duration::from_secs(1);
const LARGEST_REPLY: usize = 256 << 20;
/// How long a server is looked for that has never answered.
const FIRST_CONTACT: Duration = Duration::from_secs(20);

/// How one try failed.
enum Setback {
    Wait { kind: Incident, asked: Option<Duration>, detail: String },
    Halt(Halt),
}

impl From<LedgerError> for Setback {
    fn from(cause: LedgerError) -> Self {
        Self::Halt(Halt::new(Status::HostFault, cause))
    }
}

/// A call, counted among the gate's open ones while it lives.
struct Relay {
    gate: Arc<Gate>,
    call: Call,
    is_held: bool,
    /// The clock has paid for a reply that was lost, so it stands until the next is whole.
    lost_a_reply: bool,
}

pub(super) async fn relay(gate: Arc<Gate>, call: Call, caller: oneshot::Sender<Answer>) {
    gate.traffic().open += 1;
    let mut relay = Relay { gate, call, is_held: false, lost_a_reply: false };
    while !caller.is_closed() && relay.is_wanted() {
        match relay.take_turn().await {
            Ok(Some(answer)) => return drop(caller.send(answer)),
            Ok(None) => {
                relay.hold(true);
                sleep(POLL).await;
            }
            Err(Setback::Wait { kind, asked, detail }) => relay.back_off(kind, asked, detail),
            Err(Setback::Halt(halt)) => drop(relay.gate.traffic().halt.get_or_insert(halt)),
        }
    }
}

impl Relay {
    fn is_wanted(&self) -> bool {
        let traffic = self.gate.traffic();
        !traffic.closing && traffic.halt.is_none()
    }

    fn hold(&mut self, is_held: bool) {
        let mut traffic = self.gate.traffic();
        traffic.held = traffic.held + usize::from(is_held) - usize::from(self.is_held);
        self.is_held = is_held;
    }

    /// Tries the call, unless it must wait for an outage or for money that other calls hold.
    async fn take_turn(&mut self) -> Result<Option<Answer>, Setback> {
        let next_try = self.gate.traffic().outage.as_ref().map(|outage| outage.next_try);
        if next_try.is_some_and(|time| time > Instant::now()) {
            return Ok(None);
        }
        let (status, denial) = match self.reserve().await {
            Ok(reservation) => return self.attempt(reservation).await.map(Some),
            Err(Denial::Crowded) => return Ok(None),
            Err(denial @ Denial::AgentCap { .. }) => (Status::AgentCap, denial),
            Err(denial @ Denial::Ledger(_)) => (Status::HostFault, denial),
            Err(denial) => (Status::StudyCap, denial),
        };
        Err(Setback::Halt(Halt::new(status, denial)))
    }

    async fn reserve(&mut self) -> Result<Reservation, Denial> {
        let (gate, most) = (self.gate.clone(), self.call.most);
        self.wait_for(gate.meter.reserve(&gate.upstream.model, &most), SLOW_LEDGER).await
    }

    async fn attempt(&mut self, reservation: Reservation) -> Result<Answer, Setback> {
        let (gate, Call { url, headers, body, most, .. }) = (self.gate.clone(), &self.call);
        let (request, most) =
            (gate.client.post(url).headers(headers.clone()).body(body.clone()), *most);
        let mut response = match self.hear(request.send()).await {
            Some(Ok(response)) => response,
            Some(Err(cause)) if cause.is_connect() || cause.is_builder() => {
                reservation.release()?;
                let detail = format!("cannot reach {}: {}", gate.upstream.base, root_cause(&cause));
                return Err(Setback::Wait { kind: Incident::Unreachable, asked: None, detail });
            }
            _ => return self.lose(reservation, most),
        };
        gate.upstream.has_answered.store(true, Ordering::Relaxed);
        let (status, headers) = (response.status(), response.headers().clone());
        if status.is_success() && !self.lost_a_reply {
            self.hold(false);
        }
        let mut body = Vec::new();
        while body.len() < LARGEST_REPLY
            && let Some(Ok(Some(piece))) = self.hear(response.chunk()).await
        {
            body.extend(piece);
        }
        let body = gate.upstream.scrub(&body);
        if !status.is_success() {
            reservation.release()?;
            return self.failure(
                status,
                &headers,
                Answer { status, is_stream: false, body: body.into() },
            );
        }

        self.account_for(reservation, &headers, body)
    }

    /// Settles a call that was answered with success, which may yet have broken off or failed.
    fn account_for(
        &mut self,
        reservation: Reservation,
        headers: &HeaderMap,
        body: String,
    ) -> Result<Answer, Setback> {
        let (gate, most) = (self.gate.clone(), self.call.most);
        let kind = headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
        if kind.is_some_and(|kind| kind.starts_with("text/html")) {
            reservation.release()?;
            let detail =
                format!("{} is a web page and no model server; check base_url", gate.upstream.base);
            return Err(Setback::Halt(Halt::new(Status::Refused, detail)));
        }
        let is_stream = !body.trim_start().starts_with('{');
        let reading = reply::read(gate.upstream.api, is_stream, &body);
        if let Some(error) = reading.error {
            match reading.tokens {
                Some(tokens) => self.settle(reservation, tokens)?,
                None => reservation.release()?,
            }
            let (status, text) = (trouble::status_of(&error), json!({"error": error}).to_string());
            return match self.failure(
                status,
                headers,
                Answer { status, is_stream, body: text.into() },
            ) {
                Ok(_) => Ok(Answer { status: StatusCode::OK, is_stream, body: body.into() }),
                setback => setback,
            };
        }
        if !reading.is_whole {
            return self.lose(
                reservation,
                Tokens { output: most.output, ..reading.tokens.unwrap_or(most) },
            );
        }
        let unreported = Tokens { output: most.output.min(body.len() as u64), ..most };
        self.settle(reservation, reading.tokens.unwrap_or(unreported))?;
        let mut traffic = gate.traffic();
        (traffic.outage, traffic.rejection) = (None, None);
        Ok(Answer { status: StatusCode::OK, is_stream, body: body.into() })
    }

    /// Waits for the server's next word.
    async fn hear<T>(&mut self, word: impl Future<Output = T>) -> Option<T> {
        self.wait_for(timeout(LONG_SILENCE + LONGEST_SILENCE, word), LONG_SILENCE).await.ok()
    }

    /// Stops the clock for as long as `event` takes beyond `usual`.
    async fn wait_for<T>(&mut self, event: impl Future<Output = T>, usual: Duration) -> T {
        let (mut event, was_held) = (pin!(event), self.is_held);
        if let Ok(came) = timeout(usual, &mut event).await {
            return came;
        }
        self.hold(true);
        let came = event.await;
        self.hold(was_held);
        came
    }

    fn settle(&self, reservation: Reservation, tokens: Tokens) -> Result<(), LedgerError> {
        let model = self.gate.upstream.model.clone();
        let usd = self.gate.meter.settle(reservation, &model, tokens)?.usd;
        self.gate.traffic().events.push(Event::ModelCall { model, tokens, usd });
        Ok(())
    }

    /// Charges a call that broke off for the `most` that the server can have done.
    fn lose(&mut self, reservation: Reservation, most: Tokens) -> Result<Answer, Setback> {
        self.settle(reservation, most)?;
        self.lost_a_reply = true;
        let detail = "the model's reply broke off".into();
        Err(Setback::Wait { kind: Incident::CutStream, asked: None, detail })
    }

    /// Gives back an `error` that is the caller's to deal with.
    fn failure(
        &self,
        status: StatusCode,
        headers: &HeaderMap,
        error: Answer,
    ) -> Result<Answer, Setback> {
        let (upstream, body) = (&self.gate.upstream, String::from_utf8_lossy(&error.body));
        let detail =
            format!("{} answered {}: {}", upstream.base, status.as_u16(), trouble::message(&body));
        match trouble::judge(status, headers, &body) {
            Verdict::Wait(kind, asked) => Err(Setback::Wait { kind, asked, detail }),
            Verdict::Refused => {
                let mend = match status.as_u16() {
                    401 | 403 => format!("the key was refused; check {}", upstream.key_source),
                    400 | 402 | 429 => "check the account's funds and its models".into(),
                    _ => "check model and base_url".into(),
                };
                Err(Setback::Halt(Halt::new(Status::Refused, format!("{detail}; {mend}"))))
            }
            Verdict::Rejected => {
                let mut traffic = self.gate.traffic();
                (traffic.outage, traffic.rejection) = (None, Some(detail));
                Ok(error)
            }
        }
    }

    fn back_off(&mut self, kind: Incident, asked: Option<Duration>, detail: String) {
        self.hold(true);
        let is_known = self.gate.upstream.has_answered.load(Ordering::Relaxed);
        let patience =
            if is_known { self.gate.patience } else { self.gate.patience.min(FIRST_CONTACT) };
        let traffic = &mut *self.gate.traffic();
        let outage = traffic.outage.get_or_insert_with(Outage::new);
        if outage.note(kind) {
            traffic.events.push(Event::Incident { kind, detail: detail.clone() });
        }
        if !outage.back_off(asked, patience) {
            let mend = match asked {
                Some(wait) => format!("it asks for a wait of {} s", wait.as_secs()),
                None if is_known => format!("gave up after {} s", patience.as_secs()),
                None => "check base_url and the network".into(),
            };
            traffic.halt.get_or_insert(Halt::new(Status::Outage, format!("{detail}; {mend}")));
        }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.hold(false);
        self.gate.traffic().open -= 1;
    }
}

fn root_cause(error: &(dyn Error + 'static)) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
