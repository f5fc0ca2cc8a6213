//! HTTP: the routes, and what every request passes through.

mod admission;
mod app;
mod body;
mod content;
mod headers;
mod metrics;
mod negotiation;
mod pages;
mod question;
mod record;
mod router;
mod status;

use std::any::Any;
use std::io;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderValue, Method, header};
use axum::response::{IntoResponse, Response};
use tower::{Service, ServiceBuilder};
use tower_http::catch_panic::{CatchPanic, CatchPanicLayer};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tower_http::set_header::{SetResponseHeader, SetResponseHeaderLayer};
use tracing::Instrument;

pub(crate) use admission::LaneSize;
use app::App;
pub(crate) use app::Config;
use record::{REQUEST_ID, Record};

use crate::wire::Problem;

type PanicHandler = fn(Box<dyn Any + Send>) -> Response;

/// The whole service, as a function from a request to its answer.
#[derive(Clone)]
pub(crate) struct Api {
    app: &'static App,
    service: SetResponseHeader<CatchPanic<Router, PanicHandler>, HeaderValue>,
}

impl Api {
    pub fn new(config: Config) -> io::Result<Self> {
        Self::with_routes(config, router::routes()?)
    }

    /// No request can make the real routes panic, so the test of a panic brings its own.
    #[cfg(test)]
    pub fn with_panicking_routes(config: Config) -> io::Result<Self> {
        use axum::extract::State;
        use axum::routing::post;

        let search = |budget: &crate::Budget| -> Result<(), crate::wire::Failure> {
            budget.spend(1_000_000)?;
            panic!("a secret");
        };
        let deadline = std::time::Instant::now() + Duration::from_hours(1);
        let in_search = async move |State(app): State<&'static App>| {
            app.lanes
                .run(admission::JobTraits::default(), deadline, search)
                .await
        };
        let in_handler = async || -> () { panic!("a secret") };
        let handlers = router::routes()?.route("/in-search", post(in_search));
        Self::with_routes(config, handlers.route("/in-handler", post(in_handler)))
    }

    fn with_routes(config: Config, handlers: Router<&'static App>) -> io::Result<Self> {
        let cors = cors(&config.cors_origins);
        // It lasts as long as the process. Every core would contend for the count of an `Arc`.
        let app: &App = Box::leak(Box::new(App::new(config)?));
        router::labels().for_each(|route| app.metrics.add_route(route));
        let router = cors
            .into_iter()
            .fold(handlers, Router::layer)
            .with_state(app);
        // The panic hook has logged the cause.
        let on_panic: PanicHandler = |_| Problem::internal().into_response();
        let service = ServiceBuilder::new()
            .layer(SetResponseHeaderLayer::overriding(
                header::X_CONTENT_TYPE_OPTIONS,
                HeaderValue::from_static("nosniff"),
            ))
            .layer(CatchPanicLayer::custom(on_panic))
            .service(router);
        Ok(Self { app, service })
    }

    /// Turns `/healthz` to draining. Requests are still served.
    pub fn start_draining(&self) {
        self.app.draining.store(true, Ordering::Relaxed);
    }

    pub async fn respond(&self, mut request: Request) -> Response {
        let route = router::tidy_and_label(request.uri_mut());
        let record = Record::begin(self.app, &request, route);
        // A router is always ready.
        let answering = self.service.clone().call(request);
        let Ok(response) = answering.instrument(record.span()).await;
        record.end(headers::finished(response.map(Body::new)))
    }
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
        // No header grants anything here, and a gateway may want any, such as `Authorization`.
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::ETAG, header::RETRY_AFTER, REQUEST_ID])
        .max_age(Duration::from_hours(1));
    Some(cors)
}
