//! Knight's tours: a tour, or the reason why there is none.

mod block;
mod build;
mod links;
mod obstacle;

use std::fmt;

use crate::board::{Size, Square};
use crate::budget::{Budget, Meter};
use crate::error::{Input, Result};
use crate::limits;

/// Which tour is wanted. The default is any tour, from a1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TourPlan {
    pub(crate) from: Option<Square>,
    pub(crate) closed: bool,
}

impl TourPlan {
    /// Fixes the start.
    #[must_use]
    pub fn start(mut self, square: Square) -> Self {
        self.from = Some(square);
        self
    }

    /// Demands that the last square be a knight's move from the first.
    #[must_use]
    pub fn closed(mut self, demanded: bool) -> Self {
        self.closed = demanded;
        self
    }
}

/// The answer of [`tour`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Tour {
    /// Every square once, each a knight's move from the one before.
    Found(Vec<Square>),
    /// There is provably none.
    Impossible(Obstacle),
}

/// Why there is no tour. It displays as a sentence, whose wording may change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Obstacle(&'static str);

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// A knight's tour of an open board, in time linear in its squares.
///
/// ```
/// use knight_steps::{Budget, Size, Tour, TourPlan, tour};
///
/// let closed = TourPlan::default().closed(true);
/// let budget = Budget::unlimited();
/// assert!(matches!(tour(Size::CHESS, closed, &budget)?, Tour::Found(path) if path.len() == 64));
/// assert!(matches!(tour(Size::new(5, 5)?, closed, &budget)?, Tour::Impossible(_)));
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If a side is above 1,024, the start is off the board, or `budget` runs out.
pub fn tour(size: Size, plan: TourPlan, budget: &Budget) -> Result<Tour> {
    let meter = &budget.meter();
    size.check_limit(limits::TOUR_BOARD)?;
    // A board that has a tour has one from its corner.
    let from = plan.from.unwrap_or(Square::new(0, 0));
    size.check_square(from, Input::From)?;
    if size.height() <= size.width() {
        return flat_tour(size, from, plan.closed, meter);
    }
    let mut tour = flat_tour(size.transposed(), from.transposed(), plan.closed, meter)?;
    if let Tour::Found(path) = &mut tour {
        for square in path {
            *square = square.transposed();
        }
    }
    Ok(tour)
}

/// The rest of this module takes boards that are no higher than they are wide.
fn flat_tour(size: Size, from: Square, closed: bool, meter: &Meter<'_>) -> Result<Tour> {
    let against_closed = obstacle::to_closed_tour(size);
    let against = obstacle::to_any_tour(size)
        .or(against_closed.filter(|_| closed))
        .or(obstacle::to_start(size, from));
    match against {
        Some(reason) => Ok(Tour::Impossible(Obstacle(reason))),
        // A closed tour serves every start, so one is built wherever there is one.
        None => build::tour(size, from, against_closed.is_none(), meter).map(Tour::Found),
    }
}
