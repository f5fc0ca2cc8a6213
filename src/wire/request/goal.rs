//! From `to`, `to_any`, `targets` and `goal` to the library's `Goal`.

use super::{BoardCache, BoardOptions, OwnedSetup, Request};
use crate::budget::Budget;
use crate::error::Input;
use crate::limits::SideLimit;
use crate::rules::Goal;
use crate::wire::output::Output;
use crate::wire::problem::{Problem, Result};
use crate::wire::read::{Flag, Word};

/// Resolving a target, and looking for its repeats. A batch does that anew for each query.
const WORK_PER_LISTED_SQUARE: u64 = 4;

impl Request<'_> {
    /// The question of `/min-steps` and `/review`. `limit` caps the board's side, unless the answer is a picture.
    pub fn setup_and_goal(
        &self,
        output: &Output<'_>,
        limit: Option<SideLimit>,
        cache: BoardCache<'_>,
        budget: &Budget,
    ) -> Result<(OwnedSetup, Goal)> {
        if Flag::is_set(self.describe) && output.is_picture() {
            let detail = "`describe` is for JSON; leave it out, and add solution=false for the task as a caption";
            return Err(Problem::invalid("/describe", detail).into());
        }
        let options = BoardOptions {
            limit: output.limit(limit),
            takes_to: true,
            cache,
        };
        let owned = OwnedSetup::new(self, options, budget)?;
        match (owned.has_mover(), &self.fen) {
            (true, _) => {}
            (false, None) => return Err(Problem::missing("from").into()),
            (false, Some(_)) if self.piece.is_some() => {
                let detail = r#"`from` is missing; give the square of the `piece`, or replace that with "movers": "all" for the whole side"#;
                return Err(Problem::invalid("/from", detail).into());
            }
            (false, Some(_)) => {
                let detail = r#"`from` is missing; give the square of the piece that moves, or "movers": "all" for the whole side"#;
                return Err(Problem::invalid("/from", detail).into());
            }
        }
        let listed = self
            .targets
            .iter()
            .chain(&self.to_any)
            .map(|squares| squares.0.len() as u64);
        for length in listed {
            budget.spend(WORK_PER_LISTED_SQUARE * length)?;
        }
        let goal = self.goal(&owned)?;
        Ok((owned, goal))
    }

    fn goal(&self, owned: &OwnedSetup) -> Result<Goal> {
        let refuse = |pointer: &str, detail: &str| Err(Problem::invalid(pointer, detail).into());
        let coordinates = owned.coordinates;
        let to = owned.to(self)?;
        let is_ordered = Flag::is_set(self.ordered);
        match (to, &self.targets, &self.to_any, self.goal) {
            (Some(to), None, None, None) => Ok(Goal::To(to)),
            (None, Some(targets), None, None) => {
                let targets = coordinates.resolve_all(&targets.0, Input::Target)?;
                if is_ordered {
                    Ok(Goal::InOrder(targets))
                } else {
                    Ok(Goal::AnyOrder(targets))
                }
            }
            (None, None, None, _) if is_ordered => refuse(
                "/ordered",
                "`ordered` is for `targets`; give those, or leave it out",
            ),
            (None, None, Some(squares), None) => Ok(Goal::ToAny(
                coordinates.resolve_all(&squares.0, Input::ToAnyEntry)?,
            )),
            (None, None, None, Some(Word(word))) => Ok(word.into()),
            (None, None, None, None) => refuse(
                "/to",
                "`to` is missing; give it, or `targets`, `to_any` or `goal`",
            ),
            // At least two are given.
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
