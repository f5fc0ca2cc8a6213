//! Breadth-first search in a position, with one bitboard for each `Progress` within reach.

use rustc_hash::FxHashMap;

use crate::board::Bitboard;
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::rules::{Progress, Puzzle, State};
use crate::search::giving_up::advised;
use crate::search::routes::{Extent, Scope, ShortestRoutes};

/// The work of making a turn and looking its progress up, and of judging one landing.
const WORK_PER_GROUP: u64 = 8;
const WORK_PER_LANDING: u64 = 1;
/// A hash table that is growing has room for three times its entries.
const BYTES_PER_SEEN: usize = 58;

/// The states of one progress that are equally far from the start. Packed, as there can be millions.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(in crate::search) struct Group {
    pub progress: Progress,
    pub squares: Bitboard,
}

pub(in crate::search) struct Layers<'a> {
    puzzle: &'a Puzzle<'a>,
    /// Each is sorted by progress. The last may still hold states that an earlier one has.
    by_distance: Vec<Vec<Group>>,
    /// For each progress, the squares stood on, and those that are not worth landing on again.
    seen: FxHashMap<Progress, Bitboard>,
    /// The enemies and targets. A landing that is forbidden on one of them is not marked as seen, since
    /// the mover may still get there with this progress, by capturing or collecting.
    arrivals: Bitboard,
    /// The start, if a landing there must be judged although the mover has stood on it. Every other
    /// square that is seen has been landed on, by a move that took at least as much as a later one could.
    /// A fork only gains by what its move took, so no later landing there is one.
    unjudged: Bitboard,
    /// The states in the layers, and the groups that have been put there.
    held: u64,
    groups: usize,
}

impl<'a> Layers<'a> {
    /// Given that `one_mover::applies`.
    pub fn applies(puzzle: &Puzzle<'_>) -> bool {
        puzzle.setup.board.has_position()
    }

    pub fn new(puzzle: &'a Puzzle<'a>, start: State) -> Self {
        let (progress, squares) = (start.progress(), Bitboard::of(start.at()));
        let enemies =
            (puzzle.bystanders).map_or(Bitboard::EMPTY, |board| board.side(!puzzle.setup.color));
        Self {
            puzzle,
            by_distance: vec![vec![Group { progress, squares }]],
            seen: FxHashMap::default(),
            arrivals: enemies | puzzle.goal.targets().iter().copied().collect(),
            unjudged: Bitboard::of_if(puzzle.may_be_solved_on_return(), start.at()),
            held: 1,
            groups: 1,
        }
    }

    pub fn search(puzzle: &'a Puzzle<'a>, scope: Scope) -> Result<Option<ShortestRoutes<'a>>> {
        let Scope {
            start,
            most_moves,
            extent,
        } = scope;
        let mut layers = Self::new(puzzle, start);
        loop {
            match layers.last().first() {
                None => return Ok(None),
                Some(first) if puzzle.is_solved(first.progress) => break,
                Some(_) if layers.by_distance.len() > most_moves as usize => return Ok(None),
                Some(_) => {
                    let ruled_out = layers.by_distance.len() as u32 - 1;
                    (layers.advance(true))
                        .map_err(|error| advised(error, puzzle, scope, ruled_out))?;
                }
            }
        }
        if extent != Extent::Distance {
            layers.keep_shortest_routes()?;
        }
        let (distance, layers) = (layers.by_distance.len() - 1, layers.by_distance);
        let is_on_route = move |state: State, left: u32| {
            squares_of(&layers[distance - left as usize], state.progress()).has(state.at())
        };
        Ok(Some(ShortestRoutes::new(
            puzzle,
            start,
            distance as u32,
            is_on_route,
        )))
    }

    pub fn last(&self) -> &[Group] {
        self.by_distance.last().map_or(&[], Vec::as_slice)
    }

    /// Every unsolved progress within reach, sorted, unless a table of them would pass the limit.
    pub(super) fn into_all_progress(mut self) -> Result<Vec<Progress>> {
        while !self.last().is_empty() {
            self.advance(false)?;
            self.check_room(self.seen.len() as u64 * 64)?;
        }
        let mut all: Vec<Progress> = self.seen.into_keys().collect();
        all.sort_unstable();
        Ok(all)
    }

    /// Adds a layer of unsolved states. With `stop_at_goal`, a layer from which the goal is one
    /// move away is followed by the solved states instead.
    pub fn advance(&mut self, stop_at_goal: bool) -> Result<()> {
        let mut layer = self.by_distance.pop().unwrap_or_default();
        let (mut next, mut solved) = (Vec::new(), Vec::new());
        for group in &mut layer {
            let (puzzle, mut added, mut groups) = (self.puzzle, 0, 0);
            self.expand(group, |reached| {
                let is_solved = puzzle.is_solved(reached.progress);
                groups += usize::from(is_solved || solved.is_empty());
                if is_solved {
                    solved.extend(stop_at_goal.then_some(reached));
                } else if solved.is_empty() {
                    added += u64::from({ reached.squares }.len());
                    next.push(reached);
                }
            })?;
            (self.held, self.groups) = (self.held + added, self.groups + groups);
            self.check_room(self.held)?;
        }
        let next = merged(if solved.is_empty() { next } else { solved });
        self.by_distance.extend([layer, next]);
        Ok(())
    }

    fn check_room(&self, states: u64) -> Result<()> {
        let bytes = self.groups * size_of::<Group>() + self.seen.len() * BYTES_PER_SEEN;
        if states <= limits::STATES && bytes <= limits::LAYERS_BYTES {
            return Ok(());
        }
        let message = format!(
            "this question needs more than {} states (square, enemies left, targets left) or {} MiB; \
             use fewer targets, or capture only targets",
            limits::STATES,
            limits::LAYERS_BYTES >> 20
        );
        Err(Error::limit(Input::Captures, message))
    }

    /// Takes the states that were met before out of `group`, and reports where the others can move.
    fn expand(&mut self, group: &mut Group, mut report: impl FnMut(Group)) -> Result<()> {
        let Group { progress, squares } = *group;
        let seen = self.seen.entry(progress).or_default();
        self.held -= u64::from((squares & *seen).len());
        group.squares = squares & !*seen;
        *seen |= squares;

        let turn = self.puzzle.lone_turn(progress);
        let reached = turn.reach(group.squares) & (!*seen | self.unjudged);
        self.puzzle
            .meter
            .spend(WORK_PER_GROUP + WORK_PER_LANDING * u64::from(reached.len()))?;
        let mut squares = Bitboard::EMPTY;
        for to in reached.squares() {
            match turn.land(to)? {
                Some(same) if same == progress => squares |= Bitboard::of(to),
                Some(progress) => {
                    *seen |= Bitboard::of(to);
                    report(Group {
                        progress,
                        squares: Bitboard::of(to),
                    });
                }
                None => *seen |= Bitboard::of(to) & !self.arrivals,
            }
        }
        if squares.any() {
            report(Group { progress, squares });
        }
        Ok(())
    }

    /// From the goal backwards, drops each state that has no move to one kept in the next layer.
    fn keep_shortest_routes(&mut self) -> Result<()> {
        self.seen = FxHashMap::default();
        for depth in (1..self.by_distance.len()).rev() {
            let (before, after) = self.by_distance.split_at_mut(depth);
            let (layer, next) = (&mut before[depth - 1], &after[0]);
            let useful = next
                .iter()
                .fold(Bitboard::EMPTY, |all, group| all | group.squares);
            for group in layer.iter_mut() {
                let turn = self.puzzle.lone_turn(group.progress);
                let reached = turn.reach(group.squares) & useful;
                self.puzzle
                    .meter
                    .spend(WORK_PER_GROUP + 2 * WORK_PER_LANDING * u64::from(reached.len()))?;
                let mut onward = Bitboard::EMPTY;
                for to in reached.squares() {
                    if let Some(progress) = turn.land(to)? {
                        onward |= squares_of(next, progress) & Bitboard::of(to);
                    }
                }
                group.squares = turn.reach_back(onward) & group.squares;
            }
            layer.retain(|group| { group.squares }.any());
            layer.shrink_to_fit();
        }
        Ok(())
    }
}

fn squares_of(layer: &[Group], progress: Progress) -> Bitboard {
    let found = layer.binary_search_by_key(&progress, |group| group.progress);
    found.map_or(Bitboard::EMPTY, |index| layer[index].squares)
}

/// One group for each progress, sorted.
fn merged(mut groups: Vec<Group>) -> Vec<Group> {
    groups.sort_unstable_by_key(|group| group.progress);
    groups.dedup_by(|group, kept| {
        let same = { group.progress } == { kept.progress };
        if same {
            kept.squares = group.squares | kept.squares;
        }
        same
    });
    groups
}
