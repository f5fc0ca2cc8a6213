//! `/min-steps/batch`

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::min_steps::{MinSteps, MinStepsAnswer, MinStepsRequest};
use crate::budget::Budget;
use crate::error::{Error, Input};
use crate::limits::PATH_MOVES;
use crate::wire::endpoint::{Docs, Endpoint, Question, schema_of};
use crate::wire::limits::{BATCH_PATH_MOVES, BATCH_QUERIES};
use crate::wire::output::{Output, write_json};
use crate::wire::problem::{Code, Failure, Problem};
use crate::wire::read::{Capped, json};

/// The work of reading a query and writing its result.
const WORK_PER_QUERY: u64 = 24;
/// A query that fails is read again to find the field at fault, and its result is long.
const WORK_PER_ERROR: u64 = 500;

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/min-steps/batch",
    reader: read,
    takes_get: false,
    draws: false,
    answers_in_part: true,
    docs: Docs {
        operation: "batch",
        tag: "Routes",
        summary: "Many routes in one request",
        description: "One bad query does not spoil the others. One deadline covers the batch: when it passes, \
            the answer is still a 200, with the finished results and `deadline_exceeded` for the rest.",
        request: schema_of::<BatchRequest<'_>>,
        answer: schema_of::<BatchAnswer>,
        examples: &[(
            "Two queries",
            r#"{"queries": [{"from": "a1", "to": "h8"}, {"from": "a1", "to": "h8", "piece": "rook"}]}"#,
        )],
    },
};

/// Many `/min-steps` requests in one.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BatchRequest<'a> {
    #[serde(borrow)]
    #[schema(value_type = Vec<MinStepsRequest>, required, max_items = 10_000)]
    queries: Option<Capped<&'a RawValue, BATCH_QUERIES>>,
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

/// Each query is read in its turn, so that only one is held in its typed form.
struct Batch {
    text: String,
    queries: Vec<Range<usize>>,
}

fn read(text: &str, _: &Output, _: &Budget) -> Result<Box<dyn Question>, Failure> {
    let request: BatchRequest<'_> =
        json::parse(text).map_err(|problem| explain_bare_list(problem, text))?;
    let Capped(queries) = request.queries.ok_or_else(|| Problem::missing("queries"))?;
    if queries.len() > BATCH_QUERIES {
        let message = format!("a batch takes at most {BATCH_QUERIES} queries; split it");
        return Err(Problem::new(Code::LimitExceeded, message)
            .at("/queries")
            .into());
    }
    let range = |query: &RawValue| {
        let start = query.get().as_ptr().addr() - text.as_ptr().addr();
        start..start + query.get().len()
    };
    Ok(Box::new(Batch {
        queries: queries.into_iter().map(range).collect(),
        text: text.into(),
    }))
}

fn explain_bare_list(problem: Problem, text: &str) -> Problem {
    if problem.code != Code::InvalidRequest || !text.trim_start().starts_with('[') {
        return problem;
    }
    let detail = r#"a batch is an object; send the list as {"queries": [...]}"#;
    Problem::new(Code::InvalidRequest, detail)
}

impl Question for Batch {
    fn answer(&self, output: &Output, budget: &Budget) -> Result<Vec<u8>, Failure> {
        budget.foresee(WORK_PER_QUERY * self.queries.len() as u64)?;
        let mut out = br#"{"results":["#.to_vec();
        let (mut path_room, mut owed) = (BATCH_PATH_MOVES, 0);
        for (index, range) in self.queries.iter().enumerate() {
            let work = std::mem::take(&mut owed) + WORK_PER_QUERY + range.len() as u64 / 16;
            let question = budget
                .spend(work)
                .map_err(Failure::from)
                .and_then(|()| MinSteps::read(&self.text[range.clone()], output, budget));
            let result =
                match question.and_then(|question| solve(&question, &mut path_room, budget)) {
                    Ok(answer) => BatchResult::Answer(answer),
                    Err(Failure::Problem(problem)) => {
                        owed = WORK_PER_ERROR;
                        BatchResult::Failure(BatchFailure {
                            error: problem.under(format!("/queries/{index}")),
                        })
                    }
                    Err(failure @ (Failure::Outgrown | Failure::Abandoned)) => return Err(failure),
                };
            out.extend((index > 0).then_some(b','));
            write_json(&mut out, &result);
        }
        out.extend(b"]}\n");
        Ok(out)
    }
}

/// Answers a query if its paths have at most `room` moves, and takes those off.
fn solve(question: &MinSteps, room: &mut u32, budget: &Budget) -> Result<MinStepsAnswer, Failure> {
    let after = |moves: u32| {
        room.checked_sub(moves).ok_or_else(|| {
            let message = format!("this query's paths have {moves} moves, and those of one batch may have {BATCH_PATH_MOVES} in all; split the batch");
            Error::limit(Input::Path, message)
        })
    };
    // Where room is short, a long path is not built only to be refused.
    if *room < PATH_MOVES && question.details.path {
        after(question.distance(budget)?.unwrap_or(0))?;
    }
    let answer = question.solve(budget)?;
    *room = after(answer.path_moves())?;
    Ok(answer)
}
