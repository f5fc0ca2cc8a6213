//! What the movers are after, and how far they have got.

use super::feat::Feat;
use super::setup::{Setup, require_position};
use super::state::{Progress, State};
use crate::board::{Bitboard, Role, Size, Square};
use crate::error::{Error, Input, Result};
use crate::limits;

/// What the movers are after.
///
/// A target is collected by landing on it. One that may be collected next costs no move if a mover
/// is on it already. The goals that name no square need a position.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Land on this square. It does not block a slide.
    To(Square),
    /// Up to 64 squares, of which only the next in the list is collected by a landing.
    InOrder(Vec<Square>),
    /// Up to 16 squares in any order. Repeats count once. An uncollected one is solid: it stops a
    /// slide and a pawn's push, and a pawn collects it diagonally.
    AnyOrder(Vec<Square>),
    /// Whichever of up to 1,000 squares takes the fewest moves.
    ToAny(Vec<Square>),
    /// The one enemy king is attacked.
    Check,
    /// The one enemy king is checkmated, with no check before that.
    Mate,
    /// No enemy is left but kings. Each of the others is a target.
    CaptureAll,
    /// A move has made a fork, so this never holds at the start. The piece just moved attacks two enemy
    /// pieces other than pawns, and one of these holds:
    ///
    /// - Two of them are each the king, worth more than the forker, or undefended, and every capture of
    ///   the forker wins the enemy less than the move took.
    /// - After every reply but castling, the move and one more capture win more than the reply took.
    Fork,
    /// The one enemy king is not in check and its side has no legal move, with no check before that.
    Stalemate,
    /// The movers have castled. It needs a list of movers.
    Castle,
    /// Any legal move has been made.
    AnyMove,
    /// A capture has taken more than the enemy wins back by the exchange on its square.
    WinMaterial,
}

impl Goal {
    /// The squares that the goal names.
    #[must_use]
    pub fn squares(&self) -> &[Square] {
        match self {
            Self::To(square) => std::slice::from_ref(square),
            Self::InOrder(squares) | Self::AnyOrder(squares) | Self::ToAny(squares) => squares,
            _ => &[],
        }
    }

    /// Whether it is a kind of goal that names squares, even if its list is empty.
    pub(crate) fn names_squares(&self) -> bool {
        matches!(
            self,
            Self::To(_) | Self::InOrder(_) | Self::AnyOrder(_) | Self::ToAny(_)
        )
    }
}

/// A goal that has been checked against a setup. It gives `Progress::collected` its meaning.
#[derive(Debug)]
pub(crate) enum CheckedGoal {
    /// The number of targets collected.
    InOrder(Vec<Square>),
    /// A bit for each target collected.
    AnyOrder(Vec<Square>),
    /// 1 once any target is reached.
    Nearest {
        listed: Vec<Square>,
        sorted: Vec<Square>,
    },
    /// 1 once it is achieved.
    Feat(Feat),
    /// For a map of distances, which is never solved.
    Nothing,
}

impl CheckedGoal {
    pub(super) fn new(setup: &Setup<'_>, goal: &Goal) -> Result<Self> {
        let size = setup.size();
        match goal {
            Goal::To(to) => size
                .check_square(*to, Input::To)
                .map(|()| Self::InOrder(vec![*to])),
            Goal::InOrder(squares) => {
                check_list(squares, Input::Targets, Input::Target, size)?;
                check_count(squares.len(), limits::ORDERED_TARGETS)?;
                Ok(Self::InOrder(squares.clone()))
            }
            Goal::AnyOrder(squares) => {
                check_list(squares, Input::Targets, Input::Target, size)?;
                let targets = distinct(squares);
                check_count(targets.len(), limits::UNORDERED_TARGETS)?;
                if size.area() > limits::STATES >> targets.len() {
                    let states = limits::STATES;
                    let most = (states / size.area()).checked_ilog2().unwrap_or(0);
                    let message = format!(
                        "in any order, squares x 2^targets may be at most {states}, which is {most} targets on {size}"
                    );
                    return Err(Error::limit(Input::Targets, message));
                }
                Ok(Self::AnyOrder(targets))
            }
            Goal::ToAny(squares) => {
                check_list(squares, Input::ToAny, Input::ToAnyEntry, size)?;
                let listed = distinct(squares);
                let mut sorted = listed.clone();
                sorted.sort_unstable();
                Ok(Self::Nearest { listed, sorted })
            }
            Goal::Check => Self::feat(setup, Feat::Check),
            Goal::Mate => Self::feat(setup, Feat::Mate),
            Goal::Stalemate => Self::feat(setup, Feat::Stalemate),
            Goal::Fork => Self::feat(setup, Feat::Fork),
            Goal::WinMaterial => Self::feat(setup, Feat::WinMaterial),
            Goal::Castle => Self::feat(setup, Feat::Castle),
            Goal::AnyMove => Self::feat(setup, Feat::AnyMove),
            Goal::CaptureAll => {
                require_position(setup.board, Input::Goal, "this goal")?;
                Ok(Self::AnyOrder(setup.prey()?.sorted()))
            }
        }
    }

    fn feat(setup: &Setup<'_>, feat: Feat) -> Result<Self> {
        require_position(setup.board, Input::Goal, "this goal")?;
        let (position, enemy) = (setup.board.position.unwrap_or_default(), !setup.color);
        let kings = position.army(enemy).all(Role::King).len();
        if feat.needs_king() && kings != 1 {
            let message =
                format!("this goal needs exactly one {enemy} king, and there are {kings}");
            Err(Error::invalid(Input::Goal, message))
        } else if feat == Feat::Castle && !setup.has_list_of_movers() {
            let message = r#"castling moves a king and a rook; give `movers` in place of `from`, such as "all""#;
            Err(Error::invalid(Input::Goal, message))
        } else if feat == Feat::Castle && !setup.rules.has_special_moves() {
            let message = "castling is a special move; leave `special_moves` out, or turn it on";
            Err(Error::invalid(Input::SpecialMoves, message))
        } else {
            Ok(Self::Feat(feat))
        }
    }

    pub fn targets(&self) -> &[Square] {
        match self {
            Self::InOrder(listed) | Self::AnyOrder(listed) | Self::Nearest { listed, .. } => listed,
            Self::Feat(_) | Self::Nothing => &[],
        }
    }

    /// `Progress::collected` when the goal is reached.
    pub(super) fn full_score(&self) -> Option<u16> {
        match self {
            Self::InOrder(targets) => Some(targets.len() as u16),
            Self::AnyOrder(targets) => Some(((1_u32 << targets.len()) - 1) as u16),
            Self::Nearest { .. } | Self::Feat(_) => Some(1),
            Self::Nothing => None,
        }
    }

    #[inline]
    fn has_collected(&self, progress: Progress, target: usize) -> bool {
        match self {
            Self::InOrder(_) => target < usize::from(progress.collected),
            Self::AnyOrder(_) => progress.collected >> target & 1 == 1,
            Self::Nearest { .. } | Self::Feat(_) | Self::Nothing => progress.collected > 0,
        }
    }

    #[inline]
    pub(super) fn targets_where(
        &self,
        keep: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = Square> {
        let targets = self.targets().iter().enumerate();
        targets.filter_map(move |(index, &target)| keep(index).then_some(target))
    }

    /// The targets still to collect, in the goal's order.
    #[inline]
    pub fn left(&self, progress: Progress) -> impl Iterator<Item = Square> {
        self.targets_where(move |index| !self.has_collected(progress, index))
    }

    #[inline]
    pub(super) fn collected(&self, progress: Progress) -> impl Iterator<Item = Square> {
        self.targets_where(move |index| self.has_collected(progress, index))
    }

    /// The targets that a landing would collect now.
    #[inline]
    pub fn due(&self, progress: Progress) -> impl Iterator<Item = Square> {
        let most = if matches!(self, Self::InOrder(_)) {
            1
        } else {
            usize::MAX
        };
        self.left(progress).take(most)
    }

    /// [`Self::left`] on one bitboard. The searches ask for every state, so any order is done without a branch.
    #[inline]
    pub fn left_on_bitboard(&self, progress: Progress) -> Bitboard {
        let Self::AnyOrder(targets) = self else {
            return self.left(progress).collect();
        };
        (targets.iter().enumerate()).fold(Bitboard::EMPTY, |all, (index, &target)| {
            all | Bitboard::of_if(!self.has_collected(progress, index), target)
        })
    }

    /// [`Self::due`] on one bitboard.
    #[inline]
    pub fn due_on_bitboard(&self, progress: Progress) -> Bitboard {
        match self {
            Self::InOrder(_) => self.due(progress).collect(),
            _ => self.left_on_bitboard(progress),
        }
    }

    /// The targets that were collected on the way from `before` to the state `after` one move.
    pub fn newly_collected(&self, before: Progress, after: State) -> impl Iterator<Item = Square> {
        let is_new = move |index: usize| {
            self.has_collected(after.progress(), index) && !self.has_collected(before, index)
        };
        // Reaching the nearest target counts them all as collected, but only one was landed on.
        let is_nearest = matches!(self, Self::Nearest { .. });
        (self.targets_where(is_new))
            .filter(move |&target| !is_nearest || after.has_mover_on(target))
            .take(if is_nearest { 1 } else { usize::MAX })
    }

    /// Whether an uncollected target stops a slide and a pawn's push.
    #[inline]
    pub fn has_solid_targets(&self) -> bool {
        matches!(self, Self::AnyOrder(_))
    }

    /// The progress after a mover has landed on `square`, where others stand wherever `has_mover`.
    #[inline]
    pub(super) fn collect(
        &self,
        mut progress: Progress,
        square: Square,
        has_mover: impl Fn(Square) -> bool,
    ) -> Progress {
        match self {
            Self::InOrder(targets) => {
                let due = targets[usize::from(progress.collected)..].iter();
                let reached = due.take_while(|&&target| target == square || has_mover(target));
                progress.collected += reached.count() as u16;
            }
            Self::AnyOrder(targets) => {
                if let Some(index) = targets.iter().position(|&target| target == square) {
                    progress.collected |= 1 << index;
                }
            }
            Self::Nearest { sorted, .. } => {
                progress.collected |= u16::from(sorted.binary_search(&square).is_ok());
            }
            Self::Feat(_) | Self::Nothing => {}
        }
        progress
    }
}

fn check_list(
    squares: &[Square],
    input: Input,
    entry: fn(usize) -> Input,
    size: Size,
) -> Result<()> {
    let field = input.name();
    if squares.is_empty() {
        return Err(Error::invalid(
            input,
            format!("`{field}` is empty; list at least one square"),
        ));
    }
    if squares.len() > limits::LISTED_TARGETS {
        let message = format!("`{field}` takes at most {} entries", limits::LISTED_TARGETS);
        return Err(Error::limit(input, message));
    }
    (squares.iter().enumerate())
        .try_for_each(|(index, &square)| size.check_square(square, entry(index)))
}

fn check_count(targets: usize, most: usize) -> Result<()> {
    if targets <= most {
        return Ok(());
    }
    let message = format!(
        "there are too many targets: the limit is {} in order, or {} in any order",
        limits::ORDERED_TARGETS,
        limits::UNORDERED_TARGETS,
    );
    Err(Error::limit(Input::Targets, message))
}

/// The first of each square.
fn distinct(squares: &[Square]) -> Vec<Square> {
    let mut seen = rustc_hash::FxHashSet::default();
    squares
        .iter()
        .copied()
        .filter(|&square| seen.insert(square))
        .collect()
}
