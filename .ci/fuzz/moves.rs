//! Any text is moves that can be reviewed and written again, or is refused.

#![no_main]

use knight_steps::{Board, Budget, Details, ErrorKind, Goal, Move, Rules, Setup, review};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let played: Vec<Move> = Move::list(text).take(8).flatten().collect();
    for played in &played {
        assert!(!played.to_string().is_empty());
    }
    let board = Board::from_fen("r3k3/1P2B3/8/3p4/4P3/8/2P1N3/1N2B2K").expect("it is a FEN");
    let setup = Setup::with_all_movers(&board, Rules::default()).expect("White has pieces");
    // The king is never captured, so no search is needed.
    let goal = Goal::To("e8".parse().expect("it is a square"));
    if let Err(error) = review(
        &setup,
        &goal,
        &played,
        Details::default(),
        &Budget::unlimited(),
    ) {
        assert!(matches!(
            error.kind(),
            ErrorKind::Invalid | ErrorKind::OffBoard
        ));
    }
});
