//! Why a known mover's move is illegal, in a sentence or two.

use super::{Description, kind};
use crate::board::{Bitboard, Role, Square};
use crate::rules::{
    Captures, Fault, Goal, LegalMove, Pawn, Pieces, PlacedPiece, Reply, Safety, en_passant_square,
};
use crate::training::Graded;

/// An illegal move of a known mover.
pub(super) struct Mistake<'a> {
    pub of: &'a Description<'a>,
    pub before: &'a Pieces<'a>,
    pub graded: &'a Graded,
    pub attempt: LegalMove,
    pub mover: PlacedPiece,
}

impl Mistake<'_> {
    pub fn explain(&self, fault: Fault) -> String {
        let (mover, to) = (self.of.name(self.mover), self.of.at(self.attempt.to));
        match fault {
            Fault::AlreadySolved | Fault::OutOfMoves | Fault::NotAMove => {
                self.special_move().unwrap_or_else(|| {
                    format!(
                        "{mover} cannot go to {to}, because {}.",
                        self.how_it_moves()
                    )
                })
            }
            Fault::Blocked => self.blocked(&mover, &to),
            Fault::CaptureNotAllowed => self.capture(&mover),
            Fault::MustCapture => format!(
                "in this puzzle every move must capture, and {mover} takes nothing on {to}."
            ),
            Fault::KingExposed | Fault::EarlyCheck | Fault::Attacked => self.refuted(fault),
        }
    }

    fn how_it_moves(&self) -> String {
        let LegalMove { from, to, .. } = self.attempt;
        let pawn = Pawn(self.mover.color);
        let becomes = self.attempt.promotion.map_or(Role::Pawn, Role::of);
        match self.mover.role() {
            Role::Pawn if !pawn.roles_on(to).contains(&becomes) => {
                "a pawn on the last rank must become a queen, rook, bishop or knight"
            }
            Role::Pawn if pawn.attacks(Bitboard::of(from)).has(to) => {
                "a pawn moves diagonally only when there is something to take"
            }
            Role::Pawn => "a pawn steps one square forward, or two from its starting rank",
            Role::Knight => "a knight jumps in an L: two squares one way and one to the side",
            Role::Bishop => "a bishop moves only diagonally",
            Role::Rook => "a rook moves only left, right, up or down",
            Role::Queen => "a queen moves only left, right, up, down or diagonally",
            Role::King => "a king moves one square at a time",
            Role::Fairy => return format!("it {}", self.of.fairy_moves()),
        }
        .into()
    }

    /// For castling or en passant where the puzzle does not allow it.
    fn special_move(&self) -> Option<String> {
        let (of, color, LegalMove { from, to, .. }) = (self.of, self.mover.color, self.attempt);
        let (mover, position) = (of.name(self.mover), self.before.board?.position);
        let castling = (self.before.castling(self.attempt))
            .filter(|castling| castling.is_set_up(&position, color));
        let rook = castling.and_then(|castling| self.before.on(castling.rook_from()));
        let takes_en_passant = self.mover.role() == Role::Pawn
            && en_passant_square(of.setup.board, color) == Some(to)
            && Pawn(color).attacks(Bitboard::of(from)).has(to);
        let to = of.at(to);
        Some(match (rook, takes_en_passant, of.has_special_moves()) {
            (Some(_), _, false) => {
                format!("in this puzzle {mover} may not castle.")
            }
            (Some(rook), ..) if !rook.is_mover => {
                format!(
                    "in this puzzle {mover} cannot castle, because {} has to stand still.",
                    of.name(rook)
                )
            }
            (Some(_), ..) => format!("in this puzzle {mover} has no right to castle to {to}."),
            (_, true, false) => {
                format!("in this puzzle {mover} may not capture en passant on {to}.")
            }
            (_, true, true) => {
                format!(
                    "{mover} is too late for {to}, because en passant is possible only at once."
                )
            }
            _ => return None,
        })
    }

    fn blocked(&self, mover: &str, to: &str) -> String {
        let (of, square) = (self.of, self.graded.blocker.unwrap_or(self.attempt.to));
        let at = of.at(square);
        let (thing, rule) = match self.before.on(square) {
            Some(piece) => (of.name(piece), ""),
            None if of.setup.board.is_wall(square) => (format!("the wall on {at}"), ""),
            None if self.mover.role() == Role::Pawn => (
                format!("the star on {at}"),
                ": in this puzzle a pawn collects stars only diagonally",
            ),
            None => (
                format!("the star on {at}"),
                ": in this puzzle you cannot pass over a star",
            ),
        };
        let goes = match self.before.castling(self.attempt) {
            Some(_) => "castle".into(),
            None => format!("get to {to}"),
        };
        format!("{mover} cannot {goes}, because {thing} is in the way{rule}.")
    }

    fn capture(&self, mover: &str) -> String {
        let (of, victim) = (self.of, self.before.taken_by(self.attempt));
        let name = victim.map(|victim| of.name(victim)).unwrap_or_default();
        if victim.is_some_and(|victim| victim.role() == Role::King) {
            format!("{mover} cannot take {name}, because a king is never captured.")
        } else if of.captures == Captures::Target
            && of.targets.iter().any(|&star| self.is_enemy(star))
        {
            format!(
                "in this puzzle only a move that collects a star may capture, so {mover} may not take {name}."
            )
        } else {
            format!("in this puzzle you may not capture, so {mover} may not take {name}.")
        }
    }

    fn is_enemy(&self, square: Square) -> bool {
        (self.before.on(square)).is_some_and(|piece| piece.color != self.mover.color)
    }

    fn refuted(&self, fault: Fault) -> String {
        let (of, mut after) = (self.of, self.before.clone());
        after.play(self.attempt);
        let name = |square: Square| after.on(square).map(|piece| of.name(piece));
        let moved = name(self.attempt.to).unwrap_or_default();
        let Some(Reply { from, to, .. }) = self
            .graded
            .reply
            .filter(|_| fault != Fault::EarlyCheck || *of.goal == Goal::Mate)
        else {
            return format!(
                "with {moved} you give check, and in this puzzle you may never give check."
            );
        };
        let (enemy, at) = (name(from).unwrap_or_default(), of.at(to));
        // Only en passant captures on an empty square.
        let victim = name(to).unwrap_or_else(|| format!("{moved} en passant"));
        let why = match (fault, of.setup.rules.get_safety()) {
            (Fault::KingExposed, _) if self.before.castling(self.attempt).is_some() => {
                return format!(
                    "{enemy} attacks {at}, and your king may not castle out of, through or into check."
                );
            }
            (Fault::KingExposed, _) => {
                return format!(
                    "after that {} move, {enemy} could take {victim}.",
                    kind(self.mover)
                );
            }
            (Fault::EarlyCheck, _) => {
                let escape = of.reply(&after, from, to);
                let rule = if of.is_one_move() {
                    ""
                } else {
                    " In this puzzle your first check must be mate."
                };
                return format!("that is check but not mate, because {escape}.{rule}");
            }
            (_, Safety::None | Safety::Always | Safety::EnRoute) => {
                return format!(
                    "{enemy} attacks {victim}, and in this puzzle you may not stop on an attacked square."
                );
            }
            (_, Safety::Untouchable) => "in this puzzle you may not allow any capture",
            (_, Safety::Protected) => "nothing can take back",
            (_, Safety::NoLoss | Safety::NoLossAnywhere) => "you would lose more than you win",
        };
        format!("{enemy} can take {victim}, and {why}.")
    }
}
