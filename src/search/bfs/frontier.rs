//! For each tile, the squares that a tiled search may still reach, and those of its next layer.

use crate::board::{Bitboard, Layout, Square};

/// Tiles moved between two bookings with the budget.
pub(super) const TILES_PER_BOOKING: usize = 128;

/// Some squares of one tile.
#[derive(Debug, Clone, Copy)]
pub(super) struct Patch {
    pub tile: usize,
    pub bits: Bitboard,
}

impl Patch {
    pub fn of(square: Square, layout: Layout) -> Self {
        Self {
            tile: layout.tile(square),
            bits: Bitboard::of(square),
        }
    }

    pub fn squares(self, layout: Layout) -> impl Iterator<Item = Square> {
        let corner = layout.corner(self.tile);
        (self.bits.squares()).map(move |at| Square::new(corner.x + at.x, corner.y + at.y))
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    /// The squares that may still be reached.
    pub open: Bitboard,
    /// Those of them that the layer in the making has reached.
    fresh: Bitboard,
}

#[derive(Clone)]
pub(super) struct Frontier {
    pub layout: Layout,
    pub cells: Vec<Cell>,
    /// The first `touched_len` are the tiles with fresh squares.
    touched: Vec<u32>,
    touched_len: usize,
}

impl Frontier {
    pub fn new(layout: Layout, open: impl Iterator<Item = Bitboard>) -> Self {
        Self {
            layout,
            cells: open
                .map(|open| Cell {
                    open,
                    fresh: Bitboard::EMPTY,
                })
                .collect(),
            // `Marker::add` writes a few entries past those that it keeps.
            touched: vec![0; layout.len() + 4],
            touched_len: 0,
        }
    }

    pub fn close(&mut self, square: Square) {
        self.cells[self.layout.tile(square)].open &= !Bitboard::of(square);
    }

    pub fn is_open(&self, square: Square) -> bool {
        self.cells[self.layout.tile(square)].open.has(square)
    }

    #[inline]
    pub fn mark<T>(&mut self, moves: impl FnOnce(&mut Marker<'_>) -> T) -> T {
        let mut marker = Marker {
            layout: self.layout,
            cells: &mut self.cells,
            touched: &mut self.touched,
            touched_len: self.touched_len,
        };
        let outcome = moves(&mut marker);
        self.touched_len = marker.touched_len;
        outcome
    }

    /// Moves the fresh squares into `front`, and closes them.
    #[inline]
    pub fn collect(&mut self, front: &mut Vec<Patch>) {
        let touched = &self.touched[..std::mem::take(&mut self.touched_len)];
        let cells = &mut self.cells[..];
        front.clear();
        front.extend(touched.iter().map(|&tile| {
            let cell = &mut cells[tile as usize];
            let bits = std::mem::take(&mut cell.fresh) & cell.open;
            cell.open &= !bits;
            Patch {
                tile: tile as usize,
                bits,
            }
        }));
    }
}

/// A frontier as plain slices and a count, which the compiler can keep in registers.
pub(super) struct Marker<'a> {
    pub layout: Layout,
    pub cells: &'a mut [Cell],
    touched: &'a mut [u32],
    touched_len: usize,
}

impl Marker<'_> {
    /// Marks the open ones of each tile's squares as fresh.
    ///
    /// It has no branch, as walls make any outcome unpredictable.
    #[inline]
    pub fn add<const N: usize>(&mut self, tiles: [usize; N], squares: [Bitboard; N]) {
        let mut is_new = [0; N];
        for index in 0..N {
            let cell = &mut self.cells[tiles[index]];
            let reached = squares[index] & cell.open;
            is_new[index] = usize::from(cell.fresh.is_empty()) & usize::from(reached.any());
            cell.fresh |= reached;
        }
        let touched = &mut self.touched[self.touched_len..][..N];
        let mut added = 0;
        for index in 0..N {
            touched[added] = tiles[index] as u32;
            added += is_new[index];
        }
        self.touched_len += added;
    }
}
