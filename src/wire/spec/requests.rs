//! The schema of each route's request: those fields of `Request` that the route takes.

use serde_json::{Map, Value, json};

use super::schemas::{optional_list, reference};
use crate::wire::endpoint::Endpoint;

/// `all_fields` are the properties of the schema that is derived for `Request`.
pub(super) fn schema(endpoint: &Endpoint, all_fields: &Value) -> Value {
    let own = own_parts(endpoint.docs.request);
    let mut fields = Map::new();
    for &name in endpoint.fields {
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
