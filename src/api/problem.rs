//! Every failure as problem JSON (RFC 9457).

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::json;
use crate::error::{Error, ErrorKind};

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

/// What went wrong, for a program to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Code {
    MalformedJson,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    InvalidRequest,
    OffBoard,
    InvalidFen,
    NoSuchDrill,
    LimitExceeded,
    Internal,
    Overloaded,
    DeadlineExceeded,
}

impl Code {
    pub fn status(self) -> StatusCode {
        match self {
            Self::MalformedJson => StatusCode::BAD_REQUEST,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::InvalidRequest
            | Self::OffBoard
            | Self::InvalidFen
            | Self::NoSuchDrill
            | Self::LimitExceeded => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
            Self::DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
        }
    }
}

/// An error, as in RFC 9457.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub(super) struct Problem {
    /// The name of the HTTP status.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    /// What is wrong and how to mend it. The wording may change.
    detail: String,
    pub code: Code,
    /// Where one field is at fault, a JSON Pointer to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = "/blocked/3")]
    pointer: Option<String>,
    #[serde(skip)]
    body_unread: bool,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let status = code.status();
        Self {
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            detail: detail.into(),
            code,
            pointer: None,
            body_unread: false,
        }
    }

    pub fn internal() -> Self {
        let detail = "the service has a bug; please report it with this answer's X-Request-Id";
        Self::new(Code::Internal, detail)
    }

    pub fn overloaded() -> Self {
        let detail = "the service has no room for this request now; try again in a second";
        Self::new(Code::Overloaded, detail)
    }

    pub fn at(mut self, pointer: impl Into<String>) -> Self {
        self.pointer = Some(pointer.into());
        self
    }

    /// Ends the connection after the answer, as the rest of the body would pass for a slow head.
    pub fn with_body_unread(mut self) -> Self {
        self.body_unread = true;
        self
    }

    /// The same problem, as seen from a document that holds the request at `parent`.
    pub fn under(mut self, parent: String) -> Self {
        let pointer = self.pointer.take().unwrap_or_default();
        self.at(parent + &pointer)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let code = match error.kind() {
            ErrorKind::Invalid => Code::InvalidRequest,
            ErrorKind::OffBoard => Code::OffBoard,
            ErrorKind::InvalidFen => Code::InvalidFen,
            ErrorKind::NoSuchDrill => Code::NoSuchDrill,
            ErrorKind::LimitExceeded => Code::LimitExceeded,
            // Nobody sees a cancellation: the client has left, or the work moves to another lane.
            ErrorKind::DeadlineExceeded | ErrorKind::Cancelled => Code::DeadlineExceeded,
        };
        Self {
            pointer: error.pointer().map(String::from),
            ..Self::new(code, error.to_string())
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let content_type = [(header::CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE))];
        let mut response = (self.code.status(), content_type, json::line(&self)).into_response();
        if self.body_unread {
            let close = HeaderValue::from_static("close");
            response.headers_mut().insert(header::CONNECTION, close);
        }
        if self.code == Code::Overloaded {
            let second = HeaderValue::from_static("1");
            response.headers_mut().insert(header::RETRY_AFTER, second);
        }
        response
    }
}

/// A client's text, cut short enough to quote in a message or a log.
pub(super) fn excerpt(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
