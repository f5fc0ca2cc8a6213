//! Sets of squares of an 8 x 8 area as the bits of a `u64`: bit 0 is a1, bit 7 is h1.

#![expect(
    clippy::inline_always,
    reason = "the steps are mostly constants, and only inlining folds the branches on them"
)]

use super::{Piece, Square, Step};

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The bit of `square` within its 8 x 8 area.
#[inline]
pub(crate) const fn bit(square: Square) -> u64 {
    1 << (square.y % 8 * 8 + square.x % 8)
}

#[inline]
pub(crate) fn of(squares: impl Iterator<Item = Square>) -> u64 {
    squares.fold(0, |bits, square| bits | bit(square))
}

#[inline]
pub(crate) fn squares(mut bits: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(Square::new(index % 8, index / 8))
    })
}

pub(crate) fn sorted_squares(bits: u64) -> Vec<Square> {
    let mut sorted: Vec<Square> = squares(bits).collect();
    sorted.sort_unstable();
    sorted
}

/// The bottom left corner, of at most 8 squares each way.
pub(crate) fn rectangle(width: u32, height: u32) -> u64 {
    shift(
        u64::MAX,
        (width.min(8) as i32 - 8, height.min(8) as i32 - 8),
    )
}

/// Moves every square by a step. What leaves the area is dropped, so nothing wraps round an edge.
#[inline(always)]
pub(crate) const fn shift(bits: u64, (dx, dy): Step) -> u64 {
    if dx.abs() > 7 || dy.abs() > 7 {
        return 0;
    }
    let columns: u8 = if dx >= 0 { 0xFF >> dx } else { 0xFF << -dx };
    let kept = bits & (columns as u64 * FIRST_COLUMN);
    let by = dy * 8 + dx;
    if by >= 0 { kept << by } else { kept >> -by }
}

/// `bits`, and the `open` squares that they reach by sliding over `open` squares in one direction.
#[inline(always)]
pub(crate) const fn fill(mut bits: u64, mut open: u64, (dx, dy): Step) -> u64 {
    bits |= open & shift(bits, (dx, dy));
    open &= shift(open, (dx, dy));
    bits |= open & shift(bits, (2 * dx, 2 * dy));
    open &= shift(open, (2 * dx, 2 * dy));
    bits | open & shift(bits, (4 * dx, 4 * dy))
}

/// The squares `dx` columns to either side and `dy` rows up or down from any of `bits`.
#[inline(always)]
const fn mirrored_leaps(bits: u64, dx: i32, dy: i32) -> u64 {
    let across = shift(bits, (dx, 0)) | shift(bits, (-dx, 0));
    shift(across, (0, dy)) | shift(across, (0, -dy))
}

/// The squares that slides both ways along a line reach, up to the first that is not `open`.
#[inline(always)]
const fn slides(bits: u64, open: u64, (dx, dy): Step) -> u64 {
    shift(fill(bits, open, (dx, dy)), (dx, dy)) | shift(fill(bits, open, (-dx, -dy)), (-dx, -dy))
}

/// The squares that `piece` attacks from any of `bits`, where it slides over `open` squares only.
#[inline(always)]
pub(crate) fn attacks(piece: Piece, bits: u64, open: u64) -> u64 {
    let straight = || slides(bits, open, (1, 0)) | slides(bits, open, (0, 1));
    let diagonal = || slides(bits, open, (1, 1)) | slides(bits, open, (1, -1));
    match piece {
        Piece::Knight => mirrored_leaps(bits, 1, 2) | mirrored_leaps(bits, 2, 1),
        Piece::King => {
            mirrored_leaps(bits, 1, 1) | mirrored_leaps(bits, 1, 0) | mirrored_leaps(bits, 0, 1)
        }
        Piece::Queen => straight() | diagonal(),
        Piece::Rook => straight(),
        Piece::Bishop => diagonal(),
        Piece::Leaper(a, b) => {
            mirrored_leaps(bits, a as i32, b as i32) | mirrored_leaps(bits, b as i32, a as i32)
        }
    }
}
