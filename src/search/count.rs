//! The exact number of shortest paths, counted layer by layer along them.

use std::fmt;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::course::Course;
use crate::board::{Scene, State, Step};
use crate::budget::Budget;
use crate::error::Result;

/// A count is set aside as a factor, when every path meets in one state, once it is this long.
const LONG_COUNT_BITS: u64 = 2048;

/// A number of paths, exact at any size. It displays in decimal.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PathCount(BigUint);

impl PathCount {
    /// The number, if it fits.
    #[must_use]
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The exponent of a power of ten that the number is at least.
    pub(crate) fn magnitude(&self) -> u64 {
        (self.0.bits().saturating_sub(1) as f64 * std::f64::consts::LOG10_2) as u64
    }
}

impl fmt::Display for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The number of ways to each state of a layer.
type Ways = FxHashMap<State, BigUint>;

pub(super) fn count_paths(
    course: &Course<'_, impl Fn(State, u32) -> bool>,
    budget: &Budget,
) -> Result<PathCount> {
    let setup = course.game.setup;
    let mut factor = BigUint::from(1_u8);
    let mut layer = Ways::from_iter([(course.start, factor.clone())]);
    for left in (0..course.distance).rev() {
        let mut next = Ways::default();
        let mut swept = FxHashSet::default();
        // One of each pair of opposite steps.
        for &axis in setup.steps.iter().filter(|&&step| step > (0, 0)) {
            swept.clear();
            for (&state, ways) in &layer {
                if swept.contains(&state) {
                    continue;
                }
                let scene = course.game.scene(state.stage);
                // All the sliders of a run reach all of it, so it is swept once, with their sum.
                let mut total = ways.clone();
                if setup.piece.slides() {
                    for other in both_ways(scene, state, axis) {
                        if let Some(ways) = layer.get(&other) {
                            total += ways;
                            swept.insert(other);
                        }
                    }
                }
                for State { at, .. } in both_ways(scene, state, axis) {
                    budget.spend(3 + total.bits() / 1024)?;
                    if let Some(to) = scene.land(at).ok().filter(|&to| (course.holds)(to, left)) {
                        *next.entry(to).or_default() += &total;
                    }
                }
            }
        }
        // Short numbers add faster, and a long route can have millions of digits.
        if next.len() == 1 {
            for ways in next
                .values_mut()
                .filter(|ways| ways.bits() > LONG_COUNT_BITS)
            {
                budget.spend(factor.bits() / 16)?;
                factor *= std::mem::replace(ways, BigUint::from(1_u8));
            }
        }
        layer = next;
    }
    let count = factor * layer.into_values().sum::<BigUint>();
    // For writing it in decimal, which cannot be interrupted.
    budget.spend(count.bits())?;
    Ok(PathCount(count))
}

fn both_ways(scene: Scene<'_>, from: State, (dx, dy): Step) -> impl Iterator<Item = State> {
    let squares = scene
        .ray(from.at, (dx, dy))
        .chain(scene.ray(from.at, (-dx, -dy)));
    squares.map(move |at| State { at, ..from })
}
