//! The numbers of moves, by which a pupil's move is told from an opponent's reply.

use super::tokens::Token;

pub(crate) const SECOND_MOVE: &str = "a second move under one number is the opponent's, who never moves here; \
    leave the replies out, and give each of your moves its own number or none";

/// The number that the next move of a game stands under.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Numbering {
    number: Option<u64>,
    has_move: bool,
}

impl Numbering {
    /// Notes a `token` of the main line, with which `text` starts.
    pub(super) fn note(&mut self, token: &Token<'_>, text: &str) {
        let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let is_number = matches!(token, Token::Number(_)) || rest.starts_with(['.', '…']);
        let number = text[..text.len() - rest.len()].parse().ok();
        if is_number && number.is_some() && number != self.number {
            (self.number, self.has_move) = (number, false);
        }
        if matches!(token, Token::NullMove) {
            self.has_move = false;
        }
    }

    /// Counts a move, and says whether its number had one already.
    pub(super) fn add_move(&mut self) -> bool {
        std::mem::replace(&mut self.has_move, true) && self.number.is_some()
    }
}
