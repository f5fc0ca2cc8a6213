//! The rules as a person would apply them: a list of pieces, and one square at a time.

use std::collections::{BTreeMap, VecDeque};

use knight_steps::{
    Answer, Board, Budget, Captures, Color, Details, Fault, Goal, Piece, Reason, Rules, Safety,
    Setup, Size, Square, min_steps,
};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Debug, Clone)]
pub struct Puzzle {
    pub width: u32,
    pub height: u32,
    pub walls: FxHashSet<Square>,
    /// The FEN letters of all but the mover; `None` where there is no position.
    pub pieces: Option<BTreeMap<Square, char>>,
    pub piece: Piece,
    pub white: bool,
    pub captures: Captures,
    pub safety: Safety,
    pub from: Square,
    pub goal: Goal,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct State {
    pub at: Square,
    pub pieces: BTreeMap<Square, char>,
    pub left: Vec<Square>,
}

pub fn offset(from: Square, to: Square) -> (i32, i32) {
    (to.x as i32 - from.x as i32, to.y as i32 - from.y as i32)
}

/// The squares crossed, if the piece moves from one square to the other at all.
pub fn crossed(piece: Piece, from: Square, to: Square) -> Option<impl Iterator<Item = Square>> {
    let (dx, dy) = offset(from, to);
    let (x, y) = (dx.unsigned_abs(), dy.unsigned_abs());
    let (moves_so, slides) = match piece {
        Piece::Knight => (x * y == 2, false),
        Piece::King => (x.max(y) == 1, false),
        Piece::Leaper(a, b) => ((x, y) == (a, b) || (x, y) == (b, a), false),
        Piece::Rook => (x == 0 || y == 0, true),
        Piece::Bishop => (x == y, true),
        Piece::Queen => (x == 0 || y == 0 || x == y, true),
        _ => unreachable!(),
    };
    let length = if slides { x.max(y) as i32 } else { 0 };
    let nth = move |n: i32| {
        Square::new(
            (from.x as i32 + n * dx.signum()) as u32,
            (from.y as i32 + n * dy.signum()) as u32,
        )
    };
    (moves_so && from != to).then(|| (1..length).map(nth))
}

pub fn piece_of(letter: char) -> Option<Piece> {
    match letter.to_ascii_lowercase() {
        'n' => Some(Piece::Knight),
        'b' => Some(Piece::Bishop),
        'r' => Some(Piece::Rook),
        'q' => Some(Piece::Queen),
        'k' => Some(Piece::King),
        _ => None,
    }
}

impl Puzzle {
    pub fn open(width: u32, height: u32, piece: Piece) -> Self {
        Self {
            width,
            height,
            walls: FxHashSet::default(),
            pieces: None,
            piece,
            white: true,
            captures: Captures::Target,
            safety: Safety::None,
            from: Square::new(0, 0),
            goal: Goal::To(Square::new(0, 0)),
        }
    }

    pub fn squares(&self) -> Vec<Square> {
        (0..self.width)
            .flat_map(|x| (0..self.height).map(move |y| Square::new(x, y)))
            .collect()
    }

    pub fn targets(&self) -> Vec<Square> {
        match &self.goal {
            Goal::To(to) => vec![*to],
            Goal::InOrder(list) => list.clone(),
            Goal::AnyOrder(list) => {
                let mut seen = FxHashSet::default();
                list.iter()
                    .copied()
                    .filter(|&target| seen.insert(target))
                    .collect()
            }
            _ => unreachable!(),
        }
    }

    fn is_own(&self, letter: char) -> bool {
        letter.is_ascii_uppercase() == self.white
    }

    fn collect(&self, mut state: State) -> State {
        if matches!(self.goal, Goal::AnyOrder(_)) {
            state.left.retain(|&target| target != state.at);
        }
        while state.left.first() == Some(&state.at) {
            state.left.remove(0);
        }
        state
    }

    pub fn start(&self) -> State {
        let pieces = self.pieces.clone().unwrap_or_default();
        self.collect(State {
            at: self.from,
            pieces,
            left: self.targets(),
        })
    }

    pub fn attackers(
        &self,
        pieces: &BTreeMap<Square, char>,
        mover: Option<Square>,
        victim: Square,
    ) -> Vec<Square> {
        let empty =
            |s: &Square| !pieces.contains_key(s) && !self.walls.contains(s) && Some(*s) != mover;
        let attacks = |from: Square, letter: char| {
            let Some(piece) = piece_of(letter) else {
                let (dx, dy) = offset(from, victim);
                return dx.abs() == 1 && dy == if letter == 'P' { 1 } else { -1 };
            };
            crossed(piece, from, victim).is_some_and(|mut way| way.all(|square| empty(&square)))
        };
        let enemies = pieces.iter().filter(|&(_, &letter)| !self.is_own(letter));
        let attacking = enemies
            .filter(|&(&from, &letter)| !self.walls.contains(&victim) && attacks(from, letter));
        attacking.map(|(&from, _)| from).collect()
    }

    /// The state after a move, or its fault with the attackers to blame.
    pub fn play(&self, state: &State, to: Square) -> Result<State, (Fault, Vec<Square>)> {
        if state.left.is_empty() {
            return Err((Fault::AlreadySolved, vec![]));
        }
        let mut way = crossed(self.piece, state.at, to).ok_or((Fault::NotAMove, vec![]))?;
        let stars = matches!(self.goal, Goal::AnyOrder(_));
        let stops = |s: &Square| {
            self.walls.contains(s)
                || state.pieces.contains_key(s)
                || stars && state.left.contains(s)
        };
        let victim = state.pieces.get(&to).copied();
        if way.any(|square| stops(&square))
            || self.walls.contains(&to)
            || victim.is_some_and(|v| self.is_own(v))
        {
            return Err((Fault::Blocked, vec![]));
        }
        let mut next = self.collect(State {
            at: to,
            ..state.clone()
        });
        next.pieces.remove(&to);
        let collects = next.left != state.left;
        let may_capture =
            self.captures == Captures::Any || self.captures == Captures::Target && collects;
        if victim.is_some_and(|v| !may_capture || piece_of(v) == Some(Piece::King)) {
            return Err((Fault::CaptureNotAllowed, vec![]));
        }

        let own_king = if self.white { 'K' } else { 'k' };
        let kings = next
            .pieces
            .iter()
            .filter(|&(_, &letter)| letter == own_king)
            .map(|(&s, _)| s);
        let kings = kings.chain((self.piece == Piece::King).then_some(to));
        let mut checkers: Vec<_> = kings
            .flat_map(|king| self.attackers(&next.pieces, Some(to), king))
            .collect();
        checkers.sort();
        checkers.dedup();
        if !checkers.is_empty() {
            return Err((Fault::KingExposed, checkers));
        }
        if self.safety == Safety::Always || self.safety == Safety::EnRoute && !collects {
            let attackers = self.attackers(&next.pieces, Some(to), to);
            if !attackers.is_empty() {
                return Err((Fault::Attacked, attackers));
            }
        }
        Ok(next)
    }

    pub fn moves(&self, state: &State) -> Vec<State> {
        // Only for speed: no need to try the squares beyond a short piece's reach.
        let reach = match self.piece {
            Piece::Knight | Piece::King => 2,
            Piece::Leaper(a, b) => a.max(b),
            _ => self.width.max(self.height),
        };
        let near = |at: u32, side: u32| at.saturating_sub(reach)..side.min(at + reach + 1);
        let squares = near(state.at.x, self.width)
            .flat_map(|x| near(state.at.y, self.height).map(move |y| Square::new(x, y)));
        let mut moves = Vec::with_capacity(16);
        for to in squares {
            if crossed(self.piece, state.at, to).is_some() {
                moves.extend(self.play(state, to).ok());
            }
        }
        moves
    }

    /// The fewest moves from `start`, and the number of ways to make them.
    pub fn solve_from(&self, start: State) -> Option<(u32, BigUint)> {
        let mut seen = FxHashSet::from_iter([start.clone()]);
        let mut layer = FxHashMap::from_iter([(start, BigUint::from(1_u8))]);
        let mut distance = 0;
        while !layer.is_empty() {
            let solved = layer.iter().filter(|(state, _)| state.left.is_empty());
            let ways: BigUint = solved.map(|(_, ways)| ways).sum();
            if ways != BigUint::ZERO {
                return Some((distance, ways));
            }
            let mut next = FxHashMap::<State, BigUint>::default();
            for (state, ways) in &layer {
                for to in self
                    .moves(state)
                    .into_iter()
                    .filter(|to| !seen.contains(to))
                {
                    *next.entry(to).or_default() += ways;
                }
            }
            seen.extend(next.keys().cloned());
            layer = next;
            distance += 1;
        }
        None
    }

    pub fn remaining(&self, state: &State) -> Option<u32> {
        self.solve_from(state.clone()).map(|(distance, _)| distance)
    }

    /// Without a position, the squares one move from each square.
    pub fn graph(&self) -> Graph {
        let nowhere = vec![Square::new(u32::MAX, u32::MAX)];
        let moves = |at| {
            self.moves(&State {
                at,
                pieces: BTreeMap::new(),
                left: nowhere.clone(),
            })
        };
        let squares = self.squares().into_iter();
        Graph {
            height: self.height,
            moves: squares
                .map(|at| moves(at).iter().map(|next| next.at).collect())
                .collect(),
        }
    }

    fn reason(&self) -> Reason {
        let start = self.start();
        let blocked = |target: &Square| {
            let barred = |&v: &char| {
                self.is_own(v)
                    || piece_of(v) == Some(Piece::King)
                    || self.captures == Captures::None
            };
            self.walls.contains(target) || start.pieces.get(target).is_some_and(barred)
        };
        let careful = self.safety == Safety::Always || self.piece == Piece::King;
        match (self.targets().into_iter().find(blocked), &self.goal) {
            (Some(target), _) => Reason::TargetBlocked(target),
            _ if self.moves(&start).is_empty() => Reason::NoLegalMove,
            (_, &Goal::To(to))
                if careful && !self.attackers(&start.pieces, None, to).is_empty() =>
            {
                Reason::TargetAttacked
            }
            _ => Reason::NoRoute,
        }
    }

    pub fn board(&self) -> Board {
        let board = match &self.pieces {
            Some(pieces) => Board::from_fen(&fen(pieces)).unwrap(),
            None => Board::open(Size::new(self.width, self.height).unwrap()),
        };
        board.with_walls(self.walls.iter().copied()).unwrap()
    }

    pub fn rules(&self) -> Rules {
        let color = if self.white {
            Color::White
        } else {
            Color::Black
        };
        Rules::default()
            .piece(self.piece)
            .color(color)
            .captures(self.captures)
            .safety(self.safety)
    }

    /// Plays `path` from `state` to the goal, and returns its legs.
    pub fn walk(&self, mut state: State, path: &[Square]) -> Vec<(Square, u32)> {
        assert_eq!(path[0], state.at, "{self:?}");
        let mut legs = vec![(state.at, 0); self.targets().len() - state.left.len()];
        let mut moves = 0;
        for &to in &path[1..] {
            let next = self
                .play(&state, to)
                .unwrap_or_else(|fault| panic!("{fault:?} in {path:?} of {self:?}"));
            moves += 1;
            for _ in next.left.len()..state.left.len() {
                legs.push((to, std::mem::take(&mut moves)));
            }
            state = next;
        }
        assert!(state.left.is_empty(), "{path:?} does not solve {self:?}");
        legs
    }

    /// Asks the library in every way that picks another engine, and compares all that it says.
    pub fn assert_library_agrees(&self) -> Option<u32> {
        let board = self.board();
        let setup = Setup::new(&board, self.from, self.rules()).unwrap();
        let expected = self.solve_from(self.start());
        for (path, count) in [(false, false), (true, false), (true, true)] {
            let details = Details::default().path(path).count(count);
            let answer = min_steps(&setup, &self.goal, details, &Budget::unlimited()).unwrap();
            let Some((distance, ways)) = &expected else {
                assert_eq!(answer, Answer::Unreachable(self.reason()), "{self:?}");
                continue;
            };
            assert_eq!(answer.distance(), Some(*distance), "{self:?}");
            let route = answer.route().unwrap();
            let counted = route.path_count.as_ref().map(ToString::to_string);
            assert_eq!(counted, count.then(|| ways.to_string()), "{self:?}");
            assert_eq!(
                route.path.as_ref().map(Vec::len),
                path.then_some(*distance as usize + 1)
            );
            assert_eq!(route.legs.is_none(), matches!(self.goal, Goal::To(_)));
            let walked = route
                .path
                .as_ref()
                .map(|path| self.walk(self.start(), path));
            if let Some((walked, legs)) = walked.zip(route.legs.as_ref()) {
                assert_eq!(
                    legs.iter()
                        .map(|leg| (leg.to, leg.distance))
                        .collect::<Vec<_>>(),
                    walked
                );
            }
        }
        expected.map(|(distance, _)| distance)
    }
}

/// The squares one move from each square, in sorted order.
pub struct Graph {
    height: u32,
    moves: Vec<Vec<Square>>,
}

impl Graph {
    fn index(&self, square: Square) -> usize {
        (square.x * self.height + square.y) as usize
    }

    pub fn moves(&self, from: Square) -> &[Square] {
        &self.moves[self.index(from)]
    }

    /// The textbook breadth-first search. It returns the distance to any square as a function.
    pub fn distances(&self, from: Square) -> impl Fn(Square) -> Option<u32> {
        let mut distances = vec![None; self.moves.len()];
        distances[self.index(from)] = Some(0);
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((at, distance)) = queue.pop_front() {
            for &next in self.moves(at) {
                if distances[self.index(next)].is_none() {
                    distances[self.index(next)] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        move |to| distances[self.index(to)]
    }
}

pub fn fen(pieces: &BTreeMap<Square, char>) -> String {
    let rank = |y| {
        (0..8)
            .map(|x| pieces.get(&Square::new(x, y)).unwrap_or(&'1'))
            .collect::<String>()
    };
    let placement = (0..8).rev().map(rank).collect::<Vec<_>>().join("/");
    (2..=8).rev().fold(placement, |fen, gap| {
        fen.replace(&"1".repeat(gap), &gap.to_string())
    })
}
