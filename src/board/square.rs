//! Squares and their names.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::words::refuse_cyrillic;

/// Columns to the right and rows up.
pub(crate) type Step = (i32, i32);

/// A square, counted from 0: `Square::new(0, 0)` is a1, at the bottom left.
///
/// Squares sort by column, then row.
///
/// ```
/// use knight_steps::Square;
///
/// assert_eq!("j10".parse(), Ok(Square::new(9, 9)));
/// assert_eq!(Square::new(1, 2).to_string(), "b3");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The column, from the left.
    pub x: u32,
    /// The row, from the bottom.
    pub y: u32,
}

impl Square {
    /// The middle column and row of an infinite board, which is an ordinary one with edges so far
    /// out that no shortest route is touched by them. Its sides still fit 31 bits.
    pub(super) const CENTRE: u32 = limits::ANY_BOARD.side + 50_000_000;

    /// The square in column `x` and row `y`.
    #[must_use]
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The square of an [infinite](crate::Size::INFINITE) board that lies `x` columns to the right
    /// of its centre and `y` rows above it.
    #[must_use]
    pub const fn from_centre(x: i32, y: i32) -> Self {
        Self::new(
            Self::CENTRE.wrapping_add_signed(x),
            Self::CENTRE.wrapping_add_signed(y),
        )
    }

    /// The reverse of [`Square::from_centre`].
    #[must_use]
    pub const fn to_centre(self) -> (i32, i32) {
        (
            self.x.wrapping_sub(Self::CENTRE) as i32,
            self.y.wrapping_sub(Self::CENTRE) as i32,
        )
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    /// The letter of column `x`, if it has one.
    pub(crate) fn column_letter(x: u32) -> Option<char> {
        (x < limits::NAMED_COLUMNS).then(|| char::from(b'a' + x as u8))
    }

    /// The square of a name. `a0` and `a99999999999` are well-formed, though on no board.
    #[inline]
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let mut chars = name.chars();
        let letter = chars.next().filter(char::is_ascii_alphabetic)?;
        let digits = chars.as_str();
        let well_formed = match digits.as_bytes() {
            [] | [b'0', _, ..] => false,
            bytes => bytes.iter().all(u8::is_ascii_digit),
        };
        let column = u32::from(letter.to_ascii_lowercase()) - u32::from('a');
        well_formed.then(|| Self::new(column, digits.parse().unwrap_or(0_u32).wrapping_sub(1)))
    }
}

/// The name, or past column z the pair `(x, y)`, counted from 0. On an infinite board,
/// [`Square::to_centre`] gives numbers that are easier to read.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::column_letter(self.x) {
            Some(letter) => write!(f, "{letter}{}", u64::from(self.y) + 1),
            None => write!(f, "({}, {})", self.x, self.y),
        }
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        refuse_cyrillic(name)?;
        match Self::from_name(name.trim()) {
            Some(square) if square.y < u32::MAX - 1 => Ok(square),
            _ => Err(Error::new(
                ErrorKind::Invalid,
                "a square's name is a letter and a number from 1, such as a1 or j10",
            )),
        }
    }
}
