//! The fields that have a short form and a form in braces.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::values::{Vocabulary, Whole, WholeVisitor, Word, pair};
use crate::board::{Piece, Size};

/// Reads the object `T`, or one number that stands for both its fields.
struct NumberOr<T> {
    expected: &'static str,
    from_number: fn(Whole) -> T,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for NumberOr<T> {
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

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct WireSize(Sides);

#[derive(Debug, Clone, Copy, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Sides {
    width: Whole,
    height: Whole,
}

impl WireSize {
    pub fn of(size: Size) -> Self {
        Self(Sides {
            width: Whole(size.width().into()),
            height: Whole(size.height().into()),
        })
    }

    pub fn checked(self) -> crate::error::Result<Size> {
        Size::new(self.0.width.clamped(), self.0.height.clamped())
    }
}

impl<'de> Deserialize<'de> for WireSize {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let visitor = NumberOr {
            expected: r#"a number without quotes, or {"width": w, "height": h}"#,
            from_number: |side| Sides {
                width: side,
                height: side,
            },
        };
        reader.deserialize_any(visitor).map(Self)
    }
}

impl Serialize for WireSize {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Sides { width, height } if width == height => width.serialize(writer),
            sides => sides.serialize(writer),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct WireDistance(Bounds);

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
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
        let visitor = NumberOr {
            expected: r#"a number without quotes, or {"min": a, "max": b}"#,
            from_number: |par| Bounds {
                min: Some(par),
                max: Some(par),
            },
        };
        reader.deserialize_any(visitor).map(Self)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct WirePiece(pub Piece);

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Leaper {
    #[serde(deserialize_with = "leap")]
    leaper: [u32; 2],
}

fn leap<'de, D: Deserializer<'de>>(reader: D) -> Result<[u32; 2], D::Error> {
    struct LeapVisitor;

    impl<'de> Visitor<'de> for LeapVisitor {
        type Value = [u32; 2];

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("two numbers from 0 up, such as [1, 3]")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<[u32; 2], A::Error> {
            let leap = pair(list, &self)?;
            match leap.iter().find(|length| length.0 < 0) {
                Some(negative) => Err(de::Error::invalid_value(
                    Unexpected::Signed(negative.0),
                    &self,
                )),
                None => Ok(leap.map(Whole::clamped)),
            }
        }
    }

    reader.deserialize_seq(LeapVisitor)
}

impl<'de> Deserialize<'de> for WirePiece {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct PieceVisitor;

        impl<'de> Visitor<'de> for PieceVisitor {
            type Value = Piece;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(
                    f,
                    r#"one of {}, or {{"leaper": [a, b]}}"#,
                    Piece::words().join(", ")
                )
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Piece, E> {
                Piece::from_word(word).ok_or_else(|| E::invalid_value(Unexpected::Str(word), &self))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Piece, A::Error> {
                let Leaper { leaper: [a, b] } =
                    Leaper::deserialize(MapAccessDeserializer::new(map))?;
                Ok(Piece::Leaper(a, b))
            }
        }

        reader.deserialize_any(PieceVisitor).map(Self)
    }
}

impl Serialize for WirePiece {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Piece::Leaper(a, b) => Leaper { leaper: [a, b] }.serialize(writer),
            piece => Word(piece).serialize(writer),
        }
    }
}
