//! What `/min-steps` and `/review` add to the setup: who moves, and to what end.

use super::square::WireSquare;
use crate::coordinates::Coordinates;
use crate::error::Input;
use crate::rules::Goal;
use crate::wire::problem::{Problem, Result};
use crate::words::vocabulary;

/// As `with_setup_fields`, with the fields of the goal in front.
macro_rules! with_goal_fields {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident<'a> { $($own_fields:tt)* }) => {
        $crate::wire::fields::with_setup_fields! {
            $(#[$attribute])*
            $visibility struct $name<'a> {
                /// Where the piece starts. Needed, unless there are `movers`.
                from: Option<$crate::wire::fields::WireSquare>,
                /// The one target, which a slide may pass over.
                to: Option<$crate::wire::fields::WireSquare>,
                /// In place of `to`, squares of which the nearest will do.
                #[schema(value_type = Option<Vec<$crate::wire::fields::WireSquare>>, min_items = 1, max_items = 1000)]
                to_any: Option<$crate::wire::read::Capped<$crate::wire::fields::WireSquare, { $crate::limits::LISTED_TARGETS }>>,
                /// In place of `to`, squares that are all to be collected by landing on them.
                #[schema(value_type = Option<Vec<$crate::wire::fields::WireSquare>>, min_items = 1, max_items = 1000)]
                targets: Option<$crate::wire::read::Capped<$crate::wire::fields::WireSquare, { $crate::limits::LISTED_TARGETS }>>,
                /// `true`: only the next of `targets` is collected by a landing. By default any is,
                /// repeats count once, and an uncollected one stops a slide and a pawn's push.
                ordered: Option<bool>,
                #[schema(value_type = Option<$crate::wire::fields::GoalWord>)]
                goal: Option<$crate::wire::read::Word<$crate::wire::fields::GoalWord>>,
                movers: Option<$crate::wire::fields::WireMovers>,
                #[schema(value_type = Option<$crate::wire::fields::Notation>)]
                notation: Option<$crate::wire::read::Word<$crate::wire::fields::Notation>>,
                /// Add `puzzle` to the answer: the task in words, the pieces, and the request as understood.
                describe: Option<bool>,
                $($own_fields)*
            }
        }

        impl $name<'_> {
            fn setup_and_goal(
                &self,
                output: &$crate::wire::output::Output,
                limit: Option<$crate::limits::SideLimit>,
                budget: &$crate::budget::Budget,
            ) -> $crate::wire::problem::Result<($crate::wire::fields::OwnedSetup, $crate::rules::Goal)> {
                if self.from.is_none() && self.movers.is_none() {
                    return Err($crate::wire::problem::Problem::missing("from").into());
                } else if self.describe == Some(true) && output.is_picture() {
                    let detail = "`describe` is for JSON; leave it out, and add solution=false for the task as a caption";
                    return Err($crate::wire::problem::Problem::invalid("/describe", detail).into());
                }
                let setup = $crate::wire::fields::SetupFields { movers: self.movers.as_ref(), ..self.setup_fields() };
                let owned = setup.build(output.limit(limit), budget)?;
                let goal = $crate::wire::fields::GoalFields {
                    to: self.to,
                    to_any: self.to_any.as_ref().map(|list| &list.0[..]),
                    targets: self.targets.as_ref().map(|list| &list.0[..]),
                    ordered: self.ordered == Some(true),
                    goal: self.goal.map(|word| word.0),
                };
                let goal = goal.resolve(owned.coordinates)?;
                Ok((owned, goal))
            }
        }
    };
}
pub(crate) use with_goal_fields;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GoalWord {
    Check,
    Mate,
    CaptureAll,
    Fork,
    Stalemate,
    Castle,
    AnyMove,
}

vocabulary!(GoalWord {
    "check" => Check,
    "mate" => Mate,
    "capture_all" => CaptureAll,
    "fork" => Fork,
    "stalemate" => Stalemate,
    "castle" => Castle,
    "any_move" => AnyMove,
});

impl From<GoalWord> for Goal {
    fn from(word: GoalWord) -> Self {
        match word {
            GoalWord::Check => Self::Check,
            GoalWord::Mate => Self::Mate,
            GoalWord::CaptureAll => Self::CaptureAll,
            GoalWord::Fork => Self::Fork,
            GoalWord::Stalemate => Self::Stalemate,
            GoalWord::Castle => Self::Castle,
            GoalWord::AnyMove => Self::AnyMove,
        }
    }
}

pub struct GoalFields<'a> {
    pub to: Option<WireSquare>,
    pub to_any: Option<&'a [WireSquare]>,
    pub targets: Option<&'a [WireSquare]>,
    pub ordered: bool,
    pub goal: Option<GoalWord>,
}

impl GoalFields<'_> {
    pub fn resolve(&self, coordinates: Coordinates) -> Result<Goal> {
        let refuse = |pointer: &str, detail: &str| Err(Problem::invalid(pointer, detail).into());
        match (self.to, self.targets, self.to_any, self.goal) {
            (Some(to), None, None, None) => Ok(Goal::To(coordinates.resolve(to, Input::To)?)),
            (None, Some(targets), None, None) => {
                let goal = if self.ordered {
                    Goal::InOrder
                } else {
                    Goal::AnyOrder
                };
                Ok(goal(coordinates.resolve_all(targets, Input::Target)?))
            }
            (None, None, ..) if self.ordered => refuse(
                "/ordered",
                "`ordered` is for `targets`; give those, or leave it out",
            ),
            (None, None, Some(squares), None) => Ok(Goal::ToAny(
                coordinates.resolve_all(squares, Input::ToAnyEntry)?,
            )),
            (None, None, None, Some(word)) => Ok(word.into()),
            (None, None, None, None) => refuse(
                "/to",
                "`to` is missing; give it, or `targets`, `to_any` or `goal`",
            ),
            (to, targets, to_any, goal) => {
                let fields = [
                    ("to", to.is_some()),
                    ("targets", targets.is_some()),
                    ("to_any", to_any.is_some()),
                    ("goal", goal.is_some()),
                ];
                let given: Vec<&str> = fields
                    .into_iter()
                    .filter_map(|(name, is_given)| is_given.then_some(name))
                    .collect();
                let message = format!("give either `{}` or `{}`, not both", given[0], given[1]);
                refuse(&format!("/{}", given[1]), &message)
            }
        }
    }
}
