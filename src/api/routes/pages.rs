//! The playground and the API docs. Their links are all relative, so they work under a gateway's
//! path prefix, and all their files are in the binary.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use crate::api::App;
use crate::api::problem::Problem;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const FILES: [(&str, &str, &str); 9] = [
    ("/", HTML, include_str!("../../web/index.html")),
    (
        "/assets/playground.css",
        CSS,
        include_str!("../../web/playground.css"),
    ),
    (
        "/assets/playground.js",
        SCRIPT,
        include_str!("../../web/playground.js"),
    ),
    ("/assets/api.js", SCRIPT, include_str!("../../web/api.js")),
    (
        "/assets/board.js",
        SCRIPT,
        include_str!("../../web/board.js"),
    ),
    (
        "/assets/drill.js",
        SCRIPT,
        include_str!("../../web/drill.js"),
    ),
    ("/assets/page.js", SCRIPT, include_str!("../../web/page.js")),
    ("/docs", HTML, include_str!("../../web/docs.html")),
    ("/assets/docs.js", SCRIPT, include_str!("../../web/docs.js")),
];

pub(super) fn routes() -> Router<Arc<App>> {
    let own = FILES
        .into_iter()
        .fold(Router::new(), |router, (path, content_type, text)| {
            router.route(path, get(async move || file(content_type, text.into())))
        });
    own.route("/docs/", get(Redirect::permanent("../docs")))
        .route(
            "/assets/swagger-ui.css",
            get(async |uri: Uri| swagger_ui(&uri, CSS)),
        )
        .route(
            "/assets/swagger-ui-bundle.js",
            get(async |uri: Uri| swagger_ui(&uri, SCRIPT)),
        )
}

fn swagger_ui(uri: &Uri, content_type: &'static str) -> Result<Response, Problem> {
    let name = uri.path().trim_start_matches("/assets/");
    let found = utoipa_swagger_ui::serve(name, Arc::default())
        .ok()
        .flatten();
    Ok(file(
        content_type,
        found.ok_or_else(Problem::internal)?.bytes.into(),
    ))
}

fn file(content_type: &'static str, body: Body) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The names do not change with the release, so a kept copy could be of another one.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, body).into_response()
}
