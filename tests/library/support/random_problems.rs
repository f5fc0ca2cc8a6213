//! Seeded random problems for the oracle of chess.

use fastrand::Rng;
use knight_steps::{Captures, Goal, Safety, Square};

use crate::oracle::chess::Problem;
use crate::oracle::mailbox::{Pieces, Squares, squares};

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

/// Many pieces of both sides, and pawns that are about to promote.
pub fn crowded_problem(rng: &mut Rng, goal: Goal) -> Problem {
    let mut problem = random_problem(rng);
    let mut free: Vec<Square> = squares()
        .filter(|&at| !problem.pieces.has(at) && !problem.walls.contains(at))
        .filter(|&at| problem.en_passant != Some(at))
        .collect();
    rng.shuffle(&mut free);
    for at in free.into_iter().take(rng.usize(4..12)) {
        let letters: &[u8] = match at.y {
            1 => b"ppprN",
            6 => b"PPPRn",
            _ => b"nnbbrrqpNBRP",
        };
        (problem.pieces).insert(at, char::from(*rng.choice(letters).unwrap()));
    }
    Problem {
        goal,
        captures: Captures::Any,
        safety: rng
            .choice([Safety::None, Safety::None, problem.safety])
            .unwrap(),
        ..problem
    }
}
