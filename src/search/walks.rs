//! The ways to make exactly a given number of moves, added up move by move.

use num_bigint::BigUint;

use super::answer::{Details, PathCount};
use super::routes::check_room_for_paths;
use super::walls_only::region;
use crate::board::{Bitboard, Layout, Region, Square, Tiles};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::rules::{LegalMove, Movement, Setup};

/// The answer of [`walks`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walks {
    /// The number of walks.
    pub count: PathCount,
    /// As many different ones as were asked for, or all that there are.
    pub paths: Vec<Vec<LegalMove>>,
}

/// Counts the ways to make exactly `moves` moves that end on `to`, or anywhere, and lists up to
/// `max_paths` of them. Squares may be visited again, `to` too.
///
/// ```
/// use knight_steps::{Board, Budget, Rules, Setup, Size, walks};
///
/// let board = Board::open(Size::CHESS);
/// let setup = Setup::new(&board, "a1".parse()?, Rules::default())?;
/// let walks = walks(&setup, 8, Some("h8".parse()?), None, &Budget::unlimited())?;
/// assert_eq!(walks.count.to_u64(), Some(5124));
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If the board has a position, `to` is off it, or `budget` runs out. And before any work, if there
/// are more than 1,000 moves or the sums might be too many. There is room for 1,000 moves of any
/// piece on 8 x 8, and 100 of a knight on any board.
pub fn walks(
    setup: &Setup<'_>,
    moves: u32,
    to: Option<Square>,
    max_paths: Option<u32>,
    budget: &Budget,
) -> Result<Walks> {
    Details {
        max_paths,
        ..Details::default()
    }
    .check()?;
    if setup.board.has_position() {
        return Err(Error::invalid(
            Input::Fen,
            "walks are counted among walls alone; leave `fen` out",
        ));
    } else if moves > setup.rules.moves_left(0) {
        return Err(Error::invalid(
            Input::Moves,
            "`moves` is above `max_moves`; lower it, or leave that out",
        ));
    } else if moves > limits::WALK_MOVES {
        return Err(Error::limit(
            Input::Moves,
            format!("`moves` may be at most {}", limits::WALK_MOVES),
        ));
    }
    to.map_or(Ok(()), |to| setup.size().check_square(to, Input::To))?;
    let (walker, meter) = (Walker { setup, moves, to }, &budget.meter());
    let Some(whole) = region::of_routes(setup, to, moves) else {
        return Ok(Walks {
            count: PathCount(BigUint::ZERO),
            paths: Vec::new(),
        });
    };
    walker.check_cost(whole, max_paths.is_some())?;

    let (count, reached) = walker.count(whole, max_paths.is_some(), meter)?;
    let wanted = u32::try_from(&count)
        .unwrap_or(u32::MAX)
        .min(max_paths.unwrap_or(0)) as usize;
    check_room_for_paths(wanted, moves as usize)?;
    let paths = walker.list(wanted, &reached, meter)?;
    Ok(Walks {
        count: PathCount(count),
        paths,
    })
}

struct Walker<'a> {
    setup: &'a Setup<'a>,
    moves: u32,
    to: Option<Square>,
}

/// The squares that walks stand on after some number of moves, within a region that holds them.
type Reached = (Region, Tiles);

impl Walker<'_> {
    /// Holds every square that a walk can stand on after `made` moves.
    fn region_after(&self, made: u32) -> Option<Region> {
        let near = region::within_moves(self.setup, self.setup.from, made);
        self.to.map_or(Some(near), |to| {
            near.overlap(region::within_moves(self.setup, to, self.moves - made))
        })
    }

    /// Refuses at once what might take too long or too much memory, by upper bounds on both.
    fn check_cost(&self, whole: Region, records: bool) -> Result<()> {
        let (movement, size) = (&self.setup.movement, whole.size());
        let longest_ride = u64::from(size.width().max(size.height()));
        let fan = movement.leaps().len() as u64 + movement.rides().len() as u64 * longest_ride;
        let bits_per_move = u64::from(fan.min(size.area()).next_power_of_two().ilog2());
        let (mut work, mut walks) = (size.area(), 1_u64);
        for made in 0..self.moves {
            let area = self
                .region_after(made)
                .map_or(0, |region| region.size().area());
            let per_square = fan.saturating_mul(1 + u64::from(made) * bits_per_move / 1024);
            work = work
                .saturating_add(area)
                .saturating_add(area.min(walks).saturating_mul(per_square));
            walks = walks.saturating_mul(fan);
        }
        // Two layers of numbers, whose vectors may have doubled.
        let bytes_per_square =
            2 * (size_of::<BigUint>() as u64 + 16 + u64::from(self.moves) * bits_per_move / 4);
        let recorded = (0..=self.moves)
            .filter_map(|made| self.region_after(made)?.overlap(whole).filter(|_| records))
            .map(|region| (Layout::of(region.size()).len() * size_of::<Bitboard>()) as u64);
        let bytes = recorded.fold(
            size.area().saturating_mul(bytes_per_square),
            u64::saturating_add,
        );
        if work <= limits::WALK_WORK && bytes <= limits::WALK_BYTES {
            return Ok(());
        }
        let message = "counting these walks would take too long or too much memory; ask for fewer `moves` or a smaller board";
        Err(Error::limit(Input::Moves, message))
    }

    /// The different free squares that are one move of `movement` from `at`.
    fn fill_with_moves(&self, squares: &mut Vec<Square>, movement: &Movement, at: Square) {
        let board = self.setup.board;
        squares.clear();
        squares.extend(movement.destinations(board.size(), at, |square| board.is_wall(square)));
        squares.retain(|&square| !board.is_wall(square));
        if !movement.rides().is_empty() {
            squares.sort_unstable();
            squares.dedup();
        }
    }

    /// The count, and if it `records` them, the squares reached after each number of moves.
    fn count(
        &self,
        whole: Region,
        records: bool,
        meter: &Meter<'_>,
    ) -> Result<(BigUint, Vec<Reached>)> {
        meter.spend(whole.size().area())?;
        let index = |square: Square| whole.size().index(whole.to_local(square));
        let mut ways = vec![BigUint::ZERO; whole.size().area() as usize];
        let (mut next_ways, mut squares) = (ways.clone(), Vec::new());
        let (mut count, mut reached) = (BigUint::ZERO, Vec::new());
        ways[index(self.setup.from)] += 1_u8;
        for made in 0..=self.moves {
            let region_after = |made: u32| self.region_after(made)?.overlap(whole);
            let Some(region) = region_after(made) else {
                break;
            };
            let next_region = (made < self.moves)
                .then(|| region_after(made + 1))
                .flatten();
            meter.spend(1 + region.size().area() / 2)?;
            let mut stood_on = Tiles::full(region.size());
            for local in region.size().squares() {
                let at = region.to_board(local);
                let here = &mut ways[index(at)];
                if *here == BigUint::ZERO {
                    stood_on.remove(local);
                    continue;
                } else if let Some(next_region) = next_region {
                    self.fill_with_moves(&mut squares, &self.setup.movement, at);
                    meter.spend(2 * squares.len() as u64 * (1 + here.bits() / 1024))?;
                    for &next in squares.iter().filter(|&&next| next_region.contains(next)) {
                        next_ways[index(next)] += &*here;
                    }
                } else if made == self.moves {
                    count += &*here;
                }
                // This keeps the number's memory for the move after the next.
                here.assign_from_slice(&[]);
            }
            reached.extend(records.then_some((region, stood_on)));
            std::mem::swap(&mut ways, &mut next_ways);
        }
        Ok((count, reached))
    }

    /// Depth first from the ends backwards, where every square that was reached leads on to the start.
    fn list(
        &self,
        wanted: usize,
        reached: &[Reached],
        meter: &Meter<'_>,
    ) -> Result<Vec<Vec<LegalMove>>> {
        let was_reached = |made: usize, square: Square| {
            let (region, tiles) = &reached[made];
            region.contains(square) && tiles.contains(region.to_local(square))
        };
        let (last, backwards) = (self.moves as usize, self.setup.movement.reversed());
        let regions = reached.get(last).map(|&(region, _)| region).into_iter();
        let ends = regions.flat_map(|region| {
            region
                .size()
                .squares()
                .map(move |local| region.to_board(local))
        });
        let mut untried: Vec<(usize, Square)> = ends
            .filter(|&end| was_reached(last, end))
            .take(wanted)
            .map(|end| (last, end))
            .collect();
        let (mut paths, mut path, mut squares) =
            (Vec::new(), vec![self.setup.from; last + 1], Vec::new());
        while paths.len() < wanted
            && let Some((made, at)) = untried.pop()
        {
            path[made] = at;
            // The square before the first move is the start, so a long ride need not be searched for it.
            if made <= 1 {
                meter.spend(last as u64)?;
                paths.push(LegalMove::along(&path));
                continue;
            }
            self.fill_with_moves(&mut squares, &backwards, at);
            meter.spend(1 + squares.len() as u64)?;
            let earlier = squares
                .iter()
                .filter(|&&square| was_reached(made - 1, square));
            untried.extend(earlier.take(wanted).map(|&square| (made - 1, square)));
        }
        Ok(paths)
    }
}
