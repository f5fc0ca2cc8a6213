//! Squares and moves as a request spells them, and as its answer spells them back.

use std::fmt::{self, Display};

use serde::de::{self, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::values::{Whole, pair};
use crate::board::{Size, Square};
use crate::diagram::Labels;
use crate::error::{Error, ErrorKind};
use crate::limits;
use crate::training::Move;

/// A square that has not met its board yet. Small and `Copy`, as a body can hold millions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WireSquare {
    Name { column: u8, rank: u32 },
    Pair(i32, i32),
}

impl WireSquare {
    fn from_name(name: &str) -> Option<Self> {
        let (column, rank) = Square::split_name(name)?;
        Some(Self::Name {
            column: column as u8,
            rank,
        })
    }

    fn from_pair(pair: [Whole; 2]) -> Self {
        let [x, y] = pair.map(|Whole(n)| n.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        Self::Pair(x, y)
    }
}

impl<'de> Deserialize<'de> for WireSquare {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let played = reader.deserialize_any(SquareVisitor { or_uci: false })?;
        Ok(played.to)
    }
}

/// The square landed on, or a UCI move.
#[derive(Debug, Clone, Copy)]
pub struct WireMove {
    from: Option<WireSquare>,
    to: WireSquare,
}

impl<'de> Deserialize<'de> for WireMove {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(SquareVisitor { or_uci: true })
    }
}

struct SquareVisitor {
    or_uci: bool,
}

impl<'de> Visitor<'de> for SquareVisitor {
    type Value = WireMove;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let uci = if self.or_uci {
            r#", or a UCI move such as "b1c3""#
        } else {
            ""
        };
        write!(f, r#"a square: a name such as "a1" or a pair [x, y]{uci}"#)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<WireMove, E> {
        let read = |text: &str| {
            let last_letter = text.rfind(|letter: char| letter.is_ascii_alphabetic())?;
            let (from, to) = text.split_at(last_letter);
            let from = match from {
                "" => None,
                _ if self.or_uci => Some(WireSquare::from_name(from)?),
                _ => return None,
            };
            Some(WireMove {
                from,
                to: WireSquare::from_name(to)?,
            })
        };
        read(text.trim()).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<WireMove, A::Error> {
        let to = WireSquare::from_pair(pair(list, &self)?);
        Ok(WireMove { from: None, to })
    }
}

/// How one request spells the squares of its board.
#[derive(Debug, Clone, Copy)]
pub struct Notation {
    pub size: Size,
    origin: u8,
    /// Whether the answer uses names.
    named: bool,
}

impl Notation {
    /// The answer spells squares as `from` is spelled, and without one as pairs.
    pub fn new(size: Size, origin: Option<Whole>, from: Option<WireSquare>) -> Result<Self, Error> {
        let origin = match origin {
            None => 1,
            Some(Whole(origin @ (0 | 1))) => origin as u8,
            Some(_) => return Err(Error::invalid("/origin", "`origin` must be 0 or 1")),
        };
        let named = matches!(from, Some(WireSquare::Name { .. }));
        Ok(Self {
            size,
            origin,
            named,
        })
    }

    pub fn read(self, square: WireSquare, pointer: impl Display) -> Result<Square, Error> {
        let (x, y) = match square {
            WireSquare::Name { .. } if !self.size.has_names() => {
                let most = limits::NAMED_COLUMNS;
                let message =
                    format!("names need a board of at most {most} columns; use a pair [x, y]");
                return Err(Error::invalid(pointer, message));
            }
            WireSquare::Name { column, rank } => (column.into(), rank.wrapping_sub(1)),
            WireSquare::Pair(x, y) => {
                // What falls below the origin wraps round to far above the largest board.
                let from_origin = |n: i32| n.cast_unsigned().wrapping_sub(self.origin.into());
                (from_origin(x), from_origin(y))
            }
        };
        let read = Square::new(x, y);
        if self.size.contains(read) {
            Ok(read)
        } else {
            Err(self.off_board(square, &pointer.to_string()))
        }
    }

    pub fn read_all(self, squares: &[WireSquare], field: &str) -> Result<Vec<Square>, Error> {
        let read = |(index, &square)| self.read(square, format_args!("/{field}/{index}"));
        squares.iter().enumerate().map(read).collect()
    }

    pub fn read_move(self, played: WireMove, pointer: impl Display) -> Result<Move, Error> {
        let to = self.read(played.to, &pointer)?;
        Ok(match played.from {
            Some(from) => Move::FromTo(self.read(from, &pointer)?, to),
            None => Move::To(to),
        })
    }

    #[cold]
    fn off_board(self, square: WireSquare, pointer: &str) -> Error {
        let (size, origin) = (self.size, u32::from(self.origin));
        let last = Square::new(size.width() - 1, size.height() - 1);
        let extent = match square {
            WireSquare::Name { .. } => format!("a1 to {last}"),
            WireSquare::Pair(..) => format!(
                "[{origin}, {origin}] to [{}, {}]",
                last.x + origin,
                last.y + origin
            ),
        };
        let mend = match square {
            WireSquare::Pair(0, _) | WireSquare::Pair(_, 0) if origin == 1 => {
                r#"to count from 0, add "origin": 0"#
            }
            WireSquare::Pair(..) => "a pair is [column, row] from the bottom left",
            WireSquare::Name { .. } => "choose a square on it",
        };
        let field = pointer.trim_start_matches('/');
        let message =
            format!("`{field}` is off the {size} board, which runs from {extent}; {mend}");
        Error::new(ErrorKind::OffBoard, message).at(pointer)
    }

    pub fn with_names(self) -> Self {
        Self {
            named: true,
            ..self
        }
    }

    pub fn labels(self) -> Labels {
        if self.named {
            Labels::Names
        } else {
            Labels::From(self.origin)
        }
    }

    pub fn spell(self, square: Square) -> Spelled {
        Spelled(square, self.labels())
    }

    pub fn spell_all(self, squares: &[Square]) -> Vec<Spelled> {
        squares.iter().map(|&square| self.spell(square)).collect()
    }

    /// A path in UCI, if squares are names.
    pub fn moves(self, path: &[Square]) -> Option<Vec<String>> {
        let moves = path
            .windows(2)
            .map(|pair| format!("{}{}", pair[0], pair[1]));
        self.named.then(|| moves.collect())
    }
}

/// A square of an answer.
#[derive(Debug, Clone, Copy)]
pub struct Spelled(Square, Labels);

impl Serialize for Spelled {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self(square, Labels::Names) => writer.collect_str(&square),
            Self(Square { x, y }, Labels::From(origin)) => {
                [x + u32::from(origin), y + u32::from(origin)].serialize(writer)
            }
        }
    }
}
