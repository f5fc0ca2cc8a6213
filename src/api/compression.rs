//! Compresses large answers for a client that accepts it.

use std::convert::Infallible;
use std::future::ready;

use axum::body::{Body, HttpBody};
use axum::http::{HeaderValue, Request, header};
use axum::response::Response;
use tower::{ServiceExt, service_fn};
use tower_http::CompressionLevel;
use tower_http::compression::Compression;

/// A shorter answer fits a few packets anyway.
const COMPRESS_ABOVE: u64 = 4096;

/// `accepted` is the request's `Accept-Encoding`.
///
/// As a layer, tower-http's compression would turn any answer into a 406 for a client that accepts
/// none of its encodings. So it is handed the finished answer, whose status is kept.
pub(super) async fn compressed(response: Response, accepted: Option<HeaderValue>) -> Response {
    if response.body().size_hint().lower() <= COMPRESS_ABOVE {
        return response;
    }
    let status = response.status();
    let mut request = Request::new(());
    request
        .headers_mut()
        .extend(accepted.map(|value| (header::ACCEPT_ENCODING, value)));
    let mut finished = Some(response);
    let answer =
        service_fn(move |_| ready(Ok::<_, Infallible>(finished.take().unwrap_or_default())));
    let Ok(mut response) = Compression::new(answer)
        .quality(CompressionLevel::Fastest)
        .oneshot(request)
        .await;
    *response.status_mut() = status;
    response.map(Body::new)
}
