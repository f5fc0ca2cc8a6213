//! The static files: the playground, the API docs and the spec. Their links are all relative, so
//! they work under a gateway's path prefix, and all of them are in the binary.

use std::io;
use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Redirect};
use axum::routing::{MethodRouter, get};
use flate2::Compression;
use include_dir::{Dir, include_dir};

use super::app::App;
use super::content::{Content, tag_of};
use super::negotiation;
use crate::budget::Budget;

/// Swagger UI shows a PNG through a `blob:` address.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

static WEB: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/web");

pub(super) fn routes() -> io::Result<Router<&'static App>> {
    let spec = "/openapi.yaml";
    let mut router = Router::new()
        .route("/docs/", get(Redirect::permanent("../docs")))
        .route(spec, file(spec, include_bytes!("../../openapi.yaml"))?);
    let mut folders = vec![&WEB];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for found in folder.files() {
            if let Some(path) = address_of(&found.path().to_string_lossy()) {
                router = router.route(&path, file(&path, found.contents())?);
            }
        }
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

/// Where a file of `src/web` is served, unless only the tools read it.
fn address_of(name: &str) -> Option<String> {
    match (name, name.rsplit_once('.')) {
        ("index.html", _) => Some("/".into()),
        ("docs.html", _) => Some("/docs".into()),
        ("licenses.txt", _) => Some("/licenses.txt".into()),
        (_, Some((_, "js" | "css"))) => Some(format!("/assets/{name}")),
        _ => None,
    }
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
