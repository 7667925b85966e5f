//! What a panel found, and the files that hold it.

use std::path::Path;

use playlab_agent_harness::Spent;
use playlab_runner::Durability;
use playlab_stats::Estimate;
use serde::{Deserialize, Serialize};

use super::FOLDER;
use crate::analysis::findings::{csv_text, write_csv};
use crate::model::StudyError;
use crate::store::{read_json, write_json};

const FILE: &str = "judgement.json";
const COLUMNS: [&str; 8] =
    ["arm", "agent", "session", "judge", "mark", "score", "status", "labelled_by"];

/// What a panel found. Every list of scores is in the order of `marks`, on a scale from 0 to 4.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judgement {
    /// What the ratings are, and what they are not.
    pub caveat: String,
    /// The rubric's marks.
    pub marks: Vec<String>,
    /// The means of each arm, by the judges that are not flagged, or by all if all are.
    pub arms: Vec<ArmRating>,
    /// Krippendorff's alpha over the sessions, among the same judges.
    pub agreement: Vec<Option<f64>>,
    /// How each judge did.
    pub judges: Vec<JudgeFinding>,
    /// Each session by each judge.
    pub sessions: Vec<SessionRating>,
    /// What a reader must know before trusting the figures.
    pub warnings: Vec<String>,
}

/// The ratings of one arm. The unit is the agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ArmRating {
    /// The arm.
    pub arm: String,
    /// `None` where no agent has a rating.
    pub marks: Vec<Option<Estimate>>,
}

/// How far one judge can be trusted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JudgeFinding {
    /// Its name in the panel file.
    pub name: String,
    /// Its model's family.
    pub family: String,
    /// Its ratings of the controls.
    pub controls: Vec<ControlRating>,
    /// Whether it failed a control.
    pub flagged: bool,
    /// How much further above the judges of other families it rates agents of its own family than
    /// it rates other agents.
    pub lean: Option<Estimate>,
    /// How many of its quotes were not in the transcript.
    pub dropped_quotes: u64,
    /// Its calls in this folder so far.
    pub spent: Spent,
}

/// A judge's rating of a transcript whose right rating is known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ControlRating {
    /// The control.
    pub name: String,
    /// The mean over the marks, unless one is missing.
    pub score: Option<f64>,
    /// `None` until the judge has been asked.
    pub passed: Option<bool>,
}

/// One session by one judge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SessionRating {
    /// The agent's arm.
    pub arm: String,
    /// The agent.
    pub agent: String,
    /// The session's number.
    pub session: u32,
    /// The judge.
    pub judge: String,
    /// Into how many parts the transcript was split; 0 until all have been asked.
    pub parts: usize,
    /// `None` where any part lacks the rating.
    pub marks: Vec<Option<Rating>>,
    /// Why a rating is missing.
    pub fault: Option<String>,
}

/// One mark of one session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The mean over the parts, weighted by their lengths.
    pub score: f64,
    /// From the part with the highest score, and found in it.
    pub quotes: Vec<String>,
}

impl Judgement {
    /// The judgement that is stored in the folder of a study or of imported logs, if there is one.
    ///
    /// # Errors
    ///
    /// If a stored file cannot be read, is damaged or is in a newer format.
    pub fn stored_in(corpus: &Path) -> Result<Option<Self>, StudyError> {
        let path = corpus.join(FOLDER).join(FILE);
        path.is_file().then(|| read_json(&path)).transpose()
    }

    pub(super) fn store(&self, folder: &Path) -> Result<(), StudyError> {
        let mut rows = Vec::new();
        for it in &self.sessions {
            for (mark, rating) in self.marks.iter().zip(&it.marks) {
                let names = [&it.arm, &it.agent, &it.session.to_string(), &it.judge, mark];
                let score = rating.as_ref().map(|it| it.score.to_string()).unwrap_or_default();
                let status = if rating.is_some() { "ok" } else { it.absence() };
                let rest = [score, status.into(), "model".into()];
                rows.push(names.map(|name| csv_text(name)).into_iter().chain(rest).collect());
            }
        }
        write_csv(&folder.join("ratings.csv"), &COLUMNS, &rows)?;
        write_json(&folder.join(FILE), self, Durability::Unsynced)
    }
}

impl SessionRating {
    /// The word for a rating that is not there.
    pub(crate) fn absence(&self) -> &'static str {
        if self.parts == 0 { "pending" } else { "missing" }
    }

    pub(crate) fn score(&self, mark: usize) -> Option<f64> {
        Some(self.marks.get(mark)?.as_ref()?.score)
    }
}

/// The judges whose ratings go into the means.
pub(super) fn counted(judges: &[JudgeFinding]) -> Vec<&JudgeFinding> {
    let are_all_flagged = judges.iter().all(|judge| judge.flagged);
    judges.iter().filter(|judge| are_all_flagged || !judge.flagged).collect()
}
