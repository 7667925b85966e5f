//! Throws, and what came of them.

use playlab_world_core::{PartId, Pose, Tick, Vector};

use super::moving::POSE_EVERY;
use super::story::{Fix, Flight, Stay, Story, apart};
use super::{Episode, Kind, seconds};

const SHORTEST_FLIGHT: Tick = Tick(30);
const FEWEST_CATCHES: usize = 3;
const JUGGLE_PAUSE: Tick = seconds(5);
/// In units a second squared. Rounding of the recorded poses alone stays just under it.
const ACCELERATION_NOISE: f32 = 4.0;
const FEWEST_PINS: usize = 3;
const PIN_SPREAD: f32 = 4.0;
const LEAST_KNOCK: f32 = 0.5;
const SHORTEST_SHOT: f32 = 2.5;

pub(super) fn episodes(story: &Story) -> Vec<Episode> {
    let rings: Vec<&Stay> = story.stays.iter().filter(|it| story.is_ring(it.object)).collect();
    let mut placed: Vec<&Stay> = story.stays.iter().filter(|it| it.is_placed()).collect();
    placed.sort_by_key(|stay| stay.until);
    let mut episodes = juggles(&story.flights);
    for flight in &story.flights {
        let kinds = [
            (Kind::Throw, true),
            (Kind::JumpThrow, is_from_a_jump(story, flight)),
            (Kind::Bowling, knocks_pins(story, flight, &placed)),
            (Kind::RingShot, is_ring_shot(story, flight, &rings)),
        ];
        let peak = flight.path.iter().map(|(_, at)| at.y).fold(flight.from.1.y, f32::max);
        for (kind, _) in kinds.into_iter().filter(|(_, happened)| *happened) {
            let detail = format!("{}, {peak:.0} high", story.name(flight.object));
            episodes.push(Episode::new(kind, flight.from.0, flight.end, detail));
        }
    }
    for births in story.births.chunk_by(|a, b| (a.source, a.released) == (b.source, b.released)) {
        let (first, last) = (&births[0], &births[births.len() - 1]);
        let detail = format!("{} gave {}", story.name(first.source), births.len());
        episodes.push(Episode::new(Kind::RockSmash, first.released, last.tick, detail));
    }
    for loss in &story.losses {
        episodes.push(Episode::new(
            Kind::ObjectLost,
            loss.from,
            loss.tick,
            story.name(loss.object),
        ));
    }
    episodes
}

/// Whether the thrower was off the ground and still on the way up.
fn is_from_a_jump(story: &Story, flight: &Flight) -> bool {
    let Some(body) = flight.thrower.and_then(|id| story.bodies.get(&id)) else { return false };
    let thrown = flight.from.0;
    let step = body.steps[..body.steps.partition_point(|step| step.tick <= thrown)].last();
    let after = body.path.partition_point(|(tick, _)| *tick < thrown).max(1);
    let is_rising = matches!(body.path.get(after - 1..=after), Some([a, b]) if b.1.y > a.1.y + 0.5);
    step.is_some_and(|step| step.floor.is_none()) && is_rising
}

/// Whether it was taken out of the air, after a real flight in which it touched nothing.
pub(super) fn is_caught(flight: &Flight) -> bool {
    let regular = flight.path.iter().filter(|(tick, _)| tick.0.is_multiple_of(POSE_EVERY.0));
    let mut path: Vec<Fix> = regular.copied().collect();
    path.dedup_by_key(|(tick, _)| *tick);
    let velocity = |a: Fix, b: Fix| (b.1 - a.1) / (b.0 - a.0).seconds() as f32;
    let acceleration = |it: &[Fix]| {
        (velocity(it[1], it[2]) - velocity(it[0], it[1])) * 2.0
            / (it[2].0 - it[0].0).seconds() as f32
    };
    let mut accelerations = path.windows(3).map(acceleration);
    let gravity = accelerations.next().filter(|first| first.y < -ACCELERATION_NOISE);
    flight.is_picked_up
        && flight.end - flight.from.0 >= SHORTEST_FLIGHT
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
    runs.filter(|run| run.len() >= FEWEST_CATCHES).filter_map(juggle).collect()
}

/// `placed` is in the order in which the stays ended.
fn knocks_pins(story: &Story, flight: &Flight, placed: &[&Stay]) -> bool {
    let thrown = flight.from.0;
    let later = &placed[placed.partition_point(|stay| stay.until <= thrown)..];
    let is_hit = |pin: &Stay| {
        let reach = (story.size(pin.object).length() + story.size(flight.object).length()) / 2.0;
        let moment = pin.until - POSE_EVERY..=pin.until + POSE_EVERY;
        let mut near = flight.path.iter().filter(|(tick, _)| moment.contains(tick));
        near.any(|(_, at)| at.distance(pin.at()) < reach + 1.0)
    };
    let is_among_pins = |pin: &Stay| {
        let set_up = later.iter().filter(|other| other.since < thrown);
        set_up.filter(|other| apart(other.at(), pin.at()) <= PIN_SPREAD).count() >= FEWEST_PINS
    };
    let mut stirred = later.iter().take_while(|pin| pin.until <= flight.end);
    stirred.any(|pin| {
        pin.since < thrown && pin.shift >= LEAST_KNOCK && is_hit(pin) && is_among_pins(pin)
    })
}

fn is_ring_shot(story: &Story, flight: &Flight, rings: &[&Stay]) -> bool {
    let is_far = |target: Vector| apart(flight.from.1, target) >= SHORTEST_SHOT;
    let was_there = |stay: &Stay| (stay.since..=stay.until).contains(&flight.from.0);
    if story.is_ring(flight.object) {
        let Some(hoop) = flight.landing.map(|pose| Hoop::new(story, flight.object, pose)) else {
            return false;
        };
        let mut pegs = story.stays.iter().filter(|it| it.object != flight.object && was_there(it));
        return pegs.any(|peg| peg.until >= flight.end && hoop.holds(peg.at()) && is_far(peg.at()));
    }
    rings.iter().filter(|ring| was_there(ring) && is_far(ring.at())).any(|ring| {
        let hoop = Hoop::new(story, ring.object, ring.pose);
        let mut legs = flight.path.windows(2).filter(|leg| leg[0].0 <= ring.until);
        // A hit may nudge the ring, so the landing is held against where the ring then lay.
        let mut lying = rings.iter().filter(|it| it.object == ring.object && it.until > flight.end);
        let then = lying.next().map(|ring| Hoop::new(story, ring.object, ring.pose));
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
    fn new(story: &Story, ring: PartId, pose: Pose) -> Self {
        let size = story.size(ring);
        let outer = size.x.min(size.z) / 2.0;
        Self { to_local: pose.inverse(), radius: outer - size.y.min(outer / 2.0), depth: size.y }
    }

    fn holds(&self, point: Vector) -> bool {
        let point = self.to_local * point;
        apart(point, Vector::ZERO) < self.radius && point.y.abs() < self.depth
    }

    fn is_crossed(&self, from: Vector, to: Vector) -> bool {
        let (from, to) = (self.to_local * from, self.to_local * to);
        from.y * to.y < 0.0 && from.lerp(to, from.y / (from.y - to.y)).length() < self.radius
    }
}
