//! A lower bound on the moves left, told as the landings that could still be on a route of some length.

use std::cmp::Ordering;

use super::held_karp::HeldKarp;
use super::posts::Posts;
use super::relaxed::Relaxed;
use crate::board::{Bitboard, Role, Square};
use crate::error::Result;
use crate::limits;
use crate::rules::{ANYWHERE, Captures, Castling, CheckedGoal, Feat, Landings, Puzzle, State};
use crate::search::routes::Extent;

/// Going through every state takes about this much work, times 4 for each mover. With four, the states
/// fill the room that there is for them.
const WORK_OF_ALL_STATES: u64 = 400_000;
const MOVERS_THAT_FILL_THE_ROOM: u32 = 4;

pub(in crate::search) struct LowerBound(Option<(Relaxed, Kind)>);

enum Kind {
    Targets(HeldKarp),
    Attacks(Posts),
    Castling,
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
            CheckedGoal::Feat(feat @ (Feat::Check | Feat::Mate | Feat::Fork)) => {
                Kind::Attacks(Posts::new(puzzle, feat, board, &relaxed)?)
            }
            CheckedGoal::InOrder(_) | CheckedGoal::AnyOrder(_) | CheckedGoal::Nearest { .. } => {
                Kind::Targets(HeldKarp::new(puzzle, &relaxed)?)
            }
        };
        Ok(Self(Some((relaxed, kind))))
    }

    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// Whether the goal is check, mate or fork. Then `landings` always repeats those of an earlier
    /// round, so a search may drop a state and meet it again.
    pub(super) fn is_for_attacks(&self) -> bool {
        matches!(self.0, Some((_, Kind::Attacks(_))))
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

    /// Holds the landing of every move from an unsolved `state` after which at most `left` moves solve the
    /// puzzle, and says whether a greater `left` might add any. `is_again` says that the state was asked
    /// about with one move less. Then targets leave out the landings of that answer, and attacks take
    /// more trouble to show that none can be added.
    #[inline]
    pub(super) fn landings(
        &self,
        puzzle: &Puzzle<'_>,
        state: State,
        left: u32,
        is_again: bool,
    ) -> Result<(Landings, bool)> {
        let Some((relaxed, kind)) = &self.0 else {
            return Ok((ANYWHERE, false));
        };
        let (mut movers, mut all, mut count) = (
            [(Square::new(0, 0), Role::Pawn); limits::MOVERS as usize],
            Landings::default(),
            0,
        );
        for mover in state.movers() {
            (movers[count], all[count], count) = (mover, relaxed.landings(mover), count + 1);
        }
        let (movers, landings) = (&movers[..count], &mut all[..count]);
        let castlings = || state.rights().castlings(puzzle.setup.color);
        // Castling does what two moves of the king and one of the rook would.
        let most = left + 2 * u32::from(state.rights().any() && castlings().next().is_some());
        let has_more = match kind {
            Kind::Targets(targets) => {
                let least = if is_again { most } else { 0 };
                targets.narrow(puzzle, movers, state, least..=most, landings)?
            }
            Kind::Attacks(posts) => {
                let mut others = Landings::default();
                others[..count].copy_from_slice(landings);
                posts.narrow(puzzle, movers, most, landings)?;
                for (others, &kept) in others.iter_mut().zip(&*landings) {
                    *others &= !kept;
                }
                // Most states are met in the last round alone, so this is not worth asking the first time.
                if is_again {
                    posts.narrow(puzzle, movers, u32::MAX, &mut others[..count])?;
                }
                others != Landings::default()
            }
            Kind::Castling => narrow_to_castling(puzzle, relaxed, state, left, landings),
        };
        for castling in castlings() {
            let is_king = |&(at, _): &(Square, Role)| at == castling.king_from();
            if let Some(number) = movers.iter().position(is_king) {
                landings[number] |= Bitboard::of(castling.king_to);
            }
        }
        Ok((all, has_more))
    }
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
