//! Other people's data, which a clone does not have. The unit tests include this file too.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, thread};

/// The folder in `PLAYLAB_TEST_DATA`, or else `shared/data` beside the repository if that exists.
pub fn folder() -> Option<PathBuf> {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    let named = env::var_os("PLAYLAB_TEST_DATA").map(PathBuf::from);
    let found = named.or(beside.is_dir().then_some(beside));
    if found.is_none() {
        let test = thread::current().name().unwrap_or("a test").to_owned();
        // The test harness would hide `eprintln!`.
        let _ = writeln!(io::stderr(), "skipped {test}: no chess data; set PLAYLAB_TEST_DATA");
    }
    found
}
