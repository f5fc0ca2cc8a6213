//! The pieces of a setup, followed from move to move on a board of any size.

use crate::board::{Color, Role, Square};
use crate::rules::{Castling, Chessboard, LegalMove, Setup};

/// A piece where it stands.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub square: Square,
    pub color: Color,
    pub role: Role,
    /// For a mover, its number, which it keeps as it moves.
    pub mover: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Pieces<'a> {
    setup: &'a Setup<'a>,
    movers: Vec<Square>,
    /// If the board is one bitboard.
    board: Option<Chessboard<'a>>,
}

impl<'a> Pieces<'a> {
    pub fn at_start(setup: &'a Setup<'a>) -> Self {
        Self {
            setup,
            movers: setup.movers(),
            board: setup.chessboard(),
        }
    }

    /// Makes a move, and returns the number of its mover.
    pub fn play(&mut self, legal: LegalMove) -> usize {
        let number = self.mover_on(legal.from).unwrap_or(0);
        let castling = self
            .on(legal.from)
            .and_then(|piece| Castling::of_move(piece.color, piece.role, legal.from, legal.to));
        if let Some(castling) = castling
            && let Some(rook) = self.mover_on(castling.rook_from())
        {
            self.movers[rook] = castling.rook_to();
        }
        self.movers[number] = legal.to;
        if let Some(board) = &mut self.board {
            board.play(legal);
        }
        number
    }

    pub fn movers(&self) -> &[Square] {
        &self.movers
    }

    fn mover_on(&self, square: Square) -> Option<usize> {
        self.movers.iter().position(|&at| at == square)
    }

    pub fn on(&self, square: Square) -> Option<Placed> {
        let mover = self.mover_on(square);
        let (color, role) = match &self.board {
            Some(board) => board.position.at(square)?,
            None => mover.map(|_| {
                (
                    self.setup.color(),
                    self.setup.piece().map_or(Role::Fairy, Role::of),
                )
            })?,
        };
        Some(Placed {
            square,
            color,
            role,
            mover,
        })
    }

    /// Every piece, the movers last.
    pub fn all(&self) -> impl Iterator<Item = Placed> {
        let occupied = (self.board.iter()).flat_map(|board| board.position.occupied().squares());
        let others = occupied.filter(|square| !self.movers.contains(square));
        (others.chain(self.movers.iter().copied())).filter_map(|square| self.on(square))
    }

    /// The squares that the enemy attacks or defends with the movers lifted off, sorted.
    pub fn attacked(&self) -> Vec<Square> {
        self.board.map_or(Vec::new(), |mut board| {
            board.position.clear(self.movers.iter().copied().collect());
            board.attacked_by(!self.setup.color()).sorted()
        })
    }
}
