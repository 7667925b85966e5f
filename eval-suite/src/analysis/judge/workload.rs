//! What judging would ask and cost, before anything is spent.

use playlab_agent_harness::{Tokens, Usd};
use serde::Serialize;

use super::Panel;
use super::panel::Judge;
use super::run::JudgeRun;
use super::split::split;
use crate::analysis::corpus::Corpus;
use crate::model::StudyError;

/// Assumptions for the estimate of the cost.
const BYTES_A_TOKEN: u64 = 3;
const REPLY_TOKENS: u64 = 600;

/// What one judge has yet to be asked.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Workload {
    /// The judge.
    pub judge: String,
    /// One for each part of a transcript that has no stored answer.
    pub questions: u64,
    /// An estimate, without retries. `None` where the model's price is unknown.
    pub usd: Option<Usd>,
}

impl Panel {
    /// What judging `corpus` would still ask and cost. It needs no key and writes nothing.
    ///
    /// # Errors
    ///
    /// If there is no session to judge.
    pub fn plan(&self, corpus: &Corpus) -> Result<Vec<Workload>, StudyError> {
        let run = JudgeRun::new(self, corpus);
        let mut open = vec![(0, Some(Usd::ZERO)); self.judges.len()];
        for subject in self.subjects(corpus)? {
            let text = run.text(subject).unwrap_or_default();
            for part in split(&text, self.part_bytes) {
                let bytes = (part.len() + run.instructions.len()) as u64;
                let tokens = Tokens::new(bytes / BYTES_A_TOKEN, REPLY_TOKENS);
                for (judge, (questions, usd)) in self.judges.iter().zip(&mut open) {
                    if !run.answers.path(&run.answer_id(judge, part)).is_file() {
                        let price =
                            self.prices.get(judge.spec.model.as_deref().unwrap_or_default());
                        *usd = usd.zip(price).map(|(usd, price)| usd + price.cost(&tokens));
                        *questions += 1;
                    }
                }
            }
        }
        let workload = |(judge, (questions, usd)): (&Judge, _)| Workload {
            judge: judge.name.clone(),
            questions,
            usd,
        };
        Ok(self.judges.iter().zip(open).map(workload).collect())
    }
}
