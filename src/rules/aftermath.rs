//! What the rules see of a move once it is made.

use super::chessboard::Chessboard;
use crate::board::{Bitboard, Color, Square};

/// The board just after a move.
pub(crate) struct Aftermath<'a> {
    pub board: Chessboard<'a>,
    /// The side that moved, and the squares of its movers.
    pub color: Color,
    pub movers: Bitboard,
    /// The square of the piece just moved. After castling, that is the rook.
    pub landed_on: Square,
    pub has_castled: bool,
    /// The value of what the move captured, and of what a promotion added. It is 0 unless the goal or the
    /// rule of safety counts material.
    pub gain: i32,
    /// Whether the move collected a target or reached the goal.
    pub scored: bool,
}
