//! What a tiled search keeps of its layers, to find a path by.

use super::frontier::Patch;
use super::maze::Maze;
use crate::board::{Bitboard, Layout, Square};

/// The distance of each square reached, modulo 4. Where moves can be undone, squares a move apart
/// differ in distance by at most one, so that is enough to tell which neighbour is nearer the start.
#[derive(Clone)]
pub(super) struct Trail {
    layout: Layout,
    /// For each tile, its squares by remainder.
    marks: Vec<[Bitboard; 4]>,
    layers: u32,
}

impl Trail {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            marks: vec![[Bitboard::EMPTY; 4]; layout.len()],
            layers: 0,
        }
    }

    pub fn add(&mut self, layer: &[Patch]) {
        for patch in layer {
            self.marks[patch.tile][self.layers as usize % 4] |= patch.bits;
        }
        self.layers += 1;
    }

    /// The path to a square of the layer after the last. `place` tells where a square lies among
    /// the patches of the layer at a distance.
    pub fn walk_back(
        &self,
        to: Square,
        maze: &Maze<'_>,
        place: impl Fn(Square, u32) -> Square,
    ) -> Vec<Square> {
        let (mut path, mut at) = (vec![to], to);
        for nearer in (0..self.layers).rev() {
            let is_nearer = |&square: &Square| {
                let square = place(square, nearer);
                self.marks[self.layout.tile(square)][nearer as usize % 4].has(square)
            };
            let is_wall = |square: Square| !maze.free.contains(square);
            let previous = maze
                .movement
                .destinations(maze.size, at, is_wall)
                .find(is_nearer);
            at = previous.expect("a square is reached from one that is a move nearer");
            path.push(at);
        }
        path.reverse();
        path
    }
}
