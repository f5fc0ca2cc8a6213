//! The way of every POST: the format, the body, the pool, the answer.

use std::time::Instant;

use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::response::Response;

use flate2::Compression;

use super::content::Content;
use super::format::Format;
use super::problem::Problem;
use super::{App, body, json, negotiation};
use crate::budget::Budget;

/// What a route does between the text of a body and the bytes of its answer.
type Answerer = fn(&str, Format, &Budget) -> Result<Vec<u8>, Problem>;

#[derive(Clone, Copy)]
pub(super) struct Question {
    answerer: Answerer,
    draws: bool,
    answers_in_part: bool,
}

impl Question {
    pub const fn new(answerer: Answerer) -> Self {
        Self {
            answerer,
            draws: false,
            answers_in_part: false,
        }
    }

    pub const fn with_pictures(self) -> Self {
        Self {
            draws: true,
            ..self
        }
    }

    /// For a route that has something to say even when the deadline has passed.
    pub const fn with_partial_answers(self) -> Self {
        Self {
            answers_in_part: true,
            ..self
        }
    }

    pub fn answer(self, body: &[u8], format: Format, budget: &Budget) -> Result<Vec<u8>, Problem> {
        // Reading a large body takes a while, so a request that has waited too long skips it.
        if !self.answers_in_part || budget.is_withdrawn() {
            budget.spend(0)?;
        }
        (self.answerer)(&json::decode(body)?, format, budget)
    }

    pub async fn ask(self, app: &App, request: Request) -> Result<Response, Problem> {
        let (head, body) = request.into_parts();
        let body = body::receive(body, &app.config, &app.bodies).await;
        let body = body.map_err(Problem::with_body_unread)?;
        let format = Format::wanted(head.uri.query(), &head.headers, self.draws)?;

        let (length, deadline) = (body.bytes().len(), Instant::now() + app.config.deadline);
        let gzip = negotiation::takes_gzip(&head.headers).then(Compression::fast);
        let job = move |budget: &Budget| {
            let answer = self.answer(body.bytes(), format, budget).and_then(|bytes| {
                // An answer that is ready is sent, even if the deadline passes meanwhile.
                let overtime = budget.without_deadline();
                let content = Content::new(bytes, format.media_type(), gzip, &overtime);
                budget.foresee(overtime.spent() - budget.spent())?;
                Ok(content?)
            });
            (answer, budget.has_expired())
        };
        let (answer, timed_out) = app.pool.run(length, deadline, job).await?;
        if timed_out {
            app.metrics.timed_out.inc();
        }

        let mut content = answer?;
        content.bytes = app.answers.hold(content.bytes)?;
        let mut response = content.respond(&head.headers);
        if self.draws {
            let accept = HeaderValue::from_static("accept");
            response.headers_mut().append(header::VARY, accept);
        }
        Ok(response)
    }
}
