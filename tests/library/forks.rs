//! Forks and exchanges against the naive solver, in positions that are crowded enough to have many.

use std::collections::BTreeMap;

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Captures, Details, Goal, Move, Rules, Safety, Setup, Square, Status, min_steps,
    review,
};

use crate::oracle::chess::value;
use crate::oracle::mailbox::Pieces;
use crate::support::convert::{board, setup, written};
use crate::support::random_problems::crowded_problem;
use crate::support::rounds;

#[test]
fn each_move_is_a_fork_or_is_answered_as_the_naive_rules_say() {
    let (rng, mut seen) = (&mut Rng::with_seed(70), BTreeMap::<_, u32>::new());
    for _ in 0..rounds(500) {
        let mut problem = crowded_problem(rng, Goal::Fork);
        problem.movers = problem.pieces.of_side(problem.white);
        let (board, start) = (board(&problem), problem.start());
        let Ok(setup) =
            Setup::with_all_movers(&board, setup(&problem, &board).rules().max_moves(1))
        else {
            continue;
        };
        for (made @ (from, to, _), next) in problem.moves(&start) {
            let forked = problem.forked(&next.pieces, to);
            if forked.len() < 2
                || next
                    .movers
                    .iter()
                    .filter(|&at| !start.movers.contains(at))
                    .count()
                    > 1
            {
                continue;
            }
            let played = [written(made)];
            let budget = Budget::unlimited();
            let review = review(&setup, &Goal::Fork, &played, Details::default(), &budget).unwrap();
            let case = format!("{made:?} in {problem:?}");
            assert_eq!(review.status == Status::Solved, next.is_solved, "{case}");

            let material = |pieces: &Pieces| -> i32 {
                let signed = |letter: char| match letter.is_ascii_uppercase() {
                    white if white == problem.white => value(letter),
                    _ => -value(letter),
                };
                pieces.iter().map(|(_, letter)| signed(letter)).sum()
            };
            let took = material(&next.pieces) - material(&start.pieces);
            let is_pawn = start.pieces.on(from).eq_ignore_ascii_case(&'p');
            let passed = (is_pawn && from.y.abs_diff(to.y) == 2).then_some(to);
            let kind = if next.is_solved {
                assert_eq!(
                    (review.forked, review.played[0].reply),
                    (forked, None),
                    "{case}"
                );
                match (
                    problem.is_textbook_fork(&next.pieces, to, passed, took),
                    problem.wins_after_every_reply(&next.pieces, passed, took),
                ) {
                    (true, true) => "both",
                    (true, false) => "textbook only",
                    (false, _) => "winning only",
                }
            } else {
                let refutes =
                    |&reply: &_| took + problem.balance_after(&next.pieces, reply, passed) <= 0;
                let answers: Vec<_> = problem
                    .replies(&next.pieces, passed)
                    .filter(refutes)
                    .collect();
                let captures = |&(from, onto): &(Square, Square)| {
                    problem
                        .chess_move(&next.pieces, from, onto, passed)
                        .unwrap()
                        .1
                        == Some(to)
                };
                let reply = review.played[0].reply.map(|reply| (reply.from, reply.to));
                assert!(review.forked.is_empty(), "{case}");
                assert!(
                    reply.map_or(answers.is_empty(), |reply| answers.contains(&reply)),
                    "{case}"
                );
                assert_eq!(
                    reply.iter().any(captures),
                    answers.iter().any(captures),
                    "{case}"
                );
                if reply.iter().any(captures) {
                    "captured"
                } else {
                    "parried"
                }
            };
            *seen.entry((kind, problem.white)).or_default() += 1;
        }
    }
    assert!(
        seen.len() == 10 && seen.values().all(|&count| count >= rounds(2)),
        "{seen:?}"
    );
}

#[test]
fn longer_forks_and_exchanges_agree_with_the_naive_solver() {
    let (rng, mut seen) = (&mut Rng::with_seed(71), BTreeMap::<_, u32>::new());
    for round in 0..rounds(300) {
        let mut problem = crowded_problem(rng, Goal::Fork);
        if round % 3 == 0 {
            problem.goal = Goal::To(Square::new(rng.u32(..8), 7 * rng.u32(..2)));
            problem.safety = rng
                .choice([Safety::NoLoss, Safety::NoLossAnywhere])
                .unwrap();
        }
        if problem.pieces.of_side(!problem.white).len() > 16 {
            continue;
        }
        let Ok(expected) = problem.solve(&problem.start(), 150) else {
            continue;
        };
        let (board, budget) = (board(&problem), Budget::unlimited());
        let setup = setup(&problem, &board);
        let answer = min_steps(
            &setup,
            &problem.goal,
            Details::default().count(true),
            &budget,
        );
        let figures = answer.unwrap().route().map(|route| {
            let count = route.path_count.as_ref().unwrap();
            (route.distance, count.to_u64().unwrap())
        });
        assert_eq!(figures, expected, "{problem:?}");
        let is_long = expected.is_some_and(|(distance, _)| distance > 1);
        let kind = (
            problem.goal == Goal::Fork,
            problem.movers.len() == 1,
            problem.white,
        );
        *seen.entry(kind).or_default() += u32::from(is_long);
    }
    assert!(
        seen.len() == 8 && seen.values().all(|&count| count >= rounds(1)),
        "{seen:?}"
    );
}

#[test]
fn a_piece_that_starts_on_its_fork_must_leave_and_come_back() {
    let (budget, from) = (Budget::unlimited(), "c7".parse().unwrap());
    let board = Board::from_fen("r3k3/2N5/8/8/8/8/8/8").unwrap();
    // A search by layers, and a table.
    for captures in [Captures::Any, Captures::None] {
        let setup = Setup::new(&board, from, Rules::default().captures(captures)).unwrap();
        let with_path = Details::default().path(true);
        let answer = min_steps(&setup, &Goal::Fork, with_path, &budget).unwrap();
        let moves = answer.route().unwrap().moves().unwrap();
        assert_eq!((moves.len(), moves[1].to), (2, from));
        let played: Vec<Move> = moves.into_iter().map(Move::from).collect();
        let review = review(&setup, &Goal::Fork, &played, with_path, &budget).unwrap();
        assert_eq!((review.status, review.distance), (Status::Solved, Some(2)));
    }
}
