//! Breadth-first search among walls for any piece, 64 squares at a time.

use super::canvas::{Canvas, Patch, TILES_PER_BOOKING};
use super::flood::Flood;
use super::spread::Spread;
use crate::board::{Layout, Setup, Square, Tiles};
use crate::budget::Budget;
use crate::error::Result;

pub(super) struct Wave {
    spread: Spread,
    canvas: Canvas,
    front: Vec<Patch>,
}

impl Wave {
    /// A wave with an empty front, over the squares without a wall.
    pub fn new(setup: &Setup<'_>, budget: &Budget) -> Result<Self> {
        let layout = Layout::of(setup.size());
        budget.spend(layout.len() as u64)?;
        Ok(Self {
            spread: Spread::of(setup),
            canvas: Canvas::new(layout, setup.board.free().bits.iter().copied()),
            front: Vec::new(),
        })
    }

    pub fn reset(&mut self, free: &Tiles) {
        self.canvas.reset(free);
        self.front.clear();
    }

    /// Keeps the wave from landing on `square` and from sliding through it.
    pub fn close(&mut self, square: Square) {
        self.canvas.close(square);
    }

    /// Adds `square` to the front, whether or not it is open.
    pub fn seed(&mut self, square: Square) {
        self.close(square);
        self.front.push(Patch::of(square, self.canvas.layout));
    }

    /// On a board of one tile, takes `squares` off the front and lets slides cross them again.
    pub fn withdraw(&mut self, squares: u64) {
        for patch in &mut self.front {
            self.canvas.cells[patch.tile].open |= patch.bits & squares;
            patch.bits &= !squares;
        }
        self.front.retain(|patch| patch.bits != 0);
    }

    #[inline]
    pub fn for_each_in_front(&self, mut visit: impl FnMut(Square)) {
        for patch in &self.front {
            (self.canvas.layout.squares(patch.tile, patch.bits)).for_each(&mut visit);
        }
    }
}

impl Flood for Wave {
    fn layout(&self) -> Layout {
        self.canvas.layout
    }

    fn place(&self, square: Square, _: u32) -> Square {
        square
    }

    fn has_reached(&self, square: Square) -> bool {
        !self.canvas.is_open(square)
    }

    fn advance(&mut self, budget: &Budget) -> Result<()> {
        for patches in self.front.chunks(TILES_PER_BOOKING) {
            budget.spend(self.canvas.paint(|brush| self.spread.paint(brush, patches)))?;
        }
        self.canvas.collect(&mut self.front);
        Ok(())
    }

    fn front(&self) -> &[Patch] {
        &self.front
    }
}
