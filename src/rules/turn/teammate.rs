//! One move, with one teammate of the mover on any of many squares.
//!
//! A search can spare itself most of the judging if it knows what cannot depend on that square. Each
//! function here is such a fact about the rules, and a change to the rules must keep it true.

use super::Turn;
use crate::board::{Army, Bitboard, Role, Square};
use crate::rules::choices::{Captures, Safety};
use crate::rules::feat::Feat;
use crate::rules::fork::is_double_attack;
use crate::rules::goal::CheckedGoal;
use crate::rules::movement::between;
use crate::rules::pawn::Pawn;
use crate::rules::puzzle::Puzzle;
use crate::rules::state::{Fault, Progress};

impl Puzzle<'_> {
    /// The turn of a `role` among `teammates`, where no right to a special move is left.
    #[inline]
    pub fn turn_among(&self, progress: Progress, role: Role, teammates: Army) -> Turn<'_> {
        Turn::new(self, progress, role, Some(teammates))
    }

    /// Whether a state that one move has reached without solving the puzzle is not solved by any other,
    /// leaving aside the moves that [`Turn::might_solve_by_move`] names.
    ///
    /// The other goals look at the board alone, but for the enemy's right to capture en passant. That cannot
    /// hide a mate, since a check that is no mate is illegal. It can hide a stalemate.
    pub fn is_solved_by_state_alone(&self) -> bool {
        let color = self.setup.color;
        let has_double_step =
            |(at, role): (Square, Role)| role == Role::Pawn && Pawn(color).rank(at) <= 2;
        let enemy_has_pawn = (self.bystanders)
            .is_some_and(|board| board.position.army(!color).all(Role::Pawn).any());
        !(matches!(self.goal, CheckedGoal::Feat(Feat::Stalemate))
            && enemy_has_pawn
            && self.start().movers().any(has_double_step))
    }

    /// Whether a [quiet](Turn::is_quiet) move's `fault` holds for every quiet move to the same state.
    /// Only three rules of safety ask which piece has moved. A fork asks too, but is no fault, and of the
    /// faults it lifts only that of `EnRoute`, which is one of the three.
    #[inline]
    pub fn is_fault_of_state(&self, fault: Fault) -> bool {
        let asks_who_moved = match self.setup.rules.get_safety() {
            Safety::Always | Safety::EnRoute | Safety::NoLoss => true,
            Safety::None | Safety::Untouchable | Safety::Protected | Safety::NoLossAnywhere => {
                false
            }
        };
        fault != Fault::Attacked || !asks_who_moved
    }

    /// The squares on which a teammate may change the progress of a move: a target in order is collected
    /// at once if a mover stands on it when its turn comes.
    pub fn squares_that_affect_progress(&self) -> Bitboard {
        match &self.goal {
            CheckedGoal::InOrder(targets) => targets.iter().copied().collect(),
            _ => Bitboard::EMPTY,
        }
    }
}

impl Turn<'_> {
    /// The same turn with a further teammate, on an empty square.
    #[inline]
    pub fn with_teammate(mut self, at: Square, role: Role) -> Self {
        let teammate = Army::default().with(at, role);
        self.teammates = Some(self.teammates.unwrap_or_default().joined(teammate));
        if let Some(board) = &mut self.board {
            board.position.add(self.puzzle.setup.color, teammate);
        }
        self.solid |= Bitboard::of(at);
        self
    }

    /// A superset of the mover's legal landings, wherever a further teammate stands.
    #[inline]
    pub fn possible_landings(&self, from: Square) -> Bitboard {
        let own = (self.board.as_ref())
            .map_or(Bitboard::EMPTY, |board| board.side(self.puzzle.setup.color));
        let allowed = match self.puzzle.captures {
            Captures::None => !self.enemies,
            Captures::Target => !self.enemies | self.due,
            Captures::Any => !Bitboard::EMPTY,
            Captures::Always => self.enemies,
        };
        self.destinations(from) & !own & allowed
    }

    /// The squares on which a further teammate would be in the way of a move.
    #[inline]
    pub fn squares_in_the_way(from: Square, to: Square) -> Bitboard {
        between(from, to) | Bitboard::of(to)
    }

    /// Whether a move is no capture, no collecting, no promotion and no double step. The rules then see
    /// nothing of it but the state after it, and which piece has moved.
    #[inline]
    pub fn is_quiet(&self, from: Square, to: Square, becomes: Role) -> bool {
        let is_double_step = self.role == Role::Pawn && Pawn::crossed(from, to).is_some();
        !(self.enemies | self.due).has(to) && becomes == self.role && !is_double_step
    }

    /// Those of `landings` on which a mover that `becomes` this might solve the puzzle, though another move
    /// to the same state does not. That holds wherever a further teammate stands.
    ///
    /// A fork asks which piece has moved and what it took. But that piece must attack two enemies, and a
    /// teammate can only stand in the way of an attack. Winning material asks the same, of a capture.
    #[inline]
    pub fn might_solve_by_move(&self, landings: Bitboard, becomes: Role) -> Bitboard {
        let board = match (&self.puzzle.goal, &self.board) {
            (CheckedGoal::Feat(Feat::Fork), Some(board)) => board,
            (CheckedGoal::Feat(Feat::WinMaterial), _) => return landings & self.enemies,
            _ => return Bitboard::EMPTY,
        };
        let color = self.puzzle.setup.color;
        let attacks = |at: Square| match becomes {
            Role::Pawn => Pawn(color).attacks(Bitboard::of(at)),
            _ => board.reach(becomes, Bitboard::of(at), !self.solid),
        };
        let enemies = board.position.army(!color);
        (landings.squares())
            .filter(|&at| is_double_attack(attacks(at), &enemies))
            .collect()
    }

    /// The progress after a legal move to `to`, leaving aside goals such as mate.
    #[inline]
    pub fn progress_after(&self, to: Square) -> Progress {
        let progress = self.collect(to);
        if self.enemies.has(to) {
            return self.puzzle.capture(progress, to);
        }
        progress
    }

    /// A superset of the squares on which a further teammate makes a quiet move to `to` safe, given that
    /// the move does not solve the puzzle. A piece stops an attack only by standing in its way.
    #[inline]
    pub fn squares_that_could_shield(&self, to: Square) -> Bitboard {
        let mut shields = !Bitboard::EMPTY;
        if let (Safety::Always | Safety::EnRoute, Some(board)) =
            (self.puzzle.setup.rules.get_safety(), &self.board)
        {
            for attacker in board.attackers(to, !self.puzzle.setup.color).squares() {
                shields &= between(attacker, to);
            }
        }
        shields
    }
}
