//! Drills that chance would hardly find: long mazes, single solutions, obstacles that matter.
//!
//! They are found by hill climbing. One wall, enemy, target or start is moved at a time, and the
//! change is kept unless it takes the drill further from what is wanted. Each drill has a climb of
//! its own from a fresh draw, so that no two look alike. As for the hunt, no clock is involved.

use fastrand::Rng;

use super::arranger::{Arrangement, Arranger};
use super::candidate::{Candidate, DrillSpec};
use super::pool::Pool;
use crate::board::{Bitboard, Role, Square};
use crate::error::{Result, none_if_over_limit};
use crate::rules::{Goal, Puzzle, Safety, Setup};
use crate::search::{Details, Extent, Query, Solver, metered_min_steps};

/// The work after which the search ends with what it has: so much, and more for each drill wanted.
const LEAST_WORK: u64 = 60_000_000;
const WORK_PER_DRILL: u64 = 1_500_000;
/// A climb ends after so many changes that were no improvement.
const PATIENCE: u32 = 1200;
/// The distances aimed at, where the range has no upper end and where it has one.
const AIMS_IF_OPEN: usize = 8;
const MOST_AIMS: usize = 100;
/// A pawn that makes more moves is promoted.
const AIMS_FOR_A_PAWN: usize = 5;

/// How far a drill is from what is wanted. The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    /// By how many moves the par and the detour are off, together.
    moves_off: u32,
    extra_routes: u64,
}

pub(super) struct Climb<'a> {
    spec: &'a DrillSpec<'a>,
    rng: &'a mut Rng,
    arranger: Arranger<'a>,
    pool: Pool<'a>,
    /// The work spent at which to stop.
    end: u64,
}

impl<'a> Climb<'a> {
    pub fn new(spec: &'a DrillSpec<'a>, rng: &'a mut Rng) -> Self {
        Self {
            spec,
            rng,
            arranger: Arranger::new(spec),
            pool: Pool::new(spec),
            end: spec.meter.spent() + LEAST_WORK + WORK_PER_DRILL * u64::from(spec.plan.how_many),
        }
    }

    pub fn run(mut self) -> Result<Vec<Candidate>> {
        // After a quarter of its work, it makes do with mirror images and promotions.
        let impatient = self.end - (self.end - self.spec.meter.spent()) / 4 * 3;
        for aim in self.aims().into_iter().cycle() {
            if self.pool.has_enough(self.spec.meter.spent() >= impatient) || self.is_out_of_work() {
                break;
            }
            if let Some((distance, candidate)) = self.climb(aim)? {
                self.pool.add(distance, candidate)?;
            }
        }
        self.pool
            .deal(self.rng, "was found in a hunt of fixed length")
    }

    fn is_out_of_work(&self) -> bool {
        self.spec.meter.spent() >= self.end
    }

    /// The distances to climb to, by turns.
    fn aims(&mut self) -> Vec<u32> {
        let DrillSpec {
            board, plan, color, ..
        } = self.spec;
        let (&first, &last) = (plan.distance.start(), plan.distance.end());
        let fixed = board
            .position
            .unwrap_or_default()
            .army(!*color)
            .pieces()
            .map(|(_, role)| role);
        let prey = fixed
            .chain(plan.random_enemies.iter().copied())
            .filter(|&role| role != Role::King);
        let targets = if plan.goal == Some(Goal::CaptureAll) {
            prey.count()
        } else {
            plan.targets()
        };
        let shortest = (targets as u32)
            .max(1)
            .saturating_add(plan.min_detour.unwrap_or(0));
        let choices = match last {
            _ if self.arranger.captures_every_move => 1,
            u32::MAX if first == 1 && self.spec.all_roles == [Role::Pawn] => AIMS_FOR_A_PAWN,
            u32::MAX => AIMS_IF_OPEN,
            _ => MOST_AIMS,
        };
        let last = last.min(self.spec.movers.rules.moves_left(0));
        let mut aims: Vec<u32> = (shortest.clamp(first, last)..=last).take(choices).collect();
        self.rng.shuffle(&mut aims);
        aims
    }

    /// The drill that fits the plan and is nearest to the distance `aim`, of those met on one climb.
    fn climb(&mut self, aim: u32) -> Result<Option<(u32, Candidate)>> {
        let mut current: Option<(Flaws, Arrangement)> = None;
        let (mut best, mut idle): (Option<(u32, Candidate)>, u32) = (None, 0);
        while idle < PATIENCE && !self.is_out_of_work() {
            idle += 1;
            let last = current.as_ref().map(|(_, arrangement)| arrangement);
            let Some(arrangement) = self.arranger.propose(last, self.rng)? else {
                continue;
            };
            let candidate = self.arranger.candidate(&arrangement);
            let board = self.spec.board_of(&candidate)?;
            let setup = self.spec.setup(&board, candidate.from)?;
            let Some((distance, flaws)) = self.judge(&setup, &candidate, aim)? else {
                continue;
            };

            let is_nearer =
                (best.as_ref()).is_none_or(|best| distance.abs_diff(aim) < best.0.abs_diff(aim));
            if self.spec.plan.distance.contains(&distance)
                && flaws
                    == (Flaws {
                        moves_off: distance.abs_diff(aim),
                        extra_routes: 0,
                    })
                && is_nearer
                && self.pool.wants(distance, &candidate)
                && self.spec.can_be_reviewed(&setup, &candidate.goal)?
            {
                best = Some((distance, candidate));
                if distance == aim {
                    break;
                }
            }
            match &current {
                Some((before, _)) if flaws > *before => continue,
                Some((before, _)) if flaws == *before => {}
                _ => idle = 0,
            }
            current = Some((flaws, arrangement));
        }
        Ok(best)
    }

    /// The par and the flaws of a drill, unless it starts badly or cannot be solved.
    fn judge(
        &mut self,
        setup: &Setup<'_>,
        candidate: &Candidate,
        aim: u32,
    ) -> Result<Option<(u32, Flaws)>> {
        let puzzle = Puzzle::new(setup, &candidate.goal, self.spec.meter)?;
        if !starts_well(setup, candidate) {
            return Ok(None);
        }
        let (plan, solver) = (self.spec.plan, Solver::new(&puzzle));
        let extent = if plan.unique {
            Extent::AllRoutes
        } else {
            Extent::Distance
        };
        let routes =
            none_if_over_limit(solver.search(Query::from_start(&puzzle, extent)))?.flatten();
        let Some(routes) = routes.filter(|routes| routes.distance > 0) else {
            return Ok(None);
        };
        let distance = routes.distance;
        let is_counted = self.pool.see(distance) && plan.unique;
        let count = if is_counted {
            routes.count()?.to_u64().unwrap_or(u64::MAX)
        } else {
            1
        };
        let shortfall = match plan.min_detour {
            Some(wanted) => wanted.saturating_sub(self.detour(candidate, distance)?),
            None => 0,
        };
        let moves_off = distance.abs_diff(aim).saturating_add(shortfall);
        Ok(Some((
            distance,
            Flaws {
                moves_off,
                extra_routes: count - 1,
            },
        )))
    }

    /// How much shorter the route is without the random walls and enemies, a king aside.
    fn detour(&self, candidate: &Candidate, distance: u32) -> Result<u32> {
        let mut bare = Candidate::bare(candidate.from, candidate.goal.clone());
        bare.enemies.extend(
            candidate
                .enemies
                .iter()
                .filter(|&&(_, role)| role == Role::King),
        );
        let board = self.spec.board_of(&bare)?;
        let setup = self.spec.setup(&board, bare.from)?;
        let answer = none_if_over_limit(metered_min_steps(
            &setup,
            &bare.goal,
            Details::default(),
            self.spec.meter,
        ))?;
        Ok(answer
            .and_then(|answer| answer.distance())
            .map_or(0, |direct| distance.saturating_sub(direct)))
    }
}

/// Among random enemies no king starts in check, and a mover that must stay safe starts so.
fn starts_well(setup: &Setup<'_>, candidate: &Candidate) -> bool {
    let Some(board) = setup.chessboard().filter(|_| !candidate.enemies.is_empty()) else {
        return true;
    };
    let placed: Bitboard = candidate
        .enemies
        .iter()
        .map(|&(square, _)| square)
        .collect();
    let is_attacked = |mover: Square| (board.attackers(mover, !setup.color) & placed).any();
    let is_threatened =
        setup.rules.safety != Safety::None && setup.army().squares().squares().any(is_attacked);
    !is_threatened && (board.checkers(setup.color) | board.checkers(!setup.color)).is_empty()
}
