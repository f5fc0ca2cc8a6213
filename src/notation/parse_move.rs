//! Parsing one move: a square, UCI, long algebraic notation or SAN.

use std::borrow::Cow;
use std::str::FromStr;

use super::moves::{Form, Move};
use super::pattern::{MovePattern, Promotion};
use crate::board::{Role, Square};
use crate::error::{Error, ErrorKind, Result};
use crate::words::{refuse_cyrillic, without_invisibles};

/// What may stand between the two squares of a move.
pub(super) const CAPTURE_OR_DASH: [char; 6] = ['x', 'X', '-', ':', '×', '*'];
/// The marks of en passant.
pub(super) const EN_PASSANT: [&str; 4] = ["e.p.", "e.p", "ep.", "ep"];
/// What may be attached to a move besides those: marks of check, annotations, and the result `*`.
const SUFFIXES: [&str; 18] = [
    "+/-", "-/+", "+/=", "=/+", "+-", "-+", "+", "#", "!", "?", "=", "*", "±", "∓", "⩲", "⩱", "∞",
    "□",
];

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = normalised(text);
        let text = without_suffixes(without_number(text.trim()));
        match parse_castling(text).or_else(|| parse_move(text)) {
            Some(Form::Squares {
                from,
                to,
                promotion: Promotion::Unnamed,
            }) => Ok(match from {
                Some(from) => Self::FromTo(from, to),
                None => Self::To(to),
            }),
            Some(form) => Ok(Self::Written(form.into())),
            None => {
                refuse_cyrillic(text)?;
                Err(Error::new(ErrorKind::Invalid, advice(text)))
            }
        }
    }
}

/// Undoes what editors and web pages do to a text: invisible characters, and long dashes for hyphens.
pub(crate) fn normalised(text: &str) -> Cow<'_, str> {
    const LONG_DASHES: [char; 6] = ['‐', '‑', '‒', '–', '—', '−'];
    match without_invisibles(text) {
        text if text.is_ascii() => text,
        text => text.replace(LONG_DASHES, "-").into(),
    }
}

fn without_suffixes(mut text: &str) -> &str {
    let suffixes = || SUFFIXES.iter().chain(&EN_PASSANT);
    while !text.ends_with(|letter: char| letter.is_ascii_digit())
        && let Some(rest) = suffixes().find_map(|suffix| text.strip_suffix(suffix))
    {
        text = rest;
    }
    text
}

/// For a text that is no move.
fn advice(text: &str) -> &'static str {
    let in_english = text.replace(char::is_uppercase, "N");
    if parse_move(&in_english).is_some() && !text.ends_with(['K', 'P']) {
        "write the English letter of the piece: K, Q, R, B or N"
    } else {
        r#"this is no move; write a square ("f3"), UCI ("g1f3") or SAN in English ("Nf3")"#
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

fn parse_castling(text: &str) -> Option<Form> {
    let is_o = |part: &str| matches!(part, "O" | "o" | "0");
    if !text.split('-').all(is_o) {
        return None;
    }
    match text.split('-').count() {
        2 => Some(Form::Castling { is_kingside: true }),
        3 => Some(Form::Castling { is_kingside: false }),
        _ => None,
    }
}

/// Reads from the end: a promotion, the square landed on, and then whatever tells who moves.
fn parse_move(text: &str) -> Option<Form> {
    let (text, promotion) = text.split_at(text.rfind(|letter: char| letter.is_ascii_digit())? + 1);
    let promotion = parse_promotion(promotion)?;
    let (origin, to_name) = text.split_at(text.rfind(|letter: char| letter.is_ascii_alphabetic())?);
    let to = Square::from_name(to_name)?;
    let origin = origin.strip_suffix(CAPTURE_OR_DASH).unwrap_or(origin);

    let from = Square::from_name(origin);
    let squares = Form::Squares {
        from,
        to,
        promotion,
    };
    let san = || parse_san_origin(origin, MovePattern::between(None, to, promotion));
    match from {
        None if origin.is_empty() => Some(squares),
        None => san().map(Form::San),
        Some(from) => {
            let has_case_of_san =
                origin.starts_with(char::is_uppercase) && to_name.starts_with(char::is_lowercase);
            match san() {
                Some(san) if has_case_of_san => Some(Form::SanOrUci { san, from }),
                _ => Some(squares),
            }
        }
    }
}

/// Such as `q`, `=N` or `(R)`, or nothing.
fn parse_promotion(text: &str) -> Option<Promotion> {
    if text.is_empty() {
        return Some(Promotion::Unnamed);
    }
    match role(text.trim_matches(['=', '/', '(', ')']))? {
        Role::Pawn | Role::King => None,
        role => Some(Promotion::Named(role)),
    }
}

/// Adds what the start of a move in SAN says, such as the `Ng` of `Ngf3` or the `e` of `exd5`.
fn parse_san_origin(origin: &str, landing: MovePattern) -> Option<MovePattern> {
    let first = origin.chars().next()?;
    let (letter, rest) = origin.split_at(first.len_utf8());
    let (role, place) = match first {
        // A pawn's origin has one file letter, so the `b` of `bf1c4` is a bishop.
        'a'..='h' if !rest.starts_with(char::is_alphabetic) => (Role::Pawn, origin),
        _ => (role(letter)?, rest),
    };
    let (column, row) = match place.as_bytes() {
        [] => (None, None),
        [file @ b'a'..=b'h'] => (Some(u32::from(file - b'a')), None),
        [rank @ b'1'..=b'8'] => (None, Some(u32::from(rank - b'1'))),
        _ => Square::from_name(place).map(|from| (Some(from.x), Some(from.y)))?,
    };
    Some(MovePattern {
        role: Some(role),
        column,
        row,
        ..landing
    })
}

/// The role of one letter or figurine.
fn role(symbol: &str) -> Option<Role> {
    let symbol: char = symbol.parse().ok()?;
    let mut figurines = "♔♕♖♗♘♙♚♛♜♝♞♟".chars().zip("kqrbnp".chars().cycle());
    let figurine = figurines.find(|&(figurine, _)| figurine == symbol);
    Role::from_letter(figurine.map_or(symbol, |(_, letter)| letter))
}
