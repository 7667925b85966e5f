//! Files that carry a format version, and are either whole or absent.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::StudyError;

const FORMAT: u32 = 1;
pub(crate) const DRAFT: &str = ".draft-";

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    /// The version that wrote it, for people.
    playlab: &'a str,
    #[serde(flatten)]
    content: &'a T,
}

pub(crate) fn write(path: &Path, content: &impl Serialize, sync: bool) -> Result<(), StudyError> {
    let json = serde_json::to_vec_pretty(&Versioned {
        format: FORMAT,
        playlab: env!("CARGO_PKG_VERSION"),
        content,
    });
    write_whole(path, &json.map_err(|cause| StudyError::io("write", path)(cause.into()))?, sync)
}

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, StudyError> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let bytes = fs::read(path).map_err(StudyError::io("read", path))?;
    let damaged = |cause| StudyError::damaged(path, cause);
    match serde_json::from_slice::<Header>(&bytes).map_err(damaged)?.format {
        found if found > FORMAT => Err(StudyError::Newer { path: path.into(), found }),
        _ => serde_json::from_slice(&bytes).map_err(damaged),
    }
}

/// Writes beside `path` and then renames. With `sync`, the file also survives a power cut.
pub(crate) fn write_whole(path: &Path, bytes: &[u8], sync: bool) -> Result<(), StudyError> {
    static DRAFTS: AtomicU64 = AtomicU64::new(0);
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    let draft = path.with_file_name(format!("{DRAFT}{}-{number}", std::process::id()));
    let write = || -> io::Result<()> {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        if sync {
            file.sync_all()?;
        }
        fs::rename(&draft, path)
    };
    write().map_err(|cause| {
        let _ = fs::remove_file(&draft);
        StudyError::io("write", path)(cause)
    })
}
