//! The search alone against its peers, with the board already built.

use std::hint::black_box;

use knight_steps::Piece;

use crate::boards::{Walls, cross};
use crate::measure::{median, seconds, shown, table};
use crate::peers::Flat;

const SIDE: u32 = 1024;
const SAMPLES: usize = 5;

type Peer = (&'static str, fn(&Flat) -> Option<u32>);
const PATHFINDING: [Peer; 3] = [
    ("bfs", Flat::bfs),
    ("bfs_bidirectional", Flat::bfs_bidirectional),
    ("astar", Flat::astar),
];

struct Times {
    ours: f64,
    with_path: f64,
    textbook: f64,
    pathfinding: (f64, &'static str),
}

fn time(walls: Walls, grid: &[String], piece: Piece) -> Times {
    let (board, flat) = (walls.board(grid), Flat::new(grid, piece));
    let expected = flat.textbook();
    let agreeing = |search: &dyn Fn() -> Option<u32>| seconds(|| assert_eq!(search(), expected));
    let peers = PATHFINDING
        .iter()
        .filter(|(name, _)| piece == Piece::Knight || *name != "astar");
    let peers = peers.map(|&(name, search)| (agreeing(&|| search(black_box(&flat))), name));
    Times {
        ours: agreeing(&|| cross(black_box(&board), piece, false)),
        with_path: agreeing(&|| cross(black_box(&board), piece, true)),
        textbook: agreeing(&|| black_box(&flat).textbook()),
        pathfinding: peers.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap(),
    }
}

/// The median ratio, and the least where there are several boards.
fn ratio(times: &[Times], peer: fn(&Times) -> f64) -> String {
    let ratios = || times.iter().map(|times| peer(times) / times.ours);
    let round = |ratio: f64| format!("{ratio:.*}", usize::from(ratio < 20.0));
    let least =
        (times.len() > 1).then(|| format!(" (least {})", round(ratios().fold(f64::MAX, f64::min))));
    format!("{} x{}", round(median(ratios())), least.unwrap_or_default())
}

pub fn run() {
    let knight = [
        Walls::None,
        Walls::Random(1),
        Walls::Random(20),
        Walls::Random(55),
        Walls::Maze,
        Walls::Split,
        Walls::TargetWalledIn,
    ];
    let king = [
        Walls::Random(1),
        Walls::Random(20),
        Walls::Random(40),
        Walls::Maze,
    ];
    table(
        &format!("Corner to corner on {SIDE} x {SIDE}"),
        &[
            "Piece and board",
            "Ours",
            "With its path",
            "Textbook",
            "Against the textbook",
            "Against pathfinding's best",
        ],
    );
    for (piece, boards) in [
        (Piece::Knight, &knight[..]),
        (Piece::King, &king[..]),
        (Piece::Leaper(37, 100), &[Walls::Random(1)]),
    ] {
        for &walls in boards {
            let grids = walls.grids(SIDE, piece, SAMPLES);
            let times: Vec<Times> = grids.iter().map(|grid| time(walls, grid, piece)).collect();
            let typical = |of: fn(&Times) -> f64| shown(median(times.iter().map(of)));
            println!(
                "| {piece}, {} | {} | {} | {} | {} | {}, `{}` |",
                walls.name(),
                typical(|times| times.ours),
                typical(|times| times.with_path),
                typical(|times| times.textbook),
                ratio(&times, |times| times.textbook),
                ratio(&times, |times| times.pathfinding.0),
                times[0].pathfinding.1,
            );
        }
    }
}
