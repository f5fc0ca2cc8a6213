//! What makes a move a fork.
//!
//! The piece just moved, the *forker*, attacks two or more enemy pieces other than pawns. And either that
//! is the textbook fork, or it wins material whatever the enemy replies. Neither test alone finds all the
//! forks of real games: the first misses two pieces that defend each other, and the second a fork that
//! the enemy can put off with a check.

use super::aftermath::Aftermath;
use super::exchange::{WORK_PER_LOOK, gain, value};
use super::pawn::Pawn;
use super::state::Reply;
use crate::board::{Army, Bitboard, Role, Square};
use crate::budget::Meter;
use crate::error::Result;

const WORK_PER_REPLY: u64 = 8;

/// How the enemy keeps a move from winning material.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Defence {
    Reply(Reply),
    Stalemate,
}

/// The `enemies` among `attacks` that count towards a fork.
#[inline]
pub(super) fn fork_victims(attacks: Bitboard, enemies: &Army) -> Bitboard {
    attacks & enemies.squares() & !enemies.all(Role::Pawn)
}

/// Whether a piece with these `attacks` attacks two `enemies` that count. Every fork does.
#[inline]
pub(crate) fn is_double_attack(attacks: Bitboard, enemies: &Army) -> bool {
    fork_victims(attacks, enemies).len() >= 2
}

impl Aftermath<'_> {
    /// The enemies other than pawns that the piece just moved attacks.
    #[inline]
    pub fn fork_victims(&self) -> Bitboard {
        let enemies = self.board.position.army(!self.color);
        fork_victims(self.board.attacks(self.landed_on), &enemies)
    }

    #[inline]
    pub fn is_fork(&self, meter: &Meter<'_>) -> Result<bool> {
        Ok(self.fork_victims().len() >= 2
            && (self.is_textbook_fork(meter)? || self.defence(1, meter)?.is_none()))
    }

    /// Two victims are each the king, worth more than the forker, or undefended. And every capture of the
    /// forker wins the enemy less than the move took.
    fn is_textbook_fork(&self, meter: &Meter<'_>) -> Result<bool> {
        let (board, enemy) = (&self.board, !self.color);
        let role_at = |square: Square| board.position.at(square).map(|(_, role)| role);
        let forker = role_at(self.landed_on).filter(|&role| role != Role::King);
        // A piece behind the forker defends, since the forker leaves its square to capture.
        let mut without_forker = *board;
        without_forker.position.clear(Bitboard::of(self.landed_on));
        let is_threatened = |&victim: &Square| match role_at(victim) {
            Some(Role::King) => true,
            Some(role) if forker.is_some_and(|forker| value(role) > value(forker)) => true,
            _ => without_forker.attackers(victim, enemy).is_empty(),
        };
        let victims = self.fork_victims();
        meter.spend(WORK_PER_LOOK * u64::from(victims.len()))?;
        Ok(
            victims.squares().filter(is_threatened).count() >= 2
                && self.recapture(meter)?.is_none(),
        )
    }

    /// How the enemy keeps the side that moved from ending `margin` points ahead, counting what the move
    /// took, what the reply takes, and then the best capture with its exchange. There is no defence to mate.
    ///
    /// Captures of the piece just moved are tried first and then the moves of its victims, since those
    /// are the likeliest to work, and the easiest to understand. Castling is not tried.
    pub fn defence(&self, margin: i32, meter: &Meter<'_>) -> Result<Option<Defence>> {
        let (board, enemy) = (&self.board, !self.color);
        let captures = self
            .squares_to_capture_on()
            .flat_map(|to| (board.captures_on(to, enemy)).map(move |(from, _)| (from, to)));
        let victims = self.fork_victims();
        let pieces = (victims.squares()).chain((board.side(enemy) & !victims).squares());
        let others = pieces.flat_map(|from| {
            let landings = board.destinations(from) & !Bitboard::of(self.landed_on);
            landings.squares().map(move |to| (from, to))
        });

        let mut has_reply = false;
        for (from, to) in captures.chain(others) {
            meter.spend(WORK_PER_REPLY)?;
            let (Some(mut after), Some((_, role))) =
                (board.after(from, to), board.position.at(from))
            else {
                continue;
            };
            has_reply = true;
            let choices = match role {
                Role::Pawn => Pawn(enemy).roles_on(to),
                _ => std::slice::from_ref(&role),
            };
            for &becomes in choices {
                after.position.put(to, enemy, becomes);
                let wanted = margin + gain(board, from, to, &after) - self.gain;
                if !after.has_capture_winning(self.color, wanted, meter)? {
                    let promotion = becomes.piece().filter(|_| becomes != role);
                    return Ok(Some(Defence::Reply(Reply {
                        from,
                        to,
                        promotion,
                    })));
                }
            }
        }
        Ok((!has_reply && board.checkers(enemy).is_empty()).then_some(Defence::Stalemate))
    }
}
