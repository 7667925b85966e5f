//! From the readings of parts to a judgement. It does no I/O.

use std::collections::{BTreeMap, BTreeSet};

use playlab_agent_harness::Account;
use playlab_stats::{Estimate, difference_interval, krippendorff_alpha, mean};

use super::family::family_of;
use super::judgement::counted;
use super::panel::Judge;
use super::reply::Reading;
use super::rubric::Control;
use super::{
    ArmRating, ControlRating, JudgeFinding, Judgement, Panel, Rating, SessionRating, TOP_SCORE,
    display,
};
use crate::analysis::corpus::{AgentSessions, Session, distinct};

/// A transcript to rate.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Session(&'a AgentSessions, &'a Session),
    Control(&'a Control),
}

/// One transcript for one judge.
pub(super) struct RatingJob<'a> {
    pub judge: &'a Judge,
    pub subject: Subject<'a>,
    /// Each part's length, and its reading. `None` until all are read.
    pub parts: Option<Vec<(usize, Reading)>>,
}

/// The family of each agent whose model is known.
type Families<'a> = BTreeMap<&'a str, String>;

pub(super) fn judgement(panel: &Panel, jobs: &[RatingJob<'_>], accounts: &[Account]) -> Judgement {
    let marks: Vec<String> = panel.rubric.marks.iter().map(|mark| mark.name.clone()).collect();
    let (mut sessions, mut families) = (Vec::new(), Families::new());
    for case in jobs {
        let Subject::Session(life, session) = case.subject else { continue };
        families.extend(life.model.as_ref().map(|model| (&*life.agent, family_of(model))));
        let parts = case.parts.as_deref().unwrap_or_default();
        sessions.push(SessionRating {
            arm: life.arm.clone(),
            agent: life.agent.clone(),
            session: session.number,
            judge: case.judge.name.clone(),
            parts: parts.len(),
            marks: (0..marks.len()).map(|mark| rating(parts, mark)).collect(),
            fault: parts.iter().find_map(|(_, reading)| reading.fault.clone()),
        });
    }
    let finding = |judge| finding(judge, jobs, marks.len(), accounts);
    let mut judges: Vec<JudgeFinding> = panel.judges.iter().map(finding).collect();
    let leans: Vec<_> = judges.iter().map(|it| lean(it, &judges, &sessions, &families)).collect();
    judges.iter_mut().zip(leans).for_each(|(judge, lean)| judge.lean = lean);

    let counted = counted(&judges);
    let is_counted = |it: &&SessionRating| counted.iter().any(|judge| judge.name == it.judge);
    let ratings: Vec<&SessionRating> = sessions.iter().filter(is_counted).collect();
    let arm = |arm: &str| {
        let own: Vec<_> = ratings.iter().copied().filter(|rating| rating.arm == arm).collect();
        ArmRating {
            arm: arm.into(),
            marks: (0..marks.len()).map(|it| arm_mean(&own, it)).collect(),
        }
    };
    let alpha =
        |mark| krippendorff_alpha(&Vec::from_iter(by_session(&ratings, mark).into_values()));
    let mut judgement = Judgement {
        caveat: display::CAVEAT.into(),
        arms: distinct(sessions.iter().map(|rating| &rating.arm)).into_iter().map(arm).collect(),
        agreement: (0..marks.len()).map(alpha).collect(),
        marks,
        judges,
        sessions,
        warnings: Vec::new(),
    };
    judgement.warnings =
        display::warnings(&judgement, &BTreeSet::from_iter(families.into_values()));
    judgement
}

fn rating(parts: &[(usize, Reading)], mark: usize) -> Option<Rating> {
    let scored =
        parts.iter().map(|(bytes, it)| Some((*bytes as f64, it.marks.get(mark)?.as_ref()?)));
    let scored: Vec<_> = scored.collect::<Option<_>>()?;
    let (_, highest) = scored.iter().max_by(|a, b| a.1.score.total_cmp(&b.1.score))?;
    let bytes: f64 = scored.iter().map(|(bytes, _)| bytes).sum();
    let score = scored.iter().map(|(own, it)| own * it.score).sum::<f64>() / bytes;
    Some(Rating { score: (score * 1e3).round() / 1e3, quotes: highest.quotes.clone() })
}

fn overall(scores: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    mean(&scores.collect::<Option<Vec<f64>>>()?)
}

fn finding(
    judge: &Judge,
    jobs: &[RatingJob<'_>],
    marks: usize,
    accounts: &[Account],
) -> JudgeFinding {
    let own = || jobs.iter().filter(|case| case.judge.name == judge.name);
    let control = |case: &RatingJob<'_>| {
        let Subject::Control(control) = case.subject else { return None };
        let parts = case.parts.as_deref().unwrap_or_default();
        let score = overall((0..marks).map(|mark| Some(rating(parts, mark)?.score)));
        let is_met = score.is_some_and(|score| control.expect.is_met(score));
        let passed = case.parts.is_some().then_some(is_met);
        Some(ControlRating { name: control.name.clone(), score, passed })
    };
    let controls: Vec<ControlRating> = own().filter_map(control).collect();
    let readings = own().flat_map(|case| case.parts.iter().flatten());
    JudgeFinding {
        name: judge.name.clone(),
        family: judge.family.clone(),
        flagged: controls.iter().any(|control| control.passed == Some(false)),
        controls,
        lean: None,
        dropped_quotes: readings.map(|(_, reading)| reading.dropped_quotes).sum(),
        spent: accounts.iter().filter(|it| it.agent == judge.name).map(|it| it.spent).sum(),
    }
}

/// The scores that each session of each agent got on a mark.
fn by_session<'a>(
    ratings: &[&'a SessionRating],
    mark: usize,
) -> BTreeMap<(&'a str, u32), Vec<f64>> {
    let mut scores = BTreeMap::<_, Vec<f64>>::new();
    for rating in ratings {
        scores.entry((&*rating.agent, rating.session)).or_default().extend(rating.score(mark));
    }
    scores
}

fn by_agent<'a>(values: impl Iterator<Item = (&'a str, f64)>) -> BTreeMap<&'a str, f64> {
    let mut all = BTreeMap::<&str, Vec<f64>>::new();
    values.for_each(|(agent, value)| all.entry(agent).or_default().push(value));
    all.into_iter().filter_map(|(agent, values)| Some((agent, mean(&values)?))).collect()
}

fn arm_mean(ratings: &[&SessionRating], mark: usize) -> Option<Estimate> {
    let sessions = by_session(ratings, mark).into_iter();
    let agents =
        by_agent(sessions.filter_map(|((agent, _), scores)| Some((agent, mean(&scores)?))));
    Some(Estimate::of(&Vec::from_iter(agents.into_values()))?.within(0.0, TOP_SCORE))
}

/// A difference of differences, so that neither a generous judge nor a playful family shows as one.
fn lean(
    judge: &JudgeFinding,
    judges: &[JudgeFinding],
    sessions: &[SessionRating],
    families: &Families<'_>,
) -> Option<Estimate> {
    let strangers = counted(judges).into_iter().filter(|other| other.family != judge.family);
    let strangers: Vec<&String> = strangers.map(|other| &other.name).collect();
    let score = |it: &SessionRating| overall((0..it.marks.len()).map(|mark| it.score(mark)));
    let sittings = sessions.chunk_by(|a, b| (&a.agent, a.session) == (&b.agent, b.session));
    let gaps = sittings.filter_map(|ratings| {
        let own = ratings.iter().find(|rating| rating.judge == judge.name)?;
        let others = ratings.iter().filter(|rating| strangers.contains(&&rating.judge));
        Some((&*own.agent, score(own)? - mean(&Vec::from_iter(others.filter_map(score)))?))
    });
    let (mut kin, mut others) = (Vec::new(), Vec::new());
    for (agent, gap) in by_agent(gaps) {
        let is_kin = families.get(agent) == Some(&judge.family);
        if is_kin { &mut kin } else { &mut others }.push(gap);
    }
    let (mean, interval) = (mean(&kin)? - mean(&others)?, difference_interval(&kin, &others));
    Some(Estimate::new(mean, interval, kin.len() + others.len()))
}
