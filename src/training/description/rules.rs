//! The rules of a puzzle that differ from chess, and can matter on its board and within its moves.

use super::cast::{Cast, has};
use super::{Description, kind};
use crate::board::{Role, Square};
use crate::rules::{Captures, Castling, Goal, PlacedPiece, Safety, en_passant_square, passed_pawn};
use crate::words::capitalised;

const POINTS: &str = "A pawn is 1, a knight or bishop 3, a rook 5 and a queen 9.";

impl Description<'_> {
    /// A text for each rule, for a child. What only repeats chess, or cannot matter here, is left out.
    #[must_use]
    pub fn rules(&self) -> Vec<String> {
        let mut list = RuleList {
            of: self,
            cast: Cast::of(self),
            enemy: capitalised((!self.setup.color).to_string()),
            rules: Vec::new(),
        };
        list.goal();
        list.who_moves();
        list.stars();
        list.walls();
        if !list.cast.enemies.is_empty() {
            list.captures();
            list.safety();
            list.king();
        }
        list.castling();
        list.en_passant();
        list.rules
    }

    /// Whether chess allows a capture en passant as the first move, and `captures` does too.
    pub(super) fn may_take_en_passant(&self) -> bool {
        let is_on_target =
            (self.setup.board.en_passant).is_some_and(|square| self.targets.contains(&square));
        self.rights.has_en_passant()
            && match self.captures {
                Captures::Any | Captures::Always => true,
                Captures::Target => is_on_target || *self.goal == Goal::CaptureAll,
                Captures::None => false,
            }
    }
}

struct RuleList<'a> {
    of: &'a Description<'a>,
    cast: Cast,
    /// "Black" or "White".
    enemy: String,
    rules: Vec<String>,
}

impl RuleList<'_> {
    fn say(&mut self, rule: impl Into<String>) {
        self.rules.push(rule.into());
    }

    /// A pawn can become a piece that slides.
    fn can_slide(&self) -> bool {
        has(
            &self.cast.movers,
            &[Role::Queen, Role::Rook, Role::Bishop, Role::Pawn],
        ) || !self.of.setup.movement.rides().is_empty()
    }

    fn goal(&mut self) {
        match self.of.goal {
            Goal::Fork => {
                let but_pawns = if has(&self.cast.enemies, &[Role::Pawn]) {
                    " Pawns do not count."
                } else {
                    ""
                };
                self.say(format!(
                    "The moved piece must attack both and threaten to win one.{but_pawns}"
                ));
            }
            Goal::WinMaterial => {
                let enemy = &self.enemy;
                self.say(format!(
                    "Take more than {enemy} can win back on that square. {POINTS}"
                ));
            }
            Goal::Mate if !self.of.is_one_move() => self.say("Give no check before the mate."),
            Goal::Stalemate if !self.of.is_one_move() => self.say("Never give check."),
            _ => {}
        }
    }

    fn who_moves(&mut self) {
        let (
            of,
            Cast {
                own,
                movers,
                enemies,
            },
        ) = (self.of, &self.cast);
        let has_enemies = !enemies.is_empty();
        let rule = match movers[..] {
            _ if movers.len() < own.len() => {
                format!("Move only {}.", of.name_all(movers.iter().copied()))
            }
            [one] => format!("You move the {} on {}.", kind(one), of.at(one.square)),
            _ => format!("You may move any {} piece.", of.setup.color),
        };
        self.say(rule);
        if has(&self.cast.movers, &[Role::Fairy]) {
            self.say(format!("It {}.", of.fairy_moves()));
        }
        if has_enemies && !self.of.is_one_move() {
            self.say(format!("{} never moves.", self.enemy));
        }
    }

    fn stars(&mut self) {
        let of = self.of;
        let are_solid = matches!(of.goal, Goal::AnyOrder(_));
        let are_several = of.targets.len() > 1;
        if has(&self.cast.movers, &[Role::Pawn]) {
            if are_solid {
                self.say("A pawn takes a star diagonally, and cannot walk into or past one.");
            } else if of.goal.names_squares() {
                self.say(
                    "A star only marks a square, so a pawn may walk straight onto or past it.",
                );
            }
        }
        // Landing on a single star is always better than passing it, unless an enemy forbids the landing.
        let could_pass = are_several || !self.cast.enemies.is_empty();
        if are_solid && could_pass && self.can_slide() {
            self.say("You cannot pass over a star until you have landed on it.");
        } else if matches!(of.goal, Goal::InOrder(_)) && are_several {
            self.say("A later star is not in your way, and counts only in its turn.");
        }
        let starts_on_star =
            (self.cast.movers.iter()).any(|mover| of.targets.contains(&mover.square));
        if matches!(of.goal, Goal::InOrder(_)) && are_several {
            let repeats = of.targets.array_windows().any(|[a, b]| a == b);
            if self.cast.movers.len() > 1 || starts_on_star || repeats {
                self.say(
                    "A star counts at once if one of your pieces is on it when its turn comes.",
                );
            }
        } else if starts_on_star {
            self.say("A star that you start on counts at once.");
        }
    }

    fn walls(&mut self) {
        let (of, movers) = (self.of, &self.cast.movers);
        if of.setup.board.wall_count() == 0 {
            return;
        }
        // A pawn can become a knight.
        let jumps = has(movers, &[Role::Knight])
            || has(movers, &[Role::Pawn]) && !self.of.is_one_move()
            || has(movers, &[Role::Fairy]) && !of.setup.movement.leaps().is_empty();
        let over = match (self.can_slide(), jumps) {
            (true, true) => " or slide through it, but a jump goes over it",
            (true, false) => " or pass through it",
            (false, true) => ", but you may jump over it",
            (false, false) => "",
        };
        self.say(format!(
            "A dark grey square is a wall: you cannot land on it{over}."
        ));
        let attacks_matter = of.setup.rules.get_safety() != Safety::None
            || has(&self.cast.own, &[Role::King])
            || matches!(
                of.goal,
                Goal::Check | Goal::Mate | Goal::Stalemate | Goal::Fork | Goal::WinMaterial
            );
        if attacks_matter && !self.cast.enemies.is_empty() {
            self.say("Only a piece that jumps can attack across a wall.");
        }
    }

    fn captures(&mut self) {
        let of = self.of;
        let prey = self
            .cast
            .enemies
            .iter()
            .filter(|piece| piece.role() != Role::King);
        let prey: Vec<Square> = prey.map(|piece| piece.square).collect();
        let passed = of
            .setup
            .board
            .en_passant
            .filter(|_| of.rights.has_en_passant());
        let can_take_a_target = prey
            .iter()
            .chain(&passed)
            .any(|square| of.targets.contains(square));
        match of.captures {
            Captures::Always => self.say("Every move must capture a piece."),
            _ if prey.is_empty() => {}
            Captures::Any => {}
            Captures::Target if *of.goal == Goal::CaptureAll => {}
            Captures::Target if can_take_a_target => {
                self.say("You may capture only by landing on a star that counts.");
            }
            Captures::Target | Captures::None => self.say("You may not capture."),
        }
    }

    fn safety(&mut self) {
        let (of, enemy) = (self.of, &self.enemy);
        let any_piece = if self.cast.own.len() > 1 {
            format!("any {} piece", of.setup.color)
        } else {
            "your piece".into()
        };
        let never_attacked = format!("Never stop on a square that {enemy} attacks");
        let no_loss = |victim: &str| {
            format!(
                "After each move, {enemy} must not win points by taking {victim}, counting all the captures on that square \
                 and what your move took or promoted. {POINTS}"
            )
        };
        let only_kings_move = self
            .cast
            .movers
            .iter()
            .all(|piece| piece.role() == Role::King);
        let rule = match of.setup.rules.get_safety() {
            Safety::None => return,
            Safety::Always | Safety::EnRoute if only_kings_move => return,
            Safety::Always => format!("{never_attacked}."),
            // A move that solves the puzzle is exempt.
            Safety::EnRoute if self.of.is_one_move() => return,
            Safety::EnRoute => match of.goal {
                Goal::CaptureAll => format!("{never_attacked}, unless you capture there."),
                goal if goal.names_squares() => {
                    format!("{never_attacked}, unless it has a star that counts.")
                }
                _ => format!("{never_attacked}, except with your last move."),
            },
            Safety::Untouchable => {
                format!("After each move, {enemy} must have no way to capture {any_piece}.")
            }
            Safety::Protected => {
                format!(
                    "If after a move {enemy} could capture {any_piece}, you must be able to capture back."
                )
            }
            Safety::NoLoss => no_loss("the piece that you moved"),
            Safety::NoLossAnywhere => no_loss(&any_piece),
        };
        self.say(rule);
    }

    /// This is a rule of chess, but an enemy that never moves seems to be no danger.
    fn king(&mut self) {
        let (of, movers) = (self.of, &self.cast.movers);
        let only_kings_move = movers.iter().all(|piece| piece.role() == Role::King);
        let is_told = match of.setup.rules.get_safety() {
            Safety::Always => !only_kings_move,
            Safety::Untouchable => true,
            _ => false,
        };
        let may_seem_safe = only_kings_move || has(movers, &[Role::King]) && !of.is_one_move();
        if may_seem_safe && !is_told && !of.setup.attacked().is_empty() {
            let enemy = &self.enemy;
            self.say(format!(
                "Your king may not stop on a square that {enemy} attacks."
            ));
        }
    }

    /// A picture does not show the rights, so they are told wherever a king and a rook stand ready.
    fn castling(&mut self) {
        let (of, color) = (self.of, self.of.setup.color);
        let position = of.setup.board.position.unwrap_or_default();
        let is_ready = |castling: &Castling| {
            let moves_king = |piece: &PlacedPiece| piece.square == castling.king_from();
            castling.is_set_up(&position, color) && self.cast.movers.iter().any(moves_king)
        };
        let ready = Castling::both(color).into_iter().filter(is_ready).count();
        match of.rights.castlings(color).collect::<Vec<_>>()[..] {
            [] if *of.goal == Goal::Castle => self.say("But you have no right to castle here."),
            [] if ready > 0 => self.say("You may not castle."),
            [one] if ready > 1 && one.is_kingside() => {
                self.say("You may castle only on the king's side.");
            }
            [_] if ready > 1 => self.say("You may castle only on the queen's side."),
            [_, ..] if *of.goal != Goal::Castle => self.say("You may castle."),
            _ => {}
        }
    }

    fn en_passant(&mut self) {
        let (of, color) = (self.of, self.of.setup.color);
        let Some(square) = en_passant_square(of.setup.board, color) else {
            return;
        };
        let passed = passed_pawn(color, square);
        let is_beside = |piece: &PlacedPiece| {
            piece.role() == Role::Pawn
                && piece.square.y == passed.y
                && piece.square.x.abs_diff(passed.x) == 1
        };
        if of.may_take_en_passant() {
            self.say(format!(
                "The pawn on {} has just moved two squares.",
                of.at(passed)
            ));
        } else if !of.rights.has_en_passant() && self.cast.movers.iter().any(is_beside) {
            self.say("You may not capture en passant.");
        }
    }
}
