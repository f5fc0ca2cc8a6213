//! Where each mover can ever be, and which pieces stay for good: a least fixed point.
//!
//! It starts from the position as it is, with every piece *lasting*. Each mover is flooded over the squares
//! that it may land on, with only lasting pieces in its way. An enemy that it lands on is no longer lasting,
//! and neither is a mover that has a move. That is repeated until nothing changes.
//!
//! A square is *guarded* against a mover if a lasting enemy attacks it along a line on which nothing else
//! can ever stand. A king may not land there, and under `always` and `en_route` no piece may. So nothing can
//! step into a slider's line to block it, and enemies that defend each other last.
//!
//! # Proof
//!
//! The claim is that in every unsolved state that can be reached, each mover stands in its territory and
//! each lasting piece on its square. That holds at the start. Suppose that it holds before a move.
//!
//! - The way of the move is clear of lasting pieces, since they are on their squares.
//! - After it, every other piece stands where the guards allowed for one. So a square that is guarded is
//!   really attacked, unless the move has captured the guard, and no piece guards its own square.
//! - So the flood has made this move too, and with it ended the lasting of its mover and of its victim.
//! - `en_route` spares a move that collects a target, so no target is guarded. It also spares one that
//!   achieves a feat. No unsolved state follows that, so such landings are kept apart, as `last_landings`.
//! - Where the goal is about the enemy king, no unsolved state follows a check. So a landing that attacks it
//!   along a line on which nothing else can stand is a last one too.
//! - En passant takes a pawn without landing on it. That pawn never lasts, and its capturer may land behind it.
//! - Castling needs no move of its own. The squares between king and rook are empty, so the rook can slide to
//!   its new square and the king can take two steps. None of those squares is guarded: they are not attacked,
//!   and either piece could shield them only along the rank, from an attack that would have been a check. A
//!   king is never beside the other, and a rook that checks has made the last move.

use super::relaxed::ByRole;
use crate::board::{Bitboard, Role, Square};
use crate::error::Result;
use crate::rules::{Captures, CheckedGoal, Chessboard, Pawn, Puzzle, Safety, passed_pawn};

const WORK_PER_GUARD: u64 = 4;
const WORK_PER_STEP: u64 = 2;

/// What holds in every state that a puzzle can reach.
pub(super) struct Territories {
    /// The squares that are never empty, and on which only the last move could land.
    pub fixed: Bitboard,
    /// The squares that each role can move from, and those that it can land on.
    pub origins: ByRole,
    pub landings: ByRole,
    /// Where a pawn can capture or collect.
    pub pawn_captures: Bitboard,
}

/// The squares of one mover, by what it is on them.
#[derive(Clone, Copy, PartialEq)]
struct Territory {
    start: Square,
    role: Role,
    landings: ByRole,
    /// Those of a move that achieves the feat, which may be more.
    last_landings: ByRole,
}

impl Territory {
    fn origins(&self, role: Role) -> Bitboard {
        self.landings[role as usize] | Bitboard::of_if(role == self.role, self.start)
    }

    fn squares(&self) -> Bitboard {
        union(&self.landings) | Bitboard::of(self.start)
    }

    fn has_move(&self) -> bool {
        (union(&self.landings) | union(&self.last_landings)).any()
    }
}

fn union(by_role: &ByRole) -> Bitboard {
    by_role
        .iter()
        .fold(Bitboard::EMPTY, |all, &more| all | more)
}

/// What stays the same from one round to the next.
struct Flood<'a> {
    puzzle: &'a Puzzle<'a>,
    /// All but the movers.
    board: &'a Chessboard<'a>,
    capturable: Bitboard,
    pawn_captures: Bitboard,
    /// Whether the rule of safety keeps every role off guarded squares, and where it does not.
    binds_every_role: bool,
    exempt: Bitboard,
    spares_last_move: bool,
    /// The enemy king, if a check on it can only be the last move.
    untimely_check: Bitboard,
}

impl Territories {
    pub fn new(puzzle: &Puzzle<'_>, board: &Chessboard<'_>) -> Result<Self> {
        let flood = Flood::new(puzzle, board);
        let start = puzzle.start();
        let untried = |(start, role): (Square, Role)| Territory {
            start,
            role,
            landings: ByRole::default(),
            last_landings: ByRole::default(),
        };
        let mut movers: Vec<Territory> = start.movers().map(untried).collect();
        let passed = (puzzle.en_passant()).map(|square| passed_pawn(puzzle.setup.color, square));
        let mut fixed =
            (board.solid() | start.squares()) & !passed.into_iter().collect::<Bitboard>();

        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for number in 0..movers.len() {
                let others = movers
                    .iter()
                    .enumerate()
                    .filter(|&(other, _)| other != number);
                let shields = others.fold(board.solid(), |all, (_, other)| all | other.squares());
                let grown = flood.grow(movers[number], fixed, shields)?;
                has_grown |= grown != movers[number];
                fixed &= !(union(&grown.landings) | Bitboard::of_if(grown.has_move(), grown.start));
                movers[number] = grown;
            }
        }

        let (mut origins, mut landings) = (ByRole::default(), ByRole::default());
        for mover in &movers {
            origins[mover.role as usize] |= Bitboard::of(mover.start);
            for role in 0..landings.len() {
                origins[role] |= mover.landings[role];
                landings[role] |= mover.landings[role] | mover.last_landings[role];
            }
        }
        Ok(Self {
            fixed,
            origins,
            landings,
            pawn_captures: flood.pawn_captures,
        })
    }
}

impl<'a> Flood<'a> {
    fn new(puzzle: &'a Puzzle<'a>, board: &'a Chessboard<'a>) -> Self {
        let (goal, enemy) = (&puzzle.goal, !puzzle.setup.color);
        let targets: Bitboard = goal.targets().iter().copied().collect();
        let behind_pawn: Bitboard = puzzle.en_passant().into_iter().collect();
        let stars = if goal.has_solid_targets() {
            targets
        } else {
            Bitboard::EMPTY
        };
        let victims = match puzzle.captures {
            Captures::None => Bitboard::EMPTY,
            Captures::Target => targets,
            Captures::Any | Captures::Always => !Bitboard::EMPTY,
        };
        let safety = puzzle.setup.rules.get_safety();
        let is_en_route = safety == Safety::EnRoute;
        Self {
            puzzle,
            board,
            capturable: victims & board.side(enemy) & !board.kings(enemy),
            pawn_captures: board.side(enemy) | stars | behind_pawn,
            binds_every_role: match safety {
                Safety::Always | Safety::EnRoute => true,
                // It counts legal captures alone, and without a king all are.
                Safety::Untouchable => board.kings(enemy).is_empty(),
                _ => false,
            },
            exempt: if is_en_route {
                targets | behind_pawn
            } else {
                Bitboard::EMPTY
            },
            spares_last_move: is_en_route && matches!(goal, CheckedGoal::Feat(_)),
            untimely_check: match goal {
                CheckedGoal::Feat(feat) if feat.needs_king() => board.kings(enemy),
                _ => Bitboard::EMPTY,
            },
        }
    }

    /// The squares that the enemies among `fixed` attack, though something stands on each of `shields`.
    fn guarded(&self, fixed: Bitboard, shields: Bitboard) -> Bitboard {
        let mut lasting = *self.board;
        lasting.position.clear(!fixed);
        lasting.walls = shields;
        lasting.attacks_of_side(!self.puzzle.setup.color)
    }

    /// The squares from which a chess piece gives an untimely check, though something stands on each of `shields`.
    fn sure_checks(&self, role: Role, shields: Bitboard) -> Bitboard {
        match role {
            Role::Pawn => Pawn(!self.puzzle.setup.color).attacks(self.untimely_check),
            Role::Fairy => Bitboard::EMPTY,
            _ => self.board.reach(role, self.untimely_check, !shields),
        }
    }

    /// Floods one mover as far as it can now go.
    fn grow(&self, mut mover: Territory, fixed: Bitboard, shields: Bitboard) -> Result<Territory> {
        let (meter, pawn) = (self.puzzle.meter, Pawn(self.puzzle.setup.color));
        let enterable = !fixed | self.capturable;
        let mut allowed = enterable;
        if mover.role == Role::King || self.binds_every_role {
            meter.spend(WORK_PER_GUARD)?;
            let exempt = if mover.role == Role::King {
                Bitboard::EMPTY
            } else {
                self.exempt
            };
            allowed &= !self.guarded(fixed, shields) | exempt;
        }
        let promotions: &[Role] = if mover.role == Role::Pawn {
            &Pawn::PROMOTIONS
        } else {
            &[]
        };
        for &role in [mover.role].iter().chain(promotions) {
            if role != mover.role {
                let as_pawn = Role::Pawn as usize;
                mover.landings[role as usize] |= mover.landings[as_pawn] & pawn.last_rank();
            }
            let checks = self.sure_checks(role, shields);
            let (mut front, mut reached) = (mover.origins(role), Bitboard::EMPTY);
            while front.any() {
                meter.spend(WORK_PER_STEP)?;
                reached |= match role {
                    Role::Pawn => {
                        let pushes = front.squares().map(|at| pawn.pushes(at, fixed));
                        pushes.fold(pawn.attacks(front) & self.pawn_captures, |all, more| {
                            all | more
                        })
                    }
                    _ => self.board.reach(role, front, !fixed),
                };
                front = reached & allowed & !checks & !mover.landings[role as usize];
                mover.landings[role as usize] |= front;
            }
            let is_spared = self.spares_last_move && role != Role::King;
            mover.last_landings[role as usize] =
                reached & if is_spared { enterable } else { allowed };
        }
        Ok(mover)
    }
}
