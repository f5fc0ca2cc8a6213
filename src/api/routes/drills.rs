//! `POST /drills`

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::min_steps::MinStepsRequest;
use crate::api::format::Format;
use crate::api::problem::Problem;
use crate::api::question::Question;
use crate::api::wire::{
    Notation, SetupFields, Spelled, Whole, WireDistance, WirePiece, WireSize, WireSquare, Word,
    with_setup_fields,
};
use crate::api::{App, json};
use crate::board::{Captures, Color, Goal, Safety, Size, fen};
use crate::budget::Budget;
use crate::error::Error;
use crate::limits;
use crate::training::{self, DrillPlan};

with_setup_fields! {
    /// A board, and which drills are wanted on it.
    struct DrillsRequest<'a> {
        /// The start. Random if left out, which it may not be with a `fen`.
        from: Option<WireSquare>,
        /// Drills are spread evenly over the distances that exist in a range.
        distance: Option<WireDistance>,
        /// The number of drills wanted.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 100, default = 1)]
        how_many: Option<Whole>,
        /// The same request with the same seed gives the same drills. Random if left out.
        #[schema(value_type = Option<u64>, maximum = 9_007_199_254_740_991_u64)]
        seed: Option<Whole>,
        /// Random walls to add to each drill, up to half the free squares.
        #[schema(value_type = Option<u32>, maximum = 338, default = 0)]
        random_blocked: Option<Whole>,
        /// So many random `targets`, in any order, in place of one `to`.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 15)]
        random_targets: Option<Whole>,
    }
}

/// Drills that can be solved and differ from each other.
#[derive(Serialize, ToSchema)]
struct DrillsAnswer<'a> {
    /// Send it with the same request to get the same drills.
    seed: u64,
    drills: Vec<Drill<'a>>,
}

/// An exercise.
#[derive(Serialize, ToSchema)]
struct Drill<'a> {
    /// A whole request for `/min-steps` or `/review`. Its squares are names.
    #[schema(value_type = MinStepsRequest)]
    query: Query<'a>,
    /// The par.
    distance: u32,
    /// The number of ways to make par, in decimal.
    #[schema(pattern = "^[0-9]+$")]
    path_count: String,
}

#[derive(Serialize)]
struct Query<'a> {
    from: Spelled,
    #[serde(flatten)]
    goal: QueryGoal,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<WireSize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<WirePiece>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blocked: Vec<Spelled>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<Word<Color>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    captures: Option<Word<Captures>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    safety: Option<Word<Safety>>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum QueryGoal {
    To(Spelled),
    Targets(Vec<Spelled>),
}

/// New exercises of a chosen difficulty
///
/// Without `random_blocked` and `random_targets`, fewer drills than `how_many` means that no more
/// exist. With them, the hunt stops after a fixed amount of work. None found is `no_such_drill`.
#[utoipa::path(
    post,
    path = "/drills",
    tag = "Training",
    request_body(content = DrillsRequest, examples(
        ("A six-move drill" = (value = json!({"from": "a1", "distance": 6, "seed": 7}))),
        ("With random walls" = (value = json!({"distance": {"min": 3, "max": 5}, "how_many": 3, "random_blocked": 12}))),
        ("Stars for a rook" = (value = json!({"piece": "rook", "random_targets": 4}))),
    )),
    responses((status = 200, description = "The drills.", body = DrillsAnswer,
        example = json!({"seed": 7, "drills": [{"query": {"from": "a1", "to": "h8"}, "distance": 6, "path_count": "108"}]}),
    )),
)]
pub(super) async fn drills(
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Problem> {
    QUESTION.ask(&app, request).await
}

pub(super) const QUESTION: Question = Question::new(answer);

fn answer(text: &str, _: Format, budget: &Budget) -> Result<Vec<u8>, Problem> {
    let request: DrillsRequest<'_> = json::parse(text)?;
    let fields = request.setup_fields();
    let notation = fields.notation(limits::DRILL_BOARD)?.with_names();
    // A negative seed wraps round to far above the largest.
    let seed = request.seed.map_or_else(
        || fastrand::u64(..=limits::SEED),
        |seed| seed.0.cast_unsigned(),
    );
    let plan = request.plan(seed, notation)?;
    let board = fields.board(notation, budget)?;

    let drills = training::drills(&board, fields.rules(), &plan, budget)?;
    let fen = fields.fen.map(fen::abridged);
    let drills = drills
        .iter()
        .map(|drill| Drill::new(drill, &fields, fen.as_deref(), notation))
        .collect();
    Ok(json::line(&DrillsAnswer { seed, drills }))
}

impl DrillsRequest<'_> {
    fn plan(&self, seed: u64, notation: Notation) -> Result<DrillPlan, Error> {
        let mut plan = DrillPlan::new(seed);
        if let Some(from) = self.from {
            plan = plan.start(notation.read(from, "/from")?);
        }
        if let Some(distance) = self.distance {
            plan = plan.distance(distance.range());
        }
        if let Some(how_many) = self.how_many {
            plan = plan.how_many(how_many.clamped());
        }
        if let Some(targets) = self.random_targets {
            plan = plan.random_targets(targets.clamped());
        }
        match self.random_blocked {
            Some(Whole(..0)) => Err(Error::invalid(
                "/random_blocked",
                "ask for 0 or more random walls",
            )),
            walls => Ok(plan.random_blocked(walls.map_or(0, Whole::clamped))),
        }
    }
}

impl<'a> Drill<'a> {
    fn new(
        drill: &training::Drill,
        fields: &SetupFields<'_>,
        fen: Option<&'a str>,
        notation: Notation,
    ) -> Self {
        let query = Query {
            from: notation.spell(drill.from),
            goal: match &drill.goal {
                Goal::To(to) => QueryGoal::To(notation.spell(*to)),
                goal => QueryGoal::Targets(notation.spell_all(goal.squares())),
            },
            board: (notation.size != Size::CHESS).then(|| WireSize::of(notation.size)),
            piece: fields.piece,
            blocked: drill
                .board
                .walls()
                .map(|wall| notation.spell(wall))
                .collect(),
            fen,
            color: fields.color,
            captures: fields.captures,
            safety: fields.safety,
        };
        Self {
            query,
            distance: drill.distance,
            path_count: drill.path_count.to_string(),
        }
    }
}
