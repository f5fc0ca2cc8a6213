//! A setup with its goal: what stays the same from move to move.

use super::aftermath::Aftermath;
use super::chessboard::Chessboard;
use super::choices::{Captures, Safety};
use super::feat::Feat;
use super::goal::{CheckedGoal, Goal};
use super::setup::Setup;
use super::special::{Rights, passed_pawn};
use super::state::{Progress, State};
use crate::board::{Bitboard, Color, Square};
use crate::budget::Meter;
use crate::error::Result;

#[derive(Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub(crate) struct Puzzle<'a> {
    pub setup: &'a Setup<'a>,
    pub goal: CheckedGoal,
    /// The rules charge for their own work, since judging one long exchange can take seconds.
    pub meter: &'a Meter<'a>,
    pub captures: Captures,
    /// If the board is one bitboard, all that is on it at the start but the movers.
    pub bystanders: Option<Chessboard<'a>>,
    start: State,
    full_score: Option<u16>,
    /// The enemies whose capture the targets collected would not tell of.
    prey: Vec<Square>,
    has_enemy_targets: bool,
    /// Whether the targets are the enemies themselves, which en passant collects from beside.
    pub targets_all: bool,
    /// Whether the board after a move matters to the rules.
    pub(super) looks_ahead: bool,
    /// Whether what a move took matters to the rules.
    pub(super) counts_material: bool,
    /// The kings of both sides, and whether the side that moves has any.
    pub(super) kings: u64,
    pub(super) has_own_king: bool,
    pub(super) has_overlapping_steps: bool,
}

impl<'a> Puzzle<'a> {
    pub fn new(setup: &'a Setup<'a>, goal: &Goal, meter: &'a Meter<'a>) -> Result<Self> {
        let checked = CheckedGoal::new(setup, goal)?;
        let by_default = if goal.names_squares() {
            Captures::Target
        } else {
            Captures::Any
        };
        let captures = setup.rules.captures.unwrap_or(by_default);
        Self::with_goal(setup, checked, captures, *goal == Goal::CaptureAll, meter)
    }

    pub fn without_goal(setup: &'a Setup<'a>, meter: &'a Meter<'a>) -> Result<Self> {
        Self::with_goal(
            setup,
            CheckedGoal::Nothing,
            setup.rules.captures.unwrap_or_default(),
            false,
            meter,
        )
    }

    fn with_goal(
        setup: &'a Setup<'a>,
        goal: CheckedGoal,
        captures: Captures,
        targets_all: bool,
        meter: &'a Meter<'a>,
    ) -> Result<Self> {
        meter.spend(8 + 4 * goal.targets().len() as u64)?;
        let mut prey = match captures {
            Captures::Any | Captures::Always if !targets_all => setup.prey()?.squares().collect(),
            _ => Vec::new(),
        };
        let bystanders = setup.bystanders();
        let enemies = bystanders.map_or(Bitboard::EMPTY, |board| board.side(!setup.color));
        let board = setup.chessboard();
        let kings = |color: Color| board.map_or(0, |board| u64::from(board.kings(color).len()));
        let has_own_king = kings(setup.color) > 0;
        let start = start(setup, &goal, meter)?;
        if let Some(square) = setup
            .board
            .en_passant
            .filter(|_| start.rights().has_en_passant())
        {
            let victim = passed_pawn(setup.color, square);
            prey.extend((!prey.contains(&victim)).then_some(victim));
        }
        Ok(Self {
            setup,
            meter,
            captures,
            bystanders,
            targets_all,
            start,
            full_score: goal.full_score(),
            prey,
            has_enemy_targets: goal.targets().iter().any(|&target| enemies.has(target)),
            looks_ahead: matches!(goal, CheckedGoal::Feat(_))
                || enemies.any() && (has_own_king || setup.rules.get_safety() != Safety::None),
            counts_material: matches!(goal, CheckedGoal::Feat(feat) if feat.counts_material())
                || matches!(
                    setup.rules.get_safety(),
                    Safety::NoLoss | Safety::NoLossAnywhere
                ),
            kings: kings(Color::White) + kings(Color::Black),
            has_own_king,
            has_overlapping_steps: setup.piece.is_none() && setup.movement.has_overlaps(),
            goal,
        })
    }

    /// The state before any move, with whatever is collected at once.
    #[inline]
    pub fn start(&self) -> State {
        self.start
    }

    /// The square that a capture en passant lands on, if that can be the first move.
    pub fn en_passant(&self) -> Option<Square> {
        (self.setup.board.en_passant).filter(|_| self.start.rights().has_en_passant())
    }

    #[inline]
    pub fn is_solved(&self, progress: Progress) -> bool {
        Some(progress.collected) == self.full_score
    }

    /// Whether a move that leads back to the start could solve the puzzle, though the start is unsolved.
    pub fn may_be_solved_on_return(&self) -> bool {
        matches!(self.goal, CheckedGoal::Feat(Feat::Fork))
    }

    /// Whether no mover can ever land on `square`, whatever is captured first.
    pub fn is_barred(&self, square: Square) -> bool {
        let Some(board) = &self.bystanders else {
            return self.setup.board.is_wall(square);
        };
        let color = self.setup.color;
        let safe_enemies = match self.captures {
            Captures::None => board.side(!color),
            Captures::Target | Captures::Any | Captures::Always => board.kings(!color),
        };
        (board.walls | board.side(color) | safe_enemies).has(square)
    }

    /// The first target that is barred, if that puts the goal out of reach.
    pub fn barred_target(&self) -> Option<Square> {
        let targets = || self.goal.targets().iter().copied();
        let has_choice = matches!(self.goal, CheckedGoal::Nearest { .. })
            && !targets().all(|t| self.is_barred(t));
        targets().find(|&target| !has_choice && self.is_barred(target))
    }

    /// Whether enemies may be captured on any move, so that a state must record which are left.
    pub fn has_free_captures(&self) -> bool {
        !self.prey.is_empty()
    }

    /// Without free captures, every unsolved progress that can follow the start, sorted.
    pub fn progress_by_targets(&self) -> impl Iterator<Item = Progress> {
        let first = self.start().progress().collected;
        let is_bits = matches!(self.goal, CheckedGoal::AnyOrder(_));
        (first..self.full_score.unwrap_or(0))
            .filter(move |collected| !is_bits || collected & first == first)
            .map(|collected| Progress {
                collected,
                captured: 0,
            })
    }

    /// The progress after capturing the piece on `square`.
    #[inline]
    pub(super) fn capture(&self, mut progress: Progress, square: Square) -> Progress {
        if let Some(index) = self.prey.iter().position(|&prey| prey == square) {
            progress.captured |= 1 << index;
        }
        progress
    }

    /// The squares that the movers have cleared of enemies by landing on them.
    #[inline]
    pub(super) fn cleared(&self, progress: Progress) -> Bitboard {
        let captured = Bitboard(progress.captured.into()).squares();
        let mut cleared: Bitboard = captured
            .map(|bit| self.prey[Bitboard::index(bit)])
            .collect();
        if self.has_enemy_targets {
            cleared |= self.goal.collected(progress).collect();
        }
        cleared
    }
}

fn start(setup: &Setup<'_>, goal: &CheckedGoal, meter: &Meter<'_>) -> Result<State> {
    let (state, color, movers) = (setup.first_state(), setup.color, setup.army());
    let mut progress = Progress::default();
    for (at, _) in state.movers() {
        progress = goal.collect(progress, at, |square| state.has_mover_on(square));
    }
    if let CheckedGoal::Feat(feat) = *goal
        && feat.can_hold_at_start()
        && let Some(board) = setup.chessboard()
    {
        let unmoved = Aftermath {
            board,
            color,
            movers: movers.squares(),
            landed_on: setup.from,
            has_castled: false,
            has_captured: false,
            gain: 0,
            scored: false,
        };
        progress.collected = u16::from(feat.judge(&unmoved, meter)? == Ok(true));
    }
    let rights = (setup.rules.has_special_moves())
        .then(|| Rights::at_start(setup.board, color, movers.squares()));
    Ok(match rights.filter(|rights| rights.any()) {
        Some(rights) => State::Several {
            progress,
            movers,
            rights,
        },
        None => state.with_progress(progress),
    })
}
