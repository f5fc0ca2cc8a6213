//! The FEN after a pupil's moves, as a chess library would have it if the enemy had passed between them.

use super::Description;
use crate::board::{Bitboard, Board, Color, Counters, Position, Role, Size, Square};
use crate::budget::Budget;
use crate::notation::Move;
use crate::rules::{Castling, Chessboard, LegalMove, Puzzle};
use crate::training::Replay;

impl Description<'_> {
    /// All six fields of the FEN after the legal `moves`, for chess pieces on 8 x 8.
    ///
    /// Before any move it is the FEN that was given, with a mover that was placed. After a move the enemy
    /// is to move if the puzzle is solved or its king is in check, and otherwise the movers' side is.
    #[must_use]
    pub fn full_fen(&self, moves: &[LegalMove]) -> Option<String> {
        let budget = Budget::unlimited();
        let meter = budget.meter();
        let puzzle = Puzzle::new(self.setup, self.goal, &meter).ok()?;
        let played: Vec<Move> = moves.iter().copied().map(Move::from).collect();
        let is_solved = Replay::new(&puzzle, &played)
            .is_ok_and(|replay| puzzle.is_solved(replay.last_state().progress()));
        self.fen_after(moves, is_solved)
    }

    /// The same for a caller that knows whether the puzzle `is_solved`. Judging a fork can take long.
    pub(crate) fn fen_after(&self, moves: &[LegalMove], is_solved: bool) -> Option<String> {
        let (given, color) = (self.setup.board, self.setup.color);
        let start = self.setup.chessboard();
        let mut game = Game::new(start.filter(|_| given.size() == Size::CHESS)?, given, color);
        for &legal in moves {
            game.play(legal, color);
        }
        let gives_check = game.board.checkers(!color).any();
        let is_as_given = given.names_side_to_move && given.role_at(self.setup.from).is_some();
        match (moves.is_empty(), gives_check) {
            (true, true) if !is_as_given => game.give_turn_to(!color),
            (true, _) => {}
            (false, _) if is_solved || gives_check => {}
            (false, _) => game.give_turn_to(color),
        }

        let mut board = Board::open(Size::CHESS);
        board.position = Some(game.board.position);
        board.side_to_move = game.side_to_move;
        board.castling_rooks = game.castling_rooks;
        board.en_passant = game.en_passant;
        board.fen_with(game.counters)
    }
}

/// All that a FEN records.
struct Game<'a> {
    board: Chessboard<'a>,
    side_to_move: Color,
    castling_rooks: Bitboard,
    en_passant: Option<Square>,
    counters: Counters,
}

impl<'a> Game<'a> {
    fn new(board: Chessboard<'a>, given: &Board, movers: Color) -> Self {
        // A mover that was placed may stand where the pawn has just passed, or where it came from.
        let is_free = |&passed: &Square| {
            let left = Square::new(passed.x, if passed.y < 4 { 1 } else { 6 });
            board.position.at(passed).is_none() && board.position.at(left).is_none()
        };
        Self {
            board,
            side_to_move: if given.names_side_to_move {
                given.side_to_move
            } else {
                movers
            },
            castling_rooks: given.castling_rooks
                & rooks_at_home(&given.position.unwrap_or_default()),
            en_passant: given.en_passant.filter(is_free),
            counters: given.counters,
        }
    }

    fn play(&mut self, legal: LegalMove, color: Color) {
        self.give_turn_to(color);
        let was_check = self.board.checkers(!color).any();
        let is_pawn = self.board.position.at(legal.from) == Some((color, Role::Pawn));
        self.board.play(legal);
        self.end_turn();
        self.castling_rooks &= rooks_at_home(&self.board.position);
        // Libraries refuse this square beside a check that the double step did not give.
        self.en_passant = self.board.en_passant.filter(|_| !was_check);
        self.counters.halfmove_clock = if is_pawn || legal.captures {
            0
        } else {
            self.counters.halfmove_clock.saturating_add(1)
        };
    }

    /// If the other side is to move, it passes. That is no move, so the halfmove clock stands still.
    fn give_turn_to(&mut self, color: Color) {
        if self.side_to_move != color {
            self.end_turn();
        }
    }

    fn end_turn(&mut self) {
        if self.side_to_move == Color::Black {
            self.counters.fullmove_number = self.counters.fullmove_number.saturating_add(1);
        }
        (self.side_to_move, self.en_passant) = (!self.side_to_move, None);
    }
}

/// The corners on which a rook stands ready to castle, with its king at home.
fn rooks_at_home(position: &Position) -> Bitboard {
    let ready = |color: Color| {
        let castlings = Castling::both(color).into_iter();
        castlings.filter(move |castling| castling.is_set_up(position, color))
    };
    (ready(Color::White).chain(ready(Color::Black)))
        .map(Castling::rook_from)
        .collect()
}
