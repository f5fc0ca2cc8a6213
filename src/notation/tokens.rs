//! The tokens of PGN, and of other lists of moves.

use super::parse_move::{CAPTURE_OR_DASH, EN_PASSANT, without_number};
use crate::error::{Error, ErrorKind, Result};

const ARROWS: [&str; 3] = ["->", "→", "=>"];
const GLYPHS: &str = "!?#*+-/=±∓⩲⩱∞□";
pub(crate) const NULL_MOVES: [&str; 3] = ["--", "Z0", "0000"];
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

pub(super) enum Token<'a> {
    /// A word that must be a move, perhaps with its number attached.
    Move(&'a str),
    NullMove,
    /// Digits with no dot after them.
    Number(&'a str),
    /// An arrow or a dash, which joins two squares of a chain.
    Link,
    /// The brackets of a variation.
    Open,
    Close,
    Result,
    /// What follows a `;` on its line.
    LineComment(&'a str),
    /// A tag, a comment in braces, a glyph, a move's number with its dot, or a line that starts with `%`.
    Ignored,
    End,
}

pub(super) fn refusal(text: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Invalid, format!("\"{text:.40}\": {cause}"))
}

/// The first token of `whole` from the byte `start`, and the text after it.
pub(super) fn next_token(
    whole: &str,
    start: usize,
    follows_move: bool,
) -> Result<(Token<'_>, &str)> {
    let text = whole[start..].trim_start_matches(is_gap);
    let gap = &whole[start..whole.len() - text.len()];
    let is_in_chain = follows_move && gap.is_empty();
    let mut letters = text.chars();
    let Some(first) = letters.next() else {
        return Ok((Token::End, text));
    };
    let after = letters.as_str();
    if let Some(rest) = ARROWS.iter().find_map(|arrow| text.strip_prefix(arrow)) {
        return Ok((Token::Link, rest));
    }
    let split_line = || after.split_at(after.find('\n').unwrap_or(after.len()));
    Ok(match first {
        _ if is_in_chain && starts_with_link(text) => (Token::Link, after),
        '(' => (Token::Open, after),
        ')' => (Token::Close, after),
        '$' => (
            Token::Ignored,
            after.trim_start_matches(|letter: char| letter.is_ascii_digit()),
        ),
        '{' => match after.split_once('}') {
            Some((_, rest)) => (Token::Ignored, rest),
            None => return Err(refusal(text, "close this comment with `}`")),
        },
        '[' => {
            let cause = r#"a tag is written [Name "value"], and a pair goes in a list of moves"#;
            (
                Token::Ignored,
                after_tag(after).ok_or_else(|| refusal(text, cause))?,
            )
        }
        '%' if start == 0 || gap.contains('\n') => (Token::Ignored, split_line().1),
        ';' => {
            let (comment, rest) = split_line();
            (Token::LineComment(comment), rest)
        }
        _ => {
            let (word, rest) = text.split_at(word_length(text, is_in_chain));
            (token_of_word(word), rest)
        }
    })
}

fn token_of_word(word: &str) -> Token<'_> {
    match without_number(word) {
        "-" => Token::Link,
        bare if RESULTS.contains(&bare) => Token::Result,
        bare if NULL_MOVES.contains(&bare) => Token::NullMove,
        bare if EN_PASSANT.contains(&bare.trim_end_matches(|letter| GLYPHS.contains(letter))) => {
            Token::Ignored
        }
        bare if bare.chars().all(|letter| GLYPHS.contains(letter)) => Token::Ignored,
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => Token::Number(word),
        _ => Token::Move(word),
    }
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

/// The length of the word that `text` starts with. A chain of three squares or more is a word for each.
fn word_length(text: &str, is_in_chain: bool) -> usize {
    let mut first_link = None;
    for (at, letter) in text.char_indices().skip(1) {
        let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
        let follows_square = before.ends_with(|letter: char| letter.is_ascii_digit());
        // The brackets of `e8(Q)` open no variation.
        let promotes = match letter {
            '(' => follows_square && after.get(1..2) == Some(")"),
            _ => letter == ')' && before.chars().nth_back(1) == Some('('),
        };
        let is_arrow = ARROWS.iter().any(|arrow| text[at..].starts_with(arrow));
        if is_gap(letter) || is_arrow || "(){;$".contains(letter) && !promotes {
            return at;
        } else if follows_square && starts_with_link(&text[at..]) {
            match first_link {
                Some(first) => return first,
                None if is_in_chain => return at,
                None => first_link = Some(at),
            }
        }
    }
    text.len()
}

/// Whether `text` is a dash or a sign of capture, and then a square.
fn starts_with_link(text: &str) -> bool {
    (text.strip_prefix(CAPTURE_OR_DASH)).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

/// The text after a tag whose `[` has been read.
fn after_tag(text: &str) -> Option<&str> {
    let (name, value) = text.split_once('"')?;
    let is_name = name
        .trim()
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter == '_');
    let closes = |(quote, _): (usize, &str)| value[quote + 1..].trim_start().strip_prefix(']');
    let rest = value.match_indices('"').find_map(closes)?;
    (is_name && !name.trim().is_empty()).then_some(rest)
}
