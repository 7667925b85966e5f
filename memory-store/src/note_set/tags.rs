//! Tags that wrap notes, such as `<testing>` and `</testing>`. Like headings, they are no notes.

use crate::text::Text;

/// Empties the lines that hold only a tag at the margin, outside code, so that Markdown sees the
/// notes between them. Gives the lines of each pair from 0, inner pairs first.
pub(super) fn take(text: &mut Text) -> Vec<(usize, usize)> {
    let (mut pairs, mut open, mut in_code) = (Vec::new(), Vec::<(usize, &str)>::new(), false);
    for (at, line) in text.lines.iter().enumerate() {
        in_code ^= ["```", "~~~"].iter().any(|fence| line.text.trim_start().starts_with(fence));
        let inside = line.text.trim_end().strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        let Some(inside) = inside.filter(|inside| !in_code && !inside.contains(['<', '>'])) else {
            continue;
        };
        match inside.strip_prefix('/') {
            None => open.push((at, inside.split(' ').next().unwrap_or(inside))),
            Some(name) => {
                if let Some(place) = open.iter().rposition(|(_, opened)| *opened == name) {
                    pairs.push((open[place].0, at));
                    open.truncate(place);
                }
            }
        }
    }
    for at in pairs.iter().flat_map(|&(first, last)| [first, last]) {
        text.lines[at].text = "".into();
    }
    pairs
}
