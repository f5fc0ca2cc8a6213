//! What a coach expects of a named exercise's drill, beyond what its fields can say.
//!
//! Each test looks at most one reply and one exchange ahead. The cheap conditions come first, since most
//! random positions fail.

use super::lesson::TEMPTING_GAIN;
use crate::board::{Color, Role, Square};
use crate::budget::Meter;
use crate::error::{Result, none_if_over_limit};
use crate::rules::{
    ANYWHERE, Aftermath, Castling, Chessboard, Goal, LegalMove, Puzzle, Rules, Setup, State,
    can_win, gain,
};
use crate::search::ShortestRoutes;

/// Whether a drill is good enough to hand out.
pub(super) type Standard = fn(&Solved<'_>) -> Result<bool>;

/// The least that a fork or a capture must win: a piece for a pawn, or a rook for a lesser piece.
const CLEAR_GAIN: i32 = 2;
/// With more ways out of check, a pupil need not look for one.
const MOST_ESCAPES: usize = 2;

/// A drill with all its shortest routes.
pub(super) struct Solved<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub routes: &'a ShortestRoutes<'a>,
    pub start: Chessboard<'a>,
    /// The square and the role of the piece that the drill is about, if it has one.
    pub piece: Option<(Square, Role)>,
}

/// For an exercise that asks no more than `is_direct`.
pub(super) const NONE: Standard = |_| Ok(true);

/// What every exercise asks: no promotion, and no check before the last move.
pub(super) fn is_direct(drill: &Solved<'_>) -> Result<bool> {
    drill.routes.all_moves(|state, legal, next| {
        let gives_check = || {
            let after = drill.puzzle.aftermath(state, legal);
            after.is_some_and(|after| after.board.checkers(!after.color).any())
        };
        Ok(
            legal.promotion.is_none()
                && (drill.puzzle.is_solved(next.progress()) || !gives_check()),
        )
    })
}

/// The piece gives the mate itself, and does not just uncover it.
pub(super) fn mate(drill: &Solved<'_>) -> Result<bool> {
    drill.all_last_moves(|_, after| {
        Ok(drill.is_by_its_piece(after) && after.board.checkers(!after.color).has(after.landed_on))
    })
}

/// The fork wins clearly after every reply, with no help from a discovered check, and nothing simpler would.
pub(super) fn fork(drill: &Solved<'_>) -> Result<bool> {
    let wins = |_, after: &Aftermath<'_>| {
        Ok(drill.is_by_its_piece(after)
            && after
                .board
                .checkers(!after.color)
                .squares()
                .all(|at| at == after.landed_on)
            && after.defence(CLEAR_GAIN, drill.meter())?.is_none()
            && !drill.has_mate_in_one(&after.board, !after.color)?)
    };
    Ok(drill.all_last_moves(wins)?
        && drill
            .routes
            .all_moves(|state, _, _| match drill.puzzle.board_in(state) {
                Some(board) => Ok(!drill.has_something_better(&board, TEMPTING_GAIN)?),
                None => Ok(false),
            })?)
}

/// The piece is free for the taking, and another capture is there to be turned down.
pub(super) fn free_piece(drill: &Solved<'_>) -> Result<bool> {
    let is_free = |_, after: &Aftermath<'_>| {
        Ok(drill.is_by_its_piece(after) && after.gain >= CLEAR_GAIN && drill.is_calm(after)?)
    };
    let is_poor_capture = |(legal, next): &(LegalMove, State)| {
        legal.captures && !drill.puzzle.is_solved(next.progress())
    };
    Ok(drill.all_last_moves(is_free)?
        && drill
            .puzzle
            .moves(drill.puzzle.start())?
            .iter()
            .any(is_poor_capture)
        && !drill.has_mate_in_one(&drill.start, drill.color())?)
}

/// The piece is really in danger. At most half of its moves save it, and each of the others really loses.
pub(super) fn rescue(drill: &Solved<'_>) -> Result<bool> {
    let (start, color, meter) = (&drill.start, drill.color(), drill.meter());
    let Some((from, role)) = drill.piece else {
        return Ok(false);
    };
    let safe = drill.puzzle.legal_moves(drill.puzzle.start())?;
    let mut tries = 0;
    if role == Role::King {
        let can_move = |at: Square| {
            start
                .destinations(at)
                .squares()
                .any(|to| start.after(at, to).is_some())
        };
        let others = start.side(color) & !start.kings(color);
        if start.checkers(color).is_empty() || others.squares().any(can_move) {
            return Ok(false);
        }
        tries = start.destinations(from).len() as usize;
    } else if start.checkers(color).any() || !can_win(start, from, !color, CLEAR_GAIN, meter)? {
        return Ok(false);
    } else {
        for to in start.destinations(from).squares() {
            let Some(after) = start.after(from, to) else {
                continue;
            };
            tries += 1;
            let took = gain(start, from, to, &after);
            if safe.iter().all(|legal| legal.to != to)
                && !can_win(&after, to, !color, took + 1, meter)?
            {
                return Ok(false);
            }
        }
    }
    Ok(2 * safe.len() <= tries
        && !drill.has_something_better(start, 1)?
        && drill.all_last_moves(|_, after| drill.is_calm(after))?)
}

#[derive(PartialEq)]
enum WayOut {
    Flight,
    Block,
    Capture,
    /// A pupil could call that either flight or capture.
    CaptureByKing,
}

pub(super) fn king_flees(drill: &Solved<'_>) -> Result<bool> {
    is_only_way_out(drill, &WayOut::Flight)
}

pub(super) fn piece_blocks(drill: &Solved<'_>) -> Result<bool> {
    is_only_way_out(drill, &WayOut::Block)
}

pub(super) fn piece_captures(drill: &Solved<'_>) -> Result<bool> {
    is_only_way_out(drill, &WayOut::Capture)
}

fn is_only_way_out(drill: &Solved<'_>, wanted: &WayOut) -> Result<bool> {
    let (kings, checkers) = (
        drill.start.kings(drill.color()),
        drill.start.checkers(drill.color()),
    );
    let way = |legal: &LegalMove| match (kings.has(legal.from), checkers.has(legal.to)) {
        (true, false) => WayOut::Flight,
        (false, false) => WayOut::Block,
        (false, true) => WayOut::Capture,
        (true, true) => WayOut::CaptureByKing,
    };
    let moves = drill.puzzle.legal_moves(drill.puzzle.start())?;
    Ok(checkers.len() == 1
        && moves.len() <= MOST_ESCAPES
        && moves.iter().all(|legal| way(legal) == *wanted)
        && drill.all_last_moves(|_, after| drill.is_calm(after))?)
}

pub(super) fn castles_short(drill: &Solved<'_>) -> Result<bool> {
    castles(drill, true)
}

pub(super) fn castles_long(drill: &Solved<'_>) -> Result<bool> {
    castles(drill, false)
}

/// Castling is a sound move, and no other cries out to be played.
fn castles(drill: &Solved<'_>, is_kingside: bool) -> Result<bool> {
    let is_sound = |legal: LegalMove, after: &Aftermath<'_>| {
        Ok(Castling { king_to: legal.to }.is_kingside() == is_kingside && drill.is_calm(after)?)
    };
    Ok(drill.all_last_moves(is_sound)?
        && !drill.has_something_better(&drill.start, TEMPTING_GAIN)?)
}

impl Solved<'_> {
    fn color(&self) -> Color {
        self.puzzle.setup.color
    }

    fn meter(&self) -> &Meter<'_> {
        self.puzzle.meter
    }

    /// Whether `holds` for each move that ends a solution.
    fn all_last_moves(
        &self,
        mut holds: impl FnMut(LegalMove, &Aftermath<'_>) -> Result<bool>,
    ) -> Result<bool> {
        self.routes.all_moves(
            |state, legal, next| match self.puzzle.aftermath(state, legal) {
                Some(after) if self.puzzle.is_solved(next.progress()) => holds(legal, &after),
                _ => Ok(true),
            },
        )
    }

    fn is_by_its_piece(&self, after: &Aftermath<'_>) -> bool {
        let moved = after.board.position.at(after.landed_on);
        self.piece
            .is_none_or(|(_, role)| moved == Some((after.color, role)))
    }

    /// Whether the movers' side has a mate in one, or a capture that wins so many `points`.
    fn has_something_better(&self, board: &Chessboard<'_>, points: i32) -> Result<bool> {
        Ok(
            board.has_capture_winning(self.color(), points, self.meter())?
                || self.has_mate_in_one(board, self.color())?,
        )
    }

    /// Whether the game goes on after a move, and the enemy can neither win material nor mate.
    fn is_calm(&self, after: &Aftermath<'_>) -> Result<bool> {
        let (board, enemy) = (&after.board, !after.color);
        Ok(!board.has_capture_winning(enemy, 1, self.meter())?
            && board.any_move(enemy).is_some()
            && !self.has_mate_in_one(board, enemy)?)
    }

    fn has_mate_in_one(&self, pieces: &Chessboard<'_>, color: Color) -> Result<bool> {
        if pieces.side(color).is_empty() || pieces.kings(!color).len() != 1 {
            return Ok(false);
        }
        let mut board = self.puzzle.setup.board.clone();
        board.position = Some(pieces.position);
        let search = || {
            let setup = Setup::with_all_movers(&board, Rules::default().color(color))?;
            let puzzle = Puzzle::new(&setup, &Goal::Mate, self.meter())?;
            let mates = |next: State| puzzle.is_solved(next.progress());
            Ok(puzzle
                .find_move_onto(puzzle.start(), &ANYWHERE, true, mates)?
                .is_some())
        };
        // With more pieces than chess has, it cannot be ruled out.
        Ok(none_if_over_limit(search())?.unwrap_or(true))
    }
}
