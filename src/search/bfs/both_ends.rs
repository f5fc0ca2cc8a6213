//! Bidirectional search. Two searches of half the depth visit half the squares or fewer, and an end
//! that is walled in is found out at once.

use super::maze::Maze;
use crate::board::Square;
use crate::budget::Meter;
use crate::error::Result;
use crate::search::answer::{Details, Route};

/// A breadth-first search from one end of a route.
pub(super) trait End {
    /// A measure of the latest layer, which is 0 when the search has died out.
    fn front_len(&self) -> usize;
    /// A square of the front that `other` has reached.
    fn meeting(&self, other: &Self) -> Option<Square>;
    /// From the seed to a square of the front, unless the search has kept no record of that.
    fn path_to(&self, to: Square, maze: &Maze<'_>) -> Option<Vec<Square>>;
    /// Replaces the front by the next layer.
    fn advance(&mut self, meter: &Meter<'_>) -> Result<()>;
}

pub(super) fn find_route<E: End>(
    mut forward: E,
    mut backward: E,
    maze: &Maze<'_>,
    details: Details,
    meter: &Meter<'_>,
) -> Result<Option<Route>> {
    let (mut distance, mut meeting) = (0, forward.meeting(&backward));
    let meeting = loop {
        if let Some(meeting) = meeting {
            break meeting;
        }
        let (smaller, other) = if forward.front_len() <= backward.front_len() {
            (&mut forward, &backward)
        } else {
            (&mut backward, &forward)
        };
        if smaller.front_len() == 0 || distance == maze.most_moves {
            return Ok(None);
        }
        smaller.advance(meter)?;
        (distance, meeting) = (distance + 1, smaller.meeting(other));
    };
    details.charge_for_path(distance, meter)?;
    let whole_path = || {
        let mut path = forward.path_to(meeting, maze)?;
        path.extend(backward.path_to(meeting, maze)?.into_iter().rev().skip(1));
        Some(path)
    };
    let path = details.path.then(whole_path).flatten();
    Ok(Some(Route::new(distance, path)))
}
