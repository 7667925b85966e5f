//! Work on the goal of a trial.

use super::fact::{Experiment, Fact, Movement, STEEP, Throw};
use super::objective::Objective;
use super::state::{State, StepResult};

impl State<'_, '_> {
    /// Takes a step towards the goal, and says whether it knew of one to take.
    pub(super) fn pursue(&mut self, objective: &Objective) -> StepResult<bool> {
        match objective {
            Objective::Towers(height) => Ok(self.build(*height, true)? || self.make_more()?),
            Objective::TallestTower if self.build(u32::MAX, false)? => Ok(true),
            Objective::TallestTower if self.held.is_some() => self.finish("I can reach no higher."),
            Objective::TallestTower => self.make_more(),
            Objective::PutOn(_) | Objective::ThrowOnto(_)
                if self.held.is_none() && self.nearest_cube().is_none() =>
            {
                self.make_more()
            }
            Objective::PutOn(target)
                if target.top() < self.ground_height() + self.observation.body_size.y =>
            {
                Ok(self.take_cube()? && self.put_on(target)?)
            }
            Objective::PutOn(target) | Objective::ThrowOnto(target) => {
                let Some(movement) = self.way_to_clear(target) else {
                    return self.try_plain_throw();
                };
                let cube = self
                    .throw_onto(target, movement)?
                    .filter(|_| matches!(objective, Objective::ThrowOnto(_)));
                let Some(cube) = cube else { return Ok(true) };
                self.watch(cube, self.ground_position(), 30)?;
                let has_landed =
                    self.observation.find(cube).is_some_and(|cube| target.is_under(cube));
                if has_landed { self.finish("The cube lies on top.") } else { Ok(true) }
            }
            Objective::StandOn(target) if self.climb(&target.name)? => {
                self.finish("I stand on top.")
            }
            Objective::StandOn(_) | Objective::Finished => Ok(false),
        }
    }

    /// The first thing that anyone would try, unless its notes say how high that goes.
    fn try_plain_throw(&mut self) -> StepResult<bool> {
        let is_known = self
            .notebook
            .facts()
            .any(|it| matches!(it, Fact::Rise { movement: Movement::Standing, .. }));
        let Some(cube) = self.nearest_cube().filter(|_| !is_known) else { return Ok(false) };
        self.run_experiment(
            &cube,
            &Experiment::Throw(Throw { elevation: STEEP, movement: Movement::Standing }),
        )?;
        Ok(true)
    }

    fn finish(&mut self, remark: &str) -> StepResult<bool> {
        self.objective = Some(Objective::Finished);
        self.say(remark).map(|()| true)
    }
}
