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
/// has about one virtual draw, spread over its opponents, which keeps a perfect score finite.
#[derive(Clone, Debug)]
pub struct Fit<P> {
    indices: BTreeMap<P, usize>,
    pairings: Vec<Pairing>,
    /// In log odds, by index. The last is the advantage.
    strengths: Vec<f64>,
    is_fixed: Vec<bool>,
    /// By index: the lowest index that games or anchors connect it with.
    groups: Vec<usize>,
    anchored_group: Option<usize>,
    centre: Rating,
}

/// All games of one player against another, with the same sides.
#[derive(Clone, Copy, Debug)]
struct Pairing {
    first: usize,
    second: usize,
    games: f64,
    points: f64,
    /// 1 for real games, 0 for the virtual draw.
    advantage: f64,
}

impl Pairing {
    fn lead(&self, strengths: &[f64]) -> f64 {
        strengths[self.first] - strengths[self.second]
            + self.advantage * strengths[strengths.len() - 1]
    }

    fn accumulate(&self, amount: f64, sums: &mut [f64]) {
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
        let mut indices: BTreeMap<P, usize> =
            totals.keys().flat_map(|(a, b)| [(a.clone(), 0), (b.clone(), 0)]).collect();
        indices.values_mut().enumerate().for_each(|(at, index)| *index = at);
        let real = totals.iter().map(|((a, b), &(games, points))| Pairing {
            first: indices[a],
            second: indices[b],
            games,
            points,
            advantage: 1.0,
        });
        let pairings = with_virtual_draws(real.collect(), indices.len());

        let (mut strengths, mut is_fixed) =
            (vec![0.0; indices.len() + 1], vec![false; indices.len() + 1]);
        let mut anchored = Vec::new();
        for (index, rating) in
            anchors.into_iter().filter_map(|(who, at)| Some((*indices.get(&who)?, at)))
        {
            (strengths[index], is_fixed[index]) = (rating.0 / SCALE, true);
            anchored.push(index);
        }
        let links = pairings.iter().map(|pairing| (pairing.first, pairing.second));
        let groups =
            components(indices.len(), links.chain(anchored.windows(2).map(|two| (two[0], two[1]))));
        let anchored_group = anchored.first().map(|&index| groups[index]);
        for (index, &group) in groups.iter().enumerate() {
            if Some(group) != anchored_group {
                is_fixed[index] = index == group;
            } else if !is_fixed[index] {
                strengths[index] = strengths[anchored[0]];
            }
        }
        let mut fit =
            Self { indices, pairings, strengths, is_fixed, groups, anchored_group, centre };
        fit.maximize_likelihood();
        fit
    }

    /// A player's rating; `None` if it has no games. Each call solves one system over all pairings.
    pub fn rating(&self, player: &P) -> Option<Estimate> {
        let index = *self.indices.get(player)?;
        let group = self.groups[index];
        if self.anchored_group == Some(group) {
            return Some(self.estimate([(index, 1.0)], 0.0));
        }
        let members: Vec<usize> =
            (0..self.groups.len()).filter(|&at| self.groups[at] == group).collect();
        let mean = members.iter().map(|&member| (member, -1.0 / members.len() as f64));
        Some(self.estimate(mean.chain([(index, 1.0)]), self.centre.0))
    }

    /// The lead of `a` over `b`; `None` if no chain of games or anchors connects them.
    pub fn difference(&self, a: &P, b: &P) -> Option<Estimate> {
        let (a, b) = (*self.indices.get(a)?, *self.indices.get(b)?);
        (self.groups[a] == self.groups[b]).then(|| self.estimate([(a, 1.0), (b, -1.0)], 0.0))
    }

    /// A number that two players share if their ratings can be compared.
    pub fn group(&self, player: &P) -> Option<usize> {
        self.indices.get(player).map(|&index| self.groups[index])
    }

    /// What moving first is worth: in chess, having White.
    pub fn advantage(&self) -> Estimate {
        self.estimate([(self.indices.len(), 1.0)], 0.0)
    }

    fn estimate(&self, terms: impl IntoIterator<Item = (usize, f64)>, offset: f64) -> Estimate {
        let mut weights = vec![0.0; self.strengths.len()];
        terms.into_iter().for_each(|(index, weight)| weights[index] += weight);
        let elo = offset + SCALE * dot(&weights, &self.strengths);
        let margin = Z * SCALE * dot(&weights, &self.solve(weights.clone())).max(0.0).sqrt();
        Estimate { elo, low: elo - margin, high: elo + margin }
    }

    /// Newton's method, with its steps halved until they gain.
    fn maximize_likelihood(&mut self) {
        for _ in 0..100 {
            let mut gradient = vec![0.0; self.strengths.len()];
            gradient[self.indices.len()] = -ADVANTAGE_PRIOR * self.strengths[self.indices.len()];
            for pairing in &self.pairings {
                pairing.accumulate(
                    pairing.points - pairing.games * win_probability(pairing.lead(&self.strengths)),
                    &mut gradient,
                );
            }
            let step = self.solve(gradient);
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
        let log_probability = |lead: f64| lead.min(0.0) - (-lead.abs()).exp().ln_1p();
        let games = self.pairings.iter().map(|pairing| {
            let lead = pairing.lead(strengths);
            pairing.points * log_probability(lead)
                + (pairing.games - pairing.points) * log_probability(-lead)
        });
        games.sum::<f64>() - ADVANTAGE_PRIOR * strengths[self.indices.len()].powi(2) / 2.0
    }

    /// Divides `residual` by the information matrix, which is sparse, by conjugate gradients.
    fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let (size, last) = (residual.len(), self.indices.len());
        let information = |pairing: &Pairing| {
            let expected = win_probability(pairing.lead(&self.strengths));
            pairing.games * (expected * (1.0 - expected)).max(1e-12)
        };
        let weights: Vec<f64> = self.pairings.iter().map(information).collect();
        let mut diagonal = vec![0.0; size];
        diagonal[last] = ADVANTAGE_PRIOR;
        for (pairing, weight) in self.pairings.iter().zip(&weights) {
            diagonal[pairing.first] += weight;
            diagonal[pairing.second] += weight;
            diagonal[last] += pairing.advantage * weight;
        }
        let precondition = |residual: &[f64]| -> Vec<f64> {
            (0..size)
                .map(|at| if self.is_fixed[at] { 0.0 } else { residual[at] / diagonal[at] })
                .collect()
        };
        let (mut solution, mut direction) = (vec![0.0; size], precondition(&residual));
        let mut norm = dot(&residual, &direction);
        let tolerance = norm * 1e-16;
        for _ in 0..4 * size {
            if norm <= tolerance {
                break;
            }
            let mut product = vec![0.0; size];
            product[last] = ADVANTAGE_PRIOR * direction[last];
            for (pairing, weight) in self.pairings.iter().zip(&weights) {
                pairing.accumulate(weight * pairing.lead(&direction), &mut product);
            }
            let length = norm / dot(&direction, &product);
            for at in 0..size {
                solution[at] += length * direction[at];
                residual[at] -= length * product[at];
            }
            let next = precondition(&residual);
            let before = std::mem::replace(&mut norm, dot(&residual, &next));
            direction
                .iter_mut()
                .zip(next)
                .for_each(|(part, new)| *part = new + *part * norm / before);
        }
        solution
    }
}

fn with_virtual_draws(mut pairings: Vec<Pairing>, players: usize) -> Vec<Pairing> {
    let mut played = vec![0.0; players];
    for pairing in &pairings {
        played[pairing.first] += pairing.games;
        played[pairing.second] += pairing.games;
    }
    for pairing in pairings.clone() {
        let games = f64::midpoint(
            pairing.games / played[pairing.first],
            pairing.games / played[pairing.second],
        );
        pairings.push(Pairing { games, points: games / 2.0, advantage: 0.0, ..pairing });
    }
    pairings
}

/// For each of `count` indices, the lowest that `links` join it to.
fn components(count: usize, links: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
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

fn win_probability(log_odds: f64) -> f64 {
    expected_score(log_odds * SCALE)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
