//! The kinds of piece, and the two sides.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use strum::{Display, EnumString, VariantNames};

use crate::error::{Error, Result};
use crate::words::unknown_word;

/// A piece that can be the mover. For others, see [`Movement`](crate::Movement).
///
/// ```
/// use knight_steps::Piece;
///
/// assert_eq!("Rook".parse(), Ok(Piece::Rook));
/// assert_eq!(Piece::Leaper(1, 3).to_string(), "[1, 3] leaper");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Jumps two squares one way and one the other.
    Knight,
    /// Steps to a touching square, and never onto an attacked one.
    King,
    /// Slides along rows, columns and diagonals.
    Queen,
    /// Slides along rows and columns.
    Rook,
    /// Slides along diagonals.
    Bishop,
    /// Jumps the first number of squares along one axis and the second along the other. Each is at
    /// most 1,000.
    Leaper(u32, u32),
    /// Steps forward, captures diagonally and is promoted on the last rank. It needs a position.
    Pawn,
}

impl Piece {
    /// Those that have a word, in the order of their words.
    const NAMED: [Self; 6] = [
        Self::Knight,
        Self::King,
        Self::Queen,
        Self::Rook,
        Self::Bishop,
        Self::Pawn,
    ];
}

// By hand, since a leaper has no word and a piece may be read from its letter.
impl VariantNames for Piece {
    const VARIANTS: &'static [&'static str] =
        &["knight", "king", "queen", "rook", "bishop", "pawn"];
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let word = word.trim();
        let named = Self::VARIANTS
            .iter()
            .position(|name| name.eq_ignore_ascii_case(word));
        let by_letter = || Role::from_letter(word.parse().ok()?)?.piece();
        (named.map(|index| Self::NAMED[index]).or_else(by_letter))
            .ok_or_else(|| unknown_word::<Self>(word))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Leaper(a, b) = self {
            return write!(f, "[{a}, {b}] leaper");
        }
        let named = Self::NAMED.iter().position(|piece| piece == self);
        f.write_str(named.map_or("", |index| Self::VARIANTS[index]))
    }
}

/// What stands on a square of a position, in three bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Pawn = 1,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    /// A mover that is no chess piece. Its setup knows how it moves.
    Fairy,
}

impl Role {
    /// In the order of their numbers, each with its small letter in a FEN and its piece.
    const CHESS: [(Self, char, Piece); 6] = [
        (Self::Pawn, 'p', Piece::Pawn),
        (Self::Knight, 'n', Piece::Knight),
        (Self::Bishop, 'b', Piece::Bishop),
        (Self::Rook, 'r', Piece::Rook),
        (Self::Queen, 'q', Piece::Queen),
        (Self::King, 'k', Piece::King),
    ];

    #[inline]
    pub fn from_number(number: usize) -> Option<Self> {
        let known = Self::CHESS.get(number.checked_sub(1)?);
        Some(known.map_or(Self::Fairy, |known| known.0))
    }

    /// The role of a letter in either case. Problemists write S for the knight.
    pub fn from_letter(letter: char) -> Option<Self> {
        let small = match letter.to_ascii_lowercase() {
            's' => 'n',
            small => small,
        };
        let known = Self::CHESS.iter().find(|known| known.1 == small);
        known.map(|known| known.0)
    }

    pub fn of(piece: Piece) -> Self {
        let known = Self::CHESS.iter().find(|known| known.2 == piece);
        known.map_or(Self::Fairy, |known| known.0)
    }

    pub fn letter(self) -> Option<char> {
        Self::CHESS.get(self as usize - 1).map(|known| known.1)
    }

    pub fn capital(self) -> Option<char> {
        self.letter().map(|letter| letter.to_ascii_uppercase())
    }

    #[inline]
    pub fn piece(self) -> Option<Piece> {
        Self::CHESS.get(self as usize - 1).map(|known| known.2)
    }
}

/// A side in a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = unknown_word::<Self>)]
pub enum Color {
    /// The capital letters of a FEN; its pawns go upwards.
    #[strum(to_string = "white", serialize = "w")]
    White,
    /// The small letters of a FEN; its pawns go downwards.
    #[strum(to_string = "black", serialize = "b")]
    Black,
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}
