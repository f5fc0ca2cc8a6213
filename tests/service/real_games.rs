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
