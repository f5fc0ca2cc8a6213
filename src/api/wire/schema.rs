//! The spec's schemas for the types whose reading is written by hand.

use std::borrow::Cow;

use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{
    AdditionalProperties, ArrayBuilder, ObjectBuilder, OneOfBuilder, Schema, Type,
};
use utoipa::{PartialSchema, ToSchema};

use super::values::Vocabulary;
use super::{Spelled, WireDistance, WireMove, WirePiece, WireSize, WireSquare};
use crate::board::{Captures, Color, Piece, Safety};
use crate::limits;

macro_rules! schemas {
    ($($type:ty as $name:literal = $schema:expr;)*) => {$(
        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                $schema.into()
            }
        }

        impl ToSchema for $type {
            fn name() -> Cow<'static, str> {
                Cow::Borrowed($name)
            }
        }
    )*};
}

schemas! {
    WireSquare as "Square" = square();
    Spelled as "Square" = square();
    WireMove as "Move" = either(
        "The square landed on, or a UCI move such as `b1c3`.",
        text(r"^\s*([A-Za-z][1-9][0-9]*){1,2}\s*$"),
        pair(limits::ANY_BOARD.side),
    );
    WireSize as "Board" = either(
        "`n` for n x n, or a width and a height. The default is 8, or the size of `grid`.",
        number(1, limits::ANY_BOARD.side),
        object()
            .property("width", number(1, limits::ANY_BOARD.side))
            .property("height", number(1, limits::ANY_BOARD.side))
            .required("width")
            .required("height"),
    );
    WirePiece as "Piece" = either(
        "The mover. The default is the FEN's piece on `from`, or without a FEN a knight. \
         The leaper `[a, b]` jumps a squares one way and b the other.",
        words::<Piece>(),
        object().property("leaper", pair(limits::LEAP)).required("leaper"),
    );
    WireDistance as "Par" = either(
        "The distance wanted, or a range of them. The default is any from 1 up.",
        number(1, u32::MAX),
        object().property("min", number(1, u32::MAX)).property("max", number(1, u32::MAX)),
    );
    Color as "Color" = words::<Color>().description(Some(
        "The side of a piece placed on a FEN's empty square. \
         The default is the FEN's side to move, or else white.",
    ));
    Captures as "Captures" = words::<Captures>().description(Some(
        "Which enemy pieces may be captured: `none`, `target` (the default: only by a move that \
         collects a target), or `any`.",
    ));
    Safety as "Safety" = words::<Safety>().description(Some(
        "`none` (the default), `always` (never land on an attacked square), or `en_route` \
         (the same, but a move that collects a target may).",
    ));
}

fn square() -> Schema {
    either(
        "A name such as `a1`, on a board of up to 26 columns, or a pair `[x, y]` of column and row \
         from the bottom left. An answer spells squares as `from` was spelled.",
        text(r"^\s*[A-Za-z][1-9][0-9]*\s*$"),
        pair(limits::ANY_BOARD.side),
    )
}

fn either(
    description: &str,
    short: impl Into<RefOr<Schema>>,
    long: impl Into<RefOr<Schema>>,
) -> Schema {
    let choice = OneOfBuilder::new().item(short).item(long);
    Schema::OneOf(choice.description(Some(description)).build())
}

fn text(pattern: &str) -> ObjectBuilder {
    ObjectBuilder::new()
        .schema_type(Type::String)
        .pattern(Some(pattern))
}

fn words<T: Vocabulary>() -> ObjectBuilder {
    ObjectBuilder::new()
        .schema_type(Type::String)
        .enum_values(Some(T::words()))
}

fn number(least: u32, most: u32) -> ObjectBuilder {
    let integer = ObjectBuilder::new().schema_type(Type::Integer);
    integer.minimum(Some(least)).maximum(Some(most))
}

fn pair(most: u32) -> Schema {
    let list = ArrayBuilder::new().items(number(0, most));
    Schema::Array(list.min_items(Some(2)).max_items(Some(2)).build())
}

fn object() -> ObjectBuilder {
    ObjectBuilder::new().additional_properties(Some(AdditionalProperties::FreeForm(false)))
}
