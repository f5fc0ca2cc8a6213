//! `board` and `distance`, which are each a number or an object.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Size;
use crate::coordinates::Axes;
use crate::wire::problem::{Problem, Result};
use crate::wire::read::{Whole, WholeVisitor, Word, object};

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
    /// Whether it is to be written as an object.
    #[serde(skip)]
    is_object: bool,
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

    /// As an object even where the sides are equal.
    pub fn spelled_out(size: Size) -> Self {
        Self(Sides {
            is_infinite: size == Size::INFINITE,
            is_object: true,
            ..Self::of(size).0
        })
    }

    pub fn checked(self, axes: Option<Word<Axes>>) -> Result<Size> {
        let Sides {
            width,
            height,
            is_infinite,
            is_product,
            ..
        } = self.0;
        if is_infinite {
            return Ok(Size::INFINITE);
        } else if is_product && width != height && Word::or_default(axes) == Axes::RowCol {
            let message = r#"with row_col, this could be rows x columns or the reverse; write {"width": w, "height": h}"#;
            return Err(Problem::invalid("/board", message).into());
        }
        let side = |side: Option<Whole>, name: &str| {
            side.map(Whole::clamped)
                .ok_or_else(|| Problem::missing(&format!("board/{name}")))
        };
        Ok(Size::new(side(width, "width")?, side(height, "height")?)?)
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
            sides if sides.is_infinite => "infinite".serialize(writer),
            sides if sides.width == sides.height && !sides.is_object => {
                sides.width.serialize(writer)
            }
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
