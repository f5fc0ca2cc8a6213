//! The square boards that are crossed from the bottom left corner to the top right.

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Details, Goal, Movement, Piece, Rules, Setup, Size, Square, min_steps,
};

/// A knight that only moves towards the top right.
pub const ONE_WAY: [(i32, i32); 4] = [(2, -1), (2, 1), (-1, 2), (1, 2)];

/// A piece, or `None` for the one with the leaps `ONE_WAY`.
pub type Mover = Option<Piece>;

#[derive(Clone, Copy)]
pub enum Walls {
    None,
    Random(u32),
    /// Upright walls two thick, every 32 columns, open at the top and the bottom by turns.
    Maze,
    Split,
    TargetWalledIn,
}

impl Walls {
    pub fn name(self) -> String {
        match self {
            Self::None => "open".into(),
            Self::Random(percent) => format!("{percent}% random walls"),
            Self::Maze => "maze".into(),
            Self::Split => "split by a wall".into(),
            Self::TargetWalledIn => "target walled in".into(),
        }
    }

    /// The grids to measure: of random ones, the first `samples` seeds that have a route.
    pub fn grids(
        self,
        side: u32,
        piece: impl Into<Mover> + Copy,
        samples: usize,
    ) -> Vec<Vec<String>> {
        let Self::Random(_) = self else {
            return vec![self.grid(side, 0)];
        };
        let has_route = |grid: &Vec<String>| cross(&self.board(grid), piece, false).is_some();
        (0..)
            .map(|seed| self.grid(side, seed))
            .filter(has_route)
            .take(samples)
            .collect()
    }

    pub fn board(self, grid: &[String]) -> Board {
        match self {
            Self::None => Board::open(Size::new(grid.len() as u32, grid.len() as u32).unwrap()),
            _ => knight_steps::MarkedGrid::new(grid).unwrap().board,
        }
    }

    fn grid(self, side: u32, seed: u64) -> Vec<String> {
        let (mut rng, last) = (Rng::with_seed(seed), side - 1);
        let mut is_wall = |x: u32, y: u32| match self {
            _ if (x, y) == (0, 0) || (x, y) == (last, last) => false,
            Self::None => false,
            Self::Random(percent) => rng.u32(..100) < percent,
            Self::Maze => {
                matches!(x % 32, 15 | 16)
                    && if (x / 32).is_multiple_of(2) {
                        y < side - 4
                    } else {
                        y >= 4
                    }
            }
            Self::Split => x / 2 == side / 4,
            Self::TargetWalledIn => (last - x).max(last - y) / 2 == 2,
        };
        let row = |y| {
            (0..side)
                .map(|x| if is_wall(x, y) { '#' } else { '.' })
                .collect()
        };
        (0..side).rev().map(row).collect()
    }
}

/// Our answer, by the public interface.
pub fn cross(board: &Board, piece: impl Into<Mover>, path: bool) -> Option<u32> {
    let last = board.size().width() - 1;
    let (from, rules) = (Square::new(0, 0), Rules::default());
    let setup = match piece.into() {
        Some(piece) => Setup::new(board, from, rules.piece(piece)),
        None => Setup::with_movement(board, from, Movement::new(&ONE_WAY, &[]).unwrap(), rules),
    };
    let setup = setup.unwrap();
    let goal = Goal::To(Square::new(last, last));
    min_steps(
        &setup,
        &goal,
        Details::default().path(path),
        &Budget::unlimited(),
    )
    .unwrap()
    .distance()
}
