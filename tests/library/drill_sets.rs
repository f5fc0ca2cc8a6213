//! What holds for a set of drills: their difficulty, their order, and how they differ.

use std::collections::{BTreeSet, HashMap};

use knight_steps::{
    Board, Budget, Captures, Drill, DrillPlan, Goal, Piece, Rules, Safety, Size, Square, drills,
};

use crate::oracle::chess::Problem;
use crate::oracle::mailbox::squares;
use crate::support::convert::{as_problem, ply};
use crate::support::rounds;

const EMPTY: &str = "8/8/8/8/8/8/8/8";

fn set(board: &Board, rules: Rules, plan: &DrillPlan) -> Vec<Drill> {
    drills(board, rules, plan, &Budget::unlimited()).unwrap()
}

/// Plays every sequence of `moves` legal moves, each picked among those that chess allows.
fn chance_to_solve(problem: &Problem, moves: u32) -> f64 {
    let mut chances = HashMap::from([(problem.start(), 1.0)]);
    for _ in 0..moves {
        let mut next = HashMap::new();
        for (position, chance) in chances {
            let legal = problem.moves(&position);
            let share = chance / problem.playable(&position).len() as f64;
            for (_, after) in legal {
                *next.entry(after).or_default() += share;
            }
        }
        chances = next;
    }
    chances.retain(|position, _| position.is_solved);
    chances.values().sum()
}

#[test]
fn the_difficulty_and_the_solution_agree_with_a_naive_solver() {
    let at = |name: &str| name.parse::<Square>().unwrap();
    let plan = || DrillPlan::new(5).how_many(6).distance(1..=3);
    let fork = plan().goal(Goal::Fork).random_enemies("krqp").unwrap();
    let two = || plan().movers(&[at("b1"), at("f1")]);
    let cases = [
        (
            "8/8/8/8/8/8/8/1N6",
            plan().start(at("b1")).random_blocked(9),
        ),
        ("8/8/1P6/8/8/8/8/8", plan().start(at("b6"))),
        ("8/8/8/3p4/8/8/8/1N3B2", two()),
        ("8/8/8/8/8/8/8/1N3R2", two().random_targets(2)),
        (
            "8/8/8/8/8/8/8/1N3B2",
            fork.clone().movers(&[at("b1"), at("f1")]).unique(true),
        ),
        ("8/8/8/8/8/8/8/1N6", fork.start(at("b1"))),
    ];
    let rules = Rules::default()
        .captures(Captures::Any)
        .safety(Safety::Always);
    for (fen, plan) in cases {
        let set = set(&Board::from_fen(fen).unwrap(), rules, &plan);
        assert_eq!(set.len(), 6, "{plan:?}");
        assert!(set.is_sorted_by_key(|drill| (drill.distance, drill.difficulty())));
        for drill in set {
            let problem = as_problem(&drill, Captures::Any, Safety::Always);
            assert_eq!(
                chance_to_solve(&problem, drill.distance - 1).to_bits() << 1,
                0
            );
            let exact = -chance_to_solve(&problem, drill.distance).log2();
            assert!(
                (drill.difficulty() - exact).abs() < 0.050_001,
                "{exact}: {drill:?}"
            );
            let make = |position, &legal| problem.play(&position, ply(legal)).unwrap();
            assert!(drill.moves.iter().fold(problem.start(), make).is_solved);
            assert_eq!(drill.moves.len() as u32, drill.distance);
        }
    }
}

#[test]
fn forced_moves_add_no_difficulty() {
    let board = Board::from_fen("8/8/8/8/8/P7/8/8").unwrap();
    let plan = DrillPlan::new(0).start(Square::new(0, 2)).distance(4..=4);
    assert_eq!(
        set(&board, Rules::default(), &plan)[0]
            .difficulty()
            .to_bits(),
        0
    );
}

/// The drills that differ however the board is turned or flipped.
fn classes(drills: &[Drill]) -> usize {
    let least_image = |drill: &Drill| {
        let image = |way: u32| {
            let moved = |Square { x, y }| {
                let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
                (x ^ (7 * (way & 1)), y ^ (7 * (way >> 1 & 1)))
            };
            let targets: BTreeSet<_> = drill.goal.squares().iter().copied().map(moved).collect();
            let walls: BTreeSet<_> = drill.board.walls().map(moved).collect();
            (moved(drill.from), targets, walls)
        };
        (0..8).map(image).min()
    };
    drills
        .iter()
        .map(least_image)
        .collect::<BTreeSet<_>>()
        .len()
}

#[test]
fn no_drill_mirrors_another_while_others_exist() {
    let (board, plan) = (Board::open(Size::CHESS), DrillPlan::new(2).how_many(100));
    for (plan, expected) in [
        (plan.clone(), (100, 100)),
        (plan.clone().random_targets(1), (100, 100)),
        (
            plan.clone().random_blocked(1).distance(2..=2).unique(true),
            (100, 100),
        ),
        // 336 moves, each with seven images.
        (plan.clone().distance(1..=1), (100, 42)),
        (plan.distance(6..=6), (4, 1)),
    ] {
        let set = set(&board, Rules::default(), &plan);
        assert_eq!((set.len(), classes(&set)), expected, "{plan:?}");
    }
}

#[test]
fn two_random_bishops_stand_on_opposite_colours_unless_a_bishop_must_take_them() {
    let plan = DrillPlan::new(1).how_many(20).random_enemies("bb").unwrap();
    let colours = |drill: &Drill| {
        let pieces = squares().filter(|&at| at != drill.from && drill.board.piece_at(at).is_some());
        pieces
            .map(|at| (at.x + at.y) % 2)
            .collect::<BTreeSet<_>>()
            .len()
    };
    for (piece, expected) in [(Piece::Knight, 2), (Piece::Bishop, 1)] {
        let (rules, plan) = (
            Rules::default().piece(piece),
            plan.clone().goal(Goal::CaptureAll),
        );
        let set = set(&Board::open(Size::CHESS), rules, &plan);
        assert!(set.len() == 20 && set.iter().all(|drill| colours(drill) == expected));
    }
}

#[test]
fn a_pawn_needs_no_promotion_while_other_drills_exist() {
    let (board, rules) = (
        Board::from_fen(EMPTY).unwrap(),
        Rules::default().piece(Piece::Pawn),
    );
    let promoting = |plan: DrillPlan| {
        let promotes = |drill: &Drill| drill.moves.iter().any(|legal| legal.promotion.is_some());
        let set = set(&board, rules, &plan);
        (set.len(), set.into_iter().filter(promotes).count())
    };
    let from_e2 = DrillPlan::new(1).start(Square::new(4, 1));
    assert_eq!(promoting(from_e2.clone().how_many(5)), (5, 0));
    assert_eq!(promoting(from_e2.clone().how_many(8)), (8, 3));
    assert_eq!(promoting(from_e2.how_many(30).random_blocked(4)), (30, 0));
    let among_enemies = DrillPlan::new(1)
        .how_many(rounds(12).min(50))
        .random_enemies("pnp")
        .unwrap();
    assert_eq!(promoting(among_enemies), (rounds(12).min(50), 0));
}
