//! The one error type of the library.

use std::fmt::Display;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a question was refused or given up. "There is no route" is an answer, never an error.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Parts>);

// Boxed, so that the `Result` of a hot loop stays one word wide.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Parts {
    kind: ErrorKind,
    pointer: Option<String>,
    message: String,
}

/// The class of an [`Error`], for a program to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An input is missing, ill-formed or at odds with another.
    Invalid,
    /// A square lies outside the board.
    OffBoard,
    /// The placement of a FEN cannot be read.
    InvalidFen,
    /// No drill fits the wish.
    NoSuchDrill,
    /// The question is larger than a documented limit.
    LimitExceeded,
    /// The deadline of the [`Budget`](crate::Budget) passed.
    DeadlineExceeded,
    /// The [`Budget`](crate::Budget) was cancelled.
    Cancelled,
    /// The work would be more than the allowance of the [`Budget`](crate::Budget).
    AllowanceExceeded,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            kind,
            pointer: None,
            message: message.into(),
        }))
    }

    pub(crate) fn invalid(pointer: impl Display, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message).at(pointer)
    }

    #[cfg(feature = "server")]
    pub(crate) fn missing(field: &str) -> Self {
        Self::invalid(
            format_args!("/{field}"),
            format!("`{field}` is missing; add it"),
        )
    }

    pub(crate) fn limit(pointer: impl Display, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::LimitExceeded, message).at(pointer)
    }

    pub(crate) fn at(mut self, pointer: impl Display) -> Self {
        self.0.pointer = Some(pointer.to_string());
        self
    }

    /// The class of the error.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The input at fault, as a JSON Pointer into the matching HTTP request: `/blocked/3`.
    #[must_use]
    pub fn pointer(&self) -> Option<&str> {
        self.0.pointer.as_deref()
    }
}

/// `None` in place of an error that says that a limit was met, for a caller that has another way.
pub(crate) fn within_limits<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::LimitExceeded => Ok(None),
        outcome => outcome.map(Some),
    }
}
