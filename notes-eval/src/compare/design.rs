//! Chooses a comparison's trials: both versions on one task with one seed, task after task.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::Settings;
use super::paired_test::PairedTest;
use crate::run::{Design, Measured, generator, task_in_turn, trial_seed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    pub task: usize,
    pub seed: u32,
    pub is_new: bool,
}

/// The results of the old notes and the new ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub task: usize,
    pub sides: [Measured; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct ComparisonDesign {
    pub pairs: Vec<Pair>,
    pub(super) test: PairedTest,
    tasks: usize,
    settings: Settings,
    first: Option<Measured>,
    is_decided: bool,
}

impl ComparisonDesign {
    pub fn new(tasks: usize, settings: &Settings) -> Self {
        let (test, settings) = (PairedTest::new(settings.margin / 100.0), settings.clone());
        Self { pairs: Vec::new(), test, tasks, settings, first: None, is_decided: false }
    }
}

impl Design for ComparisonDesign {
    type Assignment = Assignment;

    fn plan(&mut self, number: usize, _: &[Assignment]) -> Assignment {
        let (pair, seed) = ((number - 1) / 2, self.settings.seed);
        // Whichever runs second may find the model server's cache warm, and cost less.
        let new_is_first: bool = generator(seed, ("order", pair)).random();
        let is_new = new_is_first == (number % 2 == 1);
        Assignment {
            task: task_in_turn(seed, self.tasks, pair),
            seed: trial_seed(seed, pair),
            is_new,
        }
    }

    fn observe(&mut self, assignment: &Assignment, measured: Measured) {
        let Some(first) = self.first.take() else {
            self.first = Some(measured);
            return;
        };
        let sides = if assignment.is_new { [first, measured] } else { [measured, first] };
        self.pairs.push(Pair { task: assignment.task, sides });
        self.test.observe(sides.map(|side| side.score), self.settings.sign());
        self.is_decided = self.test.is_decided();
    }

    fn is_decided(&self) -> bool {
        self.is_decided
    }
}
