//! The fields of the board, declared once and read by one piece of code for every question.

use std::cell::OnceCell;
use std::rc::Rc;

use super::square::{WireSquare, coordinates};
use super::{WireGrid, WireSize};
use crate::board::{Board, Size, Square};
use crate::budget::Budget;
use crate::coordinates::{Axes, Coordinates};
use crate::error::{Error, Input};
use crate::limits::SideLimit;
use crate::notation::MarkedGrid;
use crate::wire::problem::Result;
use crate::wire::read::{Whole, Word};

/// Declares a request struct with its own fields, among them `from`, and then the board's. A macro,
/// because serde would buffer a flattened struct, at many times the size of its text.
macro_rules! with_board_fields {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident<'a> { $($own_fields:tt)* }) => {
        #[derive(serde::Deserialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        $visibility struct $name<'a> {
            $($own_fields)*
            board: Option<$crate::wire::fields::WireSize>,
            /// Whether pairs count from 0 or, by default, from 1. Names do not change.
            #[schema(value_type = Option<u8>, minimum = 0, maximum = 1)]
            origin: Option<$crate::wire::read::Whole>,
            #[schema(value_type = Option<$crate::coordinates::Axes>)]
            axes: Option<$crate::wire::read::Word<$crate::coordinates::Axes>>,
            /// Walls: nothing lands on one, slides through one or attacks one; leapers jump them.
            #[schema(value_type = Option<Vec<$crate::wire::fields::WireSquare>>)]
            blocked: Option<$crate::wire::fields::WireSquares<{ usize::MAX }>>,
            /// Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
            /// character of the last row. Sets the board's size, and adds to `blocked`. `S` may
            /// mark `from`, and `E` may mark `to`.
            #[serde(borrow)]
            #[schema(value_type = Option<Vec<String>>, max_items = 4096)]
            grid: Option<$crate::wire::fields::WireGrid<'a>>,
        }

        impl $name<'_> {
            fn board_fields(&self) -> $crate::wire::fields::BoardFields<'_> {
                $crate::wire::fields::BoardFields {
                    from: self.from,
                    board: self.board,
                    origin: self.origin,
                    axes: self.axes,
                    blocked: self.blocked.as_ref().map(|blocked| &blocked.0[..]),
                    grid: self.grid.as_ref().filter(|grid| !grid.0.is_empty()),
                    ..Default::default()
                }
            }
        }
    };
}
pub(crate) use with_board_fields;

#[derive(Clone, Copy, Default)]
pub struct BoardFields<'a> {
    pub from: Option<WireSquare>,
    pub board: Option<WireSize>,
    pub origin: Option<Whole>,
    pub axes: Option<Word<Axes>>,
    pub blocked: Option<&'a [WireSquare]>,
    pub grid: Option<&'a WireGrid<'a>>,
    pub fen: Option<&'a str>,
    /// Whether the question has a use for an end that the grid marks.
    pub takes_end: bool,
    /// The boards of a batch, where they are this query's too.
    pub shared_drawing: Option<&'a Shared<Drawn>>,
    pub shared_walls: Option<&'a Shared<Rc<Board>>>,
}

type Shared<T> = OnceCell<Result<T>>;

/// Where a batch keeps the board of its `grid` or `fen`, and that with its `blocked` added.
#[derive(Default)]
pub struct SharedBoards {
    drawing: Shared<Drawn>,
    walls: Shared<Rc<Board>>,
}

/// A board, and the start and the end that its grid marks.
#[derive(Clone)]
pub struct Drawn {
    board: Rc<Board>,
    start: Option<Square>,
    end: Option<Square>,
}

impl Drawn {
    fn new(board: Board, start: Option<Square>, end: Option<Square>) -> Self {
        let board = board.into();
        Self { board, start, end }
    }
}

/// A board with its start, and the way in which the request spells squares.
pub struct Ground {
    pub board: Rc<Board>,
    pub coordinates: Coordinates,
    pub from: Option<Square>,
    pub marked_end: Option<Square>,
}

impl<'a> BoardFields<'a> {
    /// Fills in what is left out from a batch's `defaults`, whose boards are built once, into `shared`.
    pub fn or(self, defaults: Self, shared: &'a SharedBoards) -> Self {
        let shares_drawing = self.grid.is_none() && self.fen.is_none();
        let shares_walls = shares_drawing
            && self.blocked.is_none()
            && self.board.is_none()
            && self.origin.is_none()
            && self.axes.is_none();
        Self {
            from: self.from.or(defaults.from),
            board: self.board.or(defaults.board),
            origin: self.origin.or(defaults.origin),
            axes: self.axes.or(defaults.axes),
            blocked: self.blocked.or(defaults.blocked),
            grid: self.grid.or(defaults.grid),
            fen: self.fen.or(defaults.fen),
            takes_end: self.takes_end,
            shared_drawing: shares_drawing.then_some(&shared.drawing),
            shared_walls: shares_walls.then_some(&shared.walls),
        }
    }

    /// Builds the board, and holds it to the question's `limit`. That takes time in proportion to
    /// their text, whatever the size of the board.
    pub fn build(&self, limit: Option<SideLimit>, budget: &Budget) -> Result<Ground> {
        let Drawn { board, start, end } = self.without_blocked(limit)?;
        let coordinates = coordinates(board.size(), self.axes, self.origin, self.from)?;
        let from = coordinates.resolve_marked(self.from, start, Input::From)?;
        if end.is_some() && !self.takes_end {
            let message =
                "the grid marks an end, but this question has no `to`; draw that square as `.`";
            return Err(Error::invalid(Input::Grid, message).into());
        }
        let board = once(self.shared_walls, || {
            self.add_blocked(board, coordinates, budget)
        })?;
        Ok(Ground {
            board,
            coordinates,
            from,
            marked_end: end,
        })
    }

    fn without_blocked(&self, limit: Option<SideLimit>) -> Result<Drawn> {
        let stated = self
            .board
            .map(|board| board.checked(self.axes))
            .transpose()?;
        let unmarked = |board: Board| Drawn::new(board, None, None);
        let (drawn, source) = match (self.grid, self.fen) {
            (Some(_), Some(_)) => {
                let message = "give either `grid` or `fen`; to add walls to a FEN, use `blocked`";
                return Err(Error::invalid(Input::Grid, message).into());
            }
            (Some(WireGrid(rows)), None) => {
                let read = || {
                    Ok(MarkedGrid::new(rows)
                        .map(|grid| Drawn::new(grid.board, grid.from, grid.to))?)
                };
                (once(self.shared_drawing, read)?, Input::Grid)
            }
            (None, Some(fen)) => (
                once(self.shared_drawing, || Ok(unmarked(Board::from_fen(fen)?)))?,
                Input::Fen,
            ),
            (None, None) => (
                unmarked(Board::open(stated.unwrap_or(Size::CHESS))),
                Input::Board,
            ),
        };
        let size = drawn.board.size();
        if let Some(stated) = stated.filter(|&stated| stated != size) {
            let field = source.name();
            let message = format!("`board` is {stated} but `{field}` is {size}; leave `board` out");
            return Err(Error::invalid(Input::Board, message).into());
        }
        if let Some(limit) = limit {
            size.check_limit(limit).map_err(|error| error.at(source))?;
        }
        Ok(drawn)
    }

    fn add_blocked(
        &self,
        mut board: Rc<Board>,
        coordinates: Coordinates,
        budget: &Budget,
    ) -> Result<Rc<Board>> {
        for (index, &wall) in self.blocked.unwrap_or_default().iter().enumerate() {
            // The first wall copies a board that a batch shares.
            let copied = if Rc::strong_count(&board) > 1 {
                board.size().area() / 256
            } else {
                0
            };
            budget.spend(1 + copied)?;
            let input = Input::Wall(index);
            Rc::make_mut(&mut board).add_wall(coordinates.resolve(wall, input)?, input)?;
        }
        Ok(board)
    }
}

fn once<T: Clone>(shared: Option<&Shared<T>>, build: impl FnOnce() -> Result<T>) -> Result<T> {
    match shared {
        Some(shared) => shared.get_or_init(build).clone(),
        None => build(),
    }
}
