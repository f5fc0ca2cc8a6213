use fastrand::Rng;
use knight_steps::{
    Board, Budget, Captures, Details, Goal, Move, Rules, Safety, Setup, Square, Status, distances,
    min_steps, review,
};

use crate::oracle::one_piece::Puzzle;
use crate::support::random_puzzles;
use crate::support::rounds;

#[test]
fn routes_in_positions_agree_with_a_naive_search_under_every_mix_of_rules() {
    let mut rng = Rng::with_seed(6);
    let mut solved = [0; 9];
    for round in 0..rounds(1200) {
        solved[round % 9] += usize::from(
            random_puzzles::position(&mut rng, round)
                .assert_library_agrees()
                .is_some(),
        );
    }
    assert!(
        solved.iter().all(|&count| count > 40),
        "too few had a route: {solved:?}"
    );
}

#[test]
fn a_map_of_a_position_holds_the_distance_to_each_square_as_a_target() {
    let mut rng = Rng::with_seed(7);
    for round in 0..rounds(24) {
        let puzzle = random_puzzles::position(&mut rng, round);
        let board = puzzle.board();
        let setup = Setup::new(&board, puzzle.from, puzzle.rules()).unwrap();
        let map = distances(&setup, &Budget::unlimited()).unwrap();
        for square in puzzle.squares() {
            let single = Puzzle {
                goal: Goal::To(square),
                ..puzzle.clone()
            };
            assert_eq!(
                map.get(square),
                single.remaining(&single.start()),
                "{single:?}"
            );
        }
        let mut attacked = puzzle.squares();
        attacked.retain(|&square| {
            !puzzle
                .attackers(&puzzle.start().pieces, None, square)
                .is_empty()
        });
        assert_eq!(setup.attacked(), attacked, "{puzzle:?}");
    }
}

#[test]
fn finegolds_puzzle_takes_158_moves_and_its_path_makes_par() {
    let board = Board::from_fen("7N/8/8/3q4/8/8/8/8").unwrap();
    let rules = Rules::default()
        .safety(Safety::Always)
        .captures(Captures::None);
    let setup = Setup::new(&board, Square::new(7, 7), rules).unwrap();
    let squares = (0..64).rev().map(|index| Square::new(index % 8, index / 8));
    let safe = |square: &Square| !setup.attacked().contains(square) && *square != Square::new(3, 4);
    let goal = Goal::InOrder(squares.filter(safe).collect());

    let budget = Budget::unlimited();
    let answer = min_steps(&setup, &goal, Details::default().path(true), &budget).unwrap();
    assert_eq!(answer.distance(), Some(158));
    let played: Vec<Move> = answer
        .route()
        .unwrap()
        .path
        .iter()
        .flatten()
        .copied()
        .map(Move::To)
        .collect();
    let review = review(&setup, &goal, &played, Details::default(), &budget).unwrap();
    assert_eq!((review.status, review.extra), (Status::Solved, Some(0)));
}
