//! The limits that only a request can meet. Those on a question are the library's.

use crate::limits::SideLimit;

pub(super) const DIAGRAM_BOARD: SideLimit = SideLimit {
    side: 64,
    scope: "for a picture",
};
/// No field has a use for a string anywhere near this long.
pub(super) const STRING_BYTES: usize = 1 << 20;
pub(super) const BATCH_QUERIES: usize = 10_000;
pub(super) const BATCH_PATH_MOVES: u32 = 1_000_000;
pub(super) const CAPTION_CHARS: usize = 200;
pub(super) const PICTURE_WIDTHS: std::ops::RangeInclusive<u32> = 64..=2048;
pub(super) const DESCRIBED_WALLS: u64 = 1 << 16;
/// The results of a batch so far, past which no further query is described.
pub(super) const BATCH_DESCRIBED_BYTES: usize = 16 << 20;
/// The same for any further query. With defaults, a few bytes can ask for a count of a million digits.
pub(super) const BATCH_BYTES: usize = 32 << 20;
