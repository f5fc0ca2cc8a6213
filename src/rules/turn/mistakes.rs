//! The moves that a pupil could try, and what is to blame when one is illegal.

use super::Turn;
use super::landing::Landing;
use crate::board::{Bitboard, Role, Square, Step};
use crate::error::Result;
use crate::rules::exchange::value_on;
use crate::rules::movement::{Movement, ride};
use crate::rules::pawn::Pawn;
use crate::rules::puzzle::Puzzle;
use crate::rules::state::{Fault, LegalMove, Reply, State};

#[derive(Default)]
pub(crate) struct Blame {
    pub attackers: Bitboard,
    pub blocker: Option<Square>,
    pub reply: Option<Reply>,
}

impl Puzzle<'_> {
    /// The moves from `state` that chess allows, whatever the puzzle's own rules say.
    pub fn playable_moves(&self, state: State) -> Result<Vec<LegalMove>> {
        if !self.setup.board.has_position() || self.is_solved(state.progress()) {
            return self.legal_moves(state);
        }
        let mut moves = Vec::new();
        for (from, role) in state.movers() {
            let playable = self.turn(state, from, role).playable(from);
            self.meter.spend(10 + 2 * playable.len() as u64)?;
            moves.extend(playable);
        }
        Ok(moves)
    }
}

impl Turn<'_> {
    /// A move as it would be if it were legal.
    #[inline]
    pub fn attempt(&self, from: Square, to: Square, role: Role) -> LegalMove {
        let color = self.puzzle.setup.color;
        let passed = (self.board.as_ref())
            .and_then(|board| board.taken_en_passant(color, self.role, from, to));
        LegalMove {
            from,
            to,
            promotion: role.piece().filter(|_| role != self.role),
            captures: self.enemies.has(passed.unwrap_or(to)),
        }
    }

    /// On one bitboard, the moves that chess allows, whatever the puzzle's own rules say.
    fn playable(&self, from: Square) -> Vec<LegalMove> {
        let (Some(board), color) = (&self.board, self.puzzle.setup.color) else {
            return Vec::new();
        };
        let barred = board.walls | board.side(color) | board.kings(!color);
        let mut moves = Vec::new();
        for to in (self.destinations(from) & !barred).squares() {
            for &role in self.roles_on(to) {
                let after = self.aftermath(board, Landing { from, to, role }, false);
                if self.attacks_on_king(&after, to).next().is_none() {
                    moves.push(self.attempt(from, to, role));
                }
            }
        }
        moves
    }

    /// What is to blame for the `fault` of a move.
    pub fn blame(&self, from: Square, to: Square, role: Role, fault: Fault) -> Result<Blame> {
        let (mut blame, puzzle) = (Blame::default(), self.puzzle);
        blame.blocker =
            (fault == Fault::Blocked).then(|| self.first_in_the_way(from, to).unwrap_or(to));
        let is_refuted = matches!(
            fault,
            Fault::KingExposed | Fault::Attacked | Fault::EarlyCheck
        );
        let Some(before) = self.board.as_ref().filter(|_| is_refuted) else {
            return Ok(blame);
        };
        let after = self.aftermath(before, Landing { from, to, role }, false);
        let (board, mut replies) = (&after.board, Vec::new());
        if fault == Fault::EarlyCheck {
            blame.reply = board
                .any_move(!after.color)
                .map(|(from, to)| Reply::on(board, from, to));
            return Ok(blame);
        } else if fault == Fault::KingExposed {
            for (to, attackers) in self.attacks_on_king(&after, to) {
                replies.extend(attackers.squares().map(|from| Reply::on(board, from, to)));
            }
        } else {
            after.has_threat(puzzle.setup.rules.get_safety(), puzzle.meter, |from, to| {
                replies.push(Reply::on(board, from, to));
                false
            })?;
        }
        blame.attackers = replies.iter().map(|reply| reply.from).collect();
        // Prefer a legal reply, then the most valuable victim, then the cheapest attacker.
        blame.reply = replies.into_iter().max_by_key(|&Reply { from, to, .. }| {
            (
                board.after(from, to).is_some(),
                value_on(board, to),
                -value_on(board, from),
            )
        });
        Ok(blame)
    }

    fn first_in_the_way(&self, from: Square, to: Square) -> Option<Square> {
        let setup = self.puzzle.setup;
        if let Some(castling) = self.castlings(from).find(|castling| castling.king_to == to) {
            let taken = (castling.between() & self.solid).squares();
            return taken.min_by_key(|square| square.x.abs_diff(from.x));
        } else if self.role == Role::Pawn {
            return Pawn::crossed(from, to).filter(|&square| self.solid.has(square));
        }
        let chess = Movement::of_role(self.role);
        let movement = if self.role == Role::Fairy {
            &setup.movement
        } else {
            &chess
        };
        if (movement.leaps().iter()).any(|&leap| setup.size().step(from, leap) == Some(to)) {
            return None;
        }
        let leads_there =
            |&&step: &&Step| ride(setup.size(), from, step, |_| false).any(|square| square == to);
        let mut way = self.ride(from, *movement.rides().iter().find(leads_there)?);
        way.find(|&square| square == to || self.is_solid(square))
    }
}
