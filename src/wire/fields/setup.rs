//! The fields of the setup, declared once and read by one piece of code for every question.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::square::{WireSquare, coordinates};
use super::{WireGrid, WirePiece, WireSize};
use crate::board::{Board, Color, Size, Square};
use crate::budget::Budget;
use crate::coordinates::{Axes, Coordinates};
use crate::error::{Error, Input};
use crate::limits::SideLimit;
use crate::rules::{Captures, Movement, Rules, Safety, Setup};
use crate::wire::problem::{Problem, Result};
use crate::wire::read::{Capped, Whole, Word};

/// Declares a request struct with its own fields, among them `from`, and then the setup's. A macro,
/// because serde would buffer a flattened struct, at many times the size of its text.
macro_rules! with_setup_fields {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident<'a> { $($own_fields:tt)* }) => {
        #[derive(serde::Deserialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        $visibility struct $name<'a> {
            $($own_fields)*
            board: Option<$crate::wire::fields::WireSize>,
            piece: Option<$crate::wire::fields::WirePiece>,
            /// Whether pairs count from 0 or, by default, from 1. Names do not change.
            #[schema(value_type = Option<u8>, minimum = 0, maximum = 1)]
            origin: Option<$crate::wire::read::Whole>,
            #[schema(value_type = Option<$crate::coordinates::Axes>)]
            axes: Option<$crate::wire::read::Word<$crate::coordinates::Axes>>,
            /// Walls: nothing lands on one, slides through one or attacks one; leapers jump them.
            #[schema(value_type = Option<Vec<$crate::wire::fields::WireSquare>>)]
            blocked: Option<$crate::wire::read::Capped<$crate::wire::fields::WireSquare, { usize::MAX }>>,
            /// Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
            /// character of the last row. Sets the board's size, and adds to `blocked`.
            #[serde(borrow)]
            #[schema(value_type = Option<Vec<String>>, min_items = 1, max_items = 4096)]
            grid: Option<$crate::wire::fields::WireGrid<'a>>,
            /// Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
            /// stand in a PGN tag or an address, or be `startpos`.
            #[serde(borrow)]
            #[schema(value_type = Option<String>)]
            fen: Option<$crate::wire::read::Text<'a>>,
            #[schema(value_type = Option<$crate::board::Color>)]
            color: Option<$crate::wire::read::Word<$crate::board::Color>>,
            #[schema(value_type = Option<$crate::rules::Captures>)]
            captures: Option<$crate::wire::read::Word<$crate::rules::Captures>>,
            #[schema(value_type = Option<$crate::rules::Safety>)]
            safety: Option<$crate::wire::read::Word<$crate::rules::Safety>>,
            /// Let the movers castle and capture en passant, as the fields of the `fen` allow.
            special_moves: Option<bool>,
        }

        impl $name<'_> {
            fn setup_fields(&self) -> $crate::wire::fields::SetupFields<'_> {
                $crate::wire::fields::SetupFields {
                    from: self.from,
                    movers: None,
                    board: self.board,
                    piece: self.piece.as_ref(),
                    origin: self.origin,
                    axes: self.axes,
                    blocked: self.blocked.as_ref().map_or(&[], |blocked| &blocked.0),
                    grid: self.grid.as_ref(),
                    fen: self.fen.as_ref().map(AsRef::as_ref),
                    color: self.color,
                    captures: self.captures,
                    safety: self.safety,
                    special_moves: self.special_moves,
                }
            }
        }
    };
}
pub(crate) use with_setup_fields;

pub struct SetupFields<'a> {
    pub from: Option<WireSquare>,
    pub movers: Option<&'a WireMovers>,
    pub board: Option<WireSize>,
    pub piece: Option<&'a WirePiece>,
    pub origin: Option<Whole>,
    pub axes: Option<Word<Axes>>,
    pub blocked: &'a [WireSquare],
    pub grid: Option<&'a WireGrid<'a>>,
    pub fen: Option<&'a str>,
    pub color: Option<Word<Color>>,
    pub captures: Option<Word<Captures>>,
    pub safety: Option<Word<Safety>>,
    pub special_moves: Option<bool>,
}

/// A board with all that it takes to make a `Setup`, which only borrows its board.
pub struct OwnedSetup {
    pub board: Board,
    pub coordinates: Coordinates,
    pub from: Option<Square>,
    movers: Option<Movers>,
    pub movement: Option<Movement>,
    pub rules: Rules,
}

enum Movers {
    All,
    On(Vec<Square>),
}

impl SetupFields<'_> {
    /// Builds the board, and holds the board to the question's `limit`. That takes time in
    /// proportion to their text, whatever the size of the board.
    pub fn build(&self, limit: Option<SideLimit>, budget: &Budget) -> Result<OwnedSetup> {
        let mut board = self.board_without_blocked(limit)?;
        let mut coordinates = coordinates(board.size(), self.axes, self.origin, self.from)?;
        let from = self
            .from
            .map(|from| coordinates.resolve(from, Input::From))
            .transpose()?;
        coordinates.named |= self.movers.is_some();
        let movers = match self.movers {
            None => None,
            Some(_) if from.is_some() => {
                return Err(Error::invalid(
                    Input::Movers,
                    "give either `from` or `movers`, not both",
                )
                .into());
            }
            Some(WireMovers::All) => Some(Movers::All),
            Some(WireMovers::On(squares)) => {
                Some(Movers::On(coordinates.resolve_all(squares, Input::Mover)?))
            }
        };
        for (index, &wall) in self.blocked.iter().enumerate() {
            budget.spend(1)?;
            let input = Input::Wall(index);
            board.add_wall(coordinates.resolve(wall, input)?, input)?;
        }
        let (piece, movement) = self
            .piece
            .map_or(Ok((None, None)), |piece| piece.checked(coordinates.axes))?;
        let rules = Rules {
            piece,
            color: self.color.map(|Word(color)| color),
            captures: self.captures.map(|Word(captures)| captures),
            safety: Word::or_default(self.safety),
            special_moves: self.special_moves,
        };
        Ok(OwnedSetup {
            board,
            coordinates,
            from,
            movers,
            movement,
            rules,
        })
    }

    fn board_without_blocked(&self, limit: Option<SideLimit>) -> Result<Board> {
        let stated = self
            .board
            .map(|board| board.checked(self.axes))
            .transpose()?;
        let (board, source) = match (self.grid, self.fen) {
            (Some(_), Some(_)) => {
                let message = "give either `grid` or `fen`; to add walls to a FEN, use `blocked`";
                return Err(Error::invalid(Input::Grid, message).into());
            }
            (Some(WireGrid(rows)), None) => (Board::from_grid(rows)?, Input::Grid),
            (None, Some(fen)) => (Board::from_fen(fen)?, Input::Fen),
            (None, None) => (Board::open(stated.unwrap_or(Size::CHESS)), Input::Board),
        };
        let size = board.size();
        if let Some(stated) = stated.filter(|&stated| stated != size) {
            let field = source.name();
            let message = format!("`board` is {stated} but `{field}` is {size}; leave `board` out");
            return Err(Error::invalid(Input::Board, message).into());
        }
        if let Some(limit) = limit {
            size.check_limit(limit).map_err(|error| error.at(source))?;
        }
        Ok(board)
    }
}

impl OwnedSetup {
    #[inline]
    pub fn setup(&self) -> Result<Setup<'_>> {
        let Self { board, rules, .. } = self;
        let setup = match (&self.movers, self.from) {
            (None, Some(from)) => Setup::place(board, from, self.movement.clone(), *rules),
            (None, None) => return Err(Problem::missing("from").into()),
            (Some(_), _) if self.movement.is_some() => Err(Setup::piece_with_movers()),
            (Some(Movers::All), _) => Setup::with_all_movers(board, *rules),
            (Some(Movers::On(squares)), _) => Setup::with_movers(board, squares, *rules),
        };
        Ok(setup?)
    }
}

pub enum WireMovers {
    All,
    On(Vec<WireSquare>),
}

impl<'de> Deserialize<'de> for WireMovers {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct MoversVisitor;

        impl<'de> Visitor<'de> for MoversVisitor {
            type Value = WireMovers;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#""all", or a list of squares such as ["b1", "g1"]"#)
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<WireMovers, E> {
                let all = word
                    .trim()
                    .eq_ignore_ascii_case("all")
                    .then_some(WireMovers::All);
                all.ok_or_else(|| E::invalid_value(Unexpected::Str(word), &self))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<WireMovers, A::Error> {
                let Capped::<_, 64>(squares) =
                    Capped::deserialize(SeqAccessDeserializer::new(list))?;
                Ok(WireMovers::On(squares))
            }
        }

        reader.deserialize_any(MoversVisitor)
    }
}
