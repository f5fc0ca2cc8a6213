//! The library against a naive solver that shares no code with it.

mod any_board;
mod chess_library;
mod drills;
mod every_engine;
mod exercises;
mod extremes;
mod forks;
mod interface;
mod lessons;
mod lower_bounds;
mod mailbox;
mod max_moves;
mod naive;
mod naive_chess;
mod no_route;
mod open_boards;
mod positions;
mod puzzles;
mod random;
mod random_chess;
mod readers;
mod review;
mod sets;
mod tours;
mod walls;
mod win_material;
mod work;

/// The squares of a list such as "a1 h8".
fn named(names: &str) -> Vec<knight_steps::Square> {
    let names = names.split_whitespace();
    names.map(|name| name.parse().unwrap()).collect()
}

/// The rounds of a seeded test: `usual`, times the variable `ROUNDS` if that is set.
fn rounds(usual: usize) -> usize {
    usual * std::env::var("ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}
