//! `POST /min-steps`

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::format::Format;
use crate::api::problem::Problem;
use crate::api::question::Question;
use crate::api::wire::{
    self, Notation, PathFields, Spelled, Targets, WireSquare, with_setup_fields,
};
use crate::api::{App, json};
use crate::board::{Goal, Setup};
use crate::budget::Budget;
use crate::diagram;
use crate::search::{self, Answer, Details, Reason};

with_setup_fields! {
    /// A piece on `from`, and either `to` or `targets`.
    pub(super) struct MinStepsRequest<'a> {
        /// Where the piece stands.
        from: WireSquare,
        /// The one target, which a slide may pass over.
        to: Option<WireSquare>,
        /// Squares that are all to be collected by landing on them.
        #[schema(value_type = Option<Vec<WireSquare>>, min_items = 1)]
        targets: Option<Targets>,
        /// `true`: only the next of `targets` is collected by a landing. `false`: any order,
        /// repeats count once, and a slide cannot pass over an uncollected target.
        #[schema(default = false)]
        ordered: Option<bool>,
        /// Return one shortest path.
        #[schema(default = false)]
        path: Option<bool>,
        /// Return the number of shortest paths.
        #[schema(default = false)]
        count: Option<bool>,
    }
}

/// The fewest moves, or why there is no route.
#[derive(Serialize, ToSchema)]
pub(super) struct MinStepsAnswer {
    /// The fewest moves, or -1 if there is no route.
    #[schema(minimum = -1)]
    pub distance: i32,
    /// Whether there is a route.
    reachable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    reason: Option<NoRoute>,
    /// With `target_blocked`, the first such target.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    square: Option<Spelled>,
    #[serde(flatten)]
    path: PathFields,
    /// With `count`, the number of shortest paths: in decimal, and exact at any size.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, pattern = "^[0-9]+$")]
    path_count: Option<String>,
    /// With `targets`, each of them in the order collected.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    legs: Option<Vec<Leg>>,
}

/// Why there is no route: the first of these that holds.
///
/// - `target_blocked`: a target is a wall, an own piece, or an enemy that may not be captured.
/// - `no_legal_move`: the piece cannot move at all.
/// - `target_attacked`: the enemy attacks `to`, and the mover is a king or `safety` is `always`.
/// - `no_route`: none of the above.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Reason)]
enum NoRoute {
    TargetBlocked,
    NoLegalMove,
    TargetAttacked,
    #[serde(rename = "no_route")]
    Other,
}

/// The part of a route that ends by collecting a target.
#[derive(Serialize, ToSchema)]
struct Leg {
    to: Spelled,
    /// The moves since the target before, or 0 if it was collected at once.
    distance: u32,
}

/// The fewest moves to a square, or through several
///
/// No route is an answer, with `distance` -1 and a `reason`.
#[utoipa::path(
    post,
    path = "/min-steps",
    tag = "Routes",
    request_body(content = MinStepsRequest, examples(
        ("A basic question" = (value = json!({"from": "a1", "to": "h8"}))),
        ("With a path and a count" = (value = json!({"from": "b1", "to": "b5", "path": true, "count": true}))),
        ("A huge board" = (value = json!({"board": 1_000_000_000, "from": [1, 1], "to": [999_999_999, 5]}))),
        ("A rook among walls" = (value = json!({"grid": ["....", ".##.", ".#.."], "piece": "rook", "from": "a1", "to": "c1", "path": true}))),
        ("Several targets" = (value = json!({"from": "e4", "targets": ["d7", "c5"]}))),
        ("A position" = (value = json!({"fen": "8/8/8/3q4/1N6/8/8/8", "from": "b4", "to": "a4", "safety": "always", "path": true}))),
    )),
    responses((status = 200, description = "The answer, or a diagram of the route.", content(
        (MinStepsAnswer = "application/json", example = json!({"distance": 6, "reachable": true})),
        (String = "image/svg+xml"),
    ))),
)]
pub(super) async fn min_steps(
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Problem> {
    QUESTION.ask(&app, request).await
}

pub(super) const QUESTION: Question = Question::new(answer).with_pictures();

fn answer(text: &str, format: Format, budget: &Budget) -> Result<Vec<u8>, Problem> {
    let request: MinStepsRequest<'_> = json::parse(text)?;
    match format {
        Format::Json => Ok(json::line(&request.answer(0, budget)?)),
        Format::Svg => request.with_question(format, budget, |setup, goal, notation| {
            let answer = search::min_steps(setup, goal, request.details().path(true), budget)?;
            Ok(diagram::route(setup, goal, &answer, notation.labels(), budget)?.into_bytes())
        }),
    }
}

impl MinStepsRequest<'_> {
    pub fn details(&self) -> Details {
        Details::default()
            .path(self.path == Some(true))
            .count(self.count == Some(true))
    }

    /// `batch_moves` are the moves that the earlier paths of a batch have taken.
    pub fn answer(&self, batch_moves: u32, budget: &Budget) -> Result<MinStepsAnswer, Problem> {
        let details = Details {
            batch_moves,
            ..self.details()
        };
        self.with_question(Format::Json, budget, |setup, goal, notation| {
            let answer = search::min_steps(setup, goal, details, budget)?;
            Ok(MinStepsAnswer::new(&answer, details, notation))
        })
    }

    /// A setup borrows its board, so it is lent to `ask` rather than returned.
    fn with_question<T>(
        &self,
        format: Format,
        budget: &Budget,
        ask: impl FnOnce(&Setup<'_>, &Goal, Notation) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let limit = search::board_limit(self.targets.is_some(), self.details());
        let fields = self.setup_fields();
        let notation = fields.notation(format.limit(limit))?;
        let from = notation.read(self.from, "/from")?;
        let goal = wire::goal(notation, self.to, self.targets.as_ref(), self.ordered)?;
        let board = fields.board(notation, budget)?;
        ask(&Setup::new(&board, from, fields.rules())?, &goal, notation)
    }
}

impl MinStepsAnswer {
    fn new(answer: &Answer, details: Details, notation: Notation) -> Self {
        let route = answer.route();
        let (reason, square) = match *answer {
            Answer::Reachable(_) => (None, None),
            Answer::Unreachable(Reason::TargetBlocked(target)) => {
                (Some(NoRoute::TargetBlocked), Some(notation.spell(target)))
            }
            Answer::Unreachable(Reason::NoLegalMove) => (Some(NoRoute::NoLegalMove), None),
            Answer::Unreachable(Reason::TargetAttacked) => (Some(NoRoute::TargetAttacked), None),
            Answer::Unreachable(Reason::NoRoute) => (Some(NoRoute::Other), None),
        };
        let count = route.and_then(|route| route.path_count.as_ref());
        let legs = route.and_then(|route| route.legs.as_ref());
        let leg = |leg: &search::Leg| Leg {
            to: notation.spell(leg.to),
            distance: leg.distance,
        };
        Self {
            distance: wire::distance_or_minus_one(answer.distance()),
            reachable: route.is_some(),
            reason,
            square,
            path: PathFields::of(route, notation),
            path_count: details
                .count
                .then(|| count.map_or("0".into(), ToString::to_string)),
            legs: legs.map(|legs| legs.iter().map(leg).collect()),
        }
    }
}
