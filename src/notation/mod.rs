//! Boards and moves as text.

mod fen;
mod grid;
mod moves;
mod movetext;
mod san;

pub use grid::MarkedGrid;
pub use moves::{Move, WrittenMove};
pub use san::Scoresheet;
