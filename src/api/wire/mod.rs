//! The JSON spellings that several routes share.

mod route;
mod schema;
mod setup;
mod shapes;
mod square;
mod values;

pub(super) use route::{PathFields, Targets, distance_or_minus_one, goal};
pub(super) use setup::{SetupFields, with_setup_fields};
pub(super) use shapes::{WireDistance, WirePiece, WireSize};
pub(super) use square::{Notation, Spelled, WireMove, WireSquare};
pub(super) use values::{Capped, Object, Text, Whole, Word};
