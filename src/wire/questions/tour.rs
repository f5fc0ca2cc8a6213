//! `/tour`

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::budget::Budget;
use crate::tour::{Tour, TourPlan, beginning, finish_tour};
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::WireSquare;
use crate::wire::output::{Output, Payload};
use crate::wire::problem::Result;
use crate::wire::read::{FieldNames, Flag};
use crate::wire::request::{BoardOptions, OwnedSetup, Request, groups};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};
use crate::{diagram, limits};

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/tour",
    fields: FieldNames(&[&["from", "closed", "played"], groups::BOARD]),
    handler: answer,
    takes_get: true,
    draws: true,
    answers_in_part: false,
    #[cfg(test)]
    docs: Docs {
        operation: "tour",
        tag: "Routes",
        summary: "A knight's tour, or why there is none",
        description: "A \"no\" is always proved. Walls and `played` need a board of at most 16 a side.",
        request: "TourRequest",
        answer: schema_of::<TourAnswer>,
        examples: &[
            ("A tour of 5 x 5", r#"{"board": 5, "from": "a1"}"#),
            (
                "Closed, on a chessboard",
                r#"{"from": "e4", "closed": true}"#,
            ),
            (
                "Half played",
                r#"{"board": 5, "from": "a1", "played": ["c2", "e1"]}"#,
            ),
            ("A board without one", r#"{"board": 5, "closed": true}"#),
        ],
    },
};

/// A tour, or why there is none.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct TourAnswer {
    /// `false` only where that is proved.
    exists: bool,
    /// If there is a tour, every free square once.
    path: Option<Vec<WireSquare>>,
    /// If there is none, the reason in a sentence.
    detail: Option<String>,
}

fn answer(text: &str, output: &Output<'_>, budget: &Budget) -> Result<Payload> {
    let request = Request::parse(text, ENDPOINT.fields)?;
    let options = BoardOptions {
        limit: output.limit(Some(limits::TOUR_BOARD)),
        ..BoardOptions::default()
    };
    let owned = OwnedSetup::new(&request, options, budget)?;
    let board = owned.board();
    let from = owned.from;
    let mut coordinates = owned.coordinates;
    // With nothing to say how squares are spelled, a picture is labelled as a chessboard is.
    let has_no_spelling = from.is_none() && request.origin.is_none() && request.axes.is_none();
    coordinates.named |=
        output.is_picture() && has_no_spelling && board.size().width() <= limits::NAMED_COLUMNS;
    let plan = TourPlan {
        from,
        closed: Flag::is_set(request.closed),
    };
    let as_written = request.played.unwrap_or_default();
    let played = as_written.resolve(coordinates)?;
    let tour =
        finish_tour(board, plan, &played, budget).map_err(|error| as_written.locate(error))?;
    if output.is_picture() {
        let begun = beginning(board, plan, &played, &budget.meter())?;
        let picture = diagram::draw_tour(
            board,
            plan,
            &begun,
            &tour,
            coordinates,
            &output.style,
            budget,
        )?;
        return output.picture(&picture, budget);
    }
    let (path, detail) = match tour {
        Tour::Found(path) => (Some(coordinates.spell_all(&path)), None),
        Tour::Impossible(reason) => (None, Some(reason.to_string())),
    };
    budget.spend(path.as_ref().map_or(0, |path| 2 * path.len() as u64))?;
    Ok(Payload::json(&TourAnswer {
        exists: path.is_some(),
        path,
        detail,
    }))
}
