use serde_json::{Value, json};

use crate::server::Server;

#[test]
fn min_steps_answers_in_the_spelling_of_from() {
    let server = Server::start();
    let cases = [
        (
            json!({"board": 30, "from": [1, 1], "to": [30, 30]}),
            json!({"distance": 20, "reachable": true}),
        ),
        (
            json!({"from": " B1", "to": [3, 3], "path": true}),
            json!({"distance": 1, "reachable": true, "path": ["b1", "c3"], "moves": ["b1c3"]}),
        ),
        (
            json!({"origin": 0, "from": [1, 0], "to": "c3", "path": true}),
            json!({"distance": 1, "reachable": true, "path": [[1, 0], [2, 2]]}),
        ),
        (
            json!({"from": "a1", "to": "a1", "path": true, "count": true}),
            json!({"distance": 0, "reachable": true, "path": ["a1"], "moves": [], "path_count": "1"}),
        ),
        (
            json!({"from": "a1", "targets": ["a1", "b3", "b3"], "ordered": true}),
            json!({"distance": 1, "reachable": true, "legs": [
                {"to": "a1", "distance": 0}, {"to": "b3", "distance": 1}, {"to": "b3", "distance": 0},
            ]}),
        ),
        (
            json!({"grid": ["#..", "..."], "blocked": ["b1"], "piece": "rook", "from": "a1", "to": "c1"}),
            json!({"distance": -1, "reachable": false, "reason": "no_legal_move"}),
        ),
        (
            json!({"from": [1, 1], "targets": ["b3", "c2"], "blocked": ["c2"], "path": true, "count": true}),
            json!({"distance": -1, "reachable": false, "reason": "target_blocked", "square": [3, 2], "path_count": "0"}),
        ),
        (
            json!({"fen": "8/8/8/3p4/8/2N5/8/8", "from": "c3", "to": "e4", "safety": "always"}),
            json!({"distance": -1, "reachable": false, "reason": "target_attacked"}),
        ),
        (
            json!({"fen": "8/8/8/8/8/1p6/8/8 b", "piece": "knight", "color": "white", "from": "a1", "to": "b3"}),
            json!({"distance": 1, "reachable": true}),
        ),
        (
            json!({"board": "infinite", "axes": "row_col", "origin": 1, "piece": "king", "from": [0, 0], "to": [-2, 2], "path": true}),
            json!({"distance": 2, "reachable": true, "path": [[0, 0], [-1, 1], [-2, 2]]}),
        ),
        (
            json!({"grid": [[".", ".", "#"], ["#", ".", "."]], "axes": "row_col", "origin": 0, "piece": {"leaps": [[1, 0], [0, 1]]}, "from": [0, 0], "to": [1, 2], "max_paths": 5}),
            json!({"distance": 3, "reachable": true, "paths": [{"path": [[0, 0], [0, 1], [1, 1], [1, 2]]}]}),
        ),
        (
            json!({"fen": "8/P7/8/8/8/8/8/8", "from": [1, 7], "to": "b6", "path": true}),
            json!({"distance": 2, "reachable": true, "path": [[1, 7], [1, 8], [2, 6]], "moves": ["a7a8n", "a8b6"]}),
        ),
        (
            json!({"fen": "8/8/8/8/8/8/8/1N3N2", "movers": [[2, 1], [6, 1]], "targets": ["f1", "a3", "f1"], "ordered": true, "path": true}),
            json!({"distance": 1, "reachable": true, "moves": ["b1a3"], "legs": [
                {"to": "f1", "distance": 0}, {"to": "a3", "distance": 1}, {"to": "f1", "distance": 0},
            ]}),
        ),
        (
            json!({"from": "a1", "to_any": ["h8", "b3"], "blocked": ["b3", "h8"], "max_paths": 1}),
            json!({"distance": -1, "reachable": false, "reason": "target_blocked", "square": "h8", "paths": []}),
        ),
    ];
    for (request, answer) in cases {
        assert_eq!(server.ask("/min-steps", &request), answer, "{request}");
    }
}

#[test]
fn a_bad_query_of_a_batch_fails_alone_and_is_pointed_at_from_the_root() {
    let batch = r#"{"queries": [
        {"from": "a1", "to": "h8"}, {"from": "a1", "to": "h8", "blocked": ["b3", "z9"]}, 7,
        {"from": "a1", "to": "h8", "to": "b3"}, {"fen": "8/8/8/8/8/8/8/R7", "from": "a1", "to": "h8"}
    ]}"#;
    let server = Server::start();
    let answer = server.ask("/min-steps/batch", &batch);
    let brief = |result: &Value| {
        json!([
            result["distance"],
            result["error"]["code"],
            result["error"]["pointer"]
        ])
    };
    let results: Value = answer["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect();
    let expected = json!([
        [6, null, null],
        [null, "off_board", "/queries/1/blocked/1"],
        [null, "invalid_request", "/queries/2"],
        [null, "invalid_request", "/queries/3/to"],
        [2, null, null],
    ]);
    assert_eq!(results, expected);
    assert_eq!(
        server.ask("/min-steps/batch", &json!({"queries": []})),
        json!({"results": []})
    );
}

#[test]
fn distances_come_top_row_first_with_the_attacked_squares_of_a_position() {
    let server = Server::start();
    let walls = json!({"grid": ["..#", "..."], "piece": "king", "origin": 0, "from": [0, 0]});
    let expected = json!({"rows": [[1, 1, -1], [0, 1, 2]], "max": 2, "farthest": [[2, 0]]});
    assert_eq!(server.ask("/distances", &walls), expected);
    let position = json!({"fen": "8/8/8/8/8/1p6/2p5/7N", "from": "h1"});
    assert_eq!(
        server.ask("/distances", &position)["attacked"],
        json!(["a2", "b1", "c2", "d1"])
    );
}

#[test]
fn a_review_names_each_fault_and_stops_there() {
    let server = Server::start();
    let cases = [
        (
            json!(["e2e7", "e1"]),
            json!({"fault": "already_solved", "from": "e7", "to": "e1", "message": "The puzzle is already solved, so no move to e1 is needed."}),
        ),
        (
            json!(["d3", "e3"]),
            json!({"fault": "not_a_move", "from": "e2", "to": "d3",
            "message": "Your rook on e2 cannot go to d3, because a rook moves only left, right, up or down."}),
        ),
        (
            json!(["e3e4"]),
            json!({"fault": "not_a_move", "from": "e3", "to": "e4", "message": "There is no piece on e3 to move."}),
        ),
        (
            json!(["e1"]),
            json!({"fault": "blocked", "from": "e2", "to": "e1", "blocker": "e1",
            "message": "Your rook on e2 cannot get to e1, because your king on e1 is in the way."}),
        ),
        (
            json!([[1, 2]]),
            json!({"fault": "capture_not_allowed", "from": "e2", "to": "a2",
                "message": "In this puzzle only a move that collects a star may capture, so your rook on e2 may not take the pawn on a2."}),
        ),
        (
            json!(["d2"]),
            json!({"fault": "king_exposed", "from": "e2", "to": "d2", "attackers": ["e7"], "reply": {"from": "e7", "to": "e1"},
                "message": "After that rook move, the rook on e7 could take your king on e1."}),
        ),
        (
            json!(["e2", "E4"]),
            json!({"fault": "attacked", "from": "e2", "to": "e4", "attackers": ["d5", "e7"], "reply": {"from": "d5", "to": "e4"},
                "message": "The pawn on d5 attacks your rook on e4, and in this puzzle you may not stop on an attacked square."}),
        ),
    ];
    for (played, mut expected) in cases {
        let request = json!({
            "fen": "8/4r3/8/3p4/8/8/p3R3/4K3", "from": "e2", "to": "e7", "safety": "always", "played": played,
        });
        let review = server.ask("/review", &request);
        expected["verdict"] = json!("illegal");
        assert_eq!(
            review["played"].as_array().unwrap().last(),
            Some(&expected),
            "{review}"
        );
        assert_eq!(review["status"], "illegal");
    }
}

#[test]
fn a_review_that_is_stuck_has_no_extra_and_no_path() {
    let request = json!({"board": 3, "from": "a1", "to": "b2", "played": ["b3"], "path": true});
    let expected = json!({
        "status": "stuck", "distance": -1, "remaining": -1, "at": "b3", "targets_left": ["b2"],
        "played": [{"from": "a1", "to": "b3", "move": "a1b3", "verdict": "dead_end", "remaining": -1, "collected": false, "captured": false,
            "message": "Moving your knight on a1 to b3 is allowed, but the puzzle could not be solved even before it."}],
        "next": [{"from": "b3", "to": "a1", "move": "b3a1", "remaining": -1}, {"from": "b3", "to": "c1", "move": "b3c1", "remaining": -1}],
    });
    assert_eq!(Server::start().ask("/review", &request), expected);
}

#[test]
fn every_drill_posted_back_gives_its_figures_and_its_path_makes_par() {
    let server = Server::start();
    let fen = "r3k3/1p3n2/8/3p4/8/8/PP6/RN2K3 b";
    let wishes = [
        json!({}),
        json!({"board": {"width": 12, "height": 5}, "piece": {"leaper": [1, 3]}, "origin": 0, "from": [0, 0]}),
        json!({"grid": ["..#...", "..#...", "......"], "blocked": [[1, 1]], "piece": "rook", "random_blocked": 2}),
        json!({"piece": "bishop", "random_targets": 4, "random_blocked": 8}),
        json!({"fen": fen, "from": "b1", "safety": "en_route", "captures": "any"}),
        json!({"fen": fen, "from": "h3", "piece": "queen", "color": "white", "safety": "always", "random_targets": 3}),
        json!({"piece": {"leaps": [[1, 2], [2, -1]], "rides": [[-1, 0]]}, "axes": "row_col", "random_blocked": 6, "unique": true}),
        json!({"piece": "rook", "color": "black", "goal": "check", "safety": "untouchable", "random_enemies": "knpp", "random_blocked": 3}),
        json!({"piece": {"leaper": [1, 3]}, "random_enemies": "rb", "safety": "always", "min_detour": 1}),
        json!({"fen": format!("FEN: {fen}"), "from": "b1", "random_enemies": "pp", "goal": "check"}),
    ];
    for (seed, mut wish) in wishes.into_iter().enumerate() {
        (wish["seed"], wish["how_many"]) = (json!(seed), json!(12));
        let drills = server.ask("/drills", &wish)["drills"].take();
        assert_eq!(drills.as_array().unwrap().len(), 12, "{wish}");
        for drill in drills.as_array().unwrap() {
            let (mut solve, mut attempt) = (drill["query"].clone(), drill["query"].clone());
            (solve["path"], solve["count"]) = (json!(true), json!(true));
            let answer = server.ask("/min-steps", &solve);
            assert_eq!(
                (&answer["distance"], &answer["path_count"]),
                (&drill["distance"], &drill["path_count"])
            );
            for spelling in ["path", "moves"] {
                attempt["played"] = answer[spelling].clone();
                let review = server.ask("/review", &attempt);
                assert_eq!(
                    (&review["status"], &review["extra"]),
                    (&json!("solved"), &json!(0)),
                    "{attempt}"
                );
            }
        }
    }
}

#[test]
fn the_seed_of_a_random_set_of_drills_reproduces_it_on_another_replica() {
    let mut wish = json!({"how_many": 20, "random_blocked": 10});
    let first = Server::start().ask("/drills", &wish);
    let other = Server::start();
    assert_ne!(other.ask("/drills", &wish), first);
    wish["seed"] = first["seed"].clone();
    assert_eq!(other.ask("/drills", &wish), first);
}

#[test]
fn a_tour_is_spelled_as_its_start_and_without_one_in_pairs() {
    let server = Server::start();
    let first = |request: Value| server.ask("/tour", &request)["path"][0].take();
    assert_eq!(first(json!({"from": "E4", "closed": true})), "e4");
    assert_eq!(first(json!({})), json!([1, 1]));
    assert_eq!(
        server.ask("/tour", &json!({"board": 1, "origin": 0})),
        json!({"exists": true, "path": [[0, 0]]})
    );
    let none = server.ask("/tour", &json!({"board": 1, "closed": true}));
    assert!(none["exists"] == false && none["detail"].is_string() && none.get("path").is_none());
}

#[test]
fn a_wrong_route_or_method_is_a_problem_that_says_what_there_is() {
    let server = Server::start();
    server
        .post("/minsteps", &"{}")
        .assert_problem(404, "not_found", "", "/min-steps");
    for (method, path, allowed) in [
        ("GET", "/min-steps/batch", "POST"),
        ("PUT", "/min-steps", "GET"),
        ("POST", "/healthz", "GET"),
        ("DELETE", "/", "GET"),
    ] {
        let reply = server.send(method, path, &[], b"");
        reply.assert_problem(405, "method_not_allowed", "", allowed);
        assert!(reply.header("allow").contains(allowed));
    }
    assert_eq!(
        server.get("/healthz").json(),
        json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")})
    );
}

#[test]
fn the_pages_come_with_a_strict_policy_and_all_the_files_that_they_name() {
    let server = Server::start();
    for path in ["/", "/docs"] {
        let page = server.get(path);
        let policy = page.header("content-security-policy");
        assert!(policy.contains("default-src 'none'") && !policy.contains("unsafe"));
        let text = page.text();
        let files: Vec<&str> = text
            .split('"')
            .filter(|part| part.starts_with("assets/"))
            .collect();
        assert!(files.len() >= 2 && !text.contains("://"));
        for file in files {
            assert_eq!(server.get(&format!("/{file}")).status, 200, "{file}");
        }
    }
}

#[test]
fn one_target_is_in_order_whichever_it_is() {
    let server = Server::start();
    for end in [r#""to": "c3""#, r#""to_any": ["c3", "h8"]"#] {
        let request = format!(r#"{{"from": "b1", {end}, "ordered": true}}"#);
        assert_eq!(server.ask("/min-steps", &request)["distance"], 1);
    }
}
