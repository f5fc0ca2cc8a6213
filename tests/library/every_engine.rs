//! One question, asked in every way that reaches another engine.

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Details, Goal, Movement, Piece, Rules, Setup, Size, Square, distances, min_steps,
};

use crate::support::rounds;

#[derive(Debug, Clone)]
struct Question {
    sides: (u32, u32),
    leaper: (u32, u32),
    from: Square,
    to: Square,
    walls: Vec<Square>,
}

impl Question {
    fn moved(&self, sides: (u32, u32), to: impl Fn(Square) -> Square) -> Self {
        Self {
            sides,
            from: to(self.from),
            to: to(self.to),
            walls: self.walls.iter().copied().map(to).collect(),
            ..*self
        }
    }

    /// As it is, mirrored each way, transposed, and with its ends swapped.
    fn images(&self) -> [Self; 5] {
        let (width, height) = self.sides;
        [
            self.clone(),
            self.moved(self.sides, |at| Square::new(width - 1 - at.x, at.y)),
            self.moved(self.sides, |at| Square::new(at.x, height - 1 - at.y)),
            self.moved((height, width), |at| Square::new(at.y, at.x)),
            Self {
                from: self.to,
                to: self.from,
                ..self.clone()
            },
        ]
    }

    fn board(&self) -> Board {
        let board = Board::open(Size::new(self.sides.0, self.sides.1).unwrap());
        board.with_walls(self.walls.iter().copied()).unwrap()
    }

    fn distance(&self, setup: &Setup<'_>, details: Details) -> Option<u32> {
        let answer = min_steps(setup, &Goal::To(self.to), details, &Budget::unlimited());
        answer.unwrap().distance()
    }

    fn leaper_on<'a>(&self, board: &'a Board) -> Setup<'a> {
        let (a, b) = self.leaper;
        Setup::new(
            board,
            self.from,
            Rules::default().piece(Piece::Leaper(a, b)),
        )
        .unwrap()
    }

    /// The distance by each engine that takes a board of this size.
    fn distances(&self) -> Vec<Option<u32>> {
        let (board, plain) = (self.board(), Details::default());
        let (a, b) = (self.leaper.0 as i32, self.leaper.1 as i32);
        let mirrored = |(x, y): (i32, i32)| [(x, y), (x, -y), (-x, y), (-x, -y)];
        let mut leaps = [mirrored((a, b)), mirrored((b, a))].concat();
        leaps.sort_unstable();
        leaps.dedup();
        let movement = Movement::new(&leaps, &[]).unwrap();
        let leaper = self.leaper_on(&board);
        let mut setups = vec![
            Setup::with_movement(&board, self.from, movement, Rules::default()).unwrap(),
            leaper.clone(),
        ];
        if (a, b) == (1, 2) {
            setups.push(Setup::new(&board, self.from, Rules::default()).unwrap());
        }
        let mut found: Vec<_> = (setups.iter())
            .flat_map(|setup| [plain, plain.path(true)].map(|asked| self.distance(setup, asked)))
            .collect();
        let longest = self.sides.0.max(self.sides.1);
        if longest <= 256 {
            found.push(self.distance(&leaper, plain.count(true)));
        }
        if longest <= 1024 {
            let map = distances(&leaper, &Budget::unlimited()).unwrap();
            found.push(map.get(self.to));
        }
        found
    }

    fn agreed_distance(&self) -> Option<u32> {
        let all: Vec<_> = self.images().iter().flat_map(Self::distances).collect();
        assert!(all.iter().all(|&one| one == all[0]), "{all:?}: {self:?}");
        all[0]
    }
}

/// The ends and walls lie close together, at an edge, in a corner or in the middle.
fn random_question(rng: &mut Rng) -> Question {
    let b = rng.choice([2, 3, 7, 20, 45]).unwrap();
    let b = rng.u32(b / 2 + 1..=b);
    let a = rng.u32(..=b);
    let width = match rng.u8(..4) {
        0 => rng.u32(2 * b - 1..=2 * b + 1),
        1 => rng.u32(b..=8 * b).min(256),
        _ => rng.u32(b + 1..=a + b + 1),
    };
    let height = rng.choice([256, 256, 1024, 4096]).unwrap();
    let span = rng.u32(1..=2 * b);
    let [left, bottom] = [width, height].map(|side| {
        let last = side.saturating_sub(span);
        rng.choice([0, last / 2, last]).unwrap()
    });
    let wall_count = rng.choice([0, 1, span, span * span]).unwrap();
    let mut near = || Square::new(left + rng.u32(..span.min(width)), bottom + rng.u32(..span));
    let (from, to) = (near(), near());
    let walls = (0..wall_count).map(|_| near());
    Question {
        sides: (width, height),
        leaper: (a, b),
        from,
        to,
        walls: walls.filter(|wall| ![from, to].contains(wall)).collect(),
    }
}

#[test]
fn all_engines_agree_on_strips_at_edges_and_in_corners() {
    let rng = &mut Rng::with_seed(40);
    let solved = (0..rounds(80)).filter_map(|_| random_question(rng).agreed_distance());
    assert!(solved.count() > rounds(20));
}

#[test]
fn a_route_along_a_strip_may_stray_many_jumps_from_its_ends() {
    let mut question = Question {
        sides: (38, 256),
        leaper: (6, 37),
        from: Square::new(36, 0),
        to: Square::new(37, 0),
        walls: Vec::new(),
    };
    assert_eq!(question.agreed_distance(), Some(43));
    question.sides.1 = 1_000_000_000;
    let board = question.board();
    assert_eq!(
        question.distance(&question.leaper_on(&board), Details::default()),
        Some(43)
    );
}

/// On the narrowest strips, where routes stray furthest, from the middle to every square near by.
#[test]
fn the_region_of_a_strip_holds_a_shortest_route_to_every_square() {
    let leapers = [(2, 9), (3, 14), (8, 13), (4, 21), (6, 37)];
    for (a, b) in leapers.into_iter().take(rounds(2)) {
        for width in [b + 1, b + 2, a + b, 2 * b - 1, 2 * b] {
            let board = Board::open(Size::new(width, 1024).unwrap());
            let rules = Rules::default().piece(Piece::Leaper(a, b));
            let setup = Setup::new(&board, Square::new(width - 2, 512), rules).unwrap();
            let map = distances(&setup, &Budget::unlimited()).unwrap();
            for to in (0..width).flat_map(|x| (512..=512 + b).map(move |y| Square::new(x, y))) {
                let (goal, budget) = (Goal::To(to), Budget::unlimited());
                let answer = min_steps(&setup, &goal, Details::default(), &budget).unwrap();
                assert_eq!(answer.distance(), map.get(to), "{to} for {setup:?}");
            }
        }
    }
}
