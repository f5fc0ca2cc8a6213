//! The way of every POST: the format, the body, the pool, the answer.

use std::time::Instant;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use http_body_util::BodyExt;

use super::format::Format;
use super::memory::Buffer;
use super::problem::{Code, Problem};
use super::{App, json};
use crate::budget::Budget;

/// What a route does between the text of a body and the bytes of its answer.
#[derive(Clone, Copy)]
pub(super) struct Question {
    /// Whether the route can answer with a picture.
    pub draws: bool,
    pub answer: fn(&str, Format, &Budget) -> Result<Vec<u8>, Problem>,
}

impl Question {
    pub async fn ask(self, app: &App, request: Request) -> Result<Response, Problem> {
        let format = Format::wanted(request.uri().query(), request.headers(), self.draws)?;
        let body = receive(app, request.into_body()).await?;

        let (length, deadline) = (body.as_ref().len(), Instant::now() + app.config.deadline);
        let job = move |budget: &Budget| {
            let answer =
                json::decode(body.as_ref()).and_then(|text| (self.answer)(&text, format, budget));
            (answer, budget.has_expired())
        };
        let (answer, timed_out) = app.pool.run(length, deadline, job).await?;
        if timed_out {
            app.metrics.timed_out.inc();
        }

        let answer = app.answers.hold(answer?)?;
        let mut response = Response::new(Body::from(Bytes::from_owner(answer)));
        let headers = response.headers_mut();
        headers.insert(
            header::CONTENT_TYPE,
            HeaderValue::from_static(format.media_type()),
        );
        if self.draws {
            headers.insert(header::VARY, HeaderValue::from_static("accept"));
        }
        Ok(response)
    }
}

async fn receive(app: &App, mut body: Body) -> Result<Buffer, Problem> {
    let (limit, patience) = (app.config.max_body, app.config.client_timeout);
    let too_large = || {
        let detail =
            format!("the body is larger than the limit of {limit} bytes; send less at a time");
        Problem::new(Code::BodyTooLarge, detail)
    };
    let most = match body.size_hint().exact() {
        Some(declared) if declared > limit as u64 => return Err(too_large()),
        Some(declared) => declared as usize,
        None => limit,
    };

    let whole = async {
        let mut buffer = Buffer::default();
        while let Some(frame) = body.frame().await {
            let broken = |_| Problem::new(Code::MalformedJson, "the body broke off; send it again");
            let data = frame.map_err(broken)?.into_data().unwrap_or_default();
            if buffer.as_ref().len() + data.len() > limit {
                return Err(too_large());
            }
            app.bodies.append(&mut buffer, &data, most)?;
        }
        Ok(buffer)
    };
    // One limit for the whole body, since one for each pause would never stop a trickle.
    tokio::time::timeout(patience, whole)
        .await
        .unwrap_or_else(|_| {
            let detail =
                format!("the body did not arrive within {patience:?}; send it faster or send less");
            Err(Problem::new(Code::RequestTimeout, detail))
        })
}
