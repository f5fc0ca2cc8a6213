//! Walls drawn as rows of `.` and `#`, the top row first.

use super::{Size, Square, Tiles};
use crate::error::{Error, Result};
use crate::limits;

const FREE: u8 = b'.';
const WALL: u8 = b'#';

/// The size that the first row and the number of rows give.
pub(crate) fn size(rows: &[impl AsRef<str>]) -> Result<Size> {
    let width = rows.first().map_or(0, |row| row.as_ref().trim().len());
    if width == 0 {
        let message =
            "the grid is empty; give rows of `.` (free) and `#` (wall), the top one first";
        return Err(Error::invalid("/grid", message));
    }
    // A letter of several bytes would make the width wrong.
    check_letters(rows[0].as_ref().trim(), 0)?;
    let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
    let (width, height) = (side(width), side(rows.len()));
    let limit = limits::SEARCH_BOARD.check(width, height);
    limit.map_err(|error| error.at("/grid"))?;
    Size::new(width, height)
}

/// The squares without a wall.
pub(super) fn free_squares(rows: &[impl AsRef<str>], size: Size) -> Result<Tiles> {
    let mut free = Tiles::empty(size);
    for (index, row) in rows.iter().enumerate() {
        let row = row.as_ref().trim();
        if row.len() != size.width() as usize {
            check_letters(row, index)?;
            let (length, width) = (row.len(), size.width());
            let message = format!(
                "this row of the grid has {length} squares and the first has {width}; make them equal"
            );
            return Err(Error::invalid(format_args!("/grid/{index}"), message));
        }
        let y = size.height() - 1 - index as u32;
        let first_tile = free.layout.tile(Square::new(0, y));
        if !pack_row(row.as_bytes(), y % 8, &mut free.bits[first_tile..]) {
            check_letters(row, index)?;
        }
    }
    Ok(free)
}

/// Writes a row into line `line` of `tiles`, and says whether all its letters were known.
fn pack_row(row: &[u8], line: u32, tiles: &mut [u64]) -> bool {
    let (chunks, rest) = row.as_chunks::<8>();
    let mut last = [WALL; 8];
    last[..rest.len()].copy_from_slice(rest);

    let mut strange = 0;
    let mut pack = |chunk: [u8; 8]| {
        let (free, wrong) = pack_eight(chunk);
        strange |= wrong;
        free << (line * 8)
    };
    for (tile, &chunk) in tiles.iter_mut().zip(chunks) {
        *tile |= pack(chunk);
    }
    tiles[chunks.len()] |= pack(last);
    strange == 0
}

/// A bit for each free square of eight, and a number that is 0 if all the letters are known.
/// Letter by letter, reading a large grid would take longer than searching it.
#[inline]
fn pack_eight(letters: [u8; 8]) -> (u64, u64) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const GATHER_INTO_TOP_BYTE: u64 = 0x0102_0408_1020_4080;
    let letters = u64::from_le_bytes(letters);
    // `#` is odd and `.` is even.
    let free = !letters & EACH_BYTE;
    let expected = EACH_BYTE * u64::from(WALL) + free * u64::from(FREE - WALL);
    let packed = free.wrapping_mul(GATHER_INTO_TOP_BYTE) >> 56;
    (packed, letters ^ expected)
}

fn check_letters(row: &str, index: usize) -> Result<()> {
    let known = |letter: char| letter == char::from(FREE) || letter == char::from(WALL);
    let Some((column, letter)) = (1..).zip(row.chars()).find(|&(_, letter)| !known(letter)) else {
        return Ok(());
    };
    let message = format!(
        "character {column} of this row of the grid is {letter:?}; use `.` (free) or `#` (wall)"
    );
    Err(Error::invalid(format_args!("/grid/{index}"), message))
}
