//! Distances, routes and counts.
//!
//! `general` can answer every question. The other engines are quicker where they apply, and each
//! has an `applies` that says where that is. `min_steps`, `distances` and `solver` choose among
//! them; callers never do.

mod answer;
mod bfs;
mod distances;
mod general;
mod min_steps;
mod one_mover;
mod one_target;
mod routes;
mod solver;
#[cfg(test)]
mod tests;

pub use answer::{Answer, Details, Leg, PathCount, Reason, Route};
pub use distances::{Distances, distances};
#[cfg(feature = "server")]
pub(crate) use min_steps::board_limit;
pub use min_steps::min_steps;
pub(crate) use routes::Extent;
pub(crate) use solver::Solver;
