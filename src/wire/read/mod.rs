//! From the bytes of a body, or a query, to a `Request`, with errors that name the field.

pub(super) mod json;
mod object;
pub(super) mod query_string;
mod values;

pub(super) use object::{FieldNames, object};
pub(super) use values::{
    Capped, Flag, Text, TextIfAny, Whole, Word, pair, unexpected_text, whole_number_as,
};
