//! Requests as people paste them get the answer of the clean request, or a refusal with its cause.

use serde_json::json;

use crate::rounds;
use crate::server::{Server, with};

const POSITION: &str = "4k3/1P6/8/8/8/8/4P3/1N2KBN1";

#[test]
#[rustfmt::skip]
fn a_pasted_field_is_read_as_the_clean_one() {
    let server = Server::start();
    let walls = json!({"grid": ["....", ".##.", "...#"], "from": [1, 1], "to": [4, 3], "path": true});
    let plain = json!({"from": [1, 3], "to": [8, 8], "path": true});
    let black = json!({"fen": format!("{POSITION} b"), "movers": "all", "to": "a8"});
    let cases = [
        (&walls, json!({"grid": ["....", ".XX.", "...X"]})),
        (&walls, json!({"grid": "....\n.**.\n...*"})),
        (&walls, json!({"grid": ["...E", ".@@.", "S..@"], "from": null, "to": null})),
        (&walls, json!({"grid": ["...T", ".##.", "K..#"], "to": null})),
        (&plain, json!({"from": "(1, 3)", "to": "8,8"})),
        (&plain, json!({"from": "1 3", "path": "true", "count": "false", "piece": "N"})),
        (&plain, json!({"grid": [], "targets": [], "to_any": [], "movers": [], "blocked": []})),
        (&with(&plain, &json!({"blocked": ["b5"]})), json!({"blocked": "b5"})),
        (&with(&plain, &json!({"piece": {"leaper": [1, 4]}})), json!({"piece": {"leaper": [1, 4], "leaps": [], "rides": []}})),
        (&black, json!({"fen": format!("{POSITION} Black to move")})),
        (&black, json!({"fen": format!("position fen {} b - - 0 1", POSITION.replace('N', "S"))})),
        (&black, json!({"fen": POSITION, "color": "b"})),
        (&black, json!({"fen": format!("\u{feff}{POSITION} \u{200b}b")})),
        (&walls, json!({"grid": "....\n    .##.\n    ...#\n  "})),
        (&black, json!({"fen": format!("{POSITION} b; from a book")})),
        (&with(&black, &json!({"fen": POSITION})), json!({"fen": format!("{POSITION} Black just moved")})),
        (&json!({"fen": "startpos", "from": "b1", "to": "e4", "path": true}), json!({"fen": "start"})),
    ];
    for (clean, changes) in cases {
        assert_eq!(server.ask("/min-steps", &with(clean, &changes)), server.ask("/min-steps", clean), "{changes}");
    }
    assert_eq!(
        server.get("/min-steps?from=a1&to=h8&blocked[]=b3&path=1&count=0&utm_source=mail&fbclid=x&gclid=y").json(),
        server.ask("/min-steps", &json!({"from": "a1", "to": "h8", "blocked": ["b3"], "path": true})),
    );
}

#[test]
#[rustfmt::skip]
fn pasted_moves_are_read_as_their_uci_and_so_is_the_query_that_describes_them() {
    let server = Server::start();
    let question = json!({"fen": POSITION, "movers": "all", "to": "h5", "describe": true});
    let cases = [
        (json!("e3 bc4"), "e2e3 f1c4"),
        (json!("Nb1-c3-e4-g5"), "b1c3 c3e4 e4g5"),
        (json!("b1-d2-f3 e2-e4"), "b1d2 d2f3 e2e4"),
        (json!("b1 -> c3 -> a4"), "b1c3 c3a4"),
        (json!("g1 f3"), "g1f3"),
        (json!("1. Sf3 2. S*d4 #"), "g1f3 f3d4"),
        (json!("[Event \"x\"]\n1. e4 $1 {best} -- 2. Nf3 ! (2. Nc3 (2. Na3)) Z0 ± 1-0"), "e2e4 g1f3"),
        (json!(["(3, 3)", "4 5"]), "b1c3 c3d5"),
        (json!("c3, c3, d5"), "b1c3 ?"),
        (json!("[Event \"x\" ] 1. c3 ; a3 is slower\n[Site \"y\"] 2. d5"), "b1c3 c3d5"),
        (json!([{"color": "w", "from": "g1", "to": "f3", "piece": "n", "san": "Nf3", "promotion": "k"}]), "g1f3"),
        (json!([{"from": "b7", "to": "b8", "promotion": "wN"}]), "b7b8n"),
        (json!([{"from": "b7", "to": "b8", "san": "b8=N", "uci": 7}]), "b7b8n"),
        (json!([{"from": "b7", "to": "b8", "lan": "b7b8r", "san": null}]), "b7b8r"),
        (json!([{"to": "b8", "uci": "b7b8b", "lan": {"a": [1]}}]), "b7b8b"),
        (json!(["e3", {"from": "a8", "to": "a8", "san": "--"}, "0000", "e4"]), "e2e3 e3e4"),
        (json!("\u{feff}% exported\n1 N\u{200b}f3 0000 2 {then} Ne5± 3 -- 4 e2—e4+- 1–0"), "g1f3 f3e5 e2e4"),
        (json!("e4 ep. e5e.p. e6ep Nf3*"), "e2e4 e4e5 e5e6 g1f3"),
        (json!([{"from": "b7", "to": "b8", "move": "b7b8r", "remaining": 2}]), "b7b8r"),
    ];
    for (played, uci) in cases {
        let answer = server.ask("/review", &with(&question, &json!({"played": played})));
        let moves = answer["played"].as_array().unwrap().iter().map(|graded| graded["move"].as_str().unwrap_or("?"));
        assert_eq!(moves.collect::<Vec<_>>().join(" "), uci, "{played}");
        assert_eq!(server.ask("/review", &answer["puzzle"]["query"])["played"], answer["played"], "{played}");
    }
}

#[test]
#[rustfmt::skip]
fn what_could_be_misread_is_refused_with_its_cause() {
    let server = Server::start();
    let question = json!({"from": "a1", "to": "b3"});
    let cases = [
        (json!({"grid": ["X..", "..#", "..."]}), "invalid_request", "/grid/1", "X"),
        (json!({"grid": ["S..", "...", "S.."]}), "invalid_request", "/grid/2", "S"),
        (json!({"grid": ["S..", "...", "..."]}), "invalid_request", "/from", "grid"),
        (json!({"to": "с3"}), "invalid_request", "/to", "Cyrillic"),
        (json!({"played": ["Кb3"]}), "invalid_request", "/played/0", "Cyrillic"),
        (json!({"played": ["Cb3"]}), "invalid_request", "/played/0", "English"),
        (json!({"played": "b3 {open"}), "invalid_request", "/played", "close this comment"),
        (json!({"played": "b3; c5"}), "invalid_request", "/played", "starts a comment"),
        (json!({"played": "1. b3; 2. c5 ! 1-0"}), "invalid_request", "/played", "starts a comment"),
        (json!({"played": ["b3 c5 e4", "z9"]}), "off_board", "/played/1", "`played/1`"),
        (json!({"played": ["--", "--", "Nz9"]}), "off_board", "/played/2", "`played/2`"),
        (json!({"fen": format!("{POSITION} w - - 0 1 moves Nc3")}), "invalid_fen", "/fen", "moves"),
        (json!({"played": "b3 * c5"}), "invalid_request", "/played", "one game"),
        (json!({"played": "b3* c5"}), "invalid_request", "/played", "one game"),
        (json!({"played": "2 3 3 5"}), "invalid_request", "/played", "no move follows"),
        (json!({"played": "b3 (3)"}), "invalid_request", "/played", "no move follows"),
        (json!({"grid": [" .. ", "  ..", ".. ."]}), "invalid_request", "/grid/1", "spaces"),
        (json!({"grid": "\n .. \n  ..\n"}), "invalid_request", "/grid", "spaces"),
        (json!({"played": "b3 1-0 c5"}), "invalid_request", "/played", "one game"),
        (json!({"fen": format!("{POSITION} w - - 0 1 moves e2e4")}), "invalid_fen", "/fen", "moves"),
    ];
    for (changes, code, pointer, detail) in cases {
        println!("{changes}");
        server.post("/review", &with(&question, &changes)).assert_problem(422, code, pointer, detail);
    }
    server.post("/min-steps", &"[object Object]").assert_problem(400, "malformed_json", "", "JSON.stringify");
    server.get("/min-steps?from=1,1&to=1,2&grid=...&grid=.").assert_problem(422, "invalid_request", "/grid/1", "%23");
    server.get("/min-steps?from=1&from=2&to=a1").assert_problem(422, "invalid_request", "/from", "from=1,2");
    server.get("/tour?format=svg&flip=b").assert_problem(422, "invalid_request", "/flip", "`orientation`");
    server.post("/tour?format=svg&flip=b", &"{}").assert_problem(422, "invalid_request", "", "`orientation`");
}

#[test]
fn castling_is_read_as_other_programs_write_it() {
    let server = Server::start();
    let review = |fen: &str, played: &serde_json::Value| {
        let request = json!({"fen": fen, "movers": "all", "goal": "any_move", "special_moves": true, "played": [played]});
        server.ask("/review", &request)
    };
    for (fen, usual, others) in [
        (
            "4k3/8/8/8/8/8/8/R3K2R w KQ",
            "e1g1",
            json!(["e1h1", {"from": "e1", "to": "h1"}, "O—O"]),
        ),
        (
            "r3k2r/8/8/8/8/8/8/4K3 b kq",
            "e8c8",
            json!(["e8a8", "Ke8xa8", "0–0–0"]),
        ),
        // Through check, and without the right.
        ("5r1k/8/8/8/8/8/8/4K2R w K", "e1g1", json!(["e1h1"])),
        ("4k3/8/8/8/8/8/8/4K2R w -", "e1g1", json!(["e1h1"])),
    ] {
        let expected = review(fen, &json!(usual));
        for other in others.as_array().unwrap() {
            assert_eq!(review(fen, other), expected, "{other}");
        }
        let shredder = fen.replace("w KQ", "w HA").replace("b kq", "b ha");
        assert_eq!(review(&shredder, &json!(usual)), expected);
    }
}

/// Crowded with twins, so that SAN needs files and ranks.
fn crowded_position(rng: &mut fastrand::Rng) -> String {
    let kinds = ["BBBP", "NNNP", "RRQQ", "PPPB", "KKRP"][rng.usize(..5)];
    let mut cells = ['1'; 64];
    for letter in kinds.chars().cycle().take(10).chain("pnb".chars()) {
        cells[8 * rng.usize(..8) + rng.usize(..6)] = letter;
    }
    if kinds.starts_with('K') {
        cells[56..].copy_from_slice(&['1', '1', '1', '1', 'K', '1', '1', 'R']);
        cells[53] = 'K';
    }
    let ranks: Vec<String> = cells.chunks(8).map(String::from_iter).collect();
    let placement = (2..=8).rev().fold(ranks.join("/"), |fen, gap| {
        fen.replace(&"1".repeat(gap), &gap.to_string())
    });
    placement + " w K"
}

#[test]
fn every_move_that_the_service_writes_reads_back_as_the_same_move() {
    let (server, rng, mut checked) = (Server::start(), &mut fastrand::Rng::with_seed(2), 0);
    for _ in 0..rounds(8) {
        let question = json!({"fen": crowded_position(rng), "movers": "all", "goal": "any_move", "special_moves": true});
        let hints = |notation: &str| {
            let request = with(&question, &json!({"notation": notation}));
            server.ask("/review", &request)["next"].take()
        };
        let (uci, san) = (hints("uci"), hints("san"));
        for (uci, san) in uci.as_array().unwrap().iter().zip(san.as_array().unwrap()) {
            let as_chess_js = json!({"from": uci["from"], "to": uci["to"], "san": san["move"]});
            for written in [&uci["move"], &san["move"], uci, san, &as_chess_js] {
                let answer = server.ask("/review", &with(&question, &json!({"played": [written]})));
                assert_eq!(
                    answer["played"][0]["move"], uci["move"],
                    "{written} in {question}"
                );
            }
            checked += 1;
        }
    }
    assert!(checked > rounds(150), "only {checked} moves");
}

#[test]
fn the_fields_of_a_batch_are_the_defaults_of_its_queries() {
    let server = Server::start();
    let defaults = json!({"grid": ["....", ".#..", "....", "...."], "blocked": ["c2"], "from": "a1", "to": "d4", "count": true});
    let queries = [
        json!({}),
        json!({"blocked": ["d2"], "path": true}),
        json!({"piece": "rook", "count": false}),
        json!({"grid": vec!["....."; 5], "from": "b1"}),
        json!({"from": [0, 0], "origin": 0}),
        json!({}),
    ];
    let results = server.ask(
        "/min-steps/batch",
        &with(&defaults, &json!({"queries": queries})),
    );
    let singles = queries.map(|query| server.ask("/min-steps", &with(&defaults, &query)));
    assert_eq!(results["results"], json!(singles));

    let batch = json!({"piece": "rook", "from": "a1", "to": "c3", "queries": [{}, {"fen": POSITION, "movers": "all"}]});
    let results = &server.ask("/min-steps/batch", &batch)["results"];
    assert_eq!([&results[0]["distance"], &results[1]["distance"]], [2, 1]);

    let batch =
        json!({"from": "a1", "to": "z9", "queries": [{"targets": ["b3"]}, {}, {"to": "z8"}]});
    let results = &server.ask("/min-steps/batch", &batch)["results"];
    assert_eq!(
        json!([
            results[0]["distance"],
            results[1]["error"]["pointer"],
            results[2]["error"]["pointer"]
        ]),
        json!([1, "/to", "/queries/2/to"])
    );
}
