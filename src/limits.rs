//! Every limit on a question. Together they bound the time and memory that one can take.

use crate::error::{Error, Input, Result};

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
        Err(Error::limit(Input::Board, message))
    }
}

pub(crate) const ANY_BOARD: SideLimit = SideLimit::new(1_000_000_000, "for any question");
pub(crate) const SEARCH_BOARD: SideLimit = SideLimit::new(
    4096,
    "for a grid, a slider among walls, a leaper that jumps over 100, or `leaps` and `rides`",
);
pub(crate) const SEARCH_BOX: SideLimit = SideLimit::new(
    SEARCH_BOARD.side,
    "for the box round `from`, `to` and the walls",
);
pub(crate) const DISTANCES_BOARD: SideLimit = SideLimit::new(1024, "for a map of distances");
pub(crate) const TOUR_BOARD: SideLimit = SideLimit::new(1024, "for a tour");
pub(crate) const TABLE_BOARD: SideLimit =
    SideLimit::new(256, "with `targets` or `to_any`, and for a review");
pub(crate) const COUNTED_REGION: SideLimit = SideLimit::new(
    1024,
    "for the part of it that a shortest route could reach, with `count` or `max_paths`",
);
pub(crate) const SEARCHED_TOUR_BOARD: SideLimit =
    SideLimit::new(16, "for a tour with walls or `played`");
pub(crate) const DRILL_BOARD: SideLimit = SideLimit::new(NAMED_COLUMNS, "for drills");

/// Columns are named by the letters a to z.
pub(crate) const NAMED_COLUMNS: u32 = 26;
pub(crate) const LEAP: u32 = 1000;
/// The longest jump for which a box can stand for its board. The box's margin grows with it.
pub(crate) const BOXED_LEAP: u32 = 100;
/// Each of a movement's two lists.
pub(crate) const STEPS: usize = 32;
pub(crate) const PATH_MOVES: u32 = 100_000;
pub(crate) const PATHS: u32 = 1000;
/// The moves of all the paths that `max_paths` asks for.
pub(crate) const PATHS_MOVES: usize = 300_000;
pub(crate) const PLAYED_MOVES: usize = 1000;
pub(crate) const ORDERED_TARGETS: usize = 64;
pub(crate) const UNORDERED_TARGETS: usize = 16;
/// Entries of a list of targets, whose repeats may not count towards the limits above.
pub(crate) const LISTED_TARGETS: usize = 1000;
pub(crate) const CAPTURABLE_ENEMIES: u32 = 16;
pub(crate) const MOVERS: u32 = 16;
/// States (square, enemies left, targets left) of one mover that is no pawn.
pub(crate) const STATES: u64 = 1 << 22;
/// States of several movers or a pawn, which take more room each.
pub(crate) const GENERAL_STATES: usize = 700_000;
/// The memory of the layers of one mover in a position, whose states may have a progress each.
pub(crate) const LAYERS_BYTES: usize = 56 << 20;
/// The memory for counting routes, beside that of the search which has marked them.
pub(crate) const COUNTING_BYTES: u64 = 28 << 20;
pub(crate) const WALK_MOVES: u32 = 1000;
/// Upper bounds on the additions for counting walks, and on the memory of their numbers.
pub(crate) const WALK_WORK: u64 = 100_000_000;
pub(crate) const WALK_BYTES: u64 = 48 << 20;
/// The work after which a search for a tour is left undecided.
pub(crate) const TOUR_WORK: u64 = 30_000_000;
/// Of each side.
pub(crate) const RANDOM_PIECES: usize = 16;
pub(crate) const DRILLS: u32 = 100;
/// Squares x 2^targets of one drill.
pub(crate) const DRILL_STATES: u64 = 1 << 15;
/// The largest whole number that every JSON reader holds exactly.
pub(crate) const SEED: u64 = (1 << 53) - 1;
