//! Naive solvers that share no code with the library.

pub mod chess;
pub mod mailbox;
pub mod one_piece;
