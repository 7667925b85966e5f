//! Throws, and what came of them.

use playlab_world_core::{PartId, Pose, Tick, Vector};

use super::moving::POSE_EVERY;
use super::timeline::{Flight, RestSpan, Sample, Timeline, level_distance, seconds};
use super::{Episode, Kind};

const MIN_FLIGHT: Tick = Tick(30);
const MIN_CATCHES: usize = 3;
const JUGGLE_PAUSE: Tick = seconds(5);
/// In units a second squared. Rounding of the recorded poses alone stays just under it.
const ACCELERATION_NOISE: f32 = 4.0;
const MIN_PINS: usize = 3;
const PIN_SPREAD: f32 = 4.0;
const MIN_PIN_SHIFT: f32 = 0.5;
const MIN_SHOT: f32 = 2.5;

pub(super) fn episodes(timeline: &Timeline) -> Vec<Episode> {
    let rings: Vec<&RestSpan> =
        timeline.rest_spans.iter().filter(|it| timeline.is_ring(it.object)).collect();
    let mut placed: Vec<&RestSpan> =
        timeline.rest_spans.iter().filter(|it| it.is_placed()).collect();
    placed.sort_by_key(|span| span.until);
    let mut episodes = juggles(&timeline.flights);
    for flight in &timeline.flights {
        let kinds = [
            (Kind::Throw, true),
            (Kind::JumpThrow, is_from_a_jump(timeline, flight)),
            (Kind::Bowling, knocks_pins(timeline, flight, &placed)),
            (Kind::RingShot, is_ring_shot(timeline, flight, &rings)),
        ];
        let peak = flight.path.iter().map(|(_, at)| at.y).fold(flight.from.1.y, f32::max);
        for (kind, _) in kinds.into_iter().filter(|(_, happened)| *happened) {
            let detail = format!("{}, {peak:.0} high", timeline.name(flight.object));
            episodes.push(Episode::new(kind, flight.from.0, flight.end, detail));
        }
    }
    for spawns in timeline.spawns.chunk_by(|a, b| (a.source, a.released) == (b.source, b.released))
    {
        let (first, last) = (&spawns[0], &spawns[spawns.len() - 1]);
        let detail = format!("{} gave {}", timeline.name(first.source), spawns.len());
        episodes.push(Episode::new(Kind::RockSmash, first.released, last.tick, detail));
    }
    for loss in &timeline.losses {
        episodes.push(Episode::new(
            Kind::ObjectLost,
            loss.from,
            loss.tick,
            timeline.name(loss.object),
        ));
    }
    episodes
}

/// Whether the thrower was off the ground and still on the way up.
fn is_from_a_jump(timeline: &Timeline, flight: &Flight) -> bool {
    let Some(body) = flight.thrower.and_then(|id| timeline.bodies.get(&id)) else { return false };
    let thrown = flight.from.0;
    let step = body.steps[..body.steps.partition_point(|step| step.tick <= thrown)].last();
    let after = body.path.partition_point(|(tick, _)| *tick < thrown).max(1);
    let is_rising = matches!(body.path.get(after - 1..=after), Some([a, b]) if b.1.y > a.1.y + 0.5);
    step.is_some_and(|step| step.floor.is_none()) && is_rising
}

/// Whether it was taken out of the air, after a real flight in which it touched nothing.
pub(super) fn is_caught(flight: &Flight) -> bool {
    let regular = flight.path.iter().filter(|(tick, _)| tick.0.is_multiple_of(POSE_EVERY.0));
    let mut path: Vec<Sample> = regular.copied().collect();
    path.dedup_by_key(|(tick, _)| *tick);
    let velocity = |a: Sample, b: Sample| (b.1 - a.1) / (b.0 - a.0).seconds() as f32;
    let acceleration = |samples: &[Sample]| {
        (velocity(samples[1], samples[2]) - velocity(samples[0], samples[1])) * 2.0
            / (samples[2].0 - samples[0].0).seconds() as f32
    };
    let mut accelerations = path.windows(3).map(acceleration);
    let gravity = accelerations.next().filter(|first| first.y < -ACCELERATION_NOISE);
    flight.is_picked_up
        && flight.end - flight.from.0 >= MIN_FLIGHT
        && gravity.is_some_and(|first| {
            accelerations.all(|next| next.distance(Vector::Y * first.y) < ACCELERATION_NOISE)
        })
}

fn juggles(flights: &[Flight]) -> Vec<Episode> {
    let juggle = |catches: &[Flight]| {
        let end = catches.iter().map(|flight| flight.end).max()?;
        let detail = format!("{} catches", catches.len());
        Some(Episode::new(Kind::Juggle, catches.first()?.from.0, end, detail))
    };
    let runs = flights.split(|flight| !is_caught(flight));
    let runs = runs.flat_map(|run| run.chunk_by(|a, b| b.from.0 - a.end <= JUGGLE_PAUSE));
    runs.filter(|run| run.len() >= MIN_CATCHES).filter_map(juggle).collect()
}

/// `placed` is in the order in which the spans ended.
fn knocks_pins(timeline: &Timeline, flight: &Flight, placed: &[&RestSpan]) -> bool {
    let thrown = flight.from.0;
    let later = &placed[placed.partition_point(|span| span.until <= thrown)..];
    let is_hit = |pin: &RestSpan| {
        let reach =
            (timeline.size(pin.object).length() + timeline.size(flight.object).length()) / 2.0;
        let moment = pin.until - POSE_EVERY..=pin.until + POSE_EVERY;
        let mut near = flight.path.iter().filter(|(tick, _)| moment.contains(tick));
        near.any(|(_, at)| at.distance(pin.at()) < reach + 1.0)
    };
    let is_among_pins = |pin: &RestSpan| {
        let set_up = later.iter().filter(|other| other.since < thrown);
        set_up.filter(|other| level_distance(other.at(), pin.at()) <= PIN_SPREAD).count()
            >= MIN_PINS
    };
    let mut moved = later.iter().take_while(|pin| pin.until <= flight.end);
    moved.any(|pin| {
        pin.since < thrown && pin.shift >= MIN_PIN_SHIFT && is_hit(pin) && is_among_pins(pin)
    })
}

fn is_ring_shot(timeline: &Timeline, flight: &Flight, rings: &[&RestSpan]) -> bool {
    let is_far = |target: Vector| level_distance(flight.from.1, target) >= MIN_SHOT;
    let was_there = |span: &RestSpan| (span.since..=span.until).contains(&flight.from.0);
    if timeline.is_ring(flight.object) {
        let Some(hoop) = flight.landing.map(|pose| Hoop::new(timeline, flight.object, pose)) else {
            return false;
        };
        let mut pegs =
            timeline.rest_spans.iter().filter(|peg| peg.object != flight.object && was_there(peg));
        return pegs.any(|peg| peg.until >= flight.end && hoop.holds(peg.at()) && is_far(peg.at()));
    }
    rings.iter().filter(|ring| was_there(ring) && is_far(ring.at())).any(|ring| {
        let hoop = Hoop::new(timeline, ring.object, ring.pose);
        let mut legs = flight.path.windows(2).filter(|leg| leg[0].0 <= ring.until);
        // A hit may nudge the ring, so the landing is compared with where the ring then lay.
        let mut lying =
            rings.iter().filter(|other| other.object == ring.object && other.until > flight.end);
        let then = lying.next().map(|ring| Hoop::new(timeline, ring.object, ring.pose));
        legs.any(|leg| hoop.is_crossed(leg[0].1, leg[1].1))
            || then.zip(flight.landing).is_some_and(|(hoop, at)| hoop.holds(at.translation))
    })
}

/// The hole of a ring.
struct Hoop {
    to_local: Pose,
    radius: f32,
    depth: f32,
}

impl Hoop {
    fn new(timeline: &Timeline, ring: PartId, pose: Pose) -> Self {
        let size = timeline.size(ring);
        let outer = size.x.min(size.z) / 2.0;
        Self { to_local: pose.inverse(), radius: outer - size.y.min(outer / 2.0), depth: size.y }
    }

    fn holds(&self, point: Vector) -> bool {
        let point = self.to_local * point;
        level_distance(point, Vector::ZERO) < self.radius && point.y.abs() < self.depth
    }

    fn is_crossed(&self, from: Vector, to: Vector) -> bool {
        let (from, to) = (self.to_local * from, self.to_local * to);
        from.y * to.y < 0.0 && from.lerp(to, from.y / (from.y - to.y)).length() < self.radius
    }
}
