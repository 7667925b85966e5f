//! A comparison's report for people.

use playlab_memory_store::excerpt;

use super::{Report, TaskRow, Verdict};
use crate::display::{Table, Unit, count, dollars, markdown_text, number};

/// A comment on GitHub holds 65,536 characters.
const MAX_ROWS: usize = 200;

impl Report {
    /// The verdict as a sentence.
    pub fn headline(&self) -> String {
        let margin = match self.score.unit {
            Unit::Points => format!("{} points", number(self.margin)),
            _ => number(self.margin / 100.0),
        };
        match self.verdict {
            _ if self.identical => "Nothing that loads differs, so no trial was run.".into(),
            Verdict::Better => "The new notes are better.".into(),
            Verdict::Worse => "The new notes are worse.".into(),
            Verdict::NoWorse => format!("The new notes are no worse, within a margin of {margin}."),
            Verdict::Undecided => {
                format!("It is undecided whether the new notes are within {margin} of the old.")
            }
        }
    }

    /// The changes in score, cost and tokens.
    pub fn table(&self) -> Table {
        let (unit, mut rows) = (self.score.unit, Vec::new());
        let mut add = |name: &str, change: String, interval: Option<String>| {
            rows.push(vec![name.into(), change, interval.unwrap_or_default()]);
        };
        if let Some(difference) = self.score.difference {
            add(
                "score",
                unit.show(difference),
                self.score.interval.map(|it| unit.show_interval(it)),
            );
        }
        if let Some(ratio) = self.cost.ratio {
            let interval = self
                .cost
                .interval
                .map(|interval| format!("×{:.2} to ×{:.2}", interval.low, interval.high));
            add("cost", format!("×{ratio:.2}"), interval);
        }
        add(
            "tokens in every prompt",
            format!("{} to {}", self.tokens_before, self.tokens_after),
            None,
        );
        Table::new(vec!["measure", "change", "95% interval"], rows)
    }

    /// A row for each task, with the largest changes first.
    pub fn task_table(&self) -> Table {
        let mut tasks: Vec<&TaskRow> = self.tasks.iter().collect();
        tasks.sort_by(|a, b| (b.new - b.old).abs().total_cmp(&(a.new - a.old).abs()));
        let mut header = vec!["task", "pairs", "old", "new"];
        header.extend(self.cost.ratio.iter().flat_map(|_| ["old cost", "new cost"]));
        let row = |task: &&TaskRow| {
            let mut cells = vec![excerpt(&task.name, 60), task.pairs.to_string()];
            cells.extend([task.old, task.new].map(|mean| self.score.unit.show_mean(mean)));
            cells.extend(
                [task.old_usd, task.new_usd].map(|usd| usd.map(dollars).unwrap_or_default()),
            );
            cells.truncate(header.len());
            cells
        };
        let rows = tasks.iter().map(row).collect();
        Table::new(header, rows)
    }

    /// What it rests on, why it stopped, and what more would settle it.
    pub fn summary(&self) -> String {
        let trials = count(self.run.trials as u64, "trial");
        let tasks = count(self.tasks.len() as u64, "task");
        let text = format!("This rests on {trials}, and holds for these {tasks} alone.");
        let text = format!("{} {}", text.replace("these 1 task", "this task"), self.run.ending());
        match (self.verdict, self.remaining) {
            (Verdict::Undecided, Some(more)) => {
                let usd = more.usd.map(|usd| format!(" and {}", dollars(usd))).unwrap_or_default();
                format!("{text} About {} more trials{usd} would probably settle it.", more.trials)
            }
            (Verdict::Undecided, None) => format!("{text} No forecast of an end can be made yet."),
            _ => text,
        }
    }

    /// A comment for a pull request.
    pub fn markdown(&self) -> String {
        let mut parts = vec![format!("### playlab: {}", self.verdict.name()), self.headline()];
        if !self.identical {
            parts.push(self.table().markdown());
            parts.push(format!("{} {}", self.summary(), self.run.bill()).replace('$', "\\$"));
        }
        parts.extend(self.run.warnings.iter().map(|it| format!("Warning: {}", markdown_text(it))));
        let mut tasks = self.task_table();
        let title = match tasks.rows.len() {
            0 => return parts.join("\n\n"),
            1..=MAX_ROWS => "Each task".into(),
            all => format!("The {MAX_ROWS} of {all} tasks that changed most"),
        };
        tasks.rows.truncate(MAX_ROWS);
        parts.push(format!(
            "<details><summary>{title}</summary>\n\n{}\n\n</details>",
            tasks.markdown()
        ));
        parts.join("\n\n")
    }
}
