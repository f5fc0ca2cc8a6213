//! The rules of puzzles as a person would apply them: pawns, several movers, mates and exchanges.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use knight_steps::{Captures, Fault, Goal, Piece, Safety, Square};

use crate::naive::{crossed, offset, piece_of};

pub type Pieces = BTreeMap<Square, char>;
/// From, to, and the small letter of a promotion.
pub type Ply = (Square, Square, Option<char>);

#[derive(Debug, Clone)]
pub struct Problem {
    pub pieces: Pieces,
    pub walls: BTreeSet<Square>,
    pub movers: BTreeSet<Square>,
    pub white: bool,
    pub captures: Captures,
    pub safety: Safety,
    pub goal: Goal,
    pub special_moves: bool,
    /// As the FEN gives them: the rooks that may castle, and the square for en passant.
    pub rooks: BTreeSet<Square>,
    pub en_passant: Option<Square>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub pieces: Pieces,
    pub movers: BTreeSet<Square>,
    pub left: Vec<Square>,
    pub is_solved: bool,
    pub rooks: BTreeSet<Square>,
    pub en_passant: Option<Square>,
}

/// Why a move is illegal.
#[derive(Debug)]
pub struct Refusal {
    pub fault: Fault,
    pub blocker: Option<Square>,
    /// Every enemy move that refutes it.
    pub replies: Vec<(Square, Square)>,
}

impl Refusal {
    fn of(fault: Fault) -> Self {
        Self {
            fault,
            blocker: None,
            replies: vec![],
        }
    }

    pub fn attackers(&self) -> Vec<Square> {
        let to_blame = self
            .replies
            .iter()
            .filter(|_| self.fault != Fault::EarlyCheck);
        to_blame
            .map(|&(from, _)| from)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }
}

pub fn squares() -> impl Iterator<Item = Square> {
    (0..64).map(|index| Square::new(index / 8, index % 8))
}

fn is(letter: char, kind: char) -> bool {
    letter.eq_ignore_ascii_case(&kind)
}

fn of_side(pieces: &Pieces, white: bool) -> Vec<Square> {
    let own = pieces
        .iter()
        .filter(|(_, letter)| letter.is_uppercase() == white);
    own.map(|(&square, _)| square).collect()
}

fn value(letter: char) -> i32 {
    [('p', 1), ('r', 5), ('q', 9)]
        .into_iter()
        .find(|&(kind, _)| is(letter, kind))
        .map_or(3, |(_, value)| value)
}

/// The squares that a pawn's push enters, if the move is one.
fn pushed(pawn: char, from: Square, to: Square) -> Option<Vec<Square>> {
    let (forward, second_rank) = if pawn == 'P' { (1, 1) } else { (-1, 6) };
    match offset(from, to) {
        step if step == (0, forward) => Some(vec![to]),
        step if step == (0, 2 * forward) && from.y == second_rank => {
            Some(vec![Square::new(to.x, from.y.midpoint(to.y)), to])
        }
        _ => None,
    }
}

impl Problem {
    fn is_empty(&self, pieces: &Pieces, square: Square) -> bool {
        !pieces.contains_key(&square) && !self.walls.contains(&square)
    }

    fn attacks(&self, pieces: &Pieces, from: Square, to: Square) -> bool {
        let Some(piece) = piece_of(pieces[&from]) else {
            let (dx, dy) = offset(from, to);
            return dx.abs() == 1 && dy == if pieces[&from] == 'P' { 1 } else { -1 };
        };
        crossed(piece, from, to)
            .is_some_and(|way| way.into_iter().all(|square| self.is_empty(pieces, square)))
    }

    fn attackers(&self, pieces: &Pieces, victim: Square, white: bool) -> Vec<Square> {
        of_side(pieces, white)
            .into_iter()
            .filter(|&from| self.attacks(pieces, from, victim))
            .collect()
    }

    fn checkers(&self, pieces: &Pieces, white: bool) -> Vec<Square> {
        let kings = of_side(pieces, white)
            .into_iter()
            .filter(|king| is(pieces[king], 'k'));
        let checkers: BTreeSet<Square> = kings
            .flat_map(|king| self.attackers(pieces, king, !white))
            .collect();
        checkers.into_iter().collect()
    }

    /// The pieces after a move by the laws of chess, and the square of what it captured. `passed`
    /// is a pawn that has just made a double step.
    fn chess_move(
        &self,
        pieces: &Pieces,
        from: Square,
        to: Square,
        passed: Option<Square>,
    ) -> Option<(Pieces, Option<Square>)> {
        let (letter, white) = (pieces[&from], pieces[&from].is_uppercase());
        let victim = if let Some(&victim) = pieces.get(&to) {
            (victim.is_uppercase() != white && !is(victim, 'k') && self.attacks(pieces, from, to))
                .then_some(Some(to))?
        } else if self.walls.contains(&to) {
            return None;
        } else if !is(letter, 'p') {
            self.attacks(pieces, from, to).then_some(None)?
        } else if self.attacks(pieces, from, to) {
            Some(passed.filter(|&pawn| pawn == Square::new(to.x, from.y))?)
        } else {
            pushed(letter, from, to)?
                .into_iter()
                .all(|square| self.is_empty(pieces, square))
                .then_some(None)?
        };
        let mut after = pieces.clone();
        after.retain(|&square, _| square != from && Some(square) != victim);
        after.insert(to, letter);
        self.checkers(&after, white)
            .is_empty()
            .then_some((after, victim))
    }

    /// Every legal move of the enemy.
    pub fn replies(&self, pieces: &Pieces, passed: Option<Square>) -> Vec<(Square, Square)> {
        let enemies = of_side(pieces, !self.white).into_iter();
        let tries = enemies.flat_map(|from| squares().map(move |to| (from, to)));
        tries
            .filter(|&(from, to)| self.chess_move(pieces, from, to, passed).is_some())
            .collect()
    }

    /// Whether a goal that a position can show holds in it.
    fn holds(&self, position: &Position, passed: Option<Square>) -> bool {
        let pieces = &position.pieces;
        let is_check = || !self.checkers(pieces, !self.white).is_empty();
        let forks = |&mover: &Square| {
            let enemies = of_side(pieces, !self.white).into_iter();
            enemies
                .filter(|&at| !is(pieces[&at], 'p') && self.attacks(pieces, mover, at))
                .count()
                >= 2
        };
        match self.goal {
            Goal::Check => is_check(),
            Goal::Mate => is_check() && self.replies(pieces, passed).is_empty(),
            Goal::Stalemate => !is_check() && self.replies(pieces, passed).is_empty(),
            Goal::Fork => position.movers.iter().any(forks),
            _ => false,
        }
    }

    /// The most that a side wins by capturing on `square`, or by not doing so.
    fn exchange(&self, pieces: &Pieces, square: Square, white: bool) -> i32 {
        let captures = of_side(pieces, white)
            .into_iter()
            .filter_map(|from| self.chess_move(pieces, from, square, None));
        let gains = captures
            .map(|(after, _)| value(pieces[&square]) - self.exchange(&after, square, !white));
        gains.fold(0, i32::max)
    }

    fn threats(
        &self,
        pieces: &Pieces,
        moved: Square,
        passed: Option<Square>,
        took: i32,
        scored: bool,
    ) -> Vec<(Square, Square)> {
        let is_forbidden = |from: Square, to: Square| {
            let Some((after, Some(victim))) = self.chess_move(pieces, from, to, passed) else {
                return false;
            };
            match self.safety {
                Safety::Protected => of_side(&after, self.white)
                    .into_iter()
                    .all(|own| self.chess_move(&after, own, to, None).is_none()),
                Safety::NoLoss if victim != moved => false,
                Safety::NoLoss | Safety::NoLossAnywhere => {
                    value(pieces[&victim]) - self.exchange(&after, to, self.white) > took
                }
                _ => true,
            }
        };
        match self.safety {
            Safety::None => vec![],
            Safety::EnRoute if scored => vec![],
            Safety::Always | Safety::EnRoute => {
                (self.attackers(pieces, moved, !self.white).into_iter())
                    .map(|from| (from, moved))
                    .collect()
            }
            _ => {
                // En passant ends beside the pawn's square, on its file.
                let ends = || {
                    squares().filter(|to| {
                        pieces.contains_key(to) || passed.is_some_and(|pawn| pawn.x == to.x)
                    })
                };
                of_side(pieces, !self.white)
                    .into_iter()
                    .flat_map(|from| ends().map(move |to| (from, to)))
                    .filter(|&(from, to)| is_forbidden(from, to))
                    .collect()
            }
        }
    }

    fn collect(&self, position: &mut Position) {
        let Position {
            pieces,
            movers,
            left,
            is_solved,
            ..
        } = position;
        match self.goal {
            Goal::CaptureAll => left.retain(|target| of_side(pieces, !self.white).contains(target)),
            Goal::AnyOrder(_) => left.retain(|target| !movers.contains(target)),
            Goal::ToAny(_) if left.iter().any(|target| movers.contains(target)) => left.clear(),
            Goal::ToAny(_) => {}
            _ if self.goal.squares().is_empty() => return,
            _ => {
                while left.first().is_some_and(|target| movers.contains(target)) {
                    left.remove(0);
                }
            }
        }
        *is_solved = left.is_empty();
    }

    pub fn start(&self) -> Position {
        let (mut left, mut seen) = (self.goal.squares().to_vec(), HashSet::new());
        left.retain(|&target| seen.insert(target) || matches!(self.goal, Goal::InOrder(_)));
        if self.goal == Goal::CaptureAll {
            left = of_side(&self.pieces, !self.white);
            left.retain(|enemy| !is(self.pieces[enemy], 'k'));
        }
        let is_special = self.special_moves || self.goal == Goal::Castle;
        let mut start = Position {
            pieces: self.pieces.clone(),
            movers: self.movers.clone(),
            left,
            is_solved: false,
            rooks: self
                .rooks
                .iter()
                .copied()
                .filter(|rook| {
                    is_special && self.movers.contains(rook) && is(self.pieces[rook], 'r')
                })
                .collect(),
            en_passant: self.en_passant.filter(|_| is_special),
        };
        start.is_solved = self.holds(&start, None);
        self.collect(&mut start);
        start
    }

    /// The squares that the rook leaves and lands on, if the move is castling with a right to it.
    fn castling(&self, position: &Position, from: Square, to: Square) -> Option<(Square, Square)> {
        let y = if self.white { 0 } else { 7 };
        let [corner, beside] = if to.x == 6 { [7, 5] } else { [0, 3] }.map(|x| Square::new(x, y));
        let is_mover = |at: Square, kind: char| {
            position.movers.contains(&at) && is(position.pieces[&at], kind)
        };
        (from == Square::new(4, y)
            && [(2, 0), (-2, 0)].contains(&offset(from, to))
            && is_mover(from, 'k')
            && is_mover(corner, 'r')
            && position.rooks.contains(&corner))
        .then_some((corner, beside))
    }

    /// The pawn that the move takes en passant.
    fn passed(&self, position: &Position, from: Square, to: Square) -> Option<Square> {
        let (beside, pieces) = (Square::new(to.x, from.y), &position.pieces);
        (position.en_passant == Some(to)
            && is(pieces[&from], 'p')
            && self.attacks(pieces, from, to)
            && !pieces.contains_key(&to)
            && pieces.get(&beside) == Some(if self.white { &'p' } else { &'P' }))
        .then_some(beside)
    }

    /// Whether the mover on `from` moves to `to` at all, and if so the first square in its way.
    #[expect(clippy::option_option, reason = "the two mean different things")]
    fn way(&self, position: &Position, from: Square, to: Square) -> Option<Option<Square>> {
        let is_star = |square: &Square| {
            matches!(self.goal, Goal::AnyOrder(_)) && position.left.contains(square)
        };
        let is_taken =
            |square: &Square| !self.is_empty(&position.pieces, *square) || is_star(square);
        let letter = position.pieces[&from];
        let squares = match (self.castling(position, from, to), piece_of(letter)) {
            (Some((corner, _)), _) => crossed(Piece::Rook, from, corner)?,
            (_, Some(piece)) => crossed(piece, from, to)?,
            _ if self.attacks(&position.pieces, from, to) => {
                (is_taken(&to) || self.passed(position, from, to).is_some()).then(Vec::new)?
            }
            _ => pushed(letter, from, to)?,
        };
        Some(squares.into_iter().find(is_taken))
    }

    /// A move by the laws of chess, among walls and stars.
    pub fn make(
        &self,
        position: &Position,
        (from, to, promotion): Ply,
    ) -> Result<Position, Refusal> {
        if position.is_solved {
            return Err(Refusal::of(Fault::AlreadySolved));
        }
        let way = position
            .movers
            .contains(&from)
            .then(|| self.way(position, from, to));
        let in_the_way = way.flatten().ok_or(Refusal::of(Fault::NotAMove))?;
        let is_barred =
            self.walls.contains(&to) || of_side(&position.pieces, self.white).contains(&to);
        if let blocker @ Some(_) = in_the_way.or(is_barred.then_some(to)) {
            return Err(Refusal {
                blocker,
                ..Refusal::of(Fault::Blocked)
            });
        }
        let mut next = position.clone();
        for (from, to) in [(from, to)]
            .into_iter()
            .chain(self.castling(position, from, to))
        {
            let letter = next.pieces.remove(&from).unwrap();
            let promoted = promotion.map(|new| {
                if self.white {
                    new.to_ascii_uppercase()
                } else {
                    new
                }
            });
            next.pieces.insert(to, promoted.unwrap_or(letter));
            next.movers.remove(&from);
            next.movers.insert(to);
            next.rooks
                .retain(|&rook| rook != from && (from.x != 4 || from.y != rook.y));
        }
        next.pieces
            .retain(|&at, _| Some(at) != self.passed(position, from, to));
        next.en_passant = None;
        self.collect(&mut next);
        Ok(next)
    }

    /// The captures of a king that a move allows, those of one that castles on its way too.
    pub fn exposures(
        &self,
        before: &Position,
        (from, to, _): Ply,
        after: &Position,
    ) -> Vec<(Square, Square)> {
        let kings = of_side(&after.pieces, self.white)
            .into_iter()
            .filter(|king| is(after.pieces[king], 'k'));
        let mut stops: Vec<_> = kings.map(|king| (king, after.pieces.clone())).collect();
        if let Some((_, crossed)) = self.castling(before, from, to) {
            let mut lifted = before.pieces.clone();
            lifted.remove(&from);
            stops.extend([(from, lifted.clone()), (crossed, lifted)]);
        }
        let captures = |(king, pieces): (Square, Pieces)| {
            (self.attackers(&pieces, king, !self.white).into_iter()).map(move |from| (from, king))
        };
        stops.into_iter().flat_map(captures).collect()
    }

    pub fn play(&self, position: &Position, ply: Ply) -> Result<Position, Refusal> {
        let ((from, to, _), mut next) = (ply, self.make(position, ply)?);
        let refuse = |fault: Fault, replies| {
            Err(Refusal {
                replies,
                ..Refusal::of(fault)
            })
        };
        let victim = position
            .pieces
            .get(&self.passed(position, from, to).unwrap_or(to))
            .copied();
        let collects = next.left != position.left;
        let may_capture = matches!(self.captures, Captures::Any | Captures::Always)
            || self.captures == Captures::Target && collects;
        match victim {
            Some(victim) if !may_capture || is(victim, 'k') => {
                return refuse(Fault::CaptureNotAllowed, vec![]);
            }
            None if self.captures == Captures::Always => return refuse(Fault::MustCapture, vec![]),
            _ => {}
        }
        let exposures = self.exposures(position, ply, &next);
        if !exposures.is_empty() {
            return refuse(Fault::KingExposed, exposures);
        }
        let (letter, castling) = (position.pieces[&from], self.castling(position, from, to));
        let passed = (is(letter, 'p') && from.y.abs_diff(to.y) == 2).then_some(to);
        next.is_solved |= self.holds(&next, passed)
            || self.goal == Goal::AnyMove
            || self.goal == Goal::Castle && castling.is_some();
        if matches!(self.goal, Goal::Mate | Goal::Stalemate)
            && !next.is_solved
            && !self.checkers(&next.pieces, !self.white).is_empty()
        {
            return refuse(Fault::EarlyCheck, self.replies(&next.pieces, passed));
        }
        let moved = castling.map_or(to, |(_, rook)| rook);
        let took = victim.map_or(0, value) + value(next.pieces[&to]) - value(letter);
        let threats = self.threats(
            &next.pieces,
            moved,
            passed,
            took,
            collects || next.is_solved,
        );
        if threats.is_empty() {
            Ok(next)
        } else {
            refuse(Fault::Attacked, threats)
        }
    }

    /// Every move that a mover could try, legal or not.
    pub fn tries(position: &Position) -> Vec<Ply> {
        let ends = position
            .movers
            .iter()
            .flat_map(|&from| squares().map(move |to| (from, to)));
        let promotions = |(from, to): (Square, Square)| {
            let promotes = [('P', 7), ('p', 0)].contains(&(position.pieces[&from], to.y));
            let choices = if promotes {
                "qrbn".chars().map(Some).collect()
            } else {
                vec![None]
            };
            choices
                .into_iter()
                .map(move |promotion| (from, to, promotion))
        };
        ends.flat_map(promotions).collect()
    }

    pub fn moves(&self, position: &Position) -> Vec<(Ply, Position)> {
        Self::tries(position)
            .into_iter()
            .filter_map(|ply| Some((ply, self.play(position, ply).ok()?)))
            .collect()
    }

    /// The fewest moves and the number of ways, or `Err` if that takes more than `most` positions.
    pub fn solve(&self, start: &Position, most: usize) -> Result<Option<(u32, u64)>, ()> {
        let mut seen = HashSet::from([start.clone()]);
        let (mut layer, mut distance) = (HashMap::from([(start.clone(), 1)]), 0);
        while !layer.is_empty() {
            let ways = layer
                .iter()
                .filter(|(position, _)| position.is_solved)
                .map(|(_, ways)| ways)
                .sum();
            if ways > 0 {
                return Ok(Some((distance, ways)));
            } else if seen.len() > most {
                return Err(());
            }
            let mut next = HashMap::new();
            for (position, ways) in &layer {
                for (_, after) in self
                    .moves(position)
                    .into_iter()
                    .filter(|(_, after)| !seen.contains(after))
                {
                    *next.entry(after).or_default() += ways;
                }
            }
            seen.extend(next.keys().cloned());
            (layer, distance) = (next, distance + 1);
        }
        Ok(None)
    }
}
