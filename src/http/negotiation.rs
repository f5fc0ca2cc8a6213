//! What a request's headers say that its client takes, and has already.

use axum::http::{HeaderMap, HeaderName, HeaderValue, header};

use crate::wire::Format;

/// The entries of a header that is a list, however many lines it has.
fn entries(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter();
    let lines = lines.filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

/// The weight that a header such as `Accept` gives a choice, and how closely it names it. `names`
/// are those that cover the choice, the widest first.
fn preference(headers: &HeaderMap, name: HeaderName, names: &[&str]) -> (f32, usize) {
    let matches = entries(headers, name).filter_map(|entry| {
        let mut parts = entry.split(';').map(str::trim);
        let range = parts.next()?;
        let closeness = (names.iter()).position(|name| name.eq_ignore_ascii_case(range))?;
        let weight = parts.find_map(|part| {
            part.strip_prefix(['q', 'Q'])?
                .strip_prefix('=')?
                .parse()
                .ok()
        });
        Some((weight.unwrap_or(1.0), closeness))
    });
    let closest = matches.max_by_key(|&(_, closeness)| closeness);
    closest.unwrap_or_default()
}

/// JSON, unless `Accept` prefers a picture to it. Of two pictures that are as good, SVG.
pub(super) fn preferred_format(headers: &HeaderMap) -> Format {
    // What nearly every client sends.
    if entries(headers, header::ACCEPT).all(|entry| matches!(entry, "*/*" | "application/json")) {
        return Format::Json;
    }
    let of = |format: Format, family: &str| {
        preference(
            headers,
            header::ACCEPT,
            &["*/*", family, format.media_type()],
        )
    };
    let (svg, png) = (of(Format::Svg, "image/*"), of(Format::Png, "image/*"));
    let (picture, liking) = if png > svg {
        (Format::Png, png)
    } else {
        (Format::Svg, svg)
    };
    if liking.0 > 0.0 && liking > of(Format::Json, "application/*") {
        picture
    } else {
        Format::Json
    }
}

pub(super) fn takes_gzip(headers: &HeaderMap) -> bool {
    preference(headers, header::ACCEPT_ENCODING, &["*", "x-gzip", "gzip"]).0 > 0.0
}

/// Some clients put a character set into `Content-Encoding`, which does no harm.
pub(super) fn has_compressed_body(headers: &HeaderMap) -> bool {
    const CODINGS: [&str; 6] = ["gzip", "x-gzip", "deflate", "br", "zstd", "compress"];
    entries(headers, header::CONTENT_ENCODING).any(|given| {
        CODINGS
            .iter()
            .any(|coding| coding.eq_ignore_ascii_case(given))
    })
}

/// Whether `If-None-Match` names `tag`. A gateway that changes the encoding marks a tag as weak.
pub(super) fn names_tag(headers: &HeaderMap, tag: &HeaderValue) -> bool {
    entries(headers, header::IF_NONE_MATCH).any(|known| known.trim_start_matches("W/") == tag)
}

/// The same, or `*`, which stands for any answer that is no error.
pub(super) fn has_copy(headers: &HeaderMap, tag: &HeaderValue) -> bool {
    names_tag(headers, tag) || entries(headers, header::IF_NONE_MATCH).any(|known| known == "*")
}
