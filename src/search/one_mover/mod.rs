//! Engines for one mover that is no pawn. Whether it may land on a square does not depend on where
//! it comes from, so all the squares of one `Progress` can be moved at once.

mod count;
mod layers;
mod table;

pub(super) use layers::Layers;
pub(super) use table::Table;

use crate::board::Role;
use crate::rules::Puzzle;

pub(super) fn applies(puzzle: &Puzzle<'_>) -> bool {
    !puzzle.setup.has_several_movers() && puzzle.setup.role != Role::Pawn
}
