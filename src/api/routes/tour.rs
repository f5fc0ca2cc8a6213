//! `POST /tour`

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::format::Format;
use crate::api::problem::Problem;
use crate::api::question::Question;
use crate::api::wire::{Notation, Spelled, Whole, WireSize, WireSquare};
use crate::api::{App, json};
use crate::board::Size;
use crate::budget::Budget;
use crate::tour::{Tour, TourPlan};
use crate::{diagram, limits};

/// An open board, and which tour is wanted.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TourRequest {
    board: Option<WireSize>,
    /// The start. If left out, the service picks one and answers in pairs.
    from: Option<WireSquare>,
    /// Demand that the last square be a knight's move from the first.
    #[schema(default = false)]
    closed: Option<bool>,
    /// Whether pairs count from 0 or 1.
    #[schema(value_type = Option<u8>, minimum = 0, maximum = 1, default = 1)]
    origin: Option<Whole>,
}

/// A tour, or why there is none.
#[derive(Serialize, ToSchema)]
struct TourAnswer {
    /// `false` only where that is proved.
    exists: bool,
    /// If there is a tour, every square once.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    path: Option<Vec<Spelled>>,
    /// If there is none, the reason in a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    detail: Option<String>,
}

/// A knight's tour, or why there is none
#[utoipa::path(
    post,
    path = "/tour",
    tag = "Routes",
    request_body(content = TourRequest, examples(
        ("A board without one" = (value = json!({"board": 5, "closed": true}))),
        ("Closed, on a chessboard" = (value = json!({"from": "e4", "closed": true}))),
    )),
    responses((status = 200, description = "The answer, or a diagram of the tour.", content(
        (TourAnswer = "application/json", example = json!({"exists": false, "detail": "Every move changes colour, so a closed tour needs an even number of squares."})),
        (String = "image/svg+xml"),
    ))),
)]
pub(super) async fn tour(
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Problem> {
    QUESTION.ask(&app, request).await
}

pub(super) const QUESTION: Question = Question::new(answer).with_pictures();

fn answer(text: &str, format: Format, budget: &Budget) -> Result<Vec<u8>, Problem> {
    let request: TourRequest = json::parse(text)?;
    let size = request.board.map_or(Ok(Size::CHESS), WireSize::checked)?;
    size.within(format.limit(limits::TOUR_BOARD))?;
    let notation = Notation::new(size, request.origin, request.from)?;
    let from = request
        .from
        .map(|from| notation.read(from, "/from"))
        .transpose()?;
    let closed = request.closed == Some(true);

    let tour = crate::tour::tour(size, TourPlan { from, closed }, budget)?;
    if format == Format::Svg {
        return Ok(
            diagram::tour(size, from, closed, &tour, notation.labels(), budget)?.into_bytes(),
        );
    }
    let (path, detail) = match tour {
        Tour::Found(path) => (Some(notation.spell_all(&path)), None),
        Tour::Impossible(reason) => (None, Some(reason.to_string())),
    };
    budget.spend(path.as_ref().map_or(0, |path| 2 * path.len() as u64))?;
    Ok(json::line(&TourAnswer {
        exists: path.is_some(),
        path,
        detail,
    }))
}
