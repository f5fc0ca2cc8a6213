//! The names by which derived schemas refer to those that `spec` writes by hand.

use std::borrow::Cow;

use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::answer::WireQuery;
use super::fields::{
    GoalWord, Notation, WireDistance, WireMove, WireMovers, WirePiece, WireSize, WireSquare,
};
use crate::board::Color;
use crate::coordinates::Axes;
use crate::rules::{Captures, Fault, Safety};
use crate::search::Reason;
use crate::training::{Exercise, Status, Verdict};

macro_rules! named {
    ($($type:ty as $name:literal,)*) => {$(
        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                utoipa::openapi::Ref::from_schema_name($name).into()
            }
        }

        impl ToSchema for $type {
            fn name() -> Cow<'static, str> {
                Cow::Borrowed($name)
            }
        }
    )*};
}

named! {
    Axes as "Axes",
    Captures as "Captures",
    Color as "Color",
    Exercise as "Exercise",
    Fault as "Fault",
    GoalWord as "Goal",
    Notation as "Notation",
    Reason as "Reason",
    Safety as "Safety",
    Status as "Status",
    Verdict as "Verdict",
    WireDistance as "Par",
    WireMove as "Move",
    WireMovers as "Movers",
    WirePiece as "Piece",
    WireQuery as "MinStepsRequest",
    WireSize as "Board",
    WireSquare as "Square",
}
