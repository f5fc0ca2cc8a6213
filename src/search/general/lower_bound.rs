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
        let can_castle = state.rights().any() && castlings().next().is_some();
        // The relaxed board has no castling. It takes three moves there, so two more are allowed.
        let relaxed_left = if can_castle { left + 2 } else { left };
        let has_more = match kind {
            Kind::Targets(targets) => {
                let least = match visit {
                    Visit::First => 0,
                    Visit::Repeat => relaxed_left,
                };
                targets.narrow(puzzle, movers, state, least..=relaxed_left, landings)?
            }
            Kind::Attacks(posts) => {
                narrow_to_posts(puzzle, posts, movers, relaxed_left, visit, landings)?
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

/// Narrows the `landings` by [`Posts::narrow`], and says whether a longer route might use others.
#[inline]
fn narrow_to_posts(
    puzzle: &Puzzle<'_>,
    posts: &Posts,
    movers: &[(Square, Role)],
    left: u32,
    visit: Visit,
    landings: &mut [Bitboard],
) -> Result<bool> {
    let mut dropped = Landings::default();
    let dropped = &mut dropped[..landings.len()];
    dropped.copy_from_slice(landings);
    posts.narrow(puzzle, movers, left, landings)?;
    for (dropped, &kept) in dropped.iter_mut().zip(&*landings) {
        *dropped &= !kept;
    }
    // A second search shows which dropped landings no route of any length can use. Most states are
    // visited only once, in the last round, so for a first visit it is not worth its cost.
    if visit == Visit::Repeat {
        posts.narrow(puzzle, movers, u32::MAX, dropped)?;
    }
    Ok(dropped.iter().any(|squares| squares.any()))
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
