//! Moves in standard algebraic notation, and the position after them.

use super::fen::placement;
use crate::board::{Bitboard, Color, Role, Size, Square};
use crate::error::{Error, Input, Result};
use crate::rules::{Castling, Chessboard, LegalMove, Setup};

/// Follows the moves of a setup on a chessboard, to write them in SAN.
///
/// ```
/// use knight_steps::{Board, Budget, Details, Goal, Rules, Scoresheet, Setup, min_steps};
///
/// let board = Board::from_fen("7k/8/8/8/8/8/8/1N3N2")?;
/// let setup = Setup::new(&board, "b1".parse()?, Rules::default())?;
/// let with_path = Details::default().path(true);
/// let answer = min_steps(&setup, &Goal::To("d2".parse()?), with_path, &Budget::unlimited())?;
///
/// let mut sheet = Scoresheet::new(&setup)?;
/// assert_eq!(sheet.play(answer.route().unwrap().moves().unwrap()[0]), "Nbd2");
/// assert_eq!(sheet.placement(), "7k/8/8/8/8/8/3N4/5N2");
/// # Ok::<(), knight_steps::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Scoresheet<'a>(pub(crate) Chessboard<'a>);

impl<'a> Scoresheet<'a> {
    /// Starts before the first move.
    ///
    /// # Errors
    /// If the board is not 8 x 8, or the mover is no chess piece.
    pub fn new(setup: &'a Setup<'_>) -> Result<Self> {
        let is_chess = setup.size() == Size::CHESS && setup.role != Role::Fairy;
        let message = "SAN needs a chess piece on an 8 x 8 board; write the moves in UCI";
        let board = setup.chessboard().filter(|_| is_chess);
        board
            .map(Self)
            .ok_or_else(|| Error::invalid(Input::Notation, message))
    }

    /// Makes a move, and returns it in SAN. One that starts on an empty square is not made, and
    /// comes back in UCI.
    pub fn play(&mut self, legal: LegalMove) -> String {
        let LegalMove { from, to, .. } = legal;
        let before = self.0;
        let Some((color, role)) = before.position.at(from) else {
            return legal.to_string();
        };
        let mut san = match Castling::of_move(color, role, from, to) {
            Some(castling) => castling.to_string(),
            None => plain_move(&before, color, role, legal),
        };
        self.0.play(legal);
        let after = &self.0;
        if after.checkers(!color).any() {
            san.push(if after.any_move(!color).is_none() {
                '#'
            } else {
                '+'
            });
        }
        san
    }

    /// The first field of the FEN, after the moves so far.
    #[must_use]
    pub fn placement(&self) -> String {
        placement(&self.0.position).unwrap_or_default()
    }
}

/// Any move but castling, without its mark of check.
fn plain_move(before: &Chessboard<'_>, color: Color, role: Role, legal: LegalMove) -> String {
    let LegalMove { from, to, .. } = legal;
    let is_capture = legal.captures || role == Role::Pawn && from.x != to.x;
    let mut san = String::new();
    if role == Role::Pawn {
        san.extend(Square::column_letter(from.x).filter(|_| is_capture));
    } else {
        san.extend(role.capital());
        san += &origin(before, before.position.army(color).all(role), from, to);
    }
    san.extend(is_capture.then_some('x'));
    san += &to.to_string();
    if let Some(letter) = legal.promotion.and_then(|piece| Role::of(piece).capital()) {
        san.extend(['=', letter]);
    }
    san
}

/// As much of `from` as tells it from the other pieces of its `kind` that could go to `to`.
fn origin(board: &Chessboard<'_>, kind: Bitboard, from: Square, to: Square) -> String {
    let is_rival = |&other: &Square| {
        other != from && board.destinations(other).has(to) && board.after(other, to).is_some()
    };
    let rivals: Vec<Square> = kind.squares().filter(is_rival).collect();
    let name = from.to_string();
    match (
        rivals.iter().any(|rival| rival.x == from.x),
        rivals.iter().any(|rival| rival.y == from.y),
    ) {
        _ if rivals.is_empty() => String::new(),
        (false, _) => name.chars().take(1).collect(),
        (true, false) => name.chars().skip(1).collect(),
        (true, true) => name,
    }
}
