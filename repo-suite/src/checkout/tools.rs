//! The toolchains and mounts that a suite's checkouts get.

use std::env;
use std::path::Path;

use crate::git::Repository;
use crate::toolchain::Tools;
use crate::{Event, Suite, SuiteError};

/// Files at the top of a mounted folder, or in its `etc`, that may hold a token.
const CREDENTIALS: &str = "credentials credentials.toml credentials.json config.toml .npmrc npmrc \
    pip.conf .pypirc .netrc .env auth.toml auth.json settings.xml gradle.properties";

impl Tools {
    /// The toolchains and mounts of `suite` on this machine.
    pub(super) fn of(
        suite: &Suite,
        repository: &Repository,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Self, SuiteError> {
        let mut all = Self { path: suite.environment.path.clone(), ..Self::default() };
        for written in &suite.environment.mounts {
            let refuse =
                |why: &str| suite.error(None, "mounts", format!("mounts: {written:?} {why}"));
            let user_home = env::home_dir().unwrap_or_default();
            let path = written.strip_prefix("~/").map_or(written.into(), |it| user_home.join(it));
            if !path.is_absolute() {
                return Err(refuse("must start with / or ~/"));
            }
            let real = path.canonicalize().map_err(|_| refuse("does not exist on this machine"))?;
            let holds = |inner: &Path| inner.canonicalize().is_ok_and(|it| it.starts_with(&real));
            if holds(&user_home) {
                return Err(refuse("holds your home folder with its keys; name a folder inside"));
            } else if holds(&repository.git_dir) || holds(suite.folder()) {
                return Err(refuse("holds the repository, where the agent could read solutions"));
            }
            match path.join("bin").is_dir() {
                true => all.add_prefix(path),
                false => all.add_programs(path),
            }
        }
        for toolchain in &suite.environment.toolchains {
            let Some(tools) = toolchain.find(suite.folder()) else {
                let name = toolchain.name();
                let text = format!("{name} is not installed here; the system's programs are used");
                if suite.names_toolchains {
                    on_event(Event::Warning(text));
                }
                continue;
            };
            all.mounts.extend(tools.mounts);
            all.path.extend(tools.path);
            all.env.extend(tools.env);
        }
        all.env.extend(suite.environment.env.clone());
        let places = all.mounts.iter().flat_map(|mount| [mount.clone(), mount.join("etc")]);
        let secrets =
            places.flat_map(|place| CREDENTIALS.split_whitespace().map(move |n| place.join(n)));
        all.emptied = secrets.filter(|path| path.is_file() && !path.is_symlink()).collect();
        Ok(all)
    }
}
