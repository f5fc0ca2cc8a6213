//! Whether a move leaves the enemy a capture that the chosen `Safety` forbids.

use super::aftermath::Aftermath;
use super::choices::Safety;
use super::exchange::{WORK_PER_LOOK, can_win, gain};
use crate::board::{Bitboard, Square};
use crate::budget::Meter;
use crate::error::Result;

impl Aftermath<'_> {
    /// Whether the enemy has a capture that `safety` forbids and that `is_wanted`, by its two squares.
    #[inline]
    pub(super) fn has_threat(
        &self,
        safety: Safety,
        meter: &Meter<'_>,
        mut is_wanted: impl FnMut(Square, Square) -> bool,
    ) -> Result<bool> {
        let (board, color, moved) = (&self.board, self.color, self.landed_on);
        let mut victims = match safety {
            Safety::None => return Ok(false),
            Safety::EnRoute if self.scored => return Ok(false),
            Safety::Always | Safety::EnRoute => {
                let mut attackers = board.attackers(moved, !color).squares();
                return Ok(attackers.any(|from| is_wanted(from, moved)));
            }
            Safety::NoLoss => Bitboard::of(moved),
            Safety::Untouchable | Safety::Protected | Safety::NoLossAnywhere => board.side(color),
        };
        // For many pieces, one look at all the enemy's attacks is quicker than one at each piece.
        if victims.len() > 3 {
            meter.spend(2 * WORK_PER_LOOK)?;
            victims &= board.attacked_by(!color);
        }
        for to in victims.squares().chain(board.en_passant) {
            meter.spend(WORK_PER_LOOK)?;
            for (from, after) in board.captures_on(to, !color) {
                meter.spend(2 * WORK_PER_LOOK)?;
                let is_forbidden = match safety {
                    Safety::Protected => after.captures_on(to, color).next().is_none(),
                    Safety::NoLoss | Safety::NoLossAnywhere => {
                        let loss = gain(board, from, to, &after) - self.gain;
                        !can_win(&after, to, color, loss, meter)?
                    }
                    _ => true,
                };
                if is_forbidden && is_wanted(from, to) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
