//! Getting somewhere: across the ground, and up onto things.

use playlab_world_core::Vector;
use serde_json::json;

use super::fact::Fact;
use super::observation::{Thing, level, level_distance};
use super::route::{Terrain, bearings};
use super::state::{State, StepResult};

/// A first guess at the ticks that a unit of way takes. It looks again if that was too few.
const TICKS_PER_UNIT: f32 = 3.75;
const ARRIVED: f32 = 0.7;

impl State<'_, '_> {
    pub(super) fn ground_height(&self) -> f32 {
        self.home.as_ref().map_or(self.observation.feet(), Thing::top)
    }

    /// The ground as it is for a body whose feet are at this height.
    pub(super) fn terrain(&self, feet: f32) -> Option<Terrain> {
        let (height, held) = (self.observation.body_size.y, self.held.as_ref().map(|it| it.id));
        let blocks = |thing: &&Thing| {
            thing.top() > feet + height / 5.0
                && thing.bottom() < feet + height
                && Some(thing.id) != held
        };
        let margin = self.observation.body_size.x / 2.0 + 0.2;
        Some(Terrain::new(self.home.as_ref()?, self.observation.things().filter(blocks), margin))
    }

    /// Walks to a spot on the ground, and says whether it got there.
    pub(super) fn walk(&mut self, to: Vector) -> StepResult<bool> {
        let mut failures = 0;
        for _ in 0..12 {
            let Some(terrain) = self.terrain(self.observation.feet()) else { break };
            if level_distance(self.observation.position, to) < ARRIVED || failures == 3 {
                break;
            }
            let next = terrain.route(self.observation.position, to)[0];
            if !self.stride(next)? {
                failures += 1;
                let asides: Vec<Vector> =
                    bearings(Vector::X).map(|it| self.observation.position + it * 3.0).collect();
                let free: Vec<_> =
                    asides.into_iter().filter(|&it| terrain.room_at(it) > 0.0).collect();
                if let Some(aside) = self.pick(&free) {
                    self.stride(aside)?;
                }
            }
        }
        Ok(level_distance(self.observation.position, to) < ARRIVED)
    }

    /// Walks to the nearest free spot that is about `distance` from `point`, unless it is as near.
    pub(super) fn approach(&mut self, point: Vector, distance: f32) -> StepResult<bool> {
        let (position, ground) = (self.observation.position, self.ground_height());
        let Some(terrain) = self.terrain(ground) else { return Ok(false) };
        if (distance * 0.7..distance * 1.3).contains(&level_distance(position, point))
            && self.observation.feet() < ground + 1.0
        {
            return Ok(true);
        }
        let spot = (0..4).find_map(|ring| {
            let spots = bearings(position - point).map(|it| point + it * (distance + ring as f32));
            let free = spots.filter(|&spot| terrain.room_at(spot) > 0.0);
            free.min_by(|a, b| {
                level_distance(*a, position).total_cmp(&level_distance(*b, position))
            })
        });
        spot.map_or(Ok(false), |spot| self.walk(spot))
    }

    /// Walks in a straight line, and says whether it got there.
    fn stride(&mut self, to: Vector) -> StepResult<bool> {
        // A walk ends a little short of its target.
        let aim = to + level(to - self.observation.position).normalize_or_zero() * 0.35;
        self.act("MoveTo", json!({ "position": super::handling::rounded(aim) }))?;
        loop {
            let left = level_distance(self.observation.position, to);
            self.wait((left * TICKS_PER_UNIT) as u64 + 3)?;
            let now_left = level_distance(self.observation.position, to);
            if now_left < ARRIVED {
                return Ok(true);
            } else if now_left > left - 0.2 {
                return self.act("Stop", json!({})).map(|_| false);
            }
        }
    }

    /// Goes to stand on a platform by the jumps that its notes know, and says whether it did.
    pub(super) fn climb(&mut self, name: &str) -> StepResult<bool> {
        let Some(chain) = self.chain_to(name) else { return Ok(false) };
        for platform in chain {
            if !self.jump_onto(&platform)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The platforms to jump onto, one after another, from home.
    pub(super) fn chain_to(&self, name: &str) -> Option<Vec<Thing>> {
        let (mut chain, mut name) = (Vec::<Thing>::new(), name);
        while name != self.home.as_ref()?.name {
            // Notes that were edited may lead in a circle.
            if chain.iter().any(|step| step.name == name) {
                return None;
            }
            chain.insert(0, self.observation.named(name)?.clone());
            name = self.notebook.facts().find_map(|fact| match fact {
                Fact::Jump { onto, from, works: true } if onto == name => Some(&**from),
                _ => None,
            })?;
        }
        Some(chain)
    }

    /// Tries a jump from where it stands now, and notes how that went.
    pub(super) fn jump_onto(&mut self, platform: &Thing) -> StepResult<bool> {
        let Some(from) = self.observation.floor().cloned() else { return Ok(false) };
        if from.id == platform.id {
            return Ok(true);
        }
        let Some(terrain) = self.terrain(from.top()) else { return Ok(false) };
        let (position, width) = (self.observation.position, self.observation.body_size.x);
        let around = bearings(position - platform.at).map(|it| platform.rim(it, -width));
        let spots = around.filter(|&spot| terrain.room_at(spot) > 0.0 && from.gap_to(spot) == 0.0);
        let Some(spot) = spots
            .min_by(|a, b| level_distance(*a, position).total_cmp(&level_distance(*b, position)))
        else {
            return Ok(false);
        };
        if !self.walk(spot)? || self.observation.floor().is_none_or(|floor| floor.id != from.id) {
            return Ok(false);
        }
        self.act("Jump", json!({}))?;
        self.stride(platform.nearest(self.observation.position, width / 2.0))?;
        self.wait(30)?;
        let works = self.observation.floor().is_some_and(|floor| floor.id == platform.id);
        self.learn(Fact::Jump { onto: platform.name.clone(), from: from.name, works })?;
        Ok(works)
    }

    /// Comes down from wherever it has climbed.
    pub(super) fn descend(&mut self) -> StepResult {
        let (position, ground) = (self.observation.position, self.ground_height());
        let Some(terrain) = self.terrain(ground).filter(|_| self.observation.feet() > ground + 1.0)
        else {
            return Ok(());
        };
        let rings = (1..10)
            .flat_map(|ring| bearings(-position).map(move |it| position + it * (ring * 3) as f32));
        if let Some(spot) = rings.into_iter().find(|&spot| terrain.room_at(spot) > 1.0) {
            self.walk(spot)?;
        }
        self.wait(20)
    }
}
