//! The fewest moves a knight, or another piece, needs between squares.
//!
//! ```
//! use knight_steps::{Size, knight_distance};
//!
//! assert_eq!(knight_distance(Size::CHESS, "a1".parse()?, "h8".parse()?)?, Some(6));
//! # Ok::<(), knight_steps::Error>(())
//! ```
//!
//! For anything more, build a [`Board`], put a piece on it with a [`Setup`], and ask:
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
//! | A knight's fewest moves on an open board | [`knight_distance`], [`knight_path`] |
//! | The fewest moves to a square, through several, or to a [`Goal`] such as mate or a fork | [`min_steps`] |
//! | The fewest moves to every square | [`distances`] |
//! | The ways to make exactly a given number of moves | [`walks`] |
//! | Grades and hints for a pupil's moves | [`review`] |
//! | The moves that are allowed next | [`legal_moves`], [`playable_moves`] |
//! | The task and each mistake in words, and the pieces after some moves | [`Description`] |
//! | Moves in SAN, and the FEN after them | [`Scoresheet`] |
//! | New exercises | [`drills`] |
//! | A knight's tour; one among walls or half played | [`tour`], [`finish_tour`] |
//!
//! A *position* is a board made by [`Board::from_fen`]. A *mover* is a piece that may move; all the
//! others stand still.
//!
//! These functions block, so call them from async code through `spawn_blocking`, with a
//! [`Budget`] to stop them. The default feature `server` adds the HTTP service; turn it off to
//! depend on the library alone.
//!
//! # Limits
//!
//! | Question | Longest side of the board |
//! |---|---|
//! | One target for a chess piece on an open board | 1,000,000,000, or infinite |
//! | One target for a knight, king or leaper of up to 100 | The same, if the start, the target and the walls fit a box of 4,096 |
//! | One target for any other piece | 4,096 |
//! | [`distances`], [`tour`] | 1,024 |
//! | Counts and lists of routes to one target | Any, if the squares that a route could reach fit a box of 1,024 |
//! | Lists of targets, [`review`], [`legal_moves`] | 256 |
//! | [`drills`] | 26 |
//! | [`finish_tour`] | 16 |
//!
//! A search that would need more than 64 MiB is refused. `docs/api.md` lists every limit.

mod board;
mod budget;
#[cfg(feature = "server")]
mod coordinates;
#[cfg(feature = "server")]
mod diagram;
mod error;
#[cfg(feature = "server")]
mod http;
mod input;
mod knight;
mod limits;
mod notation;
mod rules;
mod search;
#[cfg(feature = "server")]
mod server;
mod tour;
mod training;
#[cfg(feature = "server")]
mod wire;
mod words;

pub use board::{Board, Color, Piece, Size, Square};
pub use budget::Budget;
pub use error::{Error, ErrorKind, Result};
pub use input::Input;
pub use knight::{knight_distance, knight_path};
pub use notation::{MarkedGrid, Move, Scoresheet, WrittenMove};
pub use rules::{
    Captures, Fault, Goal, LegalMove, Movement, PlacedPiece, Reply, Rules, Safety, Setup,
};
pub use search::{
    Answer, Details, Distances, Leg, PathCount, Reason, Route, Walks, distances, min_steps, walks,
};
// The binary's entry point, and no part of the library's interface.
#[cfg(feature = "server")]
#[doc(hidden)]
pub use server::run;
pub use tour::{Obstacle, Tour, TourPlan, finish_tour, tour};
pub use training::{
    Description, Drill, DrillPlan, Exercise, Graded, Hint, Review, Status, Verdict, drills,
    legal_moves, playable_moves, review,
};
#[cfg(feature = "_fuzzing")]
#[doc(hidden)]
pub use wire::fuzz_request;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
