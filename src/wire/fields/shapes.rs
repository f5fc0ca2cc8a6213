//! The fields that have a short form and a long one.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Piece, Size, Step};
use crate::error::Error;
use crate::limits;
use crate::notation::Axes;
use crate::rules::Movement;
use crate::wire::read::{Capped, Text, Whole, WholeVisitor, Word, object, pair};
use crate::words::Vocabulary;

/// Reads the object `T`, or a number or a word that stands for one.
struct Shorthand<T> {
    expected: &'static str,
    from_number: fn(Whole) -> T,
    from_word: fn(&str) -> Option<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Shorthand<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        WholeVisitor.visit_i64(number).map(self.from_number)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        WholeVisitor.visit_u64(number).map(self.from_number)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        WholeVisitor.visit_f64(number).map(self.from_number)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        let read = Whole::from_text(text)
            .map(self.from_number)
            .or_else(|| (self.from_word)(text));
        read.ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        object(map)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct WireSize(Sides);

#[derive(Debug, Clone, Copy, Default, Deserialize, Serialize)]
struct Sides {
    width: Option<Whole>,
    height: Option<Whole>,
    #[serde(skip)]
    is_infinite: bool,
    /// Whether it was written as `6x7`.
    #[serde(skip)]
    is_product: bool,
}

impl Sides {
    fn new(width: Whole, height: Whole) -> Self {
        Self {
            width: Some(width),
            height: Some(height),
            ..Self::default()
        }
    }

    fn from_word(word: &str) -> Option<Self> {
        if word.trim().eq_ignore_ascii_case("infinite") {
            return Some(Self {
                is_infinite: true,
                ..Self::default()
            });
        }
        let (width, height) = word.split_once(['x', 'X', '×'])?;
        Some(Self {
            is_product: true,
            ..Self::new(Whole::from_text(width)?, Whole::from_text(height)?)
        })
    }
}

impl WireSize {
    pub fn of(size: Size) -> Self {
        Self(Sides::new(
            Whole(size.width().into()),
            Whole(size.height().into()),
        ))
    }

    pub fn checked(self, axes: Option<Word<Axes>>) -> Result<Size, Error> {
        let Sides {
            width,
            height,
            is_infinite,
            is_product,
        } = self.0;
        if is_infinite {
            return Ok(Size::INFINITE);
        } else if is_product && width != height && Word::or_default(axes) == Axes::RowCol {
            let message = r#"with row_col, this could be rows x columns or the reverse; write {"width": w, "height": h}"#;
            return Err(Error::invalid("/board", message));
        }
        let side = |side: Option<Whole>, name: &str| {
            side.map(Whole::clamped)
                .ok_or_else(|| Error::missing(&format!("board/{name}")))
        };
        Size::new(side(width, "width")?, side(height, "height")?)
    }
}

impl<'de> Deserialize<'de> for WireSize {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let visitor = Shorthand {
            expected: r#"a number, "6x7", {"width": w, "height": h} or "infinite""#,
            from_number: |side| Sides::new(side, side),
            from_word: Sides::from_word,
        };
        reader.deserialize_any(visitor).map(Self)
    }
}

impl Serialize for WireSize {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Sides { width, height, .. } if width == height => width.serialize(writer),
            sides => sides.serialize(writer),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct WireDistance(Bounds);

#[derive(Debug, Clone, Copy, Deserialize)]
struct Bounds {
    min: Option<Whole>,
    max: Option<Whole>,
}

impl WireDistance {
    pub fn range(self) -> RangeInclusive<u32> {
        self.0.min.map_or(1, Whole::clamped)..=self.0.max.map_or(u32::MAX, Whole::clamped)
    }
}

impl<'de> Deserialize<'de> for WireDistance {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let visitor = Shorthand {
            expected: r#"a number, or {"min": a, "max": b}"#,
            from_number: |par| Bounds {
                min: Some(par),
                max: Some(par),
            },
            from_word: |_| None,
        };
        reader.deserialize_any(visitor).map(Self)
    }
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub enum WirePiece {
    Named(Word<Piece>),
    Described(Box<Steps>),
}

#[derive(Debug, Clone, Deserialize, Serialize)]
pub struct Steps {
    #[serde(skip_serializing_if = "Option::is_none")]
    leaper: Option<WireStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaps: Option<StepList>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rides: Option<StepList>,
}

type StepList = Capped<WireStep, { limits::STEPS }>;

impl WirePiece {
    /// One of the two is there.
    pub fn checked(&self, axes: Axes) -> Result<(Option<Piece>, Option<Movement>), Error> {
        let Steps {
            leaper,
            leaps,
            rides,
        } = match self {
            Self::Named(Word(piece)) => return Ok((Some(*piece), None)),
            Self::Described(steps) => &**steps,
        };
        let steps = |list: &Option<StepList>| -> Vec<Step> {
            list.iter()
                .flat_map(|list| &list.0)
                .map(|&WireStep(first, second)| axes.step((first, second)))
                .collect()
        };
        match *leaper {
            None => Ok((None, Some(Movement::new(&steps(leaps), &steps(rides))?))),
            Some(_) if leaps.is_some() || rides.is_some() => Err(Error::invalid(
                "/piece/leaper",
                "give either `leaper`, or `leaps` and `rides`",
            )),
            Some(WireStep(a @ 0.., b @ 0..)) => Ok((Some(Piece::Leaper(a as u32, b as u32)), None)),
            Some(_) => Err(Error::invalid(
                "/piece/leaper",
                "a leaper jumps every way, so give two numbers from 0 up; for one way only, use `leaps`",
            )),
        }
    }
}

impl<'de> Deserialize<'de> for WirePiece {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct PieceVisitor;

        impl<'de> Visitor<'de> for PieceVisitor {
            type Value = WirePiece;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let words = Piece::words().join(", ");
                write!(
                    f,
                    r#"one of {words}, {{"leaper": [a, b]}}, or {{"leaps": […], "rides": […]}}"#
                )
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<WirePiece, E> {
                let piece = word.parse().map(|piece| WirePiece::Named(Word(piece)));
                piece.map_err(|_| E::invalid_value(Unexpected::Str(word), &self))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<WirePiece, A::Error> {
                object(map).map(WirePiece::Described)
            }
        }

        reader.deserialize_any(PieceVisitor)
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
struct WireStep(i32, i32);

impl<'de> Deserialize<'de> for WireStep {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct StepVisitor;

        impl<'de> Visitor<'de> for StepVisitor {
            type Value = WireStep;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a step: two numbers in brackets, such as [1, 3]")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<WireStep, A::Error> {
                let [first, second] = pair(list, &self)?.map(Whole::signed);
                Ok(WireStep(first, second))
            }
        }

        reader.deserialize_seq(StepVisitor)
    }
}

/// The rows of a grid, or one text that holds them all.
pub struct WireGrid<'a>(pub Vec<Text<'a>>);

/// One row: a text, or a list of single letters.
struct Row<'a>(Text<'a>);

const GRID: &str = r#"rows of `.` (free) and `#` (wall), such as ["..#", "..."]"#;
const MOST_CELLS: usize = limits::SEARCH_BOARD.side as usize;

/// Reads a text as it is, and a list by `from_list`.
struct TextOrList<'de, T, Entry> {
    from_text: fn(Text<'de>) -> T,
    from_list: fn(Vec<Entry>) -> T,
}

impl<'de, T, Entry: Deserialize<'de>> Visitor<'de> for TextOrList<'de, T, Entry> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(GRID)
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<T, E> {
        Ok((self.from_text)(Text(Cow::Borrowed(text))))
    }

    fn visit_str<E>(self, text: &str) -> Result<T, E> {
        Ok((self.from_text)(Text(Cow::Owned(text.into()))))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        let Capped::<_, MOST_CELLS>(entries) =
            Capped::deserialize(SeqAccessDeserializer::new(list))?;
        Ok((self.from_list)(entries))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for WireGrid<'a> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(TextOrList {
            from_text: |text| WireGrid(vec![text]),
            from_list: |rows: Vec<Row<'de>>| {
                WireGrid(rows.into_iter().map(|Row(row)| row).collect())
            },
        })
    }
}

impl<'de> Deserialize<'de> for Row<'de> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(TextOrList {
            from_text: Row,
            from_list: |cells: Vec<char>| Row(Text(cells.into_iter().collect())),
        })
    }
}
