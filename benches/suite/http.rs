//! Through HTTP on loopback, against a bare axum server. Needs `wrk`.

use std::process::Command;

use knight_steps::Piece;
use serde_json::{Value, json};

use crate::boards::Walls;
use crate::measure::{median, seconds, shown, table};
use crate::server::{Client, Server, command, eventually};
use crate::training::MIDDLEGAME;

const ROUNDS: usize = 7;
const CONNECTIONS: usize = 32;
const BATCH: usize = 1000;
const GRID_SIDE: u32 = 2048;

fn without_request_log() -> Server {
    Server::spawn(
        command()
            .args(["--bind", "127.0.0.1:0"])
            .env("RUST_LOG", "info,knight_steps::request=off"),
    )
}

/// A POST of `body`, or with `null` a GET.
fn requests_a_second(client: &Client, connections: usize, path: &str, body: &Value) -> f64 {
    let script = format!("{}/wrk.lua", env!("CARGO_TARGET_TMPDIR"));
    let lua = format!(
        "wrk.method = 'POST'\nwrk.headers['Content-Type'] = 'application/json'\nwrk.body = [==[{body}]==]"
    );
    let lua = if body.is_null() { "" } else { &lua };
    std::fs::write(&script, lua).unwrap();
    let url = format!("http://{}{path}", client.address);
    let connections = format!("-c{connections}");
    let output = Command::new("wrk")
        .args(["-t1", &connections, "-d2s", "-s", &script, &url])
        .output();
    let report = String::from_utf8(output.expect("wrk is installed").stdout).unwrap();
    assert!(
        !report.contains("Non-2xx") && !report.contains("Socket errors"),
        "{report}"
    );
    let rate = report
        .lines()
        .find_map(|line| line.strip_prefix("Requests/sec:"));
    rate.unwrap().trim().parse().unwrap()
}

/// The medians of two figures and of their ratio. They are taken by turns, so that the machine's
/// moods touch both.
fn by_turns(first: impl Fn() -> f64, second: impl Fn() -> f64) -> [f64; 3] {
    let round = |(first, second): (f64, f64)| [first, second, first / second];
    let rounds: Vec<[f64; 3]> = (0..ROUNDS).map(|_| round((first(), second()))).collect();
    [0, 1, 2].map(|figure| median(rounds.iter().map(|round| round[figure])))
}

fn compare(name: &str, subject: impl Fn() -> f64, yardstick: impl Fn() -> f64) {
    let [subject, yardstick, ratio] = by_turns(subject, yardstick);
    println!("| {name} | {subject:.0} | {yardstick:.0} | {ratio:.2} |");
}

fn request_log_cost(quiet: &Client, query: &Value) {
    let log = format!("{}/requests.log", env!("CARGO_TARGET_TMPDIR"));
    let mut command = command();
    command
        .args(["--bind", "127.0.0.1:0"])
        .stdout(std::fs::File::create(&log).unwrap());
    let mut child = command.spawn().unwrap();
    let address = || {
        let text = std::fs::read_to_string(&log).ok()?;
        text.split_once("http://")?.1.trim().parse().ok()
    };
    eventually("the server listens", || address().is_some());
    let logging = Client::new(address().unwrap());
    let rate = |client: &Client| requests_a_second(client, CONNECTIONS, "/min-steps", query);
    compare(
        "open 8 x 8 with the request log to a file, against without",
        || rate(&logging),
        || rate(quiet),
    );
    child.kill().unwrap();
    child.wait().unwrap();
    std::fs::remove_file(log).unwrap();
}

fn bare_server() -> Server {
    Server::spawn(Command::new(std::env::current_exe().unwrap()).arg("bare-server"))
}

pub fn throughput() {
    let (ours, bare) = (without_request_log(), bare_server());
    let open = json!({"from": "a1", "to": "h8"});
    let middlegame =
        json!({"fen": MIDDLEGAME, "from": "b1", "to": "f5", "safety": "en_route", "path": true});
    let batch = json!({"queries": vec![&open; BATCH]});
    let rate =
        |client: &Client, body: &Value| requests_a_second(client, CONNECTIONS, "/min-steps", body);

    table("Queries a second", &["Case", "Ours", "Yardstick", "Ratio"]);
    compare(
        "open 8 x 8, against bare axum",
        || rate(&ours, &open),
        || rate(&bare, &open),
    );
    let get = |client: &Client, connections: usize| {
        requests_a_second(
            client,
            connections,
            "/min-steps?from=a1&to=h8",
            &Value::Null,
        )
    };
    compare(
        "the same by GET, against bare axum",
        || get(&ours, CONNECTIONS),
        || get(&bare, CONNECTIONS),
    );
    compare(
        "that GET over one connection, against bare axum",
        || get(&ours, 1),
        || get(&bare, 1),
    );
    compare(
        "middlegame with a path, against bare axum",
        || rate(&ours, &middlegame),
        || rate(&bare, &middlegame),
    );
    let batched =
        || requests_a_second(&ours, CONNECTIONS, "/min-steps/batch", &batch) * BATCH as f64;
    compare(
        &format!("batches of {BATCH}, against single requests"),
        batched,
        || rate(&ours, &open),
    );
    request_log_cost(&ours, &open);
}

pub fn grids() {
    let (ours, bare) = (without_request_log(), bare_server());

    table(
        &format!("A grid of {GRID_SIDE} x {GRID_SIDE}, from first byte to answer"),
        &["Board", "Ours", "Textbook behind bare axum", "Ratio"],
    );
    for walls in [Walls::Random(20), Walls::Random(55), Walls::Maze] {
        let grid = walls.grids(GRID_SIDE, Piece::Knight, 1).remove(0);
        let body = json!({"grid": grid, "from": [1, 1], "to": [GRID_SIDE, GRID_SIDE]}).to_string();
        let headers = [("content-type", "application/json")];
        let distance = |client: &Client, path: &str| {
            client.send("POST", path, &headers, body.as_bytes()).json()["distance"].take()
        };
        let expected = distance(&bare, "/grid");
        let time =
            |client: &Client, path: &str| seconds(|| assert_eq!(distance(client, path), expected));
        let [slow, fast, ratio] = by_turns(|| time(&bare, "/grid"), || time(&ours, "/min-steps"));
        println!(
            "| {} | {} | {} | {ratio:.1} x |",
            walls.name(),
            shown(fast),
            shown(slow)
        );
    }
}
