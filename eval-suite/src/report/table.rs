//! A table of figures.

use maud::{Markup, html};

use crate::analysis::format::Table;

pub(super) fn table(table: &Table) -> Markup {
    html! {
        @if !table.rows.is_empty() {
            div.wide { table {
                tr { @for title in &table.header { th { (title) } } }
                @for row in &table.rows { tr { @for cell in row { td { (cell) } } } }
            } }
        }
    }
}
