//! `/drills`

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::board::{Board, Size};
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::Input;
use crate::limits;
use crate::training::{self, Description, DrillPlan};
use crate::wire::answer::{MoveWriter, Path, WORK_PER_DESCRIPTION, WireQuery};
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::{WireMovers, WirePiece, WireSize, WireSquare};
use crate::wire::output::{Output, Payload};
use crate::wire::problem::Result;
use crate::wire::read::{FieldNames, Flag, Text, Whole, Word};
use crate::wire::request::{BoardOptions, OwnedSetup, Request, groups};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};

/// Nothing limits what follows the placement of a FEN, so a longer one is not echoed.
const LONGEST_ECHO: usize = 200;

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/drills",
    fields: FieldNames(&[
        &[
            "exercise",
            "from",
            "movers",
            "distance",
            "how_many",
            "seed",
            "goal",
            "unique",
            "random_blocked",
            "random_targets",
            "random_enemies",
            "random_friends",
            "min_detour",
            "path",
            "notation",
        ],
        groups::RULES,
        &["max_moves"],
        groups::BOARD,
    ]),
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
            Otherwise the random search stops after a fixed amount of work. If it finds none, the error is \
            `no_such_drill`.",
        request: "DrillsRequest",
        answer: schema_of::<DrillsAnswer>,
        examples: &[
            (
                "A lesson on forks",
                r#"{"exercise": "fork", "how_many": 2, "seed": 7}"#,
            ),
            (
                "A rook's mate, with its solution",
                r#"{"exercise": "mate", "piece": "rook", "path": true, "seed": 7}"#,
            ),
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
        ],
    },
};

/// Drills that can be solved and differ from each other, the shortest first, and of one par the
/// easiest first.
#[derive(Serialize, ToSchema)]
struct DrillsAnswer {
    /// Send it with the same request to get the same drills.
    seed: u64,
    /// At most `how_many`.
    drills: Vec<WireDrill>,
}

/// An exercise.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[schema(as = Drill)]
struct WireDrill {
    /// A whole request for `/min-steps` or `/review`. Its squares are names.
    query: WireQuery,
    /// The par.
    distance: u32,
    /// The number of ways to make par, in decimal.
    #[schema(pattern = "^[0-9]+$")]
    path_count: String,
    /// Minus the base-2 logarithm of the chance that `playable` moves picked at random solve it at
    /// par, to one decimal. It has not been measured on pupils.
    difficulty: f64,
    /// What to tell the pupil: `aim` and `rules`, joined by spaces.
    task: String,
    /// One sentence for a child, with the goal.
    aim: String,
    /// A text for each rule that differs from chess and can matter here.
    rules: Vec<String>,
    /// For chess pieces on 8 x 8, all six fields of the FEN.
    full_fen: Option<String>,
    /// With `path`, the squares of a solution: pairs if `from` was one. Absent with `movers`.
    path: Option<Vec<WireSquare>>,
    /// With `path`, the moves of that solution.
    moves: Option<Vec<String>>,
}

fn answer(text: &str, _: &Output<'_>, budget: &Budget) -> Result<Payload> {
    let request = Request::parse(text, ENDPOINT.fields)?;
    let options = BoardOptions {
        limit: Some(limits::DRILL_BOARD),
        ..BoardOptions::default()
    };
    let owned = OwnedSetup::new(&request, options, budget)?;
    // A negative seed wraps round to far above the largest.
    let seed = request.seed.map_or_else(
        || fastrand::u64(..=limits::SEED),
        |seed| seed.0.cast_unsigned(),
    );
    let plan = request.drill_plan(seed, &owned)?;
    let drills = training::drills(owned.board(), owned.rules, &plan, budget)?;
    let drills = drills
        .iter()
        .map(|drill| request.written_drill(drill, &owned, budget));
    let drills = drills.collect::<Result<_>>()?;
    Ok(Payload {
        is_repeatable: request.seed.is_some(),
        ..Payload::json(&DrillsAnswer { seed, drills })
    })
}

/// The FEN as it came, if it is short and plain.
fn echo(fen: &str, board: &Board) -> Option<String> {
    let own = board.fen()?;
    let is_plain = fen.split([' ', '_']).next() == own.split(' ').next();
    (is_plain && fen.len() <= LONGEST_ECHO).then(|| fen.into())
}

impl Request<'_> {
    fn drill_plan(&self, seed: u64, owned: &OwnedSetup) -> Result<DrillPlan> {
        let mut plan = DrillPlan::new(seed);
        if let Some(Word(exercise)) = self.exercise {
            plan = plan.exercise(exercise);
        }
        if let Some(Flag(unique)) = self.unique {
            plan = plan.unique(unique);
        }
        if let Some(from) = owned.from {
            plan = plan.start(from);
        }
        match self.movers {
            Some(WireMovers::All) => plan = plan.all_movers(),
            Some(WireMovers::On(_)) => plan = plan.movers(&owned.setup()?.movers()),
            None => {}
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
        if let Some(walls) = Whole::not_negative(self.random_blocked, Input::RandomBlocked)? {
            plan = plan.random_blocked(walls);
        }
        if let Some(moves) = Whole::not_negative(self.min_detour, Input::MinDetour)? {
            plan = plan.min_detour(moves);
        }
        if let Some(Text(letters)) = &self.random_enemies {
            plan = plan.random_enemies(letters)?;
        }
        if let Some(Text(letters)) = &self.random_friends {
            plan = plan.random_friends(letters)?;
        }
        Ok(plan)
    }

    fn written_drill(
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
        let given = self
            .fen
            .as_ref()
            .filter(|_| drill.board.position == owned.board().position);
        let has_rights = drill.board.castling_rooks.any() || drill.board.en_passant.is_some();
        let own = if has_rights {
            drill.board.full_fen()
        } else {
            drill.board.fen()
        };
        // The other fields are repeated from the request or its exercise, where one has them.
        let chosen = setup.rules();
        let piece_of_exercise = || {
            let piece = self.exercise.and(chosen.piece)?;
            Some(WirePiece::of(Some(piece), setup.movement(), names.axes))
        };
        let query = WireQuery {
            board: (size != Size::CHESS).then(|| WireSize::of(size)),
            piece: self
                .piece
                .clone()
                .or_else(piece_of_exercise)
                .filter(|_| !setup.has_list_of_movers()),
            // A drill's squares are names, so `axes` matters only to the steps of `leaps` and `rides`.
            axes: self.axes.filter(|_| owned.movement.is_some()),
            fen: given
                .and_then(|fen| echo(fen.0.trim(), owned.board()))
                .or(own),
            color: self.color,
            captures: chosen.captures.map(Word),
            safety: chosen.safety.map(Word),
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
        let (aim, rules) = (description.aim(), description.rules());
        Ok(WireDrill {
            query,
            distance: drill.distance,
            path_count: drill.path_count.to_string(),
            difficulty: drill.difficulty(),
            task: training::Description::task_of(&aim, &rules),
            aim,
            rules,
            full_fen: description.fen_after(&[], false),
            path: solution.path,
            moves: solution.moves,
        })
    }
}
