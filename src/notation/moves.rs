//! Moves as people and chess libraries write them, before they have met a board.

use std::fmt;
use std::str::FromStr;

use crate::board::{Bitboard, Color, Piece, Role, Square};
use crate::error::{Error, ErrorKind, Result};
use crate::rules::{Castling, LegalMove, Pawn, State};
use crate::words::refuse_cyrillic;

/// What may stand between the two squares of a move.
pub(super) const CAPTURE_OR_DASH: [char; 7] = ['x', 'X', '-', ':', '×', '–', '*'];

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
    pub(crate) role: Option<Role>,
    pub(crate) column: Option<u32>,
    pub(crate) row: Option<u32>,
    pub(crate) to: Square,
    pub(crate) promotion: Option<Role>,
    /// Whether `promotion` is passed over where nothing is promoted.
    pub(crate) promotes_if_any: bool,
    /// The square that a move such as `B7h4` starts on, if it is read as UCI.
    pub(crate) from_in_uci: Option<Square>,
    /// Whether it is `O-O` or `O-O-O`. Its squares are then White's, until it is settled.
    pub(crate) castles: bool,
    /// Whether it is the next square of a chain, so that the entry before may be the square left.
    pub(crate) follows: bool,
}

impl WrittenMove {
    fn between(from: Option<Square>, to: Square) -> Self {
        Self {
            role: None,
            column: from.map(|from| from.x),
            row: from.map(|from| from.y),
            to,
            promotion: None,
            promotes_if_any: false,
            from_in_uci: None,
            castles: false,
            follows: false,
        }
    }

    fn castling(castling: Castling) -> Self {
        Self {
            role: Some(Role::King),
            castles: true,
            ..Self::between(Some(castling.king_from()), castling.king_to)
        }
    }

    pub(crate) fn from(self) -> Option<Square> {
        Some(Square::new(self.column?, self.row?))
    }

    pub(crate) fn starting_on(self, from: Option<Square>) -> Self {
        Self {
            column: from.map(|from| from.x),
            row: from.map(|from| from.y),
            ..self
        }
    }

    pub(super) fn names_no_mover(self) -> bool {
        (self.role, self.column, self.row) == (None, None, None)
    }

    /// Settles by where the movers stand whether it is UCI or SAN, whether a small `b` is a file or
    /// a bishop, and on which rank it castles.
    pub(crate) fn settled(self, color: Color, state: State) -> Self {
        let is_capturer = |(at, role): (Square, Role)| {
            self.fits(at, role)
                && Pawn(color)
                    .attacks(Bitboard::of(at))
                    .squares()
                    .any(|to| to == self.to)
        };
        let is_bishop = (self.role, self.column, self.row, self.promotion)
            == (Some(Role::Pawn), Some(1), None, None)
            && state.movers().any(|(_, role)| role == Role::Bishop)
            && !state.movers().any(is_capturer);
        match self.from_in_uci {
            _ if self.castles => Self::castling(Castling::both(color)[usize::from(self.to.x < 4)]),
            _ if is_bishop => Self {
                role: Some(Role::Bishop),
                ..self.starting_on(None)
            },
            Some(from) if state.movers().any(|(at, _)| at == from) => Self {
                promotion: self.promotion,
                ..Self::between(Some(from), self.to)
            },
            _ => self,
        }
    }

    /// Whether it could be a move of the `role` on `from`.
    pub(crate) fn fits(self, from: Square, role: Role) -> bool {
        self.role.is_none_or(|named| named == role)
            && self.column.is_none_or(|x| x == from.x)
            && self.row.is_none_or(|y| y == from.y)
    }
}

impl Move {
    /// A move as a board widget sends it: `promotion` is passed over where nothing is promoted.
    #[must_use]
    pub fn promoting(from: Square, to: Square, promotion: Piece) -> Self {
        Self::Written(WrittenMove {
            promotion: Some(Role::of(promotion)),
            promotes_if_any: true,
            ..WrittenMove::between(Some(from), to)
        })
    }

    pub(crate) fn written(self) -> WrittenMove {
        match self {
            Self::To(to) => WrittenMove::between(None, to),
            Self::FromTo(from, to) => WrittenMove::between(Some(from), to),
            Self::Written(written) => written,
        }
    }
}

impl From<LegalMove> for Move {
    fn from(
        LegalMove {
            from,
            to,
            promotion,
            ..
        }: LegalMove,
    ) -> Self {
        promotion.map_or(Self::FromTo(from, to), |piece| {
            Self::promoting(from, to, piece)
        })
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = without_number(text.trim()).trim_end_matches(['+', '#', '!', '?']);
        let is_castling = |castling: &Castling| {
            text.starts_with(['O', 'o', '0'])
                && castling
                    .to_string()
                    .eq_ignore_ascii_case(&text.replace('0', "O"))
        };
        if let Some(castling) = Castling::both(Color::White).into_iter().find(is_castling) {
            return Ok(Self::Written(WrittenMove::castling(castling)));
        }
        let Some(written) = parse_move(text) else {
            refuse_cyrillic(text)?;
            let in_english = text.replace(char::is_uppercase, "N");
            let message = match parse_move(&in_english) {
                Some(_) if !text.ends_with(['K', 'P']) => {
                    "write the English letter of the piece: K, Q, R, B or N"
                }
                _ => {
                    r#"this is no move; write a square ("f3"), UCI ("g1f3") or SAN in English ("Nf3")"#
                }
            };
            return Err(Error::new(ErrorKind::Invalid, message));
        };
        Ok(match written.from() {
            _ if written != WrittenMove::between(written.from(), written.to) => {
                Self::Written(written)
            }
            Some(from) => Self::FromTo(from, written.to),
            None => Self::To(written.to),
        })
    }
}

/// In the short form that reads back as the same move.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = self.written();
        if written.castles {
            return Castling {
                king_to: written.to,
            }
            .fmt(f);
        }
        let mut origin = String::from_iter(written.role.and_then(Role::capital));
        if let Some(from) = written.from() {
            origin += &from.to_string();
        } else {
            origin.extend(written.column.and_then(Square::column_letter));
            origin.extend(written.row.map(|y| y.wrapping_add(1).to_string()));
        }
        let promotion = String::from_iter(written.promotion.and_then(Role::letter));
        write!(f, "{origin}{}{promotion}", written.to)
    }
}

/// Drops a move's number: `1.`, `12...` or `…`.
pub(super) fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with(['.', '…']) {
        rest.trim_start_matches(['.', '…', ' '])
    } else {
        text
    }
}

/// Reads from the end: a promotion, the square landed on, and then whatever tells who moves.
fn parse_move(text: &str) -> Option<WrittenMove> {
    let (text, promotion) = text.split_at(text.rfind(|letter: char| letter.is_ascii_digit())? + 1);
    let promotion = match promotion.trim_matches(['=', '/', '(', ')']) {
        "" if promotion.is_empty() => None,
        letter => Some(role(letter).filter(|role| !matches!(role, Role::Pawn | Role::King))?),
    };
    let (origin, to) = text.split_at(text.rfind(|letter: char| letter.is_ascii_alphabetic())?);
    let written = WrittenMove {
        promotion,
        ..WrittenMove::between(None, Square::from_name(to)?)
    };
    let origin = origin.strip_suffix(CAPTURE_OR_DASH).unwrap_or(origin);

    if let Some(from) = Square::from_name(origin) {
        let may_be_san = origin.starts_with(char::is_uppercase)
            && to.starts_with(char::is_lowercase)
            && from.y < 8;
        return Some(match role(&origin[..1]).filter(|_| may_be_san) {
            Some(role) => WrittenMove {
                role: Some(role),
                row: Some(from.y),
                from_in_uci: Some(from),
                ..written
            },
            None => written.starting_on(Some(from)),
        });
    }
    let Some(first) = origin.chars().next() else {
        return Some(written);
    };
    let (role, place) = match first {
        // No pawn's move has a second file, but `bf1c4` does.
        'a'..='h' if !origin[1..].starts_with(char::is_alphabetic) => (Role::Pawn, origin),
        _ => (
            role(&origin[..first.len_utf8()])?,
            &origin[first.len_utf8()..],
        ),
    };
    let (column, row) = match place.as_bytes() {
        [] => (None, None),
        [file @ b'a'..=b'h'] => (Some(u32::from(file - b'a')), None),
        [rank @ b'1'..=b'8'] => (None, Some(u32::from(rank - b'1'))),
        _ => Square::from_name(place).map(|from| (Some(from.x), Some(from.y)))?,
    };
    Some(WrittenMove {
        role: Some(role),
        column,
        row,
        ..written
    })
}

/// The role of one letter or figurine.
fn role(symbol: &str) -> Option<Role> {
    let symbol: char = symbol.parse().ok()?;
    let mut figurines = "♔♕♖♗♘♙♚♛♜♝♞♟".chars().zip("kqrbnp".chars().cycle());
    let figurine = figurines.find(|&(figurine, _)| figurine == symbol);
    Role::from_letter(figurine.map_or(symbol, |(_, letter)| letter))
}
