//! The pieces at the start of a puzzle, sorted by their part in it.

use super::Description;
use crate::board::Role;
use crate::rules::PlacedPiece;

pub(super) struct Cast {
    /// All the pieces of the side that moves, and those of them that may.
    pub own: Vec<PlacedPiece>,
    pub movers: Vec<PlacedPiece>,
    pub enemies: Vec<PlacedPiece>,
}

impl Cast {
    pub fn of(description: &Description<'_>) -> Self {
        let pieces = description.pieces(&[]).into_iter();
        let (own, enemies): (Vec<_>, Vec<_>) =
            pieces.partition(|piece| piece.color == description.setup.color);
        Self {
            movers: own.iter().copied().filter(|piece| piece.is_mover).collect(),
            own,
            enemies,
        }
    }
}

pub(super) fn has(pieces: &[PlacedPiece], roles: &[Role]) -> bool {
    pieces.iter().any(|piece| roles.contains(&piece.role()))
}
