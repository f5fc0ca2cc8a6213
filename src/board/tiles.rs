//! A set of squares of a large board, kept as 8 x 8 tiles of one bitboard each.

use super::bitboard::Bitboard;
use super::size::Size;
use super::square::Square;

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

    /// The bottom left square of a tile that is not of the border.
    #[inline]
    pub fn corner(self, tile: usize) -> Square {
        let (column, row) = (tile % self.columns - 1, tile / self.columns - 1);
        Square::new(8 * column as u32, 8 * row as u32)
    }

    /// The tile `right` columns and `up` rows from `tile`.
    #[inline]
    pub fn beside(self, tile: usize, right: i32, up: i32) -> usize {
        tile.wrapping_add_signed(up as isize * self.columns as isize + right as isize)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Tiles {
    pub layout: Layout,
    pub bits: Vec<Bitboard>,
}

impl Tiles {
    pub fn empty(size: Size) -> Self {
        let layout = Layout::of(size);
        let bits = vec![Bitboard::EMPTY; layout.len()];
        Self { layout, bits }
    }

    pub fn full(size: Size) -> Self {
        let mut tiles = Self::empty(size);
        let columns = tiles.layout.columns;
        let rows = tiles.bits.chunks_mut(columns).skip(1);
        for (row, y) in rows.zip((0..size.height()).step_by(8)) {
            row[1..columns - 2].fill(Bitboard::rectangle(8, size.height() - y));
            row[columns - 2] = Bitboard::rectangle((size.width() - 1) % 8 + 1, size.height() - y);
        }
        tiles
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.bits[self.layout.tile(square)].has(square)
    }

    #[inline]
    pub fn remove(&mut self, square: Square) {
        self.bits[self.layout.tile(square)] &= !Bitboard::of(square);
    }
}
