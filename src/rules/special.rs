//! Castling and en passant: their squares, and the rights that a FEN gives to them.

use std::fmt;

use super::pawn::Pawn;
use crate::board::{Bitboard, Board, Color, Position, Role, Square};

/// Castling on one side, by the square that the king lands on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Castling {
    pub king_to: Square,
}

impl Castling {
    /// On the king's side, and on the queen's.
    pub fn both(color: Color) -> [Self; 2] {
        let y = if color == Color::White { 0 } else { 7 };
        [6, 2].map(|x| Self {
            king_to: Square::new(x, y),
        })
    }

    /// The castling that a move of a `role` of `color` is, if any.
    #[inline]
    pub fn of_move(color: Color, role: Role, from: Square, to: Square) -> Option<Self> {
        let castling = Self { king_to: to };
        (role == Role::King
            && from == castling.king_from()
            && Self::both(color).contains(&castling))
        .then_some(castling)
    }

    pub fn is_kingside(self) -> bool {
        self.king_to.x == 6
    }

    pub fn king_from(self) -> Square {
        Square::new(4, self.king_to.y)
    }

    pub fn rook_from(self) -> Square {
        Square::new(if self.is_kingside() { 7 } else { 0 }, self.king_to.y)
    }

    /// This is also the square that the king crosses.
    pub fn rook_to(self) -> Square {
        Square::new(self.king_to.x.midpoint(4), self.king_to.y)
    }

    /// The squares between the king and the rook.
    pub fn between(self) -> Bitboard {
        Bitboard(if self.is_kingside() { 0x60 } else { 0x0E }) << (8 * self.king_to.y)
    }

    /// Whether the king and the rook of `color` are on their squares.
    pub fn is_set_up(self, position: &Position, color: Color) -> bool {
        position.at(self.king_from()) == Some((color, Role::King))
            && position.at(self.rook_from()) == Some((color, Role::Rook))
    }
}

/// As in SAN.
impl fmt::Display for Castling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_kingside() { "O-O" } else { "O-O-O" })
    }
}

/// The square of the pawn that a pawn of `color` takes by landing on `to` en passant.
#[inline]
pub(crate) fn passed_pawn(color: Color, to: Square) -> Square {
    Square::new(to.x, if color == Color::White { 4 } else { 3 })
}

/// The FEN's en passant square, if `color` is to move and a pawn can have just crossed it.
pub(crate) fn en_passant_square(board: &Board, color: Color) -> Option<Square> {
    board.en_passant.filter(|&square| {
        board.side_to_move == color
            && Pawn(color).rank(square) == 6
            && board.role_at(square).is_none()
            && board.role_at(passed_pawn(color, square)) == Some((!color, Role::Pawn))
    })
}

/// The special moves that the movers may still make.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rights(u8);

impl Rights {
    pub const NONE: Self = Self(0);
    const EN_PASSANT: u8 = 4;

    fn bit(castling: Castling) -> u8 {
        1 + u8::from(castling.is_kingside())
    }

    /// Those of the FEN that the `movers` of `color` could use.
    pub fn at_start(board: &Board, color: Color, movers: Bitboard) -> Self {
        let Some(position) = &board.position else {
            return Self::NONE;
        };
        let is_allowed = |castling: &Castling| {
            movers.has(castling.king_from())
                && movers.has(castling.rook_from())
                && board.castling_rooks.has(castling.rook_from())
                && castling.is_set_up(position, color)
        };
        let castlings = Castling::both(color).into_iter().filter(is_allowed);
        let pawns = position.army(color).all(Role::Pawn) & movers;
        let can_take = en_passant_square(board, color)
            .is_some_and(|square| Pawn(color).attacks(pawns).has(square));
        Self(castlings.map(Self::bit).sum::<u8>() + Self::EN_PASSANT * u8::from(can_take))
    }

    #[inline]
    pub fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline]
    pub fn has_en_passant(self) -> bool {
        self.0 & Self::EN_PASSANT != 0
    }

    pub fn castlings(self, color: Color) -> impl Iterator<Item = Castling> {
        (Castling::both(color).into_iter())
            .filter(move |&castling| self.0 & Self::bit(castling) != 0)
    }

    /// What is left after a move from `from`. En passant is for the first move only.
    #[inline]
    pub fn after(self, color: Color, from: Square) -> Self {
        if !self.any() {
            return self;
        }
        let is_kept =
            |castling: &Castling| from != castling.king_from() && from != castling.rook_from();
        Self(self.castlings(color).filter(is_kept).map(Self::bit).sum())
    }
}
