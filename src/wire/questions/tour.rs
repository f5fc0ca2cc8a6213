//! `/tour`

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::board::Size;
use crate::budget::Budget;
use crate::coordinates::Axes;
use crate::error::Input;
use crate::tour::{Tour, TourPlan, tour};
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::{WireSize, WireSquare, coordinates};
use crate::wire::output::{Output, Reply};
use crate::wire::problem::Result;
use crate::wire::read::{Whole, Word, json};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};
use crate::{diagram, limits};

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/tour",
    handler: answer,
    takes_get: true,
    draws: true,
    answers_in_part: false,
    #[cfg(test)]
    docs: Docs {
        operation: "tour",
        tag: "Routes",
        summary: "A knight's tour, or why there is none",
        description: "Every board and start gets a tour, or a \"no\" that is proved.",
        request: schema_of::<TourRequest>,
        answer: schema_of::<TourAnswer>,
        examples: &[
            ("A tour of 5 x 5", r#"{"board": 5, "from": "a1"}"#),
            (
                "Closed, on a chessboard",
                r#"{"from": "e4", "closed": true}"#,
            ),
            ("A board without one", r#"{"board": 5, "closed": true}"#),
        ],
    },
};

/// An open board, and which tour is wanted.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TourRequest {
    board: Option<WireSize>,
    /// The start. If left out, the service picks one and answers in pairs.
    from: Option<WireSquare>,
    /// Demand that the last square be a knight's move from the first.
    closed: Option<bool>,
    /// Whether pairs count from 0 or, by default, from 1.
    #[schema(value_type = Option<u8>, minimum = 0, maximum = 1)]
    origin: Option<Whole>,
    #[schema(value_type = Option<Axes>)]
    axes: Option<Word<Axes>>,
}

/// A tour, or why there is none.
#[derive(Serialize, ToSchema)]
struct TourAnswer {
    /// `false` only where that is proved.
    exists: bool,
    /// If there is a tour, every square once.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<WireSquare>>,
    /// If there is none, the reason in a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
}

fn answer(text: &str, output: &Output, budget: &Budget) -> Result<Reply> {
    let TourRequest {
        board,
        from,
        closed,
        origin,
        axes,
    } = json::parse(text)?;
    let size = board.map_or(Ok(Size::CHESS), |board| board.checked(axes))?;
    size.check_limit(output.limit(None).unwrap_or(limits::TOUR_BOARD))?;
    let mut coordinates = coordinates(size, axes, origin, from)?;
    // With nothing to say how squares are spelled, a picture is labelled as a chessboard is.
    let has_no_spelling = from.is_none() && origin.is_none() && axes.is_none();
    coordinates.named |=
        output.is_picture() && has_no_spelling && size.width() <= limits::NAMED_COLUMNS;
    let from = from
        .map(|from| coordinates.resolve(from, Input::From))
        .transpose()?;
    let plan = TourPlan {
        from,
        closed: closed == Some(true),
    };
    let tour = tour(size, plan, budget)?;
    if output.is_picture() {
        let picture = diagram::draw_tour(plan, &tour, coordinates, &output.style, budget)?;
        return output.picture(&picture, budget);
    }
    let (path, detail) = match tour {
        Tour::Found(path) => (Some(coordinates.spell_all(&path)), None),
        Tour::Impossible(reason) => (None, Some(reason.to_string())),
    };
    budget.spend(path.as_ref().map_or(0, |path| 2 * path.len() as u64))?;
    Ok(Reply::json(&TourAnswer {
        exists: path.is_some(),
        path,
        detail,
    }))
}
