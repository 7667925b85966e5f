//! Where a file's lines lie in its bytes: enough to erase entries without parsing it again.

use std::ops::Range;

use crate::entry::{Bullet, Format};
use crate::text::Text;
use crate::{Entry, EntryKind};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    lines: Vec<LineSpan>,
}

#[derive(Clone, Debug)]
struct LineSpan {
    start: usize,
    break_at: usize,
    end: usize,
    /// Whether Markdown would read it as more of a paragraph right above it.
    can_continue: bool,
}

/// Lines in a row that go, counted from 0, and the kind of entry that they held.
pub(crate) struct Erasure {
    pub lines: Range<usize>,
    pub kind: EntryKind,
}

impl Layout {
    pub fn of(path: &str, text: &Text) -> Self {
        let is_markdown = Format::of(path, text) == Format::Markdown;
        let lines = text.lines.iter().map(|line| LineSpan {
            start: line.span.start,
            break_at: line.break_at,
            end: line.span.end,
            can_continue: is_markdown && !line.is_blank() && !opens_a_block(&line.text),
        });
        Self { lines: lines.collect() }
    }

    /// The file's `bytes` without the lines of the `lost` entries. Both lists are in order.
    pub fn erase(&self, bytes: &[u8], lost: &[&Entry], kept: &[&Entry]) -> Vec<u8> {
        let runs = lost.chunk_by(|a, b| a.last_line + 1 == b.line).map(|run| Erasure {
            lines: run[0].line - 1..run[run.len() - 1].last_line,
            kind: if run.iter().all(|entry| entry.kind == run[0].kind) {
                run[0].kind
            } else {
                EntryKind::Paragraph
            },
        });
        self.erase_lines(bytes, runs, kept)
    }

    pub fn erase_lines(
        &self,
        bytes: &[u8],
        runs: impl Iterator<Item = Erasure>,
        kept: &[&Entry],
    ) -> Vec<u8> {
        let mut result = Vec::with_capacity(bytes.len());
        let mut copied = 0;
        let mut passed = 0;
        for Erasure { lines, kind } in runs {
            let (first, last) = (lines.start, lines.end - 1);
            result.extend(&bytes[copied..self.lines[first].start]);
            passed += kept[passed..].iter().take_while(|entry| entry.last_line <= first).count();
            let above = passed.checked_sub(1).filter(|&at| kept[at].last_line == first);
            // Where two neighbours would become one note, a line break stays between them.
            let would_join = above.is_some_and(|above| {
                !matches!(kept[above].kind, EntryKind::Code | EntryKind::Heading)
            }) && self.lines.get(last + 1).is_some_and(|below| below.can_continue)
                && !matches!(kind, EntryKind::TableRow | EntryKind::Import);
            copied = if would_join { self.lines[last].break_at } else { self.lines[last].end };
        }
        result.extend(&bytes[copied..]);
        result
    }
}

fn opens_a_block(line: &str) -> bool {
    Bullet::parse(line).is_some()
        || line.starts_with("```")
        || line.strip_prefix('#').is_some_and(|rest| rest.starts_with([' ', '#']))
}
