//! Orders and replies, with an executor whose one worker is in this process.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use playlab_eval_suite::remote::{Batch, Delivery, Executor, LedgerHandler, Sender, Worker};
use playlab_eval_suite::{RunOptions, Study, StudyError};

use crate::toy::{Lab, STAGES, STUDY, calm_scores, jobs};

type Meddle = Arc<dyn Fn(Delivery) -> Delivery + Send + Sync>;

#[derive(Clone)]
struct NextDoor {
    job_worker: Arc<Worker>,
    meddle: Meddle,
    bundle: Vec<u8>,
    _folder: Arc<tempfile::TempDir>,
}

impl std::fmt::Debug for NextDoor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("next door")
    }
}

impl Executor for NextDoor {
    fn open(
        &self,
        _: &str,
        bundle: Vec<u8>,
        _: LedgerHandler,
    ) -> Result<Box<dyn Batch>, Box<dyn Error + Send + Sync>> {
        Ok(Box::new(Self { bundle, ..self.clone() }))
    }
}

impl Batch for NextDoor {
    fn attempt(&self, _: &str, order: &[u8], _: &AtomicBool) -> Delivery {
        (self.meddle)(self.job_worker.fulfil(order, Arc::new(self.clone()), &Arc::default()))
    }

    fn forget(&self, _: &str) {}
}

impl Sender for NextDoor {
    fn bundle_name(&self) -> &str {
        "only"
    }

    fn bundle(&self) -> Result<Vec<u8>, String> {
        Ok(self.bundle.clone())
    }

    fn ask_cashier(&self, _: &str) -> Option<String> {
        None
    }
}

fn options(meddle: impl Fn(Delivery) -> Delivery + Send + Sync + 'static) -> RunOptions {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), jobs(1));
    let job_worker = Worker::open("next door", folder.path(), STAGES).unwrap().into();
    let (meddle, bundle) = (Arc::new(meddle), Vec::new());
    options.executor =
        Some(Arc::new(NextDoor { job_worker, meddle, bundle, _folder: folder.into() }));
    options
}

fn run(study: &Study, out: &Path, options: RunOptions) -> Result<String, StudyError> {
    let run = study.start(out, options)?;
    run.complete(|_| {})?;
    run.report()?;
    Ok(fs::read_to_string(out.join("scores.csv")).unwrap())
}

fn command_study(lab: &Lab, more: &str, score: &str) -> Study {
    let text = format!(
        "name = 'c'\nstage = 'command'\nevaluate = {{}}\narm = [{{ name = 'a', agents = 1 }}]\n\
         command.score = '{score}'\n{more}"
    );
    Study::parse(&text, &lab.0.path().join("study/study.toml"), STAGES).unwrap()
}

fn write(lab: &Lab, name: &str) {
    let path = lab.0.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, "1").unwrap();
}

#[test]
fn four_lost_workers_a_job_change_no_score_and_five_stop_the_study() {
    let (lab, attempts) = (Lab::new(), AtomicUsize::new(0));
    let stopped = run(&lab.study(STUDY), &lab.out(), options(|_| Delivery::Lost)).unwrap_err();
    assert!(stopped.to_string().contains("5 workers went silent"), "{stopped}");
    let lose = move |delivery| {
        if attempts.fetch_add(1, Ordering::Relaxed) % 5 < 4 { Delivery::Lost } else { delivery }
    };
    assert_eq!(run(&lab.study(STUDY), &lab.out(), options(lose)).unwrap(), calm_scores(STUDY));
}

#[test]
fn a_reply_that_is_cut_short_is_no_result() {
    let lab = Lab::new();
    let cut = |delivery| match delivery {
        Delivery::Replied(reply) => Delivery::Replied(reply[..reply.len() - 1024].into()),
        other => other,
    };
    let error = run(&lab.study(STUDY), &lab.out(), options(cut)).unwrap_err().to_string();
    assert!(error.contains("cut short"), "{error}");
    assert_eq!(run(&lab.study(STUDY), &lab.out(), options(|it| it)).unwrap(), calm_scores(STUDY));
}

#[test]
fn a_worker_gets_the_files_of_a_study_but_no_hidden_ones_and_no_results() {
    let lab = Lab::new();
    for name in [
        "study/data/a",
        "study/.env",
        "study/old/study.json",
        "study/target/CACHEDIR.TAG",
        "start/.rc",
        "other",
    ] {
        write(&lab, name);
    }
    let score = "test -f data/a -a -f $MEMORY_DIR/.rc && find .. -type f | wc -l";
    let study = command_study(&lab, "template = '../start'", score);
    assert!(run(&study, &lab.out(), options(|it| it)).unwrap().contains(",2,false,ok"));
}

#[test]
fn too_many_bytes_or_folders_are_refused_before_anything_starts() {
    let lab = Lab::new();
    write(&lab, "study/big");
    let big = lab.0.path().join("study/big");
    fs::File::create(&big).unwrap().set_len(256 << 20).unwrap();
    let refusal = || {
        run(&command_study(&lab, "", "echo 1"), &lab.out(), options(|it| it))
            .unwrap_err()
            .to_string()
    };
    assert!(refusal().contains("big: with it they pass 256 MiB"));
    fs::remove_file(&big).unwrap();
    std::os::unix::fs::symlink(".", big).unwrap();
    assert!(refusal().contains("over 32 folders deep") && !lab.out().exists());
}

#[test]
fn a_worker_on_which_the_study_would_differ_declines() {
    let lab = Lab::new();
    write(&lab, "study/a");
    write(&lab, "start/notes.md");
    let study =
        command_study(&lab, &format!("template = {:?}", lab.0.path().join("start")), "echo 1");
    write(&lab, "start/more.md");
    let heard = Arc::new(Mutex::new(None));
    let listener = heard.clone();
    let listen = move |delivery| {
        *listener.lock().unwrap() = Some(delivery);
        Delivery::Stopped
    };
    assert!(run(&study, &lab.out(), options(listen)).is_err());
    let Some(Delivery::Declined(reason)) = heard.lock().unwrap().take() else { panic!() };
    assert!(reason.contains("another one there") && reason.contains("template"), "{reason}");
}
