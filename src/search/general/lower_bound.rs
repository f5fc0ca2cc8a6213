//! A lower bound on the moves left: what the targets would take if nothing that can move or be
//! captured were in the way, and no rule forbade a landing.
//!
//! For one mover that is a travelling salesman's path, which the Held-Karp recurrence gives for
//! every subset of the targets. Several movers share the targets out in the best way.

use std::cell::RefCell;

use crate::board::{Bitboard, Role, Size, Square};
use crate::error::Result;
use crate::rules::{Captures, CheckedGoal, Chessboard, Feat, Pawn, Puzzle, State, passed_pawn};
use crate::search::routes::Extent;

const NEVER: u8 = u8::MAX;
/// Bounds the table to 4 MiB. Targets that do not fit are left out, which only weakens the bound.
const MOST_ROWS: usize = 1 << 16;
/// The most steps that sharing the targets out may take for one state.
const MOST_SHARING_STEPS: usize = 1600;

/// The moves needed from each square.
type MovesBySquare = [u8; 64];

#[derive(Default)]
pub(in crate::search) struct LowerBound {
    /// Each is met by landing on any one of its squares. With none, the bound is 1.
    targets: Vec<Bitboard>,
    /// What the movers are or can become.
    roles: Vec<Role>,
    /// A row for each role, for each subset of the targets.
    rows: Vec<MovesBySquare>,
    /// For each subset of the targets, what the movers so far need for it.
    shared: RefCell<Vec<u8>>,
}

impl LowerBound {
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
        let (Some(board), start) = (&puzzle.bystanders, puzzle.start()) else {
            return Ok(Self::default());
        };
        let mut roles: Vec<Role> = start.movers().map(|(_, role)| role).collect();
        if roles.contains(&Role::Pawn) {
            roles.extend(Pawn::PROMOTIONS);
        }
        roles.sort_unstable();
        roles.dedup();

        let left: Bitboard = puzzle.goal.left(start.progress()).collect();
        let mut targets: Vec<Bitboard> = match puzzle.goal {
            CheckedGoal::InOrder(_) | CheckedGoal::AnyOrder(_) => {
                // For the pawn that can be taken en passant, the square behind it will do too.
                let behind = |target: Square| {
                    let is_behind = |&square: &Square| {
                        puzzle.targets_all && passed_pawn(puzzle.setup.color, square) == target
                    };
                    puzzle.en_passant().filter(is_behind)
                };
                left.squares()
                    .map(|target| behind(target).into_iter().chain([target]).collect())
                    .collect()
            }
            CheckedGoal::Nearest { .. } => vec![left],
            CheckedGoal::Feat(_) | CheckedGoal::Nothing => {
                return Ok(Self::default());
            }
        };
        let movers = start.movers().count();
        while roles.len() << targets.len().min(32) > MOST_ROWS
            || sharing_steps(movers, targets.len()) > MOST_SHARING_STEPS
        {
            targets.pop();
        }

        let relaxed = Relaxed {
            puzzle,
            board,
            roles: &roles,
        };
        let mut arrivals: Vec<Vec<Arrival>> = targets
            .iter()
            .map(|&squares| relaxed.arrivals(squares))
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

        let rows = held_karp(&arrivals, roles.len(), puzzle)?;
        let shared = RefCell::new(vec![
            0;
            if matches!(start, State::One { .. }) {
                0
            } else {
                1 << targets.len()
            }
        ]);
        Ok(Self {
            targets,
            roles,
            rows,
            shared,
        })
    }

    /// At least so many moves are left from an unsolved `state`; `None` if there is no route.
    #[inline]
    pub fn moves_left(&self, puzzle: &Puzzle<'_>, state: State) -> Result<Option<u32>> {
        if let CheckedGoal::Feat(Feat::Castle) = puzzle.goal {
            return Ok(moves_to_castle(puzzle, state));
        } else if self.targets.is_empty() {
            return Ok(Some(1));
        }
        let left: Bitboard = puzzle.goal.left(state.progress()).collect();
        let wanted = (self.targets.iter().rev()).fold(0, |bits, &target| {
            bits << 1 | usize::from((target & left).any())
        });
        let moves = match state {
            State::One { at, role, .. } => self.alone((at, role))(wanted),
            State::Several { movers, .. } => {
                let count = movers.squares().len() as usize;
                puzzle
                    .meter
                    .spend(4 + sharing_steps(count, wanted.count_ones() as usize) as u64 / 8)?;
                self.together(movers.pieces(), count, wanted)
            }
        };
        // In any order, a move collects one target at most.
        let least = if puzzle.goal.has_solid_targets() {
            left.len()
        } else {
            1
        };
        // Castling does what two moves of the king and one of the rook would.
        let can_castle = state
            .rights()
            .castlings(puzzle.setup.color)
            .next()
            .is_some();
        let saved = 2 * u8::from(can_castle);
        Ok((moves != NEVER).then_some(least.max(moves.saturating_sub(saved).into())))
    }

    /// What one mover needs for each subset of the targets.
    #[inline]
    fn alone(&self, (at, role): (Square, Role)) -> impl Fn(usize) -> u8 {
        let role = self
            .roles
            .iter()
            .position(|&known| known == role)
            .unwrap_or(0);
        move |subset| self.rows[subset * self.roles.len() + role][Bitboard::index(at)]
    }

    fn together(
        &self,
        movers: impl Iterator<Item = (Square, Role)>,
        count: usize,
        wanted: usize,
    ) -> u8 {
        let mut shared = self.shared.borrow_mut();
        for (number, mover) in movers.enumerate() {
            let alone = self.alone(mover);
            // Larger sets first, so that the smaller ones still hold the movers before this one.
            for set in subsets(wanted).take(if number + 1 == count { 1 } else { usize::MAX }) {
                shared[set] = match number {
                    0 => alone(set),
                    _ => subsets(set).fold(NEVER, |least, own| {
                        least.min(shared[set ^ own].saturating_add(alone(own)))
                    }),
                };
            }
        }
        shared[wanted]
    }
}

/// Each mover between the king and a rook must leave first.
fn moves_to_castle(puzzle: &Puzzle<'_>, state: State) -> Option<u32> {
    let castlings = state.rights().castlings(puzzle.setup.color);
    let ways = castlings.map(|castling| castling.between().squares());
    let ways = ways.filter(|way| !way.clone().any(|square| puzzle.is_barred(square)));
    ways.map(|way| 1 + way.filter(|&square| state.has_mover_on(square)).count() as u32)
        .min()
}

/// Each subset of the bits of `set`, from the greatest to 0.
#[inline]
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |&subset| Some(subset.checked_sub(1)? & set))
}

fn sharing_steps(movers: usize, targets: usize) -> usize {
    let power = |base: usize| base.saturating_pow(targets as u32);
    match movers {
        0 | 1 => 0,
        _ => (movers - 2)
            .saturating_mul(power(3))
            .saturating_add(power(2)),
    }
}

/// One way to meet a target: standing on a square as one of the roles.
struct Arrival {
    role: usize,
    square: usize,
    /// The moves to get there, for each role at the start.
    from: Vec<MovesBySquare>,
}

/// The moves for a set of targets are the least, over the target to go to first, of the way there
/// and the moves from there for the rest.
fn held_karp(
    arrivals: &[Vec<Arrival>],
    roles: usize,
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
            for first in Bitboard(set as u64).squares().map(Bitboard::index) {
                for arrival in &arrivals[first] {
                    let rest = rows[(set ^ 1 << first) * roles + arrival.role][arrival.square];
                    for (least, leg) in row.iter_mut().zip(&arrival.from[role]) {
                        *least = leg.saturating_add(rest).min(*least);
                    }
                }
            }
            rows.push(row);
        }
    }
    Ok(rows)
}

/// The board with only what is there for good.
struct Relaxed<'a> {
    puzzle: &'a Puzzle<'a>,
    board: &'a Chessboard<'a>,
    roles: &'a [Role],
}

impl Relaxed<'_> {
    fn arrivals(&self, squares: Bitboard) -> Result<Vec<Arrival>> {
        let (board, color) = (self.board, self.puzzle.setup.color);
        let fixed = board.walls | board.side(color) | board.kings(!color);
        let reversed = board.fairy.reversed();
        let backwards = Chessboard {
            fairy: &reversed,
            ..*board
        };
        let mut arrivals = Vec::new();
        for square in squares.squares() {
            for (number, &role) in self.roles.iter().enumerate() {
                self.puzzle.meter.spend(100)?;
                let mut from = vec![[NEVER; 64]; self.roles.len()];
                let (mut front, mut reached, mut moves) = (Bitboard::of(square), fixed, 0);
                while front.any() {
                    front
                        .squares()
                        .for_each(|at| from[number][Bitboard::index(at)] = moves);
                    reached |= front;
                    (front, moves) = (backwards.reach(role, front, !fixed) & !reached, moves + 1);
                }
                if self.roles[0] == Role::Pawn {
                    self.add_pawn_moves(&mut from, fixed);
                }
                arrivals.push(Arrival {
                    role: number,
                    square: Bitboard::index(square),
                    from,
                });
            }
        }
        Ok(arrivals)
    }

    /// Fills the pawn's row, which is the first, from its last rank backwards.
    fn add_pawn_moves(&self, from: &mut [MovesBySquare], fixed: Bitboard) {
        let (pawn, aim) = (Pawn(self.puzzle.setup.color), &self.puzzle.goal);
        let stars = aim
            .targets()
            .iter()
            .copied()
            .filter(|_| aim.has_solid_targets());
        let prey =
            (self.board.side(!pawn.0) | stars.chain(self.puzzle.en_passant()).collect()) & !fixed;
        let mut squares: Vec<Square> = Size::CHESS.squares().collect();
        squares.sort_unstable_by_key(|&square| pawn.rank(square));
        for at in squares.into_iter().rev() {
            for to in (pawn.pushes(at, fixed) | pawn.attacks(Bitboard::of(at)) & prey).squares() {
                for (number, role) in self.roles.iter().enumerate() {
                    if pawn.roles_on(to).contains(role) {
                        let moves = from[number][Bitboard::index(to)].saturating_add(1);
                        from[0][Bitboard::index(at)] = from[0][Bitboard::index(at)].min(moves);
                    }
                }
            }
        }
    }
}
