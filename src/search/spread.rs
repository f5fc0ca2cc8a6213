//! One move of many squares at once, across the edges of their tiles.
//!
//! The part of a move `(dx, dy)` that ends `right` tiles along and `up` tiles up is the tile's
//! bitboard shifted by `(dx - 8 * right, dy - 8 * up)`.

use super::canvas::{Brush, Patch};
use crate::board::bitboard::{fill, shift};
use crate::board::{Layout, Setup, Step};

pub(super) enum Spread {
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
        if setup.piece.slides() {
            return Self::Slides(setup.steps.to_vec());
        }
        let size = setup.size();
        let fits = |tiles: i32, side: u32| tiles.unsigned_abs() < side.div_ceil(8);
        let parts = setup.steps.iter().copied().flat_map(leap_parts);
        Self::Leaps(
            parts
                .filter(|part| fits(part.right, size.width()) && fits(part.up, size.height()))
                .collect(),
        )
    }

    /// Paints the squares one move from `patches`, and returns the work that took.
    pub fn paint(&self, brush: &mut Brush<'_>, patches: &[Patch]) -> u64 {
        match self {
            Self::Leaps(leaps) => paint_leaps(brush, patches, leaps),
            Self::Slides(steps) => paint_slides(brush, patches, steps),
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

fn paint_leaps(brush: &mut Brush<'_>, patches: &[Patch], leaps: &[Leap]) -> u64 {
    let Layout { columns, rows } = brush.layout;
    for patch in patches {
        let (column, row) = (patch.tile % columns, patch.tile / columns);
        for leap in leaps {
            let column = column.wrapping_add_signed(leap.right as isize);
            let row = row.wrapping_add_signed(leap.up as isize);
            let moved = (patch.bits & leap.sources).rotate_left(leap.rotation);
            if moved != 0 && column < columns && row < rows {
                brush.add([row * columns + column], [moved]);
            }
        }
    }
    (patches.len() * leaps.len().div_ceil(8)) as u64
}

/// A slide stops at a closed square, since that one has slid on from there itself. So a square
/// is crossed once in each direction, and the whole search is linear in the squares.
fn paint_slides(brush: &mut Brush<'_>, patches: &[Patch], steps: &[Step]) -> u64 {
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
            brush.add([tile], [filled]);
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
