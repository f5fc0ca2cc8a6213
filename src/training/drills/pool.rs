//! Candidate drills by distance, dealt out evenly.

use std::collections::BTreeMap;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::candidate::{Candidate, DrillSpec};
use super::lesson::Lesson;
use super::plan::DrillPlan;
use super::symmetry::Symmetries;
use crate::error::{Error, ErrorKind, Input, Result};

/// What makes a candidate a second choice. The lesser is dealt out first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    lesson: Lesson,
    needs_promotion: bool,
    mirrors_another: bool,
}

pub(super) struct Pool<'a> {
    spec: &'a DrillSpec<'a>,
    plan: &'a DrillPlan,
    /// By their drawbacks and their distance. No pile has more than the drills wanted.
    piles: BTreeMap<Drawbacks, BTreeMap<u32, Vec<Candidate>>>,
    symmetries: Symmetries,
    classes: FxHashSet<u64>,
    /// The least and greatest distance met, wanted or not.
    seen: Option<(u32, u32)>,
    has_seen_wanted: bool,
}

impl<'a> Pool<'a> {
    pub fn new(spec: &'a DrillSpec<'a>) -> Self {
        Self {
            spec,
            plan: spec.plan,
            piles: BTreeMap::new(),
            symmetries: Symmetries::of(spec),
            classes: FxHashSet::default(),
            seen: None,
            has_seen_wanted: false,
        }
    }

    /// Notes that `distance` exists, and says whether it is wanted.
    pub fn see(&mut self, distance: u32) -> bool {
        let (least, greatest) = self.seen.unwrap_or((distance, distance));
        self.seen = Some((least.min(distance), greatest.max(distance)));
        let is_wanted = self.plan.pars().contains(&distance);
        self.has_seen_wanted |= is_wanted;
        is_wanted
    }

    /// Whether `candidate` is new, and could be among those dealt out.
    pub fn wants(&self, distance: u32, candidate: &Candidate) -> bool {
        let mut piles = self.piles.values().filter_map(|piles| piles.get(&distance));
        self.first_choices_at(distance) < self.plan.how_many as usize
            && !piles.any(|pile| pile.contains(candidate))
    }

    pub fn add(&mut self, distance: u32, candidate: Candidate, mut lesson: Lesson) -> Result<()> {
        self.spec
            .meter
            .spend(20 + 3 * candidate.walls.len() as u64)?;
        if distance == 1 && self.spec.is_solved_by_every_move(&candidate)? {
            lesson = lesson.max(Lesson::MissesThePoint);
        }
        let class = self.symmetries.class(&candidate, self.spec);
        let drawbacks = Drawbacks {
            lesson,
            needs_promotion: self.spec.promotes(&candidate)?,
            mirrors_another: !self.classes.insert(class),
        };
        if self.spec.quality.is_some() && (lesson != Lesson::Good || drawbacks.needs_promotion) {
            return Ok(());
        }
        let pile = self
            .piles
            .entry(drawbacks)
            .or_default()
            .entry(distance)
            .or_default();
        if pile.len() < self.plan.how_many as usize {
            pile.push(candidate);
        }
        Ok(())
    }

    fn first_choices(&self) -> impl Iterator<Item = &Vec<Candidate>> + Clone {
        self.piles
            .get(&Drawbacks::default())
            .into_iter()
            .flat_map(BTreeMap::values)
    }

    pub fn first_choices_at(&self, distance: u32) -> usize {
        let piles = self.piles.get(&Drawbacks::default());
        piles
            .and_then(|piles| piles.get(&distance))
            .map_or(0, Vec::len)
    }

    /// Whether there are as many as are wanted, with or without second choices.
    pub fn has_enough(&self, takes_second_choices: bool) -> bool {
        let count: usize = if takes_second_choices {
            self.piles
                .values()
                .flat_map(BTreeMap::values)
                .map(Vec::len)
                .sum()
        } else {
            self.first_choices().map(Vec::len).sum()
        };
        count >= self.plan.how_many as usize
    }

    /// Whether every distance has enough for its share.
    pub fn is_even(&self) -> bool {
        let (distances, how_many) = (self.first_choices().count(), self.plan.how_many as usize);
        self.first_choices()
            .all(|pile| pile.len() * distances >= how_many)
    }

    /// As many random candidates as are wanted, taken from each distance in turn. If there is none,
    /// `how_sure` ends the sentence "no such drill …".
    pub fn deal(self, rng: &mut Rng, how_sure: &str) -> Result<Vec<Candidate>> {
        if self.piles.is_empty() {
            return Err(self.none_found(how_sure));
        }
        // A range that was asked for is covered evenly, even if that takes mirror images or promotions.
        let is_range = self.plan.pars() != DrillPlan::ANY_DISTANCE;
        let mut rounds = BTreeMap::<Drawbacks, BTreeMap<u32, Vec<Candidate>>>::new();
        for (drawbacks, piles) in self.piles.into_iter().rev() {
            let round = rounds
                .entry(if is_range {
                    Drawbacks {
                        lesson: drawbacks.lesson,
                        ..Drawbacks::default()
                    }
                } else {
                    drawbacks
                })
                .or_default();
            for (distance, mut pile) in piles {
                rng.shuffle(&mut pile);
                round.entry(distance).or_default().extend(pile);
            }
        }
        let (mut dealt, how_many) = (Vec::new(), self.plan.how_many as usize);
        for round in rounds.into_values() {
            let mut piles: Vec<Vec<Candidate>> = round.into_values().collect();
            rng.shuffle(&mut piles);
            while dealt.len() < how_many && !piles.is_empty() {
                dealt.extend(
                    piles
                        .iter_mut()
                        .take(how_many - dealt.len())
                        .filter_map(Vec::pop),
                );
                piles.retain(|pile| !pile.is_empty());
            }
        }
        Ok(dealt)
    }

    fn none_found(&self, how_sure: &str) -> Error {
        let kind = ErrorKind::NoSuchDrill;
        if let (None, Some(most)) = (self.seen, self.spec.movers.rules.max_moves) {
            let message = format!(
                "no such drill {how_sure}: none could be solved within the `max_moves` of {most}; raise that, or ask for an easier drill"
            );
            return Error::new(kind, message).at(Input::MaxMoves);
        }
        let Some((least, greatest)) = self.seen else {
            let message = format!(
                "no such drill {how_sure}: the goal holds at once, or the piece has no legal move, or reaches too few squares; change the start, the board or the rules"
            );
            return Error::new(kind, message);
        };
        let demand = (self.plan.min_detour.map(|_| Input::MinDetour))
            .or(self.plan.is_unique().then_some(Input::Unique));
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
