//! The size of a board, and rectangles on it.

use std::fmt;

use super::square::{Square, Step};
use crate::error::{Error, ErrorKind, Input, Result};
use crate::limits::{self, SideLimit};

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

    /// A board without edges. Its squares come from [`Square::from_centre`], and those of a
    /// question lie at most 1,000,000,000 from the centre each way.
    ///
    /// ```
    /// use knight_steps::{Board, Budget, Details, Goal, Rules, Setup, Size, Square, min_steps};
    ///
    /// let board = Board::open(Size::INFINITE);
    /// let setup = Setup::new(&board, Square::from_centre(0, 0), Rules::default())?;
    /// let goal = Goal::To(Square::from_centre(-1, 1));
    /// let answer = min_steps(&setup, &goal, Details::default(), &Budget::unlimited())?;
    /// assert_eq!(answer.distance(), Some(2));
    /// # Ok::<(), knight_steps::Error>(())
    /// ```
    pub const INFINITE: Self = Self {
        width: 2 * Square::CENTRE + 1,
        height: 2 * Square::CENTRE + 1,
    };

    /// A board of `width` columns and `height` rows.
    ///
    /// # Errors
    /// If a side is 0 or above 1,000,000,000.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        if width == 0 || height == 0 {
            let message = "each side of the board must be at least 1";
            return Err(Error::invalid(Input::Board, message));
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

    /// Whether the board is one bitboard.
    #[inline]
    pub(crate) fn is_small(self) -> bool {
        self.width <= 8 && self.height <= 8
    }

    pub(crate) fn fits(self, limit: SideLimit) -> bool {
        self.width.max(self.height) <= limit.side
    }

    pub(crate) fn check_limit(self, limit: SideLimit) -> Result<()> {
        limit.check(self.width, self.height)
    }

    #[inline]
    pub(crate) fn contains(self, square: Square) -> bool {
        square.x < self.width && square.y < self.height
    }

    /// Whether a question may name `square`.
    #[inline]
    pub(crate) fn admits(self, square: Square) -> bool {
        let is_near = |n: u32| n.abs_diff(Square::CENTRE) <= limits::ANY_BOARD.side;
        self.contains(square) && (self != Self::INFINITE || is_near(square.x) && is_near(square.y))
    }

    #[inline]
    pub(crate) fn check_square(self, square: Square, input: Input) -> Result<()> {
        if self.admits(square) {
            return Ok(());
        }
        let message = match self {
            Self::INFINITE => format!(
                "a square lies at most {} from the centre",
                limits::ANY_BOARD.side
            ),
            _ => format!("{square} is off the {self} board"),
        };
        Err(Error::new(ErrorKind::OffBoard, message).at(input))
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
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.width).flat_map(move |x| (0..self.height).map(move |y| Square::new(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::INFINITE => f.write_str("infinite"),
            Self { width, height } => write!(f, "{width} x {height}"),
        }
    }
}

/// A rectangle of squares, by its bottom left and its top right one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Region {
    first: Square,
    last: Square,
}

impl Region {
    pub fn of(square: Square) -> Self {
        Self {
            first: square,
            last: square,
        }
    }

    pub fn whole(size: Size) -> Self {
        Self::of(Square::new(0, 0)).including(Square::new(size.width - 1, size.height - 1))
    }

    pub fn including(self, Square { x, y }: Square) -> Self {
        Self {
            first: Square::new(self.first.x.min(x), self.first.y.min(y)),
            last: Square::new(self.last.x.max(x), self.last.y.max(y)),
        }
    }

    pub fn joined(self, other: Self) -> Self {
        self.including(other.first).including(other.last)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let first = Square::new(
            self.first.x.max(other.first.x),
            self.first.y.max(other.first.y),
        );
        let last = Square::new(self.last.x.min(other.last.x), self.last.y.min(other.last.y));
        (first.x <= last.x && first.y <= last.y).then_some(Self { first, last })
    }

    #[inline]
    pub fn contains(self, Square { x, y }: Square) -> bool {
        (self.first.x..=self.last.x).contains(&x) && (self.first.y..=self.last.y).contains(&y)
    }

    /// Adds this many columns to each side, and rows above and below, as far as a board of `size` goes.
    pub fn widened(self, columns: u32, rows: u32, size: Size) -> Self {
        let Self { first, last } = self;
        Self {
            first: Square::new(
                first.x.saturating_sub(columns),
                first.y.saturating_sub(rows),
            ),
            last: Square::new(
                last.x.saturating_add(columns).min(size.width - 1),
                last.y.saturating_add(rows).min(size.height - 1),
            ),
        }
    }

    pub fn size(self) -> Size {
        let last = self.to_local(self.last);
        Size {
            width: last.x + 1,
            height: last.y + 1,
        }
    }

    /// A square of the board, counted from the region's corner.
    pub fn to_local(self, square: Square) -> Square {
        Square::new(square.x - self.first.x, square.y - self.first.y)
    }

    /// The reverse of `to_local`.
    pub fn to_board(self, square: Square) -> Square {
        Square::new(square.x + self.first.x, square.y + self.first.y)
    }
}
