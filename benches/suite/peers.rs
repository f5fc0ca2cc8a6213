//! The searches that ours is measured against.
//!
//! Each gets the same help: a flat board with a border of walls, so that a square is one `u32`,
//! a move is one addition, and nothing checks for the edge.

use knight_steps::Piece;
use pathfinding::prelude::{astar, bfs, bfs_bidirectional};

pub struct Flat {
    walls: Vec<bool>,
    stride: u32,
    moves: [i32; 8],
    from: u32,
    to: u32,
}

impl Flat {
    /// For a piece that does not slide, from the bottom left corner to the top right.
    pub fn new(grid: &[impl AsRef<str>], piece: Piece) -> Self {
        let leaps = |a: i32, b: i32| {
            [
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
        let steps = match piece {
            Piece::King => [
                (-1, -1),
                (0, -1),
                (1, -1),
                (-1, 0),
                (1, 0),
                (-1, 1),
                (0, 1),
                (1, 1),
            ],
            Piece::Leaper(a, b) => leaps(a as i32, b as i32),
            _ => leaps(1, 2),
        };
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
            moves: steps.map(|(dx, dy)| dy * stride as i32 + dx),
            from: diagonal(0),
            to: diagonal(side - 1),
        }
    }

    /// A queue and a visited array. It counts layers, and so stores no distances.
    pub fn textbook(&self) -> Option<u32> {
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
                for step in self.moves {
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
            .into_iter()
            .map(move |step| at.wrapping_add_signed(step));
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
        let (dx, dy) = (gap % self.stride, gap / self.stride);
        match (dx.max(dy), dx.min(dy)) {
            (1, 0) => 3,
            (1, 1) | (2, 2) => 4,
            (long, short) => {
                let least = long.div_ceil(2).max((long + short).div_ceil(3));
                least + (least + long + short) % 2
            }
        }
    }
}
