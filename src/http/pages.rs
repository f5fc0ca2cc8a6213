//! The static files: the playground, the API docs and the spec. Their links are all relative, so
//! they work under a gateway's path prefix, and all of them are in the binary.

use std::io;
use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Redirect};
use axum::routing::{MethodRouter, get};
use flate2::Compression;

use super::app::App;
use super::content::{Content, tag_of};
use super::negotiation;
use crate::budget::Budget;

/// Swagger UI shows a PNG through a `blob:` address.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

macro_rules! assets {
    ($($name:literal),* $(,)?) => {
        [$((concat!("/assets/", $name), include_str!(concat!("../web/", $name)))),*]
    };
}

/// Each address with the text that it serves.
const PAGES: [(&str, &str); 4] = [
    ("/", include_str!("../web/index.html")),
    ("/docs", include_str!("../web/docs.html")),
    ("/licenses.txt", include_str!("../web/licenses.txt")),
    ("/openapi.yaml", include_str!("../../openapi.yaml")),
];
const ASSETS: &[(&str, &str)] = &assets![
    "api.js",
    "controls.js",
    "diagram.js",
    "docs.js",
    "drag.js",
    "exercise-controls.js",
    "exercises.js",
    "explore/address.js",
    "explore/answer.js",
    "explore/board.js",
    "explore/editor.js",
    "explore/edits.js",
    "explore/model.js",
    "explore/part.js",
    "explore/plain-diagram.js",
    "explore/position.js",
    "explore/typed.js",
    "explore/view.js",
    "fields.js",
    "play/model.js",
    "play/moves.js",
    "play/part.js",
    "play/view.js",
    "playground.css",
    "playground.js",
    "puzzle-links.js",
    "refusal.js",
    "report.js",
    "router.js",
    "squares.js",
    "vendor/lit-html/directive-helpers.js",
    "vendor/lit-html/directive.js",
    "vendor/lit-html/directives/live.js",
    "vendor/lit-html/lit-html.js",
    "visit.js",
    "words.js",
    "worksheet/model.js",
    "worksheet/pages.js",
    "worksheet/part.js",
    "worksheet/view.js",
];

pub(super) fn routes() -> io::Result<Router<&'static App>> {
    let mut router = Router::new().route("/docs/", get(Redirect::permanent("../docs")));
    for &(path, text) in PAGES.iter().chain(ASSETS) {
        router = router.route(path, file(path, text.as_bytes())?);
    }
    for name in ["swagger-ui.css", "swagger-ui-bundle.js"] {
        let found = utoipa_swagger_ui::serve(name, Arc::default())
            .ok()
            .flatten();
        let found = found.ok_or_else(|| io::Error::other(format!("{name} is not embedded")))?;
        router = router.route(&format!("/assets/{name}"), file(name, &found.bytes)?);
    }
    Ok(router)
}

/// Compresses a file once, so that serving it takes neither work nor memory.
fn file(path: &str, bytes: &[u8]) -> io::Result<MethodRouter<&'static App>> {
    let media_type = match path.rsplit_once('.') {
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "txt")) => "text/plain; charset=utf-8",
        Some((_, "yaml")) => "application/yaml",
        _ => "text/html; charset=utf-8",
    };
    let encoded = |gzip: Option<Compression>| {
        let content = Content::new(bytes.to_vec(), media_type, gzip, &Budget::unlimited());
        let tag = tag_of((bytes, gzip.is_some()));
        content
            .map(|content| content.tagged(tag))
            .map_err(io::Error::other)
    };
    let (plain, gzipped) = (encoded(None)?, encoded(Some(Compression::new(3)))?);
    Ok(get(async move |request: HeaderMap| {
        let headers = [
            (header::CONTENT_SECURITY_POLICY, POLICY),
            // The names do not change with the release, so a kept copy must be checked by its tag.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let content = if negotiation::takes_gzip(&request) {
            gzipped
        } else {
            plain
        };
        (headers, content.respond(&request)).into_response()
    }))
}
