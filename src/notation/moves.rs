//! Moves as people and chess libraries write them, before they have met a board.

use std::fmt;

use super::pattern::{MovePattern, Promotion};
use crate::board::{Bitboard, Color, Piece, Role, Square};
use crate::rules::{Castling, LegalMove, Pawn, State};

/// A move that a pupil made. It may be illegal.
///
/// ```
/// use knight_steps::Move;
///
/// let [g1, f3] = ["g1".parse()?, "f3".parse()?];
/// assert_eq!("g1-f3".parse(), Ok(Move::FromTo(g1, f3)));
/// assert_eq!("1. ♘xf3+!?".parse::<Move>()?.to_string(), "Nf3");
/// assert_eq!(Move::list("1. Nf3 2. Nxe5").count(), 2);
/// # Ok::<(), knight_steps::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// To this square: a pawn's push if there is one, or else by whichever mover can go there.
    To(Square),
    /// From the first square to the second, as in UCI. A pawn that is promoted becomes a queen.
    FromTo(Square, Square),
    /// One that names a piece, a file, a rank or a promotion, or is castling.
    Written(WrittenMove),
}

/// What a text such as `Ngf3` or `e7e8n` says of a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WrittenMove {
    pub(super) form: Form,
    /// Whether it is the next square of a chain, so that the entry before may be its origin.
    pub(crate) follows: bool,
    /// Whether it stands under one number with the entry before, which then must be its origin.
    pub(crate) shares_number: bool,
}

/// The kinds of written move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `f3`, `g1f3` or `e7e8n`.
    Squares {
        from: Option<Square>,
        to: Square,
        promotion: Promotion,
    },
    /// `Nf3`, `Ngf3` or `exd8=N`.
    San(MovePattern),
    /// `B7h4`, which is either a move of the bishop on rank 7, or UCI for a move from b7.
    SanOrUci { san: MovePattern, from: Square },
    /// `O-O` or `O-O-O`.
    Castling { is_kingside: bool },
}

impl From<Form> for WrittenMove {
    fn from(form: Form) -> Self {
        Self {
            form,
            follows: false,
            shares_number: false,
        }
    }
}

impl WrittenMove {
    pub(crate) fn is_castling(self) -> bool {
        matches!(self.form, Form::Castling { .. })
    }

    /// What it says before it has met a board. Castling is taken as White's, and `B7h4` as SAN.
    pub(crate) fn pattern(self) -> MovePattern {
        match self.form {
            Form::Squares {
                from,
                to,
                promotion,
            } => MovePattern::between(from, to, promotion),
            Form::San(san) | Form::SanOrUci { san, .. } => san,
            Form::Castling { is_kingside } => MovePattern::castling(Color::White, is_kingside),
        }
    }

    /// What it means for the movers of `state`, which are of `color`. `B7h4` is still taken as SAN.
    pub(crate) fn pattern_in(self, color: Color, state: State) -> MovePattern {
        match self.form {
            Form::Castling { is_kingside } => MovePattern::castling(color, is_kingside),
            Form::San(san) if small_b_is_bishop(san, color, state) => MovePattern {
                role: Some(Role::Bishop),
                column: None,
                ..san
            },
            _ => self.pattern(),
        }
    }

    /// The other meaning of a move such as `B7h4`, if a mover of `state` stands on its first square.
    pub(crate) fn as_uci_in(self, state: State) -> Option<MovePattern> {
        match self.form {
            Form::SanOrUci { san, from } if state.movers().any(|(at, _)| at == from) => {
                Some(MovePattern::between(Some(from), san.to, san.promotion))
            }
            _ => None,
        }
    }

    /// The same move of a chain, with `start` as its origin.
    pub(crate) fn starting_on(mut self, start: Option<Square>) -> Self {
        if let Form::Squares { from, .. } = &mut self.form {
            *from = start;
        }
        self
    }
}

/// `bc4` is parsed as a capture by a pawn on the b-file. Where no pawn fits, a bishop may be meant.
fn small_b_is_bishop(san: MovePattern, color: Color, state: State) -> bool {
    let is_capturer = |(at, role): (Square, Role)| {
        let mut attacked = Pawn(color).attacks(Bitboard::of(at)).squares();
        san.fits(at, role) && attacked.any(|square| square == san.to)
    };
    let starts_with_small_b =
        san.role == Some(Role::Pawn) && san.column == Some(1) && san.row.is_none();
    starts_with_small_b
        && san.promotion == Promotion::Unnamed
        && state.movers().any(|(_, role)| role == Role::Bishop)
        && !state.movers().any(is_capturer)
}

impl Move {
    /// A move as a board widget sends it: `promotion` is ignored where nothing is promoted.
    #[must_use]
    pub fn promoting(from: Square, to: Square, promotion: Piece) -> Self {
        let form = Form::Squares {
            from: Some(from),
            to,
            promotion: Promotion::IfAny(Role::of(promotion)),
        };
        Self::Written(form.into())
    }

    pub(crate) fn written(self) -> WrittenMove {
        let (from, to) = match self {
            Self::To(to) => (None, to),
            Self::FromTo(from, to) => (Some(from), to),
            Self::Written(written) => return written,
        };
        let promotion = Promotion::Unnamed;
        Form::Squares {
            from,
            to,
            promotion,
        }
        .into()
    }

    /// As [`WrittenMove::pattern`].
    pub(crate) fn pattern(self) -> MovePattern {
        self.written().pattern()
    }
}

impl From<LegalMove> for Move {
    fn from(legal: LegalMove) -> Self {
        match legal.promotion {
            Some(piece) => Self::promoting(legal.from, legal.to, piece),
            None => Self::FromTo(legal.from, legal.to),
        }
    }
}

/// In a short form that reads back as the same move, except that a promotion is then required.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pattern = self.pattern();
        if self.written().is_castling() {
            return Castling {
                king_to: pattern.to,
            }
            .fmt(f);
        }
        let mut origin = String::from_iter(pattern.role.and_then(Role::capital));
        if let Some(from) = pattern.from() {
            origin += &from.to_string();
        } else {
            origin.extend(pattern.column.and_then(Square::column_letter));
            origin.extend(pattern.row.map(|y| y.wrapping_add(1).to_string()));
        }
        let promotion = String::from_iter(pattern.promotion.role().and_then(Role::letter));
        write!(f, "{origin}{}{promotion}", pattern.to)
    }
}
