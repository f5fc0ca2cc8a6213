//! What to tell a pupil of a move, in a sentence or two. None gives a best move away, and none calls a move
//! illegal that only this puzzle forbids.

use super::Description;
use super::mistake::Mistake;
use super::outcome::Outcome;
use crate::board::{Role, Square};
use crate::rules::{Castling, Fault, LegalMove, Pieces, PlacedPiece, passed_pawn};
use crate::training::{Graded, Review, Verdict};
use crate::words::{capitalised, counted, listed};

/// How the puzzle stands before a move.
struct Before<'a> {
    pieces: Pieces<'a>,
    /// The legal moves so far.
    moves: Vec<LegalMove>,
    /// The fewest moves left.
    remaining: Option<u32>,
}

impl Before<'_> {
    fn has_left(&self, square: Square) -> bool {
        self.moves.iter().any(|legal| legal.from == square)
    }
}

impl Description<'_> {
    /// For each of the moves played in a `review` of this puzzle, a sentence or two for the pupil. A best
    /// move has none, unless it is a fork or wins material, or looks so.
    #[must_use]
    pub fn messages(&self, review: &Review) -> Vec<Option<String>> {
        let mut before = Before {
            pieces: Pieces::after(self.setup, &[]),
            moves: Vec::new(),
            remaining: review.distance,
        };
        let mut messages = Vec::new();
        for graded in &review.played {
            messages.push(self.message(graded, &before).map(capitalised));
            if let Some(legal) = graded.legal_move {
                before.pieces.play(legal);
                before.moves.push(legal);
            }
            before.remaining = graded.remaining;
        }
        messages
    }

    fn message(&self, graded: &Graded, before: &Before<'_>) -> Option<String> {
        let to = self.at(graded.to);
        let mover =
            (graded.attempt).and_then(|attempt| Some((attempt, before.pieces.on(attempt.from)?)));
        Some(match (graded.verdict, mover) {
            (Verdict::Best, _) => {
                let outcome = Outcome::new(self, &before.pieces, graded.legal_move?)?;
                if graded.remaining == Some(0) {
                    return outcome.success();
                }
                outcome.false_promise(graded.reply)? + " Still, it is a step on the way."
            }
            (Verdict::Illegal(Fault::AlreadySolved), _) => {
                format!("the puzzle is already solved, so no move to {to} is needed.")
            }
            (Verdict::Illegal(Fault::OutOfMoves), _) => {
                format!("your moves are used up, so you may not go on to {to}.")
            }
            (Verdict::Illegal(Fault::NotAMove), _)
                if let Some(message) = self.castling_too_late(graded, before) =>
            {
                message
            }
            (_, None) => self.no_such_mover(graded, &before.pieces),
            (Verdict::Illegal(fault), Some((attempt, mover))) => {
                let mistake = Mistake {
                    of: self,
                    before: &before.pieces,
                    graded,
                    attempt,
                    mover,
                };
                match graded.bystander.and_then(|square| before.pieces.on(square)) {
                    Some(piece) => {
                        let rule = capitalised(self.stands_still(piece));
                        format!("{} {rule}", mistake.explain(fault))
                    }
                    None => mistake.explain(fault),
                }
            }
            (_, Some((legal, mover))) => self.weak_move(graded, legal, mover, before),
        })
    }

    /// For a legal move that is slow or a dead end.
    fn weak_move(
        &self,
        graded: &Graded,
        legal: LegalMove,
        mover: PlacedPiece,
        before: &Before<'_>,
    ) -> String {
        let moves_left = self.setup.rules.moves_left(before.moves.len() + 1);
        let cost = match (before.remaining, graded.remaining) {
            (Some(before), Some(after)) => {
                let extra = counted((after + 1).saturating_sub(before), "extra move");
                format!("it costs you {extra}")
            }
            _ if moves_left == 0 => "your moves are used up".into(),
            (Some(_), None) if self.setup.rules.max_moves.is_some() => {
                let left = counted(moves_left, "move");
                format!("now the puzzle cannot be solved in the {left} left")
            }
            (Some(_), None) => "now the puzzle cannot be solved".into(),
            (None, _) => "the puzzle could not be solved even before it".into(),
        };
        let becomes = legal.promotion.map(|piece| format!(" to become a {piece}"));
        let moving = format!(
            "moving {} to {}{}",
            self.name(mover),
            self.at(legal.to),
            becomes.unwrap_or_default()
        );

        let outcome = Outcome::new(self, &before.pieces, legal);
        let false_promise = outcome
            .as_ref()
            .and_then(|it| it.false_promise(graded.reply));
        let could_have_solved = moves_left == 0 || before.remaining == Some(1);
        let lack = || outcome.filter(|_| could_have_solved)?.lack();
        let chance_lost = || {
            let rule = self.chance_lost(legal, mover, before)?;
            Some(format!("{moving} is allowed, but {rule}."))
        };
        match false_promise.or_else(lack).or_else(chance_lost) {
            // In a puzzle of one move, the cost goes without saying.
            Some(reason) if self.is_one_move() => reason,
            None if self.is_one_move() => format!("{moving} does not solve the puzzle."),
            Some(reason) => format!("{reason} {}.", capitalised(cost)),
            None if moves_left == 0 => {
                format!("{moving} does not solve the puzzle. {}.", capitalised(cost))
            }
            None => format!("{moving} is allowed, but {cost}."),
        }
    }

    /// The rule of chess by which a move gives up a special one.
    fn chance_lost(
        &self,
        legal: LegalMove,
        mover: PlacedPiece,
        before: &Before<'_>,
    ) -> Option<&'static str> {
        let color = self.setup.color;
        let rights =
            (before.moves.iter()).fold(self.rights, |rights, made| rights.after(color, made.from));
        let is_fewer = rights.after(color, legal.from).castlings(color).count()
            < rights.castlings(color).count();
        if is_fewer && before.pieces.castling(legal).is_none() {
            return Some(match mover.role() {
                Role::King => "a king that has moved cannot castle",
                _ => "a rook that has moved cannot castle",
            });
        }
        let square = self
            .setup
            .board
            .en_passant
            .filter(|_| rights.has_en_passant() && self.may_take_en_passant())?;
        let takes_the_pawn =
            legal.captures && [square, passed_pawn(color, square)].contains(&legal.to);
        (!takes_the_pawn).then_some("en passant is possible only at once")
    }

    /// For an attempt to castle with a king or a rook that has moved.
    fn castling_too_late(&self, graded: &Graded, before: &Before<'_>) -> Option<String> {
        let color = self.setup.color;
        let castling = Castling::of_move(color, Role::King, graded.from?, graded.to)?;
        let on_first_square = before.pieces.on(castling.king_from());
        if !castling.is_set_up(&self.setup.board.position?, color)
            || on_first_square.is_some_and(|piece| piece.role() != Role::King)
        {
            return None;
        }
        let moved = match (
            before.has_left(castling.king_from()),
            before.has_left(castling.rook_from()),
        ) {
            (true, _) => "your king",
            (false, true) => "that rook",
            (false, false) => return None,
        };
        Some(format!(
            "you cannot castle to {}, because {moved} has already moved.",
            self.at(graded.to)
        ))
    }

    /// For a move that no one mover fits.
    fn no_such_mover(&self, graded: &Graded, pieces: &Pieces<'_>) -> String {
        let (to, movers) = (self.at(graded.to), || {
            pieces.all().filter(|piece| piece.is_mover)
        });
        match graded.from.map(|from| (from, pieces.on(from))) {
            Some((from, None)) => format!("there is no piece on {} to move.", self.at(from)),
            Some((_, Some(piece))) if piece.is_mover => {
                format!(
                    "the move to {to} names a piece or a promotion that does not fit {}.",
                    self.name(piece)
                )
            }
            Some((_, Some(piece))) if piece.color != self.setup.color => {
                format!("{} is not yours to move.", self.name(piece))
            }
            Some((_, Some(piece))) => self.stands_still(piece),
            None if movers().count() <= 2 && !graded.fits_a_mover => {
                let names = listed(movers().map(|piece| self.name(piece)).collect(), "or");
                format!("you can move only {names}, so you cannot play that move to {to}.")
            }
            None => format!("none of the pieces that you may move can go to {to} like that."),
        }
    }

    fn stands_still(&self, piece: PlacedPiece) -> String {
        format!("in this puzzle {} has to stand still.", self.name(piece))
    }
}
