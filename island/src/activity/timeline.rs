//! A recording's events, sorted into what each body and each object went through.

use std::collections::BTreeMap;

use playlab_world_core::{
    Event, Frame, Input, Part, PartId, Pose, Recording, Rest, Shape, Tick, Vector,
};

/// A position at a moment.
pub(super) type Sample = (Tick, Vector);

#[derive(Default)]
pub(super) struct Timeline {
    pub end: Tick,
    pub bodies: BTreeMap<PartId, Body>,
    /// When any player acted.
    pub actions: Vec<Tick>,
    /// In the order of their throws.
    pub flights: Vec<Flight>,
    pub rest_spans: Vec<RestSpan>,
    pub spawns: Vec<Spawn>,
    pub losses: Vec<Loss>,
    pub first_pickup: Option<Tick>,
    pub first_place: Option<Tick>,
    /// Every part that ever was, as last described.
    pub parts: BTreeMap<PartId, Part>,
}

pub(super) struct Body {
    pub from: Tick,
    pub until: Tick,
    pub path: Vec<Sample>,
    pub steps: Vec<Step>,
}

/// A body came to stand on something, or left the ground.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub tick: Tick,
    pub floor: Option<Floor>,
}

#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub id: PartId,
    pub top: f32,
}

/// An object from its throw until it lies still, is picked up or is gone.
pub(super) struct Flight {
    pub object: PartId,
    pub thrower: Option<PartId>,
    pub from: Sample,
    pub path: Vec<Sample>,
    pub end: Tick,
    pub is_picked_up: bool,
    /// Where it came to rest.
    pub landing: Option<Pose>,
}

/// An object left a player's hands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Release {
    pub tick: Tick,
    pub is_throw: bool,
}

/// An object lay still in one place.
pub(super) struct RestSpan {
    pub object: PartId,
    pub pose: Pose,
    pub on: Vec<PartId>,
    pub since: Tick,
    pub until: Tick,
    /// Its last release. `None` for an object that no player has held.
    pub release: Option<Release>,
    /// How far it was pushed from here without being picked up.
    pub shift: f32,
}

/// A cube appeared beside an object that a player had let go.
pub(super) struct Spawn {
    pub tick: Tick,
    pub source: PartId,
    pub released: Tick,
}

pub(super) struct Loss {
    pub object: PartId,
    /// When it last lay still or was held.
    pub from: Tick,
    pub tick: Tick,
}

/// What is under way for one object. The numbers are indices into the timeline's lists.
#[derive(Default)]
struct ObjectState {
    release: Option<Release>,
    flight: Option<usize>,
    span: Option<usize>,
    pushed_from: Option<usize>,
    loose_since: Tick,
}

/// New cubes appear this near to what made them.
const SPAWN_RADIUS: f32 = 5.0;

impl Timeline {
    pub fn of(recording: &Recording) -> Self {
        let timeline = Self { end: recording.ticks(), ..Self::default() };
        let mut builder =
            TimelineBuilder { timeline, scene: Frame::default(), objects: BTreeMap::new() };
        for (tick, event) in recording.events() {
            builder.add(tick.min(recording.ticks()), &event);
            builder.scene.apply(event);
        }
        builder.timeline
    }

    pub fn is(&self, id: PartId, tag: &str) -> bool {
        self.parts.get(&id).is_some_and(|part| part.tags.contains(tag))
    }

    pub fn is_ring(&self, id: PartId) -> bool {
        self.parts.get(&id).is_some_and(|part| part.shape == Shape::Ring)
    }

    pub fn name(&self, id: PartId) -> &str {
        self.parts.get(&id).map_or("", |part| &part.name)
    }

    pub fn size(&self, id: PartId) -> Vector {
        self.parts.get(&id).map_or(Vector::ZERO, |part| part.size.into())
    }
}

impl RestSpan {
    pub fn at(&self) -> Vector {
        self.pose.translation
    }

    pub fn is_placed(&self) -> bool {
        self.release.is_some_and(|release| !release.is_throw)
    }

    /// When it was let go, or else when it came to rest.
    pub fn begun(&self) -> Tick {
        self.release.map_or(self.since, |release| release.tick)
    }
}

/// The distance between two points, seen from above.
pub(super) fn level_distance(a: Vector, b: Vector) -> f32 {
    (a - b).with_y(0.0).length()
}

struct TimelineBuilder {
    timeline: Timeline,
    /// The state before the event that is being added.
    scene: Frame,
    objects: BTreeMap<PartId, ObjectState>,
}

impl TimelineBuilder {
    fn add(&mut self, tick: Tick, event: &Event) {
        match event {
            Event::Input { input: Input::Action { .. }, .. } => self.timeline.actions.push(tick),
            Event::Embodied { body, .. } => {
                let (until, path, steps) = (self.timeline.end, Vec::new(), Vec::new());
                self.timeline.bodies.entry(*body).or_insert(Body {
                    from: tick,
                    until,
                    path,
                    steps,
                });
            }
            Event::Described { id, part, pose } => self.described(tick, *id, part, pose),
            Event::Moved { id, pose } => self.moved(tick, *id, pose.translation),
            Event::Rested { id, rest } => self.rested(tick, *id, rest.as_ref()),
            Event::Footing { body, floor } => {
                let floor = floor.and_then(|id| Some(Floor { id, top: self.top(id)? }));
                if let Some(body) = self.timeline.bodies.get_mut(body) {
                    body.steps.push(Step { tick, floor });
                }
            }
            Event::Removed { id } => self.removed(tick, *id),
            _ => {}
        }
    }

    fn described(&mut self, tick: Tick, id: PartId, part: &Part, pose: &Pose) {
        let (was_held, is_held) = (self.timeline.is(id, "Held"), part.tags.contains("Held"));
        let is_new = self.timeline.parts.insert(id, part.clone()).is_none();
        if part.tags.contains("Carryable") {
            self.objects
                .entry(id)
                .or_insert(ObjectState { loose_since: tick, ..ObjectState::default() });
        }
        if is_new && part.tags.contains("Cube") {
            self.spawned(tick, pose.translation);
        }
        match (was_held, is_held) {
            (false, true) => self.picked_up(tick, id),
            (true, false) => {
                let release = Release { tick, is_throw: part.tags.contains("Thrown") };
                self.released(id, release, pose.translation);
            }
            _ => self.moved(tick, id, pose.translation),
        }
    }

    fn spawned(&mut self, tick: Tick, at: Vector) {
        let sources = self.objects.iter().filter(|(id, _)| !self.timeline.is(**id, "Cube"));
        let mut near = sources.filter(|(id, _)| {
            self.position(**id).is_some_and(|source| source.distance(at) < SPAWN_RADIUS)
        });
        let spawn = near.find_map(|(&source, state)| {
            Some(Spawn { tick, source, released: state.release?.tick })
        });
        self.timeline.spawns.extend(spawn);
    }

    fn picked_up(&mut self, tick: Tick, id: PartId) {
        self.timeline.first_pickup.get_or_insert(tick);
        let state = std::mem::take(self.objects.entry(id).or_default());
        self.objects.entry(id).or_default().loose_since = tick;
        if let Some(flight) = state.flight.map(|index| &mut self.timeline.flights[index]) {
            (flight.end, flight.is_picked_up) = (tick, true);
        }
        state.span.into_iter().for_each(|index| self.timeline.rest_spans[index].until = tick);
    }

    fn released(&mut self, object: PartId, release: Release, at: Vector) {
        let bodies = self.timeline.bodies.keys();
        let bodies = bodies.filter_map(|&id| Some((id, self.position(id)?.distance(at))));
        let thrower = bodies.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id);
        let state = self.objects.entry(object).or_default();
        (state.release, state.loose_since) = (Some(release), release.tick);
        if !release.is_throw {
            self.timeline.first_place.get_or_insert(release.tick);
            return;
        }
        state.flight = Some(self.timeline.flights.len());
        self.timeline.flights.push(Flight {
            object,
            thrower,
            from: (release.tick, at),
            path: Vec::new(),
            end: self.timeline.end,
            is_picked_up: false,
            landing: None,
        });
    }

    fn moved(&mut self, tick: Tick, id: PartId, at: Vector) {
        if let Some(body) = self.timeline.bodies.get_mut(&id) {
            body.path.push((tick, at));
        } else if let Some(state) = self.objects.get(&id) {
            if let Some(index) = state.flight {
                self.timeline.flights[index].path.push((tick, at));
            }
            if let Some(span) = state.pushed_from.map(|index| &mut self.timeline.rest_spans[index])
            {
                span.shift = span.shift.max(span.at().distance(at));
            }
        }
    }

    fn rested(&mut self, tick: Tick, object: PartId, rest: Option<&Rest>) {
        let (Some(state), Some(seen)) =
            (self.objects.get_mut(&object), self.scene.parts().get(&object))
        else {
            return;
        };
        match (rest, state.span) {
            (Some(rest), Some(index)) => self.timeline.rest_spans[index].on.clone_from(&rest.on),
            (Some(rest), None) => {
                if let Some(flight) = state.flight.take().map(|it| &mut self.timeline.flights[it]) {
                    (flight.end, flight.landing) = (rest.since.max(flight.from.0), Some(seen.pose));
                }
                (state.span, state.pushed_from) = (Some(self.timeline.rest_spans.len()), None);
                self.timeline.rest_spans.push(RestSpan {
                    object,
                    pose: seen.pose,
                    on: rest.on.clone(),
                    since: rest.since,
                    until: self.timeline.end,
                    release: state.release,
                    shift: 0.0,
                });
            }
            (None, Some(index)) => {
                self.timeline.rest_spans[index].until = tick;
                (state.pushed_from, state.loose_since) = (state.span.take(), tick);
            }
            (None, None) => {}
        }
    }

    fn removed(&mut self, tick: Tick, object: PartId) {
        if let Some(body) = self.timeline.bodies.get_mut(&object) {
            body.until = tick;
        } else if let Some(state) = self.objects.remove(&object) {
            state.flight.into_iter().for_each(|index| self.timeline.flights[index].end = tick);
            state.span.into_iter().for_each(|index| self.timeline.rest_spans[index].until = tick);
            self.timeline.losses.push(Loss { object, from: state.loose_since, tick });
        }
    }

    fn position(&self, id: PartId) -> Option<Vector> {
        Some(self.scene.parts().get(&id)?.pose.translation)
    }

    fn top(&self, id: PartId) -> Option<f32> {
        let seen = self.scene.parts().get(&id)?;
        let up = (seen.pose.rotation.inverse() * Vector::Y).abs();
        Some(seen.pose.translation.y + up.dot(seen.part.size.into()) / 2.0)
    }
}

pub(super) const fn seconds(count: u64) -> Tick {
    Tick(count * Tick::PER_SECOND)
}
