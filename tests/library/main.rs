//! The library against a naive solver that shares no code with it.

mod chess_library;
mod drills;
mod naive;
mod open_boards;
mod positions;
mod random;
mod readers;
mod review;
mod tours;
mod walls;
mod work;
