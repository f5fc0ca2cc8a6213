//! How a pawn of either side moves.

use crate::board::{Bitboard, Color, Role, Square};

#[derive(Clone, Copy)]
pub(crate) struct Pawn(pub Color);

impl Pawn {
    pub const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

    #[inline]
    fn ahead(self, squares: Bitboard) -> Bitboard {
        match self.0 {
            Color::White => squares.shift((0, 1)),
            Color::Black => squares.shift((0, -1)),
        }
    }

    /// The rank of `square` as this side counts it, from 1.
    #[inline]
    pub fn rank(self, square: Square) -> u32 {
        match self.0 {
            Color::White => square.y + 1,
            Color::Black => 8_u32.saturating_sub(square.y),
        }
    }

    #[inline]
    pub fn last_rank(self) -> Bitboard {
        !Self(!self.0).ahead(!Bitboard::EMPTY)
    }

    #[inline]
    pub fn attacks(self, from: Bitboard) -> Bitboard {
        self.ahead(from.shift((-1, 0)) | from.shift((1, 0)))
    }

    #[inline]
    pub fn pushes(self, from: Square, solid: Bitboard) -> Bitboard {
        let one = self.ahead(Bitboard::of(from)) & !solid;
        match self.rank(from) {
            2 => one | self.ahead(one) & !solid,
            _ => one,
        }
    }

    /// What it can be after a move to `to`.
    #[inline]
    pub fn roles_on(self, to: Square) -> &'static [Role] {
        match self.rank(to) {
            8 => &Self::PROMOTIONS,
            _ => &[Role::Pawn],
        }
    }

    /// The square that a double step crosses, where the pawn can be captured en passant.
    #[inline]
    pub fn crossed(from: Square, to: Square) -> Option<Square> {
        (from.y.abs_diff(to.y) == 2).then(|| Square::new(from.x, from.y.midpoint(to.y)))
    }
}
