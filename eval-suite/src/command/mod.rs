//! The stage for any task that a shell command can score.

mod setup;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;
use std::{fs, io};

use playlab_agent_harness::{
    Briefing, Errand, Fault, Halt, NotReady, Outcome, Sandbox, Status, Template, Until, WallClock,
};

use crate::folder::stored;
use crate::shell::{Ran, Shell};
use crate::{FileError, Goal, Keys, Stage, Venue, Visit};
use setup::Exercise;

const OUTPUT: &str = "output.json";
const PROMPT: &str = "You work in the folder {workspace}. Do the task that you are given, and then \
                      end your turn. The file AGENTS.md there says:\n\n{file:AGENTS.md}";

/// `stage = "command"`: one command gathers experience, and another prints a score.
#[derive(Clone, Copy, Debug)]
pub struct CommandStage;

impl Stage for CommandStage {
    fn name(&self) -> &'static str {
        "command"
    }

    fn open(&self, keys: &Keys<'_>) -> Result<Box<dyn Venue>, FileError> {
        let (play, goals) = setup::read(keys)?;
        let is_bare = |it: &Exercise| it.task.is_none() && it.command.is_some();
        if is_bare(&play) || goals.iter().any(|(_, trial)| is_bare(trial)) {
            // Such a command runs in the study file's folder, and may use anything there.
            keys.bring(Path::new("."));
        }
        Ok(Box::new(Bench { folder: keys.folder().into(), play, goals, sandbox: OnceLock::new() }))
    }

    fn score(&self, _: &str, artifacts: &Path) -> Result<Option<f64>, Fault> {
        let ran: Ran = stored::read(&artifacts.join(OUTPUT)).map_err(Fault::new)?;
        ran.score().map(Some).map_err(|reason| Fault::new(with_complaint(reason, &ran)))
    }
}

struct Bench {
    /// The study file's.
    folder: PathBuf,
    play: Exercise,
    goals: Vec<(Goal, Exercise)>,
    sandbox: OnceLock<Result<Sandbox, NotReady>>,
}

impl Venue for Bench {
    fn fingerprint(&self) -> BTreeMap<String, String> {
        Some(("play".into(), self.play.rule()))
            .into_iter()
            .filter(|(_, rule)| !rule.is_empty())
            .collect()
    }

    fn goals(&self) -> Vec<Goal> {
        self.goals.iter().map(|(goal, _)| goal.clone()).collect()
    }

    fn needs_agent(&self) -> bool {
        self.play.task.is_some() || self.goals.iter().any(|(_, trial)| trial.task.is_some())
    }

    fn template(&self) -> Option<Template> {
        None
    }

    fn briefing(&self) -> Briefing {
        let mut briefing = Briefing::default();
        (briefing.prompt, briefing.begin) = (PROMPT.into(), "{goal}".into());
        briefing.warning = "You have {remaining} left. Finish your work now.".into();
        briefing
    }

    fn prompt_with_loaded_notes(&self) -> Option<String> {
        Some(String::new())
    }

    fn host(&self, mut visit: Visit<'_>) -> Result<Outcome, Halt> {
        let trial = self.goals.iter().find(|(goal, _)| Some(goal) == visit.goal);
        let exercise = trial.map_or(&self.play, |(_, trial)| trial);
        let (began, workspace) = (Instant::now(), visit.plan.workspace.clone());
        let lent = lend(exercise, &workspace).map_err(host_fault("copy the task's files"))?;

        let mut outcome = Outcome::default();
        if let Some(task) = &exercise.task {
            (visit.plan.goal, visit.plan.until) = (Some(task.clone()), Until::FirstTurnEnds);
            outcome = visit.live(&mut WallClock::default())?;
        }
        if let Some(line) = exercise.command.as_ref().filter(|_| outcome.status == Status::Ok) {
            if let Err(halt) = self.follow_up(line, exercise, &visit) {
                (outcome.status, outcome.detail) = (halt.status, halt.detail);
            }
            if exercise.task.is_none() {
                outcome.elapsed = began.elapsed();
            }
        }
        take_back(&lent, &workspace);
        Ok(outcome)
    }
}

impl Bench {
    /// Runs the exercise's command and stores what it printed.
    fn follow_up(&self, line: &str, exercise: &Exercise, visit: &Visit<'_>) -> Result<(), Halt> {
        // The command may run what an agent wrote, so it gets no more rights than the agent had.
        let ran = match exercise.task.is_some() && visit.sandboxed {
            true => self.in_sandbox(line, exercise, visit)?,
            false => self.on_host(line, exercise, visit)?,
        };
        let stored = stored::write(&visit.artifacts.join(OUTPUT), &ran, false);
        stored.map_err(|error| Halt::new(Status::HostFault, error))?;
        match ran.fault().filter(|_| visit.goal.is_none()) {
            Some(reason) => Err(Halt::new(Status::Crashed, with_complaint(reason, &ran))),
            None => Ok(()),
        }
    }

    fn on_host(&self, line: &str, exercise: &Exercise, visit: &Visit<'_>) -> Result<Ran, Halt> {
        let plan = &visit.plan;
        let folder = if exercise.task.is_some() { &plan.workspace } else { &self.folder };
        let mut shell =
            Shell::new(line).folder(folder).timeout(plan.schedule.length).stop(&plan.stop);
        shell = variables(visit)
            .into_iter()
            .fold(shell, |shell, (name, value)| shell.env(&name, value));
        if let Some((checks, _)) = &exercise.checks {
            shell = shell.env("CHECKS_DIR", checks);
        }
        shell.env("MEMORY_DIR", &plan.workspace).run().map_err(|cause| match cause.kind() {
            io::ErrorKind::Interrupted => {
                Halt::new(Status::Interrupted, "the command was interrupted")
            }
            _ => host_fault("run the command")(cause),
        })
    }

    fn in_sandbox(&self, line: &str, exercise: &Exercise, visit: &Visit<'_>) -> Result<Ran, Halt> {
        let sandbox = self.sandbox.get_or_init(Sandbox::find).as_ref();
        let sandbox = sandbox.map_err(|cause| Halt::new(Status::HostFault, cause))?;
        let mut errand = Errand::shell(&visit.plan.workspace, line);
        errand.env = variables(visit);
        errand.env.insert("MEMORY_DIR".into(), "/workspace".into());
        if let Some((checks, _)) = &exercise.checks {
            let name = checks.file_name().unwrap_or_default().to_string_lossy();
            errand.env.insert("CHECKS_DIR".into(), format!("/opt/files/{name}"));
            errand.files.push(checks.clone());
        }
        (errand.timeout, errand.limits) = (Some(visit.plan.schedule.length), visit.plan.limits);
        errand.stop = visit.plan.stop.clone();
        sandbox.run(&errand).map(|done| Ran::new(done.code, &done.stdout, &done.stderr))
    }
}

fn variables(visit: &Visit<'_>) -> BTreeMap<String, String> {
    let variables = [
        // Any program takes a seed of 31 bits.
        ("TRIAL_SEED", (visit.plan.seed >> 33).to_string()),
        ("STUDY_ARM", visit.who.arm.clone()),
        ("STUDY_AGENT", visit.who.number.to_string()),
        ("STUDY_SESSION", visit.session.to_string()),
        ("STUDY_GOAL", visit.goal.map(|goal| goal.name.clone()).unwrap_or_default()),
    ];
    variables.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// Puts the exercise's files beside the notes, and gives their paths. A note hides a file of its name.
fn lend(exercise: &Exercise, workspace: &Path) -> io::Result<Vec<String>> {
    let Some(files) = &exercise.files else { return Ok(Vec::new()) };
    let staging = workspace.with_file_name("lent");
    files.write(&staging).map_err(io::Error::other)?;
    let mut lent = Vec::new();
    let paths = files.paths().chain(files.links().map(|(path, _)| path));
    for path in paths.filter(|path| workspace.join(path).symlink_metadata().is_err()) {
        let place = workspace.join(path);
        fs::create_dir_all(place.parent().unwrap_or(workspace))?;
        fs::rename(staging.join(path), place)?;
        lent.push(path.into());
    }
    Ok(lent)
}

/// The task's files must not become part of the memory.
fn take_back(lent: &[String], workspace: &Path) {
    // The agent may have put a link to somewhere else in the place of a folder.
    let is_inside = |path: &Path| {
        let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != workspace);
        folders.all(|folder| folder.symlink_metadata().is_ok_and(|found| found.is_dir()))
    };
    for path in lent.iter().map(|path| workspace.join(path)).filter(|path| is_inside(path)) {
        let _ = fs::remove_file(path);
    }
}

fn with_complaint(reason: String, ran: &Ran) -> String {
    ran.complaint().lines().fold(reason, |text, line| text + "\n  | " + line)
}

fn host_fault(trying_to: &str) -> impl FnOnce(io::Error) -> Halt {
    move |cause| Halt::new(Status::HostFault, format!("cannot {trying_to}: {cause}"))
}
