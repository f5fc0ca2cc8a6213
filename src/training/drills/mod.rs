//! New exercises of a chosen difficulty.

mod arranger;
mod candidate;
mod climb;
mod course;
mod every;
mod exercise;
mod lesson;
mod plan;
mod pool;
mod random_search;
mod retraction;
mod standard;
mod symmetry;

use fastrand::Rng;

pub use exercise::Exercise;
pub use plan::DrillPlan;

use crate::board::{Board, Square};
use crate::budget::Budget;
use crate::error::Result;
use crate::rules::{Goal, LegalMove, Puzzle, Rules, Setup};
use crate::search::{Details, Extent, PathCount, Scope, Solver, avoid_losses};
use candidate::{Candidate, DrillSpec, Movers};
use climb::Climb;
use course::Course;
use random_search::RandomSearch;

/// An exercise that can be solved.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drill {
    /// The board, with any random walls and pieces on it.
    pub board: Board,
    /// The start, or the square of the first of several movers.
    pub from: Square,
    /// What to reach.
    pub goal: Goal,
    /// The par: the fewest moves that solve it.
    pub distance: u32,
    /// The number of ways to make par.
    pub path_count: PathCount,
    /// One way to make par.
    pub moves: Vec<LegalMove>,
    tenths_of_difficulty: u32,
    movers: Movers,
}

impl Drill {
    /// Minus the base-2 logarithm of the chance that [playable moves](crate::playable_moves) picked at
    /// random solve it at par, to one decimal. So each 1 more halves that chance, and a forced move adds nothing. It has not been
    /// measured on pupils.
    #[must_use]
    pub fn difficulty(&self) -> f64 {
        f64::from(self.tenths_of_difficulty) / 10.0
    }

    /// The mover on this drill's board under its rules, to be solved or reviewed with its `goal`.
    ///
    /// # Errors
    /// Only if `board` or `from` has been changed, and as for [`Setup::new`] then.
    pub fn setup(&self) -> Result<Setup<'_>> {
        self.movers.setup(&self.board, self.from)
    }
}

/// Sets different drills on `board`, the shortest first, and of one par the easiest first. The same
/// arguments give the same drills.
///
/// While others exist, no drill is a mirror image or a rotation of another, and none needs a promotion.
/// Likewise a fork wins material, [`Goal::AnyMove`] has a danger to escape from, and for other goals a
/// mover that must stay safe starts so.
///
/// A named [`Exercise`] has no such drills to fall back on, and gives fewer.
///
/// Where nothing is placed at random, fewer than were asked for means that no more exist.
/// Otherwise the search for them ends after a fixed amount of work.
///
/// ```
/// use knight_steps::{Board, Budget, DrillPlan, Rules, Size, drills};
///
/// let plan = DrillPlan::new(7).distance(6..=6).how_many(10);
/// let drills = drills(&Board::open(Size::CHESS), Rules::default(), &plan, &Budget::unlimited())?;
/// assert_eq!(drills.len(), 4); // only opposite corners are six moves apart
/// assert_eq!(drills[0].path_count.to_u64(), Some(108));
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If no drill is found, the plan does not fit the board, a limit is passed, or `budget` runs out.
pub fn drills(
    board: &Board,
    rules: Rules,
    plan: &DrillPlan,
    budget: &Budget,
) -> Result<Vec<Drill>> {
    let meter = &budget.meter();
    let rng = &mut Rng::with_seed(plan.seed);
    let mut drills = if let Some(exercise) = plan.exercise {
        Course {
            exercise,
            board,
            rules,
            plan,
        }
        .set(rng, meter)?
    } else {
        let plan = &plan.clone().with_default_movers(board, rules)?;
        find(
            &DrillSpec::new(board, rules, plan, None, meter)?,
            plan.most_work(),
            rng,
        )?
    };
    drills.sort_by_key(|drill| (drill.distance, drill.tenths_of_difficulty));
    Ok(drills)
}

/// Chooses the search that suits `spec`. Hill climbing ends after this much `work`.
fn find(spec: &DrillSpec<'_>, work: u64, rng: &mut Rng) -> Result<Vec<Drill>> {
    let plan = spec.plan;
    let is_random =
        plan.random_blocked > 0 || plan.has_random_pieces() || plan.random_targets.is_some();
    let is_demanding = plan.is_unique()
        || spec.is_named_for_a_pawn()
        || plan.min_detour.is_some()
        || plan.goal.is_some()
        || plan.has_random_pieces();
    let candidates = if !is_random {
        every::pick(spec, rng)?
    } else if is_demanding {
        Climb::new(spec, rng).run(work)?
    } else {
        RandomSearch::new(spec, rng).run()?
    };
    let mut drills = Vec::new();
    for candidate in candidates {
        drills.extend(finish(candidate, spec)?);
    }
    Ok(drills)
}

/// Solves and counts a candidate. Only solvable ones are picked, so this never gives `None`.
fn finish(candidate: Candidate, spec: &DrillSpec<'_>) -> Result<Option<Drill>> {
    let board = spec.board_of(&candidate)?;
    let goal = candidate.goal;
    let (from, route, difficulty) = {
        let setup = spec.setup(&board, candidate.from)?;
        let puzzle = Puzzle::new(&setup, &goal, spec.meter)?;
        let scope = Scope::from_start(&puzzle, Extent::AllRoutes);
        let (mut route, difficulty) = match Solver::new(&puzzle).search(scope)? {
            Some(routes) => (
                routes.describe(Details::default().path(true).count(true), false)?,
                routes.difficulty()?,
            ),
            None => return Ok(None),
        };
        avoid_losses(&puzzle, &goal, scope.start, &mut route)?;
        (setup.from, route, difficulty)
    };
    Ok(route
        .moves()
        .zip(route.path_count)
        .map(|(moves, path_count)| Drill {
            board,
            from,
            goal,
            distance: route.distance,
            path_count,
            moves,
            tenths_of_difficulty: (difficulty * 10.0).round() as u32,
            movers: spec.movers.clone(),
        }))
}
