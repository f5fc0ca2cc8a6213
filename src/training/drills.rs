//! New exercises of a chosen difficulty.

use fastrand::Rng;

use super::hunt::Hunt;
use super::plan::{DrillPlan, free_squares};
use super::pool::Pool;
use crate::board::{Board, Goal, Rules, Setup, Square};
use crate::budget::Budget;
use crate::error::Result;
use crate::search::{Answer, Details, PathCount, Route, distances, min_steps};

/// An exercise that can be solved.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drill {
    /// The board, with any random walls on it.
    pub board: Board,
    /// The start.
    pub from: Square,
    /// What to collect.
    pub goal: Goal,
    /// The par.
    pub distance: u32,
    /// The number of ways to make par.
    pub path_count: PathCount,
}

/// What tells one drill from another. Its lists are sorted, so equal drills compare equal.
#[derive(PartialEq)]
pub(super) struct Sketch {
    pub from: Square,
    pub goal: Goal,
    pub walls: Vec<Square>,
}

/// Sets different drills on `board`. The same arguments give the same drills.
///
/// Without random walls and targets, fewer than were asked for means that no more exist. With
/// them, the hunt ends after a fixed amount of work.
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
    plan.check(board, rules)?;
    let mut rng = Rng::with_seed(plan.seed);
    let sketches = if plan.random_blocked == 0 && plan.random_targets.is_none() {
        pick_from_all(board, rules, plan, &mut rng, budget)?
    } else {
        Hunt::new(board, rules, plan, &mut rng).run(budget)?
    };
    (sketches.into_iter())
        .map(|sketch| finish(sketch, board, rules, budget))
        .collect()
}

fn pick_from_all(
    board: &Board,
    rules: Rules,
    plan: &DrillPlan,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Vec<Sketch>> {
    let mut pool = Pool::new(plan.distance.clone());
    for from in plan
        .from
        .map_or_else(|| free_squares(board), |from| vec![from])
    {
        for (to, distance) in reachable(&Setup::new(board, from, rules)?, budget)? {
            if pool.see(distance) {
                pool.add(distance, (from, to));
            }
        }
    }
    let sketch = |(from, to): (Square, Square)| Sketch {
        from,
        goal: Goal::To(to),
        walls: Vec::new(),
    };
    let pairs = pool.deal(plan.how_many as usize, rng, "exists")?;
    Ok(pairs.into_iter().map(sketch).collect())
}

/// The other squares that the mover can reach, sorted, with their distances.
pub(super) fn reachable(setup: &Setup<'_>, budget: &Budget) -> Result<Vec<(Square, u32)>> {
    let map = distances(setup, budget)?;
    let others = setup
        .size()
        .squares()
        .filter(|&square| square != setup.from);
    Ok(others
        .filter_map(|square| Some((square, map.get(square)?)))
        .collect())
}

fn finish(sketch: Sketch, board: &Board, rules: Rules, budget: &Budget) -> Result<Drill> {
    let Sketch { from, goal, walls } = sketch;
    let board = board.clone().with_walls(walls)?;
    let setup = Setup::new(&board, from, rules)?;
    let answer = min_steps(&setup, &goal, Details::default().count(true), budget)?;
    let Answer::Reachable(Route {
        distance,
        path_count: Some(path_count),
        ..
    }) = answer
    else {
        unreachable!("only a solvable drill is sketched");
    };
    Ok(Drill {
        board,
        from,
        goal,
        distance,
        path_count,
    })
}
