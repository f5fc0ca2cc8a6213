//! A puzzle as a pupil is to see it: its pieces, its task, and its mistakes in words. Answers,
//! captions and the playground all take their sentences from here.

mod aim;
mod cast;
mod fen;
mod message;
mod mistake;
mod outcome;
mod rules;

use std::fmt;

use crate::board::{Piece, Role, Square};
use crate::budget::Budget;
use crate::error::Result;
use crate::rules::{Captures, Goal, LegalMove, Pieces, PlacedPiece, Puzzle, Rights, Setup};
use crate::words::{counted, listed};

/// A puzzle in plain English for a child, and what a board widget needs to show it. The wording may
/// change from release to release.
///
/// ```
/// use knight_steps::{Board, Budget, Description, Details, Goal, Rules, Setup, review};
///
/// let board = Board::from_fen("8/8/8/8/p7/8/8/R7")?;
/// let setup = Setup::new(&board, "a1".parse()?, Rules::default())?;
/// let goal = Goal::To("a8".parse()?);
/// let description = Description::new(&setup, &goal)?;
/// assert!(description.task().contains("You may not capture"));
///
/// let played = ["Ra8".parse()?];
/// let review = review(&setup, &goal, &played, Details::default(), &Budget::unlimited())?;
/// let message = description.messages(&review).remove(0).unwrap();
/// assert_eq!(message, "Your rook on a1 cannot get to a8, because the pawn on a4 is in the way.");
/// # Ok::<(), knight_steps::Error>(())
/// ```
pub struct Description<'a> {
    setup: &'a Setup<'a>,
    goal: &'a Goal,
    targets: Vec<Square>,
    captures: Captures,
    rights: Rights,
    label: Box<dyn Fn(Square) -> String + Send + Sync + 'a>,
}

impl<'a> Description<'a> {
    /// Describes the puzzle of reaching `goal`. It searches nothing.
    ///
    /// # Errors
    /// If the goal does not fit the setup, as for [`min_steps`](crate::min_steps).
    pub fn new(setup: &'a Setup<'a>, goal: &'a Goal) -> Result<Self> {
        let budget = Budget::unlimited();
        let meter = budget.meter();
        let puzzle = Puzzle::new(setup, goal, &meter)?;
        Ok(Self {
            setup,
            goal,
            targets: puzzle.goal.targets().to_vec(),
            captures: puzzle.captures,
            rights: puzzle.start().rights(),
            label: Box::new(|square| square.to_string()),
        })
    }

    /// Sets what the sentences call a square, in place of its name.
    #[must_use]
    pub fn with_labels(self, label: impl Fn(Square) -> String + Send + Sync + 'a) -> Self {
        Self {
            label: Box::new(label),
            ..self
        }
    }

    /// The [`aim`](Self::aim) and the [`rules`](Self::rules), joined by spaces. Someone who obeys them, and
    /// otherwise the rules of chess, finds the same par as [`min_steps`](crate::min_steps). They tell
    /// nothing of the solution.
    #[must_use]
    pub fn task(&self) -> String {
        Self::task_of(&self.aim(), &self.rules())
    }

    /// The task, for a caller who has its parts already.
    pub(crate) fn task_of(aim: &str, rules: &[String]) -> String {
        format!("{aim} {}", rules.join(" "))
    }

    /// The squares to reach or the enemies to capture. In any order, each comes once.
    #[must_use]
    pub fn targets(&self) -> &[Square] {
        &self.targets
    }

    /// What may be captured, which by default depends on the goal.
    #[must_use]
    pub fn captures(&self) -> Captures {
        self.captures
    }

    /// Whether the movers may castle and capture en passant.
    #[must_use]
    pub fn has_special_moves(&self) -> bool {
        self.setup.rules.has_special_moves()
    }

    /// Every piece after the legal `moves`, sorted by square. A mover that was placed is among them.
    #[must_use]
    pub fn pieces(&self, moves: &[LegalMove]) -> Vec<PlacedPiece> {
        let mut pieces: Vec<PlacedPiece> = Pieces::after(self.setup, moves).all().collect();
        pieces.sort_unstable_by_key(|piece| piece.square);
        pieces
    }

    /// Whether there is no second move, for which some rules would be needed.
    fn is_one_move(&self) -> bool {
        *self.goal == Goal::AnyMove || self.setup.rules.moves_left(0) <= 1
    }

    fn at(&self, square: Square) -> String {
        (self.label)(square)
    }

    /// Such as "your knight on b1", or for an enemy "the rook on d4".
    fn name(&self, piece: PlacedPiece) -> String {
        let whose = if piece.color == self.setup.color {
            "your"
        } else {
            "the"
        };
        format!("{whose} {} on {}", kind(piece), self.at(piece.square))
    }

    /// Such as "your knight on b1 and your rook on h1".
    fn name_all(&self, pieces: impl Iterator<Item = PlacedPiece>) -> String {
        listed(pieces.map(|piece| self.name(piece)).collect(), "and")
    }

    /// How a mover that is no chess piece moves, to follow "it".
    fn fairy_moves(&self) -> String {
        if let Some(Piece::Leaper(a, b)) = self.setup.piece {
            let far = counted(a.max(b), "square");
            return match a.min(b) {
                0 => format!("jumps exactly {far} left, right, up or down"),
                near if near == a.max(b) => format!("jumps exactly {far} diagonally"),
                near => {
                    format!("jumps in an L: {far} in a straight line, then {near} sideways")
                }
            };
        }
        let part = |n: i32, more: &str, less: &str| {
            (n != 0).then(|| format!("{} {}", n.abs(), if n > 0 { more } else { less }))
        };
        let step = |&(dx, dy): &(i32, i32)| {
            let parts = [part(dx, "right", "left"), part(dy, "up", "down")];
            listed(parts.into_iter().flatten().collect(), "and")
        };
        let movement = &self.setup.movement;
        let jumps = movement
            .leaps()
            .iter()
            .map(|leap| format!("jump {}", step(leap)));
        let slides = movement
            .rides()
            .iter()
            .map(|ride| format!("slide in hops of {}", step(ride)));
        let ways: Vec<String> = jumps.chain(slides).collect();
        format!("has only these ways to move: {}", ways.join("; "))
    }
}

impl fmt::Debug for Description<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Description").field(&self.task()).finish()
    }
}

fn kind(piece: PlacedPiece) -> String {
    match piece.piece {
        Some(chess) if piece.role() != Role::Fairy => chess.to_string(),
        _ => "piece".into(),
    }
}
