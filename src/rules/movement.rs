//! How pieces step: the definition that the rules use. The pawn's moves are in `pawn.rs`. Engines that
//! are written for one piece, in `search/walls_only/` and `search/bfs/`, also know that piece's steps.

#![expect(
    clippy::inline_always,
    reason = "inlining turns the steps of a chess piece into constants"
)]

use std::borrow::Cow;

use crate::board::{Bitboard, Piece, Role, Size, Square, Step};
use crate::error::{Error, Input, Result};
use crate::limits;

#[rustfmt::skip]
pub(crate) const KNIGHT_LEAPS: [Step; 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
#[rustfmt::skip]
const AROUND: [Step; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const STRAIGHT: [Step; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const DIAGONAL: [Step; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The steps of a piece, each as columns to the right and rows up.
///
/// ```
/// use knight_steps::{Board, Budget, Details, Goal, Movement, Rules, Setup, Size, min_steps};
///
/// let forwards = Movement::new(&[(1, 2), (2, 1)], &[])?;
/// assert!(!forwards.is_reversible());
/// let board = Board::open(Size::new(7, 7)?);
/// let setup = Setup::with_movement(&board, "a1".parse()?, forwards, Rules::default())?;
/// let counted = Details::default().count(true);
/// let answer = min_steps(&setup, &Goal::To("g7".parse()?), counted, &Budget::unlimited())?;
/// assert_eq!(answer.route().unwrap().path_count.as_ref().unwrap().to_u64(), Some(6));
/// # Ok::<(), knight_steps::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Movement {
    leaps: Cow<'static, [Step]>,
    rides: Cow<'static, [Step]>,
}

impl Movement {
    /// A piece with just these steps and no mirror images. A leap jumps whatever is between its
    /// ends. A ride repeats its step, and stops as a slide does.
    ///
    /// # Errors
    /// If there is no step, a step is `(0, 0)`, repeated in its list or longer than 1,000, or a
    /// list has more than 32.
    pub fn new(leaps: &[(i32, i32)], rides: &[(i32, i32)]) -> Result<Self> {
        if leaps.is_empty() && rides.is_empty() {
            let message =
                "the piece never moves; give a step in `leaps` or `rides`, such as [1, 2]";
            return Err(Error::invalid(Input::Piece, message));
        }
        Ok(Self {
            leaps: checked(leaps, Input::Leaps, Input::Leap)?,
            rides: checked(rides, Input::Rides, Input::Ride)?,
        })
    }

    /// That of a chess piece. A pawn has none: its moves depend on what stands before it.
    #[inline]
    pub(crate) const fn of_role(role: Role) -> Self {
        let (leaps, rides): (&[Step], &[Step]) = match role {
            Role::Knight => (&KNIGHT_LEAPS, &[]),
            Role::King => (&AROUND, &[]),
            Role::Queen => (&[], &AROUND),
            Role::Rook => (&[], &STRAIGHT),
            Role::Bishop => (&[], &DIAGONAL),
            Role::Pawn | Role::Fairy => (&[], &[]),
        };
        Self {
            leaps: Cow::Borrowed(leaps),
            rides: Cow::Borrowed(rides),
        }
    }

    #[inline]
    pub(crate) fn of(piece: Piece) -> Result<Self> {
        match piece {
            Piece::Leaper(a, b) => Self::leaper(a, b),
            _ => Ok(Self::of_role(Role::of(piece))),
        }
    }

    fn leaper(a: u32, b: u32) -> Result<Self> {
        if (a, b) == (0, 0) {
            let message = "the leaper [0, 0] never moves; make one of its numbers at least 1";
            return Err(Error::invalid(Input::Piece, message));
        }
        if a.max(b) > limits::LEAP {
            let message = format!("a leaper jumps at most {} squares each way", limits::LEAP);
            return Err(Error::limit(Input::Piece, message));
        }
        let (a, b) = (a as i32, b as i32);
        let mirrored = |(x, y): Step| [(x, y), (x, -y), (-x, y), (-x, -y)];
        let mut leaps = [mirrored((a, b)), mirrored((b, a))].concat();
        leaps.sort_unstable();
        leaps.dedup();
        Ok(Self {
            leaps: leaps.into(),
            rides: Cow::Borrowed(&[]),
        })
    }

    /// The jumps, sorted.
    #[must_use]
    pub fn leaps(&self) -> &[(i32, i32)] {
        &self.leaps
    }

    /// The steps that repeat, sorted.
    #[must_use]
    pub fn rides(&self) -> &[(i32, i32)] {
        &self.rides
    }

    /// Whether each step has its opposite, so that every move can be undone.
    #[must_use]
    pub fn is_reversible(&self) -> bool {
        let pairs_up = |steps: &[Step]| {
            steps
                .iter()
                .zip(steps.iter().rev())
                .all(|(a, b)| *a == (-b.0, -b.1))
        };
        pairs_up(&self.leaps) && pairs_up(&self.rides)
    }

    /// The movement that undoes each move of this one.
    pub(crate) fn reversed(&self) -> Self {
        let opposite = |steps: &[Step]| steps.iter().rev().map(|&(dx, dy)| (-dx, -dy)).collect();
        Self {
            leaps: opposite(&self.leaps),
            rides: opposite(&self.rides),
        }
    }

    /// Whether it only slides, from square to touching square and both ways along each line.
    pub(crate) fn is_slider(&self) -> bool {
        self.leaps.is_empty() && self.longest_step() == 1 && self.is_reversible()
    }

    /// The most columns or rows that one step crosses.
    pub(crate) fn longest_step(&self) -> u32 {
        let steps = self.leaps.iter().chain(&*self.rides);
        let lengths = steps.map(|&(dx, dy)| dx.unsigned_abs().max(dy.unsigned_abs()));
        lengths.max().unwrap_or(0)
    }

    /// Whether a ride goes the way of another step, so that the two may make the same move.
    pub(crate) fn has_overlaps(&self) -> bool {
        let agree = |(a, b): Step, (c, d): Step| a * d == b * c && a * c + b * d > 0;
        self.rides.iter().enumerate().any(|(index, &ride)| {
            let mut others = self.leaps.iter().chain(&self.rides[..index]);
            others.any(|&other| agree(ride, other))
        })
    }

    /// The squares of a board of `size` that one move from `from` ends on, where a ride ends on
    /// the first that `is_solid`. With overlaps, a square can come twice.
    #[inline]
    pub(crate) fn destinations(
        &self,
        size: Size,
        from: Square,
        is_solid: impl Fn(Square) -> bool + Copy,
    ) -> impl Iterator<Item = Square> {
        let leaps = self
            .leaps
            .iter()
            .filter_map(move |&leap| size.step(from, leap));
        leaps.chain((self.rides.iter()).flat_map(move |&step| ride(size, from, step, is_solid)))
    }

    /// The same on one bitboard, for many squares at once.
    pub(crate) fn reach(&self, from: Bitboard, open: Bitboard) -> Bitboard {
        Bitboard(leaps(&self.leaps, from).0 | rides(&self.rides, from, open).0)
    }
}

fn checked(
    steps: &[Step],
    whole: Input,
    entry: fn(usize) -> Input,
) -> Result<Cow<'static, [Step]>> {
    let list = whole.name();
    if steps.len() > limits::STEPS {
        let message = format!("`{list}` takes at most {} steps", limits::STEPS);
        return Err(Error::limit(whole, message));
    }
    for (index, &(dx, dy)) in steps.iter().enumerate() {
        let input = entry(index);
        if dx.unsigned_abs().max(dy.unsigned_abs()) > limits::LEAP {
            let message = format!("a step goes at most {} squares each way", limits::LEAP);
            return Err(Error::limit(input, message));
        } else if (dx, dy) == (0, 0) {
            return Err(Error::invalid(
                input,
                "the step [0, 0] goes nowhere; remove it",
            ));
        } else if steps[..index].contains(&(dx, dy)) {
            let message = format!("`{list}` has this step twice; remove one");
            return Err(Error::invalid(input, message));
        }
    }
    let mut sorted = steps.to_vec();
    sorted.sort_unstable();
    Ok(sorted.into())
}

/// The squares along `step`, up to and including the first that `is_solid`.
#[inline]
pub(super) fn ride(
    size: Size,
    from: Square,
    step: Step,
    is_solid: impl Fn(Square) -> bool,
) -> impl Iterator<Item = Square> {
    std::iter::successors(size.step(from, step), move |&square| {
        size.step(square, step).filter(|_| !is_solid(square))
    })
}

#[inline(always)]
const fn leaps(mut steps: &[Step], from: Bitboard) -> Bitboard {
    let mut reached = Bitboard::EMPTY;
    while let [step, rest @ ..] = steps {
        reached.0 |= from.shift(*step).0;
        steps = rest;
    }
    reached
}

#[inline(always)]
const fn rides(mut steps: &[Step], from: Bitboard, open: Bitboard) -> Bitboard {
    let mut reached = Bitboard::EMPTY;
    while let [step, rest @ ..] = steps {
        reached.0 |= from.fill(open, *step).shift(*step).0;
        steps = rest;
    }
    reached
}

/// `Movement::reach` for a chess piece, several times as fast.
#[inline(always)]
pub(super) const fn chess_reach(role: Role, from: Bitboard, open: Bitboard) -> Bitboard {
    match role {
        Role::Knight => leaps(&KNIGHT_LEAPS, from),
        Role::King => leaps(&AROUND, from),
        Role::Rook => rides(&STRAIGHT, from, open),
        Role::Bishop => rides(&DIAGONAL, from, open),
        Role::Queen => Bitboard(rides(&STRAIGHT, from, open).0 | rides(&DIAGONAL, from, open).0),
        Role::Pawn | Role::Fairy => Bitboard::EMPTY,
    }
}

/// What a chess piece reaches on an empty board, by the `Bitboard::index` of its square.
pub(super) const fn reach_table(role: Role) -> [Bitboard; 64] {
    let (mut table, mut index) = ([Bitboard::EMPTY; 64], 0);
    while index < 64 {
        table[index] = chess_reach(role, Bitboard(1 << index), Bitboard(u64::MAX));
        index += 1;
    }
    table
}

/// The squares strictly between two on one row, column or diagonal of a bitboard. Otherwise there are none.
#[inline]
pub(super) fn between(first: Square, second: Square) -> Bitboard {
    static TABLE: [[Bitboard; 64]; 64] = between_table();
    TABLE[Bitboard::index(first)][Bitboard::index(second)]
}

#[expect(clippy::large_stack_arrays, reason = "it runs at compile time")]
const fn between_table() -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut ray = 0;
    while ray < 64 * AROUND.len() {
        let (first, step) = (ray % 64, AROUND[ray / 64]);
        let mut crossed = Bitboard::EMPTY;
        let mut second = Bitboard(1 << first).shift(step);
        while second.0 != 0 {
            table[first][second.0.trailing_zeros() as usize] = crossed;
            crossed.0 |= second.0;
            second = second.shift(step);
        }
        ray += 1;
    }
    table
}

/// The squares behind `second` as seen from `first`, if the two are on one row, column or diagonal.
#[inline]
pub(crate) fn beyond(first: Square, second: Square) -> Bitboard {
    static TABLE: [[Bitboard; 64]; 64] = beyond_table();
    TABLE[Bitboard::index(first)][Bitboard::index(second)]
}

#[expect(clippy::large_stack_arrays, reason = "it runs at compile time")]
const fn beyond_table() -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut ray = 0;
    while ray < 64 * AROUND.len() {
        let (first, step) = (ray % 64, AROUND[ray / 64]);
        let mut second = Bitboard(1 << first).shift(step);
        while second.0 != 0 {
            table[first][second.0.trailing_zeros() as usize] =
                rides(&[step], second, Bitboard(u64::MAX));
            second = second.shift(step);
        }
        ray += 1;
    }
    table
}
