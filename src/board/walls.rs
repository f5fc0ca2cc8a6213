//! The walls of a board, in memory that follows their number and not the board's size.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::bitboard::Bitboard;
use super::size::{Region, Size};
use super::square::Square;
use super::tiles::{Layout, Tiles};
use crate::limits;

/// A board of up to this many tiles is quicker to hold whole, however few walls it has.
const FEW_TILES: usize = 100;
/// A larger one is held whole once one tile in this many has a wall.
const TILES_PER_WALLED_TILE: usize = 16;

#[derive(Debug, Clone)]
pub(super) enum Walls {
    None,
    Few {
        /// The tiles that have walls, each by its bottom left square.
        tiles: FxHashMap<Square, Bitboard>,
        region: Region,
    },
    Many {
        free: Tiles,
    },
}

fn tile_of(square: Square) -> Square {
    Square::new(square.x & !7, square.y & !7)
}

impl Walls {
    /// Adds a wall to a board of `size`.
    #[inline]
    pub fn add(&mut self, wall: Square, size: Size) {
        let walled_tiles = match self {
            Self::Many { free } => return free.remove(wall),
            Self::Few { tiles, .. } => tiles.len(),
            Self::None => 0,
        };
        if size.fits(limits::SEARCH_BOARD)
            && Layout::of(size).len() <= FEW_TILES.max(TILES_PER_WALLED_TILE * walled_tiles)
        {
            let mut free = self.free(Region::whole(size)).into_owned();
            free.remove(wall);
            *self = Self::Many { free };
        } else if let Self::Few { tiles, region } = self {
            *tiles.entry(tile_of(wall)).or_default() |= Bitboard::of(wall);
            *region = region.including(wall);
        } else {
            let mut tiles = FxHashMap::default();
            tiles.reserve(7);
            tiles.insert(tile_of(wall), Bitboard::of(wall));
            let region = Region::of(wall);
            *self = Self::Few { tiles, region };
        }
    }

    /// `square` must be on the board.
    #[inline]
    pub fn has(&self, square: Square) -> bool {
        match self {
            Self::None => false,
            Self::Few { tiles, .. } => (tiles.get(&tile_of(square))).is_some_and(|t| t.has(square)),
            Self::Many { free } => !free.contains(square),
        }
    }

    /// The number of walls on a board of `size`.
    pub fn count(&self, size: Size) -> u64 {
        let len = |tile: &Bitboard| u64::from(tile.len());
        match self {
            Self::None => 0,
            Self::Few { tiles, .. } => tiles.values().map(len).sum(),
            Self::Many { free } => size.area() - free.bits.iter().map(len).sum::<u64>(),
        }
    }

    /// A region that holds every wall of a board of `size`.
    pub fn region(&self, size: Size) -> Option<Region> {
        match self {
            Self::None => None,
            Self::Few { region, .. } => Some(*region),
            Self::Many { .. } => Some(Region::whole(size)),
        }
    }

    /// The free squares of a `region` that holds `Self::region`, counted from its corner.
    pub fn free(&self, region: Region) -> Cow<'_, Tiles> {
        if let Self::Many { free } = self {
            return Cow::Borrowed(free);
        }
        let mut free = Tiles::full(region.size());
        for wall in self.few() {
            free.remove(region.to_local(wall));
        }
        Cow::Owned(free)
    }

    /// The walls of a board of `size`, in sorted order.
    pub fn sorted<'a>(&'a self, size: Size) -> impl Iterator<Item = Square> {
        let mut few: Vec<Square> = self.few().collect();
        few.sort_unstable();
        let free = match self {
            Self::Many { free } => Some(free),
            Self::None | Self::Few { .. } => None,
        };
        // Eight squares of a column at a time, so that tiles without a wall take no time.
        let column = move |free: &'a Tiles, x: u32| {
            let tiles = (0..size.height()).step_by(8);
            let walled =
                tiles.filter(move |&y| (!free.bits[free.layout.tile(Square::new(x, y))]).any());
            let squares = walled
                .flat_map(move |y| (y..size.height().min(y + 8)).map(move |y| Square::new(x, y)));
            squares.filter(|&square| !free.contains(square))
        };
        let many = (free.into_iter())
            .flat_map(move |free| (0..size.width()).flat_map(move |x| column(free, x)));
        few.into_iter().chain(many)
    }

    fn few(&self) -> impl Iterator<Item = Square> {
        let tiles = match self {
            Self::Few { tiles, .. } => Some(tiles),
            Self::None | Self::Many { .. } => None,
        };
        tiles.into_iter().flatten().flat_map(|(corner, tile)| {
            (tile.squares()).map(|square| Square::new(corner.x + square.x, corner.y + square.y))
        })
    }
}
