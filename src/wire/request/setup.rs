//! From a request to the library's `Setup`: the board, the movers and the rules.

use std::rc::Rc;

use super::{BoardOptions, Request};
use crate::board::{Board, Square};
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::{Error, Input};
use crate::notation::MarkedGrid;
use crate::rules::{Movement, Rules, Setup};
use crate::wire::fields::{WireMovers, coordinates};
use crate::wire::problem::{Problem, Result};
use crate::wire::read::{Flag, Whole, Word};

/// Checking a step of a piece against the others.
const WORK_PER_STEP: u64 = 4;

/// All that it takes to make a `Setup`, which only borrows its board.
pub struct OwnedSetup {
    built: Rc<MarkedGrid>,
    /// How the request spells squares.
    pub coordinates: Coordinates,
    pub from: Option<Square>,
    movers: Option<Movers>,
    pub movement: Option<Movement>,
    pub rules: Rules,
}

enum Movers {
    All,
    On(Vec<Square>),
}

impl OwnedSetup {
    pub fn new(request: &Request<'_>, options: BoardOptions<'_>, budget: &Budget) -> Result<Self> {
        let built = request.board_without_blocked(options)?;
        let size = built.board.size();
        let mut coordinates = coordinates(size, request.axes, request.origin, request.from)?;
        let from = coordinates.resolve_marked(request.from, built.from, Input::From)?;
        if built.to.is_some() && (!options.takes_to || request.has_goal_other_than_to()) {
            let message =
                "the grid marks an end, but this question has no `to`; draw that square as `.`";
            return Err(Error::invalid(Input::Grid, message).into());
        }
        let built = request.add_blocked(built, coordinates, options.cache, budget)?;

        let movers = match &request.movers {
            None if request.asks_of_whole_side() => Some(Movers::All),
            None => None,
            Some(_) if from.is_some() => {
                let message = "give either `from` or `movers`, not both";
                return Err(Error::invalid(Input::Movers, message).into());
            }
            Some(WireMovers::All) => Some(Movers::All),
            Some(WireMovers::On(squares)) => {
                Some(Movers::On(coordinates.resolve_all(squares, Input::Mover)?))
            }
        };
        coordinates.named |= movers.is_some();
        let (piece, movement) = match &request.piece {
            Some(piece) => piece.checked(coordinates.axes)?,
            None => (None, None),
        };
        if let Some(movement) = &movement {
            budget
                .spend(WORK_PER_STEP * (movement.leaps().len() + movement.rides().len()) as u64)?;
        }
        let rules = Rules {
            piece,
            color: request.color.map(|Word(color)| color),
            captures: request.captures.map(|Word(captures)| captures),
            safety: request.safety.map(|Word(safety)| safety),
            special_moves: request.special_moves.map(|Flag(allowed)| allowed),
            max_moves: Whole::not_negative(request.max_moves, Input::MaxMoves)?,
        };
        Ok(Self {
            built,
            coordinates,
            from,
            movers,
            movement,
            rules,
        })
    }

    pub fn has_mover(&self) -> bool {
        self.from.is_some() || self.movers.is_some()
    }

    pub fn board(&self) -> &Board {
        &self.built.board
    }

    /// The square of the request's `to`, or of the end that its grid marks.
    pub fn to(&self, request: &Request<'_>) -> Result<Option<Square>, Error> {
        self.coordinates
            .resolve_marked(request.to, self.built.to, Input::To)
    }

    #[inline]
    pub fn setup(&self) -> Result<Setup<'_>> {
        let board = self.board();
        let setup = match (&self.movers, self.from) {
            (None, Some(from)) => Setup::place(board, from, self.movement.clone(), self.rules),
            (None, None) => return Err(Problem::missing("from").into()),
            (Some(_), _) if self.movement.is_some() => Err(Setup::piece_with_movers()),
            (Some(Movers::All), _) => Setup::with_all_movers(board, self.rules),
            (Some(Movers::On(squares)), _) => Setup::with_movers(board, squares, self.rules),
        };
        Ok(setup?)
    }
}
