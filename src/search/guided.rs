//! A first try for a knight among walls: A* with the edgeless board's distance as its guide.
//!
//! Among scattered walls it runs almost straight to the target. In a maze it is several times
//! slower than a wave, so it gets a small ration of work and may give up.

use super::formula::unbounded_knight;
use crate::board::{Layout, Setup, Size, Square, Step, Tiles};
use crate::budget::Budget;
use crate::error::Result;

/// On smaller boards a wave is done before a guide pays.
const LEAST_AREA: u64 = 64 * 64;
/// Squares settled from each end before one end is chosen.
const PROBE: usize = 48;
/// Squares that may be settled in all: so many, and more for each move of headway.
const RATION: usize = 400;
const RATION_PER_MOVE: usize = 2;
const WORK_PER_SQUARE: usize = 2;

/// The moves towards a goal that lies to the right and somewhat up. The straightest keeps the
/// most ways round the next wall open.
#[rustfmt::skip]
const STRAIGHTEST_FIRST: [Step; 8] =
    [(2, 1), (1, 2), (2, -1), (1, -2), (-1, 2), (-2, 1), (-1, -2), (-2, -1)];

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
    let most = RATION + RATION_PER_MOVE * unbounded_knight(from, to) as usize;
    budget.spend((Layout::of(size).len() / 8 + most * WORK_PER_SQUARE) as u64)?;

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
    guide: u32,
    tried: usize,
}

/// Every move takes the knight one nearer by the guide or one farther, so the length of a route
/// through a square is `bound` or `bound + 2`, and stacks do the work of a heap.
struct Seeker<'a> {
    size: Size,
    free: &'a Tiles,
    goal: Square,
    /// No route is shorter.
    bound: u32,
    /// The most moves that a settled square is from the start.
    headway: usize,
    trying: Vec<Frame>,
    /// Squares that may be on a route of `bound` moves, and of two more.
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
            headway: 0,
            trying: Vec::new(),
            on_course: vec![Node { at, parent: 0 }],
            detours: Vec::new(),
            settled: Vec::new(),
            seen: Tiles::empty(size),
        }
    }

    /// Settles up to `most` squares in all, and fewer if it makes too little headway.
    fn seek(&mut self, most: usize) -> Option<Outcome> {
        while self.settled.len() < most.min(RATION + RATION_PER_MOVE * self.headway) {
            let Some(node) = self.next_nearer().or_else(|| self.next_put_off()) else {
                return Some(Outcome::NoRoute);
            };
            if node.at == self.goal {
                return Some(Outcome::Path(self.path_to(node)));
            }
            let guide = unbounded_knight(node.at, self.goal);
            self.headway = self.headway.max((self.bound - guide) as usize);
            self.trying.push(Frame {
                node: self.settled.len() as u32,
                guide,
                tried: 0,
            });
            self.settled.push(node);
            self.seen.insert(node.at);
        }
        None
    }

    /// Goes on depth first by moves that come nearer, and puts the others off.
    fn next_nearer(&mut self) -> Option<Node> {
        loop {
            let frame = self.trying.last_mut()?;
            let Some(&step) = STRAIGHTEST_FIRST.get(frame.tried) else {
                self.trying.pop();
                continue;
            };
            frame.tried += 1;
            let from = self.settled[frame.node as usize].at;
            let next = self.size.step(from, turned(step, from, self.goal));
            if let Some(at) = next.filter(|&at| self.free.contains(at) && !self.seen.contains(at)) {
                let node = Node {
                    at,
                    parent: frame.node,
                };
                if unbounded_knight(at, self.goal) < frame.guide {
                    return Some(node);
                }
                self.detours.push(node);
            }
        }
    }

    fn next_put_off(&mut self) -> Option<Node> {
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

/// Mirrors one of `STRAIGHTEST_FIRST` to suit the direction of `goal`.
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
