//! A set of squares of an 8 x 8 area.

#![expect(
    clippy::inline_always,
    reason = "the steps are mostly constants, and only inlining folds the branches on them"
)]

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Shl, Shr};

use super::square::{Square, Step};

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Bit 0 is a1, and bit 7 is h1. A square outside the area stands for the one at the same place
/// of its own 8 x 8 tile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bitboard(pub u64);

/// A quick hasher only multiplies, so the upper ranks would hardly count unless they were folded down.
impl Hash for Bitboard {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0 ^ self.0 >> 32);
    }
}

impl Bitboard {
    pub const EMPTY: Self = Self(0);

    /// The number of the bit of `square`.
    #[inline]
    pub const fn index(square: Square) -> usize {
        (square.y % 8 * 8 + square.x % 8) as usize
    }

    #[inline]
    pub const fn of(square: Square) -> Self {
        Self(1 << Self::index(square))
    }

    /// That square or none, without a branch.
    #[inline]
    pub fn of_if(holds: bool, square: Square) -> Self {
        Self(u64::from(holds) << Self::index(square))
    }

    /// The bottom left corner, of at most 8 squares each way.
    #[inline]
    pub fn rectangle(width: u32, height: u32) -> Self {
        (!Self::EMPTY).shift((width.min(8) as i32 - 8, height.min(8) as i32 - 8))
    }

    #[inline]
    pub fn has(self, square: Square) -> bool {
        (self & Self::of(square)).any()
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The squares row by row, from a1.
    #[inline]
    pub fn squares(mut self) -> impl Iterator<Item = Square> + Clone {
        std::iter::from_fn(move || {
            let index = self.any().then(|| self.0.trailing_zeros())?;
            self.0 &= self.0 - 1;
            Some(Square::new(index % 8, index / 8))
        })
    }

    pub fn sorted(self) -> Vec<Square> {
        let mut sorted: Vec<Square> = self.squares().collect();
        sorted.sort_unstable();
        sorted
    }

    /// Moves every square by a step. What leaves the area is dropped, so nothing wraps round.
    #[inline(always)]
    pub const fn shift(self, (dx, dy): Step) -> Self {
        if dx.abs() > 7 || dy.abs() > 7 {
            return Self::EMPTY;
        }
        let columns: u8 = if dx >= 0 { 0xFF >> dx } else { 0xFF << -dx };
        let kept = self.0 & (columns as u64 * FIRST_COLUMN);
        let by = dy * 8 + dx;
        Self(if by >= 0 { kept << by } else { kept >> -by })
    }

    /// These squares, and the `open` ones that they reach by repeating a step over `open` ones.
    /// This is the Kogge-Stone fill: each round doubles the distance covered.
    #[inline(always)]
    pub const fn fill(mut self, mut open: Self, (dx, dy): Step) -> Self {
        self.0 |= open.0 & self.shift((dx, dy)).0;
        open.0 &= open.shift((dx, dy)).0;
        self.0 |= open.0 & self.shift((2 * dx, 2 * dy)).0;
        open.0 &= open.shift((2 * dx, 2 * dy)).0;
        Self(self.0 | open.0 & self.shift((4 * dx, 4 * dy)).0)
    }
}

impl FromIterator<Square> for Bitboard {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        (squares.into_iter()).fold(Self::EMPTY, |all, square| all | Self::of(square))
    }
}

macro_rules! operators {
    ($($trait:ident::$name:ident($right:ident: $type:ty) = $operand:expr;)*) => {$(
        impl $trait<$type> for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $name(self, $right: $type) -> Self {
                Self(self.0.$name($operand))
            }
        }
    )*};
}

operators! {
    BitAnd::bitand(other: Bitboard) = other.0;
    BitOr::bitor(other: Bitboard) = other.0;
    Shl::shl(bits: u32) = bits;
    Shr::shr(bits: u32) = bits;
}

impl BitAndAssign for Bitboard {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Bitboard {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
