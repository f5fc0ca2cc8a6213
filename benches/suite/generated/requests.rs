//! Requests with long lists, defaults and large numbers in random combination.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::server::with;
use crate::training::MIDDLEGAME;

const MOST_BYTES: usize = 8 << 20;
/// Each with the square of a white piece.
const POSITIONS: [(&str, &str); 5] = [
    ("start", "b1"),
    (MIDDLEGAME, "b1"),
    ("r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6", "e5"),
    ("k7/p1p1p1p1/8/1p1p1p1p/8/p1p1p1p1/8/Q7", "a1"),
    ("qqqqk3/qqqq4/8/8/8/8/4QQQQ/K3QQQQ", "e2"),
];

struct Generator {
    rng: Rng,
    width: u32,
    height: u32,
    has_position: bool,
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn one_in(&mut self, times: u8) -> bool {
        self.rng.u8(..times) == 0
    }

    fn square(&mut self) -> Value {
        json!([self.rng.u32(1..=self.width), self.rng.u32(1..=self.height)])
    }

    /// `count` entries, which repeat a few squares or many.
    fn squares(&mut self, count: usize) -> Value {
        let different = self.pick(&[1, 3, 6, 16, 1000]);
        let pool: Vec<Value> = (0..different).map(|_| self.square()).collect();
        pool.into_iter().cycle().take(count).collect()
    }

    /// Walls that leave the first square free, and in a position the pieces.
    fn walls(&mut self) -> Value {
        let count = self.pick(&[1, 30, 5000, 70_000, 600_000]);
        if self.has_position {
            return json!(vec!["h4"; 2 * count]);
        }
        let (width, height) = (self.width.min(4096), self.height.min(4096));
        let mut wall = || [self.rng.u32(2..=width.max(2)), self.rng.u32(1..=height)];
        json!((0..count).map(|_| wall()).collect::<Vec<_>>())
    }

    fn grid(&mut self) -> Value {
        let density = self.pick(&[0, 1, 5]);
        let as_letters = self.one_in(5) && self.width * self.height < 1_500_000;
        let mut row = |_| {
            let cells = (0..self.width).map(|x| {
                if x > 0 && self.rng.u8(..10) < density {
                    '#'
                } else {
                    '.'
                }
            });
            if as_letters {
                json!(cells.collect::<Vec<_>>())
            } else {
                json!(cells.collect::<String>())
            }
        };
        (0..self.height).map(&mut row).collect()
    }

    fn piece(&mut self) -> Value {
        let scale = self.pick(&[1, 1, 30, 250]);
        let steps: Vec<[i32; 2]> = (0..32)
            .map(|n| [(n % 8 - 3) * scale, (n / 8 * 2 - 3) * scale])
            .collect();
        match self.rng.u8(..8) {
            0 => json!({"leaper": [self.pick(&[0, 1, 37, 99]), self.pick(&[3, 100, 1000])]}),
            1 => json!({"leaps": steps}),
            2 => json!({"leaps": steps, "rides": steps}),
            _ => json!(self.pick(&["knight", "king", "queen", "rook", "bishop"])),
        }
    }

    /// A board with no side above `longest`, and its start.
    fn board(&mut self, longest: u32) -> Value {
        let sides = [
            1,
            4,
            8,
            16,
            26,
            64,
            256,
            1024,
            2800,
            4096,
            500_000,
            1_000_000_000,
        ];
        self.width = self.pick(&sides[1..]).min(longest);
        self.height = if self.one_in(3) {
            self.pick(&sides).min(longest)
        } else {
            self.width
        };
        self.has_position = false;
        let mut request = json!({"from": [1, 1]});
        if self.width.max(self.height) <= 2800 && self.one_in(3) {
            request["grid"] = self.grid();
        } else {
            request["board"] = json!({"width": self.width, "height": self.height});
        }
        if self.one_in(3) {
            request["blocked"] = self.walls();
        }
        request
    }

    /// A piece on a board, or a position, where a route `takes_movers` with all its pieces moving.
    fn setup(&mut self, longest: u32, takes_movers: bool) -> Value {
        if !self.one_in(3) {
            return with(&self.board(longest), &json!({"piece": self.piece()}));
        }
        (self.width, self.height, self.has_position) = (8, 8, true);
        let (fen, from) = self.pick(&POSITIONS);
        let tail = " ".repeat(self.pick(&[0, 0, 0, 900_000]));
        let mut request = json!({
            "fen": fen.to_owned() + &tail,
            "safety": self.pick(&["none", "none", "always", "protected", "no_loss_anywhere"]),
            "captures": self.pick(&["none", "target", "any"]),
            "special_moves": self.rng.bool(),
        });
        if takes_movers && self.rng.bool() {
            request["movers"] = json!("all");
        } else {
            request["from"] = json!(from);
        }
        if self.one_in(4) {
            request["blocked"] = self.walls();
        }
        request
    }

    fn feat(&mut self) -> &'static str {
        self.pick(&[
            "check",
            "mate",
            "fork",
            "stalemate",
            "capture_all",
            "any_move",
        ])
    }

    fn goal(&mut self) -> Value {
        let count = self.pick(&[2, 6, 16, 64, 1000]);
        match self.rng.u8(..5) {
            _ if self.width.max(self.height) > 256 => json!({"to": self.square()}),
            _ if self.has_position && self.rng.bool() => json!({"goal": self.feat()}),
            0 => json!({"to_any": self.squares(count)}),
            1 => json!({"targets": self.squares(count)}),
            2 => json!({"targets": self.squares(count.min(64)), "ordered": true}),
            _ => json!({"to": self.square()}),
        }
    }

    fn details(&mut self) -> Value {
        let max_paths = self.pick(&[None, None, None, Some(1), Some(1000)]);
        json!({"path": self.rng.bool(), "count": self.one_in(3), "max_paths": max_paths, "describe": self.one_in(3)})
    }

    fn min_steps(&mut self) -> Value {
        let setup = self.setup(u32::MAX, true);
        with(&with(&setup, &self.goal()), &self.details())
    }

    /// Its queries are empty, or replace some of the defaults.
    fn batch(&mut self) -> Value {
        let mut request = self.min_steps();
        let query = match self.rng.u8(..8) {
            0 => self.goal(),
            1 => json!({"blocked": [self.square()]}),
            2 => json!({"origin": 1}),
            3 => json!({"from": [0, 0]}),
            4 => json!({"unknown": 1}),
            5 => json!({"describe": true, "path": false, "to": [1, 1]}),
            _ => json!({}),
        };
        let room =
            MOST_BYTES.saturating_sub(request.to_string().len()) / (query.to_string().len() + 2);
        request["queries"] = json!(vec![query; self.pick(&[3, 200, 2000, 10_000]).min(room)]);
        request
    }

    /// Moves to and fro, or one long text with few moves.
    fn played(&mut self) -> Value {
        let long = |word: &str| json!(vec![word.repeat(900_000 / word.len()); 8]);
        match self.rng.u8(..8) {
            0 => long(self.pick(&["-- ", "(a1) ", "1. ", "[a \"b\"]", ";x a1\n", "+", "$1 "])),
            1 => json!(vec!["--"; 1_000_000]),
            2 => json!([{"from": [1, 1], "to": [2, 3], "other": vec![0; 3_000_000]}]),
            3 | 4 => json!([[2, 3], [1, 1]].repeat(500)),
            5 => json!([[1, 2], [1, 1]].repeat(500)),
            _ => json!([]),
        }
    }

    fn review(&mut self, longest: u32) -> Value {
        let setup = self.setup(longest, true);
        with(
            &with(&setup, &self.goal()),
            &json!({"played": self.played(), "path": self.rng.bool()}),
        )
    }

    fn walks(&mut self) -> Value {
        let board = self.board(u32::MAX);
        let to = self.rng.bool().then(|| self.square());
        let moves = self.pick(&[0, 1, 2, 3, 30, 100, 1000]);
        with(
            &board,
            &json!({"piece": self.piece(), "to": to, "moves": moves, "max_paths": self.pick(&[1, 300, 1000])}),
        )
    }

    fn drills(&mut self) -> Value {
        let mut request = self.setup(26, true);
        if !self.has_position && self.rng.bool() {
            request["from"] = Value::Null;
        }
        let demands = match self.rng.u8(..5) {
            0 if self.has_position => {
                json!({"goal": self.feat(), "random_enemies": self.pick(&[None, Some("qrrbnppp")])})
            }
            1 => json!({"random_targets": self.pick(&[2, 5, 9])}),
            2 => {
                json!({"random_blocked": self.pick(&[1, 8, 200]), "min_detour": self.pick(&[None, Some(3)])})
            }
            _ => json!({}),
        };
        let plan = json!({"seed": 1, "how_many": self.pick(&[1, 100]), "unique": self.one_in(3), "path": true});
        with(&with(&request, &demands), &plan)
    }

    fn picture(&mut self) -> (String, Value) {
        let (route, request) = match self.rng.u8(..4) {
            0 => ("tour", self.board(64)),
            1 => ("distances", self.setup(64, false)),
            2 => ("review", self.review(64)),
            _ => {
                let setup = self.setup(64, true);
                ("min-steps", with(&setup, &self.goal()))
            }
        };
        let (format, size) = (self.pick(&["svg", "png"]), self.pick(&[64, 600, 2048]));
        (format!("/{route}?format={format}&size={size}"), request)
    }

    fn request(&mut self) -> (String, Value) {
        let (path, request) = match self.rng.u8(..12) {
            0 | 1 => ("/min-steps", self.min_steps()),
            2..6 => ("/min-steps/batch", self.batch()),
            6 => ("/distances", self.setup(1024, false)),
            7 => ("/walks", self.walks()),
            8 if self.rng.bool() => ("/tour", self.board(1024)),
            8 => (
                "/tour",
                with(
                    &self.board(16),
                    &json!({"played": self.played(), "closed": self.rng.bool()}),
                ),
            ),
            9 => (
                "/review",
                with(&self.review(256), &json!({"describe": self.rng.bool()})),
            ),
            10 => ("/drills", self.drills()),
            _ => return self.picture(),
        };
        (path.into(), request)
    }
}

/// The address and the body of the request of a `seed`.
pub fn generate(seed: u64) -> (String, String) {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        width: 8,
        height: 8,
        has_position: false,
    };
    loop {
        let (path, request) = generator.request();
        let body = request.to_string();
        if body.len() <= MOST_BYTES {
            return (path, body);
        }
    }
}

/// The start of each field of that request, with its length.
pub fn outline(seed: u64) -> String {
    let request: Value = serde_json::from_str(&generate(seed).1).unwrap();
    let fields = request
        .as_object()
        .unwrap()
        .iter()
        .filter(|(_, value)| !value.is_null());
    let fields = fields.map(|(name, value)| match value.to_string() {
        text if text.len() > 50 => format!("{name}: {text:.50}… ({} bytes)", text.len()),
        text => format!("{name}: {text}"),
    });
    fields.collect::<Vec<_>>().join(", ")
}
