//! What every question has in common: how it is read, answered and described.

use utoipa::openapi::{RefOr, Schema};

use super::output::{Format, Output};
use super::problem::{Failure, Problem};
use super::read::{json, query};
use crate::budget::Budget;

/// A request that has been read and checked, and has nothing of its text left in it.
pub(super) trait Question: Send + Sync {
    fn answer(&self, output: &Output, budget: &Budget) -> Result<Vec<u8>, Failure>;

    /// Whether the same request always gets the same answer.
    fn is_repeatable(&self) -> bool {
        true
    }
}

/// From the JSON text of a request's fields to its question.
pub(super) type Reader = fn(&str, &Output, &Budget) -> Result<Box<dyn Question>, Failure>;

/// Adds a type's schema, with those that it refers to, to a list, and returns its name.
pub(super) type SchemaOf = fn(&mut Vec<(String, RefOr<Schema>)>) -> String;

/// A kind of question, and the route that answers it.
pub(crate) struct Endpoint {
    pub path: &'static str,
    pub(super) reader: Reader,
    pub takes_get: bool,
    pub draws: bool,
    /// Whether it has something to say even when the deadline has passed.
    pub answers_in_part: bool,
    pub(super) docs: Docs,
}

/// What the spec says of an endpoint.
pub(super) struct Docs {
    pub operation: &'static str,
    pub tag: &'static str,
    pub summary: &'static str,
    pub description: &'static str,
    pub request: SchemaOf,
    pub answer: SchemaOf,
    /// Requests by their titles. The spec shows each with the answer that it gets.
    pub examples: &'static [(&'static str, &'static str)],
}

pub(crate) struct Request<'a> {
    /// What follows the `?` of the address.
    pub query: &'a str,
    /// `None` for a GET, whose fields are in the query.
    pub body: Option<&'a [u8]>,
    /// The format for a route that draws, unless the query names one.
    pub preferred: Format,
}

/// A question with the form in which its answer is wanted.
pub(crate) struct Asked {
    question: Box<dyn Question>,
    output: Output,
}

impl Endpoint {
    /// Whether the answer is to be a picture, for a request that is too long to read at once.
    pub fn wants_picture(&self, request: &Request<'_>) -> bool {
        let mut parameters = form_urlencoded::parse(request.query.as_bytes());
        let named = parameters.find(|(name, _)| name == "format");
        let format = named.map_or(Ok(request.preferred), |(_, format)| format.parse());
        self.draws && format.is_ok_and(|format| format != Format::Json)
    }

    pub fn read(&self, request: &Request<'_>, budget: &Budget) -> Result<Asked, Failure> {
        let (mut output, mut fields) = (Vec::new(), Vec::new());
        for (name, value) in form_urlencoded::parse(request.query.as_bytes()) {
            let is_output = Output::PARAMETERS.contains(&&*name);
            if is_output { &mut output } else { &mut fields }.push((name, value));
        }
        let output = Output::read(&output, self.draws.then_some(request.preferred))?;
        let body = match (request.body, fields.first()) {
            (Some(_), Some((name, _))) => return Err(Problem::field_in_query(name).into()),
            (Some(body), None) => body,
            (None, _) => &query::to_json(&fields)?,
        };
        let question = (self.reader)(&json::decode(body)?, &output, budget)?;
        Ok(Asked { question, output })
    }
}

impl Asked {
    pub fn answer(&self, budget: &Budget) -> Result<Vec<u8>, Failure> {
        self.question.answer(&self.output, budget)
    }

    pub fn format(&self) -> Format {
        self.output.format
    }

    pub fn is_repeatable(&self) -> bool {
        self.question.is_repeatable()
    }
}

pub(super) fn schema_of<T: utoipa::ToSchema>(schemas: &mut Vec<(String, RefOr<Schema>)>) -> String {
    T::schemas(schemas);
    schemas.push((T::name().into(), T::schema()));
    T::name().into()
}
