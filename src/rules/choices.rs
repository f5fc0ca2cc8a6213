//! The rules that a question can choose.

use crate::board::{Color, Piece};
use crate::words::vocabulary;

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
    /// Any, and every move must capture one. It needs a position.
    Always,
}

vocabulary!(Captures {
    "none" => None,
    "target" => Target,
    "any" => Any,
    "always" => Always,
});

/// What the enemy may be able to do after a move.
///
/// The last three need a position. They count legal captures only, en passant among them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Safety {
    /// Anything.
    #[default]
    None,
    /// It never attacks the piece just moved.
    Always,
    /// The same, unless the move collects a target or reaches the goal.
    EnRoute,
    /// It can capture nothing at all.
    Untouchable,
    /// Whatever it captures, its capturer can be recaptured.
    Protected,
    /// By capturing the piece just moved, it wins no more than that move took, when both sides play
    /// the exchange on that square at their best. Values are 1, 3, 3, 5, 9, and 3 for any other.
    NoLoss,
}

vocabulary!(Safety {
    "none" => None,
    "always" => Always,
    "en_route" => EnRoute,
    "untouchable" => Untouchable,
    "protected" => Protected,
    "no_loss" => NoLoss,
});

/// Who moves, and how. The default is the piece that a FEN has on the start, or else a knight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rules {
    pub(crate) piece: Option<Piece>,
    pub(crate) color: Option<Color>,
    pub(crate) captures: Option<Captures>,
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

    /// Sets what may be captured: by default targets, or any piece for a goal without squares.
    #[must_use]
    pub fn captures(mut self, captures: Captures) -> Self {
        self.captures = Some(captures);
        self
    }

    /// Sets where the mover may land.
    #[must_use]
    pub fn safety(mut self, safety: Safety) -> Self {
        self.safety = safety;
        self
    }

    /// The piece, if one was set. [`Setup::piece`](crate::Setup::piece) tells which one moves.
    #[must_use]
    pub fn get_piece(self) -> Option<Piece> {
        self.piece
    }

    /// The side, if one was set. [`Setup::color`](crate::Setup::color) tells which one moves.
    #[must_use]
    pub fn get_color(self) -> Option<Color> {
        self.color
    }

    /// What may be captured, if that was set.
    #[must_use]
    pub fn get_captures(self) -> Option<Captures> {
        self.captures
    }

    /// Where the mover may land.
    #[must_use]
    pub fn get_safety(self) -> Safety {
        self.safety
    }
}
