//! Items of lists, whichever sign they were typed with.

const SIGNS: [char; 14] = ['-', '*', '+', '•', '◦', '▪', '▫', '‣', '⁃', '●', '○', '·', '–', '—'];

/// A line that opens an item of a list.
pub(crate) struct Bullet<'a> {
    pub indent: &'a str,
    /// Such as `*` or `12.`.
    pub sign: &'a str,
    /// What follows the sign, with the space between them.
    pub rest: &'a str,
}

impl<'a> Bullet<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let body = line.trim_start_matches([' ', '\t']);
        let after_digits = body.trim_start_matches(|c: char| c.is_ascii_digit());
        let rest = match body.len() - after_digits.len() {
            0 => body.strip_prefix(SIGNS)?,
            1..=9 => after_digits.strip_prefix(['.', ')'])?,
            _ => return None,
        };
        let (indent, sign) = (&line[..line.len() - body.len()], &body[..body.len() - rest.len()]);
        rest.chars().next().is_none_or(char::is_whitespace).then_some(Self { indent, sign, rest })
    }

    pub fn is_numbered(&self) -> bool {
        self.sign.ends_with(['.', ')'])
    }
}

/// An item's text without its own sign, and with `-` as the sign of its children.
pub(super) fn text<'a>(mut lines: impl Iterator<Item = &'a str>) -> String {
    let first = lines.next().unwrap_or_default();
    let mut text = Bullet::parse(first).map_or(first, |bullet| bullet.rest).trim_start().to_owned();
    let margin = first.chars().count() - text.chars().count();
    let mut in_code = false;
    for line in lines {
        let spaces = line.bytes().take(margin).take_while(|&byte| byte == b' ').count();
        let line = line.strip_prefix('\t').unwrap_or(&line[spaces..]);
        in_code ^= line.trim_start().starts_with("```");
        text.push('\n');
        match Bullet::parse(line).filter(|child| !in_code && !child.is_numbered()) {
            Some(child) => text.extend([child.indent, "- ", child.rest.trim_start()]),
            None => text.push_str(line),
        }
    }
    text
}
