//! Bytes to wire structs, with errors that name the field, and wire structs to bytes.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_path_to_error::Segment;

use super::problem::{Code, Problem, excerpt};
use super::wire::Object;

/// The text of a body in UTF-8, or in UTF-16 with a byte-order mark, as Windows tools save it.
pub(super) fn decode(body: &[u8]) -> Result<Cow<'_, str>, Problem> {
    const MEND: &str = "send uncompressed JSON in UTF-8, or in UTF-16 with a byte-order mark";
    let malformed = |cause: &str| Problem::new(Code::MalformedJson, format!("{cause}; {MEND}"));
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (units, odd) = bytes.as_chunks();
        let text: Result<String, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
        let text = text.ok().filter(|_| odd.is_empty());
        text.map(Cow::Owned)
            .ok_or_else(|| malformed("the body is not valid UTF-16"))
    };
    let utf8 = |bytes| {
        str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
            let lines = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n');
            let (line, column) = lines.fold((0, 0), |(line, _), text| (line + 1, text.len() + 1));
            malformed(&format!(
                "the body is not UTF-8 at line {line} column {column}"
            ))
        })
    };
    match body {
        [0xFF, 0xFE, 0, 0, ..] | [0, ..] | [_, 0, ..] => Err(malformed(
            "line 1 has a zero byte, as in UTF-32 or in UTF-16 without a mark",
        )),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        _ => utf8(body),
    }
}

/// Reads a JSON object.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    // Tracking the path costs time, so only a request that fails is read again with it.
    match serde_json::from_str(text) {
        Ok(Object(value)) => Ok(value),
        Err(_) => Err(diagnose::<T>(text)),
    }
}

fn diagnose<'a, T: Deserialize<'a>>(text: &'a str) -> Problem {
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        return malformed(text, &error);
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    let Err(error) = serde_path_to_error::deserialize::<_, Object<T>>(&mut reader) else {
        return Problem::internal();
    };

    let mut path: Vec<String> = error.path().iter().filter_map(segment).collect();
    let message = plain_message(error.inner());
    let field = |prefix: &str| Some(message.strip_prefix(prefix)?.strip_suffix('`')?.to_owned());
    let detail = if let Some(field) = field("missing field `") {
        path.push(field);
        format!("`{}` is missing; add it", path.join("/"))
    } else if let Some(field) = field("duplicate field `") {
        path.push(field);
        format!("`{}` is given twice; remove one", path.join("/"))
    } else if path.is_empty() || message.starts_with("unknown field") {
        message
    } else {
        format!("`{}`: {message}", path.join("/"))
    };

    let problem = Problem::new(Code::InvalidRequest, detail);
    if path.is_empty() {
        return problem;
    }
    let escaped = path
        .iter()
        .map(|key| key.replace('~', "~0").replace('/', "~1"));
    problem.at(escaped.fold(String::new(), |pointer, key| pointer + "/" + &key))
}

fn malformed(text: &str, error: &serde_json::Error) -> Problem {
    let line = text
        .lines()
        .nth(error.line().saturating_sub(1))
        .unwrap_or_default();
    let column = line.floor_char_boundary(error.column().saturating_sub(1));
    let hint = match line[column..].chars().next() {
        _ if text.trim().is_empty() => {
            r#"; it is empty, so send an object such as {"from":"a1","to":"h8"}"#
        }
        Some('\'' | '“' | '”' | '‘' | '’') => "; use straight double quotes",
        Some('/' | '#') => "; JSON has no comments",
        Some('}' | ']') if line[..column].trim_end().ends_with(',') => "; remove the last comma",
        Some(space) if space.is_whitespace() && !space.is_ascii() => "; use plain spaces",
        _ => "",
    };
    Problem::new(
        Code::MalformedJson,
        format!("the body is not JSON: {error}{hint}"),
    )
}

fn segment(segment: &Segment) -> Option<String> {
    match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } | Segment::Enum { variant: key } => Some(excerpt(key)),
        Segment::Unknown => None,
    }
}

/// serde's message, without its position and with the client's text cut short.
fn plain_message(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let message = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(start, _)| start);
    match message.rsplit_once(", expected ") {
        Some((found, expected)) => format!("{}, expected {expected}", excerpt(found)),
        None => excerpt(message),
    }
}

pub(super) fn write(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("wire structs serialise, and a Vec takes any write");
}

/// A whole answer. It ends its line, so that a shell's prompt starts on the next.
pub(super) fn line(value: &impl Serialize) -> Vec<u8> {
    let mut out = Vec::with_capacity(256);
    write(&mut out, value);
    out.push(b'\n');
    out
}
