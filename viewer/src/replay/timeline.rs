//! A recording's activities: a lane for each kind, and a list.

use maud::{Markup, html};
use playlab_island::activity::{Activity, Episode, Kind};
use playlab_world_core::Recording;

use crate::layout::{clock, count, time_fragment};

pub fn of(recording: &Recording) -> Markup {
    let episodes = Activity::of(recording).episodes;
    let of_kind = |kind: Kind| episodes.iter().filter(move |episode| episode.kind == kind);
    let words = |episode: &Episode| {
        format!("{} {} {}", clock(episode.from_tick.seconds()), episode.kind.name(), episode.detail)
    };
    html! {
        @if episodes.is_empty() {
            p.faint { "No activity was recognised." }
        } @else {
            // The list below gives the same to a keyboard and a screen reader.
            div.lanes aria-hidden="true" {
                @for (place, &kind) in Kind::ALL.iter().enumerate().filter(|(_, it)| of_kind(**it).next().is_some()) {
                    span { (kind.name()) }
                    svg class={ "c" (place % 6) } viewBox={ "0 0 " (recording.ticks().0.max(1)) " 1" } preserveAspectRatio="none" {
                        @for episode in of_kind(kind) {
                            a href=(time_fragment(episode.from_tick)) tabindex="-1" {
                                title { (words(episode)) }
                                rect x=(episode.from_tick) width=((episode.to_tick - episode.from_tick).0.max(1)) height="1" {}
                            }
                        }
                    }
                }
            }
            details.episodes {
                summary { (count(episodes.len(), "episode")) }
                ol { @for episode in &episodes { li { a href=(time_fragment(episode.from_tick)) { (words(episode)) } } } }
            }
        }
    }
}
