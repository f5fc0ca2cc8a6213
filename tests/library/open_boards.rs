use fastrand::Rng;
use knight_steps::{Board, Budget, Details, Goal, Piece, Rules, Setup, Size, Square, min_steps};

use crate::naive::{self, Puzzle};
use crate::random::{self, PIECES};

fn assert_every_pair_agrees(width: u32, height: u32) {
    for piece in PIECES {
        let puzzle = Puzzle::open(width, height, piece);
        let (graph, board, squares) = (puzzle.graph(), puzzle.board(), puzzle.squares());
        for &from in &squares {
            let expected = naive::distances(&graph, from);
            let setup = Setup::new(&board, from, puzzle.rules()).unwrap();
            for &to in &squares {
                let details = Details::default().path(true);
                let answer =
                    min_steps(&setup, &Goal::To(to), details, &Budget::unlimited()).unwrap();
                let case = format_args!("{piece} from {from} to {to} on {width} x {height}");
                assert_eq!(answer.distance(), expected.get(&to).copied(), "{case}");
                if let Some(route) = answer.route() {
                    let path = route.path.as_ref().unwrap();
                    assert_eq!(
                        (path[0], path[route.distance as usize]),
                        (from, to),
                        "{case}"
                    );
                    assert!(
                        path.windows(2)
                            .all(|step| graph[&step[0]].contains(&step[1])),
                        "{case}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_formula_agrees_with_a_naive_search_on_every_board_up_to_12_by_12() {
    for width in 1..=12 {
        for height in 1..=12 {
            assert_every_pair_agrees(width, height);
        }
    }
}

#[test]
fn the_formula_agrees_with_a_naive_search_on_strips_up_to_30_long() {
    for short in 1..=5 {
        for long in 13..=30 {
            assert_every_pair_agrees(short, long);
            assert_every_pair_agrees(long, short);
        }
    }
}

/// The base of the induction that proves the knight's formula for every board.
#[test]
fn the_knights_formula_is_right_for_all_close_pairs_on_every_board_up_to_18_by_18() {
    for (width, height) in (1..=18).flat_map(|width| (1..=18).map(move |height| (width, height))) {
        let puzzle = Puzzle::open(width, height, Piece::Knight);
        let (graph, board, squares) = (puzzle.graph(), puzzle.board(), puzzle.squares());
        for &from in &squares {
            let expected = naive::distances(&graph, from);
            let setup = Setup::new(&board, from, puzzle.rules()).unwrap();
            let is_close = |to: &&Square| from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= 5;
            for to in squares.iter().filter(is_close) {
                let (goal, budget) = (Goal::To(*to), Budget::unlimited());
                let answer = min_steps(&setup, &goal, Details::default(), &budget).unwrap();
                assert_eq!(answer.distance(), expected.get(to).copied(), "{setup:?}");
            }
        }
    }
}

#[test]
fn the_largest_boards_are_answered_without_overflow() {
    let side = 1_000_000_000;
    let cases = [
        (Piece::Knight, side, (side - 1, side - 1), Some(666_666_666)),
        (Piece::Knight, 2, (1, side - 2), Some(499_999_999)),
        (Piece::Knight, 2, (0, side - 2), None),
        (Piece::King, side, (7, side - 1), Some(side - 1)),
        (Piece::Rook, side, (side - 1, side - 1), Some(2)),
        (Piece::Queen, side, (side - 1, side - 1), Some(1)),
        (Piece::Bishop, 2, (1, side - 1), Some(side - 1)),
        (Piece::Bishop, side, (1, side - 1), Some(2)),
    ];
    for (piece, width, (x, y), expected) in cases {
        let board = Board::open(Size::new(width, side).unwrap());
        let setup = Setup::new(&board, Square::new(0, 0), Rules::default().piece(piece)).unwrap();
        let goal = Goal::To(Square::new(x, y));
        let answer = min_steps(&setup, &goal, Details::default(), &Budget::unlimited()).unwrap();
        assert_eq!(answer.distance(), expected, "{piece} on {width} columns");
    }
}

#[test]
fn a_bishop_zigzags_legally_along_huge_boards() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let puzzle = Puzzle::open(
            rng.u32(1_000_000..=1_000_000_000),
            1_000_000_000,
            Piece::Bishop,
        );
        let (from, to) = (
            random::square(&mut rng, &puzzle),
            random::square(&mut rng, &puzzle),
        );
        let board = puzzle.board();
        let setup = Setup::new(&board, from, puzzle.rules()).unwrap();
        let answer = min_steps(
            &setup,
            &Goal::To(to),
            Details::default().path(true),
            &Budget::unlimited(),
        )
        .unwrap();
        assert_eq!(
            answer.route().is_some(),
            (from.x + from.y) % 2 == (to.x + to.y) % 2
        );
        for step in answer
            .route()
            .iter()
            .flat_map(|route| route.path.as_ref().unwrap().windows(2))
        {
            assert_eq!(step[0].x.abs_diff(step[1].x), step[0].y.abs_diff(step[1].y));
            assert!(step[1].x < puzzle.width && step[1].y < puzzle.height);
        }
    }
}
