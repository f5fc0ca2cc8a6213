//! The tiled search for a knight, a king or another piece of short leaps.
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

use super::frontier::{Frontier, Marker, Patch, TILES_PER_BOOKING};
use super::maze::Maze;
use super::trail::Trail;
use crate::board::{Bitboard, Layout, Role, Size, Square, Step, Tiles};
use crate::budget::Meter;
use crate::error::Result;
use crate::rules::Movement;
use crate::search::answer::{Details, Route};

const HALF: i32 = 4;
/// From a tile to each of the four that it overlaps: left and right below, then left and right above.
const OVERLAPS: [Step; 4] = [(HALF, HALF), (-HALF, HALF), (HALF, -HALF), (-HALF, -HALF)];
const EVEN_ROWS: Bitboard = Bitboard(0x00FF_00FF_00FF_00FF);

/// A path is found by walking back, which takes moves that can be undone.
pub(super) fn applies(movement: &Movement, details: Details) -> bool {
    movement.rides().is_empty()
        && movement.longest_step() < HALF as u32
        && (!details.path || movement.is_reversible())
}

pub(super) struct ShortLeapBfs {
    /// For a knight, the colour of its start; for any other piece, `None`.
    colour: Option<u32>,
    /// For a piece that is neither a knight nor a king.
    leaps: Vec<Leap>,
    /// For the even layers and for the odd ones.
    frontiers: [Frontier; 2],
    front: Vec<Patch>,
    distance: u32,
    corridor: Option<Corridor>,
}

/// Confines a king to the tiles from which it could still reach `to` within `most_moves` in all.
#[derive(Clone, Copy)]
pub(super) struct Corridor {
    pub to: Square,
    pub most_moves: u32,
}

impl ShortLeapBfs {
    pub fn distance(&self) -> u32 {
        self.distance
    }

    pub fn new(maze: &Maze<'_>, corridor: Option<Corridor>, meter: &Meter<'_>) -> Result<Self> {
        let (size, free, from) = (maze.size, maze.free, maze.from);
        meter.spend(free.layout.len() as u64)?;
        let colour = (*maze.movement == Movement::of_role(Role::Knight)).then(|| colour_of(from));
        let frontiers = match colour {
            Some(colour) => {
                let narrow = Size::new(size.width().div_ceil(2), size.height())?;
                let [own, other] =
                    [colour, 1 - colour].map(|colour| one_colour(free, colour, narrow));
                frontiers(&own, &other)
            }
            None => frontiers(free, free),
        };
        let is_special = colour.is_some() || *maze.movement == Movement::of_role(Role::King);
        let leaps = if is_special {
            &[]
        } else {
            maze.movement.leaps()
        };
        let mut search = Self {
            colour,
            leaps: leaps.iter().copied().map(Leap::new).collect(),
            frontiers,
            front: Vec::new(),
            distance: 0,
            corridor,
        };
        let start = search.place(from, 0);
        search.frontiers[0].close(start);
        search.front.push(Patch::of(start, search.layout()));
        Ok(search)
    }

    pub fn find_route(
        &mut self,
        maze: &Maze<'_>,
        details: Details,
        meter: &Meter<'_>,
    ) -> Result<Option<Route>> {
        let mut trail = details.path.then(|| Trail::new(self.layout()));
        while !self.has_reached(maze.to) {
            if self.front.is_empty() {
                return Ok(None);
            }
            if let Some(trail) = &mut trail {
                trail.add(&self.front);
            }
            self.advance(meter)?;
        }
        details.charge_for_path(self.distance, meter)?;
        let place = |square: Square, distance: u32| self.place(square, distance);
        let path = trail.map(|trail| trail.walk_back(maze.to, maze, place));
        Ok(Some(Route::new(self.distance, path)))
    }

    fn layout(&self) -> Layout {
        self.frontiers[0].layout
    }

    /// Where `square` lies among the patches of the layer at `distance`.
    fn place(&self, square: Square, distance: u32) -> Square {
        let x = if self.colour.is_some() {
            square.x / 2
        } else {
            square.x
        };
        let offset = distance % 2 * HALF as u32;
        Square::new(x + offset, square.y + offset)
    }

    /// Whether `square`, which is no wall and was in no earlier layer, is in the front.
    fn has_reached(&self, square: Square) -> bool {
        let parity = self.distance % 2;
        self.colour
            .is_none_or(|colour| colour ^ parity == colour_of(square))
            && !self.frontiers[parity as usize].is_open(self.place(square, self.distance))
    }

    fn advance(&mut self, meter: &Meter<'_>) -> Result<()> {
        let parity = self.distance % 2;
        let frontier = &mut self.frontiers[1 - parity as usize];
        // From a tile back to the bottom left one of the four that it overlaps.
        let columns = frontier.layout.columns;
        let back = parity as usize * (columns + 1);
        let left_rows = self.colour.map(|colour| left_rows(colour ^ parity));
        for patches in self.front.chunks(TILES_PER_BOOKING) {
            meter.spend(patches.len() as u64)?;
            let overlaps = |&Patch { tile, bits }: &Patch| {
                let below = tile - back;
                (
                    [below, below + 1, below + columns, below + columns + 1],
                    bits,
                )
            };
            let patches = patches.iter().map(overlaps);
            frontier.mark(|marker| match (left_rows, &self.leaps[..]) {
                (Some(rows), _) => {
                    patches.for_each(|(tiles, bits)| move_knights(marker, tiles, bits, rows));
                }
                (None, []) => patches.for_each(|(tiles, bits)| move_kings(marker, tiles, bits)),
                (None, leaps) => {
                    patches.for_each(|(tiles, bits)| move_leapers(marker, tiles, bits, leaps));
                }
            });
        }
        frontier.collect(&mut self.front);
        self.distance += 1;
        if let Some(Corridor { to, most_moves }) = self.corridor {
            let (to, columns) = (self.place(to, self.distance), self.layout().columns as u32);
            // From the nearest square of a tile, whose row or column counts from the ring.
            let gap = |tiles: u32, to: u32| {
                (8 * tiles)
                    .saturating_sub(to + 8)
                    .max((to + 1).saturating_sub(8 * tiles))
            };
            self.front.retain(|patch| {
                let (column, row) = (patch.tile as u32 % columns, patch.tile as u32 / columns);
                self.distance + gap(column, to.x).max(gap(row, to.y)) <= most_moves
            });
        }
        Ok(())
    }
}

/// Marks the moves of `bits` on the four `tiles` that it overlaps: left and right below, then left
/// and right above. The other tiling is 4 rows (32 bits) off, so `<< 32` would carry `bits` unmoved
/// onto a tile below and `>> 32` onto one above, and each 8 more or less moves them by a row.
#[inline(always)]
fn move_knights(marker: &mut Marker<'_>, tiles: [usize; 4], bits: Bitboard, left_rows: Bitboard) {
    let side = |dx: i32| {
        let (left, right) = (bits.shift((dx - 1, 0)), bits.shift((dx + 1, 0)));
        // Of the two squares one column away, one shares the knight's pair of columns.
        let one = bits.shift((dx, 0)) | left & left_rows | right & !left_rows;
        let two = left | right;
        (
            one << 16 | two << 24 | two << 40 | one << 48,
            one >> 16 | two >> 24 | two >> 40 | one >> 48,
        )
    };
    let (left, right) = (side(HALF), side(-HALF));
    marker.add(tiles, [left.0, right.0, left.1, right.1]);
}

/// A piece that does not change colour with every move can step within its own layer. So that layer
/// is closed on the next tiling too.
#[inline(always)]
fn close_layer(marker: &mut Marker<'_>, tiles: [usize; 4], bits: Bitboard) {
    for (tile, overlap) in tiles.into_iter().zip(OVERLAPS) {
        marker.cells[tile].open &= !bits.shift(overlap);
    }
}

/// `Bitboard::shift` to each of `OVERLAPS` and a leap further, worked out in advance. It comes to a
/// rotation and a mask, and the tiles below and above share their rotation.
struct Leap {
    rotations: [u32; 2],
    masks: [Bitboard; 4],
}

impl Leap {
    fn new((dx, dy): Step) -> Self {
        let steps = OVERLAPS.map(|(x, y)| (x + dx, y + dy));
        Self {
            rotations: [steps[0], steps[1]].map(|(x, y)| (8 * y + x).rem_euclid(64) as u32),
            masks: steps.map(|step| (!Bitboard::EMPTY).shift(step)),
        }
    }
}

/// As for the knight.
#[inline(always)]
fn move_leapers(marker: &mut Marker<'_>, tiles: [usize; 4], bits: Bitboard, leaps: &[Leap]) {
    close_layer(marker, tiles, bits);
    let mut reached = [Bitboard::EMPTY; 4];
    for Leap { rotations, masks } in leaps {
        for side in 0..4 {
            reached[side] |= Bitboard(bits.0.rotate_left(rotations[side % 2])) & masks[side];
        }
    }
    marker.add(tiles, reached);
}

/// As for the knight.
#[inline(always)]
fn move_kings(marker: &mut Marker<'_>, tiles: [usize; 4], bits: Bitboard) {
    close_layer(marker, tiles, bits);
    let side = |dx: i32| {
        let wide = bits.shift((dx - 1, 0)) | bits.shift((dx, 0)) | bits.shift((dx + 1, 0));
        (
            wide << 24 | wide << 32 | wide << 40,
            wide >> 24 | wide >> 32 | wide >> 40,
        )
    };
    let (left, right) = (side(HALF), side(-HALF));
    marker.add(tiles, [left.0, right.0, left.1, right.1]);
}

fn colour_of(square: Square) -> u32 {
    (square.x + square.y) % 2
}

/// The rows in which `colour` has the left column of each pair.
fn left_rows(colour: u32) -> Bitboard {
    if colour == 0 { EVEN_ROWS } else { !EVEN_ROWS }
}

/// The squares of one colour, on a `narrow` board of half the width.
fn one_colour(free: &Tiles, colour: u32, narrow: Size) -> Tiles {
    let left_rows = left_rows(colour);
    let squeezed = |bits: Bitboard| {
        let bits = (bits & left_rows | bits >> 1 & !left_rows) & Bitboard(0x5555_5555_5555_5555);
        let bits = (bits | bits >> 1) & Bitboard(0x3333_3333_3333_3333);
        (bits | bits >> 2) & Bitboard(0x0F0F_0F0F_0F0F_0F0F)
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
fn frontiers(even: &Tiles, odd: &Tiles) -> [Frontier; 2] {
    let (layout, columns) = (even.layout, even.layout.columns);
    let overlapped = odd
        .bits
        .array_windows()
        .zip(odd.bits[columns..].array_windows());
    let staggered = overlapped.map(|(&[below_left, below], &[left, own])| {
        own.shift((HALF, HALF))
            | left.shift((-HALF, HALF))
            | below.shift((HALF, -HALF))
            | below_left.shift((-HALF, -HALF))
    });
    [
        Frontier::new(layout, even.bits.iter().copied()),
        Frontier::new(
            layout,
            std::iter::repeat_n(Bitboard::EMPTY, columns + 1).chain(staggered),
        ),
    ]
}
