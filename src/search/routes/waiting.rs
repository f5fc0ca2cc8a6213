//! Sums over the shortest routes, carried from layer to layer within a bound on memory.
//!
//! A layer is the states of one `Progress` with this many moves left. No move leads to a lesser
//! progress, so the layers can be taken progress by progress. Few then wait at a time, where all
//! the states at one distance could be millions.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::error::{Error, Input, Result};
use crate::limits;
use crate::rules::{Progress, State};

/// A hash table that is growing has room for three times its entries.
const BYTES_PER_STATE: u64 = 196;
const BYTES_PER_LAYER: u64 = 128;

/// What the routes to one state add up to.
pub(super) trait Sum: Clone {
    fn add(&mut self, other: &Self);
    fn heap_bytes(&self) -> u64;
}

/// The layers that routes have reached and are yet to leave.
pub(super) struct Waiting<S> {
    layers: BTreeMap<(Progress, Reverse<u32>), FxHashMap<State, S>>,
    /// Their memory, with that of the layer being left.
    bytes: u64,
    bytes_being_left: u64,
}

impl<S: Sum> Waiting<S> {
    pub fn new(start: State, distance: u32, sum: &S) -> Result<Self> {
        let mut waiting = Self {
            layers: BTreeMap::new(),
            bytes: 0,
            bytes_being_left: 0,
        };
        waiting.add(start, distance, sum).map(|()| waiting)
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// A layer that no waiting one leads to, with its moves left.
    pub fn next_layer(&mut self) -> Option<(u32, FxHashMap<State, S>)> {
        let ((_, Reverse(left)), layer) = self.layers.pop_first()?;
        let bytes = layer.values().map(|sum| BYTES_PER_STATE + sum.heap_bytes());
        self.bytes -= std::mem::replace(
            &mut self.bytes_being_left,
            BYTES_PER_LAYER + bytes.sum::<u64>(),
        );
        Some((left, layer))
    }

    pub fn add(&mut self, state: State, left: u32, more: &S) -> Result<()> {
        let layer = self.layers.entry((state.progress(), Reverse(left)));
        let layer = layer.or_insert_with(|| {
            self.bytes += BYTES_PER_LAYER;
            FxHashMap::default()
        });
        match layer.entry(state) {
            Entry::Vacant(entry) => {
                self.bytes += BYTES_PER_STATE + entry.insert(more.clone()).heap_bytes();
            }
            Entry::Occupied(entry) => {
                let sum = entry.into_mut();
                self.bytes -= sum.heap_bytes();
                sum.add(more);
                self.bytes += sum.heap_bytes();
            }
        }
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

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::board::{Role, Square};
    use crate::error::ErrorKind;

    #[test]
    fn many_states_and_long_numbers_both_meet_the_bound_on_memory() {
        let state = |x: u32| State::One {
            progress: Progress::default(),
            at: Square::new(x, 0),
            role: Role::King,
        };
        for (bits, least, most) in [(0_u32, 100_000, 200_000), (1 << 20, 100, 200)] {
            let ways = BigUint::from(1_u8) << bits;
            let mut waiting = Waiting::new(state(0), 1, &ways).unwrap();
            let refused = (1..most).find_map(|x| Some((x, waiting.add(state(x), 1, &ways).err()?)));
            let (held, error) = refused.unwrap();
            assert!(held > least && error.kind() == ErrorKind::LimitExceeded);
        }
    }
}
