//! `/min-steps`

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::budget::Budget;
use crate::diagram::{self, Picture, Style};
use crate::error::{Error, Input};
use crate::limits;
use crate::rules::Goal;
use crate::search::{self, Answer, Details, Reason};
use crate::wire::answer::{MoveWriter, Path, WirePuzzle, distance_or_minus_one};
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::{Notation, WireSquare};
use crate::wire::output::{Output, Payload};
use crate::wire::problem::Result;
use crate::wire::read::{FieldNames, Flag, Whole, Word};
use crate::wire::request::{BoardCache, OwnedSetup, Request, groups};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/min-steps",
    fields: FieldNames(&[
        groups::QUESTION,
        groups::ROUTES,
        groups::RULES,
        &["max_moves"],
        groups::BOARD,
    ]),
    handler: answer,
    takes_get: true,
    draws: true,
    answers_in_part: false,
    #[cfg(test)]
    docs: Docs {
        operation: "min_steps",
        tag: "Routes",
        summary: "The fewest moves to a square, or to another goal",
        description: "No route is an answer, with `distance` -1 and a `reason`.",
        request: "MinStepsRequest",
        answer: schema_of::<MinStepsAnswer>,
        examples: &[
            ("A basic question", r#"{"from": "a1", "to": "h8"}"#),
            (
                "With a path and a count",
                r#"{"from": "b1", "to": "b5", "path": true, "count": true}"#,
            ),
            (
                "An infinite board",
                r#"{"board": "infinite", "from": [0, 0], "to": [-1, 1]}"#,
            ),
            (
                "A rook among walls",
                r#"{"grid": ["....", ".##.", ".#.."], "piece": "rook", "from": "a1", "to": "c1", "path": true}"#,
            ),
            (
                "Several targets",
                r#"{"from": "e4", "targets": ["d7", "c5"]}"#,
            ),
            (
                "A safe route",
                r#"{"fen": "8/8/8/3q4/1N6/8/8/8", "from": "b4", "to": "a4", "safety": "always", "path": true}"#,
            ),
            (
                "A maze to give check",
                r#"{"fen": "7k/8/7B/8/8/5n2/8/8", "from": "h6", "goal": "check", "safety": "untouchable", "path": true, "notation": "san"}"#,
            ),
        ],
    },
};

/// The fewest moves, or why there is no route.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(super) struct MinStepsAnswer {
    /// The fewest moves, or -1 if there is no route.
    #[schema(minimum = -1)]
    distance: i32,
    /// Whether there is a route.
    reachable: bool,
    #[schema(value_type = Option<Reason>)]
    reason: Option<String>,
    /// With `target_blocked`, the first such target.
    square: Option<WireSquare>,
    /// With `path`, one shortest path with both its ends. Another release may choose another one.
    /// Absent with `movers`.
    path: Option<Vec<WireSquare>>,
    /// The same route as moves, where squares are names or the mover is a pawn.
    moves: Option<Vec<String>>,
    /// With `count`, the number of shortest routes: in decimal, and exact at any size.
    #[schema(pattern = "^[0-9]+$")]
    path_count: Option<String>,
    /// With `targets`, `to_any` or `capture_all`, each target in the order collected.
    legs: Option<Vec<WireLeg>>,
    /// With `max_paths`, different shortest routes.
    paths: Option<Vec<Path>>,
    puzzle: Option<Box<WirePuzzle>>,
}

/// The part of a route that ends by collecting a target.
#[derive(Serialize, ToSchema)]
#[schema(as = Leg)]
struct WireLeg {
    /// The target.
    to: WireSquare,
    /// The moves since the target before, or 0 if it was collected at once.
    distance: u32,
}

fn answer(text: &str, output: &Output<'_>, budget: &Budget) -> Result<Payload> {
    let request = Request::parse(text, ENDPOINT.fields)?;
    let query = MinStepsQuery::new(&request, output, BoardCache::default(), budget)?;
    drop(request);
    if output.is_picture() {
        output.picture(&query.draw(&output.style, budget)?, budget)
    } else {
        Ok(Payload::json(&query.solve(budget)?))
    }
}

/// A request in the library's terms, alone or as one query of a batch.
pub(super) struct MinStepsQuery {
    owned: OwnedSetup,
    goal: Goal,
    pub details: Details,
    notation: Notation,
    pub describes: bool,
}

impl MinStepsQuery {
    pub fn new(
        request: &Request<'_>,
        output: &Output<'_>,
        cache: BoardCache<'_>,
        budget: &Budget,
    ) -> Result<Self> {
        let has_list = request.targets.is_some() || request.to_any.is_some();
        let limit = has_list.then_some(limits::TABLE_BOARD);
        let (owned, goal) = request.setup_and_goal(output, limit, cache, budget)?;
        Ok(Self {
            owned,
            goal,
            details: Details {
                path: Flag::is_set(request.path),
                count: Flag::is_set(request.count),
                max_paths: request.max_paths.map(Whole::clamped),
            },
            notation: Word::or_default(request.notation),
            describes: Flag::is_set(request.describe),
        })
    }

    pub fn distance(&self, budget: &Budget) -> Result<Option<u32>> {
        Ok(
            search::min_steps(&self.owned.setup()?, &self.goal, Details::default(), budget)?
                .distance(),
        )
    }

    pub fn solve(&self, budget: &Budget) -> Result<MinStepsAnswer> {
        let (setup, coordinates) = (self.owned.setup()?, self.owned.coordinates);
        let writer = MoveWriter::new(&setup, coordinates, self.notation)?;
        let puzzle = self.describes.then(|| self.puzzle(budget)).transpose()?;
        let answer = search::min_steps(&setup, &self.goal, self.details, budget)?;
        let route = answer.route();
        let (reason, square) = match answer {
            Answer::Reachable(_) => (None, None),
            Answer::Unreachable(reason @ Reason::TargetBlocked(target)) => {
                (Some(reason), Some(target))
            }
            Answer::Unreachable(reason) => (Some(reason), None),
        };
        let Path { path, moves } = writer.path_of(route, budget)?;
        let count = route.and_then(|route| route.path_count.as_ref());
        let leg = |leg: &search::Leg| WireLeg {
            to: coordinates.spell(leg.to),
            distance: leg.distance,
        };
        let all = route.iter().flat_map(|route| &route.paths).flatten();
        let paths = self
            .details
            .max_paths
            .map(|_| all.map(|moves| writer.path(moves, budget)).collect());
        Ok(MinStepsAnswer {
            distance: distance_or_minus_one(answer.distance()),
            reachable: route.is_some(),
            reason: reason.map(|reason| reason.to_string()),
            square: square.map(|square| coordinates.spell(square)),
            path,
            moves,
            path_count: self
                .details
                .count
                .then(|| count.map_or("0".into(), ToString::to_string)),
            legs: route.and_then(|route| Some(route.legs.as_ref()?.iter().map(leg).collect())),
            paths: paths.transpose()?,
            puzzle,
        })
    }

    fn puzzle(&self, budget: &Budget) -> Result<Box<WirePuzzle>> {
        let mut puzzle = WirePuzzle::new(&self.owned, &self.goal, self.notation, &[], budget)?;
        puzzle.query.path = self.details.path.then_some(true);
        puzzle.query.count = self.details.count.then_some(true);
        puzzle.query.max_paths = self.details.max_paths;
        Ok(Box::new(puzzle))
    }

    fn draw(&self, style: &Style, budget: &Budget) -> Result<Picture> {
        if self.details.max_paths.is_some() {
            let message = "a picture shows one route; leave `max_paths` out";
            return Err(Error::invalid(Input::MaxPaths, message).into());
        }
        let (setup, coordinates) = (self.owned.setup()?, self.owned.coordinates);
        // A picture writes no move, but a `notation` that cannot apply is refused in every format.
        MoveWriter::new(&setup, coordinates, self.notation)?;
        let solve = || search::min_steps(&setup, &self.goal, self.details.path(true), budget);
        let answer = style.shows_solution.then(solve).transpose()?;
        Ok(diagram::draw_route(
            &setup,
            &self.goal,
            answer.as_ref(),
            coordinates,
            style,
            budget,
        )?)
    }
}

impl MinStepsAnswer {
    /// The moves of all its routes.
    pub fn path_moves(&self) -> u32 {
        let routes = usize::from(self.path.is_some() || self.moves.is_some())
            + self.paths.as_ref().map_or(0, Vec::len);
        routes as u32 * self.distance.max(0).cast_unsigned()
    }
}
