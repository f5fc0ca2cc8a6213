//! The textbook breadth-first search, with a byte for each square. It takes any movement.

use super::both_ends::{self, End};
use super::maze::Maze;
use crate::board::{Size, Square, Step, Tiles};
use crate::budget::Meter;
use crate::error::Result;
use crate::rules::Movement;
use crate::search::answer::{Details, Route};

// A square's byte is one of these two, or else tells how it was reached: see `QueueBfs::mark`.
const CLOSED: u8 = 0;
const OPEN: u8 = 1;
const SQUARES_PER_BOOKING: usize = 512;
/// In a search for one route, a layer with more than one square in this many is not listed, which
/// could take four times the board's memory. It is found again by its marks.
const SQUARES_PER_LISTED: usize = 16;

const SHORT_STEP: u32 = 3;
/// Up to this many squares, there is room to search from both ends.
const MOST_SQUARES_FOR_TWO: u64 = 1 << 22;

pub(super) fn find_route(
    maze: &Maze<'_>,
    details: Details,
    meter: &Meter<'_>,
) -> Result<Option<Route>> {
    let mut forward = QueueBfs::new(maze.size, maze.free, maze.movement, meter)?;
    forward.seed(maze.from);
    if maze.size.area() <= MOST_SQUARES_FOR_TWO && maze.movement.longest_step() > SHORT_STEP {
        // The layers of long jumps grow so fast that this visits far less.
        let mut backward = QueueBfs::new(maze.size, maze.free, &maze.movement.reversed(), meter)?;
        backward.seed(maze.to);
        return both_ends::find_route(forward, backward, maze, details, meter);
    }
    forward.longest_list = 1 + forward.cells.len() / SQUARES_PER_LISTED;
    while forward.cells[forward.cell(maze.to)] == OPEN {
        if forward.front.is_empty() || forward.distance == maze.most_moves {
            return Ok(None);
        }
        forward.advance(meter)?;
    }
    details.charge_for_path(forward.distance, meter)?;
    let path = details
        .path
        .then(|| forward.path_to(maze.to, maze))
        .flatten();
    Ok(Some(Route::new(forward.distance, path)))
}

#[derive(Clone)]
pub(in crate::search) struct QueueBfs {
    /// Row after row, with closed cells between the rows so that no step wraps round an edge.
    cells: Vec<u8>,
    stride: usize,
    /// The leaps and then the rides, as offsets in `cells`.
    steps: Vec<isize>,
    leaps: usize,
    distance: u32,
    front: Vec<u32>,
    longest_list: usize,
    /// Whether `front` is only a part of its layer.
    is_cut_short: bool,
    next: Vec<u32>,
}

impl QueueBfs {
    /// A search with an empty front.
    pub fn new(size: Size, free: &Tiles, movement: &Movement, meter: &Meter<'_>) -> Result<Self> {
        let fits = |&&(dx, dy): &&Step| {
            dx.unsigned_abs() < size.width() && dy.unsigned_abs() < size.height()
        };
        let steps = || movement.leaps().iter().chain(movement.rides()).filter(fits);
        let gap = steps().map(|&(dx, _)| dx.unsigned_abs()).max().unwrap_or(0);
        let stride = (size.width() + gap).next_multiple_of(8) as usize;
        meter.spend(8 + (stride * size.height() as usize / 16) as u64)?;

        let mut cells = vec![CLOSED; stride * size.height() as usize];
        for (y, row) in (0..).zip(cells.chunks_mut(stride)) {
            let tiles =
                &free.bits[free.layout.tile(Square::new(0, y))..][..free.layout.columns - 2];
            for (eight, tile) in row.as_chunks_mut().0.iter_mut().zip(tiles) {
                *eight = byte_for_each_bit((tile.0 >> (y % 8 * 8)) as u8);
            }
        }
        Ok(Self {
            cells,
            stride,
            steps: steps()
                .map(|&(dx, dy)| dy as isize * stride as isize + dx as isize)
                .collect(),
            leaps: movement.leaps().iter().filter(fits).count(),
            distance: 0,
            front: Vec::new(),
            longest_list: usize::MAX,
            is_cut_short: false,
            next: Vec::new(),
        })
    }

    pub fn close(&mut self, square: Square) {
        let cell = self.cell(square);
        self.cells[cell] = CLOSED;
    }

    pub fn seed(&mut self, square: Square) {
        self.close(square);
        self.front.push(self.cell(square) as u32);
    }

    /// The latest layer.
    pub fn front(&self) -> impl Iterator<Item = Square> {
        self.front.iter().map(|&cell| self.square(cell))
    }

    fn move_on_from(&mut self, front: &[u32], meter: &Meter<'_>) -> Result<()> {
        let (cells, next, distance) = (&mut self.cells[..], &mut self.next, self.distance);
        let (leaps, rides) = self.steps.split_at(self.leaps);
        for (first, leaps) in (0..).step_by(8).zip(leaps.chunks(8)) {
            let mark = Self::mark(first, distance);
            if leaps.len() <= 4 {
                leap::<4>(cells, front, leaps, mark, next);
            } else {
                leap::<8>(cells, front, leaps, mark, next);
            }
        }
        meter.spend(1 + (front.len() * self.steps.len()) as u64 / 8)?;
        for (number, &step) in (self.leaps..).zip(rides) {
            let crossed = ride(
                cells,
                front,
                step,
                Self::mark(number, distance),
                distance,
                next,
            );
            // One ride can add millions of squares.
            next.truncate(self.longest_list.saturating_add(1));
            meter.spend(crossed as u64 / 8)?;
        }
        if next.len() > self.longest_list {
            next.truncate(self.longest_list);
            self.is_cut_short = true;
        }
        Ok(())
    }

    /// The step by which a square was reached, and its distance modulo 3.
    fn mark(step: usize, distance: u32) -> u8 {
        3 + 3 * step as u8 + (distance % 3) as u8
    }

    fn cell(&self, square: Square) -> usize {
        square.y as usize * self.stride + square.x as usize
    }

    #[inline]
    fn square(&self, cell: u32) -> Square {
        Square::new(cell % self.stride as u32, cell / self.stride as u32)
    }
}

impl End for QueueBfs {
    fn front_len(&self) -> usize {
        self.front.len()
    }

    fn meeting(&self, other: &Self) -> Option<Square> {
        let shared = (self.front.iter()).find(|&&cell| other.cells[cell as usize] != OPEN);
        shared.map(|&cell| self.square(cell))
    }

    fn path_to(&self, to: Square, _: &Maze<'_>) -> Option<Vec<Square>> {
        let (mut path, mut cell) = (vec![to], self.cell(to));
        for distance in (1..=self.distance).rev() {
            let step = self.steps[usize::from(self.cells[cell] / 3 - 1)];
            // A ride crosses squares of its own layer only.
            while is_of_layer(self.cells[cell], distance) {
                cell = cell.wrapping_add_signed(-step);
            }
            path.push(self.square(cell as u32));
        }
        path.reverse();
        Some(path)
    }

    fn advance(&mut self, meter: &Meter<'_>) -> Result<()> {
        let mut front = std::mem::take(&mut self.front);
        self.distance += 1;
        if std::mem::take(&mut self.is_cut_short) {
            // This finds every third layer before it too, whose moves lead nowhere new.
            for start in (0..self.cells.len()).step_by(SQUARES_PER_BOOKING) {
                let cells = (start as u32..)
                    .zip(&self.cells[start..])
                    .take(SQUARES_PER_BOOKING);
                front.clear();
                front.extend(
                    cells
                        .filter(|&(_, &mark)| is_of_layer(mark, self.distance - 1))
                        .map(|(cell, _)| cell),
                );
                meter.spend(SQUARES_PER_BOOKING as u64 / 8)?;
                self.move_on_from(&front, meter)?;
            }
        } else {
            (front.chunks(SQUARES_PER_BOOKING))
                .try_for_each(|cells| self.move_on_from(cells, meter))?;
        }
        front.clear();
        self.front = std::mem::replace(&mut self.next, front);
        Ok(())
    }
}

#[inline]
fn is_of_layer(mark: u8, distance: u32) -> bool {
    mark > OPEN && u32::from(mark % 3) == distance % 3
}

/// Makes up to `N` leaps from each square of `front`. `mark` is that of the first of them. With
/// their number a constant, the loop over them is unrolled.
#[inline]
fn leap<const N: usize>(
    cells: &mut [u8],
    front: &[u32],
    leaps: &[isize],
    mark: u8,
    next: &mut Vec<u32>,
) {
    // A leap of 0 fills the list up. It ends on a square that is not open.
    let leaps: [isize; N] = std::array::from_fn(|number| leaps.get(number).copied().unwrap_or(0));
    for &from in front {
        for (number, leap) in (0..).zip(leaps) {
            let to = (from as usize).wrapping_add_signed(leap);
            if let Some(cell @ &mut OPEN) = cells.get_mut(to) {
                *cell = mark + 3 * number;
                next.push(to as u32);
            }
        }
    }
}

/// Returns the squares crossed. A ride stops at a square of an earlier layer, since that one has
/// ridden on from there itself; so the whole search is linear in the squares.
#[inline]
fn ride(
    cells: &mut [u8],
    front: &[u32],
    step: isize,
    mark: u8,
    distance: u32,
    next: &mut Vec<u32>,
) -> usize {
    let mut crossed = 0;
    for &from in front {
        let mut to = (from as usize).wrapping_add_signed(step);
        while let Some(cell) = cells.get_mut(to) {
            if *cell == OPEN {
                *cell = mark;
                next.push(to as u32);
            } else if !is_of_layer(*cell, distance) {
                break;
            }
            (to, crossed) = (to.wrapping_add_signed(step), crossed + 1);
        }
    }
    crossed
}

/// 1 for each bit that is set and 0 for each that is not, the lowest first.
#[inline]
fn byte_for_each_bit(bits: u8) -> [u8; 8] {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let own_bits = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    ((own_bits + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE).to_le_bytes()
}
