//! The one error type of the library.

pub(crate) use crate::input::Input;

/// The outcome of whatever this crate can refuse or give up.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question was refused or given up. "There is no route" is an answer, never an error.
///
/// Its message is for people, and calls inputs by their names in the service, such as `fen`. A program
/// acts on the kind and the input:
///
/// ```
/// use knight_steps::{ErrorKind, Input, Size, knight_distance};
///
/// let error = knight_distance(Size::CHESS, "a1".parse()?, "z9".parse()?).unwrap_err();
/// assert_eq!((error.kind(), error.input()), (ErrorKind::OffBoard, Some(Input::To)));
/// # Ok::<(), knight_steps::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Parts>);

// Boxed, so that the `Result` of a hot loop stays one word wide.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Parts {
    kind: ErrorKind,
    input: Option<Input>,
    message: String,
}

/// The class of an [`Error`], for a program to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An input is missing, ill-formed or in conflict with another.
    Invalid,
    /// A square lies outside the board.
    OffBoard,
    /// A FEN cannot be read.
    InvalidFen,
    /// No drill fits the plan.
    NoSuchDrill,
    /// The question is larger than [a limit](crate#limits), which the message gives.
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
            input: None,
            message: message.into(),
        }))
    }

    pub(crate) fn invalid(input: Input, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message).at(input)
    }

    pub(crate) fn limit(input: Input, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::LimitExceeded, message).at(input)
    }

    pub(crate) fn at(mut self, input: Input) -> Self {
        self.0.input = Some(input);
        self
    }

    /// The message without the advice that follows its semicolon.
    pub(crate) fn cause(&self) -> &str {
        self.0.message.split(';').next().unwrap_or_default()
    }

    pub(crate) fn with_message(mut self, message: String) -> Self {
        self.0.message = message;
        self
    }

    /// The class of the error.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The input at fault, if it is a single one.
    #[must_use]
    pub fn input(&self) -> Option<Input> {
        self.0.input
    }
}

/// `None` in place of an error that says that a limit was met, for a caller that has another way.
pub(crate) fn none_if_over_limit<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::LimitExceeded => Ok(None),
        outcome => outcome.map(Some),
    }
}
