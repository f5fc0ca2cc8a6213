//! What can be asked of a route, and what comes back.

use std::fmt;

use num_bigint::BigUint;

use crate::board::Square;
use crate::budget::Meter;
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::rules::LegalMove;

/// What to find out besides the distance. The default is nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Details {
    pub(crate) path: bool,
    pub(crate) count: bool,
    pub(crate) max_paths: Option<u32>,
}

impl Details {
    /// Asks for one shortest path, of at most 100,000 moves. For one mover in a position with no rule of
    /// safety, it obeys [`Safety::NoLoss`](crate::Safety::NoLoss) if any of the shortest does.
    #[must_use]
    pub fn path(mut self, wanted: bool) -> Self {
        self.path = wanted;
        self
    }

    /// Asks for the number of shortest paths.
    #[must_use]
    pub fn count(mut self, wanted: bool) -> Self {
        self.count = wanted;
        self
    }

    /// Asks for up to `most` different shortest routes. `most` is from 1 to 1,000.
    #[must_use]
    pub fn max_paths(mut self, most: u32) -> Self {
        self.max_paths = Some(most);
        self
    }

    #[inline]
    pub(crate) fn check(self) -> Result<()> {
        let message = || format!("`max_paths` must be from 1 to {}", limits::PATHS);
        match self.max_paths {
            Some(0) => Err(Error::invalid(Input::MaxPaths, message())),
            Some(most) if most > limits::PATHS => Err(Error::limit(Input::MaxPaths, message())),
            _ => Ok(()),
        }
    }

    pub(crate) fn needs_all_routes(self) -> bool {
        self.count || self.max_paths.is_some()
    }

    /// If a path is wanted, checks that one of `moves` moves is allowed, and charges for it.
    pub(super) fn charge_for_path(self, moves: u32, meter: &Meter<'_>) -> Result<()> {
        if !self.path && self.max_paths.is_none() {
            return Ok(());
        } else if moves <= limits::PATH_MOVES {
            return meter.spend(1 + 4 * u64::from(moves));
        }
        let message = format!(
            "the path has {moves} moves, and the limit is {}; ask for the distance alone",
            limits::PATH_MOVES
        );
        Err(Error::limit(
            if self.path {
                Input::Path
            } else {
                Input::MaxPaths
            },
            message,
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
    /// If asked for, one shortest path with both its ends. Several movers have only
    /// [`Route::moves`].
    pub path: Option<Vec<Square>>,
    /// If asked for, the number of shortest paths as distinct sequences of moves.
    pub path_count: Option<PathCount>,
    /// For a list of targets, each in the order collected.
    pub legs: Option<Vec<Leg>>,
    /// If asked for, different shortest routes.
    pub paths: Option<Vec<Vec<LegalMove>>>,
    /// Only a search in a position fills this in. Among walls alone no move captures or promotes,
    /// so `Route::moves` makes the moves from the path.
    pub(super) moves: Option<Vec<LegalMove>>,
}

impl Route {
    pub(super) fn new(distance: u32, path: Option<Vec<Square>>) -> Self {
        Self {
            distance,
            path,
            path_count: None,
            legs: None,
            paths: None,
            moves: None,
        }
    }

    /// If a path was asked for, its moves. Unlike the path, they show promotions and who moves.
    #[must_use]
    pub fn moves(&self) -> Option<Vec<LegalMove>> {
        (self.moves.clone()).or_else(|| Some(LegalMove::along(self.path.as_ref()?)))
    }
}

/// A number of paths, exact at any size. It displays in decimal.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PathCount(pub(super) BigUint);

impl PathCount {
    /// The number, if it fits.
    #[must_use]
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl fmt::Display for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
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
    /// No mover can move at all.
    NoLegalMove,
    /// No route is within [`Rules::max_moves`](crate::Rules::max_moves). It says nothing of longer ones.
    BeyondMaxMoves,
    /// The one target is attacked, and the mover may not land on an attacked square.
    TargetAttacked,
    /// None of the above.
    NoRoute,
}

/// The word for it in the service's answers, such as `no_route`.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TargetBlocked(_) => "target_blocked",
            Self::NoLegalMove => "no_legal_move",
            Self::BeyondMaxMoves => "beyond_max_moves",
            Self::TargetAttacked => "target_attacked",
            Self::NoRoute => "no_route",
        })
    }
}
