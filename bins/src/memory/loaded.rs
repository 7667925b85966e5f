//! `playlab memory loaded`.

use std::path::PathBuf;

use playlab_memory_store::{Assistant, LoadedFile, Loading, Snapshot, When, excerpt};

use crate::output;

/// Shows which notes an assistant loads always, on demand or never, and their tokens.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  playlab memory loaded --assistant claude-code")]
pub struct Args {
    /// The folder that the assistant starts in, usually a repository's root
    #[arg(value_name = "DIR", default_value = ".")]
    path: PathBuf,
    /// claude-code, codex or kimi-code [default: each in turn]
    #[arg(long, value_name = "KIND")]
    assistant: Option<Assistant>,
    /// Print the files as JSON; without --assistant, a list with one object for each assistant
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let reading = Snapshot::read_assistant_notes(&self.path)?;
        reading.skipped.iter().for_each(output::remark);
        let chosen = self.assistant.as_ref().map_or(Assistant::ALL, std::slice::from_ref);
        let loadings: Vec<Loading> =
            chosen.iter().map(|&assistant| Loading::of(&reading.snapshot, assistant)).collect();
        match &loadings[..] {
            [only] if self.json => output::json(only)?,
            all if self.json => output::json(&all)?,
            all => {
                for (at, loading) in all.iter().enumerate() {
                    if at > 0 {
                        output::line("")?;
                    }
                    show(loading)?;
                }
            }
        }
        Ok(())
    }
}

fn show(loading: &Loading) -> anyhow::Result<()> {
    let title = loading.assistant.title();
    let loads_any = loading.files.iter().any(|file| file.when != When::Never);
    output::line(match loading.always_tokens() {
        _ if !loads_any => format!("{title} loads no notes here."),
        tokens => format!("{title} sends about {tokens} tokens of notes with every call."),
    })?;
    if !loading.files.is_empty() {
        let rows: Vec<_> = loading.files.iter().map(row).collect();
        output::table(&["when", "tokens", "every call", "file", "why"], &rows)?;
    }
    for file in loading.files.iter().filter(|file| file.when != When::Never) {
        let is_personal = |written: &str| written.starts_with("~/") || written.starts_with("../");
        for import in file
            .imports
            .iter()
            .filter(|import| import.path.is_none() && is_personal(&import.written))
        {
            let place = format!("{}:{}: @{}", file.file, import.line, import.written);
            output::remark(format!(
                "{} is outside the folder, and is not counted",
                excerpt(&place, 200)
            ));
        }
    }
    Ok(())
}

fn row(file: &LoadedFile) -> Vec<String> {
    let reasons = [
        file.via.as_ref().map(|link| format!("linked from {link}")),
        Some(file.reason.clone()).filter(|reason| !reason.is_empty()),
        file.cut_at_line.map(|line| format!("cut off at line {line}")),
    ];
    let why = reasons.into_iter().flatten().collect::<Vec<_>>().join("; ");
    let [name, why] = [&file.file, &why].map(|text| excerpt(text, 200));
    vec![file.when.to_string(), file.tokens.to_string(), file.always_tokens.to_string(), name, why]
}
