//! What audits found.

use maud::{Markup, html};
use playlab_eval_suite::AgentId;
use playlab_eval_suite::audit::{StoredFinding, Verdict};
use playlab_memory_store::EntryId;

use super::overview::{Audit, Overview, agent_address};
use crate::layout::{count, number};
use crate::reply::Request;

pub fn card(
    request: Request<'_>,
    overview: &Overview,
    Audit { agent, goal, found }: &Audit,
) -> Markup {
    let last = overview.memories(agent).len().saturating_sub(1);
    let notes = request.link(&format!("{}/notes-{last}.html", agent_address(agent)));
    html! {
        section.card {
            h3 { a href=(notes) { (agent) } " on " (goal) " " small { (count(found.audited.len(), "note")) ", " (count(found.trials, "trial")) } }
            @if found.findings.is_empty() { p { "No note was shown to help or to hurt." } }
            ul.notes { @for finding in &found.findings { li {
                div { @for entry in &finding.entries { p { (entry.text) } } }
                div.about { (badge(finding, goal)) }
            } } }
            @if let Some(least) = found.detectable { p.faint { "An effect under about " (number(least)) " could well be missed." } }
            @for warning in &found.warnings { p.warning { (warning) } }
        }
    }
}

/// What each audit that had this note found of it.
pub fn of_note(overview: &Overview, agent: &AgentId, id: EntryId) -> Markup {
    let audits = overview.audits.iter();
    html! {
        @for Audit { goal, found, .. } in audits.filter(|it| it.agent == *agent && it.found.audited.contains(&id)) {
            @let findings: Vec<_> = found.findings.iter().filter(|it| it.entries.iter().any(|entry| entry.id == id)).collect();
            @if findings.is_empty() { span { "no effect shown on " (goal) } }
            @for finding in findings { (badge(finding, goal)) }
        }
    }
}

fn badge(finding: &StoredFinding, goal: &str) -> Markup {
    let verdict = if finding.verdict == Verdict::Helps { "helps" } else { "hurts" };
    let [low, high] = [finding.interval.low, finding.interval.high].map(number);
    html! {
        span class={ "badge " (verdict) } {
            (verdict) " " (goal) ": " (finding.measure) " " @if finding.effect > 0.0 { "+" } (number(finding.effect))
            " (" (low) " to " (high) ")"
        }
    }
}
