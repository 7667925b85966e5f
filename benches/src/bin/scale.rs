//! One CPU-bound study on the local pool, on one Temporal worker and on two.

use std::error::Error;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const ROUNDS: usize = 3;
/// Hours of play by the scripted explorer: physics and little else, for some seconds each.
const STUDY: &str = r#"
name = "scale"
stage = "island"
clock = "stepped"
play = { sessions = 2, length = "1h" }
arm = [{ name = "played", agents = 8, agent.kind = "explorer" }]
"#;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Killed when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Site {
    folder: tempfile::TempDir,
    port: u16,
}

impl Site {
    fn command(&self, program: &Path, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(line.split_whitespace()).current_dir(&self.folder);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    fn start_temporal(&self) -> Outcome<Process> {
        let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("../.tools/temporal/bin/temporal");
        let port = self.port;
        let line =
            format!("server start-dev --ip 127.0.0.1 --port {port} --headless --db-filename db");
        let server = Process(self.command(&program, &line).spawn()?);
        let line = format!("operator namespace describe -n default --address 127.0.0.1:{port}");
        for _ in 0..100 {
            if self.command(&program, &line).status()?.success() {
                return Ok(server);
            }
            thread::sleep(Duration::from_millis(200));
        }
        Err("Temporal did not start".into())
    }

    /// The seconds from the start of `study run` to its end. No workers means the local pool.
    fn time(&self, workers: usize, round: usize) -> Outcome<f64> {
        let name = format!("round-{round}-workers-{workers}");
        let place = format!("--temporal 127.0.0.1:{} --store store --queue {name}", self.port);
        let (worker, line) = (beside("playlab-worker")?, format!("jobs --slots 1 {place}"));
        let start = |number| {
            self.command(&worker, &format!("{line} --folder {name}-{number}")).spawn().map(Process)
        };
        let _workers = (0..workers).map(start).collect::<Result<Vec<_>, _>>()?;
        let flags = if workers == 0 { "--jobs 1" } else { &place };
        let line = format!("study run study.toml --out {name} {flags}");
        let began = Instant::now();
        let ran = self.command(&beside("playlab")?, &line).stderr(Stdio::piped()).output()?;
        if !ran.status.success() {
            return Err(String::from_utf8_lossy(&ran.stderr).into());
        }
        let seconds = began.elapsed().as_secs_f64();
        println!("round {round}, {workers} workers: {seconds:.1} s");
        Ok(seconds)
    }
}

fn beside(program: &str) -> Outcome<PathBuf> {
    Ok(env::current_exe()?.with_file_name(program))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2] * 1e3).round() / 1e3
}

fn main() -> Outcome<()> {
    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
    let site = Site { folder: tempfile::tempdir()?, port };
    fs::write(site.folder.path().join("study.toml"), STUDY)?;
    let _server = site.start_temporal()?;
    let (mut overhead, mut two_workers) = (Vec::new(), Vec::new());
    for round in 1..=ROUNDS {
        let (local, one, two) = (site.time(0, round)?, site.time(1, round)?, site.time(2, round)?);
        overhead.push(one / local);
        two_workers.push(two / one);
    }
    let (two_workers, overhead) = (median(two_workers), median(overhead));
    println!("{}", serde_json::json!({"two_workers": two_workers, "overhead": overhead}));
    Ok(())
}
