//! A drill in the making, and what all the ways of making one share.

use super::plan::{DrillPlan, Team, free_squares};
use super::standard::{self, Solved, Standard};
use crate::board::{Board, Color, Piece, Position, Role, Square};
use crate::budget::Meter;
use crate::error::{Result, none_if_over_limit};
use crate::rules::{Captures, Goal, Movement, Puzzle, Rules, Setup};
use crate::search::{
    Details, Extent, Route, Scope, ShortestRoutes, Solver, metered_distances, metered_min_steps,
};
use crate::training::review::metered_review;

/// What tells one drill from another. Its lists are sorted, so equal drills compare equal.
#[derive(PartialEq)]
pub(super) struct Candidate {
    /// It means nothing where the whole side moves and no one piece was asked for.
    pub from: Square,
    pub goal: Goal,
    pub walls: Vec<Square>,
    pub enemies: Vec<(Square, Role)>,
    pub friends: Vec<(Square, Role)>,
}

impl Candidate {
    pub fn bare(from: Square, goal: Goal) -> Self {
        Self {
            from,
            goal,
            walls: Vec::new(),
            enemies: Vec::new(),
            friends: Vec::new(),
        }
    }

    pub fn has_pieces(&self) -> bool {
        !self.enemies.is_empty() || !self.friends.is_empty()
    }
}

/// All that it takes to make the setup of a drill from its board and its start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Movers {
    pub rules: Rules,
    movement: Option<Movement>,
    team: Option<Team>,
}

impl Movers {
    pub fn setup<'b>(&self, board: &'b Board, from: Square) -> Result<Setup<'b>> {
        match (&self.team, &self.movement) {
            (None, movement) => Setup::place(board, from, movement.clone(), self.rules),
            (Some(Team::On(squares)), None) => Setup::with_movers(board, squares, self.rules),
            (Some(Team::All), None) => Setup::with_all_movers(board, self.rules),
            (Some(_), Some(_)) => Err(Setup::piece_with_movers()),
        }
    }
}

/// What a named exercise asks beyond its plan.
#[derive(Clone, Copy)]
pub(super) struct Quality {
    pub standard: Standard,
    /// Whether its positions are like those of a game.
    pub is_chess: bool,
}

/// A plan that has been checked against its board and rules.
pub(super) struct DrillSpec<'a> {
    /// The plan's board. If pieces are to be placed and it had no position, it has an empty one.
    pub board: Board,
    pub movers: Movers,
    pub plan: &'a DrillPlan,
    /// With this, there is no falling back on a poor drill.
    pub quality: Option<Quality>,
    pub meter: &'a Meter<'a>,
    pub color: Color,
    /// That of the mover on a candidate's `from`, if there is one, and those of all the movers.
    pub role: Option<Role>,
    pub all_roles: Vec<Role>,
    /// The squares with neither a wall nor a piece, nor a fixed start.
    pub free: Vec<Square>,
}

impl<'a> DrillSpec<'a> {
    pub fn new(
        board: &Board,
        mut rules: Rules,
        plan: &'a DrillPlan,
        quality: Option<Quality>,
        meter: &'a Meter<'a>,
    ) -> Result<Self> {
        plan.check(board, rules)?;
        meter.spend(board.size().area())?;
        let mut board = board.clone();
        if plan.has_random_pieces() && !board.has_position() {
            board.position = Some(Position::default());
            if plan.movement.is_none() && !plan.moves_whole_side() {
                rules.piece.get_or_insert(Piece::Knight);
            }
        }
        let mut free = free_squares(&board);
        // Once it is on the board, the piece that was asked for is one of the whole side.
        let placed = rules.piece.take_if(|_| plan.moves_whole_side());
        let movers = Movers {
            rules,
            movement: plan.movement.clone(),
            team: plan.movers.clone(),
        };
        let color = rules.color.unwrap_or(board.side_to_move);
        let (color, role, all_roles) = if plan.moves_whole_side() {
            let role = placed.map(Role::of);
            if role == Some(Role::Fairy) {
                return Err(Setup::piece_with_movers());
            }
            let army = board.position.unwrap_or_default().army(color);
            let fixed = army.pieces().map(|(_, role)| role);
            let random = role.into_iter().chain(plan.random_friends.iter().copied());
            (color, role, fixed.chain(random).collect())
        } else if let Some(from) = plan.from.or(free.first().copied()) {
            // Any start will do to check the rules, and to learn who moves.
            let setup = movers.setup(&board, from)?;
            let all = setup.army().pieces().map(|(_, role)| role);
            (setup.color, Some(setup.role), all.collect())
        } else {
            (color, None, Vec::new())
        };
        free.retain(|&square| Some(square) != plan.from);
        Ok(Self {
            board,
            movers,
            plan,
            quality,
            meter,
            color,
            role,
            all_roles,
            free,
        })
    }

    pub fn is_chess(&self) -> bool {
        self.quality.is_some_and(|quality| quality.is_chess)
    }

    /// Such a drill must do without a promotion, which takes a walk that is laid out for it.
    pub fn is_named_for_a_pawn(&self) -> bool {
        self.quality.is_some() && self.all_roles == [Role::Pawn]
    }

    pub fn setup<'b>(&self, board: &'b Board, from: Square) -> Result<Setup<'b>> {
        self.movers.setup(board, from)
    }

    /// Among random pieces the mover is put into the position too, so that the FEN shows all.
    pub fn board_of(&self, candidate: &Candidate) -> Result<Board> {
        let mut board = self
            .board
            .clone()
            .with_walls(candidate.walls.iter().copied())?;
        if let Some(position) = board
            .position
            .as_mut()
            .filter(|_| self.plan.places_pieces())
        {
            for &(square, role) in &candidate.enemies {
                position.put(square, !self.color, role);
            }
            for &(square, role) in &candidate.friends {
                position.put(square, self.color, role);
            }
            if let Some(role) = self.role.filter(|&role| role != Role::Fairy) {
                position.put(candidate.from, self.color, role);
            }
            (board.side_to_move, board.names_side_to_move) = (self.color, true);
        }
        Ok(board)
    }

    /// The other squares that the mover can reach, sorted, with their distances.
    pub fn reachable(&self, setup: &Setup<'_>) -> Result<Vec<(Square, u32)>> {
        let map = metered_distances(setup, self.meter)?;
        Ok(map.iter().filter(|&(_, distance)| distance > 0).collect())
    }

    /// Whether a drill with these shortest `routes` is good enough for its named exercise.
    pub fn meets_standard(
        &self,
        candidate: &Candidate,
        puzzle: &Puzzle<'_>,
        routes: &ShortestRoutes<'_>,
    ) -> Result<bool> {
        let (Some(quality), Some(start)) = (self.quality, puzzle.setup.chessboard()) else {
            return Ok(true);
        };
        let piece = self.role.map(|role| (candidate.from, role));
        let drill = Solved {
            puzzle,
            routes,
            start,
            piece,
        };
        Ok((quality.standard)(&drill)? && standard::is_direct(&drill)?)
    }

    /// The same for a search that has not solved the candidate.
    pub fn solve_for_standard(&self, candidate: &Candidate) -> Result<bool> {
        // A piece that is alone on the board has nothing to check, to take or to flee from.
        if self.quality.is_none() || !self.board.has_position() {
            return Ok(true);
        }
        let board = self.board_of(candidate)?;
        let setup = self.setup(&board, candidate.from)?;
        let puzzle = Puzzle::new(&setup, &candidate.goal, self.meter)?;
        let solver = Solver::new(&puzzle);
        match solver.search(Scope::from_start(&puzzle, Extent::AllRoutes))? {
            Some(routes) => self.meets_standard(candidate, &puzzle, &routes),
            None => Ok(false),
        }
    }

    /// Whether the solution of a drill promotes a pawn.
    pub fn promotes(&self, candidate: &Candidate) -> Result<bool> {
        if !self.all_roles.contains(&Role::Pawn) {
            return Ok(false);
        }
        let board = self.board_of(candidate)?;
        let (setup, with_path) = (
            self.setup(&board, candidate.from)?,
            Details::default().path(true),
        );
        let answer = metered_min_steps(&setup, &candidate.goal, with_path, self.meter)?;
        let moves = answer.route().and_then(Route::moves).unwrap_or_default();
        Ok(moves.iter().any(|legal| legal.promotion.is_some()))
    }

    /// Whether a drill of one move leaves nothing to get wrong. In check there is: a move that chess forbids.
    pub fn is_solved_by_every_move(&self, candidate: &Candidate) -> Result<bool> {
        let board = self.board_of(candidate)?;
        let setup = self.setup(&board, candidate.from)?;
        if setup
            .chessboard()
            .is_some_and(|board| board.checkers(self.color).any())
        {
            return Ok(false);
        }
        let puzzle = Puzzle::new(&setup, &candidate.goal, self.meter)?;
        let moves = puzzle.moves(puzzle.start())?;
        Ok(moves
            .iter()
            .all(|(_, next)| puzzle.is_solved(next.progress()))
            && moves.len() == puzzle.playable_moves(puzzle.start())?.len())
    }

    /// Whether a review of the drill stays within the limits. It is tried where it might not.
    pub fn can_be_reviewed(&self, setup: &Setup<'_>, goal: &Goal) -> Result<bool> {
        let captures_freely = matches!(
            self.movers.rules.captures,
            Some(Captures::Any | Captures::Always)
        );
        let has_one_piece = self.all_roles.len() == 1 && self.all_roles != [Role::Pawn];
        if has_one_piece && !(captures_freely && self.plan.targets() > 1) {
            return Ok(true);
        }
        let tried = metered_review(setup, goal, &[], Details::default().count(true), self.meter);
        Ok(none_if_over_limit(tried)?.is_some())
    }
}
