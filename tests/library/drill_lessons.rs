//! Drills teach what they claim, as judged by the naive rules.

use knight_steps::{
    Board, Budget, Captures, Drill, DrillPlan, Goal, Piece, Rules, Safety, Size, drills,
};

use crate::oracle::chess::{Position, Problem, value};
use crate::oracle::mailbox::squares;
use crate::support::convert::as_problem;

fn set(piece: Piece, safety: Safety, enemies: &str, plan: DrillPlan) -> Vec<Drill> {
    let (rules, plan) = (
        Rules::default().piece(piece).safety(safety),
        plan.random_enemies(enemies).unwrap(),
    );
    drills(
        &Board::open(Size::CHESS),
        rules,
        &plan,
        &Budget::unlimited(),
    )
    .unwrap()
}

/// Whether every solution of this many `moves` from `position` wins material, without a promotion.
fn every_solution_wins(problem: &Problem, position: &Position, moves: u32) -> bool {
    problem
        .moves(position)
        .into_iter()
        .all(|((from, to, promotion), next)| {
            if moves > 1 {
                let is_on_the_way = problem.moves(&next).iter().any(|(_, end)| end.is_solved);
                return !is_on_the_way
                    || promotion.is_none() && every_solution_wins(problem, &next, moves - 1);
            }
            let passed = (next.pieces.on(to) == 'P' && to.y == from.y + 2).then_some(to);
            let took = position.pieces.get(to).map_or(0, value);
            !next.is_solved
                || promotion.is_none() && problem.wins_after_every_reply(&next.pieces, passed, took)
        })
}

#[test]
#[ignore = "slow"]
fn forks_win_material_for_every_piece() {
    let suitable = [
        (Piece::Knight, "kqrp"),
        (Piece::Bishop, "krnp"),
        (Piece::Rook, "knbp"),
        (Piece::Queen, "krnp"),
        (Piece::Pawn, "krrp"),
    ];
    for (piece, enemies) in suitable {
        let plan = DrillPlan::new(1)
            .goal(Goal::Fork)
            .distance(1..=2)
            .how_many(100);
        let set = set(piece, Safety::Always, enemies, plan);
        let is_good = |drill: &&Drill| {
            let problem = as_problem(drill, Captures::Any, Safety::Always);
            problem.best_capture(&problem.pieces, None) < 2
                && every_solution_wins(&problem, &problem.start(), drill.distance)
        };
        let (good, long) = (
            set.iter().filter(is_good).count(),
            set.iter().filter(|drill| drill.distance == 2).count(),
        );
        // Most forks that a lone pawn makes at once are its only move, and so are kept in reserve.
        let share = if piece == Piece::Pawn {
            70..=95
        } else {
            30..=70
        };
        assert!(
            good >= 95 && share.contains(&long),
            "{piece}: {good} good, {long} of par 2"
        );
    }
}

#[test]
fn an_escape_has_a_danger_to_escape_from() {
    let plan = || DrillPlan::new(2).goal(Goal::AnyMove).how_many(30);
    let checks = set(Piece::King, Safety::None, "krb", plan());
    let attacks = set(Piece::Rook, Safety::Always, "bnp", plan());
    assert_eq!([checks.len(), attacks.len()], [30, 30]);
    for drill in checks {
        let problem = as_problem(&drill, Captures::Any, Safety::None);
        assert!(
            problem.is_in_check(&problem.pieces, true)
                && !problem.is_in_check(&problem.pieces, false)
        );
    }
    for drill in attacks {
        let problem = as_problem(&drill, Captures::Any, Safety::Always);
        let takes_it = |from| {
            problem.pieces.of_side(false).contains(from)
                && problem
                    .chess_move(&problem.pieces, from, drill.from, None)
                    .is_some()
        };
        assert!(squares().any(takes_it), "{problem:?}");
    }
}

#[test]
#[ignore = "slow"]
fn lesser_drills_are_given_where_no_good_one_exists() {
    // A rook that can take a rook is attacked by it.
    let capture = DrillPlan::new(1).goal(Goal::CaptureAll).distance(1..=1);
    assert_eq!(set(Piece::Rook, Safety::Always, "r", capture).len(), 1);
    // A pawn forks two queens only by becoming a knight, since they would take it.
    let fork = DrillPlan::new(1).goal(Goal::Fork).how_many(3);
    assert_eq!(set(Piece::Pawn, Safety::None, "qq", fork).len(), 3);
}
