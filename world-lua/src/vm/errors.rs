//! Finds the file and line of a script that an error belongs to.

use mlua::{Lua, Value};

use super::budget::MAX_MEMORY;
use crate::Fault;

type Location = (String, usize);

pub(super) fn fault_at_caller(lua: &Lua, entry: &str, message: &str) -> Fault {
    let (file, line) = caller(lua).unzip();
    Fault::new(file.as_deref().unwrap_or(entry), line, message)
}

/// The innermost line of a script on the present stack.
pub(super) fn caller(lua: &Lua) -> Option<Location> {
    let frame = |level| {
        lua.inspect_stack(level, |frame| {
            let file = frame.source().short_src.filter(|file| file.ends_with(".luau"))?;
            Some((file.into_owned(), frame.current_line()?))
        })
    };
    (0..100).map_while(frame).flatten().next()
}

pub(super) fn first_location(traceback: &str) -> Option<Location> {
    traceback.lines().find_map(|line| Some(split_location(line.trim())?.0))
}

/// Reads `main.luau:12: the rest`.
fn split_location(text: &str) -> Option<(Location, &str)> {
    let (file, rest) = text.split_once(':').filter(|(file, _)| file.ends_with(".luau"))?;
    let end = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
    Some(((file.into(), rest[..end].parse().ok()?), rest[end..].trim_start_matches([':', ' '])))
}

pub(super) fn as_error(value: Value) -> mlua::Error {
    match value {
        Value::Error(error) => *error,
        Value::String(text) => mlua::Error::runtime(text.to_string_lossy()),
        other => mlua::Error::runtime(format!("an error was raised with a {}", other.type_name())),
    }
}

fn root_cause(error: &mlua::Error) -> &mlua::Error {
    match error {
        mlua::Error::CallbackError { cause, .. } => root_cause(cause),
        other => other,
    }
}

pub(super) fn is_out_of_memory(error: &mlua::Error) -> bool {
    match root_cause(error) {
        mlua::Error::RuntimeError(text) => text.starts_with("not enough memory"),
        other => matches!(other, mlua::Error::MemoryError(_)),
    }
}

pub(super) fn describe(error: &mlua::Error, location: Option<Location>, entry: &str) -> Fault {
    let text = match root_cause(error) {
        _ if is_out_of_memory(error) => {
            format!("scripts may use at most {} MiB", MAX_MEMORY >> 20)
        }
        mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. } => {
            text.clone()
        }
        mlua::Error::BadArgument { cause, .. } => return describe(cause, location, entry),
        other => other.to_string(),
    };
    let message = text.split("\nstack traceback:").next().unwrap_or_default();
    let ours = message.strip_prefix("playlab:").and_then(|rest| rest.split_once(": "));
    let message = ours.map_or(message, |(_, message)| message);
    let (named, message) =
        split_location(message).map_or((None, message), |(at, it)| (Some(at), it));
    let (file, line) = named.or(location).or_else(|| first_location(&error.to_string())).unzip();
    let message = &message[..message.floor_char_boundary(1000)];
    Fault::new(file.as_deref().unwrap_or(entry), line, message)
}
