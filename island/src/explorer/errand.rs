//! A goal as the explorer reads it, and the work on it.

use super::fact::{Amid, STEEP, Throw, Trick};
use super::sight::{Sight, Thing};
use super::{Done, Fact, Life};

#[derive(Clone, Debug)]
pub(super) enum Errand {
    Towers(u32),
    TallestTower,
    Heap(Thing),
    ThrowOnto(Thing),
    StandOn(Thing),
    Finished,
}

impl Errand {
    /// Reads the goal's first sentence. With one that it does not understand, it plays.
    pub fn read(goal: &str, sight: &Sight) -> Option<Self> {
        let sentence = goal.split(". ").next()?;
        let words: Vec<&str> = sentence.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let says = |word: &str| words.iter().any(|said| said.eq_ignore_ascii_case(word));
        match sight.platforms().find(|platform| words.contains(&&*platform.name)).cloned() {
            Some(target) if says("throw") => Some(Self::ThrowOnto(target)),
            Some(target) if says("stand") || says("climb") => Some(Self::StandOn(target)),
            Some(target) => Some(Self::Heap(target)),
            None if says("towers") => {
                Some(Self::Towers(words.iter().find_map(|it| it.parse().ok())?))
            }
            None => says("tower").then_some(Self::TallestTower),
        }
    }

    pub fn target(&self) -> Option<&Thing> {
        match self {
            Self::Heap(target) | Self::ThrowOnto(target) | Self::StandOn(target) => Some(target),
            _ => None,
        }
    }

    /// A goal that asks for a throw is no goal to be met by climbing.
    pub fn allows_climbing(&self) -> bool {
        !matches!(self, Self::ThrowOnto(_))
    }
}

impl Life<'_, '_> {
    /// Takes a step towards the goal, and says whether it knew of one to take.
    pub(super) fn pursue(&mut self, errand: &Errand) -> Done<bool> {
        match errand {
            Errand::Towers(height) => Ok(self.build(*height, true)? || self.make_more()?),
            Errand::TallestTower if self.build(u32::MAX, false)? => Ok(true),
            Errand::TallestTower if self.held.is_some() => self.finish("I can reach no higher."),
            Errand::TallestTower => self.make_more(),
            Errand::Heap(_) | Errand::ThrowOnto(_)
                if self.held.is_none() && self.nearest_cube().is_none() =>
            {
                self.make_more()
            }
            Errand::Heap(target) if target.top() < self.ground_height() + self.sight.my_size.y => {
                Ok(self.take_cube()? && self.put_on(target)?)
            }
            Errand::Heap(target) | Errand::ThrowOnto(target) => {
                let Some(amid) = self.way_to_clear(target) else { return self.try_plain_throw() };
                let cube =
                    self.lob(target, amid)?.filter(|_| matches!(errand, Errand::ThrowOnto(_)));
                let Some(cube) = cube else { return Ok(true) };
                self.watch(cube, self.footprint(), 30)?;
                let has_landed = self.sight.find(cube).is_some_and(|cube| target.bears(cube));
                if has_landed { self.finish("The cube lies on top.") } else { Ok(true) }
            }
            Errand::StandOn(target) if self.climb(&target.name)? => self.finish("I stand on top."),
            Errand::StandOn(_) | Errand::Finished => Ok(false),
        }
    }

    /// The first thing that anyone would try, unless its notes say how high that goes.
    fn try_plain_throw(&mut self) -> Done<bool> {
        let is_known =
            self.notebook.facts().any(|it| matches!(it, Fact::Rise { amid: Amid::Standing, .. }));
        let Some(cube) = self.nearest_cube().filter(|_| !is_known) else { return Ok(false) };
        self.try_trick(&cube, &Trick::Throw(Throw { elevation: STEEP, amid: Amid::Standing }))?;
        Ok(true)
    }

    fn finish(&mut self, remark: &str) -> Done<bool> {
        self.errand = Some(Errand::Finished);
        self.say(remark).map(|()| true)
    }
}
