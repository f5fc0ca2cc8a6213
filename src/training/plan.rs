//! Which drills are wanted.

use std::ops::RangeInclusive;

use crate::board::{Board, Rules, Setup, Square};
use crate::error::{Error, Result};
use crate::limits;

/// Which drills [`drills`](crate::drills) should set.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DrillPlan {
    pub(super) seed: u64,
    pub(super) from: Option<Square>,
    pub(super) distance: RangeInclusive<u32>,
    pub(super) how_many: u32,
    pub(super) random_blocked: u32,
    pub(super) random_targets: Option<u32>,
}

impl DrillPlan {
    /// One drill of any distance. `seed`, at most 2^53 - 1, decides every random choice.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            from: None,
            distance: 1..=u32::MAX,
            how_many: 1,
            random_blocked: 0,
            random_targets: None,
        }
    }

    /// Fixes the start, as a position requires.
    #[must_use]
    pub fn start(mut self, square: Square) -> Self {
        self.from = Some(square);
        self
    }

    /// Sets the par. The drills are spread evenly over the distances in it that exist.
    #[must_use]
    pub fn distance(mut self, range: RangeInclusive<u32>) -> Self {
        self.distance = range;
        self
    }

    /// Asks for up to 100 drills.
    #[must_use]
    pub fn how_many(mut self, drills: u32) -> Self {
        self.how_many = drills;
        self
    }

    /// Adds random walls to each drill, on up to half the free squares.
    #[must_use]
    pub fn random_blocked(mut self, walls: u32) -> Self {
        self.random_blocked = walls;
        self
    }

    /// Sets so many random targets, to be collected in any order, in place of one.
    #[must_use]
    pub fn random_targets(mut self, targets: u32) -> Self {
        self.random_targets = Some(targets);
        self
    }

    pub(super) fn check(&self, board: &Board, rules: Rules) -> Result<()> {
        board.size().within(limits::DRILL_BOARD)?;
        match self.from {
            Some(from) => drop(Setup::new(board, from, rules)?),
            None if board.has_position() => {
                let message = "drills in a position need `from`, the square of the mover";
                return Err(Error::invalid("/from", message));
            }
            None => rules.piece.map_or(Ok(()), crate::Piece::check)?,
        }
        self.check_numbers()?;

        let most = free_squares(board).len() / 2;
        if self.random_blocked as usize > most {
            let message = format!("random walls may take half the free squares, here {most}");
            return Err(Error::invalid("/random_blocked", message));
        }
        let most = (limits::DRILL_STATES / board.size().area()).ilog2();
        if self.random_targets.is_some_and(|targets| targets > most) {
            let (states, size) = (limits::DRILL_STATES, board.size());
            let message = format!(
                "squares x 2^targets may be at most {states}, which is {most} targets on {size}"
            );
            return Err(Error::limit("/random_targets", message));
        }
        Ok(())
    }

    fn check_numbers(&self) -> Result<()> {
        let refuse = |pointer: &str, message: &str| Err(Error::invalid(pointer, message));
        if *self.distance.start() == 0 || *self.distance.end() == 0 {
            refuse("/distance", "the distance of a drill is at least 1")
        } else if self.distance.is_empty() {
            refuse("/distance", "`min` is above `max`; swap them")
        } else if self.how_many == 0 {
            refuse("/how_many", "ask for at least 1 drill")
        } else if self.how_many > limits::DRILLS {
            let message = format!("ask for at most {} drills at a time", limits::DRILLS);
            Err(Error::limit("/how_many", message))
        } else if self.random_targets == Some(0) {
            refuse(
                "/random_targets",
                "ask for at least 1 target, or leave `random_targets` out",
            )
        } else if self.seed > limits::SEED {
            refuse(
                "/seed",
                &format!("the seed must be from 0 to {}", limits::SEED),
            )
        } else {
            Ok(())
        }
    }
}

/// The squares with neither a wall nor a piece, sorted.
pub(super) fn free_squares(board: &Board) -> Vec<Square> {
    let is_free = |&square: &Square| !board.is_wall(square) && board.piece_at(square).is_none();
    board.size().squares().filter(is_free).collect()
}
