//! The paths of items that now live in other crates.

/// See [`playlab_stats`].
pub mod stats {
    pub use playlab_stats::*;
}

/// See [`playlab_runner::shell`].
pub mod shell {
    pub use playlab_runner::shell::{Ran, Shell};
}
