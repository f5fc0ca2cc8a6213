//! The fewest moves to every square.

use super::bfs::WholeBoardBfs;
use super::general::{self, AStar, LowerBound, Reachability, StateSpace, Step};
use super::one_mover::{self, Layers};
use super::routes::{Extent, Scope};
use crate::board::{Bitboard, Region, Size, Square};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::limits;
use crate::rules::{Goal, Puzzle, Setup, Turn};

/// With several movers, a flood fill is tried once the search holds this many states, and again each time
/// that has grown fourfold.
const STATES_BEFORE_FLOOD: usize = 4000;
const FLOOD_WORK: u64 = 60_000_000;

/// The answer of [`distances`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Distances {
    size: Size,
    /// Row by row from the bottom; -1 where there is no route.
    moves: Vec<i32>,
    max: u32,
}

impl Distances {
    /// The fewest moves to `square`; `None` if there is no route or it is off the board.
    #[must_use]
    pub fn get(&self, square: Square) -> Option<u32> {
        let index = self
            .size
            .contains(square)
            .then(|| self.size.index(square))?;
        u32::try_from(self.moves[index]).ok()
    }

    /// The greatest distance.
    #[must_use]
    pub fn max(&self) -> u32 {
        self.max
    }

    /// The squares at the greatest distance, sorted.
    #[must_use]
    pub fn farthest(&self) -> Vec<Square> {
        let farthest = self.iter().filter(|&(_, distance)| distance == self.max);
        farthest.map(|(square, _)| square).collect()
    }

    /// Each square that can be reached with its distance, in sorted order.
    pub fn iter(&self) -> impl Iterator<Item = (Square, u32)> {
        (self.size.squares()).filter_map(|square| Some((square, self.get(square)?)))
    }

    /// Rows of distances as they look, the top one first, with -1 where there is no route.
    pub fn rows(&self) -> impl Iterator<Item = &[i32]> {
        self.moves.rchunks(self.size.width() as usize)
    }

    /// Distances are set in rising order.
    #[inline]
    fn set(&mut self, square: Square, distance: u32) {
        self.moves[self.size.index(square)] = distance as i32;
        self.max = distance;
    }
}

/// For every square, what [`min_steps`](crate::min_steps) answers with that square as the target.
///
/// ```
/// use knight_steps::{Board, Budget, Rules, Setup, Size, distances};
///
/// let board = Board::open(Size::CHESS);
/// let setup = Setup::new(&board, "a1".parse()?, Rules::default())?;
/// let map = distances(&setup, &Budget::unlimited())?;
/// assert_eq!(map.get("b2".parse()?), Some(4));
/// assert_eq!((map.max(), map.farthest()), (6, vec!["h8".parse()?]));
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If a side of the board is above 1,024, or `budget` runs out.
pub fn distances(setup: &Setup<'_>, budget: &Budget) -> Result<Distances> {
    metered_distances(setup, &budget.meter())
}

pub(crate) fn metered_distances(setup: &Setup<'_>, meter: &Meter<'_>) -> Result<Distances> {
    let size = setup.size();
    size.check_limit(limits::DISTANCES_BOARD)?;
    meter.spend(size.area())?;
    let mut map = Distances {
        size,
        moves: vec![-1; size.area() as usize],
        max: 0,
    };
    if setup.board.has_position() {
        fill_in_position(&mut map, &Puzzle::without_goal(setup, meter)?)?;
    } else {
        fill_among_walls(&mut map, setup, meter)?;
    }
    Ok(map)
}

fn fill_among_walls(map: &mut Distances, setup: &Setup<'_>, meter: &Meter<'_>) -> Result<()> {
    let most_moves = setup.rules.moves_left(0);
    if let Some(board) = setup.bystanders() {
        let (mut front, mut open, mut distance) = (Bitboard::of(setup.from), !board.walls, 0);
        while front.any() && distance <= most_moves {
            front.squares().for_each(|square| map.set(square, distance));
            open &= !front;
            (front, distance) = (board.reach(setup.role, front, open) & open, distance + 1);
        }
        return Ok(());
    }
    let free = setup.board.free_in(Region::whole(map.size));
    let mut search = WholeBoardBfs::new(map.size, &free, &setup.movement, meter)?;
    search.seed(setup.from);
    let mut distance = 0;
    map.set(setup.from, distance);
    while !search.has_died_out() && distance < most_moves {
        distance += 1;
        search.advance(meter, |square| map.set(square, distance))?;
    }
    Ok(())
}

/// The last move of a route collects its target, so it may land where the others may not. So
/// from each state that is reached, in order of distance, every such last move is tried.
fn fill_in_position(map: &mut Distances, puzzle: &Puzzle<'_>) -> Result<()> {
    let start = puzzle.start();
    start.movers().for_each(|(at, _)| map.set(at, 0));
    let scope = Scope::from_start(puzzle, Extent::Distance);
    if scope.most_moves == 0 {
        return Ok(());
    }
    let is_unknown = |&square: &Square| !puzzle.is_barred(square) && !start.has_mover_on(square);
    let mut unknown: Bitboard = map.size.squares().filter(is_unknown).collect();
    // Returns the squares that are still unknown. A lone mover's `from` does not matter.
    let mut end_on = |turn: &Turn<'_>, from: Option<Square>, squares: Bitboard, distance: u32| {
        let castlings = (from.into_iter().flat_map(|from| turn.castlings(from)))
            .filter(|castling| squares.has(castling.king_to));
        let by_rooks = castlings.map(|castling| (castling.king_to, castling.rook_to()));
        puzzle
            .meter
            .spend(4 + u64::from((squares & unknown).len()))?;
        for (to, reached) in (squares & unknown)
            .squares()
            .map(|to| (to, to))
            .chain(by_rooks)
        {
            if unknown.has(reached) && turn.could_end_on(from.unwrap_or(to), to)? {
                map.set(reached, distance);
                unknown &= !Bitboard::of(reached);
            }
        }
        Ok(unknown)
    };

    if one_mover::applies(puzzle) {
        let (mut layers, mut distance) = (Layers::new(puzzle, start), 1);
        while !layers.last().is_empty() && distance <= scope.most_moves {
            for group in layers.last() {
                let turn = puzzle.lone_turn(group.progress);
                if end_on(&turn, None, turn.reach(group.squares), distance)?.is_empty() {
                    return Ok(());
                }
            }
            layers.advance(false)?;
            distance += 1;
        }
        return Ok(());
    }
    let mut search = AStar::new(puzzle, scope, LowerBound::NONE, limits::GENERAL_STATES)?;
    let mut next_flood = STATES_BEFORE_FLOOD;
    let mut unknown = !Bitboard::EMPTY;
    let mut unknown_at_last_flood = Bitboard::EMPTY;
    while unknown.any() {
        let (state, depth) = match search.step()? {
            Step::Expanded { state, depth } => (state, depth),
            Step::Finished => break,
            Step::OutOfRoom => return Err(general::too_many_states(puzzle)),
        };
        for (from, role) in state.movers() {
            let turn = puzzle.turn(state, from, role);
            unknown = end_on(&turn, Some(from), turn.destinations(from), depth + 1)?;
        }
        if search.stored_states() >= next_flood && unknown.any() && unknown != unknown_at_last_flood
        {
            next_flood = 4 * search.stored_states();
            unknown_at_last_flood = unknown;
            match reachability_of_any(puzzle, unknown, search.stored_states())? {
                Reachability::Unreachable => break,
                Reachability::Reachable => {}
                Reachability::Unknown { .. } => next_flood = usize::MAX,
            }
        }
    }
    Ok(())
}

/// Whether a route can end on any of `squares`. If none can, the search for them need not go on.
fn reachability_of_any(
    puzzle: &Puzzle<'_>,
    squares: Bitboard,
    states_held: usize,
) -> Result<Reachability> {
    let puzzle = Puzzle::new(puzzle.setup, &Goal::ToAny(squares.sorted()), puzzle.meter)?;
    match StateSpace::of(&puzzle, puzzle.start())? {
        Some(space) => space.flood(general::flood_limits(states_held, FLOOD_WORK)),
        None => Ok(Reachability::Unknown { states: 0 }),
    }
}
