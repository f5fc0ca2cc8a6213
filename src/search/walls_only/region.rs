//! The part of a huge board that is certain to hold a shortest route.
//!
//! Take a leaper [a, b] with a <= b, and the box round its ends and the walls. Of its shortest
//! routes, take the one whose squares have the least sum of columns. Call a square's distance to
//! the right of the box its height; every square of height 1 or more is free.
//!
//! 1. Look at a stretch of the route that stays above 2b, with the moves into and out of it. If
//!    one of these went m columns right and a later one m columns left, the two could swap
//!    directions. That keeps every row, and lowers the squares between them by 2m, which leaves
//!    them free. The sum would be less, so there is no such pair. Then, with the route reversed if
//!    need be, each move of the stretch goes either a right (call it A) or b left (call it B).
//! 2. On a board of at least 2b rows, A A B can be reordered so that B comes sooner, which would
//!    lessen the sum too. If both A go up or both go down, the square between them has room for
//!    B. Otherwise B can go first, and the two A can go up and back or down and back. So each A is
//!    followed by a B, and no square is above 2b + a.
//! 3. On any board, a route that rose above 3ab would make at least b moves A and then a moves B
//!    while above 2ab. Those could all turn round, which lowers the squares between them by at most
//!    2ab and ends on the same square. So no square is above 3ab, or 2b if a is 0.
//!
//! The same holds for the other three sides, each on the board that the cuts so far have left,
//! and a cut leaves at least 2b rows or columns wherever there were so many. For a king, step 1
//! alone shows that no square is above 2.

use crate::board::{Region, Square};
use crate::error::Result;
use crate::limits;
use crate::rules::Setup;

/// A part of the board that holds a shortest route to `to`, if the board has one.
pub(super) fn to_search(setup: &Setup<'_>, to: Square) -> Result<Region> {
    let (size, movement) = (setup.size(), &setup.movement);
    let long = movement.longest_step();
    if setup.piece.is_none() || !movement.rides().is_empty() || long > limits::BOXED_LEAP {
        size.check_limit(limits::SEARCH_BOARD)?;
        return Ok(Region::whole(size));
    }
    let tight = setup.board.box_round(setup.from).including(to);
    tight.size().check_limit(limits::SEARCH_BOX)?;

    let columns = (movement.leaps().iter()).map(|&(dx, _)| dx.unsigned_abs());
    let short = columns.min().unwrap_or(0);
    let margin = |other_side: u32| {
        if other_side >= 2 * long {
            2 * long + short
        } else {
            (3 * short * long).max(2 * long)
        }
    };
    Ok(tight.widened(margin(size.height()), margin(size.width()), size))
}

/// Holds every square that is at most `moves` moves from `square`, or to it.
pub(in crate::search) fn within_moves(setup: &Setup<'_>, square: Square, moves: u32) -> Region {
    let size = setup.size();
    let reach = match setup.movement.rides() {
        [] => setup.movement.longest_step(),
        _ => size.width().max(size.height()),
    };
    let margin = reach.saturating_mul(moves);
    Region::of(square).widened(margin, margin, size)
}

/// Holds every route of `moves` moves from the start, to `to` or to anywhere. `None` if there is none.
///
/// A square after k moves is at most k jumps right of the start, and `moves` - k jumps right of `to`.
/// So it is at most `moves` / 2 jumps right of the further one, and likewise on each side.
pub(in crate::search) fn of_routes(
    setup: &Setup<'_>,
    to: Option<Square>,
    moves: u32,
) -> Option<Region> {
    let near_start = within_moves(setup, setup.from, moves);
    let Some(to) = to else {
        return Some(near_start);
    };
    let [round_start, round_end] =
        [setup.from, to].map(|end| within_moves(setup, end, moves.div_ceil(2)));
    near_start
        .contains(to)
        .then(|| round_start.joined(round_end))
}
