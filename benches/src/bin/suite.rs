//! How long a trial's checkout takes to prepare, beside `cp -a` of the same files.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use playlab_benches::finish;
use playlab_benches::timing::median;
use playlab_repo_suite::{Options, Suite};
use serde_json::{Map, json};

const SIZES: [usize; 2] = [5_000, 50_000];
const SOURCE_FILES: usize = 300;
const ROUNDS: usize = 7;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn sh(folder: &Path, script: &str) -> Outcome<()> {
    let status = Command::new("sh").args(["-ec", script]).current_dir(folder).status()?;
    status.success().then_some(()).ok_or_else(|| format!("{script} failed").into())
}

/// Two commits with different lock files. Ten files of about 2 kB make a package.
fn write_repository(root: &Path, files: usize) -> Outcome<Suite> {
    fs::create_dir_all(root.join("src"))?;
    for number in 0..SOURCE_FILES {
        fs::write(root.join(format!("src/{number}.js")), format!("// {number}\n").repeat(500))?;
    }
    fs::write(root.join("AGENTS.md"), "- Keep it short.\n")?;
    let commit = "git add -A; git -c user.name=a -c user.email=a@b commit -qm commit";
    sh(root, &format!("git init -q; echo 1 > deps.lock; {commit}; echo 2 > deps.lock; {commit}"))?;
    let packages = files / 10;
    let text = format!(
        r#"agent = {{ kind = "command", program = "true" }}
        setup = '''for p in $(seq {packages}); do mkdir -p deps/$p; for f in 0 1 2 3 4 5 6 7 8 9; do
            printf '%2000s' $p.$f > deps/$p/$f.js; done; done; cp deps.lock deps/1/0.js'''
        check = "true"
        task = [{{ name = "new", prompt = "-" }}, {{ name = "old", prompt = "-", commit = "HEAD~" }}]"#
    );
    fs::write(root.join(Suite::FILE), text)?;
    Ok(Suite::read(root.join(Suite::FILE))?)
}

fn timed<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<(T, f64)> {
    let began = Instant::now();
    Ok((work()?, began.elapsed().as_secs_f64()))
}

/// Seconds for the first trial, a later one, one after a change of lock files, and `cp -a`.
fn measure(files: usize) -> Outcome<[f64; 4]> {
    // On the disk that holds the checkouts.
    let folder = tempfile::tempdir_in("/var/tmp")?;
    let suite = write_repository(&folder.path().join("repo"), files)?;
    let (notes, mut options) = (suite.notes(suite.folder())?, Options::default());
    options.cache = Some(folder.path().join("cache"));
    let checkouts = suite.checkouts(&notes, &options, |_| {})?;
    let open = |task: &str| timed(|| Ok(checkouts.open(task, notes.snapshot())?));
    // With the folder that set-up used taken, the next trial starts from nothing.
    let _taken = open("new")?;
    let first = open("new")?.1;
    let (mut later, mut switched, mut copies) = (Vec::new(), Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let task = ["old", "new"][round % 2];
        let (checkout, seconds) = open(task)?;
        switched.push(seconds);
        let work = "for p in $(seq 10); do echo more | tee -a deps/$p/* src/$p.js > new-$p; done";
        sh(&checkout.folder(), work)?;
        drop(checkout);
        let (checkout, seconds) = open(task)?;
        later.push(seconds);
        // Each copy stays, since ext4 is slow to reuse the inodes of a deleted one.
        let copy = format!("cp -a '{}' copy-{round}", checkout.folder().display());
        copies.push(timed(|| sh(folder.path(), &copy))?.1);
    }
    Ok([first, median(later), median(switched), median(copies)])
}

fn main() -> Outcome<ExitCode> {
    let mut ratios = Map::new();
    println!(" files  first trial  later trial  other lock files    cp -a");
    for files in SIZES {
        let [first, later, switched, copy] = measure(files)?;
        println!("{files:6}  {first:9.3} s  {later:9.3} s  {switched:14.3} s  {copy:5.3} s");
        for (name, seconds) in [("first", first), ("later", later), ("other_lock_files", switched)]
        {
            ratios.insert(format!("{name}_{files}"), json!((seconds / copy * 1e3).round() / 1e3));
        }
    }
    Ok(finish(&json!(ratios), &[("later_50000", 0.0..=0.2)]))
}
