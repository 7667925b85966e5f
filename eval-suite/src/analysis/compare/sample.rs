//! From trials to one score for each agent.

use std::collections::{BTreeMap, HashMap, HashSet};

use playlab_stats::Observation;
use serde::Serialize;

/// The status of a trial that has a score.
pub(super) const OK: &str = "ok";

/// One trial.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The arm.
    pub arm: String,
    /// The agent within its arm. A row without one is an agent of its own.
    pub agent: Option<String>,
    /// The goal.
    pub goal: String,
    /// The task. Two arms that were tried on the same tasks are compared task by task.
    pub task: Option<String>,
    /// Counts only if it is finite and `status` is `ok`.
    pub score: Option<f64>,
    /// Whether `score` is a time limit that passed before the event.
    pub censored: bool,
    /// `ok`, or why there is no score.
    pub status: String,
}

impl Row {
    /// A scored trial by an agent of its own, on the goal `score`.
    pub fn new(arm: impl Into<String>, score: f64) -> Self {
        let (arm, goal, status) = (arm.into(), "score".into(), OK.into());
        Self { arm, agent: None, goal, task: None, score: Some(score), censored: false, status }
    }
}

/// One arm's agents on one goal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// The goal.
    pub goal: String,
    /// The arm.
    pub arm: String,
    /// Those with a scored trial, in the order of their first rows.
    pub agents: Vec<AgentScore>,
    /// The mean of the agents.
    pub mean: Option<f64>,
    /// Their Kaplan-Meier median. `None` where it lies past the time limit.
    pub median: Option<f64>,
    /// How many scored trials were censored.
    pub censored_trials: usize,
    /// How many trials have no score, by status.
    pub unscored: BTreeMap<String, usize>,
    /// The part of it on each task that has a score. The trials that name none are under `None`.
    #[serde(skip)]
    pub(super) tasks: BTreeMap<Option<String>, Vec<AgentScore>>,
}

/// An agent's repeats as one score.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AgentScore {
    /// Its name, if the rows gave one.
    pub agent: Option<String>,
    /// The mean of its repeats.
    pub score: f64,
    /// Whether every repeat was censored.
    pub censored: bool,
    /// How many repeats have a score.
    pub repeats: usize,
}

impl Sample {
    fn of(rows: &[&Row]) -> Self {
        let (mut unscored, mut scored) = (BTreeMap::new(), Vec::new());
        let mut tasks: BTreeMap<&Option<String>, Vec<&Row>> = BTreeMap::new();
        for &row in rows {
            if row.status != OK || !row.score.is_some_and(f64::is_finite) {
                let status = if row.status == OK { "no-score" } else { &row.status };
                *unscored.entry(status.to_owned()).or_default() += 1;
                continue;
            }
            scored.push(row);
            tasks.entry(&row.task).or_default().push(row);
        }
        let mut sample = Self {
            goal: rows[0].goal.clone(),
            arm: rows[0].arm.clone(),
            agents: AgentScore::all(&scored),
            mean: None,
            median: None,
            censored_trials: scored.iter().filter(|row| row.censored).count(),
            unscored,
            tasks: tasks
                .iter()
                .map(|(&task, rows)| (task.clone(), AgentScore::all(rows)))
                .collect(),
        };
        sample.mean = playlab_stats::mean(&sample.scores());
        sample.median = playlab_stats::kaplan_meier_median(&sample.observations());
        sample
    }

    /// Sorted, so that the order of the rows cannot change a sum.
    pub(super) fn scores(&self) -> Vec<f64> {
        let mut scores: Vec<f64> = self.agents.iter().map(|agent| agent.score).collect();
        scores.sort_by(f64::total_cmp);
        scores
    }

    pub(super) fn observations(&self) -> Vec<Observation> {
        self.agents.iter().map(AgentScore::observation).collect()
    }

    /// The agents that finished in time, or else those that scored 1 where all scored 0 or 1.
    pub(super) fn successes(&self, timed: bool) -> Option<usize> {
        let binary = self.agents.iter().all(|agent| agent.score == 0.0 || agent.score == 1.0);
        let succeeded = |it: &&AgentScore| if timed { !it.censored } else { it.score == 1.0 };
        (timed || binary).then(|| self.agents.iter().filter(succeeded).count())
    }
}

impl AgentScore {
    fn all(rows: &[&Row]) -> Vec<Self> {
        let (mut repeats, mut places) = (Vec::<Vec<&Row>>::new(), HashMap::new());
        for &row in rows {
            let next = repeats.len();
            let place = row.agent.as_ref().map_or(next, |name| *places.entry(name).or_insert(next));
            repeats.resize_with(next.max(place + 1), Vec::new);
            repeats[place].push(row);
        }
        repeats.iter().map(|repeats| Self::of(repeats)).collect()
    }

    pub(super) fn observation(&self) -> Observation {
        Observation { value: self.score, censored: self.censored }
    }

    fn of(repeats: &[&Row]) -> Self {
        let scores: Vec<f64> = repeats.iter().filter_map(|row| row.score).collect();
        let mean = playlab_stats::mean(&scores).unwrap_or_default();
        // Rounding error must not break a tie between two agents, such as (0.1, 0.2) and (0.15).
        let rounded = format!("{mean:.11e}").parse().ok().filter(|_| scores.len() > 1);
        Self {
            agent: repeats[0].agent.clone(),
            score: rounded.unwrap_or(mean),
            censored: repeats.iter().all(|row| row.censored),
            repeats: repeats.len(),
        }
    }
}

/// The samples, by goal and then by arm.
pub(super) fn gather(rows: &[Row]) -> Vec<Sample> {
    let places = |name: fn(&Row) -> &str| -> HashMap<&str, usize> {
        distinct(rows.iter().map(name)).into_iter().zip(0..).collect()
    };
    let (goals, arms) = (places(|row| &row.goal), places(|row| &row.arm));
    let mut cells: BTreeMap<_, Vec<&Row>> = BTreeMap::new();
    for row in rows {
        cells.entry((goals[&*row.goal], arms[&*row.arm])).or_default().push(row);
    }
    cells.values().map(|rows| Sample::of(rows)).collect()
}

/// Each name once, in order.
pub(super) fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}
