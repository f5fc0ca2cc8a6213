//! Seeded random puzzles.

use std::collections::BTreeMap;

use fastrand::Rng;
use knight_steps::{Captures, Goal, Piece, Safety, Square};

use crate::oracle::one_piece::Puzzle;

pub const PIECES: [Piece; 5] = [
    Piece::Knight,
    Piece::King,
    Piece::Queen,
    Piece::Rook,
    Piece::Bishop,
];

pub fn square(rng: &mut Rng, puzzle: &Puzzle) -> Square {
    Square::new(rng.u32(..puzzle.width), rng.u32(..puzzle.height))
}

pub fn piece(rng: &mut Rng, longest_leap: u32) -> Piece {
    let leaper = Piece::Leaper(rng.u32(..=longest_leap), rng.u32(1..=longest_leap));
    PIECES.get(rng.usize(..7)).copied().unwrap_or(leaper)
}

pub fn goal(rng: &mut Rng, puzzle: &Puzzle, most_targets: usize) -> Goal {
    let pieces: Vec<Square> = puzzle
        .pieces
        .iter()
        .flat_map(BTreeMap::keys)
        .copied()
        .collect();
    let mut targets = Vec::new();
    for _ in 0..rng.usize(1..=most_targets) {
        let anywhere = square(rng, puzzle);
        targets.push(match rng.u8(..10) {
            0 => puzzle.from,
            1 => targets.last().copied().unwrap_or(anywhere),
            2..5 => rng.choice(&pieces).copied().unwrap_or(anywhere),
            _ => anywhere,
        });
    }
    match rng.u8(..3) {
        0 => Goal::To(targets[0]),
        1 => Goal::InOrder(targets),
        _ => Goal::AnyOrder(targets),
    }
}

/// Walls on a share `density` of the squares, and one target.
pub fn walled(rng: &mut Rng, (width, height): (u32, u32), piece: Piece, density: f64) -> Puzzle {
    let mut puzzle = Puzzle::open(width, height, piece);
    puzzle.from = square(rng, &puzzle);
    puzzle.goal = Goal::To(square(rng, &puzzle));
    let squares = puzzle.squares().into_iter();
    puzzle.walls = squares
        .filter(|&square| rng.f64() < density && square != puzzle.from)
        .collect();
    puzzle
}

pub fn small_with_targets(rng: &mut Rng) -> Puzzle {
    let (size, piece, density) = (
        (rng.u32(1..12), rng.u32(1..12)),
        piece(rng, 3),
        rng.f64() * 0.3,
    );
    let mut puzzle = walled(rng, size, piece, density);
    puzzle.goal = goal(rng, &puzzle, 4);
    puzzle
}

/// A position; `round` runs through every mix of captures and safety.
pub fn position(rng: &mut Rng, round: usize) -> Puzzle {
    let (piece, density) = (piece(rng, 3), if rng.bool() { 0.0 } else { 0.1 });
    let mut puzzle = walled(rng, (8, 8), piece, density);
    puzzle.white = rng.bool();
    puzzle.captures = [Captures::None, Captures::Target, Captures::Any][round % 3];
    puzzle.safety = [Safety::None, Safety::Always, Safety::EnRoute][round / 3 % 3];
    let mut pieces = BTreeMap::new();
    for (most, white) in [(4, puzzle.white), (5, !puzzle.white)] {
        for _ in 0..rng.usize(..=most) {
            let (at, letter) = (
                square(rng, &puzzle),
                char::from(b"pppnbrqk"[rng.usize(..8)]),
            );
            if at != puzzle.from && !puzzle.walls.contains(&at) {
                pieces.insert(
                    at,
                    if white {
                        letter.to_ascii_uppercase()
                    } else {
                        letter
                    },
                );
            }
        }
    }
    puzzle.pieces = Some(pieces);
    puzzle.goal = goal(rng, &puzzle, 3);
    puzzle
}
