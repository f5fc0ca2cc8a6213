//! Boards and moves as text.

mod fen;
mod grid;
mod moves;
pub(crate) mod movetext;
pub(crate) mod numbering;
pub(crate) mod parse_move;
mod pattern;
mod san;
pub(crate) mod tokens;

pub use grid::MarkedGrid;
pub use moves::{Move, WrittenMove};
pub(crate) use numbering::SECOND_MOVE;
pub(crate) use pattern::{MovePattern, Promotion};
pub use san::Scoresheet;
