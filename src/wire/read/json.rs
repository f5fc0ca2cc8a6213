//! Bytes to wire structs, with errors that name the field.

use std::borrow::Cow;

use serde::de::{IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer};
use serde_path_to_error::{Segment, Track};

use super::object::{FieldNames, ObjectOf, UNKNOWN_FIELD};
use crate::wire::limits;
use crate::wire::problem::{Code, Problem, excerpt, pointer_to};

const ENCODINGS: &str = "send uncompressed JSON in UTF-8, or in UTF-16 with a byte-order mark";

/// The text of a body in UTF-8, or in UTF-16 with a byte-order mark, as Windows tools save it.
pub(in crate::wire) fn decode(body: &[u8]) -> Result<Cow<'_, str>, Problem> {
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(body);
    if !has_errors {
        return Ok(text);
    }
    let good = text
        .split(char::REPLACEMENT_CHARACTER)
        .next()
        .unwrap_or_default();
    let (name, line) = (encoding.name(), good.split('\n').count());
    let column = good.rsplit('\n').next().map_or(0, str::len) + 1;
    let detail = format!("the body is not {name} at line {line} column {column}; {ENCODINGS}");
    Err(Problem::new(Code::MalformedJson, detail))
}

/// Reads a JSON object that may have the given `fields`.
pub(in crate::wire) fn parse<'a, T: Deserialize<'a>>(
    text: &'a str,
    fields: FieldNames,
) -> Result<T, Problem> {
    check_strings(text)?;
    let mut reader = serde_json::Deserializer::from_str(text);
    match reader.deserialize_map(ObjectOf::with_fields(fields)) {
        Ok(value) if reader.end().is_ok() => Ok(value),
        // Tracking the path costs time, so only a request that fails is read again with it.
        _ => Err(diagnose(text, &[], ObjectOf::<T>::with_fields(fields))),
    }
}

/// serde quotes a string that it refuses, with escapes, and so can take 20 times its size.
fn check_strings(text: &str) -> Result<(), Problem> {
    if text.len() <= limits::STRING_BYTES {
        return Ok(());
    }
    let bytes = text.as_bytes();
    let is_escaped = |at: usize| {
        bytes[..at]
            .iter()
            .rev()
            .take_while(|&&byte| byte == b'\\')
            .count()
            % 2
            == 1
    };
    let mut quotes = memchr::memchr_iter(b'"', bytes).filter(|&at| !is_escaped(at));
    while let (Some(open), Some(close)) = (quotes.next(), quotes.next()) {
        if close - open - 1 > limits::STRING_BYTES {
            let (most, start) = (limits::STRING_BYTES, excerpt(&text[open..]));
            let detail = format!("a string may have at most {most} bytes; shorten {start}");
            return Err(Problem::new(Code::LimitExceeded, detail));
        }
    }
    Ok(())
}

/// Why `visitor` refuses `text`, which stands at the path `parents` of the request.
pub(in crate::wire) fn diagnose<'a>(
    text: &'a str,
    parents: &[&str],
    visitor: impl Visitor<'a>,
) -> Problem {
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        return malformed(text, &error);
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    let mut track = Track::new();
    let tracking = serde_path_to_error::Deserializer::new(&mut reader, &mut track);
    let Err(error) = tracking.deserialize_any(visitor) else {
        return Problem::internal();
    };

    let mut path: Vec<String> = parents.iter().map(ToString::to_string).collect();
    path.extend(track.path().iter().filter_map(segment));
    let message = plain_message(&error);
    if path.is_empty() {
        return Problem::new(Code::InvalidRequest, message);
    }
    let hint = if message.starts_with(UNKNOWN_FIELD) {
        ""
    } else {
        usual_hint(&path)
    };
    let detail = format!("`{}`: {message}{hint}", path.join("/"));
    Problem::new(Code::InvalidRequest, detail).at(pointer_to(&path))
}

/// For the mistakes that people make most, and serde's message does not explain.
fn usual_hint(path: &[String]) -> &'static str {
    match path {
        [field, _] if field == "to" => {
            "; `to` is one square, so use `to_any` for the nearest of several, or `targets` for all of them"
        }
        [field] if field == "max_moves" => {
            "; give a number from 0 up, such as 1, or leave it out for no limit"
        }
        [field, _, _] if field == "grid" => {
            r##"; a cell is "." (free) or "#" (wall), since 0, 1 or a space could mean either"##
        }
        _ => "",
    }
}

fn malformed(text: &str, error: &serde_json::Error) -> Problem {
    let before: usize = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum();
    let (read, rest) =
        text.split_at(text.floor_char_boundary(before + error.column().saturating_sub(1)));
    // cmd.exe keeps single quotes and drops double ones, and PowerShell drops those too.
    let has_lost_quotes = text.trim_start().starts_with("'{")
        || text.trim_start().starts_with('{')
            && text.contains(':')
            && !text.contains(['"', '\'', '“']);
    let hint = match rest.chars().next() {
        Some('\0') => ENCODINGS,
        _ if has_lost_quotes => {
            "it lacks its double quotes, which a Windows shell (cmd or PowerShell) may have eaten; \
             save the JSON and send it with -d @file, or use GET, as in /min-steps?from=a1&to=h8"
        }
        _ if text.trim() == "[object Object]" => "pass the object through JSON.stringify",
        _ if text.contains('=') && text.starts_with(char::is_alphabetic) => {
            r#"it looks like a form; send an object such as {"from":"a1","to":"h8"}, or put the fields in the query of a GET"#
        }
        _ if !text.trim_start().starts_with(['{', '[', '/', '#', '`']) => {
            r#"send an object such as {"from":"a1","to":"h8"}"#
        }
        _ if error.is_eof() => "it ends too early, so close its quotes and brackets",
        Some('\'' | '“' | '”' | '‘' | '’') => "use straight double quotes",
        Some('/' | '#') => "JSON has no comments",
        Some('`') => "remove the Markdown fence",
        Some('}' | ']') if read.trim_end().ends_with(',') => "remove the last comma",
        Some(space) if space.is_whitespace() && !space.is_ascii() => "use plain spaces",
        Some(letter) if letter.is_alphanumeric() => {
            "put names and words in double quotes, and write numbers in digits"
        }
        _ => "check the quotes, commas and brackets there",
    };
    Problem::new(
        Code::MalformedJson,
        format!("the body is not JSON: {error}; {hint}"),
    )
}

fn segment(segment: &Segment) -> Option<String> {
    match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } | Segment::Enum { variant: key } => Some(excerpt(key)),
        Segment::Unknown => None,
    }
}

/// serde's message without its position. It may quote a client's text, so a long one loses its middle.
fn plain_message(error: &serde_json::Error) -> String {
    const MOST_BYTES: usize = 400;
    const ENDING_BYTES: usize = 150;
    let whole = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let message = whole.strip_suffix(&position).unwrap_or(&whole);
    if message.len() <= MOST_BYTES {
        return message.into();
    }
    excerpt(message) + &message[message.ceil_char_boundary(message.len() - ENDING_BYTES)..]
}
