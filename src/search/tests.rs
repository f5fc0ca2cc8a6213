//! Each fast engine against the general search, on seeded random puzzles.

use fastrand::Rng;

use super::general::{self, LowerBound, Outcome};
use super::one_mover::{Layers, Table};
use super::routes::{Extent, ShortestRoutes};
use super::{Details, walls_only};
use crate::board::{Board, Color, Piece, Position, Role, Size, Square};
use crate::budget::Budget;
use crate::rules::{Captures, Goal, Movement, Puzzle, Rules, Safety, Setup};
use crate::words::Vocabulary;

fn square(rng: &mut Rng, size: Size) -> Square {
    Square::new(rng.u32(..size.width()), rng.u32(..size.height()))
}

/// A chess piece, a leaper or a one-way piece, on a free square.
fn setup<'a>(rng: &mut Rng, board: &'a Board, rules: Rules) -> Option<Setup<'a>> {
    let from = square(rng, board.size());
    let mut steps = |most: usize| -> Vec<_> {
        (0..rng.usize(..=most))
            .map(|_| (rng.i32(-3..=3), rng.i32(-3..=3)))
            .collect()
    };
    let movement = Movement::new(&steps(5), &steps(2));
    let leaper = Piece::Leaper(rng.u32(..6), rng.u32(1..6));
    match rng.usize(..8) {
        chess @ 0..5 => Setup::new(board, from, rules.piece(Piece::WORDS[chess].1)).ok(),
        5 => Setup::new(board, from, rules.piece(leaper)).ok(),
        _ => Setup::with_movement(board, from, movement.ok()?, rules).ok(),
    }
}

fn figures(routes: Option<ShortestRoutes<'_>>) -> Option<(u32, String)> {
    routes.map(|routes| (routes.distance, routes.count().unwrap().to_string()))
}

/// The distance and the count, by the general search with `bound`.
fn by_general_search(puzzle: &Puzzle<'_>, bound: &LowerBound) -> Option<(u32, String)> {
    within_room(puzzle, bound, usize::MAX)
}

fn within_room(puzzle: &Puzzle<'_>, bound: &LowerBound, room: usize) -> Option<(u32, String)> {
    match general::search(puzzle, puzzle.start(), bound, Extent::AllRoutes, room).unwrap() {
        Outcome::Decided(routes) => figures(routes),
        Outcome::OutOfRoom => panic!("out of room: {puzzle:?}"),
    }
}

#[test]
fn the_engines_for_walls_agree_with_the_general_search() {
    let (rng, budget, mut solved) = (&mut Rng::with_seed(1), Budget::unlimited(), 0);
    let meter = budget.meter();
    for round in 0..1500 {
        let longest = if round % 10 == 0 { 110 } else { 25 };
        let size = Size::new(rng.u32(1..longest), rng.u32(1..longest)).unwrap();
        let walls: Vec<Square> = (0..rng.u64(..=size.area()) * rng.u64(..3) / 3)
            .map(|_| square(rng, size))
            .collect();
        let board = Board::open(size).with_walls(walls).unwrap();
        let (Some(setup), to) = (setup(rng, &board, Rules::default()), square(rng, size)) else {
            continue;
        };
        let puzzle = Puzzle::new(&setup, &Goal::To(to), &meter).unwrap();
        if to == setup.from {
            continue;
        }
        let expected = by_general_search(&puzzle, LowerBound::NONE);
        assert_eq!(
            figures(Table::new(&puzzle).unwrap().routes(puzzle.start())),
            expected,
            "{puzzle:?}"
        );

        let route =
            walls_only::find_route(&setup, to, Details::default().path(true), &meter).unwrap();
        assert_eq!(
            route.as_ref().map(|route| route.distance),
            expected.map(|figures| figures.0),
            "{puzzle:?}"
        );
        let Some(path) = route.and_then(|route| route.path) else {
            continue;
        };
        let end = path[1..].iter().fold(puzzle.start(), |state, &to| {
            puzzle
                .find_move(state, |next| next.at() == to)
                .unwrap()
                .expect("the path is legal")
                .1
        });
        assert!(path[0] == setup.from && puzzle.is_solved(end.progress()));
        solved += 1;
    }
    assert!(solved > 400, "only {solved} puzzles had a route");
}

#[test]
fn the_engines_for_positions_and_the_lower_bound_agree_with_the_general_search() {
    let (rng, budget, mut solved) = (&mut Rng::with_seed(2), Budget::unlimited(), 0);
    let meter = budget.meter();
    for _ in 0..3000 {
        let mut position = Position::default();
        for letter in ["k", "p", "pn", "rb", "pq", "NP", "K"]
            .map(|letters| rng.choice(letters.chars().collect::<Vec<_>>()).unwrap())
        {
            let color = if letter.is_uppercase() {
                Color::White
            } else {
                Color::Black
            };
            if letter == 'k' || rng.bool() {
                position.put(
                    square(rng, Size::CHESS),
                    color,
                    Role::from_letter(letter).unwrap(),
                );
            }
        }
        let mut board = Board::open(Size::CHESS);
        board.position = Some(position);
        let rules = Rules::default()
            .captures(rng.choice(Captures::WORDS).unwrap().1)
            .safety(rng.choice(Safety::WORDS).unwrap().1);
        let targets: Vec<Square> = (0..rng.usize(1..5))
            .map(|_| square(rng, Size::CHESS))
            .collect();
        let goals = [Goal::InOrder, Goal::AnyOrder, Goal::ToAny].map(|goal| goal(targets.clone()));
        let goal = rng
            .choice(
                [
                    &goals[..],
                    &[Goal::Check, Goal::Mate, Goal::Fork, Goal::CaptureAll],
                ]
                .concat(),
            )
            .unwrap();
        let Some(setup) = setup(rng, &board, rules) else {
            continue;
        };
        let puzzle = Puzzle::new(&setup, &goal, &meter).ok();
        let Some(puzzle) = puzzle.filter(|puzzle| !puzzle.is_solved(puzzle.start().progress()))
        else {
            continue;
        };

        let (start, expected) = (puzzle.start(), by_general_search(&puzzle, LowerBound::NONE));
        assert_eq!(
            by_general_search(&puzzle, &LowerBound::new(&puzzle).unwrap()),
            expected,
            "{puzzle:?}"
        );
        assert_eq!(
            figures(Layers::search(&puzzle, start, Extent::AllRoutes).unwrap()),
            expected,
            "{puzzle:?}"
        );
        assert_eq!(
            figures(Table::new(&puzzle).unwrap().routes(start)),
            expected,
            "{puzzle:?}"
        );
        solved += usize::from(expected.is_some());
    }
    assert!(solved > 400, "only {solved} puzzles had a route");
}

#[test]
fn a_search_that_is_short_of_room_finds_the_same_mates() {
    let budget = Budget::unlimited();
    let meter = budget.meter();
    let board = Board::from_fen("startpos").unwrap();
    let setup = Setup::with_all_movers(&board, Rules::default()).unwrap();
    let puzzle = Puzzle::new(&setup, &Goal::Mate, &meter).unwrap();
    let (bound, expected) = (
        LowerBound::new(&puzzle).unwrap(),
        by_general_search(&puzzle, LowerBound::NONE),
    );
    for room in [500, usize::MAX] {
        assert_eq!(within_room(&puzzle, &bound, room), expected);
    }
    assert_eq!(expected, Some((4, "16".into())));
}
