use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use knight_steps::{
    Board, Budget, Details, DrillPlan, ErrorKind, Goal, Piece, Rules, Setup, Size, Square,
    TourPlan, distances, drills, min_steps, review, tour,
};

#[test]
fn every_kind_of_search_heeds_cancellation() {
    let cancelled = || Budget::unlimited().with_cancel_flag(Arc::new(AtomicBool::new(true)));
    let walled = Board::open(Size::new(100, 100).unwrap())
        .with_walls([Square::new(5, 5)])
        .unwrap();
    let position = Board::from_fen("8/8/8/8/8/8/8/N7").unwrap();
    let (from, goal, details) = (
        Square::new(0, 0),
        Goal::To(Square::new(7, 7)),
        Details::default(),
    );
    let setup = |board, piece| Setup::new(board, from, Rules::default().piece(piece)).unwrap();

    let mut errors = vec![
        min_steps(&setup(&walled, Piece::Rook), &goal, details, &cancelled()).err(),
        drills(
            &Board::open(Size::CHESS),
            Rules::default(),
            &DrillPlan::new(0),
            &cancelled(),
        )
        .err(),
        tour(Size::CHESS, TourPlan::default(), &cancelled()).err(),
    ];
    for knight in [
        setup(&walled, Piece::Knight),
        setup(&position, Piece::Knight),
    ] {
        errors.push(min_steps(&knight, &goal, details, &cancelled()).err());
        errors.push(min_steps(&knight, &goal, details.count(true), &cancelled()).err());
        errors.push(distances(&knight, &cancelled()).err());
        errors.push(review(&knight, &goal, &[], details, &cancelled()).err());
    }
    for (index, error) in errors.into_iter().enumerate() {
        assert_eq!(
            error.map(|error| error.kind()),
            Some(ErrorKind::Cancelled),
            "search {index}"
        );
    }
}
