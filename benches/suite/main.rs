//! The benchmarks. `docs/performance.md` says what each measures.
//!
//! `cargo bench` runs `search`. Name others to run them: `cargo bench -- growth training`.

mod bare;
mod boards;
mod generated;
mod growth;
mod heavy;
mod http;
mod load;
mod measure;
mod peers;
mod puzzles;
mod search;
#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../../tests/service/server.rs"]
mod server;
mod textbook;
mod training;

const SUITES: [(&str, fn()); 10] = [
    ("search", search::run),
    ("pieces", search::other_pieces),
    ("growth", growth::run),
    ("training", training::run),
    ("textbook", textbook::run),
    ("http", http::throughput),
    ("grid", http::grids),
    ("worst", load::each_alone),
    ("generated", generated::run),
    ("load", load::all_at_once),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        // The suites start these two as child processes.
        ["bare-server"] => bare::serve(),
        ["memory-of", case, side] => growth::print_memory(case, side.parse().unwrap()),
        ["--bench"] => search::run(),
        [ref names @ .., "--bench"] => {
            for name in names {
                let known = SUITES.iter().find(|(known, _)| known == name);
                let (_, run) = known
                    .unwrap_or_else(|| panic!("choose from {:?}", SUITES.map(|suite| suite.0)));
                run();
            }
        }
        // `cargo test --all-targets` times nothing.
        _ => {}
    }
}
