use fastrand::Rng;
use knight_steps::{Board, Budget, Details, Goal, Piece, Rules, Setup, Size, Square, min_steps};

use crate::oracle::one_piece::Puzzle;
use crate::support::random_puzzles::{self, PIECES};
use crate::support::rounds;

fn assert_every_pair_agrees(width: u32, height: u32) {
    for piece in PIECES {
        let puzzle = Puzzle::open(width, height, piece);
        let (graph, board, squares) = (puzzle.graph(), puzzle.board(), puzzle.squares());
        for &from in &squares {
            let expected = graph.distances(from);
            let setup = Setup::new(&board, from, puzzle.rules()).unwrap();
            for &to in &squares {
                let details = Details::default().path(true);
                let answer =
                    min_steps(&setup, &Goal::To(to), details, &Budget::unlimited()).unwrap();
                let case = format_args!("{piece} from {from} to {to} on {width} x {height}");
                assert_eq!(answer.distance(), expected(to), "{case}");
                if let Some(route) = answer.route() {
                    let path = route.path.as_ref().unwrap();
                    assert_eq!(
                        (path[0], path[route.distance as usize]),
                        (from, to),
                        "{case}"
                    );
                    assert!(
                        path.windows(2)
                            .all(|step| graph.moves(step[0]).contains(&step[1])),
                        "{case}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_formula_agrees_with_a_naive_search_on_every_small_board() {
    let longest = rounds(9).min(12);
    for width in 1..=longest {
        for height in 1..=longest {
            assert_every_pair_agrees(width, height);
        }
    }
}

#[test]
fn the_formula_agrees_with_a_naive_search_on_strips() {
    for short in 1..=5 {
        for long in 13..=rounds(16).min(30) {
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
            let expected = graph.distances(from);
            let setup = Setup::new(&board, from, puzzle.rules()).unwrap();
            let is_close = |to: &&Square| from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= 5;
            for to in squares.iter().filter(is_close) {
                let (goal, budget) = (Goal::To(*to), Budget::unlimited());
                let answer = min_steps(&setup, &goal, Details::default(), &budget).unwrap();
                assert_eq!(answer.distance(), expected(*to), "{setup:?}");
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

/// The fewest moves of a bishop that has far more rows to go than the board has columns. Each move
/// runs to an edge, until one could pass the target; then a shorter move before it makes that one exact.
fn zigzag(width: u32, from: Square, to: Square) -> u32 {
    let (across, rows) = (width - 1, from.y.abs_diff(to.y));
    let by_first_edge = [0, across].map(|mut edge| {
        let (mut moves, mut climbed) = (u32::from(from.x != edge), from.x.abs_diff(edge));
        while climbed + to.x.abs_diff(edge) < rows {
            edge = across - edge;
            climbed += across;
            moves += 1;
        }
        moves + u32::from(to.x != edge)
    });
    by_first_edge[0].min(by_first_edge[1])
}

#[test]
fn the_count_of_a_zigzag_agrees_with_a_naive_search() {
    for width in 2..=7 {
        let puzzle = Puzzle::open(width, 40, Piece::Bishop);
        let graph = puzzle.graph();
        for from in (0..width).map(|x| Square::new(x, 0)) {
            let expected = graph.distances(from);
            for to in puzzle.squares().into_iter().filter(|to| to.y >= width) {
                assert!(expected(to).is_none_or(|moves| moves == zigzag(width, from, to)));
            }
        }
    }
}

#[test]
fn a_bishop_zigzags_legally_along_huge_boards() {
    let (mut rng, mut long) = (Rng::with_seed(1), 0);
    for _ in 0..500 {
        let width = rng.u32(1_000_000..=1_000_000_000) >> rng.u32(..4);
        let puzzle = Puzzle::open(width, 1_000_000_000, Piece::Bishop);
        let from = random_puzzles::square(&mut rng, &puzzle);
        let to = random_puzzles::square(&mut rng, &puzzle);
        let board = puzzle.board();
        let setup = Setup::new(&board, from, puzzle.rules()).unwrap();
        let with_path = Details::default().path(true);
        let answer = min_steps(&setup, &Goal::To(to), with_path, &Budget::unlimited()).unwrap();
        let is_same_colour = (from.x + from.y) % 2 == (to.x + to.y) % 2;
        assert_eq!(answer.route().is_some(), is_same_colour);
        let Some(route) = answer.route() else {
            continue;
        };
        let path = route.path.as_ref().unwrap();
        assert_eq!(path.len(), route.distance as usize + 1);
        assert_eq!((path[0], path[path.len() - 1]), (from, to));
        for step in path.windows(2) {
            assert_eq!(step[0].x.abs_diff(step[1].x), step[0].y.abs_diff(step[1].y));
            assert!(step[1].x < puzzle.width && step[1].y < puzzle.height);
        }
        if from.y.abs_diff(to.y) >= width {
            assert_eq!(route.distance, zigzag(width, from, to), "{from} to {to}");
            long += 1;
        } else {
            assert!(route.distance <= 3, "{from} to {to}");
        }
    }
    assert!(long > 100, "only {long} zigzagged");
}
