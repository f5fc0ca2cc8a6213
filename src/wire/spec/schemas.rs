//! The spec's schemas for the types whose reading or writing is by hand.
//!
//! They are written for client generators: objects and lists of words have names, and no pattern
//! has a backslash. They give the usual forms, and the reader takes more.

use serde_json::{Value, json};
use strum::VariantNames;

use crate::board::{Color, Piece};
use crate::coordinates::Axes;
use crate::limits;
use crate::rules::{Captures, Fault, Safety};
use crate::search::Reason;
use crate::training::{Exercise, Status, Verdict};
use crate::wire::fields::{GoalWord, Notation};

pub(super) fn all() -> impl Iterator<Item = (&'static str, Value)> {
    squares_and_moves()
        .into_iter()
        .chain(boards_and_pieces())
        .chain(choices())
        .chain(outcomes())
}

fn squares_and_moves() -> Vec<(&'static str, Value)> {
    // An answer's route may leave the squares that a request can name.
    let square_pair = pair(i32::MIN.into(), i32::MAX.into());
    vec![
        (
            "Square",
            either(
                "A name such as `a1`, on a board of up to 26 columns, or a pair `[x, y]` of column and row from the \
             bottom left. An answer spells squares as `from` was spelled.",
                &[
                    json!({"type": "string", "pattern": "^[A-Za-z][1-9][0-9]*$"}),
                    square_pair.clone(),
                ],
            ),
        ),
        (
            "Move",
            either(
                "The square landed on, UCI such as `b1c3` or `e7e8n`, SAN such as `Nxe5+` or `O-O`, or an object.",
                &[
                    json!({"type": "string"}),
                    square_pair,
                    reference("MoveObject"),
                ],
            ),
        ),
        (
            "MoveObject",
            json!({
                "type": "object",
                "description": "A move as a board widget sends it. Other keys are ignored, and so is `promotion` where nothing is promoted.",
                "properties": {"from": reference("Square"), "to": reference("Square"), "promotion": {"type": "string", "pattern": "^[qrbn]$", "description": "What a pawn becomes. The default is a queen."}},
                "required": ["from", "to"],
            }),
        ),
        (
            "Movers",
            either(
                "In place of `from`, the squares of several pieces of one side of the `fen`, or `all`: every piece of `color`. \
             Each move is made by any one of them. If they are given as pairs, the answer has pairs too.",
                &[
                    json!({"type": "string", "pattern": "^all$"}),
                    // With `Square` for the items, typescript-fetch does not compile.
                    json!({"type": "array", "items": {"type": "string", "pattern": "^[A-Ha-h][1-8]$"}, "maxItems": limits::MOVERS}),
                ],
            ),
        ),
    ]
}

fn boards_and_pieces() -> Vec<(&'static str, Value)> {
    let (side, leap) = (i64::from(limits::ANY_BOARD.side), i64::from(limits::LEAP));
    let mut leaper = pair(0, leap);
    leaper["type"] = optional_list();
    let steps =
        json!({"type": optional_list(), "items": pair(-leap, leap), "maxItems": limits::STEPS});
    let par = number(1, i32::MAX.into());
    let piece_name = words(Piece::VARIANTS, "A chess piece. A pawn needs a `fen`.");
    vec![
        (
            "Board",
            either(
                "`n` for n x n, a width and a height as `6x7` or an object, or `infinite`. The default is 8, or the size of `grid`.",
                &[
                    number(1, side),
                    json!({"type": "string", "pattern": "^([0-9]+x[0-9]+|infinite)$"}),
                    reference("Sides"),
                ],
            ),
        ),
        (
            "Sides",
            object(
                "The columns and rows of a board.",
                &json!({
                    "width": described("The number of columns.", &number(1, side)),
                    "height": described("The number of rows.", &number(1, side)),
                }),
                &["width", "height"],
            ),
        ),
        (
            "Piece",
            either(
                "The mover. The default is the FEN's piece on `from`, or without a FEN a knight.",
                // With a reference to `PieceName`, typescript-fetch does not compile.
                &[piece_name.clone(), reference("Steps")],
            ),
        ),
        ("PieceName", piece_name),
        (
            "Steps",
            object(
                "A piece of your own. Give either `leaper`, or one or both of `leaps` and `rides`.",
                &json!({
                    "leaper": described("`[a, b]`: it jumps a squares along one axis and b along the other, in all eight directions.", &leaper),
                    "leaps": described("Single jumps, each as `[right, up]`. Their mirror images are not added.", &steps),
                    "rides": described("Steps as in `leaps`, which repeat in a line until something is in the way.", &steps),
                }),
                &[],
            ),
        ),
        (
            "Par",
            either(
                "The distance wanted, or a range over which the drills are spread. The default is any from 1 up.",
                &[par.clone(), reference("ParRange")],
            ),
        ),
        (
            "ParRange",
            object(
                "The least and the greatest distance.",
                &json!({
                    "min": described("The least distance; by default 1.", &par),
                    "max": described("The greatest distance; by default there is none.", &par),
                }),
                &[],
            ),
        ),
    ]
}

fn choices() -> Vec<(&'static str, Value)> {
    vec![
        (
            "Axes",
            words(
                Axes::VARIANTS,
                "What a pair is, in the request and the answer.

- `x_y` (the default): `[column, row]` from the bottom left.
- `row_col`: `[row, column]` from the top left, as a matrix is indexed. Steps are `[down, right]`.",
            ),
        ),
        (
            "Color",
            words(
                Color::VARIANTS,
                "The side of a placed piece, or of all `movers`. The default is the FEN's side to move, or else white.",
            ),
        ),
        (
            "Captures",
            words(
                Captures::VARIANTS,
                "Which enemy pieces may be captured. A king never is.

- `none`
- `target` (the default): only by a move that collects a target.
- `any` (the default with a `goal`)
- `always`: any, and every move must capture.",
            ),
        ),
        (
            "Safety",
            words(
                Safety::VARIANTS,
                "What must hold after every move. The last four count legal captures only.

- `none` (the default)
- `always`: the piece just moved is not attacked.
- `en_route`: the piece just moved is not attacked, unless the move collects a target or reaches the goal.
- `untouchable`: the enemy can capture nothing at all.
- `protected`: whatever the enemy captures, its capturer can be recaptured.
- `no_loss`: the exchange on the square landed on wins the enemy no more than the move took, a promotion included.
- `no_loss_anywhere`: as `no_loss`, for every piece of the side that moves.",
            ),
        ),
        (
            "Goal",
            words(
                GoalWord::VARIANTS,
                "In place of targets, a goal in a position.

- `check`: the one enemy king is attacked.
- `mate`: it is checkmated, with no check before that.
- `capture_all`: no enemy is left but kings.
- `fork`: a move attacks two enemy pieces other than pawns with the piece moved, and is the textbook fork or wins material after every reply.
- `stalemate`: the one enemy king is not in check and its side has no legal move, with no check before that.
- `castle`: the `movers` have castled.
- `any_move`: any legal move has been made.
- `win_material`: a capture takes more than the enemy wins back by the exchange on its square.",
            ),
        ),
        (
            "Exercise",
            words(
                Exercise::VARIANTS,
                "A kind of drill. It is a set of defaults, which the other fields override.

- `routes`: reach a square of an empty board.
- `stars`: collect stars in any order.
- `safe`: reach a square by a detour, and never stop on an attacked one.
- `maze`: give check in the one way that never allows a capture.
- `mower`: capture every pawn, one with each move.
- `mate`: find the one mate in one.
- `fork`: find the one fork.
- `win`: take the one free piece.
- `save`: move an attacked piece to a safe square.
- `escape`: get out of check.
- `castle`: castle on the one side where that is legal.",
            ),
        ),
        (
            "Notation",
            words(
                Notation::VARIANTS,
                "How the answer writes moves: `uci` (the default), or `san` for a chess piece and names on 8 x 8.",
            ),
        ),
    ]
}

fn outcomes() -> Vec<(&'static str, Value)> {
    let target = crate::board::Square::new(0, 0);
    let reasons = [
        Reason::TargetBlocked(target),
        Reason::NoLegalMove,
        Reason::BeyondMaxMoves,
        Reason::TargetAttacked,
        Reason::NoRoute,
    ];
    let verdicts = [Verdict::Best, Verdict::Slow, Verdict::DeadEnd];
    vec![
        (
            "Reason",
            words(
                &reasons.map(|reason| reason.to_string()),
                "Why there is no route: the first of these that holds.

- `target_blocked`: a target is a wall, an own piece, or an enemy that may not be captured.
- `no_legal_move`: no mover can move at all.
- `beyond_max_moves`: no route is within `max_moves`. It says nothing of longer ones.
- `target_attacked`: the enemy attacks `to`, and the mover is a king or `safety` is `always`.
- `no_route`: none of the above.",
            ),
        ),
        (
            "Status",
            words(
                Status::VARIANTS,
                "How the attempt stands.

- `solved`: the goal has been reached.
- `in_progress`: it can still be.
- `stuck`: it cannot.
- `illegal`: a move was against the rules, whatever else holds.",
            ),
        ),
        (
            "Verdict",
            words(
                &verdicts.map(|verdict| verdict.to_string()),
                "The grade of a legal move.

- `best`: it brought the goal one move nearer.
- `slow`: it did not, but the goal can still be reached.
- `dead_end`: the goal cannot be reached after it.",
            ),
        ),
        (
            "Fault",
            words(
                Fault::VARIANTS,
                "Why a move is illegal: the first of these that holds.

- `already_solved`: the goal was reached before it.
- `out_of_moves`: the moves that `max_moves` allows have been made.
- `not_a_move`: no mover moves that way. A pawn's diagonal step onto nothing is one.
- `blocked`: a wall or an own piece is on the landing square, or something is in the way.
- `capture_not_allowed`: `captures` forbids it, or the piece is a king.
- `must_capture`: `captures` is `always`, and it captures nothing.
- `king_exposed`: it leaves a king of the mover's side attacked.
- `early_check`: it gives a check that is no mate where the goal is `mate`, or any check where it is `stalemate`.
- `attacked`: `safety` forbids it.",
            ),
        ),
    ]
}

pub(super) fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// The type of a list that a request may leave out. Unless it may be `null`, a generated Java client
/// sends it as `[]`, which in a query of a batch replaces the default.
pub(super) fn optional_list() -> Value {
    json!(["array", "null"])
}

pub(super) fn words(words: &[impl serde::Serialize], description: &str) -> Value {
    json!({"type": "string", "description": description, "enum": words})
}

pub(super) fn number(least: i64, most: i64) -> Value {
    json!({"type": "integer", "minimum": least, "maximum": most})
}

fn described(description: &str, schema: &Value) -> Value {
    let mut schema = schema.clone();
    schema["description"] = description.into();
    schema
}

fn either(description: &str, forms: &[Value]) -> Value {
    json!({"description": description, "oneOf": forms})
}

fn pair(least: i64, most: i64) -> Value {
    json!({"type": "array", "items": number(least, most), "minItems": 2, "maxItems": 2})
}

fn object(description: &str, properties: &Value, required: &[&str]) -> Value {
    let mut object = json!({"type": "object", "description": description, "properties": properties, "additionalProperties": false});
    if !required.is_empty() {
        object["required"] = json!(required);
    }
    object
}
