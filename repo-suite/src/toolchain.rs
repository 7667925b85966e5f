//! Toolchains in the user's home that a sandbox may see, without the credentials beside them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Serialize;

use crate::layout;

/// A version manager.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Toolchain {
    Rustup,
    Nvm,
    Uv,
    Pyenv,
}

/// What some toolchains add to a sandbox.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Tools {
    pub mounts: Vec<PathBuf>,
    pub emptied: Vec<PathBuf>,
    pub path: Vec<String>,
    pub env: BTreeMap<String, String>,
}

impl Toolchain {
    pub(crate) const ALL: [Self; 4] = [Self::Rustup, Self::Nvm, Self::Uv, Self::Pyenv];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rustup => "rustup",
            Self::Nvm => "nvm",
            Self::Uv => "uv",
            Self::Pyenv => "pyenv",
        }
    }

    fn programs(self) -> &'static [&'static str] {
        match self {
            Self::Rustup => &["cargo", "rustc", "maturin"],
            Self::Nvm => &["node", "npm", "npx", "pnpm", "yarn", "corepack"],
            Self::Uv => &["uv", "uvx"],
            Self::Pyenv => &["python", "python3", "pip", "pip3", "pytest", "tox", "poetry", "uv"],
        }
    }

    /// Those that supply a program which one of `commands` names.
    pub(crate) fn used_by<'a>(commands: impl Iterator<Item = &'a str>) -> Vec<Self> {
        let words: Vec<&str> = commands.flat_map(layout::words).collect();
        let is_used =
            |toolchain: &Self| toolchain.programs().iter().any(|program| words.contains(program));
        Self::ALL.into_iter().filter(is_used).collect()
    }

    /// What it needs for the project in `folder`. `None` if it is not installed.
    pub(crate) fn find(self, folder: &Path) -> Option<Tools> {
        let mut tools = Tools::default();
        match self {
            Self::Rustup => {
                let rustup = home("RUSTUP_HOME", ".rustup")?;
                let bin = home("CARGO_HOME", ".cargo").map(|cargo| cargo.join("bin"));
                tools.env.insert("RUSTUP_HOME".into(), rustup.to_string_lossy().into());
                tools.mounts.push(rustup);
                // Not the whole of Cargo's home, which holds its tokens.
                bin.into_iter().filter(|bin| bin.is_dir()).for_each(|bin| tools.add_programs(bin));
            }
            Self::Nvm => {
                let versions = home("NVM_DIR", ".nvm")?.join("versions/node");
                let active = on_path("node").and_then(|node| Some(node.parent()?.parent()?.into()));
                let active = active.filter(|prefix: &PathBuf| prefix.starts_with(&versions));
                let pinned = first_word(&folder.join(".nvmrc"));
                let pinned = pinned.and_then(|version| newest(&versions, &version));
                tools.add_prefix(pinned.or(active).or_else(|| newest(&versions, ""))?);
            }
            Self::Uv => {
                let programs = [on_path("uv")?].into_iter().chain(on_path("uvx"));
                for program in programs.filter(|program| !is_system(program)) {
                    tools.path.extend(program.parent().map(|it| it.to_string_lossy().into()));
                    tools.mounts.push(program);
                }
                // On PATH and not as uv's own folder, so that it can still install another.
                let data = home("XDG_DATA_HOME", ".local/share").map(|it| it.join("uv/python"));
                let pythons = home("UV_PYTHON_INSTALL_DIR", ".local/share/uv/python").or(data);
                let pythons = pythons.iter().flat_map(|pythons| versions(pythons, ""));
                pythons.for_each(|prefix| tools.add_prefix(prefix));
            }
            Self::Pyenv => {
                let root = home("PYENV_ROOT", ".pyenv")?;
                let pinned = [folder.join(".python-version"), root.join("version")];
                let pinned = pinned.iter().filter_map(|file| first_word(file));
                let mut wanted = env::var("PYENV_VERSION").into_iter().chain(pinned);
                tools.add_prefix(wanted.find_map(|it| newest(&root.join("versions"), &it))?);
            }
        }
        Some(tools)
    }
}

impl Tools {
    /// An installation with its programs in `bin`.
    pub(crate) fn add_prefix(&mut self, prefix: PathBuf) {
        self.path.push(prefix.join("bin").to_string_lossy().into());
        self.mounts.push(prefix);
    }

    /// A program, or a folder of them.
    pub(crate) fn add_programs(&mut self, path: PathBuf) {
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        self.path.push(folder.to_string_lossy().into());
        self.mounts.push(path);
    }
}

/// The folder that `variable` names, or else `usual` in the user's home, if it exists.
fn home(variable: &str, usual: &str) -> Option<PathBuf> {
    let named = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    named.or_else(|| Some(PathBuf::from(env::var_os("HOME")?).join(usual))).filter(|it| it.is_dir())
}

/// The first program of this name on `PATH`, past the shims of version managers.
pub(crate) fn on_path(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let folders =
        env::split_paths(&path).filter(|folder| folder.is_absolute() && !folder.ends_with("shims"));
    folders.map(|folder| folder.join(name)).find(|program| program.is_file())
}

/// Whether every sandbox has this program.
pub(crate) fn is_system(program: &Path) -> bool {
    program
        .parent()
        .is_some_and(|folder| folder == Path::new("/usr/bin") || folder == Path::new("/bin"))
}

fn first_word(file: &Path) -> Option<String> {
    fs::read_to_string(file).ok()?.split_whitespace().next().map(Into::into)
}

fn newest(folder: &Path, wanted: &str) -> Option<PathBuf> {
    versions(folder, wanted).into_iter().next()
}

/// The installations in `folder` of a version such as `3.11`, the newest first.
fn versions(folder: &Path, wanted: &str) -> Vec<PathBuf> {
    let wanted = wanted.trim_start_matches('v');
    let fits = |name: &str| {
        let rest = name.trim_start_matches('v').strip_prefix(wanted);
        rest.is_some_and(|rest| wanted.is_empty() || rest.is_empty() || rest.starts_with('.'))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        entries.filter_map(|it| it.file_name().into_string().ok()).collect();
    names.retain(|name| fits(name) && folder.join(name).join("bin").is_dir());
    names.sort_by_cached_key(|name| {
        let numbers = name.split(|c: char| !c.is_ascii_digit());
        (numbers.filter_map(|number| number.parse().ok()).collect::<Vec<u32>>(), name.clone())
    });
    names.iter().rev().map(|name| folder.join(name)).collect()
}
