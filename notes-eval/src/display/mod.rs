//! Numbers, tables and axes, as every report shows them.

mod axis;
mod unit;

use playlab_memory_store::excerpt;

pub use axis::Axis;
pub use unit::Unit;

/// Text in rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The columns' titles.
    pub header: Vec<&'static str>,
    /// The cells, row by row.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these titles and cells.
    pub fn new(header: Vec<&'static str>, rows: Vec<Vec<String>>) -> Self {
        Self { header, rows }
    }

    /// As a Markdown table, whose cells stay text.
    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let header = line(self.header.iter().map(|title| markdown_text(title)).collect());
        let rows =
            self.rows.iter().map(|row| line(row.iter().map(|it| markdown_text(it)).collect()));
        let rule = line(vec!["---".into(); self.header.len()]);
        [header, rule].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
    }
}

/// `text` on one line of Markdown, where it makes no markup, link or mention.
pub(crate) fn markdown_text(text: &str) -> String {
    let escaped = |c: char| match c {
        // GitHub links a name after these even if they are escaped, but not past a joiner.
        '@' | '#' => format!("{c}\u{2060}"),
        ':' => "\u{2060}:".into(),
        '<' => "&lt;".into(),
        _ if "\\`*_[]>|~&$!".contains(c) => format!("\\{c}"),
        _ => c.into(),
    };
    excerpt(text, usize::MAX).chars().map(escaped).collect()
}

/// Three digits that count, or more before the point.
pub fn number(value: f64) -> String {
    if value != 0.0 && !(1e-4..1e12).contains(&value.abs()) {
        return format!("{value:.2e}");
    }
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    let text = format!("{:.decimals$}", value + 0.0);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// As [`number`], with a plus before a positive one.
pub fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, number(value))
}

/// Dollars and cents, or two digits that count for less than ten cents.
pub fn dollars(usd: f64) -> String {
    let decimals = if usd > 0.0 { (1.0 - usd.log10().floor()).clamp(2.0, 6.0) as usize } else { 2 };
    format!("${usd:.decimals$}")
}

/// The first few of `names`, and how many more there are.
pub fn some_of(names: &[impl AsRef<str>], most: usize) -> String {
    let first = names.iter().take(most).map(|name| excerpt(name.as_ref(), 60));
    let first = first.collect::<Vec<_>>().join(", ");
    if names.len() > most { format!("{first} and {} more", names.len() - most) } else { first }
}

/// `1 note` or `2 notes`.
pub fn count(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits_and_every_whole_one() {
        let shown = [0.0, -0.0, 2.0, 100.0, 10.349, 0.012_34, 3600.4, -1e300].map(number);
        assert_eq!(shown, ["0", "0", "2", "100", "10.3", "0.0123", "3600", "-1.00e300"]);
    }
}
