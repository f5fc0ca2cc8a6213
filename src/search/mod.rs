//! Distances, paths and counts. `find_route` picks the engine; callers never do.

mod answer;
mod canvas;
mod count;
mod course;
mod distances;
mod flood;
mod formula;
mod guided;
mod layers;
mod spread;
mod stagger;
mod table;
mod wave;

pub use answer::{Answer, Details, Leg, Reason, Route};
pub use count::PathCount;
pub use distances::{Distances, distances};
pub(crate) use table::Table;

use crate::board::{Game, Goal, Piece, Safety, Setup, Square, State};
use crate::budget::Budget;
use crate::error::Result;
use crate::limits::{self, SideLimit};
use course::Course;
use guided::Outcome;
use layers::Layers;

/// The fewest moves that collect every target of `goal`, or why there is no way.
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
/// If a target is off the board, a limit is passed, or `budget` runs out.
pub fn min_steps(
    setup: &Setup<'_>,
    goal: &Goal,
    details: Details,
    budget: &Budget,
) -> Result<Answer> {
    Ok(match find_route(setup, goal, details, budget)? {
        Some(route) => Answer::Reachable(route),
        None => Answer::Unreachable(reason(&Game::new(setup, goal)?, goal)),
    })
}

/// The limit that the question sets. Walls and leapers set their own.
pub(crate) fn board_limit(several_targets: bool, details: Details) -> SideLimit {
    if several_targets || details.count {
        limits::TABLE_BOARD
    } else {
        limits::ANY_BOARD
    }
}

fn find_route(
    setup: &Setup<'_>,
    goal: &Goal,
    details: Details,
    budget: &Budget,
) -> Result<Option<Route>> {
    let several_targets = !matches!(goal, Goal::To(_));
    setup.size().within(board_limit(several_targets, details))?;
    if let Goal::To(to) = *goal
        && !details.count
        && !setup.board.has_position()
    {
        setup.size().require(to, "/to")?;
        return plain_route(setup, to, details, budget);
    }

    let game = Game::new(setup, goal)?;
    if game.barred_target().is_some() {
        Ok(None)
    } else if setup.board.has_position() {
        position_route(&game, details, several_targets, budget)
    } else {
        Table::new(&game, budget)?.route(game.start(), details, several_targets, budget)
    }
}

/// One target, no pieces and no count.
fn plain_route(
    setup: &Setup<'_>,
    to: Square,
    details: Details,
    budget: &Budget,
) -> Result<Option<Route>> {
    if formula::applies(setup) {
        let Some(distance) = formula::distance(setup.piece, setup.size(), setup.from, to) else {
            return Ok(None);
        };
        details.afford_path(distance, budget)?;
        let path = details.path.then(|| formula::path(setup, to, distance));
        return Ok(Some(Route::new(distance, path)));
    }
    if setup.board.is_wall(to) {
        return Ok(None);
    }
    if setup.piece == Piece::Knight {
        match guided::search(setup, to, budget)? {
            Outcome::Path(path) => {
                let distance = path.len() as u32 - 1;
                details.afford_path(distance, budget)?;
                return Ok(Some(Route::new(distance, details.path.then_some(path))));
            }
            Outcome::NoRoute => return Ok(None),
            Outcome::GaveUp => {}
        }
    }
    flood::route(setup, to, details, budget)
}

fn position_route(
    game: &Game<'_>,
    details: Details,
    with_legs: bool,
    budget: &Budget,
) -> Result<Option<Route>> {
    let mut layers = Layers::new(game);
    let Some(distance) = layers.solve(budget)? else {
        return Ok(None);
    };
    if !(details.path || details.count || with_legs) {
        return Ok(Some(Route::new(distance, None)));
    }
    layers.prune(budget)?;
    let course = Course {
        game,
        start: game.start(),
        distance,
        holds: |state: State, left: u32| layers.is_on_course(state, left),
    };
    course.route(details, with_legs, budget).map(Some)
}

fn reason(game: &Game<'_>, goal: &Goal) -> Reason {
    let (setup, start) = (game.setup, game.start());
    let shuns_attacks = setup.safety == Safety::Always || setup.piece == Piece::King;
    if let Some(target) = game.barred_target() {
        Reason::TargetBlocked(target)
    } else if game.scene(start.stage).moves(start.at).next().is_none() {
        Reason::NoLegalMove
    } else if matches!(*goal, Goal::To(to) if shuns_attacks && setup.is_attacked(to)) {
        Reason::TargetAttacked
    } else {
        Reason::NoRoute
    }
}
