//! `blocked`, which is read straight from the body onto the board.
//!
//! Parsed into a list, the walls of a large body would take more than twice its size, beside the search.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::square::{EXPECTED_SQUARES, WireSquare, square_of_text};
use crate::error::Error;
use crate::wire::problem::Result;
use crate::wire::read::json;

/// The JSON of a list of squares, or of one square's text in its place.
#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub struct WireWalls<'a>(#[serde(borrow)] &'a RawValue);

impl WireWalls<'_> {
    /// The length of its JSON.
    pub fn bytes(self) -> usize {
        self.0.get().len()
    }

    /// Hands `visit` each wall with its place in the list, until that fails or an entry is no square.
    pub fn for_each(
        self,
        mut visit: impl FnMut(usize, WireSquare) -> Result<(), Error>,
    ) -> Result<()> {
        let mut refusal = None;
        let walls = EachWall(|index, wall| {
            refusal = visit(index, wall).err();
            refusal.is_none()
        });
        let outcome = serde_json::Deserializer::from_str(self.0.get()).deserialize_any(walls);
        match (outcome, refusal) {
            (Ok(()), _) => Ok(()),
            (Err(_), Some(refusal)) => Err(refusal.into()),
            (Err(_), None) => {
                Err(json::diagnose(self.0.get(), &["blocked"], EachWall(|_, _| true)).into())
            }
        }
    }
}

/// Calls its function for each wall, and fails if that returns `false`.
struct EachWall<F: FnMut(usize, WireSquare) -> bool>(F);

impl<F: FnMut(usize, WireSquare) -> bool> EachWall<F> {
    fn take<E: de::Error>(&mut self, index: usize, wall: WireSquare) -> Result<(), E> {
        if (self.0)(index, wall) {
            Ok(())
        } else {
            Err(E::custom("the wall was refused"))
        }
    }
}

impl<'de, F: FnMut(usize, WireSquare) -> bool> Visitor<'de> for EachWall<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(EXPECTED_SQUARES)
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<(), E> {
        self.take(0, square_of_text(text, &EXPECTED_SQUARES)?)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        let mut index = 0;
        while let Some(wall) = list.next_element()? {
            self.take(index, wall)?;
            index += 1;
        }
        Ok(())
    }
}
