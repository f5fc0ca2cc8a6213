//! Breadth-first search among walls, for one piece on a large board.

mod both_ends;
mod frontier;
mod maze;
mod queue;
mod short_leaps;
mod slides;
mod trail;
mod whole_board;

pub(super) use maze::Maze;
pub(super) use whole_board::WholeBoardBfs;

use super::answer::{Details, Route};
use crate::board::Role;
use crate::budget::Meter;
use crate::error::Result;
use crate::rules::Movement;
use short_leaps::{Corridor, ShortLeapBfs};

/// The moves beyond the open board's distance that a king's first corridor allows.
const FIRST_SLACK: u32 = 20;

pub(super) fn find_route(
    maze: &Maze<'_>,
    details: Details,
    meter: &Meter<'_>,
) -> Result<Option<Route>> {
    if *maze.movement == Movement::of_role(Role::King)
        && let Some(route) = within_corridors(maze, details, meter)?
    {
        Ok(Some(route))
    } else if short_leaps::applies(maze.movement, details) {
        ShortLeapBfs::new(maze, None, meter)?.find_route(maze, details, meter)
    } else if slides::applies(maze.movement) {
        slides::find_route(maze, details, meter)
    } else {
        queue::find_route(maze, details, meter)
    }
}

/// Iterative deepening for a king: it is allowed a few moves more than on an open board, which
/// leaves a narrow corridor to search. Where the search dies out tells how many it would need.
/// Once the corridor would be most of the board, this gives up.
///
/// A route that it finds is a shortest one: the corridor holds every route of up to `most_moves`,
/// and the search ends at most one move later.
fn within_corridors(maze: &Maze<'_>, details: Details, meter: &Meter<'_>) -> Result<Option<Route>> {
    let Maze { from, to, .. } = *maze;
    let least = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let mut slack = FIRST_SLACK;
    // A limit on moves that ends the search in a corridor would be mistaken for a dead end.
    while slack < least / 3 && least + slack < maze.most_moves {
        let corridor = Corridor {
            to,
            most_moves: least + slack,
        };
        let mut search = ShortLeapBfs::new(maze, Some(corridor), meter)?;
        if let Some(route) = search.find_route(maze, details, meter)? {
            return Ok(Some(route));
        }
        // The slack lasted for `search.distance()` of `least` moves. Scale it up to all of them,
        // with half as much to spare.
        slack = (3 * slack * least / (2 * search.distance())).max(2 * slack);
    }
    Ok(None)
}
