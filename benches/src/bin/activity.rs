//! Reading an hour's activities, beside only decoding the same recording.

use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;

use playlab_benches::finish;
use playlab_benches::timing::time_both;
use playlab_eval_suite::{RunOptions, Study};
use playlab_island::Island;
use playlab_island::activity::Activity;
use playlab_world_core::Recording;
use serde_json::json;

/// The explorer never stops to think, so its hour is busier than an assistant's.
const STUDY: &str = r#"name = "hour"
stage = "island"
clock = "stepped"
play = { length = "1h" }
arm = [{ name = "busy", agents = 1, agent = { kind = "explorer" } }]"#;

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let out = tempfile::tempdir()?;
    let study = Study::parse(STUDY, Path::new("hour.toml"), &[&Island])?;
    study.start(out.path(), RunOptions::default())?.complete(|_| {})?;
    let path = out.path().join("runs/busy-01/session-001/world.rec");
    let open = || Recording::open(&path).expect("the session was recorded");
    let analyse = || drop(black_box(Activity::of(&open())));
    let times = time_both(11, 1, analyse, || _ = black_box(open().events().count()));
    let figures = json!({
        "events": open().events().count(),
        "episodes": Activity::of(&open()).episodes.len(),
        "activity_ms": (times.ours / 100.0).round() / 10.0,
        "decode_ms": (times.baseline / 100.0).round() / 10.0,
        "activity_over_decode": times.ratio,
    });
    Ok(finish(&figures, &[("activity_ms", 0.0..=1000.0)]))
}
