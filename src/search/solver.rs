//! The choice of engine for a puzzle, from any of its states.

use std::cell::{Cell, OnceCell};

use super::general::{self, LowerBound};
use super::one_mover::{self, Layers, Table};
use super::routes::{Extent, ShortestRoutes};
use crate::error::{Result, none_if_over_limit};
use crate::limits;
use crate::rules::{Puzzle, State};

/// The states that the general search may try before a lone mover's own engine takes over.
const FIRST_TRY_STATES: usize = 30_000;
/// A table of so few rows takes less time than a handful of searches.
const FEW_ROWS: usize = 256;
/// After so much work on single states, a table for all of them is worth its cost.
const WORK_BEFORE_TABLE: u64 = 4_000_000;

pub(crate) struct Solver<'a> {
    puzzle: &'a Puzzle<'a>,
    bound: OnceCell<LowerBound>,
    table: OnceCell<Table<'a>>,
    /// Once the meter reaches this, the next search builds the table. `None` if none is to be built.
    table_due: Cell<Option<u64>>,
}

impl<'a> Solver<'a> {
    /// A solver for one search.
    pub fn new(puzzle: &'a Puzzle<'a>) -> Self {
        Self {
            puzzle,
            bound: OnceCell::new(),
            table: OnceCell::new(),
            table_due: Cell::new(None),
        }
    }

    /// A solver that will be asked about many states.
    pub fn for_many_states(puzzle: &'a Puzzle<'a>) -> Self {
        let is_cheap =
            !puzzle.has_free_captures() && puzzle.progress_by_targets().nth(FEW_ROWS).is_none();
        let due = puzzle.meter.spent() + if is_cheap { 0 } else { WORK_BEFORE_TABLE };
        let solver = Self::new(puzzle);
        solver
            .table_due
            .set(one_mover::applies(puzzle).then_some(due));
        solver
    }

    /// The fewest moves from a `state` that the puzzle can reach.
    #[inline]
    pub fn distance(&self, state: State) -> Result<Option<u32>> {
        if let Some(table) = self.table.get() {
            return Ok(table.remaining(state));
        }
        let routes = self.search(state, Extent::Distance)?;
        Ok(routes.map(|routes| routes.distance))
    }

    pub fn search(&self, start: State, extent: Extent) -> Result<Option<ShortestRoutes<'_>>> {
        let puzzle = self.puzzle;
        if puzzle.is_solved(start.progress()) {
            return Ok(Some(ShortestRoutes::new(puzzle, start, 0, |_, _| false)));
        } else if puzzle.barred_target().is_some() {
            return Ok(None);
        } else if !one_mover::applies(puzzle) {
            return general::search(puzzle, start, self.bound()?, extent, limits::GENERAL_STATES);
        }

        if (self.table_due.get()).is_some_and(|due| due <= puzzle.meter.spent()) {
            self.table_due.set(None);
            none_if_over_limit(self.table())?;
        }
        if self.table.get().is_none() {
            if LowerBound::is_worthwhile_for_one_mover(puzzle, extent) {
                let found = general::search(puzzle, start, self.bound()?, extent, FIRST_TRY_STATES);
                if let Some(routes) = none_if_over_limit(found)? {
                    return Ok(routes);
                }
            }
            if Layers::applies(puzzle) {
                return Layers::search(puzzle, start, extent);
            }
        }
        Ok(self.table()?.routes(start))
    }

    fn bound(&self) -> Result<&LowerBound> {
        made_once(&self.bound, || LowerBound::new(self.puzzle))
    }

    fn table(&self) -> Result<&Table<'a>> {
        made_once(&self.table, || Table::new(self.puzzle))
    }
}

fn made_once<T>(cell: &OnceCell<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(made) => Ok(made),
        None => build().map(|made| cell.get_or_init(|| made)),
    }
}
