//! Retrograde analysis of one move: whether a check could have been given.

use crate::board::{Bitboard, Color, Role, Square};
use crate::rules::{Chessboard, Pawn};

/// Whether the enemy has a move to take back, after which the king of `checked` is not attacked.
///
/// Castling, en passant and promotion are not taken back. That only rejects a few more positions.
pub(super) fn could_be_given(board: &Chessboard<'_>, checked: Color) -> bool {
    let mut enemies = board.position.army(!checked).pieces();
    enemies.any(|(to, role)| {
        let mut lifted = *board;
        lifted.position.clear(Bitboard::of(to));
        // Any piece will do for the one that was captured, since it only stands in the way.
        let mut with_victim = lifted;
        with_victim.position.put(to, checked, Role::Knight);
        let could_come_from = |from: Square| {
            [lifted, with_victim].into_iter().any(|mut before| {
                before.position.put(from, !checked, role);
                before.destinations(from).has(to) && before.checkers(checked).is_empty()
            })
        };
        let could_stand_on = |from: &Square| role != Role::Pawn || Pawn(!checked).rank(*from) > 1;
        (!board.solid())
            .squares()
            .filter(could_stand_on)
            .any(could_come_from)
    })
}
