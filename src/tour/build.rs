//! Builds a tour that is known to exist.
//!
//! A small core around the start is solved by search. The rest of the board falls into blocks
//! with a side of 4, which are covered by fixed patterns and joined to the core.

use std::collections::HashMap;

use fastrand::Rng;

use super::block::Block;
use super::links::{Links, is_knight_move};
use crate::board::{Size, Square};
use crate::budget::Meter;
use crate::error::Result;

const BLOCK: u32 = 4;

/// A run of columns or of rows.
#[derive(Clone, Copy, PartialEq)]
struct Span {
    start: u32,
    length: u32,
}

impl Span {
    /// The core's part of a side: it holds `at`, and leaves whole blocks before and after it.
    fn core(side: u32, at: u32, least: u32) -> Self {
        let length = if side < least {
            side
        } else {
            least + (side - least) % BLOCK
        };
        let start = (at / BLOCK * BLOCK).min(side - length);
        Self { start, length }
    }

    fn end(self) -> u32 {
        self.start + self.length
    }

    /// This span and the blocks that fill the rest of the side.
    fn with_blocks(self, side: u32) -> impl Iterator<Item = Self> {
        let before = (0..self.start).step_by(BLOCK as usize);
        let after = (self.end()..side).step_by(BLOCK as usize);
        let blocks = before.chain(after).map(|start| Self {
            start,
            length: BLOCK,
        });
        blocks.chain([self])
    }
}

pub(super) fn tour(
    size: Size,
    from: Square,
    closed: bool,
    meter: &Meter<'_>,
) -> Result<Vec<Square>> {
    // The least cores that have a tour from every start that the larger boards allow.
    let narrow = size.height() == 3;
    let columns = Span::core(size.width(), from.x, if narrow { 9 } else { 5 });
    let rows = Span::core(size.height(), from.y, 5);
    let mut rng = Rng::with_seed(0);
    // Should a core not join up with its surroundings, the next one is different.
    loop {
        meter.spend(2 * size.area())?;
        let mut links = Links::new(size);
        solve_core(&mut links, (columns, rows), from, closed, &mut rng, meter)?;
        if narrow {
            splice_blocks(&mut links, size, columns, &mut rng, meter)?;
        } else {
            cover_blocks(&mut links, size, (columns, rows), meter)?;
            links.join_strands(from, meter)?;
        }
        let mut path = Vec::with_capacity(size.area() as usize);
        path.extend(links.strand(from));
        if is_tour(&path, size, closed) {
            return Ok(path);
        }
    }
}

/// That the blocks always join up is not proved, so every tour is checked before it is given.
fn is_tour(path: &[Square], size: Size, closed: bool) -> bool {
    let mut visited = vec![false; size.area() as usize];
    let mut is_new = |&square: &Square| !std::mem::replace(&mut visited[size.index(square)], true);
    path.len() as u64 == size.area()
        && path.iter().all(&mut is_new)
        && path.array_windows().all(|&[a, b]| is_knight_move(a, b))
        && (!closed || is_knight_move(path[0], path[path.len() - 1]))
}

fn placed(square: Square, columns: Span, rows: Span) -> Square {
    Square::new(columns.start + square.x, rows.start + square.y)
}

fn solve_core(
    links: &mut Links,
    (columns, rows): (Span, Span),
    from: Square,
    closed: bool,
    rng: &mut Rng,
    meter: &Meter<'_>,
) -> Result<()> {
    let core = Block::new(Size::new(columns.length, rows.length)?);
    // A cycle passes through every start, and is found soonest from a corner.
    let start = if closed {
        Square::new(0, 0)
    } else {
        Square::new(from.x - columns.start, from.y - rows.start)
    };
    let path = core.path(
        start,
        |end| !closed || is_knight_move(end, start),
        rng,
        meter,
    )?;
    let mut path: Vec<Square> = path
        .into_iter()
        .map(|square| placed(square, columns, rows))
        .collect();
    path.extend(closed.then_some(path[0]));
    links.link_path(&path);
    Ok(())
}

fn cover_blocks(
    links: &mut Links,
    size: Size,
    core: (Span, Span),
    meter: &Meter<'_>,
) -> Result<()> {
    let mut covers = HashMap::new();
    for rows in core.1.with_blocks(size.height()) {
        meter.spend(u64::from(size.width()))?;
        for columns in core
            .0
            .with_blocks(size.width())
            .filter(|&columns| (columns, rows) != core)
        {
            let shape = Size::new(columns.length, rows.length)?;
            let cover = covers
                .entry(shape)
                .or_insert_with(|| Block::new(shape).cycle_cover());
            for &(a, b) in cover.iter() {
                links.link(placed(a, columns, rows), placed(b, columns, rows));
            }
        }
    }
    Ok(())
}

/// Three rows cannot be covered by cycles of a block. Instead, working outwards from the core, a
/// path over the next block takes the place of the move that leaves a corner of the last one.
fn splice_blocks(
    links: &mut Links,
    size: Size,
    core: Span,
    rng: &mut Rng,
    meter: &Meter<'_>,
) -> Result<()> {
    let (first, last) = (Square::new(0, 1), Square::new(0, 2));
    let detour = Block::new(Size::new(BLOCK, 3)?).path(first, |end| end == last, rng, meter)?;
    let rightwards = (core.end() - 1..size.width() - 1)
        .step_by(BLOCK as usize)
        .map(|edge| (edge, 1));
    let leftwards = (1..=core.start)
        .rev()
        .step_by(BLOCK as usize)
        .map(|edge| (edge, -1));
    for (edge, outwards) in rightwards.chain(leftwards) {
        for mirrored in [false, true] {
            let at = |beyond: i32, y: u32| {
                Square::new(
                    edge.wrapping_add_signed(outwards * beyond),
                    if mirrored { 2 - y } else { y },
                )
            };
            let (inner, corner) = (at(-1, 2), at(0, 0));
            if links.linked(corner).any(|square| square == inner) {
                let over_block = detour
                    .iter()
                    .map(|square| at(1 + square.x as i32, square.y));
                let path: Vec<Square> = [inner]
                    .into_iter()
                    .chain(over_block)
                    .chain([corner])
                    .collect();
                links.unlink(inner, corner);
                links.link_path(&path);
                break;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_refuses_whatever_is_no_tour() {
        let (size, from) = (Size::new(5, 5).unwrap(), Square::new(0, 0));
        let open = tour(size, from, false, &crate::Budget::unlimited().meter()).unwrap();
        assert!(is_tour(&open, size, false));
        assert!(!is_tour(&open, size, true));
        assert!(!is_tour(&open[1..], size, false));
        let (mut broken, mut repeating) = (open.clone(), open);
        broken.swap(3, 4);
        repeating[24] = repeating[22];
        assert!(!is_tour(&broken, size, false) && !is_tour(&repeating, size, false));
    }
}
