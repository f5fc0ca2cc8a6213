//! Pieces on an 8 x 8 board.

use super::bitboard::Bitboard;
use super::piece::{Color, Role};
use super::square::Square;

/// Pieces of one side. Each bitboard holds one bit of every piece's role, so two pieces of a kind
/// that swap places leave the army equal, and a search has one state where it would have two.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Army([Bitboard; 3]);

impl Army {
    #[inline]
    pub fn squares(self) -> Bitboard {
        self.0[0] | self.0[1] | self.0[2]
    }

    #[inline]
    pub fn all(self, role: Role) -> Bitboard {
        let agreeing = |bit: usize| match role as usize >> bit & 1 {
            1 => self.0[bit],
            _ => !self.0[bit],
        };
        agreeing(0) & agreeing(1) & agreeing(2)
    }

    #[inline]
    pub fn role_at(self, square: Square) -> Option<Role> {
        let bit = |bit: usize| usize::from(self.0[bit].has(square)) << bit;
        Role::from_number(bit(0) | bit(1) | bit(2))
    }

    #[inline]
    pub fn pieces(self) -> impl Iterator<Item = (Square, Role)> {
        (self.squares().squares()).filter_map(move |square| Some((square, self.role_at(square)?)))
    }

    /// Puts a piece on a square where this army has none.
    #[inline]
    pub fn with(self, square: Square, role: Role) -> Self {
        let plane = |bit: usize| Bitboard(role as u64 >> bit & 1) << Bitboard::index(square) as u32;
        self.joined(Self([plane(0), plane(1), plane(2)]))
    }

    #[inline]
    pub fn without(self, squares: Bitboard) -> Self {
        let [low, middle, high] = self.0;
        Self([low & !squares, middle & !squares, high & !squares])
    }

    /// The two armies must not share a square.
    #[inline]
    pub fn joined(self, Self(other): Self) -> Self {
        let [low, middle, high] = self.0;
        Self([low | other[0], middle | other[1], high | other[2]])
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Position([Army; 2]);

impl Position {
    #[inline]
    pub fn army(&self, color: Color) -> Army {
        self.0[color as usize]
    }

    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.0[0].squares() | self.0[1].squares()
    }

    #[inline]
    pub fn at(&self, square: Square) -> Option<(Color, Role)> {
        let of = |color: Color| Some((color, self.army(color).role_at(square)?));
        of(Color::White).or_else(|| of(Color::Black))
    }

    /// Puts a piece on a square, in place of whatever is there.
    #[inline]
    pub fn put(&mut self, square: Square, color: Color, role: Role) {
        self.clear(Bitboard::of(square));
        self.add(color, Army::default().with(square, role));
    }

    /// Puts pieces on empty squares.
    #[inline]
    pub fn add(&mut self, color: Color, army: Army) {
        self.0[color as usize] = self.army(color).joined(army);
    }

    #[inline]
    pub fn clear(&mut self, squares: Bitboard) {
        self.0 = [self.0[0].without(squares), self.0[1].without(squares)];
    }
}
