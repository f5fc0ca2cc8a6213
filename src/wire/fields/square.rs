//! Squares as a request spells them, and as its answer spells them back.
//!
//! A body can hold millions of squares, and `serde-untagged` allocates for each entry of a list, so
//! these visitors are written by hand.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Size, Square};
use crate::coordinates::{Axes, Coordinates};
use crate::error::{Error, ErrorKind, Input};
use crate::limits;
use crate::wire::problem::Problem;
use crate::wire::read::{Capped, Whole, Word, pair};
use crate::words::{refuse_cyrillic, without_invisibles};

/// A square apart from its board. Small and `Copy`, as a body or an answer can hold millions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WireSquare {
    Name(Square),
    Pair(i32, i32),
}

impl WireSquare {
    /// Reads `(1, 3)`, `[1, 3]`, `1,3` or `1 3`.
    pub fn from_pair_text(text: &str) -> Option<Self> {
        let text = without_invisibles(text);
        let text = text.trim();
        let within = |open: char, close: char| text.strip_prefix(open)?.strip_suffix(close);
        let numbers = within('(', ')')
            .or_else(|| within('[', ']'))
            .unwrap_or(text)
            .trim();
        let (first, second) = numbers
            .split_once(',')
            .or_else(|| numbers.split_once(' '))?;
        // "1. 2." is two move numbers.
        let number = |text: &str| {
            Whole::from_text(text)
                .filter(|_| !text.trim().ends_with('.'))
                .map(Whole::signed)
        };
        Some(Self::Pair(number(first)?, number(second)?))
    }
}

pub(super) const EXPECTED_SQUARES: &str = r#"a list of squares such as ["b1", "g1"]"#;

/// A list of targets, or one square's text in its place.
pub struct WireSquares(pub Vec<WireSquare>);

impl<'de> Deserialize<'de> for WireSquares {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(SquaresVisitor).map(Self)
    }
}

struct SquaresVisitor;

impl<'de> Visitor<'de> for SquaresVisitor {
    type Value = Vec<WireSquare>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(EXPECTED_SQUARES)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![square_of_text(text, &self)?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let list = SeqAccessDeserializer::new(list);
        Ok(Capped::<_, { limits::LISTED_TARGETS }>::deserialize(list)?.0)
    }
}

#[inline]
pub(super) fn square_of_text<E: de::Error>(
    text: &str,
    expected: &dyn de::Expected,
) -> Result<WireSquare, E> {
    let name = Square::from_name(text.trim()).map(WireSquare::Name);
    name.or_else(|| WireSquare::from_pair_text(text))
        .or_else(|| Square::from_name(without_invisibles(text).trim()).map(WireSquare::Name))
        .ok_or_else(|| {
            refuse_cyrillic(text).map_or_else(E::custom, |()| {
                E::invalid_value(Unexpected::Str(text), expected)
            })
        })
}

pub(super) struct SquareVisitor;

impl<'de> Visitor<'de> for SquareVisitor {
    type Value = WireSquare;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a square: a name such as "a1" or a pair [x, y]"#)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<WireSquare, E> {
        square_of_text(text, &self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<WireSquare, A::Error> {
        let [first, second] = pair(list, &self)?.map(Whole::signed);
        Ok(WireSquare::Pair(first, second))
    }

    fn visit_map<A: MapAccess<'de>>(self, _: A) -> Result<WireSquare, A::Error> {
        Err(de::Error::custom(
            r#"an object does not tell where its numbers count from; write a name such as "a1" or a pair [x, y]"#,
        ))
    }
}

impl<'de> Deserialize<'de> for WireSquare {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(SquareVisitor)
    }
}

impl Serialize for WireSquare {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Name(square) => writer.collect_str(&square),
            Self::Pair(first, second) => [first, second].serialize(writer),
        }
    }
}

/// The answer spells squares as `from` is spelled, and without one as pairs.
pub fn coordinates(
    size: Size,
    axes: Option<Word<Axes>>,
    origin: Option<Whole>,
    from: Option<WireSquare>,
) -> Result<Coordinates, Problem> {
    let Whole(origin @ (0 | 1)) = origin.unwrap_or(Whole(1)) else {
        return Err(Problem::invalid("/origin", "`origin` must be 0 or 1"));
    };
    Ok(Coordinates {
        named: matches!(from, Some(WireSquare::Name(_))),
        ..Coordinates::new(size, Word::or_default(axes), origin as i32)
    })
}

impl Coordinates {
    #[inline]
    pub(in crate::wire) fn resolve(
        self,
        square: WireSquare,
        input: Input,
    ) -> Result<Square, Error> {
        let resolved = match square {
            WireSquare::Name(_) if self.size.width() > limits::NAMED_COLUMNS => {
                let most = limits::NAMED_COLUMNS;
                let message =
                    format!("names need a board of at most {most} columns; use a pair [x, y]");
                return Err(Error::invalid(input, message));
            }
            WireSquare::Name(square) => square,
            WireSquare::Pair(first, second) => self.square(first, second),
        };
        if self.size.admits(resolved) {
            Ok(resolved)
        } else {
            Err(self.off_board(square, input))
        }
    }

    /// The square that a field gives, or a grid marks, or both.
    #[inline]
    pub(in crate::wire) fn resolve_marked(
        self,
        given: Option<WireSquare>,
        marked: Option<Square>,
        input: Input,
    ) -> Result<Option<Square>, Error> {
        let given = given
            .map(|square| self.resolve(square, input))
            .transpose()?;
        match given.zip(marked) {
            Some((given, marked)) if given != marked => {
                let (field, marked) = (input.name(), self.label(marked));
                Err(Error::invalid(
                    input,
                    format!(
                        "the grid marks {marked} for `{field}`; leave `{field}` out or make it agree"
                    ),
                ))
            }
            _ => Ok(given.or(marked)),
        }
    }

    pub(in crate::wire) fn resolve_all(
        self,
        squares: &[WireSquare],
        entry: fn(usize) -> Input,
    ) -> Result<Vec<Square>, Error> {
        let resolve = |(index, &square)| self.resolve(square, entry(index));
        squares.iter().enumerate().map(resolve).collect()
    }

    #[cold]
    fn off_board(self, square: WireSquare, input: Input) -> Error {
        let Self {
            size, origin, axes, ..
        } = self;
        let (right, top) = (size.width() - 1, size.height() - 1);
        let pairs = |last: Square| format!("[{origin}, {origin}] to {:?}", self.pair(last));
        let (extent, meaning) = match (square, axes) {
            _ if size == Size::INFINITE => (
                format!("-{0} to {0} each way", limits::ANY_BOARD.side),
                "choose a square nearer to [0, 0]",
            ),
            (WireSquare::Name(_), _) => (
                format!("a1 to {}", Square::new(right, top)),
                "choose a square on it",
            ),
            (_, Axes::XY) => (
                pairs(Square::new(right, top)),
                "a pair is [column, row] from the bottom left",
            ),
            (_, Axes::RowCol) => (
                pairs(Square::new(right, 0)),
                "a pair is [row, column] from the top left",
            ),
        };
        let hint = match square {
            WireSquare::Pair(0, _) | WireSquare::Pair(_, 0) if origin == 1 => {
                r#"to count from 0, add "origin": 0"#
            }
            _ => meaning,
        };
        let pointer = input.pointer();
        let field = pointer.trim_start_matches('/');
        let message =
            format!("`{field}` is off the {size} board, which runs from {extent}; {hint}");
        Error::new(ErrorKind::OffBoard, message).at(input)
    }

    #[inline]
    pub(in crate::wire) fn spell(self, square: Square) -> WireSquare {
        if self.named {
            return WireSquare::Name(square);
        }
        let [first, second] = self.pair(square);
        WireSquare::Pair(first, second)
    }

    pub(in crate::wire) fn spell_all(self, squares: &[Square]) -> Vec<WireSquare> {
        squares.iter().map(|&square| self.spell(square)).collect()
    }
}
