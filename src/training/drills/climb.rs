//! Drills too rare for a random search: long mazes, single solutions, obstacles that matter.
//!
//! They are found by hill climbing. One wall, enemy, target or start is moved at a time, and the
//! change is kept unless it takes the drill further from what is wanted. Each drill has a climb of
//! its own from a fresh draw, so that no two look alike. Its length is measured in work,
//! never by the clock, so a seed always gives the same drills.
//!
//! A good position of a named exercise is mostly common enough to be drawn afresh each time.

use fastrand::Rng;

use super::arranger::{Arrangement, Arranger};
use super::candidate::{Candidate, DrillSpec};
use super::lesson::{self, Lesson};
use super::pool::Pool;

use crate::board::Role;
use crate::error::{Result, none_if_over_limit};
use crate::rules::{Goal, Puzzle, Safety, Setup};
use crate::search::{Details, Extent, Scope, Solver, metered_min_steps};

/// The further work for drills that start attacked, as a part of all before.
const LAST_RESORT_PART: u64 = 16;
/// Finding out whether a check could have been given, averaged over the draws that have none.
const WORK_PER_RETRACTION: u64 = 100;
/// One drill may take this part of all the work to be solved. A harder one is passed over.
const PART_FOR_ONE_DRILL: u64 = 8;
/// A climb ends after this many changes that were no improvement.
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
    lesson: Lesson,
}

/// A drill that fits the plan.
struct Found {
    candidate: Candidate,
    distance: u32,
    lesson: Lesson,
}

/// What a search settles for, which is more the longer it has gone on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// The first part of the work: each climb goes on until its drill teaches what
    /// it claims.
    Demanding,
    /// The rest of it: any drill will do, mirror images and promotions too, unless it starts attacked.
    Modest,
    /// A little more, where too few have been found: a drill may start attacked.
    LastResort,
}

pub(super) struct Climb<'a> {
    spec: &'a DrillSpec<'a>,
    rng: &'a mut Rng,
    arranger: Arranger<'a>,
    pool: Pool<'a>,
    phase: Phase,
    /// The work spent at which that phase ends.
    end: u64,
    work_for_one_drill: u64,
}

impl<'a> Climb<'a> {
    pub fn new(spec: &'a DrillSpec<'a>, rng: &'a mut Rng) -> Self {
        Self {
            spec,
            rng,
            arranger: Arranger::new(spec),
            pool: Pool::new(spec),
            phase: Phase::Demanding,
            end: 0,
            work_for_one_drill: 0,
        }
    }

    /// Ends with what it has after this much `work`.
    pub fn run(mut self, work: u64) -> Result<Vec<Candidate>> {
        self.work_for_one_drill = work / PART_FOR_ONE_DRILL;
        let is_fork = self.spec.plan.goal == Some(Goal::Fork);
        let demanding = match self.spec.quality {
            // It never takes a poor lesson, so all that it gives up afterwards is to have no mirror images.
            Some(_) => work / 32,
            None if is_fork => work / 2,
            None => work / 4,
        };
        let mut phases = vec![
            (Phase::Demanding, demanding),
            (Phase::Modest, work - demanding),
        ];
        if self.spec.quality.is_none()
            && self.spec.plan.has_random_enemies()
            && self.spec.movers.rules.get_safety() != Safety::None
        {
            phases.push((Phase::LastResort, work / LAST_RESORT_PART));
        }
        let mut aims = self.aims().into_iter().cycle();
        for (phase, work) in phases {
            self.phase = phase;
            self.end = self.spec.meter.spent() + work;
            while !self.pool.has_enough(phase != Phase::Demanding)
                && !self.is_out_of_work()
                && let Some(aim) = aims.next()
            {
                if let Some(found) = self.climb(aim)? {
                    self.pool
                        .add(found.distance, found.candidate, found.lesson)?;
                }
            }
        }
        self.pool
            .deal(self.rng, "was found by a random search of fixed length")
    }

    fn takes_any_lesson(&self) -> bool {
        self.phase != Phase::Demanding && self.spec.quality.is_none()
    }

    fn is_out_of_work(&self) -> bool {
        self.spec.meter.spent() >= self.end
    }

    /// The distances to climb to, by turns.
    fn aims(&mut self) -> Vec<u32> {
        let DrillSpec {
            board, plan, color, ..
        } = self.spec;
        let (first, last) = plan.pars().into_inner();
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

    /// Of the drills met on one climb that fit the plan, the one that teaches best, and of those the
    /// nearest to the distance `aim`.
    fn climb(&mut self, aim: u32) -> Result<Option<Found>> {
        let mut current: Option<(Flaws, Arrangement)> = None;
        let mut best: Option<Found> = None;
        let mut idle = 0;
        while idle < PATIENCE && !self.is_out_of_work() {
            idle += 1;
            let last = current.as_ref().map(|(_, arrangement)| arrangement);
            let Some(arrangement) = self.arranger.propose(last, self.rng)? else {
                continue;
            };
            let candidate = self.arranger.candidate(&arrangement);
            let board = self.spec.board_of(&candidate)?;
            let setup = self.spec.setup(&board, candidate.from)?;
            let (meter, work) = (self.spec.meter, self.work_for_one_drill);
            let judged = meter.within(work, || self.judge(&setup, &candidate, aim))?;
            let Some((distance, flaws)) = judged.flatten() else {
                continue;
            };

            let fits_plan = self.spec.plan.pars().contains(&distance)
                && flaws.moves_off == distance.abs_diff(aim)
                && flaws.extra_routes == 0;
            let is_better = best.as_ref().is_none_or(|best| {
                (flaws.lesson, flaws.moves_off) < (best.lesson, best.distance.abs_diff(aim))
            });
            if fits_plan
                && is_better
                && self.pool.wants(distance, &candidate)
                && meter.within(work, || self.spec.can_be_reviewed(&setup, &candidate.goal))?
                    == Some(true)
            {
                let lesson = flaws.lesson;
                best = Some(Found {
                    candidate,
                    distance,
                    lesson,
                });
                if distance == aim && (lesson == Lesson::Good || self.takes_any_lesson()) {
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
        let is_fork = candidate.goal == Goal::Fork;
        // Nearly any queen can fork, so a climb would never leave a promotion for a pawn's own fork.
        let shuns_promotion = is_fork && !self.takes_any_lesson();
        if shuns_promotion && self.spec.all_roles == [Role::Pawn] && !lesson::has_fork_ahead(setup)
        {
            return Ok(None);
        }
        if candidate.goal == Goal::AnyMove {
            self.spec.meter.spend(WORK_PER_RETRACTION)?;
        }
        let mut lesson = match lesson::of_start(setup, candidate) {
            Some(Lesson::StartsAttacked) if self.phase != Phase::LastResort => return Ok(None),
            Some(lesson) => lesson,
            None => return Ok(None),
        };
        let plan = self.spec.plan;
        let quality = self.spec.quality;
        if quality.is_some() && lesson != Lesson::Good {
            return Ok(None);
        }
        let puzzle = Puzzle::new(setup, &candidate.goal, self.spec.meter)?;
        let solver = Solver::new(&puzzle);
        let extent = if plan.is_unique() || is_fork || self.spec.is_chess() {
            Extent::AllRoutes
        } else {
            Extent::Distance
        };
        let mut scope = Scope::from_start(&puzzle, extent);
        if self.arranger.draws_afresh {
            // A longer drill is no step towards the next.
            scope.most_moves = scope.most_moves.min(aim);
        }
        let Some(routes) = solver.search(scope)?.filter(|routes| routes.distance > 0) else {
            return Ok(None);
        };
        if shuns_promotion && lesson::has_promotion(&routes)? {
            return Ok(None);
        }
        let distance = routes.distance;
        let is_wanted = self.pool.see(distance);
        if is_fork
            && !self.spec.is_chess()
            && !(is_wanted && lesson::is_winning_fork(&puzzle, &routes)?)
        {
            lesson = lesson.max(Lesson::MissesThePoint);
        }
        let count = if is_wanted && plan.is_unique() {
            routes.count()?.to_u64().unwrap_or(u64::MAX)
        } else {
            1
        };
        let shortfall = match plan.min_detour {
            Some(wanted) => wanted.saturating_sub(self.detour(candidate, distance)?),
            None => 0,
        };
        if quality.is_some() && is_wanted && count == 1 && shortfall == 0 {
            let all_routes = match extent {
                Extent::AllRoutes => Some(routes),
                _ => solver.search(Scope {
                    extent: Extent::AllRoutes,
                    ..scope
                })?,
            };
            match all_routes {
                Some(routes) if self.spec.meets_standard(candidate, &puzzle, &routes)? => {}
                _ => return Ok(None),
            }
        }
        let moves_off = distance.abs_diff(aim).saturating_add(shortfall);
        Ok(Some((
            distance,
            Flaws {
                moves_off,
                extra_routes: count - 1,
                lesson,
            },
        )))
    }

    /// How much shorter the route is without the random walls and enemies, a king aside.
    fn detour(&self, candidate: &Candidate, distance: u32) -> Result<u32> {
        let mut bare = Candidate::bare(candidate.from, candidate.goal.clone());
        bare.friends.clone_from(&candidate.friends);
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
