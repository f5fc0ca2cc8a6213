//! Retrograde analysis: the distance to the goal from every state.
//!
//! No move leads to a lesser `Progress`, so the rows of the table, one for each, are filled from
//! the last to the first. In each, a breadth-first search runs backwards from the landings that
//! make progress, and each of those joins it at the distance that is left after it.

use std::cmp::Reverse;

use super::layers::Layers;
use crate::board::{Bitboard, Region, Square};
use crate::error::{Result, none_if_over_limit};
use crate::rules::{Progress, Puzzle, State, Turn};
use crate::search::bfs::WholeBoardBfs;
use crate::search::routes::ShortestRoutes;

const NO_ROUTE: u32 = u32::MAX;

pub(in crate::search) struct Table<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    /// Each unsolved progress that has a row, sorted.
    pub(super) progress: Vec<Progress>,
    /// The rows, with an entry for each square.
    pub(super) entries: Vec<u32>,
}

/// The landings that make progress, each with the distance left after it. The nearest is last.
struct Exits(Vec<(u32, Square)>);

impl Exits {
    /// The exits with `remaining` moves left. If the search has died out, it skips to the next.
    fn joining(&mut self, remaining: &mut u32, has_died_out: bool) -> impl Iterator<Item = Square> {
        if has_died_out && let Some(&(nearest, _)) = self.0.last() {
            *remaining = nearest;
        }
        let remaining = *remaining;
        std::iter::from_fn(move || Some(self.0.pop_if(|exit| exit.0 == remaining)?.1))
    }
}

impl<'a> Table<'a> {
    /// `None` if free captures make the states too many. Finding that out is charged as work.
    pub fn if_it_fits(puzzle: &'a Puzzle<'a>) -> Result<Option<Self>> {
        none_if_over_limit(Self::new(puzzle))
    }

    pub fn new(puzzle: &'a Puzzle<'a>) -> Result<Self> {
        let (setup, meter) = (puzzle.setup, puzzle.meter);
        let progress: Vec<Progress> = if puzzle.has_free_captures() {
            Layers::new(puzzle, puzzle.start()).into_all_progress()?
        } else {
            puzzle.progress_by_targets().collect()
        };
        let entries = progress.len() as u64 * setup.size().area();
        meter.spend(entries / 4)?;
        let entries = vec![NO_ROUTE; entries as usize];
        let mut table = Self {
            puzzle,
            progress,
            entries,
        };

        let rows = (0..table.progress.len()).rev();
        if setup.size().is_small() {
            rows.into_iter()
                .try_for_each(|row| table.fill_by_bitboards(row))?;
        } else {
            let free = setup.board.free_in(Region::whole(setup.size()));
            let backwards = setup.movement.reversed();
            let fresh = WholeBoardBfs::new(setup.size(), &free, &backwards, meter)?;
            rows.into_iter()
                .try_for_each(|row| table.fill_by_search(row, fresh.clone()))?;
        }
        Ok(table)
    }

    /// The fewest moves to the goal from a `state` that the puzzle can reach.
    #[inline]
    pub fn remaining(&self, state: State) -> Option<u32> {
        self.look_up(state.progress(), state.at())
    }

    pub fn routes(&self, start: State) -> Option<ShortestRoutes<'_>> {
        let is_on_route = |state: State, left: u32| self.remaining(state) == Some(left);
        let distance = self.remaining(start)?;
        let routes = ShortestRoutes::new(self.puzzle, start, distance, is_on_route);
        Some(routes.with_quick_count(move || self.count_in_words(start, distance)))
    }

    /// A solved progress has no row.
    #[inline]
    pub(super) fn row(&self, progress: Progress) -> Option<usize> {
        // Mostly there is just one row for each number.
        let guess = progress.collected_number();
        if self.progress.get(guess) == Some(&progress) {
            return Some(guess);
        }
        self.progress.binary_search(&progress).ok()
    }

    #[inline]
    fn look_up(&self, progress: Progress, at: Square) -> Option<u32> {
        if self.puzzle.is_solved(progress) {
            return Some(0);
        }
        Some(self.entries[self.entry(self.row(progress)?, at)])
            .filter(|&remaining| remaining != NO_ROUTE)
    }

    #[inline]
    pub(super) fn entry(&self, row: usize, square: Square) -> usize {
        let size = self.puzzle.setup.size();
        row * size.area() as usize + size.index(square)
    }

    /// Of `squares`, the exits, and those on which a landing is forbidden or makes progress.
    fn survey(
        &self,
        turn: &Turn<'_>,
        progress: Progress,
        squares: impl Iterator<Item = Square>,
    ) -> Result<(Exits, Bitboard)> {
        let (mut exits, mut no_stay) = (Vec::new(), Bitboard::EMPTY);
        for at in squares {
            self.puzzle.meter.spend(1)?;
            let after = turn.land(at)?;
            if after != Some(progress) {
                no_stay |= Bitboard::of(at);
                exits.extend(after.and_then(|after| Some((self.look_up(after, at)?, at))));
            }
        }
        exits.sort_unstable_by_key(|&(remaining, _)| Reverse(remaining));
        Ok((Exits(exits), no_stay))
    }

    /// On one bitboard, holds the squares on which a landing may be forbidden or make progress. Without
    /// pieces, those are only the targets.
    #[inline]
    pub(super) fn eventful(&self, progress: Progress) -> Bitboard {
        if self.puzzle.setup.board.has_position() {
            return !Bitboard::EMPTY;
        }
        self.puzzle.goal.due_on_bitboard(progress)
    }

    fn fill_by_bitboards(&mut self, row: usize) -> Result<()> {
        let (puzzle, progress) = (self.puzzle, self.progress[row]);
        let turn = puzzle.lone_turn(progress);
        let (mut exits, no_stay) =
            self.survey(&turn, progress, self.eventful(progress).squares())?;
        let (mut front, mut known, mut remaining) = (Bitboard::EMPTY, Bitboard::EMPTY, 0);
        loop {
            front |= exits.joining(&mut remaining, front.is_empty()).collect();
            if front.is_empty() {
                return Ok(());
            }
            puzzle.meter.spend(4)?;
            let fresh = turn.reach_back(front) & !known;
            remaining += 1;
            for square in fresh.squares() {
                let entry = self.entry(row, square);
                self.entries[entry] = remaining;
            }
            // A square of `no_stay` gets a distance, since the mover may start there. But no move of
            // this row lands on it, so the search does not go on from it.
            (front, known) = (fresh & !no_stay, known | fresh);
        }
    }

    fn fill_by_search(&mut self, row: usize, mut search: WholeBoardBfs<'_>) -> Result<()> {
        let (puzzle, progress) = (self.puzzle, self.progress[row]);
        let (mut exits, _) = self.survey(
            &puzzle.lone_turn(progress),
            progress,
            puzzle.goal.due(progress),
        )?;
        if puzzle.goal.has_solid_targets() {
            puzzle
                .goal
                .due(progress)
                .for_each(|target| search.close(target));
        }
        let mut remaining = 0;
        loop {
            exits
                .joining(&mut remaining, search.has_died_out())
                .for_each(|exit| search.seed(exit));
            if search.has_died_out() {
                return Ok(());
            }
            remaining += 1;
            search.advance(puzzle.meter, |square| {
                let entry = self.entry(row, square);
                self.entries[entry] = remaining;
            })?;
        }
    }
}
