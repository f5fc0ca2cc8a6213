//! The largest and slowest legal requests that are known, for every route.

use knight_steps::Piece;
use serde_json::{Value, json};

use crate::boards::Walls;

pub struct Heavy {
    pub name: &'static str,
    pub path: &'static str,
    pub body: String,
}

/// Sixteen pieces to capture, on squares that `sixteen_targets` leaves alone.
const SIXTEEN_ENEMIES: &str = "8/p1p1p1p1/8/1p1p1p1p/8/p1p1p1p1/8/1p1p1p1p";

fn sixteen_targets() -> Vec<[u32; 2]> {
    (0..16)
        .map(|n| [n % 4 * 2 + 1 + n / 4 % 2, n / 4 * 2 + 2])
        .collect()
}

fn with(mut request: Value, more: &Value) -> Value {
    request
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    request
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
            "16 targets and 16 captures, knight",
            "/min-steps",
            with(with(prey.clone(), &stars), &json!({"piece": "knight"})),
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
            "a fruitless hunt",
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
