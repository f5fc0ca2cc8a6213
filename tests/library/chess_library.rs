//! Legal moves against cozy-chess, an independent move generator.

use cozy_chess as cozy;
use fastrand::Rng;
use knight_steps::{Board, Budget, Captures, Details, Goal, Rules, Setup, Square, review};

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
    review.unwrap().next.iter().map(|hint| hint.to).collect()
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
