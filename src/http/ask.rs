//! The way of every question, by POST or GET: the body, the lanes, the answer.

use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::http::{HeaderValue, Method, Uri, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;

use super::admission::INLINE_BYTES;
use super::app::App;
use super::body::{self, Received};
use super::content::{Content, tag_of, with_body_unread};
use super::negotiation;
use crate::budget::Budget;
use crate::wire::{self, Asked, Code, Endpoint, Failure, Format, Problem};

/// An answer is the same throughout a release, and a new release may choose another route.
const CACHEABLE: HeaderValue = HeaderValue::from_static("public, max-age=86400");
const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");

/// A request with all that its answer depends on.
struct Job {
    endpoint: &'static Endpoint,
    uri: Uri,
    /// `None` for a GET.
    body: Option<Received>,
    preferred: Format,
    takes_gzip: bool,
    /// A short request is read once. A long one waits as its bytes, which are accounted for.
    asked: Option<Asked>,
}

/// An answer, and whether it may be cached.
type Answered = (Content, bool);

pub(super) async fn ask(app: &App, endpoint: &'static Endpoint, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let body = match body::receive(body, &app.config, &app.bodies).await {
        Ok(body) => body,
        Err(problem) => return with_body_unread(problem),
    };
    let is_post = head.method == Method::POST;
    if !is_post && !body.bytes().is_empty() {
        let detail = "a GET has its fields in its query; to send a JSON body, use POST";
        return Problem::new(Code::InvalidRequest, detail).into_response();
    }
    // Boxed, or each future that it passes through would have room for it.
    let job = Box::new(Job {
        endpoint,
        uri: head.uri,
        body: is_post.then_some(body),
        preferred: negotiation::preferred_format(&head.headers),
        takes_gzip: negotiation::takes_gzip(&head.headers),
        asked: None,
    });
    // Only a repeatable answer is sent with its tag, so a client that has the tag has the answer.
    let tag = (!is_post).then(|| {
        let format = job.preferred.media_type();
        tag_of((endpoint.path, job.uri.query(), format, job.takes_gzip))
    });
    let (content, is_cacheable) = match tag {
        Some(tag) if negotiation::names_tag(&head.headers, &tag) => (Content::known_by(tag), true),
        _ => match (run(app, job).await, tag) {
            (Ok((content, true)), Some(tag)) => (content.tagged(tag), true),
            (Ok((content, _)), _) => (content, false),
            (Err(problem), _) => return problem.into_response(),
        },
    };

    let mut response = content.respond(head.headers);
    let headers = response.headers_mut();
    if endpoint.draws {
        headers.append(header::VARY, HeaderValue::from_static("accept"));
    }
    if !is_post {
        let caching = if is_cacheable { CACHEABLE } else { NO_STORE };
        headers.insert(header::CACHE_CONTROL, caching);
    }
    response
}

async fn run(app: &App, mut job: Box<Job>) -> Result<Answered, Problem> {
    let deadline = Instant::now() + app.config.deadline;
    let request = job.request();
    let length = request.query.len() + request.body.map_or(0, <[u8]>::len);
    if length <= INLINE_BYTES {
        match job.endpoint.read(&request, &Budget::unlimited()) {
            Ok(asked) => job.asked = Some(asked),
            Err(Failure::Problem(problem)) => return Err(problem),
            Err(Failure::Outgrown | Failure::Abandoned) => {}
        }
    }

    let is_picture = match &job.asked {
        Some(asked) => asked.format() != Format::Json,
        None => job.endpoint.wants_picture(&job.request()),
    };
    let answers_in_part = job.endpoint.answers_in_part;
    let outcome = app
        .lanes
        .run(length, is_picture, deadline, move |budget| {
            job.answer(budget)
        })
        .await;
    let has_timed_out = match &outcome {
        Ok(_) => answers_in_part && Instant::now() >= deadline,
        Err(problem) => problem.code == Code::DeadlineExceeded,
    };
    if has_timed_out {
        app.metrics.timed_out.inc();
    }
    let (mut content, is_cacheable) = outcome?;
    content.bytes = app.answers.hold(content.bytes)?;
    Ok((content, is_cacheable))
}

impl Job {
    fn request(&self) -> wire::Request<'_> {
        wire::Request {
            query: self.uri.query().unwrap_or_default(),
            body: self.body.as_ref().map(Received::bytes),
            preferred: self.preferred,
        }
    }

    fn answer(&self, budget: &Budget) -> Result<Answered, Failure> {
        let read_now;
        let asked = if let Some(asked) = &self.asked {
            asked
        } else {
            // Reading a long request takes a while, so one that has waited too long skips it.
            if !self.endpoint.answers_in_part {
                budget.spend(0)?;
            }
            read_now = self.endpoint.read(&self.request(), budget)?;
            &read_now
        };
        let (bytes, format) = (asked.answer(budget)?, asked.format());
        // An answer that is ready is sent, even if the deadline passes meanwhile.
        let gzip = (self.takes_gzip && format != Format::Png).then(Compression::fast);
        let unhurried = (budget.clone()).with_deadline(Instant::now() + Duration::from_hours(1));
        let content = Content::new(bytes, format.media_type(), gzip, &unhurried)?;
        Ok((content, asked.is_repeatable()))
    }
}
