//! Squares, their names, and the size of a board.

use std::fmt;
use std::str::FromStr;

use super::Step;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{self, SideLimit};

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
    /// The square in column `x` and row `y`.
    #[must_use]
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    /// The letter of column `x`, if it has one.
    pub(crate) fn column_letter(x: u32) -> Option<char> {
        (x < limits::NAMED_COLUMNS).then(|| char::from(b'a' + x as u8))
    }

    /// The column (from 0) and rank (from 1) of a name. `a0` is well-formed, though on no board.
    pub(crate) fn split_name(name: &str) -> Option<(u32, u32)> {
        let mut chars = name.chars();
        let letter = chars.next().filter(char::is_ascii_alphabetic)?;
        let digits = chars.as_str();
        let well_formed = match digits.as_bytes() {
            [] | [b'0', _, ..] => false,
            bytes => bytes.iter().all(u8::is_ascii_digit),
        };
        let column = u32::from(letter.to_ascii_lowercase()) - u32::from('a');
        well_formed.then(|| (column, digits.parse().unwrap_or(u32::MAX)))
    }
}

/// The name, or past column z the pair `(x, y)`.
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
        match Self::split_name(name.trim()) {
            Some((x, rank)) if (1..u32::MAX).contains(&rank) => Ok(Self::new(x, rank - 1)),
            _ => Err(Error::new(
                ErrorKind::Invalid,
                "a square's name is a letter and a number from 1, such as a1 or j10",
            )),
        }
    }
}

/// The width and height of a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The 8 x 8 board.
    pub const CHESS: Self = Self {
        width: 8,
        height: 8,
    };

    /// A board of `width` columns and `height` rows.
    ///
    /// # Errors
    /// If a side is 0 or above 1,000,000,000.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        if width == 0 || height == 0 {
            let message = "each side of the board must be at least 1";
            return Err(Error::invalid("/board", message));
        }
        limits::ANY_BOARD.check(width, height)?;
        Ok(Self { width, height })
    }

    /// The number of columns.
    #[must_use]
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub fn height(self) -> u32 {
        self.height
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub(crate) fn transposed(self) -> Self {
        Self {
            width: self.height,
            height: self.width,
        }
    }

    pub(crate) fn has_names(self) -> bool {
        self.width <= limits::NAMED_COLUMNS
    }

    pub(crate) fn within(self, limit: SideLimit) -> Result<()> {
        limit.check(self.width, self.height)
    }

    #[inline]
    pub(crate) fn contains(self, square: Square) -> bool {
        square.x < self.width && square.y < self.height
    }

    pub(crate) fn require(self, square: Square, pointer: impl fmt::Display) -> Result<()> {
        if self.contains(square) {
            return Ok(());
        }
        let message = format!("{square} is off the {self} board");
        Err(Error::new(ErrorKind::OffBoard, message).at(pointer))
    }

    /// Where `step` leads from `square`, unless that is off the board.
    #[inline]
    pub(crate) fn step(self, square: Square, (dx, dy): Step) -> Option<Square> {
        // A step below 0 wraps round to a number far above the largest board.
        let next = Square::new(
            square.x.wrapping_add_signed(dx),
            square.y.wrapping_add_signed(dy),
        );
        self.contains(next).then_some(next)
    }

    /// The place of `square` in a table of rows, the bottom one first.
    #[inline]
    pub(crate) fn index(self, square: Square) -> usize {
        square.y as usize * self.width as usize + square.x as usize
    }

    /// Every square, in sorted order.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.width).flat_map(move |x| (0..self.height).map(move |y| Square::new(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.width, self.height)
    }
}
