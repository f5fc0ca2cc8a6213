//! The fewest moves to a goal.

use super::answer::{Answer, Details, Reason, Route};
use super::routes::Extent;
use super::solver::Solver;
use super::walls_only;
use crate::board::Role;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::rules::{CheckedGoal, Goal, Puzzle, Safety, Setup};

/// The fewest moves that reach `goal`, or why there is no way.
///
/// ```
/// use knight_steps::{Board, Budget, Details, Goal, Rules, Safety, Setup, min_steps};
///
/// // The knight on b4 must go round the queen on d5.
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
    if let Some(limit) = details.board_limit(!matches!(goal, Goal::To(_))) {
        setup.size().check_limit(limit)?;
    }
    let route = match *goal {
        Goal::To(to) if walls_only::applies(setup, details) => {
            walls_only::find_route(setup, to, details, meter)?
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
    let solver = Solver::new(&puzzle);
    let routes = solver.search(puzzle.start(), Extent::needed_for(details, has_legs))?;
    routes
        .map(|routes| routes.describe(details, has_legs))
        .transpose()
}

fn reason(setup: &Setup<'_>, goal: &Goal, meter: &Meter<'_>) -> Result<Reason> {
    // A question that a formula answers must spend nothing, even when it has no route. The service
    // would otherwise send it to a queue.
    let unlimited = Budget::unlimited();
    let unbooked = unlimited.meter();
    let is_formula = walls_only::formula::applies(setup);
    let puzzle = Puzzle::new(setup, goal, if is_formula { &unbooked } else { meter })?;
    let start = puzzle.start();
    let shuns_attacks =
        setup.rules.safety == Safety::Always || start.movers().all(|(_, role)| role == Role::King);
    Ok(if let Some(target) = puzzle.barred_target() {
        Reason::TargetBlocked(target)
    } else if !puzzle.has_move(start)? {
        Reason::NoLegalMove
    } else if matches!(*goal, Goal::To(to) if shuns_attacks && setup.attacked().contains(&to)) {
        Reason::TargetAttacked
    } else {
        Reason::NoRoute
    })
}
