//! Bytes to wire structs, with errors that name the field, and wire structs to bytes.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_path_to_error::Segment;

use super::problem::{Code, Problem, excerpt};
use super::wire::Object;
use crate::limits;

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
    check_strings(text)?;
    // Tracking the path costs time, so only a request that fails is read again with it.
    let read = serde_json::from_str(text).ok();
    read.map(|Object(value)| value)
        .ok_or_else(|| diagnose::<T>(text))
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
        format!("`{}`: {message}{}", path.join("/"), usual_mend(&path))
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

/// For the mistakes that people make most, and serde's message does not explain.
fn usual_mend(path: &[String]) -> &'static str {
    match path {
        [field, _] if field == "to" => "; `to` is one square, and several go in `targets`",
        [field, ..] if field == "grid" => r#"; a grid is rows such as ["..#", "..."]"#,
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
    let mend = match rest.chars().next() {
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
        format!("the body is not JSON: {error}; {mend}"),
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
