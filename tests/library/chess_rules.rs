//! Pawns, several movers, the goals without squares and the safety rules, against the oracle of chess.

use std::collections::{BTreeSet, HashMap, HashSet};

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Captures, Color, Description, Details, Fault, Goal, LegalMove, Move, Review,
    Rules, Safety, Scoresheet, Setup, Status, Verdict, distances, min_steps, playable_moves,
    review,
};

use crate::oracle::chess::{Position, Problem, TooLarge};
use crate::oracle::mailbox::{Squares, squares};
use crate::support::convert::{board, ply, setup, written};
use crate::support::random_problems::random_problem;
use crate::support::rounds;

fn assert_makes_par_in_either_notation(problem: &Problem, setup: &Setup<'_>, route: &[LegalMove]) {
    let end = route.iter().fold(problem.start(), |position, &legal| {
        problem.play(&position, ply(legal)).unwrap()
    });
    let mut sheet = Scoresheet::new(setup).unwrap();
    let san: Vec<String> = route.iter().map(|&legal| sheet.play(legal)).collect();
    assert!(
        end.is_solved && sheet.placement() == end.pieces.placement(),
        "{problem:?}"
    );
    for texts in [san, route.iter().map(ToString::to_string).collect()] {
        let played: Vec<Move> = Move::list(&texts.join(" ")).map(Result::unwrap).collect();
        let review = review(
            setup,
            &problem.goal,
            &played,
            Details::default(),
            &Budget::unlimited(),
        )
        .unwrap();
        assert_eq!(
            (review.status, review.extra),
            (Status::Solved, Some(0)),
            "{texts:?} in {problem:?}"
        );
    }
}

/// For a problem that the naive solver has not finished: whatever route the library finds with a
/// little work must be legal, and longer than those that the naive solver has ruled out.
fn assert_any_route_is_longer(
    problem: &Problem,
    setup: &Setup<'_>,
    TooLarge { longer_than }: TooLarge,
) {
    let budget = Budget::unlimited().with_allowance(20_000);
    let answer = min_steps(setup, &problem.goal, Details::default().path(true), &budget);
    if let Some(route) = answer.ok().and_then(|answer| answer.route()?.moves()) {
        assert!(route.len() as u32 > longer_than, "{problem:?}");
        assert_makes_par_in_either_notation(problem, setup, &route);
    }
}

#[test]
fn distances_counts_and_routes_agree_with_a_naive_solver() {
    let (mut rng, mut solved) = (Rng::with_seed(20), HashMap::new());
    for _ in 0..rounds(1000) {
        let problem = random_problem(&mut rng);
        let board = board(&problem);
        let setup = setup(&problem, &board);
        let expected = match problem.solve(&problem.start(), rounds(50).max(200)) {
            Ok(expected) => expected,
            Err(known) => {
                assert_any_route_is_longer(&problem, &setup, known);
                continue;
            }
        };
        let ask =
            |details| min_steps(&setup, &problem.goal, details, &Budget::unlimited()).unwrap();
        let (one, all) = (
            ask(Details::default().path(true)),
            ask(Details::default().count(true).max_paths(6)),
        );
        assert_eq!(
            (one.distance(), all.distance()),
            (expected.map(|e| e.0), expected.map(|e| e.0)),
            "{problem:?}"
        );
        let Some((distance, ways)) = expected else {
            continue;
        };

        let (one, all) = (one.route().unwrap(), all.route().unwrap());
        let paths = all.paths.as_ref().unwrap();
        assert_eq!(
            all.path_count.as_ref().unwrap().to_u64(),
            Some(ways),
            "{problem:?}"
        );
        assert_eq!(
            paths.iter().collect::<HashSet<_>>().len() as u64,
            ways.min(6),
            "{problem:?}"
        );
        assert_eq!(one.path.is_some(), problem.movers.len() == 1);
        if let Some(legs) = &one.legs {
            assert_eq!(
                legs.iter().map(|leg| leg.distance).sum::<u32>(),
                distance,
                "{problem:?}"
            );
        }
        for route in [&one.moves().unwrap(), paths.last().unwrap()] {
            assert_eq!(route.len() as u32, distance);
            assert_makes_par_in_either_notation(&problem, &setup, route);
        }
        let is_special = |legal: &LegalMove| match problem.pieces.get(legal.from) {
            Some('K' | 'k') => legal.from.x.abs_diff(legal.to.x) == 2,
            _ => legal.captures && problem.en_passant == Some(legal.to),
        };
        let kind = match &problem.goal {
            _ if distance == 0 => continue,
            goal if *goal != Goal::Castle && paths.iter().flatten().any(is_special) => {
                "special".into()
            }
            goal => format!("{goal:?}").replace(|c: char| !c.is_alphabetic(), "")[..4].to_owned(),
        };
        *solved.entry(kind).or_insert(0) += 1;
    }
    let (all, least) = (solved.values().sum::<u32>(), solved.values().min().unwrap());
    assert!(
        all > rounds(150)
            && solved.len() == 13
            && solved["Mate"] > rounds(2)
            && *least >= rounds(1),
        "too few had a route: {solved:?}"
    );
}

/// Up to two legal moves, and the position after them.
fn opening(rng: &mut Rng, problem: &Problem) -> (Vec<Move>, Position) {
    let (mut played, mut position) = (Vec::new(), problem.start());
    for _ in 0..rng.usize(..3) {
        let Some((ply, next)) = rng.choice(problem.moves(&position)) else {
            break;
        };
        played.push(written(ply));
        position = next;
    }
    (played, position)
}

fn assert_is_for_a_child(text: &str) {
    let jargon = [
        "mover", "movers", "SAN", "UCI", "FEN", "null", "goal", "par", "safety", "target",
    ];
    let mut words = text.split(|letter: char| !letter.is_alphanumeric());
    assert!(
        !text.contains(['_', '`']) && words.all(|word| !jargon.contains(&word)),
        "{text}"
    );
}

/// Compares what a board widget is given with the `position` that a `review` has reached.
fn assert_described(problem: &Problem, position: &Position, review: &Review) {
    let (board, made) = (board(problem), review.moves());
    let setup = setup(problem, &board);
    let played: Vec<Move> = made.iter().copied().map(Move::from).collect();
    let playable = playable_moves(&setup, &problem.goal, &played, &Budget::unlimited()).unwrap();
    assert_eq!(
        playable.into_iter().map(ply).collect::<BTreeSet<_>>(),
        problem.playable(position).into_iter().collect(),
        "{made:?} in {problem:?}"
    );

    let description = Description::new(&setup, &problem.goal).unwrap();
    assert_is_for_a_child(&description.task());
    let fen = description.full_fen(&made).unwrap();
    assert!(fen.starts_with(&position.pieces.placement()) && fen.split(' ').count() == 6);
    let movers = description
        .pieces(&made)
        .into_iter()
        .filter(|piece| piece.is_mover);
    assert_eq!(
        movers.map(|piece| piece.square).collect::<Squares>(),
        position.movers
    );
    for (graded, message) in review.played.iter().zip(description.messages(review)) {
        let is_explained = graded.verdict != Verdict::Best
            || [Goal::Fork, Goal::WinMaterial].contains(&problem.goal)
                && graded.remaining == Some(0)
            || graded.reply.is_some();
        assert_eq!(message.is_some(), is_explained, "{problem:?}");
        let Some(message) = message else { continue };
        assert_is_for_a_child(&message);
        let named = graded.blocker.or(graded
            .reply
            .map(|reply| reply.from)
            .filter(|_| problem.goal != Goal::Stalemate));
        assert!(
            named.is_none_or(|square| message.contains(&square.to_string())),
            "{message}"
        );
        let is_short = message.ends_with('.') && message.matches('.').count() <= 2;
        assert!(
            is_short && !message.contains("  ") && !message.contains("illegal"),
            "{message}"
        );
    }
}

#[test]
fn faults_and_hints_agree_with_a_naive_solver() {
    let (mut rng, mut faults, mut hinted) = (Rng::with_seed(21), HashSet::new(), 0);
    for _ in 0..rounds(450) {
        let problem = random_problem(&mut rng);
        let (mut played, position) = opening(&mut rng, &problem);
        let (Ok(_), Ok(expected)) = (
            problem.solve(&problem.start(), 150),
            problem.solve(&position, 150),
        ) else {
            continue;
        };
        let wrong = Problem::tries(&position)
            .into_iter()
            .filter_map(|ply| Some((ply, problem.play(&position, ply).err()?)));
        let wrong: Vec<_> = wrong
            .filter(|(_, refusal)| refusal.fault != Fault::NotAMove || rng.u8(..50) == 0)
            .collect();
        let Some((mistake, refusal)) = rng.choice(wrong) else {
            continue;
        };
        played.push(written(mistake));

        let board = board(&problem);
        let review = review(
            &setup(&problem, &board),
            &problem.goal,
            &played,
            Details::default(),
            &Budget::unlimited(),
        )
        .unwrap();
        let last = review.played.last().unwrap();
        assert_eq!(
            (last.verdict, &last.attackers),
            (Verdict::Illegal(refusal.fault), &refusal.attackers()),
            "{played:?} in {problem:?}"
        );
        assert_eq!(
            (review.remaining, &review.targets_left),
            (expected.map(|e| e.0), &position.left),
            "{problem:?}"
        );
        assert_eq!(
            (last.from, last.blocker),
            (Some(mistake.0), refusal.blocker),
            "{played:?} in {problem:?}"
        );
        let reply = last.reply.map(|reply| (reply.from, reply.to));
        assert!(
            reply.map_or(refusal.replies.is_empty(), |reply| refusal
                .replies
                .contains(&reply)),
            "{reply:?} to {played:?} in {problem:?}"
        );
        faults.insert(refusal.fault);
        assert_described(&problem, &position, &review);

        let legal = problem.moves(&position);
        let plies = |moves: &[LegalMove]| moves.iter().copied().map(ply).collect::<BTreeSet<_>>();
        assert_eq!(
            plies(&review.legal),
            legal.iter().map(|&(ply, _)| ply).collect(),
            "{problem:?}"
        );
        for (legal, after) in rng.choose_multiple(legal.iter(), 4) {
            let Ok(left) = problem.solve(after, 150).map(|left| left.map(|e| e.0)) else {
                continue;
            };
            let is_listed = problem.movers.len() == 1
                || left.is_some() && left.map(|left| left + 1) == review.remaining;
            let hint = review
                .next
                .iter()
                .find(|hint| ply(hint.legal_move) == *legal);
            assert_eq!(
                hint.map(|hint| hint.remaining),
                is_listed.then_some(left),
                "{legal:?} in {problem:?}"
            );
            hinted += 1;
        }
    }
    assert!(
        faults.len() == 8 && hinted > rounds(250),
        "{hinted} hints, and {faults:?}"
    );
}

#[test]
fn a_map_holds_the_distance_to_each_square_for_pawns_and_every_safety() {
    let mut rng = Rng::with_seed(22);
    for problem in std::iter::repeat_with(|| random_problem(&mut rng))
        .filter(|problem| problem.movers.len() == 1)
        .take(150)
    {
        let board = board(&problem);
        let (setup, budget) = (setup(&problem, &board), Budget::unlimited());
        let map = distances(&setup, &budget).unwrap();
        for to in squares() {
            let answer = min_steps(&setup, &Goal::To(to), Details::default(), &budget).unwrap();
            assert_eq!(map.get(to), answer.distance(), "{to} in {problem:?}");
        }
    }
}

/// What becomes of one move by any white piece of `fen`: its UCI, its fault or its error.
fn outcome(fen: &str, safety: Safety, text: &str) -> String {
    let board = Board::from_fen(fen).unwrap();
    let rules = Rules::default()
        .color(Color::White)
        .captures(Captures::Any)
        .safety(safety);
    let setup = Setup::with_all_movers(&board, rules).unwrap();
    let (goal, budget) = (
        Goal::ToAny(
            squares()
                .filter(|square| square.x == 3 && square.y > 5)
                .collect(),
        ),
        Budget::unlimited(),
    );
    let reviewed = text
        .parse()
        .and_then(|played| review(&setup, &goal, &[played], Details::default(), &budget));
    match reviewed.map(|mut review| review.played.remove(0)) {
        Ok(graded) => match graded.verdict {
            Verdict::Illegal(fault) => fault.to_string(),
            _ => graded.legal_move.unwrap().to_string(),
        },
        Err(error) => error.to_string(),
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    let fen = "5r2/1B2P3/8/4p3/8/8/2P1N3/1N4N1";
    let cases = [
        (
            "Nf3|Ngf3|N1f3|Ng1f3|nf3|1. Nf3|12...Nxf3+!?|♘f3|g1-f3|G1F3|G1f3|f3",
            "g1f3",
        ),
        ("c3|Pc3|c2c3", "c2c3"),
        ("Nbc3", "b1c3"),
        ("e8|e7e8|e8=Q|e8Q", "e7e8q"),
        ("exf8=N|ef8n|e7xf8(N)|f8=♘", "e7f8n"),
        ("B7h4|Bf4|Qd1|c2c3q|c2d3|a1a2", "not_a_move"),
        ("B7c6|Bc6|b7c6", "b7c6"),
        ("Nc3", "write b1c3 or e2c3"),
        ("O-O|0-0-0", "not_a_move"),
        ("e8=K|N|Nf|hello|", "no move"),
        ("Zf3|Cf3|e8=D", "English letter"),
        ("a0|Na9", "off the"),
    ];
    for (texts, expected) in cases {
        for text in texts.split('|') {
            let outcome = outcome(fen, Safety::None, text);
            assert!(outcome.contains(expected), "{text}: {outcome}");
            if let Ok(read) = text.parse::<Move>() {
                assert_eq!(
                    self::outcome(fen, Safety::None, &read.to_string()),
                    outcome,
                    "{text} as {read}"
                );
            }
        }
    }
    // SAN where a bishop can make the move, and otherwise the pawn's UCI.
    let fen = "8/8/8/3B4/8/1P1B4/8/8";
    assert_eq!(outcome(fen, Safety::None, "B3c4"), "d3c4");
    assert_eq!(outcome(fen, Safety::None, "B3b4"), "b3b4");
    // A bare square stays a pawn's push where that is illegal and the knight's move is not.
    assert_eq!(
        outcome("8/8/8/b7/8/8/3P4/2N1K3", Safety::None, "d3"),
        "king_exposed"
    );
}

#[test]
fn an_exchange_is_played_out_with_pins_and_x_rays() {
    let cases = [
        // The piece behind the rook counts, on either side.
        ("8/1r6/8/8/8/8/1R6/1Q6", "Rb5", "b2b5"),
        ("1q6/1r6/8/8/8/8/1R6/1R6", "Rb5", "attacked"),
        // The pawn that would recapture is pinned.
        ("8/8/8/1b6/8/1NP5/8/8", "Nd4", "b3d4"),
        ("2r5/8/1b6/8/8/1NP5/8/2K5", "Nd4", "attacked"),
        ("3r4/8/1b6/8/8/1NP5/8/2K5", "Nd4", "attacked"),
        ("8/8/1b6/8/8/1NP5/8/2K5", "Nd4", "b3d4"),
        // A pawn that captures onto its last rank becomes a queen, on either side.
        ("1r4n1/7P/8/8/8/8/8/6Q1", "Qxg8", "g1g8"),
        ("8/8/8/8/8/8/1p6/r6R", "Rxa1", "attacked"),
    ];
    for (fen, text, expected) in cases {
        assert_eq!(
            outcome(fen, Safety::NoLoss, text),
            expected,
            "{text} in {fen}"
        );
    }
}

#[test]
fn one_movers_route_loses_nothing_if_any_as_short_does() {
    let (mut rng, mut avoided) = (Rng::with_seed(23), 0);
    for _ in 0..rounds(1250) {
        let mut problem = random_problem(&mut rng);
        problem.safety = Safety::NoLoss;
        if problem.movers.len() > 1 {
            continue;
        }
        let Ok(Some((safe_distance, safe_ways))) = problem.solve(&problem.start(), 150) else {
            continue;
        };
        let plain = Problem {
            safety: Safety::None,
            ..problem.clone()
        };
        let (board, budget) = (board(&plain), Budget::unlimited());
        let (setup, with_path) = (setup(&plain, &board), Details::default().path(true));
        let ask = |details| min_steps(&setup, &plain.goal, details, &budget).unwrap();
        let all = ask(Details::default().count(true).max_paths(3));
        let all = all.route().unwrap();
        if all.distance < safe_distance {
            continue;
        }
        let way_on = review(&setup, &plain.goal, &[], with_path, &budget)
            .unwrap()
            .way_on;
        let paths = all.paths.as_ref().unwrap();
        let ways = all.path_count.as_ref().unwrap().to_u64().unwrap();
        assert_eq!(
            paths.iter().collect::<HashSet<_>>().len() as u64,
            ways.min(3)
        );
        for route in [
            &ask(with_path).route().unwrap().moves().unwrap(),
            &way_on.unwrap().moves().unwrap(),
            &paths[0],
        ] {
            assert_makes_par_in_either_notation(&problem, &setup, route);
        }
        avoided += u32::from(safe_ways < ways);
    }
    assert!(
        avoided > rounds(10),
        "only {avoided} had a losing route to avoid"
    );
}
