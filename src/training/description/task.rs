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
        let but_king = if has(&self.enemies, &[Role::King]) {
            " but the king"
        } else {
            ""
        };
        let goal = match of.goal {
            Goal::AnyMove => return self.say("Make one move that keeps to the rules below."),
            Goal::CaptureAll => format!("capture every {enemy} piece{but_king}"),
            Goal::Check => format!("give check to the {enemy} king"),
            Goal::Mate => format!("checkmate the {enemy} king"),
            Goal::Stalemate => {
                format!("leave {} with no legal move, but not in check,", self.enemy)
            }
            Goal::Fork => format!("attack two {enemy} pieces at once with one piece"),
            Goal::Castle => "castle".into(),
            _ if of.targets.len() == 1 => format!("land on the star{}", on("")),
            Goal::ToAny(_) => format!("land on any one of the stars{}", on("or")),
            Goal::InOrder(_) => format!(
                "land on the stars{}, in the order of their numbers,",
                on("and")
            ),
            Goal::To(_) | Goal::AnyOrder(_) => {
                format!("land on all the stars{}, in any order,", on("and"))
            }
        };
        self.say(format!("{goal} in as few moves as you can."));
        if *of.goal == Goal::Fork {
            let king = if but_king.is_empty() {
                ""
            } else {
                ", but the king does"
            };
            self.say(format!("Pawns do not count for this fork{king}."));
        }
    }

    fn who_moves(&mut self) {
        let (of, color) = (self.of, self.of.setup.color);
        let is_alone = self.enemies.is_empty() && self.own.len() == self.movers.len();
        let again = if *of.goal == Goal::AnyMove {
            ""
        } else {
            ", move after move"
        };
        let who = match self.movers[..] {
            [one] if is_alone => format!("You move the {} on {}.", kind(one), of.at(one.square)),
            [one] => format!(
                "Only the {color} {} on {} moves{again}; all the other pieces stand still.",
                kind(one),
                of.at(one.square)
            ),
            _ if is_alone => format!("Each move is made by any one of the {color} pieces."),
            _ if self.own.len() == self.movers.len() => format!(
                "You may move any {color} piece{again}; {} never moves.",
                self.enemy
            ),
            _ => {
                let movers = of.name_all(self.movers.iter().copied());
                format!(
                    "You play {}, and may move only {movers}{again}; all the other pieces stand still.",
                    capitalised(color.to_string())
                )
            }
        };
        self.say(who);
        if has(&self.movers, &[Role::Fairy]) {
            self.say(format!("It {}.", of.fairy_moves()));
        } else if has(&self.movers, &[Role::Pawn]) && *of.goal != Goal::AnyMove {
            self.say("A pawn that reaches the last rank becomes a queen, rook, bishop or knight, and moves on as one.");
        }
    }

    fn stars(&mut self) {
        let (of, has_pawn) = (self.of, has(&self.movers, &[Role::Pawn]));
        let are_solid = matches!(of.goal, Goal::AnyOrder(_));
        if are_solid && self.can_slide() && (of.targets.len() > 1 || has_pawn) {
            self.say("A star stops a slide: you cannot pass over it until you have collected it.");
        }
        if are_solid && has_pawn {
            self.say("A pawn collects a star diagonally, as if capturing it, and is blocked by a star straight ahead.");
        } else if of.goal.names_squares() && has_pawn {
            self.say("A pawn may step straight onto a star, and moves diagonally only to capture a piece.");
        }
        if matches!(of.goal, Goal::InOrder(_)) && of.targets.len() > 1 {
            self.say("A star that is not next does not count yet, and does not block you.");
            if self.movers.len() > 1 {
                self.say(
                    "If one of your pieces already stands on the next star, it counts at once.",
                );
            }
        }
    }

    fn walls(&mut self) {
        if self.of.setup.board.wall_count() == 0 {
            return;
        }
        let jumps = has(&self.movers, &[Role::Knight])
            || has(&self.movers, &[Role::Fairy]) && !self.of.setup.movement.leaps().is_empty();
        let over = match (self.can_slide(), jumps) {
            (true, true) => " or slide through one, but a jump goes over them",
            (true, false) => " or slide through one",
            (false, true) => ", but you may jump over them",
            (false, false) => "",
        };
        self.say(format!(
            "The dark grey squares are walls: you cannot land on one{over}."
        ));
        if !self.enemies.is_empty() {
            self.say("No piece attacks through a wall.");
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
                self.say("You may capture only with a move that collects a star.");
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
                    "You may give check and go on, but you can never capture the {enemy} king."
                ));
            }
            _ => {}
        }
        if has(&self.own, &[Role::King]) {
            self.say("No move may leave your king in check.");
        }
    }

    fn safety(&mut self) {
        const VALUES: &str = "Count what your move wins and every capture back: a pawn is 1, a knight or bishop 3, a rook 5 and a queen 9.";
        let (of, enemy, color) = (self.of, self.enemy.clone(), self.of.setup.color);
        let attacked = format!(
            "Never end a move on a square that {enemy} attacks, even if your piece is protected there"
        );
        let scores = match of.goal {
            Goal::CaptureAll => "that move captures",
            goal if goal.names_squares() => "that move collects a star",
            _ => "that move solves the puzzle",
        };
        match of.setup.rules.safety {
            Safety::None => {
                // A chess player would take it for granted that a piece must not hang.
                let but_king = if has(&self.own, &[Role::King]) { "Your other pieces" } else { "You" };
                if !self.movers.iter().all(|piece| piece.role() == Role::King) {
                    self.say(format!("{but_king} may stop on squares that {enemy} attacks."));
                }
            }
            Safety::Always => self.say(format!("{attacked}.")),
            Safety::EnRoute => self.say(format!("{attacked}, unless {scores}.")),
            Safety::Untouchable => self.say(format!("After every move, {enemy} must have no way to capture any {color} piece.")),
            Safety::Protected => self.say(format!("After every move, each {color} piece that {enemy} could capture must be protected, so that you could capture back.")),
            Safety::NoLoss => self.say(format!("After every move, {enemy} must not come out ahead by capturing the piece that you just moved. {VALUES}")),
            Safety::NoLossAnywhere => self.say(format!("After every move, {enemy} must not come out ahead by capturing any {color} piece. {VALUES}")),
        }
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
            [] if is_any_ready => self.say("You may not castle."),
            [] => {}
            [one] => self.say(format!("You may castle, but only on {}.", side(one))),
            _ => self.say("You may castle on either side."),
        }
        if let Some(square) = passed {
            let pawn = of.at(passed_pawn(color, square));
            self.say(if of.rights.has_en_passant() {
                format!("The pawn on {pawn} has just moved two squares, so your first move could take it en passant.")
            } else {
                "You may not capture en passant.".into()
            });
        }
    }
}
