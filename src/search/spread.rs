//! One move of many squares at once, across the edges of their tiles.
//!
//! The part of a move `(dx, dy)` that ends `right` tiles along and `up` tiles up is the tile's
//! bitboard shifted by `(dx - 8 * right, dy - 8 * up)`. All three kinds of spread rest on that.

#![expect(
    clippy::inline_always,
    reason = "the knight's and king's shifts fold to constants only when inlined"
)]

use super::wave::Patch;
use crate::board::bitboard::{fill, shift};
use crate::board::{Layout, Piece, Setup, Step, Tiles};

#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    /// The squares that may still be reached.
    pub open: u64,
    /// Those of them that the layer in the making has reached.
    fresh: u64,
}

/// The board that a layer is painted on.
pub(super) struct Canvas {
    pub layout: Layout,
    pub cells: Vec<Cell>,
    /// The first `touched_len` are the tiles with fresh squares.
    touched: Vec<u32>,
    touched_len: usize,
}

impl Canvas {
    pub fn new(free: &Tiles) -> Self {
        let mut canvas = Self {
            layout: free.layout,
            cells: Vec::new(),
            touched: vec![0; free.layout.len()],
            touched_len: 0,
        };
        canvas.reset(free);
        canvas
    }

    pub fn reset(&mut self, free: &Tiles) {
        self.cells.clear();
        (self.cells).extend(free.bits.iter().map(|&open| Cell { open, fresh: 0 }));
    }

    /// Moves the fresh squares into `front`, and closes them.
    pub fn collect(&mut self, front: &mut Vec<Patch>) {
        let touched = &self.touched[..std::mem::take(&mut self.touched_len)];
        front.clear();
        front.extend(touched.iter().map(|&tile| {
            let cell = &mut self.cells[tile as usize];
            let bits = std::mem::take(&mut cell.fresh);
            cell.open &= !bits;
            Patch {
                tile: tile as usize,
                bits,
            }
        }));
    }
}

/// A canvas as plain slices and a count, which the compiler can keep in registers.
struct Brush<'a> {
    layout: Layout,
    cells: &'a mut [Cell],
    touched: &'a mut [u32],
    touched_len: usize,
}

impl Brush<'_> {
    /// Has no branch, as walls make any outcome unpredictable. The spare write is in bounds
    /// because the ring of tiles round the board is never touched.
    #[inline(always)]
    fn add(&mut self, tile: usize, bits: u64) {
        let cell = &mut self.cells[tile];
        let reached = bits & cell.open;
        self.touched[self.touched_len] = tile as u32;
        self.touched_len += usize::from(cell.fresh == 0) & usize::from(reached != 0);
        cell.fresh |= reached;
    }
}

pub(super) enum Spread {
    Knight,
    King,
    Leaps(Vec<Leap>),
    Slides(Vec<Step>),
}

/// The part of one jump that ends in one tile.
pub(super) struct Leap {
    right: i32,
    up: i32,
    /// The squares whose jump ends there.
    sources: u64,
    rotation: u32,
}

impl Spread {
    pub fn of(setup: &Setup<'_>) -> Self {
        match setup.piece {
            Piece::Knight => Self::Knight,
            Piece::King => Self::King,
            piece if piece.slides() => Self::Slides(setup.steps.to_vec()),
            _ => Self::Leaps(setup.steps.iter().copied().flat_map(leap_parts).collect()),
        }
    }
}

fn leap_parts((dx, dy): Step) -> impl Iterator<Item = Leap> {
    let parts = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(further_right, further_up)| {
        let right = dx.div_euclid(8) + further_right;
        let up = dy.div_euclid(8) + further_up;
        let (x, y) = (dx - 8 * right, dy - 8 * up);
        Leap {
            right,
            up,
            sources: shift(u64::MAX, (-x, -y)),
            rotation: (8 * y + x).rem_euclid(64) as u32,
        }
    });
    parts.into_iter().filter(|part| part.sources != 0)
}

/// Marks the open squares one move from `patches` as fresh, and returns the work that took.
pub(super) fn paint(spread: &Spread, patches: &[Patch], canvas: &mut Canvas) -> u64 {
    let mut brush = Brush {
        layout: canvas.layout,
        cells: &mut canvas.cells,
        touched: &mut canvas.touched,
        touched_len: canvas.touched_len,
    };
    let work = match spread {
        Spread::Knight => paint_nearby(&mut brush, patches, [(1, 2), (2, 1)]),
        Spread::King => paint_nearby(&mut brush, patches, [(1, 1), (1, 0), (0, 1)]),
        Spread::Leaps(leaps) => paint_leaps(&mut brush, patches, leaps),
        Spread::Slides(steps) => paint_slides(&mut brush, patches, steps),
    };
    canvas.touched_len = brush.touched_len;
    work as u64
}

/// For steps that end in the same tile or a touching one. Each of `steps` stands for its four
/// mirror images.
#[inline(always)]
fn paint_nearby<const N: usize>(
    brush: &mut Brush<'_>,
    patches: &[Patch],
    steps: [Step; N],
) -> usize {
    for &patch in patches {
        paint_column(brush, patch, steps, -1);
        paint_column(brush, patch, steps, 0);
        paint_column(brush, patch, steps, 1);
    }
    patches.len()
}

#[inline(always)]
fn paint_column<const N: usize>(brush: &mut Brush<'_>, patch: Patch, steps: [Step; N], right: i32) {
    let (mut below, mut level, mut above) = (0, 0, 0);
    for (dx, dy) in steps {
        let moved =
            shift(patch.bits, (dx - 8 * right, 0)) | shift(patch.bits, (-dx - 8 * right, 0));
        below |= shift(moved, (0, 8 - dy));
        level |= shift(moved, (0, dy)) | shift(moved, (0, -dy));
        above |= shift(moved, (0, dy - 8));
    }
    brush.add(brush.layout.beside(patch.tile, right, -1), below);
    brush.add(brush.layout.beside(patch.tile, right, 0), level);
    brush.add(brush.layout.beside(patch.tile, right, 1), above);
}

fn paint_leaps(brush: &mut Brush<'_>, patches: &[Patch], leaps: &[Leap]) -> usize {
    let Layout { columns, rows } = brush.layout;
    for patch in patches {
        let (column, row) = (patch.tile % columns, patch.tile / columns);
        for leap in leaps {
            let column = column.wrapping_add_signed(leap.right as isize);
            let row = row.wrapping_add_signed(leap.up as isize);
            if column < columns && row < rows {
                let moved = (patch.bits & leap.sources).rotate_left(leap.rotation);
                brush.add(row * columns + column, moved);
            }
        }
    }
    patches.len() * leaps.len() / 4
}

/// A slide stops at a closed square, since that one has slid on from there itself. So a square
/// is crossed once in each direction, and the whole search is linear in the squares.
fn paint_slides(brush: &mut Brush<'_>, patches: &[Patch], steps: &[Step]) -> usize {
    let mut work = 0;
    let mut pending = Vec::new();
    for &(dx, dy) in steps {
        let exits: &[Step] = match (dx, dy) {
            (0, _) | (_, 0) => &[(dx, dy)],
            _ => &[(dx, 0), (0, dy), (dx, dy)],
        };
        pending.extend_from_slice(patches);
        while let Some(Patch { tile, bits }) = pending.pop() {
            work += 1;
            let filled = fill(bits, brush.cells[tile].open, (dx, dy));
            brush.add(tile, filled);
            for &(right, up) in exits {
                let tile = brush.layout.beside(tile, right, up);
                let bits = shift(filled, (dx - 8 * right, dy - 8 * up)) & brush.cells[tile].open;
                if bits != 0 {
                    pending.push(Patch { tile, bits });
                }
            }
        }
    }
    work
}
