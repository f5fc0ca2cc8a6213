//! The general search: A* over the rules' legal moves, for any movers and any goal.
//!
//! Where no lower bound is known it is a breadth-first search.

mod lower_bound;

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub(super) use lower_bound::LowerBound;

use super::routes::{Extent, ShortestRoutes};
use crate::error::{Error, Input, Result};
use crate::rules::{Puzzle, State};

/// Looking a state up, and storing a new one.
const WORK_PER_LOOKUP: u64 = 2;
const WORK_PER_STATE: u64 = 6;

pub(super) fn search<'a>(
    puzzle: &'a Puzzle<'a>,
    start: State,
    bound: &'a LowerBound,
    extent: Extent,
    most_states: usize,
) -> Result<Option<ShortestRoutes<'a>>> {
    let mut search = AStar::new(puzzle, start, bound, most_states)?;
    while search.expand_next()?.is_some() {
        if search.distance.is_some() && extent != Extent::AllRoutes {
            break;
        }
    }
    let Some(distance) = search.distance else {
        return Ok(None);
    };
    match extent {
        Extent::Distance => {}
        Extent::OneRoute => search.mark_one_route(),
        Extent::AllRoutes => search.mark_all_routes(distance)?,
    }
    let is_on_route = move |state: State, left: u32| search.is_marked(state, distance - left);
    Ok(Some(ShortestRoutes::new(
        puzzle,
        start,
        distance,
        is_on_route,
    )))
}

/// An unsolved state that has been reached.
struct Node {
    state: State,
    /// The node that it is best reached from, and in how many moves from the start.
    parent: u32,
    depth: u32,
}

pub(super) struct AStar<'a> {
    puzzle: &'a Puzzle<'a>,
    bound: &'a LowerBound,
    most_states: usize,
    nodes: Vec<Node>,
    /// Indices into `nodes`, found by their state.
    index: HashTable<u32>,
    /// For each least length of a route, the nodes to expand, each with its depth when queued.
    open: Vec<Vec<(u32, u32)>>,
    /// The entries in `open`. A node that is reached sooner is queued again.
    queued: usize,
    /// The length whose nodes are being expanded. No route is shorter.
    length: usize,
    distance: Option<u32>,
    /// Whether each node is known to lie on a shortest route.
    marked: Vec<bool>,
}

impl<'a> AStar<'a> {
    pub fn new(
        puzzle: &'a Puzzle<'a>,
        start: State,
        bound: &'a LowerBound,
        most_states: usize,
    ) -> Result<Self> {
        let mut search = Self {
            puzzle,
            bound,
            most_states,
            nodes: Vec::new(),
            index: HashTable::new(),
            open: Vec::new(),
            queued: 0,
            length: 0,
            distance: None,
            marked: Vec::new(),
        };
        search.reach(Node {
            state: start,
            parent: 0,
            depth: 0,
        })?;
        Ok(search)
    }

    /// Expands a most promising state, and returns it with its depth. Ends when no state is left
    /// that could lie on a shortest route.
    pub fn expand_next(&mut self) -> Result<Option<(State, u32)>> {
        let Some((parent, depth)) = self.pop() else {
            return Ok(None);
        };
        let (puzzle, state) = (self.puzzle, self.nodes[parent as usize].state);
        // With one move left of the shortest length, only a move that solves the puzzle matters.
        let is_last_move = self.distance == Some(depth + 1);
        puzzle.each_move(state, |_, state| {
            if puzzle.is_solved(state.progress()) {
                (self.distance, self.marked[parent as usize]) = (Some(depth + 1), true);
                return Ok(ControlFlow::Break(()));
            } else if !is_last_move {
                self.reach(Node {
                    state,
                    parent,
                    depth: depth + 1,
                })?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Some((state, depth)))
    }

    /// Of equally promising nodes the latest comes first, since it is the nearest to the goal.
    fn pop(&mut self) -> Option<(u32, u32)> {
        loop {
            let entry = self.open.get_mut(self.length)?.pop();
            self.queued -= usize::from(entry.is_some());
            match entry {
                Some((node, depth)) if self.nodes[node as usize].depth == depth => {
                    return Some((node, depth));
                }
                // It has been reached sooner since, and queued again.
                Some(_) => {}
                None if self.distance.is_some() => return None,
                None => {
                    self.open[self.length] = Vec::new();
                    self.length += 1;
                }
            }
        }
    }

    #[inline]
    fn find(&self, state: State) -> Option<usize> {
        let is_it = |&node: &u32| self.nodes[node as usize].state == state;
        let found = self.index.find(FxBuildHasher.hash_one(state), is_it);
        found.map(|&node| node as usize)
    }

    /// Queues `node`, unless its state has been reached as soon before.
    #[inline]
    fn reach(&mut self, node: Node) -> Result<()> {
        self.puzzle.meter.spend(WORK_PER_LOOKUP)?;
        let (state, depth) = (node.state, node.depth);
        let number = match self.find(state) {
            Some(known) if self.nodes[known].depth <= depth => return Ok(()),
            Some(known) => {
                self.nodes[known] = node;
                known
            }
            None => self.add(node)?,
        };
        if let Some(least) = self.bound.moves_left(self.puzzle, state)? {
            let length = self.length.max((depth + least) as usize);
            if self.open.len() <= length {
                self.open.resize(length + 1, Vec::new());
            }
            self.open[length].push((number as u32, depth));
            self.queued += 1;
            self.check_room(self.queued / 2)?;
        }
        Ok(())
    }

    fn check_room(&self, states: usize) -> Result<()> {
        if states < self.most_states {
            return Ok(());
        }
        let input = if self.puzzle.setup.has_several_movers() {
            Input::Movers
        } else {
            Input::Captures
        };
        let message = format!(
            "this question needs more than {} states (movers, enemies left, targets left); \
             use fewer movers or targets, or capture only targets",
            self.most_states
        );
        Err(Error::limit(input, message))
    }

    fn add(&mut self, node: Node) -> Result<usize> {
        self.puzzle.meter.spend(WORK_PER_STATE)?;
        let number = self.nodes.len();
        self.check_room(number)?;
        self.nodes.push(node);
        self.marked.push(false);
        let hash = |&node: &u32| FxBuildHasher.hash_one(self.nodes[node as usize].state);
        self.index
            .insert_unique(hash(&(number as u32)), number as u32, hash);
        Ok(number)
    }

    fn is_marked(&self, state: State, depth: u32) -> bool {
        (self.find(state)).is_some_and(|node| self.marked[node] && self.nodes[node].depth == depth)
    }

    fn mark_one_route(&mut self) {
        let mut node = self.marked.iter().position(|&marked| marked).unwrap_or(0);
        while node != 0 {
            node = self.nodes[node].parent as usize;
            self.marked[node] = true;
        }
    }

    /// The nodes one move from the goal are marked. This goes on from them back to the start.
    fn mark_all_routes(&mut self, distance: u32) -> Result<()> {
        let mut is_expanded = vec![true; self.nodes.len()];
        for (node, depth) in std::mem::take(&mut self.open).into_iter().flatten() {
            is_expanded[node as usize] &= self.nodes[node as usize].depth != depth;
        }
        let mut order: Vec<u32> = (0..self.nodes.len() as u32)
            .filter(|&node| {
                is_expanded[node as usize] && self.nodes[node as usize].depth + 1 < distance
            })
            .collect();
        order.sort_unstable_by_key(|&node| self.nodes[node as usize].depth);
        for node in order.into_iter().rev() {
            let Node { state, depth, .. } = self.nodes[node as usize];
            let leads_on = self
                .puzzle
                .find_move(state, |next| self.is_marked(next, depth + 1))?;
            self.marked[node as usize] = leads_on.is_some();
        }
        Ok(())
    }
}
