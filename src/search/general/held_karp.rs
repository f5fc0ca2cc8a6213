//! The bound for targets: what they would take on the relaxed board.
//!
//! For one mover that is a travelling salesman's path, which the Held-Karp recurrence gives for
//! every subset of the targets. Several movers share the targets out in the best way.

use std::ops::RangeInclusive;

use super::relaxed::{ByRole, Relaxed};
use super::small_set::SmallSet;
use crate::board::{Bitboard, Role, Square};
use crate::error::Result;
use crate::limits;
use crate::rules::{CheckedGoal, Puzzle, State, passed_pawn};

const NEVER: u8 = u8::MAX;
/// Bounds the table to 4 MiB. Targets that do not fit are left out, which only weakens the bound.
const MOST_ROWS: usize = 1 << 16;

/// The moves needed from each square.
type MovesBySquare = [u8; 64];
/// The moves needed for each subset of up to six targets, in the order of [`SmallSet::subsets`]. For the
/// targets 1 and 4, the first four entries are for {}, {1}, {4} and {1, 4}.
type MovesBySubset = [u8; 64];

pub(in crate::search) struct HeldKarp {
    /// Each is met by landing on any one of its squares.
    targets: Vec<Bitboard>,
    roles: Vec<Role>,
    /// A row for each role, for each subset of the targets.
    rows: Vec<MovesBySquare>,
}

impl HeldKarp {
    pub(super) fn new(puzzle: &Puzzle<'_>, relaxed: &Relaxed) -> Result<Self> {
        let start = puzzle.start();
        let roles = relaxed.roles.clone();
        let left: Bitboard = puzzle.goal.left(start.progress()).collect();
        // For the pawn that can be taken en passant, the square behind it will do too.
        let with_square_behind = |target: Square| {
            let is_behind = |&square: &Square| {
                puzzle.targets_all && passed_pawn(puzzle.setup.color, square) == target
            };
            let behind = puzzle.en_passant().filter(is_behind);
            behind.into_iter().chain([target]).collect()
        };
        let mut targets: Vec<Bitboard> = match puzzle.goal {
            CheckedGoal::Nearest { .. } => vec![left],
            _ => left.squares().map(with_square_behind).collect(),
        };
        targets.truncate((MOST_ROWS / roles.len()).ilog2() as usize);
        // Sharing more than these out, for every state, would cost more than it saves.
        targets.truncate(match start.movers().count() {
            ..=1 => usize::MAX,
            2 => 10,
            3..=4 => 6,
            5..=8 => 5,
            _ => 4,
        });

        // Each mover meets its share in the goal's order. A repeated target is left until its last turn.
        let is_ordered = matches!(puzzle.goal, CheckedGoal::InOrder(_));
        if is_ordered {
            let order = puzzle.goal.targets();
            targets.sort_by_key(|target| order.iter().rposition(|&square| target.has(square)));
        }

        let mut arrivals: Vec<Vec<Arrival>> = targets
            .iter()
            .map(|&squares| arrivals(squares, relaxed, puzzle))
            .collect::<Result<_>>()?;
        // So that no sum of legs is mistaken for `NEVER`.
        let legs = arrivals
            .iter()
            .flatten()
            .flat_map(|arrival| arrival.from.as_flattened());
        let longest = legs
            .filter(|&&moves| moves != NEVER)
            .max()
            .map_or(1, |&moves| moves.max(1));
        targets.truncate(usize::from((NEVER - 1) / longest));
        arrivals.truncate(targets.len());

        Ok(Self {
            rows: held_karp(&arrivals, roles.len(), is_ordered, puzzle)?,
            targets,
            roles,
        })
    }

    /// Keeps those of each mover's `landings` after which the bound is within `bounds`, and says whether
    /// any has a greater one. It uses the targets from before the move: one that is landed on
    /// then costs no moves.
    #[inline]
    pub(super) fn narrow(
        &self,
        puzzle: &Puzzle<'_>,
        movers: &[(Square, Role)],
        state: State,
        bounds: RangeInclusive<u32>,
        landings: &mut [Bitboard],
    ) -> Result<bool> {
        let targets_left = puzzle.goal.left_on_bitboard(state.progress());
        let is_left = |&number: &usize| (self.targets[number] & targets_left).any();
        let wanted: SmallSet = (0..self.targets.len()).filter(is_left).collect();
        let ways_per_target = movers.len().min(3) as u64;
        let steps = ways_per_target.pow(wanted.len());
        puzzle.meter.spend(movers.len() as u64 * (4 + steps / 4))?;
        let shares = (movers.len() > 2).then(|| self.shares_of_others(movers, wanted));

        // A second bound: each target on which no mover stands takes a move of its own.
        let untouched = match puzzle.goal {
            CheckedGoal::Nearest { .. } => 0,
            _ => (targets_left & !state.squares()).len(),
        };
        let collecting = targets_left | puzzle.en_passant().into_iter().collect();
        let mut has_more = false;
        for (number, squares) in landings.iter_mut().enumerate() {
            let rows = self.rows_of(movers[number].1);
            let needed = match (&shares, movers) {
                (Some(shares), _) => with_others(rows, wanted, shares[number].iter().copied()),
                (None, [_, _]) => with_others(rows, wanted, self.alone(movers[1 - number], wanted)),
                (None, _) => *rows(wanted),
            };
            for to in squares.squares() {
                let needed = needed[Bitboard::index(to)];
                let bound =
                    u32::from(needed).max(untouched.saturating_sub(collecting.has(to).into()));
                // `&` and `|`, since branches on these would be mispredicted half the time.
                let is_possible = needed != NEVER;
                has_more |= is_possible & (bound > *bounds.end());
                let is_within = (bound >= *bounds.start()) & (bound <= *bounds.end());
                *squares &= !Bitboard::of_if(!(is_possible & is_within), to);
            }
        }
        Ok(has_more)
    }

    /// The row of a `role` for each subset of the targets.
    #[inline]
    fn rows_of<'a>(&'a self, role: Role) -> impl Fn(SmallSet) -> &'a MovesBySquare {
        let role = self
            .roles
            .iter()
            .position(|&known| known == role)
            .unwrap_or(0);
        move |subset| &self.rows[subset.index() * self.roles.len() + role]
    }

    /// What one mover needs for each of the subsets of `wanted`.
    #[inline]
    fn alone(&self, (at, role): (Square, Role), wanted: SmallSet) -> impl Iterator<Item = u8> {
        let rows = self.rows_of(role);
        wanted
            .subsets()
            .map(move |subset| rows(subset)[Bitboard::index(at)])
    }

    /// For each of the `movers`, what all the others need together. As with prefix and suffix sums, one
    /// pass joins those before each mover, and a second adds those after it.
    fn shares_of_others(
        &self,
        movers: &[(Square, Role)],
        wanted: SmallSet,
    ) -> [MovesBySubset; limits::MOVERS as usize] {
        let subsets = 1 << wanted.len();
        let with = |group: &MovesBySubset, mover: (Square, Role)| {
            together(group, self.alone(mover, wanted), subsets)
        };
        let mut nobody = [NEVER; 64];
        nobody[0] = 0;
        let mut shares = [nobody; _];
        for number in 1..movers.len() {
            shares[number] = with(&shares[number - 1], movers[number - 1]);
        }
        let mut later = nobody;
        for number in (1..movers.len()).rev() {
            later = with(&later, movers[number]);
            shares[number - 1] = together(&later, shares[number - 1].into_iter(), subsets);
        }
        shares
    }
}

/// What two groups of movers need for each of this many `subsets`, shared between them in the best way.
///
/// This is the min-plus subset convolution: `least[set]` is the least `second[part] + first[set - part]`
/// over every `part` of `set`. For one `part`, that reads `first` shifted up by `part` indices, so the
/// compiler can do all 64 sets at once. With two targets and the part `01`:
///
/// ```text
/// set             00     01         10         11
/// first, shifted  NEVER  first[00]  first[01]  first[10]
/// holds the part  no     yes        no         yes
/// rest            NEVER  first[00]  NEVER      first[10]
/// ```
#[inline]
fn together(
    first: &MovesBySubset,
    second: impl Iterator<Item = u8>,
    subsets: usize,
) -> MovesBySubset {
    let padded = [[NEVER; 64], *first];
    let mut least = [NEVER; 64];
    for (part, moves) in (0..subsets).zip(second) {
        if moves == NEVER {
            continue;
        }
        let shifted = &padded.as_flattened()[64 - part..][..64];
        let rest = std::array::from_fn(|set| {
            let lacks_part = part as u8 & !(set as u8) != 0;
            // `NEVER` has every bit set. An `if` here makes long searches three times as slow.
            shifted[set] | (NEVER * u8::from(lacks_part))
        });
        lower(&mut least, &rest, moves);
    }
    least
}

/// What all movers need for `wanted`, by the square of the one with these `rows`. The `others` need so
/// much for each of the subsets, and this one takes the rest.
#[inline]
fn with_others<'a>(
    rows: impl Fn(SmallSet) -> &'a MovesBySquare,
    wanted: SmallSet,
    others: impl Iterator<Item = u8>,
) -> MovesBySquare {
    let mut least = [NEVER; 64];
    for (theirs, moves) in wanted.subsets().zip(others) {
        lower(&mut least, rows(wanted.minus(theirs)), moves);
    }
    least
}

/// Lowers each of `least` to its entry of `row` and `more` moves, where that is less.
#[inline]
fn lower(least: &mut [u8; 64], row: &[u8; 64], more: u8) {
    for (least, moves) in least.iter_mut().zip(row) {
        *least = moves.saturating_add(more).min(*least);
    }
}

/// One way to meet a target: standing on a square as one of the roles.
struct Arrival {
    role: usize,
    square: usize,
    /// The moves to get there, for each role at the start.
    from: Vec<MovesBySquare>,
}

fn arrivals(squares: Bitboard, relaxed: &Relaxed, puzzle: &Puzzle<'_>) -> Result<Vec<Arrival>> {
    let mut arrivals = Vec::new();
    for square in squares.squares() {
        for (number, &role) in relaxed.roles.iter().enumerate() {
            puzzle.meter.spend(40)?;
            let mut goals = ByRole::default();
            goals[role as usize] = Bitboard::of(square);
            let within = relaxed.within(goals, puzzle)?;
            let row = |&start: &Role| {
                let (mut row, mut known) = ([NEVER; 64], Bitboard::EMPTY);
                for (moves, squares) in within
                    .iter()
                    .map(|squares| squares[start as usize])
                    .enumerate()
                {
                    (squares & !known)
                        .squares()
                        .for_each(|at| row[Bitboard::index(at)] = moves as u8);
                    known = squares;
                }
                row
            };
            arrivals.push(Arrival {
                role: number,
                square: Bitboard::index(square),
                from: relaxed.roles.iter().map(row).collect(),
            });
        }
    }
    Ok(arrivals)
}

/// The moves for a set of targets are the least, over the target to go to first, of the way there
/// and the moves from there for the rest. If `is_ordered`, only the earliest can be first.
fn held_karp(
    arrivals: &[Vec<Arrival>],
    roles: usize,
    is_ordered: bool,
    puzzle: &Puzzle<'_>,
) -> Result<Vec<MovesBySquare>> {
    let work_per_row = 1 + arrivals.iter().map(Vec::len).sum::<usize>() as u64 / 4;
    puzzle
        .meter
        .check_allowance(work_per_row * (roles << arrivals.len()) as u64)?;
    let mut rows = Vec::with_capacity(roles << arrivals.len());
    rows.resize(roles, [0; 64]);
    for set in SmallSet::below(arrivals.len()).subsets().skip(1) {
        puzzle.meter.spend(work_per_row * roles as u64)?;
        for role in 0..roles {
            let mut row = [NEVER; 64];
            let choices = if is_ordered { 1 } else { usize::MAX };
            for first in set.members().take(choices) {
                for arrival in &arrivals[first] {
                    let rest =
                        rows[set.without(first).index() * roles + arrival.role][arrival.square];
                    lower(&mut row, &arrival.from[role], rest);
                }
            }
            rows.push(row);
        }
    }
    Ok(rows)
}
