//! Boards and moves as text.

mod fen;
mod grid;
mod moves;
mod san;

pub use moves::{Move, WrittenMove};
pub use san::Scoresheet;
