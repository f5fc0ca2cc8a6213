//! The task, the question as understood, and mistakes in words.

use serde_json::{Value, json};

use crate::server::{Server, with};

fn described(server: &Server, path: &str, request: &Value) -> Value {
    server.ask(path, &with(request, &json!({"describe": true})))
}

#[test]
fn the_query_gets_the_same_answer_and_is_its_own_plain_form() {
    let server = Server::start();
    let routes = [
        json!({"from": "A1", "to": [8, 8], "path": true, "count": true, "max_paths": 2}),
        json!({"from": "a1", "to": "h8", "max_moves": 5}),
        json!({"grid": "..#\n...", "from": [0, 0], "to": [1, 2], "origin": 0, "axes": "row_col", "piece": {"leaps": [[1, 2]], "rides": [[0, 1]]}}),
        json!({"board": "infinite", "from": [0, 0], "to": [-3, 4], "blocked": [[1, 3]], "piece": {"leaper": [1, 3]}}),
        json!({"fen": "startpos", "movers": "all", "goal": "castle"}),
        json!({"fen": "[FEN \"8/8/8/3pP3/8/8/8/8 w - d6 0 9\"]", "from": "e5", "to_any": ["d6", "a1"], "special_moves": true}),
        json!({"fen": "8/8/8/8/8/8/8/8 b", "piece": "pawn", "from": "e7", "targets": ["e5", "e4"], "ordered": true}),
    ];
    let reviews = [
        json!({"fen": "8/8/8/8/8/8/8/1N3N2", "movers": ["f1", "b1"], "targets": ["c3"], "notation": "san"}),
        json!({"from": [1, 1], "to": [8, 8], "played": [[2, 3], {"from": [2, 3], "to": [3, 5], "promotion": "q"}, "Nc6"], "path": true}),
    ];
    for (path, requests) in [("/min-steps", &routes[..]), ("/review", &reviews)] {
        for request in requests {
            let answer = described(&server, path, request);
            assert_eq!(described(&server, path, &answer["puzzle"]["query"]), answer);
        }
    }
    assert_eq!(
        server
            .get("/min-steps?grid=%23.&grid=..&from=a1&to=b2&piece=king&describe=true")
            .json()["puzzle"],
        json!({
            "task": "Land on the star on b2 in as few moves as you can. You move the king on a1. A dark grey square is a wall: you cannot land on it.",
            "aim": "Land on the star on b2 in as few moves as you can.",
            "rules": ["You move the king on a1.", "A dark grey square is a wall: you cannot land on it."],
            "query": {"from": "a1", "to": "b2", "blocked": ["a2"], "board": {"width": 2, "height": 2}, "piece": "king", "origin": 1,
                "axes": "x_y", "color": "white", "captures": "target", "safety": "none", "special_moves": true, "notation": "uci"},
            "pieces": [{"square": "a1", "piece": "king", "color": "white", "is_mover": true}],
        })
    );
}

#[test]
fn the_task_tells_each_rule_that_can_matter_and_no_other() {
    let server = Server::start();
    let (pawn, rook) = (
        json!({"fen": "8/8/8/8/8/8/4P3/8", "from": "e2"}),
        json!({"fen": "8/8/8/p7/8/8/8/R7", "from": "a1"}),
    );
    let king = json!({"fen": "4k3/8/8/8/8/8/8/4K2R w K", "movers": "all", "goal": "mate"});
    for (base, more, told, untold) in [
        (
            &rook,
            json!({"to": "a8"}),
            "may not capture",
            "cannot pass over",
        ),
        (
            &rook,
            json!({"to": "a5"}),
            "capture only by landing on a star",
            "may not capture",
        ),
        (
            &rook,
            json!({"to": "a8", "captures": "any"}),
            "Black never moves",
            "capture",
        ),
        (
            &rook,
            json!({"targets": ["a3", "c3"], "safety": "en_route"}),
            "cannot pass over",
            "may stop on",
        ),
        (
            &rook,
            json!({"goal": "capture_all", "captures": "always"}),
            "Every move must capture",
            "star",
        ),
        (
            &pawn,
            json!({"to": "e3"}),
            "straight onto",
            "may not capture",
        ),
        (
            &pawn,
            json!({"targets": ["e3"]}),
            "takes a star diagonally",
            "straight onto",
        ),
        (
            &king,
            json!({"special_moves": false}),
            "may not castle",
            "wall",
        ),
        (
            &king,
            json!({"goal": "castle", "movers": ["e1"]}),
            "no right to castle",
            "may not castle",
        ),
        (&king, json!({}), "You may castle.", "may not castle"),
        (
            &king,
            json!({"fen": "4k3/8/8/8/8/8/8/R3K2R w K", "special_moves": true}),
            "only on the king's side",
            "may not castle",
        ),
        (&king, json!({}), "no check before", "one move"),
        (
            &king,
            json!({"max_moves": 1}),
            "in one move",
            "no check before",
        ),
        (
            &king,
            json!({"max_moves": 3}),
            "as few moves as you can, and at most 3",
            "one move",
        ),
        (
            &json!({"fen": "8/8/8/r7/8/8/8/R7", "from": "a1"}),
            json!({"goal": "any_move", "safety": "always"}),
            "Move your attacked rook to a safe square.",
            "never moves",
        ),
    ] {
        let answer = described(&server, "/min-steps", &with(base, &more));
        let task = answer["puzzle"]["task"].as_str().unwrap();
        assert!(task.contains(told) && !task.contains(untold), "{task}");
    }
}

#[test]
fn the_usual_exercises_have_short_tasks() {
    let server = Server::start();
    for (request, most_words) in [
        (
            json!({"fen": "k7/8/2K5/8/8/8/8/1Q6", "from": "b1", "goal": "mate", "max_moves": 1}),
            25,
        ),
        (
            json!({"fen": "4k3/8/8/8/8/8/8/4KB1R w K", "movers": "all", "goal": "castle"}),
            35,
        ),
        (
            json!({"fen": "r3k3/7p/8/8/8/8/8/1N6", "from": "b1", "goal": "fork", "safety": "always"}),
            45,
        ),
    ] {
        let task = &described(&server, "/min-steps", &request)["puzzle"]["task"];
        assert!(
            task.as_str().unwrap().split(' ').count() <= most_words,
            "{task}"
        );
    }
}

#[test]
#[rustfmt::skip]
fn a_message_gives_the_reason_that_chess_has() {
    let server = Server::start();
    let mate = json!({"fen": "k7/8/2K5/8/8/8/8/1Q6", "from": "b1", "goal": "mate"});
    let mate_in_one = with(&mate, &json!({"max_moves": 1}));
    let castle = json!({"fen": "4k3/8/8/8/8/8/8/4KB1R w K", "movers": "all", "goal": "castle"});
    let pawns = json!({"fen": "8/8/8/1Pp5/8/8/7P/8 w - c6", "movers": "all", "goal": "capture_all", "special_moves": true});
    for (question, played, reason) in [
        (&mate, "Qb6", "stalemate"),
        (&mate_in_one, "Qb6", "stalemate"),
        (&mate_in_one, "Qb2", "so it is not mate."),
        (&mate_in_one, "Qb2 Qb7", "used up"),
        (&castle, "Ke2", "a king that has moved cannot castle"),
        (&castle, "Rh2", "a rook that has moved cannot castle"),
        (&castle, "Be2 Kd1 O-O", "your king has already moved"),
        (&castle, "Be2 Kd1 Ke1 O-O", "your king has already moved"),
        (&castle, "Be2 Rh2 O-O", "that rook has already moved"),
        (&pawns, "b6", "en passant is possible only at once"),
        (&pawns, "h3 bxc6", "en passant is possible only at once"),
    ] {
        let answer = server.ask("/review", &with(question, &json!({"played": played})));
        let message = &answer["played"].as_array().unwrap().last().unwrap()["message"];
        assert!(message.as_str().unwrap().contains(reason), "{played}: {message}");
    }
}

#[test]
fn a_mistake_is_named_in_the_requests_spelling_and_with_its_mend() {
    let server = Server::start();
    let wall = json!({"board": 30, "origin": 0, "piece": "rook", "from": [0, 0], "to": [29, 0], "blocked": [[27, 0]], "played": [[29, 0]]});
    assert_eq!(
        server.ask("/review", &wall)["played"][0],
        json!({"from": [0, 0], "to": [29, 0], "verdict": "illegal", "fault": "blocked", "blocker": [27, 0],
            "message": "Your rook on [0, 0] cannot get to [29, 0], because the wall on [27, 0] is in the way."})
    );
    let game =
        json!({"fen": "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6", "movers": "all", "goal": "any_move"});
    for played in ["e1g1", "O-O", "exd6"] {
        let off = json!({"played": played, "special_moves": false});
        let off = server.ask("/review", &with(&game, &off));
        assert!(
            off["played"][0]["message"]
                .as_str()
                .unwrap()
                .contains("may not")
        );
        assert_eq!(off["full_fen"], "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 1");
    }
    for (played, fen) in [
        ("", "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 1"),
        ("O-O", "r3k3/8/8/3pP3/8/8/8/5RK1 b q - 1 1"),
        ("exd6", "r3k3/8/3P4/8/8/8/8/4K2R b Kq - 0 1"),
    ] {
        let on = with(&game, &json!({"played": played}));
        assert_eq!(server.ask("/review", &on)["full_fen"], fen);
    }
    for (more, reason) in [
        (
            json!({"movers": ["e1"], "special_moves": true, "played": "O-O"}),
            "rook on h1 has to stand still",
        ),
        (
            json!({"fen": "8/4P3/8/8/8/8/8/8", "goal": null, "to": "a8", "played": [{"from": "e7", "to": "e8", "promotion": "k"}]}),
            "must become",
        ),
    ] {
        let message = &server.ask("/review", &with(&game, &more))["played"][0]["message"];
        assert!(message.as_str().unwrap().contains(reason), "{message}");
    }
}

#[test]
fn fields_that_cannot_go_together_are_refused_with_their_mend() {
    let server = Server::start();
    for (address, pointer, fix) in [
        (
            "/min-steps?fen=startpos&from=e1&goal=castle",
            "/goal",
            "`movers`",
        ),
        (
            "/min-steps?fen=startpos&movers=all&goal=castle&special_moves=false",
            "/special_moves",
            "turn it on",
        ),
        (
            "/min-steps?from=a1&to=h8&describe=true&format=svg",
            "/describe",
            "solution=false",
        ),
        ("/drills?movers=all", "/movers", "give a `fen`"),
        (
            "/drills?fen=startpos&movers=b1&from=b1",
            "/movers",
            "not both",
        ),
    ] {
        server
            .get(address)
            .assert_problem(422, "invalid_request", pointer, fix);
    }
    let mut grid = vec!["#".repeat(257); 256];
    grid.push(".".repeat(257));
    let walled = json!({"grid": grid, "from": [1, 1], "to": [2, 1], "describe": true});
    server
        .post("/min-steps", &walled)
        .assert_problem(422, "limit_exceeded", "/describe", "65536");
}

#[test]
#[ignore = "slow"]
fn a_batch_stops_describing_before_its_answer_grows_too_large() {
    let full = "qqqqqqqq/".repeat(7) + "qqqqqqqN";
    let query = json!({"fen": full, "from": "h1", "to": "h1", "describe": true});
    let server = Server::with(&["--deadline=1h"]);
    let reply = server.post("/min-steps/batch", &json!({"queries": vec![query; 5000]}));
    let results = &reply.json()["results"];
    assert!(reply.body.len() < 18 << 20 && results[0]["puzzle"].is_object());
    assert_eq!(results[4999]["error"]["pointer"], "/queries/4999/describe");
}

#[test]
fn a_drill_comes_with_its_task_its_position_and_if_asked_its_solution() {
    let server = Server::start();
    let request = json!({"fen": "8/8/8/8/8/8/8/1N3B2", "movers": "all", "goal": "fork", "random_enemies": "kr", "distance": 2, "seed": 1});
    let drill = &server.ask(
        "/drills",
        &with(&request, &json!({"path": true, "notation": "san"})),
    )["drills"][0];
    let start = described(&server, "/review", &drill["query"]);
    assert_eq!(
        (&start["puzzle"]["task"], &start["full_fen"]),
        (&drill["task"], &drill["full_fen"])
    );
    let end = described(
        &server,
        "/review",
        &with(&drill["query"], &json!({"played": drill["moves"]})),
    );
    assert_eq!(
        (&end["status"], &end["extra"], &end["playable"]),
        (&json!("solved"), &json!(0), &json!([]))
    );
    assert_eq!(
        server.ask("/drills", &request)["drills"][0].get("moves"),
        None
    );
    let pairs = json!({"from": [0, 0], "origin": 0, "distance": 6, "path": true});
    assert_eq!(
        server.ask("/drills", &pairs)["drills"][0]["path"][6],
        json!([7, 7])
    );
}

#[test]
fn a_picture_shows_the_task_and_promotions_and_hatches_unless_told_not_to() {
    let server = Server::start();
    let question = "/min-steps?fen=8/8/5P2/8/8/8/8/r7&from=f6&targets=d7&safety=always";
    let svg = |more: &str| server.get(&format!("{question}&format=svg{more}")).text();
    let task = &server.get(&format!("{question}&describe=true")).json()["puzzle"]["task"];
    assert!(svg("&solution=false").contains(task.as_str().unwrap()));
    assert!(svg("").contains(r#"data-what="promotion to knight" data-on="f8""#));
    assert!(!svg("&solution=false").contains("promotion to"));
    assert!(
        svg("").contains("data-what=\"attacked")
            && !svg("&attacks=false").contains("data-what=\"attacked")
    );
}

#[test]
fn a_long_task_does_not_push_a_png_past_its_limit() {
    let steps: Vec<[i32; 2]> = (1..=32).map(|n| [n, -n - 100]).collect();
    let request = json!({"board": "8x14", "piece": {"leaps": steps, "rides": steps}, "from": "a1", "to": "b2"});
    let server = Server::with(&["--deadline=1h"]);
    assert_eq!(
        server
            .post("/min-steps?format=png&size=2048&solution=false", &request)
            .status,
        200
    );
}

#[test]
fn a_task_has_each_rule_that_changes_the_par_and_names_the_danger() {
    let server = Server::start();
    for (request, words) in [
        (
            json!({"fen": "r7/8/8/8/8/8/8/R7", "from": "a1", "targets": ["a4"], "captures": "any", "safety": "always"}),
            "cannot pass over a star",
        ),
        (
            json!({"fen": "8/4P3/8/8/8/8/8/8", "from": "e7", "to": "f6", "blocked": ["f7"]}),
            "a jump goes over it",
        ),
        (
            json!({"piece": "rook", "from": "a1", "targets": ["a1", "a5"]}),
            "start on counts at once",
        ),
        (
            json!({"piece": "rook", "from": "a1", "targets": ["a5", "a5"], "ordered": true}),
            "counts at once",
        ),
        (
            json!({"fen": "8/8/8/8/8/2b5/8/R6N", "from": "h1", "goal": "any_move", "safety": "untouchable"}),
            "attacked rook on a1",
        ),
    ] {
        let answer = described(&server, "/min-steps", &request);
        let task = answer["puzzle"]["task"].as_str().unwrap();
        assert!(task.contains(words), "{task}");
    }
}

#[test]
fn en_passant_is_not_mentioned_where_the_puzzle_forbids_the_capture() {
    let request = json!({"fen": "4k3/8/8/3pP3/8/8/8/R7 w - d6", "movers": ["e5", "a1"], "to": "a5", "special_moves": true, "played": ["Rb1"]});
    let answer = described(&Server::start(), "/review", &request).to_string();
    assert!(
        !answer.contains("en passant") && !answer.contains("two squares"),
        "{answer}"
    );
}

#[test]
fn drills_that_the_move_limit_rules_out_name_it() {
    Server::start()
        .post(
            "/drills",
            &json!({"from": "a1", "goal": "check", "fen": "7k/8/8/8/8/8/8/N7", "max_moves": 2}),
        )
        .assert_problem(422, "no_such_drill", "/max_moves", "raise");
}
