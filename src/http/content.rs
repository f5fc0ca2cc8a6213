//! The bytes of an answer as they are sent: whole, perhaps compressed, perhaps with a tag.

use std::hash::{BuildHasher, Hash};
use std::io::Write;

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use rustc_hash::FxBuildHasher;

use super::negotiation;
use crate::budget::Budget;
use crate::error::Result;
use crate::wire::{Code, PROBLEM_MEDIA_TYPE, Problem, json_line};

/// A shorter answer fits a few packets anyway.
const COMPRESS_ABOVE: usize = 4096;
const BYTES_PER_BOOKING: usize = 64 << 10;
/// Clearing the compressor's tables.
const WORK_TO_START: u64 = 3000;

#[derive(Clone)]
pub(super) struct Content {
    pub bytes: Bytes,
    media_type: &'static str,
    is_gzipped: bool,
    /// Whether the bytes or the tag depend on `Accept-Encoding`.
    varies_by_encoding: bool,
    tag: Option<HeaderValue>,
}

impl Content {
    /// Compresses a large answer at the level `gzip`, if one is given.
    pub fn new(
        mut bytes: Vec<u8>,
        media_type: &'static str,
        gzip: Option<Compression>,
        budget: &Budget,
    ) -> Result<Self> {
        let is_large = bytes.len() > COMPRESS_ABOVE;
        let gzip = gzip.filter(|_| is_large);
        if let Some(level) = gzip {
            bytes = gzipped(&bytes, level, budget)?;
        }
        // The bound on unsent answers counts their length, so they must hold no spare capacity.
        if is_large {
            bytes.shrink_to_fit();
        }
        Ok(Self {
            bytes: bytes.into(),
            media_type,
            is_gzipped: gzip.is_some(),
            varies_by_encoding: is_large,
            tag: None,
        })
    }

    /// Stands for content that the client has already.
    pub fn known_by(tag: HeaderValue) -> Self {
        let empty = Self {
            bytes: Bytes::new(),
            media_type: "",
            is_gzipped: false,
            varies_by_encoding: false,
            tag: None,
        };
        empty.tagged(tag)
    }

    /// Adds an `ETag`, which must differ from one encoding to another.
    pub fn tagged(self, tag: HeaderValue) -> Self {
        Self {
            tag: Some(tag),
            varies_by_encoding: true,
            ..self
        }
    }

    pub fn has_tag(&self) -> bool {
        self.tag.is_some()
    }

    /// The content, or a 304 if the `request` shows that its client has it.
    pub fn respond(self, request: &HeaderMap) -> Response {
        let is_known = (self.tag.as_ref()).is_some_and(|tag| negotiation::has_copy(request, tag));
        let mut response = Response::new(if is_known { Bytes::new() } else { self.bytes }.into());
        let headers = response.headers_mut();
        if let Some(tag) = self.tag {
            headers.insert(header::ETAG, tag);
        }
        if self.varies_by_encoding {
            headers.append(header::VARY, HeaderValue::from_static("accept-encoding"));
        }
        if is_known {
            *response.status_mut() = StatusCode::NOT_MODIFIED;
            return response;
        }
        headers.insert(
            header::CONTENT_TYPE,
            HeaderValue::from_static(self.media_type),
        );
        if self.is_gzipped {
            headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        }
        response
    }
}

/// The `ETag` of whatever this build makes of `inputs`.
pub(super) fn tag_of(inputs: impl Hash) -> HeaderValue {
    let hash = FxBuildHasher.hash_one((env!("SOURCE_HASH"), inputs));
    HeaderValue::try_from(format!("\"{hash:016x}\"")).expect("digits make a header value")
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let headers = [
            (header::CONTENT_TYPE, PROBLEM_MEDIA_TYPE),
            (header::CACHE_CONTROL, "no-store"),
        ];
        let retry = (self.code == Code::Overloaded).then_some([(header::RETRY_AFTER, "1")]);
        (self.code.status(), headers, retry, json_line(&self)).into_response()
    }
}

/// Ends the connection after the answer, as the rest of the body would pass for a slow head.
pub(super) fn with_body_unread(problem: Problem) -> Response {
    ([(header::CONNECTION, "close")], problem).into_response()
}

fn gzipped(bytes: &[u8], level: Compression, budget: &Budget) -> Result<Vec<u8>> {
    const INFALLIBLE: &str = "a Vec takes any write";
    budget.check_allowance(WORK_TO_START + bytes.len() as u64 / 2)?;
    budget.spend(WORK_TO_START)?;
    let mut encoder = GzEncoder::new(Vec::new(), level);
    for chunk in bytes.chunks(BYTES_PER_BOOKING) {
        budget.spend(chunk.len() as u64 / 2)?;
        encoder.write_all(chunk).expect(INFALLIBLE);
    }
    Ok(encoder.finish().expect(INFALLIBLE))
}
