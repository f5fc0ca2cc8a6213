//! Every limit on a question. Together they bound the time and memory that one can take.

use crate::error::{Error, Result};

/// The longest side that a kind of question allows.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SideLimit {
    pub side: u32,
    /// Ends the sentence "the limit is n x n …".
    pub scope: &'static str,
}

impl SideLimit {
    const fn new(side: u32, scope: &'static str) -> Self {
        Self { side, scope }
    }

    pub fn check(self, width: u32, height: u32) -> Result<()> {
        let Self { side, scope } = self;
        if width.max(height) <= side {
            return Ok(());
        }
        let message = format!("the board is too large: the limit is {side} x {side} {scope}");
        Err(Error::limit("/board", message))
    }
}

pub(crate) const ANY_BOARD: SideLimit = SideLimit::new(1_000_000_000, "for any question");
pub(crate) const SEARCH_BOARD: SideLimit = SideLimit::new(4096, "with walls or a leaper");
pub(crate) const DISTANCES_BOARD: SideLimit = SideLimit::new(1024, "for a map of distances");
pub(crate) const TOUR_BOARD: SideLimit = SideLimit::new(1024, "for a tour");
pub(crate) const TABLE_BOARD: SideLimit =
    SideLimit::new(256, "with `count`, with `targets` and for a review");
pub(crate) const DIAGRAM_BOARD: SideLimit = SideLimit::new(64, "for an SVG diagram");
pub(crate) const DRILL_BOARD: SideLimit = SideLimit::new(NAMED_COLUMNS, "for drills");

/// Columns are named by the letters a to z.
pub(crate) const NAMED_COLUMNS: u32 = 26;
/// No field has a use for a string anywhere near this long.
pub(crate) const STRING_BYTES: usize = 1 << 20;
pub(crate) const LEAP: u32 = 1000;
pub(crate) const PATH_MOVES: u32 = 100_000;
pub(crate) const BATCH_PATH_MOVES: u32 = 1_000_000;
pub(crate) const BATCH_QUERIES: usize = 10_000;
pub(crate) const PLAYED_MOVES: usize = 1000;
pub(crate) const ORDERED_TARGETS: usize = 64;
pub(crate) const UNORDERED_TARGETS: usize = 16;
/// Entries of a list of targets, whose repeats may not count towards the limits above.
pub(crate) const LISTED_TARGETS: usize = 1000;
pub(crate) const CAPTURABLE_ENEMIES: u32 = 16;
/// States (square, enemies left, targets left) held for one question.
pub(crate) const STATES: u64 = 1 << 22;
pub(crate) const DRILLS: u32 = 100;
/// Squares x 2^targets of one drill.
pub(crate) const DRILL_STATES: u64 = 1 << 15;
/// The largest whole number that every JSON reader holds exactly.
pub(crate) const SEED: u64 = (1 << 53) - 1;
