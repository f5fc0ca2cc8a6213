//! The parts that the answers of several routes share.

mod moves;
mod puzzle;

pub(super) use moves::{MoveWriter, Path, distance_or_minus_one};
pub(super) use puzzle::{WORK_PER_DESCRIPTION, WirePlacedPiece, WirePuzzle, WireQuery};
