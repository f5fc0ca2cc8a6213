//! Following the shortest routes of a puzzle, once an engine has marked their states.

mod chance;
mod count;
mod waiting;

use rustc_hash::FxHashSet;

use super::answer::{Details, Leg, PathCount, Route};
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::rules::{LegalMove, Progress, Puzzle, State};

/// How much an engine must find out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Distance,
    OneRoute,
    AllRoutes,
}

impl Extent {
    pub fn needed_for(details: Details, has_legs: bool) -> Self {
        if details.needs_all_routes() {
            Self::AllRoutes
        } else if details.path || has_legs {
            Self::OneRoute
        } else {
            Self::Distance
        }
    }
}

/// How far an engine is to search, and from where.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// A state that the puzzle can reach.
    pub start: State,
    /// A longer route counts as none, and is not searched for.
    pub most_moves: u32,
    pub extent: Extent,
}

impl Scope {
    /// From the `start` that this many moves have been `made` to reach.
    pub fn after(puzzle: &Puzzle<'_>, made: usize, start: State, extent: Extent) -> Self {
        Self {
            start,
            most_moves: puzzle.setup.rules.moves_left(made),
            extent,
        }
    }

    pub fn from_start(puzzle: &Puzzle<'_>, extent: Extent) -> Self {
        Self::after(puzzle, 0, puzzle.start(), extent)
    }
}

type Ply = (LegalMove, State);
/// An engine's own way to count its routes. It gives `None` where it cannot.
type QuickCount<'a> = Box<dyn Fn() -> Result<Option<u128>> + 'a>;

/// The shortest routes from `start`, to the `Extent` that was asked for.
pub(crate) struct ShortestRoutes<'a> {
    puzzle: &'a Puzzle<'a>,
    start: State,
    pub distance: u32,
    is_marked: Box<dyn Fn(State, u32) -> bool + 'a>,
    quick_count: Option<QuickCount<'a>>,
}

impl<'a> ShortestRoutes<'a> {
    /// `is_marked` is asked about an unsolved state one move on from a state of a route, and says
    /// whether it is on a route too, with this many moves left.
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        start: State,
        distance: u32,
        is_marked: impl Fn(State, u32) -> bool + 'a,
    ) -> Self {
        Self {
            puzzle,
            start,
            distance,
            is_marked: Box::new(is_marked),
            quick_count: None,
        }
    }

    pub(super) fn with_quick_count(
        mut self,
        count: impl Fn() -> Result<Option<u128>> + 'a,
    ) -> Self {
        self.quick_count = Some(Box::new(count));
        self
    }

    /// Whether `state`, one move on from a state of a route, is on one with `left` moves to go.
    #[inline]
    pub fn lead_through(&self, state: State, left: u32) -> bool {
        match self.puzzle.is_solved(state.progress()) {
            false if left > 0 => (self.is_marked)(state, left),
            is_solved => is_solved && left == 0,
        }
    }

    pub fn count(&self) -> Result<PathCount> {
        if let Some(quick_count) = &self.quick_count
            && let Some(count) = quick_count()?
        {
            return Ok(PathCount(count.into()));
        }
        count::count(self.puzzle, self.start, self.distance, |state, left| {
            self.lead_through(state, left)
        })
    }

    pub fn describe(&self, details: Details, has_legs: bool) -> Result<Route> {
        details.charge_for_path(self.distance, self.puzzle.meter)?;
        let mut route = Route::new(self.distance, None);
        if details.path || has_legs {
            let (moves, legs) = self.first_route(details.path)?;
            if details.path && !self.puzzle.setup.has_list_of_movers() {
                let landings = moves.iter().map(|legal| legal.to);
                route.path = Some([self.start.at()].into_iter().chain(landings).collect());
            }
            route.moves = details.path.then_some(moves);
            route.legs = has_legs.then_some(legs);
        }
        if let Some(most) = details.max_paths {
            route.paths = Some(self.list(most)?);
        }
        route.path_count = details.count.then(|| self.count()).transpose()?;
        Ok(route)
    }

    /// Whether `holds` for every move of every route, each with the state before it and after it.
    pub fn all_moves(
        &self,
        mut holds: impl FnMut(State, LegalMove, State) -> Result<bool>,
    ) -> Result<bool> {
        let mut layer = FxHashSet::from_iter([self.start]);
        for left in (0..self.distance).rev() {
            for state in std::mem::take(&mut layer) {
                for (legal, next) in self.puzzle.moves(state)? {
                    if !self.lead_through(next, left) {
                        continue;
                    }
                    if !holds(state, legal, next)? {
                        return Ok(false);
                    }
                    layer.insert(next);
                }
            }
        }
        Ok(true)
    }

    fn list(&self, most: u32) -> Result<Vec<Vec<LegalMove>>> {
        let (mut paths, distance) = (Vec::new(), self.distance as usize);
        self.walk(most, |plies| {
            check_room_for_paths(paths.len() + 1, distance)?;
            self.puzzle.meter.spend(4 * distance as u64)?;
            paths.push(plies.iter().map(|&(legal, _)| legal).collect());
            Ok(())
        })?;
        Ok(paths)
    }

    /// Hands `visit` up to `most` routes, depth first.
    fn walk(&self, mut most: u32, mut visit: impl FnMut(&[Ply]) -> Result<()>) -> Result<()> {
        let mut plies: Vec<Ply> = Vec::with_capacity(self.distance as usize);
        // The state that was just taken back. The next move to try is the one after its own.
        let mut undone: Option<State> = None;
        loop {
            let state = plies.last().map_or(self.start, |&(_, state)| state);
            let next = if let Some(left) = (self.distance - plies.len() as u32).checked_sub(1) {
                self.puzzle.find_move(state, |next| {
                    let is_untried = undone.is_none();
                    undone.take_if(|undone| *undone == next);
                    is_untried && self.lead_through(next, left)
                })?
            } else {
                visit(&plies)?;
                most -= 1;
                None
            };
            match next {
                Some(step) => plies.push(step),
                None if most == 0 || plies.is_empty() => return Ok(()),
                None => undone = plies.pop().map(|(_, state)| state),
            }
        }
    }

    /// The moves and the legs of the first route. The moves are kept only if wanted, since the
    /// limit on a path does not hold for legs, which can have millions.
    fn first_route(&self, keeps_moves: bool) -> Result<(Vec<LegalMove>, Vec<Leg>)> {
        let (mut moves, mut legs, mut last_collected) = (Vec::new(), Vec::new(), 0);
        let (mut before, mut state) = (Progress::default(), self.start);
        for made in 0..=self.distance {
            if state.progress() != before {
                for to in self.puzzle.goal.newly_collected(before, state) {
                    let distance = made - std::mem::replace(&mut last_collected, made);
                    legs.push(Leg { to, distance });
                }
            }
            // A solved state has no move.
            let leads_on = |next: State| self.lead_through(next, self.distance - made - 1);
            if let Some((legal, next)) = self.puzzle.find_move(state, leads_on)? {
                if keeps_moves {
                    moves.push(legal);
                }
                (before, state) = (state.progress(), next);
            }
        }
        Ok((moves, legs))
    }
}

pub(super) fn check_room_for_paths(paths: usize, moves_each: usize) -> Result<()> {
    let limit = limits::PATHS_MOVES;
    if paths * moves_each <= limit {
        return Ok(());
    }
    let message = format!(
        "the paths may have {limit} moves in all; ask for at most {}",
        limit / moves_each
    );
    Err(Error::limit(Input::MaxPaths, message))
}
