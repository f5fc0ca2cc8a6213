//! The values of the pieces, and the exchange of captures on one square.

use super::chessboard::Chessboard;
use super::pawn::Pawn;
use crate::board::{Color, Role, Square};
use crate::budget::Meter;
use crate::error::Result;

/// The work of finding the captures on one square, or of trying one.
pub(super) const WORK_PER_LOOK: u64 = 2;

/// Whether the side `by` wins at least `wanted` in the exchange on `square`, where both sides play
/// their best and may stop. Every legal capturer is tried, since the cheapest may be pinning or
/// screening another. A pawn that captures onto its last rank becomes a queen.
pub(crate) fn can_win(
    board: &Chessboard<'_>,
    square: Square,
    by: Color,
    wanted: i32,
    meter: &Meter<'_>,
) -> Result<bool> {
    if wanted <= 0 || wanted > most_gain(board, square, by) {
        return Ok(wanted <= 0);
    }
    for (from, after) in board.captures_on(square, by) {
        meter.spend(2 * WORK_PER_LOOK)?;
        let surplus = gain(board, from, square, &after) - wanted;
        if !can_win(&after, square, !by, surplus + 1, meter)? {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Chessboard<'_> {
    /// Whether the side `by` wins at least `wanted` in the exchange on some one square.
    pub fn has_capture_winning(&self, by: Color, wanted: i32, meter: &Meter<'_>) -> Result<bool> {
        if wanted <= 0 {
            return Ok(true);
        }
        let victims = self.side(!by) & !self.kings(!by) & self.attacked_by(by);
        for square in victims.squares().chain(self.en_passant) {
            if can_win(self, square, by, wanted, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// What the move from `from` to `to` took: its victim, and what a promotion added.
#[inline]
pub(crate) fn gain(
    before: &Chessboard<'_>,
    from: Square,
    to: Square,
    after: &Chessboard<'_>,
) -> i32 {
    let Some((color, role)) = before.position.at(from) else {
        return 0;
    };
    let victim = before.taken_en_passant(color, role, from, to).unwrap_or(to);
    value_on(before, victim) + value_on(after, to) - value(role)
}

/// No capture on `square` by the side `by` gains more.
#[inline]
fn most_gain(board: &Chessboard<'_>, square: Square, by: Color) -> i32 {
    // En passant ends on an empty square.
    let victim = value_on(board, square).max(value(Role::Pawn));
    if Pawn(by).last_rank().has(square) {
        return victim + value(Role::Queen) - value(Role::Pawn);
    }
    victim
}

pub(crate) fn value_on(board: &Chessboard<'_>, square: Square) -> i32 {
    board.position.at(square).map_or(0, |(_, role)| value(role))
}

pub(crate) fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop | Role::King | Role::Fairy => 3,
        Role::Rook => 5,
        Role::Queen => 9,
    }
}
