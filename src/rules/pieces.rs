//! The pieces of a setup, followed from move to move on a board of any size.

use super::chessboard::Chessboard;
use super::fork::fork_victims;
use super::setup::Setup;
use super::special::Castling;
use super::state::LegalMove;
use crate::board::{Color, Piece, Role, Square};

/// A piece where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedPiece {
    /// Its square.
    pub square: Square,
    /// What it is, unless it was given as a [`Movement`](crate::Movement).
    pub piece: Option<Piece>,
    /// Its side.
    pub color: Color,
    /// Whether it may move.
    pub is_mover: bool,
}

impl PlacedPiece {
    pub(crate) fn role(self) -> Role {
        self.piece.map_or(Role::Fairy, Role::of)
    }
}

#[derive(Clone)]
pub(crate) struct Pieces<'a> {
    setup: &'a Setup<'a>,
    /// Each keeps its place in the list as it moves.
    pub movers: Vec<Square>,
    /// If the board is one bitboard.
    pub board: Option<Chessboard<'a>>,
    landed_on: Option<Square>,
}

impl<'a> Pieces<'a> {
    pub fn after(setup: &'a Setup<'a>, moves: &[LegalMove]) -> Self {
        let mut pieces = Self {
            setup,
            movers: setup.movers(),
            board: setup.chessboard(),
            landed_on: None,
        };
        for &legal in moves {
            pieces.play(legal);
        }
        pieces
    }

    pub fn play(&mut self, legal: LegalMove) {
        let number = self
            .movers
            .iter()
            .position(|&at| at == legal.from)
            .unwrap_or(0);
        let castling = self.castling(legal);
        self.landed_on = Some(castling.map_or(legal.to, Castling::rook_to));
        if let Some(castling) = castling {
            for rook in self
                .movers
                .iter_mut()
                .filter(|at| **at == castling.rook_from())
            {
                *rook = castling.rook_to();
            }
        }
        self.movers[number] = legal.to;
        if let Some(board) = &mut self.board {
            board.play(legal);
        }
    }

    /// The castling that a move would be.
    pub fn castling(&self, legal: LegalMove) -> Option<Castling> {
        let piece = self.on(legal.from)?;
        Castling::of_move(piece.color, piece.role(), legal.from, legal.to)
    }

    pub fn on(&self, square: Square) -> Option<PlacedPiece> {
        let is_mover = self.movers.contains(&square);
        let (color, role) = match &self.board {
            Some(board) => board.position.at(square)?,
            None => is_mover.then_some((self.setup.color, self.setup.role))?,
        };
        Some(PlacedPiece {
            square,
            piece: role.piece().or(self.setup.piece),
            color,
            is_mover,
        })
    }

    /// Every piece, the movers last.
    pub fn all(&self) -> impl Iterator<Item = PlacedPiece> {
        let occupied = (self.board.iter()).flat_map(|board| board.position.occupied().squares());
        let others = occupied.filter(|square| !self.movers.contains(square));
        (others.chain(self.movers.iter().copied())).filter_map(|square| self.on(square))
    }

    /// What a mover's move takes, if it is a capture. On an empty square that is one en passant.
    pub fn taken_by(&self, legal: LegalMove) -> Option<PlacedPiece> {
        let passed = || self.on(Square::new(legal.to.x, legal.from.y));
        self.on(legal.to).or_else(passed)
    }

    /// What the enemy's move from `from` to `to` would capture, en passant too.
    pub fn victim_of(&self, from: Square, to: Square) -> Option<PlacedPiece> {
        let piece = self.on(from)?;
        let passed = (self.board?).taken_en_passant(piece.color, piece.role(), from, to);
        self.on(passed.unwrap_or(to))
    }

    /// The piece that made the last move. After castling, that is the rook.
    pub fn just_moved(&self) -> Option<PlacedPiece> {
        self.on(self.landed_on?)
    }

    /// The enemies other than pawns that the piece just moved attacks, sorted.
    pub fn fork_victims(&self) -> Vec<Square> {
        let (Some(board), Some(forker)) = (&self.board, self.landed_on) else {
            return Vec::new();
        };
        let enemies = board.position.army(!self.setup.color);
        fork_victims(board.attacks(forker), &enemies).sorted()
    }

    /// The squares that the enemy attacks or defends with the movers lifted off, sorted.
    pub fn attacked(&self) -> Vec<Square> {
        self.board.map_or(Vec::new(), |mut board| {
            board.position.clear(self.movers.iter().copied().collect());
            board.attacked_by(!self.setup.color).sorted()
        })
    }
}
