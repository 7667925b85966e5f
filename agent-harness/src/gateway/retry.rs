//! What a model server's error means, and how long to wait.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, StatusCode};
use jiff::Timestamp;
use serde_json::Value;

use crate::Incident;

const FIRST_WAIT: Duration = Duration::from_millis(500);
const MAX_WAIT: Duration = Duration::from_mins(1);
/// Words that tell of an empty account, whatever the status.
const NO_FUNDS: [&str; 4] = [
    "insufficient_quota",
    "exceeded_current_quota",
    "credit balance",
    "specified api usage limits",
];

/// What to do about an error.
#[derive(Debug, PartialEq)]
pub(super) enum ErrorClass {
    /// It will pass, perhaps after a time that the server names.
    Wait(Incident, Option<Duration>),
    /// Only the user can fix it.
    Refused,
    /// The request was at fault, as with a prompt that is too long. Its sender is told.
    Rejected,
}

pub(super) fn classify(status: StatusCode, headers: &HeaderMap, body: &str) -> ErrorClass {
    let header = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let (words, json) =
        (body.to_lowercase(), serde_json::from_str::<Value>(body).unwrap_or_default());
    let retry_after = header("retry-after-ms")
        .and_then(|text| seconds(text.parse::<f64>().ok()? / 1e3))
        .or_else(|| header("retry-after").and_then(wait_in));
    let is_plan_limit = header("anthropic-ratelimit-unified-status") == Some("rejected")
        || words.contains("usage_limit_reached");
    match status.as_u16() {
        429 if is_plan_limit => {
            let error = &json["error"];
            let reset = (header("anthropic-ratelimit-unified-reset")
                .and_then(|at| at.parse().ok()))
            .or(error["resets_at"].as_i64())
            .and_then(|at| Timestamp::from_second(at).ok())
            .map(until)
            .or_else(|| seconds(error["resets_in_seconds"].as_f64()?));
            ErrorClass::Wait(Incident::PlanLimit, reset.max(retry_after))
        }
        _ if NO_FUNDS.iter().any(|phrase| words.contains(phrase)) => ErrorClass::Refused,
        429 => ErrorClass::Wait(Incident::RateLimit, retry_after),
        408 | 409 | 500 | 502.. => ErrorClass::Wait(Incident::Overload, retry_after),
        400 if words.contains("model_not_found") => ErrorClass::Refused,
        400 | 413 | 422 => ErrorClass::Rejected,
        _ => ErrorClass::Refused,
    }
}

/// The status that an error within a stream would have had by itself.
pub(super) fn status_of(error: &Value) -> StatusCode {
    let kinds = format!("{} {}", error["type"], error["code"]);
    if kinds.contains("rate_limit") || kinds.contains("usage_limit") {
        StatusCode::TOO_MANY_REQUESTS
    } else if ["invalid", "context", "policy", "400"].iter().any(|phrase| kinds.contains(phrase)) {
        StatusCode::BAD_REQUEST
    } else {
        StatusCode::SERVICE_UNAVAILABLE
    }
}

/// The message in an error's body, on one short line.
pub(super) fn message(body: &str) -> String {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let places = [&json["error"]["message"], &json["message"], &json["error"]];
    let text = places.into_iter().find_map(Value::as_str).unwrap_or(body);
    text[..text.floor_char_boundary(300)].split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `Retry-After` holds seconds or a date.
fn wait_in(text: &str) -> Option<Duration> {
    let date = || jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text).ok();
    text.parse().ok().and_then(seconds).or_else(|| date().map(until))
}

fn seconds(count: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(count).ok()
}

fn until(time: Timestamp) -> Duration {
    time.duration_since(Timestamp::now()).try_into().unwrap_or_default()
}

/// The failures since the last call that succeeded, also across a client's reconnections.
#[derive(Debug)]
pub(super) struct Outage {
    since: Instant,
    tries: u32,
    kinds: BTreeSet<Incident>,
    pub next_try: Instant,
}

impl Outage {
    pub(super) fn new() -> Self {
        let now = Instant::now();
        Self { since: now, tries: 0, kinds: BTreeSet::new(), next_try: now }
    }

    /// Whether `kind` is new to this outage.
    pub(super) fn note(&mut self, kind: Incident) -> bool {
        self.kinds.insert(kind)
    }

    /// Sets the next try, and says whether that falls within `max_outage`.
    pub(super) fn back_off(&mut self, asked: Option<Duration>, max_outage: Duration) -> bool {
        let own = FIRST_WAIT.saturating_mul(2_u32.saturating_pow(self.tries)).min(MAX_WAIT);
        let wait = asked.map_or(own, |asked| asked.max(FIRST_WAIT));
        self.tries = self.tries.saturating_add(1);
        let in_time = self.since.elapsed().saturating_add(wait) <= max_outage;
        let next = Instant::now().checked_add(wait).filter(|_| in_time);
        next.inspect(|next| self.next_try = *next).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class(status: u16, headers: &[(&'static str, String)], body: &str) -> ErrorClass {
        let headers =
            headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        classify(status.try_into().unwrap(), &headers.collect(), body)
    }

    #[test]
    fn the_time_to_wait_is_read_in_each_of_its_forms() {
        let later = Timestamp::now() + Duration::from_secs(100);
        let date = jiff::fmt::rfc2822::DateTimePrinter::new().timestamp_to_rfc9110_string(&later);
        let plan = [
            ("anthropic-ratelimit-unified-status", "rejected".into()),
            ("anthropic-ratelimit-unified-reset", later.as_second().to_string()),
        ];
        let codex = format!(
            r#"{{"error":{{"type":"usage_limit_reached","resets_at":{}}}}}"#,
            later.as_second()
        );
        for (class, expected) in [
            (class(429, &[("retry-after", "100".into())], ""), Incident::RateLimit),
            (class(429, &[("retry-after-ms", "100000".into())], ""), Incident::RateLimit),
            (class(529, &[("retry-after", date.unwrap())], ""), Incident::Overload),
            (class(429, &plan, ""), Incident::PlanLimit),
            (class(429, &[], &codex), Incident::PlanLimit),
        ] {
            let ErrorClass::Wait(kind, Some(wait)) = class else { panic!("{class:?}") };
            assert!(kind == expected && (90..=100).contains(&wait.as_secs()), "{kind} {wait:?}");
        }
        for nonsense in ["-1", "NaN", "1e300", "soon"] {
            let class = class(429, &[("retry-after", nonsense.into())], "");
            assert_eq!(class, ErrorClass::Wait(Incident::RateLimit, None));
        }
    }

    #[test]
    fn an_empty_account_is_not_waited_for() {
        assert_eq!(
            class(429, &[], r#"{"error":{"code":"insufficient_quota"}}"#),
            ErrorClass::Refused
        );
        assert_eq!(class(400, &[], "Your credit balance is too low"), ErrorClass::Refused);
        assert_eq!(class(400, &[], "prompt is too long"), ErrorClass::Rejected);
    }
}
