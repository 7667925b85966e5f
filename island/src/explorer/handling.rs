//! Picking things up, putting them down and throwing them, and noticing what comes of it.

use playlab_world_core::{Vector, rotation_from};
use serde_json::json;

use super::fact::{Amid, STEEP, Throw, Trick};
use super::route::bearings;
use super::sight::{Thing, apart};
use super::{Done, Fact, Life};

/// How near it goes to handle something.
pub(super) const ARM: f32 = 2.6;
const LONGEST_FLIGHT: u64 = 600;

pub(super) fn rounded(vector: Vector) -> [f64; 3] {
    vector.to_array().map(|value| (f64::from(value) * 1e3).round() / 1e3)
}

/// Where a thrown thing was seen, from the spot on the floor where the thrower stood.
pub(super) struct Flight(pub Vec<Vector>);

impl Flight {
    pub fn rise(&self) -> f32 {
        self.0.iter().fold(0.0, |highest, point| point.y.max(highest))
    }
}

impl Life<'_, '_> {
    /// Loose things that are low enough to get, and no part of anything that it wants to keep.
    pub(super) fn spare(&self) -> Vec<Thing> {
        let highest = self.ground_height() + self.sight.my_size.y * 1.4;
        let target = self.errand.as_ref().and_then(|errand| errand.target());
        let is_spare = |thing: &&Thing| {
            (self.ground_height()..highest).contains(&thing.at.y)
                && self.home.as_ref().is_some_and(|home| home.gap_to(thing.at) == 0.0)
                && !self.given_up.contains(&thing.id)
                && !self.sites.iter().any(|&site| apart(site, thing.at) < thing.size.x / 2.0)
                && !target.is_some_and(|target| target.bears(thing))
        };
        self.sight.loose().filter(is_spare).cloned().collect()
    }

    pub(super) fn nearest_cube(&self) -> Option<Thing> {
        let cubes = self.spare().into_iter().filter(|thing| thing.is_cube);
        cubes.min_by(|a, b| apart(a.at, self.sight.me).total_cmp(&apart(b.at, self.sight.me)))
    }

    /// Gets a cube into its hands, and says whether it did.
    pub(super) fn take_cube(&mut self) -> Done<bool> {
        match self.held.clone().filter(|held| held.is_cube).or_else(|| self.nearest_cube()) {
            Some(cube) => self.fetch(&cube),
            None => Ok(false),
        }
    }

    /// Gets this thing into its hands, and says whether it did.
    pub(super) fn fetch(&mut self, thing: &Thing) -> Done<bool> {
        if self.held.as_ref().is_some_and(|held| held.id == thing.id) {
            return Ok(true);
        }
        self.empty_hands()?;
        for _ in 0..3 {
            let Some(at) = self.sight.find(thing.id).map(|seen| seen.at) else { break };
            if apart(self.sight.me, at) > ARM || self.sight.feet() > at.y + 1.0 {
                self.approach(at, ARM)?;
            }
            let Some(at) = self.sight.find(thing.id).map(|seen| seen.at) else { break };
            if self.act("Pickup", json!({ "position": rounded(at) }))? {
                self.held = Some(thing.clone());
                return Ok(true);
            }
        }
        self.given_up.push(thing.id);
        Ok(false)
    }

    /// Puts what it holds with its underside at `spot`, and says whether the world let it.
    pub(super) fn put(&mut self, spot: Vector) -> Done<bool> {
        let Some(held) = self.held.clone() else { return Ok(false) };
        let centre = spot + Vector::Y * (held.size.y / 2.0 + 0.02);
        if self.notebook.warns_against("Place") {
            // Letting go of it is then the only way to put a thing down.
            let direction = rounded(centre - self.sight.me);
            self.held = None;
            return self.act("Throw", json!({ "direction": direction, "speed": 0 }));
        }
        let data = json!({ "position": rounded(centre), "rotation": { "yaw": 0 } });
        let mut is_placed = self.act("Place", data.clone())?;
        if !is_placed && centre.y > self.sight.me.y + self.sight.my_size.y {
            self.act("Jump", json!({}))?;
            self.wait(10)?;
            is_placed = self.act("Place", data)?;
        }
        self.held.take_if(|_| is_placed);
        Ok(is_placed)
    }

    pub(super) fn empty_hands(&mut self) -> Done {
        let Some(held) = self.held.clone() else { return Ok(()) };
        let heading = self.open_heading(ARM + held.size.x);
        let spot = self.sight.me.with_y(self.sight.feet()) + heading * (ARM + held.size.x / 2.0);
        if !self.put(spot)? {
            self.held = None;
            self.act("Throw", json!({ "direction": rounded(heading) }))?;
        }
        Ok(())
    }

    /// The level direction in which the way to `distance` has the most room.
    pub(super) fn open_heading(&self, distance: f32) -> Vector {
        let (me, terrain) = (self.sight.me, self.terrain(self.ground_height()));
        let room = |bearing: &Vector| {
            let room_at = |share: f32| {
                terrain.as_ref().map_or(0.0, |it| it.room_at(me + *bearing * distance * share))
            };
            // What flies past the ground's edge is lost, which is worse than hitting something.
            let is_safe = self
                .home
                .as_ref()
                .is_some_and(|it| it.gap_to(me + *bearing * distance * 1.5) == 0.0);
            room_at(1.0).min(room_at(0.6) * 2.0).min(room_at(0.3) * 4.0)
                + if is_safe { 100.0 } else { 0.0 }
        };
        bearings(Vector::X).max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(Vector::X)
    }

    /// Lets go of what it holds, and gives that thing's id.
    pub(super) fn throw(&mut self, throw: Throw, heading: Vector) -> Done<Option<u32>> {
        let Some(held) = self.held.take() else { return Ok(None) };
        let began = self.sight.tick;
        match throw.amid {
            Amid::Standing => {}
            Amid::Walk(ticks) => {
                self.act("MoveTo", json!({ "position": rounded(self.sight.me + heading * 10.0) }))?;
                self.wait_until(began + u64::from(ticks))?;
            }
            Amid::Jump(ticks) => {
                self.act("Jump", json!({}))?;
                self.wait_until(began + u64::from(ticks))?;
            }
        }
        let slope = rotation_from(Vector::Z * throw.elevation) * Vector::X;
        let direction = heading * slope.x + Vector::Y * slope.y;
        let is_thrown = self.act("Throw", json!({ "direction": rounded(direction) }))?;
        if matches!(throw.amid, Amid::Walk(_)) {
            self.act("Stop", json!({}))?;
        }
        Ok(is_thrown.then_some(held.id))
    }

    /// Looks at a thing every so many ticks until it has stopped rising and falling.
    pub(super) fn watch(&mut self, id: u32, origin: Vector, every: u64) -> Done<Flight> {
        let (mut seen, until) = (Vec::<Vector>::new(), self.sight.tick + LONGEST_FLIGHT);
        while let Some(thing) = self.sight.find(id).filter(|_| self.sight.tick < until) {
            seen.push(thing.at - origin);
            if matches!(seen[..], [.., a, b, c] if (a.y - b.y).abs().max((b.y - c.y).abs()) < 0.03)
            {
                break;
            }
            self.wait(every)?;
        }
        Ok(Flight(seen))
    }

    pub(super) fn footprint(&self) -> Vector {
        self.sight.me.with_y(self.sight.feet())
    }

    /// Does something with a thing, notes what came of it, and says whether new things appeared.
    pub(super) fn try_trick(&mut self, thing: &Thing, trick: &Trick) -> Done<bool> {
        let newest = self.sight.things().map(|it| it.id).max();
        if !self.fetch(thing)? {
            return Ok(false);
        }
        match trick {
            Trick::Throw(throw) => self.throw_in_the_open(*throw)?,
            Trick::PutOn(name) => {
                let Some(platform) = self.sight.named(name).cloned() else { return Ok(false) };
                if !self.put_on(&platform)? {
                    return Ok(false);
                }
                self.wait(120)?;
            }
        }
        let count = self.sight.loose().filter(|it| Some(it.id) > newest).count() as u32;
        if count > 0 || !thing.is_cube {
            self.learn(Fact::Yield { thing: thing.name.clone(), trick: trick.clone(), count })?;
        }
        Ok(count > 0)
    }

    /// Carries what it holds to a platform and puts it on top, near the edge.
    pub(super) fn put_on(&mut self, platform: &Thing) -> Done<bool> {
        let inset = self.held.as_ref().map_or(0.0, |held| held.size.x.max(held.size.z) / 2.0 + 0.2);
        let spots = bearings(self.sight.me - platform.at).map(|it| platform.rim(it, inset));
        let is_free = |spot: &Vector| {
            self.sight.loose().all(|it| !platform.bears(it) || it.gap_to(*spot) > inset)
        };
        let Some(spot) = spots.into_iter().find(is_free) else { return Ok(false) };
        self.approach(spot, ARM)?;
        self.put(spot)
    }

    fn throw_in_the_open(&mut self, throw: Throw) -> Done {
        let clearing = self.sight.me + self.open_heading(10.0) * 10.0;
        let is_cramped = self.terrain(self.ground_height()).is_some_and(|it| {
            it.room_at(self.sight.me) < 4.0 && it.room_at(clearing) > it.room_at(self.sight.me)
        });
        if is_cramped {
            self.walk(clearing)?;
        }
        let known = self.last_throw.filter(|(last, _)| *last == throw);
        let (origin, reach) = (self.footprint(), known.map_or(20.0, |(_, reach)| reach.max(6.0)));
        let Some(id) = self.throw(throw, self.open_heading(reach))? else { return Ok(()) };
        let flight = self.watch(id, origin, 20)?;
        self.last_throw = flight.0.last().map(|&end| (throw, apart(end, Vector::ZERO)));
        if throw.is_steep() {
            self.learn(Fact::Rise { amid: throw.amid, height: flight.rise().round() as u32 })?;
        }
        self.wait(45)
    }

    /// Makes new things in the best way that its notes know, and says whether they know one.
    pub(super) fn make_more(&mut self) -> Done<bool> {
        self.given_up.retain(|id| self.sight.find(*id).is_some_and(|it| it.is_cube));
        let spare = self.spare();
        let ways = self.notebook.facts().filter_map(|fact| match fact {
            Fact::Yield { thing, trick, count: count @ 1.. } => Some((
                *count,
                spare.iter().chain(&self.held).find(|it| it.name == *thing)?.clone(),
                trick.clone(),
            )),
            _ => None,
        });
        let Some((_, thing, mut trick)) = ways.max_by_key(|(count, ..)| *count) else {
            return Ok(false);
        };
        if let Trick::Throw(throw @ Throw { amid: Amid::Walk(_) | Amid::Jump(_), .. }) = &mut trick
        {
            // Thrown flat on the move, it would soon be out of reach.
            throw.elevation = STEEP;
        }
        self.say(format!("I need more cubes, and my notes say that {} gives them.", thing.name))?;
        self.try_trick(&thing, &trick)
    }
}
