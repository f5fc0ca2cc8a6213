//! Breadth-first search among walls, for one piece on a large board.

mod frontier;
mod maze;
mod queue;
mod slides;
mod staggered;
mod tiled;

pub(super) use maze::Maze;
pub(super) use queue::QueueBfs;

use super::answer::{Details, Route};
use crate::budget::Budget;
use crate::error::Result;
use slides::SlideBfs;
use staggered::StaggeredBfs;

pub(super) fn route(maze: &Maze<'_>, details: Details, budget: &Budget) -> Result<Option<Route>> {
    if StaggeredBfs::applies(maze.movement) {
        tiled::route(StaggeredBfs::new(maze, budget)?, maze, details, budget)
    } else if SlideBfs::applies(maze.movement) {
        tiled::route(SlideBfs::new(maze, budget)?, maze, details, budget)
    } else {
        queue::route(maze, details, budget)
    }
}
