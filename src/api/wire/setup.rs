//! The fields of the setup, declared once and read by one piece of code for every route.

use super::{Notation, Text, Whole, WirePiece, WireSize, WireSquare, Word};
use crate::board::{Board, Captures, Color, Rules, Safety, Size, grid};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::{self, SideLimit};

/// Declares a request struct with its own fields and then the setup's. A macro, because serde
/// cannot refuse unknown fields of a struct that has a flattened one.
macro_rules! with_setup_fields {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident<'a> { $($own_fields:tt)* }) => {
        #[derive(serde::Deserialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        $visibility struct $name<'a> {
            $($own_fields)*
            board: Option<$crate::api::wire::WireSize>,
            piece: Option<$crate::api::wire::WirePiece>,
            /// Whether pairs count from 0 or 1, in the request and the answer. Names do not change.
            #[schema(value_type = Option<u8>, minimum = 0, maximum = 1, default = 1)]
            origin: Option<$crate::api::wire::Whole>,
            /// Walls: nothing lands on one, slides through one or attacks one; leapers jump them.
            #[schema(value_type = Option<Vec<$crate::api::wire::WireSquare>>)]
            blocked: Option<$crate::api::wire::Capped<$crate::api::wire::WireSquare, { usize::MAX }>>,
            /// Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
            /// character of the last row. Sets the board's size, and adds to `blocked`.
            #[serde(borrow)]
            #[schema(value_type = Option<Vec<String>>, min_items = 1, max_items = 4096)]
            grid: Option<$crate::api::wire::Capped<
                $crate::api::wire::Text<'a>,
                { $crate::limits::SEARCH_BOARD.side as usize },
            >>,
            /// Pieces on an 8 x 8 board. Kings and all fields but the first are optional.
            #[serde(borrow)]
            #[schema(value_type = Option<String>)]
            fen: Option<$crate::api::wire::Text<'a>>,
            #[schema(value_type = Option<$crate::board::Color>)]
            color: Option<$crate::api::wire::Word<$crate::board::Color>>,
            #[schema(value_type = Option<$crate::board::Captures>)]
            captures: Option<$crate::api::wire::Word<$crate::board::Captures>>,
            #[schema(value_type = Option<$crate::board::Safety>)]
            safety: Option<$crate::api::wire::Word<$crate::board::Safety>>,
        }

        impl $name<'_> {
            fn setup_fields(&self) -> $crate::api::wire::SetupFields<'_> {
                $crate::api::wire::SetupFields {
                    from: self.from.into(),
                    board: self.board,
                    piece: self.piece,
                    origin: self.origin,
                    blocked: self.blocked.as_ref().map_or(&[], |blocked| &blocked.0),
                    grid: self.grid.as_ref().map(|grid| grid.0.as_slice()),
                    fen: self.fen.as_ref().map(AsRef::as_ref),
                    color: self.color,
                    captures: self.captures,
                    safety: self.safety,
                }
            }
        }
    };
}
pub(crate) use with_setup_fields;

pub struct SetupFields<'a> {
    pub from: Option<WireSquare>,
    pub board: Option<WireSize>,
    pub piece: Option<WirePiece>,
    pub origin: Option<Whole>,
    pub blocked: &'a [WireSquare],
    pub grid: Option<&'a [Text<'a>]>,
    pub fen: Option<&'a str>,
    pub color: Option<Word<Color>>,
    pub captures: Option<Word<Captures>>,
    pub safety: Option<Word<Safety>>,
}

impl SetupFields<'_> {
    /// Finds the board's size and holds it to the route's `limit`, before anything is built.
    pub fn notation(&self, limit: SideLimit) -> Result<Notation> {
        let stated = self.board.map(WireSize::checked).transpose()?;
        let (size, field) = match (self.grid, self.fen) {
            (Some(_), Some(_)) => {
                let message = "give either `grid` or `fen`; to add walls to a FEN, use `blocked`";
                return Err(Error::invalid("/grid", message));
            }
            (Some(rows), None) => (grid::size(rows)?, "grid"),
            (None, Some(_)) => (Size::CHESS, "fen"),
            (None, None) => (stated.unwrap_or(Size::CHESS), "board"),
        };
        if let Some(stated) = stated.filter(|&stated| stated != size) {
            let message = format!("`board` is {stated} but `{field}` is {size}; leave `board` out");
            return Err(Error::invalid("/board", message));
        }
        size.within(limit)
            .map_err(|error| error.at(format_args!("/{field}")))?;
        Notation::new(size, self.origin, self.from)
    }

    pub fn board(&self, notation: Notation, budget: &Budget) -> Result<Board> {
        let size = notation.size;
        if self.grid.is_none() && self.fen.is_none() && self.blocked.is_empty() {
            return Ok(Board::open(size));
        }
        size.within(limits::SEARCH_BOARD)?;
        budget.spend(1 + size.area() / 64)?;
        let mut board = match (self.grid, self.fen) {
            (Some(rows), _) => Board::from_grid(rows)?,
            (_, Some(fen)) => Board::from_fen(fen)?,
            _ => Board::open(size),
        };
        for (index, &wall) in self.blocked.iter().enumerate() {
            budget.spend(1)?;
            let pointer = format_args!("/blocked/{index}");
            board.add_wall(notation.read(wall, pointer)?, pointer)?;
        }
        Ok(board)
    }

    pub fn rules(&self) -> Rules {
        Rules {
            piece: self.piece.map(|WirePiece(piece)| piece),
            color: self.color.map(|Word(color)| color),
            captures: self
                .captures
                .map(|Word(captures)| captures)
                .unwrap_or_default(),
            safety: self.safety.map(|Word(safety)| safety).unwrap_or_default(),
        }
    }
}
