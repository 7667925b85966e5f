//! What it does when nothing tells it what to do.

use playlab_world_core::Vector;
use rand::RngExt;

use super::fact::{Amid, STEEP, Tastes, Throw, Trick};
use super::sight::Thing;
use super::{Done, Fact, Life};

/// How often the most daring explorer, once it is bored, takes something other than a cube.
const ODD_CHOICES: f64 = 0.2;
/// The pastimes in one session after which it is as bored with cubes as it gets.
const BORED_AFTER: f64 = 40.0;

type Pastime<L> = fn(&mut L, Tastes) -> Done;

impl Life<'_, '_> {
    pub(super) fn follow_curiosity(&mut self) -> Done {
        let tastes = self.tastes()?;
        self.pastimes += 1;
        let pastimes: [(u32, Pastime<Self>); 5] = [
            (tastes.throwing * 3, Self::toss),
            (tastes.carrying, Self::carry),
            (tastes.climbing, Self::scramble),
            (tastes.building, Self::tinker),
            (8, Self::wander),
        ];
        let mut draw = self.random.random_range(0..pastimes.iter().map(|it| it.0).sum::<u32>());
        for (weight, pastime) in pastimes {
            match draw.checked_sub(weight) {
                Some(rest) => draw = rest,
                None => return pastime(self, tastes).and_then(|()| self.descend()),
            }
        }
        Ok(())
    }

    /// Drawn once in a life and written down, which is why lives differ.
    fn tastes(&mut self) -> Done<Tastes> {
        let known = self.notebook.facts().find_map(|fact| match fact {
            Fact::Tastes(tastes) => Some(*tastes),
            _ => None,
        });
        let tastes = known.unwrap_or_else(|| {
            let [throwing, carrying, climbing, building] =
                [(); 4].map(|()| self.random.random_range(3..=9));
            Tastes {
                throwing,
                carrying,
                climbing,
                building,
                daring: self.random.random_range(1..=9),
            }
        });
        self.learn(Fact::Tastes(tastes)).map(|()| tastes)
    }

    /// The familiar kind of thing, until it tires of that.
    fn plaything(&mut self, tastes: Tastes) -> Option<Thing> {
        let boredom = (f64::from(self.pastimes) / BORED_AFTER).min(1.0).powi(2);
        if !self.random.random_bool(ODD_CHOICES * boredom * f64::from(tastes.daring) / 9.0) {
            return self.held.clone().or_else(|| self.nearest_cube());
        }
        let odd: Vec<Thing> = self.spare().into_iter().filter(|thing| !thing.is_cube).collect();
        self.pick(&odd)
    }

    /// Varies a throw: its angle, and what the body is doing at the time.
    fn toss(&mut self, tastes: Tastes) -> Done {
        let Some(thing) = self.plaything(tastes) else { return self.wander(tastes) };
        let ticks = self.random.random_range(2..=28);
        let amid =
            self.pick(&[Amid::Standing, Amid::Standing, Amid::Walk(ticks), Amid::Jump(ticks)]);
        let elevation = self.pick(&[0.0, 30.0, 60.0, STEEP, STEEP]);
        let Some((amid, elevation)) = amid.zip(elevation) else { return Ok(()) };
        let trick = Trick::Throw(Throw { elevation, amid });
        self.say(format!("What happens if I {}?", trick.done_with(&thing.name)))?;
        self.try_trick(&thing, &trick).map(drop)
    }

    fn carry(&mut self, tastes: Tastes) -> Done {
        let reach = self.ground_height() + 0.5..=self.ground_height() + self.sight.my_size.y;
        let low: Vec<Thing> =
            self.sight.platforms().filter(|it| reach.contains(&it.top())).cloned().collect();
        let is_short_of_cubes = self.errand.is_some();
        let thing = self.plaything(tastes).filter(|thing| !(thing.is_cube && is_short_of_cubes));
        let Some((thing, platform)) = thing.zip(self.pick(&low)) else {
            return self.wander(tastes);
        };
        let trick = Trick::PutOn(platform.name);
        self.say(format!("What happens if I {}?", trick.done_with(&thing.name)))?;
        self.try_trick(&thing, &trick).map(drop)
    }

    /// Tries a jump that its notes say nothing of, from a place that it can get to.
    fn scramble(&mut self, tastes: Tastes) -> Done {
        let is_tried = |from: &Thing, onto: &Thing| {
            self.notebook.facts().any(|fact| {
                matches!(fact, Fact::Jump { from: a, onto: b, works } if *b == onto.name && (*works || *a == from.name))
            })
        };
        let mut jumps = Vec::new();
        for from in self.sight.platforms().filter(|from| self.chain_to(&from.name).is_some()) {
            let is_next = |onto: &&Thing| {
                onto.top() > from.top() && from.gap_to(onto.nearest(from.at, 0.0)) < 1.0
            };
            let untried =
                self.sight.platforms().filter(is_next).filter(|onto| !is_tried(from, onto));
            jumps.extend(untried.map(|onto| (from.name.clone(), onto.clone())));
        }
        let may_climb = self.errand.as_ref().is_none_or(|errand| errand.allows_climbing());
        let Some((from, onto)) = self.pick(&jumps).filter(|_| may_climb) else {
            return self.wander(tastes);
        };
        self.say(format!("Can I get onto {} from {from}?", onto.name))?;
        if self.climb(&from)? {
            self.jump_onto(&onto)?;
        }
        Ok(())
    }

    /// Builds for the fun of it, and does not mind if the cubes are later used for something else.
    fn tinker(&mut self, tastes: Tastes) -> Done {
        if self.errand.is_some() {
            return self.wander(tastes);
        }
        let height = self.random.random_range(2..=tastes.building.clamp(2, 12));
        if self.random.random_bool(0.25) {
            self.say("I will lay cubes in a circle.")?;
            let every = self.pick(&[2, 3, 4]).unwrap_or(4);
            let cubes = self.lay_circle(every)?;
            return self.learn(Fact::Circle { cubes });
        }
        self.say(format!("I will stack {height} cubes."))?;
        for _ in 0..height {
            self.build(height, false)?;
        }
        let cubes = self.sites.pop().map_or(0, |site| self.column(site).0);
        self.learn(Fact::Tower { cubes })
    }

    /// Walks somewhere, looks at what is there, and rests.
    fn wander(&mut self, _: Tastes) -> Done {
        let Some(home) = self.home.clone() else { return Ok(()) };
        let [x, z] = [(); 2].map(|()| self.random.random_range(-0.45..0.45_f32));
        self.approach(home.at + home.size * Vector::new(x, 0.0, z), 2.0)?;
        let near = self
            .sight
            .platforms()
            .find(|it| it.top() > home.top() && it.gap_to(self.sight.me) < 8.0);
        if let Some(platform) = near {
            let (name, height) =
                (platform.name.clone(), (platform.top() - home.top()).round() as u32);
            self.learn(Fact::Place {
                name,
                x: platform.at.x as i32,
                z: platform.at.z as i32,
                height,
            })?;
        }
        let rest = self.random.random_range(300..1200);
        self.wait(rest)
    }
}
