//! Squares, pieces, walls and positions, and the one definition of a legal move.

pub(crate) mod bitboard;
pub(crate) mod fen;
mod game;
pub(crate) mod grid;
mod piece;
mod scene;
mod setup;
mod sides;
mod square;
mod tiles;

use std::borrow::Cow;
use std::fmt::Display;

pub use game::Goal;
pub(crate) use game::{Game, Stage, State};
pub use piece::{Color, Piece};
pub(crate) use piece::{KNIGHT_STEPS, Role, Step};
pub use scene::Fault;
pub(crate) use scene::Scene;
pub use setup::{Captures, Rules, Safety, Setup};
pub use square::{Size, Square};
pub(crate) use tiles::{Layout, Tiles};

use crate::error::{Error, Result};
use crate::limits;
use fen::Position;

/// A board with its walls and pieces. Build it once and ask it many questions.
///
/// ```
/// use knight_steps::{Board, Square};
///
/// let board = Board::from_grid(&[
///     "#...", // the top row comes first
///     "....",
/// ])?;
/// assert!(board.is_wall(Square::new(0, 1)));
/// # Ok::<(), knight_steps::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    size: Size,
    /// The squares without a wall; `None` stands for all, so that an open board takes no memory.
    free: Option<Tiles>,
    position: Option<Position>,
}

impl Board {
    /// A board with nothing on it.
    #[must_use]
    pub fn open(size: Size) -> Self {
        Self {
            size,
            free: None,
            position: None,
        }
    }

    /// A board drawn as rows of `.` (free) and `#` (wall), the top row first.
    ///
    /// # Errors
    /// If there is no row, the rows differ in length or hold another letter, or a side is above
    /// 4,096.
    pub fn from_grid(rows: &[impl AsRef<str>]) -> Result<Self> {
        let size = grid::size(rows)?;
        let free = Some(grid::free_squares(rows, size)?);
        Ok(Self {
            free,
            ..Self::open(size)
        })
    }

    /// An 8 x 8 board with the pieces of a FEN. Kings and all fields but the first are optional.
    ///
    /// # Errors
    /// If the placement is not eight ranks of eight squares.
    pub fn from_fen(fen: &str) -> Result<Self> {
        Ok(Self {
            position: Some(Position::parse(fen)?),
            ..Self::open(Size::CHESS)
        })
    }

    /// Adds walls: nothing lands on one, slides through one or attacks one, but leapers jump them.
    ///
    /// # Errors
    /// If a wall is off the board or on a piece, or a side of the board is above 4,096.
    pub fn with_walls(mut self, walls: impl IntoIterator<Item = Square>) -> Result<Self> {
        for (index, wall) in walls.into_iter().enumerate() {
            self.add_wall(wall, format_args!("/blocked/{index}"))?;
        }
        Ok(self)
    }

    pub(crate) fn add_wall(&mut self, wall: Square, pointer: impl Display) -> Result<()> {
        self.size.within(limits::SEARCH_BOARD)?;
        self.size.require(wall, &pointer)?;
        if self.piece_at(wall).is_some() {
            let message = format!("the FEN has a piece on {wall}; remove it or this wall");
            return Err(Error::invalid(pointer, message));
        }
        let free = self.free.get_or_insert_with(|| Tiles::full(self.size));
        free.remove(wall);
        Ok(())
    }

    /// The width and height.
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether there is a wall on `square`.
    #[inline]
    #[must_use]
    pub fn is_wall(&self, square: Square) -> bool {
        let walled = |free: &Tiles| self.size.contains(square) && !free.contains(square);
        self.free.as_ref().is_some_and(walled)
    }

    pub(crate) fn walls(&self) -> impl Iterator<Item = Square> {
        self.size.squares().filter(|&square| self.is_wall(square))
    }

    pub(crate) fn is_open(&self) -> bool {
        self.free.is_none() && self.position.is_none()
    }

    pub(crate) fn has_position(&self) -> bool {
        self.position.is_some()
    }

    /// The squares without a wall. The caller has checked that the board is small enough.
    pub(crate) fn free(&self) -> Cow<'_, Tiles> {
        let all = || Cow::Owned(Tiles::full(self.size));
        self.free.as_ref().map_or_else(all, Cow::Borrowed)
    }

    pub(crate) fn piece_at(&self, square: Square) -> Option<(Color, Role)> {
        self.position.as_ref()?.at(square)
    }
}
