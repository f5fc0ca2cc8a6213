//! What several tests need to set their cases up.

pub mod convert;
pub mod random_problems;
pub mod random_puzzles;

use std::ops::Mul;

/// The squares of a list such as "a1 h8".
pub fn named(names: &str) -> Vec<knight_steps::Square> {
    let names = names.split_whitespace();
    names.map(|name| name.parse().unwrap()).collect()
}

/// The rounds of a seeded test: `usual`, times the variable `ROUNDS` if that is set.
/// The least number of cases that they must bring up grows in the same way.
pub fn rounds<T: Mul<Output = T> + From<u8>>(usual: T) -> T {
    let factor: u8 = std::env::var("ROUNDS").map_or(1, |factor| factor.parse().unwrap());
    usual * factor.into()
}
