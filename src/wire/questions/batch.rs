//! `/min-steps/batch`

use std::cell::LazyCell;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::min_steps::{
    MinStepsAnswer, MinStepsFields, MinStepsQuery, MinStepsRequest, with_min_steps_fields,
};
use crate::budget::Budget;
use crate::error::{Error, Input};
use crate::limits::PATH_MOVES;
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::SharedBoards;
use crate::wire::limits::{BATCH_BYTES, BATCH_DESCRIBED_BYTES, BATCH_PATH_MOVES, BATCH_QUERIES};
use crate::wire::output::{Format, Output, Reply, write_json};
use crate::wire::problem::{Code, Failure, Problem, Result};
use crate::wire::read::{Capped, json};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};

/// The work of reading a query and writing its result.
const WORK_PER_QUERY: u64 = 24;
/// A query that fails is read again to find the field at fault, and its result is long.
const WORK_PER_ERROR: u64 = 500;

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/min-steps/batch",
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
        request: schema_of::<BatchRequest<'_>>,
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

with_min_steps_fields! {
    /// Many `/min-steps` requests in one. Every other field is the default for each of them.
    struct BatchRequest<'a> {
        #[serde(borrow)]
        #[schema(value_type = Vec<MinStepsRequest>, required, max_items = 10_000)]
        queries: Option<Capped<&'a RawValue, BATCH_QUERIES>>,
    }
}

/// One result for each query, in the same order.
#[derive(ToSchema)]
#[expect(
    dead_code,
    reason = "it describes the answer, which is written one result at a time"
)]
struct BatchAnswer {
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

fn answer(text: &str, output: &Output, budget: &Budget) -> Result<Reply> {
    let request: BatchRequest<'_> =
        json::parse(text).map_err(|problem| explain_bare_list(problem, text))?;
    let Capped(queries) = request
        .queries
        .as_ref()
        .ok_or_else(|| Problem::missing("queries"))?;
    if queries.len() > BATCH_QUERIES {
        let message = format!("a batch takes at most {BATCH_QUERIES} queries; split it");
        return Err(Problem::new(Code::LimitExceeded, message)
            .at("/queries")
            .into());
    }

    budget.check_allowance(WORK_PER_QUERY * queries.len() as u64)?;
    let mut out = br#"{"results":["#.to_vec();
    let (mut path_room, mut work_of_last_error) = (BATCH_PATH_MOVES, 0);
    let (defaults, shared) = (request.fields(), SharedBoards::default());
    let default_names = LazyCell::new(|| given_fields(text));
    // Each query is parsed in its turn, so that only one board of its own is held at a time.
    for (index, query) in queries.iter().map(|query| query.get()).enumerate() {
        let work = WORK_PER_QUERY + query.len() as u64 / 16;
        let own = (budget.spend(work + std::mem::take(&mut work_of_last_error)))
            .map_err(Failure::from)
            .and_then(|()| Ok(json::parse::<MinStepsRequest<'_>>(query)?));
        let is_read = own.is_ok();
        let outcome = own
            .and_then(|own| {
                let own = own.fields();
                let fields = MinStepsFields {
                    goal: own.goal.or(defaults.goal, &shared),
                    path: own.path.or(defaults.path),
                    count: own.count.or(defaults.count),
                    max_paths: own.max_paths.or(defaults.max_paths),
                };
                MinStepsQuery::new(&fields, output, budget)
            })
            .and_then(|query| solve(&query, &mut path_room, out.len(), budget));
        let result = match outcome {
            Ok(answer) => BatchResult::Answer(answer),
            Err(Failure::Problem(problem)) => {
                work_of_last_error = WORK_PER_ERROR;
                let is_default = |field: &str| {
                    default_names.iter().any(|name| name == field)
                        && !given_fields(query).iter().any(|name| name == field)
                };
                let error = match problem.field() {
                    Some(field) if is_read && is_default(field) => problem,
                    _ => problem.under(format!("/queries/{index}")),
                };
                BatchResult::Failure(BatchFailure { error })
            }
            Err(failure @ (Failure::Outgrown | Failure::Abandoned)) => return Err(failure),
        };
        out.extend((index > 0).then_some(b','));
        write_json(&mut out, &result);
    }
    out.extend(b"]}\n");
    Ok(Reply::new(out, Format::Json))
}

/// The fields of a request that has been read, and so has few.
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

/// Answers a query if its paths have at most `room` moves, and takes those off. `written` is the
/// length of the results so far.
fn solve(
    query: &MinStepsQuery,
    room: &mut u32,
    written: usize,
    budget: &Budget,
) -> Result<MinStepsAnswer> {
    if written > BATCH_BYTES {
        let detail =
            format!("a batch answers no more once its results have {BATCH_BYTES} bytes; split it");
        return Err(Problem::new(Code::LimitExceeded, detail).into());
    } else if query.describes && written > BATCH_DESCRIBED_BYTES {
        let detail = format!(
            "a batch describes no more once its results have {BATCH_DESCRIBED_BYTES} bytes; split it"
        );
        return Err(Problem::new(Code::LimitExceeded, detail)
            .at("/describe")
            .into());
    }
    let after = |moves: u32| {
        room.checked_sub(moves).ok_or_else(|| {
            let message = format!("this query's paths have {moves} moves, and those of one batch may have {BATCH_PATH_MOVES} in all; split the batch");
            Error::limit(Input::Path, message)
        })
    };
    // If the path might not fit, its length is checked first, so that it is not built in vain.
    if *room < PATH_MOVES && query.details.path {
        after(query.distance(budget)?.unwrap_or(0))?;
    }
    let answer = query.solve(budget)?;
    *room = after(answer.path_moves())?;
    Ok(answer)
}
