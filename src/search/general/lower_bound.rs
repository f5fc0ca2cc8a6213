//! The heuristic of A*: a lower bound on the moves left.
//!
//! It is not asked for a number. It is asked for the landings of each mover that could be on a route
//! of some length, so that all the moves of a state are bounded at once.

use std::cmp::Ordering;

use super::held_karp::HeldKarp;
use super::posts::Posts;
use super::relaxed::Relaxed;
use crate::board::{Bitboard, Role, Square};
use crate::error::Result;
use crate::limits;
use crate::rules::{ANYWHERE, Captures, Castling, CheckedGoal, Feat, Landings, Puzzle, State};
use crate::search::routes::Extent;

/// An exhaustive search costs about this times 4^movers. With four movers it reaches the limit on states.
const WORK_OF_ALL_STATES: u64 = 400_000;
const MOVERS_THAT_FILL_THE_ROOM: u32 = 4;

pub(in crate::search) struct LowerBound(Option<(Relaxed, Kind)>);

enum Kind {
    Targets(HeldKarp),
    Attacks(Posts),
    Castling,
}

/// Whether the search has stored some of a state's successors before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visit {
    First,
    /// It has stored those for a route of one move less, and the bound may leave them out.
    Repeat,
}

pub(super) struct Candidates {
    /// The landing of every move that could be on a route of the length asked about, and maybe others.
    pub landings: Landings,
    /// Whether a longer route might have further landings.
    pub has_more: bool,
}

impl LowerBound {
    pub const NONE: &Self = &Self(None);

    /// Whether A* with this bound tends to beat the engines for one mover, which go through every
    /// set of targets and captures.
    pub fn is_worthwhile_for_one_mover(puzzle: &Puzzle<'_>, extent: Extent) -> bool {
        let targets = puzzle.goal.targets().len();
        let is_long = if puzzle.has_free_captures() {
            targets >= 2
        } else {
            targets >= 7
                && matches!(puzzle.goal, CheckedGoal::AnyOrder(_))
                && extent != Extent::AllRoutes
        };
        is_long && puzzle.bystanders.is_some() && puzzle.captures != Captures::Always
    }

    pub fn new(puzzle: &Puzzle<'_>) -> Result<Self> {
        let Some(board) = &puzzle.bystanders else {
            return Ok(Self(None));
        };
        let relaxed = Relaxed::new(puzzle, board)?;
        let kind = match puzzle.goal {
            CheckedGoal::Feat(Feat::Stalemate | Feat::AnyMove) | CheckedGoal::Nothing => {
                return Ok(Self(None));
            }
            CheckedGoal::Feat(Feat::Castle) => Kind::Castling,
            CheckedGoal::Feat(
                feat @ (Feat::Check | Feat::Mate | Feat::Fork | Feat::WinMaterial),
            ) => Kind::Attacks(Posts::new(puzzle, feat, board, &relaxed)?),
            CheckedGoal::InOrder(_) | CheckedGoal::AnyOrder(_) | CheckedGoal::Nearest { .. } => {
                Kind::Targets(HeldKarp::new(puzzle, &relaxed)?)
            }
        };
        Ok(Self(Some((relaxed, kind))))
    }

    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    fn is_for_attacks(&self) -> bool {
        matches!(self.0, Some((_, Kind::Attacks(_))))
    }

    /// Whether a [`Visit::Repeat`] gets the earlier landings again. A search may then drop the state
    /// that one leads to, since it will meet that again.
    pub(super) fn repeats_landings(&self) -> bool {
        self.is_for_attacks()
    }

    /// The work after which a search does better without this bound. Where mate is barely possible or not
    /// at all, finding posts costs much and rules little out.
    pub(super) fn most_work(&self, start: State) -> u64 {
        if self.is_for_attacks() {
            let movers = start.movers().count() as u32;
            WORK_OF_ALL_STATES * 4_u64.pow(movers.min(MOVERS_THAT_FILL_THE_ROOM))
        } else {
            u64::MAX
        }
    }

    /// The moves from an unsolved `state` after which `left` more could solve the puzzle.
    #[inline]
    pub(super) fn candidates(
        &self,
        puzzle: &Puzzle<'_>,
        state: State,
        left: u32,
        visit: Visit,
    ) -> Result<Candidates> {
        let Some((relaxed, kind)) = &self.0 else {
            return Ok(Candidates {
                landings: ANYWHERE,
                has_more: false,
            });
        };
        // Arrays, as this runs for every state and must not allocate.
        let mut movers = [(Square::new(0, 0), Role::Pawn); limits::MOVERS as usize];
        let mut all_landings = Landings::default();
        let mut count = 0;
        for mover in state.movers() {
            movers[count] = mover;
            all_landings[count] = relaxed.landings_among(mover, state.squares());
            count += 1;
        }
        let movers = &movers[..count];
        let landings = &mut all_landings[..count];

        // A right is of no use where a piece that never moves stands between king and rook.
        let castlings = || {
            let rights = state.rights().castlings(puzzle.setup.color);
            rights.filter(|castling| (castling.between() & relaxed.fixed).is_empty())
        };
        let has_more = match kind {
            Kind::Targets(targets) => {
                // The relaxed board has no castling. It takes three moves there, so two more are allowed.
                let can_castle = state.rights().any() && castlings().next().is_some();
                let most = if can_castle { left + 2 } else { left };
                let least = match visit {
                    Visit::First => 0,
                    Visit::Repeat => most,
                };
                targets.narrow(puzzle, movers, state, least..=most, landings)?
            }
            Kind::Attacks(posts) => {
                let mut dropped = Landings::default();
                let dropped = &mut dropped[..count];
                dropped.copy_from_slice(landings);
                posts.narrow(puzzle, movers, left, landings)?;
                remove(dropped, landings);
                for castling in castlings() {
                    keep_for_castling(puzzle, posts, castling, movers, left, dropped, landings)?;
                }
                // A second search shows which dropped landings no route of any length can use. Most states
                // are visited only once, in the last round, so for a first visit it is not worth its cost.
                if visit == Visit::Repeat {
                    posts.narrow(puzzle, movers, u32::MAX, dropped)?;
                }
                dropped.iter().any(|squares| squares.any())
            }
            Kind::Castling => narrow_to_castling(puzzle, relaxed, state, left, landings),
        };
        for castling in castlings() {
            let is_king = |&(at, _): &(Square, Role)| at == castling.king_from();
            if let Some(number) = movers.iter().position(is_king) {
                landings[number] |= Bitboard::of(castling.king_to);
            }
        }
        Ok(Candidates {
            landings: all_landings,
            has_more,
        })
    }
}

#[inline]
fn remove(landings: &mut [Bitboard], others: &[Bitboard]) {
    for (squares, &others) in landings.iter_mut().zip(others) {
        *squares &= !others;
    }
}

/// Moves from `dropped` to `kept` the landings of the routes that castle later.
///
/// Until then king and rook stand still, so such a route is as long as one that starts with them castled,
/// and one move more. If the king needs no post, it is no shorter than a plain move of the rook would be,
/// and has been kept already.
fn keep_for_castling(
    puzzle: &Puzzle<'_>,
    posts: &Posts,
    castling: Castling,
    movers: &[(Square, Role)],
    left: u32,
    dropped: &mut [Bitboard],
    kept: &mut [Bitboard],
) -> Result<()> {
    let is_near = |moves: &u32| posts.has_post_within((castling.king_to, Role::King), *moves);
    let Some(left) = left.checked_sub(1).filter(is_near) else {
        return Ok(());
    };
    let mut castled = [(castling.king_to, Role::King); limits::MOVERS as usize];
    let mut more = Landings::default();
    for (number, &(at, role)) in movers.iter().enumerate() {
        if at == castling.rook_from() {
            castled[number] = (castling.rook_to(), role);
        } else if at != castling.king_from() {
            (castled[number], more[number]) = ((at, role), dropped[number]);
        }
    }
    let more = &mut more[..movers.len()];
    posts.narrow(puzzle, &castled[..movers.len()], left, more)?;
    remove(dropped, more);
    for (squares, &more) in kept.iter_mut().zip(&*more) {
        *squares |= more;
    }
    Ok(())
}

/// Each mover between the king and a rook must leave, and then castling takes a move.
fn narrow_to_castling(
    puzzle: &Puzzle<'_>,
    relaxed: &Relaxed,
    state: State,
    left: u32,
    landings: &mut [Bitboard],
) -> bool {
    let mut has_more = false;
    for ((from, _), squares) in state.movers().zip(landings) {
        let (color, mut useful) = (puzzle.setup.color, Bitboard::EMPTY);
        let ways = state
            .rights()
            .after(color, from)
            .castlings(color)
            .map(Castling::between);
        for way in ways.filter(|&way| (way & relaxed.fixed).is_empty()) {
            let needed = 1 + (way & state.squares() & !Bitboard::of(from)).len();
            has_more |= needed >= left;
            useful |= match needed.cmp(&left) {
                Ordering::Less => !Bitboard::EMPTY,
                Ordering::Equal => !way,
                Ordering::Greater => Bitboard::EMPTY,
            };
        }
        *squares &= useful;
    }
    has_more
}
