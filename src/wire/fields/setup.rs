//! What most questions add to the board: the piece, a position and the rules.

use std::fmt;
use std::rc::Rc;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::square::{SquaresVisitor, WireSquare, square_of_text};
use super::{BoardFields, Ground, WirePiece};
use crate::board::{Board, Color, Square};
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::{Error, Input};
use crate::limits::SideLimit;
use crate::rules::{Captures, Movement, Rules, Safety, Setup};
use crate::wire::problem::{Problem, Result};
use crate::wire::read::{Flag, Word};

/// As `with_board_fields`, with the other fields of the setup too.
macro_rules! with_setup_fields {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident<'a> { $($own_fields:tt)* }) => {
        $crate::wire::fields::with_board_fields! {
            $(#[$attribute])*
            $visibility struct $name<'a> {
                $($own_fields)*
                piece: Option<$crate::wire::fields::WirePiece>,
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
                #[schema(value_type = Option<bool>)]
                special_moves: Option<$crate::wire::read::Flag>,
            }
        }

        impl $name<'_> {
            fn setup_fields<'a>(&'a self, movers: Option<&'a $crate::wire::fields::WireMovers>) -> $crate::wire::fields::SetupFields<'a> {
                $crate::wire::fields::SetupFields {
                    board: $crate::wire::fields::BoardFields { fen: self.fen.as_ref().map(AsRef::as_ref), ..self.board_fields() },
                    movers: movers.filter(|movers| !movers.is_empty()),
                    piece: self.piece.as_ref(),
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

#[derive(Clone, Copy, Default)]
pub struct SetupFields<'a> {
    pub board: BoardFields<'a>,
    pub movers: Option<&'a WireMovers>,
    pub piece: Option<&'a WirePiece>,
    pub color: Option<Word<Color>>,
    pub captures: Option<Word<Captures>>,
    pub safety: Option<Word<Safety>>,
    pub special_moves: Option<Flag>,
}

/// A board with all that it takes to make a `Setup`, which only borrows its board.
pub struct OwnedSetup {
    pub board: Rc<Board>,
    pub coordinates: Coordinates,
    pub from: Option<Square>,
    pub marked_end: Option<Square>,
    movers: Option<Movers>,
    pub movement: Option<Movement>,
    pub rules: Rules,
}

enum Movers {
    All,
    On(Vec<Square>),
}

impl<'a> SetupFields<'a> {
    /// As `BoardFields::or`. A query's `from` or `movers` wins over both of the batch's, and its
    /// `movers` over the batch's `piece`.
    pub fn or(self, mut defaults: Self, shared: &'a super::SharedBoards) -> Self {
        if self.board.from.is_some() || self.movers.is_some() {
            (defaults.board.from, defaults.movers) = (None, None);
        }
        defaults.piece = defaults.piece.filter(|_| self.movers.is_none());
        Self {
            board: self.board.or(defaults.board, shared),
            movers: self.movers.or(defaults.movers),
            piece: self.piece.or(defaults.piece),
            color: self.color.or(defaults.color),
            captures: self.captures.or(defaults.captures),
            safety: self.safety.or(defaults.safety),
            special_moves: self.special_moves.or(defaults.special_moves),
        }
    }

    pub fn build(&self, limit: Option<SideLimit>, budget: &Budget) -> Result<OwnedSetup> {
        let Ground {
            board,
            mut coordinates,
            from,
            marked_end,
        } = self.board.build(limit, budget)?;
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
        let (piece, movement) = self
            .piece
            .map_or(Ok((None, None)), |piece| piece.checked(coordinates.axes))?;
        let rules = Rules {
            piece,
            color: self.color.map(|Word(color)| color),
            captures: self.captures.map(|Word(captures)| captures),
            safety: Word::or_default(self.safety),
            special_moves: self.special_moves.map(|Flag(allowed)| allowed),
        };
        Ok(OwnedSetup {
            board,
            coordinates,
            from,
            marked_end,
            movers,
            movement,
            rules,
        })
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

impl WireMovers {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::On(squares) if squares.is_empty())
    }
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
                if word.trim().eq_ignore_ascii_case("all") {
                    return Ok(WireMovers::All);
                }
                Ok(WireMovers::On(vec![square_of_text(word, &self)?]))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<WireMovers, A::Error> {
                SquaresVisitor::<64>.visit_seq(list).map(WireMovers::On)
            }
        }

        reader.deserialize_any(MoversVisitor)
    }
}
