//! A request, and its translation into the library's types.
//!
//! The JSON of every endpoint is parsed into one [`Request`]. An [`OwnedSetup`] is built from that,
//! and lends the library its `Setup`.

mod board;
mod defaults;
mod goal;
pub(super) mod groups;
mod setup;

use std::rc::Rc;

use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

pub(super) use board::{BoardCache, BoardOptions, SharedBoards};
pub(super) use setup::OwnedSetup;

use super::fields::{
    GoalWord, Notation, Played, WireDistance, WireGrid, WireMove, WireMovers, WirePiece, WireSize,
    WireSquare, WireSquares, WireWalls,
};
use super::limits::BATCH_QUERIES;
use super::problem::Problem;
use super::read::{Capped, FieldNames, Flag, Text, Whole, Word, json};
use crate::board::Color;
use crate::coordinates::Axes;
use crate::rules::{Captures, Safety};
use crate::training::Exercise;

/// The fields of all endpoints. Each endpoint lists those that it takes, and any other is refused.
///
/// The comments on the fields go into `openapi.yaml`. Long values are in an `Rc`, so that the
/// queries of a batch can share its defaults.
#[derive(Deserialize, ToSchema)]
pub(super) struct Request<'a> {
    // The board.
    pub board: Option<WireSize>,
    /// Whether pairs count from 0 or, by default, from 1. Names do not change.
    #[schema(value_type = Option<u8>, minimum = 0, maximum = 1)]
    pub origin: Option<Whole>,
    #[schema(value_type = Option<Axes>)]
    pub axes: Option<Word<Axes>>,
    /// Walls: nothing lands on one, slides through one or attacks one; leapers jump them.
    #[schema(value_type = Option<Vec<WireSquare>>)]
    #[serde(borrow)]
    pub blocked: Option<WireWalls<'a>>,
    /// Walls as rows of `.` (free) and `#`, **top row first**, so `[1, 1]` is the first
    /// character of the last row. Sets the board's size, and adds to `blocked`. `S` may
    /// mark `from`, and `E` may mark `to`.
    #[serde(borrow)]
    #[schema(value_type = Option<Vec<String>>, max_items = 4096)]
    pub grid: Option<Rc<WireGrid<'a>>>,
    /// Pieces on an 8 x 8 board. Kings and all fields but the first are optional. It may
    /// stand in a PGN tag or an address, or be `startpos`.
    #[serde(borrow)]
    #[schema(value_type = Option<String>)]
    pub fen: Option<Rc<Text<'a>>>,

    // Who moves, and by what rules.
    /// Where the piece starts. Needed, unless there are `movers`. With a `fen` and a `goal`, and no
    /// `piece`, the default is that the whole side moves.
    pub from: Option<WireSquare>,
    pub movers: Option<WireMovers>,
    pub piece: Option<WirePiece>,
    #[schema(value_type = Option<Color>)]
    pub color: Option<Word<Color>>,
    #[schema(value_type = Option<Captures>)]
    pub captures: Option<Word<Captures>>,
    #[schema(value_type = Option<Safety>)]
    pub safety: Option<Word<Safety>>,
    /// By default the movers may castle and capture en passant, as the fields of the `fen` allow.
    /// `false` turns both moves off.
    #[schema(value_type = Option<bool>)]
    pub special_moves: Option<Flag>,
    /// The most moves that a route may have. A goal that needs more is unreachable.
    #[schema(value_type = Option<u32>)]
    pub max_moves: Option<Whole>,

    // The goal.
    /// The one target, which a slide may pass over.
    pub to: Option<WireSquare>,
    /// In place of `to`: the route may end on any one of these squares.
    #[schema(value_type = Option<Vec<WireSquare>>, max_items = 1000)]
    pub to_any: Option<Rc<WireSquares>>,
    /// In place of `to`, squares that are all to be collected by landing on them.
    #[schema(value_type = Option<Vec<WireSquare>>, max_items = 1000)]
    pub targets: Option<Rc<WireSquares>>,
    /// If `true`, the `targets` must be collected in the order listed. By default any order will do, a
    /// repeated target counts once, and an uncollected one stops a slide and a pawn's push.
    #[schema(value_type = Option<bool>)]
    pub ordered: Option<Flag>,
    #[schema(value_type = Option<GoalWord>)]
    pub goal: Option<Word<GoalWord>>,

    // What the answer is to hold.
    /// Return one shortest route.
    #[schema(value_type = Option<bool>)]
    pub path: Option<Flag>,
    /// Return the number of shortest routes.
    #[schema(value_type = Option<bool>)]
    pub count: Option<Flag>,
    /// Return up to this many different shortest routes.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1000)]
    pub max_paths: Option<Whole>,
    #[schema(value_type = Option<Notation>)]
    pub notation: Option<Word<Notation>>,
    /// Add `puzzle` to the answer: the task in words, the pieces, and the request as understood.
    #[schema(value_type = Option<bool>)]
    pub describe: Option<Flag>,

    // For a batch.
    #[serde(borrow)]
    #[schema(value_type = Option<Vec<Object>>, max_items = 10_000)]
    pub queries: Option<Capped<&'a RawValue, BATCH_QUERIES>>,

    // For reviews, tours and walks.
    /// The pupil's moves. A first entry that is the square `from` is skipped, so a `path` can
    /// be sent back as it came. One text such as `1. Nf3 2. Nxe5` is read too.
    #[schema(value_type = Option<Vec<WireMove>>, max_items = 1001)]
    pub played: Option<Played>,
    /// If `true`, the last square must be a knight's move from the first.
    #[schema(value_type = Option<bool>)]
    pub closed: Option<Flag>,
    /// The exact number of moves.
    #[schema(value_type = Option<u32>, maximum = 1000)]
    pub moves: Option<Whole>,

    // For drills.
    #[schema(value_type = Option<Exercise>)]
    pub exercise: Option<Word<Exercise>>,
    pub distance: Option<WireDistance>,
    /// The number of drills wanted; by default 1.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 100)]
    pub how_many: Option<Whole>,
    /// The same request with the same seed gives the same drills, within one release. Random if left out.
    #[schema(value_type = Option<u64>, maximum = 9_007_199_254_740_991_u64)]
    pub seed: Option<Whole>,
    /// Only drills with exactly one shortest route.
    #[schema(value_type = Option<bool>)]
    pub unique: Option<Flag>,
    /// Random walls to add to each drill, up to half the free squares.
    #[schema(value_type = Option<u32>, maximum = 338)]
    pub random_blocked: Option<Whole>,
    /// This many random `targets`, in any order, in place of one `to`.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 15)]
    pub random_targets: Option<Whole>,
    /// Enemies to put on free squares of the `fen` or of an empty chessboard, as letters such
    /// as `krnpp`. Each drill then has a `fen`.
    #[serde(borrow)]
    #[schema(value_type = Option<String>, pattern = "^[KQRBNPkqrbnp]{1,16}$")]
    pub random_enemies: Option<Text<'a>>,
    /// The same for pieces of the movers' side. They move if `movers` is `all`.
    #[serde(borrow)]
    #[schema(value_type = Option<String>, pattern = "^[KQRBNPkqrbnp]{1,16}$")]
    pub random_friends: Option<Text<'a>>,
    /// The random walls and enemies, not counting a king, must make the route at least this many moves
    /// longer.
    #[schema(value_type = Option<u32>)]
    pub min_detour: Option<Whole>,
}

impl<'a> Request<'a> {
    /// Parses a JSON object that may have the given `fields`.
    pub fn parse(text: &'a str, fields: FieldNames) -> Result<Self, Problem> {
        let mut request: Self = json::parse(text, fields)?;
        // Generated clients may send an empty list for one that is left out.
        request.grid.take_if(|grid| grid.0.is_empty());
        request.movers.take_if(|movers| movers.is_empty());
        request.targets.take_if(|targets| targets.0.is_empty());
        request.to_any.take_if(|squares| squares.0.is_empty());
        Ok(request)
    }

    /// Whether it has a position and a goal, and nothing that would single a mover out.
    fn asks_of_whole_side(&self) -> bool {
        self.fen.is_some() && self.goal.is_some() && self.from.is_none() && self.piece.is_none()
    }

    /// Whether it has a goal in place of `to`.
    fn has_goal_other_than_to(&self) -> bool {
        self.to_any.is_some() || self.targets.is_some() || self.goal.is_some()
    }
}
