//! What `/min-steps` and `/review` share: the goal that they take and the path that they give.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Capped, Notation, Spelled, WireSquare};
use crate::board::Goal;
use crate::error::{Error, Result};
use crate::limits;
use crate::search::Route;

pub type Targets = Capped<WireSquare, { limits::LISTED_TARGETS }>;

pub fn goal(
    notation: Notation,
    to: Option<WireSquare>,
    targets: Option<&Targets>,
    ordered: Option<bool>,
) -> Result<Goal> {
    match (to, targets) {
        (Some(to), None) => notation.read(to, "/to").map(Goal::To),
        (None, Some(Capped(targets))) => {
            let goal = if ordered == Some(true) {
                Goal::InOrder
            } else {
                Goal::AnyOrder
            };
            notation.read_all(targets, "targets").map(goal)
        }
        (None, None) => Err(Error::invalid(
            "/to",
            "`to` is missing; give it, or a list of `targets`",
        )),
        (Some(_), Some(_)) => Err(Error::invalid(
            "/targets",
            "give either `to` or `targets`, not both",
        )),
    }
}

pub fn distance_or_minus_one(distance: Option<u32>) -> i32 {
    distance.map_or(-1, u32::cast_signed)
}

/// A path, present if it was asked for and there is one.
#[derive(Serialize, ToSchema)]
#[schema(as = Path)]
pub struct PathFields {
    /// One shortest path, with both its ends. Which one is fixed within a release only.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    path: Option<Vec<Spelled>>,
    /// The same path in UCI, if squares are names.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    moves: Option<Vec<String>>,
}

impl PathFields {
    pub fn of(route: Option<&Route>, notation: Notation) -> Self {
        let path = route.and_then(|route| route.path.as_deref());
        Self {
            path: path.map(|path| notation.spell_all(path)),
            moves: path.and_then(|path| notation.moves(path)),
        }
    }
}
