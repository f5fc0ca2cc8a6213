//! A rough measure of the states that several movers have, and the flood fill that suits them.

use super::reachability::{self, Limits, Reachability};
use super::relaxed::Relaxed;
use crate::board::{Role, Square};
use crate::error::Result;
use crate::rules::{Puzzle, State};

pub(in crate::search) struct StateSpace<'a> {
    puzzle: &'a Puzzle<'a>,
    start: State,
    /// The placements of the movers on the relaxed board. Captures and targets multiply the states, and
    /// the rules forbid some, so this may be far off either way.
    pub placements: u64,
    /// The mover with the most squares, of those without a twin if there are any.
    best_to_flood: Square,
}

impl<'a> StateSpace<'a> {
    /// `None` where a flood fill does not apply.
    pub fn of(puzzle: &'a Puzzle<'a>, start: State) -> Result<Option<Self>> {
        let (Some(board), State::Several { movers, .. }) = (&puzzle.bystanders, start) else {
            return Ok(None);
        };
        if !puzzle.is_solved_by_state_alone() {
            return Ok(None);
        }
        let relaxed = Relaxed::new(puzzle, board)?;
        let mut placements = 1_u64;
        let mut best = None;
        let mut alike_so_far = [0; 8];
        for (at, role) in movers.pieces() {
            puzzle.meter.spend(50)?;
            let range = relaxed.range((at, role));
            // Twins that swap places leave the state the same. Pawns and bishops mostly cannot.
            let can_swap = !matches!(role, Role::Pawn | Role::Bishop);
            alike_so_far[role as usize] += 1;
            let orders = if can_swap {
                alike_so_far[role as usize]
            } else {
                1
            };
            placements = placements.saturating_mul(range).div_ceil(orders);
            // A flooded twin would make each state come up twice.
            let has_twin = can_swap && movers.all(role).len() > 1;
            best = best.max(Some((
                role != Role::Pawn && range > 8,
                !has_twin,
                range,
                at,
            )));
        }
        Ok(best.map(|(.., best_to_flood)| Self {
            puzzle,
            start,
            placements,
            best_to_flood,
        }))
    }

    pub fn flood(&self, limits: Limits) -> Result<Reachability> {
        reachability::flood(self.puzzle, self.start, self.best_to_flood, limits)
    }
}
