//! `movers`: the word `all`, or squares.

use serde::{Deserialize, Deserializer};
use serde_untagged::UntaggedEnumVisitor;

use super::square::{WireSquare, square_of_text};
use crate::wire::read::Capped;

#[derive(Clone)]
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
        const EXPECTED: &str = r#""all", or a list of squares such as ["b1", "g1"]"#;
        UntaggedEnumVisitor::new()
            .expecting(EXPECTED)
            .string(|text| {
                if text.trim().eq_ignore_ascii_case("all") {
                    return Ok(Self::All);
                }
                Ok(Self::On(vec![square_of_text(text, &EXPECTED)?]))
            })
            .seq(|list| Ok(Self::On(list.deserialize::<Capped<_, 64>>()?.0)))
            .deserialize(reader)
    }
}
