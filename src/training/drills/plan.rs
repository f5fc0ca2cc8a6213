//! Which drills are wanted.

use std::ops::RangeInclusive;

use super::exercise::Exercise;
use crate::board::{Board, Role, Size, Square};
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::rules::{Captures, Goal, Movement, Rules, Setup};
use crate::words::counted;

/// The work of a search for rare drills: a base, and more for each drill wanted.
const LEAST_WORK: u64 = 60_000_000;
const WORK_PER_DRILL: u64 = 1_500_000;

/// Who moves, in place of one piece on a start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Team {
    On(Vec<Square>),
    All,
}

/// Which drills [`drills`](crate::drills) should set.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DrillPlan {
    pub(super) seed: u64,
    pub(super) from: Option<Square>,
    pub(super) exercise: Option<Exercise>,
    pub(super) distance: Option<RangeInclusive<u32>>,
    pub(super) how_many: u32,
    pub(super) random_blocked: u32,
    pub(super) random_targets: Option<u32>,
    pub(super) random_enemies: Vec<Role>,
    pub(super) random_friends: Vec<Role>,
    pub(super) goal: Option<Goal>,
    pub(super) unique: Option<bool>,
    pub(super) min_detour: Option<u32>,
    pub(super) movement: Option<Movement>,
    pub(super) movers: Option<Team>,
}

impl DrillPlan {
    pub(super) const ANY_DISTANCE: RangeInclusive<u32> = 1..=u32::MAX;

    /// One drill of any distance. `seed`, at most 2^53 - 1, decides every random choice.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            from: None,
            exercise: None,
            distance: None,
            how_many: 1,
            random_blocked: 0,
            random_targets: None,
            random_enemies: Vec::new(),
            random_friends: Vec::new(),
            goal: None,
            unique: None,
            min_detour: None,
            movement: None,
            movers: None,
        }
    }

    /// Asks for a named kind of drill. That is a set of defaults, which whatever else is set here or in the
    /// [`Rules`] overrides.
    ///
    /// ```
    /// use knight_steps::{Board, Budget, DrillPlan, Exercise, Rules, Size, drills};
    ///
    /// let plan = DrillPlan::new(7).exercise(Exercise::Fork).how_many(12);
    /// let lesson = drills(&Board::open(Size::CHESS), Rules::default(), &plan, &Budget::unlimited())?;
    /// assert_eq!(lesson.len(), 12);
    /// # Ok::<(), knight_steps::Error>(())
    /// ```
    #[must_use]
    pub fn exercise(mut self, exercise: Exercise) -> Self {
        self.exercise = Some(exercise);
        self
    }

    /// Fixes the start. In a position with a goal, the default is that the whole side moves.
    #[must_use]
    pub fn start(mut self, square: Square) -> Self {
        (self.from, self.movers) = (Some(square), None);
        self
    }

    /// In place of a start, makes movers of the pieces on `squares` of a position.
    #[must_use]
    pub fn movers(mut self, squares: &[Square]) -> Self {
        (self.from, self.movers) = (squares.first().copied(), Some(Team::On(squares.to_vec())));
        self
    }

    /// In place of a start, makes movers of the whole side, with its random pieces.
    #[must_use]
    pub fn all_movers(mut self) -> Self {
        (self.from, self.movers) = (None, Some(Team::All));
        self
    }

    /// Sets the par, the fewest moves that solve a drill. The drills are spread evenly over the distances in it that exist.
    #[must_use]
    pub fn distance(mut self, range: RangeInclusive<u32>) -> Self {
        self.distance = Some(range);
        self
    }

    /// Asks for up to 100 drills.
    #[must_use]
    pub fn how_many(mut self, drills: u32) -> Self {
        self.how_many = drills;
        self
    }

    /// Adds random walls to each drill, on up to half the free squares.
    #[must_use]
    #[doc(alias = "random_walls")]
    pub fn random_blocked(mut self, walls: u32) -> Self {
        self.random_blocked = walls;
        self
    }

    /// Sets this many random targets, to be collected in any order, in place of one.
    #[must_use]
    pub fn random_targets(mut self, targets: u32) -> Self {
        self.random_targets = Some(targets);
        self
    }

    /// Puts enemies on random free squares of the position, or of an empty chessboard. `letters`
    /// are those of a FEN in either case, such as `"krnpp"`.
    ///
    /// # Errors
    /// If there is no letter, there are more than 16, or one is no piece.
    pub fn random_enemies(mut self, letters: &str) -> Result<Self> {
        self.random_enemies = roles_of(letters, Input::RandomEnemies)?;
        Ok(self)
    }

    /// The same for pieces of the movers' side. They stand still, unless the whole side moves.
    ///
    /// # Errors
    /// As for [`DrillPlan::random_enemies`].
    pub fn random_friends(mut self, letters: &str) -> Result<Self> {
        self.random_friends = roles_of(letters, Input::RandomFriends)?;
        Ok(self)
    }

    /// Sets a goal in place of random targets. One that names squares is refused.
    #[must_use]
    pub fn goal(mut self, goal: Goal) -> Self {
        self.goal = Some(goal);
        self
    }

    /// Demands that each drill have exactly one shortest route.
    #[must_use]
    pub fn unique(mut self, demanded: bool) -> Self {
        self.unique = Some(demanded);
        self
    }

    /// Demands that the random walls and enemies, a king aside, lengthen the route by at least so
    /// many moves.
    #[must_use]
    pub fn min_detour(mut self, moves: u32) -> Self {
        self.min_detour = Some(moves);
        self
    }

    /// Gives the mover a movement of its own, in place of a piece.
    #[must_use]
    pub fn movement(mut self, movement: Movement) -> Self {
        self.movement = Some(movement);
        self
    }

    /// For a goal in a position, the whole side moves unless something singles a mover out. `Team::All` is
    /// left only where some of that side is still to be placed.
    pub(super) fn with_default_movers(self, board: &Board, rules: Rules) -> Result<Self> {
        let names_mover = self.from.is_some()
            || self.movers.is_some()
            || self.movement.is_some()
            || rules.piece.is_some();
        let is_default = !names_mover && self.goal.is_some() && board.has_position();
        if !is_default && !self.moves_whole_side() {
            Ok(self)
        } else if !self.random_friends.is_empty()
            || self.has_random_enemies() && rules.piece.is_some()
        {
            Ok(self.all_movers())
        } else {
            Ok(self.movers(&Setup::with_all_movers(board, rules)?.movers()))
        }
    }

    pub(super) fn pars(&self) -> RangeInclusive<u32> {
        self.distance.clone().unwrap_or(Self::ANY_DISTANCE)
    }

    pub(super) fn is_unique(&self) -> bool {
        self.unique == Some(true)
    }

    pub(super) fn has_list_of_movers(&self) -> bool {
        matches!(self.movers, Some(Team::On(_)))
    }

    /// Whether the mover is written into each drill's position.
    pub(super) fn places_pieces(&self) -> bool {
        self.has_random_pieces() || self.exercise.is_some()
    }

    pub(super) fn moves_whole_side(&self) -> bool {
        self.movers == Some(Team::All)
    }

    pub(super) fn has_random_enemies(&self) -> bool {
        !self.random_enemies.is_empty()
    }

    pub(super) fn has_random_pieces(&self) -> bool {
        self.has_random_enemies() || !self.random_friends.is_empty()
    }

    pub(super) fn has_random_obstacles(&self) -> bool {
        self.random_blocked > 0 || self.has_random_enemies()
    }

    /// The field to blame for a fault of the random pieces.
    fn input_of_pieces(&self) -> Input {
        if self.has_random_enemies() {
            Input::RandomEnemies
        } else {
            Input::RandomFriends
        }
    }

    pub(super) fn most_work(&self) -> u64 {
        LEAST_WORK + WORK_PER_DRILL * u64::from(self.how_many)
    }

    /// The targets to draw for each drill.
    pub(super) fn targets(&self) -> usize {
        self.random_targets.unwrap_or(self.goal.is_none().into()) as usize
    }

    pub(super) fn check(&self, board: &Board, rules: Rules) -> Result<()> {
        board.size().check_limit(limits::DRILL_BOARD)?;
        self.check_numbers()?;
        self.check_agreement(board, rules)?;
        if let Some(most) = rules.max_moves
            && most < *self.pars().start()
        {
            let input = if most == 0 {
                Input::MaxMoves
            } else {
                Input::Distance
            };
            let message = format!(
                "a drill of {} is above the `max_moves` of {most}; raise that, or lower `distance`, which is at least 1",
                counted(*self.pars().start(), "move")
            );
            return Err(Error::invalid(input, message));
        }

        let free = free_squares(board).len();
        if self.random_blocked as usize > free / 2 {
            let message = format!(
                "random walls may take half the free squares, here {}",
                free / 2
            );
            return Err(Error::invalid(Input::RandomBlocked, message));
        }
        let pieces = self.random_enemies.len() + self.random_friends.len();
        if pieces > 0 && pieces + self.random_blocked as usize >= free {
            let message = format!("only {free} squares are free; ask for fewer pieces or walls");
            return Err(Error::invalid(self.input_of_pieces(), message));
        }
        let most = (limits::DRILL_STATES / board.size().area()).ilog2();
        if self.random_targets.is_some_and(|targets| targets > most) {
            let (states, size) = (limits::DRILL_STATES, board.size());
            let message = format!(
                "squares x 2^targets may be at most {states}, which is {most} targets on {size}"
            );
            return Err(Error::limit(Input::RandomTargets, message));
        }
        Ok(())
    }

    fn check_agreement(&self, board: &Board, rules: Rules) -> Result<()> {
        let refuse = |input: Input, message: &str| Err(Error::invalid(input, message));
        let places_mover =
            self.places_pieces() && (rules.piece.is_some() || self.movement.is_some());
        if self.from.is_none() && self.movers.is_none() && board.has_position() && !places_mover {
            refuse(
                Input::From,
                "drills in a position need `from`, the square of the mover, or `movers`",
            )
        } else if self.has_random_pieces() && board.size() != Size::CHESS {
            refuse(
                self.input_of_pieces(),
                "random pieces need a board of 8 x 8; use that size, or walls in their place",
            )
        } else if self.goal.as_ref().is_some_and(Goal::names_squares) {
            refuse(
                Input::Goal,
                "the targets of a drill are drawn at random; give a goal without squares",
            )
        } else if self.goal.is_some() && !board.has_position() && !self.has_random_enemies() {
            refuse(
                Input::Goal,
                r#"`goal` needs enemies; name an `exercise` in its place, such as "fork", or give a `fen` or `random_enemies`"#,
            )
        } else if self.goal.is_some() && self.random_targets.is_some() {
            refuse(
                Input::RandomTargets,
                "give either `goal` or `random_targets`, not both",
            )
        } else if self.min_detour.is_some() && !self.has_random_obstacles() {
            refuse(
                Input::MinDetour,
                "a detour needs obstacles; give `random_blocked` or `random_enemies`",
            )
        } else if self.min_detour.is_some() && self.must_capture(rules) {
            refuse(
                Input::MinDetour,
                "enemies that must be captured are no obstacles; leave `min_detour` out",
            )
        } else {
            Ok(())
        }
    }

    /// Whether the enemies are to be captured, and so are no obstacles.
    pub(super) fn must_capture(&self, rules: Rules) -> bool {
        self.goal == Some(Goal::CaptureAll) || rules.captures == Some(Captures::Always)
    }

    pub(super) fn check_numbers(&self) -> Result<()> {
        let refuse = |input: Input, message: &str| Err(Error::invalid(input, message));
        if *self.pars().start() == 0 || *self.pars().end() == 0 {
            refuse(Input::Distance, "the distance of a drill is at least 1")
        } else if self.pars().is_empty() {
            refuse(Input::Distance, "`min` is above `max`; swap them")
        } else if self.how_many == 0 {
            refuse(Input::HowMany, "ask for at least 1 drill")
        } else if self.how_many > limits::DRILLS {
            let message = format!("ask for at most {} drills at a time", limits::DRILLS);
            Err(Error::limit(Input::HowMany, message))
        } else if self.random_targets == Some(0) {
            refuse(
                Input::RandomTargets,
                "ask for at least 1 target, or leave `random_targets` out",
            )
        } else if self.seed > limits::SEED {
            refuse(
                Input::Seed,
                &format!("the seed must be from 0 to {}", limits::SEED),
            )
        } else {
            Ok(())
        }
    }
}

/// The pieces that the letters of the field `input` stand for.
pub(super) fn roles_of(letters: &str, input: Input) -> Result<Vec<Role>> {
    let letters = letters.trim().chars().take(limits::RANDOM_PIECES + 1);
    let roles: Option<Vec<Role>> = letters.map(Role::from_letter).collect();
    let hint = r#"give a letter from kqrbnp for each piece, such as "krnpp""#;
    let roles =
        (roles.filter(|roles| !roles.is_empty())).ok_or_else(|| Error::invalid(input, hint))?;
    if roles.len() > limits::RANDOM_PIECES {
        let message = format!(
            "ask for at most {} random pieces of a side",
            limits::RANDOM_PIECES
        );
        return Err(Error::limit(input, message));
    }
    Ok(roles)
}

/// The squares with neither a wall nor a piece, sorted.
pub(super) fn free_squares(board: &Board) -> Vec<Square> {
    let is_free = |&square: &Square| !board.is_wall(square) && board.role_at(square).is_none();
    board.size().squares().filter(is_free).collect()
}
