//! A board covered by strands, which are cycles and at most one path, and how to join them.

use crate::board::{Size, Square};
use crate::budget::Meter;
use crate::error::Result;
use crate::rules::KNIGHT_LEAPS;

const NONE: Square = Square::new(u32::MAX, u32::MAX);
const UNNAMED: u32 = u32::MAX;

pub(super) fn is_knight_move(a: Square, b: Square) -> bool {
    a.x.abs_diff(b.x) * a.y.abs_diff(b.y) == 2
}

/// For each square, the two that come before and after it.
pub(super) struct Links {
    size: Size,
    of: Vec<[Square; 2]>,
}

impl Links {
    pub fn new(size: Size) -> Self {
        let of = vec![[NONE; 2]; size.area() as usize];
        Self { size, of }
    }

    fn replace(&mut self, square: Square, old: Square, new: Square) {
        let links = &mut self.of[self.size.index(square)];
        links[usize::from(links[0] != old)] = new;
    }

    pub fn link(&mut self, a: Square, b: Square) {
        self.replace(a, NONE, b);
        self.replace(b, NONE, a);
    }

    pub fn unlink(&mut self, a: Square, b: Square) {
        self.replace(a, b, NONE);
        self.replace(b, a, NONE);
    }

    pub fn link_path(&mut self, path: &[Square]) {
        for pair in path.windows(2) {
            self.link(pair[0], pair[1]);
        }
    }

    pub fn linked(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        self.of[self.size.index(square)]
            .into_iter()
            .filter(|&other| other != NONE)
    }

    /// The strand of `from`, which is on a cycle or at an end of the path.
    pub fn strand(&self, from: Square) -> impl Iterator<Item = Square> {
        let mut previous = NONE;
        std::iter::successors(Some(from), move |&at| {
            let next = self.linked(at).find(|&next| next != previous);
            previous = at;
            next.filter(|&next| next != from)
        })
    }

    /// Joins strands wherever two have moves ab and cd that can give way to ac and bd. That keeps
    /// the ends of the path, of which `from` is one if there is a path.
    pub fn join_strands(&mut self, from: Square, meter: &Meter<'_>) -> Result<()> {
        let mut strands = Strands::of(self, from, meter)?;
        for y in 0..self.size.height() {
            meter.spend(4 * u64::from(self.size.width()))?;
            for a in (0..self.size.width()).map(|x| Square::new(x, y)) {
                for step in KNIGHT_LEAPS {
                    let Some(c) = self.size.step(a, step) else {
                        continue;
                    };
                    let (ours, theirs) = (
                        strands.find(self.size.index(a)),
                        strands.find(self.size.index(c)),
                    );
                    if ours != theirs && self.swap_in(a, c) {
                        strands.joined_to[ours.max(theirs) as usize] = ours.min(theirs);
                    }
                }
            }
        }
        Ok(())
    }

    fn swap_in(&mut self, a: Square, c: Square) -> bool {
        let mut pairs = self
            .linked(a)
            .flat_map(|b| self.linked(c).map(move |d| (b, d)));
        let Some((b, d)) = pairs.find(|&(b, d)| is_knight_move(b, d)) else {
            return false;
        };
        drop(pairs);
        self.unlink(a, b);
        self.unlink(c, d);
        self.link(a, c);
        self.link(b, d);
        true
    }
}

/// Which squares are on one strand, as a union-find.
struct Strands {
    of_square: Vec<u32>,
    joined_to: Vec<u32>,
}

impl Strands {
    fn of(links: &Links, from: Square, meter: &Meter<'_>) -> Result<Self> {
        let size = links.size;
        let mut of_square = vec![UNNAMED; links.of.len()];
        let mut joined_to = Vec::new();
        let by_rows =
            (0..size.height()).flat_map(|y| (0..size.width()).map(move |x| Square::new(x, y)));
        for first in std::iter::once(from).chain(by_rows) {
            meter.spend(1)?;
            if of_square[size.index(first)] == UNNAMED {
                let strand = joined_to.len() as u32;
                joined_to.push(strand);
                for square in links.strand(first) {
                    of_square[size.index(square)] = strand;
                }
            }
        }
        Ok(Self {
            of_square,
            joined_to,
        })
    }

    fn find(&mut self, square: usize) -> u32 {
        let mut strand = self.of_square[square];
        while self.joined_to[strand as usize] != strand {
            let grandparent = self.joined_to[self.joined_to[strand as usize] as usize];
            self.joined_to[strand as usize] = grandparent;
            strand = grandparent;
        }
        strand
    }
}
