use serde_json::{Value, json};

use crate::server::{Server, head, read_to_close};

thread_local! {
    /// Each test has a thread of its own, and its server ends with that.
    static SERVER: Server = Server::with(&["--deadline", "60s"]);
}

/// `request(most)` is answered, and `request(most + 1)` is refused with `figure` in the detail.
#[track_caller]
fn assert_limit(
    path: &str,
    most: usize,
    (pointer, figure): (&str, &str),
    request: impl Fn(usize) -> Value,
) {
    let [within, past] =
        [most, most + 1].map(|size| SERVER.with(|server| server.post(path, &request(size))));
    assert_eq!(within.status, 200, "{}", within.text());
    past.assert_problem(422, "limit_exceeded", pointer, figure);
}

fn squares(count: usize) -> Vec<[usize; 2]> {
    (0..count).map(|n| [n % 8 + 1, n / 8 % 7 + 2]).collect()
}

#[test]
fn each_side_of_a_board_has_the_limit_of_its_question() {
    let cases = [
        ("/min-steps", 1_000_000_000, json!({"to": [2, 3]})),
        (
            "/min-steps",
            4096,
            json!({"to": [2, 3], "blocked": [[2, 2]], "piece": "rook"}),
        ),
        (
            "/min-steps",
            4096,
            json!({"to": [2, 3], "piece": {"leaper": [1, 101]}}),
        ),
        (
            "/min-steps",
            4096,
            json!({"to": [2, 3], "piece": {"leaps": [[1, 2]]}}),
        ),
        ("/min-steps", 256, json!({"to_any": [[2, 3]]})),
        (
            "/min-steps",
            1_000_000_000,
            json!({"to": [2, 3], "max_paths": 1, "count": true}),
        ),
        ("/walks", 1_000_000_000, json!({"moves": 9})),
        ("/review?format=png", 64, json!({"to": [2, 3]})),
        (
            "/min-steps",
            1024,
            json!({"to": [2, 3], "count": true, "piece": "rook"}),
        ),
        ("/tour", 16, json!({"played": [[2, 3]]})),
        ("/min-steps", 256, json!({"targets": [[2, 3]]})),
        ("/distances", 1024, json!({})),
        ("/tour", 1024, json!({})),
        ("/review", 256, json!({"to": [2, 3]})),
        ("/drills", 26, json!({})),
        ("/min-steps?format=svg", 64, json!({"to": [2, 3]})),
        ("/distances?format=svg", 64, json!({})),
        ("/tour?format=svg", 64, json!({})),
    ];
    for (path, most, fields) in cases {
        for [long, short] in [["width", "height"], ["height", "width"]] {
            assert_limit(path, most, ("/board", &most.to_string()), |side| {
                let mut request = fields.clone();
                (request["board"], request["from"]) =
                    (json!({long: side, short: 5}), json!([1, 1]));
                request
            });
        }
    }
    assert_limit(
        "/min-steps",
        4096,
        ("/board", "box"),
        |side| json!({"board": "infinite", "from": [1, 1], "to": [2, 3], "blocked": [[side, 9]]}),
    );
    let on_grid = |grid: Vec<String>| json!({"grid": grid, "from": [1, 1], "to": [1, 1]});
    assert_limit("/min-steps", 4096, ("/grid", "4096"), |rows| {
        on_grid(vec![".".into(); rows])
    });
    assert_limit("/min-steps", 4096, ("/grid", "4096"), |width| {
        on_grid(vec![".".repeat(width)])
    });
}

#[test]
fn leaps_and_paths_are_limited() {
    let leap = |length| json!({"piece": {"leaper": [1, length]}, "from": "a1", "to": "b3"});
    assert_limit("/min-steps", 1000, ("/piece", "1000"), leap);
    let steps = |count: usize| json!({"piece": {"rides": (1..=count).map(|n| [n, 1]).collect::<Vec<_>>()}, "from": "a1", "to": "b3"});
    assert_limit("/min-steps", 32, ("/piece/rides", "32"), steps);
    assert_limit(
        "/min-steps",
        1000,
        ("/max_paths", "1000"),
        |most| json!({"from": "a1", "to": "h8", "max_paths": most}),
    );
    assert_limit(
        "/min-steps",
        600,
        ("/max_paths", "600"),
        |most| json!({"board": 256, "piece": "king", "from": [1, 9], "targets": [[251, 9], [1, 9]], "ordered": true, "max_paths": most}),
    );
    let walk = |moves: usize| json!({"board": 200_000, "piece": "king", "from": [1, 1], "to": [1, moves + 1], "path": true});
    assert_limit("/min-steps", 100_000, ("/path", "100000"), walk);

    let mut queries = vec![walk(100_000); 9];
    queries.extend([
        walk(99_999),
        walk(2),
        walk(1),
        walk(1),
        json!({"from": "a1", "to": "h8"}),
    ]);
    let answer =
        Server::with(&["--deadline", "60s"]).ask("/min-steps/batch", &json!({"queries": queries}));
    let refused = |(index, result): (usize, &Value)| {
        (result["error"]["code"] == "limit_exceeded").then_some(index)
    };
    let results = answer["results"].as_array().unwrap();
    assert_eq!(
        results
            .iter()
            .enumerate()
            .filter_map(refused)
            .collect::<Vec<_>>(),
        [10, 12]
    );
}

#[test]
fn targets_and_captures_are_limited() {
    let goal = |board: u32, targets: Vec<[usize; 2]>, ordered: bool| json!({"board": board, "from": [1, 1], "targets": targets, "ordered": ordered});
    assert_limit("/min-steps", 64, ("/targets", "64"), |count| {
        goal(8, squares(count), true)
    });
    assert_limit("/min-steps", 16, ("/targets", "16"), |count| {
        goal(8, squares(count), false)
    });
    assert_limit("/min-steps", 6, ("/targets", "4194304"), |count| {
        goal(256, squares(count), false)
    });
    assert_limit("/min-steps", 1000, ("/targets", "1000"), |count| {
        goal(8, vec![[2, 3]; count], false)
    });
    assert_limit("/min-steps", 16, ("/captures", "16"), |enemies| {
        let third_rank = if enemies == 16 { "8" } else { "p7" };
        json!({"fen": format!("pppppppp/pppppppp/{third_rank}/8/8/8/8/N7"), "from": "a1", "to": "h8", "captures": "any"})
    });
}

#[test]
fn states_are_limited_for_one_mover() {
    let server = Server::with(&["--deadline", "60s"]);
    let targets: Vec<&str> = "a1 b8 c1 d8 e1 f8 g1 h8 b3 c6 d3 e6 f3 g6 h3 a6"
        .split(' ')
        .collect();
    let one = json!({"fen": "8/pppppppp/8/8/8/8/pppppppp/8", "piece": "rook", "from": "a4", "captures": "any", "targets": targets, "count": true});
    server
        .post("/min-steps", &one)
        .assert_problem(422, "limit_exceeded", "/captures", "4194304");
}

#[test]
fn lists_and_drills_are_limited() {
    let to_and_fro = |moves: usize| ["b3", "a1"].into_iter().cycle().take(moves);
    let review = |played: Vec<&str>| json!({"from": "a1", "to": "h8", "played": played});
    assert_limit("/review", 1000, ("/played", "1000"), |moves| {
        review(to_and_fro(moves).collect())
    });
    assert_limit("/review", 1000, ("/played", "1000"), |moves| {
        review(["a1"].into_iter().chain(to_and_fro(moves)).collect())
    });
    let batch = |count| json!({"queries": vec![json!({"from": "a1", "to": "h8"}); count]});
    assert_limit("/min-steps/batch", 10_000, ("/queries", "10000"), batch);
    assert_limit(
        "/drills",
        100,
        ("/how_many", "100"),
        |count| json!({"how_many": count}),
    );
    assert_limit(
        "/drills",
        9,
        ("/random_targets", "32768"),
        |count| json!({"random_targets": count}),
    );
    Server::start().ask(
        "/drills",
        &json!({"seed": (1_u64 << 53) - 1, "random_blocked": 32}),
    );
}

#[test]
fn a_body_is_limited_whether_or_not_it_states_its_length() {
    let padded = |length: usize| r#"{"from":"a1","to":"h8"}"#.to_owned() + &" ".repeat(length - 23);
    let server = Server::start();
    assert_eq!(server.ask("/min-steps", &padded(8 << 20))["distance"], 6);
    server
        .post("/min-steps", &padded((8 << 20) + 1))
        .assert_problem(413, "body_too_large", "", "8388608");
    // Refused on its head alone.
    assert!(read_to_close(server.open(&head("/min-steps", 1 << 40))).starts_with("HTTP/1.1 413"));

    let server = Server::with(&["--max-body", "100"]);
    for (length, status) in [(100, "200"), (101, "413")] {
        let start =
            head("/min-steps", 0).replace("Content-Length: 0", "Transfer-Encoding: chunked");
        let answer = read_to_close(server.open(&format!(
            "{start}{length:x}\r\n{}\r\n0\r\n\r\n",
            padded(length)
        )));
        assert_eq!(&answer[9..12], status);
    }
}

#[test]
fn a_string_is_limited_whatever_escapes_it_has() {
    // In JSON each of these takes 32 bytes.
    let (fen, part) = (
        r#"8/8/8/8/8/8/8/N7 w \" and \\"#,
        r#"and some more text \" and \\"#,
    );
    assert_eq!(
        [fen, part].map(|text| json!(text).to_string().len()),
        [32 + 2; 2]
    );
    assert_limit(
        "/distances",
        1 << 20,
        ("", "1048576"),
        |bytes| json!({"from": "a1", "fen": fen.to_owned() + &part.repeat(bytes / 32 - 1) + &" ".repeat(bytes % 32)}),
    );
}

#[test]
fn drills_do_not_repeat_the_long_tail_of_a_fen() {
    let server = Server::start();
    let echoed = |fen: &str| {
        server.ask("/drills", &json!({"fen": fen, "from": "a1"}))["drills"][0]["query"]["fen"]
            .take()
    };
    let fen = "8/8/8/8/8/8/8/N7 b - - bm Nb3;";
    assert_eq!(echoed(fen), fen);
    assert_eq!(
        echoed(&(fen.to_owned() + &"x".repeat(100_000))),
        "8/8/8/8/8/8/8/N7 b"
    );
}
