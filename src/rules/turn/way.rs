//! The first half of a move: the squares to which the way is clear.

use super::Turn;
use crate::board::{Bitboard, Role, Square, Step};
use crate::rules::chessboard::Chessboard;
use crate::rules::movement::ride;
use crate::rules::pawn::Pawn;
use crate::rules::special::Castling;

impl Turn<'_> {
    /// On one bitboard, the squares to which the way is clear from any of `from`, for a mover
    /// that is no pawn.
    #[inline]
    pub fn reach(&self, from: Bitboard) -> Bitboard {
        let reach =
            |board: &Chessboard<'_>| board.reach(self.role, from, !self.solid) & !board.walls;
        self.board.as_ref().map_or(Bitboard::EMPTY, reach)
    }

    /// The reverse: the squares from which the way is clear to any of `to`.
    #[inline]
    pub fn reach_back(&self, to: Bitboard) -> Bitboard {
        match &self.board {
            Some(board) if self.puzzle.setup.piece.is_none() => {
                board.fairy.reversed().reach(to, !self.solid) & !board.walls
            }
            _ => self.reach(to),
        }
    }

    /// On one bitboard, the squares to which the way is clear from `from`.
    #[inline]
    pub fn destinations(&self, from: Square) -> Bitboard {
        if self.role == Role::Pawn {
            let pawn = Pawn(self.puzzle.setup.color);
            let passed: Bitboard = self
                .board
                .iter()
                .filter_map(|board| board.en_passant)
                .collect();
            return pawn.pushes(from, self.solid)
                | pawn.attacks(Bitboard::of(from)) & (self.solid | passed);
        }
        let mut reach = self.reach(Bitboard::of(from));
        if self.may_move_specially() {
            let clear = self
                .castlings(from)
                .filter(|castling| (castling.between() & self.solid).is_empty());
            reach |= clear.map(|castling| castling.king_to).collect();
        }
        reach
    }

    /// A superset of the squares on which the mover would give check. A special move, a promotion or a
    /// discovery may do so anywhere.
    #[inline]
    pub(super) fn might_check(&self) -> Bitboard {
        let enemy = !self.puzzle.setup.color;
        match &self.board {
            Some(board) if !self.may_move_specially() && board.checkers(enemy).is_empty() => {
                match self.role {
                    Role::Pawn => {
                        Pawn(enemy).attacks(board.kings(enemy)) | Pawn(!enemy).last_rank()
                    }
                    _ => self.reach_back(board.kings(enemy)),
                }
            }
            _ => !Bitboard::EMPTY,
        }
    }

    /// Whether the mover is of a kind that the rights left could give a special move.
    #[inline]
    pub(super) fn may_move_specially(&self) -> bool {
        match self.role {
            Role::King => self.rights.any(),
            Role::Pawn => self.rights.has_en_passant(),
            _ => false,
        }
    }

    /// The ways of castling to which the mover on `from` has a right, whatever is in the way.
    pub fn castlings(&self, from: Square) -> impl Iterator<Item = Castling> {
        (self.rights.castlings(self.puzzle.setup.color))
            .filter(move |castling| castling.king_from() == from)
    }

    /// The squares along one step of a ride to which the way is clear.
    #[inline]
    pub fn ride(&self, from: Square, step: Step) -> impl Iterator<Item = Square> {
        ride(self.puzzle.setup.size(), from, step, |square| {
            self.is_solid(square)
        })
    }

    #[inline]
    pub(super) fn is_solid(&self, square: Square) -> bool {
        if self.board.is_some() {
            return self.solid.has(square);
        }
        self.puzzle.setup.board.is_wall(square)
            || self.puzzle.goal.has_solid_targets() && self.collect(square) != self.progress
    }
}
