//! Distances, routes and counts.
//!
//! `general`, an A* over the legal moves, takes any movers and any goal, within its limit on states.
//! The other engines are quicker where they apply, and reach larger boards. Callers never choose one:
//!
//! | Question | Chosen in | Engine |
//! |---|---|---|
//! | One square, with no position, `count` or `max_paths` | `min_steps` | `walls_only`, as below |
//! | … a chess piece on an open board | `walls_only` | `walls_only::formula` |
//! | … a knight or king on a large board, as a first try | `walls_only` | `walls_only::knight_king_astar` |
//! | … any other | `bfs` | `bfs::short_leaps`, `bfs::slides`, else `bfs::queue` |
//! | One square with `count` or `max_paths`, on a large board | `min_steps` | `walls_only` for the distance, then as below within its region |
//! | Any other, with one mover that is no pawn | `solver` | `one_mover::layers` or `one_mover::table`; with many targets `general` is tried first |
//! | A pawn, or several movers | `solver` | `general` |
//! | Every square | `distances` | `bfs::whole_board`; in a position `one_mover::layers` or `general` |

mod answer;
mod bfs;
mod careful;
mod distances;
mod general;
mod giving_up;
mod min_steps;
mod one_mover;
mod routes;
mod solver;
#[cfg(test)]
mod tests;
mod walks;
mod walls_only;

pub use answer::{Answer, Details, Leg, PathCount, Reason, Route};
pub(crate) use careful::avoid_losses;
pub use distances::{Distances, distances};
pub use min_steps::min_steps;
pub(crate) use routes::{Extent, Scope, ShortestRoutes};
pub(crate) use solver::Solver;
pub use walks::{Walks, walks};
pub(crate) use {distances::metered_distances, min_steps::metered_min_steps};
