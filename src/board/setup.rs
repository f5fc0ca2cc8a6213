//! The mover on its square, and the rules that it moves by.

use std::borrow::Cow;

use super::sides::Sides;
use super::{Board, Color, Piece, Role, Size, Square, Step, bitboard};
use crate::error::{Error, Result};
use crate::limits;

/// Which enemy pieces the mover may capture. The enemy king is never captured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Captures {
    /// None.
    None,
    /// Only by a move that collects a target.
    #[default]
    Target,
    /// Any.
    Any,
}

/// Whether the mover may land on a square that the enemy attacks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Safety {
    /// It may.
    #[default]
    None,
    /// It never may.
    Always,
    /// It may only by a move that collects a target.
    EnRoute,
}

/// Who moves, and how. The default is the piece that a FEN has on the start, or else a knight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rules {
    pub(crate) piece: Option<Piece>,
    pub(crate) color: Option<Color>,
    pub(crate) captures: Captures,
    pub(crate) safety: Safety,
}

impl Rules {
    /// Sets the mover. If a FEN has a piece on the start, it must be this one.
    #[must_use]
    pub fn piece(mut self, piece: Piece) -> Self {
        self.piece = Some(piece);
        self
    }

    /// Sets the side of a mover placed on an empty square; by default the FEN's side to move.
    #[must_use]
    pub fn color(mut self, color: Color) -> Self {
        self.color = Some(color);
        self
    }

    /// Sets what may be captured.
    #[must_use]
    pub fn captures(mut self, captures: Captures) -> Self {
        self.captures = captures;
        self
    }

    /// Sets where the mover may land.
    #[must_use]
    pub fn safety(mut self, safety: Safety) -> Self {
        self.safety = safety;
        self
    }
}

/// A piece on a board, ready to move. Every question but the tour starts from one.
#[derive(Debug, Clone)]
pub struct Setup<'a> {
    pub(crate) board: &'a Board,
    pub(crate) from: Square,
    pub(crate) piece: Piece,
    pub(crate) color: Color,
    pub(crate) captures: Captures,
    pub(crate) safety: Safety,
    pub(crate) steps: Cow<'static, [Step]>,
    pub(super) sides: Option<Sides>,
}

impl<'a> Setup<'a> {
    /// Puts the mover on `from`.
    ///
    /// # Errors
    /// If `from` is off the board, a wall or a pawn; if `rules` disagree with the FEN's piece on
    /// it, or name no piece where the FEN has none; or if a limit is passed.
    pub fn new(board: &'a Board, from: Square, rules: Rules) -> Result<Self> {
        board.size.require(from, "/from")?;
        if board.is_wall(from) {
            let message = "`from` is a wall; start elsewhere or remove that wall";
            return Err(Error::invalid("/from", message));
        }
        let (color, piece) = mover(board, from, rules)?;
        piece.check()?;
        if matches!(piece, Piece::Leaper(..)) {
            board.size.within(limits::SEARCH_BOARD)?;
        }

        let sides = board.position.as_ref().map(|position| {
            let free = board.free.as_ref();
            let walls = free.map_or(0, |free| !free.bits[free.layout.tile(from)]);
            Sides::new(position, walls, from, color)
        });
        let enemies = sides.as_ref().map_or(0, |sides| sides.enemies.count_ones());
        if rules.captures == Captures::Any && enemies > limits::CAPTURABLE_ENEMIES {
            let most = limits::CAPTURABLE_ENEMIES;
            let message =
                format!("capturing any piece allows {most} enemies, and the FEN has {enemies}");
            return Err(Error::limit("/captures", message));
        }

        Ok(Self {
            board,
            from,
            piece,
            color,
            captures: rules.captures,
            safety: rules.safety,
            steps: piece.steps(),
            sides,
        })
    }

    /// The squares that the enemy attacks or defends with the mover lifted off, sorted.
    #[must_use]
    pub fn attacked(&self) -> Vec<Square> {
        let squares = self.sides.iter().flat_map(|_| Size::CHESS.squares());
        squares.filter(|&square| self.is_attacked(square)).collect()
    }

    pub(crate) fn is_attacked(&self, square: Square) -> bool {
        self.sides.as_ref().is_some_and(|sides| {
            sides.attackers(bitboard::bit(square) & !sides.walls, sides.enemies, 0) != 0
        })
    }

    /// Whether the mover can never land on `square`, whatever it captures first.
    pub(crate) fn is_barred(&self, square: Square) -> bool {
        let barred = |sides: &Sides| match self.captures {
            Captures::None => sides.own | sides.enemies,
            Captures::Target | Captures::Any => sides.own | sides.enemies & sides.kings,
        };
        self.board.is_wall(square)
            || self.sides.as_ref().map_or(0, barred) & bitboard::bit(square) != 0
    }

    pub(crate) fn size(&self) -> Size {
        self.board.size
    }

    /// The squares that a move along `step` could end on if nothing were in the way.
    #[inline]
    pub(crate) fn line(&self, from: Square, step: Step) -> impl Iterator<Item = Square> + use<> {
        let size = self.size();
        let length = if self.piece.slides() { usize::MAX } else { 1 };
        let next = move |&square: &Square| size.step(square, step);
        std::iter::successors(next(&from), next).take(length)
    }
}

fn mover(board: &Board, from: Square, rules: Rules) -> Result<(Color, Piece)> {
    let Some(position) = &board.position else {
        let color = rules.color.unwrap_or(Color::White);
        return Ok((color, rules.piece.unwrap_or(Piece::Knight)));
    };
    match (position.at(from), rules.piece) {
        (None, Some(piece)) => Ok((rules.color.unwrap_or(position.side_to_move), piece)),
        (None, None) => Err(Error::invalid(
            "/from",
            format!(
                "the FEN has nothing on {from}; start on a piece, or give `piece` to place one"
            ),
        )),
        (Some((_, Role::Pawn)), _) => Err(Error::invalid(
            "/from",
            format!(
                "the FEN has a pawn on {from}, and a pawn cannot be the mover; choose another piece"
            ),
        )),
        (Some((color, Role::Piece(piece))), named) => {
            let conflict = |field: &str| {
                let message = format!(
                    "the FEN has a {color} {piece} on {from}; leave `{field}` out or make it agree"
                );
                Err(Error::invalid(format_args!("/{field}"), message))
            };
            if named.is_some_and(|named| named != piece) {
                conflict("piece")
            } else if rules.color.is_some_and(|named| named != color) {
                conflict("color")
            } else {
                Ok((color, piece))
            }
        }
    }
}
