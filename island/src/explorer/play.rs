//! What the explorer does without a goal.

use playlab_world_core::Vector;
use rand::RngExt;

use super::fact::{Experiment, Fact, Movement, Preferences, STEEP, Throw};
use super::observation::Thing;
use super::state::{State, StepResult};

/// The highest rate at which an explorer takes something other than a cube.
const MAX_NOVELTY_RATE: f64 = 0.2;
/// The number of play actions in a session after which that rate stops rising.
const NOVELTY_RAMP: f64 = 40.0;

type PlayAction<L> = fn(&mut L, Preferences) -> StepResult;

impl State<'_, '_> {
    pub(super) fn play(&mut self) -> StepResult {
        let preferences = self.preferences()?;
        self.play_actions += 1;
        let play_actions: [(u32, PlayAction<Self>); 5] = [
            (preferences.throwing * 3, Self::try_throw),
            (preferences.carrying, Self::try_carrying),
            (preferences.climbing, Self::try_jump),
            (preferences.building, Self::try_building),
            (8, Self::wander),
        ];
        let mut draw = self.random.random_range(0..play_actions.iter().map(|it| it.0).sum::<u32>());
        for (weight, action) in play_actions {
            match draw.checked_sub(weight) {
                Some(rest) => draw = rest,
                None => return action(self, preferences).and_then(|()| self.descend()),
            }
        }
        Ok(())
    }

    /// Drawn once and kept in the notes, which is why explorers differ.
    fn preferences(&mut self) -> StepResult<Preferences> {
        let known = self.notebook.facts().find_map(|fact| match fact {
            Fact::Preferences(preferences) => Some(*preferences),
            _ => None,
        });
        let preferences = known.unwrap_or_else(|| {
            let [throwing, carrying, climbing, building] =
                [(); 4].map(|()| self.random.random_range(3..=9));
            Preferences {
                throwing,
                carrying,
                climbing,
                building,
                novelty: self.random.random_range(1..=9),
            }
        });
        self.learn(Fact::Preferences(preferences)).map(|()| preferences)
    }

    /// Mostly a cube, and more often something else as the session goes on.
    fn choose_thing(&mut self, preferences: Preferences) -> Option<Thing> {
        let ramp = (f64::from(self.play_actions) / NOVELTY_RAMP).min(1.0).powi(2);
        if !self.random.random_bool(MAX_NOVELTY_RATE * ramp * f64::from(preferences.novelty) / 9.0)
        {
            return self.held.clone().or_else(|| self.nearest_cube());
        }
        let others: Vec<Thing> = self.spare().into_iter().filter(|thing| !thing.is_cube).collect();
        self.pick(&others)
    }

    /// Varies a throw: its angle, and what the body is doing at the time.
    fn try_throw(&mut self, preferences: Preferences) -> StepResult {
        let Some(thing) = self.choose_thing(preferences) else { return self.wander(preferences) };
        let ticks = self.random.random_range(2..=28);
        let movement = self.pick(&[
            Movement::Standing,
            Movement::Standing,
            Movement::Walk(ticks),
            Movement::Jump(ticks),
        ]);
        let elevation = self.pick(&[0.0, 30.0, 60.0, STEEP, STEEP]);
        let Some((movement, elevation)) = movement.zip(elevation) else { return Ok(()) };
        let experiment = Experiment::Throw(Throw { elevation, movement });
        self.say(format!("What happens if I {}?", experiment.done_with(&thing.name)))?;
        self.run_experiment(&thing, &experiment).map(drop)
    }

    fn try_carrying(&mut self, preferences: Preferences) -> StepResult {
        let reach =
            self.ground_height() + 0.5..=self.ground_height() + self.observation.body_size.y;
        let low: Vec<Thing> =
            self.observation.platforms().filter(|it| reach.contains(&it.top())).cloned().collect();
        let is_short_of_cubes = self.objective.is_some();
        let thing =
            self.choose_thing(preferences).filter(|thing| !(thing.is_cube && is_short_of_cubes));
        let Some((thing, platform)) = thing.zip(self.pick(&low)) else {
            return self.wander(preferences);
        };
        let experiment = Experiment::PutOn(platform.name);
        self.say(format!("What happens if I {}?", experiment.done_with(&thing.name)))?;
        self.run_experiment(&thing, &experiment).map(drop)
    }

    /// Tries a jump that its notes say nothing of, from a place that it can get to.
    fn try_jump(&mut self, preferences: Preferences) -> StepResult {
        let is_tried = |from: &Thing, onto: &Thing| {
            self.notebook.facts().any(|fact| {
                matches!(fact, Fact::Jump { from: a, onto: b, works } if *b == onto.name && (*works || *a == from.name))
            })
        };
        let mut jumps = Vec::new();
        for from in self.observation.platforms().filter(|from| self.chain_to(&from.name).is_some())
        {
            let is_next = |onto: &&Thing| {
                onto.top() > from.top() && from.gap_to(onto.nearest(from.at, 0.0)) < 1.0
            };
            let untried =
                self.observation.platforms().filter(is_next).filter(|onto| !is_tried(from, onto));
            jumps.extend(untried.map(|onto| (from.name.clone(), onto.clone())));
        }
        let may_climb = self.objective.as_ref().is_none_or(|objective| objective.allows_climbing());
        let Some((from, onto)) = self.pick(&jumps).filter(|_| may_climb) else {
            return self.wander(preferences);
        };
        self.say(format!("Can I get onto {} from {from}?", onto.name))?;
        if self.climb(&from)? {
            self.jump_onto(&onto)?;
        }
        Ok(())
    }

    /// Builds a tower or a circle, whose cubes may later be used for something else.
    fn try_building(&mut self, preferences: Preferences) -> StepResult {
        if self.objective.is_some() {
            return self.wander(preferences);
        }
        let height = self.random.random_range(2..=preferences.building.clamp(2, 12));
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
    fn wander(&mut self, _: Preferences) -> StepResult {
        let Some(home) = self.home.clone() else { return Ok(()) };
        let [x, z] = [(); 2].map(|()| self.random.random_range(-0.45..0.45_f32));
        self.approach(home.at + home.size * Vector::new(x, 0.0, z), 2.0)?;
        let near = self.observation.platforms().find(|platform| {
            platform.top() > home.top() && platform.gap_to(self.observation.position) < 8.0
        });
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
