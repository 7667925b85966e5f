//! `scores.csv`, `ablations.csv` and `curves.csv`.

use std::fs;
use std::path::Path;

use super::Record;
use crate::compare::Row;
use crate::folder::write_whole;
use crate::plan::surgery::Surgery;
use crate::{Job, StudyError, Task};

const TRIAL: [&str; 6] = ["agent", "goal", "repeat", "score", "censored", "status"];

impl Record<'_> {
    pub fn write_tables(&self) -> Result<(), StudyError> {
        let design = self.folder.design();
        let mut trials = self.trials();
        trials.sort_by_key(|(row, repeat)| {
            (row.arm.clone(), row.agent.clone(), row.goal.clone(), *repeat)
        });
        let scores = trials
            .iter()
            .map(|(row, repeat)| [vec![text(&row.arm)], cells(row, u64::from(*repeat))].concat());
        self.write("scores.csv", [&["arm"][..], &TRIAL].concat(), scores.collect())?;

        let mut ablations = Vec::new();
        for (ablation, plan) in design.ablations.iter().zip(&self.plan.ablations) {
            let trials = plan.made().into_iter().flat_map(|plan| &plan.trials);
            for (variant, jobs) in Surgery::VARIANTS.into_iter().zip(trials) {
                ablations.extend(jobs.iter().map(|job| self.rerun([&ablation.name, variant], job)));
            }
        }
        self.write_reruns("ablations.csv", ["ablation", "variant"], ablations)?;

        let mut curves = Vec::new();
        for point in self.plan.curves.iter().flatten() {
            let session = point.session.to_string();
            curves
                .extend(point.trials.iter().map(|job| self.rerun([&job.agent.arm, &session], job)));
        }
        self.write_reruns("curves.csv", ["arm", "after_session"], curves)
    }

    fn rerun(&self, first: [&str; 2], job: &Job) -> Vec<String> {
        let row = Row { agent: Some(job.agent.to_string()), ..self.row("", job) };
        let repeat = if let Task::Rerun { repeat, .. } = job.task { repeat } else { 1 };
        [first.map(text).to_vec(), cells(&row, repeat), vec![job.folder().display().to_string()]]
            .concat()
    }

    fn write_reruns(
        &self,
        name: &str,
        first: [&str; 2],
        rows: Vec<Vec<String>>,
    ) -> Result<(), StudyError> {
        if rows.is_empty() {
            // It may be left from a study file that had such trials.
            let _ = fs::remove_file(self.folder.path().join(name));
            return Ok(());
        }
        self.write(name, [&first[..], &TRIAL, &["folder"]].concat(), rows)
    }

    fn write(
        &self,
        name: &str,
        header: Vec<&str>,
        rows: Vec<Vec<String>>,
    ) -> Result<(), StudyError> {
        write_csv(&self.folder.path().join(name), &header, &rows)
    }
}

pub(crate) fn write_csv(
    path: &Path,
    header: &[&str],
    rows: &[Vec<String>],
) -> Result<(), StudyError> {
    let mut bytes = Vec::new();
    let mut table = csv::Writer::from_writer(&mut bytes);
    let written = table
        .write_record(header)
        .and_then(|()| rows.iter().try_for_each(|row| table.write_record(row)));
    drop(table);
    written.map_err(|cause| StudyError::io("write", path)(cause.into()))?;
    write_whole(path, &bytes, false)
}

fn cells(row: &Row, repeat: u64) -> Vec<String> {
    vec![
        text(row.agent.as_deref().unwrap_or_default()),
        text(&row.goal),
        repeat.to_string(),
        row.score.map(|score| score.to_string()).unwrap_or_default(),
        row.censored.to_string(),
        row.status.clone(),
    ]
}

/// A spreadsheet would run a name that starts like a formula.
pub(crate) fn text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.into() }
}
