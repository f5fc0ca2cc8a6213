//! One target among walls, for any piece: layer after layer from the start until one arrives.

use super::canvas::Patch;
use super::stagger::Stagger;
use super::wave::Wave;
use super::{Details, Route};
use crate::board::{Layout, Piece, Setup, Square, bitboard};
use crate::budget::Budget;
use crate::error::Result;

pub(super) fn route(
    setup: &Setup<'_>,
    to: Square,
    details: Details,
    budget: &Budget,
) -> Result<Option<Route>> {
    if matches!(setup.piece, Piece::Knight | Piece::King) {
        return run(Stagger::new(setup, budget)?, setup, to, details, budget);
    }
    let mut wave = Wave::new(setup, budget)?;
    wave.seed(setup.from);
    run(wave, setup, to, details, budget)
}

/// A breadth-first search that has its start in its front.
pub(super) trait Flood {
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

fn run(
    mut flood: impl Flood,
    setup: &Setup<'_>,
    to: Square,
    details: Details,
    budget: &Budget,
) -> Result<Option<Route>> {
    let mut trail = details.path.then(|| Trail::new(flood.layout()));
    let mut distance = 0;
    while !flood.has_reached(to) {
        if flood.front().is_empty() {
            return Ok(None);
        }
        if let Some(trail) = &mut trail {
            trail.mark(flood.front(), distance);
        }
        flood.advance(budget)?;
        distance += 1;
    }
    details.afford_path(distance, budget)?;
    let path = trail.map(|trail| trail.walk_back(&flood, setup, to, distance));
    Ok(Some(Route::new(distance, path)))
}

/// The distance of each square reached, modulo 4. Squares a move apart differ in distance by at
/// most one, so that is enough to tell which neighbour is nearer the start.
struct Trail {
    /// For each tile, its squares by remainder.
    marks: Vec<[u64; 4]>,
}

impl Trail {
    fn new(layout: Layout) -> Self {
        let marks = vec![[0; 4]; layout.len()];
        Self { marks }
    }

    fn mark(&mut self, front: &[Patch], distance: u32) {
        for patch in front {
            self.marks[patch.tile][distance as usize % 4] |= patch.bits;
        }
    }

    fn walk_back(
        &self,
        flood: &impl Flood,
        setup: &Setup<'_>,
        to: Square,
        distance: u32,
    ) -> Vec<Square> {
        let mut path = vec![to];
        let mut at = to;
        for nearer in (0..distance).rev() {
            let is_nearer = |&square: &Square| {
                let square = flood.place(square, nearer);
                self.marks[flood.layout().tile(square)][nearer as usize % 4] & bitboard::bit(square)
                    != 0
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
