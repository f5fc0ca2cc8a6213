//! Several moves in one text: a list, a chain of squares, or PGN.
//!
//! A text is words separated by spaces or commas. Tags, comments, move numbers, glyphs, null moves and
//! the result are ignored. So are variations, but their words must be moves too, or `(1, 3)` would
//! vanish without an error. A second move under one number is refused, as it is the opponent's.

use std::borrow::Cow;

use super::moves::{Form, Move, WrittenMove};
use super::numbering::{Numbering, SECOND_MOVE};
use super::parse_move::normalised;
use super::tokens::{Token, next_token, refusal};
use crate::error::Result;

impl Move {
    /// The moves of a text such as `1. Nf3 2. Nxe5`, `f3, e5` or `Nb1-d2-f1`, or the main line of a PGN.
    ///
    /// The first square of a chain, such as `b1 -> d2 -> f1` or `g1 f3`, is an entry of its own. A review
    /// takes it for the square left if a mover stands there, and for a move otherwise.
    pub fn list(text: &str) -> impl Iterator<Item = Result<Self>> {
        Movetext::new(text, Numbering::default())
    }
}

pub(crate) struct Movetext<'a> {
    text: Cow<'a, str>,
    /// The bytes of `text` that have been read.
    read: usize,
    /// The move before, unless something other than a link has come since.
    previous: Option<Move>,
    has_ended: bool,
    /// The variations that are open.
    depth: usize,
    pub numbering: Numbering,
}

impl<'a> Movetext<'a> {
    /// `numbering` is that of the text before, if this one goes on from it.
    pub fn new(text: &'a str, numbering: Numbering) -> Self {
        Self {
            text: normalised(text),
            read: 0,
            previous: None,
            has_ended: false,
            depth: 0,
            numbering,
        }
    }

    fn next_move(&mut self) -> Result<Option<Move>> {
        let mut is_linked = false;
        // A number without a dot is a move's number only if a move follows.
        let mut number: Option<&str> = None;
        loop {
            // Set to the end first, so that a fault such as an open comment ends the list.
            let start = std::mem::replace(&mut self.read, self.text.len());
            let (token, rest) = next_token(&self.text, start, self.previous.is_some())?;
            self.read -= rest.len();
            let text = self.text[start..].trim_start();
            if let Some(number) = number
                && !matches!(
                    token,
                    Token::Move(_) | Token::NullMove | Token::LineComment(_) | Token::Ignored
                )
            {
                return Err(refusal(
                    number,
                    "no move follows this number; a pair goes in a list of moves",
                ));
            }
            if self.depth == 0 {
                self.numbering
                    .note(&token, text.trim_start_matches([',', ' ']));
            }
            match token {
                Token::End if std::mem::take(&mut self.depth) == 0 => return Ok(None),
                Token::End => return Err(refusal("(", "close this variation with `)`")),
                Token::Link => {
                    is_linked = true;
                    continue;
                }
                Token::Move(_) if self.has_ended => {
                    return Err(refusal(text, "this follows the result; send one game"));
                }
                Token::Move(word) => {
                    let played: Move = word.parse().map_err(|error| refusal(word, error))?;
                    let previous = self.previous.replace(played);
                    if self.depth > 0 {
                        number = None;
                        continue;
                    }
                    self.has_ended = word.ends_with('*');
                    let is_numbered = word.starts_with(|letter: char| !letter.is_alphabetic());
                    let played = match previous {
                        Some(previous) if !text.starts_with(',') && !is_numbered => {
                            Self::chained(previous, played, is_linked)
                        }
                        _ => played,
                    };
                    return counted(&mut self.numbering, played, is_linked, word).map(Some);
                }
                Token::Number(word) => number = Some(word),
                Token::NullMove => number = None,
                Token::Open => self.depth += 1,
                Token::Close if self.depth == 0 => {
                    return Err(refusal(text, "this closes no variation"));
                }
                Token::Close => self.depth -= 1,
                Token::Result => self.has_ended |= self.depth == 0,
                Token::LineComment(comment) if is_only_moves(comment) => {
                    return Err(refusal(
                        text,
                        "`;` starts a comment; separate moves with spaces or commas",
                    ));
                }
                Token::LineComment(_) | Token::Ignored => {}
            }
            self.previous = None;
            is_linked = false;
        }
    }

    /// `played` as the next square of a chain, if it is one.
    fn chained(previous: Move, played: Move, is_linked: bool) -> Move {
        let written = played.written();
        let is_spaced = matches!(previous, Move::To(_));
        let is_bare_square = matches!(written.form, Form::Squares { from: None, .. });
        if !is_bare_square || !(is_linked || is_spaced) {
            return played;
        }
        let from = is_linked.then(|| previous.pattern().to);
        Move::Written(WrittenMove {
            follows: true,
            ..written.starting_on(from)
        })
    }
}

/// Counts a move of the main line under its number.
fn counted(numbering: &mut Numbering, played: Move, is_linked: bool, word: &str) -> Result<Move> {
    let written = played.written();
    match (numbering.add_move(), written.follows) {
        (false, _) => Ok(played),
        (true, true) if is_linked => Ok(played),
        // Only the board can tell `1. g1 f3` from `1. e4 e5`.
        (true, true) => Ok(Move::Written(WrittenMove {
            shares_number: true,
            ..written
        })),
        (true, false) => Err(refusal(word, SECOND_MOVE)),
    }
}

/// Whether a comment is rather the rest of a list such as `b3; c5`.
fn is_only_moves(comment: &str) -> bool {
    let mut moves = comment.split(';').flat_map(Move::list).peekable();
    moves.peek().is_some() && moves.all(|played| played.is_ok())
}

impl Iterator for Movetext<'_> {
    type Item = Result<Move>;

    fn next(&mut self) -> Option<Result<Move>> {
        self.next_move().transpose()
    }
}
