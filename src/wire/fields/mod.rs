//! The fields that several questions share, as they are read and as they are written.

mod goal;
mod moves;
mod setup;
mod shapes;
mod square;

pub(super) use goal::{GoalFields, GoalWord, with_goal_fields};
pub(super) use moves::{MoveWriter, Notation, Path, Played, WireMove, distance_or_minus_one};
pub(super) use setup::{SetupFields, Start, WireMovers, with_setup_fields};
pub(super) use shapes::{WireDistance, WireGrid, WirePiece, WireSize};
pub(super) use square::{WireSquare, coordinates};
