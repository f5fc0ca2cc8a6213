use fastrand::Rng;
use knight_steps::{
    Board, Budget, Details, Goal, Piece, Rules, Setup, Size, Square, distances, min_steps,
};
use num_bigint::BigUint;

use crate::oracle::one_piece::Puzzle;
use crate::support::rounds;
use crate::support::{named, random_puzzles};

#[test]
fn routes_and_counts_among_walls_agree_with_a_naive_search() {
    let mut rng = Rng::with_seed(2);
    let mut solved = 0;
    for _ in 0..800 {
        let size = (rng.u32(1..28), rng.u32(1..28));
        let (piece, density) = (random_puzzles::piece(&mut rng, 11), rng.f64() * 0.5);
        solved += usize::from(
            random_puzzles::walled(&mut rng, size, piece, density)
                .assert_library_agrees()
                .is_some(),
        );
    }
    assert!(solved > 200, "only {solved} puzzles had a route");
}

#[test]
fn several_targets_among_walls_agree_with_a_naive_search() {
    let mut rng = Rng::with_seed(3);
    let solved = (0..1000)
        .filter_map(|_| random_puzzles::small_with_targets(&mut rng).assert_library_agrees());
    assert!(solved.count() > 250);
}

#[test]
fn maps_of_distances_agree_with_a_naive_search_across_tile_edges() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        let size = (rng.u32(1..42), rng.u32(1..42));
        let (piece, density) = (random_puzzles::piece(&mut rng, 20), rng.f64() * 0.4);
        let puzzle = random_puzzles::walled(&mut rng, size, piece, density);
        let graph = puzzle.graph();
        let expected = graph.distances(puzzle.from);
        let board = puzzle.board();
        let setup = Setup::new(&board, puzzle.from, puzzle.rules()).unwrap();
        let map = distances(&setup, &Budget::unlimited()).unwrap();
        for square in puzzle.squares() {
            assert_eq!(map.get(square), expected(square), "{square} in {puzzle:?}");
        }
        assert_eq!(
            Some(map.max()),
            puzzle.squares().into_iter().filter_map(&expected).max()
        );
        let mut farthest = puzzle.squares();
        farthest.retain(|&square| expected(square) == Some(map.max()));
        assert_eq!(map.farthest(), farthest);
    }
}

/// These boards are large enough for the guided first try, and some are dense enough to foil it.
#[test]
fn a_knight_or_king_on_large_boards_agrees_with_a_naive_search() {
    let mut rng = Rng::with_seed(5);
    for round in 0..rounds(12) {
        let size = if round % 5 == 0 {
            (rng.u32(3..8), 1501)
        } else {
            (rng.u32(65..110), rng.u32(65..110))
        };
        let mut puzzle = random_puzzles::walled(
            &mut rng,
            size,
            [Piece::Knight, Piece::King][round as usize % 2],
            f64::from(round) * 0.018 + 0.01,
        );
        let graph = puzzle.graph();
        let expected = graph.distances(puzzle.from);
        let board = puzzle.board();
        let setup = Setup::new(&board, puzzle.from, puzzle.rules()).unwrap();
        for _ in 0..150 {
            let to = random_puzzles::square(&mut rng, &puzzle);
            puzzle.goal = Goal::To(to);
            let answer = min_steps(
                &setup,
                &puzzle.goal,
                Details::default().path(true),
                &Budget::unlimited(),
            )
            .unwrap();
            assert_eq!(answer.distance(), expected(to), "round {round}, to {to}");
            if let Some(route) = answer.route() {
                let path = route.path.as_ref().unwrap();
                assert_eq!(path.len(), route.distance as usize + 1);
                puzzle.walk(puzzle.start(), path);
            }
        }
    }
}

#[test]
fn a_count_of_thousands_of_digits_is_exact() {
    let (here, there) = (Square::new(0, 1), Square::new(99, 1));
    let one_way = Puzzle {
        from: here,
        goal: Goal::To(there),
        ..Puzzle::open(100, 3, Piece::King)
    };
    let (_, ways): (_, BigUint) = one_way.solve_from(one_way.start()).unwrap();

    let board = Board::open(Size::new(100, 3).unwrap());
    let setup = Setup::new(&board, here, Rules::default().piece(Piece::King)).unwrap();
    let goal = Goal::InOrder([there, here].repeat(32));
    let answer = min_steps(
        &setup,
        &goal,
        Details::default().count(true),
        &Budget::unlimited(),
    )
    .unwrap();
    let count = answer.route().unwrap().path_count.clone().unwrap();
    assert_eq!(
        (count.to_string(), count.to_u64()),
        (ways.pow(64).to_string(), None)
    );
}

#[test]
fn counts_through_many_targets_are_exact_below_and_above_a_machine_word() {
    let board = Board::open(Size::CHESS);
    let count = |goal: Goal| {
        let setup = Setup::new(&board, "d4".parse().unwrap(), Rules::default()).unwrap();
        let answer = min_steps(
            &setup,
            &goal,
            Details::default().count(true),
            &Budget::unlimited(),
        )
        .unwrap();
        answer
            .route()
            .unwrap()
            .path_count
            .as_ref()
            .unwrap()
            .to_string()
    };
    assert_eq!(
        count(Goal::AnyOrder(named(
            "b3 b5 c2 c4 c6 d3 d5 d7 e2 e4 e6 f3 f5 f7 g4 g6"
        ))),
        "2316564973503488"
    );
    // There are 108 ways from corner to corner, and the first 18 crossings still fit 128 bits.
    let first: BigUint = count(Goal::To("a1".parse().unwrap())).parse().unwrap();
    for crossings in [18, 20, 62] {
        let goal = Goal::InOrder(named(&format!("a1 {}", "h8 a1 ".repeat(crossings / 2))));
        assert_eq!(
            count(goal),
            (&first * BigUint::from(108_u8).pow(crossings as u32)).to_string()
        );
    }
}
