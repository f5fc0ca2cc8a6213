//! The fields that several questions share, as they are read and as they are written.

mod board;
mod goal;
mod grid;
mod moves;
mod piece;
mod puzzle;
mod setup;
mod sizes;
mod square;

pub(super) use board::{BoardFields, Ground, SharedBoards, with_board_fields};
pub(super) use goal::{GoalFields, GoalWord, with_goal_fields};
pub(super) use grid::WireGrid;
pub(super) use moves::{
    MoveWriter, Notation, Path, Played, WireFromTo, WireMove, distance_or_minus_one,
};
pub(super) use piece::WirePiece;
pub(super) use puzzle::{WORK_PER_DESCRIPTION, WirePlacedPiece, WirePuzzle, WireQuery};
pub(super) use setup::{OwnedSetup, SetupFields, WireMovers, with_setup_fields};
pub(super) use sizes::{WireDistance, WireSize};
pub(super) use square::{WireSquare, WireSquares};
