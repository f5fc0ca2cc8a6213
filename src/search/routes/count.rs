//! The exact number of shortest routes, added up layer by layer along them.
//!
//! A layer is the states of one `Progress` with so many moves left. No move leads to a lesser
//! progress, so the layers can be taken progress by progress. Few then wait at a time, where all
//! the states at one distance could be millions.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::Square;
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::rules::{Progress, Puzzle, State};
use crate::search::answer::PathCount;

/// A count is set aside as a factor, when every route meets in one state, once it is this long.
const LONG_COUNT_BITS: u64 = 2048;
/// Besides its digits. A hash table that is growing has room for three times its entries.
const BYTES_PER_STATE: u64 = 196;
const BYTES_PER_LAYER: u64 = 128;

/// The number of ways to each state of a layer.
type Ways = FxHashMap<State, BigUint>;

/// The layers that routes have reached and are yet to leave.
#[derive(Default)]
struct Waiting {
    layers: BTreeMap<(Progress, Reverse<u32>), Ways>,
    /// Their memory, and that of the layer being left.
    bytes: u64,
}

impl Waiting {
    fn add(&mut self, state: State, left: u32, ways: &BigUint) -> Result<()> {
        let layer = self.layers.entry((state.progress(), Reverse(left)));
        let layer = layer.or_insert_with(|| {
            self.bytes += BYTES_PER_LAYER;
            Ways::default()
        });
        let sum = layer.entry(state).or_default();
        self.bytes -= bytes_of(sum);
        *sum += ways;
        self.bytes += bytes_of(sum);
        if self.bytes <= limits::COUNTING_BYTES {
            return Ok(());
        }
        let message = format!(
            "counting these routes needs more than {} MiB; leave `count` out, or use fewer movers or targets",
            limits::COUNTING_BYTES >> 20
        );
        Err(Error::limit(Input::Count, message))
    }
}

fn bytes_of(ways: &BigUint) -> u64 {
    match ways.bits() {
        0 => 0,
        1..=64 => BYTES_PER_STATE,
        // Its vector may have doubled.
        bits => BYTES_PER_STATE + 16 + bits / 4,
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
    let mut waiting = Waiting::default();
    waiting.add(start, distance, &factor)?;
    while let Some(((_, Reverse(left)), mut layer)) = waiting.layers.pop_first() {
        let bytes = BYTES_PER_LAYER + layer.values().map(bytes_of).sum::<u64>();
        // Short numbers add faster, and a long route can have millions of digits.
        if layer.len() == 1 && waiting.layers.is_empty() && count == BigUint::ZERO {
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
        waiting.bytes -= bytes;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Role;
    use crate::error::ErrorKind;

    #[test]
    fn many_states_and_long_numbers_both_meet_the_bound_on_memory() {
        for (bits, least, most) in [(0_u32, 100_000, 200_000), (1 << 20, 100, 200)] {
            let (mut waiting, ways) = (Waiting::default(), BigUint::from(1_u8) << bits);
            let state = |x: u32| State::One {
                progress: Progress::default(),
                at: Square::new(x, 0),
                role: Role::King,
            };
            let refused = (0..most).find_map(|x| Some((x, waiting.add(state(x), 1, &ways).err()?)));
            let (held, error) = refused.unwrap();
            assert!(held > least && error.kind() == ErrorKind::LimitExceeded);
        }
    }
}
