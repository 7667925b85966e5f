//! Full-text search over every wording that a memory ever had.

use rusqlite::params;

use super::{History, Revision};
use crate::Error;
use crate::resemblance::is_unspaced;

impl History {
    /// The notes that hold every word of `query`, in any case or inflection: those of the latest
    /// version first, then the vanished ones, each by relevance.
    ///
    /// No character is an operator. A query without a word, such as `->`, is looked for as it is.
    pub fn search(&self, query: &str, limit: usize) -> Result<Vec<Revision>, Error> {
        let query = query.trim();
        let terms = query.split(|c: char| c.is_whitespace() || c.is_control());
        let words = terms.filter(|term| term.contains(char::is_alphanumeric));
        let mut phrases: Vec<String> =
            words.map(|word| format!("\"{}\"", spaced(word).replace('"', "\"\""))).collect();
        phrases.sort();
        phrases.dedup();
        let (statement, pattern) = if phrases.is_empty() {
            let statement = "SELECT * FROM revision WHERE ?1 != '' AND instr(text, ?1)
                             ORDER BY until IS NOT NULL, id LIMIT ?2";
            (statement, query.into())
        } else {
            let statement = "SELECT revision.* FROM revision_words
                             JOIN revision ON revision.id = revision_words.rowid
                             WHERE revision_words MATCH ?1
                             ORDER BY until IS NOT NULL, rank, id LIMIT ?2";
            (statement, phrases.join(" "))
        };
        let mut statement = self.database.prepare_cached(statement)?;
        let limit = i64::try_from(limit).unwrap_or(i64::MAX);
        statement.query_and_then(params![pattern, limit], Revision::read)?.collect()
    }
}

/// FTS5 splits at spaces, so in scripts that have none each character becomes a word.
pub(super) fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unspaced(c) { spaced.extend([' ', c, ' ']) } else { spaced.push(c) }
    }
    spaced
}
