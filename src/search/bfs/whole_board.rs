//! Breadth-first search that gives the squares of every layer, for a distance to each square.

use super::both_ends::End;
use super::queue::QueueBfs;
use super::slides::{self, SlideBfs};
use crate::board::{Size, Square, Tiles};
use crate::budget::Meter;
use crate::error::Result;
use crate::rules::Movement;

#[derive(Clone)]
pub(in crate::search) enum WholeBoardBfs<'a> {
    Slides(SlideBfs<'a>),
    Queue(QueueBfs),
}

impl<'a> WholeBoardBfs<'a> {
    /// A search with an empty front.
    pub fn new(
        size: Size,
        free: &Tiles,
        movement: &'a Movement,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        if slides::applies(movement) {
            SlideBfs::new(free, movement, meter).map(Self::Slides)
        } else {
            QueueBfs::new(size, free, movement, meter).map(Self::Queue)
        }
    }

    /// Keeps the search from landing on `square` and from riding through it.
    pub fn close(&mut self, square: Square) {
        match self {
            Self::Slides(search) => search.close(square),
            Self::Queue(search) => search.close(square),
        }
    }

    /// Adds `square` to the front, whether or not it is open.
    pub fn seed(&mut self, square: Square) {
        match self {
            Self::Slides(search) => search.seed(square),
            Self::Queue(search) => search.seed(square),
        }
    }

    pub fn has_died_out(&self) -> bool {
        match self {
            Self::Slides(search) => search.front_len() == 0,
            Self::Queue(search) => search.front_len() == 0,
        }
    }

    /// Replaces the front by the next layer, and visits each square of that.
    pub fn advance(&mut self, meter: &Meter<'_>, visit: impl FnMut(Square)) -> Result<()> {
        match self {
            Self::Slides(search) => search
                .advance(meter)
                .map(|()| search.front().for_each(visit)),
            Self::Queue(search) => search
                .advance(meter)
                .map(|()| search.front().for_each(visit)),
        }
    }
}
