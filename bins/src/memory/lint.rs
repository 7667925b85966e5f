//! `playlab memory lint`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use playlab_memory_store::{Assistant, excerpt};
use playlab_notes_eval::lint::{self, Problem, Report, Rule};

use crate::exit::bad_answer;
use crate::output;

const EXAMPLES: &str = "Examples:
  playlab memory lint
  playlab memory lint --assistant claude-code --github";

/// Finds stale paths and commands, repeated notes and text that never loads, with no model.
/// Exits 3 if there is a problem.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A repository's root, a folder of notes, or one file
    #[arg(value_name = "DIR", default_value = ".")]
    path: PathBuf,
    /// The assistants that you use, of claude-code, codex and kimi-code [default: all]
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    assistant: Vec<Assistant>,
    /// Rules not to check, such as duplicate
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    skip: Vec<Rule>,
    /// Print the problems as annotations for GitHub Actions
    #[arg(long, conflicts_with = "json")]
    github: bool,
    /// Print the problems and the files' tokens as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let assistants = if self.assistant.is_empty() { Assistant::ALL } else { &self.assistant };
        let mut report = lint::check(&self.path, assistants)?;
        report.problems.retain(|problem| !self.skip.contains(&problem.rule));
        report.skipped.iter().for_each(output::remark);
        if self.json {
            output::json(&report)?;
        } else {
            self.show(&report, assistants)?;
        }
        if report.problems.is_empty() { Ok(()) } else { Err(bad_answer()) }
    }

    fn show(&self, report: &Report, assistants: &[Assistant]) -> anyhow::Result<()> {
        if !report.files.is_empty() {
            output::line("Estimated tokens on every call:")?;
            show_tokens(report, assistants)?;
            output::line("")?;
        }
        let here = Path::new(".").canonicalize()?;
        // GitHub finds a file by its path from the repository's top.
        let top = report.folder.ancestors().find(|folder| folder.join(".git").exists());
        let start = top.filter(|_| self.github).unwrap_or(&here);
        let form = if self.github { annotation } else { plain };
        for problem in &report.problems {
            let file = report.folder.join(&problem.file);
            output::line(form(file.strip_prefix(start).unwrap_or(&file), problem))?;
        }
        let count = |number: usize, noun: &str| {
            format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
        };
        Ok(output::line(match (report.problems.len(), report.checked) {
            (0, 0) => "No notes were found, so nothing was checked.".into(),
            (0, files) => format!("No problem in {}.", count(files, "file")),
            (problems, files) => format!(
                "{} in {} checked. To silence one, end its line with <!-- playlab: ignore -->.",
                count(problems, "problem"),
                count(files, "file")
            ),
        })?)
    }
}

fn show_tokens(report: &Report, assistants: &[Assistant]) -> anyhow::Result<()> {
    let row = |name: &str, tokens: &dyn Fn(&Assistant) -> usize| -> Vec<String> {
        let cells = assistants
            .iter()
            .map(tokens)
            .map(|tokens| if tokens == 0 { "-".into() } else { tokens.to_string() });
        cells.chain([excerpt(name, usize::MAX)]).collect()
    };
    let of = |tokens: &BTreeMap<Assistant, usize>, assistant: &Assistant| {
        tokens.get(assistant).copied().unwrap_or(0)
    };
    let mut rows: Vec<_> = report
        .files
        .iter()
        .map(|cost| row(&cost.file, &|assistant| of(&cost.tokens, assistant)))
        .collect();
    rows.push(row("in all", &|assistant| {
        report.files.iter().map(|cost| of(&cost.tokens, assistant)).sum()
    }));
    let names = assistants.iter().map(|assistant| assistant.as_str());
    Ok(output::table(&names.chain(["file"]).collect::<Vec<_>>(), &rows)?)
}

fn plain(file: &Path, Problem { rule, line, message, .. }: &Problem) -> String {
    excerpt(&format!("{}:{line}: {rule}: {message}", file.display()), usize::MAX)
}

/// A workflow command. Unescaped, a note's text could end it and start another.
fn annotation(file: &Path, Problem { rule, line, message, .. }: &Problem) -> String {
    let escaped = |text: &str| excerpt(text, usize::MAX).replace('%', "%25");
    let file = escaped(&file.to_string_lossy()).replace(':', "%3A").replace(',', "%2C");
    format!("::error file={file},line={line},title={rule}::{}", escaped(message))
}
