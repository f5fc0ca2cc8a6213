//! The largest and slowest legal requests that are known, for every route.

use knight_steps::Piece;
use serde_json::{Value, json};

use crate::boards::Walls;
use crate::training::MIDDLEGAME;

pub struct Heavy {
    pub name: &'static str,
    pub path: &'static str,
    pub body: String,
}

/// Sixteen pieces to capture, on squares that `sixteen_targets` leaves alone.
const SIXTEEN_ENEMIES: &str = "8/p1p1p1p1/8/1p1p1p1p/8/p1p1p1p1/8/1p1p1p1p";

pub const ONE_COLOUR: &str = "b3 b5 c2 c4 c6 d3 d5 d7 e2 e4 e6 f3 f5 f7 g4 g6";

fn sixteen_targets() -> Vec<[u32; 2]> {
    (0..16)
        .map(|n| [n % 4 * 2 + 1 + n / 4 % 2, n / 4 * 2 + 2])
        .collect()
}

/// 32 steps that keep to every second column, so that a search for another floods the board.
fn steps(scale: i32) -> Vec<[i32; 2]> {
    (0..32)
        .map(|n| [(n % 8 * 2 - 7) * 2 * scale, (n / 8 * 2 - 3) * 2 * scale])
        .collect()
}

/// One corridor that winds through every second row.
fn snake() -> Vec<String> {
    let wall = "#".repeat(255);
    let rows = [
        format!("{wall}."),
        ".".repeat(256),
        format!(".{wall}"),
        ".".repeat(256),
    ];
    rows.into_iter().cycle().take(256).collect()
}

fn with(mut request: Value, more: &Value) -> Value {
    request
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    request
}

fn stalemate() -> Value {
    json!({"fen": "start", "movers": "all", "goal": "stalemate"})
}

fn repeated_wall() -> Value {
    json!({"blocked": vec!["h4"; 1_500_000]})
}

/// A batch that holds a long body, long results and a large search at once.
pub fn batch_of_everything() -> Value {
    let described =
        json!({"fen": "start", "movers": "all", "to": "a1", "describe": true, "blocked": []});
    let long_path = json!({"board": 1_000_000_000, "piece": "king", "from": [999_900_000, 999_900_000], "to": [1_000_000_000, 1_000_000_000], "path": true, "blocked": []});
    let mut queries = vec![described; 3500];
    queries.extend(vec![long_path; 10]);
    queries.push(with(stalemate(), &json!({"blocked": []})));
    with(repeated_wall(), &json!({"queries": queries}))
}

#[expect(clippy::too_many_lines, reason = "it is one list")]
pub fn requests() -> Vec<Heavy> {
    let grid = |walls: Walls, side: u32| walls.grids(side, Piece::Knight, 1).remove(0);
    let everything = json!({"path": true, "count": true});
    let one_wall = json!({"board": 4096, "blocked": [[9, 9]], "from": [1, 1], "to": [4096, 4096], "path": true});
    let sealed =
        json!({"blocked": [[4095, 4095], [4095, 4096], [4096, 4095], [4059, 3996], [3996, 4059]]});
    let many_walls: Vec<String> = (0..1_100_000)
        .map(|n| format!("{}{}", char::from(b'b' + (n % 25) as u8), n / 25 % 999 + 1))
        .collect();
    let six = json!({"board": 256, "piece": "queen", "from": [1, 1], "targets": [[256, 255], [3, 200], [99, 7], [130, 141], [200, 30], [55, 250]]});
    let to_and_fro = json!({"piece": "king", "from": [1, 1], "targets": ([[256, 256], [1, 1]].repeat(32)), "ordered": true, "grid": grid(Walls::Maze, 256)});
    let stars = json!({"piece": "queen", "from": "a1", "targets": sixteen_targets()});
    let prey = json!({"fen": SIXTEEN_ENEMIES, "piece": "queen", "from": "a1", "captures": "any"});
    let rook_prey = with(
        prey.clone(),
        &json!({"piece": "rook", "from": "a1", "targets": sixteen_targets()[..7]}),
    );
    // No two are a queen's move apart.
    let apart: Vec<[u32; 2]> = ((1..=8).map(|x| [x, 2 * x - 1]))
        .chain((10..=15).map(|x| [x, 2 * x - 18]))
        .collect();
    let scattered: Vec<[u32; 2]> = (0..65_536)
        .map(|n| [n % 256 * 16 + 9, n / 256 * 16 + 9])
        .collect();
    let long_path = json!({"board": 1_000_000_000, "piece": "king", "from": [999_900_000, 999_900_000], "to": [1_000_000_000, 1_000_000_000], "path": true});

    let requests = [
        (
            "8 MiB grid",
            "/min-steps",
            json!({"grid": grid(Walls::Random(55), 2890), "from": [1, 1], "to": [2890, 2890], "path": true}),
        ),
        (
            "8 MiB of walls",
            "/min-steps",
            json!({"board": {"width": 26, "height": 4096}, "blocked": many_walls, "from": "a1", "to": "z4096"}),
        ),
        (
            "1,500,000 walls, and a stalemate out of reach",
            "/min-steps",
            with(stalemate(), &repeated_wall()),
        ),
        (
            "long leaper on 4096 x 4096",
            "/min-steps",
            with(
                with(one_wall.clone(), &sealed),
                &json!({"piece": {"leaper": [37, 100]}}),
            ),
        ),
        (
            "longest leaper on 4096 x 4096",
            "/min-steps",
            with(one_wall.clone(), &json!({"piece": {"leaper": [999, 1000]}})),
        ),
        (
            "queen on 4096 x 4096",
            "/min-steps",
            with(with(one_wall, &sealed), &json!({"piece": "queen"})),
        ),
        (
            "6 targets on 256 x 256, counted",
            "/min-steps",
            with(six.clone(), &everything),
        ),
        (
            "64 legs through a maze, counted",
            "/min-steps",
            with(to_and_fro, &json!({"count": true})),
        ),
        (
            "16 targets, counted",
            "/min-steps",
            with(stars.clone(), &everything),
        ),
        (
            "16 targets of one colour, counted",
            "/min-steps",
            json!({"from": "d4", "targets": ONE_COLOUR.split(' ').collect::<Vec<_>>(), "count": true}),
        ),
        (
            "14 targets on 16 x 16, counted",
            "/min-steps",
            json!({"board": 16, "piece": "queen", "from": [16, 14], "targets": apart, "count": true}),
        ),
        (
            "64 legs of 32,000 moves",
            "/min-steps",
            json!({"grid": snake(), "piece": "king", "from": [1, 1], "targets": ([[1, 255], [1, 1]].repeat(32)), "ordered": true}),
        ),
        (
            "7 targets and 16 captures, counted",
            "/min-steps",
            with(rook_prey, &everything),
        ),
        (
            "16 targets and 16 captures",
            "/min-steps",
            with(with(prey.clone(), &stars), &everything),
        ),
        (
            "16 targets and 16 captures, too many states",
            "/min-steps",
            with(
                with(prey.clone(), &stars),
                &json!({"piece": "rook", "from": "a4", "fen": "8/pppppppp/8/8/8/8/pppppppp/8", "targets": "a1 b8 c1 d8 e1 f8 g1 h8 b3 c6 d3 e6 f3 g6 h3 a6".split(' ').collect::<Vec<_>>(), "count": true}),
            ),
        ),
        (
            "a million moves of paths",
            "/min-steps/batch",
            json!({"queries": vec![long_path; 10]}),
        ),
        (
            "10,000 slow queries",
            "/min-steps/batch",
            json!({"queries": vec![&stars; 10_000]}),
        ),
        (
            "rook on 1024 x 1024",
            "/distances",
            json!({"board": 1024, "piece": "rook", "from": [1, 1]}),
        ),
        (
            "6 targets on 256 x 256",
            "/review",
            with(six, &json!({"path": true})),
        ),
        (
            "16 captures",
            "/review",
            with(prey.clone(), &json!({"to": "h8"})),
        ),
        (
            "a drill search that finds nothing",
            "/drills",
            json!({"board": 26, "piece": "queen", "random_blocked": 300, "random_targets": 5, "distance": 999}),
        ),
        (
            "100 with captures and 4 targets",
            "/drills",
            with(
                prey,
                &json!({"random_targets": 4, "how_many": 100, "seed": 1}),
            ),
        ),
        (
            "a box of 4096 for a long leaper",
            "/min-steps",
            json!({"board": "infinite", "piece": {"leaper": [36, 100]}, "from": [0, 0], "to": [4095, 4095], "blocked": [[9, 9]], "path": true}),
        ),
        (
            "a one-way piece with 64 steps on 4096 x 4096",
            "/min-steps",
            json!({"board": 4096, "piece": {"leaps": steps(30), "rides": steps(1)}, "from": [2001, 2001], "to": [2002, 2002], "path": true}),
        ),
        (
            "1,000 paths across 256 x 256",
            "/min-steps",
            json!({"board": 256, "piece": "king", "from": [1, 1], "to": [256, 99], "max_paths": 1000, "count": true}),
        ),
        (
            "16 movers, a safe mate",
            "/min-steps",
            json!({"fen": MIDDLEGAME, "movers": "all", "goal": "mate", "safety": "protected", "count": true}),
        ),
        (
            "a mate too long to find",
            "/min-steps",
            json!({"fen": "r1bq1rk1/pp2bppp/2n2n2/2pp4/8/8/PPPPPPPP/RN2KBNR", "movers": "all", "goal": "mate", "count": true}),
        ),
        (
            "16 movers and 16 targets",
            "/min-steps",
            json!({"fen": "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR", "movers": "all", "targets": sixteen_targets(), "count": true}),
        ),
        (
            "exchanges among 31 queens",
            "/min-steps",
            json!({"fen": "q2q2q1/1Q1Q1Q2/2qqq3/qQq1qQqQ/2QQQ3/1q1q1q2/Q2Q2Q1/3q3Q", "movers": "all", "goal": "capture_all", "safety": "no_loss"}),
        ),
        (
            "16 movers, stalemate out of reach",
            "/min-steps",
            json!({"fen": "startpos", "movers": "all", "goal": "stalemate", "special_moves": true}),
        ),
        (
            "65,536 walls, described",
            "/min-steps",
            json!({"board": 4096, "blocked": scattered, "from": [1, 1], "to": [3, 2], "describe": true}),
        ),
        (
            "100 for two rooks with 6 targets",
            "/drills",
            json!({"fen": "8/8/8/8/8/8/8/R6R", "movers": "all", "random_targets": 6, "how_many": 100, "path": true, "seed": 1}),
        ),
        (
            "a pawn among 16 enemies",
            "/distances",
            json!({"fen": "7k/p1p1p3/8/1p1p1p1p/8/p1p1p1p1/8/1p1p1p1p", "piece": "pawn", "from": "b2", "captures": "any", "safety": "en_route", "blocked": ["g8", "g7", "h7"], "color": "white"}),
        ),
        (
            "a search for 100 mazes that finds none",
            "/drills",
            json!({"piece": "queen", "goal": "mate", "safety": "no_loss", "random_enemies": "kqrrbbnnpppppppp", "distance": 60, "unique": true, "how_many": 100, "seed": 1}),
        ),
        (
            "all `unique` drills on 26 x 26",
            "/drills",
            json!({"board": 26, "piece": "queen", "unique": true, "blocked": ["c3"], "seed": 1}),
        ),
        (
            "64 x 64 as a PNG of 2048",
            "/tour?format=png&size=2048",
            json!({"board": 64}),
        ),
        (
            "the tallest PNG",
            "/distances?format=png&size=2048",
            json!({"board": {"width": 32, "height": 64}, "from": [1, 1]}),
        ),
        (
            "a king's routes across 1,000 squares, counted",
            "/min-steps",
            json!({"board": 1024, "piece": "king", "from": [1, 1], "to": [1000, 500], "count": true}),
        ),
        (
            "105 moves of a knight",
            "/walks",
            json!({"board": "infinite", "from": [0, 0], "moves": 105, "max_paths": 1000}),
        ),
        (
            "1,000 moves on 64 x 64",
            "/walks",
            json!({"board": 64, "from": [32, 32], "moves": 1000, "max_paths": 300}),
        ),
        ("1024 x 1024", "/tour", json!({"board": 1024})),
        ("64 x 64 drawn", "/tour?format=svg", json!({"board": 64})),
    ];
    requests
        .into_iter()
        .map(|(name, path, body)| Heavy {
            name,
            path,
            body: body.to_string(),
        })
        .collect()
}

/// Those that hold the most memory at once, in the body, the search or the answer.
pub fn hungriest() -> Vec<Heavy> {
    let king = json!({"board": 99_999, "from": [1, 1], "to": [99_999, 99_999], "piece": "king", "path": true});
    let long_paths = json!({"queries": ([vec![king; 9], vec![stalemate()]].concat())});
    let batches = [
        ("everything", batch_of_everything()),
        ("long paths", long_paths),
    ];
    let batches = batches.map(|(name, body)| Heavy {
        name,
        path: "/min-steps/batch",
        body: body.to_string(),
    });
    let names = [
        "1,500,000 walls, and a stalemate out of reach",
        "1024 x 1024",
        "the tallest PNG",
    ];
    let singles = requests()
        .into_iter()
        .filter(|request| names.contains(&request.name));
    singles.chain(batches).collect()
}
