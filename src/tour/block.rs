//! Backtracking on a block of at most 64 squares, whose sets are the bits of a `u64`.

use fastrand::Rng;

use crate::board::{Size, Square};
use crate::budget::Meter;
use crate::error::Result;
use crate::rules::KNIGHT_LEAPS;

/// A search that has gone wrong early takes very long to recover, so it starts afresh instead.
/// Each try may take this many steps more than the last, so that one must succeed.
const STEPS_PER_TRY: u64 = 100;
const WORK_PER_STEP: u64 = 8;

pub(super) struct Block {
    size: Size,
    /// For each square, those a move away.
    neighbours: Vec<u64>,
}

impl Block {
    pub fn new(size: Size) -> Self {
        let mut neighbours = vec![0; size.area() as usize];
        for square in size.squares() {
            for next in KNIGHT_LEAPS
                .iter()
                .filter_map(|&step| size.step(square, step))
            {
                neighbours[size.index(square)] |= 1 << size.index(next);
            }
        }
        Self { size, neighbours }
    }

    fn square(&self, index: usize) -> Square {
        let width = self.size.width();
        Square::new(index as u32 % width, index as u32 / width)
    }

    /// A path over every square, whose last square `may_end`. One must exist.
    pub fn path(
        &self,
        from: Square,
        may_end: impl Fn(Square) -> bool,
        rng: &mut Rng,
        meter: &Meter<'_>,
    ) -> Result<Vec<Square>> {
        let all = u64::MAX >> (64 - self.neighbours.len());
        let ends = members(all).filter(|&index| may_end(self.square(index)));
        let start = self.size.index(from);
        let mut search = PathSearch {
            neighbours: &self.neighbours,
            ends: ends.fold(0, |ends, index| ends | 1 << index),
            path: vec![start],
            steps_left: 0,
            rng,
        };
        let mut steps = 0;
        loop {
            steps += STEPS_PER_TRY;
            meter.spend(WORK_PER_STEP * steps)?;
            search.steps_left = steps;
            if search.extend(start, all & !(1 << start)) {
                return Ok(search
                    .path
                    .iter()
                    .map(|&index| self.square(index))
                    .collect());
            }
        }
    }

    /// Moves that give every square exactly two, and so cover a block of side 4 with cycles.
    pub fn cycle_cover(&self) -> Vec<(Square, Square)> {
        let mut linked = vec![0; self.neighbours.len()];
        let covered = self.cover(&mut linked);
        assert!(covered, "a block with a side of 4 has a cover of cycles");
        let pairs = (0..linked.len()).flat_map(|a| members(linked[a]).map(move |b| (a, b)));
        let moves = pairs.filter(|(a, b)| a < b);
        moves
            .map(|(a, b)| (self.square(a), self.square(b)))
            .collect()
    }

    fn cover(&self, linked: &mut [u64]) -> bool {
        let lacking = (0..linked.len()).filter(|&index| linked[index].count_ones() < 2);
        let room = lacking.fold(0_u64, |room, index| room | 1 << index);
        let choices = |a: usize| self.neighbours[a] & room & !linked[a];
        let freedom = |&a: &usize| choices(a).count_ones() + linked[a].count_ones();
        let Some(a) = members(room).min_by_key(freedom) else {
            return true;
        };
        members(choices(a)).any(|b| {
            let toggle = |linked: &mut [u64]| {
                linked[a] ^= 1 << b;
                linked[b] ^= 1 << a;
            };
            toggle(linked);
            let covered = self.cover(linked);
            if !covered {
                toggle(linked);
            }
            covered
        })
    }
}

struct PathSearch<'a> {
    neighbours: &'a [u64],
    ends: u64,
    path: Vec<usize>,
    steps_left: u64,
    rng: &'a mut Rng,
}

impl PathSearch<'_> {
    fn extend(&mut self, at: usize, unvisited: u64) -> bool {
        if unvisited == 0 {
            return self.ends >> at & 1 == 1;
        }
        if self.steps_left == 0 || self.is_hopeless(at, unvisited) {
            return false;
        }
        self.steps_left -= 1;
        // Warnsdorff's order: the square with the fewest ways on comes first.
        let mut moves: Vec<usize> = members(self.neighbours[at] & unvisited).collect();
        self.rng.shuffle(&mut moves);
        moves.sort_by_key(|&next| (self.neighbours[next] & unvisited).count_ones());
        moves.into_iter().any(|next| {
            self.path.push(next);
            let done = self.extend(next, unvisited & !(1 << next));
            if !done {
                self.path.pop();
            }
            done
        })
    }

    /// A square with one way in or out can only be the last.
    fn is_hopeless(&self, at: usize, unvisited: u64) -> bool {
        let usable = unvisited | 1 << at;
        let dead_ends = members(unvisited)
            .filter(|&index| (self.neighbours[index] & usable).count_ones() < 2)
            .fold(0_u64, |all, index| all | 1 << index);
        unvisited & self.ends == 0 || dead_ends.count_ones() > 1 || dead_ends & !self.ends != 0
    }
}

fn members(set: u64) -> impl Iterator<Item = usize> {
    let nonempty = |set: u64| (set != 0).then_some(set);
    let rests = std::iter::successors(nonempty(set), move |rest| nonempty(rest & (rest - 1)));
    rests.map(|rest| rest.trailing_zeros() as usize)
}
