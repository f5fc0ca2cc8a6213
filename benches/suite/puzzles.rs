//! Levels for several movers, and drills with one solution.

use std::time::Instant;

use knight_steps::{
    Board, Budget, Captures, Details, DrillPlan, Goal, Move, Piece, Rules, Safety, Setup, Size,
    Square, drills, min_steps, review,
};
use serde_json::{Value, json};

use crate::measure::{median, seconds, shown, table};

const MATES: [&str; 7] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
    "r2qkb1r/ppp2ppp/2n2n2/3pp3/8/8/PPPPPPPP/RNB1KBNR",
    "r4rk1/1p3pp1/p1n4p/8/8/5N2/PP3PPP/2B3K1",
    "8/8/8/3k4/8/8/PPPPPPPP/4K3",
    "8/5k2/8/8/8/8/PP3PPP/6K1",
    "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w KQkq",
    "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w -",
];

/// The levels of the file that `LEVELS` names, or else some of our own. A line of the file is a
/// `/min-steps` request with `movers`, under the key `request`.
fn levels() -> Vec<Value> {
    let Ok(file) = std::env::var("LEVELS") else {
        return vec![
            json!({"fen": "8/8/2R5/8/8/8/5R2/8", "movers": "all", "targets": ["a7", "b2", "d4", "e8", "g3", "h5", "h1"]}),
            json!({"fen": "8/8/8/8/8/8/8/2B2B2", "movers": "all", "targets": ["a4", "b7", "c5", "e8", "f4", "g2", "h6", "d8"]}),
            json!({"fen": "8/8/8/8/8/8/1PP2PP1/8", "movers": "all", "targets": ["c3", "d4", "b5", "e5", "g4", "h5"]}),
            json!({"fen": "8/2r3b1/8/4n3/1P6/3N4/6B1/8", "movers": "all", "goal": "capture_all", "safety": "protected"}),
            json!({"fen": crate::training::MIDDLEGAME, "movers": "all", "goal": "check", "safety": "protected"}),
            json!({"fen": "5rk1/5ppp/8/8/3N4/8/1B6/3Q4", "movers": "all", "goal": "mate", "safety": "protected"}),
        ];
    };
    let request = |line: &str| serde_json::from_str::<Value>(line).unwrap()["request"].take();
    std::fs::read_to_string(file)
        .unwrap()
        .lines()
        .map(request)
        .collect()
}

fn squares(list: &Value) -> Vec<Square> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|name| name.as_str().unwrap().parse().unwrap())
        .collect()
}

/// The time to solve a level, and the longest to review it after any two legal moves.
fn time(level: &Value) -> (f64, f64) {
    let (board, budget) = (
        Board::from_fen(level["fen"].as_str().unwrap()).unwrap(),
        Budget::unlimited(),
    );
    let rules =
        Rules::default().safety(level["safety"].as_str().unwrap_or("none").parse().unwrap());
    let setup = match &level["movers"] {
        Value::Array(_) => Setup::with_movers(&board, &squares(&level["movers"]), rules),
        _ => Setup::with_all_movers(&board, rules),
    };
    let goal = match level["goal"].as_str() {
        Some("check") => Goal::Check,
        Some("mate") => Goal::Mate,
        Some(_) => Goal::CaptureAll,
        None => Goal::AnyOrder(squares(&level["targets"])),
    };
    let (setup, details) = (setup.unwrap(), Details::default().path(true));
    let reviewed = |played: &[Move]| review(&setup, &goal, played, details, &budget).unwrap();
    let mut slowest = (0.0, Vec::new());
    for first in reviewed(&[]).legal {
        for second in reviewed(&[first.into()]).legal {
            let (played, began) = (vec![first.into(), second.into()], Instant::now());
            reviewed(&played);
            if began.elapsed().as_secs_f64() > slowest.0 {
                slowest = (began.elapsed().as_secs_f64(), played);
            }
        }
    }
    (
        seconds(|| min_steps(&setup, &goal, details.count(true), &budget).unwrap()),
        seconds(|| reviewed(&slowest.1)),
    )
}

/// Series mates of our own: short ones from openings, and long ones from endings.
fn mates() {
    table(
        "Series mates, counted",
        &["Position", "Moves", "Solutions", "Time"],
    );
    for fen in MATES {
        let board = Board::from_fen(fen).unwrap();
        let setup = Setup::with_all_movers(&board, Rules::default()).unwrap();
        let solve = || {
            min_steps(
                &setup,
                &Goal::Mate,
                Details::default().count(true),
                &Budget::unlimited(),
            )
            .unwrap()
        };
        let route = solve().route().unwrap().clone();
        println!(
            "| `{fen}` | {} | {} | {} |",
            route.distance,
            route.path_count.unwrap(),
            shown(seconds(solve))
        );
    }
}

/// Positions in which all of White's pieces cannot mate, under these rules.
const HOPELESS: [(&str, Captures, Safety); 4] = [
    (
        "6k1/8/rr6/qq6/8/8/1P1P1P2/2B1K1NR",
        Captures::Any,
        Safety::Always,
    ),
    (
        "6k1/4b1pp/3ppp2/8/8/8/4P3/1KN2R2",
        Captures::None,
        Safety::None,
    ),
    ("8/8/8/3k4/8/8/8/RRN5", Captures::Any, Safety::Always),
    (
        "3q2k1/3r1ppp/8/8/8/8/8/1N2KB1R",
        Captures::None,
        Safety::None,
    ),
];

fn proofs_of_no() {
    table(
        "Proofs that there is no mate",
        &["Position", "Captures", "Safety", "Time"],
    );
    for (fen, captures, safety) in HOPELESS {
        let board = Board::from_fen(fen).unwrap();
        let rules = Rules::default().captures(captures).safety(safety);
        let setup = Setup::with_all_movers(&board, rules).unwrap();
        let prove = || {
            let answer = min_steps(
                &setup,
                &Goal::Mate,
                Details::default(),
                &Budget::unlimited(),
            );
            assert_eq!(answer.unwrap().distance(), None, "{fen}");
        };
        println!(
            "| `{fen}` | {captures} | {safety} | {} |",
            shown(seconds(prove))
        );
    }
}

/// Questions in full positions that are hard for the search, with how each ends.
fn hard_questions() {
    table("Hard questions", &["Question", "Outcome", "Time"]);
    let row = |name: &str, ask: &dyn Fn() -> knight_steps::Result<String>| {
        let began = Instant::now();
        let outcome = ask().unwrap_or_else(|error| format!("{:?}", error.kind()));
        println!(
            "| {name} | {outcome} | {} |",
            shown(began.elapsed().as_secs_f64())
        );
    };
    let (middlegame, budget) = (
        Board::from_fen(crate::training::MIDDLEGAME).unwrap(),
        Budget::unlimited(),
    );
    for goal in [Goal::Check, Goal::CaptureAll, Goal::Mate] {
        row(&format!("{goal:?} in a middlegame, with `always`"), &|| {
            let setup =
                Setup::with_all_movers(&middlegame, Rules::default().safety(Safety::Always))?;
            let distance = min_steps(&setup, &goal, Details::default(), &budget)?.distance();
            Ok(distance.map_or("no route".into(), |moves| format!("{moves} moves")))
        });
    }
    row(
        "a drill for mate among random walls in that position",
        &|| {
            let plan = DrillPlan::new(1).goal(Goal::Mate).random_blocked(6);
            Ok(format!(
                "par {}",
                drills(&middlegame, Rules::default(), &plan, &budget)?[0].distance
            ))
        },
    );
    row(
        "a review of 60 moves to and fro, for mate with bishop and knight",
        &|| {
            let board = Board::from_fen("7k/8/8/8/8/8/8/1N2K1B1 w")?;
            let played: Vec<Move> = ["Nc3", "Nb1"]
                .repeat(30)
                .iter()
                .map(|text| text.parse().unwrap())
                .collect();
            let setup = Setup::with_all_movers(&board, Rules::default())?;
            Ok(
                review(&setup, &Goal::Mate, &played, Details::default(), &budget)?
                    .status
                    .to_string(),
            )
        },
    );
}

fn single_solutions() {
    table(
        "Ten drills with one solution, over five seeds",
        &["Drills", "Median", "Slowest"],
    );
    let mazes = [
        (Piece::Knight, 14, "krrbnppp"),
        (Piece::Bishop, 10, "krrnnppp"),
        (Piece::Rook, 8, "kbbnnppp"),
    ];
    let maze = (Goal::Check, Rules::default().safety(Safety::Untouchable));
    let mower = (
        Goal::CaptureAll,
        Rules::default().captures(Captures::Always),
    );
    let fork = (Goal::Fork, Rules::default().safety(Safety::Always));
    let forks = [
        (Piece::Knight, "kqrpp"),
        (Piece::Bishop, "krnpp"),
        (Piece::Rook, "knbpp"),
        (Piece::Queen, "krnpp"),
        (Piece::Pawn, "krrpp"),
    ];
    let mowers = mazes.map(|(piece, ..)| ("mowers", &mower, (piece, 11, "ppppppppppp")));
    for (kind, (goal, rules), (piece, par, enemies)) in mazes
        .map(|case| ("mazes", &maze, case))
        .into_iter()
        .chain(mowers)
        .chain(forks.map(|(piece, enemies)| ("forks", &fork, (piece, 3, enemies))))
    {
        let times = [1, 2, 3, 4, 5].map(|seed| {
            let plan = DrillPlan::new(seed)
                .goal(goal.clone())
                .distance(par..=par)
                .unique(true)
                .how_many(10);
            let (plan, began) = (plan.random_enemies(enemies).unwrap(), Instant::now());
            let set = drills(
                &Board::open(Size::CHESS),
                rules.piece(piece),
                &plan,
                &Budget::unlimited(),
            );
            assert_eq!(set.unwrap().len(), 10);
            began.elapsed().as_secs_f64()
        });
        let (usual, slowest) = (
            shown(median(times.into_iter())),
            shown(times.into_iter().fold(0.0, f64::max)),
        );
        println!("| {kind} for a {piece}, par {par} among `{enemies}` | {usual} | {slowest} |");
    }
}

/// For each exercise, the piece that takes longest.
fn named_exercises() {
    table(
        "Named exercises, over five seeds",
        &["Exercise", "Slowest piece", "24 drills", "100 drills"],
    );
    let pieces =
        ["knight", "bishop", "rook", "queen", "king", "pawn"].map(|name| name.parse().ok());
    for name in "routes stars safe maze mower mate fork win save escape castle".split(' ') {
        let time = |piece: Option<Piece>, how_many: u32| {
            let rules = piece.map_or(Rules::default(), |piece| Rules::default().piece(piece));
            let times = [1, 2, 3, 4, 5].map(|seed| {
                let plan = DrillPlan::new(seed)
                    .exercise(name.parse().unwrap())
                    .how_many(how_many);
                let began = Instant::now();
                let set = drills(
                    &Board::open(Size::CHESS),
                    rules,
                    &plan,
                    &Budget::unlimited(),
                )
                .ok()?;
                assert_eq!(set.len(), how_many as usize);
                Some(began.elapsed().as_secs_f64())
            });
            times
                .iter()
                .all(Option::is_some)
                .then(|| median(times.into_iter().flatten()))
        };
        let timed = [None]
            .into_iter()
            .chain(pieces)
            .filter_map(|piece| Some((piece, time(piece, 24)?)));
        let (piece, few) = timed.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let many = time(piece, 100).unwrap();
        let piece = piece.map_or("by default".into(), |piece| piece.to_string());
        println!("| `{name}` | {piece} | {} | {} |", shown(few), shown(many));
    }
}

pub fn run() {
    table(
        "Levels, with all pieces moving",
        &[
            "Level",
            "Solved and counted",
            "Slowest review after two moves",
        ],
    );
    for level in levels() {
        let (solved, reviewed) = time(&level);
        let goal = level["goal"].as_str().map_or_else(
            || format!("{} stars", squares(&level["targets"]).len()),
            String::from,
        );
        println!(
            "| `{}`, {goal} | {} | {} |",
            level["fen"].as_str().unwrap(),
            shown(solved),
            shown(reviewed)
        );
    }
    mates();
    proofs_of_no();
    hard_questions();
    single_solutions();
    named_exercises();
}
