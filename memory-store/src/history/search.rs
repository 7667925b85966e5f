//! Full-text search over every wording that a memory ever had.

use super::{History, Revision};
use crate::Error;
use crate::vocabulary::is_unspaced;

impl History {
    /// The notes that hold every word of `query`, in any case or inflection: those of the latest
    /// version first, then the removed ones, each by relevance.
    ///
    /// No character is an operator. A query without a word, such as `->`, is looked for as it is.
    ///
    /// # Errors
    ///
    /// If the database cannot be read or is damaged. Every query is valid.
    pub fn search(&self, query: &str, limit: usize) -> Result<Vec<Revision>, Error> {
        let query = query.trim();
        let terms = query.split(|c: char| c.is_whitespace() || c.is_control());
        let words = terms.filter(|term| term.contains(char::is_alphanumeric));
        let mut phrases: Vec<String> =
            words.map(|word| format!("\"{}\"", spaced(word).replace('"', "\"\""))).collect();
        phrases.sort();
        phrases.dedup();
        let (matching, pattern) = if phrases.is_empty() {
            ("SELECT id FROM revision WHERE ?1 != '' AND instr(text, ?1)", query.into())
        } else {
            let ranked =
                "SELECT rowid FROM revision_words(?1) ORDER BY bm25(revision_words), rowid";
            (ranked, phrases.join(" "))
        };
        let mut matching = self.database.prepare_cached(matching)?;
        let mut by_id = self.database.prepare_cached("SELECT * FROM revision WHERE id = ?")?;
        let (mut present, mut removed) = (Vec::new(), Vec::new());
        let mut ids = matching.query([pattern])?;
        while present.len() < limit
            && let Some(id) = ids.next()?
        {
            for revision in by_id.query_and_then([id.get::<_, i64>(0)?], Revision::read)? {
                let revision = revision?;
                if revision.until.is_none() { &mut present } else { &mut removed }.push(revision);
            }
        }
        Ok(present.into_iter().chain(removed).take(limit).collect())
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
