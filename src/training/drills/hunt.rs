//! Drills with random walls or targets, found by drawing them afresh again and again.
//!
//! The hunt is measured in the budget's units of work, never by the clock, so a seed reproduces.

use fastrand::Rng;

use super::pool::Pool;
use super::sketch::{Brief, Sketch};
use crate::board::Square;
use crate::error::{ErrorKind, Result};
use crate::rules::{Goal, Setup};
use crate::search::{Details, metered_min_steps};

/// The work after which the hunt ends with what it has.
const MOST_WORK: u64 = 40_000_000;
/// With enough drills, it holds out for rare distances for so much work and so many attempts.
const PATIENCE: u64 = 1_500_000;
const ATTEMPTS_PER_DRILL: u32 = 20;
/// The attempts that it takes to learn which distances are common.
const SURVEY: u32 = 32;

pub(super) struct Hunt<'a> {
    brief: &'a Brief<'a>,
    rng: &'a mut Rng,
    /// The squares for random walls and a random start, in the order of the last draw.
    free: Vec<Square>,
    pool: Pool<'a, Sketch>,
}

impl<'a> Hunt<'a> {
    pub fn new(brief: &'a Brief<'a>, rng: &'a mut Rng) -> Self {
        let (free, pool) = (brief.free.clone(), Pool::new(brief.plan));
        Self {
            brief,
            rng,
            free,
            pool,
        }
    }

    pub fn run(mut self) -> Result<Vec<Sketch>> {
        let Brief {
            board, plan, meter, ..
        } = self.brief;
        let how_many = plan.how_many as usize;
        let one_distance = plan.distance.start() == plan.distance.end();
        let (before, mut too_large) = (meter.spent(), None);
        let states = board.size().area() << plan.random_targets.unwrap_or(0);
        meter.foresee(states / 2 * how_many as u64)?;
        for attempts in 1.. {
            // Making the board counts too, or a hunt on a tiny one would go on for long.
            meter.spend(32 + board.size().area())?;
            match self.attempt() {
                // With captures, some draws of targets need too many states and others do not.
                Err(error) if error.kind() == ErrorKind::LimitExceeded => too_large = Some(error),
                outcome => outcome?,
            }
            let work = meter.spent() - before;
            let even = one_distance || attempts >= SURVEY && self.pool.is_even(how_many);
            let waited = work >= PATIENCE && attempts >= ATTEMPTS_PER_DRILL * plan.how_many;
            if work >= MOST_WORK || self.pool.len() >= how_many && (even || waited) {
                break;
            }
        }
        let dealt = self
            .pool
            .deal(how_many, self.rng, "was found in a hunt of fixed length");
        dealt.map_err(|none_found| too_large.unwrap_or(none_found))
    }

    fn attempt(&mut self) -> Result<()> {
        let (brief, plan) = (self.brief, self.brief.plan);
        let (walls, rest) = draw(&mut self.free, plan.random_blocked as usize, self.rng);
        let Some(from) = plan.from.or_else(|| self.rng.choice(rest).copied()) else {
            return Ok(());
        };
        let board = brief.board.clone().with_walls(walls.iter().copied())?;
        let setup = brief.setup(&board, from)?;
        let reachable = brief.reachable(&setup)?;
        let found = match plan.random_targets {
            Some(targets) => self.several_targets(&setup, reachable, targets as usize)?,
            None => self.one_target(reachable),
        };
        if let Some((goal, distance)) = found {
            let sketch = Sketch {
                walls,
                ..Sketch::bare(from, goal)
            };
            let peers = self.pool.at(distance);
            if peers.len() < plan.how_many as usize
                && !peers.contains(&sketch)
                && brief.can_be_reviewed(&setup, &sketch.goal)?
            {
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
    ) -> Result<Option<(Goal, u32)>> {
        if reachable.len() < targets {
            return Ok(None);
        }
        let mut squares: Vec<Square> = reachable.into_iter().map(|(square, _)| square).collect();
        let goal = Goal::AnyOrder(draw(&mut squares, targets, self.rng).0);
        let distance =
            metered_min_steps(setup, &goal, Details::default(), self.brief.meter)?.distance();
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
