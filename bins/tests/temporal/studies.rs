//! Studies and audits on workers.

use std::fs;

use serde_json::Value;

use crate::site::{Process, Site, ends, wait_until};

const RUN: &str = "study run study.toml --out out";
const STUDY: &str = r#"
name = "hardy"
stage = "command"
play.sessions = 5
evaluate.repeats = 2
arm = [{ name = "played", agents = 4 }, { name = "fresh", agents = 4, play = false }]
ablation = [{ name = "cut", from = { arm = "played", best = "score" }, erase = "first", repeats = 2 }]
command = { play = "sh play.sh", score = '(cat "$MEMORY_DIR"/*; echo $TRIAL_SEED) | cksum | cut -d " " -f 1' }
"#;
/// A session hangs between its two notes while there is a file `hold-` and its number.
const PLAY: &str = r#"
echo "- first private-note $TRIAL_SEED" >> "$MEMORY_DIR/notes.md"
[ -z "$WORKER" ] || echo "$WORKER $STUDY_AGENT $STUDY_SESSION" >> "$SITE/begun"
while [ -e "$SITE/hold-$STUDY_SESSION" ]; do sleep 0.1; done
echo "- second, of $(cksum < "$MEMORY_DIR/notes.md")" >> "$MEMORY_DIR/notes.md"
"#;

/// With the study's tables from a run on this machine.
fn site_with_study() -> Site {
    let site = Site::new();
    site.write("home/study.toml", STUDY);
    site.write("home/play.sh", PLAY);
    ends(0, &mut site.here("study run study.toml --out calm"));
    site
}

#[track_caller]
fn assert_same_tables(site: &Site) {
    for table in ["scores.csv", "ablations.csv"] {
        let calm = site.read(&format!("home/calm/{table}"));
        assert!(calm.contains(",ok"));
        assert_eq!(site.read(&format!("home/out/{table}")), calm);
    }
}

fn hold(site: &Site, sessions: impl IntoIterator<Item = u32>) {
    sessions.into_iter().for_each(|session| site.write(&format!("hold-{session}"), ""));
}

fn release(site: &Site, session: u32) {
    fs::remove_file(site.path(&format!("hold-{session}"))).unwrap();
}

fn begun(site: &Site, session: u32) -> usize {
    site.read("begun").lines().filter(|line| line.ends_with(&format!(" {session}"))).count()
}

fn all_begin(site: &Site, session: u32) {
    wait_until(&format!("session {session}"), || begun(site, session) >= 4);
}

#[test]
fn kills_and_outages_leave_the_tables_of_a_calm_local_run() {
    let mut site = site_with_study();
    site.start_s3();
    hold(&site, 1..=5);
    let mut workers = [site.worker("a", 2), site.worker("b", 2)];
    let mut run = site.start(&mut site.on_workers(RUN));

    all_begin(&site, 1);
    workers[0].kill();
    workers[0] = site.worker("a", 2);
    run.says("a worker went silent");
    wait_until("its two jobs to run again", || begun(&site, 1) >= 6);
    release(&site, 1);

    all_begin(&site, 2);
    site.temporal = None;
    run.says("waiting for the Temporal server");
    release(&site, 2);
    site.start_temporal();
    run.says(&format!("{} is back", site.address));

    all_begin(&site, 3);
    site.s3 = None;
    release(&site, 3);
    workers[1].says("waiting for the store s3://studies/team");
    site.start_s3();
    workers[1].says("the store s3://studies/team is back");

    all_begin(&site, 4);
    run.kill();
    release(&site, 4);
    release(&site, 5);
    site.start(&mut site.on_workers(RUN)).ends(0);

    assert_same_tables(&site);
    // Only the killed worker's sessions were played twice.
    assert_eq!([1, 2, 3, 4, 5].map(|session| begun(&site, session)), [6, 4, 4, 4, 4]);
    assert!(site.temporal_has_seen("playlab-job") && !site.temporal_has_seen("private-note"));
    assert!(!site.temporal_has_seen("dummy-secret"));
}

#[test]
fn a_worker_that_wakes_up_late_does_no_harm_and_sigterm_drains_one() {
    let site = site_with_study();
    hold(&site, [1, 2]);
    let mut sleeper = site.worker("sleeper", 4);
    let mut run = site.start(&mut site.on_workers(RUN));
    all_begin(&site, 1);
    sleeper.signal("STOP");
    release(&site, 1);
    let mut other = site.worker("other", 4);
    all_begin(&site, 2);
    sleeper.signal("CONT");

    other.signal("TERM");
    other.says("stopping");
    release(&site, 2);
    other.ends(0);
    run.ends(0);
    assert_same_tables(&site);
    assert_eq!([1, 2].map(|session| begun(&site, session)), [8, 4]);
    sleeper.signal("TERM");
    sleeper.ends(0);
    let left =
        ends(0, &mut site.command("find", "../store ../other/files ../sleeper/files -type f"));
    assert!(left.lines().all(|it| it.ends_with(".lock") || it.ends_with(".TAG")), "{left}");

    // Whatever the size of a study, each history is this small.
    let listed = ends(0, &mut site.temporal_command("workflow list --output json"));
    let listed: Vec<Value> = serde_json::from_str(&listed).unwrap();
    let number = |it: &Value, key: &str| it[key].as_str().map_or(0, |it| it.parse().unwrap());
    assert!(listed.iter().filter(|it| number(it, "historyLength") > 0).count() > 30);
    assert!(listed.iter().all(|it| number(it, "historyLength") < 20));
    assert!(listed.iter().all(|it| number(it, "historySizeBytes") < 8000));
}

#[test]
fn ctrl_c_ends_the_jobs_on_the_workers_and_a_local_run_goes_on_from_there() {
    let site = site_with_study();
    hold(&site, [3]);
    let mut run = site.start(&mut site.on_workers(RUN));
    run.says("waiting for a worker");
    let mut worker = site.worker("a", 4);
    all_begin(&site, 3);
    run.signal("INT");
    assert!(run.ends(1).contains("Finished jobs are kept"));
    worker.signal("TERM");
    worker.ends(0);

    release(&site, 3);
    ends(0, &mut site.here(RUN));
    assert_same_tables(&site);
}

#[test]
fn a_worker_of_another_version_or_with_another_store_says_so() {
    let site = Site::new();
    site.write(
        "home/study.toml",
        &STUDY.replace("= 4", "= 1").replace("sh play.sh", "echo - first > $MEMORY_DIR/a.md"),
    );
    let mut run = site.start(&mut site.on_workers(&format!("{RUN} --jobs 1")));
    let orders = || fs::read_dir(site.path("store/playlab/orders")).into_iter().flatten().flatten();
    let is_whole = |order: &fs::DirEntry| !order.file_name().to_string_lossy().contains('#');
    wait_until("an order", || orders().any(|order| is_whole(&order)));
    let order = orders().find(is_whole).unwrap().path();
    let version = format!("\"playlab\":\"{}\"", env!("CARGO_PKG_VERSION"));
    let changed = fs::read_to_string(&order).unwrap().replace(&version, "\"playlab\":\"9.9.9\"");
    fs::write(order, changed).unwrap();
    let worker = site.worker("a", 1);
    hear_a_refusal(&run, &worker, "the job is for 9.9.9");
    run.ends(0);

    let mut run =
        site.start(&mut site.on_workers("study run study.toml --out other --queue second"));
    let astray = site.start(&mut site.playlab_worker("jobs --store elsewhere --queue second"));
    hear_a_refusal(&run, &astray, "give it the same store");
    let _fit = site.start(site.worker_command("b", 1).args(["--queue", "second"]));
    run.ends(0);
    assert_eq!(site.read("home/other/scores.csv"), site.read("home/out/scores.csv"));
}

pub fn hear_a_refusal(run: &Process, worker: &Process, reason: &str) {
    run.says(reason);
    worker.says(reason);
}

#[test]
fn an_island_of_ones_own_and_both_kinds_of_audit_give_what_they_give_locally() {
    let site = Site::new();
    let _workers = [site.worker("a", 1), site.worker("b", 1)];
    ends(0, &mut site.here("world new ../my-world"));
    let study = "name = 'own'\nstage = 'island'\nclock = 'stepped'\nworld = '../my-world'\n\
                 play = { sessions = 1, length = '20s' }\nevaluate.length = '5s'\n\
                 arm = [{ name = 'played', agents = 2, agent.kind = 'explorer' }]";
    site.write("home/study.toml", study);
    ends(0, &mut site.here("study run study.toml --out calm"));
    ends(0, &mut site.on_workers(RUN));
    assert!(site.read("home/calm/scores.csv").contains(",ok"));
    assert_eq!(site.read("home/out/scores.csv"), site.read("home/calm/scores.csv"));
    ends(0, &mut site.here("study verify out"));

    let audit = |study| format!("memory audit {study} --agent played-01 --trials 16 --json");
    assert_eq!(
        ends(0, &mut site.on_workers(&audit("out"))),
        ends(0, &mut site.here(&audit("calm")))
    );

    site.write("home/notes/a.md", "- Cubes are red.\n- Never jump.\n- The sea is wide.\n");
    site.write("home/score.sh", "grep -c jump \"$MEMORY_DIR/a.md\" || true");
    let audit =
        |mut command: std::process::Command| ends(0, command.args(["--run", "sh score.sh"]));
    let line = "memory audit notes --trials 32 --json";
    let found = audit(site.on_workers(line));
    assert!(found.contains("Never jump.") && found.contains("helps"), "{found}");
    assert_eq!(found, audit(site.here(line)));
}
