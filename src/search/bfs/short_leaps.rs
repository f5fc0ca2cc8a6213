//! Bit-parallel breadth-first search for a knight, a king or another piece of short leaps.
//!
//! The board is cut into tiles of 8 x 8, and a few shifts move all the squares of a tile at once.
//! Leaps from one tile can reach nine tiles. But if the next layer is kept on a second tiling, half a
//! tile off both ways, they reach only four. So the layers alternate between the two tilings.
//!
//! ```text
//! +-------+-------+
//! | 2     |     3 |    A tile of this layer is in the middle. A leap of up to 3 from
//! |   +---|---+   |    it ends in one of the four tiles of the other tiling, which
//! +---|---+---|---+    are always listed in this order.
//! |   +---|---+   |
//! | 0     |     1 |
//! +-------+-------+
//! ```
//!
//! A knight's layer is all of one colour. Its tiles leave the other colour out, so that a bit stands
//! for a pair of columns and a tile covers 16 x 8 squares. Which column of the pair is meant
//! alternates from row to row:
//!
//! ```text
//! columns  0 1  2 3  4 5        bits  0 1 2
//! row 1    . d  . e  . f              d e f    a "right row"
//! row 0    a .  b .  c .              a b c    a "left row"
//! ```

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
/// The shifts that carry a square of a tile into the coordinates of each of the four that it overlaps.
const OVERLAPS: [Step; 4] = [(HALF, HALF), (-HALF, HALF), (HALF, -HALF), (-HALF, -HALF)];
const EVEN_ROWS: Bitboard = Bitboard(0x00FF_00FF_00FF_00FF);

/// A path is found by walking back, which takes moves that can be undone.
pub(super) fn applies(movement: &Movement, details: Details) -> bool {
    movement.rides().is_empty()
        && movement.longest_step() < HALF as u32
        && (!details.path || movement.is_reversible())
}

/// The knight and the king have loops of their own.
enum Leaper {
    /// With the colour of its start, as `colour_of` gives it.
    Knight {
        start_colour: u32,
    },
    King,
    Other(Vec<Leap>),
}

pub(super) struct ShortLeapBfs {
    leaper: Leaper,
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
        let Maze {
            size,
            free,
            from,
            movement,
            ..
        } = *maze;
        meter.spend(free.layout.len() as u64)?;
        let leaper = if *movement == Movement::of_role(Role::Knight) {
            Leaper::Knight {
                start_colour: colour_of(from),
            }
        } else if *movement == Movement::of_role(Role::King) {
            Leaper::King
        } else {
            Leaper::Other(movement.leaps().iter().copied().map(Leap::new).collect())
        };
        let frontiers = match leaper {
            Leaper::Knight { start_colour } => {
                let narrow = Size::new(size.width().div_ceil(2), size.height())?;
                let even = one_colour(free, start_colour, narrow);
                let odd = one_colour(free, 1 - start_colour, narrow);
                frontiers(&even, &odd)
            }
            Leaper::King | Leaper::Other(_) => frontiers(free, free),
        };
        let mut search = Self {
            leaper,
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
            if self.front.is_empty() || self.distance == maze.most_moves {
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
        let x = match self.leaper {
            Leaper::Knight { .. } => square.x / 2,
            Leaper::King | Leaper::Other(_) => square.x,
        };
        let offset = distance % 2 * HALF as u32;
        Square::new(x + offset, square.y + offset)
    }

    /// Whether `square`, which is no wall and was in no earlier layer, is in the front.
    fn has_reached(&self, square: Square) -> bool {
        let parity = self.distance % 2;
        if let Leaper::Knight { start_colour } = self.leaper
            && colour_of(square) != (start_colour + parity) % 2
        {
            return false;
        }
        !self.frontiers[parity as usize].is_open(self.place(square, self.distance))
    }

    fn advance(&mut self, meter: &Meter<'_>) -> Result<()> {
        let parity = self.distance % 2;
        let frontier = &mut self.frontiers[1 - parity as usize];
        // From a tile back to the bottom left one of the four that it overlaps.
        let columns = frontier.layout.columns;
        let back = parity as usize * (columns + 1);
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
            frontier.mark(|marker| match &self.leaper {
                Leaper::Knight { start_colour } => {
                    let rows = left_rows((start_colour + parity) % 2);
                    patches.for_each(|(tiles, bits)| move_knights(marker, tiles, bits, rows));
                }
                Leaper::King => patches.for_each(|(tiles, bits)| move_kings(marker, tiles, bits)),
                Leaper::Other(leaps) => {
                    patches.for_each(|(tiles, bits)| move_leapers(marker, tiles, bits, leaps));
                }
            });
        }
        frontier.collect(&mut self.front);
        self.distance += 1;
        if let Some(corridor) = self.corridor {
            self.drop_patches_outside(corridor);
        }
        Ok(())
    }

    fn drop_patches_outside(&mut self, Corridor { to, most_moves }: Corridor) {
        let to = self.place(to, self.distance);
        let columns = self.layout().columns as u32;
        // Along one axis, from the nearest square of a tile. Tile 0 is of the empty ring around the
        // board, so tile n has the squares from 8n - 8 to 8n - 1.
        let gap = |tile: u32, to: u32| {
            let beyond = (8 * tile).saturating_sub(to + 8);
            let short = (to + 1).saturating_sub(8 * tile);
            beyond.max(short)
        };
        self.front.retain(|patch| {
            let (column, row) = (patch.tile as u32 % columns, patch.tile as u32 / columns);
            self.distance + gap(column, to.x).max(gap(row, to.y)) <= most_moves
        });
    }
}

/// Marks the knight's moves from `bits` on the four `tiles` that it overlaps.
///
/// The columns are shifted first, for the left tiles and for the right ones. Then the rows are, at
/// 8 bits to a row. A tile below starts 4 rows lower, so `<< 32` would carry `bits` onto it unmoved;
/// `>> 32` does the same for a tile above.
///
/// ```text
/// rows moved      -2      -1      +1      +2
/// tile below   << 16   << 24   << 40   << 48
/// tile above   >> 48   >> 40   >> 24   >> 16
/// ```
#[inline(always)]
fn move_knights(marker: &mut Marker<'_>, tiles: [usize; 4], bits: Bitboard, left_rows: Bitboard) {
    let side = |dx: i32| {
        let pair_before = bits.shift((dx - 1, 0));
        let pair_after = bits.shift((dx + 1, 0));
        // A bit is a pair of columns, so two columns away is one bit away. One column away is the
        // knight's own pair on one side. On the other it is the pair before in a left row, and
        // the pair after in a right row.
        let one = bits.shift((dx, 0)) | pair_before & left_rows | pair_after & !left_rows;
        let two = pair_before | pair_after;
        let below = one << 16 | two << 24 | two << 40 | one << 48;
        let above = one >> 16 | two >> 24 | two >> 40 | one >> 48;
        (below, above)
    };
    let (below_left, above_left) = side(HALF);
    let (below_right, above_right) = side(-HALF);
    marker.add(tiles, [below_left, below_right, above_left, above_right]);
}

/// A piece that does not change colour with every move can step within its own layer. So that layer
/// is closed on the next tiling too.
#[inline(always)]
fn close_layer(marker: &mut Marker<'_>, tiles: [usize; 4], bits: Bitboard) {
    for (tile, overlap) in tiles.into_iter().zip(OVERLAPS) {
        marker.cells[tile].open &= !bits.shift(overlap);
    }
}

/// `Bitboard::shift` to each of `OVERLAPS` and a leap further, worked out in advance.
///
/// A shift by (x, y) is a rotation by 8y + x bits, and then a mask that drops what has wrapped round.
/// The tiles below and above are 8 rows apart, which is a whole turn, so they share their rotation.
/// For the leap (1, 2) the left tiles need the shifts (5, 6) and (5, -2), and both rotate by 53.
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

/// Marks the `leaps` from `bits` on the four `tiles` that it overlaps.
#[inline(always)]
fn move_leapers(marker: &mut Marker<'_>, tiles: [usize; 4], bits: Bitboard, leaps: &[Leap]) {
    close_layer(marker, tiles, bits);
    let mut reached = [Bitboard::EMPTY; 4];
    for Leap { rotations, masks } in leaps {
        for tile in 0..4 {
            reached[tile] |= Bitboard(bits.0.rotate_left(rotations[tile % 2])) & masks[tile];
        }
    }
    marker.add(tiles, reached);
}

/// As `move_knights`: a king moves by up to one column, and then by up to one row.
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
///
/// Each row of 8 bits is packed into 4, and two tiles side by side become one:
///
/// ```text
/// a left row, or a right row moved left    a . b . c . d .
/// the gaps of 1 are closed                 a b . . c d . .
/// the gap of 2 is closed                   a b c d . . . .
/// ```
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

/// The open squares on both tilings. A tile of the second is made of a quarter from each of four of
/// the first, so the second reaches into the ring of empty tiles at the top and on the right.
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
