//! Following the shortest paths of a game, once a search has marked them.

use super::count::count_paths;
use super::{Details, Leg, Route};
use crate::board::{Game, State};
use crate::budget::Budget;
use crate::error::Result;

const WORK_PER_MOVE: u64 = 16;

/// The shortest paths from `start` to the goal.
pub(super) struct Course<'a, F> {
    pub game: &'a Game<'a>,
    pub start: State,
    pub distance: u32,
    /// Whether a state that is one move further along is so many moves from the goal.
    pub holds: F,
}

impl<F: Fn(State, u32) -> bool> Course<'_, F> {
    pub fn route(&self, details: Details, with_legs: bool, budget: &Budget) -> Result<Route> {
        details.afford_path(self.distance, budget)?;
        let mut route = Route::new(self.distance, details.path.then(|| vec![self.start.at]));
        if details.path || with_legs {
            let legs = self.walk(&mut route, budget)?;
            route.legs = with_legs.then_some(legs);
        }
        if details.count {
            route.path_count = Some(count_paths(self, budget)?);
        }
        Ok(route)
    }

    /// Walks one path, adding its squares to `route` if that has a path, and returns its legs.
    fn walk(&self, route: &mut Route, budget: &Budget) -> Result<Vec<Leg>> {
        let game = self.game;
        let mut legs = Vec::new();
        let (mut state, mut since_target) = (self.start, 0);
        let mut left = self.distance;
        loop {
            while legs.len() < game.collected(state.stage) as usize {
                let distance = std::mem::take(&mut since_target);
                legs.push(Leg {
                    to: state.at,
                    distance,
                });
            }
            if left == 0 {
                return Ok(legs);
            }
            budget.spend(WORK_PER_MOVE)?;
            left -= 1;
            since_target += 1;
            let mut moves = game.scene(state.stage).moves(state.at);
            let next = moves.find(|&next| (self.holds)(next, left));
            state = next.expect("a state on a shortest path has a move along it");
            if let Some(path) = &mut route.path {
                path.push(state.at);
            }
        }
    }
}
