//! Every engine charges for its work as it goes, which is when it notices a deadline or a cancellation.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use knight_steps::{
    Board, Budget, Captures, Details, DrillPlan, Error, ErrorKind, Goal, Movement, Piece, Rules,
    Safety, Setup, Size, Square, TourPlan, distances, drills, min_steps, review, tour,
};

/// With less and less of the work that `ask` needs, it must stop ever sooner. An engine that charged
/// nothing inside its loops would stop at one of the same few places each time, or not at all.
#[track_caller]
fn assert_stops_midway<T>(ask: impl Fn(&Budget) -> Result<T, Error>) {
    let whole = Budget::unlimited();
    assert!(ask(&whole).is_ok());
    let stops = [60, 70, 80, 90].map(|percent| {
        let budget = Budget::unlimited().with_allowance(whole.spent() * percent / 100);
        assert_eq!(
            ask(&budget).err().map(|error| error.kind()),
            Some(ErrorKind::AllowanceExceeded)
        );
        budget.spent()
    });
    assert!(
        stops.is_sorted_by(|a, b| a < b),
        "{stops:?} of {}",
        whole.spent()
    );

    let cancelled = Budget::unlimited().with_cancel_flag(Arc::new(AtomicBool::new(true)));
    assert_eq!(
        ask(&cancelled).err().map(|error| error.kind()),
        Some(ErrorKind::Cancelled)
    );
}

#[test]
fn the_searches_among_walls_stop_midway() {
    let walls = (0..200).flat_map(|y| [Square::new(150, y), Square::new(151, y)]);
    let board = Board::open(Size::new(250, 250).unwrap())
        .with_walls(walls)
        .unwrap();
    let (from, goal, plain) = (
        Square::new(0, 0),
        Goal::To(Square::new(249, 1)),
        Details::default(),
    );
    let setup = |piece| Setup::new(&board, from, Rules::default().piece(piece)).unwrap();
    let rider = Movement::new(&[], &[(0, 1), (2, 0), (1, -1)]).unwrap();
    let rider = Setup::with_movement(&board, from, rider, Rules::default()).unwrap();
    for setup in [
        Piece::Knight,
        Piece::King,
        Piece::Bishop,
        Piece::Leaper(2, 3),
    ]
    .map(setup)
    .iter()
    .chain([&rider])
    {
        assert_stops_midway(|budget| min_steps(setup, &goal, plain, budget));
    }
    let knight = setup(Piece::Knight);
    assert_stops_midway(|budget| min_steps(&knight, &goal, plain.count(true), budget));
    assert_stops_midway(|budget| distances(&knight, budget));
    assert_stops_midway(|budget| review(&knight, &goal, &[], plain, budget));
}

#[test]
fn a_piece_of_many_rides_stops_near_its_allowance() {
    let steps = (-3..=3).flat_map(|x| (-3..=3).map(move |y| (x, y)));
    let directions: Vec<(i32, i32)> = steps
        .filter(|&(x, y)| [2, 3].iter().all(|n| x % n != 0 || y % n != 0))
        .collect();
    let board = Board::open(Size::new(900, 900).unwrap());
    let rider = Movement::new(&[], &directions).unwrap();
    let setup = Setup::with_movement(&board, Square::new(449, 449), rider, Rules::default());
    let goal = Goal::To(Square::new(450, 456));
    let budget = Budget::unlimited().with_allowance(60_000);
    let error = min_steps(&setup.unwrap(), &goal, Details::default(), &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::AllowanceExceeded);
    assert!(budget.spent() < 120_000, "{}", budget.spent());
}

#[test]
fn the_searches_in_a_position_stop_midway() {
    let board = Board::from_fen("k7/pp6/8/2p1p1p1/8/8/6P1/N6N").unwrap();
    let rules = Rules::default().captures(Captures::Any);
    let (one, all) = (
        Setup::new(&board, Square::new(0, 0), rules).unwrap(),
        Setup::with_all_movers(&board, rules).unwrap(),
    );
    for setup in [&one, &all] {
        for details in [Details::default(), Details::default().count(true)] {
            assert_stops_midway(|budget| min_steps(setup, &Goal::Mate, details, budget));
        }
    }
    assert_stops_midway(|budget| distances(&one, budget));
    assert_stops_midway(|budget| review(&one, &Goal::CaptureAll, &[], Details::default(), budget));
}

#[test]
fn finding_the_reason_for_no_route_is_booked() {
    // No search is needed to see that the pawn never reaches a1, and its one move starts a long exchange.
    let board = Board::from_fen("b7/1B5B/2Bn1nB1/2nB1Bn1/8/2nBPbN1/2Bn1nB1/1b5b").unwrap();
    let board = board.with_walls(["e5".parse().unwrap()]).unwrap();
    let rules = Rules::default().safety(Safety::NoLoss);
    let setup = Setup::new(&board, "e3".parse().unwrap(), rules).unwrap();
    let goal = Goal::To("a1".parse().unwrap());
    let budget = Budget::unlimited().with_allowance(100_000);
    let error = min_steps(&setup, &goal, Details::default(), &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::AllowanceExceeded);
}

#[test]
fn drills_and_tours_stop_midway() {
    let (board, plan) = (Board::open(Size::CHESS), DrillPlan::new(0).how_many(20));
    for plan in [
        plan.clone(),
        plan.clone().random_blocked(9),
        plan.random_blocked(9).unique(true),
    ] {
        assert_stops_midway(|budget| drills(&board, Rules::default(), &plan, budget));
    }
    assert_stops_midway(|budget| tour(Size::new(200, 200).unwrap(), TourPlan::default(), budget));
}

#[test]
fn threads_that_share_a_budget_lose_no_work_and_get_the_drills_of_their_seed() {
    // The search ends by its work, with a rare distance short of its share.
    let plan = DrillPlan::new(3).how_many(40).random_blocked(20);
    let set = |budget: &Budget| drills(&Board::open(Size::CHESS), Rules::default(), &plan, budget);
    let (alone, shared) = (Budget::unlimited(), Budget::unlimited());
    let expected = set(&alone).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..5).for_each(|_| assert_eq!(set(&shared).unwrap(), expected)));
        }
    });
    assert_eq!(shared.spent(), 20 * alone.spent());
}
