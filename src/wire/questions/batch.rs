//! `/min-steps/batch`

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::IgnoredAny;
use utoipa::ToSchema;

use super::min_steps::{self, MinStepsAnswer, MinStepsQuery};
use crate::budget::Budget;
use crate::error::{Error, Input};
use crate::limits::PATH_MOVES;
use crate::wire::endpoint::Endpoint;
use crate::wire::limits::{BATCH_BYTES, BATCH_DESCRIBED_BYTES, BATCH_PATH_MOVES, BATCH_QUERIES};
use crate::wire::output::{Format, Output, Payload, write_json};
use crate::wire::problem::{Code, Failure, Problem, Result};
use crate::wire::read::{Capped, FieldNames};
use crate::wire::request::{Request, SharedBoards, groups};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};

/// The work of reading a query and writing its result.
const WORK_PER_QUERY: u64 = 24;
/// A query that fails is read again to find the field at fault, and its result is long.
const WORK_PER_ERROR: u64 = 500;

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/min-steps/batch",
    fields: FieldNames(&[
        groups::QUESTION,
        &["queries"],
        groups::ROUTES,
        groups::RULES,
        &["max_moves"],
        groups::BOARD,
    ]),
    handler: answer,
    takes_get: false,
    draws: false,
    answers_in_part: true,
    #[cfg(test)]
    docs: Docs {
        operation: "batch",
        tag: "Routes",
        summary: "Many routes in one request",
        description: "One bad query does not spoil the others. One deadline covers the batch: when it passes, \
            the answer is still a 200, with the finished results and `deadline_exceeded` for the rest.",
        request: "BatchRequest",
        answer: schema_of::<BatchAnswer>,
        examples: &[
            (
                "Two queries",
                r#"{"queries": [{"from": "a1", "to": "h8"}, {"from": "a1", "to": "h8", "piece": "rook"}]}"#,
            ),
            (
                "On one board",
                r#"{"blocked": ["b3"], "from": "a1", "queries": [{"to": "h8"}, {"to": "c5", "path": true}]}"#,
            ),
        ],
    },
};

/// One result for each query, in the same order.
#[derive(ToSchema)]
#[expect(
    dead_code,
    reason = "it describes the answer, which is written one result at a time"
)]
struct BatchAnswer {
    /// An answer or an error for each of `queries`.
    results: Vec<BatchResult>,
}

/// The answer to a query, or its error.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum BatchResult {
    Answer(MinStepsAnswer),
    Failure(BatchFailure),
}

/// A query that failed. The error's `pointer` starts at the root of the request.
#[derive(Serialize, ToSchema)]
struct BatchFailure {
    error: Problem,
}

fn answer(text: &str, output: &Output<'_>, budget: &Budget) -> Result<Payload> {
    let mut defaults = Request::parse(text, ENDPOINT.fields)
        .map_err(|problem| explain_bare_list(problem, text))?;
    let Capped(queries) = defaults
        .queries
        .take()
        .ok_or_else(|| Problem::missing("queries"))?;
    if queries.len() > BATCH_QUERIES {
        let message = format!("a batch takes at most {BATCH_QUERIES} queries; split it");
        return Err(Problem::new(Code::LimitExceeded, message)
            .at("/queries")
            .into());
    }
    budget.check_allowance(WORK_PER_QUERY * queries.len() as u64)?;
    // A default that cannot be parsed fails the whole batch, whether or not a query uses it.
    if let Some(walls) = defaults.blocked {
        walls.for_each(|_, _| Ok(()))?;
    }

    let mut batch = Batch {
        text,
        defaults,
        default_names: OnceCell::new(),
        boards: SharedBoards::default(),
        output,
        budget,
        written: br#"{"results":["#.to_vec(),
        path_moves_left: BATCH_PATH_MOVES,
        unpaid_work: 0,
    };
    // Each query is parsed in its turn, so that only one board of its own is held at a time.
    for (index, query) in queries.iter().enumerate() {
        let result = batch.result_of(index, query.get())?;
        if index > 0 {
            batch.written.push(b',');
        }
        write_json(&mut batch.written, &result);
        (output.reserve)(batch.written.len())?;
    }
    batch.written.extend(b"]}\n");
    Ok(Payload::new(batch.written, Format::Json))
}

/// A batch that is being answered.
struct Batch<'a> {
    /// The JSON of the whole request.
    text: &'a str,
    defaults: Request<'a>,
    /// The names of the defaults, which only an error needs.
    default_names: OnceCell<Vec<String>>,
    boards: SharedBoards,
    output: &'a Output<'a>,
    budget: &'a Budget,
    /// The answer so far.
    written: Vec<u8>,
    path_moves_left: u32,
    /// The work of the last error, which is charged with the next query.
    unpaid_work: u64,
}

impl<'a> Batch<'a> {
    /// Fails only if the whole batch must stop. A fault of the query is its result.
    fn result_of(&mut self, index: usize, text: &'a str) -> Result<BatchResult> {
        let query = self.parse(text);
        let is_parsed = query.is_ok();
        let mut error = match query.and_then(|query| self.answer(query)) {
            Ok(answer) => return Ok(BatchResult::Answer(answer)),
            Err(Failure::Problem(problem)) => problem,
            Err(failure @ (Failure::Outgrown | Failure::Abandoned)) => return Err(failure),
        };
        self.unpaid_work = WORK_PER_ERROR;
        if !(is_parsed && self.is_about_a_default(&error, text)) {
            error = error.under(format!("/queries/{index}"));
        }
        Ok(BatchResult::Failure(BatchFailure { error }))
    }

    fn parse(&mut self, text: &'a str) -> Result<Request<'a>> {
        let work = WORK_PER_QUERY + text.len() as u64 / 16;
        self.budget
            .spend(work + std::mem::take(&mut self.unpaid_work))?;
        Ok(Request::parse(text, min_steps::ENDPOINT.fields)?)
    }

    fn answer(&mut self, mut request: Request<'a>) -> Result<MinStepsAnswer> {
        let cache = self.boards.cache_for(&request);
        request.inherit(&self.defaults);
        let query = MinStepsQuery::new(&request, self.output, cache, self.budget)?;
        drop(request);
        self.check_length(&query)?;
        // If the path might not fit, its length is checked first, so that it is not built in vain.
        if self.path_moves_left < PATH_MOVES && query.details.path {
            self.path_moves_left_after(query.distance(self.budget)?.unwrap_or(0))?;
        }
        let answer = query.solve(self.budget)?;
        self.path_moves_left = self.path_moves_left_after(answer.path_moves())?;
        Ok(answer)
    }

    /// Refuses a further `query` once the results are too long.
    fn check_length(&self, query: &MinStepsQuery) -> Result<(), Problem> {
        if self.written.len() > BATCH_BYTES {
            let detail = format!(
                "a batch answers no more once its results have {BATCH_BYTES} bytes; split it"
            );
            return Err(Problem::new(Code::LimitExceeded, detail));
        }
        if query.describes && self.written.len() > BATCH_DESCRIBED_BYTES {
            let detail = format!(
                "a batch describes no more once its results have {BATCH_DESCRIBED_BYTES} bytes; split it"
            );
            return Err(Problem::new(Code::LimitExceeded, detail).at("/describe"));
        }
        Ok(())
    }

    fn path_moves_left_after(&self, moves: u32) -> Result<u32, Error> {
        self.path_moves_left.checked_sub(moves).ok_or_else(|| {
            let message = format!(
                "this query's paths have {moves} moves, and those of one batch may have {BATCH_PATH_MOVES} in all; split the batch"
            );
            Error::limit(Input::Path, message)
        })
    }

    /// Whether the field at fault is one that the `query` has inherited.
    fn is_about_a_default(&self, problem: &Problem, query: &str) -> bool {
        let Some(field) = problem.field() else {
            return false;
        };
        let default_names = self.default_names.get_or_init(|| given_fields(self.text));
        default_names.iter().any(|name| name == field)
            && !given_fields(query).iter().any(|name| name == field)
    }
}

/// The names of the fields that are not `null`. The request has been parsed before, so they are few.
fn given_fields(text: &str) -> Vec<String> {
    let fields: FxHashMap<String, Option<IgnoredAny>> =
        serde_json::from_str(text).unwrap_or_default();
    fields
        .into_iter()
        .filter_map(|(name, value)| value.and(Some(name)))
        .collect()
}

fn explain_bare_list(problem: Problem, text: &str) -> Problem {
    if problem.code != Code::InvalidRequest || !text.trim_start().starts_with('[') {
        return problem;
    }
    let detail = r#"a batch is an object; send the list as {"queries": [...]}"#;
    Problem::new(Code::InvalidRequest, detail)
}
