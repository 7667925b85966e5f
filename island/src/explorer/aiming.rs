//! Throwing a cube onto something that is too high to reach.

use playlab_world_core::Vector;
use rand::RngExt;

use super::fact::{Fact, Movement, STEEP, Throw};
use super::handling::Flight;
use super::observation::{Thing, level, level_distance};
use super::route::bearings;
use super::state::{AimedThrow, State, StepResult};

/// How far above a top a throw must rise to be worth trying.
const HEADROOM: f32 = 2.0;
/// The room that a spinning cube needs to pass an edge.
const EDGE: f32 = 0.8;

impl State<'_, '_> {
    /// The gentlest way of throwing that its notes say rises above `target`.
    pub(super) fn way_to_clear(&self, target: &Thing) -> Option<Movement> {
        let needed = target.top() - self.ground_height() + HEADROOM;
        let rises = self.notebook.facts().filter_map(|fact| match *fact {
            Fact::Rise { movement: Movement::Walk(_), .. } => None,
            Fact::Rise { movement, height } => Some((height, movement)),
            _ => None,
        });
        rises.filter(|(height, _)| *height as f32 >= needed).min_by_key(|it| it.0).map(|it| it.1)
    }

    /// Practises a throw at `target`, or makes one. Gives the cube if it was thrown at the target.
    pub(super) fn throw_onto(
        &mut self,
        target: &Thing,
        movement: Movement,
    ) -> StepResult<Option<u32>> {
        if !self.take_cube()? {
            return Ok(None);
        }
        let needed = target.size.x.max(target.size.z) / 2.0 + EDGE;
        match self.aimed_throw.filter(|aimed_throw| {
            aimed_throw.target == target.id && aimed_throw.throw.movement == movement
        }) {
            Some(aimed_throw) if aimed_throw.span.1 - aimed_throw.span.0 > needed => {
                self.shoot(target, aimed_throw)
            }
            Some(AimedThrow { throw, span: (up, down), .. }) => {
                let lean = (90.0 - throw.elevation) * (1.2 * needed / (down - up)).min(2.0);
                self.practise(target, Throw { elevation: (90.0 - lean).round(), movement })
            }
            None => self.practise(target, Throw { elevation: STEEP, movement }),
        }
    }

    fn practise(&mut self, target: &Thing, throw: Throw) -> StepResult<Option<u32>> {
        self.descend()?;
        let (origin, height) = (self.ground_position(), target.top() - self.ground_height());
        let Some(id) = self.throw(throw, self.open_heading(12.0))? else { return Ok(None) };
        let flight = self.watch(id, origin, 10)?;
        self.aimed_throw = span_above(&flight, height + EDGE / 2.0).map(|span| AimedThrow {
            target: target.id,
            throw,
            span,
        });
        if self.aimed_throw.is_none() {
            // What the notes promised did not hold, or not at the angle that this target needs.
            self.learn(Fact::Rise { movement: throw.movement, height: flight.rise() as u32 })?;
        }
        Ok(None)
    }

    fn shoot(&mut self, target: &Thing, aimed_throw: AimedThrow) -> StepResult<Option<u32>> {
        let Some(terrain) = self.terrain(self.ground_height()) else { return Ok(None) };
        let (position, (up, down)) = (self.observation.position, aimed_throw.span);
        // Cubes that land on each other tumble off, so later ones are spread over the top.
        let spread =
            if self.observation.loose().any(|it| target.is_under(it)) { 0.22 } else { 0.0 };
        let [x, z] = [(); 2].map(|()| self.random.random_range(-1.0..1.0_f32) * spread);
        let aim = target.at + target.size * Vector::new(x, 0.0, z);
        let others: Vec<&Thing> = self
            .observation
            .platforms()
            .filter(|other| other.id != target.id && other.top() > position.y)
            .collect();
        let is_open = |away: &Vector| {
            terrain.room_at(aim + *away * down) > 0.0
                && target.gap_to(aim + *away * (down - up)) > EDGE * 0.8
                && others.iter().all(|it| it.gap_to(aim + *away * (down - up)) > EDGE)
        };
        let spots = bearings(Vector::X).filter(is_open).map(|away| aim + away * down);
        match spots
            .min_by(|a, b| level_distance(*a, position).total_cmp(&level_distance(*b, position)))
        {
            Some(spot) if self.walk(spot)? => {
                self.wait(2)?;
                self.throw(
                    aimed_throw.throw,
                    level(aim - self.observation.position).normalize_or(Vector::X),
                )
            }
            Some(_) => Ok(None),
            None if spread > 0.0 && self.random.random_bool(0.8) => Ok(None),
            None => self.practise(
                target,
                Throw { elevation: aimed_throw.throw.elevation - 2.0, ..aimed_throw.throw },
            ),
        }
    }
}

/// The level distances at which a flight rose through `height` and fell through it again.
fn span_above(flight: &Flight, height: f32) -> Option<(f32, f32)> {
    let mut crossings = flight.0.windows(2).filter(|it| (it[0].y < height) != (it[1].y < height));
    let mut next = || {
        let pair = crossings.next()?;
        Some(level(pair[0].lerp(pair[1], (height - pair[0].y) / (pair[1].y - pair[0].y))).length())
    };
    next().zip(next())
}
