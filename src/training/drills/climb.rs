//! Drills that chance would hardly find: long mazes, single solutions, obstacles that matter.
//!
//! They are found by hill climbing. One wall, enemy, target or start is moved at a time, and the
//! change is kept unless it takes the drill further from what is wanted. Each drill has a climb of
//! its own from a fresh draw, so that no two look alike. As for the hunt, no clock is involved.

use fastrand::Rng;

use super::candidate::{Candidate, DrillSpec};
use super::pool::Pool;
use crate::board::{Bitboard, Role, Square};
use crate::error::{Result, none_if_over_limit};
use crate::rules::{Captures, Goal, Movement, Pawn, Puzzle, Safety, Setup};
use crate::search::{Details, Extent, Solver, metered_min_steps};

/// The work after which the search ends with what it has: so much, and more for each drill wanted.
const LEAST_WORK: u64 = 60_000_000;
const WORK_PER_DRILL: u64 = 1_500_000;
/// A climb ends after so many changes that were no improvement.
const PATIENCE: u32 = 1200;
/// The distances aimed at, where the range has no upper end and where it has one.
const AIMS_IF_OPEN: usize = 8;
const MOST_AIMS: usize = 100;
/// A pawn that makes more moves is promoted.
const AIMS_FOR_A_PAWN: usize = 5;

/// Something that is placed at random.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Start,
    Wall,
    Enemy(Role),
    Target,
}

/// Each item with its square.
type Arrangement = Vec<(Item, Square)>;

/// How far a drill is from what is wanted. The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    /// By how many moves the par and the detour are off, together.
    moves_off: u32,
    extra_routes: u64,
}

pub(super) struct Climb<'a> {
    spec: &'a DrillSpec<'a>,
    rng: &'a mut Rng,
    items: Vec<Item>,
    /// Whether each move captures an enemy until none is left.
    captures_every_move: bool,
    pool: Pool<'a>,
    /// The work spent at which to stop.
    end: u64,
}

impl<'a> Climb<'a> {
    pub fn new(spec: &'a DrillSpec<'a>, rng: &'a mut Rng) -> Self {
        let plan = spec.plan;
        let mut items = Vec::from_iter(plan.from.is_none().then_some(Item::Start));
        items.extend(std::iter::repeat_n(
            Item::Wall,
            plan.random_blocked as usize,
        ));
        items.extend(plan.random_enemies.iter().copied().map(Item::Enemy));
        items.extend(std::iter::repeat_n(Item::Target, plan.targets()));
        items.sort_by_key(|&item| item != Item::Enemy(Role::King));
        Self {
            spec,
            rng,
            items,
            captures_every_move: plan.goal == Some(Goal::CaptureAll)
                && spec.movers.rules.captures == Some(Captures::Always),
            pool: Pool::new(spec),
            end: spec.meter.spent() + LEAST_WORK + WORK_PER_DRILL * u64::from(plan.how_many),
        }
    }

    pub fn run(mut self) -> Result<Vec<Candidate>> {
        // After a quarter of its work, it makes do with mirror images and promotions.
        let impatient = self.end - (self.end - self.spec.meter.spent()) / 4 * 3;
        for aim in self.aims().into_iter().cycle() {
            if self.pool.has_enough(self.spec.meter.spent() >= impatient) || self.is_out_of_work() {
                break;
            }
            if let Some((distance, candidate)) = self.climb(aim)? {
                self.pool.add(distance, candidate)?;
            }
        }
        self.pool
            .deal(self.rng, "was found in a hunt of fixed length")
    }

    fn is_out_of_work(&self) -> bool {
        self.spec.meter.spent() >= self.end
    }

    /// The distances to climb to, by turns.
    fn aims(&mut self) -> Vec<u32> {
        let DrillSpec {
            board, plan, color, ..
        } = self.spec;
        let (&first, &last) = (plan.distance.start(), plan.distance.end());
        let fixed = board
            .position
            .unwrap_or_default()
            .army(!*color)
            .pieces()
            .map(|(_, role)| role);
        let prey = fixed
            .chain(plan.random_enemies.iter().copied())
            .filter(|&role| role != Role::King);
        let targets = if plan.goal == Some(Goal::CaptureAll) {
            prey.count()
        } else {
            plan.targets()
        };
        let shortest = (targets as u32)
            .max(1)
            .saturating_add(plan.min_detour.unwrap_or(0));
        let choices = match last {
            _ if self.captures_every_move => 1,
            u32::MAX if first == 1 && self.spec.all_roles == [Role::Pawn] => AIMS_FOR_A_PAWN,
            u32::MAX => AIMS_IF_OPEN,
            _ => MOST_AIMS,
        };
        let mut aims: Vec<u32> = (shortest.clamp(first, last)..=last).take(choices).collect();
        self.rng.shuffle(&mut aims);
        aims
    }

    /// The drill that fits the plan and is nearest to the distance `aim`, of those met on one climb.
    fn climb(&mut self, aim: u32) -> Result<Option<(u32, Candidate)>> {
        let mut current: Option<(Flaws, Arrangement)> = None;
        let (mut best, mut idle): (Option<(u32, Candidate)>, u32) = (None, 0);
        while idle < PATIENCE && !self.is_out_of_work() {
            self.spec.meter.spend(60 + 4 * self.items.len() as u64)?;
            idle += 1;
            let arrangement = match &current {
                Some((_, arrangement)) if !self.captures_every_move || self.rng.bool() => {
                    self.changed(arrangement.clone())
                }
                _ => self.fresh()?,
            };
            let Some(arrangement) = arrangement else {
                continue;
            };
            let candidate = self.candidate(&arrangement);
            let board = self.spec.board_of(&candidate)?;
            let setup = self.spec.setup(&board, candidate.from)?;
            let Some((distance, flaws)) = self.judge(&setup, &candidate, aim)? else {
                continue;
            };

            let is_nearer =
                (best.as_ref()).is_none_or(|best| distance.abs_diff(aim) < best.0.abs_diff(aim));
            if self.spec.plan.distance.contains(&distance)
                && flaws
                    == (Flaws {
                        moves_off: distance.abs_diff(aim),
                        extra_routes: 0,
                    })
                && is_nearer
                && self.pool.wants(distance, &candidate)
                && self.spec.can_be_reviewed(&setup, &candidate.goal)?
            {
                best = Some((distance, candidate));
                if distance == aim {
                    break;
                }
            }
            match &current {
                Some((before, _)) if flaws > *before => continue,
                Some((before, _)) if flaws == *before => {}
                _ => idle = 0,
            }
            current = Some((flaws, arrangement));
        }
        Ok(best)
    }

    /// The par and the flaws of a drill, unless it starts badly or cannot be solved.
    fn judge(
        &mut self,
        setup: &Setup<'_>,
        candidate: &Candidate,
        aim: u32,
    ) -> Result<Option<(u32, Flaws)>> {
        let puzzle = Puzzle::new(setup, &candidate.goal, self.spec.meter)?;
        if !starts_well(setup, candidate) {
            return Ok(None);
        }
        let (plan, solver) = (self.spec.plan, Solver::new(&puzzle));
        let extent = if plan.unique {
            Extent::AllRoutes
        } else {
            Extent::Distance
        };
        let routes = none_if_over_limit(solver.search(puzzle.start(), extent))?.flatten();
        let Some(routes) = routes.filter(|routes| routes.distance > 0) else {
            return Ok(None);
        };
        let distance = routes.distance;
        let is_counted = self.pool.see(distance) && plan.unique;
        let count = if is_counted {
            routes.count()?.to_u64().unwrap_or(u64::MAX)
        } else {
            1
        };
        let shortfall = match plan.min_detour {
            Some(wanted) => wanted.saturating_sub(self.detour(candidate, distance)?),
            None => 0,
        };
        let moves_off = distance.abs_diff(aim).saturating_add(shortfall);
        Ok(Some((
            distance,
            Flaws {
                moves_off,
                extra_routes: count - 1,
            },
        )))
    }

    /// How much shorter the route is without the random walls and enemies, a king aside.
    fn detour(&self, candidate: &Candidate, distance: u32) -> Result<u32> {
        let mut bare = Candidate::bare(candidate.from, candidate.goal.clone());
        bare.enemies.extend(
            candidate
                .enemies
                .iter()
                .filter(|&&(_, role)| role == Role::King),
        );
        let board = self.spec.board_of(&bare)?;
        let setup = self.spec.setup(&board, bare.from)?;
        let answer = none_if_over_limit(metered_min_steps(
            &setup,
            &bare.goal,
            Details::default(),
            self.spec.meter,
        ))?;
        Ok(answer
            .and_then(|answer| answer.distance())
            .map_or(0, |direct| distance.saturating_sub(direct)))
    }

    fn candidate(&self, arrangement: &Arrangement) -> Candidate {
        let mut sorted = arrangement.clone();
        sorted.sort_unstable_by_key(|&(_, square)| square);
        let (mut from, mut targets) = (self.spec.plan.from, Vec::new());
        let (mut walls, mut enemies) = (Vec::new(), Vec::new());
        for (item, square) in sorted {
            match item {
                Item::Start => from = Some(square),
                Item::Wall => walls.push(square),
                Item::Enemy(role) => enemies.push((square, role)),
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
        // A start is either fixed or among the items.
        Candidate {
            from: from.unwrap_or(Square::new(0, 0)),
            goal,
            walls,
            enemies,
        }
    }

    /// Whether `item` may be added on `square`. No pawn goes on a first or last rank, and bishops
    /// take the two colours by turns, unless only bishops move and must capture them.
    fn suits(&self, item: Item, square: Square, arrangement: &Arrangement) -> bool {
        let DrillSpec {
            plan,
            role,
            all_roles,
            ..
        } = self.spec;
        match item {
            Item::Start if *role != Role::Pawn => true,
            Item::Start | Item::Enemy(Role::Pawn) => (1..7).contains(&square.y),
            Item::Enemy(Role::Bishop) => {
                let bishops = arrangement.iter().filter(|&&(other, _)| other == item);
                let alike = bishops
                    .clone()
                    .filter(|(_, at)| (at.x + at.y + square.x + square.y).is_multiple_of(2));
                2 * alike.count() <= bishops.count()
                    || plan.goal == Some(Goal::CaptureAll)
                        && all_roles.iter().all(|&role| role == Role::Bishop)
            }
            Item::Enemy(_) | Item::Wall | Item::Target => true,
        }
    }

    /// Where `item` had best go. A mate or stalemate is rare unless the king is at an edge and hemmed in.
    fn preferred_squares(&mut self, item: Item, arrangement: &Arrangement) -> Bitboard {
        let king = arrangement
            .iter()
            .find(|&&(other, _)| other == Item::Enemy(Role::King));
        match (item, king) {
            _ if !matches!(self.spec.plan.goal, Some(Goal::Mate | Goal::Stalemate)) => {
                !Bitboard::EMPTY
            }
            (Item::Enemy(Role::King), _) => !Bitboard::rectangle(6, 6).shift((1, 1)),
            (Item::Enemy(_) | Item::Wall, Some(&(_, king))) if self.rng.bool() => {
                Movement::of_role(Role::King).reach(Bitboard::of(king), Bitboard::EMPTY)
            }
            _ => !Bitboard::EMPTY,
        }
    }

    /// Adds `item` on a random free square, if a few tries find one that suits it.
    fn place(&mut self, item: Item, arrangement: &mut Arrangement) -> Option<()> {
        let preferred = self.preferred_squares(item, arrangement);
        for tries in 0..128 {
            let &square = self.rng.choice(&self.spec.free)?;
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

    fn changed(&mut self, mut arrangement: Arrangement) -> Option<Arrangement> {
        let (item, _) = arrangement.swap_remove(self.rng.usize(..arrangement.len()));
        self.place(item, &mut arrangement).map(|()| arrangement)
    }

    fn fresh(&mut self) -> Result<Option<Arrangement>> {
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
            .any(|item| self.place(item, &mut arrangement).is_none())
        {
            return Ok(None);
        } else if prey.is_empty() {
            return Ok(Some(arrangement));
        }
        self.spec.meter.spend(20 * prey.len() as u64)?;
        self.rng.shuffle(&mut prey);
        let candidate = self.candidate(&arrangement);
        let board = self.spec.board_of(&candidate)?;
        Ok(self.with_prey_on_a_walk(
            &prey,
            &self.spec.setup(&board, candidate.from)?,
            arrangement,
        ))
    }

    /// Walks the mover and drops one of `prey` on each landing, never on a square that it has
    /// crossed. By chance alone, hardly any such drill could be solved.
    fn with_prey_on_a_walk(
        &mut self,
        prey: &[Item],
        setup: &Setup<'_>,
        mut arrangement: Arrangement,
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
            let to = self.rng.choice(landings.collect::<Vec<_>>())?;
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

/// Among random enemies no king starts in check, and a mover that must stay safe starts so.
fn starts_well(setup: &Setup<'_>, candidate: &Candidate) -> bool {
    let Some(board) = setup.chessboard().filter(|_| !candidate.enemies.is_empty()) else {
        return true;
    };
    let placed: Bitboard = candidate
        .enemies
        .iter()
        .map(|&(square, _)| square)
        .collect();
    let is_attacked = |mover: Square| (board.attackers(mover, !setup.color) & placed).any();
    let is_threatened =
        setup.rules.safety != Safety::None && setup.army().squares().squares().any(is_attacked);
    !is_threatened && (board.checkers(setup.color) | board.checkers(!setup.color)).is_empty()
}
