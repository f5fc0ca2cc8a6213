//! The task: who moves, the goal, and each rule that differs from chess and can matter on this board.

use super::{Description, kind, listed};
use crate::board::{Role, Square};
use crate::rules::{Captures, Castling, Goal, PlacedPiece, Safety, en_passant_square, passed_pawn};
use crate::words::capitalised;

/// More squares or pieces than this are counted, and left to the picture to show.
const MOST_NAMED: usize = 8;

impl Description<'_> {
    /// A few sentences for a child. Someone who obeys them, and otherwise the rules of chess, finds
    /// the same par as [`min_steps`](crate::min_steps). They tell nothing of the solution.
    #[must_use]
    pub fn task(&self) -> String {
        let (own, enemies): (Vec<_>, Vec<_>) =
            (self.pieces(&[]).into_iter()).partition(|piece| piece.color == self.setup.color);
        let mut task = Task {
            of: self,
            enemy: capitalised((!self.setup.color).to_string()),
            movers: own.iter().copied().filter(|piece| piece.is_mover).collect(),
            own,
            enemies,
            sentences: Vec::new(),
        };
        task.goal();
        task.who_moves();
        task.stars();
        task.walls();
        if !task.enemies.is_empty() {
            task.captures();
            task.kings();
            task.safety();
        }
        task.special_moves();
        task.sentences.join(" ")
    }
}

struct Task<'a> {
    of: &'a Description<'a>,
    /// "Black" or "White".
    enemy: String,
    /// All the pieces of the side that moves, and those of them that may.
    own: Vec<PlacedPiece>,
    movers: Vec<PlacedPiece>,
    enemies: Vec<PlacedPiece>,
    sentences: Vec<String>,
}

fn has(pieces: &[PlacedPiece], roles: &[Role]) -> bool {
    pieces.iter().any(|piece| roles.contains(&piece.role()))
}

impl Task<'_> {
    fn say(&mut self, sentence: impl Into<String>) {
        self.sentences.push(capitalised(sentence.into()));
    }

    /// A pawn can become a piece that slides.
    fn can_slide(&self) -> bool {
        has(
            &self.movers,
            &[Role::Queen, Role::Rook, Role::Bishop, Role::Pawn],
        ) || !self.of.setup.movement.rides().is_empty()
    }

    fn goal(&mut self) {
        let (of, enemy) = (self.of, !self.of.setup.color);
        let on = |conjunction: &str| match of.targets.len() {
            ..=MOST_NAMED => {
                let squares = of.targets.iter().map(|&target| of.at(target));
                format!(" on {}", listed(squares.collect(), conjunction))
            }
            _ => String::new(),
        };
        let has_king = has(&self.enemies, &[Role::King]);
        let is_in_check = (of.setup.chessboard()).is_some_and(|board| board.checkers(!enemy).any());
        let goal = match of.goal {
            Goal::AnyMove if is_in_check => return self.say("Get out of check in one move."),
            Goal::AnyMove => return self.say("Make one move that keeps to these rules."),
            Goal::CaptureAll if has_king => format!("capture every {enemy} piece but the king"),
            Goal::CaptureAll => format!("capture every {enemy} piece"),
            Goal::Check => format!("give check to the {enemy} king"),
            Goal::Mate => format!("checkmate the {enemy} king"),
            Goal::Stalemate => format!("stalemate {}", self.enemy),
            Goal::Fork => "make a fork".into(),
            Goal::Castle => "castle".into(),
            _ if of.targets.len() == 1 => format!("land on the star{}", on("")),
            Goal::ToAny(_) => format!("land on just one of the stars{}", on("and")),
            Goal::InOrder(_) => format!(
                "collect the stars{}, in the order of their numbers,",
                on("and")
            ),
            Goal::To(_) | Goal::AnyOrder(_) => {
                format!("collect the stars{}, in any order,", on("and"))
            }
        };
        self.say(format!("{goal} in as few moves as you can."));
        match of.goal {
            Goal::Fork => {
                self.say(format!(
                    "One piece that you move must attack two {enemy} pieces at once."
                ));
                match (has(&self.enemies, &[Role::Pawn]), has_king) {
                    (true, true) => self.say("The king counts as one, but pawns do not."),
                    (true, false) => self.say("Pawns do not count."),
                    (false, true) => self.say("The king counts as one."),
                    (false, false) => {}
                }
            }
            Goal::Stalemate => self.say(format!(
                "At the end {} must have no legal move, as in a real game.",
                self.enemy
            )),
            Goal::Mate => self.say("It must be mate as in a real game."),
            _ => {}
        }
    }

    fn who_moves(&mut self) {
        let (of, color) = (self.of, self.of.setup.color);
        let moves_all = self.own.len() == self.movers.len();
        let is_alone = moves_all && self.enemies.is_empty();
        let side = format!("You play {}", capitalised(color.to_string()));
        let again = if *of.goal == Goal::AnyMove {
            ""
        } else {
            ", as many times as you need"
        };
        self.say(match self.movers[..] {
            [one] if is_alone => format!("You move the {} on {}.", kind(one), of.at(one.square)),
            _ if is_alone => format!("{side}, and may move any piece, one at a time."),
            [_, _, ..] if moves_all => format!(
                "{side}, and may move any of your pieces{again}. {} never moves.",
                self.enemy
            ),
            _ => format!(
                "{side}. Move only {}{again}. Nothing else moves.",
                of.name_all(self.movers.iter().copied())
            ),
        });
        if has(&self.movers, &[Role::Fairy]) {
            self.say(format!("It {}.", of.fairy_moves()));
        }
    }

    fn stars(&mut self) {
        let (of, has_pawn) = (self.of, has(&self.movers, &[Role::Pawn]));
        let (are_solid, are_several) = (matches!(of.goal, Goal::AnyOrder(_)), of.targets.len() > 1);
        if are_solid && has_pawn {
            self.say("For a pawn, a star is like an enemy piece: it takes one diagonally, and cannot walk into or past one.");
        } else if of.goal.names_squares() && has_pawn {
            self.say("A pawn may walk straight onto or past a star, and goes diagonally only to capture.");
        }
        if are_solid && are_several && self.can_slide() {
            self.say("You cannot pass over a star. Land on it to collect it, and then it is gone.");
        } else if matches!(of.goal, Goal::InOrder(_)) && are_several {
            self.say("You may pass over or stop on a later star, but you collect it only by landing on it in its turn.");
            if self.movers.len() > 1 {
                self.say("If one of your pieces is on it when its turn comes, it counts at once.");
            }
        }
        if has_pawn && !matches!(of.goal, Goal::AnyMove | Goal::Castle) {
            self.say("On the last rank a pawn becomes the piece that you choose.");
        }
    }

    fn walls(&mut self) {
        if self.of.setup.board.wall_count() == 0 {
            return;
        }
        let jumps = has(&self.movers, &[Role::Knight])
            || has(&self.movers, &[Role::Fairy]) && !self.of.setup.movement.leaps().is_empty();
        let over = match (self.can_slide(), jumps) {
            (true, true) => " or slide through it, but a jump goes over it",
            (true, false) => " or pass through it",
            (false, true) => ", but you may jump over it",
            (false, false) => "",
        };
        self.say(format!(
            "A dark grey square is a wall: you cannot land on it{over}."
        ));
        if !self.enemies.is_empty() {
            self.say("Only a piece that jumps can attack across a wall.");
        }
    }

    fn captures(&mut self) {
        let (of, enemy) = (self.of, !self.of.setup.color);
        let prey = self
            .enemies
            .iter()
            .filter(|piece| piece.role() != Role::King);
        let prey: Vec<Square> = prey.map(|piece| piece.square).collect();
        let is_on_star = |square: &Square| of.targets.contains(square);
        let passed = of
            .setup
            .board
            .en_passant
            .filter(|_| of.rights.has_en_passant());
        let can_take_a_target = prey.iter().chain(&passed).any(is_on_star);
        match of.captures {
            Captures::Always => self.say("Every move must capture a piece."),
            _ if prey.is_empty() => {}
            Captures::Any | Captures::Target if *of.goal == Goal::CaptureAll => {}
            Captures::Any => self.say(format!("You may capture {enemy} pieces.")),
            Captures::Target if can_take_a_target => {
                self.say("You may capture only by landing on a star that you collect.");
            }
            Captures::Target | Captures::None => self.say("You may not capture any piece."),
        }
    }

    fn kings(&mut self) {
        let enemy = !self.of.setup.color;
        match self.of.goal {
            Goal::Mate => self.say("You may not give check before the move that mates."),
            Goal::Stalemate => self.say("You may never give check."),
            Goal::Check | Goal::AnyMove => {}
            _ if has(&self.enemies, &[Role::King]) => {
                self.say(format!(
                    "You may give check on the way, but never capture the {enemy} king."
                ));
            }
            _ => {}
        }
        if has(&self.own, &[Role::King]) {
            self.say("No move may leave your king in check.");
        }
    }

    fn safety(&mut self) {
        let (of, enemy, color) = (self.of, self.enemy.clone(), self.of.setup.color);
        let even_if = if self.own.len() > 1 {
            ", even a protected one"
        } else {
            ""
        };
        let attacked = format!("Do not stop on a square that {enemy} attacks{even_if}.");
        let which = if self.own.len() > 1 {
            format!("any {color} piece, even one that you did not move")
        } else {
            "your piece".into()
        };
        let no_loss = |which: &str| {
            format!(
                "After each move, imagine that {enemy} takes {which}, and both sides go on taking there as long as it pays. \
             You must not lose more points than you win, counting what you just took or promoted. \
             An even trade is fine: a pawn is 1, a knight or bishop 3, a rook 5 and a queen 9."
            )
        };
        let last = match of.goal {
            Goal::CaptureAll => "a move that captures",
            goal if goal.names_squares() => "a move that collects a star",
            _ => "the move that solves the puzzle",
        };
        self.say(match of.setup.rules.safety {
            Safety::None if self.movers.iter().all(|piece| piece.role() == Role::King) => return,
            // A chess player would take it for granted that a piece must not hang.
            Safety::None if has(&self.movers, &[Role::King]) => {
                format!("Any piece but your king may stop on a square that {enemy} attacks.")
            }
            Safety::None => format!("You may stop on a square that {enemy} attacks."),
            Safety::Always => attacked,
            Safety::EnRoute => format!("{attacked} Only {last} may do that."),
            Safety::Untouchable => {
                format!("After each move, {enemy} must have no way to capture {which}.")
            }
            Safety::Protected => format!(
                "If after a move {enemy} could capture {which}, you must be able to capture back."
            ),
            Safety::NoLoss => no_loss("the piece that you moved"),
            Safety::NoLossAnywhere => no_loss(&which),
        });
    }

    /// A picture does not show these rights, so they are told wherever the pieces stand ready.
    fn special_moves(&mut self) {
        let (of, color) = (self.of, self.of.setup.color);
        let position = of.setup.board.position.unwrap_or_default();
        let is_mover = |square: Square| self.movers.iter().any(|piece| piece.square == square);
        let is_ready = |castling: Castling| {
            castling.is_set_up(&position, color) && is_mover(castling.king_from())
        };
        let is_any_ready = Castling::both(color).into_iter().any(is_ready);
        let takes = |square: &Square| {
            let beside = passed_pawn(color, *square);
            let is_beside = |piece: &PlacedPiece| {
                piece.square.y == beside.y && piece.square.x.abs_diff(beside.x) == 1
            };
            self.movers
                .iter()
                .any(|piece| piece.role() == Role::Pawn && is_beside(piece))
        };
        let passed = en_passant_square(of.setup.board, color).filter(takes);

        let side = |castling: Castling| {
            if castling.is_kingside() {
                "the king's side"
            } else {
                "the queen's side"
            }
        };
        match of.rights.castlings(color).collect::<Vec<_>>()[..] {
            [] if *of.goal == Goal::Castle => self.say("But you have no right to castle here."),
            [] if is_any_ready => self.say("You may not castle."),
            [] => {}
            [one] => self.say(format!(
                "You may castle by the usual rules, but only on {}.",
                side(one)
            )),
            _ => self
                .say("Your king and rooks have not moved yet, and may castle by the usual rules."),
        }
        if let Some(square) = passed {
            let pawn = of.at(passed_pawn(color, square));
            self.say(if of.rights.has_en_passant() {
                format!("The pawn on {pawn} has just moved two squares. Only your first move can take it en passant.")
            } else {
                "You may not capture en passant.".into()
            });
        }
    }
}
