//! Breadth-first search on tiles of 8 x 8 squares, each moved as one bitboard: what its two kinds
//! share.

use super::frontier::Patch;
use super::maze::Maze;
use crate::board::{Bitboard, Layout, Square};
use crate::budget::Budget;
use crate::error::Result;
use crate::rules::Movement;
use crate::search::answer::{Details, Route};

/// A path is found by walking back, which takes moves that can be undone.
pub(super) fn applies(movement: &Movement, details: Details) -> bool {
    !details.path || movement.is_reversible()
}

/// A search that has its start in its front.
pub(super) trait TiledBfs {
    /// The tiles that its patches refer to.
    fn layout(&self) -> Layout;
    /// Where `square` lies among the patches of the layer at `distance`.
    fn place(&self, square: Square, distance: u32) -> Square;
    fn front(&self) -> &[Patch];
    /// Whether `square`, which is no wall and was in no earlier layer, is in the front.
    fn has_reached(&self, square: Square) -> bool;
    /// Replaces the front by the next layer.
    fn advance(&mut self, budget: &Budget) -> Result<()>;
}

pub(super) fn route(
    search: &mut impl TiledBfs,
    maze: &Maze<'_>,
    details: Details,
    budget: &Budget,
) -> Result<Option<Route>> {
    let mut trail = details.path.then(|| Trail::new(search.layout()));
    let mut distance = 0;
    while !search.has_reached(maze.to) {
        if search.front().is_empty() {
            return Ok(None);
        }
        if let Some(trail) = &mut trail {
            trail.mark(search.front(), distance);
        }
        search.advance(budget)?;
        distance += 1;
    }
    details.afford_path(distance, budget)?;
    let path = trail.map(|trail| trail.walk_back(search, maze, distance));
    Ok(Some(Route::new(distance, path)))
}

/// The distance of each square reached, modulo 4. Squares a move apart differ in distance by at
/// most one, so that is enough to tell which neighbour is nearer the start.
struct Trail {
    /// For each tile, its squares by remainder.
    marks: Vec<[Bitboard; 4]>,
}

impl Trail {
    fn new(layout: Layout) -> Self {
        let marks = vec![[Bitboard::EMPTY; 4]; layout.len()];
        Self { marks }
    }

    fn mark(&mut self, front: &[Patch], distance: u32) {
        for patch in front {
            self.marks[patch.tile][distance as usize % 4] |= patch.bits;
        }
    }

    fn walk_back(&self, search: &impl TiledBfs, maze: &Maze<'_>, distance: u32) -> Vec<Square> {
        let (mut path, mut at) = (vec![maze.to], maze.to);
        for nearer in (0..distance).rev() {
            let is_nearer = |&square: &Square| {
                let square = search.place(square, nearer);
                self.marks[search.layout().tile(square)][nearer as usize % 4].has(square)
            };
            let is_wall = |square: Square| !maze.free.contains(square);
            let previous = maze
                .movement
                .destinations(maze.size, at, is_wall)
                .find(is_nearer);
            at = previous.expect("a square is reached from one that is a move nearer");
            path.push(at);
        }
        path.reverse();
        path
    }
}
