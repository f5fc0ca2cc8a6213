//! Moves and routes as an answer writes them.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::board::{Piece, Square};
use crate::budget::Budget;
use crate::coordinates::Coordinates;
use crate::error::{Error, Input};
use crate::notation::Scoresheet;
use crate::rules::{LegalMove, Setup};
use crate::search::Route;
use crate::wire::fields::{Notation, WireSquare};

const WORK_PER_MOVE: u64 = 4;
const WORK_PER_SAN: u64 = 30;

/// One route.
#[skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub struct Path {
    /// Its squares, with both ends. Absent with `movers`.
    pub path: Option<Vec<WireSquare>>,
    /// Its moves, where squares are names or the mover is a pawn.
    pub moves: Option<Vec<String>>,
}

/// Writes the moves of one answer, which can follow one another.
#[derive(Clone)]
pub struct MoveWriter<'a> {
    coordinates: Coordinates,
    /// Whether the answer has moves as well as squares.
    pub has_moves: bool,
    /// Where the one mover stands, if a route has a path.
    at: Option<Square>,
    /// For SAN, the position so far.
    sheet: Option<Scoresheet<'a>>,
}

impl<'a> MoveWriter<'a> {
    #[inline]
    pub fn new(
        setup: &'a Setup<'a>,
        coordinates: Coordinates,
        notation: Notation,
    ) -> Result<Self, Error> {
        let sheet = (notation == Notation::San)
            .then(|| Scoresheet::new(setup))
            .transpose()?;
        if sheet.is_some() && !coordinates.named {
            return Err(Error::invalid(
                Input::Notation,
                r#"SAN needs names; write `from` as one, such as "b1""#,
            ));
        }
        Ok(Self {
            coordinates,
            // A path cannot show a promotion.
            has_moves: coordinates.named || setup.piece() == Some(Piece::Pawn),
            at: (!setup.has_list_of_movers()).then_some(setup.start()),
            sheet,
        })
    }

    /// Writes a move, and goes on from the position after it.
    pub fn play(&mut self, legal: LegalMove) -> String {
        self.at = self.at.and(Some(legal.to));
        self.sheet
            .as_mut()
            .map_or_else(|| legal.to_string(), |sheet| sheet.play(legal))
    }

    /// Writes a move without making it.
    pub fn write(&self, legal: LegalMove) -> String {
        self.clone().play(legal)
    }

    /// Charges for the writing of this many moves.
    pub fn charge_for(&self, moves: usize, budget: &Budget) -> Result<(), Error> {
        let work_per_move = match self.sheet {
            Some(_) => WORK_PER_SAN,
            None => WORK_PER_MOVE,
        };
        budget.spend(moves as u64 * work_per_move)
    }

    /// The route that `moves` make from here.
    pub fn path(&self, moves: &[LegalMove], budget: &Budget) -> Result<Path, Error> {
        self.charge_for(moves.len(), budget)?;
        let squares = |at: Square| [at].into_iter().chain(moves.iter().map(|legal| legal.to));
        let mut writer = self.clone();
        Ok(Path {
            path: self.at.map(|at| {
                squares(at)
                    .map(|square| self.coordinates.spell(square))
                    .collect()
            }),
            moves: self
                .has_moves
                .then(|| moves.iter().map(|&legal| writer.play(legal)).collect()),
        })
    }

    /// The path of `route`, if it has one.
    pub fn path_of(&self, route: Option<&Route>, budget: &Budget) -> Result<Path, Error> {
        route
            .and_then(Route::moves)
            .map_or(Ok(Path::default()), |moves| self.path(&moves, budget))
    }
}

pub fn distance_or_minus_one(distance: Option<u32>) -> i32 {
    distance.map_or(-1, u32::cast_signed)
}
