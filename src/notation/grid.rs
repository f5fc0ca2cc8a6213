//! Walls drawn as rows of `.` and `#`, the top row first.

use std::borrow::Cow;

use crate::board::{Bitboard, Board, Size, Square, Tiles};
use crate::error::{Error, Input, Result};
use crate::limits;

const FREE: u8 = b'.';
const WALL: u8 = b'#';
/// A grid draws all its walls with one of these.
const WALLS: [char; 4] = ['#', 'X', '*', '@'];
/// The letters of the start, and those of the end.
const MARKS: [(&str, &str); 2] = [("start", "SK"), ("end", "ETG")];

/// A board, with the squares that its grid marks.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkedGrid {
    /// The marked squares are free on it.
    pub board: Board,
    /// The square of `S` or `K`.
    pub from: Option<Square>,
    /// The square of `E`, `T` or `G`.
    pub to: Option<Square>,
}

impl MarkedGrid {
    /// Reads rows of `.` (free) and `#` (wall), the top row first, which may mark one start and one end. The
    /// walls may all be `X`, `*` or `@` instead, and the cells may have spaces between them. A single entry may
    /// hold all the rows, with line breaks.
    ///
    /// # Errors
    /// If there is no row, the rows differ in length or hold another letter, a start or an end is marked
    /// twice, or a side is above 4,096.
    pub fn new(rows: &[impl AsRef<str>]) -> Result<Self> {
        if let [text] = rows
            && text.as_ref().trim().contains(['\n', '\r'])
        {
            let text = text.as_ref().replace("\r\n", "\n");
            let is_blank = |row: &&str| row.trim().is_empty();
            let rows = text.split(['\n', '\r']).skip_while(is_blank);
            let filled = text.trim().split(['\n', '\r']).count();
            let rows = rows.take(filled.min(limits::SEARCH_BOARD.side as usize + 1));
            return read_rows(&rows.collect::<Vec<_>>()).map_err(|error| error.at(Input::Grid));
        }
        read_rows(rows)
    }
}

/// Spaces around a row are ignored. But where the rows have one length and start with different numbers
/// of spaces, those may be cells, and ignoring them would shift the rows against each other.
fn refuse_blank_cells(rows: &[impl AsRef<str>]) -> Result<()> {
    let indent = |row: &str| {
        row.chars()
            .take_while(|letter| letter.is_whitespace())
            .count()
    };
    let Some(first) = rows.first().map(AsRef::as_ref) else {
        return Ok(());
    };
    let first_indent = indent(first);
    let Some(index) = rows
        .iter()
        .position(|row| indent(row.as_ref()) != first_indent)
    else {
        return Ok(());
    };
    let width = first.chars().count();
    if rows.iter().any(|row| row.as_ref().chars().count() != width) {
        return Ok(());
    }
    let message = format!(
        "rows 1 and {} of the grid start with different numbers of spaces, which could be cells; draw a free square as `.`",
        index + 1
    );
    Err(Error::invalid(Input::GridRow(index), message))
}

fn read_rows(rows: &[impl AsRef<str>]) -> Result<MarkedGrid> {
    refuse_blank_cells(rows)?;
    let first = rows.first().map_or("", |row| row.as_ref().trim());
    let is_spaced = first.contains(char::is_whitespace);
    let size = size(&cells(first, is_spaced), rows.len())?;
    let (mut free, mut marked, mut wall) = (Tiles::empty(size), [None; 2], None);
    for (index, row) in rows.iter().enumerate() {
        let (row, y) = (
            cells(row.as_ref(), is_spaced),
            size.height() - 1 - index as u32,
        );
        let refuse = |message: String| Err(Error::invalid(Input::GridRow(index), message));
        let (number, width) = (index + 1, size.width() as usize);
        let tiles = &mut free.bits[free.layout.tile(Square::new(0, y))..];
        let is_plain = row.len() == width && wall.is_none_or(|wall| wall == '#');
        if is_plain && pack_row(row.as_bytes(), y % 8, tiles) {
            continue;
        }

        let first_wall = || {
            rows.iter()
                .find_map(|row| row.as_ref().chars().find(|letter| WALLS.contains(letter)))
        };
        let wall = *wall.get_or_insert_with(|| first_wall().unwrap_or('#'));
        let mut plain = Vec::with_capacity(width);
        for (x, letter) in (0..).zip(row.chars()) {
            plain.push(if letter == wall { WALL } else { FREE });
            if letter == wall || letter == char::from(FREE) {
                continue;
            }
            let cause = match MARKS
                .iter()
                .position(|(_, letters)| letters.contains(letter))
            {
                Some(mark) if marked[mark].replace(Square::new(x, y)).is_none() => continue,
                Some(mark) => format!("a second {}; mark only one", MARKS[mark].0),
                None => {
                    let is_unsure = matches!(letter, '0' | '1' | ' ');
                    let means = if is_unsure {
                        "could mean either"
                    } else {
                        "is unknown"
                    };
                    format!("which {means}; use `.` (free) or `{wall}` (wall)")
                }
            };
            return refuse(format!(
                "character {} of row {number} of the grid is {letter:?}, {cause}",
                x + 1
            ));
        }
        if plain.len() != width {
            let length = plain.len();
            return refuse(format!(
                "row {number} of the grid has {length} squares and the first has {width}; make them equal"
            ));
        }
        pack_row(&plain, y % 8, tiles);
    }
    let (board, [from, to]) = (Board::with_free_squares(size, free), marked);
    Ok(MarkedGrid { board, from, to })
}

/// A row without the spaces that separate its cells. Where only some are separated, a space may be meant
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
    let side = |length: usize| u32::try_from(length).unwrap_or(u32::MAX);
    let (width, height) = (side(first_row.chars().count()), side(rows));
    let limit = limits::SEARCH_BOARD.check(width, height);
    limit.map_err(|error| error.at(Input::Grid))?;
    Size::new(width, height)
}

/// Writes a row into line `line` of `tiles`, and says whether all its letters were `.` and `#`.
fn pack_row(row: &[u8], line: u32, tiles: &mut [Bitboard]) -> bool {
    let (chunks, rest) = row.as_chunks::<8>();
    let mut last = [WALL; 8];
    last[..rest.len()].copy_from_slice(rest);

    let mut strange = 0;
    let mut pack = |tile: &mut Bitboard, chunk: [u8; 8]| {
        let (free, wrong) = pack_eight(chunk);
        strange |= wrong;
        tile.0 = tile.0 & !(0xFF << (line * 8)) | free << (line * 8);
    };
    for (tile, &chunk) in tiles.iter_mut().zip(chunks) {
        pack(tile, chunk);
    }
    pack(&mut tiles[chunks.len()], last);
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
