//! No public function panics, however large or ill-matched its arguments are.

use fastrand::Rng;
use knight_steps::*;

use crate::support::rounds;

const SIDES: [u32; 14] = [
    1,
    2,
    3,
    8,
    8,
    26,
    27,
    256,
    257,
    1024,
    2049,
    4096,
    4097,
    1_000_000_000,
];
const NUMBERS: [u32; 9] = [0, 1, 2, 16, 100, 1000, 1 << 20, i32::MAX as u32, u32::MAX];
const FENS: [&str; 4] = [
    "startpos",
    "8/8/8/8/8/8/8/8",
    "r3k2r/P6P/8/3pP3/8/8/p6p/R3K2R w KQkq d6",
    "PPPPkkkk/QQQQQQQQ/8/8/8/8/qqqqqqqq/KKKKpppp b",
];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Mostly on the board, and at its edges more often than not.
fn square(rng: &mut Rng, size: Size) -> Square {
    let mut along = |side: u32| match rng.u8(..20) {
        0 => pick(rng, &NUMBERS),
        _ if size == Size::INFINITE => {
            Square::from_centre(pick(rng, &[0, 1, 5, -1_000_000_000, 1_000_000_000]), 0).x
        }
        1..6 => side - 1,
        6..12 => rng.u32(..side.min(8)),
        _ => rng.u32(..side),
    };
    Square::new(along(size.width()), along(size.height()))
}

fn squares(rng: &mut Rng, size: Size) -> Vec<Square> {
    let count = pick(rng, &[0, 1, 1, 2, 2, 3, 16, 17, 65, 1001]);
    (0..count).map(|_| square(rng, size)).collect()
}

fn board(rng: &mut Rng) -> Result<Board> {
    let board = match rng.u8(..6) {
        0 => Board::open(Size::INFINITE),
        1 | 2 => Board::from_fen(pick(rng, &FENS))?,
        _ => Board::open(Size::new(pick(rng, &SIDES), pick(rng, &SIDES))?),
    };
    let walls = if rng.bool() {
        Vec::new()
    } else {
        vec![square(rng, board.size())]
    };
    board.with_walls(walls)
}

fn rules(rng: &mut Rng) -> Rules {
    let leaper = Piece::Leaper(pick(rng, &NUMBERS), pick(rng, &NUMBERS));
    let piece = pick(
        rng,
        &[
            Piece::Knight,
            Piece::King,
            Piece::Queen,
            Piece::Bishop,
            Piece::Pawn,
            leaper,
        ],
    );
    let plain = Rules::default();
    let rules = pick(
        rng,
        &[
            plain,
            plain,
            plain.safety(Safety::NoLoss),
            plain.captures(Captures::Any),
            plain.special_moves(true),
        ],
    );
    if rng.bool() {
        rules.piece(piece)
    } else {
        rules
    }
}

fn setup<'a>(rng: &mut Rng, board: &'a Board) -> Result<Setup<'a>> {
    let (from, rules) = (square(rng, board.size()), rules(rng));
    let steps = [1, 1, 0, -2, 1000, -1000, i32::MIN, i32::MAX];
    let [leap, ride] = [(); 2].map(|()| (pick(rng, &steps), pick(rng, &steps)));
    match rng.u8(..6) {
        0 => Setup::with_all_movers(board, rules),
        1 => Setup::with_movers(board, &squares(rng, board.size()), rules),
        2 => Setup::with_movement(board, from, Movement::new(&[leap], &[ride])?, rules),
        _ => Setup::new(board, from, rules),
    }
}

fn goal(rng: &mut Rng, size: Size) -> Goal {
    let feats = [
        Goal::Check,
        Goal::Mate,
        Goal::CaptureAll,
        Goal::Fork,
        Goal::Stalemate,
        Goal::Castle,
        Goal::AnyMove,
    ];
    match rng.u8(..6) {
        0 => Goal::AnyOrder(squares(rng, size)),
        1 => Goal::InOrder(squares(rng, size)),
        2 => Goal::ToAny(squares(rng, size)),
        3 => rng.choice(feats).unwrap(),
        _ => Goal::To(square(rng, size)),
    }
}

/// Asks every question, and returns how many were answered. `earlier` is a review of some other puzzle.
fn ask_everything(rng: &mut Rng, setup: &Setup<'_>, earlier: &mut Option<Review>) -> usize {
    let budget = || Budget::unlimited().with_allowance(20_000);
    let (board, size) = (setup.board(), setup.board().size());
    let (goal, to, number) = (goal(rng, size), square(rng, size), pick(rng, &NUMBERS));
    let details = Details::default().path(rng.bool()).count(rng.bool());
    let details = if rng.bool() {
        details.max_paths(number)
    } else {
        details
    };
    let mut played = vec![
        Move::To(to),
        Move::promoting(setup.start(), to, Piece::Leaper(0, 0)),
    ];
    played.truncate(rng.usize(..3));
    assert!(played.iter().all(|played| !played.to_string().is_empty()));
    assert_eq!(Square::from_centre(to.to_centre().0, to.to_centre().1), to);
    assert!(!board.is_wall(to) || board.piece_at(to).is_none());

    let foreign: Vec<LegalMove> = earlier
        .iter()
        .flat_map(|review| review.legal.clone())
        .take(4)
        .collect();
    if let Ok(mut sheet) = Scoresheet::new(setup) {
        assert!(foreign.iter().all(|&legal| !sheet.play(legal).is_empty()));
    }
    let description = Description::new(setup, &goal);
    if let Ok(description) = &description {
        assert!(!description.task().is_empty());
        let pieces = description.pieces(&foreign);
        assert!(pieces.is_sorted_by_key(|piece| piece.square));
        assert!(description.pieces(&[]).iter().any(|piece| piece.is_mover));
        assert!(description.full_fen(&foreign).is_none() || size == Size::CHESS);
        if let Some(review) = earlier {
            assert_eq!(description.messages(review).len(), review.played.len());
        }
    }
    let reviewed = review(setup, &goal, &played, details, &budget());
    let plan = DrillPlan::new(rng.u64(..) >> rng.u32(9..64)).start(setup.start());
    let plan = match rng.u8(..6) {
        0 => plan.distance(number..=pick(rng, &NUMBERS)),
        1 => plan.how_many(number),
        2 => plan.random_blocked(number),
        3 => plan.random_targets(number),
        4 => plan.random_blocked(1).min_detour(number),
        _ => plan.goal(goal.clone()).movers(&squares(rng, size)),
    };
    let tour_plan = TourPlan::default().start(to).closed(rng.bool());
    let answered = [
        description.is_ok(),
        reviewed.is_ok(),
        min_steps(setup, &goal, details, &budget()).is_ok(),
        distances(setup, &budget()).is_ok_and(|map| map.get(to).is_some()),
        walks(
            setup,
            number,
            Some(to).filter(|_| rng.bool()),
            Some(2),
            &budget(),
        )
        .is_ok(),
        legal_moves(setup, &goal, &played, &budget()).is_ok(),
        playable_moves(setup, &goal, &played, &budget()).is_ok(),
        drills(board, setup.rules(), &plan, &budget()).is_ok(),
        tour(size, tour_plan, &budget()).is_ok(),
        finish_tour(board, tour_plan, &played, &budget()).is_ok(),
        knight_distance(size, setup.start(), to).is_ok(),
        knight_path(size, setup.start(), to).is_ok(),
    ];
    *earlier = reviewed.ok().or(earlier.take());
    answered.into_iter().filter(|&is_ok| is_ok).count()
}

#[test]
fn no_function_panics_at_extreme_sizes() {
    let (rng, mut answered, mut earlier) = (&mut Rng::with_seed(50), 0, None);
    for _ in 0..rounds(3000) {
        if let Ok(board) = board(rng)
            && let Ok(setup) = setup(rng, &board)
        {
            answered += ask_everything(rng, &setup, &mut earlier);
        }
    }
    assert!(
        answered > rounds(1250),
        "only {answered} questions were answered"
    );
}

#[test]
fn targets_on_a_board_too_large_for_even_one_are_an_error() {
    for size in [Size::new(2049, 2049).unwrap(), Size::INFINITE] {
        let (board, at) = (
            Board::open(size),
            Square::new(size.width() / 2, size.height() / 2),
        );
        let setup = Setup::new(&board, at, Rules::default()).unwrap();
        let error = Description::new(&setup, &Goal::AnyOrder(vec![at])).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    }
}
