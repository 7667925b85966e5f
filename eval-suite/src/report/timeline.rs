//! One life: its timeline, its discoveries and what it built.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use maud::{Markup, PreEscaped, html};

use crate::analysis::format::{count, number};
use crate::analysis::profile::{AgentProfile, Episode, Find, Records, TimeUse};

const LABELS: usize = 110;
const COLUMNS: usize = 440;
const COLUMN: usize = 2;
const ROW: usize = 15;
/// The pictures of each kind in one life, which its sessions share evenly.
const MOST_PICTURES: usize = 60;

pub(super) fn story(profiled: &AgentProfile<'_>, records: &Records, kinds: &[&str]) -> Markup {
    html! {
        summary {
            strong { (records.agent) }
            " " span.faint { (count(profiled.sessions.len() as u64, "session")) }
            @for (name, best) in &records.bests { " " span { span.faint { (name) " " } (number(*best)) } }
            @for (name, items) in &records.collections {
                @let names = Vec::from_iter(items.iter().map(String::as_str));
                " " span title=(names.join(", ")) { span.faint { (name) " " } (items.len()) }
            }
        }
        (timeline(profiled, records, kinds))
        @if !records.discoveries.is_empty() {
            div.wide { table {
                tr { th { "first" } th { "session" } th { "at" } th { "first note with fitting words" } }
                @for find in &records.discoveries { (discovery(find)) }
            } }
        }
        @let news: Vec<_> = records.sessions.iter().filter(|it| !it.activities.is_empty()).collect();
        @if !news.is_empty() {
            p.small { @for new in news { "New in session " (new.session) ": " (new.activities.join(", ")) ". " } }
        }
        (gallery(profiled))
    }
}

fn discovery(find: &Find) -> Markup {
    let seconds = find.seconds as u64;
    html! {
        tr {
            td.whole { (find.name) }
            td { (find.session) }
            td { (format!("{}:{:02}", seconds / 60, seconds % 60)) }
            td {
                @match &find.note {
                    Some(note) => { (note.text) " " small.faint { (note.place) " after session " (note.session) } },
                    None => span.faint { "none" },
                }
            }
        }
    }
}

fn timeline(profiled: &AgentProfile<'_>, records: &Records, kinds: &[&str]) -> Markup {
    let column =
        |seconds: f64| ((seconds / profiled.length() * COLUMNS as f64) as usize).min(COLUMNS - 1);
    let x = |seconds: f64| LABELS + COLUMN * column(seconds);
    let mut rows = Vec::new();
    for (name, class, time_use) in [
        ("in the world", "c2", TimeUse::World),
        ("in the workspace", "c1", TimeUse::Workspace),
        ("at rest", "c4", TimeUse::Rest),
    ] {
        let spans = profiled.sessions.iter().flat_map(|session_profile| {
            let spans = session_profile
                .spans
                .iter()
                .filter(move |time_span| time_span.time_use == time_use);
            spans.map(|time_span| {
                session_profile.start + time_span.span.start
                    ..session_profile.start + time_span.span.end
            })
        });
        rows.push((name, class, bars(spans, profiled.length(), 1.0 / 3.0)));
    }
    for &kind in kinds {
        let spans = profiled.observed().flat_map(|(session_profile, behaviour)| {
            let episodes = behaviour.episodes.iter().filter(move |episode| episode.kind == kind);
            episodes.map(|episode| {
                session_profile.start + episode.span.start..session_profile.start + episode.span.end
            })
        });
        let bars = bars(spans, profiled.length(), 0.0);
        rows.extend((!bars.is_empty()).then_some((kind, "c0", bars)));
    }
    let (bottom, every) = (ROW * rows.len(), profiled.sessions.len().div_ceil(30));
    html! {
        svg.chart.timeline viewBox={ "0 0 " (LABELS + COLUMN * COLUMNS + 6) " " (bottom + 18) }
            role="img" aria-label={ "Timeline of " (records.agent) } {
            text y=(bottom + 13) { "session" }
            @for session_profile in profiled.sessions.iter().step_by(every) {
                line.rule x1=(x(session_profile.start)) x2=(x(session_profile.start)) y2=(bottom + 15) {}
                text x=(x(session_profile.start) + 3) y=(bottom + 13) { (session_profile.session.number) }
            }
            @for (row, (name, class, bars)) in rows.iter().enumerate() {
                g class=(class) transform={ "translate(0 " (ROW * row + ROW / 2) ")" } {
                    text y="4" { (name) }
                    path d=(bars) {}
                    @for find in records.discoveries.iter().filter(|find| find.name == *name) {
                        @let session_profile = profiled.sessions.iter().find(|it| it.session.number == find.session);
                        circle.c3 cx=(x(session_profile.map_or(0.0, |it| it.start) + find.seconds)) r="4" {
                            title { "first " (name) }
                        }
                    }
                }
            }
        }
    }
}

/// A path through the columns that `spans` fill by more than the share `least`.
fn bars(spans: impl Iterator<Item = Range<f64>>, length: f64, least: f64) -> String {
    let mut filled = [0.0; COLUMNS];
    for span in spans {
        let [from, to] = [span.start, span.end].map(|seconds| seconds / length * COLUMNS as f64);
        for (column, share) in
            filled.iter_mut().enumerate().take(to as usize + 1).skip(from as usize)
        {
            *share += (to.min(column as f64 + 1.0) - from.max(column as f64)).max(f64::EPSILON);
        }
    }
    let (mut path, mut x) = (String::new(), LABELS);
    for run in filled.chunk_by(|a, b| (*a > least) == (*b > least)) {
        if run[0] > least {
            let _ = write!(path, "M{x} 0h{}", COLUMN * run.len());
        }
        x += COLUMN * run.len();
    }
    path
}

fn gallery(profiled: &AgentProfile<'_>) -> Markup {
    let share = (MOST_PICTURES / profiled.sessions.len()).clamp(1, 4);
    let (mut by_kind, mut all) = (BTreeMap::<&str, Vec<(u32, &Episode, &str)>>::new(), 0);
    for (session_profile, behaviour) in profiled.observed() {
        let pictured = behaviour.episodes.iter().filter_map(|episode| {
            Some((session_profile.session.number, episode, episode.picture.as_deref()?))
        });
        let mut pictured: Vec<_> = pictured.collect();
        all += pictured.len();
        // A longer picture has more in it.
        pictured.sort_by_key(|(_, episode, svg)| (episode.kind, Reverse(svg.len())));
        for kind in pictured.chunk_by(|a, b| a.1.kind == b.1.kind) {
            by_kind.entry(kind[0].1.kind).or_default().extend(kind.iter().take(share));
        }
    }
    by_kind.values_mut().for_each(|pictures| pictures.truncate(MOST_PICTURES));
    let shown: usize = by_kind.values().map(Vec::len).sum();
    html! {
        @for pictures in by_kind.values() {
            div.figures.built {
                @for (session, episode, svg) in pictures {
                    figure title={ (episode.kind) " in session " (session) } {
                        (PreEscaped(svg)) figcaption { (session) ": " (episode.detail) }
                    }
                }
            }
        }
        @if shown < all { p.small { "The largest of each session: " (shown) " of " (all) " things built." } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::corpus::{AgentSessions, Session};
    use crate::analysis::profile::{Behaviour, SessionProfile};

    #[test]
    fn a_life_shows_60_pictures_of_a_kind_and_4_of_a_session() {
        let session = Session { number: 1, transcript: "".into(), memories: None };
        let life =
            AgentSessions { arm: "a".into(), agent: "a-01".into(), model: None, sessions: vec![] };
        let tower =
            Episode { picture: Some("<svg/>".into()), ..Episode::new("tower", 0.0..1.0, "") };
        let session_profile = |_| {
            let behaviour = Some(Behaviour { episodes: vec![tower.clone(); 5], ..<_>::default() });
            SessionProfile { session: &session, start: 0.0, length: 1.0, spans: vec![], behaviour }
        };
        let pictures = |sessions: usize| {
            let profiled = AgentProfile {
                life: &life,
                sessions: (0..sessions).map(session_profile).collect(),
            };
            gallery(&profiled).into_string().matches("<svg/>").count()
        };
        assert_eq!([1, 30, 61].map(pictures), [4, 60, 60]);
    }
}
