//! The goal of a puzzle, in one sentence.

use super::cast::{Cast, has};
use super::{Description, kind};
use crate::board::Role;
use crate::rules::{Goal, PlacedPiece, Safety};
use crate::words::{capitalised, listed};

/// More targets than this are left to the picture to show.
const MOST_NAMED: usize = 8;

impl Description<'_> {
    /// One sentence for a child, with the goal and any limit on moves.
    #[must_use]
    pub fn aim(&self) -> String {
        let cast = Cast::of(self);
        let what = self.what_to_do(&cast);
        let is_one_move = *self.goal == Goal::AnyMove;
        capitalised(match self.setup.rules.max_moves {
            Some(0) => format!(
                "{} with no move allowed.",
                what.trim_end_matches(" in one move")
            ),
            Some(1) if !what.contains("one move") => format!("{what} in one move."),
            _ if is_one_move => format!("{what}."),
            // A larger number in a request is read as this one, and is as good as no limit.
            None | Some(u32::MAX) => format!("{what} in as few moves as you can."),
            Some(most) => format!("{what} in as few moves as you can, and at most {most}."),
        })
    }

    fn what_to_do(&self, cast: &Cast) -> String {
        let enemy = !self.setup.color;
        let on_squares = match self.targets.len() {
            ..=MOST_NAMED => {
                let squares = self.targets.iter().map(|&target| self.at(target));
                format!(" on {}", listed(squares.collect(), "and"))
            }
            _ => String::new(),
        };
        match self.goal {
            Goal::AnyMove => self.danger(cast),
            Goal::CaptureAll if has(&cast.enemies, &[Role::King]) => {
                format!("capture every {enemy} piece but the king")
            }
            Goal::CaptureAll => format!("capture every {enemy} piece"),
            Goal::Check => format!("give check to the {enemy} king"),
            Goal::Mate => format!("checkmate the {enemy} king"),
            Goal::Stalemate => format!("stalemate the {enemy} king"),
            Goal::Fork => format!("fork two {enemy} pieces"),
            Goal::WinMaterial => "win material with a capture".into(),
            Goal::Castle => "castle".into(),
            _ if self.targets.len() == 1 => format!("land on the star{on_squares}"),
            Goal::ToAny(_) => format!("land on just one of the stars{on_squares}"),
            Goal::InOrder(_) => {
                format!("land on the stars{on_squares}, in the order of their numbers,")
            }
            Goal::To(_) | Goal::AnyOrder(_) => {
                format!("land on all the stars{on_squares}, in any order,")
            }
        }
    }

    /// What any legal move escapes from.
    fn danger(&self, cast: &Cast) -> String {
        let (color, safety) = (self.setup.color, self.setup.rules.get_safety());
        let Some(board) = self.setup.chessboard() else {
            return "make one move".into();
        };
        if board.checkers(color).any() {
            return "get out of check in one move".into();
        }
        let is_attacked = |piece: &&PlacedPiece| board.attackers(piece.square, !color).any();
        let guarded = match safety {
            Safety::Untouchable | Safety::Protected | Safety::NoLossAnywhere => &cast.own,
            _ => &cast.movers,
        };
        let attacked: Vec<PlacedPiece> = guarded.iter().filter(is_attacked).copied().collect();
        match (safety, &attacked[..]) {
            // Every move reaches this goal, so `EnRoute` forbids none.
            (Safety::None | Safety::EnRoute, _) => "make one move".into(),
            (_, []) => "make one move that is safe".into(),
            (_, &[piece]) if cast.movers == [piece] => {
                format!("move your attacked {} to a safe square", kind(piece))
            }
            (_, attacked) => {
                let names = attacked
                    .iter()
                    .map(|&piece| format!("{} on {}", kind(piece), self.at(piece.square)));
                let names = listed(names.collect(), "and");
                match safety {
                    Safety::Always | Safety::NoLoss => {
                        format!("move your attacked {names}, or another piece, to a safe square")
                    }
                    _ => format!("make one move that keeps your attacked {names} safe"),
                }
            }
        }
    }
}
