//! Whether a drill teaches what its goal claims.

use super::candidate::Candidate;
use super::retraction::could_be_given;
use crate::board::Bitboard;
use crate::error::Result;
use crate::rules::{Goal, Pawn, Puzzle, Safety, Setup, can_win, gain, is_double_attack};
use crate::search::ShortestRoutes;

/// A fork is beside the point if a capture wins this much at the start.
pub(super) const TEMPTING_GAIN: i32 = 2;
const WORK_PER_CAPTURE: u64 = 6;

/// How well a drill teaches. The least is the best.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lesson {
    #[default]
    Good,
    /// A fork that wins nothing, an escape from no danger, or a drill that every move solves.
    MissesThePoint,
    /// A mover that must stay safe starts attacked, though that is not what the drill is about.
    StartsAttacked,
}

/// What the start alone shows. `None` if the random pieces make a position that chess cannot have.
pub(super) fn of_start(setup: &Setup<'_>, candidate: &Candidate) -> Option<Lesson> {
    let (Some(board), color) = (setup.chessboard(), setup.color) else {
        return Some(Lesson::Good);
    };
    let is_escape = candidate.goal == Goal::AnyMove;
    let is_in_check = board.checkers(color).any();
    let has_wrong_check = || {
        board.checkers(!color).any() || is_in_check && !(is_escape && could_be_given(&board, color))
    };
    if candidate.has_pieces() && has_wrong_check() {
        return None;
    }
    let must_stay_safe = match setup.rules.get_safety() {
        Safety::None => false,
        // Every move reaches this goal, so the rule forbids none.
        Safety::EnRoute => !is_escape,
        _ => true,
    };
    let attackers = (setup.army().squares().squares()).fold(Bitboard::EMPTY, |all, mover| {
        all | board.attackers(mover, !color)
    });
    let placed: Bitboard = candidate
        .enemies
        .iter()
        .map(|&(square, _)| square)
        .collect();
    Some(if is_escape {
        let has_danger = is_in_check || must_stay_safe && attackers.any();
        let could_have_danger =
            candidate.has_pieces() && (must_stay_safe || board.kings(color).any());
        if has_danger || !could_have_danger {
            Lesson::Good
        } else {
            Lesson::MissesThePoint
        }
    } else if must_stay_safe && (attackers & placed).any() {
        Lesson::StartsAttacked
    } else {
        Lesson::Good
    })
}

/// Whether every one of the shortest `routes` ends in a fork that wins material, with no promotion on
/// the way and no easy capture in its place.
pub(super) fn is_winning_fork(puzzle: &Puzzle<'_>, routes: &ShortestRoutes<'_>) -> Result<bool> {
    if has_tempting_capture(puzzle)? || has_promotion(routes)? {
        return Ok(false);
    }
    routes.all_moves(|state, legal, next| {
        if !puzzle.is_solved(next.progress()) {
            return Ok(true);
        }
        match puzzle.aftermath(state, legal) {
            Some(after) => Ok(after.defence(1, puzzle.meter)?.is_none()),
            None => Ok(false),
        }
    })
}

/// Whether a lone pawn would fork two enemies from a square ahead: on its file, or on the next with a
/// capture. That is much quicker to tell than its par, and nearly all forks by a pawn are of this kind.
pub(super) fn has_fork_ahead(setup: &Setup<'_>) -> bool {
    let Some(board) = setup.chessboard() else {
        return false;
    };
    let (pawn, start) = (Pawn(setup.color), setup.start());
    let enemies = board.position.army(!setup.color);
    let posts = Pawn(!setup.color).attacks(enemies.squares());
    posts.squares().any(|post| {
        post.x.abs_diff(start.x) <= enemies.squares().has(post).into()
            && pawn.rank(post) > pawn.rank(start)
            && is_double_attack(pawn.attacks(Bitboard::of(post)), &enemies)
    })
}

pub(super) fn has_promotion(routes: &ShortestRoutes<'_>) -> Result<bool> {
    Ok(!routes.all_moves(|_, legal, _| Ok(legal.promotion.is_none()))?)
}

fn has_tempting_capture(puzzle: &Puzzle<'_>) -> Result<bool> {
    let (setup, enemy) = (puzzle.setup, !puzzle.setup.color);
    let Some(board) = setup.chessboard() else {
        return Ok(false);
    };
    for from in setup.army().squares().squares() {
        for to in (board.destinations(from) & board.side(enemy)).squares() {
            puzzle.meter.spend(WORK_PER_CAPTURE)?;
            let Some(after) = board.after(from, to) else {
                continue;
            };
            let needed_back = gain(&board, from, to, &after) - TEMPTING_GAIN + 1;
            if !can_win(&after, to, enemy, needed_back, puzzle.meter)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
