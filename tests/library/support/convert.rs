//! From the oracle's terms to the library's, and back.

use knight_steps::{
    Board, Captures, Color, Drill, LegalMove, Move, Piece, Rules, Safety, Setup, Square,
};

use crate::oracle::chess::{Ply, Problem};
use crate::oracle::mailbox::{Squares, squares};

pub fn board(problem: &Problem) -> Board {
    let rooks: Vec<Square> = problem.rooks.iter().collect();
    let letters = rooks.iter().rev().map(|rook| match (rook.x, rook.y) {
        (7, 0) => 'K',
        (0, 0) => 'Q',
        (7, _) => 'k',
        _ => 'q',
    });
    let rights = Some(letters.collect::<String>()).filter(|rights| !rights.is_empty());
    let en_passant = problem.en_passant.map(|square| square.to_string());
    let [rights, en_passant] = [rights, en_passant].map(|field| field.unwrap_or("-".into()));
    let (placement, side) = (
        problem.pieces.placement(),
        if problem.white { 'w' } else { 'b' },
    );
    Board::from_fen(&format!("{placement} {side} {rights} {en_passant}"))
        .unwrap()
        .with_walls(problem.walls.iter())
        .unwrap()
}

pub fn setup<'a>(problem: &Problem, board: &'a Board) -> Setup<'a> {
    let rules = Rules::default()
        .captures(problem.captures)
        .safety(problem.safety);
    let rules = if problem.special_moves {
        rules
    } else {
        rules.special_moves(false)
    };
    match problem.movers.iter().collect::<Vec<_>>()[..] {
        [from] => Setup::new(board, from, rules).unwrap(),
        ref movers => Setup::with_movers(board, movers, rules).unwrap(),
    }
}

pub fn ply(legal: LegalMove) -> Ply {
    (legal.from, legal.to, legal.to_string().chars().nth(4))
}

pub fn with_max_moves<'a>(setup: &Setup<'a>, moves: u32) -> Setup<'a> {
    Setup::with_movers(
        setup.board(),
        &setup.movers(),
        setup.rules().max_moves(moves),
    )
    .unwrap()
}

pub fn written((from, to, promotion): Ply) -> Move {
    format!("{from}{to}{}", String::from_iter(promotion))
        .parse()
        .unwrap()
}

pub fn as_problem(drill: &Drill, captures: Captures, safety: Safety) -> Problem {
    let letter = |(color, piece): (Color, Piece)| {
        let letter = if piece == Piece::Knight {
            'n'
        } else {
            piece.to_string().remove(0)
        };
        if color == Color::White {
            letter.to_ascii_uppercase()
        } else {
            letter
        }
    };
    Problem {
        special_moves: false,
        rooks: Squares::default(),
        en_passant: None,
        pieces: squares()
            .filter_map(|square| Some((square, letter(drill.board.piece_at(square)?))))
            .collect(),
        walls: drill.board.walls().collect(),
        movers: drill.setup().unwrap().movers().into_iter().collect(),
        white: true,
        captures,
        safety,
        goal: drill.goal.clone(),
    }
}
