//! Numbers, words, lists and objects, read as people write them.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{self, IgnoredAny, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_untagged::UntaggedEnumVisitor;
use strum::VariantNames;

use crate::error::{Error, Input};

/// A whole number, also when written as `8.0` or in quotes. One too large to hold is past every limit, so it
/// saturates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Whole(pub i64);

impl Whole {
    pub fn from_text(text: &str) -> Option<Self> {
        let number = || {
            text.trim()
                .parse::<f64>()
                .ok()
                .filter(|number| number.fract() == 0.0)
        };
        text.trim()
            .parse()
            .ok()
            .or_else(|| Some(number()? as i64))
            .map(Self)
    }

    /// For a field that may be 0, and treats `u32::MAX` as any larger number.
    pub fn not_negative(number: Option<Self>, input: Input) -> Result<Option<u32>, Error> {
        match number {
            Some(Self(..0)) => {
                let message = format!(
                    "`{}` is negative; give a whole number, 0 or more",
                    input.name()
                );
                Err(Error::invalid(input, message))
            }
            number => Ok(number.map(Self::clamped)),
        }
    }

    /// For a field whose checks refuse both ends of the range.
    pub fn signed(self) -> i32 {
        self.0.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// For a field whose checks refuse both 0 and `u32::MAX`, or treat them as open ends.
    pub fn clamped(self) -> u32 {
        self.0.clamp(0, u32::MAX.into()) as u32
    }
}

/// By hand, since each square that is a pair has two.
struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Whole, E> {
        Ok(Whole(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Whole, E> {
        Ok(Whole(number.try_into().unwrap_or(i64::MAX)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Whole, E> {
        Whole::from_text(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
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

/// A visitor for a field that may be a whole number. The caller adds its other forms.
pub fn whole_number_as<'a, 'de, T: 'a>(convert: fn(Whole) -> T) -> UntaggedEnumVisitor<'a, 'de, T> {
    UntaggedEnumVisitor::new()
        .i64(move |number| WholeVisitor.visit_i64(number).map(convert))
        .u64(move |number| WholeVisitor.visit_u64(number).map(convert))
        .f64(move |number| WholeVisitor.visit_f64(number).map(convert))
}

pub fn unexpected_text<E: de::Error>(text: &str, expected: impl fmt::Display) -> E {
    E::invalid_value(Unexpected::Str(text), &expected.to_string().as_str())
}

/// `true` or `false`, also in quotes, where `1` and `0` do too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Flag(pub bool);

impl Flag {
    pub fn from_text(text: &str) -> Option<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "true" | "1" => Some(Self(true)),
            "false" | "0" => Some(Self(false)),
            _ => None,
        }
    }

    pub fn is_set(flag: Option<Self>) -> bool {
        flag == Some(Self(true))
    }
}

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "a boolean: true or false";
        UntaggedEnumVisitor::new()
            .expecting(EXPECTED)
            .bool(|flag| Ok(Self(flag)))
            .string(|word| Self::from_text(word).ok_or_else(|| unexpected_text(word, EXPECTED)))
            .deserialize(reader)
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

/// The value of a key that is another program's: its text if it is a string, and otherwise nothing.
#[derive(Debug, Default)]
pub struct TextIfAny(pub Option<String>);

impl<'de> Deserialize<'de> for TextIfAny {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        UntaggedEnumVisitor::new()
            .string(|text| Ok(Some(text.into())))
            .unit(|| Ok(None))
            .bool(|_| Ok(None))
            .i64(|_| Ok(None))
            .u64(|_| Ok(None))
            .f64(|_| Ok(None))
            .seq(|list| list.deserialize().map(|IgnoredAny| None))
            .map(|object| object.deserialize().map(|IgnoredAny| None))
            .deserialize(reader)
            .map(Self)
    }
}

/// A word in any letter case, with or without spaces around it.
#[derive(Debug, Clone, Copy)]
pub struct Word<T>(pub T);

impl<T: Default> Word<T> {
    pub fn or_default(word: Option<Self>) -> T {
        word.map(|Self(value)| value).unwrap_or_default()
    }
}

impl<'de, T: FromStr + VariantNames + 'static> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let expected = fmt::from_fn(|f| write!(f, "one of {}", T::VARIANTS.join(", ")));
        UntaggedEnumVisitor::new()
            .expecting(&expected)
            .string(|word| {
                word.trim()
                    .parse()
                    .map_err(|_| unexpected_text(word, &expected))
            })
            .deserialize(reader)
            .map(Self)
    }
}

impl<T: fmt::Display> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.collect_str(&self.0)
    }
}

/// A list that stops growing one entry past `LIMIT`. That entry is enough for the limit's own
/// check to refuse it, and the rest never takes memory.
#[derive(Debug, Clone, Serialize)]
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

/// Reads a list of exactly two whole numbers.
pub fn pair<'de, A: SeqAccess<'de>>(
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
