//! Counting the shortest routes of a table in machine words, which is many times quicker than `routes::count`.
//!
//! The sums go forwards, row by row. Within a row they wait in an array of the squares, which are left
//! from the farthest to the nearest. Only the landings that make progress wait for a later row.

use super::Table;
use crate::board::{Bitboard, Square};
use crate::error::Result;
use crate::rules::State;

/// This many `ways` lead to a square of a later row. They count if it turns out to have this many moves `left`.
#[derive(Clone, Copy)]
struct Arrival {
    at: Square,
    left: u32,
    ways: u128,
}

impl Table<'_> {
    /// The number of shortest routes from `start`, unless the board is more than one bitboard or the number does not fit.
    pub fn count_in_words(&self, start: State, distance: u32) -> Result<Option<u128>> {
        let (puzzle, size) = (self.puzzle, self.puzzle.setup.size());
        let Some(first) = self.row(start.progress()).filter(|_| size.is_small()) else {
            return Ok(None);
        };
        puzzle.meter.spend(self.progress.len() as u64)?;
        let mut arrivals = vec![Vec::new(); self.progress.len()];
        arrivals[first].push(Arrival {
            at: start.at(),
            left: distance,
            ways: 1,
        });
        // A sum that saturates stays so to the end, since every state counted leads there.
        let (mut ways, mut count) = ([0_u128; 64], 0_u128);
        for (row, &progress) in self.progress.iter().enumerate() {
            let entries = &self.entries[self.entry(row, Square::new(0, 0))..];
            let remaining = |at: Square| entries[size.index(at)];
            let those_with = |squares: Bitboard, left: u32| {
                (squares.squares()).fold(Bitboard::EMPTY, |all, at| {
                    all | Bitboard::of_if(remaining(at) == left, at)
                })
            };
            let mut waiting = Bitboard::EMPTY;
            for arrival in std::mem::take(&mut arrivals[row]) {
                if remaining(arrival.at) == arrival.left {
                    add(&mut ways[Bitboard::index(arrival.at)], arrival.ways);
                    waiting |= Bitboard::of(arrival.at);
                }
            }
            if waiting.is_empty() {
                continue;
            }
            let (turn, eventful) = (puzzle.lone_turn(progress), self.eventful(progress));
            while let Some(here) = waiting.squares().map(remaining).max() {
                let (front, left) = (those_with(waiting, here), here - 1);
                let landings = turn.reach(front);
                puzzle.meter.spend(4 + 3 * u64::from(landings.len()))?;
                for at in (those_with(landings, left) | landings & eventful).squares() {
                    let after = if eventful.has(at) {
                        turn.land(at)?
                    } else {
                        Some(progress)
                    };
                    let mut sum = 0;
                    for from in (turn.reach_back(Bitboard::of(at)) & front).squares() {
                        add(&mut sum, ways[Bitboard::index(from)]);
                    }
                    match after {
                        Some(after) if puzzle.is_solved(after) => add(&mut count, sum),
                        Some(after) if after != progress => {
                            if let Some(later) = self.row(after) {
                                arrivals[later].push(Arrival {
                                    at,
                                    left,
                                    ways: sum,
                                });
                            }
                        }
                        Some(_) if remaining(at) == left => {
                            add(&mut ways[Bitboard::index(at)], sum);
                            waiting |= Bitboard::of(at);
                        }
                        _ => {}
                    }
                }
                front.squares().for_each(|at| ways[Bitboard::index(at)] = 0);
                waiting &= !front;
            }
        }
        Ok(Some(count).filter(|&count| count < u128::MAX))
    }
}

#[inline]
fn add(sum: &mut u128, more: u128) {
    *sum = sum.saturating_add(more);
}
