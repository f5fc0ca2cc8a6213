//! What a review says.

use std::fmt;

use strum::{Display, EnumString, VariantNames};

use crate::board::Square;
use crate::rules::{Fault, LegalMove, Reply};
use crate::search::Route;
use crate::words::unknown_word;

/// The answer of [`review`](crate::review). It describes the board after the last legal move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// How the attempt stands.
    pub status: Status,
    /// The par: the fewest moves from the start, if there is a route.
    pub distance: Option<u32>,
    /// The fewest moves from here, if there is a route.
    pub remaining: Option<u32>,
    /// The moves lost so far: legal moves played + `remaining` - `distance`.
    pub extra: Option<u32>,
    /// Where the last legal move landed, or else the first mover stands.
    pub at: Square,
    /// The targets still to collect, in the goal's order.
    pub targets_left: Vec<Square>,
    /// If a fork has solved the puzzle, the attacked pieces other than pawns, sorted.
    pub forked: Vec<Square>,
    /// The moves played, up to and including the first illegal one.
    pub played: Vec<Graded>,
    /// Every legal move from here, the best first, so the first is the hint. With
    /// [`Setup::with_movers`](crate::Setup::with_movers) or `with_all_movers`, the best ones only.
    pub next: Vec<Hint>,
    /// Every legal move from here, sorted by its squares.
    pub legal: Vec<LegalMove>,
    /// A best way on from here, with the details asked for.
    pub way_on: Option<Route>,
}

impl Review {
    /// The legal moves that were played.
    #[must_use]
    pub fn moves(&self) -> Vec<LegalMove> {
        self.played
            .iter()
            .filter_map(|graded| graded.legal_move)
            .collect()
    }
}

/// How an attempt stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = unknown_word::<Self>)]
#[non_exhaustive]
pub enum Status {
    /// The goal has been reached.
    Solved,
    /// The goal can still be reached.
    InProgress,
    /// It cannot.
    Stuck,
    /// A move was illegal.
    Illegal,
}

/// One move with its grade.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graded {
    /// The square left, if the move names it or it can only be one mover's.
    pub from: Option<Square>,
    /// The square landed on. Of an illegal move, that may be all that is known.
    pub to: Square,
    /// The move, if it was legal.
    pub legal_move: Option<LegalMove>,
    /// The grade.
    pub verdict: Verdict,
    /// The fewest moves left after it, if it was legal and there is a route.
    pub remaining: Option<u32>,
    /// Whether it collected a target.
    pub collected: bool,
    /// The enemies to blame for [`Fault::KingExposed`] or [`Fault::Attacked`], sorted.
    pub attackers: Vec<Square>,
    /// For [`Fault::Blocked`], the first square in the way, or else the square landed on.
    pub blocker: Option<Square>,
    /// An enemy move that refutes it: for [`Fault::Attacked`] a capture that is to blame, for
    /// [`Fault::KingExposed`] the capture of the king, and for [`Fault::EarlyCheck`] a way out of
    /// check, if there is one. For a legal move that attacks two pieces but is no fork, it is the answer
    /// after which nothing is won: a capture of the piece just moved, if one will do. For a capture
    /// that wins no material, it is the recapture.
    pub reply: Option<Reply>,
    /// The move, legal or not, if it fits a mover.
    pub(crate) attempt: Option<LegalMove>,
    /// Whether it names the kind of piece, or the square, of some mover.
    pub(crate) fits_a_mover: bool,
    /// For a bare square that the one mover cannot go to, a pawn that could be meant but must stand still.
    pub(crate) bystander: Option<Square>,
}

/// The grade of a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It brought the goal one move nearer.
    Best,
    /// It did not, but the goal can still be reached.
    Slow,
    /// The goal cannot be reached after it.
    DeadEnd,
    /// It is against the rules.
    Illegal(Fault),
}

/// The word for it in the service's answers, such as `dead_end`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Best => "best",
            Self::Slow => "slow",
            Self::DeadEnd => "dead_end",
            Self::Illegal(_) => "illegal",
        })
    }
}

/// A legal next move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub legal_move: LegalMove,
    /// The fewest moves left after it, if there is a route.
    pub remaining: Option<u32>,
}
