//! Overload, deadlines, and clients that are slow or leave.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::rounds;
use crate::server::{Server, eventually, head, read_to_close};

pub const LARGE_RUNNING: &str = r#"searches_running{lane="large"}"#;
const LARGE_WAITING: &str = r#"searches_waiting{lane="large"}"#;
const BODIES: &str = r#"buffered_bytes{kind="bodies"}"#;
const ANSWERS: &str = r#"buffered_bytes{kind="answers"}"#;

pub fn slow_query() -> Value {
    let targets: Vec<[u32; 2]> = (0..16).map(|n| [n % 8 + 1, n / 8 * 3 + 4]).collect();
    json!({"from": "a1", "targets": targets, "count": true})
}

/// A batch that would take many minutes. Its first query is quick.
pub fn endless_batch() -> Value {
    let mut queries = vec![slow_query(); 10_000];
    queries[0] = json!({"from": "a1", "to": "h8"});
    json!({"queries": queries})
}

pub fn small_search() -> Value {
    json!({"from": "a1", "to": "h8", "blocked": ["b3"]})
}

#[test]
fn large_work_past_the_queue_is_shed_while_small_work_and_health_go_on() {
    let server = Server::with(&["--large-searches=1", "--large-queue=1", "--deadline=1h"]);
    let running = server.begin("/min-steps/batch", &endless_batch());
    server.await_metric(LARGE_RUNNING, 1);
    let waiting = server.begin("/min-steps", &slow_query());
    server.await_metric(LARGE_WAITING, 1);

    let shed = server.post("/min-steps", &slow_query());
    shed.assert_problem(503, "overloaded", "", "try again");
    assert_eq!(shed.header("retry-after"), "1");
    assert_eq!(server.metric(r#"shed_total{full="large"}"#), 1);
    assert_eq!(server.ask("/min-steps", &small_search())["distance"], 6);
    assert_eq!(server.get("/healthz").status, 200);
    let past_limit =
        json!({"board": 4096, "blocked": [[2, 2]], "from": [1, 1], "targets": [[9, 9]]});
    server
        .post("/min-steps", &past_limit)
        .assert_problem(422, "limit_exceeded", "/board", "256");

    drop(running);
    assert!(read_to_close(waiting).starts_with("HTTP/1.1 200"));
}

#[test]
fn the_pictures_of_a_class_are_all_drawn_beside_a_full_large_lane() {
    let server = Server::with(&["--deadline=1h", "--large-searches=1"]);
    let _running = server.begin("/min-steps/batch", &endless_batch());
    server.await_metric(LARGE_RUNNING, 1);
    let padding = "+".repeat(2000);
    let fetch = |number: usize| {
        let address = match number % 4 {
            0 => "/tour?from=a1",
            1 => "/distances?from=a1",
            2 => "/min-steps?from=a1&to=h8&blocked=b3",
            _ => &format!("/min-steps?from=a1&to=h8{padding}"),
        };
        server.open(&format!("GET {address}&format=png HTTP/1.1\r\n\r\n"))
    };
    // Up to thirty browsers, with six connections each.
    for mut client in (0..6 * rounds(4).min(30)).map(fetch).collect::<Vec<_>>() {
        let mut start = [0; 12];
        client.read_exact(&mut start).unwrap();
        assert_eq!(&start, b"HTTP/1.1 200");
    }
}

#[test]
fn a_304_takes_no_search_on_any_replica() {
    let address = "/tour?board=16&format=png";
    let answer = Server::with(&["--deadline=1h"]).get(address);
    let hurried = Server::with(&["--deadline=1us"]);
    let status = |tag: &str| {
        let headers = [("if-none-match", tag)];
        hurried.send("GET", address, &headers, b"").status
    };
    assert_eq!(status(answer.header("etag")), 304);
    assert_eq!([status("\"another\""), status("*")], [504; 2]);
}

#[test]
fn a_search_stops_when_its_client_leaves() {
    let server = Server::with(&["--deadline=1h"]);
    let client = server.begin("/min-steps/batch", &endless_batch());
    server.await_metric(LARGE_RUNNING, 1);
    drop(client);
    server.await_metric(LARGE_RUNNING, 0);
    server.await_metric(BODIES, 0);
    assert_eq!(server.metric("searches_cancelled_total"), 1);
    server.logged("status=499");
}

#[test]
fn a_search_stops_at_its_deadline() {
    let server = Server::with(&["--deadline=5ms"]);
    server.post("/min-steps", &slow_query()).assert_problem(
        504,
        "deadline_exceeded",
        "",
        "stopped",
    );
    assert_eq!(
        (
            server.metric(LARGE_RUNNING),
            server.metric("searches_timed_out_total")
        ),
        (0, 1)
    );
}

#[test]
fn a_batch_that_meets_its_deadline_keeps_its_finished_results() {
    let answer = Server::with(&["--deadline=2s"]).ask("/min-steps/batch", &endless_batch());
    let results = answer["results"].as_array().unwrap();
    let finished = results
        .iter()
        .take_while(|result| result["reachable"] == true)
        .count();
    assert!((1..10_000).contains(&finished) && results.len() == 10_000);
    assert!(
        results[finished..]
            .iter()
            .all(|result| result["error"]["code"] == "deadline_exceeded")
    );
}

/// Sends a byte at a time until the server answers or closes, and returns what it said.
fn trickle(mut stream: TcpStream) -> String {
    stream
        .set_read_timeout(Some(Duration::from_millis(20)))
        .unwrap();
    let mut answer = [0; 1000];
    let mut length = None;
    eventually("the server gives up", || {
        let closed = stream.write_all(b" ").is_err();
        length = stream.read(&mut answer).ok().or(closed.then_some(0));
        length.is_some()
    });
    String::from_utf8_lossy(&answer[..length.unwrap()]).into()
}

#[test]
fn a_client_that_is_silent_or_slow_in_its_head_is_dropped() {
    let server = Server::with(&["--client-timeout=200ms", "--idle-timeout=1h"]);
    assert_eq!(read_to_close(server.open("")), "");
    assert_eq!(
        trickle(server.open("POST /min-steps HTTP/1.1\r\nX-Slow: a")),
        ""
    );

    let mut reused = server.open("GET /healthz HTTP/1.1\r\n\r\n");
    assert!(reused.read(&mut [0; 1000]).unwrap() > 0);
    reused
        .write_all(b"GET /healthz HTTP/1.1\r\nX-Slow: a")
        .unwrap();
    assert_eq!(trickle(reused), "");
}

#[test]
fn a_client_that_is_slow_in_its_body_gets_a_408() {
    let server = Server::with(&["--client-timeout=200ms"]);
    let silent = read_to_close(server.open(&head("/min-steps", 100)));
    for answer in [silent, trickle(server.open(&head("/min-steps", 1_000_000)))] {
        assert!(
            answer.starts_with("HTTP/1.1 408") && answer.contains("request_timeout"),
            "{answer}"
        );
    }
}

#[test]
fn an_idle_connection_outlives_the_client_timeout_but_not_the_idle_timeout() {
    let server = Server::with(&["--client-timeout=200ms", "--idle-timeout=3s"]);
    let mut client = server.open("GET /healthz HTTP/1.1\r\n\r\n");
    assert!(client.read(&mut [0; 1000]).unwrap() > 0);
    std::thread::sleep(Duration::from_millis(500));
    client.write_all(b"GET /healthz HTTP/1.1\r\n\r\n").unwrap();
    assert!(read_to_close(client).starts_with("HTTP/1.1 200"));
}

/// The answer is larger than the buffers of a socket.
fn leave_unread(server: &Server) -> TcpStream {
    let path = json!({"board": 1_000_000_000, "piece": "king", "from": [900_000_000, 900_000_000], "to": [900_100_000, 900_100_000], "path": true});
    let client = server.begin("/min-steps/batch", &json!({"queries": vec![path; 10]}));
    eventually("the answer is held", || server.metric(ANSWERS) > 0);
    client
}

#[test]
fn a_client_that_does_not_read_its_answer_is_dropped() {
    let server = Server::with(&["--client-timeout=2s", "--deadline=1h"]);
    let client = leave_unread(&server);
    server.await_metric(ANSWERS, 0);
    assert!(!read_to_close(client).ends_with("]}\n"));
}

#[test]
fn unsent_answers_are_bounded_in_total_and_small_ones_still_pass() {
    let server = Server::with(&[
        "--answer-memory=1MiB",
        "--client-timeout=1h",
        "--deadline=1h",
    ]);
    let client = leave_unread(&server);
    server
        .post("/tour", &json!({"board": 100}))
        .assert_problem(503, "overloaded", "", "no room");
    server.ask("/tour", &json!({}));
    assert!(read_to_close(client).ends_with("]}\n"));
    server.await_metric(ANSWERS, 0);
    server.ask("/tour", &json!({"board": 100}));
}

#[test]
fn bodies_are_bounded_in_total_by_the_bytes_that_have_arrived() {
    let server = Server::with(&["--body-memory=1MiB", "--client-timeout=1h"]);
    let padded = small_search().to_string() + &" ".repeat(500_000);
    let mut hog = server.open(&head("/min-steps", 1 << 20));
    server.ask("/min-steps", &padded);

    hog.write_all(&vec![b' '; 1_000_000]).unwrap();
    eventually("the body is held", || server.metric(BODIES) >= 1_000_000);
    server
        .post("/min-steps", &padded)
        .assert_problem(503, "overloaded", "", "no room");
    server.ask("/min-steps", &small_search());
    drop(hog);
    server.await_metric(BODIES, 0);
    server.ask("/min-steps", &padded);
}

#[test]
fn a_connection_past_the_cap_waits_for_a_free_one() {
    let server = Server::with(&["--max-connections=1", "--client-timeout=1h"]);
    let first = server.open("");
    let second = server.begin("/min-steps", &small_search());
    second
        .set_read_timeout(Some(Duration::from_millis(300)))
        .unwrap();
    assert!(second.peek(&mut [0]).is_err());
    drop(first);
    second
        .set_read_timeout(Some(crate::server::PATIENCE))
        .unwrap();
    assert!(read_to_close(second).starts_with("HTTP/1.1 200"));
}

#[test]
fn a_client_that_leaves_the_queue_frees_its_place_at_once() {
    let server = Server::with(&["--large-searches=1", "--large-queue=1", "--deadline=1h"]);
    let _running = server.begin("/min-steps/batch", &endless_batch());
    server.await_metric(LARGE_RUNNING, 1);
    for _ in 0..2 {
        let waiting = server.begin("/min-steps", &slow_query());
        server.await_metric(LARGE_WAITING, 1);
        drop(waiting);
        server.await_metric(LARGE_WAITING, 0);
    }
}

#[test]
fn an_answer_that_leaves_the_body_unread_says_that_the_connection_ends() {
    let (server, body) = (Server::with(&["--max-body=20000"]), " ".repeat(15_000));
    let cases = [
        ("/nowhere", 1, "close"),
        ("/healthz", 1, "close"),
        ("/tour", 2, "close"),
        ("/tour?x", 1, ""),
    ];
    for (path, repeats, connection) in cases {
        assert_eq!(
            server
                .post(path, &body.repeat(repeats))
                .header("connection"),
            connection,
            "{path}"
        );
    }
}

#[test]
fn a_compressed_answer_is_counted_and_timed_like_any_other() {
    let server = Server::with(&["--client-timeout=2s", "--deadline=1h"]);
    let body = r#"{"board":1024}"#;
    let request = head("/tour", body.len()).replace("Host", "Accept-Encoding: gzip\r\nHost") + body;
    let mut client = server.open_narrow(&request);
    eventually("the answer is held", || server.metric(ANSWERS) > 0);
    assert!(server.metric(ANSWERS) < 5 << 20, "it is held compressed");
    eventually("the slow reader is dropped", || {
        let _ = client.read(&mut [0; 100]);
        server.metric(ANSWERS) == 0
    });
}

#[test]
fn errors_hunts_and_compression_are_booked_and_so_leave_the_small_lanes() {
    let server = Server::with(&["--large-searches=1", "--large-queue=0", "--deadline=1h"]);
    let _running = server.begin("/min-steps/batch", &endless_batch());
    server.await_metric(LARGE_RUNNING, 1);
    let batch = |query: Value| json!({"queries": vec![query; 500]});
    server.ask(
        "/min-steps/batch",
        &batch(json!({"from": "a1", "to": "h8"})),
    );
    let slow_drills =
        json!({"board": 26, "how_many": 100, "random_targets": 5, "random_blocked": 9});
    for (path, body) in [
        ("/min-steps/batch", batch(json!({"x": 1}))),
        ("/drills", slow_drills),
    ] {
        assert_eq!(server.post(path, &body).status, 503, "{path}");
    }
    let path = json!({"board": 1_000_000_000, "piece": "king", "from": [900_000_000, 900_000_000], "to": [900_005_000, 900_000_000], "path": true});
    for (encoding, status) in [("identity", 200), ("gzip", 503)] {
        let headers = [("accept-encoding", encoding)];
        let reply = server.send("POST", "/min-steps", &headers, path.to_string().as_bytes());
        assert_eq!(reply.status, status, "{encoding}");
    }
}

#[test]
fn the_results_of_a_batch_count_as_answers_while_it_runs() {
    let server = Server::with(&["--deadline=1h"]);
    let mut batch = endless_batch();
    batch["queries"][0] = json!({"board": 200_000, "piece": "king", "from": [1, 1], "to": [1, 100_000], "path": true});
    let running = server.begin("/min-steps/batch", &batch);
    eventually("its results are counted", || {
        server.metric(ANSWERS) > 500_000
    });
    drop(running);
    server.await_metric(ANSWERS, 0);
}

#[test]
fn the_defaults_of_a_batch_are_charged_for_each_query() {
    let server = Server::with(&["--large-searches=1", "--large-queue=0", "--deadline=1h"]);
    let _running = server.begin("/min-steps/batch", &endless_batch());
    server.await_metric(LARGE_RUNNING, 1);
    // Only what is too large for the small lanes is refused now.
    let status = |entries: usize| {
        let batch =
            json!({"from": "a1", "to_any": vec!["a1"; entries], "queries": vec![json!({}); 200]});
        server.post("/min-steps/batch", &batch).status
    };
    assert_eq!([status(1), status(1000)], [200, 503]);
}
