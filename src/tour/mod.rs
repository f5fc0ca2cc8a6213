//! Knight's tours: a tour, or the reason why there is none.

mod block;
mod build;
mod cover;
mod links;
mod obstacle;

use std::fmt;

use crate::board::{Board, Size, Square};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::notation::Move;
use crate::rules::{KNIGHT_LEAPS, Puzzle, Rules, Setup};
use crate::training::Replay;

/// Which tour is wanted. The default is any tour, from a1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TourPlan {
    pub(crate) from: Option<Square>,
    pub(crate) closed: bool,
}

impl TourPlan {
    /// Fixes the start.
    #[must_use]
    pub fn start(mut self, square: Square) -> Self {
        self.from = Some(square);
        self
    }

    /// Demands that the last square be a knight's move from the first.
    #[must_use]
    pub fn closed(mut self, demanded: bool) -> Self {
        self.closed = demanded;
        self
    }
}

/// The answer of [`tour`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Tour {
    /// Every square once, each a knight's move from the one before.
    Found(Vec<Square>),
    /// There is provably none.
    Impossible(Obstacle),
}

/// Why there is no tour. It displays as a sentence, whose wording may change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Obstacle(&'static str);

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// A knight's tour of an open board, in time linear in its squares.
///
/// ```
/// use knight_steps::{Budget, Size, Tour, TourPlan, tour};
///
/// let closed = TourPlan::default().closed(true);
/// let budget = Budget::unlimited();
/// assert!(matches!(tour(Size::CHESS, closed, &budget)?, Tour::Found(path) if path.len() == 64));
/// assert!(matches!(tour(Size::new(5, 5)?, closed, &budget)?, Tour::Impossible(_)));
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If a side is above 1,024, the start is off the board, or `budget` runs out.
pub fn tour(size: Size, plan: TourPlan, budget: &Budget) -> Result<Tour> {
    let meter = &budget.meter();
    size.check_limit(limits::TOUR_BOARD)?;
    // A board that has a tour has one from its corner.
    let from = plan.from.unwrap_or(Square::new(0, 0));
    size.check_square(from, Input::From)?;
    if size.height() <= size.width() {
        return flat_tour(size, from, plan.closed, meter);
    }
    let mut tour = flat_tour(size.transposed(), from.transposed(), plan.closed, meter)?;
    if let Tour::Found(path) = &mut tour {
        for square in path {
            *square = square.transposed();
        }
    }
    Ok(tour)
}

/// A knight's tour of the free squares of `board` that begins with the moves `played`, which are read as
/// for a [`review`](crate::review). With no wall and no move, it is [`tour`].
///
/// ```
/// use knight_steps::{MarkedGrid, Budget, Move, Tour, TourPlan, finish_tour};
///
/// let ring = MarkedGrid::new(&["...", ".#.", "..."])?.board;
/// let (plan, played) = (TourPlan::default().start("a1".parse()?), [Move::To("c2".parse()?)]);
/// let Tour::Found(path) = finish_tour(&ring, plan, &played, &Budget::unlimited())? else { panic!() };
/// assert_eq!((path.len(), path[2]), (8, "a3".parse()?));
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If a side is above 16 or the board has a position; if the start is off the board or a wall, or is
/// missing before `played`; if a move is no knight's, or lands on a wall or a square visited before; if
/// a fixed amount of work does not decide the question; or if `budget` runs out.
pub fn finish_tour(
    board: &Board,
    plan: TourPlan,
    played: &[Move],
    budget: &Budget,
) -> Result<Tour> {
    let (size, meter) = (board.size(), &budget.meter());
    if board.has_position() {
        return Err(Error::invalid(
            Input::Fen,
            "a tour is among walls alone; leave `fen` out",
        ));
    } else if played.is_empty() && board.wall_count() == 0 {
        return tour(size, plan, budget);
    }
    size.check_limit(limits::SEARCHED_TOUR_BOARD)?;
    let mut path = beginning(board, plan, played, meter)?;
    meter.spend(size.area())?;
    let first = path.first().copied();
    let head = path.pop();
    let left: Vec<Square> = size
        .squares()
        .filter(|&square| !board.is_wall(square) && !path.contains(&square))
        .collect();
    let Some(&any) = left.first() else {
        return Ok(Tour::Impossible(Obstacle(obstacle::NO_SQUARE)));
    };
    // A closed tour can start anywhere. Of an open one and its reverse, one starts on a commonest colour.
    let head = head.or(plan.closed.then_some(any));
    let dark = left
        .iter()
        .filter(|&&square| cover::is_dark(square))
        .count();
    let starts_dark = head.map_or(2 * dark >= left.len(), cover::is_dark);
    let mut starts: Vec<Square> = left
        .iter()
        .copied()
        .filter(|&square| cover::is_dark(square) == starts_dark)
        .collect();
    let is_odd = (path.len() + left.len()) % 2 == 1;
    if starts.len() != left.len().div_ceil(2) || plan.closed && is_odd {
        return Ok(Tour::Impossible(Obstacle(obstacle::COLOURS)));
    }
    starts.retain(|&square| head.is_none_or(|head| head == square));
    let ends = match first.or(head).filter(|_| plan.closed) {
        Some(first) => KNIGHT_LEAPS
            .iter()
            .filter_map(|&leap| size.step(first, leap))
            .collect(),
        None => left.clone(),
    };
    Ok(
        match cover::find_path(size, &left, &starts, &ends, meter)? {
            Some(rest) => Tour::Found([path, rest].concat()),
            None => Tour::Impossible(Obstacle(obstacle::SEARCHED)),
        },
    )
}

/// The start, if there is one, and the squares of the moves `played`.
pub(crate) fn beginning(
    board: &Board,
    plan: TourPlan,
    played: &[Move],
    meter: &Meter<'_>,
) -> Result<Vec<Square>> {
    let Some(from) = plan.from else {
        let missing = Error::invalid(Input::From, "`played` needs `from`; add it");
        return played.is_empty().then(Vec::new).ok_or(missing);
    };
    let setup = Setup::new(board, from, Rules::default())?;
    let replay = Replay::new(&Puzzle::without_goal(&setup, meter)?, played)?;
    let mut path = vec![from];
    for (index, &entry) in replay.entries.iter().enumerate() {
        let cause = match replay.moves.get(index) {
            Some(legal) if path.contains(&legal.to) => "lands on a square that was visited before",
            Some(legal) => {
                path.push(legal.to);
                continue;
            }
            None if board.is_wall(played[entry].pattern().to) => "lands on a wall",
            None => "is no knight's move from the square before",
        };
        let message = format!("move {} {cause}; correct it", index + 1);
        return Err(Error::invalid(Input::PlayedMove(entry), message));
    }
    Ok(path)
}

/// The rest of this module takes boards that are no higher than they are wide.
fn flat_tour(size: Size, from: Square, closed: bool, meter: &Meter<'_>) -> Result<Tour> {
    let against_closed = obstacle::to_closed_tour(size);
    let against = obstacle::to_any_tour(size)
        .or(against_closed.filter(|_| closed))
        .or(obstacle::to_start(size, from));
    match against {
        Some(reason) => Ok(Tour::Impossible(Obstacle(reason))),
        // A closed tour serves every start, so one is built wherever there is one.
        None => build::tour(size, from, against_closed.is_none(), meter).map(Tour::Found),
    }
}
