//! The goals that name no target, and are judged by the board after a move.

use super::safety::Aftermath;
use super::state::{Fault, Ruling};
use crate::board::{Army, Bitboard, Role};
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
    Castle,
    AnyMove,
}

impl Feat {
    /// Whether it is about the one enemy king.
    pub fn needs_king(self) -> bool {
        matches!(self, Self::Check | Self::Mate | Self::Stalemate)
    }

    /// Whether a piece with these `attacks` forks the `enemies`.
    #[inline]
    pub fn forks(attacks: Bitboard, enemies: &Army) -> bool {
        Self::fork_victims(attacks, enemies).len() >= 2
    }

    /// The `enemies` among `attacks` that count towards a fork.
    #[inline]
    pub fn fork_victims(attacks: Bitboard, enemies: &Army) -> Bitboard {
        attacks & enemies.squares() & !enemies.all(Role::Pawn)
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
            Self::Fork => {
                meter.spend(after.movers.len().into())?;
                let enemies = board.position.army(enemy);
                (after.movers.squares()).any(|mover| Self::forks(board.attacks(mover), &enemies))
            }
            Self::Castle => after.has_castled,
            Self::AnyMove => true,
        }))
    }
}
