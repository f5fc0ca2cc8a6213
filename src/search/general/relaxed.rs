//! The board with only what is there for good, on which the lower bounds count moves.
//!
//! Nothing that can move, or be captured before the last move, is in the way, and a landing is forbidden
//! only where it always is, as `territory` works out. So every real move but castling
//! is a move here too.

use super::territory::Territories;
use crate::board::{Bitboard, Role, Square};
use crate::error::Result;
use crate::rules::{Chessboard, Pawn, Puzzle, beyond};

/// A set of squares for each role, by the role's number.
pub(super) type ByRole = [Bitboard; 8];

pub(super) struct Relaxed {
    /// What the movers are or can become.
    pub roles: Vec<Role>,
    /// The squares that are never empty.
    pub fixed: Bitboard,
    /// By the role's number and the square left.
    landings: Vec<[Bitboard; 64]>,
    /// Where a pawn of the movers is promoted, if they have one.
    last_rank: Bitboard,
}

impl Relaxed {
    pub fn new(puzzle: &Puzzle<'_>, board: &Chessboard<'_>) -> Result<Self> {
        let pawn = Pawn(puzzle.setup.color);
        let mut roles: Vec<Role> = puzzle.start().movers().map(|(_, role)| role).collect();
        let mut last_rank = Bitboard::EMPTY;
        if roles.contains(&Role::Pawn) {
            roles.extend(Pawn::PROMOTIONS);
            last_rank = pawn.last_rank();
        }
        roles.sort_unstable();
        roles.dedup();
        puzzle.meter.spend(50 * roles.len() as u64)?;

        let Territories {
            fixed,
            origins,
            landings: allowed,
            pawn_captures,
        } = Territories::new(puzzle, board)?;
        let mut landings = vec![[Bitboard::EMPTY; 64]; 8];
        for &role in &roles {
            for at in origins[role as usize].squares() {
                let from = Bitboard::of(at);
                let reached = match role {
                    Role::Pawn => pawn.pushes(at, fixed) | pawn.attacks(from) & pawn_captures,
                    _ => board.reach(role, from, !fixed),
                };
                landings[role as usize][Bitboard::index(at)] = reached & allowed[role as usize];
            }
        }
        Ok(Self {
            roles,
            fixed,
            landings,
            last_rank,
        })
    }

    #[inline]
    pub fn landings(&self, (at, role): (Square, Role)) -> Bitboard {
        self.landings[role as usize][Bitboard::index(at)]
    }

    /// The same for the next move, which the `movers` are in the way of.
    #[inline]
    pub fn landings_among(&self, (at, role): (Square, Role), movers: Bitboard) -> Bitboard {
        let mut landings = self.landings((at, role));
        if matches!(role, Role::Bishop | Role::Rook | Role::Queen) {
            for blocker in (landings & movers).squares() {
                landings &= !beyond(at, blocker);
            }
        }
        landings & !movers
    }

    /// The number of squares that a mover can ever stand on. Those of a promoted pawn count for each role.
    pub fn range(&self, (at, role): (Square, Role)) -> u64 {
        let closure = |role: Role, mut reached: Bitboard| {
            let mut front = reached;
            while front.any() {
                let landings = front.squares().map(|at| self.landings((at, role)));
                front = landings.fold(Bitboard::EMPTY, |all, more| all | more) & !reached;
                reached |= front;
            }
            reached
        };
        let reached = closure(role, Bitboard::of(at));
        let mut squares = reached.len();
        if role == Role::Pawn {
            for promoted in Pawn::PROMOTIONS {
                squares += closure(promoted, reached & self.last_rank).len();
            }
        }
        squares.into()
    }

    /// The squares from which each role can be on one of its `goals` within 0, 1, 2 … moves, until no
    /// more are added. A pawn on its last rank stands for whatever it may become.
    pub fn within(&self, mut squares: ByRole, puzzle: &Puzzle<'_>) -> Result<Vec<ByRole>> {
        let mut within: Vec<ByRole> = Vec::new();
        loop {
            for role in Pawn::PROMOTIONS {
                squares[Role::Pawn as usize] |= squares[role as usize] & self.last_rank;
            }
            let nearer = within.last().copied().unwrap_or_default();
            within.push(squares);
            if nearer == squares {
                return Ok(within);
            }
            for role in self.roles.iter().map(|&role| role as usize) {
                let fresh = squares[role] & !nearer[role];
                if fresh.any() {
                    puzzle.meter.spend(6)?;
                    let leads_there =
                        |at: &Square| (self.landings[role][Bitboard::index(*at)] & fresh).any();
                    squares[role] |= (!squares[role]).squares().filter(leads_there).collect();
                }
            }
        }
    }
}
