//! Legal moves, mates, SAN and FENs against cozy-chess, an independent move generator.

use cozy_chess as cozy;
use fastrand::Rng;
use knight_steps::{
    Board, Budget, Captures, Description, Details, Goal, Rules, Scoresheet, Setup, Square,
    legal_moves, min_steps, review,
};

use crate::support::rounds;

fn square(square: cozy::Square) -> Square {
    Square::new(square.file() as u32, square.rank() as u32)
}

fn our_moves(board: &Board, from: Square, enemy_king: Square) -> Vec<Square> {
    let setup = Setup::new(board, from, Rules::default().captures(Captures::Any)).unwrap();
    // The king is never captured, so this goal leaves the plain rules of chess.
    let review = review(
        &setup,
        &Goal::To(enemy_king),
        &[],
        Details::default(),
        &Budget::unlimited(),
    );
    review
        .unwrap()
        .next
        .iter()
        .map(|hint| hint.legal_move.to)
        .collect()
}

#[test]
fn legal_moves_agree_with_an_independent_chess_library_in_random_games() {
    let mut rng = Rng::with_seed(9);
    let mut compared = 0;
    for _ in 0..60 {
        let mut game = cozy::Board::startpos();
        for _ in 0..160 {
            let mut legal = Vec::new();
            game.generate_moves(|moves| {
                legal.extend(moves);
                false
            });
            let board = Board::from_fen(&game.to_string()).unwrap();
            let own = game.colors(game.side_to_move());
            for from in own & !game.pieces(cozy::Piece::Pawn) {
                // cozy-chess writes castling as the king taking its own rook.
                let theirs = legal.iter().filter(|m| m.from == from && !own.has(m.to));
                let mut theirs: Vec<Square> = theirs.map(|m| square(m.to)).collect();
                theirs.sort();
                let enemy_king = square(game.king(!game.side_to_move()));
                assert_eq!(
                    our_moves(&board, square(from), enemy_king),
                    theirs,
                    "{from} in {game}"
                );
                compared += 1;
            }
            let Some(next) = rng.choice(legal) else { break };
            game.play(next);
        }
    }
    assert!(
        compared > 30_000,
        "only {compared} move lists were compared"
    );
}

/// Compares all the moves of the side to move, in UCI and in SAN, and returns them in SAN.
fn assert_all_moves_agree(game: &cozy::Board, legal: &[cozy::Move]) -> Vec<String> {
    let mut theirs: Vec<_> = (legal.iter())
        .map(|&m| {
            (
                cozy::util::display_uci_move(game, m).to_string(),
                cozy::util::display_san_move(game, m).to_string(),
            )
        })
        .collect();

    let (board, budget) = (
        Board::from_fen(&game.to_string()).unwrap(),
        Budget::unlimited(),
    );
    let setup = Setup::with_all_movers(&board, Rules::default()).unwrap();
    let ours = legal_moves(&setup, &Goal::AnyMove, &[], &budget).unwrap();
    let description = Description::new(&setup, &Goal::AnyMove).unwrap();
    assert_eq!(description.full_fen(&[]), Some(game.to_string()));
    let sheet = Scoresheet::new(&setup).unwrap();
    for &ours in &ours {
        let (mut sheet, mut game) = (sheet.clone(), game.clone());
        sheet.play(ours);
        game.play(cozy::util::parse_uci_move(&game, &ours.to_string()).unwrap());
        assert!(game.to_string().starts_with(&sheet.placement()), "{ours}");
        // The library's clock stops at 100.
        if game.halfmove_clock() < 100 {
            assert_eq!(description.full_fen(&[ours]), Some(game.to_string()));
        }
    }
    let mut ours: Vec<_> = ours
        .into_iter()
        .map(|legal| (legal.to_string(), sheet.clone().play(legal)))
        .collect();
    theirs.sort();
    ours.sort();
    assert_eq!(ours, theirs, "{game}");

    let mates = theirs.iter().filter(|(_, san)| san.ends_with('#')).count();
    let in_one = Setup::with_all_movers(&board, Rules::default().max_moves(1)).unwrap();
    let answer = min_steps(
        &in_one,
        &Goal::Mate,
        Details::default().count(true),
        &budget,
    )
    .unwrap();
    let count = answer.route().and_then(|route| route.path_count.clone());
    assert_eq!(
        count.map_or(Some(0), |count| count.to_u64()),
        Some(mates as u64),
        "{game}"
    );
    theirs.into_iter().map(|(_, san)| san).collect()
}

#[test]
fn with_no_option_set_moves_mates_san_and_fens_agree_with_an_independent_chess_library() {
    let (mut rng, mut mates, mut castlings, mut passed) = (Rng::with_seed(15), 0, 0, 0);
    for _ in 0..rounds(16) {
        let mut game = cozy::Board::startpos();
        for _ in 0..200 {
            let mut legal = Vec::new();
            game.generate_moves(|moves| {
                legal.extend(moves);
                false
            });
            let all = assert_all_moves_agree(&game, &legal);
            mates += all.iter().filter(|san| san.ends_with('#')).count();
            castlings += all.iter().filter(|san| san.starts_with("O-O")).count();
            let pawns = game.pieces(cozy::Piece::Pawn);
            let is_en_passant = |m: &&cozy::Move| {
                pawns.has(m.from) && m.from.file() != m.to.file() && !game.occupied().has(m.to)
            };
            passed += legal.iter().filter(is_en_passant).count();
            let Some(next) = rng.choice(legal) else { break };
            game.play(next);
        }
    }
    assert!(
        mates > rounds(12) && castlings > rounds(12) && passed > rounds(2),
        "only {mates} mates, {castlings} castlings and {passed} captures en passant came up"
    );
}
