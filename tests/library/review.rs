use std::collections::HashSet;

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Details, Fault, Goal, Move, Review, Rules, Setup, Status, Verdict, review,
};

use crate::oracle::one_piece::{Puzzle, State};
use crate::support::{random_puzzles, rounds};

/// Mostly legal moves, then perhaps a wild one.
fn attempt(rng: &mut Rng, puzzle: &Puzzle) -> Vec<Move> {
    let (mut state, mut played) = (puzzle.start(), Vec::new());
    for _ in 0..rng.usize(..6) {
        let moves = puzzle.moves(&state);
        let collecting = moves.iter().find(|next| next.left != state.left).cloned();
        let Some(next) = collecting.or_else(|| rng.choice(moves)) else {
            break;
        };
        played.push(if rng.bool() {
            Move::To(next.at)
        } else {
            Move::FromTo(state.at, next.at)
        });
        state = next;
    }
    let plausible =
        |&to: &_| matches!(puzzle.play(&state, to), Err((fault, _)) if fault != Fault::NotAMove);
    let wrong: Vec<_> = puzzle.squares().into_iter().filter(plausible).collect();
    match rng.u8(..4) {
        0 => played.push(Move::FromTo(
            random_puzzles::square(rng, puzzle),
            random_puzzles::square(rng, puzzle),
        )),
        1 => played.extend(
            rng.choice(wrong)
                .into_iter()
                .flat_map(|to| [Move::To(to); 2]),
        ),
        _ => {}
    }
    played
}

/// Replays the moves, compares each grade, and returns the last state and the legal moves.
fn assert_grades_agree(puzzle: &Puzzle, played: &[Move], review: &Review) -> (State, u32) {
    let mut state = puzzle.start();
    let mut before = puzzle.remaining(&state);
    for (index, &played) in played.iter().enumerate() {
        let (from, to) = match played {
            Move::To(to) => (state.at, to),
            Move::FromTo(from, to) => (from, to),
            _ => unreachable!(),
        };
        let graded = &review.played[index];
        let misplaced = from != state.at && !state.left.is_empty();
        match if misplaced {
            Err((Fault::NotAMove, vec![]))
        } else {
            puzzle.play(&state, to)
        } {
            Err((fault, attackers)) => {
                assert_eq!(
                    (graded.verdict, &graded.attackers),
                    (Verdict::Illegal(fault), &attackers),
                    "{puzzle:?}"
                );
                assert_eq!(
                    (review.status, review.played.len()),
                    (Status::Illegal, index + 1)
                );
                return (state, index as u32);
            }
            Ok(next) => {
                let remaining = puzzle.remaining(&next);
                let verdict = match remaining {
                    None => Verdict::DeadEnd,
                    Some(left) if Some(left + 1) == before => Verdict::Best,
                    Some(_) => Verdict::Slow,
                };
                assert_eq!(
                    (graded.to, graded.verdict, graded.remaining),
                    (to, verdict, remaining),
                    "{puzzle:?}"
                );
                assert_eq!(graded.collected, next.left != state.left);
                assert_eq!(
                    graded.legal_move.unwrap().captures,
                    next.pieces != state.pieces
                );
                (state, before) = (next, remaining);
            }
        }
    }
    let status = match before {
        None => Status::Stuck,
        Some(0) => Status::Solved,
        Some(_) => Status::InProgress,
    };
    assert_eq!(review.status, status);
    (state, played.len() as u32)
}

#[test]
fn reviews_agree_with_a_naive_replay_under_every_mix_of_rules() {
    let mut rng = Rng::with_seed(8);
    let mut verdicts = HashSet::new();
    for round in 0..rounds(300) {
        let puzzle = if round % 5 > 0 {
            random_puzzles::position(&mut rng, round)
        } else {
            random_puzzles::small_with_targets(&mut rng)
        };
        let mut played = attempt(&mut rng, &puzzle);
        played.insert(0, Move::To(puzzle.from));
        let board = puzzle.board();
        let setup = Setup::new(&board, puzzle.from, puzzle.rules()).unwrap();
        let details = Details::default().path(true);
        let review = review(&setup, &puzzle.goal, &played, details, &Budget::unlimited()).unwrap();

        let (state, legal_moves) = assert_grades_agree(&puzzle, &played[1..], &review);
        let (par, remaining) = (puzzle.remaining(&puzzle.start()), puzzle.remaining(&state));
        assert_eq!(
            (review.distance, review.remaining),
            (par, remaining),
            "{puzzle:?}"
        );
        assert_eq!(
            review.extra,
            remaining.map(|left| legal_moves + left - par.unwrap())
        );
        assert_eq!((review.at, &review.targets_left), (state.at, &state.left));

        let mut hints: Vec<_> = puzzle
            .moves(&state)
            .iter()
            .map(|next| (puzzle.remaining(next), next.at))
            .collect();
        hints.sort_by_key(|&(remaining, to)| (remaining.is_none(), remaining, to));
        assert_eq!(
            review
                .next
                .iter()
                .map(|hint| (hint.remaining, hint.legal_move.to))
                .collect::<Vec<_>>(),
            hints,
            "{puzzle:?}"
        );

        let path = review.way_on.and_then(|route| route.path);
        assert_eq!(path.as_ref().map(|path| path.len() as u32 - 1), remaining);
        if let Some(path) = path {
            puzzle.walk(state, &path);
        }
        verdicts.extend(
            review
                .played
                .iter()
                .map(|graded| format!("{:?}", graded.verdict)),
        );
    }
    assert_eq!(
        verdicts.len(),
        9,
        "three grades and six faults should have come up: {verdicts:?}"
    );
}

#[test]
fn a_position_that_comes_up_again_is_not_solved_again_but_has_fewer_moves_left() {
    let board = Board::from_fen("7k/8/6K1/8/8/8/8/1N4R1 w").unwrap();
    let shuffled = |rules: Rules, times: usize| {
        let (setup, budget) = (
            Setup::with_all_movers(&board, rules).unwrap(),
            Budget::unlimited(),
        );
        let played: Vec<Move> = ["Nc3", "Nb1"]
            .repeat(times)
            .iter()
            .map(|text| text.parse().unwrap())
            .collect();
        let review = review(&setup, &Goal::Mate, &played, Details::default(), &budget).unwrap();
        (
            review
                .played
                .iter()
                .map(|graded| graded.remaining)
                .collect::<Vec<_>>(),
            budget.spent(),
        )
    };
    let (once, often) = (
        shuffled(Rules::default(), 1).1,
        shuffled(Rules::default(), 10).1,
    );
    assert!(often < once + 10 * 2 * 100, "{once} and {often}");
    let (remaining, _) = shuffled(Rules::default().max_moves(4), 2);
    assert_eq!(remaining, [Some(2), Some(2), None, None]);
}
