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

/// Prints each of some warnings.
pub fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    warnings.into_iter().for_each(|warning| remark(format!("warning: {warning}")));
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
    line(aligned(header, rows))
}

fn aligned(header: &[&str], rows: &[Vec<String>]) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt()
}

#[cfg(test)]
mod tests {
    #[test]
    fn columns_are_aligned_by_their_width_on_screen() {
        let rows = [vec!["日本".into(), "a".into()], vec!["x".into()]];
        assert_eq!(super::aligned(&["who", "note"], &rows), "who   note\n日本  a\nx");
    }
}
