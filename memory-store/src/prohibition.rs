//! Tells a note that forbids something, such as "Never force-push", by its words.

/// Whole words and phrases, without case or punctuation.
const PHRASES: &str = "never|don t|dont|do not|must not|mustn t|should not|shouldn t|shall not|\
    may not|not allowed|not permitted|not be used|avoid|refrain|forbidden|prohibited|banned|\
    disallowed|off limits|under no circumstances|without asking|without approval|\
    without permission|without explicit|without confirmation|ask before|ask first|don ts|donts|\
    nunca|jamás|jamais|niemals|nicht|verboten|prohibido|proibido|interdit|ne pas|vietato|não|\
    никогда|нельзя|запрещено";
/// Signs, and words of scripts that are written without spaces.
const SIGNS: [&str; 14] = [
    "❌",
    "🚫",
    "⛔",
    "禁止",
    "不要",
    "不得",
    "严禁",
    "切勿",
    "避免",
    "ないで",
    "いけない",
    "ないこと",
    "금지",
    "지 마",
];

/// Whether `text` forbids something. It errs towards yes, and knows English best.
pub fn forbids(text: &str) -> bool {
    let lower = text.to_lowercase();
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        format!(" {} ", words.collect::<Vec<_>>().join(" "))
    };
    let all = words(&lower);
    let opens_with_no =
        |clause: &str| words(clause).strip_prefix(" no ").is_some_and(|rest| !rest.is_empty());
    PHRASES.split('|').any(|phrase| all.contains(&format!(" {phrase} ")))
        || SIGNS.iter().any(|c| text.contains(c))
        || lower.split(['.', ':', ';', ',', '\n', '(', '—']).any(opens_with_no)
        || words(text).contains(" NOT ")
}
