//! The rules that a question can choose.

use strum::{Display, EnumString, VariantNames};

use crate::board::{Color, Piece};
use crate::words::unknown_word;

/// Which enemy pieces the mover may capture. The enemy king is never captured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = unknown_word::<Self>)]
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

/// What must hold after every move.
///
/// The last four need a position. They count legal captures only, en passant among them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = unknown_word::<Self>)]
#[non_exhaustive]
pub enum Safety {
    /// Nothing; the default.
    #[default]
    None,
    /// The piece just moved is not attacked.
    Always,
    /// The same, unless the move collects a target or reaches the goal.
    EnRoute,
    /// The enemy can capture nothing at all.
    Untouchable,
    /// Whatever the enemy captures, its capturer can be recaptured.
    Protected,
    /// By capturing the piece just moved, the enemy wins no more than that move took, when both
    /// sides play the exchange on that square at their best. A pawn is worth 1, a rook 5, a queen 9
    /// and any other piece 3. What a promotion gains counts as taken, and a pawn that captures
    /// onto its last rank in the exchange becomes a queen.
    NoLoss,
    /// The same for every piece of the side that moves, so that no move may leave another hanging.
    NoLossAnywhere,
}

/// Who moves, and how. By default the mover is a knight, or in a position the piece on the start.
/// To start on an empty square of a position, set [`Rules::piece`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rules {
    pub(crate) piece: Option<Piece>,
    pub(crate) color: Option<Color>,
    pub(crate) captures: Option<Captures>,
    pub(crate) safety: Option<Safety>,
    pub(crate) special_moves: Option<bool>,
    pub(crate) max_moves: Option<u32>,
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

    /// Sets what must hold after every move.
    #[must_use]
    pub fn safety(mut self, safety: Safety) -> Self {
        self.safety = Some(safety);
        self
    }

    /// Whether the movers may castle and capture en passant, as the fields of the FEN allow. By default
    /// they may.
    ///
    /// To castle, the king and the rook must both be movers. En passant can only be the first move.
    #[must_use]
    pub fn special_moves(mut self, allowed: bool) -> Self {
        self.special_moves = Some(allowed);
        self
    }

    /// Allows a route at most this many moves. A goal that needs more is unreachable.
    ///
    /// ```
    /// use knight_steps::{Board, Budget, Description, Details, Goal, Rules, Setup, min_steps};
    ///
    /// let board = Board::from_fen("k7/8/2K5/8/8/8/8/1Q6")?;
    /// let setup = Setup::new(&board, "b1".parse()?, Rules::default().max_moves(1))?;
    /// let answer = min_steps(&setup, &Goal::Mate, Details::default(), &Budget::unlimited())?;
    /// assert_eq!(answer.distance(), Some(1));
    /// assert_eq!(Description::new(&setup, &Goal::Mate)?.aim(), "Checkmate the black king in one move.");
    /// # Ok::<(), knight_steps::Error>(())
    /// ```
    #[must_use]
    pub fn max_moves(mut self, moves: u32) -> Self {
        self.max_moves = Some(moves);
        self
    }

    /// The most moves of a route, if that was set.
    #[must_use]
    pub fn get_max_moves(self) -> Option<u32> {
        self.max_moves
    }

    /// The moves that a route may still have after this many have been `made`.
    #[inline]
    pub(crate) fn moves_left(self, made: usize) -> u32 {
        self.max_moves
            .map_or(u32::MAX, |most| most.saturating_sub(made as u32))
    }

    #[inline]
    pub(crate) fn has_special_moves(self) -> bool {
        self.special_moves.unwrap_or(true)
    }

    /// Whether the movers may castle and capture en passant, if that was set.
    #[must_use]
    pub fn get_special_moves(self) -> Option<bool> {
        self.special_moves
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

    /// What must hold after every move.
    #[must_use]
    #[inline]
    pub fn get_safety(self) -> Safety {
        self.safety.unwrap_or_default()
    }
}
