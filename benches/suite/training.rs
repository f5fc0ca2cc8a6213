//! The questions of a training backend, in the library.

use knight_steps::{
    Board, Budget, Captures, Details, DrillPlan, Goal, Move, Piece, Rules, Safety, Setup, Size,
    Square, drills, min_steps, review,
};

use crate::measure::{seconds, shown, table};

pub const MIDDLEGAME: &str = "r1b2rk1/2q1bppp/p2p1n2/npp1p3/3PP3/2P2N1P/PPB2PP1/RNBQR1K1";

fn row<T>(name: &str, call: impl FnMut() -> T) {
    println!("| {name} | {} |", shown(seconds(call)));
}

pub fn run() {
    let (budget, path) = (Budget::unlimited(), Details::default().path(true));
    let (chessboard, b1) = (Board::open(Size::CHESS), Square::new(1, 0));
    let solve = |setup: &Setup<'_>, goal: &Goal| {
        min_steps(setup, goal, path, &budget)
            .unwrap()
            .route()
            .unwrap()
            .clone()
    };
    table("Training", &["Question", "Time"]);

    let (careful, f5) = (
        Rules::default().safety(Safety::EnRoute),
        Goal::To(Square::new(5, 4)),
    );
    row(
        "a middlegame route with its path, reading the FEN too",
        || {
            solve(
                &Setup::new(&Board::from_fen(MIDDLEGAME).unwrap(), b1, careful).unwrap(),
                &f5,
            )
        },
    );
    let middlegame = Board::from_fen(MIDDLEGAME).unwrap();
    for (name, rules) in [
        ("", careful),
        (
            ", capturing any piece",
            Rules::default().captures(Captures::Any),
        ),
    ] {
        let setup = Setup::new(&middlegame, b1, rules).unwrap();
        row(&format!("a middlegame review{name}"), || {
            review(&setup, &f5, &[], path, &budget).unwrap()
        });
    }

    let board = Board::from_fen("7N/8/8/3q4/8/8/8/8").unwrap();
    let rules = Rules::default()
        .safety(Safety::Always)
        .captures(Captures::None);
    let setup = Setup::new(&board, Square::new(7, 7), rules).unwrap();
    let shunned = [setup.attacked(), vec![Square::new(3, 4)]].concat();
    let squares = (0..64).rev().map(|index| Square::new(index % 8, index / 8));
    let goal = Goal::InOrder(squares.filter(|square| !shunned.contains(square)).collect());
    let played: Vec<Move> = solve(&setup, &goal)
        .path
        .unwrap()
        .into_iter()
        .map(Move::To)
        .collect();
    row("Finegold's puzzle solved", || solve(&setup, &goal));
    row(&format!("its {} moves reviewed", played.len() - 1), || {
        review(&setup, &goal, &played, path, &budget).unwrap()
    });

    let empty_position = Board::from_fen("8/8/8/8/8/8/8/8").unwrap();
    for targets in [12, 16] {
        let goal = Goal::AnyOrder(
            (1..=targets)
                .map(|n| Square::new(n * 27 % 64 % 8, n * 27 % 64 / 8))
                .collect(),
        );
        for (piece, board, place) in [
            (Piece::Knight, &chessboard, ""),
            (Piece::Queen, &chessboard, ""),
            (Piece::Knight, &empty_position, ", in a position"),
        ] {
            let setup = Setup::new(board, b1, Rules::default().piece(piece)).unwrap();
            row(
                &format!("{targets} targets in any order, {piece}{place}"),
                || solve(&setup, &goal),
            );
        }
    }

    let one_colour = crate::heavy::ONE_COLOUR
        .split(' ')
        .map(|name| name.parse().unwrap());
    let (goal, setup) = (
        Goal::AnyOrder(one_colour.collect()),
        Setup::new(&chessboard, Square::new(3, 3), Rules::default()).unwrap(),
    );
    row("16 targets of one colour, knight, counted", || {
        min_steps(&setup, &goal, path.count(true), &budget).unwrap()
    });

    let plan = DrillPlan::new(1).how_many(100).random_blocked(12);
    row("100 drills with 12 random walls", || {
        assert_eq!(
            drills(&chessboard, Rules::default(), &plan, &budget)
                .unwrap()
                .len(),
            100
        );
    });
    crate::puzzles::run();
}
