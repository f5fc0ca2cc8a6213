//! Breadth-first search in a position, where captures and targets change the board.
//!
//! A layer holds one bitboard for each stage, and only the stages within reach are ever made.

use rustc_hash::FxHashMap;

use crate::board::bitboard::{self, bit};
use crate::board::{Game, Square, Stage, State};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits;

/// The work of making a scene and looking its stage up, and of judging one landing.
const WORK_PER_GROUP: u64 = 8;
const WORK_PER_LANDING: u64 = 2;

/// The states of one stage that are equally far from the start. Packed, as there can be millions.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Group {
    pub stage: Stage,
    pub squares: u64,
}

pub(super) struct Layers<'a> {
    game: &'a Game<'a>,
    /// Sorted by stage. The last layer may still hold states that an earlier one has.
    by_distance: Vec<Vec<Group>>,
    /// For each stage, the squares stood on, and those landed on to leave it.
    seen: FxHashMap<Stage, u64>,
    held: u64,
}

impl<'a> Layers<'a> {
    pub fn new(game: &'a Game<'a>) -> Self {
        let State { stage, at } = game.start();
        let squares = bit(at);
        Self {
            game,
            by_distance: vec![vec![Group { stage, squares }]],
            seen: FxHashMap::default(),
            held: 1,
        }
    }

    pub fn last(&self) -> &[Group] {
        self.by_distance.last().map_or(&[], Vec::as_slice)
    }

    /// Adds layers until one is solved, and gives its distance.
    pub fn solve(&mut self, budget: &Budget) -> Result<Option<u32>> {
        while let Some(first) = self.last().first() {
            if self.game.is_solved(first.stage) {
                return Ok(Some(self.by_distance.len() as u32 - 1));
            }
            self.advance(true, budget)?;
        }
        Ok(None)
    }

    /// Every unsolved stage within reach, sorted, unless a table of them would pass the limit.
    pub fn into_stages(mut self, budget: &Budget) -> Result<Vec<Stage>> {
        while !self.last().is_empty() {
            self.advance(false, budget)?;
            check_held(self.seen.len() as u64 * 64)?;
        }
        let mut stages: Vec<Stage> = self.seen.into_keys().collect();
        stages.sort_unstable();
        Ok(stages)
    }

    /// Adds a layer of unsolved states. With `stop_at_goal`, a layer from which the goal is one
    /// move away is followed by the solved states instead.
    pub fn advance(&mut self, stop_at_goal: bool, budget: &Budget) -> Result<()> {
        let mut layer = self.by_distance.pop().unwrap_or_default();
        let (mut next, mut solved) = (Vec::new(), Vec::new());
        for group in &mut layer {
            if self.game.is_solved(group.stage) {
                continue;
            }
            let (game, mut added) = (self.game, 0);
            self.expand(group, budget, |reached| {
                if game.is_solved(reached.stage) {
                    solved.extend(stop_at_goal.then_some(reached));
                } else if solved.is_empty() {
                    added += u64::from(reached.squares.count_ones());
                    next.push(reached);
                }
            })?;
            self.held += added;
            check_held(self.held)?;
        }
        let next = merged(if solved.is_empty() { next } else { solved });
        self.by_distance.extend([layer, next]);
        Ok(())
    }

    /// Takes the states seen before out of `group`, and reports where the others can move.
    fn expand(
        &mut self,
        group: &mut Group,
        budget: &Budget,
        mut report: impl FnMut(Group),
    ) -> Result<()> {
        let stage = group.stage;
        let seen = self.seen.entry(stage).or_default();
        self.held -= u64::from((group.squares & *seen).count_ones());
        group.squares &= !*seen;
        *seen |= group.squares;

        let scene = self.game.scene(stage);
        let reached = scene.reach(group.squares) & !*seen;
        budget.spend(WORK_PER_GROUP + WORK_PER_LANDING * u64::from(reached.count_ones()))?;
        let mut squares = 0;
        for next in bitboard::squares(reached).filter_map(|to| scene.land(to).ok()) {
            if next.stage == stage {
                squares |= bit(next.at);
            } else {
                *seen |= bit(next.at);
                report(Group {
                    stage: next.stage,
                    squares: bit(next.at),
                });
            }
        }
        if squares != 0 {
            report(Group { stage, squares });
        }
        Ok(())
    }

    /// After `solve`, keeps only the states that lie on a shortest path.
    pub fn prune(&mut self, budget: &Budget) -> Result<()> {
        self.seen = FxHashMap::default();
        for depth in (1..self.by_distance.len()).rev() {
            let (before, after) = self.by_distance.split_at_mut(depth);
            let (layer, next) = (&mut before[depth - 1], &after[0]);
            let useful = next.iter().fold(0, |all, group| all | group.squares);
            for group in layer.iter_mut() {
                let scene = self.game.scene(group.stage);
                let reached = scene.reach(group.squares) & useful;
                budget
                    .spend(WORK_PER_GROUP + WORK_PER_LANDING * u64::from(reached.count_ones()))?;
                let leads_on = |&to: &Square| scene.land(to).is_ok_and(|state| holds(next, state));
                let onward = bitboard::of(bitboard::squares(reached).filter(leads_on));
                group.squares &= scene.reach(onward);
            }
            layer.retain(|group| group.squares != 0);
            layer.shrink_to_fit();
        }
        Ok(())
    }

    /// After `prune`, whether `state` is on a shortest path with `left` moves to go.
    pub fn is_on_course(&self, state: State, left: u32) -> bool {
        holds(
            &self.by_distance[self.by_distance.len() - 1 - left as usize],
            state,
        )
    }
}

fn holds(layer: &[Group], state: State) -> bool {
    let found = layer.binary_search_by_key(&state.stage, |group| group.stage);
    found.is_ok_and(|index| layer[index].squares & bit(state.at) != 0)
}

/// One group for each stage, sorted.
fn merged(mut groups: Vec<Group>) -> Vec<Group> {
    groups.sort_unstable_by_key(|group| group.stage);
    groups.dedup_by(|group, kept| {
        let same = { group.stage } == { kept.stage };
        if same {
            kept.squares |= group.squares;
        }
        same
    });
    groups
}

fn check_held(states: u64) -> Result<()> {
    if states <= limits::STATES {
        return Ok(());
    }
    let message = format!(
        "this question needs more than {} states (square, enemies left, targets left); \
         use fewer targets, or capture only targets",
        limits::STATES
    );
    Err(Error::limit("/captures", message))
}
