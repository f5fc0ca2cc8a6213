//! Any text is a board whose marks are on free squares, or is refused.

#![no_main]

use knight_steps::{ErrorKind, MarkedGrid};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rows: Vec<&str> = text.split('|').collect();
    match MarkedGrid::new(&rows) {
        Err(error) => assert!(matches!(
            error.kind(),
            ErrorKind::Invalid | ErrorKind::LimitExceeded
        )),
        Ok(MarkedGrid {
            board, from, to, ..
        }) => {
            for mark in from.into_iter().chain(to) {
                assert!(mark.x < board.size().width() && mark.y < board.size().height());
                assert!(!board.is_wall(mark));
            }
        }
    }
});
