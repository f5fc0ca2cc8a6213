//! A limit on moves, against the naive solvers.

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Details, DrillPlan, ErrorKind, Fault, Goal, Move, Piece, Rules, Setup, Size,
    Square, Verdict, distances, drills, min_steps, playable_moves, review,
};

use crate::support::convert::{board, setup, written};
use crate::support::random_problems::random_problem;
use crate::support::{random_puzzles, rounds};

fn within(distance: Option<u32>, most: u32) -> Option<u32> {
    distance.filter(|&distance| distance <= most)
}

#[test]
fn among_walls_a_route_is_found_up_to_the_limit_and_none_past_it() {
    let (rng, mut cut) = (&mut Rng::with_seed(70), 0);
    for round in 0..rounds(60) {
        let longest = [9, 30, 30, 100][round % 4];
        let piece = if longest == 100 {
            random_puzzles::PIECES[round / 4 % 2]
        } else {
            random_puzzles::piece(rng, 5)
        };
        let (size, density) = (
            (rng.u32(longest / 2..longest), longest),
            rng.f64() * 0.4 * f64::from(rng.u8(..2)),
        );
        let puzzle = random_puzzles::walled(rng, size, piece, density);
        let (graph, board, to) = (
            puzzle.graph(),
            puzzle.board(),
            random_puzzles::square(rng, &puzzle),
        );
        let Some(distance) = graph.distances(puzzle.from)(to) else {
            continue;
        };
        for most in [distance.saturating_sub(1), distance, u32::MAX] {
            let setup = Setup::new(&board, puzzle.from, puzzle.rules().max_moves(most)).unwrap();
            let (expected, budget) = (within(Some(distance), most), Budget::unlimited());
            for details in [
                Details::default().path(true),
                Details::default().count(true),
            ] {
                let answer = min_steps(&setup, &Goal::To(to), details, &budget).unwrap();
                assert_eq!(answer.distance(), expected, "{most} for {to} in {puzzle:?}");
            }
            assert_eq!(distances(&setup, &budget).unwrap().get(to), expected);
            cut += u32::from(expected.is_none());
        }
    }
    assert!(cut > rounds(15), "only {cut} routes were too long");
}

#[test]
fn in_a_position_routes_grades_and_hints_keep_to_the_limit() {
    let (rng, mut cut, mut refused) = (&mut Rng::with_seed(71), 0, 0);
    for _ in 0..rounds(300) {
        let (problem, most, budget) = (random_problem(rng), rng.u32(..4), Budget::unlimited());
        let solve = |position| {
            problem
                .solve(position, 150)
                .map(|found| found.map(|figures| figures.0))
        };
        let start = problem.start();
        let (Ok(figures), Some((ply, after))) = (
            problem.solve(&start, 150),
            rng.choice(problem.moves(&start)),
        ) else {
            continue;
        };
        let board = board(&problem);
        let free = setup(&problem, &board);
        let limited = match free.movers()[..] {
            [from] => Setup::new(&board, from, free.rules().max_moves(most)),
            ref movers => Setup::with_movers(&board, movers, free.rules().max_moves(most)),
        };
        let limited = limited.unwrap();
        let answer = min_steps(
            &limited,
            &problem.goal,
            Details::default().count(true),
            &budget,
        )
        .unwrap();
        let found = answer.route().map(|route| {
            (
                route.distance,
                route.path_count.as_ref().unwrap().to_u64().unwrap(),
            )
        });
        assert_eq!(
            found,
            figures.filter(|figures| figures.0 <= most),
            "{most} in {problem:?}"
        );
        cut += u32::from(found != figures);
        if let (Goal::To(to), Ok(map)) = (&problem.goal, distances(&limited, &budget)) {
            assert_eq!(map.get(*to), answer.distance(), "{most} in {problem:?}");
        }

        let played = [written(ply)];
        let review = review(
            &limited,
            &problem.goal,
            &played,
            Details::default(),
            &budget,
        )
        .unwrap();
        if most == 0 {
            assert_eq!(
                review.played[0].verdict,
                Verdict::Illegal(Fault::OutOfMoves)
            );
            refused += 1;
        } else if let Ok(left) = solve(&after) {
            assert_eq!(
                review.remaining,
                within(left, most - 1),
                "{ply:?} of {most} in {problem:?}"
            );
            assert_eq!(
                review.played[0].verdict == Verdict::DeadEnd,
                review.remaining.is_none()
            );
            let best = review.next.first().and_then(|hint| hint.remaining);
            assert_eq!(best, review.remaining.and_then(|left| left.checked_sub(1)));
            assert!(
                review
                    .next
                    .iter()
                    .all(|hint| hint.remaining.is_none_or(|left| left + 2 <= most))
            );
        }
        if most == 1 {
            assert!(review.next.is_empty() && review.legal.is_empty());
            assert_eq!(
                playable_moves(&limited, &problem.goal, &played, &budget),
                Ok(vec![])
            );
        }
    }
    assert!(
        cut > rounds(10) && refused > rounds(10),
        "{cut} routes cut, {refused} moves refused"
    );
}

#[test]
fn a_limit_makes_a_question_quick_that_is_too_large_without_it() {
    let budget = Budget::unlimited().with_allowance(1_000_000);
    let board = Board::from_fen("start").unwrap();
    let setup = Setup::with_all_movers(&board, Rules::default().max_moves(3)).unwrap();
    assert_eq!(
        min_steps(&setup, &Goal::Stalemate, Details::default(), &budget)
            .unwrap()
            .distance(),
        None
    );

    let board = Board::open(Size::INFINITE)
        .with_walls([Square::from_centre(1, 1)])
        .unwrap();
    let setup = Setup::new(
        &board,
        Square::from_centre(0, 0),
        Rules::default().max_moves(9),
    )
    .unwrap();
    let (far, everything) = (
        Goal::To(Square::from_centre(900_000, 0)),
        Details::default().path(true).count(true),
    );
    assert_eq!(
        min_steps(&setup, &far, everything, &budget)
            .unwrap()
            .distance(),
        None
    );
}

#[test]
fn drills_keep_to_the_limit() {
    let (board, budget) = (Board::open(Size::CHESS), Budget::unlimited());
    let (rules, plan) = (
        Rules::default().piece(Piece::Knight).max_moves(2),
        DrillPlan::new(1).how_many(8),
    );
    let check = plan.clone().goal(Goal::Check).random_enemies("kp").unwrap();
    for plan in [plan.clone(), plan.clone().random_blocked(9), check] {
        for drill in drills(&board, rules, &plan, &budget).unwrap() {
            let (setup, played) = (
                drill.setup().unwrap(),
                drill
                    .moves
                    .iter()
                    .copied()
                    .map(Move::from)
                    .collect::<Vec<_>>(),
            );
            assert!(drill.distance <= 2 && setup.rules().get_max_moves() == Some(2));
            assert_eq!(
                review(&setup, &drill.goal, &played, Details::default(), &budget)
                    .unwrap()
                    .extra,
                Some(0)
            );
        }
    }
    let error = drills(&board, rules, &plan.distance(3..=5), &budget).unwrap_err();
    assert_eq!(
        (
            error.kind(),
            error.input().map(knight_steps::Input::pointer).as_deref()
        ),
        (ErrorKind::Invalid, Some("/distance"))
    );
}
