//! What the judges made of the sessions.

use std::path::Path;

use maud::{Markup, html};
use playlab_memory_store::excerpt;

use crate::analysis::format::{count, number};
use crate::analysis::judge::{Judgement, SessionRating};
use crate::report::table::table;

/// Bounds that keep the report of a large study small enough to open.
const MOST_ROWS: usize = 2000;
const LONGEST_QUOTE: usize = 200;

pub(super) fn section(folder: &Path) -> Markup {
    match Judgement::stored_in(folder) {
        Ok(Some(judgement)) => judged(&judgement),
        Ok(None) => html! {},
        Err(error) => html! { p.warning { "The ratings cannot be shown: " (error) } },
    }
}

fn judged(judgement: &Judgement) -> Markup {
    let shown = &judgement.sessions[..judgement.sessions.len().min(MOST_ROWS)];
    html! {
        @let sessions = judgement.sessions.len() / judgement.judges.len().max(1);
        p { "The panel was given " (count(sessions as u64, "session")) ". " (judgement.caveat) }
        @for warning in &judgement.warnings { p.warning { (warning) } }
        (table(&judgement.arms_table()))
        p.small { "Means over agents, with 95% intervals. Krippendorff's alpha is 1 where judges agree on every session, and 0 where they agree by chance." }
        (table(&judgement.judges_table()))
        @for ratings in shown.chunk_by(|a, b| a.agent == b.agent) {
            details.agent {
                summary { strong { (ratings[0].agent) } }
                div.wide { table {
                    tr { th { "session" } th { "judge" } @for mark in &judgement.marks { th { (mark) } } }
                    @for rating in ratings { (row(rating)) }
                } }
            }
        }
        p.small { "A score shows its first quote. All scores are in judge/ratings.csv, and all quotes in judge/judgement.json." }
    }
}

fn row(session: &SessionRating) -> Markup {
    html! {
        tr {
            td { (session.session) }
            td.whole { (session.judge) }
            @for rating in &session.marks {
                @match rating {
                    Some(rating) => td {
                        (number(rating.score))
                        @if let Some(quote) = rating.quotes.first() { " " small.faint { q { (excerpt(quote, LONGEST_QUOTE)) } } }
                    },
                    None => td.faint title=[&session.fault] { (session.absence()) },
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_report_shows_2000_ratings_with_the_start_of_a_quote() {
        let rating = json!({
            "arm": "a", "agent": "a-01", "session": 1, "judge": "j", "parts": 1,
            "marks": [{"score": 1, "quotes": ["x".repeat(300)]}],
        });
        let judgement = json!({
            "caveat": "", "marks": ["play"], "arms": [], "agreement": [null], "judges": [],
            "warnings": [], "sessions": vec![rating; 2001],
        });
        let page = judged(&serde_json::from_value(judgement).unwrap()).into_string();
        assert_eq!(page.matches("<q>").count(), 2000);
        assert!(page.contains(&"x".repeat(190)) && !page.contains(&"x".repeat(201)));
    }
}
