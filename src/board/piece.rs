//! The pieces and how they step.

use std::borrow::Cow;
use std::fmt;

use crate::error::{Error, Result};
use crate::limits;

/// Columns to the right and rows up.
pub(crate) type Step = (i32, i32);

#[rustfmt::skip]
pub(crate) const KNIGHT_STEPS: [Step; 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
#[rustfmt::skip]
const KING_STEPS: [Step; 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const ROOK_STEPS: [Step; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const BISHOP_STEPS: [Step; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// A piece that can be the mover.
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
    /// Jumps so many squares one way and so many the other, each at most 1,000.
    Leaper(u32, u32),
}

impl Piece {
    pub(crate) fn check(self) -> Result<()> {
        match self {
            Self::Leaper(0, 0) => Err(Error::invalid(
                "/piece",
                "the leaper [0, 0] never moves; make one of its numbers at least 1",
            )),
            Self::Leaper(a, b) if a.max(b) > limits::LEAP => Err(Error::limit(
                "/piece",
                format!("a leaper jumps at most {} squares each way", limits::LEAP),
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn slides(self) -> bool {
        matches!(self, Self::Queen | Self::Rook | Self::Bishop)
    }

    /// The jumps of a leaping piece, or the directions of a sliding one.
    pub(crate) fn steps(self) -> Cow<'static, [Step]> {
        match self {
            Self::Knight => Cow::Borrowed(&KNIGHT_STEPS),
            Self::King | Self::Queen => Cow::Borrowed(&KING_STEPS),
            Self::Rook => Cow::Borrowed(&ROOK_STEPS),
            Self::Bishop => Cow::Borrowed(&BISHOP_STEPS),
            Self::Leaper(a, b) => {
                let (a, b) = (a as i32, b as i32);
                let mut steps: Vec<Step> = [(a, b), (b, a)]
                    .into_iter()
                    .flat_map(|(x, y)| [(x, y), (x, -y), (-x, y), (-x, -y)])
                    .collect();
                // [a, a] and [0, a] have four jumps; a repeat would be counted as another path.
                steps.sort_unstable();
                steps.dedup();
                Cow::Owned(steps)
            }
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Knight => f.write_str("knight"),
            Self::King => f.write_str("king"),
            Self::Queen => f.write_str("queen"),
            Self::Rook => f.write_str("rook"),
            Self::Bishop => f.write_str("bishop"),
            Self::Leaper(a, b) => write!(f, "[{a}, {b}] leaper"),
        }
    }
}

/// A side in a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Color {
    /// The capital letters of a FEN; its pawns attack upwards.
    White,
    /// The small letters of a FEN; its pawns attack downwards.
    Black,
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::White => "white",
            Self::Black => "black",
        })
    }
}

/// What can stand on a square of a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Pawn,
    Piece(Piece),
}
