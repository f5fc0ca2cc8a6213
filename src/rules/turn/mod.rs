//! What one mover can do from a state: its legal moves, and the faults of the others.
//!
//! A move has two halves: the way must be clear, and the landing must be allowed. Except for pawn moves
//! and castling, the second depends only on the square landed on, since the board after the move, and
//! what the move took, are the same wherever the mover came from. The engines for one mover rest on that.
//!
//! | File | Job |
//! |---|---|
//! | `way` | The first half: where the way is clear |
//! | `landing` | The second half: whether a landing is allowed, and what it achieves |
//! | `play` | Both halves for one move, and the state after it |
//! | `generation` | All the legal moves of a state |
//! | `teammate` | What a move depends on, for a search that tries it with a teammate on many squares |
//! | `mistakes` | What is to blame for an illegal move |

mod generation;
mod landing;
mod mistakes;
mod play;
mod teammate;
mod way;

use super::chessboard::Chessboard;
use super::pawn::Pawn;
use super::puzzle::Puzzle;
use super::special::Rights;
use super::state::{Progress, State};
use crate::board::{Army, Bitboard, Role, Square};
pub(crate) use generation::{ANYWHERE, Landings};
pub(crate) use mistakes::Blame;

/// The board as one mover finds it, with that mover lifted off.
#[derive(Clone, Copy)]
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
    /// The targets that a landing would collect now.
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
            turn.solid = board.solid();
            turn.enemies = board.side(!color);
            turn.due = puzzle.goal.due_on_bitboard(progress);
            if puzzle.goal.has_solid_targets() {
                turn.solid |= turn.due;
            }
        }
        turn
    }

    /// What the mover can be after a move to `to`. The first is what it is unless told otherwise.
    #[inline]
    pub fn roles_on(&self, to: Square) -> &[Role] {
        match self.role {
            Role::Pawn => Pawn(self.puzzle.setup.color).roles_on(to),
            _ => std::slice::from_ref(&self.role),
        }
    }
}
