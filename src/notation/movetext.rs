//! Several moves in one text: a list, a chain of squares, or PGN.
//!
//! A text is words parted by spaces or commas. Tags, comments, move numbers, glyphs, null moves and
//! the result are passed over. So are variations, but their words must be moves too, or `(1, 3)`
//! would vanish without a word.

use super::moves::{Form, Move, WrittenMove};
use super::parse_move::{CAPTURE_OR_DASH, without_number};
use crate::error::{Error, ErrorKind, Result};

const ARROWS: [&str; 3] = ["->", "→", "=>"];
const GLYPHS: &str = "!?#*+-/=±∓⩲⩱∞□";
const NO_MOVES: [&str; 2] = ["Z0", "e.p."];
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

impl Move {
    /// The moves of a text such as `1. Nf3 2. Nxe5`, `f3, e5` or `Nb1-d2-f1`, or the main line of a PGN.
    ///
    /// The first square of a chain such as `b1 -> d2 -> f1` is an entry of its own. A review takes
    /// it for the square left if a mover stands there, and for a move otherwise.
    pub fn list(text: &str) -> impl Iterator<Item = Result<Self>> {
        Movetext::new(text, false)
    }

    /// As [`Move::list`], but two squares with just a space between, as in `g1 f3`, are a chain too.
    pub fn spaced_list(text: &str) -> impl Iterator<Item = Result<Self>> {
        Movetext::new(text, true)
    }
}

enum Token<'a> {
    Move(&'a str),
    /// An arrow or a dash, which joins two squares of a chain.
    Link,
    Open,
    Close,
    Result,
    Other,
}

struct Movetext<'a> {
    rest: &'a str,
    chains_by_space: bool,
    /// The move before, unless something other than a link has come since.
    previous: Option<Move>,
    has_ended: bool,
    /// The variations that are open.
    depth: usize,
}

fn refusal(text: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Invalid, format!("\"{text:.40}\": {cause}"))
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

impl<'a> Movetext<'a> {
    fn new(rest: &'a str, chains_by_space: bool) -> Self {
        Self {
            rest,
            chains_by_space,
            previous: None,
            has_ended: false,
            depth: 0,
        }
    }

    fn token(&mut self) -> Result<Option<Token<'a>>> {
        // Taken, so that a fault such as an open comment ends the list.
        let unread = std::mem::take(&mut self.rest);
        let text = unread.trim_start_matches(is_gap);
        let (is_attached, mut letters) = (text.len() == unread.len(), text.chars());
        let Some(first) = letters.next() else {
            return Ok(None);
        };
        let (after, arrow) = (
            letters.as_str(),
            ARROWS.iter().find_map(|arrow| text.strip_prefix(arrow)),
        );
        let token;
        (token, self.rest) = match first {
            _ if let Some(rest) = arrow => (Token::Link, rest),
            _ if is_attached && self.previous.is_some() && starts_with_link(text) => {
                (Token::Link, after)
            }
            '(' => (Token::Open, after),
            ')' => (Token::Close, after),
            '$' => (
                Token::Other,
                after.trim_start_matches(|letter: char| letter.is_ascii_digit()),
            ),
            '{' => {
                let comment = after.split_once('}');
                (
                    Token::Other,
                    comment
                        .ok_or_else(|| refusal(text, "close this comment with `}`"))?
                        .1,
                )
            }
            '[' => {
                let cause =
                    r#"a tag is written [Name "value"], and a pair goes in a list of moves"#;
                (
                    Token::Other,
                    after_tag(after).ok_or_else(|| refusal(text, cause))?,
                )
            }
            ';' => {
                let (line, rest) = after.split_once('\n').unwrap_or((after, ""));
                let mut moves = line.split(';').flat_map(Move::list).peekable();
                if moves.peek().is_some() && moves.all(|played| played.is_ok()) {
                    return Err(refusal(
                        text,
                        "`;` starts a comment; part moves with spaces or commas",
                    ));
                }
                (Token::Other, rest)
            }
            _ => {
                let (word, rest) =
                    text.split_at(word_length(text, is_attached && self.previous.is_some()));
                let token = match without_number(word) {
                    "-" | "–" => Token::Link,
                    bare if RESULTS.contains(&bare) => Token::Result,
                    bare if NO_MOVES.contains(&bare)
                        || bare.chars().all(|letter| GLYPHS.contains(letter)) =>
                    {
                        Token::Other
                    }
                    _ => Token::Move(word),
                };
                (token, rest)
            }
        };
        Ok(Some(token))
    }

    fn next_move(&mut self) -> Result<Option<Move>> {
        let mut is_linked = false;
        loop {
            let text = self.rest.trim_start();
            match self.token()? {
                None if std::mem::take(&mut self.depth) == 0 => return Ok(None),
                None => return Err(refusal("(", "close this variation with `)`")),
                Some(Token::Link) => {
                    is_linked = true;
                    continue;
                }
                Some(Token::Move(_)) if self.has_ended => {
                    return Err(refusal(text, "this follows the result; send one game"));
                }
                Some(Token::Move(word)) => {
                    let played: Move = word.parse().map_err(|error| refusal(word, error))?;
                    let previous = self.previous.replace(played);
                    if self.depth == 0 {
                        let is_parted = text.starts_with(',') || without_number(word) != word;
                        let previous = previous.filter(|_| !is_parted);
                        return Ok(Some(previous.map_or(played, |previous| {
                            self.chained(previous, played, is_linked)
                        })));
                    }
                    continue;
                }
                Some(Token::Open) => self.depth += 1,
                Some(Token::Close) if self.depth == 0 => {
                    return Err(refusal(text, "this closes no variation"));
                }
                Some(Token::Close) => self.depth -= 1,
                Some(Token::Result) => self.has_ended |= self.depth == 0,
                Some(Token::Other) => {}
            }
            (self.previous, is_linked) = (None, false);
        }
    }

    /// `played` as the next square of a chain, if it is one.
    fn chained(&self, previous: Move, played: Move, is_linked: bool) -> Move {
        let written = played.written();
        let is_spaced = self.chains_by_space && matches!(previous, Move::To(_));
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

impl Iterator for Movetext<'_> {
    type Item = Result<Move>;

    fn next(&mut self) -> Option<Result<Move>> {
        self.next_move().transpose()
    }
}
