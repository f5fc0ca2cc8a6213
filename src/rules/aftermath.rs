//! What the rules see of a move once it is made.

use super::chessboard::Chessboard;
use super::exchange::{WORK_PER_LOOK, can_win, gain};
use super::state::Reply;
use crate::board::{Bitboard, Color, Square};
use crate::budget::Meter;
use crate::error::Result;

/// The board just after a move.
pub(crate) struct Aftermath<'a> {
    pub board: Chessboard<'a>,
    /// The side that moved, and the squares of its movers.
    pub color: Color,
    pub movers: Bitboard,
    /// The square of the piece just moved. After castling, that is the rook.
    pub landed_on: Square,
    pub has_castled: bool,
    /// Like `gain`, it is set only if material counts.
    pub has_captured: bool,
    /// The value of what the move captured, and of what a promotion added. It is 0 unless the goal or the
    /// rule of safety counts material.
    pub gain: i32,
    /// Whether the move collected a target or reached the goal.
    pub scored: bool,
}

impl Aftermath<'_> {
    /// A capture of the piece just moved that, by the exchange, wins the enemy all that the move took.
    pub fn recapture(&self, meter: &Meter<'_>) -> Result<Option<Reply>> {
        let board = &self.board;
        for to in self.squares_to_capture_on() {
            for (from, after) in board.captures_on(to, !self.color) {
                meter.spend(2 * WORK_PER_LOOK)?;
                let to_win_back = gain(board, from, to, &after) - self.gain + 1;
                if !can_win(&after, to, self.color, to_win_back, meter)? {
                    return Ok(Some(Reply::on(board, from, to)));
                }
            }
        }
        Ok(None)
    }

    /// Where the enemy must land to take the piece just moved.
    pub(super) fn squares_to_capture_on(&self) -> impl Iterator<Item = Square> {
        [self.landed_on].into_iter().chain(self.board.en_passant)
    }
}
