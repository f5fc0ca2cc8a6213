//! The bound for targets: what they would take on the relaxed board.
//!
//! For one mover that is a travelling salesman's path, which the Held-Karp recurrence gives for
//! every subset of the targets. Several movers share the targets out in the best way.

use std::ops::RangeInclusive;

use super::relaxed::{ByRole, Relaxed};
use crate::board::{Bitboard, Role, Square};
use crate::error::Result;
use crate::limits;
use crate::rules::{CheckedGoal, Puzzle, State, passed_pawn};

const NEVER: u8 = u8::MAX;
/// Bounds the table to 4 MiB. Targets that do not fit are left out, which only weakens the bound.
const MOST_ROWS: usize = 1 << 16;

/// The moves needed from each square.
type MovesBySquare = [u8; 64];
/// The moves needed for each subset of up to six targets, from the empty one up.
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
        let (start, roles) = (puzzle.start(), relaxed.roles.clone());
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
    /// any has a greater one. The targets are those left before the move, since one that it collects is
    /// then no moves away.
    #[inline]
    pub(super) fn narrow(
        &self,
        puzzle: &Puzzle<'_>,
        movers: &[(Square, Role)],
        state: State,
        bounds: RangeInclusive<u32>,
        landings: &mut [Bitboard],
    ) -> Result<bool> {
        let left = puzzle.goal.left_on_bitboard(state.progress());
        let wanted = (self.targets.iter().rev()).fold(0, |bits, &target| {
            bits << 1 | usize::from((target & left).any())
        });
        let ways_per_target = movers.len().min(3) as u64;
        let steps = ways_per_target.pow(wanted.count_ones());
        puzzle.meter.spend(movers.len() as u64 * (4 + steps / 4))?;
        let shares = (movers.len() > 2).then(|| self.shares_of_others(movers, wanted));
        // Each target on which no mover stands takes a move of its own.
        let least = match puzzle.goal {
            CheckedGoal::Nearest { .. } => 0,
            _ => (left & !state.squares()).len(),
        };
        let (collecting, mut has_more) = (left | puzzle.en_passant().into_iter().collect(), false);
        for (number, squares) in landings.iter_mut().enumerate() {
            let rows = self.rows_of(movers[number].1);
            let needed = match (&shares, movers) {
                (Some(shares), _) => with_others(rows, wanted, shares[number].iter().copied()),
                (None, [_, _]) => with_others(rows, wanted, self.alone(movers[1 - number], wanted)),
                (None, _) => *rows(wanted),
            };
            for to in squares.squares() {
                let needed = needed[Bitboard::index(to)];
                let bound = u32::from(needed).max(least.saturating_sub(collecting.has(to).into()));
                has_more |= (needed != NEVER) & (bound > *bounds.end());
                *squares &= !Bitboard::of_if(
                    (needed == NEVER) | (bound < *bounds.start()) | (bound > *bounds.end()),
                    to,
                );
            }
        }
        Ok(has_more)
    }

    /// The row of a `role` for each subset of the targets.
    #[inline]
    fn rows_of<'a>(&'a self, role: Role) -> impl Fn(usize) -> &'a MovesBySquare {
        let role = self
            .roles
            .iter()
            .position(|&known| known == role)
            .unwrap_or(0);
        move |subset| &self.rows[subset * self.roles.len() + role]
    }

    /// What one mover needs for each subset of `wanted`, from the empty one up.
    #[inline]
    fn alone(&self, (at, role): (Square, Role), wanted: usize) -> impl Iterator<Item = u8> {
        let rows = self.rows_of(role);
        subsets(wanted).map(move |rest| rows(wanted ^ rest)[Bitboard::index(at)])
    }

    /// For each of the `movers`, what the others need: those before it together with those after it.
    fn shares_of_others(
        &self,
        movers: &[(Square, Role)],
        wanted: usize,
    ) -> [MovesBySubset; limits::MOVERS as usize] {
        let all = (1 << wanted.count_ones()) - 1;
        let with = |group: &MovesBySubset, mover: (Square, Role)| {
            together(group, self.alone(mover, wanted), all)
        };
        let mut nobody = [NEVER; 64];
        nobody[0] = 0;
        let (mut shares, mut later) = ([nobody; _], nobody);
        for number in 1..movers.len() {
            shares[number] = with(&shares[number - 1], movers[number - 1]);
        }
        for number in (1..movers.len()).rev() {
            later = with(&later, movers[number]);
            shares[number - 1] = together(&later, shares[number - 1].into_iter(), all);
        }
        shares
    }
}

/// What two groups of movers need for each subset of `all`, shared between them in the best way.
#[inline]
fn together(first: &MovesBySubset, second: impl Iterator<Item = u8>, all: usize) -> MovesBySubset {
    // Taking `own` out of every subset that holds it shifts the row, so all 64 are done at once.
    let (mut least, padded) = ([NEVER; 64], [[NEVER; 64], *first]);
    for (own, moves) in (0..=all).zip(second).filter(|&(_, moves)| moves != NEVER) {
        let shifted = &padded.as_flattened()[64 - own..][..64];
        // Subsets that lack `own` are masked out: an `if` makes long searches three times as slow.
        let rest = |set: usize| shifted[set] | (NEVER * u8::from(own as u8 & !(set as u8) != 0));
        lower(&mut least, &std::array::from_fn(rest), moves);
    }
    least
}

/// What all movers need for `wanted`, by the square of the one with these `rows`. The `others` need so
/// much for each subset, from the empty one up.
#[inline]
fn with_others<'a>(
    rows: impl Fn(usize) -> &'a MovesBySquare,
    wanted: usize,
    others: impl Iterator<Item = u8>,
) -> MovesBySquare {
    let mut least = [NEVER; 64];
    for (own, more) in subsets(wanted).zip(others) {
        lower(&mut least, rows(own), more);
    }
    least
}

/// Lowers each of `least` to its entry of `row` and `more` moves, where that is less.
#[inline]
fn lower(least: &mut MovesBySquare, row: &MovesBySquare, more: u8) {
    for (least, moves) in least.iter_mut().zip(row) {
        *least = moves.saturating_add(more).min(*least);
    }
}

/// Each subset of the bits of `set`, from the greatest to 0.
#[inline]
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |&subset| Some(subset.checked_sub(1)? & set))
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
    for set in 1..1_usize << arrivals.len() {
        puzzle.meter.spend(work_per_row * roles as u64)?;
        for role in 0..roles {
            let mut row = [NEVER; 64];
            let firsts = Bitboard(set as u64).squares().map(Bitboard::index);
            for first in firsts.take(if is_ordered { 1 } else { usize::MAX }) {
                for arrival in &arrivals[first] {
                    let rest = rows[(set ^ 1 << first) * roles + arrival.role][arrival.square];
                    lower(&mut row, &arrival.from[role], rest);
                }
            }
            rows.push(row);
        }
    }
    Ok(rows)
}
