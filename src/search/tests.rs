//! Each fast engine against the general search, on seeded random puzzles.

use fastrand::Rng;
use strum::VariantNames;

use super::general::{self, LowerBound, Outcome, Reachability, StateSpace};
use super::one_mover::{Layers, Table};
use super::routes::{Extent, Scope, ShortestRoutes};
use super::{Details, walls_only};
use crate::board::{Board, Color, Piece, Position, Role, Size, Square};
use crate::budget::Budget;
use crate::rules::{Captures, Goal, Movement, Puzzle, Rules, Safety, Setup};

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
        chess @ 0..5 => Setup::new(
            board,
            from,
            rules.piece(Piece::VARIANTS[chess].parse().ok()?),
        )
        .ok(),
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
    match general::a_star_only(
        puzzle,
        Scope::from_start(puzzle, Extent::AllRoutes),
        bound,
        room,
    )
    .unwrap()
    {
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
        let side = rng.choice([Color::White, Color::Black]).unwrap();
        for letter in ["k", "p", "pn", "rb", "pq", "NP", "K"]
            .map(|letters| rng.choice(letters.chars().collect::<Vec<_>>()).unwrap())
        {
            let color = if letter.is_uppercase() { side } else { !side };
            if letter == 'k' || rng.bool() {
                position.put(
                    square(rng, Size::CHESS),
                    color,
                    Role::from_letter(letter).unwrap(),
                );
            }
        }
        let mut board = Board::open(Size::CHESS);
        (board.position, board.side_to_move) = (Some(position), side);
        let rules = Rules::default()
            .captures(rng.choice(Captures::VARIANTS).unwrap().parse().unwrap())
            .safety(rng.choice(Safety::VARIANTS).unwrap().parse().unwrap());
        let targets: Vec<Square> = (0..rng.usize(1..5))
            .map(|_| square(rng, Size::CHESS))
            .collect();
        let goals = [Goal::InOrder, Goal::AnyOrder, Goal::ToAny].map(|goal| goal(targets.clone()));
        let goal = rng
            .choice(
                [
                    &goals[..],
                    &[
                        Goal::Check,
                        Goal::Mate,
                        Goal::Fork,
                        Goal::Fork,
                        Goal::WinMaterial,
                        Goal::CaptureAll,
                    ],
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
            figures(
                Layers::search(&puzzle, Scope::from_start(&puzzle, Extent::AllRoutes)).unwrap()
            ),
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

/// Several movers in a corner, so that the breadth-first search can see every state.
fn cramped_position(rng: &mut Rng) -> Option<(Board, Vec<Square>)> {
    let (columns, rows) = (rng.u32(3..=8), rng.u32(3..=5));
    let (left, bottom) = (8 - columns, rng.choice([0, 0, 3, 8 - rows])?);
    let mut free: Vec<Square> = (Size::new(columns, rows).ok()?.squares())
        .map(|at| Square::new(left + at.x, bottom + at.y))
        .collect();
    rng.shuffle(&mut free);
    free.truncate(16);
    let mut position = Position::default();
    let mut movers = Vec::new();
    let color = rng.choice([Color::White, Color::White, Color::Black])?;
    if color == Color::White && left <= 4 && bottom == 0 && rng.u8(..2) == 0 {
        movers = vec![Square::new(4, 0), Square::new(7, 0)];
        position.put(movers[0], Color::White, Role::King);
        position.put(movers[1], Color::White, Role::Rook);
        free.retain(|at| at.y > 0 || at.x < 4);
        free.extend([Square::new(5, 0), Square::new(6, 0)]);
    }
    let mut squares = free.clone().into_iter();
    let mut put = |rng: &mut Rng, letters: &str, color: Color| {
        let (at, letter) = (squares.next()?, rng.choice(letters.as_bytes())?);
        position.put(at, color, Role::from_letter(char::from(*letter))?);
        Some(at)
    };
    put(rng, "k", !color)?;
    for _ in 0..rng.usize(..4) {
        put(rng, "ppnbrq", !color)?;
    }
    let kinds = rng.choice(["ppnbrqk", "ppnbrqk", "r", "n", "p"])?;
    for _ in movers.len()..rng.usize(2..=3) {
        movers.push(put(rng, kinds, color)?);
    }
    let mut board = Board::open(Size::CHESS);
    board.position = Some(position);
    board.side_to_move = color;
    board.castling_rooks = [Square::new(7, 0)].into_iter().collect();
    board.en_passant = Some(Square::new(rng.u32(left..8), 5));
    let walls = Size::CHESS
        .squares()
        .filter(|at| !free.contains(at) && !movers.contains(at));
    Some((board.with_walls(walls).ok()?, free))
}

#[test]
fn the_flood_fill_says_no_exactly_where_the_general_search_does() {
    let (rng, budget, mut outcomes) = (&mut Rng::with_seed(3), Budget::unlimited(), [0; 2]);
    let meter = budget.meter();
    for _ in 0..12_000 {
        let Some((board, free)) = cramped_position(rng) else {
            continue;
        };
        let rules = Rules::default()
            .captures(rng.choice(Captures::VARIANTS).unwrap().parse().unwrap())
            .safety(rng.choice(Safety::VARIANTS).unwrap().parse().unwrap());
        let targets: Vec<Square> = (0..rng.usize(1..5))
            .map(|_| free[rng.usize(..free.len())])
            .collect();
        let mut goals = [Goal::InOrder, Goal::AnyOrder, Goal::ToAny]
            .map(|goal| goal(targets.clone()))
            .to_vec();
        goals.extend([
            Goal::Mate,
            Goal::Mate,
            Goal::Stalemate,
            Goal::Check,
            Goal::Fork,
            Goal::Fork,
            Goal::Fork,
            Goal::WinMaterial,
            Goal::WinMaterial,
            Goal::CaptureAll,
            Goal::Castle,
            Goal::AnyMove,
        ]);
        let setup = Setup::with_all_movers(&board, rules).unwrap();
        let puzzle = Puzzle::new(&setup, &rng.choice(goals).unwrap(), &meter).unwrap();
        let start = puzzle.start();
        let (false, Some(space)) = (
            puzzle.is_solved(start.progress()),
            StateSpace::of(&puzzle, start).unwrap(),
        ) else {
            continue;
        };
        let plain = general::a_star_only(
            &puzzle,
            Scope::from_start(&puzzle, Extent::Distance),
            LowerBound::NONE,
            3000,
        );
        let Outcome::Decided(routes) = plain.unwrap() else {
            continue;
        };
        let expected = if routes.is_some() {
            Reachability::Reachable
        } else {
            Reachability::Unreachable
        };
        assert_eq!(
            space.flood(general::flood_limits(0, u64::MAX)).unwrap(),
            expected,
            "{puzzle:?}"
        );
        outcomes[usize::from(routes.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 1500), "{outcomes:?}");
}
