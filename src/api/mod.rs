//! HTTP and JSON: the routes, and what every request passes through.

mod body;
mod content;
mod format;
mod json;
mod lane;
mod memory;
mod metrics;
mod negotiation;
mod pool;
mod problem;
mod question;
mod record;
mod routes;
mod spec;
mod wire;

use std::any::Any;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderValue, Method, header};
use axum::response::{IntoResponse, Response};
use prometheus_client::metrics::counter::Counter;
use tower::ServiceExt;
use tower_http::catch_panic::CatchPanic;
use tower_http::cors::{AllowOrigin, CorsLayer};
use tracing::Instrument;

use memory::Memory;
use metrics::Metrics;
use pool::Pool;
use problem::Problem;
use record::{REQUEST_ID, Record};
#[cfg(fuzzing)]
pub use routes::fuzz_request;

#[derive(Debug, Clone)]
pub(crate) struct Config {
    pub deadline: Duration,
    pub client_timeout: Duration,
    pub max_body: usize,
    pub body_memory: usize,
    pub answer_memory: usize,
    pub small_searches: usize,
    pub small_queue: usize,
    pub large_searches: usize,
    pub large_queue: usize,
    pub cors_origins: Vec<HeaderValue>,
    pub dropped_log_lines: Counter,
}

/// What the handlers share.
struct App {
    config: Config,
    pool: Pool,
    bodies: Memory,
    answers: Memory,
    metrics: Metrics,
    draining: AtomicBool,
}

/// The whole service, as a function from a request to its answer.
pub(crate) struct Api {
    app: Arc<App>,
    router: Router,
}

impl Api {
    pub fn new(config: Config) -> io::Result<Self> {
        Self::with_routes(config, routes::all()?)
    }

    /// No request can make the real routes panic, so the test of a panic brings its own.
    #[cfg(test)]
    pub fn with_panicking_routes(config: Config) -> io::Result<Self> {
        use axum::extract::State;
        use axum::routing::post;

        let search = question::Question::new(|_, _, budget| {
            budget.spend(u64::MAX)?;
            panic!("a secret");
        });
        let in_search =
            async move |State(app): State<Arc<App>>, request| search.ask(&app, request).await;
        let in_handler = async || -> () { panic!("a secret") };
        let handlers = routes::all()?.route("/in-search", post(in_search));
        Self::with_routes(config, handlers.route("/in-handler", post(in_handler)))
    }

    fn with_routes(config: Config, handlers: Router<Arc<App>>) -> io::Result<Self> {
        let metrics = Metrics::new(config.dropped_log_lines.clone());
        let cors = cors(&config.cors_origins);
        let app = Arc::new(App {
            pool: Pool::new(&config, &metrics)?,
            bodies: Memory::new("bodies", config.body_memory, &metrics),
            answers: Memory::new("answers", config.answer_memory, &metrics),
            draining: AtomicBool::new(false),
            metrics,
            config,
        });
        let router = cors
            .into_iter()
            .fold(handlers, Router::layer)
            .with_state(Arc::clone(&app));
        Ok(Self { app, router })
    }

    /// Turns `/healthz` to draining. Requests are still served.
    pub fn start_draining(&self) {
        self.app.draining.store(true, Ordering::Relaxed);
    }

    pub async fn respond(&self, request: Request) -> Response {
        let record = Record::begin(
            &self.app.metrics,
            &request,
            routes::label(request.uri().path()),
        );
        // Round the router and not inside it, where axum would box the layer for each request.
        let service = CatchPanic::custom(self.router.clone(), answer_panic);
        let Ok(response) = service.oneshot(request).instrument(record.span()).await;

        let mut response = response.map(Body::new);
        if self.app.draining.load(Ordering::Relaxed) {
            let close = HeaderValue::from_static("close");
            response.headers_mut().insert(header::CONNECTION, close);
        }
        record.end(response)
    }
}

/// The panic hook has logged the cause.
fn answer_panic(_: Box<dyn Any + Send>) -> Response {
    Problem::internal().into_response()
}

fn cors(origins: &[HeaderValue]) -> Option<CorsLayer> {
    let allowed = match origins {
        [] => return None,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.to_vec()),
    };
    let cors = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::CONTENT_TYPE, REQUEST_ID])
        .expose_headers([header::RETRY_AFTER, REQUEST_ID])
        .max_age(Duration::from_hours(1));
    Some(cors)
}
