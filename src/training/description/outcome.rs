//! What a legal move did for the goal, or what it lacks, in one sentence.

use std::cmp::Reverse;

use super::{Description, kind};
use crate::board::{Role, Square};
use crate::rules::{Goal, LegalMove, Pieces, PlacedPiece, Reply, value};

/// A legal move, and the pieces after it.
pub(super) struct Outcome<'a> {
    of: &'a Description<'a>,
    legal: LegalMove,
    after: Pieces<'a>,
    /// The piece just moved, where it now stands.
    moved: PlacedPiece,
    captured: Option<PlacedPiece>,
}

impl<'a> Outcome<'a> {
    pub fn new(of: &'a Description<'a>, before: &Pieces<'a>, legal: LegalMove) -> Option<Self> {
        let mut after = before.clone();
        after.play(legal);
        Some(Self {
            of,
            legal,
            moved: after.just_moved()?,
            captured: before.taken_by(legal).filter(|_| legal.captures),
            after,
        })
    }

    /// For a move that solves the puzzle, where the board does not show at a glance how.
    pub fn success(&self) -> Option<String> {
        let deed = match self.of.goal {
            Goal::Fork => format!(
                "forks {}",
                self.of.name_all(self.fork_victims().into_iter())
            ),
            Goal::WinMaterial => {
                format!("takes {} and wins material", self.of.name(self.captured?))
            }
            _ => return None,
        };
        Some(format!("your {} {deed}.", kind(self.moved)))
    }

    /// For a move that does not solve the puzzle, though it looks as if it did. `reply` is the enemy's
    /// answer.
    pub fn false_promise(&self, reply: Option<Reply>) -> Option<String> {
        let (of, moved) = (self.of, self.of.name(self.moved));
        let is_stalemate = || {
            let board = self.after.board;
            board.is_some_and(|board| board.any_move(!self.moved.color).is_none())
        };
        match of.goal {
            // A check would have been mate.
            Goal::Mate if is_stalemate() => {
                Some(format!("with {moved} it is stalemate, not mate."))
            }
            Goal::Fork if self.fork_victims().len() >= 2 => {
                let kinds: Vec<String> = self.fork_victims().into_iter().map(kind).collect();
                let victims = match &kinds[..] {
                    [first, second] if first == second => format!("both {first}s"),
                    [first, second] => format!("the {first} and the {second}"),
                    more => format!("{} pieces", more.len()),
                };
                let why = match reply {
                    Some(reply) => self.answer(reply),
                    None => "it is stalemate".into(),
                };
                Some(format!("{moved} attacks {victims}, but {why}."))
            }
            Goal::WinMaterial => {
                let (piece, victim) = (kind(self.moved), of.name(self.captured?));
                let taker = of.name(self.after.on(reply?.from)?);
                Some(format!(
                    "your {piece} takes {victim}, but {taker} can take back, so you win nothing."
                ))
            }
            _ => None,
        }
    }

    /// For a move that had to solve the puzzle.
    pub fn lack(&self) -> Option<String> {
        let (of, moved) = (self.of, self.of.name(self.moved));
        let (board, enemy) = (self.after.board?, !self.moved.color);
        Some(match of.goal {
            Goal::Check => format!("{moved} does not give check."),
            Goal::Mate => format!("{moved} does not give check, so it is not mate."),
            Goal::Stalemate => {
                let (from, to) = board.any_move(enemy)?;
                let escape = of.reply(&self.after, from, to);
                format!("that is not stalemate, because {escape}.")
            }
            Goal::Fork => {
                let pawns = board.position.army(enemy).all(Role::Pawn);
                let attacks_pawn = (board.attacks(self.moved.square) & pawns).any();
                match (self.fork_victims().first(), attacks_pawn) {
                    (None, false) => {
                        format!("{moved} attacks nothing, and a fork attacks two pieces.")
                    }
                    (None, true) => {
                        format!("{moved} attacks only pawns, and a pawn does not count.")
                    }
                    (Some(&one), false) => format!("{moved} attacks only {}.", of.name(one)),
                    (Some(&one), true) => format!(
                        "{moved} attacks only {}, since a pawn does not count.",
                        of.name(one)
                    ),
                }
            }
            Goal::WinMaterial => format!("{moved} has captured nothing."),
            Goal::Castle => format!(
                "moving your {} to {} is not castling.",
                kind(self.moved),
                of.at(self.legal.to)
            ),
            _ => return None,
        })
    }

    /// What the enemy does so that the move wins nothing.
    fn answer(&self, Reply { from, to, .. }: Reply) -> String {
        let reply = self.of.reply(&self.after, from, to);
        if self.after.victim_of(from, to) == Some(self.moved) {
            return reply.replace(&self.of.name(self.moved), "it");
        }
        format!("you win nothing, because {reply}")
    }

    /// The king first, and then the most valuable.
    fn fork_victims(&self) -> Vec<PlacedPiece> {
        let squares = self.after.fork_victims().into_iter();
        let mut victims: Vec<PlacedPiece> = squares.filter_map(|at| self.after.on(at)).collect();
        victims.sort_by_key(|victim| (victim.role() != Role::King, Reverse(value(victim.role()))));
        victims
    }
}

impl Description<'_> {
    /// An enemy's move among `pieces`, such as "the king on g8 can go to h8".
    pub(super) fn reply(&self, pieces: &Pieces<'_>, from: Square, to: Square) -> String {
        let enemy = pieces.on(from).map(|piece| self.name(piece));
        let deed = match pieces.victim_of(from, to) {
            Some(victim) if victim.square == to => format!("take {}", self.name(victim)),
            Some(victim) => format!("take {} en passant", self.name(victim)),
            None => format!("go to {}", self.at(to)),
        };
        format!("{} can {deed}", enemy.unwrap_or_default())
    }
}
