//! Which move of which mover a written move means.

use crate::board::{Role, Square};
use crate::error::{Error, Input, Result};
use crate::notation::{MovePattern, Promotion, WrittenMove};
use crate::rules::{Castling, Fault, LegalMove, Puzzle, State};

/// What one mover that fits a written move would make of it.
pub(super) struct Reading {
    pub from: Square,
    pub role: Role,
    pub becomes: Role,
    pub ruling: Result<(LegalMove, State), Fault>,
}

impl Reading {
    /// Whether the piece moves so and nothing is in its way, whatever else forbids the move.
    fn is_possible(&self) -> bool {
        !matches!(self.ruling, Err(Fault::NotAMove | Fault::Blocked))
    }
}

/// What `written` says in `state`, with a reading for each mover that fits it.
pub(super) fn interpret(
    puzzle: &Puzzle<'_>,
    state: State,
    written: WrittenMove,
) -> Result<(MovePattern, Vec<Reading>)> {
    let with_readings = |pattern: MovePattern| -> Result<(MovePattern, Vec<Reading>)> {
        let pattern = king_onto_rook_as_castling(puzzle, state, pattern);
        Ok((pattern, readings(puzzle, state, pattern)?))
    };
    let (pattern, readings) = with_readings(written.pattern_in(puzzle.setup.color, state))?;
    if let Some(uci) = written.as_uci_in(state) {
        // The service writes `B2c3` for a bishop, so that comes first.
        let legal = readings.iter().filter(|reading| reading.ruling.is_ok());
        if !readings.iter().any(Reading::is_possible) || legal.count() > 1 {
            return with_readings(uci);
        }
    }
    Ok((pattern, readings))
}

/// lichess writes castling as `e1h1`, the king's move onto its own rook.
fn king_onto_rook_as_castling(
    puzzle: &Puzzle<'_>,
    state: State,
    pattern: MovePattern,
) -> MovePattern {
    let color = puzzle.setup.color;
    let has_own = |square: Square, role: Role| {
        let bystander = puzzle
            .bystanders
            .as_ref()
            .and_then(|board| board.position.at(square));
        bystander == Some((color, role)) || state.movers().any(|mover| mover == (square, role))
    };
    let is_meant = |castling: &Castling| {
        pattern.to == castling.rook_from()
            && pattern.from() == Some(castling.king_from())
            && has_own(castling.king_from(), Role::King)
            && has_own(castling.rook_from(), Role::Rook)
    };
    match Castling::both(color).into_iter().find(is_meant) {
        Some(castling) => MovePattern {
            to: castling.king_to,
            ..pattern
        },
        None => pattern,
    }
}

fn readings(puzzle: &Puzzle<'_>, state: State, written: MovePattern) -> Result<Vec<Reading>> {
    let mut readings = Vec::new();
    if puzzle.is_solved(state.progress()) {
        return Ok(readings);
    }
    for (from, role) in state
        .movers()
        .filter(|&(from, role)| written.fits(from, role))
    {
        puzzle.meter.spend(8)?;
        let turn = puzzle.turn(state, from, role);
        let by_default = turn.roles_on(written.to)[0];
        let becomes = match written.promotion {
            Promotion::Named(named) | Promotion::IfAny(named) if by_default != role => named,
            Promotion::Named(_) => continue,
            Promotion::IfAny(_) | Promotion::Unnamed => by_default,
        };
        let ruling = turn.play(from, written.to, becomes)?;
        readings.push(Reading {
            from,
            role,
            becomes,
            ruling,
        });
    }

    // In SAN a bare square is a pawn's push, even where that turns out to be unsafe.
    let is_push = |reading: &Reading| {
        reading.role == Role::Pawn && reading.from.x == written.to.x && reading.is_possible()
    };
    if readings.iter().any(is_push) {
        readings.retain(is_push);
    }
    // With two kings, `Kg1` is the plain move of one, since SAN has `O-O` for castling.
    let is_plain = |reading: &Reading| {
        Castling::of_move(puzzle.setup.color, reading.role, reading.from, written.to).is_none()
    };
    if written.role == Some(Role::King)
        && readings
            .iter()
            .any(|reading| is_plain(reading) && reading.ruling.is_ok())
    {
        readings.retain(is_plain);
    }
    Ok(readings)
}

/// The own piece that could make a move which no mover can, if it did not have to stand still. A bare
/// square is SAN only for a pawn's push.
pub(super) fn bystander_meant(
    puzzle: &Puzzle<'_>,
    state: State,
    written: MovePattern,
    readings: &[Reading],
) -> Option<Square> {
    let is_bare = written.role.is_none();
    let is_a_movers = |reading: &Reading| match reading.ruling {
        Err(Fault::Blocked) => is_bare,
        _ => reading.is_possible(),
    };
    if written.from().is_some() || readings.iter().any(is_a_movers) {
        return None;
    }
    let (board, color) = (puzzle.board_in(state)?, puzzle.setup.color);
    let fits = |&(at, role): &(Square, Role)| {
        written.fits(at, role)
            && (!is_bare || role == Role::Pawn && at.x == written.to.x)
            && board.destinations(at).has(written.to)
    };
    let bystanders = board.position.army(color).without(state.squares());
    bystanders.pieces().find(fits).map(|(at, _)| at)
}

/// The one legal reading, or else the one that passes the most checks.
pub(super) fn meant(readings: Vec<Reading>, index: usize) -> Result<Option<Reading>> {
    let legal = || readings.iter().filter_map(|reading| reading.ruling.ok());
    if legal().count() > 1 {
        let choices: Vec<String> = legal().map(|(legal, _)| legal.to_string()).collect();
        let message = format!(
            "several movers could make this move; write {}",
            choices.join(" or ")
        );
        return Err(Error::invalid(Input::PlayedMove(index), message));
    }
    let checks_passed = |reading: &Reading| (reading.ruling.is_ok(), reading.ruling.err());
    Ok(readings.into_iter().max_by_key(checks_passed))
}
