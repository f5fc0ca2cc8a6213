//! Candidate drills by distance, dealt out evenly.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::plan::DrillPlan;
use crate::error::{Error, ErrorKind, Input, Result};

pub(super) struct Pool<'a, T> {
    plan: &'a DrillPlan,
    by_distance: BTreeMap<u32, Vec<T>>,
    /// The least and greatest distance met, wanted or not.
    seen: Option<(u32, u32)>,
    has_seen_wanted: bool,
}

impl<'a, T> Pool<'a, T> {
    pub fn new(plan: &'a DrillPlan) -> Self {
        Self {
            plan,
            has_seen_wanted: false,
            by_distance: BTreeMap::new(),
            seen: None,
        }
    }

    /// Notes that `distance` exists, and says whether it is wanted.
    pub fn see(&mut self, distance: u32) -> bool {
        let (least, greatest) = self.seen.unwrap_or((distance, distance));
        self.seen = Some((least.min(distance), greatest.max(distance)));
        let is_wanted = self.plan.distance.contains(&distance);
        self.has_seen_wanted |= is_wanted;
        is_wanted
    }

    pub fn add(&mut self, distance: u32, candidate: T) {
        self.by_distance
            .entry(distance)
            .or_default()
            .push(candidate);
    }

    pub fn at(&self, distance: u32) -> &[T] {
        self.by_distance.get(&distance).map_or(&[], Vec::as_slice)
    }

    pub fn len(&self) -> usize {
        self.by_distance.values().map(Vec::len).sum()
    }

    /// Whether every distance has enough for its share of `how_many`.
    pub fn is_even(&self, how_many: usize) -> bool {
        let distances = self.by_distance.len();
        (self.by_distance.values()).all(|candidates| candidates.len() * distances >= how_many)
    }

    /// Up to `how_many` random candidates, taken from each distance in turn. If there is none,
    /// `how_sure` ends the sentence "no such drill …".
    pub fn deal(self, how_many: usize, rng: &mut Rng, how_sure: &str) -> Result<Vec<T>> {
        if self.by_distance.is_empty() {
            return Err(self.none_found(how_sure));
        }
        let mut piles: Vec<Vec<T>> = self.by_distance.into_values().collect();
        rng.shuffle(&mut piles);
        let mut dealt = Vec::new();
        while dealt.len() < how_many && !piles.is_empty() {
            for pile in piles.iter_mut().take(how_many - dealt.len()) {
                dealt.push(pile.swap_remove(rng.usize(..pile.len())));
            }
            piles.retain(|pile| !pile.is_empty());
        }
        Ok(dealt)
    }

    fn none_found(&self, how_sure: &str) -> Error {
        let kind = ErrorKind::NoSuchDrill;
        let Some((least, greatest)) = self.seen else {
            let message = format!(
                "no such drill {how_sure}: the goal holds at once, or the piece has no legal move, or reaches too few squares; change the start, the board or the rules"
            );
            return Error::new(kind, message);
        };
        let demand = (self.plan.min_detour.map(|_| Input::MinDetour))
            .or(self.plan.unique.then_some(Input::Unique));
        if let Some(input) = demand.filter(|_| self.has_seen_wanted) {
            let field = input.name();
            let message = format!(
                "no such drill {how_sure}: those of the distance wanted fall short of `{field}`; ask for less"
            );
            return Error::new(kind, message).at(input);
        }
        let message =
            format!("no such drill {how_sure}; the distances seen run from {least} to {greatest}");
        Error::new(kind, message).at(Input::Distance)
    }
}
