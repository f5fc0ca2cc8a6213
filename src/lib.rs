//! The fewest moves a knight, or another piece, needs between squares.
//!
//! Build a [`Board`], put a piece on it with a [`Setup`], and ask:
//!
//! ```
//! use knight_steps::{Board, Budget, Details, Goal, Rules, Setup, Size, min_steps};
//!
//! let board = Board::open(Size::CHESS).with_walls(["c3".parse()?])?;
//! let setup = Setup::new(&board, "b1".parse()?, Rules::default())?;
//! let goal = Goal::To("b5".parse()?);
//! let answer = min_steps(&setup, &goal, Details::default().path(true), &Budget::unlimited())?;
//!
//! let route = answer.route().expect("b5 can be reached");
//! assert_eq!(route.distance, 2);
//! assert_eq!(route.path, Some(vec!["b1".parse()?, "a3".parse()?, "b5".parse()?]));
//! # Ok::<(), knight_steps::Error>(())
//! ```
//!
//! | Question | Function |
//! |---|---|
//! | The fewest moves to a square, or through several | [`min_steps`] |
//! | The fewest moves to every square | [`distances`] |
//! | Grades and hints for a pupil's moves | [`review`] |
//! | New exercises | [`drills`] |
//! | A knight's tour | [`tour`] |
//!
//! These functions block, so call them from async code through `spawn_blocking`, with a
//! [`Budget`] to stop them. The default feature `server` adds the HTTP service; turn it off to
//! depend on the library alone.

#![cfg_attr(
    not(feature = "server"),
    expect(dead_code, reason = "only the service needs some helpers")
)]

#[cfg(feature = "server")]
mod api;
mod board;
mod budget;
#[cfg(feature = "server")]
mod diagram;
mod error;
mod limits;
mod search;
#[cfg(feature = "server")]
mod server;
mod tour;
mod training;

#[cfg(fuzzing)]
pub use api::fuzz_request;
pub use board::{Board, Captures, Color, Fault, Goal, Piece, Rules, Safety, Setup, Size, Square};
pub use budget::Budget;
pub use error::{Error, ErrorKind};
pub use search::{Answer, Details, Distances, Leg, PathCount, Reason, Route, distances, min_steps};
// The binary's entry point, and no part of the library's interface.
#[cfg(feature = "server")]
#[doc(hidden)]
pub use server::run;
pub use tour::{Obstacle, Tour, TourPlan, tour};
pub use training::{Drill, DrillPlan, Graded, Hint, Move, Review, Status, Verdict, drills, review};
