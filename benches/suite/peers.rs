//! The searches that ours is measured against.
//!
//! Each gets the same help: a flat board with a border of walls, so that a square is one `u32`,
//! a move is one addition, and nothing checks for the edge.

use knight_steps::Piece;
use pathfinding::prelude::{astar, bfs, bfs_bidirectional};

use crate::boards::{Mover, ONE_WAY};

pub struct Flat {
    walls: Vec<bool>,
    stride: u32,
    moves: Vec<i32>,
    slides: bool,
    from: u32,
    to: u32,
}

pub fn steps(mover: Mover) -> Vec<(i32, i32)> {
    let leaps = |a: i32, b: i32| {
        vec![
            (-a, -b),
            (a, -b),
            (-b, -a),
            (b, -a),
            (-b, a),
            (b, a),
            (-a, b),
            (a, b),
        ]
    };
    match mover {
        None => ONE_WAY.into(),
        Some(Piece::King | Piece::Queen) => vec![
            (-1, -1),
            (0, -1),
            (1, -1),
            (-1, 0),
            (1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
        ],
        Some(Piece::Rook) => vec![(0, -1), (-1, 0), (1, 0), (0, 1)],
        Some(Piece::Bishop) => vec![(-1, -1), (1, -1), (-1, 1), (1, 1)],
        Some(Piece::Leaper(a, b)) => leaps(a as i32, b as i32),
        Some(_) => leaps(1, 2),
    }
}

/// On a board without edges.
pub fn knight_distance(dx: u32, dy: u32) -> u32 {
    match (dx.max(dy), dx.min(dy)) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, short) => {
            let least = long.div_ceil(2).max((long + short).div_ceil(3));
            least + (least + long + short) % 2
        }
    }
}

impl Flat {
    /// From the bottom left corner to the top right.
    pub fn new(grid: &[impl AsRef<str>], mover: impl Into<Mover> + Copy) -> Self {
        let steps = steps(mover.into());
        let border = steps.iter().map(|&(dx, _)| dx).max().unwrap() as usize;
        let (side, stride) = (grid.len(), grid.len() + 2 * border);
        let mut walls = vec![true; stride * stride];
        for (y, row) in grid.iter().rev().enumerate() {
            let cells = &mut walls[(y + border) * stride + border..];
            for (cell, letter) in cells.iter_mut().zip(row.as_ref().bytes()) {
                *cell = letter == b'#';
            }
        }
        let diagonal = |n: usize| ((n + border) * (stride + 1)) as u32;
        Self {
            walls,
            stride: stride as u32,
            moves: steps
                .iter()
                .map(|(dx, dy)| dy * stride as i32 + dx)
                .collect(),
            slides: matches!(
                mover.into(),
                Some(Piece::Queen | Piece::Rook | Piece::Bishop)
            ),
            from: diagonal(0),
            to: diagonal(side - 1),
        }
    }

    /// The number of moves is a constant in each loop, so that the compiler unrolls it.
    pub fn textbook(&self) -> Option<u32> {
        match (self.slides, self.moves.len()) {
            (false, 4) => self.leaping::<4>(),
            (false, _) => self.leaping::<8>(),
            (true, 4) => self.sliding::<4>(),
            (true, _) => self.sliding::<8>(),
        }
    }

    /// A slide stops at a wall, or at a square that an earlier layer has reached.
    fn sliding<const N: usize>(&self) -> Option<u32> {
        let moves: [i32; N] = self.moves[..].try_into().unwrap();
        let mut distances: Vec<u32> = self
            .walls
            .iter()
            .map(|&wall| if wall { 0 } else { u32::MAX })
            .collect();
        distances[self.from as usize] = 0;
        let mut queue = std::collections::VecDeque::from([self.from]);
        while let Some(at) = queue.pop_front() {
            let distance = distances[at as usize] + 1;
            for step in moves {
                let mut next = at.wrapping_add_signed(step);
                while distances[next as usize] >= distance {
                    if next == self.to {
                        return Some(distance);
                    } else if distances[next as usize] > distance {
                        distances[next as usize] = distance;
                        queue.push_back(next);
                    }
                    next = next.wrapping_add_signed(step);
                }
            }
        }
        None
    }

    /// A queue and a visited array. It counts layers, and so stores no distances.
    fn leaping<const N: usize>(&self) -> Option<u32> {
        let moves: [i32; N] = self.moves[..].try_into().unwrap();
        let mut visited = self.walls.clone();
        visited[self.from as usize] = true;
        let mut queue = std::collections::VecDeque::from([self.from]);
        let mut distance = 0;
        while !queue.is_empty() {
            for _ in 0..queue.len() {
                let at = queue.pop_front()?;
                if at == self.to {
                    return Some(distance);
                }
                for step in moves {
                    let next = at.wrapping_add_signed(step);
                    if !visited[next as usize] {
                        visited[next as usize] = true;
                        queue.push_back(next);
                    }
                }
            }
            distance += 1;
        }
        None
    }

    fn successors(&self, at: u32) -> impl Iterator<Item = u32> {
        let squares = self
            .moves
            .iter()
            .map(move |&step| at.wrapping_add_signed(step));
        squares.filter(|&next| !self.walls[next as usize])
    }

    pub fn bfs(&self) -> Option<u32> {
        let path = bfs(&self.from, |&at| self.successors(at), |&at| at == self.to)?;
        Some(path.len() as u32 - 1)
    }

    pub fn bfs_bidirectional(&self) -> Option<u32> {
        let successors = |&at: &u32| self.successors(at);
        let path = bfs_bidirectional(&self.from, &self.to, successors, successors)?;
        Some(path.len() as u32 - 1)
    }

    /// For a knight only.
    pub fn astar(&self) -> Option<u32> {
        let successors = |&at: &u32| self.successors(at).map(|next| (next, 1));
        let found = astar(
            &self.from,
            successors,
            |&at| self.open_board_distance(at),
            |&at| at == self.to,
        );
        found.map(|(_, distance)| distance)
    }

    /// Exact, for a target in the corner.
    fn open_board_distance(&self, at: u32) -> u32 {
        let gap = self.to - at;
        match (gap % self.stride, gap / self.stride) {
            (1, 1) => 4,
            (dx, dy) => knight_distance(dx, dy),
        }
    }
}
