//! After a search has reached the goal: which of its nodes lie on a shortest route.

use super::a_star::AStar;
use super::lower_bound::Visit;
use super::nodes::{Node, NodeId};
use crate::board::Bitboard;
use crate::error::Result;
use crate::rules::State;
use crate::search::routes::{Extent, Scope, ShortestRoutes};

impl<'a> AStar<'a> {
    /// The routes that were found, if any, to the extent that was asked for.
    pub(super) fn into_routes(self) -> Result<Option<ShortestRoutes<'a>>> {
        let Some(distance) = self.distance else {
            return Ok(None);
        };
        let puzzle = self.puzzle;
        let Scope { start, extent, .. } = self.scope;
        let mut marks = Marks {
            on_route: vec![false; self.nodes.len()],
            search: self,
            distance,
        };
        for &id in &marks.search.next_to_goal {
            marks.on_route[id as usize] = true;
        }
        match extent {
            Extent::Distance => {}
            Extent::OneRoute => marks.follow_parents(),
            Extent::AllRoutes => marks.sweep_backwards()?,
        }
        let is_on_route = move |state: State, left: u32| marks.has(state, distance - left);
        Ok(Some(ShortestRoutes::new(
            puzzle,
            start,
            distance,
            is_on_route,
        )))
    }
}

struct Marks<'a> {
    search: AStar<'a>,
    distance: u32,
    /// For each node, whether it is known to lie on a shortest route.
    on_route: Vec<bool>,
}

impl Marks<'_> {
    fn has(&self, state: State, depth: u32) -> bool {
        let nodes = &self.search.nodes;
        nodes
            .find(state)
            .is_some_and(|id| self.on_route[id as usize] && nodes[id].depth == depth)
    }

    /// Marks one route.
    fn follow_parents(&mut self) {
        let mut id = self.search.next_to_goal.first().copied().unwrap_or(0);
        while id != 0 {
            id = self.search.nodes[id].parent;
            self.on_route[id as usize] = true;
        }
    }

    /// Marks every route: from the deepest node to the start, each that has a move to a marked one.
    fn sweep_backwards(&mut self) -> Result<()> {
        let nodes = &self.search.nodes;
        let mut by_depth: Vec<NodeId> = (0..nodes.len() as NodeId)
            .filter(|&id| nodes[id].depth < self.distance)
            .collect();
        by_depth.sort_unstable_by_key(|&id| nodes[id].depth);
        // For each depth, the squares on which a marked state has a mover.
        let mut used = vec![Bitboard::EMPTY; self.distance as usize];
        for id in by_depth.into_iter().rev() {
            let Node { state, depth, .. } = nodes[id];
            if let Some(&used_next) = used.get(depth as usize + 1) {
                self.on_route[id as usize] = self.leads_to_marked(state, depth, used_next)?;
            }
            if self.on_route[id as usize] {
                used[depth as usize] |= state.squares();
            }
        }
        Ok(())
    }

    /// Whether a move leads to a marked state, all of which have their movers within `used`.
    fn leads_to_marked(&self, state: State, depth: u32, used: Bitboard) -> Result<bool> {
        let AStar { puzzle, bound, .. } = self.search;
        puzzle.meter.spend(1)?;
        // One move brings one mover into `used`, and castling two.
        if (state.squares() & !used).len() > 1 + u32::from(state.rights().any()) {
            return Ok(false);
        }
        let candidates =
            bound.candidates(puzzle, state, self.distance - depth - 1, Visit::First)?;
        let landings = candidates.landings.map(|squares| squares & used);
        let is_marked = |next: State| self.has(next, depth + 1);
        Ok(puzzle
            .find_move_onto(state, &landings, false, is_marked)?
            .is_some())
    }
}
