//! The general search: partial-expansion A* over the rules' legal moves, for any movers and any goal.
//!
//! | File | Job |
//! |---|---|
//! | `a_star` | The search itself. Without a lower bound it is a breadth-first search |
//! | `nodes` | The states that it has reached |
//! | `marking` | Which of those lie on a shortest route |
//! | `lower_bound` | The heuristic, from `held_karp` for targets and from `posts` for attacks |
//! | `relaxed` | The simplified board on which those two count moves |
//! | `territory` | Where the movers can ever be, and which pieces stay, for that board |
//! | `reachability` | A flood fill, which proves that there is no route many times as fast as A* |
//! | `state_space` | How many states there are, and so when that flood fill is worth trying |

mod a_star;
mod held_karp;
mod lower_bound;
mod marking;
mod nodes;
mod posts;
mod reachability;
mod relaxed;
mod small_set;
mod state_space;
mod territory;

pub(super) use a_star::{AStar, Step};
pub(super) use lower_bound::LowerBound;
pub(super) use reachability::{Limits, Reachability};
pub(super) use state_space::StateSpace;

use a_star::Stop;

use super::giving_up::advised;
use super::routes::{Scope, ShortestRoutes};
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::rules::Puzzle;

/// A* always has this much work before a flood fill is thought of, and this much for each placement of the
/// movers. That is a small part of what the flood fill would take.
const LEAST_HEAD_START: u64 = 30_000;
const HEAD_START_PER_PLACEMENT: u64 = 1;
/// With more placements than this, a flood fill is only the last resort.
const MOST_PLACEMENTS: u64 = 10_000_000;
const FLOOD_WORK_PER_PLACEMENT: u64 = 80;
/// Under a second.
const MOST_FLOOD_WORK: u64 = 60_000_000;
/// As a last resort it has less, but enough for all the states that a breadth-first search has room for.
const LAST_FLOOD_WORK: u64 = 25_000_000;
/// The memory of a flood fill, together with that of an A* that waits for it.
const FLOOD_BYTES: usize = 36 << 20;
const BYTES_PER_NODE: usize = 60;

pub(super) enum Outcome<'a> {
    /// The shortest routes, or `None` if there is no route.
    Decided(Option<ShortestRoutes<'a>>),
    /// It would take more states than were allowed.
    OutOfRoom,
}

/// A* alone, with room for this many states.
pub(super) fn a_star_only<'a>(
    puzzle: &'a Puzzle<'a>,
    scope: Scope,
    bound: &'a LowerBound,
    most_states: usize,
) -> Result<Outcome<'a>> {
    let mut a_star = AStar::new(puzzle, scope, bound, most_states)?;
    match a_star.run(|_| false)? {
        Stop::Decided => Ok(Outcome::Decided(a_star.into_routes()?)),
        Stop::OutOfRoom | Stop::Paused => Ok(Outcome::OutOfRoom),
    }
}

/// The shortest routes, or `None` if there is no route.
pub(super) fn search<'a>(
    puzzle: &'a Puzzle<'a>,
    scope: Scope,
    bound: &'a LowerBound,
) -> Result<Option<ShortestRoutes<'a>>> {
    let mut turns = Turns {
        puzzle,
        scope,
        ruled_out: 0,
    };
    let error = match turns.take(bound) {
        Ok(Outcome::Decided(routes)) => return Ok(routes),
        Ok(Outcome::OutOfRoom) => too_many_states(puzzle),
        Err(error) => error,
    };
    Err(advised(error, puzzle, scope, turns.ruled_out))
}

/// A* finds a route quickly, but is slow to prove that there is none. So the engines take turns:
///
/// 1. A*, for a head start in which most routes are found.
/// 2. If the states are few enough, a flood fill. It ends the search if it proves "no".
/// 3. A* again, until it is out of room or its bound has cost too much.
/// 4. The flood fill, if it has not had its full chance.
/// 5. If the bound was the trouble, a breadth-first search.
struct Turns<'a> {
    puzzle: &'a Puzzle<'a>,
    scope: Scope,
    /// No route has so few moves.
    ruled_out: u32,
}

impl<'a> Turns<'a> {
    fn run(
        &mut self,
        a_star: &mut AStar<'a>,
        must_pause: impl Fn(&AStar<'a>) -> bool,
    ) -> Result<Stop> {
        let stop = a_star.run(must_pause);
        self.ruled_out = self.ruled_out.max(a_star.ruled_out());
        stop
    }

    fn take(&mut self, bound: &'a LowerBound) -> Result<Outcome<'a>> {
        let Self { puzzle, scope, .. } = *self;
        let began = puzzle.meter.spent();
        let has_spent = |work: u64| puzzle.meter.spent() - began >= work;
        let most_work = bound.most_work(scope.start);
        let mut a_star = AStar::new(puzzle, scope, bound, limits::GENERAL_STATES)?;
        let mut stop = self.run(&mut a_star, |_| has_spent(LEAST_HEAD_START))?;
        if stop == Stop::Decided {
            return Ok(Outcome::Decided(a_star.into_routes()?));
        }

        let space = StateSpace::of(puzzle, scope.start)?;
        let mut known = Reachability::Unknown { states: 0 };
        let mut flood_work = 0;
        if let Some(space) = space
            .as_ref()
            .filter(|space| space.placements <= MOST_PLACEMENTS)
        {
            let head_start = HEAD_START_PER_PLACEMENT * space.placements;
            stop = self.run(&mut a_star, |_| has_spent(head_start))?;
            if stop == Stop::Paused {
                flood_work = (FLOOD_WORK_PER_PLACEMENT * space.placements).min(MOST_FLOOD_WORK);
                known = space.flood(flood_limits(a_star.stored_states(), flood_work))?;
            }
        }
        if known == Reachability::Unreachable {
            return Ok(Outcome::Decided(None));
        }
        if stop == Stop::Paused {
            stop = self.run(&mut a_star, |a_star| a_star.work_on_bound > most_work)?;
        }
        if stop == Stop::Decided {
            return Ok(Outcome::Decided(a_star.into_routes()?));
        }
        drop(a_star);

        if let Some(space) = space
            && known != Reachability::Reachable
            && flood_work < LAST_FLOOD_WORK
        {
            known = space.flood(flood_limits(0, LAST_FLOOD_WORK))?;
        }
        match known {
            Reachability::Unreachable => Ok(Outcome::Decided(None)),
            _ if stop == Stop::OutOfRoom => Ok(Outcome::OutOfRoom),
            // That is more than a breadth-first search has room for, unless a limit keeps it shallow.
            Reachability::Unknown { states }
                if states > limits::GENERAL_STATES as u64
                    && puzzle.setup.rules.max_moves.is_none() =>
            {
                Ok(Outcome::OutOfRoom)
            }
            _ => a_star_only(puzzle, scope, LowerBound::NONE, limits::GENERAL_STATES),
        }
    }
}

/// For a flood fill beside a search that holds this many states.
pub(super) fn flood_limits(states_held: usize, work: u64) -> Limits {
    Limits {
        groups: FLOOD_BYTES.saturating_sub(BYTES_PER_NODE * states_held)
            / reachability::BYTES_PER_GROUP,
        work,
    }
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
