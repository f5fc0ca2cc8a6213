//! Walls drawn as rows of `.` and `#`, the top row first.

use std::borrow::Cow;

use crate::board::{Bitboard, Board, Size, Square, Tiles};
use crate::error::{Error, Input, Result};
use crate::limits;

const FREE: u8 = b'.';
const WALL: u8 = b'#';

impl Board {
    /// A board drawn as rows of `.` (free) and `#` (wall), the top row first. The cells may have
    /// spaces between them, and a single entry may hold all the rows, with line breaks.
    ///
    /// # Errors
    /// If there is no row, the rows differ in length or hold another letter, or a side is above
    /// 4,096.
    pub fn from_grid(rows: &[impl AsRef<str>]) -> Result<Self> {
        if let [text] = rows
            && text.as_ref().trim().contains(['\n', '\r'])
        {
            let text = text.as_ref().trim().replace("\r\n", "\n");
            let rows = text
                .split(['\n', '\r'])
                .take(limits::SEARCH_BOARD.side as usize + 1);
            return board_of_rows(&rows.collect::<Vec<_>>()).map_err(|error| error.at(Input::Grid));
        }
        board_of_rows(rows)
    }
}

fn board_of_rows(rows: &[impl AsRef<str>]) -> Result<Board> {
    let first = rows.first().map_or("", |row| row.as_ref().trim());
    let is_spaced = first.contains(char::is_whitespace);
    let size = size(&cells(first, is_spaced), rows.len())?;
    let mut free = Tiles::empty(size);
    for (index, row) in rows.iter().enumerate() {
        let row = cells(row.as_ref(), is_spaced);
        if row.len() != size.width() as usize {
            check_letters(&row, index)?;
            let (number, length, width) = (index + 1, row.len(), size.width());
            let message = format!(
                "row {number} of the grid has {length} squares and the first has {width}; make them equal"
            );
            return Err(Error::invalid(Input::GridRow(index), message));
        }
        let y = size.height() - 1 - index as u32;
        let first_tile = free.layout.tile(Square::new(0, y));
        if !pack_row(row.as_bytes(), y % 8, &mut free.bits[first_tile..]) {
            check_letters(&row, index)?;
        }
    }
    Ok(Board::with_free_squares(size, free))
}

/// A row without the spaces that part its cells. Where only some are parted, a space may be meant
/// as a free square, so it is kept and then refused.
fn cells(row: &str, is_spaced: bool) -> Cow<'_, str> {
    if is_spaced && row.split_whitespace().all(|cell| cell.chars().count() == 1) {
        return row.split_whitespace().collect();
    }
    row.trim().into()
}

fn size(first_row: &str, rows: usize) -> Result<Size> {
    if first_row.is_empty() {
        let message =
            "the grid is empty; give rows of `.` (free) and `#` (wall), the top one first";
        return Err(Error::invalid(Input::Grid, message));
    }
    // A letter of several bytes would make the width wrong.
    check_letters(first_row, 0)?;
    let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
    let (width, height) = (side(first_row.len()), side(rows));
    let limit = limits::SEARCH_BOARD.check(width, height);
    limit.map_err(|error| error.at(Input::Grid))?;
    Size::new(width, height)
}

/// Writes a row into line `line` of `tiles`, and says whether all its letters were known.
fn pack_row(row: &[u8], line: u32, tiles: &mut [Bitboard]) -> bool {
    let (chunks, rest) = row.as_chunks::<8>();
    let mut last = [WALL; 8];
    last[..rest.len()].copy_from_slice(rest);

    let mut strange = 0;
    let mut pack = |chunk: [u8; 8]| {
        let (free, wrong) = pack_eight(chunk);
        strange |= wrong;
        Bitboard(free << (line * 8))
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
    let number = index + 1;
    let message = format!(
        "character {column} of row {number} of the grid is {letter:?}, which could mean either; \
         use `.` (free) or `#` (wall)"
    );
    Err(Error::invalid(Input::GridRow(index), message))
}
