//! Clients that pipeline, half-close, send slowly or sit idle.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use serde_json::json;

use crate::server::{Server, head, read_to_close};
use crate::stalling::{LARGE_RUNNING, endless_batch, slow_query, small_search};

const HEALTH: &str = "GET /healthz HTTP/1.1\r\n\r\n";

fn keep_alive(path: &str, body: &impl ToString) -> String {
    let body = body.to_string();
    head(path, body.len()).replace("Connection: close\r\n", "") + &body
}

fn is_answered(client: &mut TcpStream) -> bool {
    let _ = client.write_all(HEALTH.as_bytes());
    client.read(&mut [0; 1000]).is_ok_and(|length| length > 0)
}

#[test]
fn a_search_stops_when_its_client_leaves_after_sending_more() {
    let server = Server::with(&["--deadline=1h"]);
    for (earlier, more) in (0..).zip(["\r\n", HEALTH, "GET /hea"]) {
        let client = server.open(&(keep_alive("/min-steps/batch", &endless_batch()) + more));
        server.await_metric(LARGE_RUNNING, 1);
        drop(client);
        server.await_metric(LARGE_RUNNING, 0);
        assert_eq!(server.metric("searches_cancelled_total"), earlier + 1);
    }
}

#[test]
fn a_client_that_half_closes_is_always_answered() {
    let server = Server::with(&["--deadline=1h"]);
    let mut queries = vec![slow_query(), json!({"from": "a1", "to": "h8"})];
    queries.resize(50, small_search());
    for query in queries {
        let client = server.open(&keep_alive("/min-steps", &query).repeat(2));
        client.shutdown(Shutdown::Write).unwrap();
        let answers = read_to_close(client);
        let whole = |answer: &&str| answer.starts_with(" 200 OK") && answer.ends_with("}\n");
        assert!(answers.starts_with("HTTP/1.1 "), "{answers}");
        assert_eq!(
            answers.split("HTTP/1.1").filter(whole).count(),
            2,
            "{answers}"
        );
    }
}

#[test]
fn half_a_head_behind_a_request_is_dropped_but_a_line_end_is_not() {
    let server = Server::with(&["--client-timeout=200ms", "--idle-timeout=1h"]);
    let mut idle = server.open(&format!("{HEALTH}\r\n"));
    assert!(idle.read(&mut [0; 1000]).unwrap() > 0);
    for _ in 0..2 {
        let answer = read_to_close(server.open(&format!("{HEALTH}GET /hea")));
        assert_eq!(answer.matches("HTTP/1.1").count(), 1);
    }
    assert!(is_answered(&mut idle));
}

#[test]
fn a_client_may_finish_sending_a_refused_body_and_then_read_why() {
    let server = Server::with(&["--max-body=1000", "--client-timeout=1h"]);
    let mut client = server.open(&head("/min-steps", 30 << 16));
    for _ in 0..30 {
        std::thread::sleep(Duration::from_millis(100));
        client.write_all(&vec![b' '; 1 << 16]).unwrap();
    }
    assert!(read_to_close(client).starts_with("HTTP/1.1 413"));
}

#[test]
fn the_longest_idle_connection_makes_room_for_a_new_one() {
    let server = Server::with(&["--max-connections=3", "--idle-timeout=1h"]);
    let mut clients = [(); 3].map(|()| server.open(""));
    for index in [1, 0, 2] {
        assert!(is_answered(&mut clients[index]));
        std::thread::sleep(Duration::from_millis(50));
    }
    assert_eq!(server.get("/healthz").status, 200);
    assert_eq!(clients.each_mut().map(is_answered), [true, false, true]);
}

#[test]
#[cfg(unix)]
fn the_cap_on_connections_fits_the_limit_on_open_files() {
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -n 100 && exec "$0" "$@""#]);
    limited.arg(env!("CARGO_BIN_EXE_knight-steps"));
    limited.args(["--bind=127.0.0.1:0", "--client-timeout=1h"]);
    let server = Server::spawn(limited.env("TOKIO_WORKER_THREADS", "2"));
    server.logged("--max-connections is lowered from 1024 to 60");
    for sent in [HEALTH, ""] {
        let _idle: Vec<_> = (0..110).map(|_| server.open(sent)).collect();
        let answer = read_to_close(server.begin("/min-steps", &small_search()));
        assert!(answer.starts_with("HTTP/1.1 200"));
    }
    server.logged("path=\"/min-steps\"");
    assert!(!server.has_logged("cannot accept"));
}

#[test]
#[cfg(unix)]
fn a_low_soft_limit_on_open_files_is_raised() {
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -S -n 64 && exec "$0" "$@""#]);
    limited.arg(env!("CARGO_BIN_EXE_knight-steps"));
    limited.args([
        "--bind=127.0.0.1:0",
        "--max-connections=120",
        "--client-timeout=1h",
    ]);
    let server = Server::spawn(&mut limited);
    let _open: Vec<_> = (0..100)
        .map(|_| server.open("GET /healthz HTTP/1.1\r\n"))
        .collect();
    server.ask("/min-steps", &small_search());
    server.logged("path=\"/min-steps\"");
    assert!(!server.has_logged("is lowered") && !server.has_logged("cannot accept"));
}

#[test]
fn of_many_long_half_sent_requests_the_longest_silent_are_closed() {
    let server = Server::with(&["--client-timeout=1h"]);
    let padding = "a".repeat(20_000);
    let halves = [
        (
            format!("GET /healthz HTTP/1.1\r\nConnection: close\r\nX-Pad: {padding}"),
            "\r\n\r\n",
        ),
        (head("/tour", 20_002) + "{" + &" ".repeat(20_000), "}"),
    ];
    for (half, rest) in halves {
        let mut short = server.open("GET /healthz HTTP/1.1\r\nConnection: close\r\n");
        let mut first = server.open(&half);
        // Each answer shows that the service has had its turn to read what came before.
        server.get("/healthz");
        let mut others: Vec<_> = (0..200).map(|_| server.open(&half)).collect();
        assert_eq!(first.read(&mut [0]).unwrap(), 0);

        let mut last = others.pop().unwrap();
        last.write_all(rest.as_bytes()).unwrap();
        short.write_all(b"\r\n").unwrap();
        for client in [last, short] {
            assert!(read_to_close(client).starts_with("HTTP/1.1 200"));
        }
    }
}
