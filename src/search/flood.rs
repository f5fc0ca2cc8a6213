//! One target among walls, for any piece: a wave from the start until it arrives.

use super::wave::{Patch, Wave};
use super::{Details, Route};
use crate::board::{Layout, Setup, Square, bitboard};
use crate::budget::Budget;
use crate::error::Result;

pub(super) fn route(
    setup: &Setup<'_>,
    to: Square,
    details: Details,
    budget: &Budget,
) -> Result<Option<Route>> {
    let mut wave = Wave::new(setup, budget)?;
    let mut trail = details.path.then(|| Trail::new(Layout::of(setup.size())));
    let mut distance = 0;
    wave.seed(setup.from);
    while wave.is_open(to) {
        if wave.front().is_empty() {
            return Ok(None);
        }
        if let Some(trail) = &mut trail {
            trail.mark(wave.front(), distance);
        }
        wave.advance(budget)?;
        distance += 1;
    }
    details.afford_path(distance, budget)?;
    let path = trail.map(|trail| trail.walk_back(setup, to, distance));
    Ok(Some(Route::new(distance, path)))
}

/// The distance of each square reached, modulo 3. Squares a move apart differ in distance by at
/// most one, so that is enough to tell which neighbour is nearer the start.
struct Trail {
    layout: Layout,
    /// For each tile, its squares by remainder.
    marks: Vec<[u64; 3]>,
}

impl Trail {
    fn new(layout: Layout) -> Self {
        let marks = vec![[0; 3]; layout.len()];
        Self { layout, marks }
    }

    fn mark(&mut self, front: &[Patch], distance: u32) {
        for patch in front {
            self.marks[patch.tile][distance as usize % 3] |= patch.bits;
        }
    }

    fn walk_back(&self, setup: &Setup<'_>, to: Square, distance: u32) -> Vec<Square> {
        let mut path = vec![to];
        let mut at = to;
        for nearer in (0..distance as usize).rev() {
            let is_nearer = |&square: &Square| {
                self.marks[self.layout.tile(square)][nearer % 3] & bitboard::bit(square) != 0
            };
            let ray = |&step| {
                setup
                    .line(at, step)
                    .take_while(|&s| !setup.board.is_wall(s))
            };
            let previous = setup.steps.iter().flat_map(ray).find(is_nearer);
            at = previous.expect("a square is reached from one that is a move nearer");
            path.push(at);
        }
        path.reverse();
        path
    }
}
