//! Move generation: the legal moves of a state, each with the state after it.

use std::ops::ControlFlow;

use super::Turn;
use crate::board::{Bitboard, Square};
use crate::error::Result;
use crate::limits;
use crate::rules::feat::Feat;
use crate::rules::goal::CheckedGoal;
use crate::rules::puzzle::Puzzle;
use crate::rules::state::{LegalMove, State};

const WORK_PER_TURN: u64 = 4;

/// On one bitboard, a set of squares for each mover, in the order of [`State::movers`].
pub(crate) type Landings = [Bitboard; limits::MOVERS as usize];
pub(crate) const ANYWHERE: Landings = [Bitboard(u64::MAX); _];

impl Puzzle<'_> {
    /// Hands `visit` every legal move from `state`, with the state after it, until it breaks.
    #[inline]
    pub fn each_move(
        &self,
        state: State,
        visit: impl FnMut(LegalMove, State) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.each_move_onto(state, &ANYWHERE, false, visit)
    }

    /// The same, but only onto `landings`. If the move `must_solve` the puzzle, some that cannot are left out too.
    #[inline]
    pub fn each_move_onto(
        &self,
        state: State,
        landings: &Landings,
        must_solve: bool,
        mut visit: impl FnMut(LegalMove, State) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        if self.is_solved(state.progress()) {
            return Ok(());
        }
        let must_check =
            must_solve && matches!(self.goal, CheckedGoal::Feat(Feat::Check | Feat::Mate));
        for ((from, role), mut squares) in state.movers().zip(landings.iter().copied()) {
            if squares.is_empty() {
                continue;
            }
            self.meter.spend(WORK_PER_TURN)?;
            let turn = self.turn(state, from, role);
            if must_check {
                squares &= turn.might_check();
            }
            if squares.any() && turn.each_move(from, squares, &mut visit)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The first legal move from `state` to a state that `is_wanted`.
    #[inline]
    pub fn find_move(
        &self,
        state: State,
        is_wanted: impl FnMut(State) -> bool,
    ) -> Result<Option<(LegalMove, State)>> {
        self.find_move_onto(state, &ANYWHERE, false, is_wanted)
    }

    /// The same among the moves of [`Self::each_move_onto`].
    #[inline]
    pub fn find_move_onto(
        &self,
        state: State,
        landings: &Landings,
        must_solve: bool,
        mut is_wanted: impl FnMut(State) -> bool,
    ) -> Result<Option<(LegalMove, State)>> {
        let mut found = None;
        self.each_move_onto(state, landings, must_solve, |legal, next| {
            if !is_wanted(next) {
                return Ok(ControlFlow::Continue(()));
            }
            found = Some((legal, next));
            Ok(ControlFlow::Break(()))
        })?;
        Ok(found)
    }

    pub fn has_move(&self, state: State) -> Result<bool> {
        Ok(self.find_move(state, |_| true)?.is_some())
    }

    pub fn legal_moves(&self, state: State) -> Result<Vec<LegalMove>> {
        Ok(self
            .moves(state)?
            .into_iter()
            .map(|(legal, _)| legal)
            .collect())
    }

    pub fn moves(&self, state: State) -> Result<Vec<(LegalMove, State)>> {
        let mut moves = Vec::new();
        self.each_move(state, |legal, next| {
            moves.push((legal, next));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(moves)
    }
}

impl Turn<'_> {
    #[inline]
    fn each_move(
        &self,
        from: Square,
        landings: Bitboard,
        visit: &mut impl FnMut(LegalMove, State) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let setup = self.puzzle.setup;
        let mut go = |to: Square| {
            self.puzzle.meter.spend(1)?;
            for &role in self.roles_on(to) {
                if let Ok((legal, next)) = self.play_unobstructed(from, to, role)?
                    && visit(legal, next)?.is_break()
                {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let far = || {
            setup
                .movement
                .destinations(setup.size(), from, |square| self.is_solid(square))
        };
        if self.board.is_some() {
            until((self.destinations(from) & landings).squares(), &mut go)
        } else if self.puzzle.has_overlapping_steps {
            let mut squares: Vec<Square> = far().collect();
            self.puzzle.meter.spend(2 * squares.len() as u64)?;
            squares.sort_unstable();
            squares.dedup();
            until(squares.into_iter(), &mut go)
        } else {
            until(far(), &mut go)
        }
    }
}

/// Calls `is_done` with each square until it says so.
#[inline]
fn until(
    squares: impl Iterator<Item = Square>,
    is_done: &mut impl FnMut(Square) -> Result<bool>,
) -> Result<ControlFlow<()>> {
    for square in squares {
        if is_done(square)? {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}
