//! Huge and infinite boards, and pieces with steps of their own, against a naive search.

use std::collections::{BTreeMap, HashSet, VecDeque};

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Details, ErrorKind, Goal, LegalMove, Movement, Piece, Rules, Setup, Size,
    Square, distances, min_steps, review, walks,
};
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::support::rounds;

type Point = (i64, i64);

/// A board from 0 to `sides`, or a part of one.
struct Field {
    corner: Point,
    sides: Point,
    walls: FxHashSet<Point>,
    leaps: Vec<Point>,
    rides: Vec<Point>,
}

impl Field {
    fn index(&self, (x, y): Point) -> Option<usize> {
        let (x, y) = (x - self.corner.0, y - self.corner.1);
        ((0..self.sides.0).contains(&x) && (0..self.sides.1).contains(&y))
            .then(|| (y * self.sides.0 + x) as usize)
    }

    fn moves(&self, (x, y): Point) -> Vec<Point> {
        let is_free = |point: &Point| self.index(*point).is_some() && !self.walls.contains(point);
        let ride = |&(dx, dy): &Point| {
            (1..)
                .map(move |n| (x + n * dx, y + n * dy))
                .take_while(is_free)
        };
        let leaps = self.leaps.iter().map(|(dx, dy)| (x + dx, y + dy));
        let mut moves = Vec::with_capacity(16);
        moves.extend(leaps.filter(is_free));
        moves.extend(self.rides.iter().flat_map(ride));
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// The fewest moves and the number of ways, by the textbook breadth-first search.
    fn solve(&self, from: Point, to: Point) -> Option<(u32, u128)> {
        let area = (self.sides.0 * self.sides.1) as usize;
        // A square that has not been reached has no ways.
        let (mut distances, mut ways) = (vec![0; area], vec![0_u128; area]);
        ways[self.index(from).unwrap()] = 1;
        let mut queue = VecDeque::from([from]);
        while let Some(point) = queue.pop_front() {
            let here = self.index(point).unwrap();
            if point == to {
                return Some((distances[here], ways[here]));
            }
            for next in self.moves(point) {
                let there = self.index(next).unwrap();
                if ways[there] == 0 {
                    distances[there] = distances[here] + 1;
                    queue.push_back(next);
                }
                if distances[there] == distances[here] + 1 {
                    ways[there] = ways[there].saturating_add(ways[here]);
                }
            }
        }
        None
    }

    /// The number of ways to each square in exactly a given number of moves.
    fn walks(&self, from: Point, moves: u32) -> BTreeMap<Point, BigUint> {
        (0..moves).fold(BTreeMap::from([(from, 1_u8.into())]), |layer, _| {
            let mut next = BTreeMap::<Point, BigUint>::new();
            for (point, ways) in layer {
                for to in self.moves(point) {
                    *next.entry(to).or_default() += &ways;
                }
            }
            next
        })
    }

    /// Compares the walks to `to` and those to anywhere, and says whether any ends on `to`.
    fn assert_walks_agree(
        &self,
        setup: &Setup<'_>,
        (from, to): (Point, Point),
        moves: u32,
    ) -> bool {
        let ways = self.walks(from, moves);
        for (end, expected) in [
            (Some(to), ways.get(&to).cloned().unwrap_or_default()),
            (None, ways.values().sum()),
        ] {
            let found =
                walks(setup, moves, end.map(square), Some(7), &Budget::unlimited()).unwrap();
            assert_eq!(
                found.count.to_string(),
                expected.to_string(),
                "{moves} moves to {end:?} in {setup:?}"
            );
            let different: HashSet<_> = found.paths.iter().collect();
            assert_eq!(BigUint::from(different.len()), expected.min(7_u8.into()));
            for moves_made in different {
                let path = squares_of(from, moves_made);
                let last = path[moves as usize];
                self.assert_is_route(&path, from, end.unwrap_or((last.x.into(), last.y.into())));
            }
        }
        ways.contains_key(&to)
    }

    fn assert_is_route(&self, path: &[Square], from: Point, to: Point) {
        let points: Vec<Point> = path
            .iter()
            .map(|square| (square.x.into(), square.y.into()))
            .collect();
        assert_eq!((points[0], points[points.len() - 1]), (from, to));
        assert!(
            points
                .windows(2)
                .all(|step| self.moves(step[0]).contains(&step[1])),
            "{path:?}"
        );
    }
}

fn square((x, y): Point) -> Square {
    Square::new(x as u32, y as u32)
}

fn squares_of(from: Point, moves: &[LegalMove]) -> Vec<Square> {
    [square(from)]
        .into_iter()
        .chain(moves.iter().map(|legal| legal.to))
        .collect()
}

/// A box of walls anywhere on a huge board, at its edges and corners too, or on a long strip. The
/// naive search gets a margin of 15 jumps, and of 400 on a narrow strip.
fn assert_box_agrees(rng: &mut Rng, piece: Piece, (a, b): Point, most_span: i64) -> bool {
    let (jump, span) = (a.max(b), rng.i64(2..=most_span));
    let size = match rng.u8(..4) {
        0 => Size::INFINITE,
        1 => Size::new((span + rng.i64(..=2 * jump).max(0)) as u32, 1_000_000_000).unwrap(),
        _ => Size::new(1_000_000_000, 999_999_999).unwrap(),
    };
    let is_narrow = i64::from(size.width()) < 2 * jump;
    let margin = jump * if is_narrow { 400 } else { 15 };
    let [(left, corner_x, width), (bottom, corner_y, height)] =
        [size.width(), size.height()].map(|length| {
            let (length, near) = (
                i64::from(length),
                rng.i64(0..=jump).min(i64::from(length) - span),
            );
            let start = if size == Size::INFINITE {
                length / 2 + rng.i64(-999_999_000..999_999_000)
            } else {
                rng.choice([near, length - span - near, (length - span) / 2])
                    .unwrap()
            };
            let corner = (start - margin).max(0);
            (start, corner, (start + span + margin).min(length) - corner)
        });
    let mut inside = || (left + rng.i64(0..span), bottom + rng.i64(0..span));
    let (from, to) = (inside(), inside());
    // Dense walls force the route out of the box.
    let density = rng.choice([0.0, 0.3, 0.8, 1.0]).unwrap();
    let all = (0..span * span).map(|n| (left + n % span, bottom + n / span));
    let walls: FxHashSet<Point> = all
        .filter(|&wall| rng.f64() < density && wall != from && wall != to)
        .collect();
    let leaps = [(a, b), (b, a), (a, a * i64::from(piece == Piece::King))]
        .into_iter()
        .take(2 + usize::from(piece == Piece::King));
    let leaps = leaps
        .flat_map(|(x, y)| [(x, y), (x, -y), (-x, y), (-x, -y)])
        .collect();

    let board = Board::open(size)
        .with_walls(walls.iter().copied().map(square))
        .unwrap();
    let field = Field {
        corner: (corner_x, corner_y),
        sides: (width, height),
        walls,
        leaps,
        rides: vec![],
    };
    let setup = Setup::new(&board, square(from), Rules::default().piece(piece)).unwrap();
    let answer = min_steps(
        &setup,
        &Goal::To(square(to)),
        Details::default().path(true),
        &Budget::unlimited(),
    )
    .unwrap();
    let (expected, case) = (
        field.solve(from, to),
        format!("{piece} from {from:?} to {to:?} on {size}"),
    );
    assert_eq!(
        answer.distance(),
        expected.map(|figures| figures.0),
        "{case}"
    );
    if jump <= 3 {
        let details = Details::default().count(true).max_paths(2);
        let all = min_steps(&setup, &Goal::To(square(to)), details, &Budget::unlimited()).unwrap();
        let count = all
            .route()
            .map(|route| route.path_count.as_ref().unwrap().to_string());
        assert_eq!(
            count,
            expected.map(|figures| figures.1.to_string()),
            "{case}"
        );
        for moves in all
            .route()
            .iter()
            .flat_map(|route| route.paths.as_ref().unwrap())
        {
            field.assert_is_route(&squares_of(from, moves), from, to);
        }
        field.assert_walks_agree(&setup, (from, to), rng.u32(..9));
    }
    answer
        .route()
        .inspect(|route| field.assert_is_route(route.path.as_ref().unwrap(), from, to))
        .is_some()
}

#[test]
fn a_box_stands_for_a_huge_or_infinite_board() {
    let (rng, mut solved) = (&mut Rng::with_seed(30), 0);
    for round in 0..rounds(130) {
        let (a, b) = (rng.u32(..6), rng.u32(1..7));
        let (piece, leap) = [
            (Piece::Knight, (1, 2)),
            (Piece::King, (1, 0)),
            (Piece::Leaper(a, b), (a.into(), b.into())),
        ][round % 3];
        solved += usize::from(assert_box_agrees(rng, piece, leap, 24));
    }
    for (a, b) in [(7, 16), (1, 20), (19, 20), (11, 24)].repeat(3) {
        solved += usize::from(assert_box_agrees(
            rng,
            Piece::Leaper(a, b),
            (a.into(), b.into()),
            60,
        ));
    }
    assert!(solved > rounds(60), "only {solved} had a route");
}

#[test]
#[ignore = "slow"]
fn a_box_stands_for_the_board_for_the_longest_leapers() {
    let rng = &mut Rng::with_seed(31);
    let mut solved = 0;
    for (a, b) in [(37, 100), (1, 100), (99, 100), (49, 100)].repeat(4) {
        solved += usize::from(assert_box_agrees(
            rng,
            Piece::Leaper(a, b),
            (a.into(), b.into()),
            260,
        ));
    }
    assert!(solved >= 4, "only {solved} had a route");
}

#[test]
fn a_box_past_the_limit_and_a_square_beyond_the_infinite_board_are_refused() {
    let kind = |wall: (i32, i32), to: (i32, i32), piece: Piece| {
        let board =
            Board::open(Size::INFINITE).with_walls([Square::from_centre(wall.0, wall.1)])?;
        let setup = Setup::new(
            &board,
            Square::from_centre(0, 0),
            Rules::default().piece(piece),
        )?;
        min_steps(
            &setup,
            &Goal::To(Square::from_centre(to.0, to.1)),
            Details::default(),
            &Budget::unlimited(),
        )
    };
    assert_eq!(
        kind((-1, -1), (4094, 0), Piece::King).unwrap().distance(),
        Some(4094)
    );
    for (outcome, expected) in [
        (
            kind((-1, -1), (4095, 0), Piece::King),
            ErrorKind::LimitExceeded,
        ),
        (kind((1, 1), (2, 2), Piece::Rook), ErrorKind::LimitExceeded),
        (
            kind((1, 1), (2, 2), Piece::Leaper(1, 101)),
            ErrorKind::LimitExceeded,
        ),
        (
            kind((1, 1), (0, -1_000_000_001), Piece::King),
            ErrorKind::OffBoard,
        ),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), expected);
    }
}

#[test]
fn one_way_pieces_agree_with_a_naive_search() {
    let (rng, budget) = (&mut Rng::with_seed(32), Budget::unlimited());
    let (mut solved, mut walked) = (0, 0);
    for _ in 0..2500 {
        let mut steps = |most: usize| -> Vec<(i32, i32)> {
            (0..rng.usize(..=most))
                .map(|_| (rng.i32(-3..=3), rng.i32(-3..=3)))
                .collect()
        };
        let (leaps, rides) = (steps(6), steps(3));
        let Ok(movement) = Movement::new(&leaps, &rides) else {
            continue;
        };
        let longest = rng.choice([8, 22]).unwrap();
        let sides = (rng.i64(1..=longest), rng.i64(1..=longest));
        let mut points = std::iter::repeat_with(|| (rng.i64(0..sides.0), rng.i64(0..sides.1)));
        let (from, to) = (points.next().unwrap(), points.next().unwrap());
        let walls: FxHashSet<Point> = points
            .take((sides.0 * sides.1 / 6) as usize)
            .filter(|&wall| wall != from)
            .collect();
        let size = Size::new(sides.0 as u32, sides.1 as u32).unwrap();
        let board = Board::open(size)
            .with_walls(walls.iter().copied().map(square))
            .unwrap();
        let wide = |steps: Vec<(i32, i32)>| {
            steps
                .into_iter()
                .map(|(x, y)| (x.into(), y.into()))
                .collect()
        };
        let field = Field {
            corner: (0, 0),
            sides,
            walls,
            leaps: wide(leaps),
            rides: wide(rides),
        };

        let expected = field.solve(from, to);
        let setup = Setup::with_movement(&board, square(from), movement, Rules::default()).unwrap();
        let (goal, distance) = (Goal::To(square(to)), expected.map(|figures| figures.0));
        assert_eq!(
            distances(&setup, &budget).unwrap().get(square(to)),
            distance,
            "{setup:?}"
        );
        assert_eq!(
            review(&setup, &goal, &[], Details::default(), &budget)
                .unwrap()
                .distance,
            distance,
            "{setup:?}"
        );
        let moves = if longest == 8 {
            rng.u32(..40)
        } else {
            rng.u32(..5)
        };
        walked += usize::from(field.assert_walks_agree(&setup, (from, to), moves));
        for count in [false, true] {
            let answer = min_steps(
                &setup,
                &goal,
                Details::default().path(true).count(count),
                &budget,
            )
            .unwrap();
            assert_eq!(answer.distance(), distance, "{setup:?}");
            let Some(route) = answer.route() else {
                continue;
            };
            field.assert_is_route(route.path.as_ref().unwrap(), from, to);
            assert_eq!(
                route.path_count.as_ref().map(ToString::to_string),
                count.then(|| expected.unwrap().1.to_string()),
                "{setup:?}"
            );
            solved += usize::from(count);
        }
    }
    assert!(
        solved > 500 && walked > 150,
        "only {solved} had a route, and {walked} a walk"
    );
}

#[test]
#[ignore = "slow"]
fn walks_have_the_room_that_is_promised_and_more_is_refused_before_any_work() {
    let (chessboard, infinite) = (Board::open(Size::CHESS), Board::open(Size::INFINITE));
    let queen = Setup::new(
        &chessboard,
        Square::new(0, 0),
        Rules::default().piece(Piece::Queen),
    )
    .unwrap();
    let lines = [(1, 0), (0, 1), (1, 1), (1, -1)];
    let field = Field {
        corner: (0, 0),
        sides: (8, 8),
        walls: FxHashSet::default(),
        leaps: vec![],
        rides: lines
            .into_iter()
            .flat_map(|(x, y)| [(x, y), (-x, -y)])
            .collect(),
    };
    assert!(field.assert_walks_agree(&queen, ((0, 0), (7, 6)), 1000));

    let knight = Setup::new(&infinite, Square::from_centre(0, 0), Rules::default()).unwrap();
    let anywhere = walks(&knight, 100, None, Some(1), &Budget::unlimited()).unwrap();
    assert_eq!(
        anywhere.count.to_string(),
        BigUint::from(8_u8).pow(100).to_string()
    );
    let no_work = Budget::unlimited().with_allowance(0);
    for (setup, moves) in [(&knight, 1000), (&queen, 1001)] {
        let error = walks(setup, moves, None, None, &no_work).unwrap_err();
        assert_eq!(
            (
                error.kind(),
                error.input().map(knight_steps::Input::pointer).as_deref()
            ),
            (ErrorKind::LimitExceeded, Some("/moves"))
        );
    }
}

#[test]
fn the_squares_kept_for_listing_walks_count_towards_their_memory() {
    let strip = Board::open(Size::new(200_000, 1).unwrap());
    let onwards = Movement::new(&[(190, 0)], &[]).unwrap();
    let setup = Setup::with_movement(&strip, Square::new(0, 0), onwards, Rules::default()).unwrap();
    let kind = |max_paths| {
        let no_work = Budget::unlimited().with_allowance(0);
        walks(&setup, 1000, None, max_paths, &no_work)
            .unwrap_err()
            .kind()
    };
    assert_eq!(kind(None), ErrorKind::AllowanceExceeded);
    assert_eq!(kind(Some(1)), ErrorKind::LimitExceeded);
}

#[test]
fn listing_walks_does_not_search_a_long_ride_again_for_each() {
    let strip = Board::open(Size::new(500_000, 1).unwrap());
    let rook = Setup::new(
        &strip,
        Square::new(0, 0),
        Rules::default().piece(Piece::Rook),
    )
    .unwrap();
    let budget = Budget::unlimited().with_allowance(5_000_000);
    assert_eq!(
        walks(&rook, 1, None, Some(1000), &budget)
            .unwrap()
            .paths
            .len(),
        1000
    );
}
