//! The named exercises, judged by their contract with cozy-chess and the naive solver.

use std::collections::{BTreeMap, BTreeSet};

use cozy_chess as cozy;
use knight_steps::{
    Board, Budget, Captures, Color, Description, Drill, DrillPlan, ErrorKind, Exercise, Goal,
    Input, Piece, Rules, Safety, Size, Square, drills,
};

use crate::oracle::chess::{Position, Problem};
use crate::oracle::one_piece::Puzzle;
use crate::support::convert::as_problem;
use crate::support::rounds;

const OFFICERS: [Piece; 4] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];

/// Up to the 24 of a worksheet, and a number that two or three kinds of drill can share evenly.
fn how_many() -> usize {
    rounds(6).min(24)
}

fn ask(rules: Rules, plan: &DrillPlan) -> knight_steps::Result<Vec<Drill>> {
    drills(&Board::open(Size::CHESS), rules, plan, &Budget::unlimited())
}

fn plan(exercise: Exercise) -> DrillPlan {
    DrillPlan::new(11)
        .exercise(exercise)
        .how_many(how_many() as u32)
}

/// A set for each colour and each of the officers and `others`, with its piece.
fn sets(exercise: Exercise, others: &[Piece]) -> Vec<(Piece, Vec<Drill>)> {
    let pieces = OFFICERS.iter().chain(others).copied();
    let suits = |&piece: &Piece| exercise != Exercise::Maze || piece != Piece::Queen;
    let both = |piece: Piece| {
        both_colours(Rules::default().piece(piece), &plan(exercise)).map(|set| (piece, set))
    };
    pieces.filter(suits).flat_map(both).collect()
}

fn both_colours(rules: Rules, plan: &DrillPlan) -> [Vec<Drill>; 2] {
    [Color::White, Color::Black].map(|color| {
        let set = ask(rules.color(color), plan).unwrap();
        assert_eq!(set.len(), how_many(), "{rules:?} {plan:?}");
        for (index, drill) in set.iter().enumerate() {
            assert!(!set[..index].contains(drill) && drill.setup().unwrap().color() == color);
        }
        set
    })
}

fn problem_of(drill: &Drill) -> Problem {
    let setup = drill.setup().unwrap();
    let captures = Description::new(&setup, &drill.goal).unwrap().captures();
    Problem {
        white: setup.color() == Color::White,
        ..as_problem(drill, captures, setup.rules().get_safety())
    }
}

/// A drill of one of the last six exercises.
struct Game {
    board: cozy::Board,
    problem: Problem,
}

impl Game {
    /// cozy-chess refuses a position without both kings, with a pawn on an outer rank, or with the wrong
    /// side in check.
    fn of(drill: &Drill) -> Self {
        let setup = drill.setup().unwrap();
        let fen = Description::new(&setup, &drill.goal)
            .unwrap()
            .full_fen(&[])
            .unwrap();
        let game = Self {
            board: fen.parse().unwrap_or_else(|_| panic!("{fen}")),
            problem: problem_of(drill),
        };
        assert!(
            game.board.checkers().is_empty() || game.could_follow_a_move(),
            "{fen}"
        );
        game
    }

    /// Tries every square for every enemy to have come from, with and without a capture.
    fn could_follow_a_move(&self) -> bool {
        let Problem { pieces, white, .. } = self.problem;
        let origins = || crate::oracle::mailbox::squares().filter(|&at| !pieces.has(at));
        pieces.of_side(!white).iter().any(|to| {
            let is_pawn = pieces.on(to).eq_ignore_ascii_case(&'p');
            origins()
                .filter(|from| !is_pawn || from.y % 7 != 0)
                .any(|from| {
                    let mut before = pieces;
                    before.remove(to);
                    before.insert(from, pieces.on(to));
                    let mut with_victim = before;
                    with_victim.insert(to, if white { 'B' } else { 'b' });
                    [before, with_victim].iter().any(|before| {
                        self.problem.chess_move(before, from, to, None).is_some()
                            && !self.problem.is_in_check(before, white)
                    })
                })
        })
    }

    fn moves(&self) -> Vec<cozy::Move> {
        let mut legal = Vec::new();
        self.board.generate_moves(|moves| {
            legal.extend(moves);
            false
        });
        legal
    }

    fn after(&self, made: cozy::Move) -> cozy::Board {
        let mut after = self.board.clone();
        after.play(made);
        after
    }

    fn mates(&self) -> Vec<cozy::Move> {
        let mut moves = self.moves();
        moves.retain(|&made| self.after(made).status() == cozy::GameStatus::Won);
        moves
    }

    fn is_by(&self, made: cozy::Move, piece: Piece) -> bool {
        format!("{:?}", self.board.piece_on(made.from).unwrap()) == format!("{piece:?}")
    }

    fn moves_whole_side(&self) -> bool {
        self.problem.movers == self.problem.pieces.of_side(self.problem.white)
    }

    /// What each capture wins by the exchange.
    fn captures(&self) -> Vec<(cozy::Move, i32)> {
        let result = |made: cozy::Move| {
            let squares = (square(made.from), square(made.to));
            Some((
                made,
                self.problem
                    .result_of_capture(&self.problem.pieces, squares, None)?,
            ))
        };
        self.moves().into_iter().filter_map(result).collect()
    }
}

fn square(square: cozy::Square) -> Square {
    Square::new(square.file() as u32, square.rank() as u32)
}

/// Neither a king nor the solutions keep to a few squares.
fn assert_spread(set: &[Drill]) {
    let games: Vec<Game> = set.iter().map(Game::of).collect();
    for color in cozy::Color::ALL {
        let kings: BTreeSet<_> = games.iter().map(|game| game.board.king(color)).collect();
        assert!(kings.len() >= 8 * how_many() / 24, "{kings:?}");
    }
    let ends: BTreeSet<_> = set
        .iter()
        .map(|drill| drill.moves.last().unwrap().to)
        .collect();
    assert!(ends.len() >= 8 * how_many() / 24, "{ends:?}");
}

#[test]
fn routes_and_stars_have_their_par_and_a_pawn_is_never_promoted() {
    let stars = sets(Exercise::Stars, &[Piece::King, Piece::Pawn]);
    for (piece, set) in sets(Exercise::Routes, &[Piece::King])
        .into_iter()
        .chain(stars)
    {
        for drill in set {
            if piece == Piece::Pawn {
                let problem = problem_of(&drill);
                let solved = problem.solve(&problem.start(), 1000).unwrap();
                assert_eq!(solved.unwrap().0, drill.distance);
                assert!(
                    drill.goal.squares().len() == 3
                        && drill.goal.squares().iter().all(|star| star.y % 7 != 0)
                );
                assert!(drill.moves.iter().all(|made| made.promotion.is_none()));
                continue;
            }
            assert!(matches!(drill.goal.squares().len(), 1 | 5));
            let puzzle = Puzzle {
                from: drill.from,
                goal: drill.goal,
                ..Puzzle::open(8, 8, piece)
            };
            assert_eq!(puzzle.remaining(&puzzle.start()), Some(drill.distance));
        }
    }
}

#[test]
fn safe_routes_make_a_detour_from_a_safe_start() {
    for (piece, set) in sets(Exercise::Safe, &[Piece::King]) {
        for drill in set {
            let problem = problem_of(&drill);
            assert_eq!(
                (problem.safety, problem.captures),
                (Safety::Always, Captures::None)
            );
            assert_eq!(
                problem.solve(&problem.start(), 100).unwrap().unwrap().0,
                drill.distance
            );
            let takes_it = |(_, to): (Square, Square)| to == drill.from;
            assert!(!problem.replies(&problem.pieces, None).any(takes_it));
            let open = Puzzle {
                from: drill.from,
                goal: drill.goal,
                ..Puzzle::open(8, 8, piece)
            };
            assert!(open.remaining(&open.start()).unwrap() + 2 <= drill.distance);
        }
    }
}

#[test]
fn mazes_and_mowers_have_one_solution() {
    let mowers = sets(Exercise::Mower, &[Piece::King, Piece::Pawn]);
    for (piece, set) in sets(Exercise::Maze, &[]).into_iter().chain(mowers) {
        for drill in set {
            let problem = problem_of(&drill);
            let expected = match (&drill.goal, piece) {
                (Goal::Check, _) => (4..=7, Safety::Untouchable, Captures::Any),
                (_, Piece::Pawn) => (4..=4, Safety::None, Captures::Always),
                _ => (8..=8, Safety::None, Captures::Always),
            };
            assert!(expected.0.contains(&drill.distance));
            assert_eq!((problem.safety, problem.captures), (expected.1, expected.2));
            assert_eq!(
                problem.solve(&problem.start(), usize::MAX),
                Ok(Some((drill.distance, 1)))
            );
            assert!(drill.moves.iter().all(|made| made.promotion.is_none()));
        }
    }
}

#[test]
fn a_mate_is_the_only_one_and_is_given_by_its_piece() {
    for (piece, set) in sets(Exercise::Mate, &[Piece::Pawn]) {
        for drill in &set {
            let game = Game::of(drill);
            let [mate] = game.mates()[..] else {
                panic!("{}", game.board);
            };
            assert!(game.is_by(mate, piece) && game.after(mate).checkers().has(mate.to));
            assert_eq!(mate.to_string(), drill.moves[0].to_string());
            assert!(
                mate.promotion.is_none()
                    && game.board.checkers().is_empty()
                    && game.moves_whole_side()
            );
        }
        assert_spread(&set);
    }
}

fn assert_good_fork(drill: &Drill, piece: Piece) {
    let game = Game::of(drill);
    let (problem, fen) = (&game.problem, &game.board);
    assert_eq!(
        problem.solve(&problem.start(), usize::MAX),
        Ok(Some((drill.distance, 1))),
        "{fen}"
    );
    assert!(
        fen.checkers().is_empty() && game.mates().is_empty(),
        "{fen}"
    );
    assert!(game.captures().iter().all(|&(_, won)| won < 2), "{fen}");
    assert_eq!(drill.board.piece_at(drill.moves[0].from).unwrap().1, piece);

    let mut position: Position = problem.start();
    for made in &drill.moves {
        assert!(
            made.promotion.is_none() && !problem.is_in_check(&position.pieces, !problem.white),
            "{fen}"
        );
        let took = position
            .pieces
            .get(made.to)
            .map_or(0, crate::oracle::chess::value);
        position = problem.play(&position, (made.from, made.to, None)).unwrap();
        let passed =
            (piece == Piece::Pawn && made.from.y.abs_diff(made.to.y) == 2).then_some(made.to);
        // To win more than 1 is to win 2.
        assert!(
            !position.is_solved
                || problem.wins_after_every_reply(&position.pieces, passed, took - 1),
            "{fen}"
        );
    }
    if drill.distance == 1 {
        assert!(game.moves_whole_side());
    } else {
        assert_eq!((problem.movers.len(), problem.safety), (1, Safety::Always));
    }
}

#[test]
fn a_fork_is_the_only_one_and_wins_two_points() {
    for (piece, set) in sets(Exercise::Fork, &[Piece::Pawn]) {
        for drill in &set {
            assert_eq!(drill.distance, 1);
            assert_good_fork(drill, piece);
        }
        assert_spread(&set);
    }
}

#[test]
fn a_longer_fork_is_made_by_one_piece_that_stays_safe() {
    for piece in [
        Piece::Knight,
        Piece::Bishop,
        Piece::Rook,
        Piece::Queen,
        Piece::Pawn,
    ] {
        let last = if piece == Piece::Queen { 2 } else { 3 };
        let plan = plan(Exercise::Fork).distance(1..=last).how_many(2 * last);
        let set = ask(Rules::default().piece(piece).color(Color::Black), &plan).unwrap();
        let pars: Vec<u32> = set.iter().map(|drill| drill.distance).collect();
        assert_eq!(pars, [1, 1, 2, 2, 3, 3][..2 * last as usize], "{piece}");
        for drill in &set {
            assert_good_fork(drill, piece);
        }
    }
}

#[test]
fn one_capture_wins_a_piece_and_another_does_not() {
    for (piece, set) in sets(Exercise::Win, &[Piece::Pawn]) {
        for drill in &set {
            let game = Game::of(drill);
            let (winning, others): (Vec<_>, Vec<_>) =
                game.captures().into_iter().partition(|&(_, won)| won > 0);
            let [(capture, 2..)] = winning[..] else {
                panic!("{}", game.board);
            };
            assert!(game.is_by(capture, piece) && !others.is_empty() && game.mates().is_empty());
            assert_eq!(capture.to_string(), drill.moves[0].to_string());
            assert!(
                capture.promotion.is_none()
                    && game.board.checkers().is_empty()
                    && game.moves_whole_side()
            );
        }
        assert_spread(&set);
    }
}

#[test]
fn an_attacked_piece_has_few_safe_squares() {
    for (piece, set) in sets(Exercise::Save, &[Piece::King]) {
        for drill in &set {
            let game = Game::of(drill);
            let (problem, fen) = (&game.problem, &game.board);
            assert_eq!(drill.board.piece_at(drill.from).unwrap().1, piece);
            assert_eq!(fen.checkers().is_empty(), piece != Piece::King, "{fen}");
            let tries = if piece == Piece::King {
                let own = fen.colors(fen.side_to_move());
                (cozy::get_king_moves(fen.king(fen.side_to_move())) & !own).len() as usize
            } else {
                assert!(
                    problem.exchange(&problem.pieces, drill.from, !problem.white) >= 2,
                    "{fen}"
                );
                game.moves()
                    .iter()
                    .filter(|made| square(made.from) == drill.from)
                    .count()
            };
            let safe = problem.moves(&problem.start()).len();
            assert!(problem.movers.len() == 1 && problem.safety == Safety::Always);
            assert!(safe >= 1 && 2 * safe <= tries, "{fen}");
            assert_eq!(drill.path_count.to_u64(), Some(safe as u64));
        }
        assert_spread(&set);
    }
}

#[test]
fn one_way_out_of_check_works_and_the_three_ways_take_turns() {
    for set in both_colours(Rules::default(), &plan(Exercise::Escape)) {
        let mut counts = BTreeMap::<_, usize>::new();
        for drill in &set {
            let game = Game::of(drill);
            let way = |made: cozy::Move| {
                (
                    game.is_by(made, Piece::King),
                    game.board.checkers().has(made.to),
                )
            };
            let ways: BTreeSet<_> = game.moves().into_iter().map(way).collect();
            assert!(
                ways.len() == 1 && !game.board.checkers().is_empty() && game.moves_whole_side()
            );
            assert_eq!(drill.path_count.to_u64(), Some(game.moves().len() as u64));
            *counts.entry(ways).or_default() += 1;
        }
        assert_eq!(
            counts.into_values().collect::<Vec<_>>(),
            [how_many() / 3; 3]
        );
        assert_spread(&set);
    }
}

#[test]
fn castling_is_legal_on_one_side_and_the_sides_take_turns() {
    for set in both_colours(Rules::default(), &plan(Exercise::Castle)) {
        let mut short = 0;
        for drill in &set {
            let game = Game::of(drill);
            let (board, color) = (&game.board, game.board.side_to_move());
            let rights = board.castle_rights(color);
            assert!(rights.short.is_some() && rights.long.is_some() && game.moves_whole_side());
            // cozy-chess writes castling as the king taking its own rook.
            let mut castlings = game.moves();
            castlings.retain(|made| board.colors(color).has(made.to));
            assert!(
                castlings.len() == 1 && board.checkers().is_empty() && game.mates().is_empty(),
                "{board}"
            );
            short += usize::from(castlings[0].to.file() == cozy::File::H);
        }
        assert_eq!(short, how_many() / 2);
    }
}

#[test]
fn without_a_piece_the_pieces_take_turns() {
    for exercise in [
        Exercise::Mate,
        Exercise::Fork,
        Exercise::Win,
        Exercise::Save,
    ] {
        let mut counts = BTreeMap::<_, u32>::new();
        for drill in ask(Rules::default(), &plan(exercise).how_many(10)).unwrap() {
            let (_, piece) = drill.board.piece_at(drill.moves[0].from).unwrap();
            *counts.entry(piece.to_string()).or_default() += 1;
        }
        assert_eq!(
            counts.into_values().collect::<Vec<_>>(),
            [2; 5],
            "{exercise}"
        );
    }
}

#[test]
fn a_piece_or_a_par_that_cannot_suit_is_refused_without_a_search() {
    let refusal = |rules: Rules, plan: DrillPlan| {
        let budget = Budget::unlimited().with_allowance(0);
        let error = drills(&Board::open(Size::CHESS), rules, &plan, &budget).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid, "{error}");
        (error.input().unwrap(), error.to_string())
    };
    let (any, king) = (Rules::default(), Rules::default().piece(Piece::King));
    for ((input, message), (field, advice)) in [
        (
            refusal(king, plan(Exercise::Mate)),
            (Input::Piece, "queen, rook, bishop, knight or pawn"),
        ),
        (
            refusal(king, plan(Exercise::Escape)),
            (Input::Piece, "leave `piece` out"),
        ),
        (
            refusal(any, plan(Exercise::Win).distance(2..=5)),
            (Input::Distance, "a par of 1"),
        ),
        (
            refusal(king, plan(Exercise::Routes).distance(8..=8)),
            (Input::Distance, "from 1 to 7"),
        ),
    ] {
        assert!(input == field && message.contains(advice), "{message}");
    }
}

#[test]
fn a_check_that_no_move_could_give_starts_no_drill_without_a_name_either() {
    let plan = DrillPlan::new(1)
        .goal(Goal::AnyMove)
        .how_many(rounds(25).min(100))
        .random_enemies("knnrbpp")
        .unwrap();
    let set = ask(Rules::default().piece(Piece::King), &plan).unwrap();
    assert!(
        set.len() == rounds(25).min(100)
            && set
                .iter()
                .all(|drill| Game::of(drill).could_follow_a_move())
    );
}

#[test]
fn a_drill_that_every_move_solves_comes_last() {
    // A king at the end of this board has one move, and in the middle two.
    let board = Board::open(Size::new(3, 1).unwrap());
    let set = |how_many: u32| {
        let (rules, plan) = (
            Rules::default().piece(Piece::King),
            DrillPlan::new(1).distance(1..=1),
        );
        drills(
            &board,
            rules,
            &plan.how_many(how_many),
            &Budget::unlimited(),
        )
        .unwrap()
    };
    assert!(set(2).iter().all(|drill| drill.from.x == 1));
    assert_eq!(set(9).len(), 4);
}
