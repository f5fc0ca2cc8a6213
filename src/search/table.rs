//! The distance to the goal from every state.
//!
//! No move leads to a lesser stage, so the stages are filled in from the last to the first. In
//! each, a wave runs backwards from the landings that leave it, and each of those joins the wave
//! at the distance that is left after it.

use std::cmp::Reverse;

use super::course::Course;
use super::flood::Flood;
use super::layers::Layers;
use super::wave::Wave;
use super::{Details, Route};
use crate::board::{Game, Scene, Square, Stage, State, bitboard};
use crate::budget::Budget;
use crate::error::Result;

const NO_ROUTE: u32 = u32::MAX;

pub(crate) struct Table<'a> {
    game: &'a Game<'a>,
    /// The unsolved stages that have a row, sorted.
    stages: Vec<Stage>,
    /// For each stage, a row with an entry for each square.
    rows: Vec<u32>,
}

/// A landing that leaves a stage, and the distance to the goal after it.
struct Exit {
    at: Square,
    remaining: u32,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Game<'a>, budget: &Budget) -> Result<Self> {
        let stages = match game.stages_by_targets() {
            _ if game.barred_target().is_some() => Vec::new(),
            Some(stages) => stages,
            None => Layers::new(game).into_stages(budget)?,
        };
        let entries = stages.len() as u64 * game.setup.size().area();
        budget.spend(entries / 2)?;
        let rows = vec![NO_ROUTE; entries as usize];
        let mut table = Self { game, stages, rows };

        let free = game.setup.board.free();
        let mut wave = Wave::new(game.setup, budget)?;
        for row in (0..table.stages.len()).rev() {
            wave.reset(&free);
            table.fill(row, &mut wave, budget)?;
        }
        Ok(table)
    }

    /// The fewest moves from `state`, which the game can reach, to the goal.
    #[inline]
    pub fn remaining(&self, state: State) -> Option<u32> {
        if self.game.is_solved(state.stage) {
            return Some(0);
        }
        let row = self.stages.binary_search(&state.stage).ok()?;
        let remaining = self.rows[self.entry(row, state.at)];
        (remaining != NO_ROUTE).then_some(remaining)
    }

    /// A shortest route on from `start`.
    pub fn route(
        &self,
        start: State,
        details: Details,
        with_legs: bool,
        budget: &Budget,
    ) -> Result<Option<Route>> {
        let Some(distance) = self.remaining(start) else {
            return Ok(None);
        };
        let course = Course {
            game: self.game,
            start,
            distance,
            holds: |state: State, left: u32| self.remaining(state) == Some(left),
        };
        course.route(details, with_legs, budget).map(Some)
    }

    #[inline]
    fn entry(&self, row: usize, square: Square) -> usize {
        let size = self.game.setup.size();
        row * size.area() as usize + size.index(square)
    }

    fn fill(&mut self, row: usize, wave: &mut Wave, budget: &Budget) -> Result<()> {
        let scene = self.game.scene(self.stages[row]);
        let (mut exits, no_landing) = self.survey(scene, wave, budget)?;
        let mut remaining = 0;
        loop {
            if wave.front().is_empty() {
                match exits.last() {
                    Some(exit) => remaining = exit.remaining,
                    None => return Ok(()),
                }
            }
            while let Some(exit) = exits.pop_if(|exit| exit.remaining == remaining) {
                wave.seed(exit.at);
            }
            wave.advance(budget)?;
            remaining += 1;
            wave.for_each_in_front(|square| {
                let entry = self.entry(row, square);
                self.rows[entry] = self.rows[entry].min(remaining);
            });
            // The mover may find itself on such a square, but no route leads through it.
            if no_landing != 0 {
                wave.withdraw(no_landing);
            }
        }
    }

    /// Closes the squares that end a slide. Returns the exits, the nearest to the goal last, and
    /// the squares of a position that cannot be landed on without leaving the stage.
    fn survey(
        &self,
        scene: Scene<'_>,
        wave: &mut Wave,
        budget: &Budget,
    ) -> Result<(Vec<Exit>, u64)> {
        let setup = self.game.setup;
        let in_position = setup.board.has_position();
        let special: Vec<Square> = if in_position {
            setup.size().squares().collect()
        } else {
            self.game.due(scene.stage).collect()
        };
        budget.spend(2 * special.len() as u64)?;

        let (mut exits, mut no_landing) = (Vec::new(), 0);
        for at in special {
            if scene.is_solid(at) {
                wave.close(at);
            }
            match scene.land(at) {
                Ok(next) if next.stage == scene.stage => continue,
                Ok(next) => {
                    exits.extend(self.remaining(next).map(|remaining| Exit { at, remaining }));
                }
                Err(_) => {}
            }
            if in_position {
                no_landing |= bitboard::bit(at);
            }
        }
        exits.sort_unstable_by_key(|exit| Reverse(exit.remaining));
        Ok((exits, no_landing))
    }
}
