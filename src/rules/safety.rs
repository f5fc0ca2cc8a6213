//! Whether a move leaves the enemy a capture that the chosen `Safety` forbids.

use super::chessboard::Chessboard;
use super::choices::Safety;
use crate::board::{Bitboard, Color, Role, Square};
use crate::budget::Meter;
use crate::error::Result;

/// The work of finding the captures on one square, or of trying one.
const WORK_PER_LOOK: u64 = 2;

/// The board just after a move.
pub(super) struct Aftermath<'a> {
    pub board: Chessboard<'a>,
    /// The side that moved.
    pub color: Color,
    pub landed_on: Square,
    pub captured: Option<Role>,
    /// Whether the move collected a target or reached the goal.
    pub scored: bool,
}

impl Aftermath<'_> {
    /// The enemies whose capture `safety` forbids.
    #[inline]
    pub fn threats(&self, safety: Safety, meter: &Meter<'_>) -> Result<Bitboard> {
        let (board, color) = (&self.board, self.color);
        let moved = Bitboard::of(self.landed_on);
        match safety {
            Safety::None => Ok(Bitboard::EMPTY),
            Safety::EnRoute if self.scored => Ok(Bitboard::EMPTY),
            Safety::Always | Safety::EnRoute => Ok(board.attackers(self.landed_on, !color)),
            Safety::Untouchable => self.capturers(board.side(color), meter, |_, _| Ok(true)),
            Safety::Protected => self.capturers(board.side(color), meter, |square, after| {
                Ok(after.captures_on(square, color).next().is_none())
            }),
            Safety::NoLoss => {
                let stake = value_on(board, self.landed_on) - self.captured.map_or(0, value);
                self.capturers(moved, meter, |square, after| {
                    Ok(!can_win(after, square, color, stake, meter)?)
                })
            }
        }
    }

    /// The enemies with a legal capture of any of `victims` that `is_forbidden`, given the square
    /// that it ends on and the board after it.
    #[inline]
    fn capturers(
        &self,
        victims: Bitboard,
        meter: &Meter<'_>,
        is_forbidden: impl Fn(Square, &Chessboard<'_>) -> Result<bool>,
    ) -> Result<Bitboard> {
        let mut capturers = Bitboard::EMPTY;
        for square in victims.squares().chain(self.board.en_passant) {
            meter.spend(WORK_PER_LOOK)?;
            for (from, after) in self.board.captures_on(square, !self.color) {
                meter.spend(2 * WORK_PER_LOOK)?;
                if is_forbidden(square, &after)? {
                    capturers |= Bitboard::of(from);
                }
            }
        }
        Ok(capturers)
    }
}

/// Whether the side `by` wins at least `wanted` in the exchange on `square`, where both sides play
/// their best and may stop. Every legal capturer is tried, since the cheapest may be pinning or
/// screening another.
fn can_win(
    board: &Chessboard<'_>,
    square: Square,
    by: Color,
    wanted: i32,
    meter: &Meter<'_>,
) -> Result<bool> {
    let surplus = value_on(board, square) - wanted;
    if wanted <= 0 || surplus < 0 {
        return Ok(wanted <= 0);
    }
    for (_, after) in board.captures_on(square, by) {
        meter.spend(2 * WORK_PER_LOOK)?;
        if !can_win(&after, square, !by, surplus + 1, meter)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn value_on(board: &Chessboard<'_>, square: Square) -> i32 {
    board.position.at(square).map_or(0, |(_, role)| value(role))
}

fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop | Role::King | Role::Fairy => 3,
        Role::Rook => 5,
        Role::Queen => 9,
    }
}
