//! One route to one square, on a board of any size with nothing but walls on it.

pub(super) mod formula;
mod knight_king_astar;
pub(super) mod region;

use super::answer::{Details, Route};
use super::bfs::{self, Maze};
use crate::board::{Layout, Square};
use crate::budget::Meter;
use crate::error::{Input, Result};
use crate::rules::Setup;
use knight_king_astar::Outcome;

pub(super) fn applies(setup: &Setup<'_>, details: Details) -> bool {
    !setup.board.has_position() && !details.needs_all_routes()
}

pub(super) fn find_route(
    setup: &Setup<'_>,
    to: Square,
    details: Details,
    meter: &Meter<'_>,
) -> Result<Option<Route>> {
    setup.size().check_square(to, Input::To)?;
    let most_moves = setup.rules.moves_left(0);
    if formula::applies(setup) {
        let distance = formula::distance(setup.role, setup.size(), setup.from, to);
        let Some(distance) = distance.filter(|&distance| distance <= most_moves) else {
            return Ok(None);
        };
        details.charge_for_path(distance, meter)?;
        let path = details.path.then(|| formula::path(setup, to, distance));
        return Ok(Some(Route::new(distance, path)));
    }

    if !region::within_moves(setup, setup.from, most_moves).contains(to) {
        return Ok(None);
    }
    let region = region::to_search(setup, to)?;
    if setup.board.is_wall(to) {
        return Ok(None);
    }
    if knight_king_astar::applies(setup) {
        match knight_king_astar::search(setup, to, meter)? {
            Outcome::Path(path) if path.len() as u32 - 1 > most_moves => return Ok(None),
            Outcome::Path(path) => {
                let distance = path.len() as u32 - 1;
                details.charge_for_path(distance, meter)?;
                return Ok(Some(Route::new(distance, details.path.then_some(path))));
            }
            Outcome::NoRoute => return Ok(None),
            Outcome::GaveUp => {}
        }
    }

    meter.spend(1 + Layout::of(region.size()).len() as u64 / 4)?;
    let maze = Maze {
        size: region.size(),
        free: &setup.board.free_in(region),
        movement: &setup.movement,
        from: region.to_local(setup.from),
        to: region.to_local(to),
        most_moves,
    };
    let mut route = bfs::find_route(&maze, details, meter)?;
    for square in route.iter_mut().flat_map(|route| &mut route.path).flatten() {
        *square = region.to_board(*square);
    }
    Ok(route)
}
