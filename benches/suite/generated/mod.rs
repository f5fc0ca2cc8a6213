//! Seeded requests for every route, each checked against what it was charged.
//!
//! Work is charged by hand, so a forgotten charge is invisible until some request takes far more
//! processor time than its budget shows. `SEEDS=100..200` chooses the requests.

mod requests;

use std::fs;

use serde_json::Value;

use crate::measure::{mebibytes, shown, table};
use crate::server::{Server, command};

const SECONDS_PER_UNIT: f64 = 10e-9;
/// A request fails above this many times its charge, with a little for starting threads and a connection.
const MOST_RATIO: f64 = 8.0;
const FREE_SECONDS: f64 = 0.004;
const MOST_MEBIBYTES: f64 = 64.0;

/// What one request took on a fresh server.
struct Cost {
    seed: u64,
    path: String,
    status: u16,
    seconds: f64,
    charged_seconds: f64,
    mebibytes: f64,
}

impl Cost {
    fn ratio(&self) -> f64 {
        (self.seconds - FREE_SECONDS).max(0.0) / self.charged_seconds
    }

    fn is_within_bounds(&self) -> bool {
        self.ratio() <= MOST_RATIO && self.mebibytes <= MOST_MEBIBYTES && self.status != 500
    }

    fn print(&self) {
        println!(
            "| {} | `{}` | {} | {} | {:.1} | {:.0} |",
            self.seed,
            self.path,
            self.status,
            shown(self.seconds),
            self.ratio(),
            self.mebibytes
        );
    }
}

/// The time that all the threads of a process have spent on a core.
fn processor_seconds(process: u32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap();
    let nanoseconds = threads.filter_map(|thread| {
        let figures = fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        figures.split(' ').next()?.parse::<f64>().ok()
    });
    nanoseconds.sum::<f64>() / 1e9
}

fn measure(seed: u64) -> Cost {
    let (path, body) = requests::generate(seed);
    let server = Server::spawn(
        command()
            .args(["--bind=127.0.0.1:0", "--log-format=json", "--deadline=2s"])
            .env("RUST_LOG", "info,knight_steps::work=debug"),
    );
    server.get("/healthz");
    let at_rest = mebibytes(server.id(), "VmRSS");
    let before = processor_seconds(server.id());
    let reply = server.send(
        "POST",
        &path,
        &[("x-request-id", "measured")],
        body.as_bytes(),
    );
    let seconds = processor_seconds(server.id()) - before;

    server.logged(r#""id":"measured","method""#);
    let work = |line: String| serde_json::from_str::<Value>(&line).ok()?["work"].as_f64();
    // The lanes count a unit for each byte that a request has.
    let charged = body.len() as f64 + server.log().into_iter().filter_map(work).sum::<f64>();
    // The results of a batch are counted against `--answer-memory` instead.
    let results = if path.ends_with("batch") {
        reply.body.len()
    } else {
        0
    };
    Cost {
        seed,
        path,
        status: reply.status,
        seconds,
        charged_seconds: charged * SECONDS_PER_UNIT,
        mebibytes: mebibytes(server.id(), "VmHWM") - at_rest - results as f64 / f64::from(1 << 20),
    }
}

pub fn run() {
    let seeds = std::env::var("SEEDS").unwrap_or("0..1500".into());
    let (first, end) = seeds
        .split_once("..")
        .expect("SEEDS is a range, such as 0..100");
    let mut costs: Vec<Cost> = (first.parse().unwrap()..end.parse().unwrap())
        .map(measure)
        .collect();
    let answered = costs.iter().filter(|cost| cost.status == 200).count();
    table(
        &format!(
            "Of {} generated requests, {answered} answered: the worst by time and by memory, and all that fail",
            costs.len()
        ),
        &[
            "Seed",
            "Route",
            "Status",
            "Processor time",
            "Times its charge",
            "Added MiB",
        ],
    );
    for worst_by in [Cost::ratio as fn(&Cost) -> f64, |cost| cost.mebibytes] {
        costs.sort_by(|a, b| worst_by(b).total_cmp(&worst_by(a)));
        costs
            .iter()
            .filter(|cost| cost.is_within_bounds())
            .take(3)
            .for_each(Cost::print);
    }
    // The machine is noisy, so a request must fail twice.
    costs.retain(|cost| !cost.is_within_bounds() && !measure(cost.seed).is_within_bounds());
    for cost in &costs {
        cost.print();
        println!("  {}", requests::outline(cost.seed));
    }
    assert!(costs.is_empty(), "{} requests broke a bound", costs.len());
}
