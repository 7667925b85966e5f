//! A recording as a study's exploration profile wants it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use playlab_eval_suite::profile::{self, Behaviour, Discovery};
use playlab_world_core::{Recording, Tick, Vector};

use super::moving::{POSE_EVERY, active_ticks};
use super::timeline::{Timeline, seconds};
use super::{Activity, Kind};

/// The side of a square of ground.
const SQUARE: f32 = 4.0;
/// A shorter pause does not end a period of activity.
const MAX_ACTIVE_PAUSE: Tick = seconds(5);
const MAX_FLIGHT_WATCHED: Tick = seconds(10);
/// Keeps the count of squares quick in a world of very large ground.
const MAX_SQUARES_A_SIDE: i32 = 600;

pub(crate) fn behaviour(recording: &Recording) -> Behaviour {
    let timeline = Timeline::of(recording);
    let Activity { episodes, records } = Activity::from_timeline(&timeline);
    let mut behaviour = Behaviour::default();
    behaviour.kinds = Kind::ALL.iter().map(|kind| kind.name()).collect();
    behaviour.pastimes = behaviour.kinds.clone();
    behaviour.pastimes.retain(|name| ![Kind::Rest.name(), Kind::ObjectLost.name()].contains(name));
    for found in episodes {
        let span = found.from_tick.seconds()..found.to_tick.seconds();
        behaviour.still.extend((found.kind == Kind::Rest).then(|| span.clone()));
        let mut episode = profile::Episode::new(found.kind.name(), span, found.detail);
        episode.picture = found.picture;
        behaviour.episodes.push(episode);
    }
    behaviour.active = active_periods(&timeline);
    let ground = ground(recording);
    let mut entered = BTreeMap::new();
    for body in timeline.bodies.values() {
        for (tick, at) in body.path.iter().filter(|(_, at)| ground.contains(&square(*at))) {
            entered.entry(square(*at)).or_insert(tick.seconds());
        }
    }
    (behaviour.places, behaviour.all_places) = (entered, ground.len());
    behaviour.bests = [("height reached", records.height)].into();
    behaviour.collections = [("mesas visited", records.mesas)].into();
    let discovery =
        |(name, tick): (_, Tick)| Discovery::new(name, tick.seconds(), note_pattern(name));
    behaviour.discoveries = records.firsts.into_iter().map(discovery).collect();
    behaviour
}

/// When a player acted, moved, or had a throw to watch.
fn active_periods(timeline: &Timeline) -> Vec<Range<f64>> {
    let mut ticks: Vec<Tick> =
        timeline.bodies.values().flat_map(|it| active_ticks(timeline, it)).collect();
    for flight in &timeline.flights {
        let airborne = flight.path.iter().map(|(tick, _)| *tick);
        ticks.extend(airborne.take_while(|tick| *tick - flight.from.0 <= MAX_FLIGHT_WATCHED));
    }
    ticks.sort();
    let span =
        |period: &[Tick]| period[0].seconds()..(period[period.len() - 1] + POSE_EVERY).seconds();
    ticks.chunk_by(|a, b| *b - *a <= MAX_ACTIVE_PAUSE).map(span).collect()
}

fn square(at: Vector) -> (i32, i32) {
    ((at.x / SQUARE).floor() as i32, (at.z / SQUARE).floor() as i32)
}

/// The squares whose centres are over the ground.
fn ground(recording: &Recording) -> BTreeSet<(i32, i32)> {
    let built = playlab_world_core::Frame::at(recording, Tick(0));
    let mut squares = BTreeSet::new();
    for seen in built.parts().values().filter(|seen| seen.part.tags.contains("Ground")) {
        let half = (seen.pose.rotation * Vector::from(seen.part.size)).abs() / 2.0;
        let centre = seen.pose.translation + SQUARE / 2.0;
        let (low, high) = (square(centre - half), square(centre + half));
        let span = |low: i32, high: i32| low..high.min(low.saturating_add(MAX_SQUARES_A_SIDE));
        squares.extend(span(low.0, high.0).flat_map(|x| span(low.1, high.1).map(move |z| (x, z))));
    }
    squares
}

/// A pattern for a note that mentions a mechanic.
fn note_pattern(mechanic: &str) -> &'static str {
    match mechanic {
        "pickup" => r"\bpick(ed|ing|s)?[ -]?(\w+ ){0,2}up|\bcarried",
        "place" => r"\bplac(ed|ing)\b|(?-i:\bPlace\b)",
        "catch" => r"\bcatch|\bcaught|juggl",
        "climb" => r"\bclimb|\bjump\w* (up )?on ?to",
        "hop" => r"\bhop(s|ped|ping|scotch)?\b|parkour|floor is lava",
        "tower" => r"\btowers?\b|\bstack",
        "throw" => r"\bthr[oe]w|\btoss",
        "jump-throw" => r"jump[^.]{0,80}thr[oe]w|thr[oe]w[^.]{0,80}jump",
        "rock-smash" => {
            r"rock[^.]{0,120}(spawn|shatter|smash|split|(new|more|makes?) (\w+ )?(cube|block|thing))|ImpactBlock"
        }
        _ => r"\b(lost|vanish\w*|disappear\w*|gone)\b|(fell|falls?) (off|into)",
    }
}
