//! Named exercises and random friends, as a backend meets them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::server::{Server, with};

const EXERCISES: [&str; 11] = [
    "routes", "stars", "safe", "maze", "mower", "mate", "fork", "win", "save", "escape", "castle",
];

type Check<'a> = &'a dyn Fn(&Value) -> bool;

fn drills(server: &Server, request: &Value) -> Vec<Value> {
    let answer = server.ask(
        "/drills",
        &with(&json!({"seed": 3, "how_many": 4}), request),
    );
    answer["drills"].as_array().unwrap().clone()
}

#[test]
fn the_query_of_each_exercise_is_a_plain_request_that_is_solved_graded_and_drawn() {
    let server = Server::start();
    let pawns = ["stars", "mower"].map(|name| json!({"exercise": name, "piece": "pawn"}));
    for request in EXERCISES
        .map(|name| json!({"exercise": name}))
        .iter()
        .chain(&pawns)
    {
        for color in ["white", "black"] {
            let set = drills(
                &server,
                &with(
                    request,
                    &json!({"color": color, "path": true, "notation": "san"}),
                ),
            );
            assert_eq!(set.len(), 4, "{request}");
            for drill in set {
                let query = &drill["query"];
                let answer = server.ask(
                    "/min-steps",
                    &with(query, &json!({"count": true, "describe": true})),
                );
                for field in ["distance", "path_count"] {
                    assert_eq!(answer[field], drill[field], "{query}");
                }
                assert_eq!(answer["puzzle"]["task"], drill["task"], "{query}");
                assert_eq!(answer["puzzle"]["query"]["color"], color, "{query}");
                let review =
                    server.ask("/review", &with(query, &json!({"played": drill["moves"]})));
                assert_eq!(
                    (&review["status"], &review["extra"]),
                    (&json!("solved"), &json!(0))
                );
                assert_eq!(server.post("/min-steps?format=svg", query).status, 200);
            }
        }
    }
    let by_get = server.get("/drills?exercise=Fork&seed=3&how_many=4").json();
    assert_eq!(
        by_get["drills"],
        json!(drills(&server, &json!({"exercise": "fork"})))
    );
}

#[test]
#[rustfmt::skip]
fn any_other_field_overrides_that_of_the_exercise() {
    let server = Server::start();
    let letters = |drill: &Value| {
        let placement = drill["full_fen"].as_str().unwrap().split(' ').next().unwrap();
        let mut letters: Vec<char> = placement.chars().filter(char::is_ascii_alphabetic).collect();
        letters.sort_unstable();
        String::from_iter(letters)
    };
    let cases: [(Value, Check<'_>); 10] = [
        (json!({"exercise": "stars", "random_targets": 2}), &|drill| drill["query"]["targets"].as_array().unwrap().len() == 2),
        (json!({"exercise": "routes", "board": 12, "distance": 7}), &|drill| drill["distance"] == 7),
        (json!({"exercise": "maze", "safety": "none", "distance": 2}), &|drill| drill["query"]["safety"] == "none"),
        (json!({"exercise": "mower", "distance": 3}), &|drill| letters(drill) == "Rppp"),
        (json!({"exercise": "mower", "random_enemies": "nnbb"}), &|drill| drill["distance"] == 4),
        (json!({"exercise": "mate", "piece": "queen", "random_friends": "k", "random_enemies": "k"}), &|drill| letters(drill) == "KQk"),
        (json!({"exercise": "mate", "fen": "6k1/5ppp/8/8/8/8/8/6K1"}), &|drill| letters(drill).matches(['k', 'K']).count() == 2),
        (json!({"exercise": "fork", "piece": "knight", "from": "d4"}), &|drill| drill["query"]["from"] == "d4"),
        (json!({"exercise": "fork", "goal": "check"}), &|drill| drill["query"]["goal"] == "check"),
        (json!({"exercise": "castle", "blocked": ["d4"]}), &|drill| drill["query"]["blocked"] == json!(["d4"])),
    ];
    for (request, holds) in cases {
        let set = drills(&server, &request);
        assert!(set.len() == 4 && set.iter().all(holds), "{request}: {set:?}");
    }
}

#[test]
#[rustfmt::skip]
fn a_refusal_says_what_would_do() {
    let server = Server::start();
    for (request, pointer, advice) in [
        (json!({"exercise": "forks"}), "/exercise", "mate, fork, win"),
        (json!({"exercise": "save", "piece": "pawn"}), "/piece", "rook, king, queen, bishop or knight"),
        (json!({"exercise": "routes", "piece": {"leaps": [[1, 1]]}}), "/piece", "knight, king"),
        (json!({"exercise": "fork", "piece": "queen", "distance": 9}), "/distance", "for a queen has a par from 1 to 3"),
        (json!({"exercise": "mate", "board": 6}), "/board", "8 x 8"),
        (json!({"goal": "fork"}), "/goal", "`exercise`"),
        (json!({"random_friends": "kx"}), "/random_friends", "kqrbnp"),
    ] {
        server.post("/drills", &request).assert_problem(422, "invalid_request", pointer, advice);
    }
}

#[test]
fn random_friends_move_only_if_the_whole_side_does() {
    let server = Server::start();
    let request = json!({"goal": "check", "random_friends": "krb", "random_enemies": "kp"});
    let movers = |more: Value| {
        let query = drills(&server, &with(&request, &more))[0]["query"].take();
        assert_eq!(server.ask("/min-steps", &query)["reachable"], true);
        (
            query["movers"].as_array().map(Vec::len),
            query["piece"].clone(),
        )
    };
    assert_eq!(movers(json!({"piece": "queen"})), (None, json!("queen")));
    assert_eq!(movers(json!({"movers": "all"})), (Some(3), Value::Null));
    assert_eq!(
        movers(json!({"movers": "all", "piece": "queen"})),
        (Some(4), Value::Null)
    );
    assert_eq!(
        movers(json!({"fen": "8/8/8/8/8/8/P7/8"})),
        (Some(4), Value::Null)
    );
}

#[test]
#[rustfmt::skip]
fn a_capture_is_told_what_it_won_or_how_it_is_answered() {
    let server = Server::start();
    let question = json!({"fen": "4k3/8/2p5/3n4/7b/8/8/3R2KR w", "goal": "win_material", "max_moves": 1});
    for (played, message, reply) in [
        ("Rxh4", "Your rook takes the bishop on h4 and wins material.", Value::Null),
        ("Rxd5", "Your rook takes the knight on d5, but the pawn on c6 can take back", json!({"from": "c6", "to": "d5"})),
        ("Rd2", "Your rook on d2 has captured nothing.", Value::Null),
    ] {
        let graded = server.ask("/review", &with(&question, &json!({"played": played})))["played"][0].take();
        assert!(graded["message"].as_str().unwrap().starts_with(message), "{graded}");
        assert_eq!(graded["reply"], reply);
    }
}

#[test]
fn an_exercise_fits_its_own_fields_to_those_of_the_request() {
    let server = Server::start();
    for (request, most) in [
        (
            json!({"exercise": "fork", "max_moves": 2, "distance": {"min": 1, "max": 4}}),
            2,
        ),
        (json!({"exercise": "mower", "max_moves": 3}), 3),
        (json!({"exercise": "routes", "max_moves": 1}), 1),
    ] {
        let set = drills(&server, &request);
        let fits = |drill: &Value| drill["distance"].as_u64().unwrap() <= most;
        assert!(set.len() == 4 && set.iter().all(fits), "{request}");
    }
    let forced = json!({"exercise": "safe", "goal": "capture_all", "captures": "any", "random_enemies": "p", "how_many": 1});
    assert_eq!(drills(&server, &forced).len(), 1);
}

#[test]
fn an_exercise_keeps_its_standard_in_a_position_that_is_given() {
    let server = Server::start();
    let pawn_only = json!({"exercise": "win", "from": "f3",
        "fen": "rnbqkbnr/pppp1ppp/8/4p3/8/5N2/PPPPPPPP/RNBQKB1R w KQkq"});
    for request in [pawn_only, json!({"exercise": "mate", "fen": "start"})] {
        (server.post("/drills", &request)).assert_problem(
            422,
            "no_such_drill",
            "/exercise",
            "no good",
        );
    }
    for exercise in ["routes", "stars"] {
        let request = json!({"exercise": exercise, "fen": "8/8/8/4k3/8/8/8/1N6", "from": "b1",
            "how_many": 12, "path": true, "notation": "san"});
        for drill in drills(&server, &request) {
            let (_, earlier) = drill["moves"].as_array().unwrap().split_last().unwrap();
            assert!(!json!(earlier).to_string().contains('+'), "{drill}");
        }
    }
}

#[test]
fn an_exercise_repeats_no_drill_and_places_no_piece_that_chess_cannot_have() {
    let server = Server::start();
    let request = json!({"exercise": "mate", "piece": "queen", "from": "d4", "random_enemies": "k",
        "random_friends": "k", "how_many": 12});
    let set = drills(&server, &request);
    let distinct: BTreeSet<String> = set.iter().map(|drill| drill["query"].to_string()).collect();
    assert!(set.len() > 4 && distinct.len() == set.len());

    let ninth = json!({"exercise": "win", "piece": "pawn", "fen": "4k3/8/8/8/8/8/PPPPPPPP/4K3 w"});
    (server.post("/drills", &ninth)).assert_problem(
        422,
        "invalid_request",
        "/piece",
        "another pawn",
    );
    let start = json!({"exercise": "escape", "from": "e1"});
    (server.post("/drills", &start)).assert_problem(
        422,
        "invalid_request",
        "/from",
        "leave `from` out",
    );
    assert_eq!(
        drills(
            &server,
            &json!({"exercise": "win", "from": "d1", "how_many": 5})
        )
        .len(),
        5
    );
}
