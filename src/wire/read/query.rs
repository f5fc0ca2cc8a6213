//! The query of a GET, rewritten as the JSON body that asks the same.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use crate::wire::output::write_json;
use crate::wire::problem::{Code, Problem, excerpt, pointer_to};

/// A name and its value, decoded.
pub(in crate::wire) type Parameter<'a> = (Cow<'a, str>, Cow<'a, str>);

/// The fields that are lists. Such a parameter may come several times.
pub(in crate::wire) const LISTS: [&str; 6] =
    ["blocked", "grid", "movers", "played", "targets", "to_any"];

pub(in crate::wire) fn to_json(parameters: &[Parameter<'_>]) -> Result<Vec<u8>, Problem> {
    let mut json = Vec::with_capacity(128);
    let mut lists: [Option<Vec<String>>; LISTS.len()] = Default::default();
    json.push(b'{');
    for (name, text) in parameters {
        let list = LISTS.iter().position(|list| list == name);
        let is_all = name == "movers" && text.trim().eq_ignore_ascii_case("all");
        if let Some(list) = list.filter(|_| !is_all) {
            let list = lists[list].get_or_insert_default();
            list.extend(entries(name, text)?);
            continue;
        }
        begin_field(&mut json, name);
        match unless_string(name, text)? {
            Some(value) => json.extend(value.bytes()),
            None => write_json(&mut json, text),
        }
    }
    for (name, entries) in LISTS.iter().zip(&lists) {
        if let Some(entries) = entries {
            begin_field(&mut json, name);
            json.extend(format!("[{}]", entries.join(",")).bytes());
        }
    }
    json.push(b'}');
    Ok(json)
}

fn begin_field(json: &mut Vec<u8>, name: &str) {
    if json != b"{" {
        json.push(b',');
    }
    write_json(json, &name);
    json.push(b':');
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

fn is_json(name: &str, text: &str) -> bool {
    name != "fen" && text.trim_start().starts_with(['[', '{'])
}

/// Whether `text` is whole numbers parted by commas.
fn is_numbers(text: &str) -> bool {
    text.contains(',')
        && text
            .split(',')
            .all(|number| number.trim().parse::<f64>().is_ok())
}

/// The JSON of a value, unless that is a string. A number is read as well in quotes.
fn unless_string(name: &str, text: &str) -> Result<Option<String>, Problem> {
    let word = text.trim();
    if is_json(name, text) {
        // It is checked on its own, or it could close its brackets early and add fields.
        serde_json::from_str::<IgnoredAny>(text).map_err(|error| {
            let detail = format!(
                "`{}` starts as JSON does, but is none: {error}; mend it, and percent-encode it",
                excerpt(name)
            );
            Problem::new(Code::InvalidRequest, detail).at(pointer_to(&[excerpt(name)]))
        })?;
        Ok(Some(word.into()))
    } else if word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false") {
        Ok(Some(word.to_ascii_lowercase()))
    } else if is_numbers(word) || name == "to" && word.contains(',') {
        let parts: Vec<String> = word.split(',').map(quoted).collect();
        Ok(Some(format!("[{}]", parts.join(","))))
    } else {
        Ok(None)
    }
}

/// What one parameter adds to a list: a pair, names or moves parted by commas, or a list in JSON.
fn entries(name: &str, text: &str) -> Result<Vec<String>, Problem> {
    if (is_json(name, text) || is_numbers(text))
        && let Some(json) = unless_string(name, text)?
    {
        let inside = json
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        let is_pair = |inside: &str| is_numbers(&inside.replace('"', ""));
        return Ok(match inside.map(str::trim) {
            Some("") => Vec::new(),
            Some(inside) if !is_pair(inside) => vec![inside.into()],
            _ => vec![json],
        });
    }
    let parts = text.split(',').filter(|part| !part.trim().is_empty());
    Ok(parts.map(quoted).collect())
}
