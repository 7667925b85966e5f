//! Results on stdout and remarks on stderr, with no panic when either is closed.

use std::fmt::Display;
use std::io::{self, Write};

use playlab_notes_eval::display::Table;
use serde::Serialize;

/// Prints a result for people.
pub fn line(text: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        // The command goes on, so that a check which is piped to `head` still fails.
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Prints a result for machines, on one line.
pub fn json(value: &impl Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

/// Prints progress or a warning.
pub fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Prints a table and an empty line, unless it has no rows.
pub fn section(content: &Table) -> io::Result<()> {
    if content.rows.is_empty() {
        return Ok(());
    }
    table(&content.header, &content.rows).and_then(|()| line(""))
}

/// Prints rows in aligned columns under a header.
pub fn table(header: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    let header: Vec<String> = header.iter().map(ToString::to_string).collect();
    let all = || std::iter::once(&header).chain(rows);
    let width = |column: usize| {
        let cells = all().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    for row in all() {
        let padded = |(cell, &width): (&String, &usize)| format!("{cell:width$}");
        let cells: Vec<String> = row.iter().zip(&widths).map(padded).collect();
        line(cells.join("  ").trim_end())?;
    }
    Ok(())
}
