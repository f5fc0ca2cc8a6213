//! The choice of engine for a puzzle, from any of its states.

use std::cell::{Cell, OnceCell};

use super::general::{self, LowerBound, Outcome};
use super::one_mover::{self, Layers, Table};
use super::routes::{Extent, Scope, ShortestRoutes};
use crate::error::Result;
use crate::rules::{Puzzle, State};

/// The states that the general search may try before a lone mover's own engine takes over.
const FIRST_TRY_STATES: usize = 30_000;
/// A table has a row for each `Progress`. With at most this many, it takes less time than a handful of searches.
const FEW_ROWS: usize = 256;
/// After this much work on single states, a table for all of them is worth its cost.
const WORK_BEFORE_TABLE: u64 = 4_000_000;

#[derive(Clone, Copy)]
enum Engine {
    /// Partial-expansion A* and a flood fill, the only engine for a pawn or several movers.
    General,
    /// A* with little room, which is enough if its bound is tight. Otherwise `Layers`, or `Table`
    /// where there is no position.
    GeneralFirst,
    /// Breadth-first search, for one mover in a position.
    Layers,
    /// The distance from every state of one mover, worked out once and then looked up.
    Table,
}

/// When to build the table in place of searching from each state. This is the rent-or-buy problem:
/// nobody knows in advance how much the searches will cost.
#[derive(Clone, Copy)]
enum TablePlan {
    /// Only if no other engine applies.
    LastResort,
    /// As soon as the meter shows this much work.
    OnceSpent(u64),
}

pub(crate) struct Solver<'a> {
    puzzle: &'a Puzzle<'a>,
    bound: OnceCell<LowerBound>,
    table: OnceCell<Table<'a>>,
    table_plan: Cell<TablePlan>,
}

impl<'a> Solver<'a> {
    /// A solver for one search.
    pub fn new(puzzle: &'a Puzzle<'a>) -> Self {
        Self {
            puzzle,
            bound: OnceCell::new(),
            table: OnceCell::new(),
            table_plan: Cell::new(TablePlan::LastResort),
        }
    }

    /// A solver that will be asked about many states.
    pub fn for_many_states(puzzle: &'a Puzzle<'a>) -> Self {
        let solver = Self::new(puzzle);
        if one_mover::applies(puzzle) {
            let is_small =
                !puzzle.has_free_captures() && puzzle.progress_by_targets().nth(FEW_ROWS).is_none();
            let delay = if is_small { 0 } else { WORK_BEFORE_TABLE };
            solver
                .table_plan
                .set(TablePlan::OnceSpent(puzzle.meter.spent() + delay));
        }
        solver
    }

    /// The fewest moves from the `state` that this many moves have been `made` to reach.
    #[inline]
    pub fn distance(&self, made: usize, state: State) -> Result<Option<u32>> {
        let scope = Scope::after(self.puzzle, made, state, Extent::Distance);
        if let Some(table) = self.table.get() {
            return Ok(table
                .remaining(state)
                .filter(|&moves| moves <= scope.most_moves));
        }
        Ok(self.search(scope)?.map(|routes| routes.distance))
    }

    pub fn search(&self, scope: Scope) -> Result<Option<ShortestRoutes<'_>>> {
        let puzzle = self.puzzle;
        if puzzle.is_solved(scope.start.progress()) {
            return Ok(Some(ShortestRoutes::new(puzzle, scope.start, 0, |_, _| {
                false
            })));
        }
        if scope.most_moves == 0 || puzzle.barred_target().is_some() {
            return Ok(None);
        }
        self.build_table_if_due()?;
        self.run(self.choose_engine(scope.extent), scope)
    }

    fn build_table_if_due(&self) -> Result<()> {
        if let TablePlan::OnceSpent(work) = self.table_plan.get()
            && work <= self.puzzle.meter.spent()
        {
            // A table that does not fit is not tried again, and the searches go on as before.
            self.table_plan.set(TablePlan::LastResort);
            if let Some(table) = Table::if_it_fits(self.puzzle)? {
                self.table.get_or_init(|| table);
            }
        }
        Ok(())
    }

    fn choose_engine(&self, extent: Extent) -> Engine {
        if !one_mover::applies(self.puzzle) {
            Engine::General
        } else if self.table.get().is_some() {
            Engine::Table
        } else if LowerBound::is_worthwhile_for_one_mover(self.puzzle, extent) {
            Engine::GeneralFirst
        } else {
            self.engine_for_one_mover()
        }
    }

    fn engine_for_one_mover(&self) -> Engine {
        if Layers::applies(self.puzzle) {
            Engine::Layers
        } else {
            Engine::Table
        }
    }

    fn run(&self, engine: Engine, scope: Scope) -> Result<Option<ShortestRoutes<'_>>> {
        let puzzle = self.puzzle;
        match engine {
            Engine::General => general::search(puzzle, scope, self.bound_for(scope)?),
            Engine::GeneralFirst => {
                match general::a_star_only(puzzle, scope, self.bound_for(scope)?, FIRST_TRY_STATES)?
                {
                    Outcome::Decided(routes) => Ok(routes),
                    Outcome::OutOfRoom => self.run(self.engine_for_one_mover(), scope),
                }
            }
            Engine::Layers => Layers::search(puzzle, scope),
            Engine::Table => {
                let routes = made_once(&self.table, || Table::new(puzzle))?.routes(scope.start);
                Ok(routes.filter(|routes| routes.distance <= scope.most_moves))
            }
        }
    }

    fn bound_for(&self, scope: Scope) -> Result<&LowerBound> {
        // To try every move once is quicker than to build the bound.
        if scope.most_moves == 1 {
            return Ok(LowerBound::NONE);
        }
        made_once(&self.bound, || LowerBound::new(self.puzzle))
    }
}

fn made_once<T>(cell: &OnceCell<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(made) => Ok(made),
        None => build().map(|made| cell.get_or_init(|| made)),
    }
}
