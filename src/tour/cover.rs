//! The search for a path through all the squares that are left.
//!
//! Two or three nodes that are no squares join the path's end to its start, so that one cycle through
//! all the nodes is wanted. Every edge joins the two colours. So a *cover*, in which each node has two
//! edges, is a matching, and augmenting paths find one or show that there is none.
//!
//! A cover may be several cycles. A single cycle must use one of the edges that leave any of them, so
//! the search demands each of those in turn, and bans it once that has failed. That misses nothing.

use crate::board::{Size, Square};
use crate::budget::Meter;
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::rules::KNIGHT_LEAPS;

const NONE: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Unused,
    Used,
    Demanded,
    Banned,
}

/// An edge, and the node at its other end.
type Link = (usize, usize);

pub(super) struct Cover<'a> {
    /// The squares come first, in the order given.
    links: Vec<Vec<Link>>,
    is_dark: Vec<bool>,
    ends: Vec<[usize; 2]>,
    uses: Vec<Use>,
    /// The nodes of the cycle that could last not be left. Trying it first after each step back soon
    /// undoes all the choices that had nothing to do with it.
    last_trap: Vec<bool>,
    meter: &'a Meter<'a>,
}

pub(super) fn is_dark(square: Square) -> bool {
    (square.x + square.y).is_multiple_of(2)
}

/// A path through all `squares` that has one of `starts` and one of `ends`. The starts must be of one
/// colour, and the squares of that colour as many as the others, or one more.
pub(super) fn find_path(
    size: Size,
    squares: &[Square],
    starts: &[Square],
    ends: &[Square],
    meter: &Meter<'_>,
) -> Result<Option<Vec<Square>>> {
    meter.spend(20 * squares.len() as u64)?;
    let mut node_of = vec![NONE; size.area() as usize];
    for (node, &square) in squares.iter().enumerate() {
        node_of[size.index(square)] = node;
    }
    let (before, count) = (squares.len(), squares.len() + 2 + squares.len() % 2);
    // From the node before the start, these go back to the one after the end.
    let joining = (before..count).map(|node| is_dark(starts[0]) == ((node - before) % 2 == 1));
    let mut cover = Cover {
        links: vec![Vec::new(); count],
        is_dark: squares
            .iter()
            .copied()
            .map(is_dark)
            .chain(joining)
            .collect(),
        ends: Vec::new(),
        uses: Vec::new(),
        last_trap: vec![false; count],
        meter,
    };
    for (node, &square) in squares
        .iter()
        .enumerate()
        .filter(|&(_, &square)| is_dark(square))
    {
        for next in KNIGHT_LEAPS
            .iter()
            .filter_map(|&leap| size.step(square, leap))
        {
            cover.join(node, node_of[size.index(next)], Use::Unused);
        }
    }
    for (node, squares) in [(before, starts), (count - 1, ends)] {
        for &square in squares {
            cover.join(node, node_of[size.index(square)], Use::Unused);
        }
    }
    (before + 1..count).for_each(|node| cover.join(node - 1, node, Use::Demanded));

    Ok(cover.search()?.then(|| {
        cover
            .cycle(before, before + 1)
            .skip(1)
            .map_while(|node| squares.get(node).copied())
            .collect()
    }))
}

impl Cover<'_> {
    fn join(&mut self, one: usize, other: usize, used: Use) {
        if other != NONE && self.is_dark[one] != self.is_dark[other] {
            self.links[one].push((self.ends.len(), other));
            self.links[other].push((self.ends.len(), one));
            self.ends.push([one, other]);
            self.uses.push(used);
        }
    }

    fn links_of(&self, node: usize, uses: &'static [Use]) -> impl Iterator<Item = Link> {
        (self.links[node].iter().copied()).filter(move |&(edge, _)| uses.contains(&self.uses[edge]))
    }

    fn taken(&self, node: usize) -> impl Iterator<Item = Link> {
        self.links_of(node, &[Use::Used, Use::Demanded])
    }

    /// The nodes of a cover's cycle from `first`, going away from its neighbour `behind`.
    fn cycle(&self, first: usize, mut behind: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&node| {
            let (_, next) = self.taken(node).find(|&(_, next)| next != behind)?;
            behind = node;
            (next != first).then_some(next)
        })
    }

    /// Whether one cycle fits the demands and the bans. It is then the cover. Each call goes deeper
    /// by one demand, so there are no more at a time than nodes.
    fn search(&mut self) -> Result<bool> {
        self.meter.spend(3 * self.links.len() as u64)?;
        if self.meter.spent() > limits::TOUR_WORK {
            let message =
                "the search could not decide within its limit on work whether there is a tour";
            return Err(Error::new(ErrorKind::LimitExceeded, message));
        }
        for node in 0..self.links.len() {
            while self.is_dark[node] && self.taken(node).count() < 2 {
                if !self.augment(node)? {
                    return Ok(false);
                }
            }
        }
        let Some((trap, exits)) = self.narrowest_trap() else {
            return Ok(true);
        };
        for &exit in &exits {
            if self.demand(exit) && self.search()? {
                return Ok(true);
            }
            self.uses[exit] = Use::Banned;
        }
        for exit in exits {
            self.uses[exit] = Use::Unused;
        }
        if !self.last_trap.contains(&true) {
            self.last_trap = trap;
        }
        Ok(false)
    }

    /// Makes room for `edge` at both its ends, unless one has two demands already.
    fn demand(&mut self, edge: usize) -> bool {
        let was_used = self.uses[edge] == Use::Used;
        for node in self.ends[edge] {
            if !was_used && self.taken(node).count() == 2 {
                let Some((dropped, _)) = self.links_of(node, &[Use::Used]).next() else {
                    return false;
                };
                self.uses[dropped] = Use::Unused;
            }
        }
        self.uses[edge] = Use::Demanded;
        true
    }

    /// Gives the dark node `start` one more edge, by the shortest path of unused and used edges in turn
    /// that ends on a light node with room.
    fn augment(&mut self, start: usize) -> Result<bool> {
        let (mut queue, mut reached_by) = (vec![start], vec![(NONE, NONE); self.links.len()]);
        for index in 0.. {
            let Some(&node) = queue.get(index) else { break };
            self.meter.spend(3)?;
            if !self.is_dark[node] && self.taken(node).count() < 2 {
                let mut node = node;
                while node != start {
                    let (edge, earlier) = reached_by[node];
                    self.uses[edge] = if self.is_dark[node] {
                        Use::Unused
                    } else {
                        Use::Used
                    };
                    node = earlier;
                }
                return Ok(true);
            }
            for (edge, next) in self.links_of(
                node,
                if self.is_dark[node] {
                    &[Use::Unused]
                } else {
                    &[Use::Used]
                },
            ) {
                if next != start && reached_by[next].0 == NONE {
                    reached_by[next] = (edge, node);
                    queue.push(next);
                }
            }
        }
        Ok(false)
    }

    /// A set of nodes that no edge of the cover leaves, with the edges that could. `None` if the cover
    /// is one cycle.
    fn narrowest_trap(&mut self) -> Option<(Vec<bool>, Vec<usize>)> {
        let count = self.links.len();
        let (mut cycle_of, mut exits) = (vec![NONE; count], Vec::new());
        for first in 0..count {
            if cycle_of[first] == NONE {
                self.cycle(first, NONE)
                    .for_each(|node| cycle_of[node] = exits.len());
                exits.push(0);
            }
        }
        if exits.len() == 1 {
            return None;
        }
        let allowed = || (0..self.ends.len()).filter(|&edge| self.uses[edge] != Use::Banned);
        let leaving = |trap: &[bool]| -> Vec<usize> {
            allowed()
                .filter(|&edge| trap[self.ends[edge][0]] != trap[self.ends[edge][1]])
                .collect()
        };
        if self.last_trap.contains(&true) {
            let edges = leaving(&self.last_trap);
            if edges.iter().all(|&edge| self.uses[edge] == Use::Unused) {
                let trap = std::mem::replace(&mut self.last_trap, vec![false; count]);
                return Some((trap, edges));
            }
        }
        for [one, other] in allowed().map(|edge| self.ends[edge].map(|node| cycle_of[node])) {
            exits[one] += usize::from(one != other);
            exits[other] += usize::from(one != other);
        }
        let narrowest = (0..exits.len()).min_by_key(|&cycle| exits[cycle])?;
        let trap: Vec<bool> = cycle_of.iter().map(|&cycle| cycle == narrowest).collect();
        let edges = leaving(&trap);
        Some((trap, edges))
    }
}
