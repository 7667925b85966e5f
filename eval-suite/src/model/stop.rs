//! Why a run ends before its study is finished.

use std::fmt;

use playlab_agent_harness::Status;

/// Why a run ended early. It displays with the way to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// A job was cut short by something that its user can fix.
    Halted {
        /// What it was.
        status: Status,
        /// The job and the cause, for a person.
        detail: String,
    },
    /// The first jobs all failed, so the rest would too.
    NothingWorks {
        /// How many failed.
        failures: usize,
        /// The last of them and its cause, for a person.
        detail: String,
    },
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const AGAIN: &str = "run the same command again";
        let (detail, fix) = match self {
            Self::Halted { status: Status::Interrupted, .. } => {
                return write!(f, "interrupted. Finished jobs are kept; to go on, {AGAIN}");
            }
            Self::Halted { status: Status::StudyCap, detail } => {
                (detail, "raise the cap, usd under [budget],")
            }
            Self::Halted { status: Status::AgentCap, detail } => {
                (detail, "raise the cap, agent_usd under [budget],")
            }
            Self::Halted { status: Status::Outage, detail } => {
                (detail, "wait for the model server")
            }
            Self::Halted { detail, .. } => (detail, "fix this"),
            Self::NothingWorks { failures: 1, detail } => (detail, "fix this"),
            Self::NothingWorks { failures, detail } => {
                write!(f, "the first {failures} attempts all failed, so the study stopped. ")?;
                (detail, "fix this")
            }
        };
        write!(f, "{detail}\nFinished jobs are kept; to go on, {fix} and {AGAIN}")
    }
}
