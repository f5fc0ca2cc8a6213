//! A pupil's moves, each graded by the distance that is left after it.

mod moves;
mod replay;
mod report;

pub use moves::{legal_moves, playable_moves};
pub(crate) use replay::Replay;
pub use report::{Graded, Hint, Review, Status, Verdict};

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::limits;
use crate::notation::Move;
use crate::rules::{Goal, LegalMove, Puzzle, Setup};
use crate::search::{Details, Extent, Solver};

/// Grades the moves `played`, and gives hints for the next. Every shortest route counts as best.
///
/// A first entry that is the start square is skipped, so a path can be handed back as it came.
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
    let (solver, state) = (Solver::for_many_states(&puzzle), replay.last_state());

    // The distance left before each move, and then after the last.
    let mut left = Vec::with_capacity(replay.states.len());
    let is_stuck = |left: &[Option<u32>]| left.last() == Some(&None);
    for &earlier in &replay.states[..replay.moves.len()] {
        left.push(if is_stuck(&left) {
            None
        } else {
            solver.distance(earlier)?
        });
    }
    let has_team = setup.has_list_of_movers();
    let extent = if has_team {
        Extent::AllRoutes
    } else {
        Extent::needed_for(details, false)
    };
    let routes = if is_stuck(&left) {
        None
    } else {
        solver.search(state, extent)?
    };
    let remaining = routes.as_ref().map(|routes| routes.distance);
    left.push(remaining);

    let mut legal = puzzle.moves(state)?;
    legal.sort_unstable_by_key(|&(legal, _)| moves::order(legal));
    let hint = |legal_move: LegalMove, remaining: Option<u32>| Hint {
        to: legal_move.to,
        legal_move,
        remaining,
    };
    let mut next = Vec::new();
    // A search after each bad move of several movers would cost too much.
    if let Some(routes) = routes.as_ref().filter(|_| has_team) {
        let best = legal
            .iter()
            .filter(|&&(_, after)| routes.lead_through(after, routes.distance - 1));
        next.extend(best.map(|&(legal, _)| hint(legal, Some(routes.distance - 1))));
    }
    let way_on = routes
        .map(|routes| routes.describe(details, false))
        .transpose()?;
    for &(legal, after) in legal.iter().filter(|_| !has_team) {
        next.push(hint(
            legal,
            if is_stuck(&left) {
                None
            } else {
                solver.distance(after)?
            },
        ));
    }
    next.sort_by_key(|hint| (hint.remaining.unwrap_or(u32::MAX), hint.to));

    let moves_made = replay.moves.len() as u32;
    Ok(Review {
        status: match remaining {
            _ if replay.illegal.is_some() => Status::Illegal,
            Some(0) => Status::Solved,
            Some(_) => Status::InProgress,
            None => Status::Stuck,
        },
        distance: left[0],
        remaining,
        extra: remaining
            .zip(left[0])
            .map(|(remaining, par)| moves_made + remaining - par),
        at: replay.moves.last().map_or(setup.from, |last| last.to),
        targets_left: puzzle.goal.left(state.progress()).collect(),
        played: grades(&puzzle, replay, &left),
        next,
        legal: legal.into_iter().map(|(legal, _)| legal).collect(),
        way_on,
    })
}

fn grades(puzzle: &Puzzle<'_>, replay: Replay, left: &[Option<u32>]) -> Vec<Graded> {
    let grade = |(index, &legal): (usize, &LegalMove)| {
        let (before, after) = (replay.states[index].progress(), replay.states[index + 1]);
        Graded {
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
            captured: legal.captures,
            attackers: Vec::new(),
            blocker: None,
            reply: None,
            attempt: Some(legal),
        }
    };
    let mut graded: Vec<Graded> = replay.moves.iter().enumerate().map(grade).collect();
    graded.extend(replay.illegal);
    graded
}
