//! `goal`: the goals that name no square.

use strum::{Display, EnumIter, EnumString, VariantNames};

use crate::rules::Goal;
use crate::words::unknown_word;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumIter, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = unknown_word::<Self>)]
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
