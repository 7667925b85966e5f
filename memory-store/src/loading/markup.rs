//! What Claude Code acts on in a note's Markdown: comments, which it strips, and imports.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

/// Takes the comments that stand as blocks of their own out of `lines`, and keeps the lines' count.
pub(super) fn strip_comments(lines: &mut [String]) {
    let source = lines.join("\n");
    if !source.contains("<!--") {
        return;
    }
    let (mut kept, mut copied, mut depth) = (String::new(), 0, 0);
    for (event, span) in Parser::new(&source).into_offset_iter() {
        match event {
            Event::Start(Tag::HtmlBlock) if depth == 0 => {
                depth += 1;
                let is_comment = source[span.clone()].trim_start().starts_with("<!--");
                for comment in comments(&source, span).filter(|_| is_comment) {
                    kept.push_str(&source[copied..comment.start]);
                    kept.extend(source[comment.clone()].matches('\n'));
                    copied = comment.end;
                }
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    kept.push_str(&source[copied..]);
    lines.iter_mut().zip(kept.split('\n')).for_each(|(line, kept)| *line = kept.into());
}

fn comments(source: &str, mut rest: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = rest.start + source[rest.clone()].find("<!--")?;
        rest.start = start + source[start..rest.end].find("-->")? + "-->".len();
        Some(start..rest.start)
    })
}

/// Each `@path` outside code, tables and HTML, with its line from 1.
pub(super) fn mentions(lines: &[String]) -> Vec<(usize, String)> {
    let source = lines.join("\n");
    let breaks: Vec<usize> = source.match_indices('\n').map(|(at, _)| at).collect();
    let events = Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter();
    let (mut found, mut is_skipped) = (Vec::new(), false);
    for (event, span) in TextMergeWithOffset::new(events) {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Table(_)) => is_skipped = true,
            Event::End(TagEnd::CodeBlock | TagEnd::Table) => is_skipped = false,
            Event::Text(words) if !is_skipped && words.contains('@') => {
                let line = breaks.partition_point(|&at| at < span.start) + 1;
                let words = words.replace("\\ ", "\0");
                found.extend(words.split_whitespace().filter_map(path_in).map(|path| (line, path)));
            }
            _ => {}
        }
    }
    found
}

fn path_in(word: &str) -> Option<String> {
    let path = word.strip_prefix('@')?.split('#').next()?;
    let path = path.trim_end_matches(['.', ',', ':', ';', '!', '?', ')']);
    let opens = |c: char| c.is_ascii_alphanumeric() || "._-/~".contains(c);
    path.starts_with(opens).then(|| path.replace('\0', " "))
}
