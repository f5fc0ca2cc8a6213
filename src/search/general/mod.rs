//! The general search: A* over the rules' legal moves, for any movers and any goal.
//!
//! It goes in rounds, one for each length of a route. A round makes only the moves that the lower bound
//! allows on a route of that length, and keeps a state for the next round if it has others. So what
//! is too far from the goal is never judged or stored. Without a bound it is a breadth-first search.

mod held_karp;
mod lower_bound;
mod posts;
mod relaxed;

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub(super) use lower_bound::LowerBound;

use super::routes::{Extent, ShortestRoutes};
use crate::board::Bitboard;
use crate::error::{Error, Input, Result};
use crate::rules::{Landings, Puzzle, State};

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
    let most_work = bound.most_work(start);
    while search.expand_next()?.is_some() {
        if search.distance.is_some() && extent != Extent::AllRoutes {
            break;
        } else if search.distance.is_none() && search.work_on_bound > most_work {
            drop(search);
            return self::search(puzzle, start, LowerBound::NONE, extent, most_states);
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

/// A node, and its depth when it was queued.
type Queued = (u32, u32);

pub(super) struct AStar<'a> {
    puzzle: &'a Puzzle<'a>,
    bound: &'a LowerBound,
    most_states: usize,
    nodes: Vec<Node>,
    /// Indices into `nodes`, found by their state.
    index: HashTable<u32>,
    /// The nodes to expand: those that this round has reached, those that the last has left for it, and
    /// those left for the next. A node that is reached sooner is queued again.
    reached: Vec<Queued>,
    waiting: Vec<Queued>,
    later: Vec<Queued>,
    /// The length of this round. No route is shorter.
    length: u32,
    distance: Option<u32>,
    work_on_bound: u64,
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
            reached: Vec::new(),
            waiting: Vec::new(),
            later: Vec::new(),
            length: 1,
            distance: None,
            work_on_bound: 0,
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
        let Some(((parent, depth), has_waited)) = self.pop() else {
            return Ok(None);
        };
        let (puzzle, bound, state) = (self.puzzle, self.bound, self.nodes[parent as usize].state);
        let left = self.length - depth - 1;
        // A state that has waited with one move left has had none of its moves kept yet.
        let (landings, has_more) = self.landings(state, left, has_waited && left > 1)?;
        // Without a bound a state is expanded only once, so it keeps all its moves for the next round.
        let must_solve = left == 0 && (!bound.is_none() || self.distance.is_some());
        // The states one move from the end are the most. Trying one again is slower than storing it.
        let saves_room =
            left == 1 && bound.is_for_attacks() && self.nodes.len() > self.most_states / 8;
        if (has_more || must_solve || saves_room) && self.distance.is_none() {
            self.later.push((parent, depth));
        }
        puzzle.each_move_onto(state, &landings, must_solve, |_, state| {
            if puzzle.is_solved(state.progress()) {
                (self.distance, self.marked[parent as usize]) = (Some(depth + 1), true);
                return Ok(ControlFlow::Break(()));
            } else if !must_solve && (!saves_room || self.has_solving_move(state)?) {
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

    fn landings(&mut self, state: State, left: u32, is_again: bool) -> Result<(Landings, bool)> {
        let before = self.puzzle.meter.spent();
        let landings = self.bound.landings(self.puzzle, state, left, is_again);
        self.work_on_bound += self.puzzle.meter.spent() - before;
        landings
    }

    fn has_solving_move(&mut self, state: State) -> Result<bool> {
        let (puzzle, (landings, _)) = (self.puzzle, self.landings(state, 0, false)?);
        let found = puzzle.find_move_onto(state, &landings, true, |next| {
            puzzle.is_solved(next.progress())
        })?;
        Ok(found.is_some())
    }

    /// The next node, and whether it has waited for this round. The latest comes first, since it is the
    /// nearest to the goal.
    fn pop(&mut self) -> Option<(Queued, bool)> {
        loop {
            let has_waited = self.reached.is_empty();
            match self.reached.pop().or_else(|| self.waiting.pop()) {
                Some((node, depth)) if self.nodes[node as usize].depth == depth => {
                    return Some(((node, depth), has_waited));
                }
                // It has been reached sooner since, and queued again.
                Some(_) => {}
                None if self.distance.is_some() || self.later.is_empty() => return None,
                None => {
                    self.waiting = std::mem::take(&mut self.later);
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
        let queue = if depth < self.length {
            &mut self.reached
        } else {
            &mut self.later
        };
        queue.push((number as u32, depth));
        self.check_room((self.reached.len() + self.waiting.len() + self.later.len()) / 2)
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
        self.later = Vec::new();
        let mut order: Vec<u32> = (0..self.nodes.len() as u32)
            .filter(|&node| self.nodes[node as usize].depth < distance)
            .collect();
        order.sort_unstable_by_key(|&node| self.nodes[node as usize].depth);
        // For each depth, the squares on which a marked state has a mover.
        let mut used = vec![Bitboard::EMPTY; distance as usize];
        for node in order.into_iter().rev().map(|node| node as usize) {
            let Node { state, depth, .. } = self.nodes[node];
            if let Some(&next) = used.get(depth as usize + 1) {
                self.marked[node] = self.leads_to_marked(state, depth, next)?;
            }
            if self.marked[node] {
                used[depth as usize] |= state.squares();
            }
        }
        Ok(())
    }

    /// Whether a move leads to a marked state, all of which have their movers within `used`.
    fn leads_to_marked(&self, state: State, depth: u32, used: Bitboard) -> Result<bool> {
        self.puzzle.meter.spend(1)?;
        // Only castling moves two.
        if (state.squares() & !used).len() > 1 + u32::from(state.rights().any()) {
            return Ok(false);
        }
        let (landings, _) =
            (self.bound).landings(self.puzzle, state, self.length - depth - 1, false)?;
        let landings = landings.map(|squares| squares & used);
        let found = (self.puzzle).find_move_onto(state, &landings, false, |next| {
            self.is_marked(next, depth + 1)
        })?;
        Ok(found.is_some())
    }
}
