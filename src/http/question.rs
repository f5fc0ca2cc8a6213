//! The handler of every question, by POST or GET: the body, the cache's tag, the lanes, the answer.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Method, Uri, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;

use super::admission::{INLINE_BYTES, JobTraits, Lease};
use super::app::App;
use super::body::{self, Received};
use super::content::{Content, tag_of, with_body_unread};
use super::negotiation;
use crate::budget::Budget;
use crate::wire::{Code, Endpoint, Failure, Format, Problem, RequestText};

/// An answer is the same throughout a release, and a new release may choose another route. With
/// `public`, a shared cache could give anyone what a gateway's login guards.
const CACHEABLE: HeaderValue = HeaderValue::from_static("max-age=86400");
const NO_STORE: HeaderValue = HeaderValue::from_static("no-store");

/// All of a request that its answer depends on. It waits in a queue as these bytes, which count
/// against the bound on bodies, and is parsed by the lane that answers it.
struct Question {
    endpoint: &'static Endpoint,
    uri: Uri,
    /// `None` for a GET.
    body: Option<Received>,
    preferred: Format,
    takes_gzip: bool,
    /// The `ETag` that the answer to a GET has, if it is the same every time.
    tag: Option<HeaderValue>,
}

pub(super) async fn handle_question(
    app: &'static App,
    endpoint: &'static Endpoint,
    request: Request,
) -> Response {
    let (head, body) = request.into_parts();
    let is_post = head.method == Method::POST;
    if is_post && negotiation::has_compressed_body(&head.headers) {
        let detail = "the body is compressed; send the JSON as it is, with no `Content-Encoding`";
        let problem = with_body_unread(Problem::new(Code::UnsupportedMediaType, detail));
        return ([(header::ACCEPT_ENCODING, "identity")], problem).into_response();
    }
    let body = match body::receive(body, &app.config, &app.bodies).await {
        Ok(body) => body,
        Err(problem) => return with_body_unread(problem),
    };
    if !is_post && !body.bytes().is_empty() {
        let detail = "a GET has its fields in its query; to send a JSON body, use POST";
        return Problem::new(Code::InvalidRequest, detail).into_response();
    }
    let question = Question::new(endpoint, head.uri, &head.headers, is_post.then_some(body));
    let content = match &question.tag {
        // A client can only have the tag from an earlier answer, which is still good.
        Some(tag) if negotiation::names_tag(&head.headers, tag) => Content::known_by(tag.clone()),
        _ => match admit_and_answer(app, question).await {
            Ok(content) => content,
            Err(problem) => return problem.into_response(),
        },
    };

    let caching = if content.has_tag() {
        CACHEABLE
    } else {
        NO_STORE
    };
    let mut response = content.respond(&head.headers);
    let headers = response.headers_mut();
    if endpoint.draws {
        headers.append(header::VARY, HeaderValue::from_static("accept"));
    }
    if !is_post {
        headers.insert(header::CACHE_CONTROL, caching);
    }
    response
}

async fn admit_and_answer(app: &'static App, question: Question) -> Result<Content, Problem> {
    let deadline = Instant::now() + app.config.deadline;
    let (endpoint, text) = (question.endpoint, question.text());
    let traits = JobTraits {
        length: text.len(),
        is_picture: endpoint.wants_picture(&text),
        answers_when_late: endpoint.answers_in_part,
    };
    let answer = move |budget: &Budget| question.to_content(app.answers.lease(), budget);
    let outcome = app.lanes.run(traits, deadline, answer).await;
    let has_timed_out = match &outcome {
        Ok(_) => endpoint.answers_in_part && Instant::now() >= deadline,
        Err(problem) => problem.code == Code::DeadlineExceeded,
    };
    if has_timed_out {
        app.metrics.timed_out.inc();
    }
    outcome
}

impl Question {
    fn new(
        endpoint: &'static Endpoint,
        uri: Uri,
        headers: &HeaderMap,
        body: Option<Received>,
    ) -> Self {
        let preferred = negotiation::preferred_format(headers);
        let takes_gzip = negotiation::takes_gzip(headers);
        let inputs = (
            endpoint.path,
            uri.query(),
            preferred.media_type(),
            takes_gzip,
        );
        Self {
            tag: body.is_none().then(|| tag_of(inputs)),
            endpoint,
            uri,
            body,
            preferred,
            takes_gzip,
        }
    }

    fn text(&self) -> RequestText<'_> {
        RequestText {
            query_string: self.uri.query().unwrap_or_default(),
            body: self.body.as_ref().map(Received::bytes),
            preferred: self.preferred,
        }
    }

    /// The answer is counted against the bound on memory through `room`, from when it starts to grow.
    fn to_content(&self, room: Lease, budget: &Budget) -> Result<Content, Failure> {
        let text = self.text();
        // Parsing a long request takes a while, so one that has waited past its deadline skips it.
        if text.len() > INLINE_BYTES && !self.endpoint.answers_in_part {
            budget.spend(0)?; // Fails if the deadline has passed.
        }
        let room = RefCell::new(room);
        let reserve = |bytes: usize| room.borrow_mut().resize(bytes);
        let payload = self.endpoint.payload_for(&text, &reserve, budget)?;
        let gzip = (self.takes_gzip && payload.format != Format::Png).then(Compression::fast);
        // An answer that is ready is sent, even if the deadline passes while it is compressed.
        let unhurried = (budget.clone()).with_deadline(Instant::now() + Duration::from_hours(1));
        let mut content =
            Content::new(payload.bytes, payload.format.media_type(), gzip, &unhurried)?;
        content.bytes = room.into_inner().hold(content.bytes)?;
        Ok(match &self.tag {
            Some(tag) if payload.is_repeatable => content.tagged(tag.clone()),
            _ => content,
        })
    }
}
