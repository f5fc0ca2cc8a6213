//! The rules of puzzles as a person would apply them: pawns, several movers, mates and exchanges.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use knight_steps::{Captures, Fault, Goal, Safety, Square};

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
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub pieces: Pieces,
    pub movers: BTreeSet<Square>,
    pub left: Vec<Square>,
    pub is_solved: bool,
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

    fn is_mate(&self, pieces: &Pieces, passed: Option<Square>) -> bool {
        let can_move =
            |from: Square| squares().any(|to| self.chess_move(pieces, from, to, passed).is_some());
        !self.checkers(pieces, !self.white).is_empty()
            && !of_side(pieces, !self.white).into_iter().any(can_move)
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
    ) -> Vec<Square> {
        let is_forbidden = |from: Square, to: Square| {
            let Some((after, Some(victim))) = self.chess_move(pieces, from, to, passed) else {
                return false;
            };
            match self.safety {
                Safety::Protected => of_side(&after, self.white)
                    .into_iter()
                    .all(|own| self.chess_move(&after, own, to, None).is_none()),
                Safety::NoLoss => {
                    victim == moved
                        && value(pieces[&moved]) - self.exchange(&after, to, self.white) > took
                }
                _ => true,
            }
        };
        match self.safety {
            Safety::None => vec![],
            Safety::EnRoute if scored => vec![],
            Safety::Always | Safety::EnRoute => self.attackers(pieces, moved, !self.white),
            _ => {
                // En passant ends beside the pawn's square, on its file.
                let ends = || {
                    squares().filter(|to| {
                        pieces.contains_key(to) || passed.is_some_and(|pawn| pawn.x == to.x)
                    })
                };
                of_side(pieces, !self.white)
                    .into_iter()
                    .filter(|&from| ends().any(|to| is_forbidden(from, to)))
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
        } = position;
        match self.goal {
            Goal::CaptureAll => left.retain(|target| pieces[target].is_uppercase() != self.white),
            Goal::AnyOrder(_) => left.retain(|target| !movers.contains(target)),
            Goal::ToAny(_) if left.iter().any(|target| movers.contains(target)) => left.clear(),
            Goal::ToAny(_) => {}
            Goal::Check | Goal::Mate => return,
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
        let is_solved = match self.goal {
            Goal::Check => !self.checkers(&self.pieces, !self.white).is_empty(),
            Goal::Mate => self.is_mate(&self.pieces, None),
            _ => false,
        };
        let mut start = Position {
            pieces: self.pieces.clone(),
            movers: self.movers.clone(),
            left,
            is_solved,
        };
        self.collect(&mut start);
        start
    }

    /// Whether the mover on `from` moves to `to` at all, and if so whether the way is clear.
    fn way(&self, position: &Position, from: Square, to: Square) -> Option<bool> {
        let is_star = |square: &Square| {
            matches!(self.goal, Goal::AnyOrder(_)) && position.left.contains(square)
        };
        let is_free = |square: Square| self.is_empty(&position.pieces, square) && !is_star(&square);
        let letter = position.pieces[&from];
        match piece_of(letter) {
            Some(piece) => Some(crossed(piece, from, to)?.into_iter().all(is_free)),
            None if self.attacks(&position.pieces, from, to) => (!is_free(to)).then_some(true),
            None => Some(pushed(letter, from, to)?.into_iter().all(is_free)),
        }
    }

    pub fn play(
        &self,
        position: &Position,
        (from, to, promotion): Ply,
    ) -> Result<Position, (Fault, Vec<Square>)> {
        let refuse = |fault: Fault| Err((fault, vec![]));
        if position.is_solved {
            return refuse(Fault::AlreadySolved);
        }
        let way = position
            .movers
            .contains(&from)
            .then(|| self.way(position, from, to))
            .flatten();
        let Some(is_clear) = way else {
            return refuse(Fault::NotAMove);
        };
        let victim = position.pieces.get(&to).copied();
        if !is_clear
            || self.walls.contains(&to)
            || victim.is_some_and(|own| own.is_uppercase() == self.white)
        {
            return refuse(Fault::Blocked);
        }

        let mut next = position.clone();
        let letter = next.pieces.remove(&from).unwrap();
        let promoted = promotion.map(|letter| {
            if self.white {
                letter.to_ascii_uppercase()
            } else {
                letter
            }
        });
        next.pieces.insert(to, promoted.unwrap_or(letter));
        next.movers.remove(&from);
        next.movers.insert(to);
        self.collect(&mut next);
        let collects = next.left != position.left;
        let may_capture = matches!(self.captures, Captures::Any | Captures::Always)
            || self.captures == Captures::Target && collects;
        match victim {
            Some(victim) if !may_capture || is(victim, 'k') => {
                return refuse(Fault::CaptureNotAllowed);
            }
            None if self.captures == Captures::Always => return refuse(Fault::MustCapture),
            _ => {}
        }
        let checkers = self.checkers(&next.pieces, self.white);
        if !checkers.is_empty() {
            return Err((Fault::KingExposed, checkers));
        }
        let passed = (is(letter, 'p') && from.y.abs_diff(to.y) == 2).then_some(to);
        if matches!(self.goal, Goal::Check | Goal::Mate)
            && !self.checkers(&next.pieces, !self.white).is_empty()
        {
            if self.goal == Goal::Mate && !self.is_mate(&next.pieces, passed) {
                return refuse(Fault::EarlyCheck);
            }
            next.is_solved = true;
        }
        let threats = self.threats(
            &next.pieces,
            to,
            passed,
            victim.map_or(0, value),
            collects || next.is_solved,
        );
        if threats.is_empty() {
            Ok(next)
        } else {
            Err((Fault::Attacked, threats))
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
