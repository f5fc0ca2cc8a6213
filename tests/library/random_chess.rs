//! Seeded random problems for `naive_chess`, and the same in the library's terms.

use fastrand::Rng;
use knight_steps::{Board, Captures, Goal, LegalMove, Rules, Safety, Setup, Square};

use crate::mailbox::{Pieces, Squares};
use crate::naive_chess::{Ply, Problem};

const SAFETIES: [Safety; 7] = [
    Safety::None,
    Safety::Always,
    Safety::EnRoute,
    Safety::Untouchable,
    Safety::Protected,
    Safety::NoLoss,
    Safety::NoLossAnywhere,
];

/// Now and then a king and rooks on their squares, or two pawns side by side with the square
/// for en passant.
fn set_for_special_moves(rng: &mut Rng, white: bool) -> (Pieces, Option<Square>) {
    let at = |x: u32, rank: u32| Square::new(x, if white { rank - 1 } else { 8 - rank });
    let x = rng.u32(..7);
    let (pieces, en_passant) = match rng.u8(..9) {
        0 => (vec![(at(4, 1), 'K'), (at(0, 1), 'R')], None),
        1 => (vec![(at(4, 1), 'K'), (at(7, 1), 'R')], None),
        2 => (
            vec![(at(x, 5), 'P'), (at(x + 1, 5), 'p')],
            Some(at(x + 1, 6)),
        ),
        _ => (vec![], None),
    };
    let coloured = |letter: char| char::from(letter as u8 ^ if white { 0 } else { 0x20 });
    let pieces = pieces
        .into_iter()
        .map(|(at, letter)| (at, coloured(letter)));
    (pieces.collect(), en_passant)
}

pub fn random_problem(rng: &mut Rng) -> Problem {
    let white = rng.bool();
    // Near a corner pieces meet more often, and mates are short.
    let (reach, top) = (rng.u32(4..=8), rng.bool());
    let square = |rng: &mut Rng| {
        Square::new(
            rng.u32(..reach),
            if top {
                7 - rng.u32(..reach)
            } else {
                rng.u32(..reach)
            },
        )
    };
    let (mut pieces, en_passant) = set_for_special_moves(rng, white);
    let own = pieces.of_side(white).iter();
    let mut movers: Squares = own.filter(|_| rng.u8(..8) > 0).collect();
    let (is_special, has_rook) = (
        pieces.iter().next().is_some(),
        en_passant.is_none() && movers.len() > 1,
    );
    let mut put = |rng: &mut Rng, letters: &str, white: bool| {
        let letter = char::from(*rng.choice(letters.as_bytes()).unwrap());
        let at = std::iter::repeat_with(|| square(rng))
            .find(|&at| !pieces.has(at))
            .unwrap();
        pieces.insert(
            at,
            if white {
                letter.to_ascii_uppercase()
            } else {
                letter
            },
        );
        at
    };
    put(rng, "k", !white);
    for _ in 0..rng.usize(..5) {
        put(rng, "pppnbrq", !white);
    }
    for _ in 0..rng.usize(..3) {
        put(rng, "ppnbrqk", white);
    }
    for _ in movers.len()..rng.usize(1..=3) {
        movers.insert(put(rng, "ppppnbrqk", white));
    }
    let home = |rng: &mut Rng| Square::new(rng.u32(2..7), if white { 0 } else { 7 });
    let mut target = || match en_passant {
        Some(crossed) if rng.bool() => crossed,
        None if is_special && rng.bool() => home(rng),
        _ => square(rng),
    };
    let mut targets = vec![target(), target(), target()];
    targets.truncate(rng.usize(1..=3));
    let goals = [
        Goal::To(targets[0]),
        Goal::InOrder(targets.clone()),
        Goal::AnyOrder(targets.clone()),
        Goal::ToAny(targets),
        Goal::Check,
        Goal::Mate,
        Goal::CaptureAll,
        Goal::Fork,
        Goal::WinMaterial,
        Goal::Stalemate,
        if has_rook { Goal::Castle } else { Goal::Mate },
        if has_rook {
            Goal::Castle
        } else {
            Goal::AnyMove
        },
    ];
    let goal = rng.choice(goals).unwrap();
    Problem {
        walls: [square(rng)]
            .into_iter()
            .filter(|&wall| !pieces.has(wall) && rng.bool())
            .collect(),
        pieces,
        movers,
        white,
        captures: rng
            .choice([
                Captures::None,
                Captures::Target,
                Captures::Any,
                Captures::Any,
                Captures::Any,
                Captures::Always,
            ])
            .unwrap(),
        safety: rng.choice(SAFETIES).unwrap(),
        special_moves: goal == Goal::Castle || rng.u8(..5) > 0,
        goal,
        rooks: [0, 7]
            .into_iter()
            .filter(|_| rng.u8(..5) > 0)
            .map(|x| Square::new(x, if white { 0 } else { 7 }))
            .collect(),
        en_passant,
    }
}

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
