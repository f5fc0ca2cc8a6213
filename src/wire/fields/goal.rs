//! `goal`: the goals that name no square.

use crate::rules::Goal;
use crate::words::vocabulary;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GoalWord {
    Check,
    Mate,
    CaptureAll,
    Fork,
    Stalemate,
    Castle,
    AnyMove,
    WinMaterial,
}

vocabulary!(GoalWord {
    "check" => Check,
    "mate" => Mate,
    "capture_all" => CaptureAll,
    "fork" => Fork,
    "stalemate" => Stalemate,
    "castle" => Castle,
    "any_move" => AnyMove,
    "win_material" => WinMaterial,
});

impl From<GoalWord> for Goal {
    fn from(word: GoalWord) -> Self {
        match word {
            GoalWord::Check => Self::Check,
            GoalWord::Mate => Self::Mate,
            GoalWord::CaptureAll => Self::CaptureAll,
            GoalWord::Fork => Self::Fork,
            GoalWord::Stalemate => Self::Stalemate,
            GoalWord::Castle => Self::Castle,
            GoalWord::AnyMove => Self::AnyMove,
            GoalWord::WinMaterial => Self::WinMaterial,
        }
    }
}
