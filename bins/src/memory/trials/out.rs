//! The folder of a run, and the lines that end it.

use std::io;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::anyhow;
use playlab_notes_eval::{Folder, RunSummary, Stop};

use crate::output;

/// Opens `out`. Without it, trials still cost money, so they are kept in a new folder of the
/// user's data, and the checkout stays untouched.
pub fn folder(out: Option<&Path>, kind: &str) -> anyhow::Result<Folder> {
    let path = match out {
        Some(out) => out.into(),
        None => {
            // A container may have no home folder that can be written.
            let kept = dirs::data_local_dir().and_then(|data| new_folder(&data, kind).ok());
            let made = kept.map_or_else(|| new_folder(&env::temp_dir(), kind), Ok);
            made.map_err(|cause| anyhow!("{cause}; name a folder with --out"))?
        }
    };
    let folder = Folder::open(&path)?;
    output::remark(format!("to follow it live: playlab view {}", quoted(&path)));
    Ok(folder)
}

fn new_folder(base: &Path, kind: &str) -> io::Result<PathBuf> {
    let runs = base.join("playlab").join(env::current_dir()?.file_name().unwrap_or_default());
    let named = |cause| io::Error::other(format!("cannot create {}: {cause}", runs.display()));
    fs::create_dir_all(&runs).map_err(named)?;
    let mut paths = (1..).map(|number| runs.join(format!("{kind}-{number}")));
    loop {
        let path = paths.next().unwrap_or_default();
        match fs::create_dir(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            made => return made.map(|()| path).map_err(named),
        }
    }
}

/// Where the page is, how to go on, and the bill. Beside a result for machines they are remarks.
pub fn ending(run: &RunSummary, folder: &Folder, is_for_people: bool) -> io::Result<()> {
    let out = quoted(folder.path());
    let advice = match run.stop {
        Stop::Trials => format!("To go on, run it with --out {out} and a larger --trials."),
        Stop::Budget => format!("To go on, run it with --out {out} and a larger --usd."),
        Stop::Interrupted => format!("To go on, run it again with --out {out}."),
        _ => String::new(),
    };
    let page = folder.path().join(Folder::PAGE);
    let page =
        if page.exists() { format!("The page is {}", page.display()) } else { String::new() };
    run.warnings.iter().for_each(|warning| output::remark(format!("warning: {warning}")));
    for line in [page, advice, run.bill()].iter().filter(|line| !line.is_empty()) {
        if is_for_people { output::line(line)? } else { output::remark(line) }
    }
    Ok(())
}

fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), Into::into)
}
