//! Objects in a reply, read loosely: models leave out quotes, braces and commas.

use std::ops::Range;

use crate::pattern::pattern;

/// The keys of an answer, best first, without case, `_` and spaces.
const ANSWERS: [&str; 13] = [
    "finalmove",
    "finalanswer",
    "move",
    "chosenmove",
    "selectedmove",
    "bestmove",
    "mymove",
    "uci",
    "moveuci",
    "san",
    "movesan",
    "answer",
    "action",
];
/// Objects under these keys hold moves that were not chosen.
const IGNORED_KEYS: [&str; 6] =
    ["candidate", "alternative", "reject", "consider", "opponent", "previous"];

/// An outermost object, with its values that are in no list and under no ignored key.
pub(super) struct Object {
    pub span: Range<usize>,
    fields: Vec<(String, String)>,
}

impl Object {
    fn get(&self, key: &str) -> Option<&str> {
        self.fields.iter().rev().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// The texts that may be its answer, best first.
    pub fn answers(&self) -> Vec<String> {
        let resigns = (self.get("resign") == Some("true")).then(|| "resign".to_owned());
        let squares = self.get("from").zip(self.get("to")).map(|(from, to)| {
            let piece = self.get("promotion").map(str::to_lowercase);
            let letter = match piece.as_deref() {
                None | Some("null" | "none" | "") => String::new(),
                Some("knight") => "n".into(),
                Some(name) => name.chars().take(1).collect(),
            };
            format!("{from}{to}{letter}")
        });
        let named = ANSWERS.iter().filter_map(|key| self.get(key)).map(String::from);
        resigns.into_iter().chain(named).chain(squares).collect()
    }
}

/// The reason that a reply's last object gives.
pub(crate) fn reason(text: &str) -> Option<String> {
    let keys = ["reason", "reasoning", "explanation", "why"];
    objects(text)
        .iter()
        .rev()
        .find_map(|it| keys.iter().find_map(|key| it.get(key)).map(String::from))
}

pub(super) fn objects(text: &str) -> Vec<Object> {
    let (mut found, mut from) = (Vec::new(), 0);
    while let Some(start) = pattern!(r#"\{\s*["']?[\w ]+["']?\s*:"#).find_at(text, from) {
        let object = object_at(text, start.start());
        from = object.span.end;
        found.push(object);
    }
    found
}

fn object_at(text: &str, start: usize) -> Object {
    let tokens = pattern!(
        r#"(?s)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.|'\w)*'|[{}\[\]:,]|[^\s{}\[\]:,"][^\n{}\[\]:,"]*|".*"#
    );
    // For each open bracket, whether values inside it count.
    let (mut open, mut fields) = (Vec::<bool>::new(), Vec::new());
    let (mut latest, mut key) = ("", None::<String>);
    for token in tokens.find_iter(&text[start..]) {
        let counts = open.last().copied().unwrap_or(true);
        match token.as_str() {
            "{" => {
                let is_ignored =
                    key.take().is_some_and(|key| IGNORED_KEYS.iter().any(|it| key.contains(it)));
                open.push(counts && !is_ignored);
            }
            "[" => {
                key = None;
                open.push(false);
            }
            "}" | "]" if open.len() == 1 => {
                return Object { span: start..start + token.end(), fields };
            }
            "}" | "]" => drop(open.pop()),
            ":" => {
                key = Some(
                    latest.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect(),
                )
            }
            "," => key = None,
            word => {
                latest = word;
                let is_whole = !word.starts_with('"') || (word.len() > 1 && word.ends_with('"'));
                let bare = || word.trim().trim_matches(['"', '\'']).to_owned();
                let value = || serde_json::from_str(word).unwrap_or_else(|_| bare());
                fields.extend(key.take().filter(|_| counts && is_whole).map(|key| (key, value())));
            }
        }
    }
    Object { span: start..text.len(), fields }
}
