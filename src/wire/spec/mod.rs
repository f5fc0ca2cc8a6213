//! `openapi.yaml`, made from the list of questions and the types that they read and write.
//!
//! Only a test makes it, since that runs every example. The service serves the committed file.

mod operations;
mod requests;
mod schemas;

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use utoipa::PartialSchema;
use utoipa::openapi::{RefOr, Schema};

use super::problem::{Code, PROBLEM_MEDIA_TYPE, Problem};
use super::questions::ENDPOINTS;
use super::request::Request;
use operations::Described;

/// Adds a type's schema, with those that it refers to, to a list, and returns its name.
pub(super) type SchemaOf = fn(&mut Vec<(String, RefOr<Schema>)>) -> String;

/// What the spec says of an endpoint.
pub(super) struct Docs {
    pub operation: &'static str,
    pub tag: &'static str,
    pub summary: &'static str,
    pub description: &'static str,
    /// The name of its request's schema, which `requests.rs` makes.
    pub request: &'static str,
    pub answer: SchemaOf,
    /// Requests by their titles. The spec shows each with the answer that it gets.
    pub examples: &'static [(&'static str, &'static str)],
}

pub(super) fn schema_of<T: utoipa::ToSchema>(schemas: &mut Vec<(String, RefOr<Schema>)>) -> String {
    T::schemas(schemas);
    schemas.push((T::name().into(), T::schema()));
    T::name().into()
}

/// Each error with when it is given, which also serves as its example's `detail`.
const ERRORS: [(Code, &str); 14] = [
    (Code::MalformedJson, "the body is not JSON"),
    (Code::NotFound, "there is no such route"),
    (
        Code::MethodNotAllowed,
        "the route takes another method, which `Allow` names",
    ),
    (Code::RequestTimeout, "the body came too slowly"),
    (Code::BodyTooLarge, "the body is too large"),
    (Code::UnsupportedMediaType, "the body is compressed"),
    (
        Code::InvalidRequest,
        "a field is missing, unknown, repeated, mistyped or in conflict with another",
    ),
    (Code::OffBoard, "a square is off the board"),
    (Code::InvalidFen, "the FEN cannot be read"),
    (Code::NoSuchDrill, "no drill fits the request"),
    (Code::LimitExceeded, "the question is past a limit"),
    (Code::Internal, "the service has a bug"),
    (Code::Overloaded, "there is no room for the request now"),
    (
        Code::DeadlineExceeded,
        "the answer took too long, and the work has been stopped",
    ),
];

#[test]
fn the_committed_spec_is_current() {
    let (path, fresh) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml"),
        yaml().unwrap(),
    );
    if std::env::var_os("RENEW").is_some() {
        std::fs::write(path, &fresh).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        committed == fresh,
        "openapi.yaml is stale; run this test with RENEW=1 to renew it"
    );
}

#[test]
fn the_spec_says_that_no_login_is_needed() {
    let spec: Value = yaml_serde::from_str(&yaml().unwrap()).unwrap();
    assert_eq!(spec["security"], json!([]));
}

#[test]
fn every_optional_list_of_a_request_may_be_null() {
    let spec: Value = yaml_serde::from_str(&yaml().unwrap()).unwrap();
    let requests = ENDPOINTS.map(|endpoint| endpoint.docs.request);
    for schema in requests.into_iter().chain(["Steps"]) {
        let fields = spec["components"]["schemas"][schema]["properties"].as_object();
        for (name, field) in fields.unwrap() {
            assert!(
                field["type"] != "array" || name == "queries",
                "{schema}.{name}"
            );
        }
    }
}

#[test]
fn every_field_has_a_description_or_a_type_that_has_one() {
    let spec: Value = yaml_serde::from_str(&yaml().unwrap()).unwrap();
    for (schema, body) in spec["components"]["schemas"].as_object().unwrap() {
        for (name, field) in body["properties"].as_object().into_iter().flatten() {
            assert!(
                field.get("description").or(field.get("$ref")).is_some(),
                "{schema}.{name}"
            );
        }
    }
}

fn yaml() -> Result<String, yaml_serde::Error> {
    let mut spec: Value = yaml_serde::from_str(include_str!("service.yaml"))?;
    let mut derived = Vec::new();
    schema_of::<Problem>(&mut derived);
    let answers = ENDPOINTS.map(|endpoint| (endpoint.docs.answer)(&mut derived));
    let mut schemas = spec["components"]["schemas"]
        .as_object()
        .cloned()
        .unwrap_or_default();
    schemas.extend(
        derived
            .into_iter()
            .map(|(name, schema)| (name, without_nulls(json!(schema)))),
    );
    schemas.extend(schemas::all().map(|(name, schema)| (name.into(), schema)));
    let all_fields = &without_nulls(json!(Request::schema()))["properties"];
    for endpoint in ENDPOINTS {
        schemas.insert(
            endpoint.docs.request.into(),
            requests::schema(endpoint, all_fields),
        );
    }
    schemas.sort_keys();

    let (errors, mut paths) = (error_responses(), Map::new());
    for (endpoint, answer) in ENDPOINTS.into_iter().zip(answers) {
        let described = Described {
            endpoint,
            request: endpoint.docs.request.into(),
            answer,
            schemas: &schemas,
            errors: &errors,
        };
        paths.insert(endpoint.path.into(), described.for_json());
        if endpoint.draws {
            paths.insert(format!("{}/", endpoint.path), described.for_pictures());
        }
    }
    paths.extend(spec["paths"].as_object().cloned().unwrap_or_default());

    spec["info"]["version"] = json!(env!("CARGO_PKG_VERSION"));
    spec["paths"] = paths.into();
    spec["components"] = json!({"schemas": schemas, "parameters": operations::picture_parameters(), "responses": errors});
    yaml_serde::to_string(&spec)
}

/// An optional field is derived as one that may be `null`. No answer has a `null`, and in a request
/// it means absent, so it would only burden generated types.
fn without_nulls(mut schema: Value) -> Value {
    let fields = schema.get_mut("properties").and_then(Value::as_object_mut);
    for field in fields.into_iter().flat_map(Map::values_mut) {
        if let Some([kind, _null]) = field["type"].as_array().map(Vec::as_slice) {
            field["type"] = kind.clone();
        }
        let forms = field.get("oneOf").and_then(Value::as_array);
        if let Some(form) = forms.and_then(|forms| forms.iter().find(|form| form["type"] != "null"))
        {
            *field = form.clone();
        }
    }
    schema
}

/// One for each status, named as `Error422`.
fn error_responses() -> Map<String, Value> {
    let mut by_status: BTreeMap<u16, Vec<(Code, &str)>> = BTreeMap::new();
    for (code, when) in ERRORS {
        by_status
            .entry(code.status().as_u16())
            .or_default()
            .push((code, when));
    }
    let response = |(status, errors): (u16, Vec<(Code, &str)>)| {
        let line = |(code, when): &(Code, &str)| {
            format!("- `{}`: {when}.", json!(code).as_str().unwrap_or_default())
        };
        let (code, when) = errors[0];
        let mut response = json!({
            "description": errors.iter().map(line).collect::<Vec<_>>().join("\n"),
            "content": {PROBLEM_MEDIA_TYPE: {"schema": schemas::reference("Problem"), "example": Problem::new(code, when)}},
        });
        if code == Code::Overloaded {
            let seconds = json!({"description": "The seconds to wait before trying again.", "schema": {"type": "integer"}});
            response["headers"] = json!({"Retry-After": seconds});
        }
        (format!("Error{status}"), response)
    };
    by_status.into_iter().map(response).collect()
}
