//! Plays written moves on a puzzle, up to the first that is illegal.

use super::reading::{Reading, bystander_meant, interpret, meant};
use super::report::{Graded, Verdict};
use crate::board::{Role, Square};
use crate::error::{Error, Input, Result};
use crate::limits;
use crate::notation::{Move, SECOND_MOVE, WrittenMove};
use crate::rules::{Blame, Fault, LegalMove, Puzzle, Setup, State};

/// The moves up to the first illegal one.
pub(crate) struct Replay {
    /// The entry of each of `moves`, and then of the illegal one. An entry that only tells the square
    /// left is no move.
    pub entries: Vec<usize>,
    /// The start, and the state after each of `moves`.
    pub states: Vec<State>,
    pub moves: Vec<LegalMove>,
    pub illegal: Option<Graded>,
}

impl Replay {
    pub fn new(puzzle: &Puzzle<'_>, played: &[Move]) -> Result<Self> {
        let setup = puzzle.setup;
        let skipped = usize::from(
            !setup.has_several_movers() && played.first() == Some(&Move::To(setup.from)),
        );
        if played.len() - skipped > limits::PLAYED_MOVES {
            let message = format!("`played` takes at most {} moves", limits::PLAYED_MOVES);
            return Err(Error::limit(Input::Played, message));
        }
        for (index, written) in played.iter().map(|played| played.written()).enumerate() {
            let pattern = written.pattern();
            for square in pattern.from().into_iter().chain([pattern.to]) {
                setup
                    .size()
                    .check_square(square, Input::PlayedMove(index))?;
            }
        }

        let mut replay = Self {
            entries: Vec::new(),
            states: vec![puzzle.start()],
            moves: Vec::new(),
            illegal: None,
        };
        let mut from = None;
        for (index, entry) in played.iter().enumerate().skip(skipped) {
            let mut written = entry.written();
            let pattern = written.pattern();
            let is_its_mover =
                |(at, role): (Square, Role)| at == pattern.to && pattern.fits(at, role);
            let next = played.get(index + 1).map(|next| next.written());
            if from.is_some() {
                written = written.starting_on(from.take());
            } else if next.is_some_and(|next| next.follows)
                && replay.last_state().movers().any(is_its_mover)
            {
                // This entry only tells where the chain that follows starts.
                from = Some(pattern.to);
                continue;
            }
            if next.is_some_and(|next| next.shares_number) {
                return Err(Error::invalid(Input::PlayedMove(index + 1), SECOND_MOVE));
            }
            replay.entries.push(index);
            replay.play(puzzle, written, index)?;
            if replay.illegal.is_some() {
                break;
            }
        }
        Ok(replay)
    }

    pub fn last_state(&self) -> State {
        self.states[self.moves.len()]
    }

    pub fn has_moves_left(&self, setup: &Setup<'_>) -> bool {
        setup.rules.moves_left(self.moves.len()) > 0
    }

    fn play(&mut self, puzzle: &Puzzle<'_>, written: WrittenMove, index: usize) -> Result<()> {
        let (state, setup) = (self.last_state(), puzzle.setup);
        // A fault that any move would have.
        let too_late = if puzzle.is_solved(state.progress()) {
            Some(Fault::AlreadySolved)
        } else {
            (!self.has_moves_left(setup)).then_some(Fault::OutOfMoves)
        };
        let (written, readings) = interpret(puzzle, state, written)?;
        let has_one_reading = readings.len() == 1;
        let bystander = bystander_meant(puzzle, state, written, &readings);
        let mut graded = Graded {
            from: written.from(),
            to: written.to,
            legal_move: None,
            verdict: Verdict::Illegal(too_late.unwrap_or(Fault::NotAMove)),
            remaining: None,
            collected: false,
            attackers: Vec::new(),
            blocker: None,
            reply: None,
            attempt: None,
            fits_a_mover: !readings.is_empty(),
            bystander,
        };
        if too_late.is_some() {
            graded.from = graded
                .from
                .or((!setup.has_several_movers()).then(|| state.at()));
        } else if bystander.is_some() && (written.role.is_some() || !has_one_reading) {
            graded.from = bystander;
        } else if let Some(Reading {
            from,
            role,
            becomes,
            ruling,
        }) = meant(readings, index)?
        {
            match ruling {
                Ok((legal, after)) => {
                    self.moves.push(legal);
                    self.states.push(after);
                    return Ok(());
                }
                // None of several movers can make it, so nothing tells which was meant.
                Err(Fault::NotAMove) if !has_one_reading => {}
                Err(fault) => {
                    let turn = puzzle.turn(state, from, role);
                    let Blame {
                        attackers,
                        blocker,
                        reply,
                    } = turn.blame(from, written.to, becomes, fault)?;
                    graded = Graded {
                        from: Some(from),
                        verdict: Verdict::Illegal(fault),
                        attackers: attackers.sorted(),
                        blocker,
                        reply,
                        attempt: Some(turn.attempt(from, written.to, becomes)),
                        ..graded
                    };
                }
            }
        }
        self.illegal = Some(graded);
        Ok(())
    }
}
