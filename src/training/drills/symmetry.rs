//! Telling whether one drill is a mirror image or a rotation of another.

use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;

use super::candidate::{Candidate, DrillSpec};
use super::plan::Team;
use crate::board::{Color, Role, Size, Square};

/// What can be on a square.
#[derive(Clone, Copy, Hash)]
enum Mark {
    Wall,
    Piece(Color, Role),
    Mover,
    Target,
}

/// For each way to turn or flip the board, the sum of a hash of each mark where it then lies.
#[derive(Clone)]
pub(super) struct Symmetries {
    size: Size,
    sums: [u64; 8],
}

impl Symmetries {
    /// Those of all that the drills of `spec` have in common.
    pub fn of(spec: &DrillSpec<'_>) -> Self {
        let (board, size) = (&spec.board, spec.board.size());
        let mut symmetries = Self { size, sums: [0; 8] };
        for square in size.squares() {
            if board.is_wall(square) {
                symmetries.add(square, Mark::Wall);
            } else if let Some((color, role)) = board.role_at(square) {
                symmetries.add(square, Mark::Piece(color, role));
            }
        }
        if let Some(Team::On(squares)) = &spec.plan.movers {
            for &mover in squares.iter().skip(1) {
                symmetries.add(mover, Mark::Mover);
            }
        }
        symmetries
    }

    /// A number that is the same for a drill and all its images. Should two other drills share one,
    /// the second is only dealt out later than it need be.
    pub fn class(&self, candidate: &Candidate, spec: &DrillSpec<'_>) -> u64 {
        let mut whole = self.clone();
        if spec.role.is_some() {
            whole.add(candidate.from, Mark::Mover);
        }
        for &target in candidate.goal.squares() {
            whole.add(target, Mark::Target);
        }
        for &wall in &candidate.walls {
            whole.add(wall, Mark::Wall);
        }
        for &(square, role) in &candidate.enemies {
            whole.add(square, Mark::Piece(!spec.color, role));
        }
        for &(square, role) in &candidate.friends {
            whole.add(square, Mark::Piece(spec.color, role));
        }
        // Only a square board can be flipped over a diagonal.
        let ways = if self.size == self.size.transposed() {
            8
        } else {
            4
        };
        whole.sums.into_iter().take(ways).fold(u64::MAX, u64::min)
    }

    fn add(&mut self, Square { x, y }: Square, mark: Mark) {
        let (across, down) = (self.size.width() - 1 - x, self.size.height() - 1 - y);
        let flips = [(x, y), (across, y), (x, down), (across, down)];
        let images = flips.into_iter().chain(flips.map(|(x, y)| (y, x)));
        for (sum, image) in self.sums.iter_mut().zip(images) {
            // The hash alone is nearly linear, and so would give many sums alike.
            let scrambled = Rng::with_seed(FxBuildHasher.hash_one((image, mark))).u64(..);
            *sum = sum.wrapping_add(scrambled);
        }
    }
}
