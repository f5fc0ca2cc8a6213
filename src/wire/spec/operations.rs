//! The spec's operations for one endpoint: POST and GET, for JSON and for pictures.

use serde_json::{Map, Value, json};

use super::schemas::{number, reference};
use crate::budget::Budget;
use crate::wire::endpoint::{Endpoint, RequestText};
use crate::wire::limits::{CAPTION_CHARS, PICTURE_WIDTHS};
use crate::wire::output::{Format, Output};
use crate::wire::read::query_string::LISTS;

/// An endpoint with the names of its two schemas, and the spec's parts that all endpoints share.
pub(super) struct Described<'a> {
    pub endpoint: &'a Endpoint,
    pub request: String,
    pub answer: String,
    pub schemas: &'a Map<String, Value>,
    pub errors: &'a Map<String, Value>,
}

impl Described<'_> {
    /// The operations that answer in JSON.
    pub fn for_json(&self) -> Value {
        let docs = &self.endpoint.docs;
        let answers = self.examples(|request| {
            serde_json::from_slice(&self.answer_to(request, Format::Json)?).ok()
        });
        let content = |examples: Value| json!({"application/json": {"schema": reference(&self.answer), "examples": examples}});
        let mut item = json!({"post": {
            "tags": [docs.tag],
            "summary": docs.summary,
            "description": docs.description,
            "operationId": docs.operation,
            "requestBody": self.body(Format::Json),
            "responses": self.responses(&json!({"description": "The answer.", "content": content(answers)}), false),
        }});
        if self.endpoint.takes_get {
            let content = json!({"application/json": {"schema": reference(&self.answer)}});
            item["get"] = json!({
                "tags": ["As addresses"],
                "summary": docs.summary,
                "operationId": format!("get_{}", docs.operation),
                "parameters": self.field_parameters(),
                "responses": self.responses(&json!({"description": "The answer.", "content": content}), true),
            });
        }
        item
    }

    /// The operations that answer with a picture.
    pub fn for_pictures(&self) -> Value {
        let docs = &self.endpoint.docs;
        let bytes = json!({"schema": {"type": "string", "format": "binary"}});
        let picture = json!({
            "description": "The picture. `application/octet-stream` is listed for generators that know no other bytes.",
            "content": {"image/svg+xml": bytes, "image/png": bytes, "application/octet-stream": bytes},
        });
        let looks = Output::PARAMETERS
            .map(|name| json!({"$ref": format!("#/components/parameters/{name}")}));
        json!({
            "post": {
                "tags": ["Pictures"],
                "summary": docs.summary,
                "operationId": format!("draw_{}", docs.operation),
                "parameters": looks,
                "requestBody": self.body(Format::Svg),
                "responses": self.responses(&picture, false),
            },
            "get": {
                "tags": ["Pictures"],
                "summary": docs.summary,
                "operationId": format!("get_{}_picture", docs.operation),
                "parameters": ([&looks[..], &self.field_parameters()].concat()),
                "responses": self.responses(&picture, true),
            },
        })
    }

    /// Its examples are those that have an answer in `format`: an infinite board cannot be drawn.
    fn body(&self, format: Format) -> Value {
        let examples = self.examples(|request| {
            self.answer_to(request, format)?;
            serde_json::from_str(request).ok()
        });
        json!({"required": true, "content": {"application/json": {"schema": reference(&self.request), "examples": examples}}})
    }

    fn examples(&self, value: impl Fn(&str) -> Option<Value>) -> Value {
        let examples = self.endpoint.docs.examples.iter();
        examples
            .filter_map(|&(title, request)| Some((title, json!({"value": value(request)?}))))
            .collect()
    }

    fn answer_to(&self, request: &str, preferred: Format) -> Option<Vec<u8>> {
        let (body, budget) = (Some(request.as_bytes()), Budget::unlimited());
        let request = RequestText {
            query_string: "",
            body,
            preferred,
        };
        let payload = self.endpoint.payload_for(&request, &|_| Ok(()), &budget);
        assert!(
            payload.is_ok() || preferred != Format::Json,
            "an example of {} is refused",
            self.endpoint.path
        );
        Some(payload.ok()?.bytes)
    }

    fn responses(&self, success: &Value, is_get: bool) -> Value {
        let mut responses = json!({"200": success});
        if is_get {
            responses["304"] =
                json!({"description": "The copy that `If-None-Match` names is still good."});
        }
        for name in self.errors.keys() {
            responses[name.trim_start_matches("Error")] =
                json!({"$ref": format!("#/components/responses/{name}")});
        }
        responses
    }

    /// The body's fields as query parameters. Whatever has several forms is a text there. They
    /// have the values of the first example, so that the docs page can run the operation as it stands.
    fn field_parameters(&self) -> Vec<Value> {
        let request = &self.schemas[&self.request];
        let example: Value = serde_json::from_str(self.endpoint.docs.examples[0].1).unwrap();
        let parameter = |(name, field): (&String, &Value)| {
            let named = field["$ref"]
                .as_str()
                .and_then(|path| self.schemas.get(path.rsplit('/').next()?));
            let mut schema = match named {
                _ if LISTS.contains(&&**name) => {
                    json!({"type": "array", "items": {"type": "string"}})
                }
                Some(named) if named.get("oneOf").is_some() => json!({"type": "string"}),
                _ => field.clone(),
            };
            schema
                .as_object_mut()
                .map(|schema| schema.shift_remove("description"));
            let is_required = request["required"]
                .as_array()
                .is_some_and(|names| names.contains(&json!(name)));
            let description = field
                .get("description")
                .or(named.map(|named| &named["description"]));
            let mut parameter = json!({"name": name, "in": "query", "required": is_required, "description": description, "schema": schema});
            if let Some(value) = example.get(name) {
                let is_text = parameter["schema"]["type"] == "string" && !value.is_string();
                parameter["example"] = if is_text {
                    value.to_string().into()
                } else {
                    value.clone()
                };
            }
            parameter
        };
        request["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .map(parameter)
            .collect()
    }
}

pub(super) fn picture_parameters() -> Value {
    let (narrowest, widest) = PICTURE_WIDTHS.into_inner();
    let parameters = [
        (
            "format",
            "The kind of picture. `Accept` can choose it too.",
            reference("PictureFormat"),
        ),
        (
            "solution",
            "`false` draws the puzzle alone, with nothing that tells the route or its length. Not for `/distances`.",
            json!({"type": "boolean"}),
        ),
        (
            "attacks",
            "`false` leaves attacked squares without their hatching.",
            json!({"type": "boolean"}),
        ),
        (
            "orientation",
            "The side at the bottom; by default white.",
            reference("Color"),
        ),
        (
            "caption",
            "In place of the service's own; empty for none.",
            json!({"type": "string", "maxLength": CAPTION_CHARS}),
        ),
        (
            "size",
            "The width in pixels.",
            number(narrowest.into(), widest.into()),
        ),
    ];
    let parameter = |(name, description, schema): (&'static str, &str, Value)| {
        (
            name,
            json!({"name": name, "in": "query", "required": name == "format", "description": description, "schema": schema}),
        )
    };
    parameters.into_iter().map(parameter).collect()
}
