//! The real binary, on a free port, through HTTP.

mod addresses;
mod connections;
mod deployment;
mod documents;
mod exercises;
mod explaining;
mod licenses;
mod limits;
mod observing;
mod pasted;
mod pictures;
mod process;
mod reading;
mod real_games;
mod routes;
mod server;
mod stalling;

/// The size of a test: `usual`, times the variable `ROUNDS` if that is set.
fn rounds(usual: usize) -> usize {
    usual * std::env::var("ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}
