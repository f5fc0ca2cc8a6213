//! The library against the naive solvers of `oracle`.

mod against_cozy_chess;
mod any_board;
mod budget;
mod chess_rules;
mod drill_lessons;
mod drill_sets;
mod drills;
mod every_engine;
mod exercises;
mod extreme_arguments;
mod forks;
mod interface;
mod lower_bounds;
mod max_moves;
mod no_route;
mod notation;
mod one_piece_in_positions;
mod open_boards;
mod oracle;
mod review;
mod support;
mod tours;
mod walls;
mod win_material;
