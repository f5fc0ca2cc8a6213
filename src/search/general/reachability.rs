//! Whether the goal can be reached at all, by a flood fill that keeps no distances.
//!
//! A proof of "no" has to visit every state, but in no particular order. So one mover, the *flooded*
//! one, is kept as a bitboard: a group is one placement of the other movers, with the set of squares
//! that the flooded one can have beside them. A move of another mover then takes one look-up for the
//! whole group, and `Turn` judges only the states that are new.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::ops::ControlFlow;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::board::{Army, Bitboard, Role, Square};
use crate::error::Result;
use crate::rules::{Castling, Fault, LegalMove, Progress, Puzzle, Rights, State, Turn};

/// A group, with its share of the index and the queue.
pub(super) const BYTES_PER_GROUP: usize = 80;
const WORK_PER_TURN: u64 = 6;
const WORK_PER_LOOKUP: u64 = 4;
const WORK_PER_JUDGING: u64 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Reachability {
    Reachable,
    Unreachable,
    /// The room or the work ran out after this many states.
    Unknown {
        states: u64,
    },
}

/// Where a flood fill gives up.
#[derive(Clone, Copy)]
pub(in crate::search) struct Limits {
    pub groups: usize,
    pub work: u64,
}

/// Floods the states that follow `start`, where the flooded mover is the one on `at`.
pub(super) fn flood(
    puzzle: &Puzzle<'_>,
    start: State,
    at: Square,
    limits: Limits,
) -> Result<Reachability> {
    let mut flood = Flood {
        puzzle,
        groups: Vec::new(),
        index: HashTable::new(),
        queue: VecDeque::new(),
        affects_progress: puzzle.squares_that_affect_progress(),
        is_solved: false,
    };
    flood.add_state(start, at);
    let end = puzzle.meter.spent().saturating_add(limits.work);
    while let Some(id) = flood.queue.pop_front() {
        flood.expand(id as usize)?;
        if flood.is_solved {
            return Ok(Reachability::Reachable);
        }
        if flood.groups.len() >= limits.groups || puzzle.meter.spent() >= end {
            let states = flood
                .groups
                .iter()
                .map(|group| u64::from(group.reached.len()))
                .sum();
            return Ok(Reachability::Unknown { states });
        }
    }
    Ok(Reachability::Unreachable)
}

/// All of a state but the square of the flooded mover.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    others: Army,
    /// What the flooded mover is.
    role: Role,
    progress: Progress,
    rights: Rights,
}

/// The states of one key, as sets of the flooded mover's squares.
struct Group {
    key: Key,
    reached: Bitboard,
    /// Those of `reached` whose moves are still to be made.
    pending: Bitboard,
    /// Those that no quiet move may lead to.
    forbidden: Bitboard,
    /// Those that one quiet move may not lead to, but that of another piece might.
    unsafe_once: Bitboard,
}

struct Flood<'a> {
    puzzle: &'a Puzzle<'a>,
    groups: Vec<Group>,
    index: HashTable<u32>,
    /// The groups with pending squares. The oldest goes first, so that it has gathered the most.
    queue: VecDeque<u32>,
    affects_progress: Bitboard,
    is_solved: bool,
}

impl Flood<'_> {
    /// The number of the group of `key`, which is added if it is new.
    #[inline]
    fn group_of(&mut self, key: Key) -> usize {
        let hash = FxBuildHasher.hash_one(key);
        if let Some(&id) = self
            .index
            .find(hash, |&id| self.groups[id as usize].key == key)
        {
            return id as usize;
        }
        let id = self.groups.len();
        self.groups.push(Group {
            key,
            reached: Bitboard::EMPTY,
            pending: Bitboard::EMPTY,
            forbidden: Bitboard::EMPTY,
            unsafe_once: Bitboard::EMPTY,
        });
        let rehash = |&id: &u32| FxBuildHasher.hash_one(self.groups[id as usize].key);
        self.index.insert_unique(hash, id as u32, rehash);
        id
    }

    #[inline]
    fn add_square(&mut self, id: usize, at: Square) {
        let group = &mut self.groups[id];
        if group.reached.has(at) {
            return;
        }
        if group.pending.is_empty() {
            self.queue.push_back(id as u32);
        }
        group.reached |= Bitboard::of(at);
        group.pending |= Bitboard::of(at);
    }

    /// Adds a state whose flooded mover is on `at`.
    fn add_state(&mut self, state: State, at: Square) {
        if self.puzzle.is_solved(state.progress()) {
            self.is_solved = true;
        } else if let State::Several {
            progress,
            movers,
            rights,
        } = state
            && let Some(role) = movers.role_at(at)
        {
            let others = movers.without(Bitboard::of(at));
            let id = self.group_of(Key {
                others,
                role,
                progress,
                rights,
            });
            self.add_square(id, at);
        }
    }

    /// Notes that a quiet move may not lead to the state of the group `id` with the flooded mover on `at`.
    #[inline]
    fn refuse(&mut self, id: usize, at: Square, fault: Fault) {
        if self.puzzle.is_fault_of_state(fault) {
            self.groups[id].forbidden |= Bitboard::of(at);
        } else {
            self.groups[id].unsafe_once |= Bitboard::of(at);
        }
    }

    fn expand(&mut self, id: usize) -> Result<()> {
        let key = self.groups[id].key;
        let mut squares = std::mem::take(&mut self.groups[id].pending);
        // Few states have a right to a special move, so they need no short cut.
        if key.rights.any() {
            return squares
                .squares()
                .try_for_each(|at| self.make_every_move(key, at));
        }
        if key.role == Role::Pawn {
            self.move_flooded_pawn(key, squares)?;
        } else {
            squares |= self.flood_fill(id, squares)?;
        }
        for (from, role) in key.others.pieces() {
            self.move_other(key, from, role, squares)?;
        }
        Ok(())
    }

    fn make_every_move(&mut self, key: Key, at: Square) -> Result<()> {
        let puzzle = self.puzzle;
        let state = State::Several {
            progress: key.progress,
            movers: key.others.with(at, key.role),
            rights: key.rights,
        };
        let square_after = |LegalMove { from, to, .. }: LegalMove| {
            let castling = (key.others.role_at(from))
                .and_then(|role| Castling::of_move(puzzle.setup.color, role, from, to));
            match castling {
                Some(castling) if castling.rook_from() == at => castling.rook_to(),
                _ if from == at => to,
                _ => at,
            }
        };
        puzzle.each_move(state, |legal, next| {
            puzzle.meter.spend(WORK_PER_LOOKUP)?;
            self.add_state(next, square_after(legal));
            Ok(ControlFlow::Continue(()))
        })
    }

    /// A pawn's landing depends on where it comes from, so its moves are made one by one.
    fn move_flooded_pawn(&mut self, key: Key, squares: Bitboard) -> Result<()> {
        let turn = self.puzzle.turn_among(key.progress, Role::Pawn, key.others);
        for from in squares.squares() {
            for to in turn.possible_landings(from).squares() {
                for &becomes in turn.roles_on(to) {
                    self.puzzle
                        .meter
                        .spend(WORK_PER_JUDGING + WORK_PER_LOOKUP)?;
                    if let Ok((_, next)) = turn.play_unobstructed(from, to, becomes)? {
                        self.add_state(next, to);
                    }
                }
            }
        }
        Ok(())
    }

    /// Moves the flooded mover from `front` again and again, and returns the squares that this adds to
    /// its own group.
    fn flood_fill(&mut self, id: usize, mut front: Bitboard) -> Result<Bitboard> {
        let Group {
            key,
            reached,
            forbidden,
            ..
        } = self.groups[id];
        let turn = self.puzzle.turn_among(key.progress, key.role, key.others);
        let known = reached | forbidden;
        let mut tried = known & !turn.might_solve_by_move(known, key.role) | key.others.squares();
        let mut added = Bitboard::EMPTY;
        while front.any() {
            let landings = turn.reach(front) & !tried;
            self.puzzle
                .meter
                .spend(WORK_PER_TURN + WORK_PER_JUDGING * u64::from(landings.len()))?;
            tried |= landings;
            front = Bitboard::EMPTY;
            for to in landings.squares() {
                // Only for a pawn does it matter where the move began.
                match turn.play_unobstructed(to, to, key.role)? {
                    Ok((_, next)) if next.progress() == key.progress => front |= Bitboard::of(to),
                    Ok((_, next)) => self.add_state(next, to),
                    Err(fault) if turn.is_quiet(to, to, key.role) => self.refuse(id, to, fault),
                    Err(_) => {}
                }
            }
            front &= !reached;
            added |= front;
        }
        self.groups[id].reached |= added;
        Ok(added)
    }

    /// Makes the moves of the `role` on `from`, with the flooded mover on each of `squares`.
    fn move_other(&mut self, key: Key, from: Square, role: Role, squares: Bitboard) -> Result<()> {
        let puzzle = self.puzzle;
        let teammates = key.others.without(Bitboard::of(from));
        let turn = puzzle.turn_among(key.progress, role, teammates);
        let landings = turn.possible_landings(from);
        puzzle
            .meter
            .spend(WORK_PER_TURN + WORK_PER_LOOKUP * u64::from(landings.len()))?;
        for to in landings.squares() {
            let unobstructed = squares & !Turn::squares_in_the_way(from, to);
            if unobstructed.is_empty() {
                continue;
            }
            for &becomes in turn.roles_on(to) {
                let progress = turn.progress_after(to);
                let others = teammates.with(to, becomes);
                let id = self.group_of(Key {
                    others,
                    progress,
                    ..key
                });
                let group = &self.groups[id];
                let is_quiet = turn.is_quiet(from, to, becomes);
                let mut new = unobstructed & !group.reached;
                if turn.might_solve_by_move(Bitboard::of(to), becomes).any() {
                    new = unobstructed;
                } else if !is_quiet {
                    new |= unobstructed & self.affects_progress;
                } else if (new & group.unsafe_once).any() {
                    new &= !group.forbidden
                        & (!group.unsafe_once | turn.squares_that_could_shield(to));
                } else {
                    new &= !group.forbidden;
                }

                for at in new.squares() {
                    puzzle.meter.spend(WORK_PER_JUDGING)?;
                    match turn
                        .with_teammate(at, key.role)
                        .play_unobstructed(from, to, becomes)?
                    {
                        Ok((_, next)) if is_quiet && next.progress() == progress => {
                            self.add_square(id, at);
                        }
                        Ok((_, next)) => self.add_state(next, at),
                        Err(fault) if is_quiet => self.refuse(id, at, fault),
                        Err(_) => {}
                    }
                }
            }
        }
        Ok(())
    }
}
