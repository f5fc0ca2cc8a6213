//! The service, with its default settings, under the heaviest requests.

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::heavy::{self, Heavy};
use crate::measure::{mebibytes, shown, table};
use crate::server::{Client, Server};
use crate::training::MIDDLEGAME;

const CLIENTS: usize = 100;
const DURATION: Duration = Duration::from_secs(40);
const MOST_MEBIBYTES: f64 = 256.0;
const MOST_P99: Duration = Duration::from_millis(50);

pub fn each_alone() {
    table(
        "Each heavy request on a fresh server",
        &[
            "Route",
            "Request",
            "Status",
            "Time",
            "Peak of the process, MiB",
            "Most past a deadline",
        ],
    );
    for Heavy { name, path, body } in heavy::requests() {
        let server = Server::start();
        let began = Instant::now();
        let status = server.post(path, &body).status;
        let (took, peak) = (
            began.elapsed().as_secs_f64(),
            mebibytes(server.id(), "VmHWM"),
        );
        let late = (1..8).map(|eighths| lateness(path, &body, took * f64::from(eighths) / 8.0));
        let late = shown(late.fold(0.0, f64::max));
        println!(
            "| `{path}` | {name} | {status} | {} | {peak:.0} | {late} |",
            shown(took)
        );
    }
}

/// How long after a deadline of `seconds` the server, by its own log, has the answer ready.
fn lateness(path: &str, body: &str, seconds: f64) -> f64 {
    let server = Server::with(&[
        "--log-format=json",
        &format!("--deadline={:.0}us", seconds * 1e6),
    ]);
    server.post(path, &body);
    let line: Value = serde_json::from_str(&server.logged("micros")).unwrap();
    line["micros"].as_f64().unwrap() / 1e6 - seconds
}

/// Sends heavy requests until `end`, pausing only briefly when refused, and returns the statuses.
/// A broken connection is status 0.
fn press(client: &Client, requests: &[Heavy], number: usize, end: Instant) -> Vec<u16> {
    let headers: &[_] = if number.is_multiple_of(2) {
        &[("accept-encoding", "gzip")]
    } else {
        &[]
    };
    let turns = requests
        .iter()
        .cycle()
        .skip(number)
        .take_while(|_| Instant::now() < end);
    let send = |request: &Heavy| {
        let reply = client.try_send("POST", request.path, headers, request.body.as_bytes());
        let status = reply.map_or(0, |reply| reply.status);
        if status == 503 {
            thread::sleep(Duration::from_millis(250));
        }
        status
    };
    turns.map(send).collect()
}

/// Asks 8 x 8 questions that need a search until `end`, and returns their sorted latencies.
fn probe(client: &Client, end: Instant) -> Vec<Duration> {
    let questions = [
        json!({"from": "a1", "to": "h8", "blocked": ["b3"], "path": true, "count": true}),
        json!({"fen": MIDDLEGAME, "from": "b1", "to": "f5", "safety": "en_route", "path": true}),
        json!({"fen": MIDDLEGAME, "from": "b1", "to": "f5", "captures": "any"}),
    ];
    let mut latencies = Vec::new();
    for question in questions
        .iter()
        .cycle()
        .take_while(|_| Instant::now() < end)
    {
        let began = Instant::now();
        assert_eq!(client.ask("/min-steps", question)["reachable"], true);
        latencies.push(began.elapsed());
        thread::sleep(Duration::from_millis(5));
    }
    latencies.sort_unstable();
    latencies
}

/// Returns whether the targets were met.
fn round(name: &str, requests: &[Heavy]) -> bool {
    let server = Server::start();
    let (address, end) = (server.address, Instant::now() + DURATION);
    let mut statuses = BTreeMap::<u16, u32>::new();
    let latencies = thread::scope(|scope| {
        let start =
            |number| scope.spawn(move || press(&Client::new(address), requests, number, end));
        let clients: Vec<_> = (0..CLIENTS).map(start).collect();
        let latencies = probe(&server, end);
        for status in clients
            .into_iter()
            .flat_map(|client| client.join().unwrap())
        {
            *statuses.entry(status).or_default() += 1;
        }
        latencies
    });
    let (p50, p99) = (
        latencies[latencies.len() / 2],
        latencies[latencies.len() * 99 / 100],
    );
    let peak = mebibytes(server.id(), "VmHWM");
    println!(
        "| {name} | {statuses:?} | {peak:.0} | {} | {p50:.1?} | {p99:.1?} |",
        latencies.len()
    );
    peak <= MOST_MEBIBYTES && p99 < MOST_P99
}

pub fn all_at_once() {
    table(
        &format!(
            "{CLIENTS} clients for {DURATION:?}, and beside them 8 x 8 searches, all answered"
        ),
        &[
            "Heavy requests",
            "Their statuses",
            "Peak, MiB",
            "8 x 8 searches",
            "p50",
            "p99",
        ],
    );
    let mut requests = heavy::requests();
    let all = round("all kinds", &requests);
    // The slowest ones hog the lane, and so keep the largest from running.
    requests.retain(|request| {
        !["10,000 slow queries", "64 legs through a maze, counted"].contains(&request.name)
    });
    let largest = round("without the two slowest", &requests);
    assert!(
        all && largest,
        "the targets are {MOST_MEBIBYTES} MiB and a p99 of {MOST_P99:?}"
    );
}
