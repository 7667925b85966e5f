//! From finished jobs to the next ones. A plan depends on nothing but the design and the results.

mod pick;
pub(crate) mod surgery;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use playlab_memory_store::Snapshot;

use crate::design::{Ablation, Curve};
use crate::folder::Results;
use crate::{AgentId, Arm, Design, Job, StudyError, StudyFolder, Task, seed};
pub(crate) use pick::Choice;
use pick::Chosen;
use surgery::Surgery;

/// Every job that the results so far make known, done or not.
#[derive(Default)]
pub(crate) struct Plan {
    pub lives: Vec<Life>,
    /// In the order of the design's.
    pub ablations: Vec<Choice<AblationPlan>>,
    /// In the order of the design's.
    pub curves: Vec<Vec<CurvePoint>>,
    /// The most jobs that may still become known.
    pub unknown: u64,
}

/// One agent's sessions and trials.
pub(crate) struct Life {
    pub agent: AgentId,
    /// Its memory at the start, and after each finished session.
    pub memories: Vec<String>,
    pub sessions: Vec<Job>,
    /// Its last memory. Until that is known, it has no trials.
    pub last: Choice<String>,
    pub trials: Vec<Job>,
}

pub(crate) struct AblationPlan {
    pub agent: AgentId,
    pub surgery: Arc<Surgery>,
    /// The trials of each of [`Surgery::VARIANTS`].
    pub trials: [Vec<Job>; 3],
}

pub(crate) struct CurvePoint {
    pub session: u32,
    pub trials: Vec<Job>,
}

impl Plan {
    /// Each job once. Sessions come first, since most waits for them. The arms' trials alternate,
    /// so that a model server that changes over the hours favours none.
    pub fn jobs(&self) -> Vec<&Job> {
        let mut sessions: Vec<_> =
            self.lives.iter().flat_map(|life| life.sessions.iter().enumerate()).collect();
        let mut trials: Vec<_> =
            self.lives.iter().flat_map(|life| life.trials.iter().enumerate()).collect();
        let ablations = self.ablations.iter().filter_map(Choice::made);
        let mut edited: Vec<_> = ablations
            .flat_map(|plan| &plan.trials)
            .flat_map(|jobs| jobs.iter().enumerate())
            .collect();
        for jobs in [&mut sessions, &mut trials, &mut edited] {
            jobs.sort_by_key(|(place, job)| (*place, job.agent.number));
        }
        let curves = self.curves.iter().flatten().flat_map(|point| &point.trials);
        let all =
            [sessions, trials, edited].into_iter().flatten().map(|(_, job)| job).chain(curves);
        let mut seen = BTreeSet::new();
        all.filter(|job| seen.insert(job.id.as_str())).collect()
    }

    pub fn lives_of<'a>(&'a self, arm: &'a str) -> impl Iterator<Item = &'a Life> {
        self.lives.iter().filter(move |life| life.agent.arm == arm)
    }
}

/// Makes plans, and remembers what it has read and worked out for them.
pub(crate) struct Planner<'a> {
    folder: &'a StudyFolder,
    design: &'a Design,
    /// By arm: a hash of all that decides its jobs.
    settings: BTreeMap<&'a str, String>,
    /// By ablation and memory.
    surgeries: BTreeMap<(String, String), Result<Arc<Surgery>, String>>,
    /// By pattern and memory.
    matches: BTreeMap<(String, String), bool>,
    new_memories: Vec<Snapshot>,
}

impl<'a> Planner<'a> {
    pub fn new(folder: &'a StudyFolder) -> Self {
        let design = folder.design();
        let shared = (&design.stage, &design.fingerprint, design.pacing(), design.sessions);
        let of = |arm: &'a Arm| (arm.name.as_str(), seed::digest(&(&shared, arm.treatment())));
        let settings = design.arms.iter().map(of).collect();
        Self {
            folder,
            design,
            settings,
            surgeries: BTreeMap::new(),
            matches: BTreeMap::new(),
            new_memories: Vec::new(),
        }
    }

    pub fn plan(&mut self, results: &Results) -> Result<Plan, StudyError> {
        let (design, mut plan) = (self.design, Plan::default());
        for arm in &design.arms {
            self.add_arm(arm, &mut plan, results)?;
        }
        for ablation in &design.ablations {
            let choice = self.ablation(ablation, &plan, results)?;
            plan.unknown += if matches!(choice, Choice::Waiting) { ablation.trials() } else { 0 };
            plan.ablations.push(choice);
        }
        for curve in &design.curves {
            self.add_curve(curve, &mut plan);
        }
        Ok(plan)
    }

    /// The edited memories that plans have called for since this was last asked.
    pub fn take_new_memories(&mut self) -> Vec<Snapshot> {
        std::mem::take(&mut self.new_memories)
    }

    pub fn job(&self, agent: &AgentId, task: Task, memory: &str) -> Job {
        let seed = seed::split(agent.life_seed(self.design.seed), &task);
        let goal = task.goal().and_then(|goal| self.design.goal(goal));
        let timing = if goal.is_some() { self.design.evaluate } else { self.design.play };
        let settings = self.settings.get(agent.arm.as_str());
        let id = seed::digest(&(settings, timing, goal, agent, &task, memory, seed));
        Job { id, agent: agent.clone(), task, memory: memory.into(), seed }
    }

    fn add_arm(&mut self, arm: &Arm, plan: &mut Plan, results: &Results) -> Result<(), StudyError> {
        let sessions = self.design.sessions_of(arm);
        let goals: Vec<String> = self.design.goals.iter().map(|goal| goal.name.clone()).collect();
        let jobs = u64::from(sessions) + goals.len() as u64 * u64::from(self.design.repeats);
        for agent in arm.members() {
            let first = match &arm.notes_from {
                None => Choice::Made(arm.template.clone()),
                Some(pick) => {
                    self.choose(pick, agent.number, plan, results)?.map(|giver| giver.memory)
                }
            };
            let mut life = self.life(agent, first, sessions, results);
            match &life.last {
                Choice::Made(memory) => {
                    let task = |goal, repeat| Task::Trial { goal, repeat };
                    life.trials =
                        self.trials(&life.agent, memory, &goals, self.design.repeats, task);
                }
                Choice::Waiting => plan.unknown += jobs - life.sessions.len() as u64,
                Choice::Impossible(_) => {}
            }
            plan.lives.push(life);
        }
        Ok(())
    }

    /// A session that failed for good is lost, and the next starts from the memory before it.
    fn life(&self, agent: AgentId, first: Choice<String>, count: u32, results: &Results) -> Life {
        let (mut memories, mut sessions, mut last) = (Vec::new(), Vec::new(), first);
        memories.extend(last.made().cloned());
        for number in 1..=count {
            let Choice::Made(memory) = &last else { break };
            let job = self.job(&agent, Task::Session { number }, memory);
            last = results.get(&job.id).map_or(Choice::Waiting, |result| {
                Choice::Made(result.memory.as_ref().unwrap_or(memory).clone())
            });
            memories.extend(last.made().cloned());
            sessions.push(job);
        }
        Life { agent, memories, sessions, last, trials: Vec::new() }
    }

    fn ablation(
        &mut self,
        ablation: &Ablation,
        plan: &Plan,
        results: &Results,
    ) -> Result<Choice<AblationPlan>, StudyError> {
        let Chosen { agent, memory } = match self.choose(&ablation.from, 1, plan, results)? {
            Choice::Made(chosen) => chosen,
            Choice::Waiting => return Ok(Choice::Waiting),
            Choice::Impossible(reason) => return Ok(Choice::Impossible(reason)),
        };
        let key = (ablation.name.clone(), memory.clone());
        if !self.surgeries.contains_key(&key) {
            let seed = seed::split(self.design.seed, ("placebo", &ablation.name));
            let surgery = Surgery::perform(&self.folder.memory(&memory)?, &ablation.edit, seed);
            let variants = surgery.iter().flat_map(|surgery| [&surgery.edited, &surgery.placebo]);
            self.new_memories.extend(variants.map(|variant| variant.memory.clone()));
            self.surgeries.insert(key.clone(), surgery.map(Arc::new));
        }
        Ok(match &self.surgeries[&key] {
            Ok(surgery) => {
                let trials = [&memory, &surgery.edited.hash, &surgery.placebo.hash]
                    .map(|memory| self.reruns(&agent, memory, &ablation.goals, ablation.repeats));
                Choice::Made(AblationPlan { agent, surgery: Arc::clone(surgery), trials })
            }
            Err(reason) => Choice::Impossible(format!("in the memory of {agent}, {reason}")),
        })
    }

    fn add_curve(&self, curve: &Curve, plan: &mut Plan) {
        let mut unknown = 0;
        let point = |&session: &u32| {
            let mut trials = Vec::new();
            let lives = plan.lives_of(&curve.arm);
            for life in lives.filter(|life| curve.agent.is_none_or(|one| one == life.agent.number))
            {
                if let Some(memory) = life.memories.get(session as usize) {
                    trials.extend(self.reruns(&life.agent, memory, &curve.goals, curve.repeats));
                } else if matches!(life.last, Choice::Waiting) {
                    unknown += curve.goals.len() as u64 * u64::from(curve.repeats);
                }
            }
            CurvePoint { session, trials }
        };
        let points = curve.after.iter().map(point).collect();
        plan.curves.push(points);
        plan.unknown += unknown;
    }

    fn reruns(&self, agent: &AgentId, memory: &str, goals: &[String], repeats: u32) -> Vec<Job> {
        self.trials(agent, memory, goals, repeats, |goal, repeat| Task::Rerun { goal, repeat })
    }

    fn trials(
        &self,
        agent: &AgentId,
        memory: &str,
        goals: &[String],
        repeats: u32,
        task: fn(String, u64) -> Task,
    ) -> Vec<Job> {
        let round = |repeat| goals.iter().map(move |goal| task(goal.clone(), repeat));
        (1..=u64::from(repeats)).flat_map(round).map(|task| self.job(agent, task, memory)).collect()
    }
}
