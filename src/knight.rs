//! The plain question in one call.

use crate::board::{Board, Size, Square};
use crate::budget::Budget;
use crate::error::Result;
use crate::rules::{Goal, Rules, Setup};
use crate::search::{Answer, Details, min_steps};

/// The fewest moves that a knight needs on an open board, or `None` if it cannot get there. It uses a
/// formula, so its time does not depend on the size of the board.
///
/// ```
/// use knight_steps::{Size, knight_distance};
///
/// assert_eq!(knight_distance(Size::CHESS, "a1".parse()?, "h8".parse()?)?, Some(6));
/// assert_eq!(knight_distance(Size::new(3, 3)?, "a1".parse()?, "b2".parse()?)?, None);
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If a square is off the board.
pub fn knight_distance(size: Size, from: Square, to: Square) -> Result<Option<u32>> {
    Ok(on_open_board(size, from, to, Details::default())?.distance())
}

/// One shortest path of a knight on an open board, with both its ends, or `None` if there is none.
///
/// ```
/// use knight_steps::{Size, knight_path};
///
/// let path = knight_path(Size::CHESS, "a1".parse()?, "c5".parse()?)?;
/// assert_eq!(path, Some(vec!["a1".parse()?, "b3".parse()?, "c5".parse()?]));
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If a square is off the board, or the path has more than 100,000 moves.
pub fn knight_path(size: Size, from: Square, to: Square) -> Result<Option<Vec<Square>>> {
    Ok(
        match on_open_board(size, from, to, Details::default().path(true))? {
            Answer::Reachable(route) => route.path,
            Answer::Unreachable(_) => None,
        },
    )
}

fn on_open_board(size: Size, from: Square, to: Square, details: Details) -> Result<Answer> {
    let board = Board::open(size);
    let setup = Setup::new(&board, from, Rules::default())?;
    min_steps(&setup, &Goal::To(to), details, &Budget::unlimited())
}
