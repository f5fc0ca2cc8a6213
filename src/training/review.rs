//! A pupil's moves, graded against one table of distances to the goal.

use crate::board::{Fault, Game, Goal, Setup, Square, State, bitboard};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits;
use crate::search::{Details, Route, Table};

/// A move that a pupil made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// To this square, from wherever the piece stands.
    To(Square),
    /// From the first square to the second, as in UCI.
    FromTo(Square, Square),
}

impl Move {
    fn ends(self) -> (Option<Square>, Square) {
        match self {
            Self::To(to) => (None, to),
            Self::FromTo(from, to) => (Some(from), to),
        }
    }
}

/// The answer of [`review`]. It describes the board after the last legal move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// How the attempt stands.
    pub status: Status,
    /// The par: the fewest moves from the start, if there is a route.
    pub distance: Option<u32>,
    /// The fewest moves from here, if there is a route.
    pub remaining: Option<u32>,
    /// The moves lost so far: legal moves played + `remaining` - `distance`.
    pub extra: Option<u32>,
    /// Where the piece stands.
    pub at: Square,
    /// The targets still to collect, in the goal's order.
    pub targets_left: Vec<Square>,
    /// The moves played, up to and including the first illegal one.
    pub played: Vec<Graded>,
    /// Every legal move from here, the best first.
    pub next: Vec<Hint>,
    /// A best way on from here, with the details asked for.
    pub way_on: Option<Route>,
}

/// How an attempt stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Every target has been collected.
    Solved,
    /// The goal can still be reached.
    InProgress,
    /// It cannot.
    Stuck,
    /// A move was illegal.
    Illegal,
}

/// One move with its grade.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graded {
    /// The square landed on.
    pub to: Square,
    /// The grade.
    pub verdict: Verdict,
    /// The fewest moves left after it, if it was legal and there is a route.
    pub remaining: Option<u32>,
    /// Whether it collected a target.
    pub collected: bool,
    /// Whether it captured a piece.
    pub captured: bool,
    /// The enemies to blame for [`Fault::KingExposed`] or [`Fault::Attacked`], sorted.
    pub attackers: Vec<Square>,
}

/// The grade of a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It brought the goal one move nearer.
    Best,
    /// It did not, but the goal can still be reached.
    Slow,
    /// The goal cannot be reached after it.
    DeadEnd,
    /// It is against the rules.
    Illegal(Fault),
}

/// A legal next move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The square landed on.
    pub to: Square,
    /// The fewest moves left after it, if there is a route.
    pub remaining: Option<u32>,
}

/// Grades the moves `played`, and gives hints for the next. Any route is judged on its merits.
///
/// A first entry that is the start square is skipped, so a path can be handed back as it came.
///
/// ```
/// use knight_steps::{Board, Budget, Details, Goal, Move, Rules, Setup, Size, Verdict, review};
///
/// let board = Board::open(Size::CHESS);
/// let setup = Setup::new(&board, "b1".parse()?, Rules::default())?;
/// let (goal, played) = (Goal::To("b5".parse()?), [Move::To("d2".parse()?)]);
/// let review = review(&setup, &goal, &played, Details::default(), &Budget::unlimited())?;
/// assert_eq!(review.played[0].verdict, Verdict::Slow);
/// assert_eq!((review.distance, review.extra), (Some(2), Some(2)));
/// # Ok::<(), knight_steps::Error>(())
/// ```
///
/// # Errors
/// If a square is off the board, a limit is passed, or `budget` runs out. A wrong move is no error.
pub fn review(
    setup: &Setup<'_>,
    goal: &Goal,
    played: &[Move],
    details: Details,
    budget: &Budget,
) -> Result<Review> {
    setup.size().within(limits::TABLE_BOARD)?;
    let game = Game::new(setup, goal)?;
    let moves = checked_moves(setup, played)?;
    let table = Table::new(&game, budget)?;

    let mut state = game.start();
    let distance = table.remaining(state);
    let (mut graded, mut legal_moves) = (Vec::new(), 0);
    for &played in moves {
        budget.spend(u64::from(setup.size().width() + setup.size().height()))?;
        let (grade, next) = grade(&game, &table, state, played);
        graded.push(grade);
        let Some(next) = next else { break };
        state = next;
        legal_moves += 1;
    }

    let remaining = table.remaining(state);
    let status = match remaining {
        _ if graded.len() > legal_moves => Status::Illegal,
        Some(0) => Status::Solved,
        Some(_) => Status::InProgress,
        None => Status::Stuck,
    };
    let extra = remaining
        .zip(distance)
        .map(|(left, par)| legal_moves as u32 + left - par);
    Ok(Review {
        status,
        distance,
        remaining,
        extra,
        at: state.at,
        targets_left: game.targets_left(state.stage).collect(),
        played: graded,
        next: hints(&game, &table, state),
        way_on: table.route(state, details, false, budget)?,
    })
}

fn checked_moves<'a>(setup: &Setup<'_>, played: &'a [Move]) -> Result<&'a [Move]> {
    let moves = played
        .strip_prefix(&[Move::To(setup.from)])
        .unwrap_or(played);
    if moves.len() > limits::PLAYED_MOVES {
        let message = format!("a review takes at most {} moves", limits::PLAYED_MOVES);
        return Err(Error::limit("/played", message));
    }
    for (index, played) in played.iter().enumerate() {
        let (from, to) = played.ends();
        for square in from.into_iter().chain([to]) {
            setup
                .size()
                .require(square, format_args!("/played/{index}"))?;
        }
    }
    Ok(moves)
}

/// The grade of a move, and the state after it if it is legal.
fn grade(
    game: &Game<'_>,
    table: &Table<'_>,
    state: State,
    played: Move,
) -> (Graded, Option<State>) {
    let scene = game.scene(state.stage);
    let (from, to) = played.ends();
    let outcome = match scene.play(state.at, to) {
        Err(Fault::AlreadySolved) => Err(Fault::AlreadySolved),
        _ if from.is_some_and(|from| from != state.at) => Err(Fault::NotAMove),
        outcome => outcome,
    };
    let next = outcome.ok();
    let remaining = next.and_then(|next| table.remaining(next));
    let verdict = match (outcome, remaining) {
        (Err(fault), _) => Verdict::Illegal(fault),
        (Ok(_), None) => Verdict::DeadEnd,
        (Ok(_), Some(left)) if table.remaining(state) == Some(left + 1) => Verdict::Best,
        (Ok(_), Some(_)) => Verdict::Slow,
    };
    let attackers = outcome.err().map_or(0, |fault| scene.attackers(to, fault));
    let graded = Graded {
        to,
        verdict,
        remaining,
        collected: next
            .is_some_and(|next| game.collected(next.stage) > game.collected(state.stage)),
        captured: next.is_some() && scene.has_enemy(to),
        attackers: bitboard::sorted_squares(attackers),
    };
    (graded, next)
}

fn hints(game: &Game<'_>, table: &Table<'_>, state: State) -> Vec<Hint> {
    let hint = |next: State| Hint {
        to: next.at,
        remaining: table.remaining(next),
    };
    let mut hints: Vec<Hint> = game.scene(state.stage).moves(state.at).map(hint).collect();
    hints.sort_unstable_by_key(|hint| (hint.remaining.unwrap_or(u32::MAX), hint.to));
    hints
}
