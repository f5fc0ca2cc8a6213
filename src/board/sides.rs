//! A position as the mover sees it, with the mover lifted off, and what attacks what in it.

use super::bitboard::{attacks, bit, shift};
use super::fen::Position;
use super::{Color, Piece, Role, Square};

#[derive(Debug, Clone)]
pub(super) struct Sides {
    pub walls: u64,
    pub own: u64,
    pub enemies: u64,
    pub kings: u64,
    pawns: u64,
    knights: u64,
    /// Rooks and queens.
    straight: u64,
    /// Bishops and queens.
    diagonal: u64,
    color: Color,
}

impl Sides {
    pub fn new(position: &Position, walls: u64, mover: Square, color: Color) -> Self {
        let all = |piece: Piece| position.role(Role::Piece(piece));
        Self {
            walls,
            own: position.side(color) & !bit(mover),
            enemies: position.occupied() & !position.side(color),
            kings: all(Piece::King),
            pawns: position.role(Role::Pawn),
            knights: all(Piece::Knight),
            straight: all(Piece::Rook) | all(Piece::Queen),
            diagonal: all(Piece::Bishop) | all(Piece::Queen),
            color,
        }
    }

    /// Those of `enemies` that attack any of `squares`, with the mover standing on `mover`.
    pub fn attackers(&self, squares: u64, enemies: u64, mover: u64) -> u64 {
        if squares == 0 {
            return 0;
        }
        let open = !(self.walls | self.own | enemies | mover);
        let beside = shift(squares, (-1, 0)) | shift(squares, (1, 0));
        let enemy_pawns = match self.color {
            Color::White => shift(beside, (0, 1)),
            Color::Black => shift(beside, (0, -1)),
        };
        let attackers = enemy_pawns & self.pawns
            | attacks(Piece::Knight, squares, open) & self.knights
            | attacks(Piece::King, squares, open) & self.kings
            | attacks(Piece::Rook, squares, open) & self.straight
            | attacks(Piece::Bishop, squares, open) & self.diagonal;
        attackers & enemies
    }
}
