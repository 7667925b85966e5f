use std::fs;

use playlab_eval_suite::Study;

use crate::toy::*;

fn study(commands: &str) -> String {
    format!(
        "name = 'own'\nstage = 'command'\nevaluate.length = '1m'\n\
         arm = [{{ name = 'old', agents = 4 }}, {{ name = 'new', agents = 4, play = false }}]\n{commands}"
    )
}

#[test]
fn commands_run_beside_the_study_file_and_only_play_changes_the_memory() {
    let lab = Lab::new();
    fs::write(
        lab.0.path().join("play.sh"),
        r#"echo "$STUDY_ARM $STUDY_SESSION" >> "$MEMORY_DIR/log""#,
    )
    .unwrap();
    lab.run(&study(
        r#"play.sessions = 3
        command.play = 'sh play.sh'
        [[goal]]
        name = 'lines'
        score = 'cd "$MEMORY_DIR"; echo trial >> log; wc -l < log'
        [[goal]]
        name = 'seed'
        score = 'echo $TRIAL_SEED'"#,
    ))
    .unwrap();
    let (folder, scores) = (lab.folder(), lab.read("scores.csv"));
    let memory = folder.memories(&folder.design().agent("old-01").unwrap()).unwrap().pop().unwrap();
    assert_eq!(memory.text("log").unwrap(), "old 1\nold 2\nold 3\n");
    assert!(
        scores.contains("old-04,lines,1,4,false,ok")
            && scores.contains("new-04,lines,1,1,false,ok")
    );
    let seeds = scores.lines().filter(|row| row.contains(",seed,"));
    let seeds = seeds.map(|row| row.split(',').nth(4).unwrap().parse::<i32>().unwrap());
    assert_eq!(seeds.collect::<std::collections::BTreeSet<_>>().len(), 8);
}

#[test]
fn a_trial_that_fails_hangs_or_prints_no_number_is_shown_and_not_scored() {
    let score = "case $STUDY_ARM$STUDY_AGENT in old2) echo 5; echo no disk >&2; exit 3;; \
                 old3) sleep 600;; old4) echo done;; *) echo 5;; esac";
    let lab = Lab::new();
    let findings =
        lab.run(&study(&format!("command.score = '{score}'")).replace("1m", "3s")).unwrap();
    assert_eq!(findings.arms.sample("score", "old").unwrap().mean, Some(5.0));
    assert_eq!(lab.read("scores.csv").matches(",,false,failed\n").count(), 3);
    let page = lab.read("report.html");
    for cause in ["exit code 3\n  | no disk", "ran out of time", "is not a number"] {
        assert!(page.contains(cause), "{cause}");
    }
}

#[test]
fn a_command_that_never_works_stops_the_study_with_its_complaint() {
    let lab = Lab::new();
    let error =
        lab.run_with(&study("command.score = './scor.sh'"), jobs(1)).unwrap_err().to_string();
    assert!(
        error.starts_with("the first 5 attempts all failed") && error.contains("scor.sh"),
        "{error}"
    );
    assert_eq!(lab.run(&study("command.score = 'echo 1'")).unwrap().status.done, 8);
    let error = lab.run(&study("command.score = 'echo 2'")).unwrap_err().to_string();
    assert!(error.contains(r#"was "echo 1", and is now "echo 2""#), "{error}");
}

#[test]
fn the_files_of_a_task_do_not_become_notes() {
    let lab = Lab::new();
    fs::create_dir_all(lab.0.path().join("project/src")).unwrap();
    fs::write(lab.0.path().join("project/src/answer"), "42").unwrap();
    let commands = r#"play.sessions = 1
        [command]
        files = 'project'
        play = 'cd "$MEMORY_DIR"; cp src/answer learnt'
        score = 'echo 1'"#;
    lab.run(&study(commands)).unwrap();
    let folder = lab.folder();
    let memory = folder.memories(&folder.design().agent("old-01").unwrap()).unwrap().pop().unwrap();
    assert_eq!(memory.paths().collect::<Vec<_>>(), ["learnt"]);
}

#[test]
fn a_missing_command_or_an_idle_agent_is_a_mistake_in_the_file() {
    let fault =
        |text: String| Study::parse(&text, "s.toml".as_ref(), STAGES).err().unwrap().to_string();
    assert!(fault(study("")).contains("[command], with score ="));
    assert!(fault(study("comand.score = 'x'")).starts_with("s.toml:5: unknown key \"comand\""));
    assert!(fault(study("play.sessions = 1\ncommand.score = 'x'")).contains("play is missing"));
    let idle = study("command.score = 'x'").replace("play = false", "agent.kind = 'codex'");
    assert!(fault(idle).contains("no task for an agent"));
}

#[test]
fn quick_failures_do_not_stop_a_study_whose_slow_trial_succeeds() {
    // The first trial ends only when five others have failed, which is when no more start.
    let score = "if [ $STUDY_ARM$STUDY_AGENT != old1 ]; then echo >> failed; exit 1; fi; \
                 until [ $(cat failed | wc -l) -ge 5 ]; do sleep 0.05; done; sleep 0.3; echo 1";
    let status = Lab::new().run(&study(&format!("command.score = '{score}'"))).unwrap().status;
    assert_eq!((status.done, status.arms[0].failed_trials), (8, 3));
}
