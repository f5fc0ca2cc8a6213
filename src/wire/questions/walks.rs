//! `/walks`

use serde::Serialize;
use utoipa::ToSchema;

use crate::budget::Budget;
use crate::error::{Error, Input};
use crate::search;
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::{
    BoardFields, MoveWriter, Notation, Path, SetupFields, WirePiece, WireSquare, with_board_fields,
};
use crate::wire::output::{Output, Reply};
use crate::wire::problem::{Problem, Result};
use crate::wire::read::{Whole, json};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/walks",
    handler: answer,
    takes_get: true,
    draws: false,
    answers_in_part: false,
    #[cfg(test)]
    docs: Docs {
        operation: "walks",
        tag: "Routes",
        summary: "The ways to make exactly so many moves",
        description: "Squares may be visited again, `to` too.",
        request: schema_of::<WalksRequest<'_>>,
        answer: schema_of::<WalksAnswer>,
        examples: &[
            (
                "From corner to corner",
                r#"{"from": "a1", "to": "h8", "moves": 8}"#,
            ),
            (
                "Anywhere, with the walks",
                r#"{"from": "a1", "moves": 1, "max_paths": 5}"#,
            ),
        ],
    },
};

with_board_fields! {
    /// A piece on `from`, and how many moves it makes.
    struct WalksRequest<'a> {
        /// Where the piece starts. Needed, unless the `grid` marks it.
        from: Option<WireSquare>,
        /// Where the walks end. If left out, anywhere.
        to: Option<WireSquare>,
        /// The exact number of moves.
        #[schema(value_type = u32, required, maximum = 1000)]
        moves: Option<Whole>,
        /// Return so many different walks, or all that there are.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 1000)]
        max_paths: Option<Whole>,
        piece: Option<WirePiece>,
    }
}

/// The number of walks.
#[derive(Serialize, ToSchema)]
struct WalksAnswer {
    /// In decimal, and exact at any size.
    #[schema(pattern = "^[0-9]+$")]
    count: String,
    /// With `max_paths`, different walks.
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Vec<Path>>,
}

fn answer(text: &str, _: &Output, budget: &Budget) -> Result<Reply> {
    let request: WalksRequest<'_> = json::parse(text)?;
    let fields = SetupFields {
        board: BoardFields {
            takes_end: true,
            ..request.board_fields()
        },
        piece: request.piece.as_ref(),
        ..SetupFields::default()
    };
    let owned = fields.build(None, budget)?;
    let (setup, coordinates) = (owned.setup()?, owned.coordinates);
    let to = coordinates.resolve_marked(request.to, owned.marked_end, Input::To)?;
    let moves = match request.moves.ok_or_else(|| Problem::missing("moves"))? {
        Whole(..0) => return Err(Error::invalid(Input::Moves, "`moves` must be 0 or more").into()),
        moves => moves.clamped(),
    };
    let walks = search::walks(
        &setup,
        moves,
        to,
        request.max_paths.map(Whole::clamped),
        budget,
    )?;
    let writer = MoveWriter::new(&setup, coordinates, Notation::Uci)?;
    let paths = walks.paths.iter().map(|moves| writer.path(moves, budget));
    Ok(Reply::json(&WalksAnswer {
        count: walks.count.to_string(),
        paths: request.max_paths.map(|_| paths.collect()).transpose()?,
    }))
}
