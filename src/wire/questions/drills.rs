//! `/drills`

use serde::Serialize;
use utoipa::ToSchema;

use super::min_steps::MinStepsRequest;
use crate::board::{Board, Size};
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::{Error, Input};
use crate::limits;
use crate::training::{self, Description, DrillPlan};
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::{
    GoalWord, MoveWriter, Notation, OwnedSetup, Path, WORK_PER_DESCRIPTION, WireDistance,
    WireMovers, WireQuery, WireSize, WireSquare, with_setup_fields,
};
use crate::wire::output::{Output, Reply};
use crate::wire::problem::Result;
use crate::wire::read::{Flag, Text, Whole, Word, json};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};

/// Nothing limits what follows the placement of a FEN, so a longer one is not echoed.
const LONGEST_ECHO: usize = 200;

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/drills",
    handler: answer,
    takes_get: true,
    draws: false,
    answers_in_part: false,
    #[cfg(test)]
    docs: Docs {
        operation: "drills",
        tag: "Training",
        summary: "New exercises of a chosen difficulty",
        description: "Where nothing is placed at random, fewer drills than `how_many` means that no more exist. \
            Otherwise the hunt stops after a fixed amount of work. None found is `no_such_drill`.",
        request: schema_of::<DrillsRequest<'_>>,
        answer: schema_of::<DrillsAnswer>,
        examples: &[
            (
                "A six-move drill",
                r#"{"from": "a1", "distance": 6, "seed": 7}"#,
            ),
            (
                "With walls that matter",
                r#"{"distance": 5, "random_blocked": 12, "min_detour": 2, "seed": 7}"#,
            ),
            (
                "Stars for a rook",
                r#"{"piece": "rook", "random_targets": 4, "seed": 7}"#,
            ),
            (
                "A maze with one solution",
                r#"{"piece": "bishop", "goal": "check", "safety": "untouchable", "random_enemies": "krnppp", "distance": 5, "unique": true, "seed": 7}"#,
            ),
            (
                "A fork, with its solution",
                r#"{"goal": "fork", "random_enemies": "krq", "safety": "always", "distance": 3, "unique": true, "path": true, "seed": 7}"#,
            ),
            (
                "A pawn mower",
                r#"{"piece": "rook", "goal": "capture_all", "captures": "always", "random_enemies": "pppppppp", "unique": true, "seed": 7}"#,
            ),
        ],
    },
};

with_setup_fields! {
    /// A board, and which drills are wanted on it.
    struct DrillsRequest<'a> {
        /// The start. Random if left out. With a `fen` it is needed, unless there are
        /// `movers`, or `random_enemies` and a `piece`.
        from: Option<WireSquare>,
        movers: Option<WireMovers>,
        distance: Option<WireDistance>,
        /// The number of drills wanted; by default 1.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 100)]
        how_many: Option<Whole>,
        /// The same request with the same seed gives the same drills. Random if left out.
        #[schema(value_type = Option<u64>, maximum = 9_007_199_254_740_991_u64)]
        seed: Option<Whole>,
        #[schema(value_type = Option<GoalWord>)]
        goal: Option<Word<GoalWord>>,
        /// Only drills with exactly one shortest route.
        #[schema(value_type = Option<bool>)]
        unique: Option<Flag>,
        /// Random walls to add to each drill, up to half the free squares.
        #[schema(value_type = Option<u32>, maximum = 338)]
        random_blocked: Option<Whole>,
        /// So many random `targets`, in any order, in place of one `to`.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 15)]
        random_targets: Option<Whole>,
        /// Enemies to put on free squares of the `fen` or of an empty chessboard, as letters such
        /// as `krnpp`. Each drill then has a `fen`.
        #[serde(borrow)]
        #[schema(value_type = Option<String>, pattern = "^[KQRBNPkqrbnp]{1,16}$")]
        random_enemies: Option<Text<'a>>,
        /// The random walls and enemies, a king aside, must lengthen the route by so many moves.
        #[schema(value_type = Option<u32>)]
        min_detour: Option<Whole>,
        /// Add a solution to each drill.
        #[schema(value_type = Option<bool>)]
        path: Option<Flag>,
        #[schema(value_type = Option<Notation>)]
        notation: Option<Word<Notation>>,
    }
}

/// Drills that can be solved and differ from each other, the shortest first, and of one par the
/// easiest first.
#[derive(Serialize, ToSchema)]
struct DrillsAnswer {
    /// Send it with the same request to get the same drills.
    seed: u64,
    drills: Vec<WireDrill>,
}

/// An exercise.
#[derive(Serialize, ToSchema)]
#[schema(as = Drill)]
struct WireDrill {
    /// A whole request for `/min-steps` or `/review`. Its squares are names.
    #[schema(value_type = MinStepsRequest)]
    query: WireQuery,
    /// The par.
    distance: u32,
    /// The number of ways to make par, in decimal.
    #[schema(pattern = "^[0-9]+$")]
    path_count: String,
    /// Minus the base-2 logarithm of the chance that legal moves picked at random solve it at par, to
    /// one decimal. It has not been measured on pupils.
    difficulty: f64,
    /// What to tell the pupil, as in the `puzzle` of `/min-steps`.
    task: String,
    /// For chess pieces on 8 x 8, all six fields of the FEN, with the movers' side to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    full_fen: Option<String>,
    /// With `path`, the squares of a solution: pairs if `from` was one. Absent with `movers`.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<WireSquare>>,
    /// With `path`, the moves of that solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<String>>,
}

fn answer(text: &str, _: &Output, budget: &Budget) -> Result<Reply> {
    let request: DrillsRequest<'_> = json::parse(text)?;
    let fields = request.setup_fields(request.movers.as_ref());
    let owned = fields.build(Some(limits::DRILL_BOARD), budget)?;
    // A negative seed wraps round to far above the largest.
    let seed = request.seed.map_or_else(
        || fastrand::u64(..=limits::SEED),
        |seed| seed.0.cast_unsigned(),
    );
    let plan = request.plan(seed, &owned)?;
    let drills = training::drills(&owned.board, owned.rules, &plan, budget)?;
    let drills = drills
        .iter()
        .map(|drill| request.written(drill, &owned, budget));
    let drills = drills.collect::<Result<_>>()?;
    Ok(Reply {
        is_repeatable: request.seed.is_some(),
        ..Reply::json(&DrillsAnswer { seed, drills })
    })
}

/// The FEN as it came, if it is short and plain.
fn echo(fen: &str, board: &Board) -> Option<String> {
    let own = board.fen()?;
    let is_plain = fen.split([' ', '_']).next() == own.split(' ').next();
    (is_plain && fen.len() <= LONGEST_ECHO).then(|| fen.into())
}

impl DrillsRequest<'_> {
    fn plan(&self, seed: u64, owned: &OwnedSetup) -> Result<DrillPlan> {
        let count = |number: Option<Whole>, input: Input| match number {
            Some(Whole(..0)) => Err(Error::invalid(
                input,
                format!("`{}` must be 0 or more", input.name()),
            )),
            number => Ok(number.map(Whole::clamped)),
        };
        let mut plan = DrillPlan::new(seed).unique(Flag::is_set(self.unique));
        if let Some(from) = owned.from {
            plan = plan.start(from);
        }
        if self
            .movers
            .as_ref()
            .is_some_and(|movers| !movers.is_empty())
        {
            plan = plan.movers(&owned.setup()?.movers());
        }
        if let Some(movement) = &owned.movement {
            plan = plan.movement(movement.clone());
        }
        if let Some(distance) = self.distance {
            plan = plan.distance(distance.range());
        }
        if let Some(drills) = self.how_many {
            plan = plan.how_many(drills.clamped());
        }
        if let Some(Word(goal)) = self.goal {
            plan = plan.goal(goal.into());
        }
        if let Some(targets) = self.random_targets {
            plan = plan.random_targets(targets.clamped());
        }
        if let Some(walls) = count(self.random_blocked, Input::RandomBlocked)? {
            plan = plan.random_blocked(walls);
        }
        if let Some(moves) = count(self.min_detour, Input::MinDetour)? {
            plan = plan.min_detour(moves);
        }
        if let Some(Text(letters)) = &self.random_enemies {
            plan = plan.random_enemies(letters)?;
        }
        Ok(plan)
    }

    fn written(
        &self,
        drill: &training::Drill,
        owned: &OwnedSetup,
        budget: &Budget,
    ) -> Result<WireDrill> {
        let (setup, size) = (drill.setup()?, drill.board.size());
        budget.spend(WORK_PER_DESCRIPTION / 4 + size.area())?;
        let names = Coordinates {
            named: true,
            ..owned.coordinates
        };
        let description = Description::new(&setup, &drill.goal)?;
        let given = self.fen.as_ref().filter(|_| self.random_enemies.is_none());
        let own = if description.has_special_moves() {
            drill.board.full_fen()
        } else {
            drill.board.fen()
        };
        // The other fields are repeated from the request, where it has them.
        let query = WireQuery {
            board: (size != Size::CHESS).then(|| WireSize::of(size)),
            piece: self.piece.clone(),
            // A drill's squares are names, so `axes` matters only to the steps of `leaps` and `rides`.
            axes: self.axes.filter(|_| owned.movement.is_some()),
            fen: given
                .and_then(|Text(fen)| echo(fen.trim(), &owned.board))
                .or(own),
            color: self.color,
            captures: self.captures,
            safety: self.safety,
            special_moves: self.special_moves.map(|Flag(allowed)| allowed),
            notation: self.notation,
            ..WireQuery::new(&setup, &drill.goal, names)
        };
        let writer = MoveWriter::new(&setup, names, Word::or_default(self.notation))?;
        let mut solution = Path::default();
        if Flag::is_set(self.path) {
            solution = writer.path(&drill.moves, budget)?;
        }
        if let (Some(WireSquare::Pair(..)), Some(path)) = (self.from, &mut solution.path) {
            let landings = drill.moves.iter().map(|legal| legal.to);
            *path = [drill.from]
                .into_iter()
                .chain(landings)
                .map(|at| owned.coordinates.spell(at))
                .collect();
        }
        Ok(WireDrill {
            query,
            distance: drill.distance,
            path_count: drill.path_count.to_string(),
            difficulty: drill.difficulty(),
            task: description.task(),
            full_fen: description.full_fen(&[]),
            path: solution.path,
            moves: solution.moves,
        })
    }
}
