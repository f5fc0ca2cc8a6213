//! Breadth-first search among walls, 64 squares at a time: one layer for each call of `advance`.

use super::spread::{self, Canvas, Spread};
use crate::board::{Layout, Setup, Square, Tiles, bitboard};
use crate::budget::Budget;
use crate::error::Result;

/// Tiles spread between two bookings with the budget.
const TILES_PER_BOOKING: usize = 64;

/// Some squares of one tile.
#[derive(Debug, Clone, Copy)]
pub(super) struct Patch {
    pub tile: usize,
    pub bits: u64,
}

pub(super) struct Wave {
    spread: Spread,
    canvas: Canvas,
    front: Vec<Patch>,
}

impl Wave {
    /// A wave with an empty front, over the squares without a wall.
    pub fn new(setup: &Setup<'_>, budget: &Budget) -> Result<Self> {
        budget.spend(Layout::of(setup.size()).len() as u64)?;
        Ok(Self {
            spread: Spread::of(setup),
            canvas: Canvas::new(&setup.board.free()),
            front: Vec::new(),
        })
    }

    pub fn reset(&mut self, free: &Tiles) {
        self.canvas.reset(free);
        self.front.clear();
    }

    /// Keeps the wave from landing on `square` and from sliding through it.
    pub fn close(&mut self, square: Square) {
        let tile = self.canvas.layout.tile(square);
        self.canvas.cells[tile].open &= !bitboard::bit(square);
    }

    /// Adds `square` to the front, whether or not it is open.
    pub fn seed(&mut self, square: Square) {
        self.close(square);
        self.front.push(Patch {
            tile: self.canvas.layout.tile(square),
            bits: bitboard::bit(square),
        });
    }

    /// On a board of one tile, takes `squares` off the front and lets slides cross them again.
    pub fn withdraw(&mut self, squares: u64) {
        for patch in &mut self.front {
            self.canvas.cells[patch.tile].open |= patch.bits & squares;
            patch.bits &= !squares;
        }
        self.front.retain(|patch| patch.bits != 0);
    }

    /// Replaces the front by the open squares one move from it, and closes those.
    pub fn advance(&mut self, budget: &Budget) -> Result<()> {
        for patches in self.front.chunks(TILES_PER_BOOKING) {
            budget.spend(spread::paint(&self.spread, patches, &mut self.canvas))?;
        }
        self.canvas.collect(&mut self.front);
        Ok(())
    }

    pub fn front(&self) -> &[Patch] {
        &self.front
    }

    #[inline]
    pub fn for_each_in_front(&self, mut visit: impl FnMut(Square)) {
        for patch in &self.front {
            (self.canvas.layout.squares(patch.tile, patch.bits)).for_each(&mut visit);
        }
    }

    pub fn is_open(&self, square: Square) -> bool {
        self.canvas.cells[self.canvas.layout.tile(square)].open & bitboard::bit(square) != 0
    }
}
