//! Positions read from FEN.
//!
//! The placement is checked strictly. Forgiven are: spaces around the text, underscores between
//! the fields, missing or extra kings, pawns on any rank, and anything after the placement, of
//! which only a `b` to move is noticed. So board-only FENs and EPD lines are read too.

use super::{Color, Piece, Role, Square, bitboard};
use crate::error::{Error, ErrorKind, Result};

const ROLES: [(char, Role); 6] = [
    ('p', Role::Pawn),
    ('n', Role::Piece(Piece::Knight)),
    ('b', Role::Piece(Piece::Bishop)),
    ('r', Role::Piece(Piece::Rook)),
    ('q', Role::Piece(Piece::Queen)),
    ('k', Role::Piece(Piece::King)),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Position {
    /// One bitboard for each of `ROLES`.
    roles: [u64; 6],
    white: u64,
    pub side_to_move: Color,
}

impl Position {
    pub fn parse(fen: &str) -> Result<Self> {
        let (placement, side_to_move) = noticed(fen);

        let mut position = Self {
            roles: [0; 6],
            white: 0,
            side_to_move,
        };
        let ranks = placement.split_terminator('/').count();
        if ranks != 8 {
            let message = format!("the FEN needs 8 ranks parted by `/`, and has {ranks}");
            return Err(invalid(message));
        }
        if placement.ends_with('/') {
            return Err(invalid("the FEN has a `/` after rank 1; remove it".into()));
        }
        for (y, rank) in (0..8).rev().zip(placement.split('/')) {
            position
                .place_rank(y, rank)
                .map_err(|fault| invalid(format!("rank {} of the FEN {fault}", y + 1)))?;
        }
        Ok(position)
    }

    fn place_rank(&mut self, y: u32, rank: &str) -> std::result::Result<(), String> {
        let mut x: u64 = 0;
        let mut after_digit = false;
        for letter in rank.chars() {
            if let Some(gap @ 1..=8) = letter.to_digit(10) {
                if after_digit {
                    return Err("has two digits in a row; write a gap as one, from 1 to 8".into());
                }
                x += u64::from(gap);
                after_digit = true;
                continue;
            }
            let small = letter.to_ascii_lowercase();
            let Some(role) = ROLES.iter().position(|&(known, _)| known == small) else {
                return Err(format!(
                    "has {letter:?}; use PNBRQK, pnbrqk and the digits 1 to 8"
                ));
            };
            if x < 8 {
                let bit = bitboard::bit(Square::new(x as u32, y));
                self.roles[role] |= bit;
                self.white |= if letter == small { 0 } else { bit };
            }
            x += 1;
            after_digit = false;
        }
        match x {
            8 => Ok(()),
            _ => Err(format!(
                "has {x} squares; its pieces and gaps must add up to 8"
            )),
        }
    }

    pub fn occupied(&self) -> u64 {
        self.roles.iter().fold(0, |all, bits| all | bits)
    }

    pub fn side(&self, color: Color) -> u64 {
        match color {
            Color::White => self.white,
            Color::Black => self.occupied() & !self.white,
        }
    }

    pub fn role(&self, wanted: Role) -> u64 {
        let index = ROLES.iter().position(|&(_, role)| role == wanted);
        index.map_or(0, |index| self.roles[index])
    }

    pub fn at(&self, square: Square) -> Option<(Color, Role)> {
        let bit = bitboard::bit(square);
        let index = self.roles.iter().position(|bits| bits & bit != 0)?;
        let color = if self.white & bit == 0 {
            Color::Black
        } else {
            Color::White
        };
        Some((color, ROLES[index].1))
    }
}

/// The placement and the side to move.
fn noticed(fen: &str) -> (&str, Color) {
    let mut fields = fen
        .split(|letter: char| letter.is_whitespace() || letter == '_')
        .filter(|field| !field.is_empty());
    let placement = fields.next().unwrap_or_default();
    let black_to_move = fields
        .next()
        .is_some_and(|field| field.eq_ignore_ascii_case("b"));
    (
        placement,
        if black_to_move {
            Color::Black
        } else {
            Color::White
        },
    )
}

/// A valid FEN as it came or, since nothing limits what follows its placement, if it is long only
/// the part that is noticed.
pub(crate) fn abridged(fen: &str) -> String {
    const LONG: usize = 200;
    match noticed(fen) {
        _ if fen.trim().len() <= LONG => fen.trim().into(),
        (placement, Color::White) => format!("{placement} w"),
        (placement, Color::Black) => format!("{placement} b"),
    }
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidFen, message).at("/fen")
}
