//! The fewest moves to every square.

use super::flood::Flood;
use super::layers::Layers;
use super::wave::Wave;
use crate::board::bitboard::{self, bit};
use crate::board::{Game, Setup, Size, Square};
use crate::budget::Budget;
use crate::error::Result;
use crate::limits;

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
        let squares = self.size.squares();
        squares
            .filter(|&square| self.get(square) == Some(self.max))
            .collect()
    }

    pub(crate) fn rows_from_top(&self) -> impl Iterator<Item = &[i32]> {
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
    let size = setup.size();
    size.within(limits::DISTANCES_BOARD)?;
    budget.spend(size.area())?;
    let mut map = Distances {
        size,
        moves: vec![-1; size.area() as usize],
        max: 0,
    };
    map.set(setup.from, 0);
    if setup.board.has_position() {
        fill_in_position(&mut map, setup, budget)?;
    } else {
        fill_among_walls(&mut map, setup, budget)?;
    }
    Ok(map)
}

fn fill_among_walls(map: &mut Distances, setup: &Setup<'_>, budget: &Budget) -> Result<()> {
    let mut wave = Wave::new(setup, budget)?;
    wave.seed(setup.from);
    let mut distance = 0;
    while !wave.front().is_empty() {
        wave.advance(budget)?;
        distance += 1;
        wave.for_each_in_front(|square| map.set(square, distance));
    }
    Ok(())
}

/// The last move of a route collects its target, so it may land where the others may not.
fn fill_in_position(map: &mut Distances, setup: &Setup<'_>, budget: &Budget) -> Result<()> {
    let game = Game::without_goal(setup);
    let mut layers = Layers::new(&game);
    let possible = map
        .size
        .squares()
        .filter(|&square| !setup.is_barred(square));
    let mut unknown = bitboard::of(possible) & !bit(setup.from);
    let mut distance = 0;
    while unknown != 0 && !layers.last().is_empty() {
        distance += 1;
        for group in layers.last() {
            let scene = game.scene(group.stage);
            let reached = scene.reach(group.squares) & unknown;
            budget.spend(4 + u64::from(reached.count_ones()))?;
            for to in bitboard::squares(reached) {
                if scene.check_landing(to, true).is_ok() {
                    map.set(to, distance);
                    unknown &= !bit(to);
                }
            }
        }
        layers.advance(false, budget)?;
    }
    Ok(())
}
