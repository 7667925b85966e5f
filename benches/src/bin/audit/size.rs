//! The time and the memory that the analysis of a large audit takes.

use std::fs;
use std::time::Instant;

use playlab_notes_eval::{Folder, MAX_PARALLEL};

use crate::figures::{Failure, Figures};
use crate::pass_fail::{audit_of, bounded};
use crate::suite::{Kind, Suite};

/// All that happens between trials counts: choosing them, copying notes, storing, writing the page.
pub fn measure() -> Result<Figures, Failure> {
    let suite = Suite::new(Kind::Local, 2000, 100, 0);
    let (folder, mut options) = (tempfile::tempdir()?, bounded(1000));
    options.folder = Some(Folder::open(folder.path())?);
    let (audit, mut ends) = (audit_of(&suite, 0)?, vec![Instant::now()]);
    audit.run(&suite, &options, |_| ends.push(Instant::now()))?;
    ends.push(Instant::now());
    let waves = ends.windows(MAX_PARALLEL + 1).map(|wave| wave[MAX_PARALLEL] - wave[0]);
    let mut figures = Figures::default();
    figures.add("slowest_wave_seconds", waves.max().unwrap_or_default().as_secs_f64());
    let status = fs::read_to_string("/proc/self/status")?;
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"));
    figures.add(
        "peak_megabytes",
        peak.ok_or("the peak of memory is unknown")?.parse::<f64>()? / 1000.0,
    );
    Ok(figures)
}
