//! `POST /review`

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::format::Format;
use crate::api::problem::Problem;
use crate::api::question::Question;
use crate::api::wire::{
    self, Capped, Notation, PathFields, Spelled, Targets, WireMove, WireSquare,
    distance_or_minus_one, with_setup_fields,
};
use crate::api::{App, json};
use crate::board::{self, Setup};
use crate::budget::Budget;
use crate::search::Details;
use crate::{limits, training};

with_setup_fields! {
    /// A piece on `from`, either `to` or `targets`, and the moves played so far.
    struct ReviewRequest<'a> {
        /// Where the piece started.
        from: WireSquare,
        /// The one target.
        to: Option<WireSquare>,
        /// Squares that are all to be collected by landing on them.
        #[schema(value_type = Option<Vec<WireSquare>>, min_items = 1)]
        targets: Option<Targets>,
        /// Whether `targets` are collected in order, as for `/min-steps`.
        #[schema(default = false)]
        ordered: Option<bool>,
        /// The pupil's moves. A first entry that is the square `from` is skipped, so a `path` can
        /// be sent back as it came.
        #[schema(value_type = Option<Vec<WireMove>>, max_items = 1001)]
        played: Option<Capped<WireMove, { limits::PLAYED_MOVES + 1 }>>,
        /// Return one best way on from `at`.
        #[schema(default = false)]
        path: Option<bool>,
    }
}

/// The grades, and the board after the last legal move.
#[derive(Serialize, ToSchema)]
struct ReviewAnswer {
    status: Status,
    /// The par: the fewest moves from the start, or -1.
    distance: i32,
    /// The fewest moves from `at`, or -1.
    remaining: i32,
    /// Legal moves played + `remaining` - `distance`. Absent when `remaining` is -1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    extra: Option<u32>,
    at: Spelled,
    /// In the request's order.
    targets_left: Vec<Spelled>,
    /// The moves, up to and including the first illegal one.
    played: Vec<Graded>,
    /// Every legal move from `at`: least `remaining` first, -1 last, ties by x then y.
    next: Vec<Hint>,
    #[serde(flatten)]
    way_on: PathFields,
}

/// `illegal` if a move was; else `solved`, `stuck` (`remaining` is -1) or `in_progress`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Status {
    Solved,
    InProgress,
    Stuck,
    Illegal,
}

/// A move with its grade.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Graded {
    Legal {
        to: Spelled,
        verdict: Verdict,
        /// The fewest moves left after it, or -1.
        remaining: i32,
        /// Whether it collected a target.
        collected: bool,
        /// Whether it captured a piece.
        captured: bool,
    },
    Illegal {
        to: Spelled,
        verdict: Verdict,
        fault: Fault,
        /// With `king_exposed` and `attacked`, the enemies to blame.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[schema(required = false)]
        attackers: Vec<Spelled>,
    },
}

/// `best` (`remaining` fell by one), `slow`, `dead_end` (`remaining` is -1) or `illegal`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Best,
    Slow,
    DeadEnd,
    Illegal,
}

/// Why a move is illegal: the first of these that holds.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Fault {
    AlreadySolved,
    NotAMove,
    Blocked,
    CaptureNotAllowed,
    KingExposed,
    Attacked,
}

/// A legal next move.
#[derive(Serialize, ToSchema)]
struct Hint {
    to: Spelled,
    /// The fewest moves left after it, or -1.
    remaining: i32,
}

/// Grade a pupil's moves, with hints for the next
///
/// Any route is judged on its merits, never against one stored solution. A wrong attempt is a 200.
#[utoipa::path(
    post,
    path = "/review",
    tag = "Training",
    request_body(content = ReviewRequest, examples(
        ("A solved drill" = (value = json!({"from": "b1", "to": "c3", "played": ["c3"]}))),
        ("A slow move" = (value = json!({"from": "b1", "to": "b5", "played": ["d2"], "path": true}))),
        ("An unsafe move" = (value = json!({"fen": "8/8/8/3q4/1N6/8/8/8", "from": "b4", "to": "a4", "safety": "always", "played": ["b4d3"]}))),
    )),
    responses((status = 200, description = "The review.", body = ReviewAnswer, example = json!({
        "status": "solved", "distance": 1, "remaining": 0, "extra": 0, "at": "c3", "targets_left": [],
        "played": [{"to": "c3", "verdict": "best", "remaining": 0, "collected": true, "captured": false}], "next": [],
    }))),
)]
pub(super) async fn review(
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Problem> {
    QUESTION.ask(&app, request).await
}

pub(super) const QUESTION: Question = Question::new(answer);

fn answer(text: &str, _: Format, budget: &Budget) -> Result<Vec<u8>, Problem> {
    let request: ReviewRequest<'_> = json::parse(text)?;
    let fields = request.setup_fields();
    let notation = fields.notation(limits::TABLE_BOARD)?;
    let from = notation.read(request.from, "/from")?;
    let goal = wire::goal(
        notation,
        request.to,
        request.targets.as_ref(),
        request.ordered,
    )?;
    let played = request
        .played
        .iter()
        .flat_map(|played| &played.0)
        .enumerate();
    let played =
        played.map(|(index, &played)| notation.read_move(played, format_args!("/played/{index}")));
    let played: Vec<training::Move> = played.collect::<Result<_, _>>()?;
    let board = fields.board(notation, budget)?;
    let setup = Setup::new(&board, from, fields.rules())?;

    let details = Details::default().path(request.path == Some(true));
    let review = training::review(&setup, &goal, &played, details, budget)?;
    Ok(json::line(&ReviewAnswer::new(&review, notation)))
}

impl ReviewAnswer {
    fn new(review: &training::Review, notation: Notation) -> Self {
        let hint = |hint: &training::Hint| Hint {
            to: notation.spell(hint.to),
            remaining: distance_or_minus_one(hint.remaining),
        };
        Self {
            status: match review.status {
                training::Status::Solved => Status::Solved,
                training::Status::InProgress => Status::InProgress,
                training::Status::Stuck => Status::Stuck,
                training::Status::Illegal => Status::Illegal,
            },
            distance: distance_or_minus_one(review.distance),
            remaining: distance_or_minus_one(review.remaining),
            extra: review.extra,
            at: notation.spell(review.at),
            targets_left: notation.spell_all(&review.targets_left),
            played: review
                .played
                .iter()
                .map(|graded| Graded::new(graded, notation))
                .collect(),
            next: review.next.iter().map(hint).collect(),
            way_on: PathFields::of(review.way_on.as_ref(), notation),
        }
    }
}

impl Graded {
    fn new(graded: &training::Graded, notation: Notation) -> Self {
        let to = notation.spell(graded.to);
        let legal = |verdict: Verdict| Self::Legal {
            to,
            verdict,
            remaining: distance_or_minus_one(graded.remaining),
            collected: graded.collected,
            captured: graded.captured,
        };
        match graded.verdict {
            training::Verdict::Best => legal(Verdict::Best),
            training::Verdict::Slow => legal(Verdict::Slow),
            training::Verdict::DeadEnd => legal(Verdict::DeadEnd),
            training::Verdict::Illegal(fault) => Self::Illegal {
                to,
                verdict: Verdict::Illegal,
                fault: fault.into(),
                attackers: notation.spell_all(&graded.attackers),
            },
        }
    }
}

impl From<board::Fault> for Fault {
    fn from(fault: board::Fault) -> Self {
        match fault {
            board::Fault::AlreadySolved => Self::AlreadySolved,
            board::Fault::NotAMove => Self::NotAMove,
            board::Fault::Blocked => Self::Blocked,
            board::Fault::CaptureNotAllowed => Self::CaptureNotAllowed,
            board::Fault::KingExposed => Self::KingExposed,
            board::Fault::Attacked => Self::Attacked,
        }
    }
}
