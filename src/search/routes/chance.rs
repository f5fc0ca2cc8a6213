//! The chance that moves picked at random make a shortest route.

use super::ShortestRoutes;
use super::waiting::{Sum, Waiting};
use crate::error::Result;

/// A chance as its base-2 logarithm, since that of a long route is too small for a float.
#[derive(Clone, Copy)]
struct LogChance(f64);

impl Sum for LogChance {
    fn add(&mut self, other: &Self) {
        let (greater, lesser) = (self.0.max(other.0), self.0.min(other.0));
        self.0 = greater + (1.0 + (lesser - greater).exp2()).log2();
    }

    fn heap_bytes(&self) -> u64 {
        0
    }
}

impl ShortestRoutes<'_> {
    /// Minus the base-2 logarithm of that chance, where each move that chess allows is as likely as any
    /// other. Those are what a pupil chooses from.
    pub fn difficulty(&self) -> Result<f64> {
        let mut waiting = Waiting::new(self.start, self.distance, &LogChance(0.0))?;
        let mut solved = LogChance(f64::NEG_INFINITY);
        while let Some((left, layer)) = waiting.next_layer() {
            for (state, chance) in layer {
                if left == 0 {
                    solved.add(&chance);
                }
                let moves = self.puzzle.moves(state)?;
                let choices = if self.puzzle.setup.board.has_position() {
                    self.puzzle.playable_moves(state)?.len()
                } else {
                    moves.len()
                };
                let each = LogChance(chance.0 - (choices as f64).log2());
                for (_, next) in moves {
                    if self.lead_through(next, left - 1) {
                        self.puzzle.meter.spend(6)?;
                        waiting.add(next, left - 1, &each)?;
                    }
                }
            }
        }
        Ok(-solved.0)
    }
}
