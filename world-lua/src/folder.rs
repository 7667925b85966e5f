//! The files that define a world.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use encoding_rs::UTF_8;

use crate::{Fault, Settings, settings};

pub(crate) const MAIN: &str = "main.luau";
pub(crate) const GOALS: &str = "goals.luau";
const GUIDE: &str = "api.md";
const DEFINITIONS: (&str, &str) = ("playlab.d.luau", include_str!("../luau/playlab.d.luau"));
const MAX_BYTES: usize = 1 << 20;

/// A world's scripts, its `world.toml` and its `api.md`. Clones share them.
#[derive(Clone, Debug)]
pub struct Folder {
    files: Arc<BTreeMap<String, String>>,
    settings: Settings,
}

impl Folder {
    /// A folder from each file's name and text. Files that no world uses are left out.
    ///
    /// # Errors
    ///
    /// Fails if there is no `main.luau`, the files hold over 1 MiB, or `world.toml` is not valid.
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, Fault> {
        let plain =
            |text: &str| UTF_8.decode(text.as_bytes()).0.replace("\r\n", "\n").replace('\r', "\n");
        let files = files.into_iter().filter(|(name, _)| is_used(name));
        let files: BTreeMap<_, _> =
            files.map(|(name, text)| (canonical_name(name), plain(text))).collect();
        if !files.contains_key(MAIN) {
            let fix = "a world needs this file; `playlab world new` writes one";
            return Err(Fault::new(MAIN, None, fix));
        }
        if files.values().map(String::len).sum::<usize>() > MAX_BYTES {
            return Err(too_large(
                files.iter().max_by_key(|it| it.1.len()).map_or(MAIN, |it| it.0),
            ));
        }
        let settings = Settings::parse(files.get(settings::FILE).map_or("", String::as_str))?;
        Ok(Self { files: Arc::new(files), settings })
    }

    /// Reads a folder, but not the folders in it. A fault names its file by its whole path.
    ///
    /// # Errors
    ///
    /// Fails as [`new`](Self::new) does, or if the folder or one of its files cannot be read as
    /// text.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Fault> {
        let path = path.as_ref();
        let read_error =
            |cause| Fault::new(path.display(), None, format!("no world folder: {cause}"));
        let mut files = Vec::new();
        for item in fs::read_dir(path).map_err(read_error)? {
            let name = item.map_err(read_error)?.file_name().to_string_lossy().into_owned();
            if is_used(&name) {
                let text = read_text(&path.join(&name), &name).map_err(|it| it.within(path))?;
                files.push((name, text));
            }
        }
        files.sort();
        Self::new(files.iter().map(|(name, text)| (&**name, &**text))).map_err(|it| it.within(path))
    }

    /// A small world that shows each part of the scripting interface.
    pub fn starter() -> Self {
        Self::new([
            (MAIN, include_str!("../starter/main.luau")),
            (GOALS, include_str!("../starter/goals.luau")),
            (GUIDE, include_str!("../starter/api.md")),
            (settings::FILE, include_str!("../starter/world.toml")),
        ])
        .expect("the starter world is tested")
    }

    /// Writes the files, and type definitions for editors, into a folder that is new or empty.
    ///
    /// # Errors
    ///
    /// Fails if the folder is not empty, or a file cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        fs::create_dir_all(path)?;
        if fs::read_dir(path)?.next().is_some() {
            return Err(io::ErrorKind::DirectoryNotEmpty.into());
        }
        self.files()
            .chain([DEFINITIONS])
            .try_for_each(|(name, text)| fs::write(path.join(name), text))
    }

    /// Each file's name and text, sorted by name.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, text)| (&**name, &**text))
    }

    /// Its `world.toml`.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Its `api.md`: what players are told about its own actions.
    pub fn guide(&self) -> &str {
        self.text(GUIDE).unwrap_or_default()
    }

    /// A hash of all its files, in hexadecimal.
    pub fn hash(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for text in self.files().flat_map(|(name, text)| [name, text]) {
            hasher.update(&(text.len() as u64).to_le_bytes()).update(text.as_bytes());
        }
        hasher.finalize().to_string()
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.files.get(name).map(String::as_str)
    }

    pub(crate) fn to_map(&self) -> BTreeMap<String, String> {
        (*self.files).clone()
    }
}

/// The fixed names count in any letter case, as they would on macOS or Windows.
fn canonical_name(name: &str) -> String {
    let fixed = [MAIN, GOALS, GUIDE, settings::FILE];
    fixed.into_iter().find(|fixed| fixed.eq_ignore_ascii_case(name)).unwrap_or(name).into()
}

fn is_used(name: &str) -> bool {
    let name = canonical_name(name);
    let is_script = name.ends_with(".luau") && !name.ends_with(".d.luau");
    (is_script || name == GUIDE || name == settings::FILE)
        && !name.starts_with('.')
        && !name.contains(['/', '\\'])
}

fn read_text(path: &Path, name: &str) -> Result<String, Fault> {
    let fault = |message: &dyn ToString| Fault::new(name, None, message.to_string());
    if !fs::metadata(path).map_err(|cause| fault(&cause))?.is_file() {
        return Err(fault(&"this is not a regular file"));
    }
    let mut bytes = Vec::new();
    let read = fs::File::open(path).map(|file| file.take(MAX_BYTES as u64 + 1));
    read.and_then(|mut file| file.read_to_end(&mut bytes)).map_err(|cause| fault(&cause))?;
    if bytes.len() > MAX_BYTES {
        return Err(too_large(name));
    }
    let (text, _, is_malformed) = UTF_8.decode(&bytes);
    let text = (!is_malformed && !text.contains('\0')).then(|| text.into_owned());
    text.ok_or_else(|| fault(&"this file is not UTF-8; save it with that encoding"))
}

fn too_large(name: &str) -> Fault {
    Fault::new(name, None, "a world's files may hold at most 1 MiB together")
}
