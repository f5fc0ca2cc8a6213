//! The tiled search for a rook, a bishop or a queen.

use super::frontier::{Frontier, Marker, Patch, TILES_PER_BOOKING};
use super::maze::Maze;
use super::tiled::TiledBfs;
use crate::board::{Layout, Square, Step};
use crate::budget::Budget;
use crate::error::Result;
use crate::rules::Movement;

pub(super) struct SlideBfs<'a> {
    directions: &'a [Step],
    frontier: Frontier,
    front: Vec<Patch>,
    /// Slides that have crossed into a tile and are yet to go on there.
    entering: Vec<Patch>,
}

impl<'a> SlideBfs<'a> {
    pub fn applies(movement: &Movement) -> bool {
        movement.is_slider()
    }

    pub fn new(maze: &Maze<'a>, budget: &Budget) -> Result<Self> {
        let layout = maze.free.layout;
        budget.spend(layout.len() as u64)?;
        let mut frontier = Frontier::new(layout, maze.free.bits.iter().copied());
        frontier.close(maze.from);
        Ok(Self {
            directions: maze.movement.rides(),
            frontier,
            front: vec![Patch::of(maze.from, layout)],
            entering: Vec::new(),
        })
    }
}

impl TiledBfs for SlideBfs<'_> {
    fn layout(&self) -> Layout {
        self.frontier.layout
    }

    fn place(&self, square: Square, _: u32) -> Square {
        square
    }

    fn front(&self) -> &[Patch] {
        &self.front
    }

    fn has_reached(&self, square: Square) -> bool {
        !self.frontier.is_open(square)
    }

    fn advance(&mut self, budget: &Budget) -> Result<()> {
        for patches in self.front.chunks(TILES_PER_BOOKING) {
            for &direction in self.directions {
                self.entering.extend_from_slice(patches);
                let entering = &mut self.entering;
                // With its direction a constant, a slide takes a third of the instructions.
                budget.spend(self.frontier.mark(|marker| match direction {
                    (-1, -1) => slide::<-1, -1>(marker, entering),
                    (-1, 0) => slide::<-1, 0>(marker, entering),
                    (-1, _) => slide::<-1, 1>(marker, entering),
                    (0, -1) => slide::<0, -1>(marker, entering),
                    (0, _) => slide::<0, 1>(marker, entering),
                    (_, -1) => slide::<1, -1>(marker, entering),
                    (_, 0) => slide::<1, 0>(marker, entering),
                    (_, _) => slide::<1, 1>(marker, entering),
                }))?;
            }
        }
        self.frontier.collect(&mut self.front);
        Ok(())
    }
}

/// Slides on from `patches` until none is left, and returns the work that took.
///
/// A slide stops at a square of an earlier layer, since that one has slid on from there itself. So
/// a square is crossed once in each direction, and the whole search is linear in the squares.
fn slide<const DX: i32, const DY: i32>(marker: &mut Marker<'_>, patches: &mut Vec<Patch>) -> u64 {
    let exits: &[Step] = if DX == 0 || DY == 0 {
        &[(DX, DY)]
    } else {
        &[(DX, 0), (0, DY), (DX, DY)]
    };
    let mut work = 0;
    while let Some(Patch { tile, bits }) = patches.pop() {
        work += 1;
        let filled = bits.fill(marker.cells[tile].open, (DX, DY));
        marker.add([tile], [filled]);
        for &(right, up) in exits {
            let tile = marker.layout.beside(tile, right, up);
            let bits = filled.shift((DX - 8 * right, DY - 8 * up)) & marker.cells[tile].open;
            if bits.any() {
                patches.push(Patch { tile, bits });
            }
        }
    }
    work
}
