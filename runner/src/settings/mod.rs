//! Reads the tables of a TOML file key by key, so that every fault has a line and a fix.

mod wording;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub use wording::suggestion;
use wording::{closest, plain_message, syntax_message};

use crate::duration;

/// A fault in a settings file: `study.toml:14: unknown goal "towr"; did you mean "tower"?`
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct FileError {
    /// The file, as the user named it.
    pub file: PathBuf,
    /// The line, counted from 1, unless the file as a whole is at fault.
    pub line: Option<usize>,
    /// What is wrong, and the fix.
    pub message: String,
}

impl FileError {
    /// A fault of `file` as a whole.
    pub fn new(file: impl Into<PathBuf>, message: impl Display) -> Self {
        Self { file: file.into(), line: None, message: message.to_string() }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file.display(), self.message),
            None => write!(f, "{}: {}", self.file.display(), self.message),
        }
    }
}

struct Source<'a> {
    file: &'a Path,
    text: &'a str,
    /// The keys that some reader asked for, by the address of their table.
    known: RefCell<BTreeMap<String, BTreeSet<String>>>,
    brought: RefCell<BTreeSet<PathBuf>>,
}

impl Source<'_> {
    fn error(&self, offset: usize, message: impl Display) -> FileError {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        FileError { file: self.file.to_owned(), line: Some(line), message: message.to_string() }
    }
}

/// One table of a settings file. A key that nobody asks for is reported as unknown.
#[derive(Clone)]
pub struct Keys<'a> {
    source: Rc<Source<'a>>,
    table: Rc<DeTable<'a>>,
    address: String,
    offset: usize,
}

impl<'a> Keys<'a> {
    /// The top table of `text`, which was read from `file`.
    ///
    /// # Errors
    ///
    /// If the text is not TOML.
    pub fn parse(text: &'a str, file: &'a Path) -> Result<Self, FileError> {
        let source =
            Rc::new(Source { file, text, known: RefCell::default(), brought: RefCell::default() });
        let table = DeTable::parse(text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            source.error(offset, syntax_message(text, offset, error.message()))
        })?;
        Ok(Self { source, table: Rc::new(table.into_inner()), address: String::new(), offset: 0 })
    }

    /// The value of `key`, if the table has it.
    ///
    /// # Errors
    ///
    /// If the value is no `T`.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, FileError> {
        let Some(value) = self.value(key) else { return Ok(None) };
        self.know_everything_in(key, value.get_ref());
        T::deserialize(value.clone().into_deserializer()).map(Some).map_err(|error| {
            let offset = error.span().unwrap_or(value.span()).start;
            self.source.error(offset, plain_message(key, error.message()))
        })
    }

    /// The value of `key`. If it is missing, the error proposes `key = example`.
    ///
    /// # Errors
    ///
    /// If the key is missing, or its value is no `T`.
    pub fn require<T: DeserializeOwned>(&self, key: &str, example: &str) -> Result<T, FileError> {
        self.get(key)?.ok_or_else(|| self.missing(key, &format!("{key} = {example}")))
    }

    /// A text that is not blank.
    ///
    /// # Errors
    ///
    /// If the value is blank or no text.
    pub fn text(&self, key: &str) -> Result<Option<String>, FileError> {
        match self.get::<String>(key)? {
            Some(text) if text.trim().is_empty() => {
                Err(self.error(key, format_args!("{key} is empty; give it a text, or remove it")))
            }
            text => Ok(text),
        }
    }

    /// A whole number of at least 1 and at most `most`.
    ///
    /// # Errors
    ///
    /// If the value is anything else.
    pub fn count(&self, key: &str, most: u32) -> Result<Option<u32>, FileError> {
        let Some(count) = self.get::<i64>(key)? else { return Ok(None) };
        let count = u32::try_from(count).ok().filter(|count| (1..=most).contains(count));
        count.map(Some).ok_or_else(|| {
            self.error(key, format_args!("{key} must be a whole number from 1 to {most}"))
        })
    }

    /// A length of time, written like `"90s"`, `"5m"` or `"1h30m"`.
    ///
    /// # Errors
    ///
    /// If the value is anything else, or over a year.
    pub fn duration(&self, key: &str) -> Result<Option<Duration>, FileError> {
        let Some(value) = self.value(key) else { return Ok(None) };
        value.get_ref().as_str().and_then(duration::parse).map(Some).ok_or_else(|| {
            let written = self.source.text.get(value.span()).unwrap_or_default();
            let fix = r#"write one of at most a year like "90s", "5m" or "1h30m""#;
            self.error(key, format_args!("{key} = {written} is not a duration; {fix}"))
        })
    }

    /// A path. A relative one starts at the file's folder, and is [brought](Self::bring).
    ///
    /// # Errors
    ///
    /// If the value is blank or no text.
    pub fn path(&self, key: &str) -> Result<Option<PathBuf>, FileError> {
        let path = self.get::<PathBuf>(key)?.inspect(|path| self.bring(path));
        Ok(path.map(|path| self.folder().join(path)))
    }

    /// Has a file or folder, given as the file names it, sent along to workers on other
    /// machines. An absolute path is expected to be there already.
    pub fn bring(&self, path: &Path) {
        if path.is_relative() {
            self.source.brought.borrow_mut().insert(path.into());
        }
    }

    /// Takes the paths that were [brought](Self::bring).
    pub fn brought(&self) -> BTreeSet<PathBuf> {
        self.source.brought.take()
    }

    /// The folder that holds the file.
    pub fn folder(&self) -> &Path {
        let parent = self.source.file.parent().filter(|parent| !parent.as_os_str().is_empty());
        parent.unwrap_or(Path::new("."))
    }

    /// The table `[key]`, which is empty if the file leaves it out.
    ///
    /// # Errors
    ///
    /// If the value is no table.
    pub fn table(&self, key: &str) -> Result<Self, FileError> {
        let address = format!("{}/{key}", self.address);
        match self.value(key) {
            None => Ok(self.child(address, &DeTable::new(), self.offset)),
            Some(value) => match value.get_ref() {
                DeValue::Table(table) => Ok(self.child(address, table, value.span().start)),
                _ => Err(self.error(key, format_args!("{key} must be a table: {key} = {{ … }}"))),
            },
        }
    }

    /// The tables `[[key]]`, in the file's order.
    ///
    /// # Errors
    ///
    /// If the value is no list of tables.
    pub fn tables(&self, key: &str) -> Result<Vec<Self>, FileError> {
        let Some(value) = self.value(key) else { return Ok(Vec::new()) };
        let wrong = || self.error(key, format_args!("write each {key} under a line [[{key}]]"));
        let items = value.get_ref().as_array().ok_or_else(wrong)?;
        let child = |(index, item): (usize, &Spanned<DeValue<'a>>)| {
            let table = item.get_ref().as_table().ok_or_else(wrong)?;
            Ok(self.child(format!("{}/{key}/{index}", self.address), table, item.span().start))
        };
        items.iter().enumerate().map(child).collect()
    }

    /// Whether the table has `key`.
    pub fn has(&self, key: &str) -> bool {
        self.value(key).is_some()
    }

    /// An error on the line of `key`, or on the table's first line if it has no such key.
    pub fn error(&self, key: &str, message: impl Display) -> FileError {
        let found = self.table.get_key_value(key);
        self.source.error(found.map_or(self.offset, |(key, _)| key.span().start), message)
    }

    /// Checks that `name`, the value of `key` or one in its list, is one of `known`.
    ///
    /// # Errors
    ///
    /// If it is not. The error proposes the nearest name.
    pub fn choose(
        &self,
        key: &str,
        what: &str,
        name: &str,
        known: &[&str],
    ) -> Result<usize, FileError> {
        known.iter().position(|known| *known == name).ok_or_else(|| {
            let message = format!("unknown {what} {name:?}; {}", suggestion(name, known));
            let items = self.table.get(key).and_then(|value| value.get_ref().as_array());
            let mut items = items.into_iter().flat_map(|items| items.iter());
            match items.find(|item| item.get_ref().as_str() == Some(name)) {
                Some(item) => self.source.error(item.span().start, message),
                None => self.error(key, message),
            }
        })
    }

    /// The keys that the table has.
    pub fn names(&self) -> Vec<String> {
        self.table.keys().map(|key| key.get_ref().to_string()).collect()
    }

    /// Refuses every key but these at once, before a misspelling can cause some other error.
    ///
    /// # Errors
    ///
    /// With the first other key.
    pub fn only(&self, keys: &[&str]) -> Result<(), FileError> {
        keys.iter().for_each(|key| _ = self.value(key));
        self.names().iter().try_for_each(|name| self.choose(name, "key", name, keys).map(drop))
    }

    /// The error for a missing key, which is often there under a wrong spelling.
    pub fn missing(&self, key: &str, line: &str) -> FileError {
        let unknown = self.unknown();
        match unknown.iter().find(|name| closest(name, &[key]).is_some()) {
            Some(name) => self.error(name, format!("unknown key {name:?}; did you mean {key:?}?")),
            None => self.error(key, format_args!("{key} is missing; add a line such as {line}")),
        }
    }

    /// Reports a key, here or in a table below, that no reader asked for.
    ///
    /// # Errors
    ///
    /// If there is one.
    pub fn refuse_unknown(&self) -> Result<(), FileError> {
        if let Some(name) = self.unknown().first() {
            let known = self.source.known.borrow().get(&self.address).cloned().unwrap_or_default();
            let known: Vec<&str> = known.iter().map(String::as_str).collect();
            self.choose(name, "key", name, &known)?;
        }
        for (key, value) in self.table.iter() {
            let below = match value.get_ref() {
                DeValue::Table(_) => vec![self.table(key.get_ref())?],
                _ => self.tables(key.get_ref()).unwrap_or_default(),
            };
            below.iter().try_for_each(Self::refuse_unknown)?;
        }
        Ok(())
    }

    fn unknown(&self) -> Vec<String> {
        let all = self.source.known.borrow();
        let known = |name: &String| all.get(&self.address).is_some_and(|keys| keys.contains(name));
        self.names().into_iter().filter(|name| !known(name)).collect()
    }

    fn value(&self, key: &str) -> Option<&Spanned<DeValue<'a>>> {
        let mut known = self.source.known.borrow_mut();
        known.entry(self.address.clone()).or_default().insert(key.to_owned());
        self.table.get(key)
    }

    /// A value that is read whole has its inner keys checked by its own type.
    fn know_everything_in(&self, key: &str, value: &DeValue<'a>) {
        let below = match value {
            DeValue::Table(_) => self.table(key).map(|table| vec![table]),
            _ => self.tables(key),
        };
        for keys in below.unwrap_or_default() {
            for (key, value) in keys.table.iter() {
                keys.know_everything_in(key.get_ref(), value.get_ref());
            }
        }
    }

    fn child(&self, address: String, table: &DeTable<'a>, offset: usize) -> Self {
        Self { source: Rc::clone(&self.source), table: Rc::new(table.clone()), address, offset }
    }
}
