//! The last touches to the headers of every answer, so that caches and gateways read them rightly.

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::Response;

/// A preflight's list of headers is sent back up to this length. nginx takes a head above 4 KiB for a
/// failure of the replica, and leaves that out.
const LONGEST_MIRRORED: usize = 1024;

pub(super) fn finished(mut response: Response) -> Response {
    let status = response.status();
    let headers = response.headers_mut();
    // axum gives a 304 the length of its own empty body, which a cache would take for the answer's.
    if status == StatusCode::NOT_MODIFIED {
        headers.remove(header::CONTENT_LENGTH);
    }
    join_vary(headers);
    if let Some(allowed) = headers.get_mut(header::ACCESS_CONTROL_ALLOW_HEADERS)
        && allowed.len() > LONGEST_MIRRORED
    {
        // The wildcard covers every header but that one.
        *allowed = HeaderValue::from_static("*, authorization");
    }
    response
}

/// Some caches, such as nginx before 1.23, read only the last line of `Vary`.
fn join_vary(headers: &mut HeaderMap) {
    let lines = headers.get_all(header::VARY);
    if lines.iter().nth(1).is_none() {
        return;
    }
    let lines: Vec<&[u8]> = lines.iter().map(HeaderValue::as_bytes).collect();
    if let Ok(joined) = HeaderValue::from_bytes(&lines.join(&b", "[..])) {
        headers.insert(header::VARY, joined);
    }
}
