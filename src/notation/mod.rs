//! Boards and moves as text.

mod fen;
mod grid;
mod moves;
mod movetext;
mod numbering;
mod parse_move;
mod pattern;
mod san;
mod tokens;

pub use grid::MarkedGrid;
pub use moves::{Move, WrittenMove};
pub(crate) use numbering::SECOND_MOVE;
pub(crate) use pattern::{MovePattern, Promotion};
pub use san::Scoresheet;
#[cfg(feature = "server")]
pub(crate) use {movetext::Movetext, numbering::Numbering};
