//! Drills with random walls or targets, found by trying.
//!
//! The hunt is measured in the budget's units of work, never by the clock, so a seed reproduces.

use fastrand::Rng;

use super::drills::{Sketch, reachable};
use super::plan::{DrillPlan, free_squares};
use super::pool::Pool;
use crate::board::{Board, Goal, Rules, Setup, Square};
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::search::{Details, min_steps};

/// The work after which the hunt ends with what it has.
const MOST_WORK: u64 = 40_000_000;
/// With enough drills, it holds out for rare distances for so much work and so many attempts.
const PATIENCE: u64 = 1_500_000;
const ATTEMPTS_PER_DRILL: u32 = 20;
/// The attempts that it takes to learn which distances are common.
const SURVEY: u32 = 32;

pub(super) struct Hunt<'a> {
    board: &'a Board,
    rules: Rules,
    plan: &'a DrillPlan,
    rng: &'a mut Rng,
    /// The squares for random walls and a random start.
    free: Vec<Square>,
    pool: Pool<Sketch>,
}

impl<'a> Hunt<'a> {
    pub fn new(board: &'a Board, rules: Rules, plan: &'a DrillPlan, rng: &'a mut Rng) -> Self {
        let mut free = free_squares(board);
        free.retain(|&square| Some(square) != plan.from);
        let pool = Pool::new(plan.distance.clone());
        Self {
            board,
            rules,
            plan,
            rng,
            free,
            pool,
        }
    }

    pub fn run(mut self, budget: &Budget) -> Result<Vec<Sketch>> {
        let how_many = self.plan.how_many as usize;
        let one_distance = self.plan.distance.start() == self.plan.distance.end();
        let (before, mut too_large) = (budget.spent(), None);
        let states = self.board.size().area() << self.plan.random_targets.unwrap_or(0);
        budget.foresee(states / 2 * how_many as u64)?;
        for attempts in 1.. {
            // Making the board counts too, or a hunt on a tiny one would go on for long.
            budget.spend(32 + self.board.size().area())?;
            match self.attempt(budget) {
                // With captures, some draws of targets need too many states and others do not.
                Err(error) if error.kind() == ErrorKind::LimitExceeded => too_large = Some(error),
                outcome => outcome?,
            }
            let work = budget.spent() - before;
            let even = one_distance || attempts >= SURVEY && self.pool.is_even(how_many);
            let waited = work >= PATIENCE && attempts >= ATTEMPTS_PER_DRILL * self.plan.how_many;
            if work >= MOST_WORK || self.pool.len() >= how_many && (even || waited) {
                break;
            }
        }
        let dealt = self
            .pool
            .deal(how_many, self.rng, "was found in a hunt of fixed length");
        dealt.map_err(|none_found| too_large.unwrap_or(none_found))
    }

    fn attempt(&mut self, budget: &Budget) -> Result<()> {
        let (walls, rest) = draw(&mut self.free, self.plan.random_blocked as usize, self.rng);
        let Some(from) = self.plan.from.or_else(|| self.rng.choice(rest).copied()) else {
            return Ok(());
        };
        let board = self.board.clone().with_walls(walls.iter().copied())?;
        let setup = Setup::new(&board, from, self.rules)?;
        let reachable = reachable(&setup, budget)?;
        let found = match self.plan.random_targets {
            Some(targets) => self.several_targets(&setup, reachable, targets as usize, budget)?,
            None => self.one_target(reachable),
        };
        if let Some((goal, distance)) = found {
            let sketch = Sketch { from, goal, walls };
            let peers = self.pool.at(distance);
            if peers.len() < self.plan.how_many as usize && !peers.contains(&sketch) {
                self.pool.add(distance, sketch);
            }
        }
        Ok(())
    }

    /// A target at a distance that the pool has fewest of, each such distance being as likely.
    fn one_target(&mut self, mut reachable: Vec<(Square, u32)>) -> Option<(Goal, u32)> {
        reachable.retain(|&(_, distance)| self.pool.see(distance));
        let mut distances: Vec<u32> = reachable.iter().map(|&(_, distance)| distance).collect();
        distances.sort_unstable();
        distances.dedup();
        self.rng.shuffle(&mut distances);
        let scarcest = distances
            .into_iter()
            .min_by_key(|&distance| self.pool.at(distance).len())?;
        reachable.retain(|&(_, distance)| distance == scarcest);
        let (to, distance) = self.rng.choice(reachable)?;
        Some((Goal::To(to), distance))
    }

    fn several_targets(
        &mut self,
        setup: &Setup<'_>,
        reachable: Vec<(Square, u32)>,
        targets: usize,
        budget: &Budget,
    ) -> Result<Option<(Goal, u32)>> {
        if reachable.len() < targets {
            return Ok(None);
        }
        let mut squares: Vec<Square> = reachable.into_iter().map(|(square, _)| square).collect();
        let goal = Goal::AnyOrder(draw(&mut squares, targets, self.rng).0);
        let distance = min_steps(setup, &goal, Details::default(), budget)?.distance();
        Ok(distance
            .filter(|&distance| self.pool.see(distance))
            .map(|distance| (goal, distance)))
    }
}

/// `count` random ones of `squares`, sorted, and the others.
fn draw<'a>(squares: &'a mut [Square], count: usize, rng: &mut Rng) -> (Vec<Square>, &'a [Square]) {
    for index in 0..count {
        squares.swap(index, rng.usize(index..squares.len()));
    }
    let (drawn, rest) = squares.split_at_mut(count);
    drawn.sort_unstable();
    (drawn.to_vec(), rest)
}
