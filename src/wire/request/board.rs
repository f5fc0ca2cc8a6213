//! From `board`, `grid`, `fen` and `blocked` to a `Board`.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Request;
use crate::board::{Board, Size};
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::{Error, Input};
use crate::limits::SideLimit;
use crate::notation::MarkedGrid;
use crate::wire::problem::Result;

/// Parsing a wall and adding it.
const WORK_PER_WALL: u64 = 4;

/// What a route asks of the board of its request.
#[derive(Clone, Copy, Default)]
pub struct BoardOptions<'a> {
    /// The longest side, where the route has a limit of its own.
    pub limit: Option<SideLimit>,
    /// Whether the route has a `to`, which a grid may then mark.
    pub takes_to: bool,
    pub cache: BoardCache<'a>,
}

type CachedBoard = OnceCell<Result<Rc<MarkedGrid>>>;

/// The boards that a batch builds once: that of its `grid` or `fen`, and that with its `blocked` added.
#[derive(Default)]
pub struct SharedBoards {
    without_blocked: CachedBoard,
    with_blocked: CachedBoard,
}

/// Those of the [`SharedBoards`] that one query can use. Outside a batch there are none.
#[derive(Clone, Copy, Default)]
pub struct BoardCache<'a> {
    without_blocked: Option<&'a CachedBoard>,
    with_blocked: Option<&'a CachedBoard>,
}

impl SharedBoards {
    /// For a `query` that has not inherited the defaults yet.
    pub fn cache_for(&self, query: &Request<'_>) -> BoardCache<'_> {
        let has_own_base = query.grid.is_some() || query.fen.is_some();
        let has_own_walls = has_own_base
            || query.blocked.is_some()
            || query.board.is_some()
            || query.origin.is_some()
            || query.axes.is_some();
        BoardCache {
            without_blocked: (!has_own_base).then_some(&self.without_blocked),
            with_blocked: (!has_own_walls).then_some(&self.with_blocked),
        }
    }
}

fn cached(
    cache: Option<&CachedBoard>,
    build: impl FnOnce() -> Result<Rc<MarkedGrid>>,
) -> Result<Rc<MarkedGrid>> {
    match cache {
        Some(cache) => cache.get_or_init(build).clone(),
        None => build(),
    }
}

fn unmarked(board: Board) -> Rc<MarkedGrid> {
    Rc::new(MarkedGrid {
        board,
        from: None,
        to: None,
    })
}

impl Request<'_> {
    /// The board of `grid`, `fen` or `board`. Building it takes time in proportion to their text,
    /// whatever its size.
    pub(super) fn board_without_blocked(
        &self,
        options: BoardOptions<'_>,
    ) -> Result<Rc<MarkedGrid>> {
        let stated = self.board.map(|size| size.checked(self.axes)).transpose()?;
        let cache = options.cache.without_blocked;
        let (built, source) = match (&self.grid, &self.fen) {
            (Some(_), Some(_)) => {
                let message = "give either `grid` or `fen`; to add walls to a FEN, use `blocked`";
                return Err(Error::invalid(Input::Grid, message).into());
            }
            (Some(grid), None) => {
                let read = || Ok(Rc::new(MarkedGrid::new(&grid.0)?));
                (cached(cache, read)?, Input::Grid)
            }
            (None, Some(fen)) => {
                let read = || Ok(unmarked(Board::from_fen(&fen.0)?));
                (cached(cache, read)?, Input::Fen)
            }
            (None, None) => {
                let open = Board::open(stated.unwrap_or(Size::CHESS));
                (unmarked(open), Input::Board)
            }
        };
        let size = built.board.size();
        if let Some(stated) = stated
            && stated != size
        {
            let field = source.name();
            let message = format!("`board` is {stated} but `{field}` is {size}; leave `board` out");
            return Err(Error::invalid(Input::Board, message).into());
        }
        if let Some(limit) = options.limit {
            size.check_limit(limit).map_err(|error| error.at(source))?;
        }
        Ok(built)
    }

    pub(super) fn add_blocked(
        &self,
        mut built: Rc<MarkedGrid>,
        coordinates: Coordinates,
        cache: BoardCache<'_>,
        budget: &Budget,
    ) -> Result<Rc<MarkedGrid>> {
        let Some(walls) = self.blocked else {
            return Ok(built);
        };
        cached(cache.with_blocked, || {
            let meter = budget.meter();
            // The text may be mostly spaces, which are read for each query of a batch that has its own board.
            meter.spend(walls.bytes() as u64 / 16)?;
            walls.for_each(|index, wall| {
                // The first wall copies a board that a batch shares.
                if Rc::strong_count(&built) > 1 {
                    meter.spend(built.board.size().area() / 256)?;
                }
                meter.spend(WORK_PER_WALL)?;
                let input = Input::Wall(index);
                Rc::make_mut(&mut built)
                    .board
                    .add_wall(coordinates.resolve(wall, input)?, input)
            })?;
            Ok(built)
        })
    }
}
