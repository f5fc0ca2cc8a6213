//! Partial-expansion A* (PEA*).
//!
//! The search goes in rounds, one for each length of a route: 1, 2, 3 and so on. Expanding a state
//! makes only those moves that, by the lower bound, could be on a route of the round's length. A
//! state that has other moves too is put off to the next round, and expanded again there. So a move
//! that leads far from the goal is never judged, and its state is never stored.
//!
//! For example, let a state be 2 moves from the start, with moves after which the bound is 1, 1
//! and 3. Round 4 makes the first two, as 2 + 1 + 1 = 4. Round 5 makes no new move, and
//! round 6 the third.
//!
//! Without a bound every move is made at once, and each round is a layer of a breadth-first search.

use std::ops::ControlFlow;

use super::lower_bound::{Candidates, LowerBound, Visit};
use super::nodes::{Node, NodeId, Nodes};
use crate::error::Result;
use crate::rules::{Puzzle, State};
use crate::search::routes::{Extent, Scope};

/// Looking a state up, and storing a new one.
const WORK_PER_LOOKUP: u64 = 2;
const WORK_PER_STATE: u64 = 6;

pub(in crate::search) enum Step {
    Expanded {
        state: State,
        depth: u32,
    },
    /// No state is left that could lie on a shortest route.
    Finished,
    OutOfRoom,
}

/// Why [`AStar::run`] has returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// It has found the routes, or that there are none.
    Decided,
    /// It can be run on.
    Paused,
    OutOfRoom,
}

/// Which of the unsolved states that an expansion leads to are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    All,
    /// Only those that one more move solves. States so near the end of a round are the most
    /// numerous, so this saves memory. It costs time, as the next round must find the others again.
    NextToGoal,
    /// None, since this is the last move of the round and must itself solve the puzzle.
    Nothing,
}

/// A node in the open list. It is stale if the node has since been reached in fewer moves.
#[derive(Clone, Copy)]
struct Queued {
    id: NodeId,
    depth: u32,
}

pub(in crate::search) struct AStar<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    pub(super) bound: &'a LowerBound,
    pub(super) nodes: Nodes,
    pub(super) scope: Scope,
    most_states: usize,
    /// The open list, as three stacks: the nodes that this round has reached, those that the last
    /// round put off to this one, and those that this one puts off to the next.
    reached: Vec<Queued>,
    carried_over: Vec<Queued>,
    put_off: Vec<Queued>,
    /// The length of a route in this round. No route is shorter.
    length: u32,
    /// The length of the round that has reached the goal.
    pub(super) distance: Option<u32>,
    /// The nodes from which a move has reached the goal.
    pub(super) next_to_goal: Vec<NodeId>,
    pub(super) work_on_bound: u64,
    is_out_of_room: bool,
}

impl<'a> AStar<'a> {
    pub fn new(
        puzzle: &'a Puzzle<'a>,
        scope: Scope,
        bound: &'a LowerBound,
        most_states: usize,
    ) -> Result<Self> {
        let mut search = Self {
            puzzle,
            bound,
            nodes: Nodes::default(),
            scope,
            most_states,
            reached: Vec::new(),
            carried_over: Vec::new(),
            put_off: Vec::new(),
            length: 1,
            distance: None,
            next_to_goal: Vec::new(),
            work_on_bound: 0,
            is_out_of_room: false,
        };
        search.reach(Node {
            state: scope.start,
            parent: 0,
            depth: 0,
        })?;
        Ok(search)
    }

    /// No route has so few moves, as their rounds have ended.
    pub(super) fn ruled_out(&self) -> u32 {
        self.length - 1
    }

    pub fn stored_states(&self) -> usize {
        self.nodes.len()
    }

    /// Searches until the routes are known to the extent that was asked for. While none is found, it can be paused.
    pub(super) fn run(&mut self, must_pause: impl Fn(&Self) -> bool) -> Result<Stop> {
        loop {
            match self.distance {
                None if must_pause(self) => return Ok(Stop::Paused),
                // For all the shortest routes, the round goes on to its end.
                Some(_) if self.scope.extent != Extent::AllRoutes => return Ok(Stop::Decided),
                _ => {}
            }
            match self.step()? {
                Step::Expanded { .. } => {}
                Step::Finished => return Ok(Stop::Decided),
                Step::OutOfRoom => return Ok(Stop::OutOfRoom),
            }
        }
    }

    /// Expands the next node.
    pub fn step(&mut self) -> Result<Step> {
        let Some((queued, visit)) = self.pop() else {
            self.put_off = Vec::new();
            return Ok(Step::Finished);
        };
        self.expand(queued, visit)?;
        if self.is_out_of_room {
            return Ok(Step::OutOfRoom);
        }
        Ok(Step::Expanded {
            state: self.nodes[queued.id].state,
            depth: queued.depth,
        })
    }

    /// The next node to expand. The latest comes first, since it is the nearest to the goal.
    fn pop(&mut self) -> Option<(Queued, Visit)> {
        loop {
            let (queued, visit) = if let Some(queued) = self.reached.pop() {
                (queued, Visit::First)
            } else if let Some(queued) = self.carried_over.pop() {
                // If the last round expanded it with `Keep::Nothing`, no successor is stored yet.
                let was_kept = self.moves_left_after(queued) > 1;
                (
                    queued,
                    if was_kept {
                        Visit::Repeat
                    } else {
                        Visit::First
                    },
                )
            } else if self.has_next_round() && !self.put_off.is_empty() {
                self.carried_over = std::mem::take(&mut self.put_off);
                self.length += 1;
                continue;
            } else {
                return None;
            };
            if self.nodes[queued.id].depth == queued.depth {
                return Some((queued, visit));
            }
        }
    }

    fn has_next_round(&self) -> bool {
        self.distance.is_none() && self.length < self.scope.most_moves
    }

    /// The moves that a route of this round has left after one from `node`.
    fn moves_left_after(&self, node: Queued) -> u32 {
        self.length - node.depth - 1
    }

    fn what_to_keep(&self, moves_left: u32) -> Keep {
        let is_short_of_room = self.nodes.len() > self.most_states / 8;
        match moves_left {
            // A breadth-first search expands a state only once, so the next layer needs its moves.
            0 if self.bound.is_none() && self.has_next_round() => Keep::All,
            0 => Keep::Nothing,
            1 if is_short_of_room && self.bound.repeats_landings() => Keep::NextToGoal,
            _ => Keep::All,
        }
    }

    fn expand(&mut self, node: Queued, visit: Visit) -> Result<()> {
        let puzzle = self.puzzle;
        let state = self.nodes[node.id].state;
        let moves_left = self.moves_left_after(node);
        let keep = self.what_to_keep(moves_left);
        let Candidates { landings, has_more } = self.candidates(state, moves_left, visit)?;
        if (has_more || keep != Keep::All) && self.has_next_round() {
            self.put_off.push(node);
        }

        puzzle.each_move_onto(state, &landings, keep == Keep::Nothing, |_, next| {
            if puzzle.is_solved(next.progress()) {
                self.distance = Some(node.depth + 1);
                self.next_to_goal.push(node.id);
                return Ok(ControlFlow::Break(()));
            }
            let is_kept = match keep {
                Keep::All => true,
                Keep::NextToGoal => self.has_solving_move(next)?,
                Keep::Nothing => false,
            };
            if is_kept {
                self.reach(Node {
                    state: next,
                    parent: node.id,
                    depth: node.depth + 1,
                })?;
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    fn candidates(&mut self, state: State, moves_left: u32, visit: Visit) -> Result<Candidates> {
        let before = self.puzzle.meter.spent();
        let candidates = self.bound.candidates(self.puzzle, state, moves_left, visit);
        self.work_on_bound += self.puzzle.meter.spent() - before;
        candidates
    }

    fn has_solving_move(&mut self, state: State) -> Result<bool> {
        let puzzle = self.puzzle;
        let landings = self.candidates(state, 0, Visit::First)?.landings;
        let solves = |next: State| puzzle.is_solved(next.progress());
        Ok(puzzle
            .find_move_onto(state, &landings, true, solves)?
            .is_some())
    }

    /// Stores and queues `node`, unless its state has been reached in as few moves before.
    #[inline]
    fn reach(&mut self, node: Node) -> Result<()> {
        self.puzzle.meter.spend(WORK_PER_LOOKUP)?;
        let id = match self.nodes.find(node.state) {
            Some(known) if self.nodes[known].depth <= node.depth => return Ok(()),
            Some(known) => {
                self.nodes[known] = node;
                known
            }
            None if self.nodes.len() >= self.most_states => {
                self.is_out_of_room = true;
                return Ok(());
            }
            None => {
                self.puzzle.meter.spend(WORK_PER_STATE)?;
                self.nodes.add(node)
            }
        };
        let queued = Queued {
            id,
            depth: node.depth,
        };
        if node.depth < self.length {
            self.reached.push(queued);
        } else {
            self.put_off.push(queued);
        }
        // Stale entries take memory too.
        let open = self.reached.len() + self.carried_over.len() + self.put_off.len();
        self.is_out_of_room |= open / 2 >= self.most_states;
        Ok(())
    }
}
