//! The rules of puzzles as a person would apply them: pawns, several movers, mates and exchanges.

use std::collections::BTreeSet;

use knight_steps::{Captures, Fault, Goal, Piece, Safety, Square};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::oracle::mailbox::{Pieces, Squares, squares};
use crate::oracle::one_piece::{crossed, offset, piece_of};

/// From, to, and the small letter of a promotion.
pub type Ply = (Square, Square, Option<char>);

#[derive(Debug, Clone)]
pub struct Problem {
    pub pieces: Pieces,
    pub walls: Squares,
    pub movers: Squares,
    pub white: bool,
    pub captures: Captures,
    pub safety: Safety,
    pub goal: Goal,
    pub special_moves: bool,
    /// As the FEN gives them: the rooks that may castle, and the square for en passant.
    pub rooks: Squares,
    pub en_passant: Option<Square>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub pieces: Pieces,
    pub movers: Squares,
    pub left: Vec<Square>,
    pub is_solved: bool,
    pub rooks: Squares,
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

fn is(letter: char, kind: char) -> bool {
    letter.eq_ignore_ascii_case(&kind)
}

pub fn value(letter: char) -> i32 {
    match letter.to_ascii_lowercase() {
        'p' => 1,
        'r' => 5,
        'q' => 9,
        _ => 3,
    }
}

/// The squares that a pawn's push enters, if the move is one.
fn pushed(pawn: char, from: Square, to: Square) -> Option<impl Iterator<Item = Square>> {
    let (forward, second_rank) = if pawn == 'P' { (1, 1) } else { (-1, 6) };
    let length = match offset(from, to) {
        step if step == (0, forward) => 1,
        step if step == (0, 2 * forward) && from.y == second_rank => 2,
        _ => return None,
    };
    Some((1..=length).map(move |n| Square::new(from.x, from.y.wrapping_add_signed(n * forward))))
}

impl Problem {
    fn is_empty(&self, pieces: &Pieces, square: Square) -> bool {
        !pieces.has(square) && !self.walls.contains(square)
    }

    fn attacks(&self, pieces: &Pieces, from: Square, to: Square) -> bool {
        let Some(piece) = piece_of(pieces.on(from)) else {
            let (dx, dy) = offset(from, to);
            return dx.abs() == 1 && dy == if pieces.on(from) == 'P' { 1 } else { -1 };
        };
        crossed(piece, from, to)
            .is_some_and(|mut way| way.all(|square| self.is_empty(pieces, square)))
    }

    fn attackers(
        &self,
        pieces: &Pieces,
        victim: Square,
        white: bool,
    ) -> impl Iterator<Item = Square> {
        let side = pieces.of_side(white).iter();
        side.filter(move |&from| self.attacks(pieces, from, victim))
    }

    pub fn is_in_check(&self, pieces: &Pieces, white: bool) -> bool {
        let mut kings = pieces
            .of_side(white)
            .iter()
            .filter(|&at| is(pieces.on(at), 'k'));
        kings.any(|king| self.attackers(pieces, king, !white).next().is_some())
    }

    /// The pieces after a move by the laws of chess, and the square of what it captured. `passed`
    /// is a pawn that has just made a double step.
    pub fn chess_move(
        &self,
        pieces: &Pieces,
        from: Square,
        to: Square,
        passed: Option<Square>,
    ) -> Option<(Pieces, Option<Square>)> {
        let (letter, white) = (pieces.on(from), pieces.on(from).is_ascii_uppercase());
        let victim = if let Some(victim) = pieces.get(to) {
            (victim.is_ascii_uppercase() != white
                && !is(victim, 'k')
                && self.attacks(pieces, from, to))
            .then_some(Some(to))?
        } else if self.walls.contains(to) {
            return None;
        } else if !is(letter, 'p') {
            self.attacks(pieces, from, to).then_some(None)?
        } else if self.attacks(pieces, from, to) {
            Some(passed.filter(|&pawn| pawn == Square::new(to.x, from.y))?)
        } else {
            pushed(letter, from, to)?
                .all(|square| self.is_empty(pieces, square))
                .then_some(None)?
        };
        let mut after = *pieces;
        after.remove(from);
        after.remove(victim.unwrap_or(to));
        after.insert(to, letter);
        (!self.is_in_check(&after, white)).then_some((after, victim))
    }

    /// Every legal move of the enemy.
    pub fn replies(
        &self,
        pieces: &Pieces,
        passed: Option<Square>,
    ) -> impl Iterator<Item = (Square, Square)> {
        let enemies = pieces.of_side(!self.white).iter();
        let tries = enemies.flat_map(|from| squares().map(move |to| (from, to)));
        tries.filter(move |&(from, to)| self.chess_move(pieces, from, to, passed).is_some())
    }

    /// Whether a goal that a position can show holds in it.
    fn holds(&self, position: &Position, passed: Option<Square>) -> bool {
        let pieces = &position.pieces;
        let is_check = || self.is_in_check(pieces, !self.white);
        match self.goal {
            Goal::Check => is_check(),
            Goal::Mate => is_check() && self.replies(pieces, passed).next().is_none(),
            Goal::Stalemate => !is_check() && self.replies(pieces, passed).next().is_none(),
            _ => false,
        }
    }

    /// The pieces after a move of chess, on which a pawn that is promoted `becomes` that small letter,
    /// and the material that the move took.
    pub fn move_and_gain(
        &self,
        pieces: &Pieces,
        (from, to): (Square, Square),
        passed: Option<Square>,
        becomes: char,
    ) -> Option<(Pieces, i32)> {
        let (mut after, victim) = self.chess_move(pieces, from, to, passed)?;
        match (after.on(to), to.y) {
            ('P', 7) => after.insert(to, becomes.to_ascii_uppercase()),
            ('p', 0) => after.insert(to, becomes),
            _ => {}
        }
        let captured = victim.map_or(0, |victim| value(pieces.on(victim)));
        Some((
            after,
            captured + value(after.on(to)) - value(pieces.on(from)),
        ))
    }

    /// What a side wins by a capture and the exchange that follows it, which may be a loss.
    pub fn result_of_capture(
        &self,
        pieces: &Pieces,
        (from, to): (Square, Square),
        passed: Option<Square>,
    ) -> Option<i32> {
        self.chess_move(pieces, from, to, passed)?.1?;
        let (after, gain) = self.move_and_gain(pieces, (from, to), passed, 'q')?;
        Some(gain - self.exchange(&after, to, pieces.on(from).is_ascii_lowercase()))
    }

    /// The most that a side wins by capturing on `square`, or by not doing so.
    pub fn exchange(&self, pieces: &Pieces, square: Square, white: bool) -> i32 {
        let side = pieces.of_side(white).iter();
        side.filter_map(|from| self.result_of_capture(pieces, (from, square), None))
            .fold(0, i32::max)
    }

    /// The enemies other than pawns that the piece on `forker` attacks.
    pub fn forked(&self, pieces: &Pieces, forker: Square) -> Vec<Square> {
        let enemies = pieces.of_side(!self.white).iter();
        enemies
            .filter(|&at| !is(pieces.on(at), 'p') && self.attacks(pieces, forker, at))
            .collect()
    }

    /// The most that the movers' side wins by one capture and its exchange, or by none.
    pub fn best_capture(&self, pieces: &Pieces, passed: Option<Square>) -> i32 {
        let own = pieces.of_side(self.white).iter();
        let tries = own.flat_map(|from| squares().map(move |to| (from, to)));
        tries
            .filter_map(|capture| self.result_of_capture(pieces, capture, passed))
            .fold(0, i32::max)
    }

    /// What the movers' side wins by its best capture after a `reply`, less what that took. A pawn is
    /// promoted to whatever leaves the least.
    pub fn balance_after(
        &self,
        pieces: &Pieces,
        reply @ (from, to): (Square, Square),
        passed: Option<Square>,
    ) -> i32 {
        let is_pawn = is(pieces.on(from), 'p');
        let choices = if is_pawn && to.y % 7 == 0 {
            "qrbn"
        } else {
            "q"
        };
        let balance = |becomes: char| {
            let (after, took) = self.move_and_gain(pieces, reply, passed, becomes).unwrap();
            let passed = (is_pawn && from.y.abs_diff(to.y) == 2).then_some(to);
            self.best_capture(&after, passed) - took
        };
        choices.chars().map(balance).min().unwrap()
    }

    /// Whether a move that `took` so much ends more than even after every reply, or mates.
    pub fn wins_after_every_reply(
        &self,
        pieces: &Pieces,
        passed: Option<Square>,
        took: i32,
    ) -> bool {
        let mut replies = self.replies(pieces, passed).peekable();
        if replies.peek().is_none() {
            return self.is_in_check(pieces, !self.white);
        }
        replies.all(|reply| took + self.balance_after(pieces, reply, passed) > 0)
    }

    pub fn is_textbook_fork(
        &self,
        pieces: &Pieces,
        forker: Square,
        passed: Option<Square>,
        took: i32,
    ) -> bool {
        let mut lifted = *pieces;
        lifted.remove(forker);
        let counts = |&at: &Square| {
            is(pieces.on(at), 'k')
                || !is(pieces.on(forker), 'k') && value(pieces.on(at)) > value(pieces.on(forker))
                || self.attackers(&lifted, at, !self.white).next().is_none()
        };
        let takes_forker = |&(from, to): &(Square, Square)| {
            self.chess_move(pieces, from, to, passed).unwrap().1 == Some(forker)
        };
        self.forked(pieces, forker)
            .into_iter()
            .filter(counts)
            .count()
            >= 2
            && (self.replies(pieces, passed).filter(takes_forker))
                .all(|capture| self.result_of_capture(pieces, capture, passed) < Some(took))
    }

    fn is_fork(&self, pieces: &Pieces, forker: Square, passed: Option<Square>, took: i32) -> bool {
        self.forked(pieces, forker).len() >= 2
            && (self.is_textbook_fork(pieces, forker, passed, took)
                || self.wins_after_every_reply(pieces, passed, took))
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
                Safety::Protected => after
                    .of_side(self.white)
                    .iter()
                    .all(|own| self.chess_move(&after, own, to, None).is_none()),
                Safety::NoLoss if victim != moved => false,
                Safety::NoLoss | Safety::NoLossAnywhere => {
                    self.result_of_capture(pieces, (from, to), passed) > Some(took)
                }
                _ => true,
            }
        };
        match self.safety {
            Safety::None => vec![],
            Safety::EnRoute if scored => vec![],
            Safety::Always | Safety::EnRoute => self
                .attackers(pieces, moved, !self.white)
                .map(|from| (from, moved))
                .collect(),
            _ => {
                // En passant ends beside the pawn's square, on its file.
                let mut ends = pieces.of_side(self.white);
                if let Some(pawn) = passed {
                    (0..8).for_each(|y| ends.insert(Square::new(pawn.x, y)));
                }
                pieces
                    .of_side(!self.white)
                    .iter()
                    .flat_map(|from| ends.iter().map(move |to| (from, to)))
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
            Goal::CaptureAll => left.retain(|&target| pieces.of_side(!self.white).contains(target)),
            Goal::AnyOrder(_) => left.retain(|&target| !movers.contains(target)),
            Goal::ToAny(_) if left.iter().any(|&target| movers.contains(target)) => left.clear(),
            Goal::ToAny(_) => {}
            _ if self.goal.squares().is_empty() => return,
            _ => {
                while left.first().is_some_and(|&target| movers.contains(target)) {
                    left.remove(0);
                }
            }
        }
        *is_solved = left.is_empty();
    }

    pub fn start(&self) -> Position {
        let (mut left, mut seen) = (self.goal.squares().to_vec(), FxHashSet::default());
        left.retain(|&target| seen.insert(target) || matches!(self.goal, Goal::InOrder(_)));
        if self.goal == Goal::CaptureAll {
            left = self.pieces.of_side(!self.white).iter().collect();
            left.retain(|&enemy| !is(self.pieces.on(enemy), 'k'));
        }
        let is_special = self.special_moves;
        let mut start = Position {
            pieces: self.pieces,
            movers: self.movers,
            left,
            is_solved: false,
            rooks: self
                .rooks
                .iter()
                .filter(|&rook| {
                    is_special && self.movers.contains(rook) && is(self.pieces.on(rook), 'r')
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
        if from != Square::new(4, y) {
            return None;
        }
        let [corner, beside] = if to.x == 6 { [7, 5] } else { [0, 3] }.map(|x| Square::new(x, y));
        let is_mover = |at: Square, kind: char| {
            position.movers.contains(at) && is(position.pieces.on(at), kind)
        };
        ([(2, 0), (-2, 0)].contains(&offset(from, to))
            && is_mover(from, 'k')
            && is_mover(corner, 'r')
            && position.rooks.contains(corner))
        .then_some((corner, beside))
    }

    /// The pawn that the move takes en passant.
    fn passed(&self, position: &Position, from: Square, to: Square) -> Option<Square> {
        let (beside, pieces) = (Square::new(to.x, from.y), &position.pieces);
        (position.en_passant == Some(to)
            && is(pieces.on(from), 'p')
            && self.attacks(pieces, from, to)
            && !pieces.has(to)
            && pieces.get(beside) == Some(if self.white { 'p' } else { 'P' }))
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
        let letter = position.pieces.on(from);
        Some(
            match (self.castling(position, from, to), piece_of(letter)) {
                (Some((corner, _)), _) => crossed(Piece::Rook, from, corner)?.find(is_taken),
                (_, Some(piece)) => crossed(piece, from, to)?.find(is_taken),
                _ if self.attacks(&position.pieces, from, to) => {
                    (is_taken(&to) || self.passed(position, from, to).is_some()).then_some(None)?
                }
                _ => pushed(letter, from, to)?.find(is_taken),
            },
        )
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
            .contains(from)
            .then(|| self.way(position, from, to));
        let in_the_way = way.flatten().ok_or(Refusal::of(Fault::NotAMove))?;
        let is_barred = self.walls.contains(to) || position.pieces.of_side(self.white).contains(to);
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
            let letter = next.pieces.on(from);
            next.pieces.remove(from);
            let promoted = promotion.map(|new| {
                if self.white {
                    new.to_ascii_uppercase()
                } else {
                    new
                }
            });
            next.pieces.insert(to, promoted.unwrap_or(letter));
            next.movers.remove(from);
            next.movers.insert(to);
            next.rooks = next
                .rooks
                .iter()
                .filter(|&rook| rook != from && (from.x != 4 || from.y != rook.y))
                .collect();
        }
        if let Some(pawn) = self.passed(position, from, to) {
            next.pieces.remove(pawn);
        }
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
        let mut captures = Vec::new();
        let mut add = |king: Square, pieces: &Pieces| {
            captures.extend(
                self.attackers(pieces, king, !self.white)
                    .map(|from| (from, king)),
            );
        };
        for at in after.pieces.of_side(self.white).iter() {
            if is(after.pieces.on(at), 'k') {
                add(at, &after.pieces);
            }
        }
        if let Some((_, crossed)) = self.castling(before, from, to) {
            let mut lifted = before.pieces;
            lifted.remove(from);
            add(from, &lifted);
            add(crossed, &lifted);
        }
        captures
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
            .get(self.passed(position, from, to).unwrap_or(to));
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
        let (letter, castling) = (position.pieces.on(from), self.castling(position, from, to));
        let passed = (is(letter, 'p') && from.y.abs_diff(to.y) == 2).then_some(to);
        let moved = castling.map_or(to, |(_, rook)| rook);
        let took = victim.map_or(0, value) + value(next.pieces.on(to)) - value(letter);
        next.is_solved |= self.holds(&next, passed)
            || self.goal == Goal::Fork && self.is_fork(&next.pieces, moved, passed, took)
            || self.goal == Goal::WinMaterial
                && victim.is_some()
                && took > self.exchange(&next.pieces, to, !self.white)
            || self.goal == Goal::AnyMove
            || self.goal == Goal::Castle && castling.is_some();
        if matches!(self.goal, Goal::Mate | Goal::Stalemate)
            && !next.is_solved
            && self.is_in_check(&next.pieces, !self.white)
        {
            return refuse(
                Fault::EarlyCheck,
                self.replies(&next.pieces, passed).collect(),
            );
        }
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
        let mut tries = Vec::with_capacity(64 * position.movers.len());
        for from in position.movers.iter() {
            for to in squares() {
                match (position.pieces.on(from), to.y) {
                    ('P', 7) | ('p', 0) => {
                        tries.extend("qrbn".chars().map(|new| (from, to, Some(new))));
                    }
                    _ => tries.push((from, to, None)),
                }
            }
        }
        tries
    }

    pub fn moves(&self, position: &Position) -> Vec<(Ply, Position)> {
        let mut moves = Vec::with_capacity(32);
        for ply @ (from, to, _) in Self::tries(position) {
            // Only for speed: every move of chess is a queen's or a knight's.
            let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
            if (x == 0 || y == 0 || x == y || x * y == 2)
                && let Ok(next) = self.play(position, ply)
            {
                moves.push((ply, next));
            }
        }
        moves
    }

    /// The moves that chess allows, whatever the problem's own rules say.
    pub fn playable(&self, position: &Position) -> Vec<Ply> {
        let chess_allows = |&ply: &Ply| {
            let takes_king = position
                .pieces
                .get(ply.1)
                .is_some_and(|piece| is(piece, 'k'));
            let after = self.make(position, ply);
            !takes_king && after.is_ok_and(|after| self.exposures(position, ply, &after).is_empty())
        };
        Self::tries(position)
            .into_iter()
            .filter(chess_allows)
            .collect()
    }

    /// The fewest moves and the number of ways, by breadth-first search through at most `most` positions.
    pub fn solve(&self, start: &Position, most: usize) -> Result<Option<(u32, u64)>, TooLarge> {
        if start.is_solved {
            return Ok(Some((0, 1)));
        }
        let mut seen = FxHashSet::from_iter([start.clone()]);
        let (mut layer, mut distance) = (FxHashMap::from_iter([(start.clone(), 1)]), 0);
        while !layer.is_empty() {
            distance += 1;
            let (mut next, mut solutions) = (FxHashMap::default(), 0);
            for (position, ways) in &layer {
                for (_, after) in self.moves(position) {
                    if after.is_solved {
                        solutions += ways;
                    } else if seen.len() + next.len() <= most && !seen.contains(&after) {
                        *next.entry(after).or_default() += ways;
                    }
                }
            }
            if solutions > 0 {
                return Ok(Some((distance, solutions)));
            } else if seen.len() + next.len() > most {
                return Err(TooLarge {
                    longer_than: distance,
                });
            }
            seen.extend(next.keys().cloned());
            layer = next;
        }
        Ok(None)
    }
}

/// What is known of a problem that has too many positions.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLarge {
    /// No route has so few moves.
    pub longer_than: u32,
}
