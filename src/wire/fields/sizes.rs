//! `board` and `distance`, which are each a number or an object.

use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::Size;
use crate::coordinates::Axes;
use crate::wire::problem::{Problem, Result};
use crate::wire::read::{FieldNames, Whole, Word, object, unexpected_text, whole_number_as};

#[derive(Debug, Clone, Copy)]
pub enum WireSize {
    /// `8`
    Side(Whole),
    /// `"6x7"`
    Product(Whole, Whole),
    /// `{"width": 6, "height": 7}`
    Object(Sides),
    /// `"infinite"`
    Infinite,
}

#[derive(Debug, Clone, Copy, Deserialize, Serialize)]
pub struct Sides {
    width: Option<Whole>,
    height: Option<Whole>,
}

impl WireSize {
    /// As one number where the sides are equal.
    pub fn of(size: Size) -> Self {
        if size.width() == size.height() {
            return Self::Side(Whole(size.width().into()));
        }
        Self::spelled_out(size)
    }

    /// As an object even where the sides are equal.
    pub fn spelled_out(size: Size) -> Self {
        if size == Size::INFINITE {
            return Self::Infinite;
        }
        Self::Object(Sides {
            width: Some(Whole(size.width().into())),
            height: Some(Whole(size.height().into())),
        })
    }

    fn from_text(text: &str) -> Option<Self> {
        if let Some(side) = Whole::from_text(text) {
            return Some(Self::Side(side));
        }
        if text.trim().eq_ignore_ascii_case("infinite") {
            return Some(Self::Infinite);
        }
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        Some(Self::Product(
            Whole::from_text(width)?,
            Whole::from_text(height)?,
        ))
    }

    pub fn checked(self, axes: Option<Word<Axes>>) -> Result<Size> {
        let (width, height) = match self {
            Self::Infinite => return Ok(Size::INFINITE),
            Self::Side(side) => (side, side),
            Self::Product(width, height) => {
                if width != height && Word::or_default(axes) == Axes::RowCol {
                    let message = r#"with row_col, this could be rows x columns or the reverse; write {"width": w, "height": h}"#;
                    return Err(Problem::invalid("/board", message).into());
                }
                (width, height)
            }
            Self::Object(Sides { width, height }) => (
                width.ok_or_else(|| Problem::missing("board/width"))?,
                height.ok_or_else(|| Problem::missing("board/height"))?,
            ),
        };
        Ok(Size::new(width.clamped(), height.clamped())?)
    }
}

impl<'de> Deserialize<'de> for WireSize {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = r#"a number, "6x7", {"width": w, "height": h} or "infinite""#;
        whole_number_as(Self::Side)
            .expecting(EXPECTED)
            .string(|text| Self::from_text(text).ok_or_else(|| unexpected_text(text, EXPECTED)))
            .map(|map| object(map, FieldNames(&[&["width", "height"]])).map(Self::Object))
            .deserialize(reader)
    }
}

impl Serialize for WireSize {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Side(side) => side.serialize(writer),
            Self::Product(width, height) => format!("{}x{}", width.0, height.0).serialize(writer),
            Self::Object(sides) => sides.serialize(writer),
            Self::Infinite => "infinite".serialize(writer),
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
    fn exactly(par: Whole) -> Self {
        Self(Bounds {
            min: Some(par),
            max: Some(par),
        })
    }

    pub fn range(self) -> RangeInclusive<u32> {
        self.0.min.map_or(1, Whole::clamped)..=self.0.max.map_or(u32::MAX, Whole::clamped)
    }
}

impl<'de> Deserialize<'de> for WireDistance {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = r#"a number, or {"min": a, "max": b}"#;
        whole_number_as(Self::exactly)
            .expecting(EXPECTED)
            .string(|text| match Whole::from_text(text) {
                Some(par) => Ok(Self::exactly(par)),
                None => Err(unexpected_text(text, EXPECTED)),
            })
            .map(|map| object(map, FieldNames(&[&["min", "max"]])).map(Self))
            .deserialize(reader)
    }
}
