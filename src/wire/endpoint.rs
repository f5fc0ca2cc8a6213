//! What every question has in common: the way from the text of a request to the bytes of its payload.

use super::output::{Format, Output, Payload, Reserve};
use super::problem::{Failure, Problem, Result};
use super::read::{FieldNames, json, query_string};
use crate::budget::Budget;

/// A kind of question, and the path at which it is answered.
pub(crate) struct Endpoint {
    pub path: &'static str,
    /// The fields of `Request` that it takes.
    pub(super) fields: FieldNames,
    /// Parses the JSON of a request's fields, asks the library, and writes what it says. It is the
    /// function `answer` of the endpoint's file in `questions/`.
    pub(super) handler: fn(&str, &Output<'_>, &Budget) -> Result<Payload>,
    pub takes_get: bool,
    pub draws: bool,
    /// Whether it has something to say even when the deadline has passed.
    pub answers_in_part: bool,
    #[cfg(test)]
    pub(super) docs: super::spec::Docs,
}

/// A request as it came.
pub(crate) struct RequestText<'a> {
    /// What follows the `?` of the address.
    pub query_string: &'a str,
    /// `None` for a GET, whose fields are in the query string.
    pub body: Option<&'a [u8]>,
    /// The format for an endpoint that draws, unless the query string names one.
    pub preferred: Format,
}

impl RequestText<'_> {
    pub fn len(&self) -> usize {
        self.query_string.len() + self.body.map_or(0, <[u8]>::len)
    }
}

impl Endpoint {
    /// Whether the payload is to be a picture, which decides its lanes before the request is parsed.
    pub fn wants_picture(&self, request: &RequestText<'_>) -> bool {
        let mut parameters = query_string::parameters(request.query_string);
        let named = parameters.find(|(name, _)| name == "format");
        let format = named.map_or(Ok(request.preferred), |(_, format)| format.trim().parse());
        self.draws && format.is_ok_and(|format| format != Format::Json)
    }

    pub fn payload_for(
        &self,
        request: &RequestText<'_>,
        reserve: Reserve<'_>,
        budget: &Budget,
    ) -> Result<Payload> {
        let (output, fields): (Vec<_>, Vec<_>) = query_string::parameters(request.query_string)
            .partition(|(name, _)| Output::PARAMETERS.contains(&&**name));
        let output =
            Output::from_parameters(&output, self.draws.then_some(request.preferred), reserve)?;
        let fields = match (request.body, fields.first()) {
            (Some(_), Some((name, _))) => {
                return Err(output
                    .explain_unknown_parameter(Problem::field_in_query_string(name))
                    .into());
            }
            (Some(body), None) => json::decode(body)?,
            (None, _) => query_string::to_json(&fields)?.into(),
        };
        (self.handler)(&fields, &output, budget).map_err(|failure| match failure {
            Failure::Problem(problem) if request.body.is_none() => match problem.field() {
                Some(name) if !self.fields.contains(name) => {
                    output.explain_unknown_parameter(problem).into()
                }
                _ => problem.in_address().into(),
            },
            failure => failure,
        })
    }
}
