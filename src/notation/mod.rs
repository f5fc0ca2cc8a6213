//! Boards and moves as text.

mod fen;
mod grid;
mod moves;
mod movetext;
mod parse_move;
mod pattern;
mod san;
mod tokens;

pub use grid::MarkedGrid;
pub use moves::{Move, WrittenMove};
pub(crate) use pattern::{MovePattern, Promotion};
pub use san::Scoresheet;
