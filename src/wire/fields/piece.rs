//! `piece`: a name, a leaper, or lists of steps.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};
use serde_untagged::UntaggedEnumVisitor;
use serde_with::skip_serializing_none;
use strum::VariantNames;

use crate::board::{Piece, Step};
use crate::coordinates::Axes;
use crate::limits;
use crate::rules::Movement;
use crate::wire::problem::{Problem, Result};
use crate::wire::read::{Capped, FieldNames, Whole, Word, object, pair, unexpected_text};

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
pub enum WirePiece {
    Named(Word<Piece>),
    Described(Box<Steps>),
}

#[skip_serializing_none]
#[derive(Debug, Clone, Deserialize, Serialize)]
pub struct Steps {
    leaper: Option<WireStep>,
    leaps: Option<StepList>,
    rides: Option<StepList>,
}

type StepList = Capped<WireStep, { limits::STEPS }>;

impl WirePiece {
    /// A `piece`, or where there is none the `movement`.
    pub fn of(piece: Option<Piece>, movement: &Movement, axes: Axes) -> Self {
        let list = |steps: &[Step]| {
            let steps = steps.iter().map(|&step| axes.spell_step(step));
            let steps: Vec<WireStep> = steps
                .map(|(first, second)| WireStep(first, second))
                .collect();
            (piece.is_none() && !steps.is_empty()).then_some(Capped(steps))
        };
        let leaper = match piece {
            Some(Piece::Leaper(a, b)) => Some(WireStep(a as i32, b as i32)),
            Some(piece) => return Self::Named(Word(piece)),
            None => None,
        };
        let (leaps, rides) = (list(movement.leaps()), list(movement.rides()));
        Self::Described(Box::new(Steps {
            leaper,
            leaps,
            rides,
        }))
    }

    /// Gives a piece or a movement, never both.
    pub fn checked(&self, axes: Axes) -> Result<(Option<Piece>, Option<Movement>)> {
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
        let refuse = |detail: &str| Err(Problem::invalid("/piece/leaper", detail).into());
        match *leaper {
            None => Ok((None, Some(Movement::new(&steps(leaps), &steps(rides))?))),
            Some(_) if !steps(leaps).is_empty() || !steps(rides).is_empty() => {
                refuse("give either `leaper`, or `leaps` and `rides`")
            }
            Some(WireStep(a @ 0.., b @ 0..)) => Ok((Some(Piece::Leaper(a as u32, b as u32)), None)),
            Some(_) => refuse(
                "a leaper jumps every way, so give two numbers from 0 up; for one way only, use `leaps`",
            ),
        }
    }
}

impl<'de> Deserialize<'de> for WirePiece {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let expected = fmt::from_fn(|f| {
            let words = Piece::VARIANTS.join(", ");
            write!(
                f,
                r#"one of {words}, {{"leaper": [a, b]}}, or {{"leaps": […], "rides": […]}}"#
            )
        });
        UntaggedEnumVisitor::new()
            .expecting(&expected)
            .string(|word| match word.parse() {
                Ok(piece) => Ok(Self::Named(Word(piece))),
                Err(_) => Err(unexpected_text(word, &expected)),
            })
            .map(|map| {
                object(map, FieldNames(&[&["leaper", "leaps", "rides"]])).map(Self::Described)
            })
            .deserialize(reader)
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
struct WireStep(i32, i32);

impl<'de> Deserialize<'de> for WireStep {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "a step: two numbers in brackets, such as [1, 3]";
        UntaggedEnumVisitor::new()
            .expecting(EXPECTED)
            .seq(|list| {
                let [first, second] = pair(list, &EXPECTED)?.map(Whole::signed);
                Ok(Self(first, second))
            })
            .deserialize(reader)
    }
}
