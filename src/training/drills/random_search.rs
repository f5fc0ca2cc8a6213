//! Drills with random walls or targets, found by drawing them afresh again and again.
//!
//! Its length is measured in the budget's units of work, never by the clock, so a seed always gives the
//! same drills.

use fastrand::Rng;

use super::candidate::{Candidate, DrillSpec};
use super::lesson::Lesson;
use super::pool::Pool;
use crate::board::Square;
use crate::error::{ErrorKind, Result};
use crate::rules::{Goal, Setup};
use crate::search::{Details, metered_min_steps};

/// The work after which the search ends with what it has.
const MOST_WORK: u64 = 40_000_000;
/// After this much work, it accepts mirror images and promotions.
const WORK_FOR_FIRST_CHOICES: u64 = MOST_WORK / 8;
/// With enough drills, it looks for rare distances for this much work and this many attempts more.
const PATIENCE: u64 = 1_500_000;
const ATTEMPTS_PER_DRILL: u32 = 20;
/// The attempts that it takes to learn which distances are common.
const SURVEY: u32 = 32;

pub(super) struct RandomSearch<'a> {
    spec: &'a DrillSpec<'a>,
    rng: &'a mut Rng,
    /// The squares for random walls and a random start, in the order of the last draw.
    free: Vec<Square>,
    pool: Pool<'a>,
}

impl<'a> RandomSearch<'a> {
    pub fn new(spec: &'a DrillSpec<'a>, rng: &'a mut Rng) -> Self {
        let (free, pool) = (spec.free.clone(), Pool::new(spec));
        Self {
            spec,
            rng,
            free,
            pool,
        }
    }

    pub fn run(mut self) -> Result<Vec<Candidate>> {
        let DrillSpec {
            board, plan, meter, ..
        } = self.spec;
        let how_many = plan.how_many as usize;
        let one_distance = plan.pars().start() == plan.pars().end();
        let (before, mut too_large) = (meter.spent(), None);
        let states = board.size().area() << plan.random_targets.unwrap_or(0);
        meter.check_allowance(states / 2 * how_many as u64)?;
        for attempts in 1.. {
            // Making the board counts too, or a search on a tiny one would go on for long.
            meter.spend(32 + board.size().area())?;
            match self.attempt() {
                // With captures, some draws of targets need too many states and others do not.
                Err(error) if error.kind() == ErrorKind::LimitExceeded => too_large = Some(error),
                outcome => outcome?,
            }
            let work = meter.spent() - before;
            let even = one_distance || attempts >= SURVEY && self.pool.is_even();
            let waited = work >= PATIENCE && attempts >= ATTEMPTS_PER_DRILL * plan.how_many;
            let has_enough = self.pool.has_enough(work >= WORK_FOR_FIRST_CHOICES);
            if work >= MOST_WORK || has_enough && (even || waited) {
                break;
            }
        }
        let dealt = self
            .pool
            .deal(self.rng, "was found by a random search of fixed length");
        dealt.map_err(|none_found| too_large.unwrap_or(none_found))
    }

    fn attempt(&mut self) -> Result<()> {
        let (spec, plan) = (self.spec, self.spec.plan);
        let (walls, rest) = draw(&mut self.free, plan.random_blocked as usize, self.rng);
        let Some(from) = plan.from.or_else(|| self.rng.choice(rest).copied()) else {
            return Ok(());
        };
        let board = spec.board.clone().with_walls(walls.iter().copied())?;
        let setup = spec.setup(&board, from)?;
        let reachable = spec.reachable(&setup)?;
        let found = match plan.random_targets {
            Some(targets) => self.several_targets(&setup, reachable, targets as usize)?,
            None => self.one_target(reachable),
        };
        if let Some((goal, distance)) = found {
            let candidate = Candidate {
                walls,
                ..Candidate::bare(from, goal)
            };
            if self.pool.wants(distance, &candidate)
                && spec.can_be_reviewed(&setup, &candidate.goal)?
                && spec.solve_for_standard(&candidate)?
            {
                self.pool.add(distance, candidate, Lesson::Good)?;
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
            .min_by_key(|&distance| self.pool.first_choices_at(distance))?;
        reachable.retain(|&(_, distance)| distance == scarcest);
        let (to, distance) = self.rng.choice(reachable)?;
        Some((Goal::To(to), distance))
    }

    fn several_targets(
        &mut self,
        setup: &Setup<'_>,
        reachable: Vec<(Square, u32)>,
        targets: usize,
    ) -> Result<Option<(Goal, u32)>> {
        if reachable.len() < targets {
            return Ok(None);
        }
        let mut squares: Vec<Square> = reachable.into_iter().map(|(square, _)| square).collect();
        let goal = Goal::AnyOrder(draw(&mut squares, targets, self.rng).0);
        let distance =
            metered_min_steps(setup, &goal, Details::default(), self.spec.meter)?.distance();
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
