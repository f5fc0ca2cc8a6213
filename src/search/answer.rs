//! What can be asked of a route, and what comes back.

use super::PathCount;
use crate::board::Square;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits;

/// What to find out besides the distance. The default is nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Details {
    pub(crate) path: bool,
    pub(crate) count: bool,
    /// In a batch, the moves that its earlier paths have taken.
    pub(crate) batch_moves: u32,
}

impl Details {
    /// Asks for one shortest path, of at most 100,000 moves.
    #[must_use]
    pub fn path(mut self, wanted: bool) -> Self {
        self.path = wanted;
        self
    }

    /// Asks for the number of shortest paths, on a board of at most 256 x 256.
    #[must_use]
    pub fn count(mut self, wanted: bool) -> Self {
        self.count = wanted;
        self
    }

    /// If a path is wanted, checks that one of `moves` moves is allowed, and books it.
    pub(super) fn afford_path(self, moves: u32, budget: &Budget) -> Result<()> {
        if !self.path {
            return Ok(());
        }
        let limit = if moves > limits::PATH_MOVES {
            format!(
                "the limit is {}; ask for the distance alone, without `path` or a picture",
                limits::PATH_MOVES
            )
        } else if self.batch_moves + moves > limits::BATCH_PATH_MOVES {
            format!(
                "those of one batch may have {} in all; split the batch",
                limits::BATCH_PATH_MOVES
            )
        } else {
            return budget.spend(4 * u64::from(moves));
        };
        Err(Error::limit(
            "/path",
            format!("the path has {moves} moves, and {limit}"),
        ))
    }
}

/// The answer of [`min_steps`](crate::min_steps).
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// The goal can be reached.
    Reachable(Route),
    /// It cannot.
    Unreachable(Reason),
}

impl Answer {
    /// The route, if there is one.
    #[must_use]
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Reachable(route) => Some(route),
            Self::Unreachable(_) => None,
        }
    }

    /// The fewest moves, if there is a route.
    #[must_use]
    pub fn distance(&self) -> Option<u32> {
        self.route().map(|route| route.distance)
    }
}

/// A shortest way to the goal.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The fewest moves.
    pub distance: u32,
    /// If asked for, one shortest path with both its ends.
    pub path: Option<Vec<Square>>,
    /// If asked for, the number of shortest paths as distinct sequences of squares.
    pub path_count: Option<PathCount>,
    /// For a list of targets, each in the order collected.
    pub legs: Option<Vec<Leg>>,
}

impl Route {
    pub(super) fn new(distance: u32, path: Option<Vec<Square>>) -> Self {
        Self {
            distance,
            path,
            path_count: None,
            legs: None,
        }
    }
}

/// The part of a route that ends by collecting a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// The target.
    pub to: Square,
    /// The moves since the target before, or 0 if it was collected at once.
    pub distance: u32,
}

/// Why there is no route: the first of these that holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// This target is a wall, an own piece, or an enemy piece that may not be captured.
    TargetBlocked(Square),
    /// The piece cannot move at all.
    NoLegalMove,
    /// The one target is attacked, and the mover may not land on an attacked square.
    TargetAttacked,
    /// None of the above.
    NoRoute,
}
