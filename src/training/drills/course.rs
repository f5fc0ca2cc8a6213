//! Setting the drills of a named exercise.
//!
//! The drills are shared out among *parts*: a piece, perhaps a par, a standard and a choice of armies. Each
//! part is an ordinary plan, which is the request with the recipe's defaults filled in.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::candidate::{DrillSpec, Quality};
use super::exercise::{Armies, Exercise, Recipe};
use super::plan::DrillPlan;
use super::{Drill, find, standard};
use crate::board::{Board, Color, Piece, Role, Size};
use crate::budget::Meter;
use crate::error::{Error, ErrorKind, Input, Result};
use crate::rules::{Captures, Rules};
use crate::words::listed;

/// Luck varies, so a part may use this many times its share of the work that is left. But it leaves the others
/// half of theirs.
const OVERDRAFT: u64 = 4;

#[derive(Clone, Copy, PartialEq)]
struct Part {
    piece: Option<Piece>,
    /// Only where the recipe varies with it.
    par: Option<u32>,
    /// A place in the recipe's list.
    standard: usize,
    armies: Armies,
}

/// A request for a named exercise.
pub(super) struct Course<'a> {
    pub exercise: Exercise,
    pub board: &'a Board,
    pub rules: Rules,
    pub plan: &'a DrillPlan,
}

impl Course<'_> {
    pub fn set(&self, rng: &mut Rng, meter: &Meter<'_>) -> Result<Vec<Drill>> {
        self.plan.check_numbers()?;
        let end = meter.spent() + self.plan.most_work();
        let mut unassigned = u64::from(self.plan.how_many);
        let (mut drills, mut failure) = (Vec::new(), None);
        for (part, how_many) in self.parts(rng)? {
            let (work_left, share) = (end.saturating_sub(meter.spent()), u64::from(how_many));
            let fair = work_left * share / unassigned;
            let work = (OVERDRAFT * fair).min(fair.midpoint(work_left));
            unassigned -= share;
            match self.set_part(part, how_many, work, rng, meter) {
                Ok(found) => add_new(&mut drills, found),
                Err(error) if error.kind() == ErrorKind::NoSuchDrill => failure = Some(error),
                Err(error) => return Err(error),
            }
        }
        match failure {
            Some(error) if drills.is_empty() => Err(self.none_found(error)),
            _ => Ok(drills),
        }
    }

    fn set_part(
        &self,
        part: Part,
        how_many: u32,
        work: u64,
        rng: &mut Rng,
        meter: &Meter<'_>,
    ) -> Result<Vec<Drill>> {
        let recipe = self.recipe(part.piece, part.par);
        let board = self.board_for(&recipe, part)?;
        let plan = self.plan_for(&recipe, part, &board).how_many(how_many);
        // Where the whole side moves and nothing is placed, the position is the drill as it stands.
        let has_piece = plan.has_random_pieces() || !plan.moves_whole_side();
        let own_limit = recipe.max_moves.filter(|most| most >= plan.pars().start());
        let rules = Rules {
            piece: self.rules.piece.or(part.piece.filter(|_| has_piece)),
            captures: self.rules.captures.or(recipe.captures),
            safety: self.rules.safety.or(recipe.safety),
            max_moves: self.rules.max_moves.or(own_limit),
            ..self.rules
        };
        let quality = Quality {
            // The recipe's own standard is about its own goal.
            standard: if plan.goal == recipe.goal {
                recipe.standards[part.standard]
            } else {
                standard::NONE
            },
            is_chess: recipe.is_chess,
        };
        let plan = plan.with_default_movers(&board, rules)?;
        find(
            &DrillSpec::new(&board, rules, &plan, Some(quality), meter)?,
            work,
            rng,
        )
    }

    fn recipe(&self, piece: Option<Piece>, par: Option<u32>) -> Recipe {
        let mut recipe = self.exercise.recipe(piece, self.color(), par);
        // Where each move captures, enemies that the request has chosen decide the par.
        let has_own_enemies = self.plan.has_random_enemies() || self.board.has_position();
        if recipe.captures == Some(Captures::Always) && has_own_enemies {
            (recipe.usual_pars, recipe.varies_with_par) = (DrillPlan::ANY_DISTANCE, false);
        }
        recipe
    }

    fn color(&self) -> Color {
        let on_start = self.plan.from.and_then(|from| self.board.role_at(from));
        self.rules
            .color
            .or(on_start.map(|(color, _)| color))
            .unwrap_or(self.board.side_to_move)
    }

    /// The parts, each with its number of drills. Pieces, pars and standards take turns.
    fn parts(&self, rng: &mut Rng) -> Result<Vec<(Part, u32)>> {
        let mut pieces = self.pieces_that_suit_the_par()?;
        rng.shuffle(&mut pieces);
        let first_turn = rng.usize(..60);
        let mut parts: Vec<(Part, u32)> = Vec::new();
        for (turn, &piece) in (first_turn..)
            .zip(pieces.iter().cycle())
            .take(self.plan.how_many as usize)
        {
            let recipe = self.recipe(piece, None);
            let (first, last) = self.pars(&recipe).into_inner();
            let last = last.min(*recipe.pars.end()).max(first);
            let par = recipe
                .varies_with_par
                .then(|| first + turn as u32 % (last - first + 1));
            let (friends, enemies) = rng
                .choice(self.recipe(piece, par).armies)
                .unwrap_or_default();
            // Parts must not differ in an army that the request replaces, or they would find the same drills.
            let unless_given = |army, given: &[Role]| if given.is_empty() { army } else { "" };
            let part = Part {
                piece,
                par,
                standard: turn % recipe.standards.len(),
                armies: (
                    unless_given(friends, &self.plan.random_friends),
                    unless_given(enemies, &self.plan.random_enemies),
                ),
            };
            match parts.iter_mut().find(|(known, _)| *known == part) {
                Some((_, how_many)) => *how_many += 1,
                None => parts.push((part, 1)),
            }
        }
        Ok(parts)
    }

    /// The pieces that take turns. `None` stands for an exercise, or a choice of movers, that has no one piece.
    fn pieces(&self) -> Result<Vec<Option<Piece>>> {
        let (exercise, recipe) = (self.exercise, self.recipe(None, None));
        let on_start = self.plan.from.and_then(|from| self.board.piece_at(from));
        let chosen = self.rules.piece.or(on_start.map(|(_, piece)| piece));
        if self.plan.movement.is_some()
            || self
                .rules
                .piece
                .is_some_and(|piece| !recipe.pieces.contains(&piece))
        {
            let names = listed(recipe.pieces.iter().map(Piece::to_string).collect(), "or");
            let message = match recipe.pieces {
                [] => format!("the exercise `{exercise}` is for the whole side; leave `piece` out"),
                _ => format!("that piece cannot suit the exercise `{exercise}`; choose {names}"),
            };
            return Err(Error::invalid(Input::Piece, message));
        }
        let is_start_empty = self.plan.from.is_some() && on_start.is_none();
        if recipe.pieces.is_empty() && is_start_empty {
            let message =
                format!("the exercise `{exercise}` is for the whole side; leave `from` out");
            return Err(Error::invalid(Input::From, message));
        }
        let is_placed = recipe.is_chess && on_start.is_none();
        if let Some(piece) = chosen.filter(|&piece| is_placed && !self.can_place(piece)) {
            let message = format!(
                "chess cannot have another {piece} in this position, or on this square; choose another `piece`"
            );
            return Err(Error::invalid(Input::Piece, message));
        }
        Ok(match recipe.pieces {
            _ if self.plan.has_list_of_movers() => vec![self.rules.piece],
            _ if chosen.is_some() => vec![chosen],
            [usual, ..] if !recipe.is_chess => vec![Some(*usual)],
            all => {
                let placeable = all.iter().copied().filter(|&piece| self.can_place(piece));
                let pieces: Vec<_> = placeable.map(Some).collect();
                if pieces.is_empty() {
                    vec![None]
                } else {
                    pieces
                }
            }
        })
    }

    /// Whether a chess set has such a piece left for the movers' side, and it could stand on the start.
    fn can_place(&self, piece: Piece) -> bool {
        let (role, position) = (Role::of(piece), self.board.position.unwrap_or_default());
        let in_use = position.army(self.color()).all(role).len() as usize;
        let is_on_end_rank = (self.plan.from).is_some_and(|from| from.y == 0 || from.y == 7);
        in_use < in_a_set(role) && !(role == Role::Pawn && is_on_end_rank)
    }

    fn pieces_that_suit_the_par(&self) -> Result<Vec<Option<Piece>>> {
        let all = self.pieces()?;
        let suits = |&piece: &Option<Piece>| !self.pars(&self.recipe(piece, None)).is_empty();
        let pieces: Vec<_> = all.iter().copied().filter(suits).collect();
        if !pieces.is_empty() {
            return Ok(pieces);
        }
        let pars = || all.iter().map(|&piece| self.recipe(piece, None).pars);
        let least = pars().map(|pars| *pars.start()).min().unwrap_or(1);
        let most = pars().map(|pars| *pars.end()).max().unwrap_or(1);
        let whose = match all[..] {
            [Some(piece)] => format!(" for a {piece}"),
            _ => String::new(),
        };
        let choice = if least == most {
            format!("a par of {least}; leave `distance` out")
        } else {
            format!("a par from {least} to {most}; choose one of those")
        };
        let message = format!("the exercise `{}`{whose} has {choice}", self.exercise);
        Err(Error::invalid(Input::Distance, message))
    }

    /// The pars that are wanted and possible. The recipe knows the second only for its own fields.
    fn pars(&self, recipe: &Recipe) -> RangeInclusive<u32> {
        let most = self.rules.max_moves.unwrap_or(u32::MAX).max(1);
        let Some(wanted) = &self.plan.distance else {
            let (first, last) = recipe.usual_pars.clone().into_inner();
            return first.min(most)..=last.min(most);
        };
        let (first, last) = wanted.clone().into_inner();
        if self.is_as_its_recipe() {
            first.max(*recipe.pars.start())..=last.min(*recipe.pars.end())
        } else {
            // A range that is wholly above `max_moves` stays, and is refused as any plan's is.
            first..=last.min(most.max(first))
        }
    }

    /// Whether no field is set that could change which pars are possible.
    fn is_as_its_recipe(&self) -> bool {
        let Self {
            board, rules, plan, ..
        } = self;
        board.is_open()
            && board.size() == Size::CHESS
            && (rules.captures, rules.safety, rules.max_moves) == (None, None, None)
            && (plan.random_targets, plan.min_detour, plan.random_blocked) == (None, None, 0)
            && plan.goal.is_none()
            && !plan.has_random_pieces()
    }

    fn board_for(&self, recipe: &Recipe, part: Part) -> Result<Board> {
        let (_, enemies) = part.armies;
        if self.board.size() != Size::CHESS && (recipe.fen.is_some() || !enemies.is_empty()) {
            let message = format!(
                "this `{}` exercise needs a board of 8 x 8; use that size",
                self.exercise
            );
            return Err(Error::invalid(Input::Board, message));
        }
        match recipe.fen {
            Some(fen) if !self.board.has_position() => {
                Board::from_fen(fen)?.with_walls(self.board.walls())
            }
            _ => Ok(self.board.clone()),
        }
    }

    fn plan_for(&self, recipe: &Recipe, part: Part, board: &Board) -> DrillPlan {
        let mut plan = self.plan.clone();
        plan.distance = Some(part.par.map_or_else(|| self.pars(recipe), |par| par..=par));
        plan.unique.get_or_insert(recipe.unique);
        if plan.goal.is_none() && plan.random_targets.is_none() {
            (plan.goal, plan.random_targets) = (recipe.goal.clone(), recipe.random_targets);
        }
        if !plan.must_capture(self.rules) {
            plan.min_detour = plan.min_detour.or(recipe.min_detour);
        }
        if recipe.moves_whole_side && plan.from.is_none() && plan.movers.is_none() {
            plan = plan.all_movers();
        }

        let (position, color) = (board.position.unwrap_or_default(), self.color());
        let on_board = |color: Color| position.army(color).pieces().map(|(_, role)| role);
        let is_placed = plan.from.is_none_or(|from| board.role_at(from).is_none());
        let placed = part.piece.filter(|_| is_placed).map(Role::of);
        let (friends, enemies) = part.armies;
        if plan.random_friends.is_empty() {
            plan.random_friends =
                still_in_the_box(friends, on_board(color).chain(placed).collect());
        }
        if plan.random_enemies.is_empty() {
            plan.random_enemies = still_in_the_box(enemies, on_board(!color).collect());
        }
        plan
    }

    fn none_found(&self, error: Error) -> Error {
        if error.input() == Some(Input::Distance) && !self.recipe(None, None).is_chess {
            return error;
        }
        let message = format!(
            "no good `{}` drill was found by a random search of fixed length; leave out some of the fields beside `exercise`",
            self.exercise
        );
        Error::new(ErrorKind::NoSuchDrill, message).at(Input::Exercise)
    }
}

/// Two parts find the same drill if a position leaves both the same pieces to place.
fn add_new(drills: &mut Vec<Drill>, found: Vec<Drill>) {
    for drill in found {
        let is_same = |known: &Drill| {
            (known.from, &known.goal, &known.board) == (drill.from, &drill.goal, &drill.board)
        };
        if !drills.iter().any(is_same) {
            drills.push(drill);
        }
    }
}

/// How many of a kind one side has in a chess set.
fn in_a_set(role: Role) -> usize {
    match role {
        Role::King | Role::Queen => 1,
        Role::Pawn => 8,
        _ => 2,
    }
}

/// Those pieces of `letters` that a chess set still has, once a side has taken out those `in_use`.
fn still_in_the_box(letters: &str, mut in_use: Vec<Role>) -> Vec<Role> {
    let before = in_use.len();
    for role in letters.chars().filter_map(Role::from_letter) {
        if in_use.iter().filter(|&&other| other == role).count() < in_a_set(role) {
            in_use.push(role);
        }
    }
    in_use.split_off(before)
}
