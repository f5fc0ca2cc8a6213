//! The query of a GET, rewritten as the JSON body that asks the same.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use crate::wire::problem::{Code, Problem, excerpt, pointer_to};

/// A name and its value, decoded.
pub(in crate::wire) type Parameter<'a> = (Cow<'a, str>, Cow<'a, str>);

/// The fields that are lists. Such a parameter may come several times.
pub(in crate::wire) const LISTS: [&str; 6] =
    ["blocked", "grid", "movers", "played", "targets", "to_any"];

pub(in crate::wire) fn to_json(parameters: &[Parameter<'_>]) -> Result<String, Problem> {
    let mut json = String::with_capacity(128);
    let mut add_field = |name: &str, value: &str| {
        let separator = if json.is_empty() { "{" } else { "," };
        json.extend([separator, &quoted(name), ":", value]);
    };
    let mut lists: [Option<Vec<String>>; LISTS.len()] = Default::default();
    for (name, text) in parameters {
        let is_all = name == "movers" && text.trim().eq_ignore_ascii_case("all");
        match LISTS.iter().position(|list| list == name) {
            Some(list) if !is_all => lists[list]
                .get_or_insert_default()
                .extend(entries(name, text)?),
            _ => add_field(
                name,
                &unless_string(name, text)?.unwrap_or_else(|| quoted(text)),
            ),
        }
    }
    for (name, entries) in LISTS.iter().zip(&lists) {
        if let Some(entries) = entries {
            add_field(name, &format!("[{}]", entries.join(",")));
        }
    }
    json.push_str(if json.is_empty() { "{}" } else { "}" });
    Ok(json)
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
