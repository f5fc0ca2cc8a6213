//! The tiled search for a rook, a bishop or a queen.

use super::both_ends::{self, End};
use super::frontier::{Frontier, Marker, Patch, TILES_PER_BOOKING};
use super::maze::Maze;
use super::trail::Trail;
use crate::board::{Square, Step, Tiles};
use crate::budget::Meter;
use crate::error::Result;
use crate::rules::Movement;
use crate::search::answer::{Details, Route};

pub(super) fn applies(movement: &Movement) -> bool {
    movement.is_slider()
}

pub(super) fn find_route(
    maze: &Maze<'_>,
    details: Details,
    meter: &Meter<'_>,
) -> Result<Option<Route>> {
    let from = |end: Square| {
        let mut search = SlideBfs::new(maze.free, maze.movement, meter)?;
        search.trail = details.path.then(|| Trail::new(maze.free.layout));
        search.seed(end);
        Ok(search)
    };
    both_ends::find_route(from(maze.from)?, from(maze.to)?, maze, details, meter)
}

#[derive(Clone)]
pub(in crate::search) struct SlideBfs<'a> {
    directions: &'a [Step],
    frontier: Frontier,
    front: Vec<Patch>,
    /// Slides that have crossed into a tile and are yet to go on there.
    entering: Vec<Patch>,
    trail: Option<Trail>,
}

impl<'a> SlideBfs<'a> {
    /// A search with an empty front.
    pub fn new(free: &Tiles, movement: &'a Movement, meter: &Meter<'_>) -> Result<Self> {
        meter.spend(free.layout.len() as u64)?;
        Ok(Self {
            directions: movement.rides(),
            frontier: Frontier::new(free.layout, free.bits.iter().copied()),
            front: Vec::new(),
            entering: Vec::new(),
            trail: None,
        })
    }

    pub fn close(&mut self, square: Square) {
        self.frontier.close(square);
    }

    pub fn seed(&mut self, square: Square) {
        self.close(square);
        self.front.push(Patch::of(square, self.frontier.layout));
    }

    pub fn front(&self) -> impl Iterator<Item = Square> {
        (self.front.iter()).flat_map(|patch| patch.squares(self.frontier.layout))
    }
}

impl End for SlideBfs<'_> {
    fn front_len(&self) -> usize {
        self.front.len()
    }

    fn meeting(&self, other: &Self) -> Option<Square> {
        let reached_by_other = |&Patch { tile, bits }| Patch {
            tile,
            bits: bits & !other.frontier.cells[tile].open,
        };
        let mut patches = self.front.iter().map(reached_by_other);
        let shared = patches.find(|patch| patch.bits.any())?;
        shared.squares(self.frontier.layout).next()
    }

    fn path_to(&self, to: Square, maze: &Maze<'_>) -> Option<Vec<Square>> {
        Some(self.trail.as_ref()?.walk_back(to, maze, |square, _| square))
    }

    fn advance(&mut self, meter: &Meter<'_>) -> Result<()> {
        if let Some(trail) = &mut self.trail {
            trail.add(&self.front);
        }
        for patches in self.front.chunks(TILES_PER_BOOKING) {
            for &direction in self.directions {
                self.entering.extend_from_slice(patches);
                let entering = &mut self.entering;
                // With its direction a constant, a slide takes a third of the instructions.
                meter.spend(self.frontier.mark(|marker| match direction {
                    (-1, -1) => slide::<-1, -1>(marker, entering),
                    (-1, 0) => slide::<-1, 0>(marker, entering),
                    (-1, _) => slide::<-1, 1>(marker, entering),
                    (0, -1) => slide::<0, -1>(marker, entering),
                    (0, _) => slide::<0, 1>(marker, entering),
                    (_, -1) => slide::<1, -1>(marker, entering),
                    (_, 0) => slide::<1, 0>(marker, entering),
                    (_, _) => slide::<1, 1>(marker, entering),
                }))?;
            }
        }
        self.frontier.collect(&mut self.front);
        Ok(())
    }
}

/// Slides on from `patches` until none is left, and returns the work that took.
///
/// A slide stops at a square of an earlier layer, since that one has slid on from there itself. So
/// a square is crossed once in each direction, and the whole search is linear in the squares.
fn slide<const DX: i32, const DY: i32>(marker: &mut Marker<'_>, patches: &mut Vec<Patch>) -> u64 {
    let exits: &[Step] = if DX == 0 || DY == 0 {
        &[(DX, DY)]
    } else {
        &[(DX, 0), (0, DY), (DX, DY)]
    };
    let mut work = 0;
    while let Some(Patch { tile, bits }) = patches.pop() {
        work += 1;
        let filled = bits.fill(marker.cells[tile].open, (DX, DY));
        marker.add([tile], [filled]);
        for &(right, up) in exits {
            let tile = marker.layout.beside(tile, right, up);
            let bits = filled.shift((DX - 8 * right, DY - 8 * up)) & marker.cells[tile].open;
            if bits.any() {
                patches.push(Patch { tile, bits });
            }
        }
    }
    work
}
