//! The values of the pieces, and the exchange of captures on one square.

use super::chessboard::Chessboard;
use crate::board::{Color, Role, Square};
use crate::budget::Meter;
use crate::error::Result;

/// The work of finding the captures on one square, or of trying one.
pub(super) const WORK_PER_LOOK: u64 = 2;

/// Whether the side `by` wins at least `wanted` in the exchange on `square`, where both sides play
/// their best and may stop. Every legal capturer is tried, since the cheapest may be pinning or
/// screening another.
pub(crate) fn can_win(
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
