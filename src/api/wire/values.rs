//! Numbers, words, lists and objects, read as people write them.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Captures, Color, Piece, Safety};

/// A whole number, also when written as `8.0`. One too large to hold is past every limit, so it
/// saturates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Whole(pub i64);

impl Whole {
    /// For a field whose checks refuse both 0 and `u32::MAX`, or treat them as open ends.
    pub fn clamped(self) -> u32 {
        self.0.clamp(0, u32::MAX.into()) as u32
    }
}

pub(super) struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, without quotes")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Whole, E> {
        Ok(Whole(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Whole, E> {
        Ok(Whole(number.try_into().unwrap_or(i64::MAX)))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Whole, E> {
        if number.fract() == 0.0 {
            Ok(Whole(number as i64))
        } else {
            Err(E::invalid_value(
                Unexpected::Float(number),
                &"a whole number",
            ))
        }
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(WholeVisitor)
    }
}

/// A string, borrowed from the body unless it has escapes.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl AsRef<str> for Text<'_> {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

/// A type whose values are spelled as words.
pub trait Vocabulary: Copy + PartialEq + 'static {
    const WORDS: &'static [(&'static str, Self)];

    fn from_word(word: &str) -> Option<Self> {
        let mut words = Self::WORDS.iter();
        let known = words.find(|(known, _)| known.eq_ignore_ascii_case(word.trim()));
        known.map(|&(_, value)| value)
    }

    fn words() -> Vec<&'static str> {
        Self::WORDS.iter().map(|&(word, _)| word).collect()
    }
}

impl Vocabulary for Piece {
    const WORDS: &'static [(&'static str, Self)] = &[
        ("knight", Self::Knight),
        ("king", Self::King),
        ("queen", Self::Queen),
        ("rook", Self::Rook),
        ("bishop", Self::Bishop),
    ];
}

impl Vocabulary for Color {
    const WORDS: &'static [(&'static str, Self)] =
        &[("white", Self::White), ("black", Self::Black)];
}

impl Vocabulary for Captures {
    const WORDS: &'static [(&'static str, Self)] = &[
        ("none", Self::None),
        ("target", Self::Target),
        ("any", Self::Any),
    ];
}

impl Vocabulary for Safety {
    const WORDS: &'static [(&'static str, Self)] = &[
        ("none", Self::None),
        ("always", Self::Always),
        ("en_route", Self::EnRoute),
    ];
}

/// A word in any letter case, with or without spaces around it.
#[derive(Debug, Clone, Copy)]
pub struct Word<T>(pub T);

impl<'de, T: Vocabulary> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct WordVisitor<T>(PhantomData<T>);

        impl<T: Vocabulary> Visitor<'_> for WordVisitor<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "one of {}", T::words().join(", "))
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<T, E> {
                T::from_word(word).ok_or_else(|| E::invalid_value(Unexpected::Str(word), &self))
            }
        }

        reader.deserialize_str(WordVisitor(PhantomData)).map(Self)
    }
}

impl<T: Vocabulary> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let known = T::WORDS.iter().find(|&&(_, value)| value == self.0);
        known.map(|&(word, _)| word).serialize(writer)
    }
}

/// A list that stops growing one entry past `LIMIT`. That entry is enough for the limit's own
/// check to refuse it, and the rest never takes memory.
#[derive(Debug)]
pub struct Capped<T, const LIMIT: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Deserialize<'de> for Capped<T, LIMIT> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct ListVisitor<T>(usize, PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list in square brackets")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
                let mut entries = Vec::new();
                while let Some(entry) = list.next_element()? {
                    entries.push(entry);
                    if entries.len() > self.0 {
                        while list.next_element::<IgnoredAny>()?.is_some() {}
                        break;
                    }
                }
                Ok(entries)
            }
        }

        reader
            .deserialize_seq(ListVisitor(LIMIT, PhantomData))
            .map(Self)
    }
}

/// A struct read from an object only. A derived one would also read from an array.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct ObjectVisitor<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectVisitor<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a JSON object: named fields in braces")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        reader.deserialize_map(ObjectVisitor(PhantomData)).map(Self)
    }
}

/// Reads a list of exactly two whole numbers.
pub(super) fn pair<'de, A: SeqAccess<'de>>(
    mut list: A,
    expected: &dyn de::Expected,
) -> Result<[Whole; 2], A::Error> {
    let wrong =
        |how: &str| de::Error::custom(format_args!("the list is too {how}, expected {expected}"));
    let first = list.next_element()?.ok_or_else(|| wrong("short"))?;
    let second = list.next_element()?.ok_or_else(|| wrong("short"))?;
    match list.next_element::<IgnoredAny>()? {
        Some(_) => Err(wrong("long")),
        None => Ok([first, second]),
    }
}
