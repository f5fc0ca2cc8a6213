//! The exact number of shortest routes, added up layer by layer along them.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::waiting::{Sum, Waiting};
use crate::board::Square;
use crate::error::Result;
use crate::rules::{Puzzle, State};
use crate::search::answer::PathCount;

/// A count is set aside as a factor, when every route meets in one state, once it is this long.
const LONG_COUNT_BITS: u64 = 2048;

/// The number of ways to each state of a layer.
type Ways = FxHashMap<State, BigUint>;

impl Sum for BigUint {
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn heap_bytes(&self) -> u64 {
        match self.bits() {
            ..=64 => 0,
            // Its vector may have doubled.
            bits => 16 + bits / 4,
        }
    }
}

pub(super) fn count(
    puzzle: &Puzzle<'_>,
    start: State,
    distance: u32,
    is_on_route: impl Fn(State, u32) -> bool,
) -> Result<PathCount> {
    let (setup, meter) = (puzzle.setup, puzzle.meter);
    let has_long_lines = !setup.size().is_small() && setup.movement.is_slider();
    let (mut factor, mut count) = (BigUint::from(1_u8), BigUint::ZERO);
    let mut waiting = Waiting::new(start, distance, &factor)?;
    while let Some((left, mut layer)) = waiting.next_layer() {
        // Short numbers add faster, and a long route can have millions of digits.
        if layer.len() == 1 && waiting.is_empty() && count == BigUint::ZERO {
            for ways in (layer.values_mut()).filter(|ways| ways.bits() > LONG_COUNT_BITS) {
                meter.spend(factor.bits() / 16)?;
                factor *= std::mem::replace(ways, BigUint::from(1_u8));
            }
        }
        let mut add = |state: State, ways: &BigUint| {
            if !is_on_route(state, left - 1) {
                return Ok(());
            }
            meter.spend(4 + ways.bits() / 1024)?;
            waiting.add(state, left - 1, ways)
        };
        if left == 0 {
            count += layer.values().sum::<BigUint>();
        } else if has_long_lines {
            along_lines(puzzle, &layer, add)?;
        } else {
            for (&state, ways) in &layer {
                puzzle.each_move(state, |_, state| {
                    add(state, ways).map(ControlFlow::Continue)
                })?;
            }
        }
    }
    let count = factor * count;
    // For writing it in decimal, which cannot be interrupted.
    meter.spend(count.bits())?;
    Ok(PathCount(count))
}

/// The moves of a slider from a whole layer. All the states on one unbroken line reach the same
/// squares of it, so the line is gone through once, with the sum of their ways.
fn along_lines(
    puzzle: &Puzzle<'_>,
    layer: &Ways,
    mut add: impl FnMut(State, &BigUint) -> Result<()>,
) -> Result<()> {
    let (mut done, role) = (FxHashSet::default(), puzzle.setup.role);
    // One of each pair of opposite steps.
    for &(dx, dy) in puzzle
        .setup
        .movement
        .rides()
        .iter()
        .filter(|&&step| step > (0, 0))
    {
        done.clear();
        for (&state, ways) in layer {
            if done.contains(&state) {
                continue;
            }
            let (progress, from) = (state.progress(), state.at());
            let turn = puzzle.lone_turn(progress);
            let line: Vec<Square> = turn
                .ride(from, (dx, dy))
                .chain(turn.ride(from, (-dx, -dy)))
                .collect();
            puzzle.meter.spend(1 + line.len() as u64)?;
            let mut total = ways.clone();
            for other in line.iter().map(|&at| State::One { progress, at, role }) {
                if let Some(ways) = layer.get(&other) {
                    total += ways;
                    done.insert(other);
                }
            }
            for at in line {
                if let Some(progress) = turn.land(at)? {
                    add(State::One { progress, at, role }, &total)?;
                }
            }
        }
    }
    Ok(())
}
