//! Bubblewrap around a program: what it sees, reaches and may use.

mod errand;
mod limits;

pub use errand::{Errand, Finished};
pub use limits::Limits;

use crate::NotReady;

/// A Bubblewrap that works on this machine.
#[derive(Clone, Debug)]
pub struct Sandbox(());

impl Sandbox {
    /// Finds Bubblewrap and tries it.
    pub fn find() -> Result<Self, NotReady> {
        Err(NotReady::Sandbox("this build has no sandbox".into()))
    }
}
