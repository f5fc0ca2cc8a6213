//! The schema of each route's request: those fields of `Request` that the route takes.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};
use utoipa::PartialSchema;

use super::schemas::{optional_list, reference};
use crate::board::{Color, Piece, Size};
use crate::coordinates::Axes;
use crate::rules::{Captures, Safety};
use crate::wire::answer::WireQuery;
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::{GoalWord, Notation, Played, WirePiece, WireSize, WireSquare};
use crate::wire::questions::ENDPOINTS;
use crate::wire::read::Word;
use crate::wire::request::Request;

/// `all_fields` are the properties of the schema that is derived for `Request`.
pub(super) fn schema(endpoint: &Endpoint, all_fields: &Value) -> Value {
    let own = own_parts(endpoint.docs.request);
    let mut fields = Map::new();
    for name in endpoint.fields.names() {
        let mut field = all_fields[name]
            .as_object()
            .expect("`Request` has it")
            .clone();
        field.extend(own["fields"][name].as_object().cloned().unwrap_or_default());
        if field.get("type") == Some(&json!("array")) && name != "queries" {
            field["type"] = optional_list();
        }
        fields.insert(name.into(), field.into());
    }
    let mut schema = json!({"type": "object", "description": own["description"]});
    if let Some(required) = own.get("required") {
        schema["required"] = required.clone();
    }
    schema["properties"] = fields.into();
    schema["additionalProperties"] = false.into();
    schema
}

/// The description of a request, and where its fields differ from what `Request` says of them.
fn own_parts(request: &str) -> Value {
    match request {
        "MinStepsRequest" => json!({
            "description": "A piece on `from`, or several `movers`, and one of `to`, `to_any`, `targets` and `goal`.",
        }),
        "BatchRequest" => json!({
            "description": "Many `/min-steps` requests in one. Every other field is the default for each of them.",
            "required": ["queries"],
            "fields": {"queries": {"description": "The requests, which may leave out what the defaults give.", "items": reference("MinStepsRequest")}},
        }),
        "DistancesRequest" => json!({
            "description": "A piece on `from`.",
            "fields": {"from": {"description": "Where the piece stands. Needed, unless the `grid` marks it."}},
        }),
        "WalksRequest" => json!({
            "description": "A piece on `from`, and how many moves it makes.",
            "required": ["moves"],
            "fields": {
                "from": {"description": "Where the piece starts. Needed, unless the `grid` marks it."},
                "to": {"description": "Where the walks end. If left out, anywhere."},
                "max_paths": {"description": "Return up to this many different walks."},
            },
        }),
        "TourRequest" => json!({
            "description": "A board, and which tour of its free squares is wanted.",
            "fields": {
                "from": {"description": "The start. If left out, the service picks one and answers in pairs."},
                "played": {
                    "description": "The moves made so far, written as for `/review`. The tour starts with them.",
                    "maxItems": 256,
                },
            },
        }),
        "ReviewRequest" => json!({
            "description": "The question of `/min-steps`, and the moves played so far.",
            "fields": {"path": {"description": "Return one shortest route from the current position to the goal."}},
        }),
        "DrillsRequest" => json!({
            "description": "A board, and which drills are wanted on it.",
            "fields": {
                "from": {"description": "The start. Random if left out. With a `fen` it is needed, unless there are\n\
                    `movers`, a `goal`, an `exercise`, or `random_enemies` and a `piece`."},
                "path": {"description": "Add a solution to each drill."},
            },
        }),
        unknown => panic!("describe {unknown} here"),
    }
}

#[test]
fn the_endpoints_take_the_fields_of_the_request_and_each_once() {
    let mut taken = BTreeSet::new();
    for endpoint in ENDPOINTS {
        let own: BTreeSet<&str> = endpoint.fields.names().collect();
        assert_eq!(
            own.len(),
            endpoint.fields.names().count(),
            "{}",
            endpoint.path
        );
        assert!(own.len() <= 64, "{}", endpoint.path);
        taken.extend(own);
    }
    let schema = json!(Request::schema());
    let fields = schema["properties"].as_object().unwrap();
    assert_eq!(taken, fields.keys().map(String::as_str).collect());
}

#[test]
fn a_query_that_is_written_back_has_every_field_that_sets_a_puzzle() {
    let yes = Some(true);
    let square = WireSquare::from_pair_text("1,1");
    // No `..`, so that a new field must be listed here.
    let query = WireQuery {
        from: square,
        movers: Some(Vec::new()),
        to: square,
        to_any: Some(Vec::new()),
        targets: Some(Vec::new()),
        ordered: yes,
        goal: Some(Word(GoalWord::Mate)),
        blocked: Some(Vec::new()),
        board: Some(WireSize::spelled_out(Size::CHESS)),
        piece: Some(WirePiece::Named(Word(Piece::Knight))),
        origin: Some(1),
        axes: Some(Word(Axes::XY)),
        fen: Some(String::new()),
        color: Some(Word(Color::White)),
        captures: Some(Word(Captures::Any)),
        safety: Some(Word(Safety::None)),
        special_moves: yes,
        max_moves: Some(1),
        notation: Some(Word(Notation::Uci)),
        path: yes,
        count: yes,
        max_paths: Some(1),
        played: Some(Played::default()),
    };
    let written = json!(query);
    let written: BTreeSet<&str> = written
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect();
    let readers = ENDPOINTS
        .iter()
        .filter(|endpoint| ["/min-steps", "/review"].contains(&endpoint.path));
    let read = readers.flat_map(|endpoint| endpoint.fields.names());
    // A grid is written back as `board` and `blocked`.
    let read = read.filter(|name| !["describe", "grid"].contains(name));
    assert_eq!(written, read.collect());
}
