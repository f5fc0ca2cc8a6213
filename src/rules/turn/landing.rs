//! The second half of a move: whether the mover may land on a square, and what that achieves.

use super::Turn;
use crate::board::{Army, Bitboard, Role, Square};
use crate::error::Result;
use crate::rules::aftermath::Aftermath;
use crate::rules::chessboard::Chessboard;
use crate::rules::choices::Captures;
use crate::rules::exchange::{value, value_on};
use crate::rules::goal::CheckedGoal;
use crate::rules::special::Castling;
use crate::rules::state::{Fault, Progress, Ruling};

const WORK_PER_LOOK_AHEAD: u64 = 2;

#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub from: Square,
    pub to: Square,
    /// What the mover is afterwards.
    pub role: Role,
}

impl<'a> Turn<'a> {
    /// The progress after a mover that is no pawn has landed on `to`, if it may.
    #[inline]
    pub fn land(&self, to: Square) -> Result<Option<Progress>> {
        let progress = self.collect(to);
        // Only for a pawn does it matter where the move began.
        let (from, role) = (to, self.role);
        let landing = Landing { from, to, role };
        Ok(self
            .judge(landing, progress, progress != self.progress)?
            .ok())
    }

    /// Whether a move whose way is clear would be legal if `to` were the one target.
    #[inline]
    pub fn could_end_on(&self, from: Square, to: Square) -> Result<bool> {
        for &role in self.roles_on(to) {
            if self
                .judge(Landing { from, to, role }, self.progress, true)?
                .is_ok()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    pub(super) fn collect(&self, to: Square) -> Progress {
        if self.board.is_some() && !self.due.has(to) {
            return self.progress;
        }
        let has_mover = |square: Square| {
            self.teammates
                .is_some_and(|others| others.squares().has(square))
        };
        self.puzzle.goal.collect(self.progress, to, has_mover)
    }

    /// Judges a landing that `collects` a target or does not, and adds what else it achieves to
    /// `progress`.
    #[inline]
    pub(super) fn judge(
        &self,
        landing: Landing,
        mut progress: Progress,
        collects: bool,
    ) -> Result<Ruling<Progress>> {
        let (puzzle, color, to) = (self.puzzle, self.puzzle.setup.color, landing.to);
        let Some(board) = &self.board else {
            let is_wall = puzzle.setup.board.is_wall(to);
            return Ok(if is_wall {
                Err(Fault::Blocked)
            } else {
                Ok(progress)
            });
        };
        let mut victim = to;
        if self.rights.any() && !board.walls.has(to) {
            victim = board
                .taken_en_passant(color, self.role, landing.from, to)
                .unwrap_or(to);
        }
        if self.enemies.has(victim) {
            let may_capture = match puzzle.captures {
                Captures::None => false,
                Captures::Target => collects,
                Captures::Any | Captures::Always => true,
            };
            if !may_capture || board.kings(!color).has(victim) {
                return Ok(Err(Fault::CaptureNotAllowed));
            }
            progress = puzzle.capture(progress, victim);
        } else if board.solid().has(to) {
            return Ok(Err(Fault::Blocked));
        } else if puzzle.captures == Captures::Always {
            return Ok(Err(Fault::MustCapture));
        }
        if puzzle.looks_ahead {
            return self.look_ahead(board, landing, progress, collects);
        }
        Ok(Ok(progress))
    }

    #[expect(clippy::inline_always, reason = "each caller uses only a part of it")]
    #[inline(always)]
    pub(super) fn aftermath(
        &self,
        before: &Chessboard<'a>,
        landing: Landing,
        scored: bool,
    ) -> Aftermath<'a> {
        let (Landing { from, to, role }, setup) = (landing, self.puzzle.setup);
        let mut after = Aftermath {
            board: *before,
            color: setup.color,
            movers: self.teammates.map_or(Bitboard::EMPTY, Army::squares) | Bitboard::of(to),
            landed_on: to,
            has_castled: false,
            has_captured: false,
            gain: 0,
            scored,
        };
        after.board.land(setup.color, self.role, from, to, role);
        if let Some(castling) = Castling::of_move(setup.color, self.role, from, to) {
            after.movers = after.movers & !Bitboard::of(castling.rook_from())
                | Bitboard::of(castling.rook_to());
            (after.landed_on, after.has_castled) = (castling.rook_to(), true);
        }
        if self.puzzle.counts_material {
            let victim = before.taken_en_passant(setup.color, self.role, from, to);
            let captured = value_on(before, victim.unwrap_or(to));
            after.has_captured = captured > 0;
            after.gain = captured + value(role) - value(self.role);
        }
        after
    }

    /// The rules that concern the board after a move.
    fn look_ahead(
        &self,
        before: &Chessboard<'a>,
        landing: Landing,
        mut progress: Progress,
        collects: bool,
    ) -> Result<Ruling<Progress>> {
        let mut after = self.aftermath(before, landing, collects);
        let puzzle = self.puzzle;
        // A FEN may have any number of kings.
        puzzle.meter.spend(WORK_PER_LOOK_AHEAD.max(puzzle.kings))?;
        if puzzle.has_own_king && self.attacks_on_king(&after, landing.to).next().is_some() {
            return Ok(Err(Fault::KingExposed));
        }
        if let CheckedGoal::Feat(feat) = puzzle.goal {
            match feat.judge(&after, puzzle.meter)? {
                Ok(true) => (progress.collected, after.scored) = (1, true),
                Ok(false) => {}
                Err(fault) => return Ok(Err(fault)),
            }
        }
        let is_unsafe =
            after.has_threat(puzzle.setup.rules.get_safety(), puzzle.meter, |_, _| true)?;
        Ok(if is_unsafe {
            Err(Fault::Attacked)
        } else {
            Ok(progress)
        })
    }

    /// Each square on which a king is attacked after a move to `to`, with its attackers. A king that
    /// castles must not be attacked where it started or where it crossed, either.
    #[inline]
    pub(super) fn attacks_on_king(
        &self,
        after: &Aftermath<'_>,
        to: Square,
    ) -> impl Iterator<Item = (Square, Bitboard)> {
        let (color, castling) = (after.color, Castling { king_to: to });
        let mut passed = Bitboard::EMPTY;
        if after.has_castled {
            passed = Bitboard::of(castling.king_from()) | Bitboard::of(castling.rook_to());
        }
        let attacked = move |square: Square| {
            let before = self.board.as_ref().filter(|_| passed.has(square));
            (
                square,
                before.unwrap_or(&after.board).attackers(square, !color),
            )
        };
        let squares = (after.board.kings(color) | passed).squares();
        squares
            .map(attacked)
            .filter(|(_, attackers)| attackers.any())
    }
}
