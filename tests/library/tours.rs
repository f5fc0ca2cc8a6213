use fastrand::Rng;
use knight_steps::{Board, Budget, Move, Piece, Size, Square, Tour, TourPlan, finish_tour, tour};

use crate::oracle::one_piece::Puzzle;
use crate::support::rounds;

fn is_move(a: Square, b: Square) -> bool {
    a.x.abs_diff(b.x) * a.y.abs_diff(b.y) == 2
}

/// Walks the tour if there is one, and says whether there is.
fn has_tour(width: u32, height: u32, from: Option<Square>, closed: bool) -> bool {
    let plan = from
        .into_iter()
        .fold(TourPlan::default().closed(closed), TourPlan::start);
    let case = format!("{width} x {height}, {plan:?}");
    let path = match tour(
        Size::new(width, height).unwrap(),
        plan,
        &Budget::unlimited(),
    )
    .unwrap()
    {
        Tour::Found(path) => path,
        Tour::Impossible(reason) => {
            assert!(reason.to_string().ends_with('.'), "{case}");
            return false;
        }
    };
    let mut visited = vec![vec![false; width as usize]; height as usize];
    for square in &path {
        visited[square.y as usize][square.x as usize] = true;
    }
    assert!(
        path.len() as u32 == width * height && visited.concat().iter().all(|&seen| seen),
        "{case}"
    );
    assert!(
        path.windows(2).all(|step| is_move(step[0], step[1])),
        "{case}"
    );
    assert!(from.is_none_or(|from| from == path[0]), "{case}");
    assert!(!closed || is_move(path[0], path[path.len() - 1]), "{case}");
    true
}

/// Squares are indices here: `unvisited` has a bit for each, and so have the moves from each in `graph`.
fn exists_by_exhaustion(graph: &[u32], at: usize, unvisited: u32, back_to: Option<usize>) -> bool {
    if unvisited == 0 {
        return back_to.is_none_or(|start| graph[at] >> start & 1 == 1);
    }
    // Each square needs a way in and, unless the tour ends on it, another way out.
    let open = unvisited | 1 << at | back_to.map_or(0, |start| 1 << start);
    let mut dead_ends = 0;
    for (square, moves) in graph.iter().enumerate() {
        if unvisited >> square & 1 == 1 && (moves & open).count_ones() < 2 {
            dead_ends += 1;
        }
    }
    if dead_ends > usize::from(back_to.is_none()) {
        return false;
    }
    let mut moves = members(graph[at] & unvisited);
    moves.any(|next| exists_by_exhaustion(graph, next, unvisited ^ 1 << next, back_to))
}

/// What the theorems say of boards with more than 25 squares.
fn exists_by_theorem(width: u32, height: u32, from: Square, closed: bool) -> bool {
    let (short, across) = if width < height {
        (width, from.x)
    } else {
        (height, from.y)
    };
    match short {
        1 | 2 => false,
        4 => !closed && (across == 0 || across == 3),
        _ => (width * height).is_multiple_of(2) || !closed && (from.x + from.y).is_multiple_of(2),
    }
}

fn members(set: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |member| set >> member & 1 == 1)
}

/// For at most 32 squares.
fn graph(squares: &[Square]) -> Vec<u32> {
    let moves = |&from| {
        let ends = (0..squares.len()).filter(|&to| is_move(from, squares[to]));
        ends.map(|to| 1 << to).sum()
    };
    squares.iter().map(moves).collect()
}

fn assert_every_start_is_right(width: u32, height: u32) {
    let squares = Puzzle::open(width, height, Piece::Knight).squares();
    for closed in [false, true] {
        let mut from_somewhere = false;
        for (start, &from) in squares.iter().enumerate() {
            let found = has_tour(width, height, Some(from), closed);
            let exists = if width * height <= 25 {
                let others = ((1 << squares.len()) - 1) ^ 1 << start;
                found
                    || exists_by_exhaustion(
                        &graph(&squares),
                        start,
                        others,
                        closed.then_some(start),
                    )
            } else {
                exists_by_theorem(width, height, from, closed)
            };
            assert_eq!(
                found, exists,
                "{width} x {height} from {from}, closed: {closed}"
            );
            from_somewhere |= found;
        }
        assert_eq!(has_tour(width, height, None, closed), from_somewhere);
    }
}

#[test]
fn every_small_board_and_start_gets_a_tour_or_a_true_no() {
    let longest = rounds(9).min(12);
    for width in 1..=longest {
        for height in 1..=longest {
            assert_every_start_is_right(width, height);
        }
    }
}

#[test]
fn every_start_on_strips_up_to_40_long_gets_a_tour_or_a_true_no() {
    for short in 1..=4 {
        for long in 13..=40 {
            assert_every_start_is_right(short, long);
            assert_every_start_is_right(long, short);
        }
    }
}

#[test]
#[ignore = "slow"]
fn larger_boards_get_a_tour_or_a_true_no() {
    let mut rng = Rng::with_seed(11);
    let mut sizes: Vec<_> = (0..150)
        .map(|_| (rng.u32(13..120), rng.u32(5..120)))
        .collect();
    sizes.extend((1021..=1024).flat_map(|long| [(3, long), (long, 4), (5, long)]));
    for (width, height) in sizes {
        let (from, closed) = (Square::new(rng.u32(..width), rng.u32(..height)), rng.bool());
        assert_eq!(
            has_tour(width, height, Some(from), closed),
            exists_by_theorem(width, height, from, closed)
        );
    }
    assert!(has_tour(1024, 1024, Some(Square::new(500, 77)), true));
    assert!(has_tour(1023, 1021, Some(Square::new(1022, 500)), false));
}

#[test]
#[ignore = "slow"]
fn every_board_and_start_up_to_32_by_32_gets_a_tour_or_a_true_no() {
    for width in 13..=32 {
        for height in 5..=width {
            assert_every_start_is_right(width, height);
        }
    }
}

#[test]
fn a_tour_round_walls_or_half_played_is_found_whenever_there_is_one() {
    let (mut rng, mut outcomes) = (Rng::with_seed(15), [0; 4]);
    for _ in 0..rounds(2000) {
        let (width, height) = (rng.u32(1..=7), rng.u32(3..=4) + u32::from(rng.u8(..4) == 0));
        let mut free = Puzzle::open(width, height, Piece::Knight).squares();
        rng.shuffle(&mut free);
        let walls = free.split_off((free.len() - rng.usize(..3)).min(26));
        let (graph, closed) = (graph(&free), rng.u8(..3) == 0);
        let mut begun = vec![0; usize::from(rng.u8(..5) > 0)];
        for _ in 0..rng.usize(..8) {
            let onward = begun.last().into_iter().flat_map(|&at| members(graph[at]));
            let onward: Vec<usize> = onward.filter(|next| !begun.contains(next)).collect();
            begun.extend(rng.choice(onward));
        }
        let beginning: Vec<Square> = begun.iter().map(|&at| free[at]).collect();
        let board = Board::open(Size::new(width, height).unwrap())
            .with_walls(walls)
            .unwrap();
        let plan = beginning
            .first()
            .copied()
            .into_iter()
            .fold(TourPlan::default().closed(closed), TourPlan::start);
        let played: Vec<Move> = beginning.iter().skip(1).copied().map(Move::To).collect();
        let case = format!("{beginning:?}, closed: {closed}, on {board:?}");

        let tour = finish_tour(&board, plan, &played, &Budget::unlimited()).unwrap();
        outcomes[2 * usize::from(closed) + usize::from(matches!(tour, Tour::Found(_)))] += 1;
        if let Tour::Found(mut path) = tour {
            assert!(
                path.starts_with(&beginning)
                    && path.windows(2).all(|step| is_move(step[0], step[1])),
                "{case}"
            );
            assert!(!closed || is_move(path[0], path[path.len() - 1]), "{case}");
            path.sort();
            free.sort();
            assert_eq!(path, free, "{case}");
            continue;
        }
        let can_follow = |begun: &[usize]| {
            let unvisited = begun
                .iter()
                .fold((1 << free.len()) - 1, |left, at| left ^ 1 << at);
            exists_by_exhaustion(
                &graph,
                begun[begun.len() - 1],
                unvisited,
                closed.then_some(begun[0]),
            )
        };
        let exists = match begun[..] {
            [] => (0..free.len()).any(|start| can_follow(&[start])),
            _ => can_follow(&begun),
        };
        assert!(!exists, "{case}");
    }
    assert!(
        outcomes.iter().all(|&count| count > rounds(4)),
        "{outcomes:?}"
    );
}

#[test]
#[ignore = "slow"]
fn a_tour_that_the_search_cannot_decide_is_refused_and_not_denied() {
    let walls = [Square::new(0, 7), Square::new(1, 3)];
    let board = Board::open(Size::new(4, 16).unwrap())
        .with_walls(walls)
        .unwrap();
    let plan = TourPlan::default().closed(true);
    let error = finish_tour(&board, plan, &[], &Budget::unlimited()).unwrap_err();
    assert_eq!(error.kind(), knight_steps::ErrorKind::LimitExceeded);
}
