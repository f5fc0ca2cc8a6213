//! The movers on their squares, and the rules that they move by.

use super::chessboard::Chessboard;
use super::choices::{Captures, Rules, Safety};
use super::movement::Movement;
use super::pieces::Pieces;
use super::special::Rights;
use super::state::{Progress, State};
use crate::board::{Army, Bitboard, Board, Color, Piece, Role, Size, Square};
use crate::error::{Error, Input, Result};
use crate::limits;

/// A piece on a board, or several in a position, ready to move. Every question but the tour starts
/// from one.
#[derive(Debug, Clone)]
pub struct Setup<'a> {
    pub(crate) board: &'a Board,
    /// The square of the mover, or of the first of several.
    pub(crate) from: Square,
    pub(crate) role: Role,
    /// That mover, unless it was given as a movement.
    pub(crate) piece: Option<Piece>,
    pub(crate) movement: Movement,
    /// All the movers, if they were given as a list.
    team: Option<Army>,
    pub(crate) color: Color,
    pub(crate) rules: Rules,
}

impl<'a> Setup<'a> {
    /// Puts the mover on `from`.
    ///
    /// # Errors
    /// If `from` is off the board or a wall; if `rules` disagree with the FEN's piece on it, name
    /// no piece where the FEN has none, or need a position; or if a limit is passed.
    #[inline]
    pub fn new(board: &'a Board, from: Square, rules: Rules) -> Result<Self> {
        Self::place(board, from, None, rules)
    }

    /// Puts a piece with a `movement` of its own on `from`.
    ///
    /// # Errors
    /// As for [`Setup::new`], and if `rules` name a piece.
    pub fn with_movement(
        board: &'a Board,
        from: Square,
        movement: Movement,
        rules: Rules,
    ) -> Result<Self> {
        Self::place(board, from, Some(movement), rules)
    }

    /// Makes movers of the pieces on `squares` of a position. Each move is made by any one of them.
    ///
    /// # Errors
    /// If the squares are none, more than 16, repeated, or not all under pieces of one side; or if
    /// `rules` name a piece or the other side.
    pub fn with_movers(board: &'a Board, squares: &[Square], rules: Rules) -> Result<Self> {
        require_position(board, Input::Movers, "`movers`")?;
        if rules.piece.is_some() {
            return Err(Self::piece_with_movers());
        }
        let (mut team, mut side) = (Army::default(), None);
        for (index, &square) in squares.iter().enumerate() {
            let input = Input::Mover(index);
            let refuse = |message: String| Err(Error::invalid(input, message));
            board.size().check_square(square, input)?;
            let Some((color, role)) = board.role_at(square) else {
                return refuse(format!(
                    "the FEN has nothing on {square}; list squares of pieces"
                ));
            };
            if team.squares().has(square) {
                return refuse(format!("`movers` has {square} twice; remove one"));
            } else if *side.get_or_insert(color) != color {
                return refuse(format!(
                    "the piece on {square} is {color}; list pieces of one side"
                ));
            }
            team = team.with(square, role);
        }
        if team.squares().len() > limits::MOVERS {
            let message = format!("there are too many movers; list at most {}", limits::MOVERS);
            return Err(Error::limit(Input::Movers, message));
        }
        let empty = || {
            Error::invalid(
                Input::Movers,
                "there is no mover; list a square, or set `color` to a side that has pieces",
            )
        };
        let first = Self::new(board, *squares.first().ok_or_else(empty)?, rules)?;
        Ok(Self {
            team: Some(team),
            ..first
        })
    }

    pub(crate) fn piece_with_movers() -> Error {
        Error::invalid(
            Input::Piece,
            "the FEN says what `movers` are; leave `piece` out",
        )
    }

    /// Makes movers of all the pieces of one side: that of `rules`, or the FEN's side to move.
    ///
    /// # Errors
    /// As for [`Setup::with_movers`].
    pub fn with_all_movers(board: &'a Board, rules: Rules) -> Result<Self> {
        let color = rules.color.unwrap_or(board.side_to_move);
        let army = board.position.unwrap_or_default().army(color);
        Self::with_movers(board, &army.squares().sorted(), rules)
    }

    #[inline]
    pub(crate) fn place(
        board: &'a Board,
        from: Square,
        movement: Option<Movement>,
        rules: Rules,
    ) -> Result<Self> {
        board.size().check_square(from, Input::From)?;
        if board.is_wall(from) {
            let message = "`from` is a wall; start elsewhere or remove that wall";
            return Err(Error::invalid(Input::From, message));
        }
        let (color, piece) = mover(board, from, movement.is_some(), rules)?;
        let setup = Self {
            board,
            from,
            role: piece.map_or(Role::Fairy, Role::of),
            piece,
            movement: movement.map_or_else(|| Movement::of(piece.unwrap_or(Piece::Knight)), Ok)?,
            team: None,
            color,
            rules,
        };
        if setup.role == Role::Pawn {
            require_position(board, Input::Piece, "a pawn")?;
        }
        if !matches!(
            rules.get_safety(),
            Safety::None | Safety::Always | Safety::EnRoute
        ) {
            require_position(board, Input::Safety, "this `safety`")?;
        }
        if rules.captures == Some(Captures::Always) {
            require_position(board, Input::Captures, "capturing with every move")?;
        }
        if let Some(Captures::Any | Captures::Always) = rules.captures {
            setup.prey()?;
        }
        Ok(setup)
    }

    /// The same lone mover on another board.
    pub(crate) fn moved_to(&self, board: &'a Board, from: Square) -> Self {
        Self {
            board,
            from,
            ..self.clone()
        }
    }

    pub(crate) fn with_safety(&self, safety: Safety) -> Self {
        Self {
            rules: self.rules.safety(safety),
            ..self.clone()
        }
    }

    /// The board, with its walls and the pieces of its FEN.
    #[must_use]
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// The square of the mover, or of the first of several.
    #[must_use]
    pub fn start(&self) -> Square {
        self.from
    }

    /// The squares of all the movers, row by row from a1.
    #[must_use]
    pub fn movers(&self) -> Vec<Square> {
        self.first_state().movers().map(|(at, _)| at).collect()
    }

    /// The piece on [`Setup::start`], unless it was given as a [`Movement`].
    #[must_use]
    pub fn piece(&self) -> Option<Piece> {
        self.piece
    }

    /// The steps of the piece on [`Setup::start`]. A pawn has none, as its moves depend on the board.
    #[must_use]
    pub fn movement(&self) -> &Movement {
        &self.movement
    }

    /// The side that moves.
    #[must_use]
    pub fn color(&self) -> Color {
        self.color
    }

    /// The rules, as they were given.
    #[must_use]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the movers were given as a list, if only of one. A route then has no path.
    pub(crate) fn has_list_of_movers(&self) -> bool {
        self.team.is_some()
    }

    /// The squares that the enemy attacks or defends with the movers lifted off, sorted.
    #[must_use]
    pub fn attacked(&self) -> Vec<Square> {
        Pieces::after(self, &[]).attacked()
    }

    pub(crate) fn size(&self) -> Size {
        self.board.size()
    }

    /// Whether more than one piece moves.
    pub(crate) fn has_several_movers(&self) -> bool {
        self.team.is_some_and(|team| team.squares().len() > 1)
    }

    /// The movers before any target is collected.
    pub(super) fn first_state(&self) -> State {
        let (progress, at, role) = (Progress::default(), self.from, self.role);
        match self.team {
            Some(movers) if self.has_several_movers() => State::Several {
                progress,
                movers,
                rights: Rights::NONE,
            },
            _ => State::One { progress, at, role },
        }
    }

    pub(crate) fn army(&self) -> Army {
        (self.team).unwrap_or_else(|| Army::default().with(self.from, self.role))
    }

    /// A board that is one bitboard, with the movers lifted off.
    #[inline]
    pub(crate) fn bystanders(&self) -> Option<Chessboard<'_>> {
        self.size().is_small().then(|| {
            let mut position = self.board.position.unwrap_or_default();
            position.clear(self.army().squares());
            Chessboard {
                position,
                walls: self.board.barriers(),
                fairy: &self.movement,
                en_passant: None,
            }
        })
    }

    /// The same with the movers on it.
    pub(crate) fn chessboard(&self) -> Option<Chessboard<'_>> {
        let mut board = self.bystanders()?;
        board.position.add(self.color, self.army());
        Some(board)
    }

    /// The enemies that could be captured, if they are few enough for any of them to be.
    pub(super) fn prey(&self) -> Result<Bitboard> {
        let enemies = self.board.position.unwrap_or_default().army(!self.color);
        let (count, most) = (enemies.squares().len(), limits::CAPTURABLE_ENEMIES);
        if count > most {
            let message = format!(
                "capturing any piece allows {most} enemies, kings included, and there are {count}; put fewer on the board"
            );
            return Err(Error::limit(Input::Captures, message));
        }
        Ok(enemies.squares() & !enemies.all(Role::King))
    }
}

pub(super) fn require_position(board: &Board, input: Input, what: &str) -> Result<()> {
    if board.has_position() {
        return Ok(());
    }
    let message = format!("{what} needs a position; give a `fen`, if only 8/8/8/8/8/8/8/8");
    Err(Error::invalid(input, message))
}

/// The side and the piece that start on `from`. A mover that `has_movement` is no piece.
#[inline]
fn mover(
    board: &Board,
    from: Square,
    has_movement: bool,
    rules: Rules,
) -> Result<(Color, Option<Piece>)> {
    if has_movement && rules.piece.is_some() {
        return Err(Error::invalid(
            Input::Piece,
            "give either a piece or a movement, not both",
        ));
    }
    let Some((color, piece)) = board.piece_at(from) else {
        if board.has_position() && rules.piece.is_none() && !has_movement {
            let message = format!(
                "the FEN has nothing on {from}; start on a piece, or give `piece` to place one"
            );
            return Err(Error::invalid(Input::From, message));
        }
        let piece = (!has_movement).then(|| rules.piece.unwrap_or(Piece::Knight));
        return Ok((rules.color.unwrap_or(board.side_to_move), piece));
    };
    let conflict = |input: Input| {
        let field = input.name();
        let message = format!(
            "the FEN has a {color} {piece} on {from}; leave `{field}` out or make it agree"
        );
        Err(Error::invalid(input, message))
    };
    if has_movement || rules.piece.is_some_and(|named| named != piece) {
        conflict(Input::Piece)
    } else if rules.color.is_some_and(|named| named != color) {
        conflict(Input::Color)
    } else {
        Ok((color, Some(piece)))
    }
}
