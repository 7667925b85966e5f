//! The processor time of `playlab demo`, beside that of replaying it with `study verify`.
//! An argument sets the number of rounds.

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use playlab_benches::finish;
use playlab_benches::timing::{Timing, alternate};

const ROUNDS: usize = 3;

/// The user and system seconds of all child processes that have ended.
fn children_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").expect("this benchmark needs Linux");
    // `cutime` and `cstime`, in hundredths of a second.
    let fields = stat.split(' ').skip(15).take(2);
    fields.map(|field| field.parse::<f64>().expect("the field is a number")).sum::<f64>() / 100.0
}

fn processor_seconds(arguments: [&str; 2], folder: &Path) -> f64 {
    let playlab = env::current_exe().expect("this program has a path").with_file_name("playlab");
    let before = children_seconds();
    let output =
        Command::new(playlab).args(arguments).arg(folder).output().expect("playlab is built");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    children_seconds() - before
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let rounds = env::args().nth(1).map(|rounds| rounds.parse::<NonZeroUsize>()).transpose()?;
    let folder = tempfile::tempdir()?;
    let demo = || {
        // A finished demo would only be resumed.
        fs::remove_dir_all(&folder).expect("the folder can be emptied");
        processor_seconds(["demo", "--out"], folder.path())
    };
    let verify = || processor_seconds(["study", "verify"], folder.path());
    let Timing { ours, baseline, ratio } =
        alternate(rounds.map_or(ROUNDS, usize::from), demo, verify);
    println!("processor time: demo {ours:.1} s, study verify {baseline:.1} s");
    Ok(finish(
        &serde_json::json!({ "demo_over_verify": ratio }),
        &[("demo_over_verify", 0.0..=1.3)],
    ))
}
