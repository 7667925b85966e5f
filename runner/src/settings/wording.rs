//! Words a fault for the person who must fix the file.

/// The known name that `name` is most likely a misspelling of.
pub(super) fn closest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let distances = known.iter().map(|known| (strsim::damerau_levenshtein(&name, known), *known));
    let near = distances.filter(|(distance, known)| *distance <= (known.len() / 3).max(1));
    near.min().map(|(_, known)| known)
}

/// What to write in place of the unknown `name`.
pub fn suggestion(name: &str, known: &[&str]) -> String {
    match closest(name, known) {
        Some(known) => format!("did you mean {known:?}?"),
        None if known.is_empty() => "there are none here".to_owned(),
        None => format!("use one of: {}", known.join(", ")),
    }
}

/// Rewords a message of serde's about the value of `key`.
pub(super) fn plain_message(key: &str, message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let what = [("unknown field", "key"), ("unknown variant", key)]
        .into_iter()
        .find_map(|(start, what)| message.starts_with(start).then_some(what));
    if let (Some(what), Some(name)) = (what, quoted.next()) {
        return format!(
            "unknown {what} {name:?}; {}",
            suggestion(name, &quoted.collect::<Vec<_>>())
        );
    }
    let Some((found, expected)) = message.split_once(", expected ") else {
        return format!("{key}: {}", message.replace("field", "key"));
    };
    let expected = match expected {
        "u32" | "u64" | "usize" => "a whole number that is not negative",
        "i64" => "a whole number",
        "f64" => "a number",
        "a boolean" => "true or false",
        "a string" | "path string" => "text in quotes",
        "a sequence" => "a list in [brackets]",
        other if other.starts_with("struct ") => "a table in { braces }",
        other => other,
    };
    let found = found.split_once(": ").map_or(found, |(_, found)| found);
    format!("{key}: found {}; write {expected}", found.replace('`', ""))
}

/// Rewords the TOML parser's message on the text at `offset`. Word processors leave characters
/// that look right and are not.
pub(super) fn syntax_message(text: &str, offset: usize, message: &str) -> String {
    let line =
        text.split('\n').nth(text.bytes().take(offset).filter(|&byte| byte == b'\n').count());
    let cause = match line.unwrap_or_default() {
        line if line.contains('\u{a0}') => "it has a no-break space; type a plain one",
        line if line.contains(['“', '”', '‘', '’']) => {
            "it has curly quotes; type straight ones"
        }
        line if line.starts_with("```") => "remove the ``` around the file's text",
        _ => message,
    };
    format!("this line is not TOML: {cause}")
}
