//! What several tests need to set their cases up.

pub mod convert;
pub mod random_problems;
pub mod random_puzzles;

/// The squares of a list such as "a1 h8".
pub fn named(names: &str) -> Vec<knight_steps::Square> {
    let names = names.split_whitespace();
    names.map(|name| name.parse().unwrap()).collect()
}

/// The rounds of a seeded test: `usual`, times the variable `ROUNDS` if that is set.
pub fn rounds(usual: usize) -> usize {
    usual * std::env::var("ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}
