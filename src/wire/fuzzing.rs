//! The fuzzer's way in.

use serde::de::IgnoredAny;

use super::{Code, ENDPOINTS, Failure, Format, RequestText};
use crate::budget::Budget;

/// Answers `text` with a small allowance of work. The bits of `selector` pick the format, whether
/// `text` is a body or a query, and the route.
///
/// # Panics
/// If the answer is neither well-formed nor a refusal.
pub fn fuzz_request(selector: u8, text: &[u8]) {
    let endpoint = ENDPOINTS[usize::from(selector / 4) % ENDPOINTS.len()];
    let query = String::from_utf8_lossy(text);
    let is_get = selector & 2 == 2 && endpoint.takes_get;
    let request = RequestText {
        query_string: if is_get { &query } else { "" },
        body: (!is_get).then_some(text),
        preferred: [Format::Json, Format::Svg][usize::from(selector & 1)],
    };
    let budget = Budget::unlimited().with_allowance(50_000);
    match endpoint.payload_for(&request, &|_| Ok(()), &budget) {
        Ok(payload) => match payload.format {
            Format::Json => assert!(serde_json::from_slice::<IgnoredAny>(&payload.bytes).is_ok()),
            Format::Svg => assert!(payload.bytes.starts_with(b"<svg")),
            Format::Png => assert!(payload.bytes.starts_with(b"\x89PNG")),
        },
        Err(Failure::Problem(problem)) => assert_ne!(problem.code, Code::Internal),
        Err(Failure::Outgrown | Failure::Abandoned) => {}
    }
}
