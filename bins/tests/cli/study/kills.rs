//! Kills, Ctrl-C and a full disk.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use super::{Lab, RUN, ends};

/// Every job takes a while, starts a process that outlives it, and depends on all before it.
/// While the file `hold` exists, the second sessions hang between their two notes.
const STUDY: &str = r#"
name = "hardy"
stage = "command"
play.sessions = 8
evaluate.repeats = 2
arm = [{ name = "played", agents = 10 }, { name = "fresh", agents = 10, play = false }]
ablation = [{ name = "cut", from = { arm = "played", best = "score" }, erase = "first", repeats = 4 }]

[command]
play = '''
sleep 654 & echo $! >> pids
echo "- first $TRIAL_SEED" >> "$MEMORY_DIR/notes.md"
while [ -e hold -a $STUDY_SESSION = 2 ]; do touch held; sleep 0.1; done
sleep ${PAUSE:-0}
echo "- second, of $(cksum < "$MEMORY_DIR/notes.md")" >> "$MEMORY_DIR/notes.md"
[ -z "$FILL" -o $STUDY_SESSION != 5 ] || cat /dev/zero > "$FILL/filler" || true
'''
score = 'sleep ${PAUSE:-0}; (cat "$MEMORY_DIR"/*; echo $TRIAL_SEED) | cksum | cut -d " " -f 1'
"#;

fn tables(lab: &Lab) -> [String; 2] {
    ["out/scores.csv", "out/ablations.csv"].map(|name| lab.read(name))
}

fn calm_tables() -> [String; 2] {
    let lab = Lab::new(STUDY);
    ends(0, &mut lab.study(&RUN));
    tables(&lab)
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(60), "waited in vain");
        sleep(Duration::from_millis(10));
    }
}

fn assert_nothing_is_left_running(lab: &Lab) {
    let runs = |pid: &str| {
        fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|it| it == b"sleep\x00654\0")
    };
    wait_until(|| !lab.read("pids").lines().any(runs));
}

fn start(lab: &Lab) -> Child {
    let mut command = lab.study(&RUN);
    command.args(["--jobs", "2"]).env("PAUSE", "0.1");
    command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn fifty_kills_give_the_scores_of_a_calm_run() {
    let lab = Lab::new(STUDY);
    let mut random = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_nanos() as u64;
    let mut done = 0;
    for _ in 0..50 {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let mut run = start(&lab);
        // Fifty lives this short cannot finish the study, so every kill hits a run.
        sleep(Duration::from_millis((random >> 33) % 240));
        run.kill().unwrap();
        let ended = run.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), None, "{}", String::from_utf8_lossy(&ended.stderr));
        if lab.path("out/study.json").exists() {
            let now = lab.status()["done"].as_u64().unwrap();
            assert!(now >= done, "a finished job was lost");
            done = now;
        }
    }
    assert!(done > 0 && lab.path("out/aside").exists());
    assert_nothing_is_left_running(&lab);
    ends(0, &mut lab.study(&RUN));
    assert_eq!(tables(&lab), calm_tables());
    assert_eq!(fs::read_dir(lab.path("tmp")).unwrap().count(), 0);
}

#[test]
fn kills_that_hit_the_clearing_up_leave_no_temporary_folder() {
    let lab = Lab::new(
        "name = 'x'\nstage = 'command'\nplay.sessions = 1\narm = [{ name = 'a', agents = 8 }]\n\
         command = { play = 'sleep ${PAUSE:-0}', score = 'echo 1' }",
    );
    let count = |folder| fs::read_dir(lab.path(folder)).map_or(0, Iterator::count);
    let run_until = |condition: &dyn Fn() -> bool| {
        let mut command = lab.study(&RUN);
        command.args(["--jobs", "8"]).env("PAUSE", "99").stderr(Stdio::null());
        let mut run = command.spawn().unwrap();
        // No sleep, since the moment is short.
        while !condition() {
            assert_eq!(run.try_wait().unwrap(), None);
        }
        run.kill().and_then(|()| run.wait()).unwrap();
    };
    for _ in 0..20 {
        run_until(&|| count("tmp") == 8);
        let before = count("out/aside");
        run_until(&|| count("out/aside") > before);
        assert!(count("tmp") <= count("out/running"), "a temporary folder was forgotten");
    }
    ends(0, &mut lab.study(&RUN));
    assert_eq!(count("tmp"), 0);
}

#[test]
fn a_running_study_shows_its_jobs_refuses_a_second_run_and_stops_for_a_signal() {
    let calm = calm_tables();
    for signal in ["-INT", "-TERM", "-KILL"] {
        let lab = Lab::new(STUDY);
        lab.write("hold", "");
        let run = start(&lab);
        wait_until(|| lab.path("held").exists());
        let (status, _) = ends(0, &mut lab.study(&["status", "out"]));
        assert!(
            status.starts_with("hardy: running") && status.contains(" session 2\n"),
            "{status}"
        );
        assert!(ends(1, &mut lab.study(&RUN)).1.contains("out is in use"));

        ends(0, lab.command("sh").args(["-c", &format!("kill {signal} {}", run.id())]));
        let ended = run.wait_with_output().unwrap();
        if signal != "-KILL" {
            assert_eq!(ended.status.code(), Some(1));
            assert!(String::from_utf8_lossy(&ended.stderr).contains("run the same command again"));
        }
        assert_nothing_is_left_running(&lab);

        fs::remove_file(lab.path("hold")).unwrap();
        ends(0, &mut lab.study(&RUN));
        assert_eq!(tables(&lab), calm);
        let kept = fs::read_dir(lab.path("out/aside")).unwrap().map(|attempt| {
            fs::read_to_string(attempt.unwrap().path().join("workspace/notes.md"))
                .unwrap_or_default()
        });
        assert!(kept.map(|notes| notes.lines().count()).any(|lines| lines == 3));
    }
}

#[test]
fn a_full_disk_stops_the_study_and_costs_no_result() {
    // A small file system of its own holds the study's folder, and then the workspaces.
    let script = r#"
        FILL=$PWD/$1 "$0" study run study.toml --out out; echo "full: $?"
        rm "$1/filler"
        "$0" study run study.toml --out out >&2; echo "freed: $?"
        cp out/scores.csv out/ablations.csv ."#;
    let calm = calm_tables();
    for disk in ["out", "tmp"] {
        let lab = Lab::new(STUDY);
        let mut command = lab.command("bwrap");
        command.args(["--dev-bind", "/", "/", "--size", "8000000", "--tmpfs"]).arg(lab.path(disk));
        command.args(["sh", "-c", script, env!("CARGO_BIN_EXE_playlab"), disk]);
        let (codes, remarks) = ends(0, &mut command);
        assert_eq!(codes, "full: 1\nfreed: 0\n", "{remarks}");
        let error = remarks.lines().find(|line| line.starts_with("error: ")).unwrap();
        assert!(error.contains("No space left"), "{error}");
        assert_eq!([lab.read("scores.csv"), lab.read("ablations.csv")], calm);
    }
}
