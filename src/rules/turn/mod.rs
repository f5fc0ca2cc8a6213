//! What one mover can do from a state: its legal moves, and the faults of the others.
//!
//! A move has two halves. The way must be clear. And the landing must be allowed, which for every
//! piece but a pawn depends on the square landed on alone, since the board after the move is the
//! same wherever the mover came from. The engines for one mover rest on that.

mod landing;
mod mistakes;

use std::ops::ControlFlow;

use super::chessboard::Chessboard;
use super::feat::Feat;
use super::goal::CheckedGoal;
use super::movement::ride;
use super::pawn::Pawn;
use super::puzzle::Puzzle;
use super::special::{Castling, Rights};
use super::state::{Fault, LegalMove, Progress, Ruling, State};
use crate::board::{Army, Bitboard, Role, Square, Step};
use crate::error::Result;
use crate::limits;
use landing::Landing;
pub(crate) use mistakes::Blame;
pub use mistakes::Reply;

const WORK_PER_TURN: u64 = 4;

/// On one bitboard, a set of squares for each mover, in the order of [`State::movers`].
pub(crate) type Landings = [Bitboard; limits::MOVERS as usize];
pub(crate) const ANYWHERE: Landings = [Bitboard(u64::MAX); _];

/// The board as one mover finds it, with that mover lifted off.
pub(crate) struct Turn<'a> {
    puzzle: &'a Puzzle<'a>,
    progress: Progress,
    role: Role,
    /// The other movers, if there are several.
    teammates: Option<Army>,
    rights: Rights,
    /// `None` on a board above 8 x 8, where the three sets below are empty too.
    board: Option<Chessboard<'a>>,
    /// The squares that end a slide.
    solid: Bitboard,
    enemies: Bitboard,
    due: Bitboard,
}

impl Puzzle<'_> {
    /// The turn of a lone mover that is no pawn, wherever it stands.
    #[inline]
    pub fn lone_turn(&self, progress: Progress) -> Turn<'_> {
        Turn::new(self, progress, self.setup.role, None)
    }

    /// The turn of the mover that is a `role` on `from`.
    #[inline]
    pub fn turn(&self, state: State, from: Square, role: Role) -> Turn<'_> {
        let teammates = match state {
            State::One { .. } => None,
            State::Several { movers, .. } => Some(movers.without(Bitboard::of(from))),
        };
        let mut turn = Turn::new(self, state.progress(), role, teammates);
        turn.rights = state.rights();
        if let Some(board) = turn.board.as_mut().filter(|_| turn.rights.has_en_passant()) {
            board.en_passant = self.en_passant();
        }
        turn
    }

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

    pub fn moves(&self, state: State) -> Result<Vec<(LegalMove, State)>> {
        let mut moves = Vec::new();
        self.each_move(state, |legal, next| {
            moves.push((legal, next));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(moves)
    }
}

impl<'a> Turn<'a> {
    #[inline]
    fn new(
        puzzle: &'a Puzzle<'a>,
        progress: Progress,
        role: Role,
        teammates: Option<Army>,
    ) -> Self {
        let mut turn = Self {
            puzzle,
            progress,
            role,
            teammates,
            rights: Rights::NONE,
            board: puzzle.bystanders,
            solid: Bitboard::EMPTY,
            enemies: Bitboard::EMPTY,
            due: Bitboard::EMPTY,
        };
        if let Some(board) = &mut turn.board {
            let color = puzzle.setup.color;
            board
                .position
                .clear(puzzle.cleared(progress) & board.side(!color));
            board.position.add(color, teammates.unwrap_or_default());
            (turn.solid, turn.enemies) = (board.solid(), board.side(!color));
            turn.due = puzzle.goal.due_on_bitboard(progress);
            if puzzle.goal.has_solid_targets() {
                turn.solid |= turn.due;
            }
        }
        turn
    }

    /// On one bitboard, the squares to which the way is clear from any of `from`, for a mover
    /// that is no pawn.
    #[inline]
    pub fn reach(&self, from: Bitboard) -> Bitboard {
        let reach =
            |board: &Chessboard<'_>| board.reach(self.role, from, !self.solid) & !board.walls;
        self.board.as_ref().map_or(Bitboard::EMPTY, reach)
    }

    /// The reverse: the squares from which the way is clear to any of `to`.
    #[inline]
    pub fn reach_back(&self, to: Bitboard) -> Bitboard {
        match &self.board {
            Some(board) if self.puzzle.setup.piece.is_none() => {
                board.fairy.reversed().reach(to, !self.solid) & !board.walls
            }
            _ => self.reach(to),
        }
    }

    /// On one bitboard, the squares to which the way is clear from `from`.
    #[inline]
    pub fn destinations(&self, from: Square) -> Bitboard {
        if self.role == Role::Pawn {
            let pawn = Pawn(self.puzzle.setup.color);
            let passed: Bitboard = self
                .board
                .iter()
                .filter_map(|board| board.en_passant)
                .collect();
            return pawn.pushes(from, self.solid)
                | pawn.attacks(Bitboard::of(from)) & (self.solid | passed);
        }
        let mut reach = self.reach(Bitboard::of(from));
        if self.rights.any() {
            let clear = self
                .castlings(from)
                .filter(|castling| (castling.between() & self.solid).is_empty());
            reach |= clear.map(|castling| castling.king_to).collect();
        }
        reach
    }

    /// Holds each square on which the mover would give check. A special move, a promotion or a
    /// discovery may do so anywhere.
    #[inline]
    fn might_check(&self) -> Bitboard {
        let enemy = !self.puzzle.setup.color;
        match &self.board {
            Some(board) if !self.rights.any() && board.checkers(enemy).is_empty() => {
                match self.role {
                    Role::Pawn => {
                        Pawn(enemy).attacks(board.kings(enemy)) | Pawn(!enemy).last_rank()
                    }
                    _ => self.reach_back(board.kings(enemy)),
                }
            }
            _ => !Bitboard::EMPTY,
        }
    }

    /// The ways of castling to which the mover on `from` has a right, whatever is in the way.
    pub fn castlings(&self, from: Square) -> impl Iterator<Item = Castling> {
        (self.rights.castlings(self.puzzle.setup.color))
            .filter(move |castling| castling.king_from() == from)
    }

    /// The squares along one step of a ride to which the way is clear.
    #[inline]
    pub fn ride(&self, from: Square, step: Step) -> impl Iterator<Item = Square> {
        ride(self.puzzle.setup.size(), from, step, |square| {
            self.is_solid(square)
        })
    }

    #[inline]
    fn is_solid(&self, square: Square) -> bool {
        if self.board.is_some() {
            return self.solid.has(square);
        }
        self.puzzle.setup.board.is_wall(square)
            || self.puzzle.goal.has_solid_targets() && self.collect(square) != self.progress
    }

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
                if let Ok((legal, next)) = self.go(from, to, role)?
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

    /// What the mover can be after a move to `to`. The first is what it is unless told otherwise.
    #[inline]
    pub fn roles_on(&self, to: Square) -> &[Role] {
        match self.role {
            Role::Pawn => Pawn(self.puzzle.setup.color).roles_on(to),
            _ => std::slice::from_ref(&self.role),
        }
    }

    /// Judges any move to a square of the board, after which the mover is to be a `role`.
    pub fn play(&self, from: Square, to: Square, role: Role) -> Result<Ruling<(LegalMove, State)>> {
        let setup = self.puzzle.setup;
        let (could, can) = if self.role == Role::Pawn {
            let pushes = Pawn(setup.color).pushes(from, Bitboard::EMPTY);
            let can = self.destinations(from).has(to);
            (can || pushes.has(to), can)
        } else if let Some(board) = &self.board {
            let unhindered = board.reach(self.role, Bitboard::of(from), !Bitboard::EMPTY);
            let castles = self.castlings(from).any(|castling| castling.king_to == to);
            (
                unhindered.has(to) || castles,
                self.destinations(from).has(to),
            )
        } else {
            let (movement, size) = (&setup.movement, setup.size());
            self.puzzle
                .meter
                .spend(u64::from(size.width() + size.height()) * movement.rides().len() as u64)?;
            (
                movement
                    .destinations(size, from, |_| false)
                    .any(|square| square == to),
                movement
                    .destinations(size, from, |square| self.is_solid(square))
                    .any(|square| square == to),
            )
        };
        match (could && self.roles_on(to).contains(&role), can) {
            (false, _) => Ok(Err(Fault::NotAMove)),
            (true, false) => Ok(Err(Fault::Blocked)),
            (true, true) => self.go(from, to, role),
        }
    }

    /// Judges a move whose way is clear.
    #[inline]
    fn go(&self, from: Square, to: Square, role: Role) -> Result<Ruling<(LegalMove, State)>> {
        let landing = Landing { from, to, role };
        if self.rights.any() {
            return self.go_with_rights(landing);
        }
        let progress = self.collect(to);
        let ruling = self.judge(landing, progress, progress != self.progress)?;
        Ok(ruling.map(|progress| {
            let legal = LegalMove {
                from,
                to,
                promotion: role.piece().filter(|_| role != self.role),
                captures: self.enemies.has(to),
            };
            let next = match self.teammates {
                Some(others) => State::Several {
                    progress,
                    movers: others.with(to, role),
                    rights: Rights::NONE,
                },
                None => State::One {
                    progress,
                    at: to,
                    role,
                },
            };
            (legal, next)
        }))
    }

    /// The same where the move may be a special one, or cost a right. The board after it tells where
    /// the movers are.
    #[inline(never)]
    fn go_with_rights(&self, landing: Landing) -> Result<Ruling<(LegalMove, State)>> {
        let (Landing { from, to, role }, color) = (landing, self.puzzle.setup.color);
        let Some(before) = &self.board else {
            return Ok(Err(Fault::NotAMove));
        };
        let after = self.aftermath(before, landing, false);
        let movers = after.board.position.army(color).without(!after.movers);
        let victim = before.taken_en_passant(color, self.role, from, to);
        let collected = victim.filter(|_| self.puzzle.targets_all).unwrap_or(to);
        let mut progress = self.progress;
        for square in [collected]
            .into_iter()
            .chain(after.has_castled.then_some(after.landed_on))
        {
            progress =
                (self.puzzle.goal).collect(progress, square, |other| after.movers.has(other));
        }
        let legal = self.attempt(from, to, role);
        let rights = self.rights.after(color, from);
        let ruling = self.judge(landing, progress, progress != self.progress)?;
        Ok(ruling.map(|progress| {
            (
                legal,
                State::Several {
                    progress,
                    movers,
                    rights,
                },
            )
        }))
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
