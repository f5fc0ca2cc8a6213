//! Boards and moves as text.

#[cfg(feature = "server")]
mod coordinates;
mod fen;
mod grid;
mod moves;
mod san;

#[cfg(feature = "server")]
pub(crate) use coordinates::{Axes, Coordinates};
pub use moves::{Move, WrittenMove};
pub use san::Scoresheet;
