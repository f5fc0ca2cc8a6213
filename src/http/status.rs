//! What the service says of itself. These routes never wait for a search.

use std::sync::atomic::Ordering;

use axum::extract::State;
use axum::http::{HeaderName, StatusCode, header};
use axum::response::IntoResponse;
use serde_json::json;

use super::app::App;
use crate::wire::{Format, Problem, json_line};

pub(super) async fn healthz(State(app): State<&'static App>) -> impl IntoResponse {
    let (code, status) = if app.draining.load(Ordering::Relaxed) {
        (StatusCode::SERVICE_UNAVAILABLE, "draining")
    } else {
        (StatusCode::OK, "ok")
    };
    let health = json!({"status": status, "version": env!("CARGO_PKG_VERSION")});
    (code, headers(Format::Json.media_type()), json_line(&health))
}

pub(super) async fn metrics(State(app): State<&'static App>) -> Result<impl IntoResponse, Problem> {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let text = app.metrics.encode().map_err(|_| Problem::internal())?;
    Ok((headers(content_type), text))
}

/// A kept copy would tell of the past.
fn headers(content_type: &'static str) -> [(HeaderName, &'static str); 2] {
    [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, "no-store"),
    ]
}
