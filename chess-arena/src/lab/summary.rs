//! What the weeks came to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::week::State;
use super::{GameFilter, GameRecord, Lab, LabError};
use crate::Tier;

/// One week, finished or under way.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WeekSummary {
    /// Its number, from 1.
    pub week: u32,
    /// Its games, in order.
    pub games: Vec<GameRecord>,
    /// The knockout's seeds, the highest first.
    pub seeds: Vec<String>,
    /// The winner of its final.
    pub champion: Option<String>,
    /// Each player's rating before its first game and after its last.
    pub ratings: BTreeMap<String, [f64; 2]>,
    /// Who gained most, if anyone gained.
    pub most_improved: Option<String>,
}

/// How many weeks were won by whom.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Champions {
    /// By name.
    pub by_player: BTreeMap<String, u32>,
    /// By the tier that `lab.toml` gives.
    pub by_tier: BTreeMap<Tier, u32>,
    /// By players with a memory.
    pub with_memory: u32,
    /// By players without one.
    pub without_memory: u32,
}

impl Lab {
    /// How many weeks have begun.
    ///
    /// # Errors
    ///
    /// [`LabError::Storage`] if `lab.db` cannot be read or is damaged.
    pub fn weeks(&self) -> Result<u32, LabError> {
        Ok(self.week(None)?.map_or(0, |week| week.number))
    }

    /// The summary of a week that has begun.
    ///
    /// # Errors
    ///
    /// [`LabError::Input`] if that week has not begun, and [`LabError::Storage`] if `lab.db` cannot
    /// be read or is damaged.
    pub fn summary(&self, number: u32) -> Result<WeekSummary, LabError> {
        let week = self
            .week(Some(number))?
            .ok_or_else(|| LabError::Input(format!("week {number} has not begun")))?;
        let mut games = self.games(&GameFilter { week: Some(number), ..GameFilter::default() })?;
        games.reverse();
        let mut ratings = BTreeMap::<String, [f64; 2]>::new();
        for side in games
            .iter()
            .flat_map(|game| [&game.white, &game.black])
            .filter(|it| week.roster.contains(&it.name))
        {
            if let Some([before, after]) = side.rating.map(|it| it.map(f64::from)) {
                ratings.entry(side.name.clone()).or_insert([before; 2])[1] = after;
            }
        }
        let gains = ratings.iter().rev().map(|(name, [before, after])| (name, after - before));
        let most_improved =
            gains.filter(|it| it.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0.clone());
        let champion = if let State::Won(name) = week.state() { Some(name) } else { None };
        Ok(WeekSummary { week: number, games, seeds: week.seeds, champion, ratings, most_improved })
    }

    /// The champions of all finished weeks.
    ///
    /// # Errors
    ///
    /// [`LabError::Storage`] if `lab.db` cannot be read or is damaged.
    pub fn champions(&self) -> Result<Champions, LabError> {
        let mut tally = Champions::default();
        for number in 1..=self.weeks()? {
            let Some(State::Won(name)) = self.week(Some(number))?.map(|week| week.state()) else {
                continue;
            };
            if let Some(player) = self.player(&name) {
                *tally.by_tier.entry(player.tier).or_default() += 1;
                *(if player.has_memory() {
                    &mut tally.with_memory
                } else {
                    &mut tally.without_memory
                }) += 1;
            }
            *tally.by_player.entry(name).or_default() += 1;
        }
        Ok(tally)
    }
}
