//! Gives every `for … in … do` a fixed order.
//!
//! Luau walks a table in an order that depends on addresses, and has no hook for a plain table. So
//! the loop's expression is wrapped in a call before it is compiled. No line moves.

/// `for k in t do` becomes `for k in __ordered( t )do`.
pub(super) fn ordered(source: &str) -> String {
    let (mut result, mut rest) = (String::with_capacity(source.len() + 256), source);
    // The open brackets, with '`' for the braces inside an interpolated string.
    let mut brackets = Vec::new();
    // How many brackets were open at each `in` that still waits for its `do`.
    let mut headers = Vec::new();
    while let Some(first) = rest.chars().next() {
        let resumes_string = first == '}' && brackets.last() == Some(&'`');
        let length = match first {
            _ if resumes_string => quoted(rest, b"`{"),
            '`' => quoted(rest, b"`{"),
            '"' | '\'' => quoted(rest, &[first as u8]),
            '-' if rest.starts_with("--") => {
                long_bracket(&rest[2..]).map_or(rest.find('\n').unwrap_or(rest.len()), |it| it + 2)
            }
            '[' => long_bracket(rest).unwrap_or(1),
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        if resumes_string {
            brackets.pop();
        }
        match token {
            _ if (resumes_string || first == '`') && token.ends_with('{') => brackets.push('`'),
            "(" | "[" | "{" => brackets.push(first),
            ")" | "]" | "}" => drop(brackets.pop()),
            "do" if headers.pop_if(|depth| *depth == brackets.len()).is_some() => result.push(')'),
            _ => {}
        }
        result.push_str(token);
        if token == "in" {
            headers.push(brackets.len());
            result.push_str(" __ordered(");
        }
    }
    result
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The length up to and with the first of `ends` that is not escaped.
fn quoted(text: &str, ends: &[u8]) -> usize {
    let mut at = 1;
    while let Some(byte) = text.as_bytes().get(at) {
        at += match byte {
            b'\\' if text.as_bytes()[at..].starts_with(b"\\u{") => 3,
            b'\\' => 2,
            _ if ends.contains(byte) => return at + 1,
            _ => 1,
        };
    }
    text.len()
}

/// The length of the `[==[ … ]==]` that `text` starts with, if it does.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.find(|c| c != '=')?;
    text[level + 1..].strip_prefix('[')?;
    let close = format!("]{}]", "=".repeat(level));
    Some(text.find(&close).map_or(text.len(), |at| at + close.len()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::ordered;

    #[test]
    fn only_loops_are_wrapped() {
        let words = "-- in\nlocal inn = 'in\\' in' .. [=[ ]] in ]=] .. `in {x[1]} in` --[[\nin ]]";
        assert_eq!(ordered(words), words);
        assert_eq!(
            ordered("for a in f(function() while b do end for c in d do end end) do end"),
            "for a in __ordered( f(function() while b do end for c in __ordered( d )do end end) )do end"
        );
    }

    proptest! {
        #[test]
        fn no_text_is_lost(source in r#"(in|do|[ é\\'"`{}\[\]=u\n-]){0,30}"#) {
            prop_assert_eq!(ordered(&source).replace(" __ordered(", "").replace(')', ""), source);
        }
    }
}
