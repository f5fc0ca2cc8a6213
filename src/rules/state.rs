//! Where a puzzle stands, and the moves that lead from there.

use std::fmt;

use strum::{Display, EnumString, VariantNames};

use super::chessboard::Chessboard;
use super::pawn::Pawn;
use super::special::Rights;
use crate::board::{Army, Bitboard, Piece, Role, Square};
use crate::words::unknown_word;

/// The outcome of a move, or why it is illegal. An outer `Result` fails only when the budget runs out.
pub(crate) type Ruling<T> = Result<T, Fault>;

/// The targets collected and the enemies captured. No move leads to a lesser progress.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Progress {
    /// How far the goal is met; `CheckedGoal` says what the number means.
    pub(super) collected: u16,
    /// A bit for each captured piece of `Puzzle::prey`.
    pub(super) captured: u16,
}

impl Progress {
    #[inline]
    pub fn collected_number(self) -> usize {
        self.collected.into()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum State {
    /// One mover, on a board of any size.
    One {
        progress: Progress,
        at: Square,
        role: Role,
    },
    /// Several in a position, or one pawn that starts with a right to take en passant.
    Several {
        progress: Progress,
        movers: Army,
        rights: Rights,
    },
}

impl State {
    #[inline]
    pub fn progress(self) -> Progress {
        match self {
            Self::One { progress, .. } | Self::Several { progress, .. } => progress,
        }
    }

    #[inline]
    pub(super) fn with_progress(mut self, new: Progress) -> Self {
        let (Self::One { progress, .. } | Self::Several { progress, .. }) = &mut self;
        *progress = new;
        self
    }

    #[inline]
    pub fn movers(self) -> impl Iterator<Item = (Square, Role)> {
        let (one, several) = match self {
            Self::One { at, role, .. } => (Some((at, role)), Army::default()),
            Self::Several { movers, .. } => (None, movers),
        };
        one.into_iter().chain(several.pieces())
    }

    /// The squares of the movers.
    #[inline]
    pub fn squares(self) -> Bitboard {
        match self {
            Self::One { at, .. } => Bitboard::of(at),
            Self::Several { movers, .. } => movers.squares(),
        }
    }

    /// The square of the one mover, or of some one of several.
    #[inline]
    pub fn at(self) -> Square {
        match self {
            Self::One { at, .. } => at,
            Self::Several { movers, .. } => {
                (movers.squares().squares().next()).unwrap_or(Square::new(0, 0))
            }
        }
    }

    #[inline]
    pub fn rights(self) -> Rights {
        match self {
            Self::One { .. } => Rights::NONE,
            Self::Several { rights, .. } => rights,
        }
    }

    #[inline]
    pub fn has_mover_on(self, square: Square) -> bool {
        match self {
            Self::One { at, .. } => at == square,
            Self::Several { movers, .. } => movers.squares().has(square),
        }
    }
}

/// A move that the rules allow. It displays in UCI: `g1f3`, or `e7e8n`. Castling is the king's move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LegalMove {
    /// The square left.
    pub from: Square,
    /// The square landed on.
    pub to: Square,
    /// What a pawn became.
    pub promotion: Option<Piece>,
    /// Whether it captured a piece.
    pub captures: bool,
}

impl LegalMove {
    /// The moves of a path among walls, where none captures or promotes.
    pub(crate) fn along(path: &[Square]) -> Vec<Self> {
        let quiet = |&[from, to]: &[Square; 2]| Self {
            from,
            to,
            promotion: None,
            captures: false,
        };
        path.array_windows().map(quiet).collect()
    }
}

impl fmt::Display for LegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        let letter = self.promotion.and_then(|piece| Role::of(piece).letter());
        letter.map_or(Ok(()), |letter| write!(f, "{letter}"))
    }
}

/// A move of the enemy that refutes a pupil's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The square left.
    pub from: Square,
    /// The square landed on.
    pub to: Square,
    /// What a pawn becomes.
    pub promotion: Option<Piece>,
}

impl Reply {
    /// A pawn that is promoted becomes a queen.
    pub(super) fn on(board: &Chessboard<'_>, from: Square, to: Square) -> Self {
        let is_promoted = matches!(
            board.position.at(from),
            Some((color, Role::Pawn)) if Pawn(color).last_rank().has(to)
        );
        Self {
            from,
            to,
            promotion: is_promoted.then_some(Piece::Queen),
        }
    }
}

/// Why a move is illegal. A move is judged in this order, and gets the first fault that holds.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantNames,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = unknown_word::<Self>)]
#[non_exhaustive]
pub enum Fault {
    /// The goal has been reached.
    AlreadySolved,
    /// The moves that [`Rules::max_moves`](crate::Rules::max_moves) allows have been made.
    OutOfMoves,
    /// No mover moves so, or the move starts on another square.
    NotAMove,
    /// A wall or an own piece is on the landing square, or something is in the way.
    Blocked,
    /// The piece on the landing square may not be captured.
    CaptureNotAllowed,
    /// Every move must capture, and this one does not.
    MustCapture,
    /// The move would leave a king of the mover's side attacked.
    KingExposed,
    /// The move would leave the enemy in check: short of mate if the goal is mate, or at all if it is
    /// stalemate.
    EarlyCheck,
    /// The move would leave the enemy an attack or a capture that [`Safety`](crate::Safety) forbids.
    Attacked,
}
