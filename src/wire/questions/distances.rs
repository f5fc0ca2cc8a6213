//! `/distances`

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::budget::Budget;
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::WireSquare;
use crate::wire::output::{Output, Payload, refusal};
use crate::wire::problem::Result;
use crate::wire::read::FieldNames;
use crate::wire::request::{BoardOptions, OwnedSetup, Request, groups};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};
use crate::{diagram, limits, search};

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/distances",
    fields: FieldNames(&[&["from"], groups::RULES, groups::BOARD]),
    handler: answer,
    takes_get: true,
    draws: true,
    answers_in_part: false,
    #[cfg(test)]
    docs: Docs {
        operation: "distances",
        tag: "Routes",
        summary: "The fewest moves to every square",
        description: "As a picture, it is a heat map.",
        request: "DistancesRequest",
        answer: schema_of::<DistancesAnswer<'_>>,
        examples: &[
            ("A small board", r#"{"board": 3, "from": "a1"}"#),
            (
                "In a position",
                r#"{"fen": "7N/8/8/3q4/8/8/8/8", "from": "h8", "safety": "always"}"#,
            ),
        ],
    },
};

/// The fewest moves to every square. Lists of squares are sorted by x, then y.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct DistancesAnswer<'a> {
    /// What `/min-steps` answers for each square, -1 included. The top row comes first.
    #[schema(value_type = Vec<Vec<i32>>)]
    rows: Vec<&'a [i32]>,
    /// The greatest distance.
    max: u32,
    /// The squares at `max`.
    farthest: Vec<WireSquare>,
    /// With `fen`, the squares that the enemy attacks or defends, with the mover lifted off.
    attacked: Option<Vec<WireSquare>>,
}

fn answer(text: &str, output: &Output<'_>, budget: &Budget) -> Result<Payload> {
    if !output.style.shows_solution {
        return Err(refusal("solution", "a heat map is all solution; leave it out").into());
    }
    let options = BoardOptions {
        limit: output.limit(Some(limits::DISTANCES_BOARD)),
        ..BoardOptions::default()
    };
    let owned = OwnedSetup::new(&Request::parse(text, ENDPOINT.fields)?, options, budget)?;
    let (setup, coordinates) = (owned.setup()?, owned.coordinates);
    let map = search::distances(&setup, budget)?;
    if output.is_picture() {
        let picture = diagram::draw_heat_map(&setup, &map, coordinates, &output.style, budget)?;
        return output.picture(&picture, budget);
    }
    let farthest = map.farthest();
    budget.spend(coordinates.size.area() + 2 * farthest.len() as u64)?;
    Ok(Payload::json(&DistancesAnswer {
        rows: map.rows().collect(),
        max: map.max(),
        farthest: coordinates.spell_all(&farthest),
        attacked: (setup.board().has_position()).then(|| coordinates.spell_all(&setup.attacked())),
    }))
}
