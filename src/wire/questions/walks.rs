//! `/walks`

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::budget::Budget;
use crate::error::Input;
use crate::search;
use crate::wire::answer::{MoveWriter, Path};
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::Notation;
use crate::wire::output::{Output, Payload};
use crate::wire::problem::{Problem, Result};
use crate::wire::read::{FieldNames, Whole};
use crate::wire::request::{BoardOptions, OwnedSetup, Request, groups};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/walks",
    fields: FieldNames(&[
        &["from", "to", "moves", "max_paths", "piece"],
        groups::BOARD,
    ]),
    handler: answer,
    takes_get: true,
    draws: false,
    answers_in_part: false,
    #[cfg(test)]
    docs: Docs {
        operation: "walks",
        tag: "Routes",
        summary: "The ways to make exactly a given number of moves",
        description: "Squares may be visited again, `to` too.",
        request: "WalksRequest",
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

/// The number of walks.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct WalksAnswer {
    /// In decimal, and exact at any size.
    #[schema(pattern = "^[0-9]+$")]
    count: String,
    /// With `max_paths`, different walks.
    paths: Option<Vec<Path>>,
}

fn answer(text: &str, _: &Output<'_>, budget: &Budget) -> Result<Payload> {
    let request = Request::parse(text, ENDPOINT.fields)?;
    let options = BoardOptions {
        takes_to: true,
        ..BoardOptions::default()
    };
    let owned = OwnedSetup::new(&request, options, budget)?;
    let (setup, coordinates) = (owned.setup()?, owned.coordinates);
    let to = owned.to(&request)?;
    let moves = Whole::not_negative(request.moves, Input::Moves)?
        .ok_or_else(|| Problem::missing("moves"))?;
    let walks = search::walks(
        &setup,
        moves,
        to,
        request.max_paths.map(Whole::clamped),
        budget,
    )?;
    let writer = MoveWriter::new(&setup, coordinates, Notation::Uci)?;
    let paths = walks.paths.iter().map(|moves| writer.path(moves, budget));
    Ok(Payload::json(&WalksAnswer {
        count: walks.count.to_string(),
        paths: request.max_paths.map(|_| paths.collect()).transpose()?,
    }))
}
