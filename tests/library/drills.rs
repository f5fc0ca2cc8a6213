use std::collections::BTreeMap;

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Captures, Details, Drill, DrillPlan, ErrorKind, Goal, Move, Piece, Rules,
    Safety, Setup, Size, drills, min_steps, review,
};

use crate::oracle::chess::Problem;
use crate::oracle::one_piece::Puzzle;
use crate::support::convert::as_problem;
use crate::support::random_puzzles;

fn on_chessboard(plan: &DrillPlan) -> Result<Vec<Drill>, knight_steps::Error> {
    drills(
        &Board::open(Size::CHESS),
        Rules::default(),
        plan,
        &Budget::unlimited(),
    )
}

fn by_distance(drills: &[Drill]) -> Vec<(u32, usize)> {
    let mut counts = BTreeMap::new();
    for drill in drills {
        *counts.entry(drill.distance).or_default() += 1;
    }
    counts.into_iter().collect()
}

#[test]
fn drills_differ_and_have_the_distance_and_count_that_they_state() {
    let mut rng = Rng::with_seed(10);
    let mut checked = 0;
    for round in 0..120 {
        let puzzle = if round % 2 == 0 {
            random_puzzles::position(&mut rng, round / 2)
        } else {
            random_puzzles::small_with_targets(&mut rng)
        };
        if puzzle.squares().len() < 30 || puzzle.moves(&puzzle.start()).len() < 2 {
            continue;
        }
        let walls = rng.u32(..4);
        let mut plan = DrillPlan::new(round as u64)
            .how_many(4)
            .random_blocked(walls);
        if puzzle.pieces.is_some() || rng.bool() {
            plan = plan.start(puzzle.from);
        }
        if rng.bool() {
            plan = plan.random_targets(2);
        }
        let set = drills(&puzzle.board(), puzzle.rules(), &plan, &Budget::unlimited()).unwrap();
        for (index, drill) in set.iter().enumerate() {
            assert!(!set[..index].contains(drill));
            let mut posed = Puzzle {
                from: drill.from,
                goal: drill.goal.clone(),
                ..puzzle.clone()
            };
            posed.walls = puzzle
                .squares()
                .into_iter()
                .filter(|&square| drill.board.is_wall(square))
                .collect();
            assert_eq!(posed.walls.len(), puzzle.walls.len() + walls as usize);
            let (distance, ways) = posed.solve_from(posed.start()).unwrap();
            assert_eq!(
                (drill.distance, drill.path_count.to_string()),
                (distance, ways.to_string())
            );
            assert!(distance >= 1);
            checked += 1;
        }
    }
    assert!(checked > 150, "only {checked} drills were checked");
}

#[test]
fn fewer_drills_than_wanted_means_that_no_more_exist() {
    let puzzle = Puzzle::open(4, 5, Piece::Knight);
    let graph = puzzle.graph();
    for distance in 1..=5 {
        let from_each = puzzle.squares().into_iter().flat_map(|from| {
            puzzle
                .squares()
                .into_iter()
                .filter_map(graph.distances(from))
        });
        let pairs = from_each.filter(|&d| d == distance).count();
        let plan = DrillPlan::new(0)
            .distance(distance..=distance)
            .how_many(100);
        let set = drills(
            &puzzle.board(),
            Rules::default(),
            &plan,
            &Budget::unlimited(),
        )
        .unwrap();
        assert_eq!(set.len(), pairs.min(100), "distance {distance}");
    }
}

#[test]
fn drills_are_spread_evenly_over_the_distances_that_exist() {
    let plan = DrillPlan::new(1).distance(3..=9).how_many(19);
    assert_eq!(
        by_distance(&on_chessboard(&plan).unwrap()),
        [(3, 5), (4, 5), (5, 5), (6, 4)]
    );
    let plan = DrillPlan::new(1)
        .distance(2..=6)
        .how_many(50)
        .random_blocked(12);
    assert_eq!(
        by_distance(&on_chessboard(&plan).unwrap()),
        [(2, 10), (3, 10), (4, 10), (5, 10), (6, 10)]
    );
    let plan = DrillPlan::new(1)
        .distance(4..=7)
        .how_many(20)
        .random_targets(3);
    assert_eq!(
        by_distance(&on_chessboard(&plan).unwrap()),
        [(4, 5), (5, 5), (6, 5), (7, 5)]
    );
    let plan = DrillPlan::new(1)
        .distance(12..=19)
        .how_many(80)
        .random_targets(9);
    assert_eq!(
        by_distance(&on_chessboard(&plan).unwrap()),
        (12..=19).map(|par| (par, 10)).collect::<Vec<_>>()
    );
}

#[test]
fn a_distance_that_does_not_exist_is_refused_with_those_that_do() {
    let error = on_chessboard(&DrillPlan::new(0).distance(7..=7)).unwrap_err();
    assert_eq!(
        (
            error.kind(),
            error.input().map(knight_steps::Input::pointer).as_deref()
        ),
        (ErrorKind::NoSuchDrill, Some("/distance"))
    );
    assert!(error.to_string().contains("from 1 to 6"), "{error}");
}

#[test]
fn a_hunt_that_finds_nothing_ends_by_itself() {
    let plan = DrillPlan::new(0).random_targets(1);
    let error = drills(
        &Board::open(Size::new(2, 2).unwrap()),
        Rules::default(),
        &plan,
        &Budget::unlimited(),
    );
    assert_eq!(error.unwrap_err().kind(), ErrorKind::NoSuchDrill);
}

#[test]
fn a_draw_of_targets_that_needs_too_many_states_does_not_end_the_hunt() {
    let board = Board::from_fen("8/pppppppp/8/pppppppp/8/8/8/Q7").unwrap();
    let rules = Rules::default().captures(Captures::Any);
    let plan = DrillPlan::new(1)
        .start(knight_steps::Square::new(0, 0))
        .random_targets(9);
    assert_eq!(
        drills(&board, rules, &plan, &Budget::unlimited())
            .unwrap()
            .len(),
        1
    );
}

/// Callers keep seeds, so an upgrade of the generator must not change these unnoticed.
#[test]
fn a_seed_gives_the_drills_that_it_always_gave() {
    let brief = |plan: DrillPlan| {
        let line = |drill: &Drill| {
            let targets = Puzzle {
                goal: drill.goal.clone(),
                ..Puzzle::open(8, 8, Piece::Knight)
            }
            .targets();
            let names: Vec<String> = targets.iter().map(ToString::to_string).collect();
            assert_eq!(matches!(drill.goal, Goal::To(_)), names.len() == 1);
            format!(
                "{} {} {}/{}",
                drill.from,
                names.join("+"),
                drill.distance,
                drill.path_count
            )
        };
        on_chessboard(&plan.how_many(3))
            .unwrap()
            .iter()
            .map(line)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let sets = [
        brief(DrillPlan::new(7)),
        brief(DrillPlan::new(7).random_blocked(10)),
        brief(DrillPlan::new(7).random_targets(3)),
    ];
    assert_eq!(
        sets,
        [
            "e7 h6 2/2, c5 h5 3/6, h8 a1 6/108",
            "a6 b8 1/1, g4 h1 2/1, d4 g1 6/18",
            "f7 f2+g5+h3 3/1, a7 b5+e4+f1 5/4, h1 a1+f1+h8 11/216"
        ]
    );
}

#[test]
#[ignore = "slow"]
fn mazes_and_mowers_have_their_enemies_their_par_and_one_solution() {
    let cases = [
        (Piece::Knight, Goal::Check, "krrbnppp", 9),
        (Piece::Bishop, Goal::Check, "KRRNNPPP", 7),
        (Piece::Rook, Goal::Mate, "kpppn", 4),
        (Piece::Pawn, Goal::Check, "knp", 6),
        (Piece::Rook, Goal::CaptureAll, "ppppppppp", 9),
        (Piece::Queen, Goal::CaptureAll, "kpppppp", 6),
    ];
    for (piece, goal, enemies, par) in cases {
        let (captures, safety) = if goal == Goal::CaptureAll {
            (Captures::Always, Safety::None)
        } else {
            (Captures::Any, Safety::Untouchable)
        };
        let rules = Rules::default()
            .piece(piece)
            .captures(captures)
            .safety(safety);
        let plan = DrillPlan::new(3)
            .goal(goal)
            .distance(par..=par)
            .unique(true)
            .how_many(3)
            .random_enemies(enemies)
            .unwrap();
        let set = drills(
            &Board::open(Size::CHESS),
            rules,
            &plan,
            &Budget::unlimited(),
        )
        .unwrap();
        assert!(
            set.len() == 3 && set[0] != set[1] && set[1] != set[2],
            "{piece}: {set:?}"
        );
        for drill in set {
            let problem = as_problem(&drill, captures, safety);
            assert_eq!(
                problem.solve(&problem.start(), usize::MAX),
                Ok(Some((par, 1))),
                "{problem:?}"
            );
            let sorted = |letters: String| {
                let mut letters = letters.into_bytes();
                letters.sort_unstable();
                letters
            };
            let placed = problem
                .pieces
                .iter()
                .map(|(_, letter)| letter)
                .filter(|letter| letter.is_lowercase());
            assert_eq!(sorted(placed.collect()), sorted(enemies.to_lowercase()));
            assert!(
                problem
                    .pieces
                    .iter()
                    .all(|(at, letter)| !"pP".contains(letter) || (1..7).contains(&at.y))
            );
            let in_check = Problem {
                goal: Goal::Check,
                ..problem
            };
            assert!(!in_check.start().is_solved, "{in_check:?}");
        }
    }
}

#[test]
fn all_the_drills_with_one_solution_are_found() {
    for piece in [Piece::Knight, Piece::Bishop, Piece::King] {
        let open = Puzzle::open(4, 3, piece);
        let pairs = open
            .squares()
            .into_iter()
            .flat_map(|from| open.squares().into_iter().map(move |to| (from, to)));
        let solutions = pairs.filter_map(|(from, to)| {
            let puzzle = Puzzle {
                from,
                goal: Goal::To(to),
                ..open.clone()
            };
            puzzle.solve_from(puzzle.start())
        });
        let expected = solutions
            .filter(|(distance, ways)| *distance >= 2 && *ways == 1_u8.into())
            .count();
        let plan = DrillPlan::new(0)
            .distance(2..=99)
            .unique(true)
            .how_many(100);
        let set = drills(&open.board(), open.rules(), &plan, &Budget::unlimited()).unwrap();
        assert_eq!(set.len(), expected, "{piece}");
        assert!(set.iter().all(|drill| drill.path_count.to_u64() == Some(1)));
        assert!(set.is_sorted_by_key(|drill| drill.distance));
    }
}

#[test]
fn random_walls_lengthen_the_route_by_the_detour_asked_for() {
    let set = on_chessboard(
        &DrillPlan::new(5)
            .random_blocked(14)
            .min_detour(4)
            .how_many(10),
    )
    .unwrap();
    assert_eq!(set.len(), 10);
    for Drill {
        from,
        goal,
        distance,
        ..
    } in set
    {
        let direct = Puzzle {
            from,
            goal,
            ..Puzzle::open(8, 8, Piece::Knight)
        };
        assert!(distance >= direct.remaining(&direct.start()).unwrap() + 4);
    }
}

#[test]
fn drills_with_free_captures_and_targets_can_be_reviewed_after_any_moves() {
    let board = Board::from_fen("8/p1p1p1p1/8/1p1p1p1p/8/p1p1p1p1/8/1p1p1p1p").unwrap();
    let (mut rng, budget) = (Rng::with_seed(16), Budget::unlimited());
    for (piece, safety) in [
        (Piece::Knight, Safety::None),
        (Piece::Queen, Safety::None),
        (Piece::Rook, Safety::EnRoute),
    ] {
        let rules = Rules::default()
            .piece(piece)
            .captures(Captures::Any)
            .safety(safety);
        let plan = DrillPlan::new(1)
            .start("a1".parse().unwrap())
            .random_targets(6)
            .how_many(2);
        for drill in drills(&board, rules, &plan, &budget).unwrap() {
            let (setup, mut played) = (
                Setup::new(&drill.board, drill.from, rules).unwrap(),
                Vec::new(),
            );
            assert_eq!(
                min_steps(&setup, &drill.goal, Details::default(), &budget)
                    .unwrap()
                    .distance(),
                Some(drill.distance)
            );
            for _ in 0..4 {
                let review =
                    review(&setup, &drill.goal, &played, Details::default(), &budget).unwrap();
                played.extend(rng.choice(review.legal).map(Move::from));
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_hunt_for_mates_in_a_full_position_ends_after_its_fixed_work() {
    let board =
        Board::from_fen("r1b2rk1/2q1bppp/p2p1n2/npp1p3/3PP3/2P2N1P/PPB2PP1/RNBQR1K1").unwrap();
    let plan = DrillPlan::new(1)
        .goal(Goal::Mate)
        .random_blocked(10)
        .distance(9..=9);
    let budget = Budget::unlimited().with_allowance(80_000_000);
    let error = drills(&board, Rules::default(), &plan, &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoSuchDrill, "{error}");
}
