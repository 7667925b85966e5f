//! The released paths of items that have moved or have new names.
#![allow(deprecated, missing_docs, reason = "each item is documented under its new name")]

pub mod root {
    pub use crate::model::{Environment as Venue, JobKind as Task};

    #[deprecated = "renamed to `JobContext`"]
    pub type Visit<'a> = crate::model::JobContext<'a>;

    pub mod stats {
        pub use playlab_stats::*;
    }

    pub mod shell {
        pub use playlab_runner::shell::Shell;

        #[deprecated = "now `playlab_runner::shell::CommandOutput`"]
        pub type Ran = playlab_runner::shell::CommandOutput;
    }
}

pub mod audit {
    #[deprecated = "renamed to `SavedAudit`"]
    pub type Concluded = crate::run::audit::SavedAudit;
}

pub mod judge {
    #[deprecated = "renamed to `JudgeProgress`"]
    pub type Docket = crate::analysis::judge::JudgeProgress;
}

pub mod remote {
    #[deprecated = "renamed to `LedgerHandler`"]
    pub type Cashier = crate::run::remote::LedgerHandler;
    #[deprecated = "renamed to `Worker`"]
    pub type Workshop = crate::worker::Worker;
}
