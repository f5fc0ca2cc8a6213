//! What is kept of each request: its id, one line of the log, and its metrics.

use std::sync::atomic::Ordering;
use std::time::Instant;

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, Method, Uri, header};
use axum::response::Response;
use tracing::{Level, Span};

use super::app::App;
use crate::wire::excerpt;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_ID: usize = 128;
/// The status that nginx, too, logs for a client that left before its answer.
const CLIENT_LEFT: u16 = 499;

/// Written when dropped, so that a request whose client leaves is recorded too.
pub(super) struct Record {
    app: &'static App,
    id: HeaderValue,
    method: Method,
    uri: Uri,
    route: &'static str,
    status: u16,
    began: Instant,
}

impl Record {
    pub fn begin(app: &'static App, request: &Request, route: &'static str) -> Self {
        let given = request
            .headers()
            .get(REQUEST_ID)
            .filter(|id| is_plain(id.as_bytes()));
        Self {
            app,
            id: given.cloned().unwrap_or_else(random_id),
            method: request.method().clone(),
            uri: request.uri().clone(),
            route,
            status: CLIENT_LEFT,
            began: Instant::now(),
        }
    }

    fn id(&self) -> &str {
        self.id.to_str().unwrap_or_default()
    }

    pub fn span(&self) -> Span {
        tracing::info_span!(target: "knight_steps::request", "request", id = self.id())
    }

    pub fn end(mut self, mut response: Response) -> Response {
        self.status = response.status().as_u16();
        response.headers_mut().insert(REQUEST_ID, self.id.clone());
        if self.app.draining.load(Ordering::Relaxed) {
            let close = HeaderValue::from_static("close");
            response.headers_mut().insert(header::CONNECTION, close);
        }
        response
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let took = self.began.elapsed();
        self.app.metrics.record(self.route, self.status, took);
        macro_rules! log {
            ($level:expr) => {
                tracing::event!(
                    target: "knight_steps::request",
                    $level,
                    id = self.id(),
                    method = excerpt(self.method.as_str()),
                    path = excerpt(self.uri.path()),
                    status = self.status,
                    micros = took.as_micros() as u64,
                    "request"
                )
            };
        }
        // Shedding and deadlines are the service working as meant; only a bug is an error.
        if self.status == 500 {
            log!(Level::ERROR);
        } else {
            log!(Level::INFO);
        }
    }
}

fn is_plain(id: &[u8]) -> bool {
    let plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:=+/".contains(byte);
    (1..=LONGEST_ID).contains(&id.len()) && id.iter().all(plain)
}

fn random_id() -> HeaderValue {
    HeaderValue::try_from(format!("{:032x}", fastrand::u128(..)))
        .expect("digits make a header value")
}
