//! A position from a game, with no option set, gets a chess player's answer.

use serde_json::{Value, json};

use crate::server::{Server, with};

#[test]
fn with_a_goal_the_whole_side_moves_unless_a_mover_is_named() {
    let server = Server::start();
    let question = json!({"fen": "6k1/5ppp/8/8/8/8/8/RN2K3 w", "goal": "mate", "path": true});
    let explicit: Value = with(&question, &json!({"movers": "all"}));
    for path in ["/min-steps", "/review"] {
        assert_eq!(server.ask(path, &question), server.ask(path, &explicit));
    }
    let drill = &server.ask("/drills", &question)["drills"][0];
    assert_eq!(drill["query"]["movers"], json!(["a1", "b1", "e1"]));
    let batch = json!({"fen": question["fen"], "queries": [{"goal": "mate"}, {"to": "c3"}]});
    let results = &server.ask("/min-steps/batch", &batch)["results"];
    assert_eq!(results[0]["distance"], 1);
    assert_eq!(results[1]["error"]["pointer"], "/queries/1/from");

    for more in [json!({"piece": "rook"}), json!({"goal": null, "to": "c3"})] {
        let reply = server.post("/min-steps", &with(&question, &more));
        reply.assert_problem(422, "invalid_request", "/from", "movers");
    }
}

#[test]
#[rustfmt::skip]
fn a_message_says_what_a_move_did_or_what_it_lacks() {
    let server = Server::start();
    let one_move = |fen: &str, goal: &str| json!({"fen": fen, "goal": goal, "max_moves": 1});
    let fork = one_move("r3k3/1p6/8/3N4/8/8/8/6K1 w", "fork");
    let guarded = one_move("r3k3/8/3b4/3N4/8/8/8/6K1 w", "fork");
    let defended = one_move("6k1/8/1p3p2/2n3n1/8/8/8/3R2K1 w", "fork");
    let with_pawn = one_move("4k3/7p/8/3N4/8/8/8/6K1 w", "fork");
    let mate = one_move("6k1/5pp1/8/8/8/8/8/RR4K1 w", "mate");
    let twin = with(&mate, &json!({"from": "a1"}));
    let opening = json!({"fen": "start", "from": "g1", "to": "e5"});
    for (question, played, message) in [
        (&fork, "Nc7+", "Your knight forks the king on e8 and the rook on a8."),
        (&fork, "Nf6+", "Your knight on f6 attacks only the king on e8."),
        (&fork, "Nf4", "Your knight on f4 attacks nothing, and a fork attacks two pieces."),
        (&with_pawn, "Nf6+", "Your knight on f6 attacks only the king on e8, since a pawn does not count."),
        (&guarded, "Nc7+", "Your knight on c7 attacks the king and the rook, but the bishop on d6 can take it."),
        (&defended, "Rd5", "Your rook on d5 attacks both knights, but you win nothing, because the knight on c5 can go to "),
        (&mate, "Rb7", "Your rook on b7 does not give check, so it is not mate."),
        (&mate, "Rb8+", "That is check but not mate, because the king on g8 can go to h7."),
        (&one_move("8/8/pp6/kp6/p7/P7/1P6/K7 w", "mate"), "b4", "That is check but not mate, because the pawn on a4 can take your pawn on b4 en passant."),
        (&twin, "Rb8", "In this puzzle your rook on b1 has to stand still."),
        (&twin, "Rc1", "In this puzzle your rook on b1 has to stand still."),
        (&twin, "Kg2", "In this puzzle your king on g1 has to stand still."),
        (&twin, "Bc3", "You can move only your rook on a1, so you cannot play that move to c3."),
        (&opening, "e4", "Your knight on g1 cannot go to e4, because a knight jumps in an L: two squares one way and one to the side. In this puzzle your pawn on e2 has to stand still."),
    ] {
        let answer = server.ask("/review", &with(question, &json!({"played": played})));
        let told = answer["played"][0]["message"].as_str().unwrap();
        assert!(told.starts_with(message), "{played}: {told}");
    }
    let graded = |question: &Value, played: &str| server.ask("/review", &with(question, &json!({"played": played})));
    assert_eq!(graded(&twin, "Rb8"), graded(&twin, "b1b8"));
    assert_eq!(graded(&fork, "Nc7")["forked"], json!(["a8", "e8"]));
    assert_eq!(graded(&guarded, "Nc7")["played"][0]["reply"], json!({"from": "d6", "to": "c7"}));
}

#[test]
fn a_king_that_moves_is_told_to_keep_off_attacked_squares() {
    let server = Server::start();
    for (fen, is_told) in [("8/8/8/3r4/8/8/8/K7", true), ("8/8/8/8/8/8/8/K6p", false)] {
        let question = json!({"fen": fen, "from": "a1", "to": "c8", "describe": true});
        let task = server.ask("/min-steps", &question)["puzzle"]["task"].to_string();
        assert_eq!(task.contains("king may not stop"), is_told, "{task}");
    }
}

#[test]
#[rustfmt::skip]
fn the_full_fen_goes_on_as_in_chess_with_the_replies_skipped() {
    let server = Server::start();
    let game = "r3k2r/8/8/8/1p6/8/P7/RN2K2R w KQkq - 7 21";
    let walk = json!({"fen": game, "movers": "all", "to": "e5", "captures": "any"});
    let black = json!({"fen": game, "from": "h8", "to": "a5"});
    for (question, played, fen) in [
        (&walk, "", game),
        (&walk, "Nd2", "r3k2r/8/8/8/1p6/8/P2N4/R3K2R w KQkq - 8 22"),
        (&walk, "Nd2 Nf3 Ne5", "r3k2r/8/8/4N3/1p6/8/P7/R3K2R b KQkq - 10 23"),
        (&walk, "Rh2 Rh1", "r3k2r/8/8/8/1p6/8/P7/RN2K2R w Qkq - 9 23"),
        (&walk, "Rxh8+", "r3k2R/8/8/8/1p6/8/P7/RN2K3 b Qq - 0 21"),
        (&walk, "Rxh8+ a4", "r3k2R/8/8/8/Pp6/8/8/RN2K3 b Qq - 0 22"),
        (&walk, "a4", "r3k2r/8/8/8/Pp6/8/8/RN2K2R w KQkq - 0 22"),
        (&with(&walk, &json!({"to": "a4"})), "a4", "r3k2r/8/8/8/Pp6/8/8/RN2K2R b KQkq a3 0 21"),
        (&black, "", game),
        (&black, "Rh5", "r3k3/8/8/7r/1p6/8/P7/RN2K2R b KQq - 8 22"),
        (&black, "Rh5 Ra5", "r3k3/8/8/r7/1p6/8/P7/RN2K2R w KQq - 9 23"),
        (&json!({"fen": "8/8/8/8/8/8/8/n7", "from": "a1", "to": "h8"}), "", "8/8/8/8/8/8/8/n7 b - - 0 1"),
        (&json!({"fen": "k7/8/8/8/8/8/8/7K w", "piece": "rook", "from": "a1", "to": "b2"}), "", "k7/8/8/8/8/8/8/R6K b - - 0 1"),
    ] {
        let answer = server.ask("/review", &with(question, &json!({"played": played})));
        assert_eq!(answer["full_fen"], fen, "{played}");
    }
}

#[test]
fn a_limit_on_moves_is_the_reason_where_a_longer_route_might_exist() {
    let server = Server::start();
    let guarded =
        json!({"fen": "8/8/8/8/8/3p4/8/N7", "from": "a1", "to": "c2", "safety": "always"});
    for (question, reason) in [
        (guarded.clone(), "target_attacked"),
        (with(&guarded, &json!({"max_moves": 2})), "beyond_max_moves"),
        (
            json!({"from": "a1", "to": "h8", "max_moves": 5}),
            "beyond_max_moves",
        ),
        (
            json!({"from": "a1", "to": "h8", "max_moves": 5, "blocked": ["h8"]}),
            "target_blocked",
        ),
    ] {
        assert_eq!(server.ask("/min-steps", &question)["reason"], reason);
    }
}

#[test]
fn an_svg_lists_its_pieces_walls_and_targets_and_no_route() {
    let server = Server::start();
    let question = "/min-steps?fen=4k3/8/8/8/8/8/PP6/1N6&from=b1&to=f5&blocked=c3,d4&format=svg";
    for more in ["", "&solution=false"] {
        let svg = server.get(&format!("{question}{more}")).text();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let desc = document
            .descendants()
            .find(|node| node.has_tag_name("desc"));
        assert_eq!(
            desc.unwrap().text().unwrap(),
            "A board of 8 x 8. Wall: c3, d4. Star: f5. White pawn: a2, b2. Black king: e8. White knight: b1."
        );
    }
}

#[test]
fn a_fen_that_would_be_misread_is_refused_with_its_fix() {
    let server = Server::start();
    let (fen, other) = (
        "4k3/8/8/8/8/8/8/4K1N1 w - - 0 1",
        "8/8/8/3q4/1N6/8/8/8 w - -",
    );
    let ask = |text: &str| {
        server.post(
            "/min-steps",
            &json!({"fen": text, "from": "g1", "to": "e5"}),
        )
    };
    for (text, fix) in [
        (
            format!("[FEN \"{fen}\"]\n\n1. Nf3 Kd7 *"),
            "moves are not played",
        ),
        (
            format!("[FEN \"{fen}\"] {{Best:}} 1.Nf3"),
            "moves are not played",
        ),
        ("[Event \"?\"]\n\n1. e4 e5".into(), "moves are not played"),
        (format!("{fen} {other}"), "one at a time"),
        (format!("{fen},{other}"), "one at a time"),
        (
            format!("{fen} id \"1\";\r\n{other} id \"2\";"),
            "one at a time",
        ),
        (
            format!("[FEN \"{fen}\"] *\n[FEN \"{other}\"] *"),
            "one at a time",
        ),
        (
            format!("{fen} https://lichess.org/editor/8/8/8/8/8/8/8/7N_w"),
            "one at a time",
        ),
        (fen.replace(" w ", " n "), "`w` for White"),
        (fen.replace(" w ", " \u{431} "), "`w` for White"),
    ] {
        ask(&text).assert_problem(422, "invalid_fen", "/fen", fix);
    }
    for text in [
        format!(
            "[Event \"?\"]\n[FEN \"{fen}\"]\n[CurrentPosition \"{other}\"]\n\n{{White wins}} *"
        ),
        format!("{fen} c0 \"from {other}\";"),
        fen.replace(" w ", " W "),
    ] {
        assert_eq!(ask(&text).json()["distance"], 2, "{text}");
    }
}

#[test]
fn an_opponents_reply_is_never_graded_as_the_pupils_move() {
    let server = Server::start();
    let question = json!({"fen": "start", "from": "g1", "to": "e5"});
    let ask = |played: &Value| server.post("/review", &with(&question, &json!({"played": played})));
    for (played, pointer) in [
        (json!("1. Nf3 e5"), "/played"),
        (json!("1.Nf3 {good} 1... e5"), "/played"),
        (json!("1 Nf3 (1 Nh3) e5"), "/played"),
        (json!("1. Nf3 … e5"), "/played"),
        (json!("1. f3 e5"), "/played/1"),
        (json!("1. e4 e5"), "/played/1"),
        (json!("1. g1 f3 e5"), "/played/2"),
        (json!(["1.", "Nf3", "e5"]), "/played/2"),
        (json!(["1. Nf3", "1... e5"]), "/played/1"),
    ] {
        ask(&played).assert_problem(422, "invalid_request", pointer, "leave the replies out");
    }
    let by_get = server.get("/review?fen=start&from=g1&to=e5&played=1.Nf3,e5");
    by_get.assert_problem(422, "invalid_request", "/played/1", "opponent");
    for played in [
        json!("1. Nf3 2. Ne5"),
        json!("1. Nf3 -- 2. Ne5"),
        json!("1. -- Nf3 2. -- Ne5"),
        json!("1. Nf3 (1. e4 e5) 2. Ne5"),
        json!("1. g1 f3 2. f3 e5"),
        json!("1. Ng1-f3-e5"),
        json!("Nf3 e5"),
        json!(["1.", "Nf3", "2.", "Ne5"]),
    ] {
        assert_eq!(ask(&played).json()["status"], "solved", "{played}");
    }
}

#[test]
fn a_field_of_another_route_is_refused_with_its_fix() {
    let server = Server::start();
    for (address, pointer, fix) in [
        ("/review?from=b1&to=b5&moves=c3", "/moves", "mean `played`"),
        ("/tour?from=b1&moves=c3", "/moves", "mean `played`"),
        ("/drills?count=12", "/count", "mean `how_many`"),
        (
            "/distances?from=b1&max_moves=2",
            "/max_moves",
            "leave it out",
        ),
    ] {
        let reply = server.get(address);
        reply.assert_problem(422, "invalid_request", pointer, fix);
        assert!(!reply.text().contains("give a number"));
    }
}

#[test]
fn a_search_that_gives_up_tells_how_many_moves_are_too_few_and_that_limit_gets_an_answer() {
    let question = json!({"fen": "start", "goal": "stalemate"});
    let reply = Server::with(&["--deadline", "300ms"]).post("/min-steps", &question);
    reply.assert_problem(504, "deadline_exceeded", "", "set `max_moves` to ");
    let server = Server::start();
    let reply = server.post("/min-steps", &question);
    assert!(reply.text().contains("700000"));
    let advice = "no route of up to 5 moves; for an answer in time, set `max_moves` to 5 or less";
    reply.assert_problem(422, "limit_exceeded", "/movers", advice);
    let limited = server.ask("/min-steps", &with(&question, &json!({"max_moves": 5})));
    assert_eq!(limited["reason"], "beyond_max_moves");
}

#[test]
fn a_placed_mover_on_the_square_that_a_pawn_left_ends_the_right_to_en_passant() {
    let request = json!({"fen": "4k3/8/8/1Pp5/8/8/8/4K3 w - c6 0 2", "from": "c7", "piece": "rook", "to": "a1"});
    let review = Server::start().ask("/review", &request);
    assert_eq!(review["full_fen"], "4k3/2R5/8/1Pp5/8/8/8/4K3 w - - 0 2");
}

#[test]
fn a_capture_en_passant_that_wins_material_names_its_victim() {
    let request =
        json!({"fen": "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "goal": "win_material", "played": ["exd6"]});
    let review = Server::start().ask("/review", &request);
    let message = review["played"][0]["message"].as_str().unwrap();
    assert!(message.contains("pawn on d5"), "{message}");
}
