//! `POST /min-steps/batch`

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::min_steps::{MinStepsAnswer, MinStepsRequest};
use crate::api::format::Format;
use crate::api::problem::{Code, Problem};
use crate::api::question::Question;
use crate::api::wire::Capped;
use crate::api::{App, json};
use crate::budget::Budget;
use crate::error::Error;
use crate::limits;

/// The work of reading a query and writing its result.
const WORK_PER_QUERY: u64 = 24;
/// A query that fails is read again to find the field at fault, and its result is long.
const WORK_PER_ERROR: u64 = 300;

/// Many `/min-steps` requests in one.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BatchRequest<'a> {
    #[serde(borrow)]
    #[schema(value_type = Vec<MinStepsRequest>, max_items = 10_000)]
    queries: Capped<&'a RawValue, { limits::BATCH_QUERIES }>,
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

/// The answer to a query, or its error, whose `pointer` starts at the root of the request.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum BatchResult {
    Answer(MinStepsAnswer),
    Failure { error: Problem },
}

/// Many routes in one request
///
/// One bad query does not spoil the others. One deadline covers the batch: when it passes, the
/// answer is still a 200, with the finished results and `deadline_exceeded` for the rest.
#[utoipa::path(
    post,
    path = "/min-steps/batch",
    tag = "Routes",
    request_body(content = BatchRequest, examples(
        ("Two queries" = (value = json!({"queries": [{"from": "a1", "to": "h8"}, {"from": "a1", "to": "h8", "piece": "rook"}]}))),
    )),
    responses((status = 200, description = "The results.", body = BatchAnswer,
        example = json!({"results": [{"distance": 6, "reachable": true}, {"distance": 2, "reachable": true}]}),
    )),
)]
pub(super) async fn batch(
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Problem> {
    QUESTION.ask(&app, request).await
}

pub(super) const QUESTION: Question = Question::new(answer).with_partial_answers();

fn answer(text: &str, _: Format, budget: &Budget) -> Result<Vec<u8>, Problem> {
    let BatchRequest {
        queries: Capped(queries),
    } = json::parse(text).map_err(|problem| explain_bare_list(problem, text))?;
    if queries.len() > limits::BATCH_QUERIES {
        let message = format!(
            "a batch takes at most {} queries; split it",
            limits::BATCH_QUERIES
        );
        return Err(Error::limit("/queries", message).into());
    }

    budget.foresee(WORK_PER_QUERY * queries.len() as u64)?;
    let mut out = br#"{"results":["#.to_vec();
    let mut path_moves = 0;
    for (index, query) in queries.iter().enumerate() {
        let result = match answer_one(query, &mut path_moves, budget) {
            Ok(answer) => BatchResult::Answer(answer),
            Err(problem) if budget.is_withdrawn() => return Err(problem),
            Err(problem) => {
                budget.foresee(WORK_PER_ERROR)?;
                // Past the deadline this fails, and the next query's result says so.
                let _ = budget.spend(WORK_PER_ERROR);
                let error = problem.under(format!("/queries/{index}"));
                BatchResult::Failure { error }
            }
        };
        out.extend((index > 0).then_some(b','));
        json::write(&mut out, &result);
    }
    out.extend(b"]}\n");
    Ok(out)
}

fn explain_bare_list(problem: Problem, text: &str) -> Problem {
    if problem.code != Code::InvalidRequest || !text.trim_start().starts_with('[') {
        return problem;
    }
    let detail = r#"a batch is an object; send the list as {"queries": [...]}"#;
    Problem::new(Code::InvalidRequest, detail)
}

fn answer_one(
    query: &RawValue,
    path_moves: &mut u32,
    budget: &Budget,
) -> Result<MinStepsAnswer, Problem> {
    budget.spend(WORK_PER_QUERY + query.get().len() as u64 / 16)?;
    let request: MinStepsRequest<'_> = json::parse(query.get())?;
    let answer = request.answer(*path_moves, budget)?;
    if request.details().path {
        *path_moves += answer.distance.max(0).cast_unsigned();
    }
    Ok(answer)
}
