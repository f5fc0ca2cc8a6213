//! Where the start, walls, pieces and targets of a drill go: drawn afresh, or with one of them moved.

use fastrand::Rng;

use super::candidate::{Candidate, DrillSpec};
use crate::board::{Bitboard, Role, Square};
use crate::error::Result;
use crate::rules::{Captures, Goal, Movement, Pawn, Setup};

/// Up to this par, fresh draws find the drills of a named exercise sooner than a climb does.
const LONGEST_BY_CHANCE: u32 = 2;

/// Something that is placed at random.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    Start,
    Wall,
    Enemy(Role),
    Friend(Role),
    Target,
}

/// Each item with its square.
pub(super) type Arrangement = Vec<(Item, Square)>;

pub(super) struct Arranger<'a> {
    spec: &'a DrillSpec<'a>,
    items: Vec<Item>,
    /// Whether each move captures an enemy until none is left.
    pub captures_every_move: bool,
    /// Whether each proposal is a fresh draw, and none a change to the last.
    pub draws_afresh: bool,
}

impl<'a> Arranger<'a> {
    pub fn new(spec: &'a DrillSpec<'a>) -> Self {
        let plan = spec.plan;
        let places_start = plan.from.is_none() && spec.role.is_some();
        let mut items = Vec::from_iter(places_start.then_some(Item::Start));
        items.extend(std::iter::repeat_n(
            Item::Wall,
            plan.random_blocked as usize,
        ));
        items.extend(plan.random_enemies.iter().copied().map(Item::Enemy));
        items.extend(plan.random_friends.iter().copied().map(Item::Friend));
        items.extend(std::iter::repeat_n(Item::Target, plan.targets()));
        // The others may be placed with regard to the kings.
        items.sort_by_key(|item| {
            !matches!(item, Item::Enemy(Role::King) | Item::Friend(Role::King))
        });
        Self {
            spec,
            items,
            draws_afresh: spec.is_chess() && *plan.pars().end() <= LONGEST_BY_CHANCE
                || spec.is_named_for_a_pawn(),
            captures_every_move: plan.goal == Some(Goal::CaptureAll)
                && spec.movers.rules.captures == Some(Captures::Always),
        }
    }

    /// The arrangement to try after `current`, unless an item found no square.
    pub fn propose(
        &self,
        current: Option<&Arrangement>,
        rng: &mut Rng,
    ) -> Result<Option<Arrangement>> {
        self.spec.meter.spend(60 + 4 * self.items.len() as u64)?;
        match current {
            Some(arrangement)
                if !self.draws_afresh && (!self.captures_every_move || rng.bool()) =>
            {
                Ok(self.changed(arrangement.clone(), rng))
            }
            _ => self.fresh(rng),
        }
    }

    pub fn candidate(&self, arrangement: &Arrangement) -> Candidate {
        let mut sorted = arrangement.clone();
        sorted.sort_unstable_by_key(|&(_, square)| square);
        let (mut from, mut targets) = (self.spec.plan.from, Vec::new());
        let (mut walls, mut enemies, mut friends) = (Vec::new(), Vec::new(), Vec::new());
        for (item, square) in sorted {
            match item {
                Item::Start => from = Some(square),
                Item::Wall => walls.push(square),
                Item::Enemy(role) => enemies.push((square, role)),
                Item::Friend(role) => friends.push((square, role)),
                Item::Target => targets.push(square),
            }
        }
        let goal = match (
            &self.spec.plan.goal,
            self.spec.plan.random_targets,
            &targets[..],
        ) {
            (Some(goal), ..) => goal.clone(),
            (None, None, &[to]) => Goal::To(to),
            (None, ..) => Goal::AnyOrder(targets),
        };
        Candidate {
            from: from.unwrap_or(Square::new(0, 0)),
            goal,
            walls,
            enemies,
            friends,
        }
    }

    /// The start is a friend, if it is a piece at all.
    fn as_piece(&self, item: Item) -> Item {
        match (item, self.spec.role) {
            (Item::Start, Some(role)) => Item::Friend(role),
            _ => item,
        }
    }

    /// Whether `item` may be added on `square`. No pawn goes on a first or last rank, and the bishops of a
    /// side take the two colours by turns, unless only bishops move and must capture them.
    fn suits(&self, item: Item, square: Square, arrangement: &Arrangement) -> bool {
        let DrillSpec {
            plan,
            all_roles,
            color,
            ..
        } = self.spec;
        match self.as_piece(item) {
            // A pawn that is about to be promoted would distract from the lesson.
            Item::Friend(Role::Pawn) if self.spec.is_chess() => {
                (2..7).contains(&Pawn(*color).rank(square))
            }
            Item::Enemy(Role::Pawn) if self.spec.is_chess() => {
                (2..7).contains(&Pawn(!*color).rank(square))
            }
            Item::Friend(Role::Pawn) | Item::Enemy(Role::Pawn) => (1..7).contains(&square.y),
            Item::Enemy(Role::Bishop)
                if plan.goal == Some(Goal::CaptureAll)
                    && all_roles.iter().all(|&role| role == Role::Bishop) =>
            {
                true
            }
            bishop @ (Item::Friend(Role::Bishop) | Item::Enemy(Role::Bishop)) => {
                let bishops = arrangement
                    .iter()
                    .filter(|&&(other, _)| self.as_piece(other) == bishop);
                let alike = bishops
                    .clone()
                    .filter(|(_, at)| (at.x + at.y + square.x + square.y).is_multiple_of(2));
                2 * alike.count() <= bishops.count()
            }
            _ => true,
        }
    }

    /// Where `item` had best go, for a goal that chance would seldom allow.
    fn preferred_squares(&self, item: Item, arrangement: &Arrangement, rng: &mut Rng) -> Bitboard {
        match (&self.spec.plan.goal, item) {
            (Some(Goal::Mate | Goal::Stalemate), _) => {
                Self::squares_for_mate(self.as_piece(item), arrangement, rng)
            }
            (Some(Goal::Fork), Item::Enemy(role))
                if role != Role::Pawn && self.spec.role == Some(Role::Pawn) =>
            {
                self.squares_for_pawn_fork(arrangement)
            }
            (Some(Goal::AnyMove), _) if self.spec.is_chess() && self.spec.role.is_none() => {
                Self::squares_for_escape(item, arrangement, rng)
            }
            (None, Item::Target) if self.spec.is_named_for_a_pawn() => {
                self.squares_for_pawn_star(arrangement)
            }
            _ => !Bitboard::EMPTY,
        }
    }

    /// A pawn takes its next star diagonally, at once or after a step.
    fn squares_for_pawn_star(&self, arrangement: &Arrangement) -> Bitboard {
        let pawn = Pawn(self.spec.color);
        let is_stop = |&&(item, _): &&(Item, Square)| matches!(item, Item::Start | Item::Target);
        let last = arrangement.iter().rfind(is_stop).map(|&(_, square)| square);
        let Some(last) = last.or(self.spec.plan.from) else {
            return !Bitboard::EMPTY;
        };
        pawn.attacks(Bitboard::of(last) | pawn.pushes(last, Bitboard::EMPTY)) & !pawn.last_rank()
    }

    /// A pawn forks only two pieces that stand on either side of its file, on one rank ahead of it.
    fn squares_for_pawn_fork(&self, arrangement: &Arrangement) -> Bitboard {
        let start = arrangement.iter().find(|&&(item, _)| item == Item::Start);
        let Some(from) = self.spec.plan.from.or(start.map(|&(_, square)| square)) else {
            return !Bitboard::EMPTY;
        };
        let pawn = Pawn(self.spec.color);
        let is_officer = |item: Item| matches!(item, Item::Enemy(role) if role != Role::Pawn);
        let officers: Bitboard = (arrangement.iter().filter(|&&(item, _)| is_officer(item)))
            .map(|&(_, at)| at)
            .collect();
        let file = (0..8).map(|y| Square::new(from.x, y));
        let ahead = file.filter(|&square| pawn.rank(square) > pawn.rank(from));
        let mut prongs = Bitboard::EMPTY;
        for pair in ahead.map(|square| pawn.attacks(Bitboard::of(square))) {
            match (pair & officers).len() {
                0 => prongs |= pair,
                1 => return pair,
                _ => return !Bitboard::EMPTY,
            }
        }
        prongs
    }

    /// A mate or stalemate is rare unless the king is at an edge and hemmed in.
    fn squares_for_mate(item: Item, arrangement: &Arrangement, rng: &mut Rng) -> Bitboard {
        let king = arrangement
            .iter()
            .find(|&&(other, _)| other == Item::Enemy(Role::King));

        match (item, king) {
            (Item::Enemy(Role::King), _) => edges(),
            (Item::Enemy(_) | Item::Wall, Some(&(_, king))) if rng.bool() => {
                neighbours(Bitboard::of(king))
            }
            (Item::Friend(Role::King | Role::Pawn | Role::Knight), Some(&(_, king)))
                if rng.bool() =>
            {
                let near = neighbours(Bitboard::of(king));
                neighbours(near) & !near
            }
            _ => !Bitboard::EMPTY,
        }
    }

    /// A king in the open can nearly always flee, so that blocking or capturing is never the only way.
    fn squares_for_escape(item: Item, arrangement: &Arrangement, rng: &mut Rng) -> Bitboard {
        let king = arrangement
            .iter()
            .find(|&&(other, _)| other == Item::Friend(Role::King));
        match (item, king) {
            (Item::Friend(Role::King), _) if rng.bool() => edges(),
            (Item::Friend(_), Some(&(_, king))) if rng.u8(..3) > 0 => {
                neighbours(Bitboard::of(king))
            }
            _ => !Bitboard::EMPTY,
        }
    }

    /// Adds `item` on a random free square, if a few tries find one that suits it.
    fn place(&self, item: Item, arrangement: &mut Arrangement, rng: &mut Rng) -> Option<()> {
        let preferred = self.preferred_squares(item, arrangement, rng);
        if preferred.is_empty() {
            return None;
        }
        for tries in 0..128 {
            let &square = rng.choice(&self.spec.free)?;
            if (tries >= 64 || preferred.has(square))
                && self.suits(item, square, arrangement)
                && arrangement.iter().all(|&(_, taken)| taken != square)
            {
                arrangement.push((item, square));
                return Some(());
            }
        }
        None
    }

    fn changed(&self, mut arrangement: Arrangement, rng: &mut Rng) -> Option<Arrangement> {
        let (item, _) = arrangement.swap_remove(rng.usize(..arrangement.len()));
        self.place(item, &mut arrangement, rng)
            .map(|()| arrangement)
    }

    fn fresh(&self, rng: &mut Rng) -> Result<Option<Arrangement>> {
        self.spec
            .meter
            .spend((self.items.len() as u64).pow(2) / 16)?;
        let is_prey = |item: &Item| {
            self.captures_every_move && matches!(item, Item::Enemy(role) if *role != Role::King)
        };
        let (mut prey, others): (Vec<Item>, Vec<Item>) =
            self.items.iter().copied().partition(is_prey);
        let mut arrangement = Arrangement::new();
        if others
            .into_iter()
            .any(|item| self.place(item, &mut arrangement, rng).is_none())
        {
            return Ok(None);
        } else if prey.is_empty() {
            return Ok(Some(arrangement));
        }
        self.spec.meter.spend(20 * prey.len() as u64)?;
        rng.shuffle(&mut prey);
        let candidate = self.candidate(&arrangement);
        let board = self.spec.board_of(&candidate)?;
        Ok(self.with_prey_on_a_walk(
            &prey,
            &self.spec.setup(&board, candidate.from)?,
            arrangement,
            rng,
        ))
    }

    /// Walks the mover and drops one of `prey` on each landing, never on a square that it has
    /// crossed. By chance alone, hardly any such drill could be solved.
    fn with_prey_on_a_walk(
        &self,
        prey: &[Item],
        setup: &Setup<'_>,
        mut arrangement: Arrangement,
        rng: &mut Rng,
    ) -> Option<Arrangement> {
        let (board, pawn) = (setup.chessboard()?, Pawn(setup.color));
        let (mut at, mut role, open) = (
            setup.from,
            setup.role,
            !board.solid() | Bitboard::of(setup.from),
        );
        let mut untouched = open & !Bitboard::of(at);
        for &item in prey {
            let reach = |open: Bitboard| match role {
                Role::Pawn => pawn.attacks(Bitboard::of(at)),
                _ => board.reach(role, Bitboard::of(at), open),
            };
            let landings = (reach(open) & untouched)
                .squares()
                .filter(|&square| self.suits(item, square, &arrangement));
            let to = rng.choice(landings.collect::<Vec<_>>())?;
            let crossed = reach(open)
                .squares()
                .filter(|&square| !reach(open & !Bitboard::of(square)).has(to));
            untouched &= !(crossed.collect::<Bitboard>() | Bitboard::of(to));
            arrangement.push((item, to));
            (at, role) = (
                to,
                if role == Role::Pawn {
                    pawn.roles_on(to)[0]
                } else {
                    role
                },
            );
        }
        Some(arrangement)
    }
}

fn edges() -> Bitboard {
    !Bitboard::rectangle(6, 6).shift((1, 1))
}

fn neighbours(squares: Bitboard) -> Bitboard {
    Movement::of_role(Role::King).reach(squares, Bitboard::EMPTY)
}
