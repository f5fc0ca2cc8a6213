//! Any text is a position that can be searched, or is refused as a bad FEN.

#![no_main]

use knight_steps::{Board, Budget, ErrorKind, Rules, Safety, Setup, Square, distances};

libfuzzer_sys::fuzz_target!(|fen: &str| match Board::from_fen(fen) {
    Err(error) => assert_eq!(error.kind(), ErrorKind::InvalidFen),
    Ok(board) => {
        for from in (0..8).map(|x| Square::new(x, 0)) {
            if let Ok(setup) = Setup::new(&board, from, Rules::default().safety(Safety::Always)) {
                let map = distances(&setup, &Budget::unlimited()).expect("no limit applies");
                assert_eq!(map.get(from), Some(0));
            }
        }
    }
});
