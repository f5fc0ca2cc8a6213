//! Proofs that several movers have no route. A unit test of the searches forces the flood fill to run.

use std::collections::BTreeMap;
use std::ops::Range;

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Captures, Details, DrillPlan, Goal, Rules, Safety, Setup, distances, drills,
    min_steps,
};

use crate::oracle::mailbox::squares;
use crate::support::convert::{board, setup};
use crate::support::random_problems::random_problem;
use crate::support::{named, rounds};

/// The work of the problems that are compared. Other tests have the easy ones, and the naive solver
/// cannot finish harder ones.
const HARD: Range<u64> = 30_000..300_000;

#[test]
fn no_is_said_exactly_where_the_naive_solver_says_it() {
    let (rng, mut seen) = (&mut Rng::with_seed(60), BTreeMap::<String, u32>::new());
    for _ in 0..rounds(1000) {
        let mut problem = random_problem(rng);
        problem.goal = rng
            .choice([
                Goal::Mate,
                Goal::Mate,
                Goal::Stalemate,
                Goal::Fork,
                problem.goal,
            ])
            .unwrap();
        let is_wall =
            |&at: &_| !problem.pieces.has(at) && Some(at) != problem.en_passant && rng.u8(..5) < 2;
        problem.walls = squares().filter(is_wall).collect();
        if problem.movers.len() == 1 {
            continue;
        }
        let (board, budget) = (
            board(&problem),
            Budget::unlimited().with_allowance(HARD.end),
        );
        let answer = min_steps(
            &setup(&problem, &board),
            &problem.goal,
            Details::default(),
            &budget,
        );
        let Some(answer) = answer.ok().filter(|_| budget.spent() > HARD.start) else {
            continue;
        };
        let Ok(expected) = problem.solve(&problem.start(), 2500) else {
            continue;
        };
        assert_eq!(
            answer.distance(),
            expected.map(|figures| figures.0),
            "{problem:?}"
        );
        let letters: Vec<char> = problem
            .movers
            .iter()
            .map(|at| problem.pieces.on(at))
            .collect();
        let traits = [
            (format!("{:?}", problem.safety), true),
            ("captures".into(), problem.captures == Captures::Any),
            (
                "pawn".into(),
                letters.iter().any(|letter| "Pp".contains(*letter)),
            ),
            (
                "twins".into(),
                letters
                    .iter()
                    .any(|a| letters.iter().filter(|&b| a == b).count() > 1),
            ),
            ("special".into(), problem.start().rooks.len() > 0),
        ];
        for (name, holds) in traits {
            *seen.entry(name).or_default() += u32::from(holds && expected.is_none());
        }
    }
    assert!(
        seen.len() == 11 && seen.values().all(|&count| count >= rounds(1) / 2),
        "{seen:?}"
    );
}

#[test]
fn a_hopeless_mate_of_over_a_million_states_is_decided() {
    let board = Board::from_fen("start").unwrap();
    let rules = Rules::default().captures(Captures::None);
    let setup = Setup::with_movers(&board, &named("b1 g1 e2 f1 d1"), rules).unwrap();
    let budget = Budget::unlimited().with_allowance(80_000_000);
    let answer = min_steps(&setup, &Goal::Mate, Details::default(), &budget);
    assert_eq!(answer.unwrap().distance(), None);
}

#[test]
fn a_square_that_is_out_of_reach_does_not_keep_a_map_searching() {
    let board = Board::from_fen("4k2r/8/8/8/Pp6/8/8/8 b").unwrap();
    let (movers, rules) = (named("e8 h8 b4"), Rules::default().safety(Safety::Always));
    let budget = || Budget::unlimited().with_allowance(80_000_000);
    let map = distances(
        &Setup::with_movers(&board, &movers, rules).unwrap(),
        &budget(),
    )
    .unwrap();
    let unreached: Vec<_> = squares().filter(|&at| map.get(at).is_none()).collect();
    assert_eq!(unreached, named("b5"));
    assert!(drills(&board, rules, &DrillPlan::new(1).movers(&movers), &budget()).is_ok());
}
