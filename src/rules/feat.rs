//! The goals that name no target, and are judged by a move and the board after it.

use super::aftermath::Aftermath;
use super::state::{Fault, Ruling};
use crate::budget::Meter;
use crate::error::Result;

/// Trying the enemy's moves until one is legal.
const WORK_PER_ESCAPE: u64 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feat {
    Check,
    Mate,
    Stalemate,
    Fork,
    WinMaterial,
    Castle,
    AnyMove,
}

impl Feat {
    /// Whether it is about the one enemy king.
    pub fn needs_king(self) -> bool {
        matches!(self, Self::Check | Self::Mate | Self::Stalemate)
    }

    /// Whether a position can show it, so that it may hold before any move.
    pub fn can_hold_at_start(self) -> bool {
        matches!(self, Self::Check | Self::Mate | Self::Stalemate)
    }

    /// Whether it matters how much a move took.
    pub fn counts_material(self) -> bool {
        matches!(self, Self::Fork | Self::WinMaterial)
    }

    /// Whether the move achieves it, or the fault of a move that spoils it.
    #[inline]
    pub(super) fn judge(self, after: &Aftermath<'_>, meter: &Meter<'_>) -> Result<Ruling<bool>> {
        let (board, enemy) = (&after.board, !after.color);
        let is_check = || board.checkers(enemy).any();
        let is_stuck = || {
            meter
                .spend(WORK_PER_ESCAPE)
                .map(|()| board.any_move(enemy).is_none())
        };
        Ok(Ok(match self {
            Self::Check => is_check(),
            Self::Mate if !is_check() => false,
            Self::Mate if is_stuck()? => true,
            Self::Stalemate if !is_check() => is_stuck()?,
            Self::Mate | Self::Stalemate => return Ok(Err(Fault::EarlyCheck)),
            Self::Fork => after.is_fork(meter)?,
            Self::WinMaterial => after.has_captured && after.recapture(meter)?.is_none(),
            Self::Castle => after.has_castled,
            Self::AnyMove => true,
        }))
    }
}
