//! What the mover is after, and how far it has got.

use super::{Captures, Scene, Setup, Square, bitboard};
use crate::error::{Error, Result};
use crate::limits;

/// The squares to collect by landing on them.
///
/// A target that is due while the mover stands on it is collected at once, without a move.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// One square, which a slide may pass over.
    To(Square),
    /// Up to 64 squares, of which only the next in the list is collected by a landing.
    InOrder(Vec<Square>),
    /// Up to 16 squares in any order. Repeats count once, and a slide stops at an uncollected one.
    AnyOrder(Vec<Square>),
}

impl Goal {
    pub(crate) fn squares(&self) -> &[Square] {
        match self {
            Self::To(square) => std::slice::from_ref(square),
            Self::InOrder(squares) | Self::AnyOrder(squares) => squares,
        }
    }
}

/// All that moves can change but the mover's square. No move leads to a lesser stage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stage {
    /// In order, the number of targets collected; in any order, a bit for each.
    progress: u16,
    /// A bit for each captured piece of `Game::prey`.
    taken: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State {
    pub stage: Stage,
    pub at: Square,
}

/// A setup with a goal that has been checked against it.
#[derive(Debug)]
pub(crate) struct Game<'a> {
    pub setup: &'a Setup<'a>,
    pub(super) any_order: bool,
    targets: Vec<Square>,
    /// The progress of a solved stage; `None` without a goal.
    solved: Option<u16>,
    /// The enemies, if any may be captured. Otherwise the targets collected tell which are gone.
    prey: Vec<Square>,
}

impl<'a> Game<'a> {
    pub fn new(setup: &'a Setup<'a>, goal: &Goal) -> Result<Self> {
        let targets = checked_targets(setup, goal)?;
        let any_order = matches!(goal, Goal::AnyOrder(_));
        let solved = if any_order {
            (1 << targets.len()) - 1
        } else {
            targets.len()
        };
        Ok(Self {
            any_order,
            targets,
            solved: Some(solved as u16),
            ..Self::without_goal(setup)
        })
    }

    pub fn without_goal(setup: &'a Setup<'a>) -> Self {
        let prey = match &setup.sides {
            Some(sides) if setup.captures == Captures::Any => sides.enemies,
            _ => 0,
        };
        Self {
            setup,
            any_order: false,
            targets: Vec::new(),
            solved: None,
            prey: bitboard::squares(prey).collect(),
        }
    }

    pub fn start(&self) -> State {
        let at = self.setup.from;
        let stage = self.collect(Stage::default(), at);
        State { stage, at }
    }

    pub fn scene(&self, stage: Stage) -> Scene<'_> {
        Scene::new(self, stage)
    }

    #[inline]
    pub fn is_solved(&self, stage: Stage) -> bool {
        Some(stage.progress) == self.solved
    }

    /// The first target that the mover can never land on.
    pub fn barred_target(&self) -> Option<Square> {
        let mut targets = self.targets.iter().copied();
        targets.find(|&target| self.setup.is_barred(target))
    }

    /// The unsolved stages, sorted, if the targets alone decide them.
    pub fn stages_by_targets(&self) -> Option<Vec<Stage>> {
        let first = self.start().stage.progress;
        let stages = (first..self.solved?)
            .filter(|progress| !self.any_order || progress & first == first)
            .map(|progress| Stage { progress, taken: 0 });
        self.prey.is_empty().then(|| stages.collect())
    }

    #[inline]
    fn is_collected(&self, stage: Stage, target: usize) -> bool {
        if self.any_order {
            stage.progress >> target & 1 == 1
        } else {
            target < usize::from(stage.progress)
        }
    }

    fn targets_where(&self, keep: impl Fn(usize) -> bool) -> impl Iterator<Item = Square> {
        let targets = self.targets.iter().enumerate();
        targets.filter_map(move |(index, &target)| keep(index).then_some(target))
    }

    /// The targets still to collect, in the goal's order.
    pub fn targets_left(&self, stage: Stage) -> impl Iterator<Item = Square> {
        self.targets_where(move |index| !self.is_collected(stage, index))
    }

    /// The targets that a landing would collect now.
    pub fn due(&self, stage: Stage) -> impl Iterator<Item = Square> {
        let most = if self.any_order { usize::MAX } else { 1 };
        self.targets_left(stage).take(most)
    }

    /// The number of targets collected.
    #[inline]
    pub fn collected(&self, stage: Stage) -> u32 {
        if self.any_order {
            stage.progress.count_ones()
        } else {
            stage.progress.into()
        }
    }

    /// The stage after collecting whatever is due on `square`.
    #[inline]
    pub(super) fn collect(&self, mut stage: Stage, square: Square) -> Stage {
        if self.any_order {
            if let Some(index) = self.targets.iter().position(|&target| target == square) {
                stage.progress |= 1 << index;
            }
        } else {
            while self.targets.get(usize::from(stage.progress)) == Some(&square) {
                stage.progress += 1;
            }
        }
        stage
    }

    /// The stage after capturing the piece on `square`.
    pub(super) fn capture(&self, mut stage: Stage, square: Square) -> Stage {
        if let Some(index) = self.prey.iter().position(|&prey| prey == square) {
            stage.taken |= 1 << index;
        }
        stage
    }

    /// The squares of a position that the mover has cleared of enemies by landing on them.
    pub(super) fn cleared(&self, stage: Stage) -> u64 {
        let prey = self.prey.iter().enumerate();
        let taken =
            prey.filter_map(|(index, &prey)| (stage.taken >> index & 1 == 1).then_some(prey));
        let collected = self.targets_where(|index| self.is_collected(stage, index));
        bitboard::of(taken.chain(collected))
    }
}

fn checked_targets(setup: &Setup<'_>, goal: &Goal) -> Result<Vec<Square>> {
    let size = setup.size();
    if let Goal::To(to) = *goal {
        size.require(to, "/to")?;
        return Ok(vec![to]);
    }
    if goal.squares().is_empty() {
        return Err(Error::invalid(
            "/targets",
            "`targets` is empty; list at least one square",
        ));
    }

    let any_order = matches!(goal, Goal::AnyOrder(_));
    let most = if any_order {
        limits::UNORDERED_TARGETS
    } else {
        limits::ORDERED_TARGETS
    };
    let mut targets = Vec::new();
    for (index, &target) in goal.squares().iter().enumerate() {
        size.require(target, format_args!("/targets/{index}"))?;
        if !any_order || !targets.contains(&target) {
            targets.push(target);
        }
        if targets.len() > most || index >= limits::LISTED_TARGETS {
            let message = format!(
                "there are too many targets: the limit is {} in order, or {} in any order \
                 ({} with repeats)",
                limits::ORDERED_TARGETS,
                limits::UNORDERED_TARGETS,
                limits::LISTED_TARGETS
            );
            return Err(Error::limit("/targets", message));
        }
    }
    if any_order && size.area() << targets.len() > limits::STATES {
        let (states, most) = (limits::STATES, (limits::STATES / size.area()).ilog2());
        let message = format!(
            "in any order, squares x 2^targets may be at most {states}, which is {most} targets on {size}"
        );
        return Err(Error::limit("/targets", message));
    }
    Ok(targets)
}
