//! What `/min-steps` and `/review` add to the setup: who moves, and to what end.

use super::{Notation, OwnedSetup, SetupFields, SharedBoards, WireSquare};
use crate::board::Square;
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::Input;
use crate::limits::SideLimit;
use crate::rules::Goal;
use crate::wire::output::Output;
use crate::wire::problem::{Problem, Result};
use crate::wire::read::{Flag, Word};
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
                #[schema(value_type = Option<Vec<$crate::wire::fields::WireSquare>>, max_items = 1000)]
                to_any: Option<$crate::wire::fields::WireSquares<{ $crate::limits::LISTED_TARGETS }>>,
                /// In place of `to`, squares that are all to be collected by landing on them.
                #[schema(value_type = Option<Vec<$crate::wire::fields::WireSquare>>, max_items = 1000)]
                targets: Option<$crate::wire::fields::WireSquares<{ $crate::limits::LISTED_TARGETS }>>,
                /// `true`: only the next of `targets` is collected by a landing. By default any is,
                /// repeats count once, and an uncollected one stops a slide and a pawn's push.
                #[schema(value_type = Option<bool>)]
                ordered: Option<$crate::wire::read::Flag>,
                #[schema(value_type = Option<$crate::wire::fields::GoalWord>)]
                goal: Option<$crate::wire::read::Word<$crate::wire::fields::GoalWord>>,
                movers: Option<$crate::wire::fields::WireMovers>,
                #[schema(value_type = Option<$crate::wire::fields::Notation>)]
                notation: Option<$crate::wire::read::Word<$crate::wire::fields::Notation>>,
                /// Add `puzzle` to the answer: the task in words, the pieces, and the request as understood.
                #[schema(value_type = Option<bool>)]
                describe: Option<$crate::wire::read::Flag>,
                $($own_fields)*
            }
        }

        impl $name<'_> {
            fn goal_fields(&self) -> $crate::wire::fields::GoalFields<'_> {
                $crate::wire::fields::GoalFields {
                    setup: self.setup_fields(self.movers.as_ref()),
                    to: self.to,
                    to_any: self.to_any.as_ref().and_then(|list| list.unless_empty()),
                    targets: self.targets.as_ref().and_then(|list| list.unless_empty()),
                    ordered: self.ordered,
                    goal: self.goal.map(|word| word.0),
                    notation: self.notation,
                    describe: self.describe,
                }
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

#[derive(Clone, Copy)]
pub struct GoalFields<'a> {
    pub setup: SetupFields<'a>,
    pub to: Option<WireSquare>,
    pub to_any: Option<&'a [WireSquare]>,
    pub targets: Option<&'a [WireSquare]>,
    pub ordered: Option<Flag>,
    pub goal: Option<GoalWord>,
    pub notation: Option<Word<Notation>>,
    pub describe: Option<Flag>,
}

impl<'a> GoalFields<'a> {
    /// As `BoardFields::or`. A query's goal of any kind wins over the batch's.
    pub fn or(self, defaults: Self, shared: &'a SharedBoards) -> Self {
        let aimed = if self.to.is_some() || self.has_goal_without_to() {
            self
        } else {
            defaults
        };
        Self {
            setup: self.setup.or(defaults.setup, shared),
            ordered: self
                .ordered
                .or(defaults.ordered.filter(|_| aimed.targets.is_some())),
            notation: self.notation.or(defaults.notation),
            describe: self.describe.or(defaults.describe),
            ..aimed
        }
    }

    fn has_goal_without_to(&self) -> bool {
        self.to_any.is_some() || self.targets.is_some() || self.goal.is_some()
    }

    pub fn build(
        &self,
        output: &Output,
        limit: Option<SideLimit>,
        budget: &Budget,
    ) -> Result<(OwnedSetup, Goal)> {
        if Flag::is_set(self.describe) && output.is_picture() {
            let detail = "`describe` is for JSON; leave it out, and add solution=false for the task as a caption";
            return Err(Problem::invalid("/describe", detail).into());
        }
        let mut setup = self.setup;
        setup.board.takes_end = !self.has_goal_without_to();
        let owned = setup.build(output.limit(limit), budget)?;
        if owned.from.is_none() && setup.movers.is_none() {
            return Err(Problem::missing("from").into());
        }
        let goal = self.goal(owned.coordinates, owned.marked_end)?;
        Ok((owned, goal))
    }

    fn goal(&self, coordinates: Coordinates, marked_end: Option<Square>) -> Result<Goal> {
        let refuse = |pointer: &str, detail: &str| Err(Problem::invalid(pointer, detail).into());
        let (to, ordered) = (
            coordinates.resolve_marked(self.to, marked_end, Input::To)?,
            Flag::is_set(self.ordered),
        );
        match (to, self.targets, self.to_any, self.goal) {
            (Some(to), None, None, None) => Ok(Goal::To(to)),
            (None, Some(targets), None, None) => {
                let goal = if ordered {
                    Goal::InOrder
                } else {
                    Goal::AnyOrder
                };
                Ok(goal(coordinates.resolve_all(targets, Input::Target)?))
            }
            (None, None, ..) if ordered => refuse(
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
