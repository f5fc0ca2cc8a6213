//! The values of fields, such as a square or a piece, in each form that a request may write.

mod goal;
mod grid;
mod movers;
mod moves;
mod piece;
mod sizes;
mod square;
mod walls;

pub(super) use goal::GoalWord;
pub(super) use grid::WireGrid;
pub(super) use movers::WireMovers;
pub(super) use moves::{Notation, Played, WireFromTo, WireMove};
pub(super) use piece::WirePiece;
pub(super) use sizes::{WireDistance, WireSize};
pub(super) use square::{WireSquare, WireSquares, coordinates};
pub(super) use walls::WireWalls;
