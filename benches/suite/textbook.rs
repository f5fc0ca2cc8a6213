//! Tours half played, walks, and many routes on one board.

use std::time::Instant;

use fastrand::Rng;
use knight_steps::{
    Board, Budget, Move, Piece, Rules, Setup, Size, Square, Tour, TourPlan, finish_tour, walks,
};
use serde_json::{Value, json};

use crate::boards::Walls;
use crate::measure::{median, seconds, shown, table};
use crate::server::Server;

/// A start, and random moves to squares not yet visited, over up to two thirds of the board.
fn beginning(rng: &mut Rng, side: u32) -> Vec<Square> {
    let squares = (0..side * side).map(|index| Square::new(index % side, index / side));
    let mut path = vec![Square::new(rng.u32(..side), rng.u32(..side))];
    for _ in 0..rng.u32(1..=side * side * 2 / 3) {
        let at = path[path.len() - 1];
        let is_onward =
            |to: &Square| at.x.abs_diff(to.x) * at.y.abs_diff(to.y) == 2 && !path.contains(to);
        let onward: Vec<Square> = squares.clone().filter(is_onward).collect();
        path.extend(rng.choice(onward));
    }
    path
}

fn tours() {
    table(
        "1,000 random beginnings of a tour",
        &["Board", "Tour", "None", "Undecided", "Median", "Slowest"],
    );
    for (side, closed) in [(8, false), (8, true), (16, false)] {
        let (rng, board) = (
            &mut Rng::with_seed(1),
            Board::open(Size::new(side, side).unwrap()),
        );
        let mut outcomes = [0; 3];
        let mut time = || {
            let path = beginning(rng, side);
            let played: Vec<Move> = path[1..].iter().copied().map(Move::To).collect();
            let (plan, began) = (
                TourPlan::default().start(path[0]).closed(closed),
                Instant::now(),
            );
            outcomes[match finish_tour(&board, plan, &played, &Budget::unlimited()) {
                Ok(Tour::Found(_)) => 0,
                Ok(Tour::Impossible(_)) => 1,
                Err(_) => 2,
            }] += 1;
            began.elapsed().as_secs_f64()
        };
        let times: Vec<f64> = (0..1000).map(|_| time()).collect();
        let ([found, none, undecided], kind) = (outcomes, if closed { ", closed" } else { "" });
        println!(
            "| {side} x {side}{kind} | {found} | {none} | {undecided} | {} | {} |",
            shown(median(times.iter().copied())),
            shown(times.into_iter().fold(0.0, f64::max))
        );
    }
}

fn walks_anywhere() {
    table("Walks that end anywhere", &["Question", "Time"]);
    for (piece, size, moves) in [
        (Piece::Knight, Size::CHESS, 1000),
        (Piece::Queen, Size::CHESS, 1000),
        (Piece::Knight, Size::new(1000, 1000).unwrap(), 100),
    ] {
        let (board, centre) = (
            Board::open(size),
            Square::new(size.width() / 2, size.height() / 2),
        );
        let setup = Setup::new(&board, centre, Rules::default().piece(piece)).unwrap();
        let time = seconds(|| walks(&setup, moves, None, None, &Budget::unlimited()).unwrap());
        println!("| {moves} moves of a {piece} on {size} | {} |", shown(time));
    }
}

fn batch_on_one_grid() {
    const SIDE: usize = 2000;
    let (server, rng) = (Server::start(), &mut Rng::with_seed(2));
    let grid = Walls::Random(20)
        .grids(SIDE as u32, Piece::Knight, 1)
        .remove(0);
    let short_route = || {
        let (row, column) = (rng.usize(10..SIDE - 10), rng.usize(10..SIDE - 10));
        let to = [row + rng.usize(..=20) - 10, column + rng.usize(..=20) - 10];
        (grid[row].as_bytes()[column] == b'.').then(|| json!({"from": [row, column], "to": to}))
    };
    let queries: Vec<Value> = std::iter::repeat_with(short_route)
        .flatten()
        .take(1000)
        .collect();
    let time = |path: &str, mut request: Value| {
        (request["grid"], request["axes"], request["origin"]) =
            (json!(grid), json!("row_col"), json!(0));
        let body = request.to_string();
        seconds(|| {
            let reply = server.send("POST", path, &[], body.as_bytes());
            assert!(reply.status == 200 && !reply.text().contains("error"));
        })
    };
    let (one, all) = (
        time("/min-steps", queries[0].clone()),
        time("/min-steps/batch", json!({"queries": queries})),
    );
    table(
        "Short routes on one grid of 2000 x 2000",
        &["One request", "A batch of 1,000", "Ratio"],
    );
    println!("| {} | {} | {:.1} x |", shown(one), shown(all), all / one);
}

pub fn run() {
    tours();
    walks_anywhere();
    batch_on_one_grid();
}
