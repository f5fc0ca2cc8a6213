//! Of several shortest routes, the one that a chess player would take: one that loses no material.
//!
//! It is a second search, under `Safety::NoLoss` and with the known distance as its limit. Both have the
//! same states, since safety only forbids moves.

use super::answer::{Details, Route};
use super::routes::{Extent, Scope};
use super::solver::Solver;
use crate::board::Role;
use crate::error::{Result, none_if_over_limit};
use crate::rules::{Goal, LegalMove, Puzzle, Safety, State};

/// Makes `route`, which leads from `start`, obey `Safety::NoLoss` if any as short does. That is for one
/// mover in a position, where no rule of safety was chosen. A list of routes gets that one as its first.
pub(crate) fn avoid_losses(
    puzzle: &Puzzle<'_>,
    goal: &Goal,
    start: State,
    route: &mut Route,
) -> Result<()> {
    let setup = puzzle.setup;
    let first_listed = route.paths.iter().flatten().next();
    let Some(moves) = route.moves.as_ref().or(first_listed) else {
        return Ok(());
    };
    let has_enemies = (puzzle.bystanders).is_some_and(|board| board.side(!setup.color).any());
    if !has_enemies || setup.has_several_movers() || setup.rules.get_safety() != Safety::None {
        return Ok(());
    }
    let careful_setup = setup.with_safety(Safety::NoLoss);
    let careful = Puzzle::new(&careful_setup, goal, puzzle.meter)?;
    if is_allowed(&careful, start, moves)? {
        return Ok(());
    }
    let scope = Scope {
        start,
        most_moves: route.distance,
        extent: Extent::OneRoute,
    };
    let solver = Solver::new(&careful);
    let Some(routes) = none_if_over_limit(solver.search(scope))?.flatten() else {
        return Ok(());
    };
    let safe = routes.describe(Details::default().path(true), route.legs.is_some())?;
    if let (Some(paths), Some(moves)) = (&mut route.paths, &safe.moves) {
        let count = paths.len();
        paths.retain(|other| other != moves);
        paths.insert(0, moves.clone());
        paths.truncate(count);
    }
    route.legs = safe.legs;
    if route.moves.is_some() {
        (route.path, route.moves) = (safe.path, safe.moves);
    }
    Ok(())
}

fn is_allowed(puzzle: &Puzzle<'_>, mut state: State, moves: &[LegalMove]) -> Result<bool> {
    for legal in moves {
        let Some((from, role)) = state.movers().next() else {
            return Ok(false);
        };
        let becomes = legal.promotion.map_or(role, Role::of);
        let turn = puzzle.turn(state, from, role);
        match turn.play_unobstructed(from, legal.to, becomes)? {
            Ok((_, next)) => state = next,
            Err(_) => return Ok(false),
        }
    }
    Ok(true)
}
