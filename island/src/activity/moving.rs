//! What a body does by itself: walk, rest, climb and hop.

use playlab_world_core::Tick;

use super::timeline::{Body, Floor, Timeline, level_distance, seconds};
use super::{Episode, Kind};

/// A recording gives a moving part's pose this often.
pub(super) const POSE_EVERY: Tick = Tick(6);
const MIN_WALK: f32 = 10.0;
const WALK_PAUSE: Tick = seconds(2);
/// No body gets this far between two poses, except by a respawn.
const MAX_STRIDE: f32 = 5.0;
const MIN_REST: Tick = seconds(30);
const CLIMB_PAUSE: Tick = seconds(10);
const MIN_RISE: f32 = 0.25;
/// Longer than the fall from one object onto a slightly lower neighbour.
const MIN_AIR_TIME: Tick = Tick(10);

pub(super) fn episodes(timeline: &Timeline) -> Vec<Episode> {
    let of_body =
        |body| [walks(body), rests(timeline, body), climbs(timeline, body), hops(timeline, body)];
    timeline.bodies.values().flat_map(of_body).flatten().collect()
}

fn walks(body: &Body) -> Vec<Episode> {
    let strides =
        body.path.windows(2).map(|pair| (pair[1].0, level_distance(pair[0].1, pair[1].1)));
    let strides: Vec<_> =
        strides.filter(|(_, length)| (0.05..MAX_STRIDE).contains(length)).collect();
    let walk = |strides: &[(Tick, f32)]| {
        let length: f32 = strides.iter().map(|(_, length)| length).sum();
        let (from, to) = (strides.first()?.0 - POSE_EVERY, strides.last()?.0);
        let detail = format!("{length:.0} units");
        (length >= MIN_WALK).then(|| Episode::new(Kind::Walk, from, to, detail))
    };
    strides.chunk_by(|a, b| b.0 - a.0 <= WALK_PAUSE).filter_map(walk).collect()
}

/// The moments at which a player acted or the body moved, in order. The drop at a spawn is none.
pub(super) fn active_ticks(timeline: &Timeline, body: &Body) -> Vec<Tick> {
    let landed = body.steps.iter().find(|step| step.floor.is_some());
    let landed = landed.map_or(body.from, |step| step.tick) + POSE_EVERY;
    let moves = body.path.iter().map(|(tick, _)| *tick).filter(|tick| *tick > landed);
    let acts = timeline.actions.iter().filter(|tick| (body.from..=body.until).contains(tick));
    let mut ticks: Vec<Tick> = moves.chain(acts.copied()).collect();
    ticks.sort();
    ticks
}

fn rests(timeline: &Timeline, body: &Body) -> Vec<Episode> {
    let ticks = [vec![body.from], active_ticks(timeline, body), vec![body.until]].concat();
    let pauses = ticks.windows(2).filter(|pair| pair[1] - pair[0] >= MIN_REST);
    let rest = |pair: &[Tick]| {
        let detail = format!("{:.0} s", (pair[1] - pair[0]).seconds());
        Episode::new(Kind::Rest, pair[0], pair[1], detail)
    };
    pauses.map(rest).collect()
}

/// A body went from one floor to another.
struct Crossing {
    left: Tick,
    landed: Tick,
    from: Floor,
    to: Floor,
}

/// The crossings between the floors that `counts` accepts, whatever else was stood on between.
fn crossings(body: &Body, counts: impl Fn(Floor) -> bool) -> Vec<Crossing> {
    let (mut crossings, mut last) = (Vec::new(), None);
    for (index, step) in body.steps.iter().enumerate() {
        let Some(to) = step.floor.filter(|floor| counts(*floor)) else { continue };
        if let Some((from, left)) = last {
            crossings.push(Crossing { left, landed: step.tick, from, to });
        }
        last = Some((to, body.steps.get(index + 1).map_or(step.tick, |next| next.tick)));
    }
    crossings
}

fn climbs(timeline: &Timeline, body: &Body) -> Vec<Episode> {
    let mut ascents = crossings(body, |floor| !timeline.is(floor.id, "Carryable"));
    ascents.retain(|ascent| {
        timeline.is(ascent.to.id, "Mesa") && ascent.to.top >= ascent.from.top + MIN_RISE
    });
    let climb = |ascents: &[Crossing]| {
        let (first, last) = (ascents.first()?, ascents.last()?);
        let detail = format!("onto {}", timeline.name(last.to.id));
        Some(Episode::new(Kind::Climb, first.left, last.landed, detail))
    };
    let goes_on =
        |a: &Crossing, b: &Crossing| a.to.id == b.from.id && b.left - a.landed <= CLIMB_PAUSE;
    ascents.chunk_by(goes_on).filter_map(climb).collect()
}

fn hops(timeline: &Timeline, body: &Body) -> Vec<Episode> {
    let is_between_objects = |crossing: &Crossing| {
        [crossing.from, crossing.to].iter().all(|floor| timeline.is(floor.id, "Carryable"))
    };
    let is_hop = |crossing: &&Crossing| {
        is_between_objects(crossing)
            && crossing.from.id != crossing.to.id
            && crossing.landed - crossing.left >= MIN_AIR_TIME
    };
    let run = |crossings: &[Crossing]| {
        let hops: Vec<_> = crossings.iter().filter(is_hop).collect();
        let detail = format!("{} in a row", hops.len());
        Some(Episode::new(Kind::Hop, hops.first()?.left, hops.last()?.landed, detail))
    };
    crossings(body, |_| true).split(|it| !is_between_objects(it)).filter_map(run).collect()
}
