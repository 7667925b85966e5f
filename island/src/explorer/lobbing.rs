//! Throwing a cube onto something that is too high to reach.

use playlab_world_core::Vector;
use rand::RngExt;

use super::fact::{Amid, STEEP, Throw};
use super::handling::Flight;
use super::route::bearings;
use super::sight::{Thing, apart, level};
use super::{Done, Fact, Life};

/// How far above a top a throw must rise to be worth trying.
const HEADROOM: f32 = 2.0;
/// The room that a spinning cube needs to pass an edge.
const EDGE: f32 = 0.8;

/// A throw that it has rehearsed for one target.
#[derive(Clone, Copy)]
pub(super) struct Lob {
    target: u32,
    throw: Throw,
    /// How far the cube has gone when it rises above the top, and when it comes down on it.
    span: (f32, f32),
}

impl Life<'_, '_> {
    /// The gentlest way of throwing that its notes say rises above `target`.
    pub(super) fn way_to_clear(&self, target: &Thing) -> Option<Amid> {
        let needed = target.top() - self.ground_height() + HEADROOM;
        let rises = self.notebook.facts().filter_map(|fact| match *fact {
            Fact::Rise { amid: Amid::Walk(_), .. } => None,
            Fact::Rise { amid, height } => Some((height, amid)),
            _ => None,
        });
        rises.filter(|(height, _)| *height as f32 >= needed).min_by_key(|it| it.0).map(|it| it.1)
    }

    /// Rehearses a throw at `target`, or makes one. Gives the cube if it was thrown in earnest.
    pub(super) fn lob(&mut self, target: &Thing, amid: Amid) -> Done<Option<u32>> {
        if !self.take_cube()? {
            return Ok(None);
        }
        let needed = target.size.x.max(target.size.z) / 2.0 + EDGE;
        match self.lob.filter(|lob| lob.target == target.id && lob.throw.amid == amid) {
            Some(lob) if lob.span.1 - lob.span.0 > needed => self.shoot(target, lob),
            Some(Lob { throw, span: (up, down), .. }) => {
                let lean = (90.0 - throw.elevation) * (1.2 * needed / (down - up)).min(2.0);
                self.rehearse(target, Throw { elevation: (90.0 - lean).round(), amid })
            }
            None => self.rehearse(target, Throw { elevation: STEEP, amid }),
        }
    }

    fn rehearse(&mut self, target: &Thing, throw: Throw) -> Done<Option<u32>> {
        self.descend()?;
        let (origin, height) = (self.footprint(), target.top() - self.ground_height());
        let Some(id) = self.throw(throw, self.open_heading(12.0))? else { return Ok(None) };
        let flight = self.watch(id, origin, 10)?;
        self.lob = span_above(&flight, height + EDGE / 2.0).map(|span| Lob {
            target: target.id,
            throw,
            span,
        });
        if self.lob.is_none() {
            // What the notes promised did not hold, or not at the angle that this target needs.
            self.learn(Fact::Rise { amid: throw.amid, height: flight.rise() as u32 })?;
        }
        Ok(None)
    }

    fn shoot(&mut self, target: &Thing, lob: Lob) -> Done<Option<u32>> {
        let Some(terrain) = self.terrain(self.ground_height()) else { return Ok(None) };
        let (me, (up, down)) = (self.sight.me, lob.span);
        // Cubes that land on each other tumble off, so later ones are spread over the top.
        let spread = if self.sight.loose().any(|it| target.bears(it)) { 0.22 } else { 0.0 };
        let [x, z] = [(); 2].map(|()| self.random.random_range(-1.0..1.0_f32) * spread);
        let aim = target.at + target.size * Vector::new(x, 0.0, z);
        let others: Vec<&Thing> =
            self.sight.platforms().filter(|it| it.id != target.id && it.top() > me.y).collect();
        let is_open = |away: &Vector| {
            terrain.room_at(aim + *away * down) > 0.0
                && target.gap_to(aim + *away * (down - up)) > EDGE * 0.8
                && others.iter().all(|it| it.gap_to(aim + *away * (down - up)) > EDGE)
        };
        let spots = bearings(Vector::X).filter(is_open).map(|away| aim + away * down);
        match spots.min_by(|a, b| apart(*a, me).total_cmp(&apart(*b, me))) {
            Some(spot) if self.walk(spot)? => {
                self.wait(2)?;
                self.throw(lob.throw, level(aim - self.sight.me).normalize_or(Vector::X))
            }
            Some(_) => Ok(None),
            None if spread > 0.0 && self.random.random_bool(0.8) => Ok(None),
            None => {
                self.rehearse(target, Throw { elevation: lob.throw.elevation - 2.0, ..lob.throw })
            }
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
