//! How one request spells the squares of its board.

use strum::{Display, EnumString, VariantNames};

use crate::board::{Size, Square, Step};
use crate::error::Result;
use crate::rules::{Goal, Setup};
use crate::training::Description;
use crate::words::unknown_word;

/// What the two numbers of a pair are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = unknown_word::<Self>)]
pub(crate) enum Axes {
    /// The column and the row, from the bottom left.
    #[default]
    #[strum(serialize = "x_y")]
    XY,
    /// The row and the column, from the top left, as a matrix is indexed.
    RowCol,
}

impl Axes {
    pub fn step(self, (first, second): (i32, i32)) -> Step {
        match self {
            Self::XY => (first, second),
            Self::RowCol => (second, first.saturating_neg()),
        }
    }

    /// The reverse of `step`.
    pub fn spell_step(self, (dx, dy): Step) -> (i32, i32) {
        match self {
            Self::XY => (dx, dy),
            Self::RowCol => (-dy, dx),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Coordinates {
    pub size: Size,
    pub axes: Axes,
    /// The number of the first column and the first row.
    pub origin: i32,
    /// Whether an answer has names in place of pairs.
    pub named: bool,
}

impl Coordinates {
    /// Pairs on a board of `size`. An infinite one has no first row, so it counts from its centre.
    #[inline]
    pub fn new(size: Size, axes: Axes, origin: i32) -> Self {
        let centre = Square::from_centre(0, 0).x.cast_signed();
        let origin = if size == Size::INFINITE {
            -centre
        } else {
            origin
        };
        Self {
            size,
            axes,
            origin,
            named: false,
        }
    }

    /// The square of a pair. One before the origin wraps round to far beyond the largest board.
    #[inline]
    pub fn square(self, first: i32, second: i32) -> Square {
        let [first, second] = [first, second].map(|n| n.wrapping_sub(self.origin).cast_unsigned());
        match self.axes {
            Axes::XY => Square::new(first, second),
            Axes::RowCol => Square::new(second, (self.size.height() - 1).wrapping_sub(first)),
        }
    }

    #[inline]
    pub fn pair(self, square: Square) -> [i32; 2] {
        match self.axes {
            Axes::XY => [self.column(square.x), self.row(square.y)],
            Axes::RowCol => [self.row(square.y), self.column(square.x)],
        }
    }

    #[inline]
    pub fn column(self, x: u32) -> i32 {
        x.cast_signed() + self.origin
    }

    #[inline]
    pub fn row(self, y: u32) -> i32 {
        match self.axes {
            Axes::XY => y.cast_signed() + self.origin,
            Axes::RowCol => (self.size.height() - 1 - y).cast_signed() + self.origin,
        }
    }

    /// A description whose sentences spell squares in this way.
    pub fn describe<'a>(self, setup: &'a Setup<'a>, goal: &'a Goal) -> Result<Description<'a>> {
        Ok(Description::new(setup, goal)?.with_labels(move |square| self.label(square)))
    }

    pub fn label(self, square: Square) -> String {
        if self.named {
            square.to_string()
        } else {
            format!("{:?}", self.pair(square))
        }
    }
}
