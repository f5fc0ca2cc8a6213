//! The parts of the spec that no single route owns: the introduction, limits and errors.

use std::collections::BTreeMap;

use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::{ObjectBuilder, Type};
use utoipa::openapi::{
    ComponentsBuilder, ContentBuilder, HeaderBuilder, InfoBuilder, OpenApi, OpenApiBuilder, Ref,
    RefOr, ResponseBuilder, Server,
};

use super::format::Format;
use super::problem::{self, Code, Problem};
use crate::limits;

/// Each error with when it is given, which also serves as its example's `detail`.
const ERRORS: [(Code, &str); 13] = [
    (Code::MalformedJson, "the body is not JSON"),
    (Code::NotFound, "there is no such route"),
    (
        Code::MethodNotAllowed,
        "the route takes another method, which `Allow` names",
    ),
    (Code::RequestTimeout, "the body came too slowly"),
    (Code::BodyTooLarge, "the body is too large"),
    (
        Code::InvalidRequest,
        "a field is missing, unknown, repeated, mistyped or at odds with another",
    ),
    (Code::OffBoard, "a square is off the board"),
    (Code::InvalidFen, "the placement of the FEN cannot be read"),
    (Code::NoSuchDrill, "no drill fits the request"),
    (Code::LimitExceeded, "the question is past a limit"),
    (Code::Internal, "the service has a bug"),
    (Code::Overloaded, "there is no room for the request now"),
    (
        Code::DeadlineExceeded,
        "the answer took too long, and the work has been stopped",
    ),
];

pub(super) fn base() -> OpenApi {
    let info = InfoBuilder::new()
        .title("knight-steps")
        .version(env!("CARGO_PKG_VERSION"))
        .description(Some(introduction()));
    let components = ComponentsBuilder::new()
        .schema_from::<Problem>()
        .schema_from::<Code>();
    OpenApiBuilder::new()
        .info(info)
        // Relative to the spec's own address, so that it holds behind any gateway.
        .servers(Some([Server::new(".")]))
        .components(Some(components.build()))
        .build()
}

fn introduction() -> String {
    use limits::{
        BATCH_PATH_MOVES, BATCH_QUERIES, CAPTURABLE_ENEMIES, DRILL_STATES, DRILLS, LEAP,
        ORDERED_TARGETS, PATH_MOVES, PLAYED_MOVES, STATES, STRING_BYTES, UNORDERED_TARGETS,
    };
    let boards = [
        limits::ANY_BOARD,
        limits::SEARCH_BOARD,
        limits::DISTANCES_BOARD,
        limits::TOUR_BOARD,
        limits::TABLE_BOARD,
        limits::DIAGRAM_BOARD,
        limits::DRILL_BOARD,
    ];
    let boards = boards.map(|limit| {
        format!(
            "- A board's side is at most {} {}.",
            limit.side, limit.scope
        )
    });
    let boards = boards.join("\n");
    format!(
        "The fewest moves a knight, or another piece, needs between squares.

A body is read as JSON whatever its `Content-Type`. Square names and fixed values may have any letter case, \
`8.0` is 8, and `null` means absent. An unknown or repeated field is refused.

### Limits

{boards}
- A leaper jumps at most {LEAP} squares each way.
- A `path` has at most {PATH_MOVES} moves, and those of one batch {BATCH_PATH_MOVES} in all.
- `targets` are at most {ORDERED_TARGETS} in order. In any order they are at most \
{UNORDERED_TARGETS}, and squares x 2^targets is at most {STATES}.
- `\"captures\": \"any\"` allows {CAPTURABLE_ENEMIES} enemy pieces, and with `targets` {STATES} states.
- A batch has at most {BATCH_QUERIES} queries, and `played` {PLAYED_MOVES} moves.
- Drills are at most {DRILLS}, and squares x 2^`random_targets` is at most {DRILL_STATES}.
- A string has at most {STRING_BYTES} bytes.
- By default a body has at most 8 MiB, and an answer takes at most 5 s."
    )
}

/// Adds what all the POST routes have in common.
pub(super) fn complete(mut spec: OpenApi) -> OpenApi {
    let mut by_status: BTreeMap<u16, Vec<(Code, &str)>> = BTreeMap::new();
    for (code, when) in ERRORS {
        by_status
            .entry(code.status().as_u16())
            .or_default()
            .push((code, when));
    }
    let components = spec.components.get_or_insert_default();
    for (status, errors) in &by_status {
        components
            .responses
            .insert(format!("Error{status}"), error_response(errors).into());
    }
    for post in spec
        .paths
        .paths
        .values_mut()
        .filter_map(|path| path.post.as_mut())
    {
        if draws(post) {
            post.parameters = Some(vec![format_parameter().build().into()]);
        }
        for status in by_status.keys() {
            let shared = Ref::from_response_name(format!("Error{status}"));
            post.responses
                .responses
                .insert(status.to_string(), shared.into());
        }
    }
    spec
}

fn draws(operation: &Operation) -> bool {
    let success = operation.responses.responses.get("200");
    matches!(success, Some(RefOr::T(response)) if response.content.contains_key(Format::Svg.media_type()))
}

fn format_parameter() -> ParameterBuilder {
    let words = ObjectBuilder::new()
        .schema_type(Type::String)
        .enum_values(Some(["json", "svg"]));
    ParameterBuilder::new()
        .name("format")
        .parameter_in(ParameterIn::Query)
        .description(Some(
            "`svg` answers with a diagram, as `Accept: image/svg+xml` does.",
        ))
        .schema(Some(words))
}

/// `errors` share one status.
fn error_response(errors: &[(Code, &str)]) -> ResponseBuilder {
    let line = |(code, when): &(Code, &str)| {
        format!(
            "- `{}`: {when}.",
            serde_json::json!(code).as_str().unwrap_or_default()
        )
    };
    let (code, when) = errors[0];
    let content = ContentBuilder::new()
        .schema(Some(Ref::from_schema_name("Problem")))
        .example(Some(serde_json::json!(Problem::new(code, when))));
    let response = ResponseBuilder::new()
        .description(errors.iter().map(line).collect::<Vec<_>>().join("\n"))
        .content(problem::MEDIA_TYPE, content.build());
    if code != Code::Overloaded {
        return response;
    }
    let seconds = HeaderBuilder::new()
        .schema(Some(ObjectBuilder::new().schema_type(Type::Integer)))
        .description(Some("The seconds to wait before trying again."));
    response.header("Retry-After", seconds.build())
}
