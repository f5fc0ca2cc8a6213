//! A first try for a knight or a king among walls: A*, guided by the distance on an open board.
//!
//! Among scattered walls it runs almost straight to the target, and it stores only the squares that
//! it visits. In a maze it is several times slower than a breadth-first search, so it gets a small
//! ration of work and may give up.

use std::cmp::Reverse;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::formula::{unbounded_king, unbounded_knight};
use crate::board::{Board, Role, Square, Step};
use crate::budget::Meter;
use crate::error::Result;
use crate::rules::Setup;

/// On smaller boards a breadth-first search is done before a guide pays.
const LEAST_AREA: u64 = 64 * 64;
/// Squares settled from each end before one end is chosen.
const PROBE: usize = 48;
/// Squares that may be settled in all: this many, and more for each move of headway.
const RATION: usize = 400;
const RATION_PER_MOVE: usize = 2;
const WORK_PER_SQUARE: usize = 2;

pub(super) enum Outcome {
    Path(Vec<Square>),
    NoRoute,
    GaveUp,
}

/// It searches from either end, which needs moves that can be undone.
pub(super) fn applies(setup: &Setup<'_>) -> bool {
    matches!(setup.role, Role::Knight | Role::King) && setup.size().area() >= LEAST_AREA
}

pub(super) fn search(setup: &Setup<'_>, to: Square, meter: &Meter<'_>) -> Result<Outcome> {
    match setup.role {
        Role::King => search_with(unbounded_king, setup, to, meter),
        _ => search_with(unbounded_knight, setup, to, meter),
    }
}

fn search_with(
    guide: impl Fn(Square, Square) -> u32 + Copy,
    setup: &Setup<'_>,
    to: Square,
    meter: &Meter<'_>,
) -> Result<Outcome> {
    let (board, from) = (setup.board, setup.from);
    let most = RATION + RATION_PER_MOVE * guide(from, to) as usize;
    meter.spend((most * WORK_PER_SQUARE) as u64)?;
    // Towards a goal that lies to the right and somewhat up, the straightest leap comes first,
    // since it keeps the most ways around the next wall open.
    let mut leaps = setup.movement.leaps().to_vec();
    leaps.sort_unstable_by_key(|&(along, aside)| Reverse(5 * along + 2 * aside));

    let mut backward = Seeker::new(board, &leaps, guide, to, from);
    if let Some(outcome) = backward.seek(PROBE) {
        return Ok(outcome.reversed());
    }
    let mut forward = Seeker::new(board, &leaps, guide, from, to);
    if let Some(outcome) = forward.seek(PROBE) {
        return Ok(outcome);
    }
    // Walls round an end force a detour. From that end it is plain at once; from the other, only
    // when every route without a detour has been tried.
    let outcome = if backward.length > forward.length {
        backward.seek(most).map(Outcome::reversed)
    } else {
        forward.seek(most)
    };
    Ok(outcome.unwrap_or(Outcome::GaveUp))
}

impl Outcome {
    fn reversed(mut self) -> Self {
        if let Self::Path(path) = &mut self {
            path.reverse();
        }
        self
    }
}

#[derive(Clone, Copy)]
struct Node {
    at: Square,
    /// An index into `Seeker::settled`.
    parent: u32,
}

/// A settled square whose moves are being tried, one at a time.
struct Frame {
    /// An index into `Seeker::settled`.
    node: u32,
    /// The guide's distance from it to the goal.
    estimate: u32,
    tried: usize,
}

/// A move changes the guide's distance by at most one, so it adds 0, 1 or 2 to the least length of
/// a route. That lets three stacks do the work of a heap.
struct Seeker<'a, G> {
    board: &'a Board,
    leaps: &'a [Step],
    guide: G,
    goal: Square,
    /// No route is shorter.
    length: u32,
    /// The most moves that a settled square is from the start.
    headway: usize,
    trying: Vec<Frame>,
    /// Squares that may be on a route of `length` moves, of one more, and of two more.
    put_off: [Vec<Node>; 3],
    settled: Vec<Node>,
    seen: FxHashSet<Square>,
}

impl<'a, G: Fn(Square, Square) -> u32> Seeker<'a, G> {
    fn new(board: &'a Board, leaps: &'a [Step], guide: G, at: Square, goal: Square) -> Self {
        Self {
            board,
            leaps,
            length: guide(at, goal),
            guide,
            goal,
            headway: 0,
            trying: Vec::with_capacity(PROBE),
            put_off: [vec![Node { at, parent: 0 }], Vec::new(), Vec::new()],
            settled: Vec::with_capacity(PROBE),
            seen: FxHashSet::with_capacity_and_hasher(PROBE, FxBuildHasher),
        }
    }

    /// Settles up to `most` squares in all, and fewer if it makes too little headway.
    fn seek(&mut self, most: usize) -> Option<Outcome> {
        self.seen.reserve(most - self.settled.len());
        while self.settled.len() < most.min(RATION + RATION_PER_MOVE * self.headway) {
            let length = self.length;
            let Some(node) = self.next_nearer().or_else(|| self.next_put_off()) else {
                return Some(Outcome::NoRoute);
            };
            if node.at == self.goal {
                return Some(Outcome::Path(self.path_to(node)));
            } else if self.length > length && self.headway > PROBE {
                // A detour may begin anywhere, so the whole way so far would be searched again.
                return None;
            }
            let estimate = (self.guide)(node.at, self.goal);
            self.headway = self.headway.max((self.length - estimate) as usize);
            self.trying.push(Frame {
                node: self.settled.len() as u32,
                estimate,
                tried: 0,
            });
            self.settled.push(node);
        }
        None
    }

    /// Goes on depth first by moves that come nearer, and puts the others off.
    fn next_nearer(&mut self) -> Option<Node> {
        loop {
            let frame = self.trying.last_mut()?;
            let Some(&leap) = self.leaps.get(frame.tried) else {
                self.trying.pop();
                continue;
            };
            frame.tried += 1;
            let from = self.settled[frame.node as usize].at;
            let next = self.board.size().step(from, turned(leap, from, self.goal));
            if let Some(at) = next.filter(|&at| !self.board.is_wall(at)) {
                let node = Node {
                    at,
                    parent: frame.node,
                };
                match (self.guide)(at, self.goal) + 1 - frame.estimate {
                    0 if self.seen.insert(at) => return Some(node),
                    0 => {}
                    detour => self.put_off[detour as usize].push(node),
                }
            }
        }
    }

    fn next_put_off(&mut self) -> Option<Node> {
        loop {
            match self.put_off[0].pop() {
                Some(node) if self.seen.insert(node.at) => return Some(node),
                Some(_) => {}
                None if self.put_off.iter().all(Vec::is_empty) => return None,
                None => {
                    self.put_off.rotate_left(1);
                    self.length += 1;
                }
            }
        }
    }

    fn path_to(&self, last: Node) -> Vec<Square> {
        let mut node = last;
        let mut path = vec![last.at; self.length as usize + 1];
        for square in path.iter_mut().rev().skip(1) {
            node = self.settled[node.parent as usize];
            *square = node.at;
        }
        path
    }
}

/// Mirrors a leap that suits a goal to the right and somewhat up, so that it suits `goal`.
#[inline]
fn turned((along, aside): Step, from: Square, goal: Square) -> Step {
    let steep = from.y.abs_diff(goal.y) > from.x.abs_diff(goal.x);
    let (dx, dy) = if steep {
        (aside, along)
    } else {
        (along, aside)
    };
    (
        if goal.x < from.x { -dx } else { dx },
        if goal.y < from.y { -dy } else { dy },
    )
}
