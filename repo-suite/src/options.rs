//! How a suite is run on this machine.

use std::env;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// How a suite is run on this machine.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The most that an agent may spend in all, in place of the suite's budget.
    pub usd: Option<f64>,
    /// Set it to end whatever is running.
    pub stop: Arc<AtomicBool>,
    /// Where the results of `setup` are kept, in place of `playlab` in the user's cache folder.
    pub cache: Option<PathBuf>,
    /// The model server's key, in place of the one in the environment.
    pub key: Option<String>,
}

impl Options {
    pub(crate) fn cache_folder(&self) -> Option<PathBuf> {
        let named = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        let usual = named.filter(|path| path.is_absolute());
        let usual = usual.or_else(|| Some(env::home_dir()?.join(".cache")));
        self.cache.clone().or_else(|| Some(usual?.join("playlab")))
    }
}
