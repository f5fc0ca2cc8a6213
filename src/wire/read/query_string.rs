//! The query string of a GET, rewritten as the JSON body that asks the same.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use crate::wire::problem::{Code, Problem, excerpt, pointer_to};

/// A name and its value, decoded.
pub(in crate::wire) type Parameter<'a> = (Cow<'a, str>, Cow<'a, str>);

/// The fields that are lists. Such a parameter may come several times.
pub(in crate::wire) const LISTS: [&str; 6] =
    ["blocked", "grid", "movers", "played", "targets", "to_any"];

/// The parameters of `query_string`, but for those that chats and mailers add to a link.
pub(in crate::wire) fn parameters(query_string: &str) -> impl Iterator<Item = Parameter<'_>> {
    let is_tracking = |name: &str| name.starts_with("utm_") || ["fbclid", "gclid"].contains(&name);
    form_urlencoded::parse(query_string.as_bytes()).filter(move |(name, _)| !is_tracking(name))
}

pub(in crate::wire) fn to_json(parameters: &[Parameter<'_>]) -> Result<String, Problem> {
    refuse_pair_in_two_parameters(parameters)?;
    let mut json = String::with_capacity(128);
    let mut add_field = |name: &str, value: &str| {
        let separator = if json.is_empty() { "{" } else { "," };
        json.extend([separator, &quoted(name), ":", value]);
    };
    let mut lists: [Option<Vec<String>>; LISTS.len()] = Default::default();
    for (name, text) in parameters {
        let is_all = name == "movers" && text.trim().eq_ignore_ascii_case("all");
        let unbracketed = name.strip_suffix("[]").unwrap_or(name);
        match LISTS.iter().position(|&list| list == unbracketed) {
            Some(list) if !is_all => lists[list]
                .get_or_insert_default()
                .extend(entries(unbracketed, text)?),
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

/// HTTP clients write the list `[1, 2]` as `from=1&from=2`.
fn refuse_pair_in_two_parameters(parameters: &[Parameter<'_>]) -> Result<(), Problem> {
    for field in ["from", "to"] {
        let values = parameters
            .iter()
            .filter(|(name, _)| name.trim_end_matches("[]") == field);
        let mut numbers = values.filter_map(|(_, value)| value.trim().parse::<i32>().ok());
        if let (Some(first), Some(second)) = (numbers.next(), numbers.next()) {
            let detail = format!(
                "`{field}` is given twice; write a pair as one parameter, {field}={first},{second}"
            );
            return Err(Problem::invalid(&format!("/{field}"), detail));
        }
    }
    Ok(())
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

fn is_json(name: &str, text: &str) -> bool {
    let Some(inside) = text.trim_start().strip_prefix(['[', '{']) else {
        return false;
    };
    // A PGN may start with a tag or a comment.
    let is_pgn = name == "played" && inside.trim_start().starts_with(char::is_alphabetic);
    name != "fen" && !is_pgn
}

/// Whether `text` is whole numbers separated by commas.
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
                "`{}` starts like JSON, but is not valid JSON: {error}; fix it, and percent-encode it",
                excerpt(name)
            );
            Problem::new(Code::InvalidRequest, detail).at(pointer_to(&[excerpt(name)]))
        })?;
        Ok(Some(word.into()))
    } else if is_numbers(word) || name == "to" && word.contains(',') && !word.starts_with('(') {
        let parts: Vec<String> = word.split(',').map(quoted).collect();
        Ok(Some(format!("[{}]", parts.join(","))))
    } else {
        Ok(None)
    }
}

/// What one parameter adds to a list: a pair, names or moves separated by commas, or a list in JSON.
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
    // An empty grid has been cut at its first `#`, and a comma within brackets parts nothing.
    if name == "grid" && text.trim().is_empty() || text.contains(['(', '{', '[', ';']) {
        return Ok(vec![quoted(text)]);
    }
    let parts = text.split(',').filter(|part| !part.trim().is_empty());
    Ok(parts.map(quoted).collect())
}
