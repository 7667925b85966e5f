//! The folder of a run, and the lines that end it.

use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::anyhow;
use playlab_notes_eval::{Folder, RunSummary, Stop};

use crate::output;

/// Opens `out`. Without it, trials still cost money, so they are kept in a new folder of the
/// user's data, and the checkout stays untouched.
pub fn folder(out: Option<&Path>, kind: &str) -> anyhow::Result<Folder> {
    let project = env::current_dir().unwrap_or_default();
    let create = |base: PathBuf| {
        Folder::create_in(&base.join("playlab").join(project.file_name().unwrap_or_default()), kind)
    };
    let folder = match out {
        Some(out) => Folder::open(out)?,
        None => {
            // A container may have no home folder that can be written.
            let kept = dirs::data_local_dir().and_then(|data| create(data).ok());
            let made = kept.map_or_else(|| create(env::temp_dir()), Ok);
            made.map_err(|cause| anyhow!("{cause}; name a folder with --out"))?
        }
    };
    output::remark(format!("to follow it live: playlab view {}", quoted(folder.path())));
    Ok(folder)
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
    output::warn(&run.warnings);
    for line in [page, advice, run.bill()].iter().filter(|line| !line.is_empty()) {
        if is_for_people { output::line(line)? } else { output::remark(line) }
    }
    Ok(())
}

fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), Into::into)
}
