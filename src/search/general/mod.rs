//! The general search: partial-expansion A* over the rules' legal moves, for any movers and any goal.
//!
//! | File | Job |
//! |---|---|
//! | `a_star` | The search itself. Without a lower bound it is a breadth-first search |
//! | `nodes` | The states that it has reached |
//! | `marking` | Which of those lie on a shortest route |
//! | `lower_bound` | The heuristic, from `held_karp` for targets and from `posts` for attacks |
//! | `relaxed` | The simplified board on which those two count moves |

mod a_star;
mod held_karp;
mod lower_bound;
mod marking;
mod nodes;
mod posts;
mod relaxed;
mod small_set;

pub(super) use a_star::{AStar, Step};
pub(super) use lower_bound::LowerBound;

use super::routes::{Extent, ShortestRoutes};
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::rules::{Puzzle, State};

pub(super) enum Outcome<'a> {
    /// The shortest routes, or `None` if there is no route.
    Decided(Option<ShortestRoutes<'a>>),
    /// It would take more states than were allowed.
    OutOfRoom,
}

pub(super) fn search<'a>(
    puzzle: &'a Puzzle<'a>,
    start: State,
    bound: &'a LowerBound,
    extent: Extent,
    most_states: usize,
) -> Result<Outcome<'a>> {
    let mut a_star = AStar::new(puzzle, start, bound, most_states)?;
    let most_work = bound.most_work(start);
    loop {
        match a_star.step()? {
            Step::OutOfRoom => return Ok(Outcome::OutOfRoom),
            Step::Finished => break,
            Step::Expanded { .. } if a_star.distance.is_some() => {
                // For all the shortest routes, the round goes on to its end.
                if extent != Extent::AllRoutes {
                    break;
                }
            }
            Step::Expanded { .. } if a_star.work_on_bound > most_work => {
                drop(a_star);
                return search(puzzle, start, LowerBound::NONE, extent, most_states);
            }
            Step::Expanded { .. } => {}
        }
    }
    Ok(Outcome::Decided(a_star.into_routes(extent)?))
}

/// The error for a question that has run out of room, where no other engine can take it.
pub(super) fn too_many_states(puzzle: &Puzzle<'_>) -> Error {
    let input = if puzzle.setup.has_several_movers() {
        Input::Movers
    } else {
        Input::Captures
    };
    let message = format!(
        "this question needs more than {} states (movers, enemies left, targets left); \
         use fewer movers or targets, or capture only targets",
        limits::GENERAL_STATES
    );
    Error::limit(input, message)
}
