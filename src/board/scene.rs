//! What a legal move is, and why an illegal one is not.
//!
//! A move has two halves. The way must be clear, which is the same in both directions. And the
//! landing must be allowed, which depends on the stage and the square landed on alone: the board
//! after the move is the same wherever the mover came from. The searches rest on both facts.

use super::bitboard::{self, bit};
use super::{Captures, Game, Piece, Safety, Square, Stage, State, Step};

/// Why a move is illegal. Where several faults hold, the first of this list is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// Every target has been collected.
    AlreadySolved,
    /// The piece does not move so, or the move starts on another square.
    NotAMove,
    /// A wall or an own piece is on the landing square, or something is in the way.
    Blocked,
    /// The piece on the landing square may not be captured.
    CaptureNotAllowed,
    /// The move would leave a king of the mover's side attacked.
    KingExposed,
    /// The landing square is attacked, and [`Safety`] forbids that.
    Attacked,
}

/// The board as it stands in one stage of a game, with the mover lifted off.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scene<'a> {
    game: &'a Game<'a>,
    pub stage: Stage,
    /// In a position, the enemies left.
    enemies: u64,
    /// In a position, the squares that end a slide.
    solid: u64,
}

impl<'a> Scene<'a> {
    pub(super) fn new(game: &'a Game<'a>, stage: Stage) -> Self {
        let mut scene = Self {
            game,
            stage,
            enemies: 0,
            solid: 0,
        };
        if let Some(sides) = &game.setup.sides {
            scene.enemies = sides.enemies & !game.cleared(stage);
            scene.solid = sides.walls | sides.own | scene.enemies;
            if game.any_order {
                scene.solid |= bitboard::of(game.due(stage));
            }
        }
        scene
    }

    /// Judges a move, and gives the state after it.
    pub fn play(self, from: Square, to: Square) -> Result<State, Fault> {
        if self.game.is_solved(self.stage) {
            return Err(Fault::AlreadySolved);
        }
        let setup = self.game.setup;
        let leads_there = |&&step: &&Step| setup.line(from, step).any(|square| square == to);
        let &step = setup
            .steps
            .iter()
            .find(leads_there)
            .ok_or(Fault::NotAMove)?;
        if !self.ray(from, step).any(|square| square == to) {
            return Err(Fault::Blocked);
        }
        self.land(to)
    }

    /// The state after each legal move.
    pub fn moves(self, from: Square) -> impl Iterator<Item = State> {
        let solved = self.game.is_solved(self.stage);
        let steps: &[Step] = if solved { &[] } else { &self.game.setup.steps };
        let reached = steps.iter().flat_map(move |&step| self.ray(from, step));
        reached.filter_map(move |to| self.land(to).ok())
    }

    /// The squares along `step` to which the way is clear.
    #[inline]
    pub fn ray(self, from: Square, step: Step) -> impl Iterator<Item = Square> {
        let mut clear = true;
        let line = self.game.setup.line(from, step);
        line.take_while(move |&square| std::mem::replace(&mut clear, !self.is_solid(square)))
    }

    /// In a position, the squares to which the way is clear from any of `from`.
    pub fn reach(self, from: u64) -> u64 {
        bitboard::attacks(self.game.setup.piece, from, !self.solid)
    }

    /// Whether a slide ends at `square`.
    #[inline]
    pub fn is_solid(self, square: Square) -> bool {
        let game = self.game;
        if game.setup.sides.is_some() {
            return self.solid & bit(square) != 0;
        }
        game.setup.board.is_wall(square)
            || game.any_order && game.collect(self.stage, square) != self.stage
    }

    #[inline]
    pub fn has_enemy(self, square: Square) -> bool {
        self.enemies & bit(square) != 0
    }

    /// Judges a landing, and gives the state after it.
    #[inline]
    pub fn land(self, at: Square) -> Result<State, Fault> {
        let mut stage = self.game.collect(self.stage, at);
        self.check_landing(at, stage != self.stage)?;
        if self.has_enemy(at) {
            stage = self.game.capture(stage, at);
        }
        Ok(State { stage, at })
    }

    /// Judges a landing that `collects` a target, or does not.
    #[inline]
    pub fn check_landing(self, at: Square, collects: bool) -> Result<(), Fault> {
        let setup = self.game.setup;
        if setup.is_barred(at) {
            let capture = self.has_enemy(at);
            return Err(if capture {
                Fault::CaptureNotAllowed
            } else {
                Fault::Blocked
            });
        }
        if self.has_enemy(at) && setup.captures == Captures::Target && !collects {
            return Err(Fault::CaptureNotAllowed);
        }
        if self.attackers(at, Fault::KingExposed) != 0 {
            return Err(Fault::KingExposed);
        }
        let must_be_safe = match setup.safety {
            Safety::None => false,
            Safety::Always => true,
            Safety::EnRoute => !collects,
        };
        if must_be_safe && self.attackers(at, Fault::Attacked) != 0 {
            return Err(Fault::Attacked);
        }
        Ok(())
    }

    /// The enemies to blame for `fault`, on the board as it would stand after landing on `at`.
    #[inline]
    pub fn attackers(self, at: Square, fault: Fault) -> u64 {
        let setup = self.game.setup;
        let Some(sides) = &setup.sides else {
            return 0;
        };
        let mover = bit(at);
        let victims = match fault {
            Fault::KingExposed if setup.piece == Piece::King => sides.own & sides.kings | mover,
            Fault::KingExposed => sides.own & sides.kings,
            Fault::Attacked => mover,
            _ => 0,
        };
        sides.attackers(victims, self.enemies & !mover, mover)
    }
}
