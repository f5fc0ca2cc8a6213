//! Squares, pieces, walls and positions: what is on a board, before anything moves.

mod bitboard;
mod piece;
mod position;
mod size;
mod square;
mod tiles;
mod walls;

use std::borrow::Cow;

pub(crate) use bitboard::Bitboard;
pub(crate) use piece::Role;
pub use piece::{Color, Piece};
pub(crate) use position::{Army, Position};
pub(crate) use size::Region;
pub use size::Size;
pub use square::Square;
pub(crate) use square::Step;
pub(crate) use tiles::{Layout, Tiles};

use crate::error::{Error, Input, Result};
use crate::limits;
use walls::Walls;

/// A board with its walls and pieces. Build it once and ask it many questions.
///
/// ```
/// use knight_steps::{MarkedGrid, Square};
///
/// let grid = MarkedGrid::new(&[
///     "#...", // the top row comes first
///     "....",
/// ])?;
/// assert!(grid.board.is_wall(Square::new(0, 1)));
/// # Ok::<(), knight_steps::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Board {
    size: Size,
    walls: Walls,
    pub(crate) position: Option<Position>,
    pub(crate) side_to_move: Color,
    /// Whether the FEN says who that is. A placement alone does not.
    pub(crate) names_side_to_move: bool,
    /// The corners whose rooks the FEN gives a right to castle, whatever stands there.
    pub(crate) castling_rooks: Bitboard,
    /// The square that the FEN gives for en passant, whatever stands round it.
    pub(crate) en_passant: Option<Square>,
    pub(crate) counters: Counters,
}

/// The last two fields of a FEN.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Counters {
    /// The moves of both sides since the last capture or move of a pawn.
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
}

impl Counters {
    pub const START: Self = Self {
        halfmove_clock: 0,
        fullmove_number: 1,
    };
}

impl Board {
    /// A board with nothing on it.
    #[must_use]
    pub fn open(size: Size) -> Self {
        Self {
            size,
            walls: Walls::None,
            position: None,
            side_to_move: Color::White,
            names_side_to_move: false,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            counters: Counters::START,
        }
    }

    pub(crate) fn with_free_squares(size: Size, free: Tiles) -> Self {
        Self {
            walls: Walls::Many { free },
            ..Self::open(size)
        }
    }

    /// Adds walls: nothing lands on one, slides through one or attacks one, but leapers jump them.
    ///
    /// # Errors
    /// If a wall is off the board or on a piece, or the box around the walls has a side above 4,096.
    pub fn with_walls(mut self, walls: impl IntoIterator<Item = Square>) -> Result<Self> {
        for (index, wall) in walls.into_iter().enumerate() {
            self.add_wall(wall, Input::Wall(index))?;
        }
        Ok(self)
    }

    #[inline]
    pub(crate) fn add_wall(&mut self, wall: Square, input: Input) -> Result<()> {
        self.size.check_square(wall, input)?;
        if self.role_at(wall).is_some() {
            let message = format!("the FEN has a piece on {wall}; remove it or this wall");
            return Err(Error::invalid(input, message));
        }
        if !self.size.fits(limits::SEARCH_BOARD) {
            self.box_round(wall)
                .size()
                .check_limit(limits::SEARCH_BOX)?;
        }
        self.walls.add(wall, self.size);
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
        self.size.contains(square) && self.walls.has(square)
    }

    /// The walls, sorted.
    pub fn walls(&self) -> impl Iterator<Item = Square> {
        self.walls.sorted(self.size)
    }

    /// The piece that the board's FEN has on `square`.
    #[must_use]
    pub fn piece_at(&self, square: Square) -> Option<(Color, Piece)> {
        let (color, role) = self.role_at(square)?;
        Some((color, role.piece()?))
    }

    #[inline]
    pub(crate) fn role_at(&self, square: Square) -> Option<(Color, Role)> {
        let position = self.position.as_ref()?;
        position.at(square).filter(|_| self.size.contains(square))
    }

    pub(crate) fn is_open(&self) -> bool {
        matches!(self.walls, Walls::None) && !self.has_position()
    }

    pub(crate) fn wall_count(&self) -> u64 {
        self.walls.count(self.size)
    }

    pub(crate) fn has_position(&self) -> bool {
        self.position.is_some()
    }

    /// A region that holds `square` and every wall. Where walls are few, it is the least such.
    pub(crate) fn box_round(&self, square: Square) -> Region {
        let walls = self.walls.region(self.size);
        walls.map_or(Region::of(square), |walls| walls.including(square))
    }

    /// The squares without a wall, counted from the corner of a `region` that holds `box_round`.
    pub(crate) fn free_in(&self, region: Region) -> Cow<'_, Tiles> {
        self.walls.free(region)
    }

    /// The walls of `region`, as a board of its own.
    pub(crate) fn cropped(&self, region: Region) -> Self {
        let mut free = Tiles::full(region.size());
        let walls = region
            .size()
            .squares()
            .filter(|&square| self.is_wall(region.to_board(square)));
        walls.for_each(|wall| free.remove(wall));
        Self::with_free_squares(region.size(), free)
    }

    /// Of a board that is one bitboard, the walls and the squares beyond its edges.
    #[inline]
    pub(crate) fn barriers(&self) -> Bitboard {
        match &self.walls {
            Walls::Many { free } => !free.bits[free.layout.tile(Square::new(0, 0))],
            Walls::None | Walls::Few { .. } => {
                !Bitboard::rectangle(self.size.width(), self.size.height())
            }
        }
    }
}

/// Boards with the same walls are equal, whether those are stored sparsely or whole. The FEN's rights
/// to castle and to capture en passant, and its counters, are not compared.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let parts = |board: &Self| (board.size, board.position, board.side_to_move);
        parts(self) == parts(other) && self.walls().eq(other.walls())
    }
}

impl Eq for Board {}
