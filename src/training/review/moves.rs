//! The moves that can follow those played.

use std::cmp::Reverse;

use super::replay::Replay;
use crate::board::Role;
use crate::budget::Budget;
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::notation::Move;
use crate::rules::{Goal, LegalMove, Puzzle, Setup, State};

/// The moves that the rules allow after the moves `played`, sorted by their squares. Unlike
/// [`review`](crate::review), it searches nothing. The goal decides what may be captured, and once it is reached
/// or the moves are used up, no move is legal.
///
/// ```
/// use knight_steps::{Board, Budget, Goal, Rules, Setup, Size, legal_moves};
///
/// let board = Board::open(Size::CHESS);
/// let setup = Setup::new(&board, "a1".parse()?, Rules::default())?;
/// let moves = legal_moves(&setup, &Goal::To("h8".parse()?), &[], &Budget::unlimited())?;
/// assert_eq!(moves.iter().map(ToString::to_string).collect::<Vec<_>>(), ["a1b3", "a1c2"]);
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// As for [`review`](crate::review), and if a move played is illegal.
pub fn legal_moves(
    setup: &Setup<'_>,
    goal: &Goal,
    played: &[Move],
    budget: &Budget,
) -> Result<Vec<LegalMove>> {
    moves_after(setup, goal, played, budget, |puzzle, state| {
        puzzle.legal_moves(state)
    })
}

/// The moves that chess allows after the moves `played`, whatever [`Captures`](crate::Captures),
/// [`Safety`](crate::Safety) and the goal say. A board offers these, so that a pupil can make a
/// mistake and learn from it.
///
/// Walls and stars still block, special moves can be turned off, and none is left once the goal is
/// reached or the moves are used up.
///
/// # Errors
/// As for [`legal_moves`].
pub fn playable_moves(
    setup: &Setup<'_>,
    goal: &Goal,
    played: &[Move],
    budget: &Budget,
) -> Result<Vec<LegalMove>> {
    moves_after(setup, goal, played, budget, |puzzle, state| {
        puzzle.playable_moves(state)
    })
}

fn moves_after(
    setup: &Setup<'_>,
    goal: &Goal,
    played: &[Move],
    budget: &Budget,
    list: impl FnOnce(&Puzzle<'_>, State) -> Result<Vec<LegalMove>>,
) -> Result<Vec<LegalMove>> {
    setup.size().check_limit(limits::TABLE_BOARD)?;
    let meter = budget.meter();
    let puzzle = Puzzle::new(setup, goal, &meter)?;
    let replay = Replay::new(&puzzle, played)?;
    if replay.illegal.is_some() {
        let input = Input::PlayedMove(replay.entries[replay.moves.len()]);
        return Err(Error::invalid(
            input,
            "this move is illegal; a review tells why",
        ));
    }
    if !replay.has_moves_left(setup) {
        return Ok(Vec::new());
    }
    let mut moves = list(&puzzle, replay.last_state())?;
    moves.sort_unstable_by_key(|&legal| order(legal));
    Ok(moves)
}

/// By the squares, and promotions from the queen down.
pub(super) fn order(legal: LegalMove) -> impl Ord {
    (legal.from, legal.to, Reverse(legal.promotion.map(Role::of)))
}
