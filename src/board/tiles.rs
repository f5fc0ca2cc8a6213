//! A set of squares of a large board, kept as 8 x 8 tiles of one bitboard each.

use super::{Size, Square, bitboard};

/// Where the tiles of a board lie. A ring of empty tiles surrounds them, so every tile of the
/// board has eight neighbours and a search needs no test for the edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout {
    pub columns: usize,
    pub rows: usize,
}

impl Layout {
    pub fn of(size: Size) -> Self {
        Self {
            columns: size.width().div_ceil(8) as usize + 2,
            rows: size.height().div_ceil(8) as usize + 2,
        }
    }

    pub fn len(self) -> usize {
        self.columns * self.rows
    }

    #[inline]
    pub fn tile(self, square: Square) -> usize {
        (square.y as usize / 8 + 1) * self.columns + square.x as usize / 8 + 1
    }

    /// The tile `right` columns and `up` rows from `tile`.
    #[inline]
    pub fn beside(self, tile: usize, right: i32, up: i32) -> usize {
        tile.wrapping_add_signed(up as isize * self.columns as isize + right as isize)
    }

    #[inline]
    pub fn squares(self, tile: usize, bits: u64) -> impl Iterator<Item = Square> {
        let left = (tile % self.columns - 1) as u32 * 8;
        let bottom = (tile / self.columns - 1) as u32 * 8;
        bitboard::squares(bits).map(move |square| Square::new(left + square.x, bottom + square.y))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Tiles {
    pub layout: Layout,
    pub bits: Vec<u64>,
}

impl Tiles {
    pub fn empty(size: Size) -> Self {
        let layout = Layout::of(size);
        let bits = vec![0; layout.len()];
        Self { layout, bits }
    }

    pub fn full(size: Size) -> Self {
        let mut tiles = Self::empty(size);
        for y in (0..size.height()).step_by(8) {
            for x in (0..size.width()).step_by(8) {
                let on_board = bitboard::rectangle(size.width() - x, size.height() - y);
                tiles.bits[tiles.layout.tile(Square::new(x, y))] = on_board;
            }
        }
        tiles
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.bits[self.layout.tile(square)] & bitboard::bit(square) != 0
    }

    #[inline]
    pub fn insert(&mut self, square: Square) {
        self.bits[self.layout.tile(square)] |= bitboard::bit(square);
    }

    #[inline]
    pub fn remove(&mut self, square: Square) {
        self.bits[self.layout.tile(square)] &= !bitboard::bit(square);
    }
}
