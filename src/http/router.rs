//! Which handler serves which address.

use std::io;

use axum::Router;
use axum::extract::State;
use axum::http::{Method, Uri};
use axum::response::Response;
use axum::routing::{get, post};

use super::app::App;
use super::content::with_body_unread;
use super::question::handle_question;
use super::{pages, status};
use crate::wire::{Code, ENDPOINTS, Problem, excerpt};

/// Besides the questions, the routes that an error lists and the metrics name.
const OTHER_PATHS: [&str; 5] = ["/healthz", "/metrics", "/openapi.yaml", "/docs", "/"];

const OTHER_ROUTE: &str = "other";

pub(super) fn routes() -> io::Result<Router<&'static App>> {
    let mut router = pages::routes()?
        .route("/healthz", get(status::healthz))
        .route("/metrics", get(status::metrics));
    for endpoint in ENDPOINTS {
        let handler = move |State(app), request| handle_question(app, endpoint, request);
        let methods = if endpoint.takes_get {
            post(handler).get(handler)
        } else {
            post(handler)
        };
        router = router.route(endpoint.path, methods);
    }
    Ok(router
        .fallback(not_found)
        .method_not_allowed_fallback(method_not_allowed))
}

/// Tidies an address, and gives its name in metrics, where a client must not be able to add labels.
pub(super) fn tidy_and_label(uri: &mut Uri) -> &'static str {
    let known = |uri: &Uri| known_paths().find(|&known| known == uri.path());
    known(uri).unwrap_or_else(|| {
        tidy(uri);
        known(uri).unwrap_or(OTHER_ROUTE)
    })
}

/// Drops doubled and trailing slashes. `/docs/` is redirected instead, since its links are relative. And
/// `/metrics` has no other spelling, which would pass a gateway's rule against it.
fn tidy(uri: &mut Uri) {
    let path = uri.path();
    if path == "/docs/" || !path.ends_with('/') && !path.contains("//") {
        return;
    }
    let segments: Vec<&str> = path
        .split('/')
        .filter(|segment| !segment.is_empty())
        .collect();
    if segments == ["metrics"] {
        return;
    }
    if let Ok(tidied) = format!(
        "/{}?{}",
        segments.join("/"),
        uri.query().unwrap_or_default()
    )
    .parse()
    {
        *uri = tidied;
    }
}

/// Every name that a route can have in metrics.
pub(super) fn labels() -> impl Iterator<Item = &'static str> {
    known_paths().chain([OTHER_ROUTE])
}

fn known_paths() -> impl Iterator<Item = &'static str> {
    ENDPOINTS
        .iter()
        .map(|endpoint| endpoint.path)
        .chain(OTHER_PATHS)
}

async fn not_found(uri: Uri) -> Response {
    let known: Vec<&str> = known_paths().collect();
    let detail = format!(
        "there is no route {}; there are {}",
        excerpt(uri.path()),
        known.join(", ")
    );
    with_body_unread(Problem::new(Code::NotFound, detail))
}

/// axum adds the `Allow` header.
async fn method_not_allowed(method: Method, uri: Uri) -> Response {
    let hint = match ENDPOINTS
        .iter()
        .find(|endpoint| endpoint.path == uri.path())
    {
        Some(endpoint) if endpoint.takes_get => "POST with a JSON body, or GET",
        Some(_) => "POST with a JSON body",
        None => "GET",
    };
    let (path, method) = (excerpt(uri.path()), excerpt(method.as_str()));
    with_body_unread(Problem::new(
        Code::MethodNotAllowed,
        format!("{path} does not take {method}; use {hint}"),
    ))
}
