//! What a search for a goal can still tell when it gives up: how many moves are too few.

use super::routes::Scope;
use crate::error::{Error, ErrorKind};
use crate::rules::{CheckedGoal, Puzzle};
use crate::words::counted;

/// Rewrites the advice of an `error` that has ended a search, which had found no route of up to `ruled_out` moves.
pub(super) fn advised(error: Error, puzzle: &Puzzle<'_>, scope: Scope, ruled_out: u32) -> Error {
    let has_goal = matches!(puzzle.goal, CheckedGoal::Feat(_)) || puzzle.targets_all;
    let has_given_up = matches!(
        error.kind(),
        ErrorKind::LimitExceeded | ErrorKind::DeadlineExceeded
    );
    if !has_goal || !has_given_up || ruled_out == 0 {
        return error;
    }
    let whence = if scope.start == puzzle.start() {
        ""
    } else {
        " from one of the positions on the way"
    };
    let (cause, moves) = (error.cause(), counted(ruled_out, "move"));
    let message = format!(
        "{cause}, and there is no route of up to {moves}{whence}; for an answer in time, set `max_moves` to {ruled_out} or less"
    );
    error.with_message(message)
}
