//! The service, with its default settings, under the heaviest requests.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::heavy::{self, Heavy};
use crate::measure::{mebibytes, shown, table};
use crate::server::{Client, Server, command};
use crate::training::MIDDLEGAME;

const CLIENTS: usize = 100;
const STALLED: usize = 1000;
/// The most that the process may keep, this long after a flood.
const MEBIBYTES_AT_REST: f64 = 64.0;
const SECONDS_OF_REST: u32 = 10;
const BUNDLE: &str =
    "GET /assets/swagger-ui-bundle.js HTTP/1.1\r\nHost: test\r\nAccept-Encoding: gzip\r\n\r\n";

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
        let server = default_server();
        let at_rest = mebibytes(server.id(), "VmRSS");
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
        assert!(peak - at_rest <= 64.0, "{name} takes more than 64 MiB");
    }
}

/// The tests' own servers have a longer deadline.
fn default_server() -> Server {
    Server::spawn(command().args(["--bind", "127.0.0.1:0"]))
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
        // Too large for the first small lane.
        json!({"board": 40, "from": [1, 1], "to": [40, 40], "count": true}),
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
        assert_eq!(client.get("/healthz").status, 200);
        thread::sleep(Duration::from_millis(5));
    }
    latencies.sort_unstable();
    latencies
}

/// Sends one request again and again without a pause. It is lighter than `Client`, so that
/// hundreds of them leave the server its share of the cores.
fn hammer(client: &Client, request: &str, end: Instant) -> Vec<u16> {
    let mut stream = BufReader::with_capacity(64 << 10, client.open(""));
    let mut statuses = Vec::new();
    while Instant::now() < end {
        stream.get_mut().write_all(request.as_bytes()).unwrap();
        let lines = stream.by_ref().lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        statuses.push(head[0][9..12].parse().unwrap());
        let length = head
            .iter()
            .find_map(|line| line.strip_prefix("content-length: "));
        let mut body = stream.by_ref().take(length.unwrap().parse().unwrap());
        io::copy(&mut body, &mut io::sink()).unwrap();
    }
    statuses
}

fn post(path: &str, body: &Value) -> String {
    let length = body.to_string().len();
    format!("POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: {length}\r\n\r\n{body}")
}

/// A load, and the targets that the service must meet beside it.
struct Flood<'a> {
    name: &'a str,
    clients: usize,
    /// What the client of a number does until an instant. It returns the statuses that it got.
    client: &'a (dyn Fn(&Client, usize, Instant) -> Vec<u16> + Sync),
    /// What `STALLED` more connections send, by turns. They never read, nor send any more.
    stalled: &'a [&'a str],
    seconds: u64,
    most_mebibytes: f64,
    most_p50_millis: u64,
}

impl Flood<'_> {
    /// Returns whether the targets were met.
    fn run(&self) -> bool {
        let server = default_server();
        server.get("/healthz");
        let stalled = self.stalled.iter().cycle().take(STALLED);
        let stalled: Vec<_> = stalled.map(|sent| server.open_narrow(sent)).collect();
        let (address, client) = (server.address, self.client);
        let end = Instant::now() + Duration::from_secs(self.seconds);
        let mut statuses = BTreeMap::<u16, u32>::new();
        let latencies = thread::scope(|scope| {
            let probing = scope.spawn(|| probe(&server, end));
            let start = |number| scope.spawn(move || client(&Client::new(address), number, end));
            let clients: Vec<_> = (0..self.clients).map(start).collect();
            for status in clients
                .into_iter()
                .flat_map(|client| client.join().unwrap())
            {
                *statuses.entry(status).or_default() += 1;
            }
            probing.join().unwrap()
        });
        let [p50, p99] = [50, 99].map(|percent| latencies[latencies.len() * percent / 100]);
        drop(stalled);
        for _ in 0..SECONDS_OF_REST {
            thread::sleep(Duration::from_secs(1));
            server.get("/healthz");
        }
        let name = self.name;
        let [peak, at_rest] = ["VmHWM", "VmRSS"].map(|figure| mebibytes(server.id(), figure));
        println!("| {name} | {statuses:?} | {peak:.0} | {at_rest:.0} | {p50:.1?} | {p99:.1?} |");
        peak <= self.most_mebibytes
            && at_rest <= MEBIBYTES_AT_REST
            && p50 <= Duration::from_millis(self.most_p50_millis)
    }
}

/// Thirty browsers, each fetching 24 PNGs over six connections.
fn class() {
    let server = default_server();
    let fetch = |number: usize| {
        let client = Client::new(server.address);
        let address = |page: usize| {
            format!(
                "/min-steps?from=a1&to={}{}&format=png",
                char::from(b'b' + (number % 6) as u8),
                page + 4
            )
        };
        (0..4)
            .filter(|&page| client.get(&address(page)).status != 200)
            .count()
    };
    let began = Instant::now();
    let refused: usize = thread::scope(|scope| {
        let clients: Vec<_> = (0..180)
            .map(|number| scope.spawn(move || fetch(number)))
            .collect();
        clients
            .into_iter()
            .map(|client| client.join().unwrap())
            .sum()
    });
    println!(
        "A class: {refused} of 720 pictures refused, in {:.1?}",
        began.elapsed()
    );
    assert_eq!(refused, 0);
}

pub fn all_at_once() {
    class();
    table(
        "Floods, and beside them 8 x 8 searches and health checks, all answered",
        &[
            "Flood",
            "Its statuses",
            "Peak, MiB",
            "At rest, MiB",
            "p50 of a search",
            "p99",
        ],
    );
    let errors = post(
        "/min-steps/batch",
        &json!({"queries": vec![json!({"x": 1}); 2400]}),
    );
    let slow_drills =
        json!({"board": 26, "how_many": 100, "random_targets": 5, "random_blocked": 9});
    let slow_drills = post("/drills", &slow_drills);
    let map = post("/distances", &json!({"board": 150, "from": [1, 1]}));
    let everything = post("/min-steps/batch", &heavy::batch_of_everything());
    let defaults =
        json!({"from": "a1", "to_any": vec!["a1"; 1000], "queries": vec![json!({}); 2000]});
    let defaults = post("/min-steps/batch", &defaults);
    let all = heavy::requests();
    // The slowest ones hog the lane, and so keep the largest from running.
    let mut largest = heavy::requests();
    largest.retain(|request| {
        !["10,000 slow queries", "64 legs through a maze, counted"].contains(&request.name)
    });

    let hungriest = heavy::hungriest();
    let unread = "GET /licenses.txt HTTP/1.1\r\nHost: test\r\n\r\n".repeat(4);
    let (padding, most_of_body) = ("a".repeat(30_000), " ".repeat(31_000));
    let half_sent = format!(
        "POST /min-steps HTTP/1.1\r\nHost: test\r\nX-Pad: {padding}\r\nContent-Length: 32000\r\n\r\n{most_of_body}"
    );

    let usual = Flood {
        name: "100 fetching a gzipped file",
        clients: CLIENTS,
        client: &|client, _, end| hammer(client, BUNDLE, end),
        stalled: &[],
        seconds: 5,
        most_mebibytes: 256.0,
        most_p50_millis: 30,
    };
    #[rustfmt::skip]
    let floods = [
        Flood { ..usual },
        Flood { name: "100 sending batches of 2,400 errors", client: &|client, _, end| hammer(client, &errors, end), ..usual },
        Flood { name: "100 sending batches with 1,000 default targets", client: &|client, _, end| hammer(client, &defaults, end), most_p50_millis: 500, ..usual },
        Flood { name: "4 sending batches with a long body, long results and a large search", clients: 4, client: &|client, _, end| hammer(client, &everything, end), seconds: 20, ..usual },
        Flood { name: "900 asking for slow drills", clients: 900, client: &|client, _, end| hammer(client, &slow_drills, end), most_p50_millis: 200, ..usual },
        Flood { name: "900 asking for a millisecond of work", clients: 900, client: &|client, _, end| hammer(client, &map, end), most_p50_millis: 200, ..usual },
        Flood { name: "1,000 stalled readers", clients: 0, stalled: &[BUNDLE], most_mebibytes: 128.0, ..usual },
        Flood { name: "100 heavy clients and the stalled readers", client: &|client, number, end| press(client, &all, number, end), stalled: &[BUNDLE], seconds: 30, ..usual },
        Flood { name: "the same without the two slowest requests", client: &|client, number, end| press(client, &largest, number, end), stalled: &[BUNDLE], seconds: 30, ..usual },
        Flood { name: "24 sending the hungriest, with 500 stalled readers and 500 half-sent requests", clients: 24, client: &|client, number, end| press(client, &hungriest, number, end), stalled: &[&unread, &half_sent], seconds: 27, ..usual },
    ];
    let missed: Vec<_> = floods
        .iter()
        .filter(|flood| !flood.run())
        .map(|flood| flood.name)
        .collect();
    assert!(missed.is_empty(), "targets were missed beside {missed:?}");
}
