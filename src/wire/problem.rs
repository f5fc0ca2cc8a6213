//! Every failure as problem JSON (RFC 9457).

use http::StatusCode;
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::error::{Error, ErrorKind, Input};

pub(crate) const PROBLEM_MEDIA_TYPE: &str = "application/problem+json";

/// What went wrong, for a program to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    MalformedJson,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    UnsupportedMediaType,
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
            Self::UnsupportedMediaType => StatusCode::UNSUPPORTED_MEDIA_TYPE,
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
#[skip_serializing_none]
#[derive(Debug, Clone, Serialize, ToSchema)]
pub(crate) struct Problem {
    /// The name of the HTTP status.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    /// What is wrong and how to fix it. The wording may change.
    detail: String,
    pub code: Code,
    /// Where one field is at fault, a JSON Pointer to it.
    #[schema(example = "/blocked/3")]
    pointer: Option<String>,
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
        }
    }

    /// For a field that only a request has, and so the library has no `Input` for.
    pub(super) fn invalid(pointer: &str, detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidRequest, detail).at(pointer)
    }

    pub(super) fn missing(field: &str) -> Self {
        Self::invalid(
            &format!("/{field}"),
            format!("`{field}` is missing; add it"),
        )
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

    pub(super) fn field_in_query_string(name: &str) -> Self {
        let detail = format!(
            "unknown query parameter `{}`: the fields of a POST go in its JSON body, and those of a GET in its query",
            excerpt(name)
        );
        Self::new(Code::InvalidRequest, detail)
    }

    /// The field of the request that the pointer starts with.
    pub(super) fn field(&self) -> Option<&str> {
        self.pointer.as_ref()?.split('/').nth(1)
    }

    pub(super) fn with_note(mut self, note: &str) -> Self {
        self.detail.extend([". ", note]);
        self
    }

    /// The same problem for a GET, whose address a client may have cut at a wall.
    pub(super) fn in_address(self) -> Self {
        match self.field() {
            Some("grid") => {
                self.with_note("An address ends at a `#`, so write a wall there as `%23` or `X`")
            }
            _ => self,
        }
    }

    /// The same problem, as seen from a document that holds the request at `parent`.
    pub fn under(mut self, parent: String) -> Self {
        let pointer = self.pointer.take().unwrap_or_default();
        self.at(parent + &pointer)
    }
}

pub(super) type Result<T, E = Failure> = std::result::Result<T, E>;

/// Why a question has no answer.
#[derive(Debug, Clone)]
pub(crate) enum Failure {
    /// What to tell the client.
    Problem(Problem),
    /// It needs more work than its lane allows, and is to be tried in the next.
    Outgrown,
    /// Its client has left.
    Abandoned,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error.kind() {
            ErrorKind::Invalid => Code::InvalidRequest,
            ErrorKind::OffBoard => Code::OffBoard,
            ErrorKind::InvalidFen => Code::InvalidFen,
            ErrorKind::NoSuchDrill => Code::NoSuchDrill,
            ErrorKind::LimitExceeded => Code::LimitExceeded,
            ErrorKind::DeadlineExceeded => Code::DeadlineExceeded,
            ErrorKind::AllowanceExceeded => return Self::Outgrown,
            ErrorKind::Cancelled => return Self::Abandoned,
        };
        Self::Problem(Problem {
            pointer: error.input().map(Input::pointer),
            ..Problem::new(code, error.to_string())
        })
    }
}

/// The JSON Pointer for a path of keys.
pub(super) fn pointer_to(path: &[String]) -> String {
    let escaped = path
        .iter()
        .map(|key| key.replace('~', "~0").replace('/', "~1"));
    escaped.fold(String::new(), |pointer, key| pointer + "/" + &key)
}

/// A client's text, cut short enough to quote in a message or a log.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
