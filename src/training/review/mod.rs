//! A pupil's moves, each graded by the distance that is left after it.

mod moves;
mod reading;
mod replay;
mod report;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

pub use moves::{legal_moves, playable_moves};
pub(crate) use replay::Replay;
pub use report::{Graded, Hint, Review, Status, Verdict};

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::limits;
use crate::notation::Move;
use crate::rules::{Defence, Goal, LegalMove, Pieces, Puzzle, Reply, Rules, Setup, State};
use crate::search::{Details, Extent, Scope, ShortestRoutes, Solver, avoid_losses};

/// Grades the moves `played`, and gives hints for the next. Every shortest route counts as best.
///
/// With one mover, a first entry that is its square is skipped, so a path can be handed back as it came.
///
/// ```
/// use knight_steps::{Board, Budget, Details, Goal, Move, Rules, Setup, Size, Verdict, review};
///
/// let board = Board::open(Size::CHESS);
/// let setup = Setup::new(&board, "b1".parse()?, Rules::default())?;
/// let (goal, played) = (Goal::To("b5".parse()?), [Move::To("d2".parse()?)]);
/// let review = review(&setup, &goal, &played, Details::default(), &Budget::unlimited())?;
/// assert_eq!(review.played[0].verdict, Verdict::Slow);
/// assert_eq!((review.distance, review.extra), (Some(2), Some(2)));
/// let hint = review.next[0].legal_move;
/// assert_eq!(hint.to_string(), "d2b1");
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If a square is off the board, several movers could make a move, a limit is passed, or `budget`
/// runs out. A wrong move is no error.
pub fn review(
    setup: &Setup<'_>,
    goal: &Goal,
    played: &[Move],
    details: Details,
    budget: &Budget,
) -> Result<Review> {
    metered_review(setup, goal, played, details, &budget.meter())
}

pub(super) fn metered_review(
    setup: &Setup<'_>,
    goal: &Goal,
    played: &[Move],
    details: Details,
    meter: &Meter<'_>,
) -> Result<Review> {
    setup.size().check_limit(limits::TABLE_BOARD)?;
    details.check()?;
    let puzzle = Puzzle::new(setup, goal, meter)?;
    let replay = Replay::new(&puzzle, played)?;
    let solver = Solver::for_many_states(&puzzle);
    let state = replay.last_state();
    let made = replay.moves.len();

    // The distance left before each move, and then after the last.
    let mut left = distances_from(&solver, setup.rules, &replay.states[..made])?;
    let is_stuck = left.last() == Some(&None);
    // With a list of movers, the best next moves are read from all the shortest routes.
    let extent = if setup.has_list_of_movers() {
        Extent::AllRoutes
    } else {
        Extent::needed_for(details, false)
    };
    let routes = if is_stuck {
        None
    } else {
        solver.search(Scope::after(&puzzle, made, state, extent))?
    };
    let remaining = routes.as_ref().map(|routes| routes.distance);
    left.push(remaining);
    let mut way_on = routes
        .as_ref()
        .map(|routes| routes.describe(details, false))
        .transpose()?;

    let mut legal = if replay.has_moves_left(setup) {
        puzzle.moves(state)?
    } else {
        Vec::new()
    };
    legal.sort_unstable_by_key(|&(legal, _)| moves::order(legal));
    let next = hints(setup, &solver, routes, made, &legal)?;
    // Its memory is freed for the search that may follow.
    drop(solver);
    if let Some(route) = &mut way_on {
        avoid_losses(&puzzle, goal, state, route)?;
    }

    let par = left[0];
    let forked = match (goal, remaining) {
        (Goal::Fork, Some(0)) => Pieces::after(setup, &replay.moves).fork_victims(),
        _ => Vec::new(),
    };
    Ok(Review {
        status: status(&replay, remaining),
        distance: par,
        remaining,
        extra: remaining
            .zip(par)
            .map(|(remaining, par)| made as u32 + remaining - par),
        at: replay.moves.last().map_or(setup.from, |last| last.to),
        targets_left: puzzle.goal.left(state.progress()).collect(),
        forked,
        played: grades(&puzzle, goal, replay, &left)?,
        next,
        legal: legal.into_iter().map(|(legal, _)| legal).collect(),
        way_on,
    })
}

/// The distance from each of the `states` of a game. One that comes up again is not searched again, and after a
/// dead end nothing is.
fn distances_from(solver: &Solver<'_>, rules: Rules, states: &[State]) -> Result<Vec<Option<u32>>> {
    let mut distances = Vec::with_capacity(states.len() + 1);
    let mut known = FxHashMap::<State, Option<u32>>::default();
    for (made, &state) in states.iter().enumerate() {
        let distance = match known.entry(state) {
            _ if distances.last() == Some(&None) => None,
            Entry::Occupied(before) => before
                .get()
                .filter(|&moves| moves <= rules.moves_left(made)),
            Entry::Vacant(new) => *new.insert(solver.distance(made, state)?),
        };
        distances.push(distance);
    }
    Ok(distances)
}

/// The `legal` moves after this many have been `made`, the best first. `routes` are the shortest from there.
fn hints(
    setup: &Setup<'_>,
    solver: &Solver<'_>,
    routes: Option<ShortestRoutes<'_>>,
    made: usize,
    legal: &[(LegalMove, State)],
) -> Result<Vec<Hint>> {
    let mut hints = match routes {
        None if setup.has_list_of_movers() => Vec::new(),
        None => legal.iter().map(|&(legal, _)| hint(legal, None)).collect(),
        Some(routes) if setup.has_list_of_movers() => best_moves(&routes, legal),
        Some(routes) => {
            // Its memory is freed for the searches that follow.
            drop(routes);
            all_moves_rated(solver, made, legal)?
        }
    };
    hints.sort_by_key(|hint| (hint.remaining.unwrap_or(u32::MAX), hint.legal_move.to));
    Ok(hints)
}

fn hint(legal_move: LegalMove, remaining: Option<u32>) -> Hint {
    Hint {
        legal_move,
        remaining,
    }
}

/// The hints for a list of movers, where a search after each bad move would cost too much.
fn best_moves(routes: &ShortestRoutes<'_>, legal: &[(LegalMove, State)]) -> Vec<Hint> {
    let mut hints = Vec::new();
    for &(legal, after) in legal {
        if routes.lead_through(after, routes.distance - 1) {
            hints.push(hint(legal, Some(routes.distance - 1)));
        }
    }
    hints
}

fn all_moves_rated(
    solver: &Solver<'_>,
    made: usize,
    legal: &[(LegalMove, State)],
) -> Result<Vec<Hint>> {
    let rate =
        |&(legal, after): &(LegalMove, State)| Ok(hint(legal, solver.distance(made + 1, after)?));
    legal.iter().map(rate).collect()
}

fn status(replay: &Replay, remaining: Option<u32>) -> Status {
    match remaining {
        _ if replay.illegal.is_some() => Status::Illegal,
        Some(0) => Status::Solved,
        Some(_) => Status::InProgress,
        None => Status::Stuck,
    }
}

fn grades(
    puzzle: &Puzzle<'_>,
    goal: &Goal,
    replay: Replay,
    left: &[Option<u32>],
) -> Result<Vec<Graded>> {
    let grade = |(index, &legal): (usize, &LegalMove)| {
        let (before, after) = (replay.states[index].progress(), replay.states[index + 1]);
        let answer = match left[index + 1] {
            Some(0) => None,
            _ => refutation(puzzle, goal, replay.states[index], legal)?,
        };
        Ok(Graded {
            from: Some(legal.from),
            to: legal.to,
            legal_move: Some(legal),
            verdict: match left[index + 1] {
                None => Verdict::DeadEnd,
                Some(remaining) if left[index] == Some(remaining + 1) => Verdict::Best,
                Some(_) => Verdict::Slow,
            },
            remaining: left[index + 1],
            collected: before != after.progress()
                && puzzle.goal.newly_collected(before, after).next().is_some(),
            attackers: Vec::new(),
            blocker: None,
            reply: answer,
            attempt: Some(legal),
            fits_a_mover: true,
            bystander: None,
        })
    };
    let mut graded = (replay.moves.iter().enumerate().map(grade)).collect::<Result<Vec<_>>>()?;
    graded.extend(replay.illegal);
    Ok(graded)
}

/// The enemy's answer to a legal move that does not reach `goal`, though it looks as if it did.
fn refutation(
    puzzle: &Puzzle<'_>,
    goal: &Goal,
    state: State,
    legal: LegalMove,
) -> Result<Option<Reply>> {
    match (goal, puzzle.aftermath(state, legal)) {
        (Goal::Fork, Some(after)) if after.fork_victims().len() >= 2 => {
            Ok(match after.defence(1, puzzle.meter)? {
                Some(Defence::Reply(reply)) => Some(reply),
                Some(Defence::Stalemate) | None => None,
            })
        }
        (Goal::WinMaterial, Some(after)) if legal.captures => after.recapture(puzzle.meter),
        _ => Ok(None),
    }
}
