//! What the service says of itself. These routes never wait for a search.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::format::Format;
use crate::api::problem::Problem;
use crate::api::{App, json};

/// Whether the service wants requests.
#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(inline)]
    status: HealthStatus,
    /// The release.
    version: &'static str,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum HealthStatus {
    Ok,
    Draining,
}

/// Whether the service wants requests
#[utoipa::path(
    get,
    path = "/healthz",
    tag = "Operations",
    responses(
        (status = 200, description = "It does.", body = Health, example = json!({"status": "ok", "version": "1.2.3"})),
        (status = 503, description = "Shutdown has begun.", body = Health, example = json!({"status": "draining", "version": "1.2.3"})),
    ),
)]
pub(super) async fn healthz(State(app): State<Arc<App>>) -> impl IntoResponse {
    let (code, status) = if app.draining.load(Ordering::Relaxed) {
        (StatusCode::SERVICE_UNAVAILABLE, HealthStatus::Draining)
    } else {
        (StatusCode::OK, HealthStatus::Ok)
    };
    let version = env!("CARGO_PKG_VERSION");
    let content_type = [(header::CONTENT_TYPE, Format::Json.media_type())];
    (code, content_type, json::line(&Health { status, version }))
}

/// Prometheus metrics
#[utoipa::path(
    get,
    path = "/metrics",
    tag = "Operations",
    responses((status = 200, description = "The metrics.", body = String, content_type = "application/openmetrics-text")),
)]
pub(super) async fn metrics(State(app): State<Arc<App>>) -> Result<impl IntoResponse, Problem> {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let text = app.metrics.encode().map_err(|_| Problem::internal())?;
    Ok(([(header::CONTENT_TYPE, content_type)], text))
}

/// This specification
#[utoipa::path(
    get,
    path = "/openapi.yaml",
    tag = "Operations",
    responses((status = 200, description = "The specification.", content(("application/yaml")))),
)]
pub(super) async fn openapi() {}
