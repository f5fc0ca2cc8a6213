//! The lower bounds of the general search. Were one ever above the true distance, a shortest route would
//! be cut off, and the distance or the count would differ from the naive solver's.

use std::collections::BTreeMap;

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Captures, Details, Goal, Rules, Safety, Setup, Square, min_steps,
};

use crate::oracle::chess::Problem;
use crate::oracle::mailbox::{Pieces, Squares, squares};
use crate::support::convert::{board, ply, setup};
use crate::support::random_problems::random_problem;
use crate::support::{named, rounds};

fn figures(setup: &Setup<'_>, goal: &Goal) -> Option<(u32, u64)> {
    let answer = min_steps(
        setup,
        goal,
        Details::default().count(true),
        &Budget::unlimited(),
    )
    .unwrap();
    answer.route().map(|route| {
        (
            route.distance,
            route.path_count.as_ref().unwrap().to_u64().unwrap(),
        )
    })
}

/// Walls all round the pieces keep the naive solver's work small, and make mates common.
fn crowded_problem(rng: &mut Rng) -> Problem {
    let mut problem = random_problem(rng);
    problem.goal = rng
        .choice([Goal::Check, Goal::Mate, Goal::Mate, Goal::Mate, Goal::Fork])
        .unwrap();
    let is_near = |at: Square| {
        problem
            .pieces
            .iter()
            .any(|(piece, _)| piece.x.abs_diff(at.x).max(piece.y.abs_diff(at.y)) <= 1)
    };
    let is_wall = |&at: &Square| {
        !problem.pieces.has(at)
            && Some(at) != problem.en_passant
            && rng.u8(..10) < if is_near(at) { 1 } else { 6 }
    };
    problem.walls = squares().filter(is_wall).collect();
    problem
}

#[test]
fn the_bound_cuts_off_no_shortest_route_and_proves_no_false_no() {
    let (rng, mut seen) = (&mut Rng::with_seed(40), BTreeMap::<String, u32>::new());
    for _ in 0..rounds(625) {
        let problem = crowded_problem(rng);
        // One mover that is no pawn has engines of its own.
        if problem.movers.len() == 1
            && problem
                .movers
                .iter()
                .all(|at| !"Pp".contains(problem.pieces.on(at)))
        {
            continue;
        }
        let Ok(expected) = problem.solve(&problem.start(), 300) else {
            continue;
        };
        let board = board(&problem);
        let setup = setup(&problem, &board);
        assert_eq!(figures(&setup, &problem.goal), expected, "{problem:?}");

        let mut note = |what: String| *seen.entry(what).or_default() += 1;
        let answer = min_steps(
            &setup,
            &problem.goal,
            Details::default().path(true),
            &Budget::unlimited(),
        )
        .unwrap();
        let Some(moves) = answer.route().and_then(knight_steps::Route::moves) else {
            note(format!("no {:?}", problem.goal));
            continue;
        };
        let end = moves.iter().fold(problem.start(), |position, &legal| {
            problem.play(&position, ply(legal)).unwrap()
        });
        assert!(
            end.is_solved && Some(moves.len() as u32) == expected.map(|figures| figures.0),
            "{problem:?}"
        );
        if moves.len() > 1 {
            note(format!("{:?}", problem.goal));
            note(format!("{:?}", problem.safety));
        }
        if moves.iter().any(|legal| legal.promotion.is_some()) {
            note("promotion".into());
        }
    }
    let goals = "Check,Mate,Fork,no Check,no Mate,no Fork,promotion";
    let safeties = "None,Always,EnRoute,Untouchable,Protected,NoLoss,NoLossAnywhere";
    for what in goals.split(',').chain(safeties.split(',')) {
        assert!(seen.get(what) >= Some(&rounds(2)), "{what}: {seen:?}");
    }
}

#[test]
fn discoveries_special_moves_and_hemmed_in_kings_agree_with_the_naive_solver() {
    let cases = [
        // A discovery by a mover, for a piece that is one and a piece that is not.
        ("7k/8/8/8/8/8/1P6/B7", "b2 a1", Goal::Check, 1),
        ("7k/8/8/8/8/8/1P6/B5N1", "b2 g1", Goal::Check, 1),
        ("6bk/7p/8/8/8/8/1N6/B6P", "b2 h1", Goal::Mate, 1),
        // Castling, as the last move and before it.
        ("5k2/8/8/8/8/8/7P/4K2R", "e1 h1", Goal::Check, 1),
        ("2rkr3/2p1p3/8/8/8/8/8/R3K3", "e1 a1", Goal::Mate, 1),
        ("8/8/8/8/8/8/8/R3K2k", "e1 a1", Goal::Check, 1),
        ("8/8/8/8/8/8/7p/k3KB1R", "e1 f1 h1", Goal::Check, 2),
        // En passant clears two squares of the rank.
        ("8/8/8/R2pP2k/8/8/8/7P", "e5 h1", Goal::Check, 1),
        // The king shields the square behind it, and only a knight will do.
        ("k7/8/1K6/8/8/8/8/7R", "b6 h1", Goal::Mate, 1),
        ("6nb/5Ppk/6pp/8/8/8/8/8", "f7", Goal::Mate, 1),
        ("8/2q1P1k1/8/8/8/8/8/8", "e7", Goal::Fork, 1),
        // So many movers that the search for posts gives up.
        (
            "8/8/8/1N1k3N/N3N1NN/NN3NN1/2NN4/NN3NN1",
            "b5 h5 a4 e4 g4 h4 a3 b3 f3 g3 c2 d2 a1 b1 f1 g1",
            Goal::Mate,
            2,
        ),
    ];
    for (placement, movers, goal, distance) in cases {
        let problem = Problem {
            pieces: Pieces::from_placement(placement),
            walls: Squares::default(),
            movers: named(movers).into_iter().collect(),
            white: true,
            captures: Captures::Any,
            safety: Safety::None,
            goal,
            special_moves: true,
            rooks: [Square::new(0, 0), Square::new(7, 0)]
                .into_iter()
                .filter(|_| movers.contains("e1"))
                .collect(),
            en_passant: placement.contains("pP2k").then(|| Square::new(3, 5)),
        };
        let expected = problem.solve(&problem.start(), 5000).unwrap();
        assert_eq!(
            expected.map(|figures| figures.0),
            Some(distance),
            "{placement}"
        );
        assert_eq!(
            figures(&setup(&problem, &board(&problem)), &problem.goal),
            expected,
            "{placement}"
        );
    }
}

#[test]
fn a_mate_that_is_out_of_reach_is_proved_so_within_a_bound_on_work() {
    for (fen, safety, work) in [
        // No posts cover the king's nine squares.
        ("8/8/8/3k4/8/8/8/KNN2B2", Safety::None, 100_000),
        // Some do, but none is safe, so a flood fill sees every state.
        ("8/8/8/3k4/8/8/8/RRN5", Safety::Always, 8_000_000),
    ] {
        assert_eq!(
            distance_within(fen, safety, &Goal::Mate, work),
            None,
            "{fen}"
        );
    }
}

#[test]
fn several_movers_with_many_targets_in_order_agree_with_the_naive_solver() {
    let (rng, mut long) = (&mut Rng::with_seed(41), 0);
    for _ in 0..rounds(150) {
        let mut problem = crowded_problem(rng);
        // Few squares, so that targets repeat, and some of them under the movers.
        let free: Vec<Square> = squares()
            .filter(|&at| !problem.walls.contains(at))
            .collect();
        let mut few = rng.choose_multiple(free, 4);
        few.extend(problem.movers.iter());
        let targets = (0..rng.usize(3..10)).map(|_| few[rng.usize(..few.len())]);
        problem.goal = Goal::InOrder(targets.collect());
        if problem.movers.len() == 1 {
            continue;
        }
        let Ok(expected) = problem.solve(&problem.start(), 1000) else {
            continue;
        };
        let board = board(&problem);
        let found = figures(&setup(&problem, &board), &problem.goal);
        assert_eq!(found, expected, "{problem:?}");
        long += u32::from(expected.is_some_and(|(distance, _)| distance > 3));
    }
    assert!(long > rounds(2), "only {long} had a long route");
}

/// The distance for all of White's pieces, within an allowance of `work`.
fn distance_within(fen: &str, safety: Safety, goal: &Goal, work: u64) -> Option<u32> {
    let board = Board::from_fen(fen).unwrap();
    let setup = Setup::with_all_movers(&board, Rules::default().safety(safety)).unwrap();
    let budget = Budget::unlimited().with_allowance(work);
    let answer = min_steps(&setup, goal, Details::default(), &budget);
    answer.unwrap().distance()
}

#[test]
#[ignore = "slow"]
fn the_order_of_the_targets_brings_a_long_route_within_reach() {
    let goal = Goal::InOrder(named("a3 d3 g5 d2 d5 b2 g7 f8 c6 a1"));
    let found = distance_within("2N5/8/8/2R5/8/4R3/8/8", Safety::None, &goal, u64::MAX);
    assert_eq!(found, Some(14));
}

#[test]
fn a_target_that_is_attacked_for_good_is_proved_out_of_reach_at_once() {
    // The pawn on g2 attacks h1, and cannot be captured unless it is a target too.
    let fen = "8/3N2Qn/8/8/b2p1p1B/8/3r2p1/8";
    for safety in [Safety::Always, Safety::Untouchable] {
        let goal = Goal::AnyOrder(named("h1 h5 c4 g1 a7 c1"));
        assert_eq!(distance_within(fen, safety, &goal, 100_000), None);
    }
    let (fen, goal) = ("8/8/8/8/8/8/R5p1/N7", Goal::AnyOrder(named("h1 g2")));
    assert_eq!(
        distance_within(fen, Safety::Always, &goal, 100_000),
        Some(3)
    );
}

/// Enemies that defend each other, and a rule that keeps the movers off the squares that they attack.
fn guarded_problem(rng: &mut Rng) -> Problem {
    let mut problem = random_problem(rng);
    problem.safety = rng.choice([Safety::Always, Safety::EnRoute]).unwrap();
    if rng.bool() {
        problem.goal = rng
            .choice([Goal::Check, Goal::Mate, Goal::CaptureAll, Goal::WinMaterial])
            .unwrap();
    }
    let (x, y) = (rng.u32(..7), rng.u32(1..6));
    let pairs = [("rr", 0), ("bb", 1), ("qr", 0), ("qb", 1)];
    let (letters, rise) = rng.choice(pairs).unwrap();
    for (letter, at) in letters
        .chars()
        .zip([Square::new(x, y), Square::new(x + 1, y + rise)])
    {
        if !problem.pieces.has(at) && !problem.walls.contains(at) && Some(at) != problem.en_passant
        {
            problem.pieces.insert(
                at,
                if problem.white {
                    letter
                } else {
                    letter.to_ascii_uppercase()
                },
            );
        }
    }
    problem
}

#[test]
fn the_bound_holds_where_some_enemies_last() {
    let (rng, mut seen) = (&mut Rng::with_seed(42), BTreeMap::<_, u32>::new());
    for _ in 0..rounds(1250) {
        let problem = guarded_problem(rng);
        let has_general_engine = problem.movers.len() > 1
            || problem
                .movers
                .iter()
                .all(|at| "Pp".contains(problem.pieces.on(at)));
        let start = problem.start();
        let Some(Ok(expected)) = has_general_engine.then(|| problem.solve(&start, 150)) else {
            continue;
        };
        let board = board(&problem);
        assert_eq!(
            figures(&setup(&problem, &board), &problem.goal),
            expected,
            "{problem:?}"
        );
        let special = match (start.rooks.len(), start.en_passant) {
            (1.., _) => "castling",
            (_, Some(_)) => "en passant",
            _ => "neither",
        };
        if expected.is_none_or(|(distance, _)| distance > 1) {
            *seen
                .entry((
                    problem.safety == Safety::Always,
                    special,
                    expected.is_some(),
                ))
                .or_default() += 1;
        }
    }
    assert!(
        seen.len() == 12 && seen.values().all(|&count| count >= rounds(1) / 2),
        "{seen:?}"
    );
}

#[test]
fn enemies_that_defend_each_other_prove_no_at_once() {
    for (fen, goal) in [
        // Neither rook can ever be taken.
        ("3rr1k1/8/8/8/8/8/PPP2PPP/RNB3KR", Goal::CaptureAll),
        // And no piece can cross their two ranks, or step into them to block.
        ("6k1/8/rr6/qq6/8/8/1P1P1P2/2B1K1NR", Goal::Mate),
    ] {
        assert_eq!(
            distance_within(fen, Safety::Always, &goal, 50_000),
            None,
            "{fen}"
        );
    }
}
