//! The fewest moves to a goal.

use super::answer::{Answer, Details, Reason, Route};
use super::careful::avoid_losses;
use super::routes::{Extent, Scope};
use super::solver::Solver;
use super::walls_only::{self, region};
use crate::board::{Role, Square};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::limits;
use crate::rules::{CheckedGoal, Goal, Puzzle, Safety, Setup};

/// The fewest moves that reach `goal`, or why there is no way.
///
/// ```
/// use knight_steps::{Board, Budget, Details, Goal, Rules, Safety, Setup, min_steps};
///
/// // The knight on b4 must go around the queen on d5.
/// let board = Board::from_fen("8/8/8/3q4/1N6/8/8/8")?;
/// let setup = Setup::new(&board, "b4".parse()?, Rules::default().safety(Safety::Always))?;
/// let goal = Goal::To("a4".parse()?);
/// let answer = min_steps(&setup, &goal, Details::default(), &Budget::unlimited())?;
/// assert_eq!(answer.distance(), Some(5));
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If the goal does not fit the board, a limit is passed, or `budget` runs out.
pub fn min_steps(
    setup: &Setup<'_>,
    goal: &Goal,
    details: Details,
    budget: &Budget,
) -> Result<Answer> {
    metered_min_steps(setup, goal, details, &budget.meter())
}

pub(crate) fn metered_min_steps(
    setup: &Setup<'_>,
    goal: &Goal,
    details: Details,
    meter: &Meter<'_>,
) -> Result<Answer> {
    details.check()?;
    if !matches!(goal, Goal::To(_)) {
        setup.size().check_limit(limits::TABLE_BOARD)?;
    }
    let route = match *goal {
        Goal::To(to) if walls_only::applies(setup, details) => {
            walls_only::find_route(setup, to, details, meter)?
        }
        Goal::To(to) if !setup.size().fits(limits::TABLE_BOARD) => {
            solve_in_region(setup, to, details, meter)?
        }
        _ => solve(setup, goal, details, meter)?,
    };
    Ok(match route {
        Some(route) => Answer::Reachable(route),
        None => Answer::Unreachable(reason(setup, goal, meter)?),
    })
}

fn solve(
    setup: &Setup<'_>,
    goal: &Goal,
    details: Details,
    meter: &Meter<'_>,
) -> Result<Option<Route>> {
    let puzzle = Puzzle::new(setup, goal, meter)?;
    let has_legs = !matches!(goal, Goal::To(_)) && !matches!(puzzle.goal, CheckedGoal::Feat(_));
    let scope = Scope::from_start(&puzzle, Extent::needed_for(details, has_legs));
    let mut route = match Solver::new(&puzzle).search(scope)? {
        Some(routes) => routes.describe(details, has_legs)?,
        None => return Ok(None),
    };
    avoid_losses(&puzzle, goal, scope.start, &mut route)?;
    Ok(Some(route))
}

/// All the routes on a large board. The distance gives a region that holds them, which is then the board.
fn solve_in_region(
    setup: &Setup<'_>,
    to: Square,
    details: Details,
    meter: &Meter<'_>,
) -> Result<Option<Route>> {
    let shortest = walls_only::find_route(setup, to, Details::default(), meter)?;
    let Some(region) =
        shortest.and_then(|route| region::of_routes(setup, Some(to), route.distance))
    else {
        return Ok(None);
    };
    region.size().check_limit(limits::COUNTED_REGION)?;
    meter.spend(region.size().area() / 2)?;
    let board = setup.board.cropped(region);
    let cropped = setup.moved_to(&board, region.to_local(setup.from));
    let mut route = solve(&cropped, &Goal::To(region.to_local(to)), details, meter)?;
    if let Some(Route {
        path, moves, paths, ..
    }) = &mut route
    {
        let moves = moves.iter_mut().chain(paths.iter_mut().flatten()).flatten();
        let ends = moves.flat_map(|legal| [&mut legal.from, &mut legal.to]);
        for square in ends.chain(path.iter_mut().flatten()) {
            *square = region.to_board(*square);
        }
    }
    Ok(route)
}

fn reason(setup: &Setup<'_>, goal: &Goal, meter: &Meter<'_>) -> Result<Reason> {
    // A question that a formula answers must spend nothing, even when it has no route. The service
    // would otherwise send it to a queue.
    let unlimited = Budget::unlimited();
    let unbooked = unlimited.meter();
    let is_formula = walls_only::formula::applies(setup);
    let puzzle = Puzzle::new(setup, goal, if is_formula { &unbooked } else { meter })?;
    let start = puzzle.start();
    let shuns_attacks = setup.rules.get_safety() == Safety::Always
        || start.movers().all(|(_, role)| role == Role::King);
    Ok(if let Some(target) = puzzle.barred_target() {
        Reason::TargetBlocked(target)
    } else if !puzzle.has_move(start)? {
        Reason::NoLegalMove
    } else if setup.rules.max_moves.is_some() {
        Reason::BeyondMaxMoves
    } else if matches!(*goal, Goal::To(to) if shuns_attacks && setup.attacked().contains(&to)) {
        Reason::TargetAttacked
    } else {
        Reason::NoRoute
    })
}
