//! A request goes from text to a typed question, to an answer, to bytes. Nothing here knows of axum
//! or tokio.

mod answer;
mod endpoint;
mod fields;
#[cfg(feature = "_fuzzing")]
mod fuzzing;
mod limits;
mod output;
mod problem;
mod questions;
mod read;
mod request;
mod schema_names;
#[cfg(test)]
mod spec;

pub(crate) use endpoint::{Endpoint, RequestText};
#[cfg(feature = "_fuzzing")]
pub use fuzzing::fuzz_request;
pub(crate) use output::{Format, json_line};
pub(crate) use problem::{Code, Failure, PROBLEM_MEDIA_TYPE, Problem, excerpt};
pub(crate) use questions::ENDPOINTS;
