//! Judging one move, and making the state after it.

use super::Turn;
use super::landing::Landing;
use crate::board::{Bitboard, Role, Square};
use crate::error::Result;
use crate::rules::aftermath::Aftermath;
use crate::rules::chessboard::Chessboard;
use crate::rules::pawn::Pawn;
use crate::rules::puzzle::Puzzle;
use crate::rules::state::{Fault, LegalMove, Ruling, State};

impl Puzzle<'_> {
    /// On one bitboard, all the pieces of `state`.
    pub fn board_in(&self, state: State) -> Option<Chessboard<'_>> {
        let (at, role) = state.movers().next()?;
        let mut board = self.turn(state, at, role).board?;
        board.position.put(at, self.setup.color, role);
        Some(board)
    }

    /// In a position, what follows a legal move from `state`.
    pub fn aftermath(&self, state: State, legal: LegalMove) -> Option<Aftermath<'_>> {
        let (from, role) = state.movers().find(|&(at, _)| at == legal.from)?;
        let turn = self.turn(state, from, role);
        let landing = Landing {
            from,
            to: legal.to,
            role: legal.promotion.map_or(role, Role::of),
        };
        Some(turn.aftermath(&turn.board?, landing, false))
    }
}

impl Turn<'_> {
    /// Judges any move to a square of the board, after which the mover is to be a `role`.
    pub fn play(&self, from: Square, to: Square, role: Role) -> Result<Ruling<(LegalMove, State)>> {
        let setup = self.puzzle.setup;
        let (fits_piece, is_clear) = if self.role == Role::Pawn {
            let pushes = Pawn(setup.color).pushes(from, Bitboard::EMPTY);
            let is_clear = self.destinations(from).has(to);
            (is_clear || pushes.has(to), is_clear)
        } else if let Some(board) = &self.board {
            let unhindered = board.reach(self.role, Bitboard::of(from), !Bitboard::EMPTY);
            let castles = self.castlings(from).any(|castling| castling.king_to == to);
            (
                unhindered.has(to) || castles,
                self.destinations(from).has(to),
            )
        } else {
            let (movement, size) = (&setup.movement, setup.size());
            self.puzzle
                .meter
                .spend(u64::from(size.width() + size.height()) * movement.rides().len() as u64)?;
            (
                movement
                    .destinations(size, from, |_| false)
                    .any(|square| square == to),
                movement
                    .destinations(size, from, |square| self.is_solid(square))
                    .any(|square| square == to),
            )
        };
        match (fits_piece && self.roles_on(to).contains(&role), is_clear) {
            (false, _) => Ok(Err(Fault::NotAMove)),
            (true, false) => Ok(Err(Fault::Blocked)),
            (true, true) => self.play_unobstructed(from, to, role),
        }
    }

    /// Judges a move whose way is clear.
    #[inline]
    pub fn play_unobstructed(
        &self,
        from: Square,
        to: Square,
        role: Role,
    ) -> Result<Ruling<(LegalMove, State)>> {
        let landing = Landing { from, to, role };
        if self.may_move_specially() {
            return self.play_with_rights(landing);
        }
        let progress = self.collect(to);
        let ruling = self.judge(landing, progress, progress != self.progress)?;
        Ok(ruling.map(|progress| {
            let legal = LegalMove {
                from,
                to,
                promotion: role.piece().filter(|_| role != self.role),
                captures: self.enemies.has(to),
            };
            let next = match self.teammates {
                Some(others) => State::Several {
                    progress,
                    movers: others.with(to, role),
                    rights: self.rights.after(self.puzzle.setup.color, from),
                },
                None => State::One {
                    progress,
                    at: to,
                    role,
                },
            };
            (legal, next)
        }))
    }

    /// The same where the move may be a special one. The board after it tells where
    /// the movers are.
    #[inline(never)]
    fn play_with_rights(&self, landing: Landing) -> Result<Ruling<(LegalMove, State)>> {
        let Landing { from, to, role } = landing;
        let color = self.puzzle.setup.color;
        let Some(before) = &self.board else {
            return Ok(Err(Fault::NotAMove));
        };
        let after = self.aftermath(before, landing, false);
        let movers = after.board.position.army(color).without(!after.movers);
        let victim = before.taken_en_passant(color, self.role, from, to);
        // Where the enemies are the targets, en passant collects the one beside the square landed on.
        let collected = match victim {
            Some(victim) if self.puzzle.targets_all => victim,
            _ => to,
        };
        let has_mover = |square: Square| after.movers.has(square);
        let mut progress = self
            .puzzle
            .goal
            .collect(self.progress, collected, has_mover);
        if after.has_castled {
            progress = self
                .puzzle
                .goal
                .collect(progress, after.landed_on, has_mover);
        }
        let legal = self.attempt(from, to, role);
        let rights = self.rights.after(color, from);
        let ruling = self.judge(landing, progress, progress != self.progress)?;
        Ok(ruling.map(|progress| {
            (
                legal,
                State::Several {
                    progress,
                    movers,
                    rights,
                },
            )
        }))
    }
}
