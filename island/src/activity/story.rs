//! A recording's events, sorted into what each body and each object went through.

use std::collections::BTreeMap;

use playlab_world_core::{
    Event, Input, Part, PartId, Pose, Recording, Rest, Shape, Tableau, Tick, Vector,
};

/// A position at a moment.
pub(super) type Fix = (Tick, Vector);

#[derive(Default)]
pub(super) struct Story {
    pub end: Tick,
    pub bodies: BTreeMap<PartId, Body>,
    /// When any player acted.
    pub actions: Vec<Tick>,
    /// In the order of their throws.
    pub flights: Vec<Flight>,
    pub stays: Vec<Stay>,
    pub births: Vec<Birth>,
    pub losses: Vec<Loss>,
    pub first_pickup: Option<Tick>,
    pub first_place: Option<Tick>,
    /// Every part that ever was, as last described.
    pub parts: BTreeMap<PartId, Part>,
}

pub(super) struct Body {
    pub from: Tick,
    pub until: Tick,
    pub path: Vec<Fix>,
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
    pub from: Fix,
    pub path: Vec<Fix>,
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
pub(super) struct Stay {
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
pub(super) struct Birth {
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

/// What is under way for one object. The numbers are places in the story's lists.
#[derive(Default)]
struct Thread {
    release: Option<Release>,
    flight: Option<usize>,
    stay: Option<usize>,
    pushed_from: Option<usize>,
    loose_since: Tick,
}

/// New cubes appear this near to what made them.
const BIRTH_REACH: f32 = 5.0;

impl Story {
    pub fn of(recording: &Recording) -> Self {
        let story = Self { end: recording.ticks(), ..Self::default() };
        let mut teller = Teller { story, scene: Tableau::default(), threads: BTreeMap::new() };
        for (tick, event) in recording.events() {
            teller.hear(tick.min(recording.ticks()), &event);
            teller.scene.apply(event);
        }
        teller.story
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

impl Stay {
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
pub(super) fn apart(a: Vector, b: Vector) -> f32 {
    (a - b).with_y(0.0).length()
}

struct Teller {
    story: Story,
    /// The state before the event that is being heard.
    scene: Tableau,
    threads: BTreeMap<PartId, Thread>,
}

impl Teller {
    fn hear(&mut self, tick: Tick, event: &Event) {
        match event {
            Event::Input { input: Input::Action { .. }, .. } => self.story.actions.push(tick),
            Event::Embodied { body, .. } => {
                let (until, path, steps) = (self.story.end, Vec::new(), Vec::new());
                self.story.bodies.entry(*body).or_insert(Body { from: tick, until, path, steps });
            }
            Event::Described { id, part, pose } => self.described(tick, *id, part, pose),
            Event::Moved { id, pose } => self.moved(tick, *id, pose.translation),
            Event::Rested { id, rest } => self.rested(tick, *id, rest.as_ref()),
            Event::Footing { body, floor } => {
                let floor = floor.and_then(|id| Some(Floor { id, top: self.top(id)? }));
                if let Some(body) = self.story.bodies.get_mut(body) {
                    body.steps.push(Step { tick, floor });
                }
            }
            Event::Removed { id } => self.removed(tick, *id),
            _ => {}
        }
    }

    fn described(&mut self, tick: Tick, id: PartId, part: &Part, pose: &Pose) {
        let (was_held, is_held) = (self.story.is(id, "Held"), part.tags.contains("Held"));
        let is_new = self.story.parts.insert(id, part.clone()).is_none();
        if part.tags.contains("Carryable") {
            self.threads.entry(id).or_insert(Thread { loose_since: tick, ..Thread::default() });
        }
        if is_new && part.tags.contains("Cube") {
            self.born(tick, pose.translation);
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

    fn born(&mut self, tick: Tick, at: Vector) {
        let sources = self.threads.iter().filter(|(id, _)| !self.story.is(**id, "Cube"));
        let mut near = sources.filter(|(id, _)| {
            self.position(**id).is_some_and(|source| source.distance(at) < BIRTH_REACH)
        });
        let birth = near.find_map(|(&source, thread)| {
            Some(Birth { tick, source, released: thread.release?.tick })
        });
        self.story.births.extend(birth);
    }

    fn picked_up(&mut self, tick: Tick, id: PartId) {
        self.story.first_pickup.get_or_insert(tick);
        let thread = std::mem::take(self.threads.entry(id).or_default());
        self.threads.entry(id).or_default().loose_since = tick;
        if let Some(flight) = thread.flight.map(|index| &mut self.story.flights[index]) {
            (flight.end, flight.is_picked_up) = (tick, true);
        }
        thread.stay.into_iter().for_each(|index| self.story.stays[index].until = tick);
    }

    fn released(&mut self, object: PartId, release: Release, at: Vector) {
        let bodies = self.story.bodies.keys();
        let bodies = bodies.filter_map(|&id| Some((id, self.position(id)?.distance(at))));
        let thrower = bodies.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id);
        let thread = self.threads.entry(object).or_default();
        (thread.release, thread.loose_since) = (Some(release), release.tick);
        if !release.is_throw {
            self.story.first_place.get_or_insert(release.tick);
            return;
        }
        thread.flight = Some(self.story.flights.len());
        self.story.flights.push(Flight {
            object,
            thrower,
            from: (release.tick, at),
            path: Vec::new(),
            end: self.story.end,
            is_picked_up: false,
            landing: None,
        });
    }

    fn moved(&mut self, tick: Tick, id: PartId, at: Vector) {
        if let Some(body) = self.story.bodies.get_mut(&id) {
            body.path.push((tick, at));
        } else if let Some(thread) = self.threads.get(&id) {
            if let Some(index) = thread.flight {
                self.story.flights[index].path.push((tick, at));
            }
            if let Some(stay) = thread.pushed_from.map(|index| &mut self.story.stays[index]) {
                stay.shift = stay.shift.max(stay.at().distance(at));
            }
        }
    }

    fn rested(&mut self, tick: Tick, object: PartId, rest: Option<&Rest>) {
        let (Some(thread), Some(seen)) =
            (self.threads.get_mut(&object), self.scene.parts().get(&object))
        else {
            return;
        };
        match (rest, thread.stay) {
            (Some(rest), Some(index)) => self.story.stays[index].on.clone_from(&rest.on),
            (Some(rest), None) => {
                if let Some(flight) = thread.flight.take().map(|it| &mut self.story.flights[it]) {
                    (flight.end, flight.landing) = (rest.since.max(flight.from.0), Some(seen.pose));
                }
                (thread.stay, thread.pushed_from) = (Some(self.story.stays.len()), None);
                self.story.stays.push(Stay {
                    object,
                    pose: seen.pose,
                    on: rest.on.clone(),
                    since: rest.since,
                    until: self.story.end,
                    release: thread.release,
                    shift: 0.0,
                });
            }
            (None, Some(index)) => {
                self.story.stays[index].until = tick;
                (thread.pushed_from, thread.loose_since) = (thread.stay.take(), tick);
            }
            (None, None) => {}
        }
    }

    fn removed(&mut self, tick: Tick, object: PartId) {
        if let Some(body) = self.story.bodies.get_mut(&object) {
            body.until = tick;
        } else if let Some(thread) = self.threads.remove(&object) {
            thread.flight.into_iter().for_each(|index| self.story.flights[index].end = tick);
            thread.stay.into_iter().for_each(|index| self.story.stays[index].until = tick);
            self.story.losses.push(Loss { object, from: thread.loose_since, tick });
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
