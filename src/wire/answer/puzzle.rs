//! A question written back: `puzzle` in an answer, and the `query` of a drill.

use serde::Serialize;
use serde_with::skip_serializing_none;
use strum::IntoEnumIterator;
use utoipa::ToSchema;

use crate::board::{Color, Square};
use crate::budget::Budget;
use crate::coordinates::{Axes, Coordinates};
use crate::rules::{Captures, Goal, LegalMove, Safety, Setup};
use crate::training::Description;
use crate::wire::fields::{GoalWord, Notation, Played, WirePiece, WireSize, WireSquare};
use crate::wire::limits::DESCRIBED_WALLS;
use crate::wire::problem::{Code, Problem, Result};
use crate::wire::read::Word;
use crate::wire::request::OwnedSetup;

/// Wording the task, and listing the pieces.
pub const WORK_PER_DESCRIPTION: u64 = 1000;

/// A request for `/min-steps` or `/review`.
#[skip_serializing_none]
#[derive(Clone, Default, Serialize)]
pub struct WireQuery {
    pub from: Option<WireSquare>,
    pub movers: Option<Vec<WireSquare>>,
    pub to: Option<WireSquare>,
    pub to_any: Option<Vec<WireSquare>>,
    pub targets: Option<Vec<WireSquare>>,
    pub ordered: Option<bool>,
    pub goal: Option<Word<GoalWord>>,
    pub blocked: Option<Vec<WireSquare>>,
    pub board: Option<WireSize>,
    pub piece: Option<WirePiece>,
    pub origin: Option<i64>,
    pub axes: Option<Word<Axes>>,
    pub fen: Option<String>,
    pub color: Option<Word<Color>>,
    pub captures: Option<Word<Captures>>,
    pub safety: Option<Word<Safety>>,
    pub special_moves: Option<bool>,
    pub max_moves: Option<u32>,
    pub notation: Option<Word<Notation>>,
    pub path: Option<bool>,
    pub count: Option<bool>,
    pub max_paths: Option<u32>,
    pub played: Option<Played>,
}

impl WireQuery {
    /// Just who moves, the goal, any walls and any limit on moves.
    pub fn new(setup: &Setup<'_>, goal: &Goal, coordinates: Coordinates) -> Self {
        let mut query = Self {
            max_moves: setup.rules().get_max_moves(),
            ..Self::default()
        };
        if setup.has_list_of_movers() {
            // A review's `at` is the first, so that stays first.
            let mut movers = setup.movers();
            movers.sort_by_key(|&square| (square != setup.start(), square));
            query.movers = Some(coordinates.spell_all(&movers));
        } else {
            query.from = Some(coordinates.spell(setup.start()));
        }
        let squares = Some(coordinates.spell_all(goal.squares()));
        match goal {
            &Goal::To(to) => query.to = Some(coordinates.spell(to)),
            Goal::ToAny(_) => query.to_any = squares,
            Goal::InOrder(_) => (query.targets, query.ordered) = (squares, Some(true)),
            Goal::AnyOrder(_) => query.targets = squares,
            _ => {
                let mut words = GoalWord::iter();
                query.goal = words.find(|&word| Goal::from(word) == *goal).map(Word);
            }
        }
        let walls: Vec<Square> = setup.board().walls().collect();
        query.blocked = (!walls.is_empty()).then(|| coordinates.spell_all(&walls));
        query
    }
}

/// The question as the service understood it, and what it takes to show it to a pupil.
#[derive(Serialize, ToSchema)]
#[schema(as = Puzzle)]
pub struct WirePuzzle {
    /// `aim` and `rules`, joined by spaces. It tells nothing of the solution, and its wording may change.
    pub task: String,
    /// One sentence for a child, with the goal.
    pub aim: String,
    /// A text for each rule that differs from chess and can matter here.
    pub rules: Vec<String>,
    /// The request in one plain form, with its defaults spelled out. Sent back, it gets the same answer,
    /// but that the two counters of its `fen` are `0 1`.
    pub query: WireQuery,
    /// Every piece, sorted by square.
    pub pieces: Vec<WirePlacedPiece>,
}

/// A piece where it stands.
#[derive(Serialize, ToSchema)]
#[schema(as = PlacedPiece)]
pub struct WirePlacedPiece {
    square: WireSquare,
    piece: WirePiece,
    #[schema(value_type = Color)]
    color: Word<Color>,
    /// Whether it may move.
    is_mover: bool,
}

impl WirePuzzle {
    /// The puzzle of `owned` and `goal`, with its pieces as they stand after `moves`.
    pub fn new(
        owned: &OwnedSetup,
        goal: &Goal,
        notation: Notation,
        moves: &[LegalMove],
        budget: &Budget,
    ) -> Result<Self> {
        let (setup, coordinates, walls) = (
            owned.setup()?,
            owned.coordinates,
            owned.board().wall_count(),
        );
        if walls > DESCRIBED_WALLS {
            let detail = format!(
                "`describe` lists at most {DESCRIBED_WALLS} walls, and there are {walls}; leave it out"
            );
            return Err(Problem::new(Code::LimitExceeded, detail)
                .at("/describe")
                .into());
        }
        // A board of more squares than a grid can have holds only the tiles that have walls.
        let tiles = coordinates.size.area().min(1 << 24) / 64;
        budget.spend(WORK_PER_DESCRIPTION + 16 * walls + tiles * u64::from(walls > 0))?;
        let description = coordinates.describe(&setup, goal)?;
        let piece = |piece| WirePiece::of(piece, setup.movement(), coordinates.axes);
        let placed = description
            .pieces(moves)
            .into_iter()
            .map(|placed| WirePlacedPiece {
                square: coordinates.spell(placed.square),
                piece: piece(placed.piece),
                color: Word(placed.color),
                is_mover: placed.is_mover,
            });
        let bare = WireQuery::new(&setup, goal, coordinates);
        let query = WireQuery {
            ordered: bare.targets.is_some().then_some(bare.ordered.is_some()),
            blocked: Some(bare.blocked.clone().unwrap_or_default()),
            board: Some(WireSize::spelled_out(coordinates.size)),
            piece: (!setup.has_list_of_movers()).then(|| piece(setup.piece())),
            origin: Some((coordinates.origin != 0).into()),
            axes: Some(Word(coordinates.axes)),
            fen: owned.board().full_fen(),
            color: Some(Word(setup.color())),
            captures: Some(Word(description.captures())),
            safety: Some(Word(owned.rules.get_safety())),
            special_moves: Some(description.has_special_moves()),
            notation: Some(Word(notation)),
            ..bare
        };
        let (aim, rules) = (description.aim(), description.rules());
        Ok(Self {
            task: Description::task_of(&aim, &rules),
            aim,
            rules,
            query,
            pieces: placed.collect(),
        })
    }
}
