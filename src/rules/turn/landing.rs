//! The second half of a move: whether the mover may land on a square, and what that achieves.

use super::{Ruling, Turn};
use crate::board::{Bitboard, Role, Square};
use crate::error::Result;
use crate::rules::chessboard::Chessboard;
use crate::rules::choices::Captures;
use crate::rules::goal::CheckedGoal;
use crate::rules::safety::Aftermath;
use crate::rules::state::{Fault, Progress};

const WORK_PER_LOOK_AHEAD: u64 = 2;
/// Trying the enemy's ways out of a check.
const WORK_PER_CHECK: u64 = 10;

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

    /// The enemies to blame for the `fault` of a move.
    pub fn culprits(&self, from: Square, to: Square, role: Role, fault: Fault) -> Result<Bitboard> {
        let setup = self.puzzle.setup;
        let after = |board| self.aftermath(board, Landing { from, to, role }, false);
        match (&self.board, fault) {
            (Some(board), Fault::KingExposed) => Ok(after(board).board.checkers(setup.color)),
            (Some(board), Fault::Attacked) => {
                after(board).threats(setup.rules.safety, self.puzzle.meter)
            }
            _ => Ok(Bitboard::EMPTY),
        }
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
        if self.enemies.has(to) {
            let may_capture = match puzzle.captures {
                Captures::None => false,
                Captures::Target => collects,
                Captures::Any | Captures::Always => true,
            };
            if !may_capture || board.kings(!color).has(to) {
                return Ok(Err(Fault::CaptureNotAllowed));
            }
            progress = puzzle.capture(progress, to);
        } else if board.solid().has(to) {
            return Ok(Err(Fault::Blocked));
        } else if puzzle.captures == Captures::Always {
            return Ok(Err(Fault::MustCapture));
        }
        if puzzle.looks_ahead {
            return self.look_ahead(self.aftermath(board, landing, collects), progress);
        }
        Ok(Ok(progress))
    }

    #[inline]
    fn aftermath(&self, before: &Chessboard<'a>, landing: Landing, scored: bool) -> Aftermath<'a> {
        let color = self.puzzle.setup.color;
        let mut board = *before;
        board.land(color, self.role, landing.from, landing.to, landing.role);
        Aftermath {
            board,
            color,
            landed_on: landing.to,
            captured: before.position.army(!color).role_at(landing.to),
            scored,
        }
    }

    /// The rules that concern the board after a move.
    fn look_ahead(
        &self,
        mut after: Aftermath<'_>,
        mut progress: Progress,
    ) -> Result<Ruling<Progress>> {
        let (puzzle, color) = (self.puzzle, after.color);
        // A FEN may have any number of kings.
        let kings = u64::from((after.board.kings(color) | after.board.kings(!color)).len());
        puzzle.meter.spend(WORK_PER_LOOK_AHEAD.max(kings))?;
        if after.board.checkers(color).any() {
            return Ok(Err(Fault::KingExposed));
        }
        if matches!(puzzle.goal, CheckedGoal::Check | CheckedGoal::Mate)
            && after.board.checkers(!color).any()
        {
            if matches!(puzzle.goal, CheckedGoal::Mate) {
                puzzle.meter.spend(WORK_PER_CHECK)?;
                if !after.board.is_mated(!color) {
                    return Ok(Err(Fault::EarlyCheck));
                }
            }
            (progress.collected, after.scored) = (1, true);
        }
        let threats = after.threats(puzzle.setup.rules.safety, puzzle.meter)?;
        Ok(if threats.any() {
            Err(Fault::Attacked)
        } else {
            Ok(progress)
        })
    }
}
