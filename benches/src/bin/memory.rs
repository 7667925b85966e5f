//! How much longer each operation on a memory takes with ten times the notes.

use std::error::Error;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use playlab_benches::finish;
use playlab_benches::notes::{Fact, list};
use playlab_memory_store::{History, Snapshot, near_duplicates};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Map, json};

const SIZES: [usize; 2] = [5_000, 50_000];
const ROUNDS: usize = 9;

type Outcome = Result<(), Box<dyn Error>>;
type Operation = fn(&Memory) -> Outcome;

/// Two versions of one file. The second rewords a tenth of the notes and replaces another tenth.
struct Memory {
    versions: [Snapshot; 2],
    history: History,
}

impl Memory {
    fn new(notes: usize) -> Result<Self, Box<dyn Error>> {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut note = |at: usize| {
            let fact = Fact::random(&mut random);
            match at % 10 {
                0 => (fact.worded(0), fact.worded(1)),
                5 => (fact.worded(0), Fact::random(&mut random).worded(0)),
                _ => (fact.worded(at), fact.worded(at)),
            }
        };
        let (old, new): (Vec<String>, Vec<String>) = (0..notes).map(&mut note).unzip();
        let mut versions = [Snapshot::default(), Snapshot::default()];
        versions[0].insert("NOTES.md", list(&old))?;
        versions[1].insert("NOTES.md", list(&new))?;
        Ok(Self { history: History::of_sessions(versions.clone())?, versions })
    }

    fn save_both(&self) -> Outcome {
        let folder = tempfile::tempdir()?;
        let mut history = History::open_or_create(folder.path())?;
        self.versions.iter().try_for_each(|version| keep(history.save(version, "")?))
    }
}

fn keep<T>(result: T) -> Outcome {
    black_box(result);
    Ok(())
}

const OPERATIONS: [(&str, Operation); 7] = [
    ("entries", |it| keep(it.versions[0].entries())),
    ("erase", |it| keep(it.versions[0].erase(|entry| entry.text.contains("faster")))),
    ("near_duplicates", |it| keep(near_duplicates(&it.versions[0].entries()))),
    ("snapshot", Memory::save_both),
    ("diff", |it| keep(it.versions[0].changes_to(&it.versions[1]))),
    ("blame", |it| keep(it.history.blame(1)?)),
    ("search", |it| keep(it.history.search("faster than", 20)?)),
];

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let memories = [Memory::new(SIZES[0])?, Memory::new(SIZES[1])?];
    let mut ratios = Map::new();
    println!("{:16} {:>9} {:>9}  ratio", "notes", SIZES[0], SIZES[1]);
    for (name, operation) in OPERATIONS {
        // The sizes take turns and do equal work, so that other load slows both alike.
        let mut best = [f64::INFINITY; 2];
        for at in (0..2 * ROUNDS).map(|turn| turn % 2) {
            let (repeats, start) = (SIZES[1] / SIZES[at], Instant::now());
            (0..repeats).try_for_each(|_| operation(&memories[at]))?;
            best[at] = best[at].min(start.elapsed().as_secs_f64() * 1000.0 / repeats as f64);
        }
        let ratio = (best[1] / best[0] * 10.0).round() / 10.0;
        println!("{name:16} {:6.1} ms {:6.1} ms  {ratio}", best[0], best[1]);
        ratios.insert(name.into(), json!(ratio));
    }
    Ok(finish(&json!(ratios), &OPERATIONS.map(|(name, _)| (name, 0.0..=12.0))))
}
