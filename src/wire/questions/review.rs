//! `/review`

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::board::Square;
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::Error;
use crate::notation::Move;
use crate::rules::{Fault, Goal, LegalMove, Setup};
use crate::search::Details;
use crate::training::{self, Review, Status, Verdict};
use crate::wire::answer::{MoveWriter, Path, WirePlacedPiece, WirePuzzle, distance_or_minus_one};
use crate::wire::endpoint::Endpoint;
use crate::wire::fields::{WireFromTo, WireSquare};
use crate::wire::output::{Output, Payload};
use crate::wire::problem::Result;
use crate::wire::read::{FieldNames, Flag, Word};
use crate::wire::request::{BoardCache, Request, groups};
#[cfg(test)]
use crate::wire::spec::{Docs, schema_of};
use crate::{diagram, limits};

const WORK_PER_MESSAGE: u64 = 60;

pub(super) static ENDPOINT: Endpoint = Endpoint {
    path: "/review",
    fields: FieldNames(&[
        groups::QUESTION,
        &["played", "path"],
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
        operation: "review",
        tag: "Training",
        summary: "Grade a pupil's moves, with hints for the next",
        description: "Every move is graded by the fewest moves left after it, so any shortest route counts as best. A wrong attempt is a 200.",
        request: "ReviewRequest",
        answer: schema_of::<ReviewAnswer>,
        examples: &[
            (
                "A solved drill",
                r#"{"from": "b1", "to": "c3", "played": ["c3"]}"#,
            ),
            (
                "A slow move",
                r#"{"from": "b1", "to": "b5", "played": ["Nd2"], "path": true, "notation": "san"}"#,
            ),
            (
                "An unsafe move",
                r#"{"fen": "8/8/8/3q4/1N6/8/8/8", "from": "b4", "to": "a4", "safety": "always", "played": ["b4d3"]}"#,
            ),
            (
                "Two movers",
                r#"{"fen": "8/8/8/8/8/8/8/1N3N2", "movers": "all", "targets": ["c3", "e3"], "played": ["Nc3"]}"#,
            ),
        ],
    },
};

/// The grades, and the board after the last legal move.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct ReviewAnswer {
    #[schema(value_type = Status)]
    status: Word<Status>,
    /// The par: the fewest moves from the start, or -1.
    distance: i32,
    /// The fewest moves from here, or -1.
    remaining: i32,
    /// Legal moves played + `remaining` - `distance`. Absent when `remaining` is -1.
    extra: Option<u32>,
    /// Where the last legal move landed, or else the first mover stands.
    at: WireSquare,
    /// In the request's order.
    targets_left: Vec<WireSquare>,
    /// If a fork has solved the puzzle, the squares of the attacked pieces other than pawns, sorted by x,
    /// then y.
    forked: Option<Vec<WireSquare>>,
    /// With a `fen` and chess pieces as movers, the placement now.
    fen: Option<String>,
    /// For chess pieces on 8 x 8, all six fields of the FEN now. After a move, the enemy is to move if the
    /// puzzle is solved or its king is in check.
    full_fen: Option<String>,
    /// The moves, up to and including the first illegal one.
    played: Vec<WireGraded>,
    /// Every legal move from here: least `remaining` first, -1 last, ties by x then y. With
    /// `movers`, the best moves only.
    next: Vec<WireHint>,
    /// With `movers`, every legal move from here.
    legal: Option<Vec<String>>,
    /// With `path`, one best way on from `at`, with both its ends. Absent with `movers`.
    path: Option<Vec<WireSquare>>,
    /// The same route as moves, where squares are names or the mover is a pawn.
    moves: Option<Vec<String>>,
    /// With `describe`, every move that chess allows the movers now, whatever `captures`, `safety`
    /// and the goal say. Walls and stars still block. Empty once solved or out of moves.
    playable: Option<Vec<WireFromTo>>,
    #[schema(value_type = Option<ReviewPuzzle>)]
    puzzle: Option<WirePuzzle>,
}

/// As the `puzzle` of `/min-steps`, with the pieces as they stand after the last legal move.
#[derive(ToSchema)]
#[expect(
    dead_code,
    reason = "it tells the spec that this `query` may have `played`"
)]
struct ReviewPuzzle {
    /// `aim` and `rules`, joined by spaces. It tells nothing of the solution, and its wording may change.
    task: String,
    /// One sentence for a child, with the goal.
    aim: String,
    /// A text for each rule that differs from chess and can matter here.
    rules: Vec<String>,
    query: ReviewRequest,
    /// Every piece, sorted by square.
    pieces: Vec<WirePlacedPiece>,
}

/// Stands for the spec's schema of that name.
#[derive(ToSchema)]
struct ReviewRequest;

/// A move with its grade. `verdict` tells which of the two it is.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = Graded)]
enum WireGraded {
    Legal(GradedLegal),
    Illegal(GradedIllegal),
}

/// A legal move with its grade.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct GradedLegal {
    /// Where squares are names or the mover is a pawn.
    from: Option<WireSquare>,
    /// The square landed on.
    to: WireSquare,
    /// With `from`, the move in the request's `notation`.
    #[serde(rename = "move")]
    text: Option<String>,
    #[schema(value_type = Verdict)]
    verdict: String,
    /// The fewest moves left after it, or -1.
    remaining: i32,
    /// Whether it collected a target.
    collected: bool,
    /// Whether it captured a piece.
    captured: bool,
    /// If it attacks two pieces but is no fork, or captures but wins no material, the enemy's answer.
    reply: Option<WireFromTo>,
    /// A sentence or two for the pupil. A best move has none, unless it is a fork or wins material, or
    /// looks so. Its wording may change.
    message: Option<String>,
}

/// A move that is against the rules.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct GradedIllegal {
    /// The square left, where that is known.
    from: Option<WireSquare>,
    /// The square landed on.
    to: WireSquare,
    verdict: IllegalVerdict,
    #[schema(value_type = Fault)]
    fault: Word<Fault>,
    /// With `king_exposed` and `attacked`, the enemies to blame.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    attackers: Vec<WireSquare>,
    /// With `blocked`, the first square in the way, or else the landing square.
    blocker: Option<WireSquare>,
    /// With `attacked`, `king_exposed` and `early_check`, an enemy move that refutes it: a capture
    /// that is to blame, the capture of the king, or a way out of check if there is one.
    reply: Option<WireFromTo>,
    /// A sentence or two for the pupil. Its wording may change.
    message: String,
}

/// The move is against the rules, and `fault` says why.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum IllegalVerdict {
    Illegal,
}

/// A legal next move.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[schema(as = Hint)]
struct WireHint {
    /// Where squares are names or the mover is a pawn.
    from: Option<WireSquare>,
    /// The square landed on.
    to: WireSquare,
    /// With `from`, the move in the request's `notation`.
    #[serde(rename = "move")]
    text: Option<String>,
    /// The fewest moves left after it, or -1.
    remaining: i32,
}

fn answer(text: &str, output: &Output<'_>, budget: &Budget) -> Result<Payload> {
    let request = Request::parse(text, ENDPOINT.fields)?;
    let limit = Some(limits::TABLE_BOARD);
    let (owned, goal) = request.setup_and_goal(output, limit, BoardCache::default(), budget)?;
    let coordinates = owned.coordinates;
    let notation = Word::or_default(request.notation);
    let as_written = request.played.unwrap_or_default();
    let played = as_written.resolve(coordinates)?;
    let details = Details::default().path(Flag::is_set(request.path));

    let setup = owned.setup()?;
    let writer = MoveWriter::new(&setup, coordinates, notation)?;
    let review = training::review(&setup, &goal, &played, details, budget)
        .map_err(|error| as_written.locate(error))?;
    if output.is_picture() {
        let picture =
            diagram::draw_review(&setup, &goal, &review, coordinates, &output.style, budget)?;
        return output.picture(&picture, budget);
    }
    let mut answer = ReviewAnswer::new(&review, &setup, &goal, writer, coordinates, budget)?;
    if Flag::is_set(request.describe) {
        let made = review.moves();
        let mut puzzle = WirePuzzle::new(&owned, &goal, notation, &made, budget)?;
        puzzle.query.path = details.path.then_some(true);
        puzzle.query.played = (!played.is_empty()).then_some(as_written);
        let made: Vec<Move> = made.into_iter().map(Move::from).collect();
        let playable = training::playable_moves(&setup, &goal, &made, budget)?.into_iter();
        let spelled = |legal: LegalMove| {
            WireFromTo::new(
                coordinates.spell(legal.from),
                coordinates.spell(legal.to),
                legal.promotion,
            )
        };
        (answer.puzzle, answer.playable) = (Some(puzzle), Some(playable.map(spelled).collect()));
    }
    Ok(Payload::json(&answer))
}

impl ReviewAnswer {
    fn new(
        review: &Review,
        setup: &Setup<'_>,
        goal: &Goal,
        mut writer: MoveWriter<'_>,
        coordinates: Coordinates,
        budget: &Budget,
    ) -> Result<Self, Error> {
        writer.charge_for(2 * (review.played.len() + review.legal.len()), budget)?;
        budget.spend(WORK_PER_MESSAGE * review.played.len() as u64)?;
        let description = coordinates.describe(setup, goal)?;
        let played = (review.played.iter().zip(description.messages(review)))
            .map(|(graded, message)| WireGraded::new(graded, message, &mut writer, coordinates))
            .collect();
        let full_fen = description.fen_after(&review.moves(), review.remaining == Some(0));
        let placement = full_fen.as_ref().and_then(|fen| fen.split(' ').next());
        let hint = |hint: &training::Hint| WireHint {
            from: writer
                .has_moves
                .then(|| coordinates.spell(hint.legal_move.from)),
            to: coordinates.spell(hint.legal_move.to),
            text: writer.has_moves.then(|| writer.write(hint.legal_move)),
            remaining: distance_or_minus_one(hint.remaining),
        };
        let Path { path, moves } = writer.path_of(review.way_on.as_ref(), budget)?;
        Ok(Self {
            status: Word(review.status),
            distance: distance_or_minus_one(review.distance),
            remaining: distance_or_minus_one(review.remaining),
            extra: review.extra,
            at: coordinates.spell(review.at),
            targets_left: coordinates.spell_all(&review.targets_left),
            forked: (!review.forked.is_empty()).then(|| coordinates.spell_all(&review.forked)),
            fen: placement
                .filter(|_| setup.board().has_position())
                .map(String::from),
            full_fen,
            played,
            next: review.next.iter().map(hint).collect(),
            legal: setup.has_list_of_movers().then(|| {
                review
                    .legal
                    .iter()
                    .map(|&legal| writer.write(legal))
                    .collect()
            }),
            path,
            moves,
            playable: None,
            puzzle: None,
        })
    }
}

impl WireGraded {
    fn new(
        graded: &training::Graded,
        message: Option<String>,
        writer: &mut MoveWriter<'_>,
        coordinates: Coordinates,
    ) -> Self {
        let spell = |square: Square| coordinates.spell(square);
        let to = spell(graded.to);
        let reply = (graded.reply)
            .map(|reply| WireFromTo::new(spell(reply.from), spell(reply.to), reply.promotion));
        if let Verdict::Illegal(fault) = graded.verdict {
            let attackers = coordinates.spell_all(&graded.attackers);
            return Self::Illegal(GradedIllegal {
                from: graded.from.map(spell),
                to,
                verdict: IllegalVerdict::Illegal,
                fault: Word(fault),
                attackers,
                blocker: graded.blocker.map(spell),
                reply,
                message: message.unwrap_or_default(),
            });
        }
        let text = graded.legal_move.map(|legal| writer.play(legal));
        Self::Legal(GradedLegal {
            from: graded
                .legal_move
                .filter(|_| writer.has_moves)
                .map(|legal| coordinates.spell(legal.from)),
            to,
            text: text.filter(|_| writer.has_moves),
            verdict: graded.verdict.to_string(),
            remaining: distance_or_minus_one(graded.remaining),
            collected: graded.collected,
            captured: graded.legal_move.is_some_and(|legal| legal.captures),
            reply,
            message,
        })
    }
}
