//! The few keys of front matter that decide what loads.
//!
//! This is no YAML parser, because the assistants accept much that is not valid YAML.

use crate::entry;
use crate::text::Text;

pub(super) struct FrontMatter {
    /// How many lines it takes, with its fences.
    pub length: usize,
    /// Each key at the margin, and its value as written, on one line.
    fields: Vec<(String, String)>,
}

impl FrontMatter {
    pub fn of(text: &Text) -> Self {
        let is_yaml = text.lines.first().is_some_and(|line| line.text.trim_end() == "---");
        let length = if is_yaml { entry::front_matter(&text.lines) } else { 0 };
        let mut fields: Vec<(String, String)> = Vec::new();
        for line in text.lines.iter().take(length.saturating_sub(1)).skip(1) {
            let is_more = line.text.starts_with([' ', '\t', '-']);
            match (line.text.split_once(':'), fields.last_mut()) {
                _ if line.text.starts_with('#') => {}
                (Some((key, value)), _) if !is_more => {
                    fields.push((key.trim().into(), value.into()))
                }
                (_, Some((_, value))) => value.extend([" ", line.text.trim()]),
                _ => {}
            }
        }
        Self { length, fields }
    }

    fn written(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(name, _)| name == key).map(|(_, value)| value.trim())
    }

    /// The value of `key` without quotes or a block's sign, unless it is empty.
    pub fn text(&self, key: &str) -> Option<&str> {
        let value = self.written(key)?;
        let text = match value.chars().next()? {
            '|' | '>' => value.split_once(' ')?.1,
            quote @ ('"' | '\'') => value[1..].strip_suffix(quote).unwrap_or(value),
            _ => value,
        };
        Some(text.trim()).filter(|text| !text.is_empty())
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.text(key).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// Whether the value of `key` holds a colon that YAML wants in quotes.
    pub fn lacks_quotes(&self, key: &str) -> bool {
        let value = self.written(key).unwrap_or_default();
        !value.starts_with(['|', '>', '"', '\'']) && value.contains(": ")
    }

    /// The patterns of `paths`, if they leave out any file.
    pub fn paths(&self) -> Option<String> {
        let words = self.written("paths")?.split(|c: char| " []\"'".contains(c));
        let patterns = words.map(|word| word.trim_matches(','));
        let patterns: Vec<&str> = patterns.filter(|word| !matches!(*word, "" | "-")).collect();
        patterns.iter().any(|pattern| *pattern != "**").then(|| patterns.join(", "))
    }

    /// The description, or else the first line of the body, which stands in for it.
    pub fn summary<'a>(&'a self, text: &'a Text) -> &'a str {
        let first = || text.lines[self.length..].iter().find(|line| !line.is_blank());
        let first = || Some(first()?.text.trim_start_matches('#').trim());
        self.text("description").or_else(first).unwrap_or_default()
    }
}
