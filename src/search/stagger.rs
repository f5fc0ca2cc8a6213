//! The wave for a knight or a king, at two to three times the speed.
//!
//! Short steps from one tile end in nine. But if the next layer is kept on a second tiling, half
//! a tile off both ways, they end in four. So the layers alternate between two tilings.
//!
//! A knight's layer is all of one colour. Its tiles leave the other colour out, so that a bit
//! stands for one of two columns and a tile covers 16 x 8 squares.

#![expect(
    clippy::inline_always,
    reason = "these are the bodies of the hottest loop"
)]

use super::canvas::{Brush, Canvas, Patch, TILES_PER_BOOKING};
use super::flood::Flood;
use crate::board::bitboard::shift;
use crate::board::{Layout, Piece, Setup, Size, Square, Tiles};
use crate::budget::Budget;
use crate::error::Result;

const HALF: i32 = 4;
const EVEN_ROWS: u64 = 0x00FF_00FF_00FF_00FF;

pub(super) struct Stagger {
    /// For a knight, the colour of its start; for a king, `None`.
    colour: Option<u32>,
    /// For the even layers and for the odd ones.
    canvases: [Canvas; 2],
    front: Vec<Patch>,
    distance: u32,
}

impl Stagger {
    pub fn new(setup: &Setup<'_>, budget: &Budget) -> Result<Self> {
        let (size, from) = (setup.size(), setup.from);
        budget.spend(Layout::of(size).len() as u64)?;
        let free = setup.board.free();
        let colour = (setup.piece == Piece::Knight).then(|| colour_of(from));
        let canvases = match colour {
            Some(colour) => {
                let narrow = Size::new(size.width().div_ceil(2), size.height())?;
                let [own, other] =
                    [colour, 1 - colour].map(|colour| one_colour(&free, colour, narrow));
                canvases(&own, &other)
            }
            None => canvases(&free, &free),
        };
        let mut stagger = Self {
            colour,
            canvases,
            front: Vec::new(),
            distance: 0,
        };
        let start = stagger.place(from, 0);
        stagger.canvases[0].close(start);
        stagger.front.push(Patch::of(start, stagger.layout()));
        Ok(stagger)
    }
}

impl Flood for Stagger {
    fn layout(&self) -> Layout {
        self.canvases[0].layout
    }

    fn place(&self, square: Square, distance: u32) -> Square {
        let x = if self.colour.is_some() {
            square.x / 2
        } else {
            square.x
        };
        let offset = distance % 2 * HALF as u32;
        Square::new(x + offset, square.y + offset)
    }

    fn front(&self) -> &[Patch] {
        &self.front
    }

    fn has_reached(&self, square: Square) -> bool {
        let parity = self.distance % 2;
        self.colour
            .is_none_or(|colour| colour ^ parity == colour_of(square))
            && !self.canvases[parity as usize].is_open(self.place(square, self.distance))
    }

    fn advance(&mut self, budget: &Budget) -> Result<()> {
        let parity = self.distance % 2;
        let canvas = &mut self.canvases[1 - parity as usize];
        // From a tile back to the bottom left one of the four that it overlaps.
        let back = parity as usize * (canvas.layout.columns + 1);
        let left_rows = self.colour.map(|colour| left_rows(colour ^ parity));
        for patches in self.front.chunks(TILES_PER_BOOKING) {
            budget.spend(patches.len() as u64)?;
            canvas.paint(|brush| {
                for &Patch { tile, bits } in patches {
                    let (below, above) = (tile - back, tile - back + brush.layout.columns);
                    let overlapped = [below, below + 1, above, above + 1];
                    match left_rows {
                        Some(left_rows) => paint_knight(brush, overlapped, bits, left_rows),
                        None => paint_king(brush, overlapped, bits),
                    }
                }
            });
        }
        canvas.collect(&mut self.front);
        self.distance += 1;
        Ok(())
    }
}

/// Paints the four `tiles` that `bits` overlap: left and right below, then left and right above.
#[inline(always)]
fn paint_knight(brush: &mut Brush<'_>, tiles: [usize; 4], bits: u64, left_rows: u64) {
    let side = |dx: i32| {
        let (left, right) = (shift(bits, (dx - 1, 0)), shift(bits, (dx + 1, 0)));
        // Of the two squares one column away, one shares the knight's pair of columns.
        let one = shift(bits, (dx, 0)) | left & left_rows | right & !left_rows;
        let two = left | right;
        (
            one << 16 | two << 24 | two << 40 | one << 48,
            one >> 16 | two >> 24 | two >> 40 | one >> 48,
        )
    };
    let (left, right) = (side(HALF), side(-HALF));
    brush.add(tiles, [left.0, right.0, left.1, right.1]);
}

/// As for the knight. A king can step within its own layer, so that is closed on this tiling too.
#[inline(always)]
fn paint_king(brush: &mut Brush<'_>, tiles: [usize; 4], bits: u64) {
    let (left, right) = (shift(bits, (HALF, 0)), shift(bits, (-HALF, 0)));
    for (tile, still) in tiles
        .into_iter()
        .zip([left << 32, right << 32, left >> 32, right >> 32])
    {
        brush.cells[tile].open &= !still;
    }
    let side = |dx: i32| {
        let wide = shift(bits, (dx - 1, 0)) | shift(bits, (dx, 0)) | shift(bits, (dx + 1, 0));
        (
            wide << 24 | wide << 32 | wide << 40,
            wide >> 24 | wide >> 32 | wide >> 40,
        )
    };
    let (left, right) = (side(HALF), side(-HALF));
    brush.add(tiles, [left.0, right.0, left.1, right.1]);
}

fn colour_of(square: Square) -> u32 {
    (square.x + square.y) % 2
}

/// The rows in which `colour` has the left column of each pair.
fn left_rows(colour: u32) -> u64 {
    if colour == 0 { EVEN_ROWS } else { !EVEN_ROWS }
}

/// The squares of one colour, on a `narrow` board of half the width.
fn one_colour(free: &Tiles, colour: u32, narrow: Size) -> Tiles {
    let left_rows = left_rows(colour);
    let squeezed = |bits: u64| {
        let bits = (bits & left_rows | bits >> 1 & !left_rows) & 0x5555_5555_5555_5555;
        let bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
        (bits | bits >> 2) & 0x0F0F_0F0F_0F0F_0F0F
    };
    let mut tiles = Tiles::empty(narrow);
    let rows = tiles.bits.chunks_mut(tiles.layout.columns);
    for (row, wide_row) in rows.zip(free.bits.chunks(free.layout.columns)) {
        for (tile, &[left, right]) in row[1..].iter_mut().zip(wide_row[1..].as_chunks().0) {
            *tile = squeezed(left) | squeezed(right) << 4;
        }
    }
    tiles
}

/// The second tiling reaches into the ring of tiles at the top and on the right.
fn canvases(even: &Tiles, odd: &Tiles) -> [Canvas; 2] {
    let (layout, columns) = (even.layout, even.layout.columns);
    let overlapped = odd
        .bits
        .array_windows()
        .zip(odd.bits[columns..].array_windows());
    let staggered = overlapped.map(|(&[below_left, below], &[left, own])| {
        shift(own, (HALF, HALF))
            | shift(left, (-HALF, HALF))
            | shift(below, (HALF, -HALF))
            | shift(below_left, (-HALF, -HALF))
    });
    [
        Canvas::new(layout, even.bits.iter().copied()),
        Canvas::new(layout, std::iter::repeat_n(0, columns + 1).chain(staggered)),
    ]
}
