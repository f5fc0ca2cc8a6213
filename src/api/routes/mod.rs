//! The routes. Each file holds a route's request, answer, description and handler.

mod batch;
mod distances;
mod drills;
mod min_steps;
mod pages;
mod review;
mod status;
mod tour;

use std::io;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::{Method, Uri};
use utoipa::openapi::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::problem::{Code, Problem, excerpt};
use super::{App, spec};

static SPEC: LazyLock<OpenApi> =
    LazyLock::new(|| spec::complete(described().routes(routes!(status::openapi)).into_openapi()));

/// The one source of both the router and the spec.
fn described() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::with_openapi(spec::base())
        .routes(routes!(min_steps::min_steps))
        .routes(routes!(batch::batch))
        .routes(routes!(distances::distances))
        .routes(routes!(review::review))
        .routes(routes!(drills::drills))
        .routes(routes!(tour::tour))
        .routes(routes!(status::healthz))
        .routes(routes!(status::metrics))
}

pub(super) fn all() -> io::Result<Router<Arc<App>>> {
    let spec = SPEC.to_yaml().map_err(io::Error::other)?;
    Ok(Router::from(described())
        .merge(pages::routes(&spec)?)
        .fallback(async |uri: Uri| not_found(&uri))
        .method_not_allowed_fallback(method_not_allowed))
}

/// The name of a path in metrics, where a client must not be able to add labels.
pub(super) fn label(path: &str) -> &'static str {
    let described = SPEC.paths.paths.keys().map(String::as_str);
    described
        .chain(["/", "/docs"])
        .find(|&known| known == path)
        .unwrap_or("other")
}

fn not_found(uri: &Uri) -> Problem {
    let known: Vec<&str> = SPEC.paths.paths.keys().map(String::as_str).collect();
    let (path, known) = (excerpt(uri.path()), known.join(", "));
    Problem::new(
        Code::NotFound,
        format!("there is no route {path}; there are {known} and /docs"),
    )
    .with_body_unread()
}

/// axum adds the `Allow` header.
async fn method_not_allowed(method: Method, uri: Uri) -> Problem {
    let takes_post = SPEC
        .paths
        .paths
        .get(uri.path())
        .is_some_and(|path| path.post.is_some());
    let mend = if takes_post {
        "POST with a JSON body"
    } else {
        "GET"
    };
    let (path, method) = (excerpt(uri.path()), excerpt(method.as_str()));
    Problem::new(
        Code::MethodNotAllowed,
        format!("{path} does not take {method}; use {mend}"),
    )
    .with_body_unread()
}

/// The fuzzer's way in: answers `body` on one of the POST routes, with a small allowance of work.
#[cfg(fuzzing)]
pub fn fuzz_request(selector: u8, body: &[u8]) {
    use super::format::Format;

    let questions = [
        min_steps::QUESTION,
        batch::QUESTION,
        distances::QUESTION,
        review::QUESTION,
        drills::QUESTION,
        tour::QUESTION,
    ];
    let question = questions[usize::from(selector / 2) % questions.len()];
    let format = [Format::Json, Format::Svg][usize::from(selector % 2)];
    match question.answer(
        body,
        format,
        &crate::Budget::unlimited().with_allowance(20_000),
    ) {
        Ok(answer) if answer.starts_with(b"<svg") => {}
        Ok(answer) => {
            drop(serde_json::from_slice::<serde_json::Value>(&answer).expect("it is JSON"))
        }
        Err(problem) => assert_ne!(problem.code, Code::Internal),
    }
}
