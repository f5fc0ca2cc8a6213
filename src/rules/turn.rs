//! What one mover can do from a state: its legal moves, and the faults of the others.
//!
//! A move has two halves. The way must be clear. And the landing must be allowed, which for every
//! piece but a pawn depends on the square landed on alone, since the board after the move is the
//! same wherever the mover came from. The engines for one mover rest on that.

use std::ops::ControlFlow;

use super::chessboard::Chessboard;
use super::choices::Captures;
use super::goal::Aim;
use super::movement::ride;
use super::pawn::Pawn;
use super::puzzle::Puzzle;
use super::safety::Aftermath;
use super::state::{Fault, LegalMove, Progress, State};
use crate::board::{Army, Bitboard, Role, Square, Step};
use crate::error::Result;

const WORK_PER_TURN: u64 = 4;
const WORK_PER_LOOK_AHEAD: u64 = 2;
/// Trying the enemy's ways out of a check.
const WORK_PER_CHECK: u64 = 10;

/// The outcome of a move, or why it is illegal. A `Result` round it tells of the budget.
type Ruling<T> = std::result::Result<T, Fault>;

/// The second half of a move.
#[derive(Clone, Copy)]
struct Landing {
    to: Square,
    /// What the mover is afterwards.
    role: Role,
    en_passant: Option<Square>,
}

/// The board as one mover finds it, with that mover lifted off.
pub(crate) struct Turn<'a> {
    puzzle: &'a Puzzle<'a>,
    progress: Progress,
    role: Role,
    /// The other movers, if there are several.
    teammates: Option<Army>,
    /// Only for a board that is one bitboard; so are the sets below.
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
        Turn::new(self, state.progress(), role, teammates)
    }

    /// Hands `visit` every legal move from `state`, with the state after it, until it breaks.
    #[inline]
    pub fn each_move(
        &self,
        state: State,
        mut visit: impl FnMut(LegalMove, State) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        if self.is_solved(state.progress()) {
            return Ok(());
        }
        for (from, role) in state.movers() {
            self.budget.spend(WORK_PER_TURN)?;
            if self
                .turn(state, from, role)
                .each_move(from, &mut visit)?
                .is_break()
            {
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
        mut is_wanted: impl FnMut(State) -> bool,
    ) -> Result<Option<(LegalMove, State)>> {
        let mut found = None;
        self.each_move(state, |legal, next| {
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
            turn.due = puzzle.aim.due(progress).collect();
            if puzzle.aim.has_solid_targets() {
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
        if self.role != Role::Pawn {
            return self.reach(Bitboard::of(from));
        }
        let pawn = Pawn(self.puzzle.setup.color);
        pawn.pushes(from, self.solid) | pawn.attacks(Bitboard::of(from)) & self.solid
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
            || self.puzzle.aim.has_solid_targets() && self.collect(square) != self.progress
    }

    #[inline]
    fn each_move(
        &self,
        from: Square,
        visit: &mut impl FnMut(LegalMove, State) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let setup = self.puzzle.setup;
        let mut go = |to: Square| {
            self.puzzle.budget.spend(1)?;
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
            until(self.destinations(from).squares(), &mut go)
        } else if self.puzzle.has_overlapping_steps {
            let mut squares: Vec<Square> = far().collect();
            self.puzzle.budget.spend(2 * squares.len() as u64)?;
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
            (unhindered.has(to), self.destinations(from).has(to))
        } else {
            let (movement, size) = (&setup.movement, setup.size());
            self.puzzle
                .budget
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
        let progress = self.collect(to);
        let ruling = self.judge(
            self.landing(from, to, role),
            progress,
            progress != self.progress,
        )?;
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

    /// The progress after a mover that is no pawn has landed on `to`, if it may.
    #[inline]
    pub fn land(&self, to: Square) -> Result<Option<Progress>> {
        let progress = self.collect(to);
        let landing = self.landing(to, to, self.role);
        Ok(self
            .judge(landing, progress, progress != self.progress)?
            .ok())
    }

    /// Whether a move whose way is clear would be legal if `to` were the one target.
    #[inline]
    pub fn could_end_on(&self, from: Square, to: Square) -> Result<bool> {
        for &role in self.roles_on(to) {
            if self
                .judge(self.landing(from, to, role), self.progress, true)?
                .is_ok()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The enemies to blame for the `fault` of a move.
    pub fn culprits(&self, from: Square, to: Square, role: Role, fault: Fault) -> Result<Bitboard> {
        let setup = self.puzzle.setup;
        let after = |board| self.aftermath(board, self.landing(from, to, role), false);
        match (&self.board, fault) {
            (Some(board), Fault::KingExposed) => Ok(after(board).board.checkers(setup.color)),
            (Some(board), Fault::Attacked) => {
                after(board).threats(setup.rules.safety, self.puzzle.budget)
            }
            _ => Ok(Bitboard::EMPTY),
        }
    }

    #[inline]
    fn landing(&self, from: Square, to: Square, role: Role) -> Landing {
        let en_passant = if self.role == Role::Pawn {
            Pawn::crossed(from, to)
        } else {
            None
        };
        Landing {
            to,
            role,
            en_passant,
        }
    }

    #[inline]
    fn collect(&self, to: Square) -> Progress {
        if self.board.is_some() && !self.due.has(to) {
            return self.progress;
        }
        let has_mover = |square: Square| {
            self.teammates
                .is_some_and(|others| others.squares().has(square))
        };
        self.puzzle.aim.collect(self.progress, to, has_mover)
    }

    /// Judges a landing that `collects` a target or does not, and adds what else it achieves to
    /// `progress`.
    #[inline]
    fn judge(
        &self,
        landing: Landing,
        mut progress: Progress,
        collects: bool,
    ) -> Result<Ruling<Progress>> {
        let (puzzle, color, to) = (self.puzzle, self.puzzle.setup.color, landing.to);
        let Some(board) = &self.board else {
            let is_wall = puzzle.setup.board.is_wall(to);
            return Ok(if is_wall {
                Err(Fault::Blocked)
            } else {
                Ok(progress)
            });
        };
        if self.enemies.has(to) {
            let may_capture = match puzzle.captures {
                Captures::None => false,
                Captures::Target => collects,
                Captures::Any | Captures::Always => true,
            };
            if !may_capture || board.kings(!color).has(to) {
                return Ok(Err(Fault::CaptureNotAllowed));
            }
            progress = puzzle.capture(progress, to);
        } else if board.solid().has(to) {
            return Ok(Err(Fault::Blocked));
        } else if puzzle.captures == Captures::Always {
            return Ok(Err(Fault::MustCapture));
        }
        if puzzle.looks_ahead {
            return self.look_ahead(self.aftermath(board, landing, collects), progress);
        }
        Ok(Ok(progress))
    }

    #[inline]
    fn aftermath(&self, before: &Chessboard<'a>, landing: Landing, scored: bool) -> Aftermath<'a> {
        let color = self.puzzle.setup.color;
        let mut board = Chessboard {
            en_passant: landing.en_passant,
            ..*before
        };
        board.position.put(landing.to, color, landing.role);
        Aftermath {
            board,
            color,
            landed_on: landing.to,
            captured: before.position.army(!color).role_at(landing.to),
            scored,
        }
    }

    /// The rules that concern the board after a move.
    fn look_ahead(
        &self,
        mut after: Aftermath<'_>,
        mut progress: Progress,
    ) -> Result<Ruling<Progress>> {
        let (puzzle, color) = (self.puzzle, after.color);
        // A FEN may have any number of kings.
        let kings = u64::from((after.board.kings(color) | after.board.kings(!color)).len());
        puzzle.budget.spend(WORK_PER_LOOK_AHEAD.max(kings))?;
        if after.board.checkers(color).any() {
            return Ok(Err(Fault::KingExposed));
        }
        if matches!(puzzle.aim, Aim::Check | Aim::Mate) && after.board.checkers(!color).any() {
            if matches!(puzzle.aim, Aim::Mate) {
                puzzle.budget.spend(WORK_PER_CHECK)?;
                if !after.board.is_mated(!color) {
                    return Ok(Err(Fault::EarlyCheck));
                }
            }
            (progress.collected, after.scored) = (1, true);
        }
        let threats = after.threats(puzzle.setup.rules.safety, puzzle.budget)?;
        Ok(if threats.any() {
            Err(Fault::Attacked)
        } else {
            Ok(progress)
        })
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
