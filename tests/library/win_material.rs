//! Captures that win material, against the naive solver.

use std::collections::BTreeMap;

use fastrand::Rng;
use knight_steps::{Budget, Details, Goal, Status, min_steps, review};

use crate::support::convert::{board, setup, with_max_moves, written};
use crate::support::random_problems::crowded_problem;
use crate::support::rounds;

#[test]
fn pars_counts_and_recaptures_agree_with_the_naive_solver() {
    let (rng, mut seen) = (&mut Rng::with_seed(72), BTreeMap::<_, u32>::new());
    let (budget, goal) = (Budget::unlimited(), Goal::WinMaterial);
    for _ in 0..rounds(700) {
        let problem = crowded_problem(rng, goal.clone());
        let start = problem.start();
        let Ok(expected) = problem.solve(&start, 150) else {
            continue;
        };
        let board = board(&problem);
        let setup = setup(&problem, &board);
        let answer = min_steps(&setup, &goal, Details::default().count(true), &budget).unwrap();
        let figures = answer.route().map(|route| {
            let count = route.path_count.as_ref().unwrap();
            (route.distance, count.to_u64().unwrap())
        });
        assert_eq!(figures, expected, "{problem:?}");
        let kind = match expected {
            None => "never",
            Some((1, _)) => "at once",
            Some(_) => "later",
        };
        *seen.entry((kind, problem.white)).or_default() += 1;

        let in_one = with_max_moves(&setup, 1);
        for (made @ (from, to, _), next) in problem.moves(&start) {
            if !start.pieces.has(to) {
                continue;
            }
            let review = review(
                &in_one,
                &goal,
                &[written(made)],
                Details::default(),
                &budget,
            )
            .unwrap();
            let case = format!("{made:?} in {problem:?}");
            assert_eq!(review.status == Status::Solved, next.is_solved, "{case}");
            assert_eq!(review.played[0].reply.is_none(), next.is_solved, "{case}");
            if let Some(reply) = review.played[0].reply {
                let becomes = made.2.unwrap_or('q');
                let (_, took) = problem
                    .move_and_gain(&start.pieces, (from, to), None, becomes)
                    .unwrap();
                let won_back =
                    problem.result_of_capture(&next.pieces, (reply.from, reply.to), None);
                assert!(reply.to == to && won_back >= Some(took), "{case}");
                *seen.entry(("taken back", problem.white)).or_default() += 1;
            }
        }
    }
    assert!(
        seen.len() == 8 && seen.values().all(|&count| count >= 10),
        "{seen:?}"
    );
}
