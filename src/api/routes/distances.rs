//! `POST /distances`

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::format::Format;
use crate::api::problem::Problem;
use crate::api::question::Question;
use crate::api::wire::{Spelled, WireSquare, with_setup_fields};
use crate::api::{App, json};
use crate::board::Setup;
use crate::budget::Budget;
use crate::{diagram, limits, search};

with_setup_fields! {
    /// A piece on `from`.
    struct DistancesRequest<'a> {
        /// Where the piece stands.
        from: WireSquare,
    }
}

/// The fewest moves to every square. Lists of squares are sorted by x, then y.
#[derive(Serialize, ToSchema)]
struct DistancesAnswer<'a> {
    /// What `/min-steps` answers for each square, -1 included. The top row comes first.
    #[schema(value_type = Vec<Vec<i32>>)]
    rows: Vec<&'a [i32]>,
    /// The greatest distance.
    max: u32,
    /// The squares at `max`.
    farthest: Vec<Spelled>,
    /// With `fen`, the squares that the enemy attacks or defends, with the mover lifted off.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    attacked: Option<Vec<Spelled>>,
}

/// The fewest moves to every square
#[utoipa::path(
    post,
    path = "/distances",
    tag = "Routes",
    request_body(content = DistancesRequest, examples(
        ("A small board" = (value = json!({"board": 3, "from": "a1"}))),
        ("In a position" = (value = json!({"fen": "7N/8/8/3q4/8/8/8/8", "from": "h8", "safety": "always"}))),
    )),
    responses((status = 200, description = "The distances, or a heat map of them.", content(
        (DistancesAnswer = "application/json", example = json!({"rows": [[2, 1, 4], [3, -1, 1], [0, 3, 2]], "max": 4, "farthest": ["c3"]})),
        (String = "image/svg+xml"),
    ))),
)]
pub(super) async fn distances(
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Problem> {
    QUESTION.ask(&app, request).await
}

pub(super) const QUESTION: Question = Question::new(answer).with_pictures();

fn answer(text: &str, format: Format, budget: &Budget) -> Result<Vec<u8>, Problem> {
    let request: DistancesRequest<'_> = json::parse(text)?;
    let fields = request.setup_fields();
    let notation = fields.notation(format.limit(limits::DISTANCES_BOARD))?;
    let from = notation.read(request.from, "/from")?;
    let board = fields.board(notation, budget)?;
    let setup = Setup::new(&board, from, fields.rules())?;

    let map = search::distances(&setup, budget)?;
    if format == Format::Svg {
        return Ok(diagram::heat_map(&setup, &map, notation.labels(), budget)?.into_bytes());
    }
    let farthest = map.farthest();
    budget.spend(notation.size.area() + 2 * farthest.len() as u64)?;
    Ok(json::line(&DistancesAnswer {
        rows: map.rows_from_top().collect(),
        max: map.max(),
        farthest: notation.spell_all(&farthest),
        attacked: board
            .has_position()
            .then(|| notation.spell_all(&setup.attacked())),
    }))
}
