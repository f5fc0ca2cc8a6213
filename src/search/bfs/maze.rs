//! The question that the breadth-first searches answer.

use crate::board::{Size, Square, Tiles};
use crate::rules::Movement;

/// A piece among walls, and a free square to go to.
pub(in crate::search) struct Maze<'a> {
    pub size: Size,
    pub free: &'a Tiles,
    pub movement: &'a Movement,
    pub from: Square,
    pub to: Square,
    /// A longer route counts as none.
    pub most_moves: u32,
}
