//! The ratings that make all games together likeliest.

use std::collections::BTreeMap;

use crate::rating::{SCALE, Z};
use crate::{Estimate, Outcome, Rating, expected_score};

/// The weight of a normal prior of 100 Elo on the first mover's advantage. Without it, two players
/// who never swap sides could not be told from that advantage.
const ADVANTAGE_PRIOR: f64 = (SCALE / 100.0) * (SCALE / 100.0);

/// A maximum-likelihood fit, with a term for the advantage of the side that moves first.
///
/// A draw counts as half a win, so intervals are somewhat wide where draws are common. Each player
/// has about one imagined draw, spread over its opponents, which keeps a perfect score finite.
#[derive(Clone, Debug)]
pub struct Fit<P> {
    places: BTreeMap<P, usize>,
    meetings: Vec<Meeting>,
    /// In log odds, by place. The last is the advantage.
    strengths: Vec<f64>,
    is_held: Vec<bool>,
    /// By place: the lowest place that games or anchors connect it with.
    groups: Vec<usize>,
    anchored_group: Option<usize>,
    centre: Rating,
}

/// All games of one player against another, with the same sides.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    first: usize,
    second: usize,
    games: f64,
    points: f64,
    /// 1 for real games, 0 for the imagined draw.
    advantage: f64,
}

impl Meeting {
    fn lead(&self, strengths: &[f64]) -> f64 {
        strengths[self.first] - strengths[self.second]
            + self.advantage * strengths[strengths.len() - 1]
    }

    fn credit(&self, amount: f64, sums: &mut [f64]) {
        sums[self.first] += amount;
        sums[self.second] -= amount;
        sums[sums.len() - 1] += self.advantage * amount;
    }
}

impl<P: Ord + Clone> Fit<P> {
    /// Fits `games`, each the first mover, the second and the first's outcome. `anchors` stay at
    /// their ratings. A group that no games connect with an anchor has its mean at `centre`.
    pub fn new(
        games: impl IntoIterator<Item = (P, P, Outcome)>,
        anchors: impl IntoIterator<Item = (P, Rating)>,
        centre: Rating,
    ) -> Self {
        let mut totals = BTreeMap::<(P, P), (f64, f64)>::new();
        for (first, second, outcome) in games.into_iter().filter(|(a, b, _)| a != b) {
            let (games, points) = totals.entry((first, second)).or_default();
            (*games, *points) = (*games + 1.0, *points + outcome.score());
        }
        let mut places: BTreeMap<P, usize> =
            totals.keys().flat_map(|(a, b)| [(a.clone(), 0), (b.clone(), 0)]).collect();
        places.values_mut().enumerate().for_each(|(at, place)| *place = at);
        let real = totals.iter().map(|((a, b), &(games, points))| Meeting {
            first: places[a],
            second: places[b],
            games,
            points,
            advantage: 1.0,
        });
        let meetings = with_imagined_draws(real.collect(), places.len());

        let (mut strengths, mut is_held) =
            (vec![0.0; places.len() + 1], vec![false; places.len() + 1]);
        let mut held = Vec::new();
        for (place, rating) in
            anchors.into_iter().filter_map(|(who, at)| Some((*places.get(&who)?, at)))
        {
            (strengths[place], is_held[place]) = (rating.0 / SCALE, true);
            held.push(place);
        }
        let links = meetings.iter().map(|it| (it.first, it.second));
        let groups =
            connect(places.len(), links.chain(held.windows(2).map(|two| (two[0], two[1]))));
        let anchored_group = held.first().map(|&place| groups[place]);
        for (place, &group) in groups.iter().enumerate() {
            if Some(group) != anchored_group {
                is_held[place] = place == group;
            } else if !is_held[place] {
                strengths[place] = strengths[held[0]];
            }
        }
        let mut fit = Self { places, meetings, strengths, is_held, groups, anchored_group, centre };
        fit.climb();
        fit
    }

    /// A player's rating; `None` if it has no games. Each call solves one system over all pairings.
    pub fn rating(&self, player: &P) -> Option<Estimate> {
        let place = *self.places.get(player)?;
        let group = self.groups[place];
        if self.anchored_group == Some(group) {
            return Some(self.estimate([(place, 1.0)], 0.0));
        }
        let members: Vec<usize> =
            (0..self.groups.len()).filter(|&at| self.groups[at] == group).collect();
        let mean = members.iter().map(|&member| (member, -1.0 / members.len() as f64));
        Some(self.estimate(mean.chain([(place, 1.0)]), self.centre.0))
    }

    /// The lead of `a` over `b`; `None` if no chain of games or anchors connects them.
    pub fn difference(&self, a: &P, b: &P) -> Option<Estimate> {
        let (a, b) = (*self.places.get(a)?, *self.places.get(b)?);
        (self.groups[a] == self.groups[b]).then(|| self.estimate([(a, 1.0), (b, -1.0)], 0.0))
    }

    /// A number that two players share if their ratings can be compared.
    pub fn group(&self, player: &P) -> Option<usize> {
        self.places.get(player).map(|&place| self.groups[place])
    }

    /// What moving first is worth: in chess, having White.
    pub fn advantage(&self) -> Estimate {
        self.estimate([(self.places.len(), 1.0)], 0.0)
    }

    fn estimate(&self, terms: impl IntoIterator<Item = (usize, f64)>, offset: f64) -> Estimate {
        let mut weights = vec![0.0; self.strengths.len()];
        terms.into_iter().for_each(|(place, weight)| weights[place] += weight);
        let elo = offset + SCALE * dot(&weights, &self.strengths);
        let margin = Z * SCALE * dot(&weights, &self.solve(weights.clone())).max(0.0).sqrt();
        Estimate { elo, low: elo - margin, high: elo + margin }
    }

    /// Newton's method, with its steps halved until they gain.
    fn climb(&mut self) {
        for _ in 0..100 {
            let mut slope = vec![0.0; self.strengths.len()];
            slope[self.places.len()] = -ADVANTAGE_PRIOR * self.strengths[self.places.len()];
            for it in &self.meetings {
                it.credit(it.points - it.games * chance(it.lead(&self.strengths)), &mut slope);
            }
            let step = self.solve(slope);
            let longest = step.iter().fold(0.0, |most: f64, part| most.max(part.abs()));
            let before = self.log_likelihood(&self.strengths);
            let mut tries = (0..30).map(|halvings| {
                let share = (4.0 / longest).min(1.0) / 2_f64.powi(halvings);
                self.strengths.iter().zip(&step).map(|(at, by)| at + share * by).collect::<Vec<_>>()
            });
            match tries.find(|next| self.log_likelihood(next) > before) {
                Some(next) if longest > 1e-9 => self.strengths = next,
                _ => return,
            }
        }
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let log_chance = |lead: f64| lead.min(0.0) - (-lead.abs()).exp().ln_1p();
        let games = self.meetings.iter().map(|it| {
            let lead = it.lead(strengths);
            it.points * log_chance(lead) + (it.games - it.points) * log_chance(-lead)
        });
        games.sum::<f64>() - ADVANTAGE_PRIOR * strengths[self.places.len()].powi(2) / 2.0
    }

    /// Divides `rest` by the information matrix, which is sparse, by conjugate gradients.
    fn solve(&self, mut rest: Vec<f64>) -> Vec<f64> {
        let (size, last) = (rest.len(), self.places.len());
        let information = |it: &Meeting| {
            let chance = chance(it.lead(&self.strengths));
            it.games * (chance * (1.0 - chance)).max(1e-12)
        };
        let weights: Vec<f64> = self.meetings.iter().map(information).collect();
        let mut diagonal = vec![0.0; size];
        diagonal[last] = ADVANTAGE_PRIOR;
        for (it, weight) in self.meetings.iter().zip(&weights) {
            diagonal[it.first] += weight;
            diagonal[it.second] += weight;
            diagonal[last] += it.advantage * weight;
        }
        let scaled = |rest: &[f64]| -> Vec<f64> {
            (0..size)
                .map(|at| if self.is_held[at] { 0.0 } else { rest[at] / diagonal[at] })
                .collect()
        };
        let (mut answer, mut direction) = (vec![0.0; size], scaled(&rest));
        let mut left = dot(&rest, &direction);
        let enough = left * 1e-16;
        for _ in 0..4 * size {
            if left <= enough {
                break;
            }
            let mut image = vec![0.0; size];
            image[last] = ADVANTAGE_PRIOR * direction[last];
            for (it, weight) in self.meetings.iter().zip(&weights) {
                it.credit(weight * it.lead(&direction), &mut image);
            }
            let length = left / dot(&direction, &image);
            for at in 0..size {
                answer[at] += length * direction[at];
                rest[at] -= length * image[at];
            }
            let next = scaled(&rest);
            let before = std::mem::replace(&mut left, dot(&rest, &next));
            direction
                .iter_mut()
                .zip(next)
                .for_each(|(part, new)| *part = new + *part * left / before);
        }
        answer
    }
}

fn with_imagined_draws(mut meetings: Vec<Meeting>, players: usize) -> Vec<Meeting> {
    let mut played = vec![0.0; players];
    for it in &meetings {
        played[it.first] += it.games;
        played[it.second] += it.games;
    }
    for it in meetings.clone() {
        let games = f64::midpoint(it.games / played[it.first], it.games / played[it.second]);
        meetings.push(Meeting { games, points: games / 2.0, advantage: 0.0, ..it });
    }
    meetings
}

/// For each of `count` places, the lowest that `links` join it to.
fn connect(count: usize, links: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let mut parents: Vec<usize> = (0..count).collect();
    for (a, b) in links {
        let (a, b) = (root(&mut parents, a), root(&mut parents, b));
        parents[a.max(b)] = a.min(b);
    }
    (0..count).map(|at| root(&mut parents, at)).collect()
}

fn chance(log_odds: f64) -> f64 {
    expected_score(log_odds * SCALE)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
