//! A first try for a knight among walls: A* with the edgeless board's distance as its guide.
//!
//! Among scattered walls it runs almost straight to the target. In a maze it is several times
//! slower than a wave, so it gets a small ration of work and may give up.

use super::formula::{squared_gap, unbounded_knight};
use crate::board::{KNIGHT_STEPS, Layout, Setup, Size, Square, Tiles};
use crate::budget::Budget;
use crate::error::Result;

/// On smaller boards a wave is done before a guide pays.
const LEAST_AREA: u64 = 64 * 64;
/// Squares tried from each end before one end is chosen.
const PROBE: u64 = 48;
/// Squares tried for each move of the guide's distance before giving up.
const RATION_PER_MOVE: u64 = 3;
const WORK_PER_SQUARE: u64 = 3;

pub(super) enum Outcome {
    Path(Vec<Square>),
    NoRoute,
    GaveUp,
}

pub(super) fn search(setup: &Setup<'_>, to: Square, budget: &Budget) -> Result<Outcome> {
    let (size, from) = (setup.size(), setup.from);
    if size.area() < LEAST_AREA {
        return Ok(Outcome::GaveUp);
    }
    let ration = PROBE + RATION_PER_MOVE * u64::from(unbounded_knight(from, to));
    budget.spend(Layout::of(size).len() as u64 / 8 + ration * WORK_PER_SQUARE)?;

    let free = setup.board.free();
    let mut backward = Seeker::new(size, &free, to, from);
    if let Some(outcome) = backward.seek(PROBE) {
        return Ok(outcome.reversed());
    }
    let mut forward = Seeker::new(size, &free, from, to);
    if let Some(outcome) = forward.seek(PROBE) {
        return Ok(outcome);
    }
    // Walls round an end force a detour. From that end it is plain at once; from the other, only
    // when every route without a detour has been tried.
    let outcome = if backward.bound > forward.bound {
        backward.seek(ration).map(Outcome::reversed)
    } else {
        forward.seek(ration)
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

/// Every move takes the knight one nearer by the guide or one farther, so the length of a route
/// through a square is `bound` or `bound + 2`, and two stacks do the work of a heap.
struct Seeker<'a> {
    size: Size,
    free: &'a Tiles,
    goal: Square,
    /// No route is shorter.
    bound: u32,
    on_course: Vec<Node>,
    detours: Vec<Node>,
    settled: Vec<Node>,
    seen: Tiles,
}

impl<'a> Seeker<'a> {
    fn new(size: Size, free: &'a Tiles, at: Square, goal: Square) -> Self {
        Self {
            size,
            free,
            goal,
            bound: unbounded_knight(at, goal),
            on_course: vec![Node { at, parent: 0 }],
            detours: Vec::new(),
            settled: Vec::new(),
            seen: Tiles::empty(size),
        }
    }

    /// Tries up to `ration` more squares.
    fn seek(&mut self, ration: u64) -> Option<Outcome> {
        for _ in 0..ration {
            let Some(node) = self.next_unseen() else {
                return Some(Outcome::NoRoute);
            };
            if node.at == self.goal {
                return Some(Outcome::Path(self.path_to(node)));
            }
            self.settle(node);
        }
        None
    }

    fn next_unseen(&mut self) -> Option<Node> {
        loop {
            if self.on_course.is_empty() {
                std::mem::swap(&mut self.on_course, &mut self.detours);
                self.bound += 2;
            }
            let node = self.on_course.pop()?;
            if !self.seen.contains(node.at) {
                return Some(node);
            }
        }
    }

    fn settle(&mut self, node: Node) {
        let parent = self.settled.len() as u32;
        self.settled.push(node);
        self.seen.insert(node.at);

        let guide = unbounded_knight(node.at, self.goal);
        let first = self.on_course.len();
        for step in KNIGHT_STEPS {
            let Some(at) = self
                .size
                .step(node.at, step)
                .filter(|&at| self.free.contains(at))
            else {
                continue;
            };
            if unbounded_knight(at, self.goal) < guide {
                self.on_course.push(Node { at, parent });
            } else {
                self.detours.push(Node { at, parent });
            }
        }
        // The straightest move goes first: it keeps the most ways round the next wall open.
        let goal = self.goal;
        self.on_course[first..]
            .sort_unstable_by_key(|node| std::cmp::Reverse(squared_gap(node.at, goal)));
    }

    fn path_to(&self, last: Node) -> Vec<Square> {
        let nodes = std::iter::successors(Some(last), |node| {
            self.settled.get(node.parent as usize).copied()
        });
        let mut path: Vec<Square> = nodes
            .take(self.bound as usize + 1)
            .map(|node| node.at)
            .collect();
        path.reverse();
        path
    }
}
