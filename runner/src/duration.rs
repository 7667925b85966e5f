//! Lengths of time as people write them.

use std::time::Duration;

use jiff::{SignedDuration, Span, SpanRelativeTo};

const YEAR: Duration = Duration::from_secs(366 * 24 * 3600);

/// Reads `90s`, `5 min` or `1h30m`.
pub fn parse(text: &str) -> Option<Duration> {
    let span: Span = text.trim().to_lowercase().parse().ok()?;
    let signed = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
    Duration::try_from(signed).ok().filter(|duration| *duration <= YEAR)
}

/// Writes `1h 30m`.
pub fn show(duration: Duration) -> String {
    format!("{:#}", SignedDuration::try_from(duration).unwrap_or(SignedDuration::MAX))
}

/// For `#[serde(with = "duration")]`.
///
/// # Errors
///
/// Those of the serializer.
pub fn serialize<S: serde::Serializer>(value: &Duration, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&show(*value))
}

/// For `#[serde(with = "duration")]`.
///
/// # Errors
///
/// If the value is no length of time.
pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    let text: String = serde::Deserialize::deserialize(from)?;
    parse(&text).ok_or_else(|| serde::de::Error::custom(format!("{text:?} is not a duration")))
}
